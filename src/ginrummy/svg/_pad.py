"""The score pad."""

from __future__ import annotations

import itertools

from ginrummy import GameState
from ginrummy._base.checks import check_type
from ginrummy._base.pad import pad_cells
from ginrummy.svg._layout import (
    LEFT,
    RIGHT,
    Box,
    as_svg,
    column,
    horizontal_line,
    panel,
    shorten,
    text,
)

_PAPER, _EDGE, _INK, _PEN = "#fffbea", "#c9bf9c", "#30343a", "#1f4590"
_RULED, _ROUND_END, _MARGIN = "#cddcea", "#7f9cbd", "#d9777d"
_LINE, _GAP = 28, 22
_NAME_EMS = 12
_SIDES_START = 4
"""The index of the first side's column, after the hand's number, winner, outcome and points."""


def score_pad(game: GameState) -> str:
    """Draw a game's score pad: a line for each hand, and each side's running total.

    Partners share a column, and a darker line ends each of their rounds. Hollywood's three
    games stand side by side.

    Raises:
        GinRummyError: It is not a game.

    Examples:
        >>> game = gin.add_hand(gin.new_game(names=["Ann", "Bob"]), gin.tally(3, 21))
        >>> svg.score_pad(game)
        '<svg ...<title>Score pad. Hand 1: Winner Ann, Outcome knock, Points 18, Ann 18...</svg>'
    """
    heading, *rows = pad_cells(check_type(game, GameState, "game"))
    rows = [[number, shorten(winner, _NAME_EMS), *rest] for number, winner, *rest in rows]
    titles = _titles(game, heading)
    top = max(title.height for title in titles) + 9
    height = top + len(rows) * _LINE
    marks, x = [], 0.0
    for place, (title, *cells) in enumerate(zip(titles, *rows, strict=True)):
        align = _align(place)
        boxes = [text(cell, _PEN, align=align) for cell in cells[:-1]]
        boxes.append(text(cells[-1], _PEN, bold=True, align=align))
        if place >= _SIDES_START and (place - _SIDES_START) % len(game.sides) == 0:
            marks.append(
                f'<rect x="{x - _GAP / 2:g}" width="1" height="{height:g}" fill="{_MARGIN}"/>'
            )
        width = max(box.width for box in [title, *boxes])
        marks.append(title.at(x + (width - title.width) * align, top - title.height - 4))
        marks += [
            box.at(x + (width - box.width) * align, top + line * _LINE + 5)
            for line, box in enumerate(boxes)
        ]
        x += width + _GAP
    ruling = [
        horizontal_line(x - _GAP, colour).at(0, top + line * _LINE)
        for line, colour in enumerate(_line_colours(game, len(rows)))
    ]
    sheet = Box(x - _GAP, height, "".join(ruling + marks))
    return as_svg(panel(sheet, _PAPER, _EDGE, 18), _in_words(heading, rows))


def _align(place: int) -> float:
    return LEFT if place < _SIDES_START - 1 else RIGHT


def _titles(game: GameState, heading: list[str]) -> list[Box]:
    """Draw each column's title, with a line for each of a side's players."""
    titles = [[title] for title in heading[:_SIDES_START]]
    titles += [
        [shorten(game.names[player], _NAME_EMS) for player in side]
        + [f"game {sheet.number + 1}"] * (len(game.sheets) > 1)
        for sheet in game.sheets
        for side in game.sides
    ]
    return [
        column([text(line, _INK, bold=True, align=_align(place)) for line in title], 0, RIGHT)
        for place, title in enumerate(titles)
    ]


def _line_colours(game: GameState, rows: int) -> list[str]:
    """Choose the colour of the line above each row."""
    rounds = [row.round for row in game.pad]
    has_several_tables = len(set(rounds)) < len(rounds)
    rounds = [-1] * (rows - 1 - len(rounds)) + rounds  # The starting scores, if any, come first.
    between = [
        _ROUND_END if has_several_tables and above != below else _RULED
        for above, below in itertools.pairwise(rounds)
    ]
    return [_INK, *between, _INK][:rows]


def _in_words(heading: list[str], rows: list[list[str]]) -> str:
    """Write the text alternative. Only the last row has long names in full."""
    # The end of a title tells Hollywood's games apart.
    short = [title if len(title) <= 40 else f"{title[:30]}…{title[-3:]}" for title in heading]
    sentences = ["Score pad"]
    for row in rows:
        label = f"{heading[0]} {row[0]}" if row[0].isdecimal() else row[0]
        titles = heading if row is rows[-1] else short
        cells = [f"{title} {cell}" for title, cell in zip(titles, row, strict=True) if cell]
        sentences.append(f"{label}: {', '.join(cells[1:])}")
    return ". ".join(sentences) + "."
