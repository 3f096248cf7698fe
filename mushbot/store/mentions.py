"""The test that a search by text puts to each entry. SQLite calls it."""

import json

from mushbot.engine.text.parsing import fold_name

UNREADABLE = (LookupError, RecursionError, TypeError, ValueError)


def mentions(command: bytes, details: bytes, wanted: str) -> bool:
    """In what was typed or shown, whatever its case and wherever its lines were broken."""
    try:
        texts = texts_of(command.decode(), details)
        return any(fold_name(wanted) in fold_name(text) for text in texts)
    except UNREADABLE:
        return wanted.encode().lower() in (command + details).lower()


def texts_of(command: str, details: str | bytes) -> list[str]:
    return [command, *(said["text"] for said in json.loads(details)["messages"])]
