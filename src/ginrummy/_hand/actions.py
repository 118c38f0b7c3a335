"""The moves of a hand, as values."""

from __future__ import annotations

from typing import Literal, TypeAlias, cast

import attrs

from ginrummy._base.checks import check_choice
from ginrummy._base.outer import ForPydantic
from ginrummy._base.text import fold
from ginrummy._cards.card import CARDS, Card, CardLike, CardsLike
from ginrummy._cards.cardset import CardSet
from ginrummy._melds.meld import Meld, MeldsLike, as_melds

Pile = Literal["stock", "discard"]
PILES: tuple[Pile, ...] = ("stock", "discard")


def _pile(pile: Pile) -> Pile:
    return check_choice(pile, "pile", PILES)


def _card(card: CardLike) -> Card:
    return Card(card)


def _cards(cards: CardsLike | None) -> CardSet | None:
    if isinstance(cards, str) and fold(cards).strip() == "none":
        return CardSet()
    return None if cards is None else CardSet(cards)


def _melds(melds: MeldsLike | None) -> tuple[Meld, ...] | None:
    return None if melds is None else as_melds(melds)


def _melds_text(melds: tuple[Meld, ...] | None) -> str:
    return "" if melds is None else f" melds {' / '.join(map(str, melds)) or 'none'}"


class _Move(ForPydantic):
    __slots__ = ()

    def as_listed(self) -> Action:
        """Return this action as :func:`legal_actions` lists it, with its choices left open.

        Examples:
            >>> print(gin.Knock("9c", "4h 5h 6h").as_listed())
            knock 9c
        """
        match self:
            case Knock(card):
                return Knock(card)
            case BigGin() | Layoff():
                return type(self)()
        return cast("Action", self)


@attrs.frozen
class Pass(_Move):
    """Decline the first upcard, or the last chance. Its text is ``pass``."""

    def __str__(self) -> str:
        return "pass"


@attrs.frozen
class Draw(_Move):
    """Take the top card of a pile. Its text is ``draw stock`` or ``draw discard``.

    Attributes:
        pile: ``"stock"`` or ``"discard"``.

    Raises:
        GinRummyError: There is no such pile.
    """

    pile: Pile = attrs.field(converter=_pile)

    def __str__(self) -> str:
        return f"draw {self.pile}"


@attrs.frozen
class Discard(_Move):
    """Throw a card face up. Its text is ``discard 7h``.

    Attributes:
        card: The card to throw.

    Raises:
        ParseError: The card can't be read.
    """

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"discard {self.card!s}"


@attrs.frozen
class Knock(_Move):
    """Throw a card face down and show melds: ``knock 9c``, ``knock 9c melds 7c 7d 7s / 4h 5h 6h``.

    Attributes:
        card: The card to throw.
        melds: The melds to show. ``None`` means the best.

    Raises:
        ParseError: A card can't be read.
        IllegalActionError: A meld is none, or two share a card.
    """

    card: Card = attrs.field(converter=_card)
    melds: tuple[Meld, ...] | None = attrs.field(default=None, converter=_melds)

    def __str__(self) -> str:
        return f"knock {self.card}{_melds_text(self.melds)}"


@attrs.frozen
class BigGin(_Move):
    """Meld every card and throw none: ``big gin``, with ``melds`` as for :class:`Knock`.

    Attributes:
        melds: The melds to show. ``None`` means the best.

    Raises:
        ParseError: A card can't be read.
        IllegalActionError: A meld is none, or two share a card.
    """

    melds: tuple[Meld, ...] | None = attrs.field(default=None, converter=_melds)

    def __str__(self) -> str:
        return f"big gin{_melds_text(self.melds)}"


@attrs.frozen
class Layoff(_Move):
    """Answer a knock: ``layoff``, ``layoff 7h 8h melds 2c 3c 4c``, ``layoff none melds none``.

    Attributes:
        cards: The cards to lay off. ``None`` means the best, given the melds.
        melds: The defender's own melds. ``None`` means the best, given the cards.

    Raises:
        ParseError: A card can't be read.
        IllegalActionError: A meld is none, or two share a card.
    """

    cards: CardSet | None = attrs.field(default=None, converter=_cards)
    melds: tuple[Meld, ...] | None = attrs.field(default=None, converter=_melds)

    def __str__(self) -> str:
        cards = "" if self.cards is None else f" {self.cards or 'none'}"
        return f"layoff{cards}{_melds_text(self.melds)}"


Action: TypeAlias = Pass | Draw | Discard | Knock | BigGin | Layoff

# Made once, so that neither a list of moves nor a history needs new ones.
PASS = Pass()
DRAW_STOCK, DRAW_DISCARD = map(Draw, PILES)
DISCARDS = tuple(map(Discard, CARDS))
KNOCKS = tuple(map(Knock, CARDS))
BIG_GIN = BigGin()
BEST_LAYOFF = Layoff()
