"""Parses saved web pages: archive listings, mail-archive.com and GitHub pull requests."""
