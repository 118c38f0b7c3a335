"""A set of cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import attrs

from ginrummy._base.checks import check_int
from ginrummy._base.outer import ForPydantic, picture
from ginrummy._base.quick import maker
from ginrummy._cards.card import CARDS, Card, CardLike, CardsLike, parse_cards
from ginrummy._cards.masks import ALL, BITS, picker, spell
from ginrummy._cards.spelling import read_cards

cards_in = picker(CARDS)


@attrs.frozen(init=False, repr=False, eq=False, match_args=False)
class CardSet(ForPydantic):
    """An immutable set of cards, from text or any iterable of cards.

    It iterates in the order of :attr:`Card.index`. The operators ``in``, ``|``, ``&``, ``-``,
    ``^``, ``<=``, ``<``, ``>=`` and ``>`` work as on a :class:`frozenset`, and take text too.
    ``None`` is in no set, so ``state.just_taken in hand`` always has an answer.

    Attributes:
        mask: The cards as an integer, with bit :attr:`Card.index` set for each.

    Raises:
        ParseError: Something is not a card, or a card comes twice.

    Examples:
        >>> hand = gin.CardSet("9♥, 7♥, 8♥")
        >>> hand | "Ks"
        CardSet('7h 8h 9h Ks')
        >>> "7h" in hand, len(hand)
        (True, 3)
    """

    mask: int

    def __init__(self, cards: CardsLike = ()) -> None:
        object.__setattr__(self, "mask", mask_of(cards))

    @staticmethod
    def from_mask(mask: int) -> CardSet:
        """Make the set with this :attr:`mask`.

        Raises:
            GinRummyError: The mask is negative or has a bit above 51.

        Examples:
            >>> gin.CardSet.from_mask(0b111)
            CardSet('Ac 2c 3c')
        """
        return card_set(check_int(mask, "mask", 0, ALL))

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __contains__(self, card: CardLike | None) -> bool:
        return card is not None and bool(self.mask >> Card(card).index & 1)

    def __or__(self, other: CardsLike) -> CardSet:
        return card_set(self.mask | mask_of(other))

    def __and__(self, other: CardsLike) -> CardSet:
        return card_set(self.mask & mask_of(other))

    def __sub__(self, other: CardsLike) -> CardSet:
        return card_set(self.mask & ~mask_of(other))

    def __xor__(self, other: CardsLike) -> CardSet:
        return card_set(self.mask ^ mask_of(other))

    def __eq__(self, other: object) -> bool:
        return self.mask == other.mask if isinstance(other, CardSet) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.mask)

    def __le__(self, other: CardsLike) -> bool:
        return not self.mask & ~mask_of(other)

    def __ge__(self, other: CardsLike) -> bool:
        return not mask_of(other) & ~self.mask

    def __lt__(self, other: CardsLike) -> bool:
        return self.mask != (mask := mask_of(other)) and not self.mask & ~mask

    def __gt__(self, other: CardsLike) -> bool:
        return self.mask != (mask := mask_of(other)) and not mask & ~self.mask

    def __str__(self) -> str:
        return spell(self.mask)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"CardSet('{self}')"

    def _repr_svg_(self) -> str:
        return picture("cards", self)


card_set = maker(CardSet)
"""Make a CardSet from a mask, without checking the mask."""


def mask_of(cards: CardsLike) -> int:
    """Read any cards as a mask."""
    if type(cards) is CardSet:
        return cards.mask
    if isinstance(cards, str):
        return sum(map(BITS.__getitem__, read_cards(cards)))
    return sum([BITS[card.index] for card in parse_cards(cards)])


# The operators above parse and check their arguments. These faster functions, for the core, do not.


def holds(cards: CardSet, card: Card) -> bool:
    """Say whether the card is among the cards."""
    return cards.mask & BITS[card.index] != 0


def mask_without(cards: CardSet, card: Card) -> int:
    """Return the mask of a set without one of its cards."""
    return cards.mask ^ BITS[card.index]


def set_of(cards: Iterable[Card]) -> CardSet:
    """Make a CardSet from cards that are known to be all different."""
    return card_set(sum([BITS[card.index] for card in cards]))


def with_card(hands: tuple[CardSet, CardSet], seat: int, card: Card) -> tuple[CardSet, CardSet]:
    """Add a card to one seat's hand."""
    hand = card_set(hands[seat].mask | BITS[card.index])
    return (hands[0], hand) if seat else (hand, hands[1])


def without_card(hands: tuple[CardSet, CardSet], seat: int, card: Card) -> tuple[CardSet, CardSet]:
    """Take a card out of one seat's hand, which holds it."""
    hand = card_set(hands[seat].mask ^ BITS[card.index])
    return (hands[0], hand) if seat else (hand, hands[1])


DECK = card_set(ALL)
