"""Pony Mail, the archive behind lists.apache.org."""

from bot.sources.ponymail.discovery import discover
from bot.sources.ponymail.source import PonyMail

__all__ = ["PonyMail", "discover"]
