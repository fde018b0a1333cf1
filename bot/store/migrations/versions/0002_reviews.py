"""Add review threads, links between pull requests, detected bots, and corrections made in Slack.

All but the last are filled from the stored mail, since the parser's version rose with this format.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("events", sa.Column("thread", sa.Text, nullable=False, server_default=""))
    op.add_column("events", sa.Column("code", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "related",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("other", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index("related_by_other", "related", ["repo", "other"])
    op.create_table(
        "accounts",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("login", sa.Text, primary_key=True),
        sa.Column("is_bot", sa.Boolean, nullable=False),
        sa.Column("why", sa.Text, nullable=False),
    )
    op.create_table(
        "corrections",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("claimant", sa.Text, primary_key=True),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("by_name", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("turn", sa.Text),
        sa.Column("login", sa.Text),
    )
