"""A moment as someone types it: an ISO date or time in UTC, or how long ago."""

import re
from calendar import monthrange, timegm

from mushbot.engine.refusal import Refusal
from mushbot.engine.text.wording import quoted

_SECONDS_IN = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}
_AGO = re.compile(r"(\d{1,9}(?:\.\d+)?) ?([smhdw])(?: ago)?", re.ASCII)
_ISO = re.compile(
    r"(\d{4})-(\d\d?)-(\d\d?)"
    r"(?:[t ](\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?(?:z|utc|([+-])([01]\d):?([0-5]\d))?)?",
    re.ASCII,
)


def parse_time(text: str, now: float) -> float:
    """In seconds since 1970. A date alone is the midnight that begins it."""
    typed = " ".join(text.lower().split())
    if ago := _AGO.fullmatch(typed):
        return now - float(ago[1]) * _SECONDS_IN[ago[2]]
    if (iso := _ISO.fullmatch(typed)) and (moment := _moment(iso)) is not None:
        return moment
    raise Refusal(f"{quoted(text)} is no time. Try 2h, 3d or 2027-01-31T18:00.")


def _moment(iso: re.Match[str]) -> float | None:
    year, month, day, hour, minute, second = (int(part or 0) for part in iso.groups()[:6])
    if not (year and 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]):
        return None
    if hour > 23 or minute > 59 or second > 59:
        return None
    fraction, sign, zone_hours, zone_minutes = iso.groups()[6:]
    zone = int(sign + zone_hours) * 3600 + int(sign + zone_minutes) * 60 if sign else 0
    return timegm((year, month, day, hour, minute, second)) + float(fraction or 0) - zone
