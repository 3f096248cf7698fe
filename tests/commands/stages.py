"""The states in which the help's examples are typed, by Alice, who is staff."""

from mushbot.app.jobs import Job, Runner
from mushbot.engine import waiting
from mushbot.rulesets.catalog import make_game
from tests.harness import START, Table

ONLY_EXPLAINS = {
    "combat/end": "Which?",
    ("nwod", "combat/defense"): "never asked",
    ("v5", "health/treat"): "Nothing heals",
    ("v5", "health/care"): "Nothing heals",
    ("v5", "health/rest"): "Nothing heals",
}
"""Commands that are there only to say what to do instead."""

SHEET = "Sam> +sheet/set {}/str=3, dex=3, sta=3, wits=3, brawl=3, athletics=2, willpower=4"
PEACE = [SHEET.format("Alice"), SHEET.format("Bob"), "Alice> +hurt 1a", "Alice> +spend willpower=2"]


def fight(*order):
    places = [f"Sam> +init/set {name}={50 - at}" for at, name in enumerate(order)]
    return ["Sam> +combat/start", *places]


def being(traits):
    return [f"Sam> +sheet/set Alice/{traits}"]


def suffering(condition):
    return [*FIGHT, f"Sam> +combat/condition Alice={condition}"]


def landed(attacker, typed, target):
    """An attack that hits and is not resisted."""
    return [
        f"?{target}> +combat/defense take",
        "! dice attack 9 ...",
        "! dice damage 3 ...",
        f"{attacker}> +combat/attack{typed}",
    ]


FIGHT = fight("Alice", "Bob")
ATTACKED = [
    *being("melee=2, weapon=knife"),
    *fight("Bob", "Alice"),
    "! dice attack 9 ...",
    "Bob> +combat/attack Alice",
]
HELD = [*fight("Bob", "Alice"), *landed("Bob", "/grapple Alice", "Alice")]
HOLDING = [*FIGHT, *landed("Alice", "/grapple Bob", "Bob"), "?Bob> +combat/pass"]
GAROU = being("template=garou, rage=5, gnosis=5")
RAGING = [*GAROU, "! dice rage 9 9 9 9 3", "Alice> +roll rage"]
VAMPIRE = being("template=vampire, protean=2, celerity=1, humanity=7, self-control=3, courage=3")
URATHA = [*being("template=werewolf, auspice=rahu"), "Alice> +sheet/settemp essence=3"]


KLAIVE = ["Sam> +rules/set klaviskar=on", *being("melee=3, klaviskar=1, weapon=klaive")]


def having_shot(weapon):
    miss = ["! dice attack 2 ...", f"Alice> +combat/attack Bob with {weapon}"]
    return [*being("firearms=2"), *FIGHT, *miss, "Bob> +combat/pass"]


def import_bob(table, ruleset):
    def keep(scene):
        waiting.keep(
            scene, waiting.Waiting(name="Bob", given_id="", since=START, values={"wits": "2"})
        )
        return "sheet/import"

    runner = Runner(table.rehearsal.database, make_game(ruleset, {}), table.rehearsal._seeds)
    runner.commit(Job(room="", now=START, decide=keep))


def names(text, stage):
    return dict.fromkeys(text.split(), stage)


SHARED = {
    "roll/answer": ["! dice roll 9 ...", "Bob> +roll/versus 3=Alice"],
    "roll/cancel": ["! dice roll 9 ...", "Alice> +roll/extended 3"],
    "roll/team": ["! dice roll 9 ...", "Bob> +roll/assist 3=Alice"],
    "sheet/unlock": ["Sam> +sheet/lock Bob"],
    "sheet/unlink": ["Sam> +sheet/link Bob"],
    **names("sheet/claim sheet/discard", [import_bob]),
    "rules/reset": ["Sam> +rules/set defense_timeout=60"],
    "combat/dice": ["Alice> +mushbot/set detail=brief", *FIGHT, *landed("Alice", " Bob", "Bob")],
    "combat/join": fight(),
    "combat/again": [
        "Sam> +rules/set flow=free",
        *FIGHT,
        *landed("Alice", " Bob", "Bob"),
        "Bob> +combat/pass",
    ],
    "combat/reopen": ["Sam> +rules/set flow=declared", *FIGHT, "Bob> +combat/pass"],
    "combat/target": [*FIGHT, "Sam> +combat/npc 2 thug"],
    "combat/as": [*FIGHT, "Sam> +combat/npc 1 thug", "Sam> +init/set Thug1=99"],
    "combat/override": [*FIGHT, "Sam> +hurt Bob=1"],
    "combat/lift": [*FIGHT, "Sam> +combat/condition Bob=disarmed"],
    "combat/stand": suffering("prone"),
    **names(
        "combat/take combat/dodge combat/block combat/parry combat/brace combat/counter", ATTACKED
    ),
    **names("combat/escape combat/slip combat/reverse", HELD),
    **names("combat/release combat/hold", HOLDING),
    **names("combat/pick-up combat/retrieve combat/recover", suffering("disarmed")),
}
CLASSIC = {
    **names("shift shift/sideways shift/follow", GAROU),
    **names("combat/shift combat/rage combat/step-sideways", [*GAROU, *FIGHT]),
    **names("spend/halt shift/fox roll/calm spend/lucid", RAGING),
    **names("boost boost/alive boost/claws roll/frenzy roll/rotschreck heal/rise", VAMPIRE),
    "heal/blood": [*VAMPIRE, "Alice> +hurt 1l"],
    "heal/rage": [*GAROU, "Alice> +hurt 6l"],
    "combat/celerity": [*VAMPIRE, *FIGHT],
    "combat/sense": ["Sam> +rules/set blind_can_sense=on", *suffering("blinded")],
    "combat/full-defense": ["Sam> +rules/set full_defense=on", *FIGHT],
    "combat/silver-shield": [*KLAIVE, *FIGHT],
    "combat/klaviskar-parry": [*KLAIVE, *ATTACKED[1:]],
    "combat/aim": [*being("firearms=2, weapon=rifle"), *FIGHT],
    "combat/reload": having_shot("rifle"),
    "combat/cover": [*FIGHT, "Alice> +combat/cover from wall"],
    "combat/restring": [
        "Sam> +rules/set bow_botch_snaps_string=on",
        *FIGHT,
        "! dice attack 1 ...",
        "Alice> +combat/attack Bob with bow",
        "Bob> +combat/pass",
    ],
    "sheet/repair": [
        "Sam> +rules/set armor_wears_out=on",
        "Sam> +rules/set armor_table=w20",
        *being("armor=biker jacket"),
        *fight("Bob", "Alice"),
        "Alice> +combat/defense take",
        *("! dice attack 9 ...", "! dice damage 9 9 3 ...", "! dice soak 9 ..."),
        "Bob> +combat/attack Alice",
        "Sam> +combat/stop",
    ],
    "combat/grit": ["Alice> +hurt 2b", *FIGHT],
}
OWN = {
    "revised": CLASSIC,
    "w20": CLASSIC,
    "nwod": {
        **names("shift spend/gift spend/fetish spend/locus roll/death-rage sheet/buy", URATHA),
        **names("gain/locus gain/rite gain/flesh gain/moon gain/downtime", URATHA),
        "combat/shift": [*URATHA, *FIGHT],
        "heal/essence": [*URATHA, "Alice> +hurt 1l"],
        "gain/moon": [*URATHA, "Sam> +rules/set moon=full"],
        "combat/dodge": FIGHT,
        "combat/reload": having_shot("rifle"),
        "combat/wind": having_shot("crossbow"),
        "sheet/trade": being("template=mage"),
    },
    "v5": {
        **names("roll/rouse roll/frenzy", being("hunger=1")),
        "roll/reroll": ["! dice roll 2 ...", "Alice> +roll 3"],
        "heal/mend": [*being("hunger=1"), "Alice> +hurt 1s"],
        "combat/reposition": [*FIGHT, "Sam> +combat/condition Bob=in-heavy-cover"],
        "combat/power": [*being("hunger=1"), *FIGHT],
    },
    "nocturne": {
        "combat/agree": [*FIGHT, "Bob> +combat/severity spar"],
        "combat/improvise": [*being("melee=1"), *FIGHT],
        "combat/side-step": [*being("side-step=1"), *FIGHT],
        "combat/teleport": [*being("teleport=5"), *FIGHT],
        "combat/fix": suffering("jammed"),
        "combat/reload": suffering("out-of-ammo"),
    },
}


def stages(ruleset, name):
    """Its own stage, or else peace and then Alice's turn. A line after ? may be refused."""
    own = (SHARED | OWN.get(ruleset, {})).get(name)
    for lines in [own] if own else [[], FIGHT]:
        table = Table(ruleset)
        for line in ("! staff Alice", *PEACE, *lines):
            if callable(line):
                line(table, ruleset)
            elif line.startswith("?"):
                table.attempt(line[1:])
            else:
                table.do(line)
        yield table
