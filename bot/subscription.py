"""Which items a channel hears about, and when."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from fnmatch import fnmatchcase
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from bot.errors import InputError
from bot.model import Kind, Status
from bot.schedule import Schedule, check_cron, find_zone

_PATTERN_SECONDS = 0.05


class Settings(BaseModel):
    """A table of the config file."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def checked(check: Callable[[str], str]) -> AfterValidator:
    """Lets pydantic report an InputError under the key that caused it."""

    def validate(value: str) -> str:
        try:
            return check(value)
        except InputError as error:
            raise ValueError(str(error)) from None

    return AfterValidator(validate)


def check_pattern(pattern: str) -> str:
    import regex  # slow to import, and few configs have patterns

    try:
        # Compiling is not under a time-out, and `regex` unrolls counted repeats.
        if regex.search(r"\{[0-9,]*[0-9]{3}", pattern) or len(regex.findall(r"\{[0-9]", pattern)) > 2:
            raise regex.error("it counts too many repeats")
        regex.compile(pattern)
    except (regex.error, RecursionError) as error:
        fix = "Put a backslash before any of ( ) [ ] { } * + ? that is meant literally."
        raise InputError(f"“{pattern}” is not a usable pattern: {error}.", fix) from None
    return pattern


def check_channel(channel: str) -> str:
    if not (channel[:1] in ("C", "G") and channel.isascii() and channel.isalnum() and channel.isupper()):
        fix = "Use the id at the foot of the channel's details in Slack, such as C0123456789."
        raise InputError(f"“{channel}” is not a channel id.", fix)
    return channel


RepoPattern = Annotated[str, StringConstraints(to_lower=True, min_length=1)]
ChannelId = Annotated[str, checked(check_channel)]
Cron = Annotated[str, checked(check_cron)]
Section = Literal["opened", "merged", "closed"]


def repo_matches(repo: str, patterns: Iterable[str]) -> bool:
    """A pattern may have wildcards, and may leave out the owner."""
    name = repo.partition("/")[2]
    return any(fnmatchcase(repo if "/" in pattern else name, pattern) for pattern in patterns)


class ItemFilter(Settings):
    repos: tuple[RepoPattern, ...] = ()
    authors: tuple[str, ...] = ()
    titles: tuple[Annotated[str, checked(check_pattern)], ...] = ()
    components: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()

    def results(self, status: Status) -> list[bool]:
        """For each list that is not empty, whether any entry fits."""
        tests: list[tuple[tuple[str, ...], Callable[[str], bool]]] = [
            (self.repos, lambda pattern: repo_matches(status.ref.repo, [pattern])),
            (self.authors, lambda login: contains_ignoring_case(login, [status.author or ""])),
            (self.titles, lambda pattern: _title_fits(pattern, status.title or "")),
            (self.components, lambda name: contains_ignoring_case(name, status.components)),
            (self.labels, lambda name: contains_ignoring_case(name, status.labels)),
            (self.paths, lambda pattern: any(_path_fits(pattern, path) for path in status.files)),
        ]
        return [any(map(fits, entries)) for entries, fits in tests if entries]


class Filters(Settings):
    include: ItemFilter = Field(default_factory=ItemFilter)
    exclude: ItemFilter = Field(default_factory=ItemFilter)
    wip: bool = False
    issues: bool = False
    bots: Literal["fold", "show", "hide"] = "fold"
    omit: tuple[Section, ...] = ()

    def folds(self, status: Status) -> bool:
        return status.by_bot and self.bots == "fold"

    def admits(self, status: Status) -> bool:
        if (status.kind is Kind.ISSUE and not self.issues) or (status.by_bot and self.bots == "hide"):
            return False
        return all(self.include.results(status)) and not any(self.exclude.results(status))


class Subscription(Filters):
    name: Annotated[str, StringConstraints(min_length=1, max_length=80)]
    channel: ChannelId
    repos: Annotated[tuple[RepoPattern, ...], Field(min_length=1)] = ("*",)
    schedule: Cron = "0 9 * * 1-5"
    timezone: Annotated[str, checked(lambda name: find_zone(name).key)] = "UTC"
    weekly: Cron | None = None
    holidays: tuple[date, ...] = ()

    @property
    def digest_schedule(self) -> Schedule:
        return Schedule(self.schedule, self.timezone)

    @property
    def weekly_schedule(self) -> Schedule | None:
        return Schedule(self.weekly, self.timezone) if self.weekly else None

    def next_digest(self, after: datetime) -> datetime:
        schedule = self.digest_schedule
        slot = schedule.next_after(after)
        while slot.astimezone(schedule.zone).date() in self.holidays:
            slot = schedule.next_after(slot)
        return slot

    def covers(self, repo: str) -> bool:
        included = not self.include.repos or repo_matches(repo, self.include.repos)
        return repo_matches(repo, self.repos) and included and not repo_matches(repo, self.exclude.repos)


def contains_ignoring_case(name: str, names: Iterable[str | None]) -> bool:
    """In any case, as GitHub compares logins and labels."""
    return any(other is not None and other.lower() == name.lower() for other in names)


def _path_fits(pattern: str, path: str) -> bool:
    return fnmatchcase(path, pattern) or path.startswith(pattern.rstrip("/") + "/")


def _title_fits(pattern: str, title: str) -> bool:
    import regex

    try:
        return regex.search(pattern, title, regex.IGNORECASE, timeout=_PATTERN_SECONDS) is not None
    except TimeoutError:
        return False
