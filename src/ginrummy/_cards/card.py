"""One card."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import TypeAlias

import attrs

from ginrummy._base.checks import check_int, is_iterable, wrong
from ginrummy._base.errors import ParseError
from ginrummy._base.outer import ForPydantic, picture
from ginrummy._base.text import brief
from ginrummy._cards.masks import NAMES, RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS
from ginrummy._cards.spelling import read_cards


# With match_args, ``case Card("7h")`` would compare the text with the index, and never match.
@attrs.frozen(init=False, repr=False, order=True, match_args=False)
class Card(ForPydantic):
    """One of the 52 cards, from any of its :ref:`spellings <spellings>`.

    Cards sort by :attr:`index`.

    Attributes:
        index: 0 to 51: thirteen clubs from ace to king, then diamonds, hearts and spades.

    Raises:
        ParseError: The text is not exactly one card.

    Examples:
        >>> card = gin.Card("10 of Hearts")
        >>> card, card.rank, card.suit, card.index
        (Card('Th'), 'T', 'h', 35)
        >>> card.name, card.symbol, f"{card:>4}"
        ('ten of hearts', '10♥', '  Th')
    """

    index: int

    def __new__(cls, card: CardLike) -> Card:
        """Return the card. There is only one object for each of the 52."""
        if isinstance(card, Card):
            return card
        if not isinstance(card, str):
            raise wrong("a card", 'a Card or text such as "7h"', card)
        found = read_cards(card)
        if len(found) != 1:
            message = f'{brief(card)} is {len(found)} cards. Name just one, as in "7h".'
            raise ParseError(message, text=card, count=len(found))
        return CARDS[found[0]]

    @staticmethod
    def from_index(index: int) -> Card:
        """Return the card with this :attr:`index`.

        Raises:
            GinRummyError: The index is not from 0 to 51.

        Examples:
            >>> gin.Card.from_index(51)
            Card('Ks')
        """
        return CARDS[check_int(index, "index", 0, 51)]

    @property
    def rank(self) -> str:
        """One character of ``A23456789TJQK``."""
        return RANKS[self.index % 13]

    @property
    def suit(self) -> str:
        """One character of ``cdhs``."""
        return SUITS[self.index // 13]

    @property
    def name(self) -> str:
        """Its name in English, such as ``seven of hearts``."""
        return f"{RANK_NAMES[self.index % 13]} of {SUIT_NAMES[self.index // 13]}"

    @property
    def symbol(self) -> str:
        """Its rank and suit as they are printed on it, such as ``7♥`` or ``10♠``."""
        return self.rank.replace("T", "10") + SUIT_SYMBOLS[self.index // 13]

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return NAMES[self.index]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (str(self),)

    def _repr_svg_(self) -> str:
        return picture("card", self)


def _make(index: int) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "index", index)
    return card


CARDS = tuple(map(_make, range(52)))

CardLike: TypeAlias = Card | str
CardsLike: TypeAlias = Iterable[Card | str] | Card | str


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Read cards, and keep them in the order given, which a :class:`CardSet` does not.

    Raises:
        ParseError: Something is not a card, or a card comes twice.

    Examples:
        >>> gin.parse_cards("K♠, two of clubs")
        (Card('Ks'), Card('2c'))
    """
    if isinstance(cards, str):
        return tuple([CARDS[index] for index in read_cards(cards)])
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, bytes | bytearray | memoryview) or not is_iterable(cards):
        raise wrong("cards", 'text such as "7h 8h", or an iterable of cards', cards)
    found: dict[int, Card] = {}
    for item in cards:
        card = item if type(item) is Card else Card(item)
        if card.index in found:
            message = f"item {len(found) + 1} repeats {card}. Name each card once."
            raise ParseError(message, card=card, position=len(found))
        found[card.index] = card
    return tuple(found.values())


def card_pile(cards: CardsLike, name: str) -> tuple[Card, ...]:
    """Read cards whose order matters. A Python set has no order, so it is refused."""
    if isinstance(cards, Set):
        raise wrong(name, "in an order, top first: text, a list or a tuple", cards)
    return parse_cards(cards)
