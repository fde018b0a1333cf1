"""The optional check with GitHub's REST API, for what GitBox never mails."""

from bot.sources.github.pull_request import GitHub

__all__ = ["GitHub"]
