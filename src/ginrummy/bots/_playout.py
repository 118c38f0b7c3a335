"""Imagines the hidden cards, and plays a hand out on masks, many times faster than on states.

A play-out is a sketch, used only to compare legal moves. The engine supplies the melds, the
limit, the lay-offs and the score. Vetoes and the last chance are left out.
"""

import functools
import math
import random
from collections.abc import Sequence

import attrs

from ginrummy import CardSet, PlayerView, showdown
from ginrummy._cards.masks import indices
from ginrummy.bots._appraisal import Appraiser
from ginrummy.bots._layouts import layouts, links_for, solver_of

_PAIR = 6  # How many points higher a card may be, and still be kept for its partner.
_WORTH_A_SWAP = 3  # Swapping for less would make every imagined hand one of low cards.
_KNOCK_SHARE = 0.85  # A knock that scores this share of gin is not put off.
# The search imagines fewer quick knockers than the expert expects. That costs little against
# them, and gains much against a player who waits for gin.
_WARY = 0.65


@attrs.frozen
class World:
    """One guess at all that is hidden."""

    theirs: int
    stock: Sequence[int]
    """A mask for each card, top first."""
    knocks_at: int
    """The count at which the opponent knocks: the limit, or 0 for one who plays for gin."""


class Playouts:
    """Samples and plays for one decision."""

    def __init__(self, view: PlayerView, appraiser: Appraiser, turns: int) -> None:
        self._view, self._turns = view, turns
        self._reading, self._payoffs = appraiser.reading, appraiser.stakes.payoffs
        self._solver = solver_of(view.rules)
        self._near = links_for(self._solver).near
        self._size = view.opponent_size
        holds = self._reading.holds
        self._odds = [(1 << c, 1 / max(1e-9, holds[c]) - 1) for c in indices(view.unseen.mask)]
        self._knocking = functools.cache(appraiser.stakes.knocking)

    def imagine(self, rng: random.Random) -> World:
        """Deal the unseen cards as the reading of the opponent suggests.

        Cards picked one by one would make too poor a hand, so the imagined opponent goes on
        to swap cards in until the deadwood is as low as the reading expects. A hand that
        starts lower stays so, which errs toward a stronger opponent.
        """
        deadwood, known = self._solver.deadwood, self._view.opponent_known.mask
        knocks_at = self._payoffs.limit if rng.random() < _WARY * self._reading.knocker else 0
        # Sorting by exponential waiting times samples without replacement, by weight.
        times = [(-math.log(1 - rng.random()) * against, card) for card, against in self._odds]
        cards = [card for _, card in sorted(times)]
        hidden = self._size - known.bit_count()
        theirs = known | sum(cards[:hidden])
        count, aim = deadwood(theirs), rng.choice(self._reading.counts)
        for card in cards[hidden:]:
            if count <= aim:
                break
            swapped = theirs | card
            swapped ^= self._throw(swapped, known, 0)
            # Had the count come down to a knock, the hand would be over.
            if knocks_at < (lower := deadwood(swapped)) < count - _WORTH_A_SWAP:
                if aim - lower > count - aim:
                    break
                theirs, count = swapped, lower
        stock = [card for card in cards if not card & theirs]
        rng.shuffle(stock)
        return World(theirs, stock, knocks_at)

    def after_discard(self, hand: int, top: int, world: World) -> float:
        """Play on from this seat's discard, and value the end."""
        deadwood, values, limit = self._solver.deadwood, self._solver.values, self._payoffs.limit
        seat, stock, other = self._view.seat, iter(world.stock), hand
        held, mine, pair = world.theirs, False, 0 if world.knocks_at else _PAIR
        for left in range(self._turns, 0, -1):
            melds = deadwood(held | top) < deadwood(held) + values[top.bit_length() - 1]
            held |= top if melds else next(stock)
            top = self._throw(held, top, _PAIR if mine else pair)
            held ^= top
            count = deadwood(held)
            if mine:
                if not count or (count <= limit and (left <= 2 or self._tempts(count))):
                    return self.showdown(seat, held, other)
            elif count <= world.knocks_at:
                return self.showdown(1 - seat, held, other)
            held, other, mine = other, held, not mine
        return 0.0

    def showdown(self, knocker: int, shown: int, defence: int) -> float:
        """Value a knock by either seat, from the two hands."""
        solver = self._solver
        count, theirs = solver.deadwood(shown), solver.deadwood(defence)
        if defence & layouts(solver, shown)[0].extensions:
            hands = CardSet.from_mask(shown), CardSet.from_mask(defence)
            result = showdown(*hands, self._view.rules, upcard=self._view.upcard, knocker=knocker)
            return self._payoffs.gain(
                result.points * (1 if result.winner == self._view.seat else -1)
            )
        return self._payoffs.showdown(knocker, count, theirs)

    def _tempts(self, count: int) -> bool:
        return self._knocking(count) > _KNOCK_SHARE * self._knocking(0)

    def _throw(self, hand: int, barred: int, pair: int) -> int:
        """Choose the highest unmatched card, counting one with a partner as so much lower."""
        layout, values, near = layouts(self._solver, hand)[0], self._solver.values, self._near
        loose = hand ^ layout.melded
        cards = indices(loose & ~barred or layout.spare & ~barred or hand & ~barred)
        if not pair:
            return 1 << max(cards, key=values.__getitem__)
        return 1 << max([(values[c] - pair if near[c] & loose else values[c], c) for c in cards])[1]
