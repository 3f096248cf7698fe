"""The page as ``mushbot run`` serves it, and in Chromium while a real fight is played."""

from contextlib import contextmanager

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mushbot.cli.main import main
from mushbot.commands.catalog import verbs
from mushbot.demo.game import boot
from tests import seeded
from tests.public.reading import LINK, PublicTable
from tests.web.serving import HOST, Web, hand_to_the_bot, held_port
from tests.web.test_browser import WORST_CONTRAST, browser  # noqa: F401
from tests.wire.rig import BOT_NAME, PATIENCE, Site, running

MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def serving(folder, game_port=None, settings=""):
    with held_port() as dead_port:
        with held_port() as port:
            (config := folder / "mushbot.toml").write_text(
                f'[game]\nport = {game_port or dead_port}\nname = "{BOT_NAME}"\n'
                '[house_rules]\nflow = "turns"\n'
                f'[public]\naddress = "http://{HOST}:{port}/dice"\nport = {port}\n{settings}'
            )
        arguments = seeded.run(config)
        until = "Logged in" if game_port else "Cannot reach the game"
        with running(arguments, folder, until=until) as bot:
            yield Web(port, bot, folder / "mushbot.db")


@pytest.mark.slow
def test_the_port_serves_links_alone_at_its_own_pace_and_forgets_the_erased(tmp_path):
    table = PublicTable(path=tmp_path / "mushbot.db").fight("Alice", "Bob")
    table.do("Bob> +roll 3 # farewell", "Sam> +combat/stop")
    link, bobs = table.link("Alice"), table.link("Bob")
    hand_to_the_bot(table, tmp_path / "mushbot.db")
    erasing = ["erase", "Bob", "--db", str(tmp_path / "mushbot.db"), "--yes"]
    assert CliRunner().invoke(main, erasing).exit_code == 0
    with serving(tmp_path, settings="burst = 12\nper_second = 0.1") as web:
        page = web.ask(f"/{link}")
        assert "Alice" in page.text
        assert "(erased) Initiative 49" in page.text
        for form in ("", ".txt", ".wiki"):
            shown = web.ask(f"/dice/{link}{form}")
            assert (shown.status, "Bob" in shown.html, "farewell" in shown.html) == (200, 0, 0)
        assert web.ask(f"/{link}", **{"If-None-Match": page.headers["ETag"]}).status == 304
        for address in ("/", "/login", "/entries/1", "/characters", f"/{bobs}", f"/{link[:-1]}"):
            assert web.ask(address).status == 404
        assert web.ask(f"/{link}", "POST").status == 405
        assert [web.ask(f"/{link}").status for _ in range(3)][-1] == 429
        assert web.ask(f"/{link}", **{"X-Forwarded-For": "192.0.2.1"}).status == 200
        assert link.split("/")[2] not in web.bot.log()


@pytest.fixture
def site(tinymux_root):
    with boot(root=tinymux_root) as game:
        site = Site(game)
        site.install(verbs=verbs())
        yield site


def typed(player, line, answer):
    player.send(line)
    return player.read_until(answer, PATIENCE)


def test_a_phone_follows_a_real_fight_until_the_link_is_revoked(site, browser, tmp_path):  # noqa: F811
    sam, alice, bob = (site.player(name=name) for name in ("Sam", "Alice", "Bob"))
    page, faults = browser.new_page(viewport={"width": 320, "height": 640}), []
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda said: "404" in said.text or faults.append(said.text))
    page.on("pageerror", faults.append)
    with serving(tmp_path, site.game.port) as web:
        typed(bob, "+sheet/set dexterity=4", "exterity")
        typed(sam, "+combat/start", "starts a fight")
        typed(alice, "+combat/join", "Alice rolls")
        typed(bob, "+combat/join", "Bob rolls")
        typed(sam, "+init/set Alice=50", "50")
        told = typed(alice, "+combat/web", f"{web.url}/dice/fight/")
        page.goto(f"{web.url}/dice/{LINK.search(str(told))[0]}")
        order, news = page.get_by_role("region", name="Order"), page.get_by_role("log")
        expect(order.locator("[aria-current]")).to_contain_text("Alice")

        typed(sam, "+combat/npc/hidden thug=Lurker", "Lurker")
        typed(alice, "+roll/private 3 # whisper", "whisper")
        typed(sam, "+combat/zone Alice, Bob=roof", "roof")
        typed(sam, "+hurt Bob=2l", "2 lethal")
        typed(bob, f"+roll 3 # {MARKUP}", "onerror")
        typed(alice, "+combat/pass", "Alice passes")
        expect(order.locator("[aria-current]")).to_contain_text("Bob")
        expect(order.get_by_role("img", name="2 lethal, 5 clear")).to_be_visible()
        expect(page.get_by_role("img", name="roof: Alice, Bob.")).to_be_visible()
        expect(news).to_contain_text(MARKUP)
        expect(news).not_to_contain_text("starts a fight")
        typed(bob, "+combat/attack Alice", "Bob attacks")
        expect(news).to_contain_text("Bob attacks Alice")
        assert not any(secret in page.content() for secret in ("Lurker", "whisper"))
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(WORST_CONTRAST) >= 4.5

        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        typed(sam, "+combat/stop", "ends the fight")
        page.get_by_role("button", name="Resume updates").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("Over")
        wiki = page.get_by_role("link", name="wiki markup").evaluate("link => link.pathname")
        assert "Alice passes" in web.ask(wiki).html

        typed(sam, "+combat/web/revoke", "revokes")
        expect(page.get_by_text("its link was revoked")).to_be_visible()
    assert faults == []
