"""Puts counts, names, times and items into words."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import takewhile

from bot.model import Ref, Status
from bot.names import short_name
from bot.render.message import Line, Span, line, with_code
from bot.text import sanitize, shortened

NO_TITLE = "(no title seen)"
_TITLE_CHARS = 64
_LEADING_TICKET = re.compile(r"\[?[A-Z][A-Z0-9]+-[0-9]+\]?(?:\s*[:.-]\s*|\s+|(?<=\]))(?=\S)")


@dataclass(frozen=True, slots=True)
class DisplayContext:
    """What decides how times and numbers are shown to one audience."""

    now: datetime  # in the audience's time zone
    command: str  # what they type to ask for more: "/pr" or "prdigest"
    default_repo: str | None = None  # the repository that a bare number means to them
    short_titles: Mapping[str, str] = field(default_factory=dict)  # see `listing`
    lasting: bool = False  # The message stays in view for days, so it gives dates and not "today".
    teams: tuple[str, ...] = ()  # to which all that they see is narrowed
    reader: str | None = None  # the GitHub login of the one person who sees it

    def as_of(self, time: datetime) -> "DisplayContext":
        return replace(self, now=time.astimezone(self.now.tzinfo))

    def number(self, ref: Ref) -> str:
        return f"{'' if ref.repo == self.default_repo else short_name(ref.repo)}#{ref.number}"

    def listing(self, statuses: Iterable[Status]) -> "DisplayContext":
        """Return a context for these items, in which no two titles are cut to the same words."""
        alike: defaultdict[str, set[str]] = defaultdict(set)
        for title in map(_bare_title, statuses):
            alike[shortened(title, _TITLE_CHARS)].add(title)
        titles = {
            title: _distinct(title, group) for group in alike.values() if len(group) > 1 for title in group
        }
        return replace(self, short_titles=titles)

    def item(self, status: Status) -> Line:
        """Return a linked number and a short title."""
        title = _bare_title(status)
        short = self.short_titles.get(title) or shortened(title, _TITLE_CHARS)
        return line(Span(self.number(status.ref), status.url), " ", with_code(short))

    def age(self, time: datetime | None) -> str:
        return duration(self.now - time) if time else ""

    def day(self, time: datetime) -> str:
        local = time.astimezone(self.now.tzinfo)
        return f"{local:%a} {local.day} {local:%b}" + (
            "" if local.year == self.now.year else f" {local.year}"
        )

    def date(self, time: datetime) -> str:
        local = time.astimezone(self.now.tzinfo)
        return f"{local.day} {local:%b %Y}"

    def dates(self, start: datetime, end: datetime) -> str:
        """Name a period by its first and last day. One that ends at midnight does not have the next."""
        return f"{self.date(start)} to {self.date(end - timedelta(seconds=1))}"

    def with_you(self, status: Status) -> Status:
        """Return a status that calls the reader "you", for a list that only they see."""

        def named(login: str) -> str:
            return "you" if self.reader and login.lower() == self.reader.lower() else login

        return replace(
            status,
            author=status.author and named(status.author),
            waiting_on=tuple(sorted(map(named, status.waiting_on), key=lambda login: login != "you")),
            approved_by=tuple(map(named, status.approved_by)),
            reason_by=status.reason_by and named(status.reason_by),
        )

    def moment(self, time: datetime) -> str:
        return f"{self.day(time)} {time.astimezone(self.now.tzinfo):%H:%M %Z}"

    def when(self, time: datetime) -> str:
        if self.lasting:
            return self.day(time)
        days = (self.now.date() - time.astimezone(self.now.tzinfo).date()).days
        return {0: "today", 1: "yesterday"}.get(days) or self.day(time)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def counted_if_any(number: int, noun: str, plural: str = "") -> str:
    return counted(number, noun, plural) if number else ""


def count_label(number: int, adjective: str) -> str:
    return f"{number:,} {adjective}" if number else ""


def names(logins: Sequence[str], most: int = 3) -> str:
    if len(logins) > most:
        logins = [*logins[: most - 1], f"{len(logins) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(logins[:-1]), *logins[-1:]]))


def duration(time: timedelta) -> str:
    minutes = max(0, int(time.total_seconds())) // 60  # mail can be dated in the future
    if minutes < 60:
        return f"{minutes} min" if minutes else "under a minute"
    return counted(minutes // 60, "hour") if minutes < 24 * 60 else counted(minutes // (24 * 60), "day")


def _bare_title(status: Status) -> str:
    """Return the title without any JIRA key at its start, which says nothing to a skimmer."""
    title = sanitize(status.title or NO_TITLE)
    ticket = _LEADING_TICKET.match(title)
    return title[ticket.end() :] if ticket else title


def _distinct(title: str, group: Collection[str]) -> str:
    """Shorten a title to its start and the words at which it parts from the most alike of a group."""
    words = title.split()
    shared = max(_shared_words(words, other.split()) for other in group if other != title)
    start, rest = " ".join(words[:shared]), shortened(" ".join(words[shared:]), _TITLE_CHARS // 2)
    return f"{shortened(start, _TITLE_CHARS - len(rest))} {rest}".strip()


def _shared_words(ours: list[str], theirs: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))))
