"""Recognizes and finds melds, in cards given as masks."""

import functools
from typing import Literal

from ginrummy._cards.masks import ACES, bits

Ace = Literal["low", "high_or_low", "round_the_corner"]

SUIT = 0x1FFF
# For each ace rule, the ranks that may count as the lowest. With the two lowest, the ace is high.
_STARTS: dict[Ace, range] = {
    "low": range(1),
    "high_or_low": range(2),
    "round_the_corner": range(13),
}


def is_set(mask: int) -> bool:
    """Say whether the cards are three or four of a rank."""
    return mask.bit_count() >= 3 and not mask & ~(ACES << _lowest(mask) % 13)


def run_start(mask: int, ace: Ace) -> int | None:
    """Find the index of a run's first card, or ``None`` if the cards are not a run."""
    length = mask.bit_count()
    if length < 3:
        return None
    shift = _lowest(mask) // 13 * 13
    suit = mask >> shift
    if suit > SUIT:
        return None
    for start in _STARTS[ace]:
        line = rotated(suit, start)
        first = _lowest(line)
        if line >> first == (1 << length) - 1:
            return shift + (start + first) % 13
    return None


@functools.lru_cache(maxsize=4096)  # There are only about 600 melds.
def is_meld(mask: int, ace: Ace) -> bool:
    """Say whether the cards are a set, or a run under the ace's rule."""
    return is_set(mask) or run_start(mask, ace) is not None


def rotated(suit: int, start: int) -> int:
    """Rotate a suit's 13 bits so that rank ``start`` comes first."""
    return (suit >> start | suit << 13 - start) & SUIT


@functools.lru_cache(maxsize=2048)
def extenders(meld: int, ace: Ace) -> int:
    """Find the cards that could each be added to a meld."""
    if is_set(meld):
        return ACES << _lowest(meld) % 13 & ~meld
    shift = _lowest(meld) // 13 * 13
    suit = meld >> shift
    ends = ((rotated(suit, 1) | rotated(suit, 12)) & ~suit) << shift
    return sum([card for card in bits(ends) if is_meld(meld | card, ace)])


def all_melds(mask: int, ace: Ace) -> list[int]:
    """Find every meld among the cards, longest first."""
    found = set()
    a, b, c, d = suits = mask & SUIT, mask >> 13 & SUIT, mask >> 26 & SUIT, mask >> 39
    for rank in bits((a & b & (c | d)) | (c & d & (a | b))):
        held = mask & rank * ACES
        found.add(held)
        if held.bit_count() == 4:
            found.update([held ^ card for card in bits(held)])
    for shift, suit in zip((0, 13, 26, 39), suits, strict=True):
        for run in _runs(suit, ace):
            found.add(run << shift)
    return sorted(found, key=lambda meld: (-meld.bit_count(), meld))


@functools.cache
def _runs(suit: int, ace: Ace) -> tuple[int, ...]:
    """Find every run in the mask of one suit."""
    found = []
    for first in bits(suit & rotated(suit, 1) & rotated(suit, 2)):
        run = first
        while (longer := run | rotated(run, 12) & suit) != run:
            found.append(run := longer)
    return tuple([run for run in found if is_meld(run, ace)])


def _lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
