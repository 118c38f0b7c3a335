"""The facts in a view that bear on how the opponent's hand is built, as rows of numbers."""

import functools
import math
from typing import TypeAlias

from ginrummy import PlayerView
from ginrummy._cards.masks import ALL, indices
from ginrummy._melds.shapes import Ace, all_melds, extenders, is_set
from ginrummy._melds.solver import solver_of
from ginrummy._search.layouts import links_for
from ginrummy._search.reading import behaviour_in, relative_values

Row: TypeAlias = tuple[float, ...]

LONGEST_MELD = 5  # A longer run is two runs.


class Clues:
    """Each method describes one choice in building a hand. `model` has a weight for each term."""

    def __init__(self, view: PlayerView) -> None:
        self.solver = solver_of(view.rules)
        self.links, self._value = links_for(self.solver), relative_values(view)
        self.seen = seen = behaviour_in(view)
        self.size, self.known = view.opponent_size, view.opponent_known.mask
        self.unseen = view.unseen.mask - sum([cards for cards, most in seen.shuffled if not most])
        self._late, self._thrown = seen.lateness, sum({1 << card for card in seen.thrown})
        self._throws = [self._value[card] for card in seen.thrown]
        self._last, self._lowest = [1.0, *self._throws][-1], min(self._throws, default=1.0)
        self._taken = view.taken[view.seat].mask
        self._unwanted, self._lower_throws = {}, {}
        for card in indices(self.unseen):
            self._unwanted[card] = [
                (cards & group).bit_count()
                for cards in (self._thrown, seen.passed)
                for group in self.links.neighbours[card]
            ]
            self._lower_throws[card] = math.log1p(sum(v < self._value[card] for v in self._throws))
        impossible = ~(self.known | self.unseen)
        self.melds = {m: ends for m, ends in _melds(self.solver.ace) if not m & impossible}

    def meld(self, meld: int) -> Row:
        """Describe holding this meld."""
        hidden, ends, size = indices(meld & self.unseen), self.melds[meld], meld.bit_count()
        value = self._value[meld.bit_length() - 1]
        a_set, blank, known = is_set(meld), [0] * 6, size - len(hidden)
        columns = zip(blank, *[self._unwanted[card] for card in hidden], strict=True)
        unwanted = [sum(column) / size for column in columns]
        return (
            a_set,
            a_set and size == 4,
            not a_set and size == 4,
            size == 5,
            self._late * (size - 3),
            self._late * a_set,
            self._late * value,
            known > 1,
            known * value,
            sum([self._lower_throws[card] for card in hidden]) / size,
            bool(ends & self._thrown),
            bool(ends & self.seen.passed),
            bool(ends & self.known),
            *(unwanted + blank if a_set else blank + unwanted),
        )

    def taken_unmatched(self, card: int) -> Row:
        """Describe holding, in no meld, a card that was taken from the pile."""
        return 1.0, self._value[card], self._value[card] < 0.35, self._late

    def no_more_melds(self, unmatched: int) -> Row:
        """Describe leaving so many cards unmatched."""
        progress = self._late, self.seen.turns / 10, 1 - self._last, 1 - self._lowest
        return (
            1.0,
            unmatched <= 3,
            unmatched <= 4,
            unmatched <= 6,
            unmatched <= 7,
            self.seen.takes,
            *progress,
            *[term * unmatched / 10 for term in progress],
        )

    def unmatched(self, card: int, unmatched: int) -> Row:
        """Describe holding this card as one of so many unmatched ones."""
        value, impossible = self._value[card], ~(self.unseen | self.known)
        ways = len([1 for _, _, both in self.links.pairs[card] if not both & impossible])
        return (
            *self._unwanted[card],
            value * self._late,
            value * self._late * (unmatched <= 4),
            value * self._late * (unmatched <= 2),
            value * value * self._late,
            max(0.0, value - self._last),
            max(0.0, value - self._lowest),
            value > self._last,
            value > self._lowest,
            self._lower_throws[card],
            self._late * ways * value,
            self._late * (not ways),
            bool(self.links.near[card] & self.known),
            self._late * (self.links.near[card] & self._taken).bit_count(),
        )


@functools.cache
def _melds(ace: Ace) -> list[tuple[int, int]]:
    """List each meld with the cards that would extend it."""
    return [(m, extenders(m, ace)) for m in all_melds(ALL, ace) if m.bit_count() <= LONGEST_MELD]
