"""One line on what a pull request does, from its description."""

from bot.review.prose import gist


def summary_of(description: str, title: str) -> str:
    return gist(description)
