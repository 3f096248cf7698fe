"""Results that are saved, and that the game has not yet shown."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "unsent",
        sa.Column("entry", sa.Integer, primary_key=True),
        sa.Column("messages", sa.Text, nullable=False),
    )
