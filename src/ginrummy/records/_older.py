"""Brings an older record up to date, a format at a time. Nothing else knows the older formats.

A step adds the keys that its format lacked. It passes over what is malformed, since the reader
will say what is wrong there.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

import attrs

import ginrummy as gin
from ginrummy import GinRummyError, RecordError
from ginrummy._base.text import brief, listed
from ginrummy._json import Data, at, check_agrees, read_key, with_keys
from ginrummy._options.declarations import base_of
from ginrummy._options.methods import overrides
from ginrummy.records._changes import STANDING, UNKNOWN, WAY_OUT
from ginrummy.records._fields import SCORE, SEEN, SETTLEMENT, stored_result
from ginrummy.records._games import GameCodec, is_result
from ginrummy.records._gin_games import write_seats

VERSION = 4

FIRST_OPTIONS = frozenset(
    """ace ace_value hand_size opening rediscard knock_limit layoff_on_gin wall max_turns gin_bonus
    big_gin_bonus undercut_bonus tie_is_undercut oklahoma ace_needs_gin spade_multiplier target
    game_bonus box_bonus gin_boxes undercut_boxes shutout next_dealer hollywood players
    one_meld_a_turn""".split()
)
"""The options that every format stores."""

_NOT_CALLED_BY_FORMAT_1 = """multiplier_for score_hand group_players tables_for score_round
sheet_winner payments_for card_value""".split()
_GAMES = ("game", "sitting")


@contextlib.contextmanager
def brought_up_to_date(data: Data, version: int, kind: str, codec: GameCodec) -> Iterator[None]:
    """Change the body of a record to the latest format, so that it can be read in this block."""
    is_gin = codec.module is gin
    try:
        if version == 1 and not codec.rescore:
            _check_format_1_rules(data, codec.rules_class)
        for step in (_to_format_2, _to_format_3, _to_format_4)[version - 1 :]:
            step(data, kind, is_gin)
        if version < 3 and codec.rescore and is_gin and kind in _GAMES:
            _seat_as_scored(data, codec)
        yield
    except GinRummyError as error:
        if version == VERSION or not (ignored := _once_ignored(data, codec.rules_class)):
            raise
        raise RecordError(
            f"{error} The release that wrote it may have ignored {listed(ignored, 'and')}. "
            'To open it as it was played, see "Older formats" in the manual.',
            **error.details,
        ) from None


def _to_format_2(data: Data, kind: str, is_gin: bool) -> None:
    """Add the scores, and a settlement's balances. A line's code may be missing in any format."""
    for hand in _played(data, kind):
        _add(hand, score=UNKNOWN)
    if kind in _GAMES:
        _add(data, scores=UNKNOWN, totals=UNKNOWN)
    if kind == "settlement":  # The rules had no say in the payments.
        _add(data, balances=None)
        stored = SETTLEMENT.read(data)
        usual = gin.Settlement(stored.names, stored.winner, stored.lines)
        check_agrees("payments", stored.payments, usual.payments)


def _to_format_3(data: Data, kind: str, is_gin: bool) -> None:
    """Add who sat where, what was dealt, the limit card, and who resigned."""
    for hand in _played(data, kind):
        _add(hand, dealt=UNKNOWN, **{"limit_card": UNKNOWN} if is_gin else {})
    if not is_gin:
        return
    if kind in _GAMES:
        _add(data, sides=UNKNOWN, resigned=None, abandoned=[])
        for hand in _objects(data, "hands", "in_play"):
            _add(hand, players=UNKNOWN, dealer=UNKNOWN)
            _add(hand, **{"upcard": None} if is_result(hand) else {})
    views: list[Any] = [data] if kind in ("view", "public_view") else []
    if kind == "game_view":
        _add(data, dealer=None, resigned=None)
        tables = _objects(data, "tables", "last_round")
        views = [data.get("hand"), *(table.get("view") for table in tables)]
    for view in views:
        if isinstance(view, dict):
            _add(view, limit_card=view.get("upcard"))


def _to_format_4(data: Data, kind: str, is_gin: bool) -> None:
    """Add new stocks, replaced hands and each sheet's scores. A resignation forfeited nothing."""
    if is_gin and kind == "hand":
        _add(data, new_stocks=[])
    if is_gin and kind in _GAMES:
        _add(data, replaced=[], sheets=UNKNOWN)
        if isinstance(end := data.get("ended_early"), dict):
            _add(end, forfeit=False)


def for_any_format(schema: Any) -> Any:
    """Copy the JSON Schema of a value's fields, and require no key that an older format lacked."""
    if isinstance(schema, list):
        return [for_any_format(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: for_any_format(value) for key, value in schema.items()}
    if (keys := copy.get("required")) and "deck" not in keys:  # A hand's go by its version.
        later = ("dealer", "resigned") if "pad" in keys else ("limit_card", "balances", "forfeit")
        copy["required"] = [key for key in keys if key not in later]
    return copy


def _add(data: Data, **keys: object) -> None:
    for key in keys:
        if key in data:
            raise RecordError(f"the key {brief(key)} is unknown in a record of this version.")
    data |= keys


def _objects(data: Data, *keys: str) -> list[Data]:
    lists = [data[key] for key in keys if isinstance(data.get(key), list)]
    return [item for items in lists for item in items if isinstance(item, dict)]


def _played(data: Data, kind: str) -> list[Data]:
    hands = _objects(data, "hands", "in_play") if kind in _GAMES else []
    return [data] if kind == "hand" else [hand for hand in hands if not is_result(hand)]


def _once_ignored(data: Data, cls: type[Any]) -> list[str]:
    """Name what a class says, and an older release may not have heeded."""
    if "rules" not in data or overrides(cls, "from_stored"):
        return []
    usual = attrs.fields_dict(base_of(cls))
    own = [f.name for f in attrs.fields(cls) if f.name in usual and not f.metadata]
    names = [f"the field {name}" for name in own if name not in FIRST_OPTIONS]
    return names + ["card_value()"] * overrides(cls, "card_value")


def _check_format_1_rules(data: Data, cls: type[Any]) -> None:
    """Refuse rules that would now score a record otherwise, since it has no scores to compare."""
    if not isinstance(data.get("rules"), dict):
        return
    names = [f"{m}()" for m in _NOT_CALLED_BY_FORMAT_1 if hasattr(cls, m) and overrides(cls, m)]
    if cls is not base_of(cls) and not overrides(cls, "from_stored"):
        for name, option in attrs.fields_dict(base_of(cls)).items():
            is_set = data["rules"].get(name, option.default) != option.default
            names += [name] if is_set and name not in FIRST_OPTIONS else []
    if names:
        raise RecordError(
            f"it is from release 0.1.0, which never used {listed(names)}, so under "
            f"{cls.__name__} it may now have other scores. Pass rescore=True to accept that. If "
            "the name is only that of your own helper, rename it.",
            argument="rescore",
        )


def _seat_as_scored(data: Data, codec: GameCodec) -> None:
    """Fill in who sat where, by entering the game with its stored scores.

    New scores may pick other seats, and the moves would still be legal there.
    """
    game = codec.start(with_keys(data, (*codec.game_keys, *{"in_play"} & data.keys())))
    for number, hand in enumerate(_objects(data, "hands"), 1):
        if game.is_over:  # The rules have changed too much for the old scores to say more.
            return
        with at(f"hand {number}", hand_number=number):
            table = _seat(hand, game.tables)
            if is_result(hand):
                game = codec.add(game, hand)
            else:
                state = codec.read_played(game, hand)
                played = _as_scored(state, hand["score"])
                game = gin.add_hand(game, played, table.number, upcard=state.limit_card)
    scores = game.scores if data["scores"] is UNKNOWN else read_key(data, "scores", STANDING.read)
    if scores and scores != game.scores and sum(scores) == sum(game.scores):
        raise RecordError(
            f"its hands gave the sides {brief(scores)}, and would now give {brief(game.scores)}: "
            f"other players would have won them. {WAY_OUT}"
        )
    if (in_play := _objects(data, "in_play")) and game.is_over:  # They were dealt all the same.
        game = attrs.evolve(game, dealer=game.rules.dealer_after(game))
        game = attrs.evolve(game, tables=tuple(game.rules.tables_for(game)))
    for hand in in_play:
        _seat(hand, game.tables)


def _seat(hand: Data, tables: tuple[gin.Table, ...]) -> gin.Table:
    for table in tables:
        if table.number == hand.get("table"):
            hand |= write_seats(table) | {"table": hand["table"]}
            return table
    raise RecordError(f"these rules have no table {brief(hand.get('table'))} here. {WAY_OUT}")


def _as_scored(state: gin.HandState, score: Any) -> gin.HandState | gin.HandResult:
    """Return a hand, or else the result that it had, if that is known and has changed."""
    new = gin.score(state)
    if score in (UNKNOWN, None, SCORE.write(new)):
        return state
    old = SCORE.read(score)
    if old["winner"] is not None and (old["outcome"], old["winner"]) != (new.outcome, new.winner):
        knocker = 1 - old["winner"] if old["outcome"] == "undercut" else old["winner"]
        if knocker != new.knocker:
            why = f"seat {knocker} knocked, but these rules give its cards to the other"
            raise RecordError(f"{why}. {WAY_OUT}")
    return stored_result(**old, **{key: getattr(new, key) for key in SEEN})
