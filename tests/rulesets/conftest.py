import pytest

from mushbot.engine.working_copy import WorkingCopy
from tests import flows
from tests.harness import Table


@pytest.fixture(autouse=True)
def _in_every_flow(monkeypatch):
    attempt = Table.attempt

    def compared(table, line):
        flows.compare(table, line)
        return attempt(table, line)

    monkeypatch.setattr(Table, "attempt", compared)


@pytest.fixture(autouse=True)
def _never_stale(monkeypatch):
    """Fails a rule that reads what the key of its ``once`` leaves out."""
    once = WorkingCopy.once

    def checked(scene, key, work):
        fresh = work()
        kept = once(scene, key, lambda: fresh)
        assert kept == fresh
        return kept

    monkeypatch.setattr(WorkingCopy, "once", checked)
