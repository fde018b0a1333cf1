"""Add the full-text index, and who reviewed what.

Both are filled as the statuses are computed again, since the rules' version rose with this format.
"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("facts", sa.Text, nullable=False),
    )
    op.create_index("reviews_by_time", "reviews", ["repo", "at"])
    op.create_table(
        "indexed",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("id", sa.BigInteger, nullable=False),
        sa.Column("checksum", sa.BigInteger, nullable=False),
    )
    op.create_index("indexed_by_id", "indexed", ["id"], unique=True)
    if op.get_bind().dialect.name == "sqlite":
        op.execute("CREATE VIRTUAL TABLE search USING fts5(title, body, repo, tokenize = 'porter unicode61')")
    else:
        op.execute("CREATE TABLE search (id BIGINT PRIMARY KEY, repo TEXT NOT NULL, words TSVECTOR NOT NULL)")
        op.execute("CREATE INDEX search_by_words ON search USING gin (words)")
