"""Parses saved web pages: archive listings, mail-archive.com, Pipermail and GitHub pull requests."""
