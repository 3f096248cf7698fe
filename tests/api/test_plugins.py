"""A ruleset from another package: installed, played, removed, broken and brought back."""

import ast
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from mushbot import api
from scripts.refresh_docs import ROOT
from tests.audit.games import audit, rows
from tests.cli.shell import environment, mushbot
from tests.web.serving import held_port, serving, write_config

SOURCE = Path(__file__).with_name("fisticuffs")
SHEETS = "SELECT id, body FROM documents WHERE kind = 'character' AND id LIKE 'fisticuffs/%'"
PROGRAM = """
import json, sys
from mushbot import api
with api.Session(sys.argv[1], database="mushbot.db", seed=1, now=float(sys.argv[2])) as session:
    print(json.dumps(session.play(sys.stdin.read())))
"""
START = 1_800_000_000
# Cy is bruised and waits to heal. Bob is bruised, and an attack awaits his answer.
BRAWL = """
! staff Sam
! players Ann, Bob, Cy
Cy> +hurt 2bruise
Cy> +sheet/set luck=1
Cy> +roll might
Ann> +sheet/set might=4
Sam> +rules/set cover=2
Sam> +combat/start
Sam> +init/set Ann=30
Sam> +init/set Bob=20
Sam> +combat/npc lout
Ann> +odds/attack Bob
! dice attack 6 5 4 1
Ann> +combat/attack Bob
Bob> +combat/block
! show Bob
Bob> +combat/pass
Sam> +combat/as Lout=pass
Ann> +combat/attack Bob
"""


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """A folder into which the package's wheel has been installed."""
    folder = tmp_path_factory.mktemp("plugin")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=SOURCE, check=True)
    install = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target"]
    subprocess.run([*install, folder / "site", *folder.glob("*.whl")], check=True)
    return folder / "site"


def play_with(packages, folder, script, ruleset="fisticuffs", now=START):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, ruleset, str(now)],
        cwd=folder,
        env=environment(PYTHONPATH=f"{ROOT}:{packages}"),
        input=script,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def brawl(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("brawl")
    return folder / "mushbot.db", play_with(packages, folder, BRAWL)


@pytest.fixture
def game(brawl, tmp_path):
    """The brawl's database. This process has never had the package."""
    return shutil.copy(brawl[0], tmp_path / "mushbot.db")


def said(result):
    return " ".join(" ".join(message["text"] for message in result["messages"]).split())


def as_live(game):
    with closing(sqlite3.connect(game)) as sqlite, sqlite:
        sqlite.execute("UPDATE marks SET value = 'live' WHERE name = 'used_by'")


def test_the_package_imports_only_the_api():
    tree = ast.parse((SOURCE / "fisticuffs" / "__init__.py").read_text())
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    assert list(map(ast.unparse, imports)) == ["from mushbot import api"]


def test_the_rulesets_that_ship_as_plugins_use_only_the_api():
    sources = list((ROOT / "mushbot" / "plugins").rglob("*.py"))
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_text()))]
    imports = {ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)}
    own = ("from mushbot.plugins.", "from collections.abc ", "from functools ", "from typing ")
    assert {line for line in imports if not line.startswith(own)} == {"from mushbot import api"}
    used = {n.attr for n in nodes if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "api"}
    assert used <= set(api.__all__)


@pytest.mark.slow
def test_it_plays_a_fight_by_its_own_rules(brawl):
    results = {result["input"]: result for result in brawl[1]}
    assert [said(result) for result in brawl[1] if not result.get("ok", True)] == []
    assert results["Bob> +combat/block"]["rolls"][0]["successes"] == 3
    assert results["Cy> +roll might"]["rolls"][0]["pool"] == 2 + 1
    assert results["! show Bob"]["health"]["bruise"] == 3 - 2
    assert results["Ann> +odds/attack Bob"]["odds"]["success"] == pytest.approx(1 - 0.5**4)


@pytest.mark.slow
def test_without_it_the_bot_plays_on_and_keeps_its_characters(game):
    before = {key: json.loads(body) for key, body in rows(game, SHEETS)}
    with api.Session(database=game, now=START + 60) as session:
        results = session.play(
            """
            ! staff Sam
            Ann> +roll 3
            ! wait 30d
            Sam> +rules/set tens=double
            Sam> +rules
            Sam> +health/list
            Sam> +audit Bob
            Sam> +audit 9
            Cy> +health
            Sam> +combat/start
            Bob> +combat/join
            ! restart
            """
        )
    assert [said(result) for result in results if not result["ok"]] == []
    after = {key: json.loads(body) for key, body in rows(game, SHEETS)}
    assert after["fisticuffs/play:cy"] == before["fisticuffs/play:cy"]
    assert after["fisticuffs/play:ann"]["traits"] == {"might": 4}
    assert after["fisticuffs/play:bob"]["wounds"] == {"bruise": 1}
    assert not any(sheet.get("npc") or sheet.get("fights") for sheet in after.values())
    for command in ("verify", "export"):
        assert audit(game, command).exit_code == 0


@pytest.mark.slow
def test_its_fight_and_its_healing_come_back_with_it(packages, game):
    with api.Session(database=game, now=START + 60) as session:
        (closed,) = api.read_log(game, api.Search(kind="combat/close"))
        undo = f"+combat/undo {closed['number']}"
        assert undo in said(closed["details"])
        (refusal,) = session.play(f"! staff Sam\nSam> {undo}")
        assert not refusal["ok"]
        assert "fisticuffs" in said(refusal)
    script = f"""
        ! staff Sam
        ! players Ann, Cy
        Sam> {undo}
        ! dice attack 6 6 1 1
        Bob> +combat/take
        ! show Bob
        ! wait 1h
        ! show Cy
    """
    *_, bob, _, cy = play_with(packages, game.parent, script, now=START + 120)
    assert (bob["health"]["bruise"], cy["health"]["bruise"]) == (1 + 2, 2 - 1)


@pytest.mark.slow
def test_without_it_the_web_pages_still_open(game):
    as_live(game)
    [(fight,)] = rows(game, "SELECT max(fight) FROM entries")
    numbers = [number for (number,) in rows(game, "SELECT number FROM entries")]
    with serving(game.parent) as web:
        assert "Bob" in web.get("/characters").text
        assert "under fisticuffs" in web.get(f"/fights/{fight}").text
        assert "Ann" in web.get(web.get("/characters").link("Ann")).text
        for address in ("/", "/fights", "/rules", "/dice", *(f"/entries/{n}" for n in numbers)):
            web.get(address)


@pytest.mark.slow
def test_without_it_an_export_says_what_it_leaves_out(game):
    exported = mushbot("sheet", "export", "--db", game, cwd=game.parent, PYTHONPATH=str(ROOT))
    assert exported.returncode == 0
    assert "No installed ruleset plays the fisticuffs sheets" in exported.stderr


@pytest.mark.slow
def test_the_doctor_names_a_broken_one_and_the_sheets_that_wait(packages, game):
    as_live(game)
    broken = shutil.copytree(packages, game.parent / "site")
    (broken / "fisticuffs" / "__init__.py").write_text("import no_such_module")
    shell = {"cwd": game.parent, "PYTHONPATH": f"{ROOT}:{broken}", "MUSHBOT_PASSWORD": "x"}
    with held_port() as port:
        write_config(game.parent, port, port)
        findings = mushbot("doctor", **shell).stdout
    assert "FAILED  rulesets    The ruleset fisticuffs" in findings
    assert "no_such_module" in findings
    assert "No installed ruleset plays the fisticuffs sheets" in findings


BREAKAGES = {
    "ModuleNotFoundError": "import no_such_module",
    "SystemExit": "raise SystemExit(3)",
    "must name a Ruleset": "RULESET = 7",
    "is named revised": "RULESET = api.RULESETS['revised']",
    "no table trait": "RULESET = api.evolve(RULESET, tables={})",
}


@pytest.mark.slow
@pytest.mark.parametrize("cause", BREAKAGES)
def test_one_that_is_broken_is_named_and_left_out(packages, game, cause):
    broken = shutil.copytree(packages, game.parent / "site")
    with (broken / "fisticuffs" / "__init__.py").open("a") as source:
        source.write(f"\n{BREAKAGES[cause]}\n")
    shell = {"cwd": game.parent, "PYTHONPATH": f"{ROOT}:{broken}", "typed": "Ann> +roll 1"}
    played = mushbot("play", "--json", "--db", game, **shell)
    assert json.loads(played.stdout)["ok"]
    assert cause in played.stderr
    assert "Traceback" not in played.stderr
