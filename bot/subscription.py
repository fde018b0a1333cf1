"""A channel's subscription: its repositories, schedule and filters."""

import re
from collections.abc import Callable, Sequence
from dataclasses import astuple
from datetime import date, datetime
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from bot import typed_names
from bot.errors import InputError
from bot.model import Kind, Status
from bot.names import contains_ignoring_case, is_same_login, repo_matches
from bot.patterns import title_pattern
from bot.times.dates import full_date
from bot.times.schedule import Schedule, check_cron
from bot.times.schedule_words import days_in_words, parse_days, parse_schedule
from bot.times.target import WorkingDays, parse_target
from bot.times.zones import zone_name
from bot.typed_names import check_channel
from bot.validation import Settings, as_value_error, checked


def check_title_pattern(pattern: str) -> str:
    """Refuse a pattern that is invalid, or that would take long to compile: `regex` unrolls `{n}` repeats."""
    if re.search(r"\{[0-9,]*[0-9]{3}", pattern) or len(re.findall(r"\{[0-9]", pattern)) > 2:
        raise InputError(f"“{pattern}” is not a usable pattern: it counts too many repeats.", "Use * or +.")
    title_pattern(pattern)
    return pattern


def _each(read: Callable[[str], list[str]]) -> AfterValidator:
    """Read every entry of a list. An entry may hold several names."""
    return AfterValidator(
        lambda entries: tuple(dict.fromkeys(name for e in entries for name in read(e) or [e]))
    )


def _holiday(value: object) -> object:
    with as_value_error():
        return full_date(value) if isinstance(value, str) else value


USUAL_SCHEDULE = "0 9 * * 1-5"
USUAL_WEEKLY = "0 9 * * 1"
_CRON_START = re.compile(r"\s*(?:[0-9*][0-9*,/-]*\s+){3}|\s*@|[\s0-9*,/-]*$")

RepoPattern = Annotated[str, StringConstraints(min_length=1), AfterValidator(typed_names.repo_pattern)]
Logins = Annotated[
    tuple[str, ...], _each(lambda text: list(map(typed_names.login, typed_names.split_list(text))))
]
ChannelId = Annotated[str, checked(check_channel)]
Cron = Annotated[str, checked(check_cron)]
Section = Literal["opened", "merged", "closed"]


class ItemFilter(Settings):
    """The `include` or `exclude` table of a subscription."""

    repos: tuple[RepoPattern, ...] = ()
    authors: Logins = ()
    titles: tuple[Annotated[str, checked(check_title_pattern)], ...] = ()
    components: Annotated[tuple[str, ...], _each(typed_names.components)] = ()
    labels: tuple[Annotated[str, AfterValidator(typed_names.unquoted)], ...] = ()
    paths: tuple[Annotated[str, AfterValidator(typed_names.path)], ...] = ()
    branches: tuple[Annotated[str, AfterValidator(typed_names.unquoted)], ...] = ()
    teams: tuple[Annotated[str, AfterValidator(typed_names.team)], ...] = ()

    def results(self, status: Status) -> list[bool]:
        """Return, for each list that is not empty, whether any of its entries matches."""
        titles = tuple(pattern for pattern in self.titles if not title_pattern(pattern).is_too_slow)
        paths = status.changed_files or status.files
        tests: list[tuple[tuple[str, ...], Callable[[str], bool]]] = [
            (self.repos, lambda pattern: repo_matches(status.ref.repo, [pattern])),
            (self.authors, lambda login: is_same_login(login, status.author)),
            (titles, lambda pattern: bool(title_pattern(pattern).find_all(status.title or ""))),
            (self.components, lambda name: contains_ignoring_case(name, status.components)),
            (self.labels, lambda name: contains_ignoring_case(name, status.labels)),
            (self.paths, lambda pattern: any(_path_matches(pattern, path) for path in paths)),
            (self.branches, lambda pattern: any(fnmatchcase(branch, pattern) for branch in status.branches)),
            (self.teams, lambda name: name in status.teams),
        ]
        return [any(map(matches, entries)) for entries, matches in tests if entries]


class Filters(Settings):
    include: ItemFilter = Field(default_factory=ItemFilter)
    exclude: ItemFilter = Field(default_factory=ItemFilter)
    wip: bool = False
    issues: bool = False
    bots: Literal["fold", "show", "hide"] = "fold"
    omit: tuple[Section, ...] = ()
    cards: bool = True  # in a digest's thread

    def folds(self, status: Status) -> bool:
        """Return whether an item goes into the one line for bots' pull requests."""
        return status.by_bot and self.bots == "fold"

    def hides_parked(self, status: Status) -> bool:
        return bool(status.parked) and not self.wip

    def admits(self, status: Status) -> bool:
        if (status.kind is Kind.ISSUE and not self.issues) or (status.by_bot and self.bots == "hide"):
            return False
        return all(self.include.results(status)) and not any(self.exclude.results(status))

    def deadline(self, status: Status) -> datetime | None:
        """Return when a wait for reviewers passes the response target, if there is one."""
        return None

    def repeats_overdue(self, status: Status) -> bool:
        """Return whether an item is a row in every digest while it is overdue."""
        return False

    def slow_title_patterns(self) -> list[str]:
        """Return the title filters that have proved too slow, and are ignored."""
        return [
            text for text in (*self.include.titles, *self.exclude.titles) if title_pattern(text).is_too_slow
        ]


class Subscription(Filters):
    name: Annotated[str, StringConstraints(min_length=1, max_length=80)]
    channel: ChannelId
    repos: Annotated[tuple[RepoPattern, ...], Field(min_length=1)] = ("*",)
    schedule: Cron = USUAL_SCHEDULE
    timezone: Annotated[str, checked(zone_name)] = "UTC"
    weekly: Cron | None = None
    mentions: bool = False  # of those whose review is overdue
    holidays: tuple[Annotated[date, BeforeValidator(_holiday)], ...] = ()
    target: Annotated[str, checked(lambda text: str(parse_target(text)))] | None = None
    working_days: Annotated[str, checked(lambda text: days_in_words(parse_days(text)))] | None = None
    overdue: Literal["weekly", "daily"] = "weekly"  # how often an overdue pull request is listed again

    @model_validator(mode="before")
    @classmethod
    def _schedules_in_words(cls, table: Any) -> Any:
        """Turn a schedule such as "weekdays at noon, Berlin" into cron and a time zone."""
        for key, usual in (("schedule", USUAL_SCHEDULE), ("weekly", USUAL_WEEKLY)):
            words = table.get(key) if isinstance(table, dict) else None
            if isinstance(words, str) and not _CRON_START.match(words):
                with as_value_error(f"`{key}`: "):
                    cron, zone = astuple(parse_schedule(words, Schedule(usual, "")))
                    if zone and zone != zone_name(str(table.get("timezone", zone))):
                        raise InputError("It names another zone than `timezone`.", "Name the zone once.")
                table = {**table, key: cron} | ({"timezone": zone} if zone else {})
        return table

    @property
    def digest_schedule(self) -> Schedule:
        return Schedule(self.schedule, self.timezone)

    @property
    def weekly_schedule(self) -> Schedule | None:
        return Schedule(self.weekly, self.timezone) if self.weekly else None

    @property
    def teams(self) -> tuple[str, ...]:
        return (*self.include.teams, *self.exclude.teams)

    @property
    def working_weekdays(self) -> frozenset[int]:
        return _working_weekdays(self.working_days, self.schedule)

    def deadline_from(self, start: datetime) -> datetime | None:
        days = WorkingDays(self.digest_schedule.zone, self.working_weekdays, self.holidays)
        return days.deadline(start, parse_target(self.target)) if self.target else None

    def deadline(self, status: Status) -> datetime | None:
        since = status.waiting_since
        return self.deadline_from(max(since, status.readied_at or since)) if since and self.target else None

    def repeats_overdue(self, status: Status) -> bool:
        return self.overdue == "daily"

    def next_digest(self, after: datetime) -> datetime:
        """Return the next posting time that is not on a holiday."""
        schedule = self.digest_schedule
        slot = schedule.next_after(after)
        while slot.astimezone(schedule.zone).date() in self.holidays:
            slot = schedule.next_after(slot)
        return slot

    def covers(self, repo: str) -> bool:
        included = not self.include.repos or repo_matches(repo, self.include.repos)
        return repo_matches(repo, self.repos) and included and not repo_matches(repo, self.exclude.repos)


class CombinedFilters(Filters):
    """The filters of several subscriptions: an item is shown if any of them would show it."""

    subscriptions: tuple[Subscription, ...]

    @classmethod
    def of(cls, subscriptions: Sequence[Subscription]) -> "CombinedFilters":
        omit = tuple(name for name in subscriptions[0].omit if all(name in s.omit for s in subscriptions))
        return cls(subscriptions=tuple(subscriptions), omit=omit, cards=any(s.cards for s in subscriptions))

    def folds(self, status: Status) -> bool:
        return all(subscription.folds(status) for subscription in self._admitting(status))

    def hides_parked(self, status: Status) -> bool:
        return all(subscription.hides_parked(status) for subscription in self._admitting(status))

    def admits(self, status: Status) -> bool:
        return bool(self._admitting(status))

    def deadline(self, status: Status) -> datetime | None:
        return min(filter(None, (s.deadline(status) for s in self._admitting(status))), default=None)

    def repeats_overdue(self, status: Status) -> bool:
        return any(subscription.repeats_overdue(status) for subscription in self._admitting(status))

    def slow_title_patterns(self) -> list[str]:
        return [text for subscription in self.subscriptions for text in subscription.slow_title_patterns()]

    def _admitting(self, status: Status) -> list[Subscription]:
        return [s for s in self.subscriptions if s.covers(status.ref.repo) and s.admits(status)]


@lru_cache
def _working_weekdays(named: str | None, cron: str) -> frozenset[int]:
    """Unless they are named, they are the digest's days if it has five or six, and else Monday to Friday."""
    if named:
        return parse_days(named)
    scheduled = Schedule(cron).weekdays
    return scheduled if len(scheduled) in (5, 6) else Schedule(USUAL_SCHEDULE).weekdays


def _path_matches(pattern: str, path: str) -> bool:
    return fnmatchcase(path, pattern) or path.startswith(pattern.rstrip("/") + "/")
