"""Finds a deal that fits all that one seat has seen of a hand.

The seat knows where its own cards came from. Each card that the opponent has shown, and each
unseen one, must be given a *gap*: a place in the deal or in a stock whose card the seat never saw.
"""

import bisect
import random
from typing import NamedTuple

from ginrummy._base.errors import GinRummyError
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import DECK, CardSet
from ginrummy._hand.dealing import dealt_places, start, stock_start
from ginrummy._hand.state import HandState
from ginrummy._hand.views import PlayerView

_Order = dict[int, Card]
"""The cards of the deck or of a new stock, by their place from the top."""
_SWAPS_A_CARD = 30


class _Loose(NamedTuple):
    """A card that needs a gap. The gaps are numbered in the order in which they were taken."""

    card: Card
    first: int
    """No gap before this will do, since the card lay on the pile until a reshuffle."""
    stop: int
    """Nor will this or a later one, since the opponent had the card by then."""


def imagine_deal(view: PlayerView, rng: random.Random, held: CardSet | None = None) -> HandState:
    """Deal a hand in which the view's events can happen, and leave the opponent ``held``."""
    rules, seat, top = view.rules, view.seat, stock_start(view.rules)
    deck: _Order = {} if view.upcard is None else {top - 1: view.upcard}
    orders, pile, size = [deck], list(deck.values()), 52
    dealt = [range(52)[dealt_places(rules, view.dealer, each)] for each in (0, 1)]
    gaps = [(deck, place) for place in dealt[1 - seat]]
    traced: tuple[set[Card], set[Card]] = set(), set()  # By seat, what it was seen to draw.
    shuffled_at: dict[Card, int] = {}
    own: list[Card] = []  # What the seat was dealt.
    loose: list[_Loose] = []

    def account_for(card: Card, holder: int) -> None:
        if card in traced[holder]:
            traced[holder].remove(card)
        elif holder == seat:
            own.append(card)
        else:
            loose.append(_Loose(card, shuffled_at.get(card, 0), len(gaps)))

    knocked_with: list[Card] = []
    for event in view.history:
        if event.kind == "reshuffle":
            shuffled_at |= dict.fromkeys(pile[:-1], len(gaps))
            pile, size, top = pile[-1:], len(pile) - 1 + size - top, 0
            orders.append({})
        elif event.card is None:
            if event.kind == "draw_stock":
                gaps.append((orders[-1], top))
        elif event.kind in ("draw_stock", "draw_discard"):
            traced[event.seat].add(event.card)
            if event.kind == "draw_stock":
                orders[-1][top] = event.card
            else:
                del pile[-1:]
        else:
            account_for(event.card, event.seat)
            (pile if event.kind == "discard" else knocked_with).append(event.card)
        top += event.kind == "draw_stock"
    unseen = view.unseen - (held or ())
    for card in view.hand:
        account_for(card, seat)
    for card in DECK - unseen - view.hand - pile - knocked_with:
        account_for(card, 1 - seat)
    gaps += [(orders[-1], place) for place in range(top, size)]
    loose += [_Loose(card, shuffled_at.get(card, 0), len(gaps)) for card in unseen]

    if len(own) != len(dealt[seat]) or len(loose) != len(gaps):
        raise _no_fit()
    deck |= zip(dealt[seat], rng.sample(own, len(own)), strict=True)
    filled = _fill_after_reshuffles(loose, rng) if shuffled_at else _fill(loose, rng)
    for (order, place), card in zip(gaps, filled, strict=True):
        order[place] = card
    never_drawn = DECK - deck.values()  # They were left in the stock at the first reshuffle.
    cards, *new_stocks = (tuple(order[place] for place in sorted(order)) for order in orders)
    if len(cards := (*cards, *never_drawn)) != 52:
        raise _no_fit()
    return start(rules, cards, view.dealer, view.scores, view.limit_card, tuple(new_stocks))


def _fill(loose: list[_Loose], rng: random.Random) -> list[Card]:
    """Give each card any gap that is still free before its stop, the earliest stop first."""
    free: list[int] = []
    filled: dict[int, Card] = {}
    for card, _, stop in loose:
        free += range(len(free) + len(filled), stop)
        if not free:
            raise _no_fit()
        filled[free.pop(int(rng.random() * len(free)))] = card
    return [filled[gap] for gap in sorted(filled)]


def _fill_after_reshuffles(loose: list[_Loose], rng: random.Random) -> list[Card]:
    """Take the first gap each time, since another may leave none for a later card. Then mix."""
    count = len(loose)
    free, filled = list(range(count)), list(loose)
    for item in sorted(rng.sample(loose, count), key=lambda item: item.stop):
        nearest = bisect.bisect_left(free, item.first)
        if nearest == len(free) or free[nearest] >= item.stop:
            raise _no_fit()
        filled[free.pop(nearest)] = item
    for _ in range(_SWAPS_A_CARD * count):
        here, there = int(rng.random() * count), int(rng.random() * count)
        one, other = filled[here], filled[there]
        if one.first <= there < one.stop and other.first <= here < other.stop:
            filled[here], filled[there] = other, one
    return [item.card for item in filled]


def _no_fit() -> GinRummyError:
    return GinRummyError("no hand looks like this: the history does not account for the cards.")
