"""The records of what a player of Basic Rummy sees: a view, and a result."""

from collections.abc import Iterable
from typing import Any

from ginrummy import rummy
from ginrummy._base import checks
from ginrummy._base.errors import IllegalActionError, RecordError
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import DECK
from ginrummy._rules.options import Options
from ginrummy.records._results import SCORE_READERS, read_meld, write_score
from ginrummy.records._rules import RULE_KEYS, read_rules, write_rules
from ginrummy.records._shapes import (
    Data,
    Reader,
    as_card,
    as_card_set,
    as_number,
    as_text,
    list_of,
    optional,
    read_key,
    read_object,
    texts,
    with_keys,
)
from ginrummy.records._views import IMPOSSIBLE, check_same, impossible_event, write_event
from ginrummy.rummy._dealing import _places

_KINDS = ("draw_stock", "draw_discard", "meld", "layoff", "discard")


def write_result(result: rummy.HandResult) -> Data:
    return write_score(result.outcome, result.winner, result.points, result.lines)


def read_result(data: object) -> rummy.HandResult:
    return rummy.HandResult(**read_object(data, SCORE_READERS))


def write_view(seen: rummy.PlayerView) -> Data:
    return write_rules(seen.rules) | {
        "seat": seen.seat,
        "turn": seen.turn,
        "phase": str(seen.phase),
        "legal_actions": texts(seen.legal_actions),
        "hand": texts(seen.hand),
        "melds": [texts(meld) for meld in seen.melds],
        "discards": texts(seen.discards),
        "stock_size": seen.stock_size,
        "stock_turned": seen.stock_turned,
        "hand_sizes": list(seen.hand_sizes),
        "known": [texts(cards) for cards in seen.known],
        "unseen": texts(seen.unseen),
        "dealer": seen.dealer,
        "upcard": str(seen.upcard),
        "scores": list(seen.scores),
        "result": optional(write_result)(seen.result),
        "history": [
            write_event(event.seat, event.kind, event.card) | {"meld": optional(texts)(event.meld)}
            for event in seen.history
        ],
    }


def read_view(data: object, cls: type[Options]) -> rummy.PlayerView:
    """Read a view, and prove it by playing out a hand of which it is the view."""
    data = with_keys(data, (*RULE_KEYS, *_readers(2)))
    rules = read_rules(data, cls, rummy.RuleSet)
    fields = {key: read_key(data, key, read) for key, read in _readers(rules.players).items()}
    stored = rummy.PlayerView(rules=rules, **fields)
    state = rummy.deal(rules, deck=_deck_behind(stored), dealer=stored.dealer, scores=stored.scores)
    for number, event in enumerate(stored.history, 1):
        try:
            state = rummy.apply(state, _action_behind(event), seat=event.seat)
        except IllegalActionError:
            raise impossible_event(number, event) from None
    check_same(stored, rummy.view(state, stored.seat), write_view)
    return stored


def _readers(players: int) -> dict[str, Reader[Any]]:
    def as_seat(data: object) -> int:
        return checks.check_int(data, "it", 0, players - 1)

    event: dict[str, Reader[Any]] = {
        "seat": as_seat,
        "kind": lambda data: checks.check_choice(data, "it", _KINDS),
        "card": optional(as_card),
        "meld": optional(read_meld),
    }
    return {
        "seat": as_seat,
        "turn": optional(as_seat),
        "phase": lambda data: checks.check_choice(data, "it", tuple(rummy.Phase)),
        "legal_actions": list_of(lambda data: rummy.parse_action(as_text(data))),
        "hand": as_card_set,
        "melds": list_of(read_meld),
        "discards": list_of(as_card),
        "stock_size": as_number,
        "stock_turned": lambda data: checks.check_bool(data, "it"),
        "hand_sizes": list_of(as_number, players),
        "known": list_of(as_card_set, players),
        "unseen": as_card_set,
        "dealer": as_seat,
        "upcard": as_card,
        "scores": list_of(as_number, players),
        "result": optional(read_result),
        "history": list_of(lambda data: rummy.Event(**read_object(data, event))),
    }


def _deck_behind(seen: rummy.PlayerView) -> list[Card]:
    """Put each card that the seat saw where it could have come from, and the rest anywhere."""
    rules = seen.rules
    top = rules.players * rules.hand_size
    places = {seen.upcard: top}
    hidden = [list(_places(rules, seen.dealer, seat)) for seat in range(rules.players)]

    def reveal(cards: Iterable[Card], seat: int) -> None:
        for card in cards:
            if card not in places:
                if not hidden[seat]:
                    raise RecordError(IMPOSSIBLE)
                places[card] = hidden[seat].pop()

    for event in seen.history:
        # Past the deck's end the stock is the old discards, which all have their places.
        if event.kind == "draw_stock" and (top := top + 1) < 52:
            hidden[event.seat].append(top)
        reveal([event.card] if event.card else event.meld or (), event.seat)
    for seat, cards in [(seen.seat, seen.hand), *enumerate(seen.known)]:
        reveal(cards, seat)
    known, rest = {place: card for card, place in places.items()}, iter(DECK - places)
    return [known.get(place) or next(rest) for place in range(52)]


def _action_behind(event: rummy.Event) -> rummy.Action:
    match event:
        case rummy.Event(kind="draw_stock" | "draw_discard"):
            return rummy.Draw("stock" if event.kind == "draw_stock" else "discard")
        case rummy.Event(kind="meld", meld=meld) if meld:
            return rummy.PutDown(meld)
        case rummy.Event(kind="layoff", card=card) if card:
            return rummy.Layoff(card, event.meld)
        case rummy.Event(kind="discard", card=card) if card:
            return rummy.Discard(card)
    raise RecordError(f"history: the event ({event}) lacks its cards.")
