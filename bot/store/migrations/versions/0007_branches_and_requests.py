"""Add pull requests' branches, a code comment's review, and whether an item awaits a requested review."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("events", sa.Column("review_id", sa.BigInteger))
    op.add_column("items", sa.Column("requested", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "branches",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("is_head", sa.Boolean, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
    )
