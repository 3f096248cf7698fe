import pytest

from mushbot.demo import tinymux
from mushbot.demo.tinymux import Unavailable, locate


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """Nothing installed or cached, and no apt-get. Returns the cache's TinyMUX folder."""
    monkeypatch.delenv("TINYMUX_ROOT", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tinymux, "_INSTALLED", tmp_path)
    monkeypatch.setattr(tinymux, "user_cache_path", lambda _: tmp_path / "cache")
    return tmp_path / "cache/tinymux"


def test_the_variable_names_the_root(tinymux_root, bare_machine, monkeypatch):
    monkeypatch.setenv("TINYMUX_ROOT", str(tinymux_root))
    assert locate() == tinymux_root.resolve()


def test_a_cached_copy_needs_no_download(tinymux_root, bare_machine):
    bare_machine.parent.mkdir()
    bare_machine.symlink_to(tinymux_root)
    assert locate() == bare_machine


def test_without_apt_the_reason_is_given(bare_machine):
    with pytest.raises(Unavailable, match="no apt-get"):
        locate()


def test_a_binary_that_does_not_run_is_no_use(tmp_path, monkeypatch):
    for name in ("lib/tinymux/game/bin/netmux", "lib/tinymux/game/bin/stubslave"):
        (tmp_path / "usr" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "usr" / name).touch(mode=0o755)
    (tmp_path / "usr/share/tinymux/game").mkdir(parents=True)
    (tmp_path / "usr/share/tinymux/game/netmux.conf").touch()
    monkeypatch.setenv("TINYMUX_ROOT", str(tmp_path))
    with pytest.raises(Unavailable, match=r"TINYMUX_ROOT is set, but .*netmux does not run"):
        locate()
