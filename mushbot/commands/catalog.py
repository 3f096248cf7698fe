"""Every command that a ruleset answers to."""

from functools import cache, lru_cache

from attrs import evolve

from mushbot.commands import (
    attack,
    audit,
    claims,
    combat,
    conditions,
    explain,
    health,
    help,
    init,
    links,
    npcs,
    odds,
    pacing,
    parser,
    pools,
    reading,
    recovery,
    roll,
    rules,
    sheet,
    spellings,
    storytelling,
    undo,
)
from mushbot.commands.respelling import respell
from mushbot.commands.rolling import extended, opposed, teamwork
from mushbot.commands.verbs import command as verb_command
from mushbot.engine.command import Call, Command
from mushbot.engine.ruleset import Ruleset
from mushbot.engine.scene import Scene
from mushbot.rulesets.catalog import BOOKS

_SHARED = (
    roll,
    opposed,
    extended,
    teamwork,
    odds,
    sheet,
    claims,
    links,
    health,
    recovery,
    pools,
    init,
    combat,
    pacing,
    attack,
    npcs,
    storytelling,
    conditions,
    undo,
    rules,
    reading,
    explain,
    audit,
)


@lru_cache(maxsize=64)
def commands_of(book: Ruleset) -> tuple[Command, ...]:
    declared = [
        *(command for module in _SHARED for command in module.COMMANDS),
        *attack.commands_from(book),
        storytelling.acting_for(parse),
        *book.commands,
        help.command(commands_of),
        verb_command(verbs),
    ]
    return tuple({command.name: _with_example(command) for command in declared}.values())


def _with_example(command: Command) -> Command:
    """One that needs nothing after it is its own example."""
    if command.examples or command.needs_text:
        return command
    return evolve(command, examples=(f"+{command.name}",))


def parse(scene: Scene, text: str) -> tuple[Command, Call]:
    commands, usual = commands_of(scene.rules), scene.game.verbs.to_usual(text)
    return parser.parse(scene, respell(scene, usual, commands), commands)


@cache
def verbs() -> tuple[str, ...]:
    """Those of every ruleset, since any room may be playing any of them."""
    commands = (command for book in BOOKS.values() for command in commands_of(book))
    return tuple(dict.fromkeys([*(command.verb for command in commands), *spellings.VERBS]))
