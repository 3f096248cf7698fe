"""Every command that a ruleset answers to."""

from functools import cache, lru_cache

from attrs import evolve

from mushbot.commands import display, first_steps, help, odds, pages
from mushbot.commands.audit import audit, explain
from mushbot.commands.combat import (
    attack,
    cast,
    combat,
    conditions,
    consent,
    declaring,
    init,
    npcs,
    pacing,
    position,
    severity,
    storytelling,
    undo,
)
from mushbot.commands.health import health, hurt_heal
from mushbot.commands.parsing import parser, spellings
from mushbot.commands.parsing.respelling import respell
from mushbot.commands.powers import effect, improvising, power
from mushbot.commands.roll import calls, extended, opposed, rerolls, roll, teamwork
from mushbot.commands.rules import rules
from mushbot.commands.sheet import claims, gear, links, pools, prove, renewals, roster, sheet
from mushbot.commands.story import pausing, story, web
from mushbot.commands.verbs import command as verb_command
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Command
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.rulesets.catalog import BOOKS
from mushbot.rulesets.loading import load_commands

_HELP_ORDER = (
    roll,
    calls,
    opposed,
    extended,
    teamwork,
    odds,
    sheet,
    gear,
    prove,
    roster,
    claims,
    links,
    hurt_heal,
    health,
    pools,
    renewals,
    power,
    effect,
    story,
    init,
    combat,
    pacing,
    pausing,
    attack,
    position,
    npcs,
    cast,
    storytelling,
    conditions,
    improvising,
    undo,
    severity,
    web,
    consent,
    rules,
    display,
    explain,
    audit,
)
"""A module that is not named here is found all the same, and its commands come after these."""


@lru_cache(maxsize=64)
def commands_of(book: Ruleset) -> tuple[Command, ...]:
    declared = [
        *(command for module in _HELP_ORDER for command in module.COMMANDS),
        *load_commands(__package__),
        *attack.commands_from(book),
        declaring.command(parse),
        storytelling.acting_for(parse),
        *consent.agreeing(parse),
        *book.commands,
        *rerolls.commands_from(book),
        help.command(commands_of),
        pages.command(parse),
        verb_command(verbs),
    ]
    return tuple({command.name: _with_example(command) for command in declared}.values())


def _with_example(command: Command) -> Command:
    """One that needs nothing after it is its own example."""
    if command.examples or command.needs_text:
        return command
    return evolve(command, examples=(f"+{command.name}",))


def parse(scene: Scene, text: str) -> tuple[Command, Call]:
    catalog, usual = catalog_of(scene.rules), scene.game.verbs.to_usual(text, verbs())
    usual = respell(scene, first_steps.as_help(scene, usual, catalog.verbs), catalog)
    try:
        return parser.parse(scene, usual, catalog)
    except Refusal as refusal:
        raise first_steps.with_way_to_help(refusal, usual, catalog.verbs) from None


@lru_cache(maxsize=64)
def catalog_of(book: Ruleset) -> parser.Catalog:
    commands = commands_of(book)
    return parser.Catalog(book.name, commands, frozenset(command.verb for command in commands))


@cache
def verbs() -> tuple[str, ...]:
    """Those of every ruleset, since any room may be playing any of them."""
    commands = (command for book in BOOKS.values() for command in commands_of(book))
    return tuple(dict.fromkeys([*(command.verb for command in commands), *spellings.VERBS]))
