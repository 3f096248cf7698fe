"""House rules as they are stored: who set which, and to what."""

from mushbot.engine.values import Record

Value = bool | int | str

BY_CONFIG, BY_TABLES_FILE = "the config", "the tables file"
HOUSE_RULES = "house_rules"
"""The heading under which a tables file holds options and cells."""


class Setting(Record):
    """A house rule as somebody set it."""

    key: str
    value: Value
    by: str
    family: str = ""
    """The only family of rules that it is for, if it is not for all."""
    by_staff: bool = False
    """Marked only on a fight's own settings."""


Layers = tuple[Setting, ...]
"""Weakest first."""


def is_row(key: str) -> bool:
    """Whether a setting adds a row, as ``weapon.katana`` does. Its value is the cells, as JSON."""
    return key.count(".") == 1


class RemovedRow(Record):
    row: Setting
    entry: int
    """The log entry that removed it. A fight that began earlier may still be using it."""


class StaffSettings(Record):
    """The house rules that staff have set for the whole game."""

    settings: tuple[Setting, ...] = ()
    removed: tuple[RemovedRow, ...] = ()

    def rows_for(self, fight: str) -> Layers:
        """The rows that staff have added reach a fight at once, and never leave it."""
        kept = [gone.row for gone in self.removed if gone.entry > int(fight)]
        added = (setting for setting in self.settings if is_row(setting.key))
        # An action may be waiting in a removed manoeuvre's steps, so no namesake replaces that.
        return (*kept, *added, *(row for row in kept if row.key.startswith("maneuver.")))
