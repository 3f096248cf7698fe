from itertools import chain

from mushbot.demo import game


def test_a_port_taken_at_the_last_moment_is_given_up_for_another(tinymux_root, monkeypatch):
    free_ports = game._free_ports
    with game.boot(root=tinymux_root) as rival:
        monkeypatch.setattr(
            game, "_free_ports", lambda ports: chain([rival.port], free_ports(ports))
        )
        with game.boot(root=tinymux_root) as ours:
            assert ours.port != rival.port
            assert ours.wizard().dbref == "#1"
