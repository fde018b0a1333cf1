"""Say which item a language model's reply is about. Earlier replies, which were summaries, name none."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("model_replies", sa.Column("repo", sa.Text))
    op.add_column("model_replies", sa.Column("number", sa.Integer))
    op.create_index("model_replies_by_item", "model_replies", ["repo", "number"])
