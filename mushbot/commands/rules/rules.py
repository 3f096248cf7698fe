"""+rules"""

import re
from contextlib import suppress

from mushbot.commands.rules.paging import paged
from mushbot.commands.rules.rulebook import Rulebook
from mushbot.commands.rules.usable import require_sheets
from mushbot.engine.houserules import own_rows, resolver
from mushbot.engine.houserules.resolver import SCENE_RULES
from mushbot.engine.refusal import Denied, Refusal, first_that_fits
from mushbot.engine.rights import table
from mushbot.engine.rules import authority, recovery
from mushbot.engine.rules.command import Call, Commands, Right
from mushbot.engine.rules.refills import RENEWALS
from mushbot.engine.rules.ruleset import Ruleset
from mushbot.engine.rules.tables import MANEUVERS, NPCS, TRAITS
from mushbot.engine.rules.tracks import TRACKS
from mushbot.engine.scene import Scene
from mushbot.engine.state.settings import Layers, Setting, is_row
from mushbot.engine.text.parsing import keyword
from mushbot.engine.text.wording import as_typed, listed, quoted
from mushbot.engine.values import copy_with

MOST_SCENE_RULES = 50
_LONGEST_SEARCH = 40
COMMANDS = Commands()

_LASTING = ("secret", "lesson")
_LASTING_OF_TRAITS = ("most", "unrated", "burden", "crowds", "hardens", "becomes")
"""The columns that decide what the room learns of a sheet, and what stays on one."""
_TOPIC_AND_PAGE = re.compile(r"(.*?)(?:(?:^|\s+)([0-9]{1,4}))?")


@COMMANDS.add(
    "+rules [<key>|<group>|<table>[.<row>]] [<page>]",
    "See how the rules here differ from the book, or what a house rule does.",
    "+rules",
    "+rules flow",
    "+rules weapon",
    "+rules soak",
)
def show(scene: Scene, call: Call) -> None:
    text, page = _topic_and_page(call.text)
    if "=" in text:
        raise Refusal("That only shows a rule. +rules/set or +rules/scene changes one.")
    named, word = resolver.split_ruleset(scene.game.books, text)
    book = named or next(iter(_others_with(scene, word)), scene.book)
    rulebook = _rulebook(scene, book)
    if word:
        try:
            topic, (items, notes) = rulebook.about(word)
        except Refusal:
            if "." in word or not rulebook.search(word)[0]:
                raise
            search(scene, call)
            return
    else:
        staff = scene.staff_settings if table.may(scene, Right.GAME_RULES) else ()
        topic, (items, notes) = "", rulebook.differences(staff)
    path = ".".join(filter(None, (named.name if named else "", topic)))
    title = f"House rules ({book.name}){': ' if topic else ''}{topic}"
    scene.tell(paged(title, items, notes, f"+rules {path}".strip(), page))


@COMMANDS.add(
    "+rules/search <words> [<page>]",
    "Find the house rules, columns and rows that have those words.",
    "+rules/search willpower",
)
def search(scene: Scene, call: Call) -> None:
    text, page = _topic_and_page(call.text)
    named, words = resolver.split_ruleset(scene.game.books, text)
    if not 0 < len(words) <= _LONGEST_SEARCH:
        raise Refusal("Give a word or two to look for. Try +rules/search willpower")
    book = named or scene.book
    items, notes = _rulebook(scene, book).search(words)
    if not items:
        raise Refusal(f"No rule has {quoted(words)}. +rules lists the groups.")
    title = f"House rules ({book.name}) with {quoted(words)}"
    scene.tell(paged(title, items, notes, f"+rules/search {text}", page))


@COMMANDS.add(
    "+rules/set <key>=<value>",
    "Set a house rule or a table's cell for the whole game. Fights under way keep theirs.",
    "+rules/set defense_timeout=600",
    right=Right.STAFF,
)
def set_for_game(scene: Scene, call: Call) -> None:
    text, _, value = call.text.partition("=")
    named, word = resolver.split_ruleset(scene.game.books, text.strip())
    books = [named] if named else _others_with(scene, word, value.strip()) or [scene.book]
    if "." in word and len({book.family for book in books}) > 1:
        which = listed(book.name for book in books)
        raise Refusal(f"Whose is that? Put {which} and a dot before it.")
    book, layers = books[0], scene.game_settings
    key = _key_to_set(book, layers, word, value.strip())
    setting = resolver.read(book, layers, key, value.strip(), scene.actor.name, named=bool(named))
    kept = (old for old in scene.staff_settings if (old.key, old.family) != (key, setting.family))
    is_of_staff_row = _rewrite_row(scene, book, key, as_typed(setting.value))
    if not is_of_staff_row:
        scene.staff_settings = (*kept, setting)
    require_sheets(book, scene.game_settings)
    is_here = book is scene.book
    scope = "the game" if is_here else f"{listed((b.name for b in books), 'and')} fights"
    scene.say(f"{scene.actor.name} sets {key} to {as_typed(setting.value)} for {scope}.")
    if book.family != scene.book.family:
        scene.say(f"It has no effect in {scene.book.name}, which is played here.")
    _warn_if_unoffered(scene, scene.as_played(book), key)
    if is_here and not is_of_staff_row:
        _warn_of_fight(scene, key)


@COMMANDS.add(
    "+rules/scene <key>=<value>",
    "Set a house rule or a table's cell for this fight alone.",
    "+rules/scene defense_timeout=120",
    right=Right.FIGHT_RULES,
)
def set_for_scene(scene: Scene, call: Call) -> None:
    scene.require_combat()
    require_scene_changes(scene)
    text, _, value = call.text.partition("=")
    book, layers = scene.book, scene.settings
    word = text.strip().lower().removeprefix(f"{book.name}.")
    key = _key_to_set(book, layers, word, value.strip())
    if recovery.governs(book, key):
        raise Refusal("Healing rules are for the whole game. Staff use +rules/set.")
    if _binds_every_fight(book, key):
        raise Refusal(f"{key} is for the whole game. Staff set it with +rules/set.")
    if _outlasts_fight(key) and not table.may(scene, Right.GAME_RULES):
        raise Denied(f"{key} would outlast the fight. Only staff can set it.")
    kept = [old for old in scene.fight.scene_settings if old.key != key]
    if len(kept) >= MOST_SCENE_RULES:
        raise Refusal(f"A fight has at most {MOST_SCENE_RULES} rules of its own. +rules/reset one.")
    setting = resolver.read(book, layers, key, value.strip(), scene.actor.name, named=False)
    scene.update_fight(scene_settings=(*kept, copy_with(setting, by_staff=scene.actor.staff)))
    if key.startswith(f"{NPCS.name}."):
        require_sheets(book, scene.settings)
    scene.say(f"{scene.actor.name} sets {key} to {as_typed(setting.value)} for this fight.")
    _warn_if_unoffered(scene, scene.rules, key)


@COMMANDS.add(
    "+rules/reset <key>",
    "Take back this fight's own setting or, for staff, the game's.",
    "+rules/reset defense_timeout",
)
def reset(scene: Scene, call: Call) -> None:
    named, word = resolver.split_ruleset(scene.game.books, call.text)
    book = named or scene.book
    own = scene.encounter.scene_settings if scene.encounter and book is scene.book else ()
    # A stored key may be another ruleset's, or that of a row since removed.
    stored = (s.key for s in (*own, *scene.staff_settings) if keyword(s.key) == keyword(word))
    if is_row(word):
        raise Refusal("Name one of that row's cells. +rules/remove takes a whole row away.")
    key = next(stored, None) or resolver.find_key(book, _rulebook(scene, book).layers, word)
    if taken := _of_key(own, key, book.family):
        table.require(scene, Right.FIGHT_RULES)
        require_scene_changes(scene)
        scene.update_fight(scene_settings=tuple(s for s in own if s not in taken))
        scene.say(f"{scene.actor.name} takes back this fight's setting of {key}.")
        return
    if not table.may(scene, Right.GAME_RULES):
        raise Denied("Only staff can reset the game's rules. Ask one of them.")
    if not _of_key(scene.staff_settings, key, book.family) and _rewrite_row(scene, book, key, ""):
        scene.say(f"{scene.actor.name} takes back the game's setting of {key}.")
        return
    taken = _staff_settings_of(scene, key, named)
    scene.staff_settings = tuple(s for s in scene.staff_settings if s not in taken)
    scene.say(f"{scene.actor.name} takes back the game's setting of {key}.")
    if any(setting.family in ("", scene.book.family) for setting in taken):
        _warn_of_fight(scene, key)


def _topic_and_page(text: str) -> tuple[str, int]:
    typed = _TOPIC_AND_PAGE.fullmatch(text)
    return (typed[1], int(typed[2] or 1)) if typed else (text, 1)


def _binds_every_fight(book: Ruleset, key: str) -> bool:
    is_of_consent = key in book.options and book.options[key].group == authority.GROUP
    return is_of_consent or key == SCENE_RULES.key


def _outlasts_fight(key: str) -> bool:
    table_name, *_, column = key.split(".") if "." in key else ("", "")
    if table_name == TRAITS.name and column in _LASTING_OF_TRAITS:
        return True
    return column in _LASTING or table_name in (TRACKS.name, RENEWALS.name)


def _rulebook(scene: Scene, book: Ruleset) -> Rulebook:
    if book is not scene.book or not scene.encounter:
        return Rulebook(book, scene.game_settings)
    kept = tuple(setting for setting in scene.settings if not _binds_every_fight(book, setting.key))
    bar = tuple(setting for setting in scene.game_settings if _binds_every_fight(book, setting.key))
    return Rulebook(book, kept + bar, scene.encounter.scene_settings)


def _others_with(scene: Scene, word: str, value: str = "") -> list[Ruleset]:
    """The rulesets that have a key, typed in full, which means nothing in the room's.

    So does a value that is only on another family's scale.
    """

    def key_in(book: Ruleset) -> str:
        with suppress(Refusal):
            key = resolver.find_key(book, scene.game_settings, word)
            if value and key in book.options and book.options[key].first_of:
                book.options[key].parse(value)
            return keyword(key)
        return ""

    here = key_in(scene.book)
    is_topic = keyword(word) in map(keyword, (*_rulebook(scene, scene.book).groups, ""))
    if here == keyword(word) or is_topic or (here and "." in word):
        return []
    return [book for book in scene.game.books.values() if key_in(book) == keyword(word)]


def _key_to_set(book: Ruleset, layers: Layers, word: str, value: str) -> str:
    key = resolver.find_key(book, layers, word)
    if not value:
        brief = "Give a value after the =. +rules <key> has the choices."
        raise Refusal(
            first_that_fits(f"Give a value after {key}=. +rules {key} has the choices.", brief)
        )
    return key


def _rewrite_row(scene: Scene, book: Ruleset, key: str, text: str) -> bool:
    """Sets a cell, if its row is one that staff added."""
    rows = _of_key(scene.staff_settings, key.rpartition(".")[0], book.family)
    for row in rows:
        new = own_rows.with_cell(book, scene.game_settings, row, key, text, scene.actor.name)
        kept = (s for s in scene.staff_settings if (s.key, s.family) != (key, row.family))
        scene.staff_settings = tuple(new if setting is row else setting for setting in kept)
    return bool(rows)


def _of_key(settings: Layers, key: str, family: str) -> list[Setting]:
    return [s for s in settings if s.key == key and s.family in ("", family)]


def _staff_settings_of(scene: Scene, key: str, named: Ruleset | None) -> list[Setting]:
    book = named or scene.book
    found = [s for s in scene.staff_settings if s.key == key and resolver.is_meant_for(book, s)]
    if not found and not named:
        found = [setting for setting in scene.staff_settings if setting.key == key]
        if found[1:]:
            raise Refusal("Whose is that? Put the ruleset's name and a dot before it.")
    if not found:
        wordings = (f"Staff have not set {it}. +rules shows who set what." for it in (key, "that"))
        raise Refusal(first_that_fits(*wordings))
    return found


def allows_scene_changes(scene: Scene) -> bool:
    """By the game's rules of today, not those that the fight began with."""
    bar = resolver.resolve(scene.book, scene.game_settings).in_force.get(SCENE_RULES.key)
    return not bar or bool(bar.value) or table.may(scene, Right.GAME_RULES)


def require_scene_changes(scene: Scene) -> None:
    if not allows_scene_changes(scene):
        raise Denied("Staff have barred changes to a fight's rules. Ask one of them.")


def _warn_if_unoffered(scene: Scene, rules: Ruleset, key: str) -> None:
    table_name, _, rest = key.partition(".")
    row = rules.rows(MANEUVERS).get(rest.partition(".")[0])
    if table_name == MANEUVERS.name and row and not rules.offers(row):
        scene.say(f"It has no effect while {row.needs} is off.")


def _warn_of_fight(scene: Scene, key: str) -> None:
    is_game_wide = _binds_every_fight(scene.book, key) or recovery.governs(scene.book, key)
    if scene.encounter and scene.encounter.combat and not is_game_wide:
        scene.say("The fight here keeps its rules; +rules/scene changes those.")
