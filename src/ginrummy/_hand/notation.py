"""Reads an action's text."""

from __future__ import annotations

import contextlib
import re

from ginrummy._base.checks import wrong
from ginrummy._base.errors import GinRummyError, ParseError
from ginrummy._base.text import brief, fold
from ginrummy._cards.card import Card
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
_GAP = "[ _:(-]"
_NO_GAPS = str.maketrans("", "", _GAP[1:-1])
_WORDS = f"{_GAP}*+(?:(?:from|on|with){_GAP}*+)?+(?:the{_GAP}++)?+"
_PASS = re.compile(f"pass(?:{_WORDS}up{_GAP}?card\\)?)?")
_DRAW = re.compile(  # A bare "pile" won't do: to many players, the "draw pile" is the stock.
    f"(?:draw|take|pick{_GAP}?up){_WORDS}(?:(?P<stock>stock|deck)|discards?|up{_GAP}?card)"
    f"(?:{_GAP}?pile)?\\)?(?:{_GAP}(?P<card>.+))?"
)
_MELDS = re.compile(r"\smelds\b")
_OTHER = re.compile(
    f"(?P<verb>discard|throw|knock|gin|big{_GAP}?gin|lay{_GAP}?off)"
    f"(?:(?={_GAP}){_WORDS}(?!melds\\b)(?P<cards>.+?))??(?: melds\\b(?P<melds>.*))?"
)


def parse_action(text: str) -> Action:
    """Read an action from its text, which is what ``str`` gives.

    It also reads :ref:`other wordings <actions>`, such as ``take upcard`` and ``KNOCK(7D)``.
    Cards may have any :ref:`spelling <spellings>`.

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
    line = " ".join(fold(text).split())
    if (draw := _DRAW.fullmatch(line)) and not draw["card"]:
        return DRAW_STOCK if draw["stock"] else DRAW_DISCARD
    if _PASS.fullmatch(line):
        return PASS
    if found := _OTHER.fullmatch(line):
        match found["verb"].translate(_NO_GAPS), found["cards"], found["melds"]:
            case "discard" | "throw", str(card), None:
                return Discard(card)
            case "knock" | "gin", str(card), melds:
                return Knock(card, _read_melds(text, melds))
            case "biggin", None, melds:
                return BigGin(_read_melds(text, melds))
            case "layoff", cards, melds:
                return Layoff(cards, _read_melds(text, melds))
    raise ParseError(f"{brief(text)} is not an action. Write {_FORMS}.", text=text)


def parse_recalled(text: str) -> tuple[Action, Card | None]:
    """Read an action, and the card that it names if it is a draw, as in ``draw stock Th``."""
    draw = _DRAW.fullmatch(" ".join(fold(text).split())) if isinstance(text, str) else None
    if draw and draw["card"]:
        return DRAW_STOCK if draw["stock"] else DRAW_DISCARD, Card(draw["card"])
    return parse_action(text), None


def _read_melds(text: str, on_one_line: str | None) -> MeldsLike | None:
    """Read an action's melds with their own line ends and tabs, which may separate them."""
    if on_one_line is None:
        return None
    if not on_one_line:
        message = f'{brief(text)} names no melds. Name them, or write "melds none".'
        raise ParseError(message, text=text)
    as_typed = _MELDS.split(fold(text), maxsplit=1)[1]
    try:
        return as_melds(as_typed)
    except GinRummyError:
        with contextlib.suppress(GinRummyError):  # A line may also end in the middle of a card.
            return as_melds(on_one_line)
        raise
