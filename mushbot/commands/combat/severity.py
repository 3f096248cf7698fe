"""+combat/severity: agreeing how far a fight may go."""

from mushbot.engine.events import Tone
from mushbot.engine.refusal import Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.rules.command import Call, Commands
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import severity
from mushbot.engine.sheets.severity import Severity
from mushbot.engine.state.encounter import Fighter
from mushbot.engine.text.parsing import choose
from mushbot.engine.text.wording import listed

COMMANDS = Commands()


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
    level = choose(call.text, severity.BY_WORD, "severity")
    if not table.may(scene, Right.STAFF) or scene.is_fighting(scene.actor.id):
        _vote(scene, level)
    elif _players(scene):
        _settle(scene, level, f"{scene.actor.name} rules")
    else:
        raise Refusal("No player has joined yet. Set the severity once they have.")


def awaits(scene: Scene) -> bool:
    """Whether a severity is proposed that the actor has yet to accept."""
    me, proposed = scene.find_fighter(scene.actor.id), _proposed(scene)
    return bool(me and proposed and not _accepts(scene, me, proposed))


def accept(scene: Scene) -> None:
    is_fight = scene.encounter and scene.encounter.combat
    offered = is_fight and (_proposed(scene) or max(severity.agreements(scene), default=None))
    me = scene.find_fighter(scene.actor.id)
    is_due = is_fight and _is_unopposed(scene)
    if isinstance(offered, Severity) and me and _accepts(scene, me, offered) and not is_due:
        raise Refusal(f"You have accepted {offered.word} already. See +combat/severity.")
    if not offered:
        raise Refusal("Nothing is put to you here. To propose a limit: +combat/severity knockout")
    if offered is Severity.DEATH:
        raise Refusal(f"That could kill your character. To accept: {offered.consent}")
    _vote(scene, offered)


def prompt_if_unopposed(scene: Scene, gone: str) -> None:
    """After someone has left. It is not settled unasked, since the fight has changed."""
    level, leavers = _proposed(scene), (one for one in scene.fight.departed if one.id == gone)
    if level and _is_unopposed(scene) and any(not _accepts(scene, one, level) for one in leavers):
        scene.say(f"Nobody is left against severity {level.word}: {level.consent}", Tone.PROMPT)


def _vote(scene: Scene, level: Severity) -> None:
    who = scene.fighter(scene.actor.id).id
    table.require(scene, Right.CONSENT, who)
    # One proposal stands at a time, so +combat/agree has one meaning.
    for player in _players(scene):
        is_for_it = player.id == who or player.proposing == level
        scene.update_fighter(player.id, proposing=int(level) if is_for_it else 0)
    awaited = [scene.name(one.id) for one in _players(scene) if not _accepts(scene, one, level)]
    if awaited:
        scene.say(f"{scene.name(who)} asks for severity {level.described}.")
        scene.say(f"{listed(awaited, 'and')}: {level.consent} to accept.", Tone.PROMPT)
    else:
        _settle(scene, level, "All agree")


def _settle(scene: Scene, level: Severity, lead: str) -> None:
    for player in _players(scene):
        scene.update_fighter(player.id, proposing=0, severity=int(level))
    scene.say(f"{lead} on severity {level.described}.")


def _report(scene: Scene) -> None:
    limits = {scene.name(one.id): severity.limit_of(scene, one.id) for one in _players(scene)}
    levels = sorted(set(limits.values())) or [severity.usual(scene)]
    for level in levels:
        names = [name for name, limit in limits.items() if limit is level]
        whose = f" for {listed(names, 'and')}" if len(levels) > 1 else ""
        scene.tell(f"Severity{whose} is {level.described}.")
    if proposed := _proposed(scene):
        scene.tell(f"Proposed: {proposed.word}. {proposed.consent} accepts it.")


def _accepts(scene: Scene, player: Fighter, level: Severity) -> bool:
    return level in (player.proposing, severity.agreed_by(scene, player))


def _is_unopposed(scene: Scene) -> bool:
    """Whether a proposal stands only because those who had yet to accept it have left."""
    level = _proposed(scene)
    return bool(level and all(_accepts(scene, one, level) for one in _players(scene)))


def _proposed(scene: Scene) -> Severity | None:
    return next((Severity(one.proposing) for one in _players(scene) if one.proposing), None)


def _players(scene: Scene) -> list[Fighter]:
    return [fighter for fighter in scene.fight.fighters if not fighter.npc]
