"""Verbs under other names, so that the bot never takes over one of the game's own."""

import re
from collections.abc import Collection, Mapping

from attrs import field, frozen

from mushbot.engine.refusal import Refusal
from mushbot.engine.text.wording import quoted

OFF = "off"
HELP = "mushbot"
NOTEBOOK = "verbs"

_NAME = re.compile(r"[a-z]{1,20}")
_TYPED = re.compile(r"\+([a-z]+)(?![\w-])", re.IGNORECASE)


@frozen
class VerbNames:
    """Each usual name that has been changed, with its new one or "off"."""

    configured: Mapping[str, str] = field(factory=dict)
    by_staff: Mapping[str, str] = field(factory=dict)

    @property
    def changed(self) -> dict[str, str]:
        return {old: new for old, new in {**self.configured, **self.by_staff}.items() if old != new}

    def typed(self, usual: Collection[str]) -> tuple[str, ...]:
        """What players type."""
        changed = self.changed
        return tuple(name for verb in usual if (name := changed.get(verb, verb)) != OFF)

    def is_on(self, verb: str) -> bool:
        return self.changed.get(verb) != OFF

    def to_usual(self, command: str) -> str:
        changed, verb = self.changed, _TYPED.match(command)
        if not changed or not verb:
            return command
        name = verb[1].lower()
        usual = next((old for old, new in changed.items() if new == name != OFF), None)
        if not usual and name in changed:
            raise Refusal(self._moved(name))
        return f"+{usual or name}{command[verb.end() :]}"

    def _moved(self, verb: str) -> str:
        """``in_text`` will turn the name with a + into the new one."""
        advice = f"Type +{verb}." if self.is_on(verb) else f"+{HELP} lists them."
        return f"{quoted(verb)} is not one of the bot's verbs here. {advice}"

    def in_text(self, text: str) -> str:
        """The bot's own words, naming commands as players must type them."""
        names = {old: new for old, new in self.changed.items() if new != OFF}
        return _TYPED.sub(lambda verb: f"+{names.get(verb[1], verb[1])}", text) if names else text

    def check(self, usual: Collection[str]) -> None:
        for old, new in self.changed.items():
            if old not in usual:
                raise Refusal(f"The bot has no verb {quoted(old)}.")
            if not _NAME.fullmatch(new):
                raise Refusal(f"A verb is 1 to 20 plain letters, not {quoted(new)}.")
        if not self.is_on(HELP):
            raise Refusal("That verb can be renamed, but not switched off.")
        names = self.typed(usual)
        for name in names:
            if names.count(name) > 1:
                raise Refusal(f"Two verbs would be called {name}. Rename the other first.")
