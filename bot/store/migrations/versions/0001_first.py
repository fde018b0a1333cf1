"""The first format."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Text

revision = "0001"
down_revision = None

Serial = BigInteger().with_variant(Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "packs",
        Column("id", Serial, primary_key=True, autoincrement=False),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_table(
        "records",
        Column("seq", Serial, primary_key=True, autoincrement=False),
        Column("news", Boolean, nullable=False),
        Column("medium", Text, nullable=False),
        Column("given_repo", Text),
        Column("page", Text),
        Column("place", Integer),
        Column("pack", BigInteger),
        Column("start", Integer),
        Column("size", Integer),
        Column("fingerprint", LargeBinary, nullable=False),
        Column("outcome", Text, nullable=False),
        Column("form", Text, nullable=False),
        Column("at", BigInteger),
        Column("repo", Text),
        Column("number", Integer),
    )
    op.create_index("records_by_fingerprint", "records", ["fingerprint"])
    op.create_index("records_by_time", "records", ["repo", "at"])
    op.create_table(
        "sources",
        Column("id", Integer, primary_key=True),
        Column("name", Text, nullable=False, unique=True),
        Column("private", Boolean, nullable=False),
        Column("bookmark", Text, nullable=False),
        Column("watched_since", BigInteger),
        Column("pulled_at", BigInteger),
        Column("tried_at", BigInteger),
        Column("failing_since", BigInteger),
        Column("error", Text),
    )
    op.create_table(
        "deliveries",
        Column("seq", BigInteger, primary_key=True),
        Column("source", Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "seen",
        Column("source", Integer, primary_key=True),
        Column("id", Text, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "events",
        Column("repo", Text, nullable=False),
        Column("number", Integer, nullable=False),
        Column("kind", Text, nullable=False),
        Column("verb", Text, nullable=False),
        Column("actor", Text),
        Column("at", BigInteger),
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
    )
    op.create_index("events_by_item", "events", ["repo", "number"])
    op.create_table(
        "commits",
        Column("repo", Text, nullable=False),
        Column("sha", Text, nullable=False),
        Column("branch", Text, nullable=False),
        Column("at", BigInteger),
        Column("pusher", Text),
        Column("message", Text, nullable=False),
        Column("cut", Boolean, nullable=False),
        Column("empty", Boolean, nullable=False),
        Column("page", Text),
        Column("place", Integer),
        Column("seq", BigInteger, nullable=False),
    )
    op.create_index("commits_by_seq", "commits", ["seq"])
    op.create_index("commits_by_time", "commits", ["repo", "at"])
    op.create_table(
        "links",
        Column("repo", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("seq", BigInteger, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index("links_by_seq", "links", ["seq"])
    op.create_table(
        "closes",
        Column("repo", Text, nullable=False),
        Column("number", Integer, nullable=False),
        Column("at", BigInteger),
        Column("page", Text),
        Column("place", Integer),
        Column("seq", BigInteger, nullable=False),
    )
    op.create_index("closes_by_seq", "closes", ["seq"])
    op.create_index("closes_by_time", "closes", ["repo", "at"])
    op.create_table(
        "feeds",
        Column("repo", Text, primary_key=True),
        Column("source", Integer, primary_key=True),
    )
    op.create_table(
        "items",
        Column("repo", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("state", Text, nullable=False),
        Column("author", Text),
        Column("first_at", BigInteger),
        Column("last_at", BigInteger),
        Column("people", Text, nullable=False),
        Column("words", Text, nullable=False),
        Column("status", Text, nullable=False),
    )
    op.create_index("items_by_author", "items", ["repo", "author"])
    op.create_index("items_by_number", "items", ["number"])
    op.create_index("items_by_time", "items", ["repo", "last_at"])
    op.create_table(
        "unjudged",
        Column("repo", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "derivation",
        Column("versions", Text, nullable=False),
        Column("rules", Text, nullable=False),
    )
    op.create_table(
        "cursors",
        Column("name", Text, primary_key=True),
        Column("seq", BigInteger, nullable=False),
        Column("at", BigInteger, nullable=False),
        Column("slot", BigInteger, nullable=False),
    )
    op.create_table(
        "digests",
        Column("key", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("after_seq", BigInteger, nullable=False),
        Column("through_seq", BigInteger, nullable=False),
        Column("at", BigInteger, nullable=False),
    )
    op.create_table(
        "outbox",
        Column("id", Serial, primary_key=True),
        Column("key", Text, nullable=False, unique=True),
        Column("channel", Text, nullable=False),
        Column("content", Text, nullable=False),
        Column("owner", Text),
        Column("thread_ts", Text),
        Column("parent", Text),
        Column("edits", Text),
        Column("expires_at", BigInteger),
        Column("state", Text, nullable=False),
        Column("queued_at", BigInteger, nullable=False),
        Column("retry_at", BigInteger),
        Column("attempts", Integer, nullable=False),
        Column("error", Text),
        Column("ts", Text),
    )
    op.create_index("outbox_by_state", "outbox", ["state", "channel", "id"])
    op.create_table(
        "requests",
        Column("id", Text, primary_key=True),
        Column("at", BigInteger, nullable=False),
    )
    op.create_table(
        "channels",
        Column("channel", Text, primary_key=True),
        Column("subscription", Text, nullable=False),
    )
    op.create_table(
        "people",
        Column("user_id", Text, primary_key=True),
        Column("login", Text, nullable=False),
        Column("cron", Text),
        Column("timezone", Text),
    )
    op.create_table(
        "follows",
        Column("place", Text, primary_key=True),
        Column("repo", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("card", Text, nullable=False),
        Column("seq", BigInteger, nullable=False),
        Column("shown", Text, nullable=False),
    )
    op.create_table(
        "snoozes",
        Column("place", Text, primary_key=True),
        Column("repo", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("by_name", Text, nullable=False),
        Column("until", BigInteger, nullable=False),
        Column("last_human_at", BigInteger),
    )
    op.create_table(
        "lookups",
        Column("via", Text, primary_key=True),
        Column("repo", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("at", BigInteger, nullable=False),
        Column("bookmark", Text, nullable=False),
    )
