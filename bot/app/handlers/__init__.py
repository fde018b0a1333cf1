"""Handles Slack commands, mentions, DMs and buttons."""
