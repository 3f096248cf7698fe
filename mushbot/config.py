"""Read mushbot.toml."""

from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen


@frozen
class GameConfig:
    host: str
    port: int
    server: str
    name: str
    password: str = field(repr=False)
    mode: str = "relay"


@frozen
class Config:
    database: Path
    ruleset: str
    house_rules: Mapping[str, object]
    game: GameConfig
