"""+combat: starting, joining and ending a fight."""

from mushbot.commands.combat import severity
from mushbot.commands.combat.turn_order import order_page, show_order, show_places
from mushbot.commands.rules.rules import allows_scene_changes, set_for_scene
from mushbot.engine.combat import exchanges, initiative, rulings
from mushbot.engine.combat.flows.flow import FLOW
from mushbot.engine.combat.flows.free import WAITS
from mushbot.engine.events import Asking, Tone
from mushbot.engine.names import find_all_nearby, find_nearby
from mushbot.engine.refusal import Denied, Refusal
from mushbot.engine.rights import eligibility, table
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.scene import Scene
from mushbot.engine.sheets import effects, own_rules
from mushbot.engine.state.encounter import NOBODY
from mushbot.engine.state.people import Person
from mushbot.engine.terms import Term
from mushbot.engine.text.parsing import choose_word
from mushbot.engine.text.wording import as_typed, duration, listed

CROWD = 5
"""So many in the room, with the storyteller, are offered the free flow."""
_FOR_A_CROWD = frozenset(("crowd", "free"))

COMMANDS = Commands()


@COMMANDS.add(
    "+combat", "See the fight, and who it is waiting for.", "+combat", aliases=("combat/status",)
)
def show(scene: Scene, call: Call) -> None:
    if scene.encounter:
        scene.tell(order_page(scene))
    else:
        scene.tell("There is no fight here. +combat/start begins one. Help: +mushbot combat")


@COMMANDS.add(
    "+combat/start[/mock|/crowd] [<ruleset>]",
    "Start a fight in this room, as its storyteller. A mock one leaves every sheet as it was.",
    "+combat/start",
    "+combat/start/mock",
)
def start(scene: Scene, call: Call) -> None:
    words = [*call.switches, *call.text.lower().split()]
    if scene.encounter and scene.fight.challenge:
        scene.say(f"{scene.fight.challenge[0].name}'s challenge is dropped.")
        initiative.close(scene)
    ruleset, mock = _kind_of_fight(scene, [word for word in words if word not in _FOR_A_CROWD])
    order = scene.encounter
    if order:
        table.require(scene, Right.STORYTELLER, what="Making this order a fight")
    if order and order.ruleset != ruleset:
        raise Refusal(f"The turn order here is for {order.ruleset}. +init/clear it first.")
    if order and mock:
        raise Refusal("A mock fight starts afresh. +init/clear the turn order first.")
    me, storyteller, story = scene.actor, initiative.next_storyteller(scene), scene.story
    if story and story.frozen and story.is_told_by(me.id):
        raise Refusal("Your story here is frozen. +story/resume it first.")
    eligibility.require_storyteller(scene, storyteller)
    run = "as its storyteller" if storyteller == me else f"with {storyteller.name} as storyteller"
    scene.say(f"{me.name} starts a {'mock ' * mock}fight ({ruleset}) {run}.")
    if order:
        _adopt_order(scene, storyteller)
    else:
        initiative.open_order(scene, ruleset, combat=True, mock=mock)
        scene.say("To take part: +combat/join", Tone.PROMPT)
    if _FOR_A_CROWD.intersection(words):
        table.require(scene, Right.FIGHT_RULES, what="Choosing the flow")
        crowd(scene, call)
    elif (
        len(scene.present) >= CROWD and scene.rules[FLOW] != "free" and allows_scene_changes(scene)
    ):
        offer = "With so many here, the free flow is quicker: +combat/crowd"
        scene.say(offer, Tone.PROMPT, to=(storyteller,))


@COMMANDS.add(
    "+combat/crowd",
    "Use the free flow: all declare at once, and your +combat/round plays each round.",
    right=Right.FIGHT_RULES,
)
def crowd(scene: Scene, call: Call) -> None:
    with scene.muted():
        for rule in (f"{FLOW.key}=free", f"{WAITS.key}=on"):
            set_for_scene(scene, Call((), rule))
    scene.say("This fight is in the free flow: all declare at once.")


@COMMANDS.add(
    "+combat/duel[/mock] <name>",
    "Challenge someone to a fight with no storyteller. Undo, stop and house rules take you both.",
    "+combat/duel Bob",
)
def duel(scene: Scene, call: Call) -> None:
    if call.switches not in ((), ("mock",)):
        raise Refusal("The only switch is /mock. Try +combat/duel Bob")
    ruleset, mock = _kind_of_fight(scene, list(call.switches))
    if scene.encounter:
        raise Refusal("There is a turn order here. +init/clear it first.")
    me, other = scene.actor, find_nearby(scene, call.text)
    if other.id == me.id:
        raise Refusal("Name someone else. Try +combat/duel Bob")
    initiative.open_order(scene, ruleset, combat=True, mock=mock)
    scene.update_fight(storyteller=NOBODY, challenge=(me, other))
    eligibility.require_fighter(scene, me)
    scene.say(f"{me.name} challenges {other.name} to a {'mock ' * mock}duel.")
    text = f"{other.name}: +combat/join accepts, and +combat/stop declines."
    scene.emit(Asking(text, asked=(other.id,), answers=("+combat/join",)))


@COMMANDS.add(
    "+combat/join [<names>]",
    "Join the fight and roll initiative. Names are invited; staff put them in.",
    "+combat/join",
)
def join(scene: Scene, call: Call) -> None:
    scene.require_combat()
    people = find_all_nearby(scene, call.text) if call.text else [scene.actor]
    for person in people:
        if scene.fight.find(person.id):
            raise Refusal(f"{person.name} is already in this fight. +combat shows it.")
    joining = [one for one in people if table.may(scene, Right.RETURN, one.id)]
    if joining:
        if put_in := [one.name for one in joining if one.id != scene.actor.id]:
            scene.say(f"{scene.actor.name} brings {listed(put_in, 'and')} into the fight.")
        enter(scene, joining)
    invite(scene, [one for one in people if one not in joining])


@COMMANDS.add(
    "+combat/leave",
    "Leave the fight, from any room. Your wounds stay.",
    "+combat/leave",
    from_afar=True,
)
def leave(scene: Scene, call: Call) -> None:
    if any(one.id == scene.actor.id for one in scene.fight.challenge):
        stop(scene, call)
    else:
        withdraw(scene)


@COMMANDS.add("+combat/stop", "End the fight. Wounds stay.", "+combat/stop", right=Right.PACE)
def stop(scene: Scene, call: Call) -> None:
    if scene.fight.dispute and not table.may(scene, Right.STAFF):
        table.ask(scene, (who for who in table.players(scene) if who in scene.present))
    dropped = " Unanswered attacks are dropped." if scene.fight.exchanges else ""
    dropped += " Every sheet is as it was." if scene.fight.mock else ""
    scene.say(f"{scene.actor.name} ends the {'fight' if scene.fight.combat else 'order'}.{dropped}")
    initiative.close(scene)


@COMMANDS.add("+combat/end", "Does nothing, as games disagree on it: use /pass or /stop.")
def end(scene: Scene, call: Call) -> None:
    raise Refusal("Which? +combat/pass ends your turn; +combat/stop ends the fight.")


def enter(scene: Scene, people: list[Person], modifiers: tuple[Term, ...] = ()) -> None:
    """Roll people into the order, and tell them what they are in for."""
    people = _with_challenger(scene, people)
    initiative.enter(scene, people, modifiers)
    show_places(scene, people)
    tell_scene_rules(scene, people)


def withdraw(scene: Scene) -> None:
    who = scene.fighter(scene.actor.id).id
    # No attack can be answered in a pause, which must keep nobody in the fight.
    for exchange in () if scene.fight.pause else scene.fight.exchanges:
        if exchange in exchanges.awaiting(scene, who):
            raise Refusal(f"Answer the attack first: {exchanges.answers_to(scene, exchange)}.")
        if exchange.question and who == exchange.action.actor:
            raise Refusal("Your attack is still unanswered. Leave once it is over.")
    scene.say(f"{scene.actor.name} leaves the {'fight' if scene.fight.combat else 'order'}.")
    initiative.leave(scene, who)
    severity.prompt_if_unopposed(scene, who)


def tell_scene_rules(scene: Scene, people: list[Person]) -> None:
    if changed := [f"{s.key}={as_typed(s.value)}" for s in scene.fight.scene_settings]:
        scene.say(f"This fight's own rules: {', '.join(changed)}. See +rules.", to=tuple(people))
    if given := rulings.modifiers(scene):
        scene.say(f"By the storyteller, on every roll: {', '.join(given)}.", to=tuple(people))


def invite(scene: Scene, people: list[Person]) -> None:
    if people:
        names = listed((person.name for person in people), "and")
        text = f"{scene.actor.name} invites {names} to fight: +combat/join"
        scene.emit(Asking(text, asked=tuple(one.id for one in people), answers=("+combat/join",)))


def _kind_of_fight(scene: Scene, words: list[str]) -> tuple[str, bool]:
    """Its ruleset, and whether it is a mock one."""
    named = " ".join(word for word in words if word != "mock")
    ruleset = choose_word(named, scene.game.books, "ruleset") if named else scene.game.ruleset
    if scene.encounter and scene.fight.challenge:
        left = duration((scene.fight.closes_at or scene.now) - scene.now)
        raise Refusal(f"A challenge here awaits its answer. It lapses in {left}.")
    if scene.encounter and scene.fight.is_duel:
        raise Refusal("There is a duel here, and it takes no third. Wait for it to end.")
    if scene.encounter and scene.encounter.combat:
        raise Refusal("There is already a fight here. +combat/join brings you in.")
    return ruleset, "mock" in words


def _with_challenger(scene: Scene, people: list[Person]) -> list[Person]:
    """A duel is its two sides' alone, and begins for both when the second accepts."""
    fight, me = scene.fight, scene.actor
    if fight.challenge:
        challenger, challenged = fight.challenge
        if [one.id for one in people] != [challenged.id]:
            raise Refusal(f"The duel waits for {challenged.name} to accept it. See +combat.")
        if challenger.id not in scene.present:
            raise Refusal(f"{challenger.name} has gone. +combat/stop drops the challenge.")
        scene.update_fight(challenge=())
        return [scene.present[challenger.id], *people]
    has_left = any(one.id == me.id for one in fight.departed)
    if fight.is_duel and not (has_left or table.may(scene, Right.STAFF)):
        raise Denied("That is a duel, and takes no third. Wait for it to end.")
    return people


def _adopt_order(scene: Scene, storyteller: Person) -> None:
    """A place in a bare order is no consent to a fight. Each keeps theirs for when they join."""
    players = [Person(one.id, scene.name(one.id)) for one in scene.fight.fighters if not one.npc]
    unasked = [
        person
        for person in players
        if not (scene.fighter(person.id).willing and table.may(scene, Right.RETURN, person.id))
    ]
    for person in unasked:
        initiative.leave(scene, person.id)
    scene.update_fight(
        combat=True, storyteller=storyteller, game_settings=scene.settings_for_new_fight
    )
    for person in (one for one in players if one not in unasked):
        eligibility.require_fighter(scene, person)
        scene.update_fighter(person.id, **own_rules.brought(scene, scene.character(person.id)))
    for fighter in scene.fight.fighters:
        effects.grant_actions(scene, fighter.id)
    invite(scene, unasked)
    if scene.fight.fighters:
        show_order(scene)
