"""The kinds of record, and the header that tells them apart."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar, cast, get_origin

import ginrummy as gin
from ginrummy import RecordError, rummy
from ginrummy._base import checks
from ginrummy._base.text import brief
from ginrummy._json import Data, read_version, with_keys
from ginrummy.records import _fields, _rummy_views, _views
from ginrummy.records._codecs import Codec
from ginrummy.records._games import GameCodec
from ginrummy.records._gin_games import GinCodec
from ginrummy.records._older import VERSION, brought_up_to_date
from ginrummy.records._rules import RULE_KEYS, as_rules_class, write_rules

T = TypeVar("T")

FORMAT = "ginrummy"

_HEADER = ("format", "version", "game", "kind")
_CLASSES = (
    "HandState, GameState, Sitting, PlayerView, PublicView, GameView, HandResult or Settlement"
)
_GAMES = {"gin": GinCodec, "rummy": GameCodec}


class Kind(NamedTuple):
    """A class that has a record, with its writer and its reader."""

    cls: type
    write: Callable[[Any], Data]
    read: Callable[[Data], Any]
    schema: Data | None = None
    """The JSON Schema of its own keys, if it is stored field by field."""


@functools.lru_cache(maxsize=32)
def _kinds(codec: GameCodec) -> dict[str, Kind]:
    def plain(cls: type, fields: Codec) -> Kind:
        return Kind(cls, fields.write, fields.read, fields.schema)

    def view(cls: type, fields: Codec, make: Callable[[Any, Data], Any]) -> Kind:
        def read(data: Data) -> Any:
            rules = codec.read_rules(with_keys(data, (*RULE_KEYS, *fields.schema["properties"])))
            return make(rules, fields.read({k: data[k] for k in data if k not in RULE_KEYS}))

        return Kind(cls, lambda v: write_rules(v.rules) | fields.write(v), read, fields.schema)

    kinds = {
        "hand": Kind(codec.module.HandState, codec.write_hand, codec.read_hand),
        "game": Kind(codec.module.GameState, codec.write_game, codec.read_game),
        "sitting": Kind(gin.Sitting, codec.write_sitting, codec.read_sitting),
        "result": plain(codec.module.HandResult, codec.result),
    }
    if codec.module is rummy:
        return kinds | {"view": view(rummy.PlayerView, _fields.RUMMY_VIEW, _rummy_views.make_view)}
    make_view = functools.partial(_views.make_view, rescore=codec.rescore)
    make_game_view = functools.partial(_views.make_game_view, rescore=codec.rescore)
    return kinds | {
        "settlement": plain(gin.Settlement, _fields.SETTLEMENT),
        "view": view(gin.PlayerView, _fields.VIEW, make_view),
        "public_view": view(gin.PublicView, _fields.PUBLIC_VIEW, _views.make_public_view),
        "game_view": view(gin.GameView, _fields.GAME_VIEW, make_game_view),
    }


KINDS = {
    (game, kind.cls): ({"format": FORMAT, "version": VERSION, "game": game, "kind": name}, kind)
    for game, codec in _GAMES.items()
    for name, kind in _kinds(codec()).items()
}
"""By game and class, the header of a record and its kind."""


def write_record(value: object) -> Data:
    """Write a record as plain data."""
    game = _game_of(type(value.game if isinstance(value, gin.Sitting) else value))
    if (game, type(value)) not in KINDS:
        is_rules = isinstance(value, gin.RuleSet | rummy.RuleSet)
        advice = " Rules are saved by dump_rules()." if is_rules else ""
        raise RecordError(f"a record holds a {_CLASSES}, not {brief(value)}.{advice}")
    header, kind = KINDS[game, type(value)]
    return header | kind.write(value)


def read_record(data: object, cls: type[T] | None, rules_class: type[Any], rescore: bool) -> T:
    """Read a record from plain data. With a class, refuse a record of any other."""
    cls = get_origin(cls) or cls
    if cls is not None and not any(cls is known for _, known in KINDS):
        raise checks.wrong("kind", f"{_CLASSES} (a class of rules goes in rules_class)", cls)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        message = f'it is not a record, which is an object with "format": "{FORMAT}".'
        if may_be_rules(data):
            raise RecordError(f"{message} A rule file is read by load_rules().", kind="rule_file")
        raise RecordError(message)
    version = read_version(data, VERSION)
    game = _GAMES[checks.check_choice(data.get("game"), "game", list(_GAMES))]
    codec = game(as_rules_class(rules_class), checks.check_bool(rescore, "rescore"))
    kinds = _kinds(codec)
    kind = kinds[checks.check_choice(data.get("kind"), "kind", list(kinds))]
    if cls is not None and cls is not kind.cls:
        raise RecordError(f"it holds a {_name(kind.cls)}, not the {_name(cls)} asked for.")
    body = {key: value for key, value in data.items() if key not in _HEADER}
    with brought_up_to_date(body, version, data["kind"], codec):
        return cast("T", kind.read(body))


def may_be_rules(data: object) -> bool:
    """Say whether some data is an object that has nothing of a record's header."""
    return isinstance(data, Mapping) and bool(data) and data.keys().isdisjoint(_HEADER)


def _game_of(cls: type) -> str:
    return "gin" if ("gin", cls) in KINDS else "rummy"


def _name(cls: type) -> str:
    return cls.__name__ if _game_of(cls) == "gin" else f"rummy.{cls.__name__}"
