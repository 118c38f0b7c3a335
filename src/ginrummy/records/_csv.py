"""The score pad as CSV, for spreadsheets."""

from __future__ import annotations

import csv
import io
import re
import unicodedata

import ginrummy as gin
from ginrummy import rummy
from ginrummy._base import checks
from ginrummy._base.pad import pad_cells
from ginrummy._base.text import printable

_FORMULA = r"[\s\"]*[=+\-@]"
_NUMBER_OR_DATE = r"[\s$(.]*\d[\d\s.,/:%)eE+-]*$|(?i:true|false)$"


def to_csv(game: gin.GameState | rummy.GameState) -> str:
    """Return a game's score pad as CSV, with a column for each side on each sheet.

    Save it as UTF-8. It starts with a byte-order mark, by which Excel knows that encoding. A name
    that a spreadsheet would take for a formula or a number gets an apostrophe in front.

    Raises:
        GinRummyError: It is not a game.

    Examples:
        >>> game = gin.add_hand(gin.new_game(names=["Zoë", "=1+1"]), gin.tally(3, 21))
        >>> print(records.to_csv(game)[1:], end="")
        Hand,Winner,Outcome,Points,Zoë,'=1+1
        1,Zoë,knock,18,18,
        Score,,,,18,0
    """
    if not isinstance(game, rummy.GameState):
        checks.check_type(game, gin.GameState, "game")
    heading, *rows = pad_cells(game)
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_as_text, heading))
    writer.writerows([number, _as_text(winner), *rest] for number, winner, *rest in rows)
    return "\ufeff" + file.getvalue()


def _as_text(name: str) -> str:
    """Keep a name as text, even where a spreadsheet splits cells at semicolons too."""
    first, *others = printable(name).split(";")
    parts = [_guard(first, f"{_FORMULA}|{_NUMBER_OR_DATE}"), *(_guard(x, _FORMULA) for x in others)]
    return ";".join(parts)


def _guard(text: str, pattern: str) -> str:
    return "'" + text if re.match(pattern, unicodedata.normalize("NFKC", text)) else text
