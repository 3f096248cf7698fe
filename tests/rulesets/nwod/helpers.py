from tests.harness import Table

WEREWOLF = "template=werewolf, str=2, dex=2, sta=3, wits=3, man=3, brawl=2, survival=2"


def sheets(rules=None, **traits):
    return Table("nwod", **(rules or {})).sheet(**traits)


def brawl(*order, **rules):
    """Alice and Cy have 8 dice for any attack. Bob has Defense 2, Strength 2 and Health 10."""
    fighter = "str=4, dex=4, wits=3, brawl=4, weaponry=4, firearms=4, athletics=4"
    table = sheets(rules, Alice=fighter, Cy=fighter, Bob="str=2, dex=4, wits=2, sta=5, brawl=3")
    return table.fight(*(order or ("Alice", "Bob")))


def rolled(table, line, kind="attack", hits=0):
    """Run a line whose roll has that many successes."""
    return table.do(f"! dice {kind} {'8 ' * hits}2 ...", line)


def pool(table, line, kind="attack"):
    return rolled(table, line, kind).roll(kind)["pool"]


def end_round(table):
    started = table.turn()[0]
    while table.turn()[0] == started:
        last = table.do("Sam> +init/next")
    return last


def traits(table, name, *wanted):
    found = table.show(name)["traits"]
    return [found[trait] for trait in wanted]
