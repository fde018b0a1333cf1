"""The optional check with GitHub's REST API, for what GitBox never mails."""

from bot.archive.github.check import GitHub

__all__ = ["GitHub"]
