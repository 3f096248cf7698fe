"""The seeds that dice are drawn from."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "seeds",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("secret", sa.Boolean, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("started_at", sa.Float, nullable=False),
        sa.Column("retired_at", sa.Float),
    )
