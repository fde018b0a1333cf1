"""Answers questions from the database, for Slack, the shell and scheduled posts alike."""
