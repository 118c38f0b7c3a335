"""Finds a deal that fits all that one seat has seen of a hand.

The seat knows where its own cards came from. Each card that the opponent has shown, and each
unseen one, must be given a *gap*: a place in the deal or in a stock whose card the seat never saw.
"""

import bisect
import random
from typing import Any

from ginrummy._base.errors import GinRummyError
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import DECK, CardSet, set_of
from ginrummy._hand.dealing import dealt_places, start, stock_start
from ginrummy._hand.state import HandState
from ginrummy._hand.views import PlayerView

_SWAPS_A_CARD = 30

_Loose = tuple[Card, int, int]
"""A card that needs a gap, and the range of those that will do, in the order of their taking.

The range starts at the last reshuffle that took the card from the pile, and stops where the
opponent was seen to have it.
"""


def imagine_deal(view: PlayerView, rng: random.Random, held: CardSet | None = None) -> HandState:
    """Deal a hand in which the view's events can happen, and leave the opponent ``held``."""
    rules, seat, top = view.rules, view.seat, stock_start(view.rules)
    deck: list[Card | None] = [None] * 52
    deck[top - 1] = view.upcard
    orders, pile = [deck], [view.upcard] if view.upcard else []  # The deck, then each new stock.
    gaps = [(deck, place) for place in range(52)[dealt_places(rules, view.dealer, 1 - seat)]]
    own_size = top - len(gaps) - len(pile)
    traced: set[int] = set()  # The cards in either hand that the seat saw go in, by index.
    shuffled_at = [0] * 52
    own: list[Card] = []  # What the seat was dealt.
    loose: list[_Loose] = []

    def account_for(card: Card, holder: int) -> None:
        if card.index in traced:
            traced.remove(card.index)
        elif holder == seat:
            own.append(card)
        else:
            loose.append((card, shuffled_at[card.index], len(gaps)))

    face_down = CardSet()
    for event in view.history:
        kind, card = event.kind, event.card
        if kind == "reshuffle":
            for card in pile[:-1]:
                shuffled_at[card.index] = len(gaps)
            orders.append([None] * (len(pile) - 1 + len(orders[-1]) - top))
            pile, top = pile[-1:], 0
        elif kind == "draw_stock":
            if card is None:
                gaps.append((orders[-1], top))
            else:
                orders[-1][top] = card
                traced.add(card.index)
            top += 1
        elif kind == "draw_discard" and pile:
            traced.add(pile.pop().index)
        elif kind == "discard" and card:
            account_for(card, event.seat)
            pile.append(card)
        elif kind == "knock" and card:
            account_for(card, event.seat)
            face_down = CardSet(card)
    unseen = view.unseen - held if held else view.unseen
    for card in view.hand:
        account_for(card, seat)
    for card in DECK - unseen - view.hand - set_of(pile) - face_down:
        account_for(card, 1 - seat)
    gaps += [(orders[-1], place) for place in range(top, len(orders[-1]))]
    loose += [(card, shuffled_at[card.index], len(gaps)) for card in unseen]

    if len(own) != own_size or len(loose) != len(gaps):
        raise _no_fit()
    deck[dealt_places(rules, view.dealer, seat)] = sorted(own, key=lambda _: rng.random())
    filled = _fill_after_reshuffles(loose, rng) if len(orders) > 1 else _fill(loose, rng)
    if not filled:
        raise _no_fit(held)
    for (order, place), card in zip(gaps, filled, strict=True):
        order[place] = card
    cards, *new_stocks = (tuple(filter(None, order)) for order in orders)
    if new_stocks:  # The wall's cards were shuffled before anybody drew them.
        cards += tuple(DECK - set_of(cards))
    if len(cards) != 52 or set_of(cards) != DECK:
        raise _no_fit()
    return start(rules, cards, view.dealer, view.scores, view.limit_card, tuple(new_stocks))


def _fill(loose: list[_Loose], rng: random.Random) -> list[Card]:
    """Give each card, earliest stop first, any free gap before its stop. Return [] if none is."""
    filled: list[Any] = [None] * len(loose)
    free: list[int] = []
    opened = 0
    for card, _, stop in loose:
        if stop > opened:
            free += range(opened, opened := stop)
        if not free:
            return []
        filled[free.pop(int(rng.random() * len(free)))] = card
    return filled


def _fill_after_reshuffles(loose: list[_Loose], rng: random.Random) -> list[Card]:
    """Take the first gap each time, since another may leave none for a later card. Then mix."""
    count = len(loose)
    free, filled = list(range(count)), list(loose)
    for item in sorted(rng.sample(loose, count), key=lambda item: item[-1]):
        _, first, stop = item
        nearest = bisect.bisect_left(free, first)
        if nearest == len(free) or free[nearest] >= stop:
            return []
        filled[free.pop(nearest)] = item
    for _ in range(_SWAPS_A_CARD * count):
        here, there = int(rng.random() * count), int(rng.random() * count)
        (_, first, stop), (_, other_first, other_stop) = filled[here], filled[there]
        if first <= there < stop and other_first <= here < other_stop:
            filled[here], filled[there] = filled[there], filled[here]
    return [card for card, _, _ in filled]


def _no_fit(held: CardSet | None = None) -> GinRummyError:
    if held:
        why = "given what was shuffled and what they have drawn since"
        return GinRummyError(f"the opponent can't hold {held}, {why}.", argument="opponent")
    return GinRummyError("no hand looks like this: the history does not account for the cards.")
