"""Add privacy to deliveries and queued posts, the period that a source covers, and checksums of the mail.

What is derived is filled from the stored mail, since the parser's version rose with this format.
"""

import zlib

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("deliveries", "feeds"):
        op.add_column(table, sa.Column("private", sa.Boolean, nullable=False, server_default=sa.false()))
        op.execute(
            f"UPDATE {table} SET private = true WHERE source IN (SELECT id FROM sources WHERE private)"
        )
    op.add_column("feeds", sa.Column("first_at", sa.BigInteger))
    op.add_column("feeds", sa.Column("last_at", sa.BigInteger))
    op.add_column("sources", sa.Column("location", sa.Text))
    op.add_column("sources", sa.Column("covered_from", sa.BigInteger))
    op.add_column("sources", sa.Column("missing", sa.Text, nullable=False, server_default="[]"))
    op.add_column("sources", sa.Column("missing_at", sa.BigInteger))
    for table in ("closes", "commits"):
        op.add_column(table, sa.Column("subject", sa.Text))
        op.create_index(f"{table}_by_subject", table, ["repo", "subject", "at"])
    op.add_column("follows", sa.Column("outdated", sa.Boolean, nullable=False, server_default=sa.true()))
    op.create_table(
        "item_errors",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("error", sa.Text),
    )
    op.create_table(
        "moved_channels",
        sa.Column("old", sa.Text, primary_key=True),
        sa.Column("new", sa.Text, nullable=False),
    )
    _add_checksums(op.get_bind())
    _add_repos_of_posts(op.get_bind())


def _add_checksums(tx: sa.Connection) -> None:
    op.add_column("packs", sa.Column("checksum", sa.BigInteger, nullable=False, server_default="0"))
    for pack in tx.scalars(sa.text("SELECT id FROM packs")).all():
        data = tx.execute(sa.text("SELECT data FROM packs WHERE id = :id"), {"id": pack}).scalar_one()
        values = {"id": pack, "checksum": zlib.crc32(data)}
        tx.execute(sa.text("UPDATE packs SET checksum = :checksum WHERE id = :id"), values)


def _add_repos_of_posts(tx: sa.Connection) -> None:
    """Give each waiting post the repositories that any message of its thread links to."""
    op.add_column("outbox", sa.Column("repos", sa.Text, nullable=False, server_default=""))
    repos = tx.scalars(sa.text("SELECT DISTINCT repo FROM feeds")).all()
    thread = "coalesce(parent, key)"
    waiting = f"SELECT DISTINCT {thread} FROM outbox WHERE state IN ('pending', 'unsure')"
    for key in tx.scalars(sa.text(waiting)).all():
        text = " ".join(
            tx.scalars(sa.text(f"SELECT content FROM outbox WHERE {thread} = :key"), {"key": key})
        )
        linked = " ".join(repo for repo in repos if f"github.com/{repo}/" in text)
        tx.execute(
            sa.text(f"UPDATE outbox SET repos = :repos WHERE {thread} = :key"), {"key": key, "repos": linked}
        )
