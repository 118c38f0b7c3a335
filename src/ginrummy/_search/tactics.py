"""Rules of thumb, on masks, by which both seats play a hand out in a search."""

import functools
import math
from collections.abc import Callable

from ginrummy import PlayerView
from ginrummy._cards.masks import BITS, bits, picker
from ginrummy._melds.solver import Solver, may_meld, solver_of
from ginrummy._search.layouts import layout_of, links_for
from ginrummy._search.reading import mean_hand_value
from ginrummy._search.stakes import payoffs_for
from ginrummy._search.weights import TUNED

_UNMATCHED = 12.0  # What an unmatched card costs beyond its value.
_OUT = 0.3  # How much each card that would meld it lessens that cost.
_KNOCK_SHARE = 0.5  # A knock that is worth this share of gin is not put off.
_FIRST_DEFENCE = 0.75  # The defender's deadwood at the deal, as a share of a random hand's value,
_DEFENCE_TURNS = 11  # and the turns in which it falls by a factor of e.
_INDEX_BITS = 10  # A card's value sits above its index, with room for a hand's indices to add up.


class Tactics:
    """How one seat plays. An eager one throws its highest card and knocks as soon as it can."""

    def __init__(self, view: PlayerView, seat: int, *, eager: bool = False) -> None:
        self._seat, self._eager, self._solver = seat, eager, solver_of(view.rules)
        links, self._dealt = links_for(self._solver), mean_hand_value(view.rules)
        self._near, self._outs = links.near, links.outs
        self._melded, self._valued = _tables(self._solver)
        self._payoffs = payoffs_for(view, seat, TUNED.lead)
        self._worth_knocking = functools.cache(self._compare_with_gin)

    def takes(self, hand: int, top: int) -> bool:
        """Say whether to take the top discard, which is when it melds."""
        card = top.bit_length() - 1
        if not self._outs[card][self._near[card] & hand] & hand:
            return False
        return self._solver.deadwood(hand | top) <= self._solver.deadwood(hand)

    def end_turn(
        self, hand: int, allowed: int, gone: int, turn: int, left: int
    ) -> tuple[int, bool]:
        """Choose one of the allowed cards to throw, and whether to knock with it.

        ``gone`` has the cards that have lain face up, ``turn`` counts both seats' turns so
        far, and ``left`` those that are still to come.
        """
        melded = self._melded(may_meld(hand))
        loose = hand ^ melded
        if cards := sorted(self._valued(loose & allowed), reverse=True):
            worst, count = cards[0] & 63, sum(cards) - cards[0] >> _INDEX_BITS
            if loose & ~allowed:
                count += self._solver.value(loose & ~allowed)
        else:
            counts = self._solver.discards(hand).items()
            worst, count = next(pair for pair in counts if allowed >> pair[0] & 1)
        if count <= self._payoffs.limit and (
            self._eager or not count or self._worth_knocking(count, turn, left <= 2)
        ):
            return BITS[worst], True
        if self._eager:
            return BITS[worst], False
        partners, bridges, worst_cost = loose, None, 0.0
        if len(cards) == 2:  # One will go, and the other may make gin.
            layout = layout_of(self._solver, melded)
            partners, bridges = layout.spare, layout.bridges
        for entry in cards:
            card, cost = entry & 63, (entry >> _INDEX_BITS) + _UNMATCHED
            if cost <= worst_cost:
                break
            outs = self._outs[card][self._near[card] & partners]
            if bridges:
                outs |= bridges.get(card, 0)
            if not outs:  # No lower card can cost more.
                return BITS[card], False
            cost /= 1 + _OUT * (outs & ~(gone | hand)).bit_count()
            if cost > worst_cost:
                worst, worst_cost = card, cost
        return BITS[worst], False

    def _compare_with_gin(self, count: int, turn: int, last_turn: bool) -> bool:
        defence = round(self._dealt * _FIRST_DEFENCE * math.exp(-turn / _DEFENCE_TURNS))
        knock, gin = (self._payoffs.showdown(self._seat, c, defence) for c in (count, 0))
        return knock > (0 if last_turn else _KNOCK_SHARE * gin)


@functools.lru_cache(maxsize=8)
def _tables(solver: Solver) -> tuple[Callable[[int], int], Callable[[int], tuple[int, ...]]]:
    """Make two functions of a mask: the cards of its best melds, and each card with its value."""

    @functools.lru_cache(maxsize=32768)
    def melded(cards: int) -> int:
        count = solver.deadwood(cards)
        for card in bits(cards):
            less = count - solver.values[card.bit_length() - 1]
            if less >= 0 and solver.deadwood(cards ^ card) == less:
                cards, count = cards ^ card, less
        return cards

    return melded, picker([value << _INDEX_BITS | i for i, value in enumerate(solver.values)])
