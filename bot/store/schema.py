"""Defines the tables. A change here needs a migration, and a test checks that the two agree."""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    true,
)

FORMATS = (
    "0001",
    "0002",
    "0003",
    "0004",
    "0005",
    "0006",
    "0007",
    "0008",
    "0009",
    "0010",
    "0011",
    "0012",
    "0013",
)  # every migration


def to_epoch(time: datetime | None) -> int | None:
    return None if time is None else int(time.timestamp())


def from_epoch(seconds: int | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


class Time(TypeDecorator[datetime]):
    """Whole seconds since 1970, which sort and compare alike on both databases."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return to_epoch(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return from_epoch(value)


# SQLite makes a key the row id only if its type is spelled INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()

# What was delivered. Never replaced.

packs = Table(
    "packs",
    metadata,
    Column("id", Serial, primary_key=True, autoincrement=False),
    Column("data", LargeBinary, nullable=False),
    Column("checksum", BigInteger, nullable=False, server_default="0"),  # CRC-32 of `data`
)
records = Table(
    "records",
    metadata,
    Column("seq", Serial, primary_key=True, autoincrement=False),
    Column("news", Boolean, nullable=False),
    Column("medium", Text, nullable=False),
    Column("given_repo", Text),
    Column("page", Text),
    Column("place", Integer),
    Column("pack", BigInteger),  # null for a person's mail, and for mail that was damaged on disk
    Column("start", Integer),
    Column("size", Integer),
    # The parser's findings, which a rebuild renews.
    Column("fingerprint", LargeBinary, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("form", Text, nullable=False),
    Column("at", Time),
    Column("repo", Text),
    Column("number", Integer),
    Index("records_by_fingerprint", "fingerprint"),
    Index("records_by_time", "repo", "at"),
)
sources = Table(
    "sources",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("private", Boolean, nullable=False),
    Column("bookmark", Text, nullable=False),
    Column("watched_since", Time),
    Column("pulled_at", Time),
    Column("tried_at", Time),
    Column("failing_since", Time),
    Column("error", Text),
    Column("location", Text),
    Column("covered_from", Time),
    Column("missing", Text, nullable=False, server_default="[]"),
    Column("missing_at", Time),
)
deliveries = Table(
    "deliveries",
    metadata,
    Column("seq", BigInteger, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("private", Boolean, nullable=False, server_default=false()),
    sqlite_with_rowid=False,
)
seen = Table(
    "seen",
    metadata,
    Column("source", Integer, primary_key=True),
    Column("id", Text, primary_key=True),
    sqlite_with_rowid=False,
)

# What is derived from records. A rebuild replaces it.

events = Table(
    "events",
    metadata,
    Column("repo", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("verb", Text, nullable=False),
    Column("actor", Text),
    Column("at", Time),
    Column("title", Text),
    Column("text", Text, nullable=False),
    Column("comment_id", BigInteger),
    Column("position", Integer, nullable=False),
    Column("path", Text),
    Column("detail", Text, nullable=False),
    Column("cut", Boolean, nullable=False),
    Column("page", Text),
    Column("place", Integer),
    Column("seq", BigInteger, nullable=False),
    Column("thread", Text, nullable=False, server_default=""),
    Column("code", Text, nullable=False, server_default=""),
    Column("thread_id", BigInteger),
    Column("can_merge", Boolean),
    Column("head", Text, nullable=False, server_default=""),
    Column("site", Text, nullable=False, server_default=""),
    Column("review_id", BigInteger),
    Index("events_by_item", "repo", "number"),
)
commits = Table(
    "commits",
    metadata,
    Column("repo", Text, nullable=False),
    Column("sha", Text, nullable=False),
    Column("branch", Text, nullable=False),
    Column("at", Time),
    Column("pusher", Text),
    Column("message", Text, nullable=False),
    Column("cut", Boolean, nullable=False),
    Column("empty", Boolean, nullable=False),
    Column("page", Text),
    Column("place", Integer),
    Column("seq", BigInteger, nullable=False),
    Column("subject", Text),  # a `subject_key`, or null if its title can explain no close
    Index("commits_by_seq", "seq"),
    Index("commits_by_subject", "repo", "subject", "at"),
    Index("commits_by_time", "repo", "at"),
)
links = Table(  # the commit mails that may bear on how an item ended
    "links",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seq", BigInteger, primary_key=True),
    Index("links_by_seq", "seq"),
    sqlite_with_rowid=False,
)
tags = Table(  # a row for each push of one; `sha` is empty if that deleted it
    "tags",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("at", Time, primary_key=True),
    Column("sha", Text, nullable=False),
)
closes = Table(  # lets a commit find the closes near it
    "closes",
    metadata,
    Column("repo", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("at", Time),
    Column("page", Text),
    Column("place", Integer),
    Column("seq", BigInteger, nullable=False),
    Column("subject", Text),
    Index("closes_by_seq", "seq"),
    Index("closes_by_subject", "repo", "subject", "at"),
    Index("closes_by_time", "repo", "at"),
)
related = Table(  # the pull requests that may replace an item, or that it may be based on
    "related",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("other", Integer, primary_key=True),
    Index("related_by_other", "repo", "other"),
    sqlite_with_rowid=False,
)
branches = Table(  # that pull requests have had as their head or their base
    "branches",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("is_head", Boolean, primary_key=True),
    Column("number", Integer, primary_key=True),
)
accounts = Table(  # those whose behaviour belies their name
    "accounts",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("login", Text, primary_key=True),
    Column("is_bot", Boolean, nullable=False),
    Column("why", Text, nullable=False),
)
templates = Table(  # the lines that recur in a repository's descriptions, as keys
    "templates",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("lines", Text, nullable=False),
)
mergers = Table(  # who has merged a pull request, and so can
    "mergers",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("login", Text, primary_key=True),
)
feeds = Table(  # which sources have delivered mail about which repositories
    "feeds",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("source", Integer, primary_key=True),
    Column("private", Boolean, nullable=False, server_default=false()),
    Column("first_at", Time),
    Column("last_at", Time),
)
items = Table(
    "items",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("author", Text),  # lower case, as are people and words
    Column("first_at", Time),
    Column("last_at", Time),
    Column("people", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("requested", Boolean, nullable=False, server_default=false()),  # it is active however old
    Index("items_by_time", "repo", "last_at"),
    Index("items_by_number", "number"),
    Index("items_by_author", "repo", "author"),
)
reviews = Table(  # who reviewed each pull request, and what it was about, for suggesting reviewers
    "reviews",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Time, nullable=False),
    Column("facts", Text, nullable=False),
    Index("reviews_by_time", "repo", "at"),
)
# Each item's row in `search`, the full-text index. That differs between the databases: see search.py.
indexed = Table(
    "indexed",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("id", BigInteger, nullable=False),
    Column("checksum", BigInteger, nullable=False),
    Index("indexed_by_id", "id", unique=True),
)
model_replies = Table(  # as the language model gave them; they are checked whenever they are shown
    "model_replies",
    metadata,
    Column("key", Text, primary_key=True),  # a hash of the model's name and of all that it was given
    Column("reply", Text, nullable=False),  # JSON, or "" while the server has given none
    Column("at", Time, nullable=False),
    Column("repo", Text),
    Column("number", Integer),
    Index("model_replies_by_item", "repo", "number"),
)
model_usage = Table(
    "model_usage",
    metadata,
    Column("day", Text, primary_key=True),  # in UTC
    *(Column(name, BigInteger, nullable=False) for name in ("calls", "replies", "tokens", "kept", "dropped")),
)
outdated = Table(  # items whose row is missing or out of date
    "unjudged",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    sqlite_with_rowid=False,
)
item_errors = Table(  # items whose status is computed again at every pull
    "item_errors",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("error", Text),  # null if it was computed, but some of its mail is dated in the future
)
derivation = Table(  # the code and rules that all of the above was derived with
    "derivation",
    metadata,
    Column("versions", Text, nullable=False),
    Column("rules", Text, nullable=False),
)

# What the bot has said, and been told.

cursors = Table(
    "cursors",
    metadata,
    Column("name", Text, primary_key=True),
    Column("seq", BigInteger, nullable=False),
    Column("at", Time, nullable=False),
    Column("slot", Time, nullable=False),
)
digests = Table(
    "digests",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("after_seq", BigInteger, nullable=False),
    Column("through_seq", BigInteger, nullable=False),
    Column("at", Time, nullable=False),
)
outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("channel", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("owner", Text),
    Column("thread_ts", Text),
    Column("parent", Text),
    Column("edits", Text),
    Column("expires_at", Time),
    Column("state", Text, nullable=False),
    Column("queued_at", Time, nullable=False),
    Column("retry_at", Time),
    Column("attempts", Integer, nullable=False),
    Column("error", Text),
    Column("ts", Text),
    Column("repos", Text, nullable=False, server_default=""),
    Index("outbox_by_state", "state", "channel", "id"),
)
requests = Table(  # Slack's ids of the requests that were taken up
    "requests",
    metadata,
    Column("id", Text, primary_key=True),
    Column("at", Time, nullable=False),
)
channels = Table(
    "channels",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("subscription", Text, nullable=False),
)
moved_channels = Table(
    "moved_channels",
    metadata,
    Column("old", Text, primary_key=True),
    Column("new", Text, nullable=False),
)
people = Table(
    "people",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("login", Text, nullable=False),
    Column("cron", Text),
    Column("timezone", Text),
)
follows = Table(
    "follows",
    metadata,
    Column("place", Text, primary_key=True),
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("card", Text, nullable=False),
    Column("seq", BigInteger, nullable=False),
    Column("shown", Text, nullable=False),
    Column("outdated", Boolean, nullable=False, server_default=true()),
)
snoozes = Table(
    "snoozes",
    metadata,
    Column("place", Text, primary_key=True),
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("by_name", Text, nullable=False),
    Column("until", Time, nullable=False),
    Column("last_human_at", Time),
)
corrections = Table(
    "corrections",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("claimant", Text, primary_key=True),  # see `_slot` in corrections.py
    Column("user_id", Text, nullable=False),
    Column("by_name", Text, nullable=False),
    Column("at", Time, nullable=False),
    Column("turn", Text),
    Column("login", Text),
    Column("assignee", Text),
    Column("assignee_user", Text),
    Column("declines", Boolean, nullable=False, server_default=false()),
)
dm_settings = Table(
    "dm_settings",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("alerts", Boolean),
    Column("away_from", Time),
    Column("away_until", Time),
)
notices = Table(  # see `Notice`
    "notices",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("sender", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("at", Time, nullable=False),
    Column("post", Text),
)
lookups = Table(
    "lookups",
    metadata,
    Column("via", Text, primary_key=True),
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", Time, nullable=False),
    Column("bookmark", Text, nullable=False),
)
github_pulls = Table(  # see `Reading`
    "github_pulls",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("tried_at", Time, nullable=False),
    Column("updated_at", Time),
    Column("stamp", Text),
    Column("read_at", Time),
    Column("checks_at", Time),
    Column("error", Text),
    Column("failing_since", Time),
    Column("not_found_since", Time),
    Index("github_pulls_by_failure", "failing_since"),
)
github_repos = Table(
    "github_repos",
    metadata,
    Column("repo", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("asked_at", Time, nullable=False),
    Column("error", Text),
)
teams = Table(  # see `Team`
    "teams",
    metadata,
    Column("name", Text, primary_key=True),
    Column("in_config", Text, nullable=False),
    Column("on_github", Text, nullable=False),
    Column("asked_at", Time),
    Column("error", Text),
)
