"""One player types far faster than anyone could play."""

from mushbot.net.bot import BUSY_NOTICE, SLOWED_NOTICE
from tests.faults.install import rolls
from tests.wire.rig import PATIENCE


def test_a_flooder_is_slowed_and_told_once_and_nobody_waits_for_them(site, install, alice):
    # So slow that nothing past the burst could run before the test ends.
    install.configure("[flood]\nper_second = 0.1")
    mal = site.player(site.dig(), "Mal")
    with install.bot() as bot:
        mal.send(*(f"+roll 1 # flood {number}." for number in range(1000)))
        seen = mal.read_until(BUSY_NOTICE, PATIENCE) + mal.run(timeout=PATIENCE)
        while not any("flood 59." in line for line in seen):
            seen += mal.read_until("flood", PATIENCE)
        assert 60 < rolls(alice, "mine") < 70
        seen += mal.run()
    assert (seen.count(SLOWED_NOTICE), seen.count(BUSY_NOTICE)) == (1, 1)
    assert bot.log().count("'Mal' is flooding") == 2
    assert site.wizard.eval(f"hasflag({site.relay},halted)") == "0"


def test_what_is_slowed_still_runs_in_order(install, alice):
    with install.bot():
        typed = [f"+roll 1 # {number}." for number in range(66)]
        alice.send(*typed)
        alice.read_until("65.", PATIENCE)
    assert install.commands() == typed
