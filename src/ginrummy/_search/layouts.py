"""Which cards meld with which, as masks. Every answer comes from the engine's solver."""

import functools
import itertools

import attrs

from ginrummy._cards.masks import ALL, bits, indices
from ginrummy._melds.arranging import best_melds, ranked
from ginrummy._melds.meld import melded
from ginrummy._melds.shapes import all_melds
from ginrummy._melds.solver import Solver, may_meld

_MOST_LAYOUTS = 3


@attrs.frozen
class Links:
    """For each card, by index, the others with which it makes a meld of three."""

    pairs: tuple[tuple[tuple[int, int, int], ...], ...]
    """Each two such cards: their indices, and the mask of both."""
    near: tuple[int, ...]
    """All of them."""
    outs: tuple[dict[int, int], ...]
    """By any part of `near`, those that complete a meld with the card and one of that part."""
    neighbours: tuple[tuple[int, int, int], ...]
    """Those of its rank, those next to it in its suit, and those a step further."""

    def in_meld(self, card: int, hand: int) -> int:
        """Find the cards of a hand with which a card makes some meld of three."""
        return self.outs[card][self.near[card] & hand] & hand


@attrs.frozen
class Layout:
    """Some cards that all meld."""

    melded: int
    spare: int
    """Those that the melds could do without."""
    extensions: int
    """The other cards that would each join them."""
    bridges: dict[int, int]
    """By a card's index, the extensions after which it would join them too."""


@functools.lru_cache(maxsize=32)
def links_for(solver: Solver) -> Links:
    """Build the tables, on first use."""
    threes = [meld for meld in all_melds(ALL, solver.ace) if meld.bit_count() == 3]
    third, near, neighbours = [[0] * 52 for _ in range(52)], [0] * 52, []
    pairs: list[list[tuple[int, int, int]]] = [[] for _ in range(52)]
    for meld in threes:
        for card, one, other in itertools.permutations(indices(meld)):
            third[card][one] |= 1 << other
            near[card] |= 1 << other
            if one < other:
                pairs[card].append((one, other, meld ^ 1 << card))
    outs = [{0: 0} for _ in range(52)]
    for card in range(52):
        ring = [0, 0, 0]
        for other in indices(near[card]):
            outs[card] |= {p | 1 << other: o | third[card][other] for p, o in outs[card].items()}
            steps = (card - other) % 13
            ring[min(steps, 13 - steps)] |= 1 << other
        neighbours.append((ring[0], ring[1], ring[2]))
    return Links(tuple(map(tuple, pairs)), tuple(near), tuple(outs), tuple(neighbours))


def unmatched(solver: Solver, hand: int) -> int:
    """Find the cards that the best melds leave."""
    return hand ^ melded(best_melds(solver, hand))


def layouts(solver: Solver, hand: int) -> tuple[Layout, ...]:
    """Find the best few ways to meld a hand, of which none is part of another."""
    return _layouts(solver, may_meld(hand))


@functools.lru_cache(maxsize=8192)
def _layouts(solver: Solver, cards: int) -> tuple[Layout, ...]:
    if not solver.deadwood(cards):
        return (layout_of(solver, cards),)
    found: list[int] = []
    for melds in itertools.islice(ranked(solver, cards), 2 * _MOST_LAYOUTS):
        if all(sum(melds) & ~better for better in found):
            found.append(sum(melds))
    return tuple([layout_of(solver, way) for way in found[:_MOST_LAYOUTS]])


@functools.lru_cache(maxsize=8192)
def layout_of(solver: Solver, melded: int) -> Layout:
    """Describe cards that all meld."""
    deadwood, links = solver.deadwood, links_for(solver)

    def joining(cards: int, near: tuple[int, ...], tried: int) -> int:
        outs = 0
        for card in near:
            outs |= links.outs[card][links.near[card] & cards]
        return sum([card for card in bits(outs & ~tried) if not deadwood(cards | card)])

    spare = sum([card for card in bits(melded) if not deadwood(melded ^ card)])
    extensions = joining(melded, indices(melded), melded)
    bridges: dict[int, int] = {}
    for step in indices(extensions):
        for card in indices(joining(melded | 1 << step, (step,), melded | extensions)):
            bridges[card] = bridges.get(card, 0) | 1 << step
    return Layout(melded, spare, extensions, bridges)
