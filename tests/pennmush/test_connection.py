"""The quota, the locale and TLS, each on a game of its own."""

import trustme

from mushbot.commands.catalog import verbs
from mushbot.demo.client import HOST
from mushbot.net.dialects.pennmush.relay import DIALECT
from mushbot.net.quota import Quota
from tests.cli.doctoring import doctor, write_config
from tests.conformance.probe import Probe
from tests.conformance.rig import free_ports
from tests.conformance.servers.pennmush import RIG
from tests.wire.rig import BOT_NAME, BOT_PASSWORD, eventually, running


def installed(rig):
    rig.create(BOT_NAME, BOT_PASSWORD)
    rig.run(*DIALECT.softcode(BOT_NAME, verbs()))
    return rig


def test_the_bots_burst_leaves_some_of_the_quota_at_whose_end_the_server_stalls():
    with RIG.boot(quota=True) as rig:
        probe, quota, allowed = Probe(installed(rig)), Quota(now=0), 0
        hello = probe.arrive()
        quota.set_limits(hello.burst, hello.rate)
        while not quota.delay(now=0):
            quota.spend(now=0)
            allowed += 1
        # Each command shows the server's own count and clock. It refills by one a second.
        probe.client.send(*["think ran [cmds(me)] [secs()]"] * 120)
        when = {}

        def has_run_past_the_burst():
            rig.run()  # a stalled server goes on only when something else wakes it
            lines = (line.split() for line in probe.client.drain(0.5) if line.startswith("ran "))
            when.update((int(count), int(second)) for _, count, second in lines)
            return hello.burst + 2 in when

        eventually(has_run_past_the_burst)
        unrefilled = max(count - (second - min(when.values())) for count, second in when.items())
        assert unrefilled >= allowed + 5


def test_the_doctor_finds_a_locale_that_loses_accents(tmp_path):
    with RIG.boot(locale="C") as rig:
        write_config(tmp_path, installed(rig).port, server="pennmush")
        report = doctor(tmp_path)
    assert report.status == 1
    assert "ISO-8859-1" in report.checks("FAILED")["charset"]


def test_tls_needs_a_certificate_that_the_bot_trusts(tmp_path):
    authority, (port,) = trustme.CA(), free_ports(1)
    authority.cert_pem.write_to_path(tmp_path / "ours.pem")
    trustme.CA().cert_pem.write_to_path(tmp_path / "another.pem")
    files = {"game.pem": authority.issue_cert(HOST).private_key_and_cert_chain_pem.bytes()}
    secure = {"ssl_port": port, "ssl_private_key_file": "game.pem"}
    with RIG.boot(secure | {"ssl_certificate_file": "game.pem"}, files=files) as rig:
        alice = installed(rig).player(rig.dig())
        options = ["--config", str(tmp_path / "mushbot.toml")]
        write_config(tmp_path, port, server="pennmush", more='tls = true\ntls_ca = "another.pem"')
        with running(["-m", "mushbot", "run", *options], tmp_path, until="is untrusted"):
            assert "Connected to DiceBot" not in rig.game.log("connect")
        write_config(tmp_path, port, server="pennmush", more='tls = true\ntls_ca = "ours.pem"')
        with running(["-m", "mushbot", "run", *options], tmp_path):
            assert "Connected to DiceBot" in rig.game.log("connect")
            assert rig.eval(f"[ssl(*{BOT_NAME})]") == "1"
            assert doctor(tmp_path).status == 0
            alice.send("+roll 3 # café")
            alice.read_until("café")
