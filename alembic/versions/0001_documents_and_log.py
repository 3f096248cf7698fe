"""Documents, and the append-only audit log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute(f"PRAGMA application_id = {0x4D555348}")
    op.create_table(
        "marks",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "documents",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("name_key", sa.Text),
        sa.Column("due", sa.Float),
        sa.Index("documents_by_name", "kind", "name_key", "id"),
        sa.Index("documents_by_due", "due", "kind", "id", sqlite_where=sa.text("due IS NOT NULL")),
    )
    op.create_table(
        "entries",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("at", sa.Float, nullable=False),
        sa.Column("actor_id", sa.Text),
        sa.Column("actor_name", sa.Text, nullable=False),
        sa.Column("room", sa.Text, nullable=False),
        sa.Column("fight", sa.Text),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("command", sa.Text, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
        sa.Index("entries_by_time", "at"),
        sa.Index("entries_by_actor", "actor_id"),
        sa.Index("entries_by_room", "room"),
        sa.Index("entries_by_fight", "fight", sqlite_where=sa.text("fight IS NOT NULL")),
        sa.Index("entries_by_kind", "kind"),
    )
    op.create_table(
        "images",
        sa.Column("entry", sa.Integer, sa.ForeignKey("entries.number"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("before", sa.Text),
        sa.Column("after", sa.Text),
        sa.Index("images_by_document", "kind", "id", "entry"),
    )
    for table in ("entries", "images"):
        for verb in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER {table}_no_{verb} BEFORE {verb.upper()} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'the audit log is append-only'); END"
            )
