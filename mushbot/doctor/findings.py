"""What a check found."""

from enum import StrEnum

from attrs import frozen

CHECKS = (
    "config",
    "database",
    "connection",
    "server",
    "login",
    "relay",
    "pose hooks",
    "verbs",
    "charset",
)


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAILED = "FAILED"
    SKIPPED = "skipped"


@frozen
class Finding:
    check: str
    verdict: Verdict
    text: str
    """Unless all is well, it ends with the mend."""
