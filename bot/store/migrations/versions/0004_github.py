"""Add what only GitHub's API tells of an event, and who has merged in each repository."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("events", sa.Column("thread_id", sa.BigInteger))
    op.add_column("events", sa.Column("can_merge", sa.Boolean))
    op.add_column("events", sa.Column("head", sa.Text, nullable=False, server_default=""))
    op.add_column("events", sa.Column("site", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "mergers",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("login", sa.Text, primary_key=True),
    )
