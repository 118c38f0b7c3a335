"""Wording that several packages share, and users' text made safe to read and to print."""

import reprlib
import unicodedata
from collections.abc import Iterable, Sequence

from ginrummy._base.errors import ParseError

LONGEST_TEXT = 10_000
TASKS = {
    "offer": "take the upcard or pass",
    "draw": "draw",
    "discard": "discard or knock",
    "last_chance": "take the last discard to knock, or pass",
    "layoff": "lay off",
}
"""For each phase of a hand of Gin, what the seat to move must do."""

_WIDEST_COLUMN = 80
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60
_SHORT.maxlevel = 2
# Joiners are not printable alone, but Persian names and emoji are spelled with them.
_JOINERS = "\u200c\u200d"
# Each character maps to exactly one, so positions in the folded text match the original.
_FOLD = {
    code + wide: chr(code).lower() for code in range(0x21, 0x7F) for wide in (0, 0xFEE0)
} | dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f\u3000\ufeff\u200b\u200e\u200f"), " ")


def fold(text: str) -> str:
    """Put text in lower case, with plain letters and spaces. Refuse text that is too long."""
    if len(text) > LONGEST_TEXT:
        raise ParseError(
            f"the text has {len(text):,} characters; the most is {LONGEST_TEXT:,}.",
            count=len(text),
            limit=LONGEST_TEXT,
        )
    return text.translate(_FOLD)


def brief(value: object) -> str:
    """Quote any value in a message: short, on one line, with no control codes."""
    if isinstance(value, str):
        value = str.__str__(value)  # NumPy's strings and enums are quoted as their text.
    try:
        return printable(_SHORT.repr(value))
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"


def printable(text: str) -> str:
    """Escape control codes and invisible characters, so that the text is safe to print."""
    if text.isprintable():
        return text
    return "".join(
        char
        if char.isprintable() or char in _JOINERS or unicodedata.category(char) == "Zs"
        else ascii(char)[1:-1]
        for char in text
    )


def listed(items: Iterable[object], last: str = "or") -> str:
    """Join items as a sentence does: ``a, b or c``."""
    *rest, final = map(str, items)
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, one: str, many: str = "") -> str:
    """Put a number with its noun: ``1 card``, ``2 cards``."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def verdict(outcome: str, winner: str | None, points: int, extra_boxes: int | None = 0) -> str:
    """Summarize a hand's result, given its winner's name: ``Gin: Ann scores 45``."""
    verb = "score" if winner in ("You", "you") else "scores"
    who = "nobody scores" if winner is None else f"{winner} {verb} {points}"
    more = f" and {counted(extra_boxes, 'extra box', 'extra boxes')}" if extra_boxes else ""
    return f"{outcome.replace('_', ' ').capitalize()}: {who}{more}"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Suggest the nearest known word, or else list them all."""
    from difflib import get_close_matches  # Slow to import, and only errors need it.

    known = list(known)
    if nearest := get_close_matches(word[:100].lower(), known, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from {listed(known)}."


def columns(rows: Sequence[Sequence[str]], align: str) -> str:
    """Lay rows out as a table. ``align`` has a ``<`` or a ``>`` for each column.

    A very long cell sticks out of its column. If it widened the column, one long label in a
    small record could pad thousands of rows to its own length.
    """
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [
        max((width for width in map(_width, column) if width <= _WIDEST_COLUMN), default=0)
        for column in zip(*cells, strict=True)
    ]
    return "\n".join("  ".join(map(_pad, row, widths, align)).rstrip() for row in cells)


def _pad(cell: str, width: int, side: str) -> str:
    space = " " * (width - _width(cell))
    return cell + space if side == "<" else space + cell


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if not unicodedata.combining(char)
    )
