"""Prints a `Message` as Slack blocks, plain text or Markdown, and statuses as JSON."""
