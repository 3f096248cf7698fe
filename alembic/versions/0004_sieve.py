"""The sieve, which also does the work of the indexes by time and by actor."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "sieve",
        sa.Column("shelf", sa.Integer, primary_key=True),
        sa.Column("term", sa.Integer, primary_key=True),
        sa.Column("blocks", sa.Integer, nullable=False),
        sa.Index("sieve_always_read", "shelf", "blocks", sqlite_where=sa.text("term = -2")),
        sqlite_with_rowid=False,
    )
    op.drop_index("entries_by_time")
    op.drop_index("entries_by_actor")
