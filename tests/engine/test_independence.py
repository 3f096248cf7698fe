import re
from pathlib import Path

import pytest

import mushbot
from mushbot.rulesets.catalog import BOOKS

PACKAGE = Path(mushbot.__file__).parent


@pytest.mark.parametrize("layer", ["engine", "commands", "render", "app", "store", "net"])
def test_no_ruleset_is_named_outside_its_folder(layer):
    names = {word for book in BOOKS.values() for word in (book.name, book.family)}
    pattern = re.compile(rf"\b({'|'.join(names)})\b", re.IGNORECASE)
    files = list((PACKAGE / layer).rglob("*.py"))
    assert files
    assert [file.name for file in files if pattern.search(file.read_text("utf-8"))] == []
