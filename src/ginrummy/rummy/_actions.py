"""The actions that Gin does not have, and the parser for the text of any action."""

from __future__ import annotations

import re
from typing import TypeAlias

import attrs

import ginrummy as gin
from ginrummy import Discard, Draw
from ginrummy._base.checks import wrong
from ginrummy._base.errors import ParseError
from ginrummy._base.outer import ForPydantic
from ginrummy._base.text import brief, fold
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._melds.meld import Meld, as_meld

_FORMS = '"draw stock", "draw discard", "meld 4h 5h 6h", "layoff 7h on 4h 5h 6h" or "discard Ks"'
_PATTERN = r"(meld|lay[ _-]?off) (.+?)(?: on(?:to)? (.+))?"


@attrs.frozen
class PutDown(ForPydantic):
    """Put a meld on the table. Its text is ``meld 4h 5h 6h``.

    Attributes:
        meld: The cards to put down.

    Raises:
        ParseError: A card can't be read.
        IllegalActionError: The cards are not a meld.
    """

    meld: Meld = attrs.field(converter=as_meld)

    def __str__(self) -> str:
        return f"meld {self.meld}"


@attrs.frozen(init=False)
class Layoff(ForPydantic):
    """Add a card to a meld on the table: ``layoff 7h``, ``layoff 7h on 4h 5h 6h``.

    Attributes:
        card: The card to add.
        meld: The meld before the card is added. It may be ``None`` if the card fits only one.

    Raises:
        ParseError: A card can't be read.
        IllegalActionError: The cards named are not a meld.
    """

    card: Card
    meld: Meld | None

    def __init__(self, card: CardLike, meld: CardsLike | None = None) -> None:
        self.__attrs_init__(Card(card), None if meld is None else as_meld(meld))

    def __str__(self) -> str:
        return f"layoff {self.card}" + ("" if self.meld is None else f" on {self.meld}")


Action: TypeAlias = Draw | PutDown | Layoff | Discard


def parse_action(text: str) -> Action:
    """Read an action from its text, which is what ``str`` gives.

    Case and spacing do not matter, and cards may have any :ref:`spelling <spellings>`.

    Raises:
        ParseError: The text is not an action.
        IllegalActionError: The cards named are not a meld.

    Examples:
        >>> rummy.parse_action("Lay off 7♥ on 4♥ 5♥ 6♥")
        Layoff(card=Card('7h'), meld=Meld('4h 5h 6h'))
    """
    if not isinstance(text, str):
        raise wrong("an action", 'a rummy.Action, or text such as "draw stock"', text)
    if found := re.fullmatch(_PATTERN, " ".join(fold(text).split())):
        match re.sub("[ _-]", "", found[1]), found[2], found[3]:
            case "meld", cards, None:
                return PutDown(cards)
            case "layoff", card, meld:
                return Layoff(card, meld)
    try:  # A draw and a discard are written as in Gin.
        if isinstance(action := gin.parse_action(text), Draw | Discard):
            return action
    except ParseError as error:
        if error.details.get("text") != text:  # It is a card that can't be read.
            raise
    raise ParseError(f"{brief(text)} is not an action. Write {_FORMS}.", text=text)
