"""The way to the game: TCP, or TLS with the certificate checked."""

import re
from pathlib import Path
from typing import Any

from twisted.internet.endpoints import HostnameEndpoint, wrapClientTLS
from twisted.internet.interfaces import IStreamClientEndpoint
from twisted.python.failure import Failure

from mushbot.config import GameConfig

_PEM = re.compile(b"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----", re.DOTALL)
_TLS_LIBRARIES = ("OpenSSL", "service_identity")


class NoTls(Exception):
    """Worded for an admin."""


def game_endpoint(reactor: Any, game: GameConfig) -> IStreamClientEndpoint:
    plain = HostnameEndpoint(reactor, game.host, game.port)
    secured: IStreamClientEndpoint = wrapClientTLS(_checks(game), plain) if game.tls else plain
    return secured


def tls_trouble(reason: Failure | None) -> str:
    """Why TLS ended the connection and what to do, or nothing if it was not TLS that did."""
    if reason is None or not type(reason.value).__module__.startswith(_TLS_LIBRARIES):
        return ""
    if not re.search("certificate|mismatch", repr(reason.value), re.IGNORECASE):
        return "The game did not answer in TLS. Give game.port its TLS port, or set tls = false"
    return (
        "The game's certificate is untrusted, out of date or for another name, so no password "
        "was sent. Set game.host to the name on it; if it is self-signed, name a copy in "
        "game.tls_ca"
    )


def _checks(game: GameConfig) -> Any:
    try:
        import service_identity  # noqa: F401  Twisted would only warn, and check less
        from twisted.internet.ssl import optionsForClientTLS
    except ImportError:
        raise NoTls('game.tls needs more libraries. Run: pip install "twisted[tls]"') from None
    return optionsForClientTLS(game.host, _trusted(game.tls_ca) if game.tls_ca else None)


def _trusted(path: Path) -> Any:
    from OpenSSL.crypto import Error
    from twisted.internet.ssl import Certificate, trustRootFromCertificates

    try:
        certificates = [Certificate.loadPEM(pem) for pem in _PEM.findall(path.read_bytes())]
    except OSError as error:
        raise NoTls(f"game.tls_ca: cannot read {path}: {error.strerror}.") from None
    except Error:
        certificates = []
    if not certificates:
        raise NoTls(f"game.tls_ca: {path} is not a certificate in PEM format.")
    return trustRootFromCertificates(certificates)
