"""Composes scheduled posts and followed cards, and delivers the outbox to Slack."""
