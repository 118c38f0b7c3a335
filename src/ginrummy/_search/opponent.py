"""Deals the hidden cards so that the opponent's hand is a likely one.

A hand is built in three steps, each a weighted choice: a meld for each card that they took from
the pile, then further melds, then the unmatched cards.
"""

import bisect
import contextlib
import functools
import itertools
import math
import random
from collections.abc import Sequence

import attrs

from ginrummy import Card, HandState, IllegalActionError, PlayerView, apply, deal
from ginrummy._cards.masks import ALL, BITS, bits, indices
from ginrummy._search.clues import Clues, Row
from ginrummy._search.reading import dot, logistic
from ginrummy._search.styles import EAGER, IS_EAGER, PATIENT, Style

_TRIES = 6


@attrs.frozen
class Guess:
    """One guess at all that is hidden."""

    theirs: int
    stock: Sequence[int]
    """A mask for each card, top first."""
    eager: bool
    """Whether the opponent throws the highest card and knocks at once, or plans and waits."""


class Opponent:
    """What one seat may believe of the other, while nobody has knocked."""

    def __init__(self, view: PlayerView) -> None:
        self._view, self._clues = view, Clues(view)
        self._eager_chance = logistic(dot(IS_EAGER, self._clues.style()))
        self._builders = _Builder(self._clues, PATIENT), _Builder(self._clues, EAGER)
        self._could_have_knocked = (
            bool(self._clues.seen.thrown) and self._clues.size == view.rules.hand_size
        )

    def hand(self, rng: random.Random) -> tuple[int, bool]:
        """Choose the opponent's cards, and whether they are eager."""
        eager = rng.random() < self._eager_chance
        builder, deadwood = self._builders[eager], self._clues.solver.deadwood
        # With this little deadwood they would have ended the hand.
        too_low = eager * self._view.knock_limit if self._could_have_knocked else -1
        for _ in range(_TRIES):
            placed, unmatched = builder.choose_melds(rng)
            for _ in range(_TRIES):
                hand = builder.fill(placed, unmatched, rng)
                if deadwood(hand) > too_low:
                    return hand, eager
        return hand, False

    def guess(self, rng: random.Random) -> Guess:
        """Choose the opponent's cards, and shuffle the rest for the stock."""
        theirs, eager = self.hand(rng)
        stock = sorted(bits(self._clues.unseen & ~theirs), key=lambda _: rng.random())
        return Guess(theirs, stock, eager)

    def state(self, like: HandState, rng: random.Random) -> tuple[HandState, bool]:
        """Make a full state with a guess's cards, from any state that gives the same view.

        If house rules would have barred the opponent's moves with the cards of guess after
        guess, the opponent keeps the cards that they have in ``like``.
        """
        for _ in range(_TRIES**2):
            guess = self.guess(rng)
            with contextlib.suppress(IllegalActionError):
                return self._redeal(like, guess.theirs, guess.stock, rng), guess.eager
        stock = rng.sample([1 << card.index for card in like.stock], len(like.stock))
        return self._redeal(like, like.hands[1 - self._view.seat].mask, stock, rng), False

    def _redeal(
        self, like: HandState, theirs: int, stock: Sequence[int], rng: random.Random
    ) -> HandState:
        """Swap the unseen cards in the deck, and replay the moves."""
        old = like.hands[1 - self._view.seat].mask & self._clues.unseen
        new = theirs & self._clues.unseen
        places = [*indices(old), *[card.index for card in like.stock]]
        held = bits(new) if new == old else rng.sample(bits(new), new.bit_count())
        cards = [Card.from_index(card.bit_length() - 1) for card in (*held, *stock)]
        swaps = dict(zip(places, cards, strict=True))
        deck = [swaps.get(card.index, card) for card in like.deck]
        state = deal_again(like, deck)
        for action in like.history:
            state = apply(state, action)
        return state


def deal_again(hand: HandState, deck: Sequence[Card]) -> HandState:
    """Deal a deck as a hand was dealt."""
    cut = hand.limit_card if hand.rules.limit_from == "second_pack" else None
    return deal(hand.rules, deck=deck, dealer=hand.dealer, scores=hand.scores, limit_card=cut)


class _Builder:
    """Builds hands in one style. It works each weight out when it is first needed."""

    def __init__(self, clues: Clues, style: Style) -> None:
        self._clues, self._style = clues, style
        self._melds = {meld: _odds(style.meld, clues.meld(meld)) for meld in clues.melds}
        self._taken = {
            1 << card: _odds(style.taken_unmatched, clues.taken_unmatched(card))
            for card in indices(clues.known)
        }
        self._stops = [
            _odds(style.no_more_melds, clues.no_more_melds(count))
            for count in range(clues.size + 1)
        ]
        self._cards: dict[int, list[float]] = {}
        self._choices = functools.cache(self._list_choices)

    def choose_melds(self, rng: random.Random) -> tuple[int, int]:
        """Return the melds with the known cards, and how many cards of the hand are in no meld."""
        placed, unmatched = 0, self._clues.size
        for card, alone in self._taken.items():
            if not card & placed:
                meld = _choose(*self._choices(placed, card), alone, rng)
                placed |= meld or card
                unmatched -= meld.bit_count()
        while meld := _choose(*self._choices(placed, ALL), self._stops[unmatched], rng):
            placed |= meld
            unmatched -= meld.bit_count()
        return placed, unmatched

    def fill(self, hand: int, unmatched: int, rng: random.Random) -> int:
        """Add cards that make no meld, until the hand is full."""
        clues, deadwood = self._clues, self._clues.solver.deadwood
        missing = clues.size - hand.bit_count()
        if not missing:
            return hand
        cards, totals = indices(clues.unseen), self._card_weights(unmatched)
        for _ in range(3 * missing + 3):
            card = cards[bisect.bisect_left(totals, rng.random() * totals[-1])]
            more = hand | BITS[card]
            if more != hand and (
                not clues.links.in_meld(card, hand)
                or deadwood(more) == deadwood(hand) + clues.solver.values[card]
            ):
                hand, missing = more, missing - 1
                if not missing:
                    return hand
        return hand | sum(rng.sample(bits(clues.unseen & ~hand), missing))

    def _list_choices(self, placed: int, one_of: int) -> tuple[list[int], list[float]]:
        """List the melds that fit and have one of some cards, and the running total of the odds."""
        taken, size = placed | self._clues.known, self._clues.size
        if taken.bit_count() + 3 > size and taken == placed:
            return [], [0.0]
        melds = [
            meld
            for meld in self._melds
            if not meld & placed and meld & one_of and (meld | taken).bit_count() <= size
        ]
        return melds, [0.0, *itertools.accumulate(map(self._melds.__getitem__, melds))]

    def _card_weights(self, unmatched: int) -> list[float]:
        unmatched = min(6, unmatched + unmatched % 2)  # The clues tell no more apart.
        if unmatched not in self._cards:
            rows = [self._clues.unmatched(card, unmatched) for card in indices(self._clues.unseen)]
            odds = [_odds(self._style.unmatched, row) for row in rows]
            self._cards[unmatched] = list(itertools.accumulate(odds))
        return self._cards[unmatched]


def _odds(weights: Row, clues: Row) -> float:
    return math.exp(dot(weights, clues))


def _choose(melds: list[int], totals: list[float], none: float, rng: random.Random) -> int:
    """Choose a meld by the running total of their odds, or 0 by the odds of ``none``."""
    point = rng.random() * (none + totals[-1])
    return melds[bisect.bisect(totals, point) - 1] if point < totals[-1] else 0
