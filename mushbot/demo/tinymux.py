"""Find a TinyMUX that runs, or unpack Debian's into the user's cache. Needs no root."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

_INSTALLED = Path("/")
_PROGRAMS = "usr/lib/tinymux/game/bin"
_STOCK_CONFIG = "usr/share/tinymux/game/netmux.conf"
_PATIENCE_SECONDS = 180


class Unavailable(Exception):
    """TinyMUX cannot be had on this machine. The message says why."""


def locate() -> Path:
    """The folder that holds the ``usr`` tree of Debian's tinymux package."""
    if chosen := os.environ.get("TINYMUX_ROOT"):
        if fault := _fault(Path(chosen).resolve()):
            raise Unavailable(f"TINYMUX_ROOT is set, but {fault}")
        return Path(chosen).resolve()
    cached = user_cache_path("mushbot") / "tinymux"
    for root in (_INSTALLED, cached):
        if not _fault(root):
            return root
    try:
        _fetch(cached)
    except OSError as error:
        raise Unavailable(f"cannot unpack it into {cached}: {error.strerror}") from error
    if fault := _fault(cached):
        raise Unavailable(fault)
    return cached


def _fault(root: Path) -> str | None:
    """Why the TinyMUX under ``root`` is no use, or None if it runs."""
    programs = root / _PROGRAMS
    for needed in (programs / "netmux", programs / "stubslave", root / _STOCK_CONFIG):
        if not needed.exists():
            return f"there is no {needed}"
    try:
        version = subprocess.run(
            [programs / "netmux", "-v"],
            env={"LD_LIBRARY_PATH": str(programs)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"{programs / 'netmux'} does not run: {error}"
    # It exits 1 even when all is well, so go by what it prints.
    if "Version" not in version.stdout + version.stderr:
        return f"{programs / 'netmux'} does not run: {_last_line(version.stderr)}"
    return None


def _fetch(destination: Path) -> None:
    for tool in ("apt-get", "dpkg-deb"):
        if not shutil.which(tool):
            raise Unavailable(f"it is not installed, and there is no {tool} here to fetch it")
    destination.parent.mkdir(parents=True, exist_ok=True)
    with (
        FileLock(destination.with_suffix(".lock")),
        tempfile.TemporaryDirectory(dir=destination.parent) as folder,
    ):
        if not _fault(destination):  # another process fetched it while this one waited
            return
        scratch = Path(folder)
        _run(scratch, "dpkg-deb", "--extract", str(_download(scratch)), "root")
        shutil.rmtree(destination, ignore_errors=True)
        (scratch / "root").rename(destination)


def _download(scratch: Path) -> Path:
    try:
        _run(scratch, "apt-get", "download", "tinymux")
    except Unavailable:
        # The system's package lists are missing or stale, and only root may update those.
        (scratch / "lists/partial").mkdir(parents=True)
        private = ("-o", f"Dir::State::lists={scratch / 'lists'}", "-o", f"Dir::Cache={scratch}")
        with suppress(Unavailable):  # one broken source need not be the one that has it
            _run(scratch, "apt-get", "update", *private)
        _run(scratch, "apt-get", "download", *private, "tinymux")
    for package in scratch.glob("tinymux*.deb"):
        return package
    raise Unavailable("apt-get download left no package")


def _run(folder: Path, *command: str) -> None:
    step = " ".join(command[:2])
    try:
        subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        raise Unavailable(f"{step} failed: {_last_line(error.stderr)}") from error
    except subprocess.TimeoutExpired as error:
        raise Unavailable(f"{step} did not finish in {_PATIENCE_SECONDS} seconds") from error


def _last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2] or "it gave no reason"
