"""What the relay's answers to the doctor amount to."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import evolve

from mushbot.doctor.findings import Finding, Verdict
from mushbot.doctor.rolling import POSE
from mushbot.engine.text.wording import first_few
from mushbot.engine.verb_names import HELP
from mushbot.net.courtesy import is_new, left_to_the_game
from mushbot.net.dialect import SILENCE_SECONDS, Dialect, RelayDialect, mend
from mushbot.net.events import Hello, Trouble
from mushbot.net.keyring import Keyring

RENAME = "Remove or rename the game's, or rename the bot's under [verbs] in the config"

_CHECK_OF_TROUBLE = {"hooks": "pose hooks", "collision": "verbs"}
_RIVAL = re.compile(r"(\+\w+): (.+)")
_MOST_NAMED = 6
_OLDER = (
    "This relay is from an earlier release, and still works. A new paste would add signing, "
    "so that the bot's password cannot be used to act as a player; notices after an outage; "
    "respect for gags and realms; and the calls and hooks for the game's own code"
)
_UNSIGNED = "whoever has the bot's password can act as anyone"


def troubles(dialect: Dialect, hello: Hello) -> Iterator[Finding]:
    """A pattern that answers many verbs is reported once."""
    rivals: dict[str, list[str]] = {}
    others = []
    for trouble in hello.troubles:
        if isinstance(dialect, RelayDialect) and left_to_the_game(
            evolve(hello, troubles=(trouble,))
        ):
            continue
        if trouble.word == "collision" and (rival := _RIVAL.fullmatch(trouble.detail)):
            rivals.setdefault(rival[2], []).append(rival[1])
        else:
            others.append(trouble)
    merged = (Trouble("collision", f"{listed(verbs)}: {rival}") for rival, verbs in rivals.items())
    for trouble in (*others, *merged):
        check = _CHECK_OF_TROUBLE.get(trouble.word, "relay")
        yield Finding(check, Verdict.FAILED, mend(dialect, trouble))


def integrity(dialect: RelayDialect, hello: Hello, keyring: Keyring) -> Iterator[Finding]:
    """Whether the relay is all that a paste would install, with this bot's secret."""
    secret, paste = keyring.secret(), dialect.mends["relay"]
    expected = dialect.checksums(secret)
    has_secret = expected.pop("SECRET") in hello.sums and bool(secret)
    changed = [name for name, checksum in expected.items() if checksum not in hello.sums]
    # A bot that has known its relay to sign will not work with one that does not.
    if_unsigned = Verdict.FAILED if keyring.has_signed else Verdict.NOTE
    if not hello.sums:
        yield Finding("relay", if_unsigned, f"{_OLDER}. {paste}")
    elif "#-1" in hello.sums:
        advice = f"The server has no SHA-1 to sign with, so {_UNSIGNED}. Build it with OpenSSL"
        yield Finding("relay", if_unsigned, advice)
    elif changed:
        text = f"By its checksum, the relay's {listed(changed)} is missing or changed. {paste}"
        yield Finding("relay", Verdict.FAILED, text)
    elif not has_secret:
        text = f"The relay does not have the secret in {keyring.path}, so {_UNSIGNED}. {paste}"
        yield Finding("relay", if_unsigned, text)


def unheard(
    dialect: Dialect, verbs: Sequence[str], heard: Collection[str], found: Sequence[Finding]
) -> Iterator[Finding]:
    """What the doctor typed in vain, unless an earlier finding already explains it."""
    if not heard:
        text = (
            "A command typed as the bot's character did not come back. If the bot has just "
            f"stopped, try again in {SILENCE_SECONDS} seconds. If not: {dialect.mends['relay']}"
        )
        yield Finding("relay", Verdict.FAILED, text)
        return
    explained = {finding.check for finding in found if finding.verdict is Verdict.FAILED}
    yield from kept([verb for verb in verbs if verb not in heard and is_new(verb)])
    lost = [f"+{verb}" for verb in verbs if verb not in heard and not is_new(verb)]
    if lost and "verbs" not in explained:
        text = f"The game keeps {listed(lost)} from the relay, as an added command does. {RENAME}"
        yield Finding("verbs", Verdict.FAILED, text)
    if POSE not in heard and "pose hooks" not in explained:
        text = (
            "The bot's own pose did not reach it. Either it may not speak where it stands, or the "
            "game's own code handles players' poses, and must pass them on with API.POSE"
        )
        yield Finding("pose hooks", Verdict.FAILED, text)


def in_the_way(clashes: Mapping[str, Sequence[str]]) -> Iterator[Finding]:
    """Before the paste. Each thing of the game's comes with the verbs that it answers."""
    for rival, verbs in clashes.items():
        if old := [f"+{verb}" for verb in verbs if not is_new(verb)]:
            text = f"The game already answers {listed(old)}: {rival}. {RENAME}, before you paste"
            yield Finding("verbs", Verdict.FAILED, text)
    yield from kept(sorted({verb for verbs in clashes.values() for verb in verbs if is_new(verb)}))


def kept(verbs: Sequence[str]) -> Iterator[Finding]:
    """These newer verbs of the bot's are left to the game."""
    if verbs:
        own = listed([f"+{verb}" for verb in verbs])
        text = f"The game keeps its own {own}. For the bot's, players type +{HELP}/{verbs[0]}"
        yield Finding("verbs", Verdict.NOTE, f"{text}; or give it another name under [verbs]")


def listed(names: Sequence[str]) -> str:
    return first_few(names, _MOST_NAMED)
