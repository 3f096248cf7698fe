"""Agreeing how far a fight may go.

Each player's agreement is kept on their own character, so no storyteller's setting can put
someone's life at stake.
"""

from enum import IntEnum

from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import conditions
from mushbot.engine.sheets.conditions import add_for_fight
from mushbot.engine.text.parsing import choose
from mushbot.engine.text.wording import listed
from mushbot.rulesets.nocturne.options import OPTIONS


class Severity(IntEnum):
    """The numbers are stored with a fight."""

    SPAR = 1
    KNOCKOUT = 2
    MAIM = 3
    DEATH = 4

    @property
    def word(self) -> str:
        return self.name.lower()


_BY_WORD = {level.word: level for level in Severity}
_MEANINGS = {
    Severity.SPAR: "bashing only, and no knockouts",
    Severity.KNOCKOUT: "real wounds, but no maiming or death",
    Severity.MAIM: "limbs and eyes at risk, but no death",
    Severity.DEATH: "a blow can kill",
}

DEFAULT_SEVERITY = OPTIONS.choice(
    "default_severity",
    ("maim", "knockout", "spar"),
    "damage",
    "How far a fight may go until its fighters agree otherwise.",
)

COMMANDS = Commands()


def between(scene: Scene, *people: str) -> Severity:
    """The limit on what these can do to each other."""
    return min(_limit_of(scene, who) for who in people)


def remind_joiner(scene: Scene) -> None:
    if scene.encounter and (agreed := _levels(scene, "agreed")):
        level = max(agreed)
        more = f" A newcomer accepts it with {_consent(level)}" if level > _default(scene) else ""
        scene.say(f"The agreed severity is {_described(level)}.{more}")


@COMMANDS.add(
    "+combat/severity [spar|knockout|maim|death]",
    "See how far this fight may go, or propose a limit. Staff outside the fight impose one.",
    "+combat/severity knockout",
)
def propose(scene: Scene, call: Call) -> None:
    scene.require_combat()
    if not call.text:
        _report(scene)
        return
    level = choose(call.text, _BY_WORD, "severity")
    if not scene.actor.staff or scene.is_fighting(scene.actor.id):
        _vote(scene, level)
    elif _players(scene):
        _settle(scene, level, f"{scene.actor.name} rules")
    else:
        raise Refusal("No player has joined yet. Set the severity once they have.")


@COMMANDS.add("+combat/agree", "Accept the severity that the others propose or have agreed.")
def agree(scene: Scene, call: Call) -> None:
    scene.require_combat()
    offered = _levels(scene, "proposing") or _levels(scene, "agreed")
    if not offered:
        raise Refusal("Nobody has proposed a severity. Try +combat/severity knockout")
    if max(offered) is Severity.DEATH:
        raise Refusal(f"That could kill your character. To accept: {_consent(Severity.DEATH)}")
    _vote(scene, max(offered))


def _vote(scene: Scene, level: Severity) -> None:
    who = scene.fighter(scene.actor.id).id
    # One proposal stands at a time, so +combat/agree has one meaning.
    for player in _players(scene):
        if scene.character(player).amount("proposing") != level:
            conditions.remove(scene, player, "proposing")
    add_for_fight(scene, who, "proposing", int(level))
    players = map(scene.character, _players(scene))
    awaited = [p.name for p in players if level not in (p.amount("proposing"), p.amount("agreed"))]
    if awaited:
        scene.say(f"{scene.name(who)} asks for severity {_described(level)}.")
        scene.say(f"{listed(awaited, 'and')}: {_consent(level)} to accept.", Tone.PROMPT)
    else:
        _settle(scene, level, "All agree")


def _settle(scene: Scene, level: Severity, lead: str) -> None:
    for player in _players(scene):
        conditions.remove(scene, player, "proposing")
        add_for_fight(scene, player, "agreed", int(level))
    scene.say(f"{lead} on severity {_described(level)}.")


def _report(scene: Scene) -> None:
    limits = {scene.name(who): _limit_of(scene, who) for who in _players(scene)}
    levels = sorted(set(limits.values())) or [_default(scene)]
    for level in levels:
        names = [name for name, limit in limits.items() if limit is level]
        whose = f" for {listed(names, 'and')}" if len(levels) > 1 else ""
        scene.tell(f"Severity{whose} is {_described(level)}.")
    if proposed := _levels(scene, "proposing"):
        scene.tell(f"Proposed: {max(proposed).word}. {_consent(max(proposed))} accepts it.")


def _limit_of(scene: Scene, who: str) -> Severity:
    """An NPC follows the players. A newcomer is held to a milder agreement, never a harsher."""
    character, agreed = scene.character(who), _levels(scene, "agreed")
    if character.has("agreed"):
        return Severity(character.amount("agreed"))
    if character.npc and agreed:
        return max(agreed)
    return min([_default(scene), *agreed])


def _default(scene: Scene) -> Severity:
    return _BY_WORD[scene.rules[DEFAULT_SEVERITY]]


def _players(scene: Scene) -> list[str]:
    return [fighter.id for fighter in scene.fight.fighters if not fighter.npc]


def _levels(scene: Scene, condition: str) -> list[Severity]:
    amounts = (scene.character(who).amount(condition) for who in _players(scene))
    return [Severity(amount) for amount in amounts if amount]


def _consent(level: Severity) -> str:
    """Death is typed in full, so a proposal changed at the last moment cannot trap anyone."""
    return "+combat/severity death" if level is Severity.DEATH else "+combat/agree"


def _described(level: Severity) -> str:
    return f"{level.word} ({_MEANINGS[level]})"
