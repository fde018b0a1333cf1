"""Pony Mail, the archive behind lists.apache.org."""

from bot.archive.ponymail.discovery import discover
from bot.archive.ponymail.polling import PonyMail

__all__ = ["PonyMail", "discover"]
