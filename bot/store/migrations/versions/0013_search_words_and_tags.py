"""Replace the full-text index with one of the bot's own words, and add tags.

Both are filled as the stored mail is read again, since the parser's version rose with this format.
"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.execute("DELETE FROM indexed")
    if op.get_bind().dialect.name == "sqlite":
        op.execute("DROP TABLE search")
        op.get_bind().exec_driver_sql(
            "CREATE VIRTUAL TABLE search USING fts5"
            "(words, detail = none, columnsize = 0, tokenize = \"ascii tokenchars '._-/:#^@'\")"
        )
    else:
        op.execute("TRUNCATE search")
    op.create_table(
        "tags",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, primary_key=True),
        sa.Column("sha", sa.Text, nullable=False),
    )
