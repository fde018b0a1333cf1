"""Takes what Slack sends to the commands, and their replies back."""
