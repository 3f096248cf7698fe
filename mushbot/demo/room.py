"""The demo's players, connected to the real game, and a transcript of what they see."""

import click

from mushbot.demo.client import Client
from mushbot.demo.fight import PLAYERS
from mushbot.demo.game import Game

_PATIENCE_SECONDS = 30


class Room:
    def __init__(self, game: Game) -> None:
        self._bystander = game.wizard()
        self.players: dict[str, Client] = {name: game.create(name) for name in PLAYERS}
        for player in self.players.values():
            player.run("@set me=ansi")

    def narrate(self, name: str, text: str) -> str:
        """Print the line as if typed at a prompt, then type it."""
        click.secho(f"\n{name}> {text}", bold=True)
        return self.type_as(name, text)

    def type_as(self, name: str, text: str) -> str:
        at_once = self.players[name].run(text, timeout=_PATIENCE_SECONDS)
        return self.catch_up(name, at_once)

    def catch_up(self, name: str, already_read: list[str] | None = None) -> str:
        """Print what is new on this player's screen, then what only the others were told."""
        self._await_bot()
        seen = (already_read or []) + self.players[name].run(timeout=_PATIENCE_SECONDS)
        lines = list(seen)
        for other, player in self.players.items():
            if other != name:
                unread = player.run(timeout=_PATIENCE_SECONDS)
                if private := [line for line in unread if line not in seen]:
                    lines += [f"(only to {other})", *private]
        for line in lines:
            click.echo(line)
        return click.unstyle("\n".join(lines))

    def _await_bot(self) -> None:
        # The bot answers in order, so once it answers this, it has said all that came before.
        self._bystander.run(timeout=_PATIENCE_SECONDS)
        self._bystander.send("+mushbot")
        self._bystander.read_until("+roll", _PATIENCE_SECONDS)
