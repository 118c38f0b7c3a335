"""The kinds of record, and the header that tells them apart."""

from typing import Any, get_origin

from ginrummy import Sitting
from ginrummy._base import checks
from ginrummy._base.errors import RecordError
from ginrummy._base.text import brief
from ginrummy._game.settlement import Settlement
from ginrummy._game.state import GameState
from ginrummy._hand.state import HandState
from ginrummy._hand.views import PlayerView
from ginrummy._rules.options import Options
from ginrummy._rules.result import HandResult
from ginrummy._rules.ruleset import RuleSet
from ginrummy.records import _games, _hands, _results, _views
from ginrummy.records._rules import as_rules_class
from ginrummy.records._shapes import Data, Kind, is_rummy

FORMAT = "ginrummy"
VERSION = 1

_HEADER = ("format", "version", "game", "kind")
_CLASSES = "HandState, GameState, Sitting, PlayerView, HandResult or Settlement"
_GIN = {
    "hand": Kind(HandState, _hands.write_hand, _hands.read_hand),
    "game": Kind(GameState, _games.write_game, _games.read_game),
    "sitting": Kind(Sitting, _games.write_sitting, _games.read_sitting),
    "view": Kind(PlayerView, _views.write_view, _views.read_view),
    "result": Kind(HandResult, _results.write_result, lambda data, _: _results.read_result(data)),
    "settlement": Kind(
        Settlement, _results.write_settlement, lambda data, _: _results.read_settlement(data)
    ),
}


def to_dict(value: object) -> Data:
    """Write a record as plain data, which another file may nest."""
    game = _game_of(type(value.game if isinstance(value, Sitting) else value))
    for name, kind in _kinds(game).items():
        if type(value) is kind.cls:
            return dict(zip(_HEADER, (FORMAT, VERSION, game, name), strict=True)) | kind.write(
                value
            )
    advice = " Rules are saved by dump_rules()." if isinstance(value, Options) else ""
    raise RecordError(f"a record holds a {_CLASSES}, not {brief(value)}.{advice}")


def from_dict(data: object, cls: type | None = None, rules_class: type[Options] = RuleSet) -> Any:
    """Read a record from plain data. With a class, refuse a record of any other."""
    cls = get_origin(cls) or cls
    if cls is not None and not any(cls is kind.cls for kind in _kinds(_game_of(cls)).values()):
        raise checks.wrong("kind", f"one of the classes {_CLASSES}", cls)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RecordError(
            f'it is not a record, which is an object with "format": "{FORMAT}". '
            "A rule file is read by load_rules()."
        )
    check_version(data, VERSION)
    kinds = _kinds(checks.check_choice(data.get("game"), "game", ("gin", "rummy")))
    kind = kinds[checks.check_choice(data.get("kind"), "kind", list(kinds))]
    if cls is not None and cls is not kind.cls:
        raise RecordError(f"it holds a {_name(kind.cls)}, not the {_name(cls)} asked for.")
    body = {key: value for key, value in data.items() if key not in _HEADER}
    return kind.read(body, as_rules_class(rules_class))


def check_version(data: Data, newest: int) -> None:
    """Refuse a format that a later release wrote."""
    version = checks.check_int(data.get("version"), "version", 1, None)
    if version > newest:
        raise RecordError(
            f"its format is version {version}, and this ginrummy reads up to {newest}. "
            "Upgrade ginrummy."
        )


def _kinds(game: str) -> dict[str, Kind]:
    if game == "gin":
        return _GIN
    from ginrummy.records._rummy import KINDS  # A program that plays only Gin never loads it.

    return KINDS


def _game_of(cls: object) -> str:
    return "rummy" if is_rummy(cls) else "gin"


def _name(cls: type) -> str:
    return f"rummy.{cls.__name__}" if is_rummy(cls) else cls.__name__
