"""Read the config folder. No error message repeats a secret, or a line that might hold one."""

import ipaddress
import os
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from attrs import field, fields_dict, frozen

from mushbot.commands.catalog import commands_of, verbs
from mushbot.engine.cells import OPEN_TABLES
from mushbot.engine.configured import BadSetting
from mushbot.engine.houserules import Game, resolve, split_ruleset
from mushbot.engine.lookup import keyword
from mushbot.engine.refusal import Refusal
from mushbot.engine.tables import MANEUVERS
from mushbot.engine.verbs import OFF, VerbNames
from mushbot.engine.wording import listed
from mushbot.rulesets import catalog
from mushbot.textfile import NotText, read_lines

PASSWORD_VARIABLE = "MUSHBOT_PASSWORD"
TOKEN_VARIABLE = "MUSHBOT_WEB_TOKEN"
TABLES_NAME = "tables.toml"
SERVERS = ("tinymux", "pennmush", "rhostmush", "evennia")
MODES = ("relay", "room")

_HOST = re.compile(r"[\w-]+(\.[\w-]+)*\.?|[0-9A-Fa-f]*(:[0-9A-Fa-f.]*){2,7}(%\w+)?")


class ConfigError(Exception):
    """Names the file, the key and the cause."""


@frozen
class GameConfig:
    host: str
    port: int
    server: str
    name: str
    password: str = field(repr=False)
    mode: str = "relay"


@frozen
class WebConfig:
    token: str = field(repr=False)
    port: int = 8420
    interface: str = "127.0.0.1"


@frozen
class Config:
    database: Path
    ruleset: str
    house_rules: Mapping[str, object]
    """With the game's own rows, each a mapping under a key such as ``weapon.katana``."""
    game: GameConfig
    verbs: Mapping[str, str] = field(factory=dict)
    """Those that are renamed or "off", by their usual names."""
    web: WebConfig | None = None


_PLACES = {
    **dict.fromkeys(fields_dict(Config), "at the top of the file"),
    **dict.fromkeys(fields_dict(WebConfig), "under [web]"),
    **dict.fromkeys(fields_dict(GameConfig), "under [game]"),
    **dict.fromkeys(OPEN_TABLES, f"in {TABLES_NAME}, beside this file"),
}


def load(path: Path, *, need_password: bool = True) -> Config:
    """Without ``need_password``, the password and the token are not read and come back empty."""
    top = _Table(path, "", _parse(path))
    top.refuse_unknown(list(fields_dict(Config)))
    ruleset = top.choice("ruleset", catalog.names(), default="revised")
    return Config(
        database=_database(top),
        ruleset=ruleset,
        game=_game(top.table("game"), need_password),
        house_rules=_house_rules(top.table("house_rules"), ruleset),
        verbs=_verbs(top.table("verbs")),
        web=_web(top.table("web"), need_password) if "web" in top.values else None,
    )


@frozen
class _Table:
    """One TOML table, which knows where it is for the sake of its errors."""

    path: Path
    prefix: str
    values: Mapping[str, object] = field(repr=False)

    def error(self, key: str, cause: str) -> ConfigError:
        return ConfigError(f"{self.path}: {self.prefix}{key}: {cause}")

    def refuse_unknown(self, known: Sequence[str]) -> None:
        for key in self.values:
            if key in known:
                continue
            if key in _PLACES:
                hint = f"It belongs {_PLACES[key]}."
            elif close := get_close_matches(key.lower(), known, n=1):
                hint = f"Did you mean {close[0]}?"
            else:
                hint = f"The keys here are {', '.join(known)}."
            raise self.error(key, f"unknown key. {hint}")

    def table(self, key: str) -> "_Table":
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            raise self.error(key, f"must be a section, headed [{key}].")
        return _Table(self.path, f"{key}.", value)

    def text(self, key: str, default: str | None = None) -> str:
        value = self.values.get(key, default)
        if value is None:
            raise self.error(key, "is missing.")
        if not isinstance(value, str):
            raise self.error(key, 'must be text, in "quotes".')
        if not value.strip():
            raise self.error(key, "is empty.")
        if not value.isprintable():
            raise self.error(
                key, "holds an unprintable character. Backslashes need 'single quotes'."
            )
        return value.strip()

    def port(self, default: int | None = None) -> int:
        port = self.values.get("port", default)
        if port is None:
            raise self.error("port", "is missing.")
        if type(port) is not int or not 1 <= port <= 65535:
            raise self.error("port", "must be a whole number from 1 to 65535, without quotes.")
        return port

    def choice(self, key: str, choices: Sequence[str], default: str) -> str:
        value = self.text(key, default).lower()
        if value not in choices:
            raise self.error(key, f'"{value}" is not available. Use {listed(choices)}.')
        return value


def _database(table: _Table) -> Path:
    written = Path(table.text("database", default="mushbot.db"))
    try:
        return table.path.absolute().parent / written.expanduser()
    except RuntimeError:
        raise table.error("database", f"there is no home folder {written.parts[0]}.") from None


def _game(table: _Table, need_password: bool) -> GameConfig:
    table.refuse_unknown(list(fields_dict(GameConfig)))
    host = table.text("host", default="127.0.0.1")
    if not _HOST.fullmatch(host):
        raise table.error("host", "must be a host name or address alone, with no port or URL.")
    port = table.port()
    name = table.text("name")
    if '"' in name:
        raise table.error("name", "cannot hold a double quote.")
    return GameConfig(
        host=host,
        port=port,
        server=table.choice("server", SERVERS, default="tinymux"),
        name=name,
        mode=table.choice("mode", MODES, default="relay"),
        password=_secret(table, "password", PASSWORD_VARIABLE) if need_password else "",
    )


def _web(table: _Table, need_token: bool) -> WebConfig:
    if "host" in table.values:
        raise table.error("host", "unknown key. Did you mean interface?")
    table.refuse_unknown(list(fields_dict(WebConfig)))
    usual = WebConfig(token="")
    interface = table.text("interface", usual.interface)
    try:
        address = ipaddress.ip_address(usual.interface if interface == "localhost" else interface)
    except ValueError:
        raise table.error("interface", 'must be an IP address, such as "127.0.0.1".') from None
    port = table.port(usual.port)
    token = _secret(table, "token", TOKEN_VARIABLE) if need_token else ""
    return WebConfig(token, port, str(address))


def _verbs(table: _Table) -> dict[str, str]:
    if not table.values:
        return {}
    table.refuse_unknown(verbs())
    names = {
        verb: OFF if name is False else table.text(verb).lstrip("+").lower()
        for verb, name in table.values.items()
    }
    try:
        VerbNames(names).check(verbs())
    except Refusal as refusal:
        raise ConfigError(f"{table.path}: verbs: {refusal}") from None
    return names


def _secret(table: _Table, key: str, variable: str) -> str:
    if secret := os.environ.get(variable, "").strip():
        source = f"the variable {variable} "
    elif table.values.get(key, "") == "":
        raise table.error(key, f"is not set. Set it here or in {variable}.")
    else:
        secret, source = table.text(key), ""
    if " " in secret or not secret.isprintable():
        raise table.error(key, f"{source}cannot hold spaces or unprintable characters.")
    return secret


def _house_rules(table: _Table, ruleset: str) -> dict[str, object]:
    rules = dict(_flatten(table.values))
    for key in rules:
        if key in _PLACES and key not in OPEN_TABLES:
            raise table.error(key, f"is not a house rule. It belongs {_PLACES[key]}.")
    own = _tables_file(table.path)
    rows = dict(_rows(own))
    try:
        game = catalog.make_game(ruleset, rules | rows)
    except BadSetting as bad:
        if bad.key not in rows:
            raise table.error(bad.key, str(bad)) from None
        raise own.error(f"{bad.key}.{bad.column}".rstrip("."), str(bad)) from None
    if rows:
        _refuse_taken_commands(own, game)
    return rules | rows


def _tables_file(config_path: Path) -> _Table:
    path = config_path.with_name(TABLES_NAME)
    if path.exists() or path.is_symlink():
        return _Table(path, "", _parse(path))
    for misnamed in (f"{TABLES_NAME}.txt", TABLES_NAME.capitalize(), "table.toml"):
        if path.with_name(misnamed).exists():
            raise ConfigError(f"{path.with_name(misnamed)}: rename this file to {TABLES_NAME}.")
    return _Table(path, "", {})


def _rows(table: _Table, levels: int = 2) -> Iterator[tuple[str, object]]:
    """Each ``[table.row]``, or ``[ruleset.table.row]``."""
    for key, value in table.values.items():
        if not isinstance(value, dict):
            raise table.error(key, "is not in a row. Head each row like this: [weapon.katana]")
        if levels == 1:
            yield table.prefix + key, value
        else:
            is_ruleset = not table.prefix and split_ruleset(catalog.BOOKS, key)[0]
            inner = _Table(table.path, f"{table.prefix}{key}.", value)
            yield from _rows(inner, levels if is_ruleset else 1)


def _refuse_taken_commands(own: _Table, game: Game) -> None:
    """A manoeuvre with no target is a +combat switch, so it must not hide one."""
    for book in game.books.values():
        commands = (name for found in commands_of(book) for name in (found.name, *found.aliases))
        taken = set(map(keyword, commands))
        for row in resolve(book, game.configured).rules.rows(MANEUVERS).values():
            is_switch = not row.targets and row.name not in book.rows(MANEUVERS)
            for word in (row.name, *row.aliases):
                if is_switch and keyword(f"combat/{word}") in taken:
                    cause = f"+combat/{word} is already a command. Use another name."
                    raise own.error(f"{MANEUVERS.name}.{row.name}", cause)


def _flatten(values: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _parse(path: Path) -> dict[str, object]:
    text = _read(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path}: {_explain(error, text)}") from None


def _explain(error: tomllib.TOMLDecodeError, text: str) -> str:
    lines = text.split("\n")
    place = re.search(r"at line (\d+)", str(error))
    line = lines[int(place[1]) - 1 if place else -1]
    if "\N{NO-BREAK SPACE}" in line:
        return f"not valid TOML: {error}. The line has a no-break space; type it afresh."
    assignment = re.match(r"\s*([\w.-]+)\s*=", line)
    if not assignment:
        return f"not valid TOML: {error}."
    if "overwrite" in str(error):
        return f"{assignment[1]}: is set twice: {error}."
    return (
        f"{assignment[1]}: not valid TOML: {error}. Text goes in straight "
        "\"double quotes\", or 'single quotes' if it has a backslash."
    )


def _read(path: Path) -> str:
    try:
        return "".join(read_lines(path))
    except FileNotFoundError:
        raise ConfigError(f"{path}: no such file. mushbot init writes one.") from None
    except OSError as error:
        raise ConfigError(f"{path}: cannot be read: {error.strerror}.") from None
    except NotText as error:
        raise ConfigError(f"{path}: {error}") from None
