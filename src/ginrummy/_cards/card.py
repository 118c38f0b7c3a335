"""One card."""

from collections.abc import Iterable, Set
from typing import TypeAlias

import attrs

from ginrummy._base.checks import check_int, is_iterable, wrong
from ginrummy._base.errors import ParseError
from ginrummy._base.outer import ForPydantic, picture
from ginrummy._base.text import brief
from ginrummy._cards.masks import NAMES, RANKS, SUITS
from ginrummy._cards.spelling import read_cards


@attrs.frozen(init=False, repr=False, order=True)
class Card(ForPydantic):
    """One of the 52 cards, from any of its :ref:`spellings <spellings>`.

    Cards sort by :attr:`index`.

    Raises:
        ParseError: The text is not exactly one card.

    Examples:
        >>> card = gin.Card("10 of Hearts")
        >>> card, card.rank, card.suit, card.index
        (Card('Th'), 'T', 'h', 35)
    """

    index: int
    """0 to 51: thirteen clubs from ace to king, then diamonds, hearts and spades."""

    def __new__(cls, card: "CardLike") -> "Card":
        """Find the card. Each of the 52 is made only once."""
        if isinstance(card, Card):
            return card
        if not isinstance(card, str):
            raise wrong("a card", 'a Card or text such as "7h"', card)
        found = read_cards(card)
        if len(found) != 1:
            raise ParseError(f'{brief(card)} is {len(found)} cards. Name just one, as in "7h".')
        return CARDS[found[0]]

    @staticmethod
    def from_index(index: int) -> "Card":
        """Find the card with this :attr:`index`.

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

    def __hash__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return NAMES[self.index]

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


def card_list(cards: CardsLike) -> tuple[Card, ...]:
    """Read cards in the order given. Refuse a repeat."""
    if isinstance(cards, str):
        return tuple([CARDS[index] for index in read_cards(cards)])
    if isinstance(cards, Card):
        return (cards,)
    if not is_iterable(cards):
        raise wrong("cards", 'text such as "7h 8h", or an iterable of cards', cards)
    found: dict[int, Card] = {}
    for card in map(Card, cards):
        if card.index in found:
            raise ParseError(f"item {len(found) + 1} repeats {card}. Name each card once.")
        found[card.index] = card
    return tuple(found.values())


def card_pile(cards: CardsLike, name: str) -> tuple[Card, ...]:
    """Read cards whose order matters, which a Python set would scramble."""
    if isinstance(cards, Set):
        raise wrong(name, "in an order, top first: text, a list or a tuple", cards)
    return card_list(cards)
