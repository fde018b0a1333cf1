"""Give the readings of GitHub tables of their own. They start empty, so each pull request is read anew."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "github_pulls",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("tried_at", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger),
        sa.Column("stamp", sa.Text),
        sa.Column("read_at", sa.BigInteger),
        sa.Column("checks_at", sa.BigInteger),
        sa.Column("error", sa.Text),
        sa.Column("failing_since", sa.BigInteger),
        sa.Column("not_found_since", sa.BigInteger),
    )
    op.create_index("github_pulls_by_failure", "github_pulls", ["failing_since"])
    op.create_table(
        "github_repos",
        sa.Column("repo", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("asked_at", sa.BigInteger, nullable=False),
        sa.Column("error", sa.Text),
    )
    op.execute("DELETE FROM lookups WHERE via = '(GitHub)'")
