"""Adapters that fetch records: list archives, mailboxes, files and GitHub."""
