"""Add assignments and declines, members' settings for DMs, and the DMs that members have caused."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("corrections", sa.Column("assignee", sa.Text))
    op.add_column("corrections", sa.Column("assignee_user", sa.Text))
    op.add_column("corrections", sa.Column("declines", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "dm_settings",
        sa.Column("user_id", sa.Text, primary_key=True),
        sa.Column("alerts", sa.Boolean),
        sa.Column("away_from", sa.BigInteger),
        sa.Column("away_until", sa.BigInteger),
    )
    op.create_table(
        "notices",
        sa.Column("user_id", sa.Text, primary_key=True),
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("sender", sa.Text, nullable=False),
        sa.Column("words", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("post", sa.Text),
    )
