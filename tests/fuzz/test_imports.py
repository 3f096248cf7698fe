"""Any file for ``mushbot sheet import``."""

import json
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mushbot.app import transfer
from mushbot.app.jobs import Runner
from mushbot.app.seeds import SeedKeeper
from mushbot.engine.sheets.sheet_values import all_names
from mushbot.rulesets.catalog import BOOKS, make_game
from mushbot.sheetfiles import reading
from mushbot.sheetfiles.filed import FileError
from mushbot.store.database import Database
from tests.fuzz.effort import NUMBERS, ODD, documents, examples, joined, mangled
from tests.harness import START

SAMPLES = sorted((Path(__file__).parent.parent / "sheetfiles" / "samples").iterdir())
MARKS = (*',;|\n\t":=.()[]{}/&#@_', "\r\n", '""', "```", " of ", "\u25cf", "\\ud800", "9" * 5000)
KEYS = (
    *("name", "id", "dbref", "ruleset", "sheets", "traits", "trait", "value", "perm", "temp"),
    *("conditions", "specialties", "willpower", "willpower-left", "lethal", "template", "form"),
    *("STATLIST-ATTRIBUTES", "_SKILL.BRAWL.CLAWS", "_ADVANTAGE.WILLPOWER", "brawl.claws"),
)
VALUES = (
    *("Ann", "#12", "none", "vampire", "garou", "werewolf", "3 of 5", "2 (Claws)", "derived.-1"),
    *("brawl.claws", "prone", "frenzied:9:x", "boosted:1:x", "worn:1", "stunned:-1", "wits:2:1"),
)
values = st.sampled_from((*VALUES, *NUMBERS)) | joined(VALUES, MARKS, NUMBERS, ODD, most=3)


@cache
def files(book):
    keys = st.sampled_from(KEYS) | st.sampled_from(all_names(book))
    trees = st.recursive(
        values | st.none() | st.booleans() | st.integers(-1, 6),
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
        max_leaves=8,
    )
    cells = st.dictionaries(keys, values, min_size=1, max_size=4).map({"name": "Ann"}.__or__)
    sound = st.one_of(
        st.sampled_from([path.read_text("utf-8") for path in SAMPLES]),
        trees.map(json.dumps),
        cells.map(json.dumps),
        cells.map(lambda sheet: f"{','.join(sheet)}\n{','.join(sheet.values())}\n"),
        cells.map(lambda sheet: "\n".join(map(": ".join, sheet.items()))),
    )
    texts = mangled(sound, joined(MARKS, KEYS, NUMBERS, ODD, most=2))
    encodings = st.sampled_from(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"])
    raw = st.builds(lambda text, how: text.encode(how, "replace"), texts, encodings)
    return raw | mangled(raw, st.binary(max_size=2), most=1)


def import_all_or_nothing(ruleset, sheets):
    with closing(Database.open(None, live=False)) as database:
        runner = Runner(database, make_game(ruleset, {}), SeedKeeper())
        try:
            transfer.import_sheets(runner, sheets, lambda filed: filed.id or None, "file", START)
        except transfer.Unfit:
            assert not any(documents(database))
        else:
            assert transfer.export_sheets(runner, START)


@pytest.mark.parametrize("ruleset", BOOKS)
@examples(30, shrink=False)
@given(data=st.data())
def test_a_file_is_imported_whole_or_explained(ruleset, data):
    raw = data.draw(files(BOOKS[ruleset]))
    format = data.draw(st.sampled_from([None, None, None, *reading.FORMATS]))
    with suppress(FileError):
        contents = reading.read(BOOKS[ruleset], reading.decode(raw)[0], format)
        for filed in contents.sheets:
            assert "".join([filed.title, *filed.problems, *contents.skipped]).isprintable()
        import_all_or_nothing(ruleset, contents.sheets)
