"""Parses records into events and commits, by `reader.read`. The same record always gives the same result."""

VERSION = 10
"""Raise it whenever a stored record would now be read differently."""
