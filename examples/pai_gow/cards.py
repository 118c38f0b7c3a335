"""The library's 52 cards, and a joker."""

import enum
import re

from ginrummy import DECK, Card, CardSet, GinRummyError, ParseError

ACE, KING = 14, 13


class Joker(enum.Enum):
    JOKER = "joker"

    def __str__(self) -> str:
        return self.value


JOKER = Joker.JOKER
PACK = (*DECK, JOKER)
Hand = tuple[Card | Joker, ...]

# Each card's value, from 2 up to 14 for an ace.
VALUES = {card: "23456789TJQKA".index(card.rank) + 2 for card in DECK}


def read(text: str, count: int) -> Hand:
    """Read `count` cards in any of the library's spellings, with "joker" for the joker."""
    # Replace the joker with spaces, so that the positions in error messages stay right.
    rest, jokers = re.subn(r"(?i)\bjoker\b|🃏", lambda match: " " * len(match[0]), text)
    if jokers > 1:
        raise ParseError("the pack has only one joker. Name it once.")
    hand = (*CardSet(rest), *[JOKER] * jokers)
    if len(hand) != count:
        raise GinRummyError(f"name {count} cards, not {len(hand)}.")
    return hand


def spell(hand: Hand) -> str:
    """Write the cards from the highest down, the joker first."""
    return " ".join(map(str, sorted(hand, key=lambda card: -VALUES.get(card, ACE + 1))))
