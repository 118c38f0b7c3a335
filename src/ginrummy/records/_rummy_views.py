"""Makes a view of Basic Rummy from its stored fields, and refuses one that can't be true."""

from collections.abc import Iterable

import attrs

from ginrummy import DECK, Card, IllegalActionError, RecordError, rummy
from ginrummy._base import checks
from ginrummy._json import Data, check_agrees
from ginrummy.records import _fields

_IMPOSSIBLE = "no hand looks like this: the history does not account for the cards."


def make_view(rules: rummy.RuleSet, fields: Data) -> rummy.PlayerView:
    """Make a view, and prove it by playing out a hand that gives it."""
    seen = rummy.PlayerView(rules=rules, **fields)
    checks.check_sequence(seen.known, "known", seen.rules.players)
    for seat in (seen.seat, *(event.seat for event in seen.history)):
        checks.check_int(seat, "seat", 0, seen.rules.players - 1)
    state = rummy.deal(seen.rules, deck=_deck_behind(seen), dealer=seen.dealer, scores=seen.scores)
    for number, event in enumerate(seen.history, 1):
        try:
            state = rummy.apply(state, _action_behind(event), seat=event.seat)
        except IllegalActionError:  # Its own message would speak of imagined cards.
            raise RecordError(f"history: item {number} ({event}) is not possible there.") from None
    right = rummy.view(state, seen.seat)
    if seen.result and right.result and seen.result.points == right.result.points:
        # The lines of a score may be reworded, and a stored view must outlive that.
        result = _fields.rummy_result_with(right.result, lines=seen.result.lines)
        right = attrs.evolve(right, result=result)
    for name in attrs.fields_dict(rummy.PlayerView):
        check_agrees(name, getattr(seen, name), getattr(right, name))
    return seen


def _deck_behind(seen: rummy.PlayerView) -> list[Card]:
    """Put each card that the seat saw where it could have come from, and the rest anywhere."""
    rules = seen.rules
    top = rules.players * rules.hand_size
    places = {seen.upcard: top}
    # Dealt from an unshuffled deck, each card's index is its place in the deck.
    dealt = rummy.deal(rules, deck=list(DECK), dealer=seen.dealer).hands
    hidden = [[card.index for card in hand] for hand in dealt]

    def reveal(cards: Iterable[Card], seat: int) -> None:
        for card in cards:
            if card not in places:
                if not hidden[seat]:
                    raise RecordError(_IMPOSSIBLE)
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
