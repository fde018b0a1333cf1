"""Add teams' members."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "teams",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("in_config", sa.Text, nullable=False),
        sa.Column("on_github", sa.Text, nullable=False),
        sa.Column("asked_at", sa.BigInteger),
        sa.Column("error", sa.Text),
    )
