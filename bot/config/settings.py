"""Every key of the config file. docs/configuration.md explains them, and a test keeps it complete."""

import os
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, StringConstraints, field_validator, model_validator

from bot.errors import InputError
from bot.model import ModelOptions
from bot.names import check_group_id, check_user_id, owner_of
from bot.subscription import ChannelId, Logins, RepoPattern, Subscription
from bot.typed_names import check_login, check_repo, check_repo_or_wildcard, check_team, did_you_mean
from bot.validation import Settings, checked

PONYMAIL_URL = "https://lists.apache.org"
GITHUB_URL = "https://api.github.com"
MAIL_ARCHIVE_URL = "https://www.mail-archive.com"

# Slack keeps these for itself, and refuses a manifest that claims one.
_RESERVED = (
    "away collapse dnd expand feed join leave me msg mute open pro remind search shortcuts shrug status "
    "topic who"
)
_NEEDS = {
    "ponymail": (),
    "mail-archive": ("list",),
    "hyperkitty": ("url", "list"),
    "pipermail": ("url",),
    "imap": ("url", "password_env"),
    "local": ("path",),
    "github": ("repos",),
}


def check_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https", "imap", "imaps") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError("That is not a URL.", "Write it whole, as in https://lists.apache.org.")
    if parts.password:
        raise InputError(
            "That URL holds a password.", "Remove it; for IMAP, name a variable in `password_env`."
        )
    return url


def _check_address(address: str) -> str:
    name, _, domain = address.partition("@")
    if not name or "." not in domain or "@" in domain or " " in address:
        raise InputError(f"“{address}” is not a list address.", "Write it as in github@arrow.apache.org.")
    return address.lower()


def _check_command(command: str) -> str:
    if not (command.startswith("/") and 2 <= len(command) <= 32 and command.islower() and " " not in command):
        raise InputError(f"“{command}” is not a command's name.", "Use a slash and lower case, as in /pr.")
    if command[1:] in _RESERVED.split():
        raise InputError(f"Slack reserves {command}.", "Choose another name, such as /pr.")
    return command


Url = Annotated[str, checked(check_url)]
Repo = Annotated[str, checked(check_repo)]
Login = Annotated[str, checked(check_login)]
UserId = Annotated[str, checked(check_user_id)]
TeamName = Annotated[str, checked(check_team)]
Seconds = Annotated[float, Field(ge=0, le=3600)]
Timeout = Annotated[float, Field(gt=0, le=600)]


class SourceSettings(Settings):
    type: Literal["ponymail", "mail-archive", "hyperkitty", "pipermail", "imap", "local", "github"] = (
        "ponymail"
    )
    list: Annotated[str, checked(_check_address)] | None = None
    project: Annotated[str, StringConstraints(to_lower=True, min_length=1)] | None = None
    repos: tuple[Annotated[str, checked(check_repo_or_wildcard)], ...] = ()
    exclude: tuple[RepoPattern, ...] = ()  # of what a wildcard finds
    url: Url | None = None
    path: str | None = None
    password_env: str | None = None
    name: str | None = None
    private: bool | None = None
    backfill_days: Annotated[int, Field(ge=0, le=36500)] = 90

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.type == "ponymail" and bool(self.list) == bool(self.project):
            raise ValueError('Give one of `list` and `project`, as in project = "arrow".')
        for key in _NEEDS[self.type]:
            if not getattr(self, key):
                raise ValueError(f"A source of type {self.type} needs `{key}`. Add it.")
        if self.repos and self.type != "github":
            raise ValueError('Only a source of type github takes `repos`. Add type = "github".')
        if self.exclude and not any("*" in repo for repo in self.repos):
            raise ValueError('`exclude` goes with a wildcard in `repos`, such as "acme/*". Remove it.')
        if self.type == "github" and self.url:
            raise ValueError("GitHub's address is set once for all. Move `url` to [github].")
        if self.type == "github" and self.private is False:
            raise ValueError(
                "GitHub says which repositories are private. Remove `private`, and see [[access]]."
            )
        if self.url and self.url.startswith("imap") != (self.type == "imap"):
            raise ValueError(f"Its `url` does not suit type {self.type}. Set `type`, or fix the URL.")
        return self

    @property
    def repo(self) -> str | None:
        """Return the one repository that it reads, once `Config` has split it."""
        return self.repos[0] if self.repos and not self.wildcard else None

    @property
    def wildcard(self) -> str | None:
        return self.repos[0] if self.repos and "*" in self.repos[0] else None

    @property
    def label(self) -> str:
        """Return the name under which the source's progress is stored."""
        if self.type == "github":
            return f"{self.name or 'github'}:{','.join(self.repos)}"
        return self.name or self.list or self.project or self.url or str(self.path)

    @property
    def public_name(self) -> str:
        """Return what Slack may call it, which never gives a private name away."""
        if self.type == "github":
            return "GitHub"
        return "a private source" if self.is_private else self.label

    @property
    def address(self) -> str:
        """Return the URL of its server, or its file's path."""
        if self.type == "local":
            return os.path.abspath(self.path or "")  # noqa: PTH100, since a link may be repointed at each rotation
        return self.url or (MAIL_ARCHIVE_URL if self.type == "mail-archive" else PONYMAIL_URL)

    @property
    def location(self) -> str:
        """Return what it reads. A bookmark is of no use at any other location."""
        if self.type == "github":
            return f"github {','.join(self.repos)}"
        return f"{self.type} {self.address.rstrip('/')} {self.list or self.project or ''}".strip()

    @property
    def is_private(self) -> bool:
        return self.type == "imap" if self.private is None else self.private


class PullSettings(Settings):
    every_seconds: Annotated[float, Field(gt=0, le=7 * 86400)] = 300
    pause_seconds: Seconds = 0.5
    timeout_seconds: Timeout = 30


class SlackSettings(Settings):
    command: Annotated[str, checked(_check_command)] = "/pr"
    mode: Literal["socket", "http"] = "socket"
    url: Url = "https://slack.com/api/"
    pause_seconds: Seconds = 1.1
    timeout_seconds: Timeout = 20
    unfurl: bool = False
    editors: tuple[UserId, ...] | None = None
    channel_editors: dict[ChannelId, tuple[UserId, ...]] = Field(default_factory=dict)
    team_groups: dict[TeamName, Annotated[str, checked(check_group_id)]] = Field(default_factory=dict)

    def may_change(self, channel: str, user: str) -> bool:
        allowed = self.channel_editors.get(channel, self.editors)
        return allowed is None or user in allowed


class HttpSettings(Settings):
    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=1, le=65535)] | None = None


class GitHubSettings(Settings):
    enabled: bool = False
    url: Url = GITHUB_URL


class SummarySettings(Settings):
    url: Url | None = None
    model: Annotated[str, StringConstraints(min_length=1, max_length=200)] | None = None
    read_turn: bool = False
    send_private_repos: tuple[RepoPattern, ...] = ()
    calls_per_day: Annotated[int, Field(ge=0)] = 200
    input_chars: Annotated[int, Field(ge=2000, le=200_000)] = 8000
    timeout_seconds: Timeout = 60
    wait_seconds: Annotated[float, Field(ge=0, le=600)] = 30

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if bool(self.url) != bool(self.model):
            raise ValueError("Summaries need both `url` and `model`. Give both, or neither.")
        if self.read_turn and not self.model:
            raise ValueError("`read_turn` needs a model. Give `url` and `model` too.")
        return self

    @property
    def options(self) -> ModelOptions | None:
        return ModelOptions(self.model, self.input_chars, self.read_turn) if self.model else None


class RuleSettings(Settings):
    bots: Logins = ()
    humans: Logins = ()
    main_branches: tuple[str, ...] = ()
    idioms: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    aliases: dict[Repo, Repo] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _no_chains(self) -> Self:
        if chained := sorted(self.aliases.keys() & set(self.aliases.values())):
            raise ValueError(f"{chained[0]} is on both sides of `aliases`. Map each old name to the latest.")
        return self


class Access(Settings):
    repos: Annotated[tuple[RepoPattern, ...], Field(min_length=1)]
    channels: tuple[ChannelId, ...] = ()
    users: tuple[UserId, ...] = ()
    everyone: bool = False


class Config(Settings):
    database: str = "prdigest.db"
    sources: tuple[SourceSettings, ...] = ()
    subscriptions: tuple[Subscription, ...] = ()
    access: tuple[Access, ...] = ()
    people: dict[Login, UserId] = Field(default_factory=dict)
    teams: dict[TeamName, Annotated[tuple[Login, ...], Field(min_length=1)]] = Field(default_factory=dict)
    pull: PullSettings = Field(default_factory=PullSettings)
    slack: SlackSettings = Field(default_factory=SlackSettings)
    http: HttpSettings = Field(default_factory=HttpSettings)
    github: GitHubSettings = Field(default_factory=GitHubSettings)
    summaries: SummarySettings = Field(default_factory=SummarySettings)
    rules: RuleSettings | None = Field(default_factory=RuleSettings)  # None: as the database last had them

    @field_validator("sources")
    @classmethod
    def _one_for_each_repo(cls, sources: tuple[SourceSettings, ...]) -> tuple[SourceSettings, ...]:
        """Split a GitHub source by repository, so that each has its own progress and its own errors."""
        split: list[SourceSettings] = []
        for source in sources:
            for repo in dict.fromkeys(source.repos):
                exclude = source.exclude if "*" in repo else ()
                split.append(source.model_copy(update={"repos": (repo,), "exclude": exclude}))
            split += [] if source.repos else [source]
        return tuple(split)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        named = {
            "sources": [s.label for s in self.sources],
            "subscriptions": [s.name for s in self.subscriptions],
        }
        for table, names in named.items():
            for name, count in Counter(names).items():
                if count > 1:
                    raise ValueError(f"{table}: two are named “{name}”. Give each its own `name`.")
        for login, count in Counter(map(str.lower, self.people)).items():
            if count > 1:
                raise ValueError(f"people: {login} is listed twice, since logins ignore case. Remove one.")
        if any(":" in name for name in named["subscriptions"]):
            raise ValueError("subscriptions: a `name` may not hold a colon. Use a dash.")
        if self.slack.mode == "http" and self.http.port is None:
            raise ValueError('http.port: slack.mode = "http" needs a port to listen on. Set one.')
        return self

    @model_validator(mode="after")
    def _teams_can_be_known(self) -> Self:
        for subscription in self.subscriptions:
            for team in subscription.teams:
                if team not in self.teams and not ("/" in team and self.reads_github_of(owner_of(team))):
                    fix = "List it under [teams], or write ORG/TEAM for an owner in a GitHub source."
                    raise ValueError(
                        f"subscriptions: no team “{team}” is known. {did_you_mean(team, self.teams) or fix}"
                    )
        return self

    def reads_github_of(self, owner: str) -> bool:
        return self.github.enabled or any(owner_of(repo) == owner for s in self.sources for repo in s.repos)

    @property
    def reads_github(self) -> bool:
        return self.github.enabled or any(source.repos for source in self.sources)

    @property
    def channels(self) -> set[str]:
        """Return every channel that the config names."""
        granted = {channel for access in self.access for channel in access.channels}
        return {s.channel for s in self.subscriptions} | granted | set(self.slack.channel_editors)

    def with_channels_moved(self, moved: Mapping[str, str]) -> "Config":
        """Return the config with each channel's id or #name replaced by the id that it has in Slack today."""
        if not moved:
            return self
        subscriptions = (
            s.model_copy(update={"channel": moved.get(s.channel, s.channel)}) for s in self.subscriptions
        )
        access = (
            a.model_copy(update={"channels": tuple(moved.get(c, c) for c in a.channels)}) for a in self.access
        )
        editors = {
            moved.get(channel, channel): users for channel, users in self.slack.channel_editors.items()
        }
        slack = self.slack.model_copy(update={"channel_editors": editors})
        return self.model_copy(
            update={"subscriptions": tuple(subscriptions), "access": tuple(access), "slack": slack}
        )
