"""How hands of five cards and of two compare."""

import enum
import functools
from collections import Counter
from typing import NamedTuple

from .cards import ACE, JOKER, VALUES, Hand


class Role(enum.Enum):
    """What the joker may stand for."""

    BUG = "an ace, unless it completes a straight or a flush"
    WILD = "any card"
    ACE = "an ace of no suit"


class Kind(enum.IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


COMPLETE = {Kind.STRAIGHT, Kind.FLUSH, Kind.STRAIGHT_FLUSH}
# By the sizes of the groups of equal cards, without the single ones.
_GROUPS = {
    (): Kind.HIGH_CARD,
    (2,): Kind.PAIR,
    (2, 2): Kind.TWO_PAIR,
    (3,): Kind.THREE_OF_A_KIND,
    (3, 2): Kind.FULL_HOUSE,
    (4,): Kind.FOUR_OF_A_KIND,
    (5,): Kind.FIVE_OF_A_KIND,
}


class Rank(NamedTuple):
    """A hand's strength. The greater wins, whether the hands have five cards or two."""

    kind: Kind
    values: tuple[int, ...]
    """What breaks a tie, in order."""


def rank(hand: Hand, role: Role = Role.BUG) -> Rank:
    """Rank five cards or two, with the joker as the best card that its role allows."""
    cards = [card for card in hand if card is not JOKER]
    values = tuple(sorted([VALUES[card] for card in cards]))
    suited = len(hand) == 5 and len({card.suit for card in cards}) == 1
    if len(cards) == len(hand):
        return _without_joker(values, suited)
    return _with_joker(values, suited, role)


def groups(values: list[int] | tuple[int, ...]) -> list[tuple[int, int]]:
    """List each value as (how many, value): the largest groups first, then the highest."""
    return sorted([(count, value) for value, count in Counter(values).items()], reverse=True)


@functools.cache
def _without_joker(values: tuple[int, ...], suited: bool) -> Rank:
    counts, order = zip(*groups(values), strict=True)
    if len(order) < 5:
        return Rank(_GROUPS[tuple(count for count in counts if count > 1)], order)
    # With the ace as 14, A-5-4-3-2 sorts where it should: below A-K-Q-J-10, above the rest.
    if order[0] - order[4] == 4 or order == (ACE, 5, 4, 3, 2):
        return Rank(Kind.STRAIGHT_FLUSH if suited else Kind.STRAIGHT, order)
    return Rank(Kind.FLUSH if suited else Kind.HIGH_CARD, order)


@functools.cache
def _with_joker(values: tuple[int, ...], suited: bool, role: Role) -> Rank:
    as_ace = _without_joker((*values, ACE), False)
    if role is Role.ACE:
        return as_ace
    ranks = [_without_joker((*values, value), suited) for value in range(2, ACE + 1)]
    return max([as_ace, *(r for r in ranks if role is Role.WILD or r.kind in COMPLETE)])
