"""Add review threads, and links to the pull requests that may replace one.

Both are derived: the parser's version rose with this format, so they are filled from the stored mail.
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
