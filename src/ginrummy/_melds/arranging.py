"""Chooses the melds to make. The solver only says how much deadwood they leave."""

import functools
import heapq
from collections.abc import Iterable, Iterator

from ginrummy._base.quick import maker
from ginrummy._cards.cardset import card_set
from ginrummy._melds.meld import Arrangement, Meld, check_melds, meld_of, melded
from ginrummy._melds.shapes import all_melds, extenders
from ginrummy._melds.solver import Solver, may_meld

_arrangement = maker(Arrangement)


def ranked(solver: Solver, mask: int, most: int | None = None) -> Iterator[tuple[int, ...]]:
    """Yield each choice of melds that leaves up to ``most``: best first, then longest first.

    This is a best-first search that places the lowest card next. The solver gives the exact
    best result of each branch, so no worse branch is explored first.
    """
    melds = all_melds(mask, solver.ace)
    meldable = 0
    for meld in melds:
        meldable |= meld
    # Each entry: a bound on its deadwood, its place among equals, the cards still to place,
    # the deadwood so far, the melds so far.
    queue: list[tuple[int, tuple[int, ...], int, int, tuple[int, ...]]]
    queue = [(0, (), meldable, solver.value(mask ^ meldable), ())]
    while queue and (most is None or queue[0][0] <= most):
        bound, path, rest, spent, chosen = heapq.heappop(queue)
        exact = spent + solver.deadwood(rest)
        if exact > bound:
            heapq.heappush(queue, (exact, path, rest, spent, chosen))
        elif not rest:
            yield chosen
        else:
            card = rest & -rest
            for order, meld in enumerate(melds):
                if meld & card and not meld & ~rest:
                    heapq.heappush(
                        queue, (bound, (*path, order), rest ^ meld, spent, (*chosen, meld))
                    )
            spent += solver.value(card)
            heapq.heappush(queue, (bound, (*path, len(melds)), rest ^ card, spent, chosen))


def laid_out(solver: Solver, mask: int, melds: Iterable[Meld]) -> Arrangement:
    """Lay the cards out in the melds that a player chose, as `as_melds` orders them, if legal."""
    melds = tuple(melds)
    check_melds(melds, mask, solver.ace)
    rest = mask ^ melded(melds)
    return _arrangement(melds, card_set(rest), solver.value(rest))


def as_found(melds: Iterable[int]) -> tuple[Meld, ...]:
    """Turn the masks that `ranked` found into melds."""
    return tuple(map(meld_of, melds))


def best_melds(solver: Solver, mask: int) -> tuple[Meld, ...]:
    """Choose melds that leave the least deadwood."""
    return _best_melds(solver, may_meld(mask))


@functools.lru_cache(maxsize=16384)  # Many hands differ only in cards that can't meld.
def _best_melds(solver: Solver, mask: int) -> tuple[Meld, ...]:
    return as_found(next(ranked(solver, mask)))


def safest_melds(solver: Solver, mask: int, thrown: int = 0) -> tuple[Meld, ...]:
    """Choose a knocker's melds: the least deadwood, then the fewest possible lay-offs."""

    def openings(melds: tuple[int, ...]) -> tuple[int, int]:
        cards = 0
        for meld in melds:
            cards |= extenders(meld, solver.ace) & ~mask
        # The defender can't hold the knock card, so it does not matter if that card would fit.
        return cards.bit_count(), (cards & ~thrown).bit_count()

    best = _equally_good(solver, may_meld(mask))
    return as_found(min(best, key=openings) if len(best) > 1 else best[0])


@functools.lru_cache(maxsize=4096)
def _equally_good(solver: Solver, mask: int) -> tuple[tuple[int, ...], ...]:
    return tuple(ranked(solver, mask, solver.deadwood(mask)))
