"""Reads an action's text."""

import contextlib
import re

from ginrummy._base.checks import wrong
from ginrummy._base.errors import GinRummyError, ParseError
from ginrummy._base.text import brief, fold
from ginrummy._hand.actions import (
    DRAW_DISCARD,
    DRAW_STOCK,
    PASS,
    Action,
    BigGin,
    Discard,
    Knock,
    Layoff,
)
from ginrummy._melds.meld import MeldsLike, as_melds

_FORMS = '"pass", "draw stock", "draw discard", "discard 7h", "knock 7h", "big gin" or "layoff"'
_PATTERN = r"(?s)(pass|draw|discard|knock|big[ _-]?gin|lay[ _-]?off)(?: (.*?))??(?: melds\b(.*))?"


def parse_action(text: str) -> Action:
    """Read an action from its text, which is what ``str`` gives.

    Letter case and spacing are free, and cards may have any :ref:`spelling <spellings>`.

    Raises:
        ParseError: The text is not an action.
        IllegalActionError: It names cards that are not a meld, or melds that share a card.

    Examples:
        >>> gin.parse_action("Discard 10♥")
        Discard(card=Card('Th'))
        >>> print(gin.parse_action("knock 9c melds 4h 5h 6h / 7s 7d 7c"))
        knock 9c melds 7c 7d 7s / 4h 5h 6h
    """
    if not isinstance(text, str):
        raise wrong("an action", 'an Action, or text such as "draw stock"', text)
    melds: MeldsLike | None
    if found := re.fullmatch(_PATTERN, " ".join(fold(text).split())):
        verb, rest, melds = re.sub("[ _-]", "", found[1]), found[2], found[3]
        if melds == "":
            raise ParseError(
                f'{brief(text)} names no melds. Name them, or write "melds none".', text=text
            )
        if found[3] is not None and verb in ("knock", "biggin", "layoff"):
            melds = _read_melds(text, found[3])
        match verb, rest, melds:
            case "pass", None, None:
                return PASS
            case "draw", "stock", None:
                return DRAW_STOCK
            case "draw", "discard", None:
                return DRAW_DISCARD
            case "discard", str(), None:
                return Discard(rest)
            case "knock", str(), _:
                return Knock(rest, melds)
            case "biggin", None, _:
                return BigGin(melds)
            case "layoff", _, _:
                return Layoff(rest, melds)
    raise ParseError(f"{brief(text)} is not an action. Write {_FORMS}.", text=text)


def _read_melds(text: str, on_one_line: str) -> MeldsLike:
    """Read an action's melds with their own line ends and tabs, which may separate them."""
    as_typed = re.split(r"\smelds\b", fold(text), maxsplit=1)[1]
    try:
        return as_melds(as_typed)
    except GinRummyError:
        with contextlib.suppress(GinRummyError):  # A line may also end in the middle of a card.
            return as_melds(on_one_line)
        raise
