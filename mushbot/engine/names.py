"""Whom a typed name means, and whether the actor may touch their sheet."""

import re
from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter

from mushbot.engine.refusal import Overt, Refusal
from mushbot.engine.rights import table
from mushbot.engine.rules.authority import Right
from mushbot.engine.scene import Scene
from mushbot.engine.state.people import Person
from mushbot.engine.text.parsing import fold_name, keyword, name_key, some_of
from mushbot.engine.text.wording import quoted

_MOST_WORDS = 12
_NAME = attrgetter("name")
_person = lru_cache(maxsize=1024)(Person)


def people_called(name: str, people: Iterable[Person]) -> list[Person]:
    """The best matches: exact, else without accents, else its start, else without punctuation."""
    exact, loose, bare = fold_name(name), name_key(name), keyword(name)
    people = list(people)
    return (
        [person for person in people if fold_name(person.name) == exact]
        or [person for person in people if name_key(person.name) == loose]
        or [person for person in people if loose and name_key(person.name).startswith(loose)]
        or [person for person in people if keyword(person.name) == bare]
        or [person for person in people if bare and keyword(person.name).startswith(bare)]
    )


def split_names(text: str) -> list[str]:
    """Names between commas. Double quotes mark off a name too."""
    found = re.findall(r'\s*(?:"([^"]+)"|([^,"]+))', text)
    return [name for pair in found if (name := "".join(pair).strip())]


def nearby(scene: Scene) -> list[Person]:
    """Those in the room or in its turn order, and hidden NPCs if the actor runs the fight."""
    fighters = scene.encounter.fighters if scene.encounter else ()
    if scene.encounter and scene.encounter.hidden and table.may(scene, Right.STORYTELLER):
        fighters += scene.encounter.hidden
    if scene.unseen and not table.may(scene, Right.NPCS):
        fighters = tuple(one for one in fighters if not _is_unknown(scene, one.id))
    here = scene.present
    return list(({f.id: here.get(f.id) or _person(f.id, f.name) for f in fighters} | here).values())


def is_nearby(scene: Scene, name: str) -> bool:
    """By their whole name."""
    if name in map(_NAME, scene.present.values()):
        return True
    return name_key(name) in map(name_key, map(_NAME, nearby(scene)))


def find_nearby(scene: Scene, name: str) -> Person:
    return _only(scene, name, nearby(scene))


def find_anyone(scene: Scene, name: str) -> Person:
    """Someone nearby or, by their whole name, a player who is elsewhere."""
    people, name = {person.id: person for person in nearby(scene)}, _unquoted(scene, name)
    if not is_nearby(scene, name):
        for known in scene.records.characters_called(name):
            if not known.npc:
                people.setdefault(known.id, Person(known.id, known.name))
    return _only(scene, name, people.values())


def names_in(scene: Scene, text: str) -> list[str]:
    """A list of names. A name that holds a comma or quotes can stand alone."""
    if is_nearby(scene, text):
        return [text]
    if names := split_names(text):
        return [name for item in names for name in _spaced(scene, item, text) or [item]]
    raise Refusal("A name is missing. Separate names with commas: Ann, Bob")


def find_all_nearby(scene: Scene, text: str) -> list[Person]:
    """Whole names are looked up, so that a list of 250 is not 250 searches."""
    people, names = nearby(scene), dict.fromkeys(names_in(scene, text))
    called: dict[str, list[Person]] = {fold_name(name): [] for name in names}
    for person in people:
        if (folded := fold_name(person.name)) in called:
            called[folded].append(person)
    found = (_only(scene, name, called[fold_name(name)] or people) for name in names)
    return list(dict.fromkeys(found))


def find_sheet(scene: Scene, name: str, right: Right = Right.SHEET) -> str:
    """The id of a character over whom the actor has that right. With no name, their own."""
    if not name.strip():
        return scene.actor.id
    person = find_anyone(scene, name) if table.may(scene, Right.AFAR) else find_nearby(scene, name)
    scene.introduce(person)
    table.require(scene, right, person.id)
    scene.turn_to(person.id)
    return person.id


def find_fighter(scene: Scene, name: str) -> str:
    """The id of a fighter on whom the actor may rule."""
    who = scene.fighter(find_nearby(scene, name).id).id
    table.require(scene, Right.RULING, who)
    return who


def _is_unknown(scene: Scene, who: str) -> bool:
    """The game hides them from the actor, who has no attack of theirs to answer."""
    actions = (exchange.action for exchange in scene.fight.exchanges)
    is_attacking = any(one.actor == who and scene.actor.id in one.targets for one in actions)
    return who in scene.unseen and not is_attacking


def _spaced(scene: Scene, item: str, text: str) -> list[str]:
    """Whole names with only spaces between them, the longest first, or nothing."""
    words, names = item.split(), []
    if not 1 < len(words) <= _MOST_WORDS or f'"{item}"' in text:
        return []
    if people_called(item, nearby(scene)):
        return []
    while words:
        heads = (" ".join(words[:size]) for size in range(len(words), 0, -1))
        known = (h for h in heads if is_nearby(scene, h) or scene.records.characters_called(h))
        if not (name := next(known, None)):
            return []
        names.append(name)
        del words[: len(name.split())]
    return names


def _unquoted(scene: Scene, name: str) -> str:
    name = name.strip()
    is_quoted = len(name) > 2 and name[0] == name[-1] == '"' and not is_nearby(scene, name)
    return name[1:-1] if is_quoted else name


def _only(scene: Scene, name: str, people: Iterable[Person]) -> Person:
    people, name = list(people), _unquoted(scene, name)
    if name_key(name) == "me" and all(name_key(person.name) != "me" for person in people):
        return scene.actor
    matches = people_called(name, people)
    if not matches:
        raise Overt(f"Nobody called {quoted(name)} is here. Check the spelling.")
    if len(matches) == 1:
        scene.is_hushed |= bool(scene.encounter and scene.encounter.find_hidden(matches[0].id))
        return matches[0]
    names = sorted({person.name for person in matches})
    if len(names) > 1:
        raise Refusal(f"{quoted(name)} could be {some_of(names)}. Type the whole name.")
    here = [person for person in matches if person.id in scene.present]
    if len(here) == 1:
        return here[0]
    raise Refusal(f"Several characters have been called {names[0]}. Try in their room.")
