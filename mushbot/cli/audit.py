"""mushbot audit list, show, verify and export"""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click
from sqlalchemy import Connection

from mushbot.audit import describing, dice, entries, verifying
from mushbot.audit.details import Unreadable, distrusting_rows
from mushbot.audit.entries import Logged, Selection
from mushbot.audit.exporting import FORMATS
from mushbot.cli.audit_shell import F, database_options, database_path, output, progress
from mushbot.cli.mistakes import Mistake, as_mistake
from mushbot.engine.refusal import Refusal
from mushbot.engine.text.times import parse_time
from mushbot.engine.text.wording import counted
from mushbot.harmless import one_line
from mushbot.store import admission, evidence, log, reading
from mushbot.store.records import StoreError
from mushbot.store.search import Search


def _words(text: str) -> str:
    text.encode()  # bytes that were not text make a ValueError, which click reports
    return text.strip()


def _moment(text: str) -> float:
    try:
        return parse_time(text, time.time())
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None


def _number(text: str) -> int:
    if not re.fullmatch("#?[1-9][0-9]{0,17}", text):
        raise click.BadParameter("It must be a number from 1 up, such as 17.")
    return int(text.lstrip("#"))


def _hash(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", typed := text.strip().lower()):
        raise click.BadParameter("It must be the 64 hex digits that audit verify printed.")
    return typed


def _filters(command: F) -> F:
    options: tuple[tuple[str, str, Callable[[str], object], str], ...] = (
        ("--character", "NAME", _words, "What they typed, and what changed their sheet."),
        ("--room", "DBREF", _words, "In that room."),
        ("--fight", "N", lambda text: str(_number(text)), "In the fight that entry N began."),
        ("--kind", "KIND", _words, "A command, such as heal, combat or rules/set; or denied."),
        ("--text", "WORDS", _words, "In what was typed or shown."),
        ("--since", "TIME", _moment, "From a date or time in UTC, or 2h or 3d ago."),
        ("--until", "TIME", _moment, "Before such a time."),
        ("--limit", "N", _number, "Only the latest N."),
    )
    for name, metavar, read, help in reversed(options):
        command = click.option(name, metavar=metavar, type=read, help=help)(command)
    return command


@click.group()
def audit() -> None:
    """Search, verify or export the log, even while the bot runs."""


@audit.command("list")
@database_options
@_filters
def list_entries(
    db: Path | None, config_path: Path | None, limit: int | None, **filters: Any
) -> None:
    """Print entries, oldest first, with what each showed. A * marks private text."""
    with _opened(db, config_path) as connection:
        selection, found = Selection(connection, _search(filters), limit), False
        with _readable(selection) as log_entries, output() as file:
            for logged in log_entries:
                found = True
                file.writelines(line + "\n" for line in describing.in_brief(logged))
    if not found:
        click.echo("No entries match.", err=True)


@audit.command()
@click.argument("number", type=_number)
@database_options
def show(number: int, db: Path | None, config_path: Path | None) -> None:
    """Print one entry whole, with its dice checked against their seeds."""
    with _opened(db, config_path) as connection:
        try:
            if (logged := entries.numbered(connection, number)) is None:
                raise Mistake(f"No entry {number}. The log ends at {log.head(connection)[0]}.")
            with distrusting_rows():
                lines = list(describing.in_full(connection, logged))
                faults = list(dice.faults_in(connection, logged.details))
        except Unreadable:
            raise click.ClickException(_cannot_read(number)) from None
    with output() as file:
        file.writelines(line + "\n" for line in lines)
    if faults:
        raise click.ClickException(one_line(f"Entry {number} is bad: {faults[0]}."))


@audit.command()
@database_options
@click.option("--head", type=_hash, metavar="HASH", help="A head hash that you kept earlier.")
def verify(db: Path | None, config_path: Path | None, head: str | None) -> None:
    """Check the chain, the dice and the current state, and name the first bad entry."""
    with _opened(db, config_path, admission.check_every_page) as connection:
        with progress("Verifying", Selection(connection, Search()).count) as step:
            report = verifying.verify(connection, head, step)
        lines = list(_verdict(report))
        if not evidence.is_append_only(connection):
            lines.append("Note: the triggers that keep the log append-only have been dropped.")
    with output() as file:
        file.writelines(one_line(line) + "\n" for line in lines)
    sys.exit(1 if report.fault else 0)


@audit.command()
@database_options
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    default="csv",
    show_default=True,
    help="scene is what the room saw of one --fight.",
)
@_filters
def export(
    db: Path | None, config_path: Path | None, format: str, limit: int | None, **filters: Any
) -> None:
    """Write entries to standard output, oldest first."""
    wanted = _search(filters)
    if format == "scene" and not wanted.fight:
        raise Mistake("A scene needs --fight N. To find N: mushbot audit list --kind combat/start")
    with _opened(db, config_path) as connection, ExitStack() as stack:
        if format == "scene" and not Selection(connection, Search(fight=wanted.fight)).count():
            raise Mistake(f"No fight {wanted.fight}. Try: mushbot audit list --kind combat/start")
        selection = Selection(connection, wanted, limit)
        log_entries = stack.enter_context(_readable(selection))
        file = stack.enter_context(output("utf-8"))
        if not file.isatty():  # or the bar would be drawn among the entries
            step = stack.enter_context(progress("Exporting", selection.count))
            log_entries = _counting(log_entries, step)
        FORMATS[format](log_entries, file)


@contextmanager
def _opened(
    db: Path | None, config_path: Path | None, check: reading.Check = admission.check_pages
) -> Iterator[Connection]:
    path = database_path(db, config_path)
    with as_mistake(StoreError), reading.snapshot(path, check) as connection:
        yield connection


def _search(filters: dict[str, Any]) -> Search:
    return Search(**{name: value for name, value in filters.items() if value is not None})


@contextmanager
def _readable(selection: Selection) -> Iterator[Iterator[Logged]]:
    """Gives the entries that can be read, and fails afterwards if any could not."""
    has_gaps = False

    def warn(number: int) -> None:
        nonlocal has_gaps
        has_gaps = True
        click.echo(_cannot_read(number), err=True)

    yield selection.read(warn)
    if has_gaps:
        sys.exit(1)


def _counting(log_entries: Iterator[Logged], step: Callable[[], None]) -> Iterator[Logged]:
    for logged in log_entries:
        yield logged
        step()


def _cannot_read(number: int) -> str:
    return f"Entry {number} cannot be read. Run mushbot audit verify."


def _verdict(report: verifying.Report) -> Iterator[str]:
    if fault := report.fault:
        where = "" if fault.entry is None else f" at entry {fault.entry}"
        yield f"FAILED{where}: {fault.cause}."
        return
    tally, throws = report.dice, counted(report.dice.checked, "throw")
    sound = counted(report.entries, "entry", "entries")
    yield f"OK: {sound} chained, {throws} true to their seeds, and the state as logged."
    if tally.is_rehearsal:
        yield f"This is a mushbot play database, with {counted(tally.scripted, 'scripted throw')}."
    if tally.before_seeds:
        yield f"Not checked: {counted(tally.before_seeds, 'roll')} from before seeds were kept."
    if report.kept_head_at is not None:
        yield f"The hash that you kept is entry {report.kept_head_at}'s."
    yield f"Head: {report.head}"
