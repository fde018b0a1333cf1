"""Parses records into events and commits. Pure: the same record always gives the same result."""

from bot.parse.reader import read

VERSION = 8
"""Raise it whenever a stored record would now be read differently."""

__all__ = ["VERSION", "read"]
