"""${message}"""

import sqlalchemy as sa
from alembic import op

revision = ${repr(up_revision)}
down_revision = ${repr(down_revision)}


# Import no live tables. batch_alter_table drops a table's triggers: create them again.
def upgrade() -> None:
    ${upgrades if upgrades else "pass"}
