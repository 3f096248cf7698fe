"""Run migrations on the connection, and in the transaction, that the store hands over."""

from alembic import context

from mushbot.store import sieve

connection = context.config.attributes["connection"]
context.configure(connection=connection, transactional_ddl=True)
context.run_migrations()
# Here and not in a revision, since the sieve's code knows only the newest tables.
if context.get_context().get_current_revision() == context.get_head_revision():
    sieve.extend(connection)
