"""+rules/add, +rules/remove and +rules/export"""

from mushbot.commands import catalog
from mushbot.commands.rules import tables_file, usable
from mushbot.engine.events import Recalled
from mushbot.engine.houserules import cells, own_rows, resolver
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import MANEUVERS, own_names
from mushbot.engine.scene import Scene
from mushbot.engine.state.settings import is_row
from mushbot.engine.text.parsing import keyword, parse_number, split_at

MOST_ROWS = 1000
COMMANDS = Commands()

_VALUES_A_PAGE = 40


@COMMANDS.add(
    "+rules/add <table>.<row>[=<like>]",
    "Add a row to a table, perhaps as a copy of another. +rules/set then sets its cells.",
    "+rules/add trait.capoeira=brawl",
    "+rules/add condition.dazzled",
    right=Right.STAFF,
)
def add(scene: Scene, call: Call) -> None:
    text, _, like = split_at(call.text, "=")
    book, table, word = _table_and_row(scene, text)
    if sum(is_row(setting.key) for setting in scene.staff_settings) >= MOST_ROWS:
        raise Refusal(f"Staff can add at most {MOST_ROWS} rows. +rules/remove one.")
    row = own_rows.added(book, scene.game_settings, table, word, like, scene.actor.name)
    # Settings that are left from an earlier row of this name would override the new one.
    kept = (
        old
        for old in scene.staff_settings
        if old.family != row.family or not f"{old.key}.".startswith(f"{row.key}.")
    )
    scene.staff_settings = (*kept, row)
    name = row.key.partition(".")[2]
    if table == MANEUVERS.name:
        _refuse_taken_switch(scene, book, name)
    model = own_rows.definition(row).get(cells.LIKE)
    key = _key(scene, book, row.key)
    scene.say(f"{scene.actor.name} adds {key}{f', like {model}' if model else ''}.")
    if name in book.tables[table]:
        scene.tell(f"It replaces the book's row, until +rules/remove {key}.")
    scene.tell(f"+rules {key} shows its cells, and +rules/set sets them.")


@COMMANDS.add(
    "+rules/remove <table>.<row>",
    "Remove a row that staff added. Fights under way keep it, and sheets count as not having it.",
    "+rules/remove trait.juggling",
    right=Right.STAFF,
)
def remove(scene: Scene, call: Call) -> None:
    book, table, word = _table_and_row(scene, call.text)
    of_family = [setting for setting in scene.staff_settings if setting.family == book.family]
    row = next((s for s in of_family if keyword(s.key) == keyword(f"{table}.{word}")), None)
    if not row:
        rules = scene.as_played(book)
        name = cells.find_row(rules, table, word, exact=True).name
        if keyword(name) != keyword(word):
            raise Refusal(f"That is an alias. Give the row's name, {name}.")
        if name in own_names(rules.tables[table]):
            raise Refusal("That row is from tables.toml. An admin can take it out there.")
        raise Refusal("That row is the book's, so it stays. +rules/set changes its cells.")
    for kin in (kin for kin in scene.game.books.values() if kin.family == book.family):
        own_rows.require_unused(kin, scene.game_settings, row)
    scene.staff_settings = tuple(setting for setting in scene.staff_settings if setting is not row)
    usable.require_sheets(book, scene.game_settings)
    left = scene.as_played(book).tables[table]
    whose = "the file's" if row.key.partition(".")[2] in own_names(left) else "the book's"
    heir = f", and {whose} row takes its place" if row.key.partition(".")[2] in left else ""
    scene.say(f"{scene.actor.name} removes {_key(scene, book, row.key)}{heir}.")


@COMMANDS.add(
    "+rules/export [<page>]",
    "See the game's own rows and staff's house rules, as text to save as tables.toml.",
    "+rules/export",
    right=Right.STAFF,
)
def export_tables(scene: Scene, call: Call) -> None:
    entries = tables_file.entries(scene.game, scene.game_settings)
    if not entries:
        scene.tell("There is nothing to export. +rules/add and +rules/set change that.")
        return
    pages = [entries[at : at + _VALUES_A_PAGE] for at in range(0, len(entries), _VALUES_A_PAGE)]
    page = parse_number(call.text or "1", "The page", 1, len(pages))
    lines = (
        f"# tables.toml, page {page} of {len(pages)}",
        *(line for entry in pages[page - 1] for line in entry),
        f"# More: +rules/export {page + 1}" if page < len(pages) else "# The end.",
    )
    scene.tell(Recalled(lines, lines))


def _table_and_row(scene: Scene, text: str) -> tuple[Ruleset, str, str]:
    named, rest = resolver.split_ruleset(scene.game.books, text)
    parts = [part.strip() for part in rest.split(".")]
    if len(parts) != 2 or not all(parts):
        raise Refusal("Name a table and a row, with a dot between them: weapon.katana")
    return named or scene.book, cells.find_table(named or scene.book, parts[0]), parts[1]


def _key(scene: Scene, book: Ruleset, key: str) -> str:
    return key if book.family == scene.book.family else f"{book.name}.{key}"


def _refuse_taken_switch(scene: Scene, book: Ruleset, name: str) -> None:
    row = scene.as_played(book).rows(MANEUVERS)[name]
    if not row.targets and keyword(name) in usable.switches(catalog.commands_of(book)):
        raise usable.taken_switch(name)
