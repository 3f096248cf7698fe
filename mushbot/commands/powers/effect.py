"""+effect"""

import re

from mushbot.engine.events import Audience, Page, Rows, Said
from mushbot.engine.names import find_anyone, find_nearby, find_sheet, names_in
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules import phrase_check, spans
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.holds import Text
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import effects, locks
from mushbot.engine.state.character import Duration, Effect, Moment
from mushbot.engine.state.people import each_once
from mushbot.engine.text.parsing import choose, keyword
from mushbot.engine.text.wording import counted, long_duration
from mushbot.engine.values import copy_with

LONGEST_LABEL = 40

COMMANDS = Commands()

_FOR = re.compile(r"(.*)\bfor\s+(.*)", re.IGNORECASE)
_TIMELIKE = re.compile(r"[0-9].*|(the |a )?(scene|good)", re.IGNORECASE)
_BARE_PHRASE = re.compile(r"[a-z] ?[+-][0-9]|^(cannot act|wounds ignored)$", re.IGNORECASE)


@COMMANDS.add(
    "+effect [<names>[=<label>[: <phrase>, ...] [for <time>]]]",
    "See someone's effects, or give one: to your players, or to your own unlocked sheet. The "
    "time is 3 rounds, 2h, 1d, good or, unless you say, the scene.",
    "+effect",
    "+effect Bob=Blessed: roll +1, soak +2 for 3 rounds",
)
def effect(scene: Scene, call: Call) -> None:
    if "=" in call.text:
        _give(scene, call.text, secret=False)
    else:
        _list(scene, call.text)


@COMMANDS.add(
    "+effect/secret <names>=<label>[: <phrase>, ...] [for <time>]",
    "Give an effect that the room is not told of.",
    "+effect/secret Bob=Cursed: roll -1 for 1d",
)
def secret_effect(scene: Scene, call: Call) -> None:
    _give(scene, call.text, secret=True)


@COMMANDS.add(
    "+effect/end [<name>=]<label>",
    "End an effect early, if you could have given it.",
    "+effect/end Bob=Blessed",
)
def end(scene: Scene, call: Call) -> None:
    name, equals, label = call.text.partition("=")
    who = _subject(scene, name if equals else "")
    if scene.awaited and not table.may(scene, Right.SECRETS, who):
        return  # what they have may be their secret
    held = {found.label: found for found in scene.character(who).effects}
    found = choose(label if equals else name, held, "effect", "+effect <name> lists them.")
    _require_say_over(scene, who, found)
    text = f"{scene.actor.name} ends {found.label} for {scene.name(who)}."
    scene.say(text, to=_audience(scene, who, found))
    effects.end(scene, who, found, quietly=True)


def _give(scene: Scene, text: str, *, secret: bool) -> None:
    names, _, rest = text.partition("=")
    typed = copy_with(_read(scene, rest), by=scene.actor.id, secret=secret)
    people = names_in(scene, names) if names.strip() else [""]
    for who in dict.fromkeys(_subject(scene, name) for name in people):
        if secret and scene.is_fighting(who):
            table.require(scene, Right.RULING, who, "A secret effect in a fight")
        if scene.awaited and not table.may(scene, Right.SECRETS, who):
            continue
        for old in effects.replaced(scene.character(who), typed):
            _require_say_over(scene, who, old)
        given = (
            typed if table.may(scene, Right.OVERRIDE) else effects.within_limits(scene, who, typed)
        )
        text = f"{scene.name(who)} has {effects.worded(scene, given)}{scene.by_actor(who)}."
        scene.say(text, to=_audience(scene, who, given))
        effects.add(scene, who, given)
        if given.lasts != typed.lasts:
            scene.tell("Only staff can make that last longer.")


def _read(scene: Scene, text: str) -> Effect:
    lasts, timed = Duration(), _FOR.fullmatch(text.strip())
    # A label may have "for" in it, but no phrase does.
    if timed and (":" in timed[1] or _TIMELIKE.fullmatch(timed[2])):
        text, lasts = timed[1], spans.parse(timed[2])
    label, colon, phrases = (" ".join(part.split()) for part in text.partition(":"))
    if not keyword(label) or (not colon and _BARE_PHRASE.search(label)):
        raise Refusal("Give a label and a colon first. Try +effect Bob=Blessed: soak +2")
    label = Text(LONGEST_LABEL).parse("A label", label)
    return Effect(label=label, phrases=phrase_check.read(scene.rules, phrases), lasts=lasts)


def _subject(scene: Scene, name: str) -> str:
    who = find_sheet(scene, name, Right.MARK)
    if who == scene.actor.id and locks.binds_in_fight(scene):
        raise Denied("Your sheet is locked. Ask staff, or your fight's storyteller.")
    return who


def _require_say_over(scene: Scene, who: str, found: Effect) -> None:
    """To end or replace it."""
    if found.by != scene.actor.id and scene.is_fighting(who):
        table.require(scene, Right.RULING, who, "Ending another's effect")
    locks.refuse_ending_old_effect(scene, who, found)


def _audience(scene: Scene, who: str, found: Effect) -> Audience:
    told = effects.audience(scene, who, found)
    return told and each_once((*told, scene.actor))


def _list(scene: Scene, name: str) -> None:
    find = find_anyone if table.may(scene, Right.AFAR) else find_nearby
    person = find(scene, name) if name else scene.actor
    scene.introduce(person)
    scene.turn_to(person.id)
    sees_all = table.may(scene, Right.SECRETS, person.id)
    held = (found for found in scene.character(person.id).effects if sees_all or not found.secret)
    rows = tuple(
        (
            found.label,
            _left(scene, person.id, found),
            effects.phrases_in_words(scene.rules, found) or "-",
        )
        for found in held
    )
    scene.tell(Page(f"{person.name}'s effects", (Rows(rows) if rows else Said("None."),)))


def _left(scene: Scene, who: str, found: Effect) -> str:
    expiry = found.expiry
    if found.deadline is not None:
        return long_duration(scene.character(who).clock.left(found.deadline, scene.now))
    if not expiry:
        return "for good"
    if expiry.moment is Moment.FIGHT_END or not (scene.encounter and expiry.room == scene.room):
        return "the fight"
    return counted(expiry.round - scene.fight.round + 1, "round")
