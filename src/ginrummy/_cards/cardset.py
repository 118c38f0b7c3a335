"""A set of cards."""

from collections.abc import Iterator

import attrs

from ginrummy._base.checks import check_int
from ginrummy._base.outer import ForPydantic, picture
from ginrummy._cards.card import CARDS, Card, CardLike, CardsLike, card_list
from ginrummy._cards.masks import ALL, picker, spell

cards_in = picker(CARDS)


@attrs.frozen(init=False, repr=False, order=False)
class CardSet(ForPydantic):
    """An immutable set of cards, from text or any iterable of cards.

    It iterates in the order of :attr:`Card.index`. The operators ``in``, ``|``, ``&``, ``-``,
    ``^``, ``<=``, ``<``, ``>=`` and ``>`` work as on a :class:`frozenset`, and take text too.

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
        _set_mask(self, mask_of(cards))

    @staticmethod
    def from_mask(mask: int) -> "CardSet":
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

    def __contains__(self, card: CardLike) -> bool:
        return bool(self.mask >> Card(card).index & 1)

    def __or__(self, other: CardsLike) -> "CardSet":
        return card_set(self.mask | mask_of(other))

    def __and__(self, other: CardsLike) -> "CardSet":
        return card_set(self.mask & mask_of(other))

    def __sub__(self, other: CardsLike) -> "CardSet":
        return card_set(self.mask & ~mask_of(other))

    def __xor__(self, other: CardsLike) -> "CardSet":
        return card_set(self.mask ^ mask_of(other))

    def __le__(self, other: CardsLike) -> bool:
        return not self.mask & ~mask_of(other)

    def __ge__(self, other: CardsLike) -> bool:
        return not mask_of(other) & ~self.mask

    def __lt__(self, other: CardsLike) -> bool:
        return self != (other := CardSet(other)) and self <= other

    def __gt__(self, other: CardsLike) -> bool:
        return CardSet(other) < self

    def __str__(self) -> str:
        return spell(self.mask)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"CardSet('{self}')"

    def _repr_svg_(self) -> str:
        return picture("cards", self)


# The slot's own setter: half the cost of going round a frozen class with object.__setattr__.
_set_mask = vars(CardSet)["mask"].__set__


def card_set(mask: int) -> CardSet:
    """Wrap a mask that is known to be good."""
    cards = object.__new__(CardSet)
    _set_mask(cards, mask)
    return cards


def mask_of(cards: CardsLike) -> int:
    """Read any cards as a mask."""
    if type(cards) is CardSet:
        return cards.mask
    return sum([1 << card.index for card in card_list(cards)])


DECK = card_set(ALL)
