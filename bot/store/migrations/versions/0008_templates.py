"""Add the lines that recur in each repository's descriptions."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "templates",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("lines", sa.Text, nullable=False),
    )
