"""Melds, and a hand laid out in them."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import attrs

from ginrummy._base.checks import check_int, is_iterable, wrong
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.outer import ForPydantic, picture
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._cards.cardset import CardSet, card_set, mask_of
from ginrummy._cards.masks import spell
from ginrummy._melds.shapes import Ace, is_meld, is_set, run_start
from ginrummy._melds.splitting import split_melds

_MELD_RULE = "A meld is three or four cards of a rank, or three or more in a row in one suit."


@attrs.frozen(init=False, repr=False, eq=False, match_args=False)
class Meld(ForPydantic):
    """A set or a run. It iterates and prints in the order in which it is laid down.

    A meld is not tied to a rule set, so Q-K-A and K-A-2 are accepted here. They are checked against
    the ``ace`` option when a move shows them.

    Attributes:
        cards: Its cards.

    Raises:
        GinRummyError: The cards are neither a set nor a run.

    Examples:
        >>> run = gin.Meld("As Ks Qs")
        >>> run, run.is_run, run.is_set
        (Meld('Qs Ks As'), True, False)
    """

    cards: CardSet

    def __init__(self, cards: CardsLike) -> None:
        cards = CardSet(cards)
        if not is_meld(cards.mask, "round_the_corner"):
            raise GinRummyError(_why_not_a_meld(cards), cards=cards)
        object.__setattr__(self, "cards", cards)

    @property
    def is_set(self) -> bool:
        """Whether it is three or four cards of a rank."""
        return is_set(self.cards.mask)

    @property
    def is_run(self) -> bool:
        """Whether it is cards in a row in one suit."""
        return not self.is_set

    def __eq__(self, other: object) -> bool:
        return self.cards == other.cards if isinstance(other, Meld) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(_as_laid_down(self.cards.mask))

    def __len__(self) -> int:
        return len(self.cards)

    def __contains__(self, card: CardLike | None) -> bool:
        return card in self.cards

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Meld('{self}')"

    def _repr_svg_(self) -> str:
        return picture("cards", self)


@functools.cache
def _as_laid_down(meld: int) -> tuple[Card, ...]:
    first = run_start(meld, "round_the_corner") or 0
    return tuple(sorted(card_set(meld), key=lambda card: card.index < first))


@functools.cache
def meld_of(mask: int) -> Meld:
    """Return the meld with these cards. There are few, so each is made once."""
    return Meld(card_set(mask))


MeldsLike: TypeAlias = Iterable[CardsLike] | str


def as_meld(cards: CardsLike) -> Meld:
    """Read a meld that a player puts down. Cards that are not a meld are an illegal move."""
    if type(cards) is Meld:
        return cards
    if not is_meld(mask := mask_of(cards), "round_the_corner"):
        cards = card_set(mask)
        raise IllegalActionError(_why_not_a_meld(cards), "not_a_meld", cards=cards)
    return meld_of(mask)


def as_melds(melds: MeldsLike) -> tuple[Meld, ...]:
    """Read melds that share no card, and put them in their fixed order."""
    if isinstance(melds, str):
        melds = split_melds(melds)
    elif isinstance(melds, (Meld, CardSet)):
        melds = [melds]
    elif isinstance(melds, (bytes, bytearray, memoryview)) or not is_iterable(melds):
        raise wrong("melds", 'a list of melds, or text such as "7c 7d 7s / 4h 5h 6h"', melds)
    found, used = [], 0
    for meld in map(as_meld, melds):
        if twice := used & meld.cards.mask:
            raise IllegalActionError(
                f"{spell(twice)} can't be in two melds. Use each card once.",
                "card_used_twice",
                cards=spell(twice),
            )
        used |= meld.cards.mask
        found.append(meld)
    return tuple(sorted(found, key=lambda meld: meld.cards.mask & -meld.cards.mask))


def melded(melds: Iterable[Meld]) -> int:
    """Return the mask of all the cards in some melds, which must not overlap."""
    return sum([meld.cards.mask for meld in melds])


def check_held(cards: int, hand: int, doing: str) -> None:
    """Refuse a move that uses cards from outside the hand."""
    if missing := cards & ~hand:
        raise IllegalActionError(
            f"can't {doing}: {spell(missing)} is not among the cards {spell(hand)}.",
            "card_not_held",
            cards=spell(missing),
            hand=spell(hand),
        )


def check_melds(melds: Iterable[Meld], hand: int, ace: Ace) -> None:
    """Refuse melds that are not in the hand, or that the ace's rule forbids."""
    for meld in melds:
        if meld.cards.mask & ~hand:  # Spelling the meld would take most of the time.
            check_held(meld.cards.mask, hand, f"meld {meld}")
        if not is_meld(meld.cards.mask, ace):
            rule = "is low only" if ace == "low" else "may end a run but not turn the corner"
            message = f"{meld} is not a run here: the ace {rule}."
            raise IllegalActionError(message, "not_a_meld", cards=meld, ace=ace)


def _why_not_a_meld(cards: CardSet) -> str:
    advice = ' Where several melds are wanted, put "/" between them.' if len(cards) > 5 else ""
    return f"{cards or 'nothing'} is not a meld. {_MELD_RULE}{advice}"


def _as_deadwood(value: int) -> int:
    return check_int(value, "deadwood")


@attrs.frozen
class Arrangement(ForPydantic):
    """Cards laid out as melds and deadwood. :func:`arrange` finds the best one.

    Attributes:
        melds: The melds, in the order of their lowest cards.
        unmatched: The cards in no meld.
        deadwood: The value of the unmatched cards.

    Raises:
        GinRummyError: A card is in two places.
    """

    melds: tuple[Meld, ...] = attrs.field(converter=as_melds)
    unmatched: CardSet = attrs.field(converter=CardSet)
    deadwood: int = attrs.field(converter=_as_deadwood)

    def __attrs_post_init__(self) -> None:
        if twice := melded(self.melds) & self.unmatched.mask:
            cards = spell(twice)
            raise GinRummyError(f"{cards} can't be both melded and unmatched.", cards=cards)

    @property
    def cards(self) -> CardSet:
        """All its cards, melded or not."""
        return card_set(melded(self.melds) | self.unmatched.mask)

    def __str__(self) -> str:
        parts = [f"[{meld}]" for meld in self.melds] + [str(card) for card in self.unmatched]
        return " ".join([*parts, f"(deadwood {self.deadwood})"])

    def _repr_svg_(self) -> str:
        return picture("hand", self)
