"""The record of a view: plain and complete, for a client in any language."""

from collections.abc import Callable
from typing import Any, get_args

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import RecordError
from ginrummy._cards.card import Card
from ginrummy._hand.notation import parse_action
from ginrummy._hand.sampling import check_view
from ginrummy._hand.state import Phase
from ginrummy._hand.views import Event, Kind, PlayerView
from ginrummy._rules.options import Options
from ginrummy._rules.ruleset import RuleSet
from ginrummy.records._results import read_arrangement, read_result, write_arrangement, write_result
from ginrummy.records._rules import RULE_KEYS, read_rules, write_rules
from ginrummy.records._shapes import (
    Data,
    Reader,
    as_card,
    as_card_set,
    as_number,
    as_text,
    check_agrees,
    list_of,
    optional,
    read_key,
    read_object,
    texts,
    with_keys,
)

IMPOSSIBLE = "no hand looks like this: the history does not account for the cards."


def _as_seat(data: object) -> int:
    return checks.as_seat(data, "it")


_EVENT: dict[str, Reader[Any]] = {
    "seat": _as_seat,
    "kind": lambda data: checks.check_choice(data, "it", get_args(Kind)),
    "card": optional(as_card),
}
_READERS: dict[str, Reader[Any]] = {
    "seat": _as_seat,
    "turn": optional(_as_seat),
    "phase": lambda data: checks.check_choice(data, "it", tuple(Phase)),
    "legal_actions": list_of(lambda data: parse_action(as_text(data))),
    "hand": as_card_set,
    "discards": list_of(as_card),
    "stock_size": as_number,
    "opponent_size": as_number,
    "opponent_known": as_card_set,
    "unseen": as_card_set,
    "dealer": _as_seat,
    "upcard": optional(as_card),
    "knock_limit": as_number,
    "scores": list_of(lambda data: checks.check_int(data, "it"), 2),
    "knocker": optional(_as_seat),
    "shown": list_of(optional(read_arrangement), 2),
    "result": optional(read_result),
    "history": list_of(lambda data: Event(**read_object(data, _EVENT))),
}


def write_view(seen: PlayerView) -> Data:
    return write_rules(seen.rules) | {
        "seat": seen.seat,
        "turn": seen.turn,
        "phase": str(seen.phase),
        "legal_actions": texts(seen.legal_actions),
        "hand": texts(seen.hand),
        "discards": texts(seen.discards),
        "stock_size": seen.stock_size,
        "opponent_size": seen.opponent_size,
        "opponent_known": texts(seen.opponent_known),
        "unseen": texts(seen.unseen),
        "dealer": seen.dealer,
        "upcard": optional(str)(seen.upcard),
        "knock_limit": seen.knock_limit,
        "scores": list(seen.scores),
        "knocker": seen.knocker,
        "shown": [optional(write_arrangement)(shown) for shown in seen.shown],
        "result": optional(write_result)(seen.result),
        "history": [write_event(event.seat, event.kind, event.card) for event in seen.history],
    }


def read_view(data: object, cls: type[Options]) -> PlayerView:
    """Read a view, and prove it by playing out a hand of which it is the view."""
    data = with_keys(data, (*RULE_KEYS, *_READERS))
    rules = read_rules(data, cls, RuleSet)
    fields = {key: read_key(data, key, read) for key, read in _READERS.items()}
    opponent_size = fields.pop("opponent_size")
    stored = PlayerView(rules=rules, **fields)
    check_view(stored)
    check_agrees("opponent_size", opponent_size, stored.opponent_size)
    return stored


def write_event(seat: int, kind: str, card: Card | None) -> Data:
    return {"seat": seat, "kind": kind, "card": optional(str)(card)}


def check_same(stored: Any, proved: Any, write: Callable[[Any], Data]) -> None:
    """Refuse a view that is not the engine's, naming the first key that differs."""
    if stored.result and proved.result and stored.result.points == proved.result.points:
        # The lines of a score may be reworded, and a stored view must outlive that.
        proved = attrs.evolve(proved, result=attrs.evolve(proved.result, lines=stored.result.lines))
    if stored != proved:
        theirs = write(stored)
        for key, value in write(proved).items():
            check_agrees(key, theirs[key], value)


def impossible_event(number: int, event: object) -> RecordError:
    """Make the error for an event. The engine's own would speak of imagined cards."""
    return RecordError(f"history: item {number} ({event}) is not possible there.")
