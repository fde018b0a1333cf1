"""Decides which repository a typed number means."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime

from bot.digest.waits import is_live
from bot.model import Kind, Status
from bot.names import short_name


def repos_called(name: str, repos: Collection[str], aliases: Mapping[str, str]) -> list[str]:
    """Return the repositories that have this full, short or former name."""
    spellings = {repo: repo for repo in repos} | dict(aliases)
    matching = {repo for spelling, repo in spellings.items() if name in (spelling, short_name(spelling))}
    return sorted(matching.intersection(repos))


def likeliest_first(statuses: Sequence[Status], default_repo: str | None, now: datetime) -> list[Status]:
    """Order items that share a number: live pull requests first, then the default repository's."""

    def rank(status: Status) -> tuple[bool, bool]:
        live = status.kind is Kind.PULL and is_live(status, now)
        return not live, status.ref.repo != default_repo

    return sorted(statuses, key=rank)
