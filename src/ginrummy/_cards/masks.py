"""Sets of cards as integers: bit ``suit * 13 + rank``, clubs first, ace first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

RANKS = "A23456789TJQK"
SUITS = "cdhs"
RANK_NAMES = tuple("ace two three four five six seven eight nine ten jack queen king".split())
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = "♣♦♥♠"
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)

ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
ALL = (1 << 52) - 1


def by_suit(answer: Callable[[int], Iterable[T]]) -> Callable[[int], tuple[T, ...]]:
    """Return a function that calls ``answer`` on each suit of a mask, and joins the results.

    Clubs come first. Each result is cached, in four tables of 8,192 entries. If two threads race,
    they only store the same value twice.
    """
    tables: list[list[Any]] = [[None] * 8192 for _ in SUITS]
    clubs, diamonds, hearts, spades = tables

    def join(mask: int) -> Any:
        low, high = mask & 0x3FFFFFF, mask >> 26  # Python is quicker on ints under 30 bits.
        try:
            return (
                clubs[low & 0x1FFF]
                + diamonds[low >> 13]
                + hearts[high & 0x1FFF]
                + spades[high >> 13]
            )
        except TypeError:  # One of the results is not cached yet.
            for first, table in zip((0, 13, 26, 39), tables, strict=True):
                if table[suit := mask >> first & 0x1FFF] is None:
                    table[suit] = tuple(answer(suit << first))
            return join(mask)

    return join


def picker(items: Sequence[T]) -> Callable[[int], tuple[T, ...]]:
    """Return a function that maps a mask to the items at its cards' indices, in order."""

    def pick(mask: int) -> Iterator[T]:
        while mask:
            yield items[(mask & -mask).bit_length() - 1]
            mask &= mask - 1

    return by_suit(pick)


BITS = tuple([1 << index for index in range(52)])
"""Each card's mask, by index. Looking one up is quicker than a shift."""

indices = picker(range(52))
bits = picker(BITS)


def spell(mask: int) -> str:
    """Return the cards of a mask as text, separated by spaces."""
    return " ".join([NAMES[index] for index in indices(mask)])
