"""What melds and what can be laid off. Every answer comes from the engine's solver."""

import functools
from collections.abc import Callable, Sequence
from typing import cast

import attrs

from ginrummy._cards.masks import ACES, BITS
from ginrummy._melds.shapes import SUIT
from ginrummy._melds.solver import Solver, may_meld
from ginrummy._search.layouts import links_for


@attrs.frozen(eq=False)
class Pack:
    """Tables for one ace rule and one scale of values. The first three are the solver's."""

    values: Sequence[int]
    leftover: Sequence[int]
    runless: Sequence[int]
    near: Sequence[int]
    """By card, those with which it is in some meld of three."""
    thirds: Sequence[Sequence[int]]
    """By two cards, those that make a meld with them."""
    run_ends: Sequence[int]
    """By the mask of one suit's runs, the cards that would each extend one."""


deadwood = cast("Callable[[Pack, int], int]", Solver.deadwood)


@functools.lru_cache(maxsize=8)
def pack_for(solver: Solver) -> Pack:
    """Build the tables, on first use."""
    links, left = links_for(solver), solver.leftover
    thirds = [[outs.get(other, 0) for other in BITS] for outs in links.outs]
    ends = [
        0 if left[runs] else sum([card for card in BITS[:13] if not left[runs | card]]) & ~runs
        for runs in range(SUIT + 1)
    ]
    return Pack(solver.values, left, solver.runless, links.near, thirds, ends)


@functools.lru_cache(maxsize=1 << 14)
def outs(pack: Pack, card: int, partners: int) -> int:
    """Find the cards that make a meld of three with a card and one of some that are near it."""
    found = 0
    while partners:
        partner = partners.bit_length() - 1
        partners ^= 1 << partner
        found |= pack.thirds[card][partner]
    return found


def melds_with(pack: Pack, card: int, held: int) -> bool:
    """Say whether a card makes a meld of three with two that are held."""
    partners = pack.near[card] & held
    return partners & partners - 1 != 0 and outs(pack, card, partners) & partners != 0


@functools.lru_cache(maxsize=1 << 15)
def best_melded(pack: Pack, cards: int) -> int:
    """Find the cards of the best melds."""
    untried, count = cards, deadwood(pack, cards)
    while count:
        card = untried.bit_length() - 1
        untried ^= 1 << card
        less = count - pack.values[card]
        if less >= 0 and deadwood(pack, cards ^ 1 << card) == less:
            cards, count = cards ^ 1 << card, less
    return cards


@functools.lru_cache(maxsize=1 << 13)
def in_sets(pack: Pack, melded: int) -> int:
    """Choose which of some melded cards to show as sets, which take fewer lay-offs than runs."""
    runs = melded
    ranks = (melded | melded >> 13) & (melded >> 26 | melded >> 39) & SUIT
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        held = runs & rank * ACES
        for spared in (0, rank, rank << 13, rank << 26, rank << 39):
            cards = held & ~spared
            if cards.bit_count() < 3:
                break
            if not deadwood(pack, runs ^ cards):
                runs ^= cards
                break
    return melded ^ runs


def extensions(pack: Pack, sets: int, runs: int) -> int:
    """Find the cards that would each join a set or a run."""
    found = ((sets | sets >> 13) & SUIT) * ACES & ~sets  # A set has a club or a diamond.
    for suit in (0, 13, 26, 39):
        found |= pack.run_ends[runs >> suit & SUIT] << suit
    return found


@functools.lru_cache(maxsize=1 << 13)
def gin_outs(pack: Pack, hand: int, loose: int) -> int:
    """Find the cards that make gin in the usual ways: by joining a meld, or a pair."""
    if loose.bit_count() == 1:
        sets = in_sets(pack, hand ^ loose)
        return extensions(pack, sets, hand ^ loose ^ sets)
    found, cards = 0, loose if loose.bit_count() <= 3 else 0
    while cards:
        card = cards.bit_length() - 1
        cards ^= 1 << card
        found |= outs(pack, card, pack.near[card] & cards)
    return found


def defence(pack: Pack, hand: int, sets: int, runs: int) -> int:
    """Count a defender's deadwood after the best lay-offs."""
    fitting = _all_that_fit(pack, hand, sets, runs)
    least = deadwood(pack, hand ^ fitting)
    # Only a card that could meld may do better at home, so try each choice of those.
    doubtful = kept = fitting & may_meld(hand)
    while kept:
        laid = _all_that_fit(pack, hand ^ kept, sets, runs)
        least = min(least, deadwood(pack, hand ^ laid))
        kept = kept - 1 & doubtful
    return least


def _all_that_fit(pack: Pack, cards: int, sets: int, runs: int) -> int:
    while extensions(pack, 0, runs) & cards:
        runs |= 1 << (extensions(pack, 0, runs) & cards).bit_length() - 1
    return (runs | extensions(pack, sets, 0)) & cards
