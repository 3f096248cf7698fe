"""Who may do what to whom. Every command asks here, and nothing else decides.

Four things always hold:

- Apart from staff, only the storyteller and fighters of a story or a fight that a player joined can
  harm or rule on that player's character without asking.
- Nobody agrees to anything for anyone else.
- A locked sheet gains nothing lasting that the game's own rules do not give.
- A refusal tells no more than its reader may see.
"""

from collections.abc import Iterable, Mapping
from enum import IntEnum, auto

from mushbot.dice.source import SeededDice
from mushbot.engine.refusal import Denied
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import CLOCK, Scene
from mushbot.engine.state.encounter import Encounter
from mushbot.engine.state.story import Story


class Role(IntEnum):
    """What the actor is to a character, or to the room's fight."""

    STAFF = auto()
    CLOCK = auto()
    OWNER = auto()
    """The character's own player."""
    STAND_IN = auto()
    """Whoever acts as the character, through +combat/as."""
    STORYTELLER = auto()
    """Of a fight that the character has joined."""
    KEEPER = auto()
    """The storyteller whose NPC it is."""
    RIVAL = auto()
    """A storyteller who has fought in their own fight, where that makes them an equal."""
    NARRATOR = auto()
    """A storyteller of a story that the character has joined, in its room while it goes on."""
    CAST_NARRATOR = auto()
    """One who has played in their own story, where that makes them an equal."""
    DUELLIST = auto()
    FIGHTER = auto()
    STRANGER = auto()


class Verdict(IntEnum):
    """A role that a row does not list is refused."""

    YES = auto()
    VOTE = auto()
    """It is a proposal, carried out once the others agree."""
    CONSENT = auto()
    """It is refused, but put to those whom it touches, who can let it through."""


def _row(
    *allowed: Role, vote: Iterable[Role] = (), consent: Iterable[Role] = ()
) -> Mapping[Role, Verdict]:
    return (
        dict.fromkeys(consent, Verdict.CONSENT)
        | dict.fromkeys(vote, Verdict.VOTE)
        | dict.fromkeys(allowed, Verdict.YES)
    )


_RULERS = (Role.STAFF, Role.STORYTELLER)
_EQUALS = (Role.RIVAL, Role.CAST_NARRATOR)
_SELF = (Role.OWNER, Role.STAND_IN)
_BYSTANDERS = (Role.STRANGER, Role.NARRATOR, Role.CAST_NARRATOR)

TABLE: Mapping[Right, Mapping[Role, Verdict]] = {
    Right.ANYONE: _row(*Role),
    Right.STAFF: _row(Role.STAFF),
    Right.STORYTELLER: _row(*_RULERS, consent=[Role.RIVAL]),
    Right.PACE: _row(*_RULERS, vote=[Role.DUELLIST], consent=[Role.RIVAL]),
    Right.FIGHT_RULES: _row(*_RULERS, vote=[Role.DUELLIST], consent=[Role.RIVAL]),
    Right.NPCS: _row(*_RULERS, Role.RIVAL),
    Right.RULING: _row(*_RULERS, Role.NARRATOR, consent=_EQUALS),
    Right.MARK: _row(*_RULERS, Role.NARRATOR, *_SELF, consent=_EQUALS),
    Right.AWARD: _row(Role.STAFF, Role.KEEPER, Role.NARRATOR, *_SELF),
    Right.CALL: _row(*_RULERS, Role.NARRATOR, *_EQUALS),
    Right.STORY: _row(Role.STAFF, Role.NARRATOR, Role.CAST_NARRATOR),
    Right.SHEET: _row(Role.STAFF, Role.KEEPER, *_SELF),
    Right.SECRETS: _row(*_RULERS, Role.NARRATOR, Role.KEEPER, *_SELF),
    Right.CONSENT: _row(Role.OWNER),
    Right.TREAT: _row(*Role),
    Right.AFFLICT: _row(
        Role.STORYTELLER, Role.RIVAL, Role.DUELLIST, Role.FIGHTER, consent=[Role.STRANGER]
    ),
    Right.RETURN: _row(Role.STAFF, Role.OWNER, vote=Role),
    Right.PLAY: _row(*(role for role in Role if role not in _BYSTANDERS)),
    Right.OVERRIDE: _row(Role.STAFF),
    Right.AFAR: _row(Role.STAFF),
    Right.AUDIT: _row(Role.STAFF),
    Right.UNDO_ANY: _row(Role.STAFF),
    Right.GAME_RULES: _row(Role.STAFF),
}

_REFUSALS = {
    Right.STAFF: "Only staff can use {what}. Ask one of them.",
    Right.SHEET: "Only staff can do that for {name}. For yourself, give no name.",
    Right.MARK: "Only staff can do that for {name}. For yourself, give no name.",
    Right.AWARD: "Only staff can do that for {name}. For yourself, give no name.",
    Right.CALL: "{name} is in no story or fight of yours. See +story.",
    Right.CONSENT: "Only {name} can decide that. Ask them.",
    Right.PLAY: "{name} is not in a fight with you. Invite: +combat/join {name}",
}
_FOR_STORYTELLER = "{what} is for staff and the storyteller. Ask {storyteller}."
_NOT_IN_A_DUEL = "{what} is for staff: a duel has no storyteller."


def roles(scene: Scene, who: str = "") -> set[Role]:
    """Towards that character or, with none, towards the fight as a whole."""
    actor, found = scene.actor, {Role.STRANGER}
    if actor is CLOCK:
        return {Role.CLOCK}
    if actor.staff:
        found.add(Role.STAFF)
    if who == actor.id:
        found.add(Role.OWNER if scene.typist.id == actor.id else Role.STAND_IN)
    role = _role_in_fight(scene)
    is_npc = bool(who) and who not in scene.present and scene.character(who).npc
    if not who or is_npc or scene.is_fighting(who):
        found.add(role)
    if is_npc and role in (Role.STORYTELLER, Role.RIVAL):
        found.add(Role.KEEPER)
    if who and (story := scene.story) and scene.is_in_story(who):
        found.add(_role_in_story(scene, story))
    return found


def verdict(scene: Scene, right: Right, who: str = "") -> Verdict | None:
    """The best that any of the actor's roles gets. None is a refusal."""
    row = TABLE[right]
    if row.keys() <= {Role.STAFF}:  # so the room's fight and story need not be read
        return row.get(Role.STAFF) if scene.actor.staff else None
    found = [row[role] for role in roles(scene, who) if role in row]
    return min(found, default=None)


def may(scene: Scene, right: Right, who: str = "") -> bool:
    """With nobody else's agreement."""
    return verdict(scene, right, who) is Verdict.YES


def admit(scene: Scene, right: Right, what: str) -> None:
    """Refuse someone who lacks that right over anyone, even with the others' agreement."""
    if right is not Right.ANYONE and verdict(scene, right) is None:
        raise Denied(_refusal(scene, right, "", what))


def require(scene: Scene, right: Right, who: str = "", what: str = "That") -> None:
    """Refuse, or note whose agreement is needed. The command then goes on only as a trial."""
    found = verdict(scene, right, who)
    if found is None:
        raise Denied(_refusal(scene, right, who, what))
    scene.granted.add(who)
    if found is not Verdict.YES:
        ask(scene, _concerned(scene, right, who), found)


def may_run(scene: Scene, story: Story) -> bool:
    """Wherever that story is."""
    held = {*roles(scene), _role_in_story(scene, story)}
    return any(TABLE[Right.STORY].get(role) is Verdict.YES for role in held)


def ran(scene: Scene, ended: Encounter) -> bool:
    """As that fight's own storyteller, or as an impartial one of its story."""
    story = scene.story
    if story and story.runs(ended) and _role_in_story(scene, story) is Role.NARRATOR:
        return True
    return ended.storyteller.id == scene.actor.id


def require_over(scene: Scene, story: Story, what: str) -> None:
    if not may_run(scene, story):
        raise Denied(_FOR_STORYTELLER.format(what=what, storyteller=story.storytellers[0].name))


def ask(scene: Scene, people: Iterable[str], how: Verdict = Verdict.VOTE) -> None:
    """The command needs these people's agreement, unless they have given it."""
    if awaited := set(people) - scene.agreed - {scene.typist.id}:
        scene.awaited |= dict.fromkeys(awaited, how is Verdict.VOTE)
        scene.dice = SeededDice(b"never shown")


def act_on_request(scene: Scene, who: str) -> None:
    """For a rule that changes a character because their own player asked for it beforehand."""
    scene.granted.add(who)


def players(scene: Scene) -> list[str]:
    """Those in the room's fight, and anyone challenged to it who has yet to answer."""
    fight = scene.fight
    return [one.id for one in fight.fighters if not one.npc] + [p.id for p in fight.challenge]


def _role_in_fight(scene: Scene) -> Role:
    """Anyone runs an order where there is none yet, or a bare one that its storyteller has left."""
    fight, me = scene.encounter, scene.actor.id
    if fight is None:
        return Role.STORYTELLER
    if any(one.id == me for one in scene.fight_storytellers):
        return Role.STORYTELLER if any(one.id == me for one in scene.referees) else Role.RIVAL
    if not fight.combat:
        is_deserted = scene.present and fight.storyteller.id not in scene.present
        return Role.STORYTELLER if is_deserted else Role.STRANGER
    if fight.is_duel and me in players(scene):
        return Role.DUELLIST
    return Role.FIGHTER if scene.find_fighter(me) else Role.STRANGER


def _role_in_story(scene: Scene, story: Story) -> Role:
    me = scene.actor.id
    if not story.is_told_by(me):
        return Role.STRANGER
    is_referee = any(one.id == me for one in scene.story_referees)
    return Role.NARRATOR if is_referee else Role.CAST_NARRATOR


def _concerned(scene: Scene, right: Right, who: str) -> list[str]:
    """A ruling on another player concerns that player. Anything else concerns them all."""
    if who and who != scene.actor.id and not scene.character(who).npc:
        return [who]
    if not scene.encounter:
        return []
    everyone = [one.id for one in scene.fight.fighters if not one.npc]
    if right is not Right.PACE:
        return everyone
    # Whoever has walked off cannot hold the others up, but keeps their time to answer an attack.
    asked = {found.question.who for found in scene.fight.exchanges if found.question}
    needed = {*scene.present, *(() if scene.command == "combat/stop" else asked)}
    return [one for one in everyone if one in needed]


def _refusal(scene: Scene, right: Right, who: str, what: str) -> str:
    fight, story = scene.encounter, scene.story
    is_narrating = who and story and story.is_told_by(scene.actor.id) and not scene.is_fighting(who)
    if story and is_narrating and right in (Right.RULING, Right.MARK, Right.AWARD, Right.CALL):
        if not story.member(who):
            return f"{scene.name(who)} is not in your story. They can +story/join."
        if story.frozen:
            return "Your story is frozen, so you have no say. See +story."
    if who and right is Right.RULING and verdict(scene, right):
        if not fight and not scene.command.startswith(("combat", "init")):
            return "That is for staff, or the storyteller of a +story or a +combat."
        scene.require_combat()
        scene.fighter(who)
    usual = _NOT_IN_A_DUEL if fight and fight.is_duel else _FOR_STORYTELLER
    storyteller = scene.present.get(fight.storyteller.id, fight.storyteller).name if fight else ""
    name = scene.name(who) if who else ""
    return _REFUSALS.get(right, usual).format(what=what, name=name, storyteller=storyteller)
