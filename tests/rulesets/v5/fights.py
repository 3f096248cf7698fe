"""A duel to test with, and dice that score a known number of successes."""

from tests.harness import Table

# Every pool that the tests roll has at least six dice.
FIGHTER = (
    "str=4, dex=4, sta=7, cha=4, man=4, wits=2, com=3, res=3, athletics=2, brawl=3, melee=4, "
    "firearms=5, stealth=6, leadership=2, persuasion=3, intimidation=4"
)


def duel(alice="", bob="", names=("Alice", "Bob"), **house_rules):
    """Each has ten boxes and six Willpower. It is Alice's turn."""
    table = Table("v5", **house_rules).sheet(**dict.fromkeys(names, FIGHTER))
    table.sheet(**{name: traits for name, traits in (("Alice", alice), ("Bob", bob)) if traits})
    return table.fight(*names)


def scoring(kind, successes):
    return f"! dice {kind} {'7 ' * successes}2 ..."


def attack(table, successes, typed=" Bob", who="Alice"):
    return table.do(scoring("attack", successes), f"{who}> +combat/attack{typed}")


def taken(table, successes, typed=" Bob"):
    """Alice attacks and Bob makes no roll."""
    table.do("Bob> +combat/defense take")
    result = attack(table, successes, typed)
    table.do("Bob> +combat/defense ask")
    return result


def answer(table, successes, typed, who="Bob"):
    return table.do(scoring("defense", successes), f"{who}> +combat/{typed}")


def conditions(table, name):
    return table.show(name)["conditions"]


def hunger(table, name="Alice"):
    return table.show(name)["traits"]["hunger"]
