"""The score pad."""

from ginrummy import GameState
from ginrummy._base.checks import check_type
from ginrummy._base.pad import pad_cells
from ginrummy.svg._layout import LEFT, RIGHT, Box, as_svg, horizontal_line, panel, shorten, text

_PAPER, _EDGE, _INK, _PEN = "#fffbea", "#c9bf9c", "#30343a", "#1f4590"
_RULED, _MARGIN = "#cddcea", "#d9777d"
_LINE, _GAP = 28, 22
_SIDES_START = 4
"""The columns before the sides': the hand's number, winner, outcome and points."""


def score_pad(game: GameState) -> str:
    """Draw a game's score pad: a line for each hand, and each side's running total.

    Raises:
        GinRummyError: It is not a game.

    Examples:
        >>> game = gin.add_hand(gin.new_game(names=["Ann", "Bob"]), gin.tally(3, 21))
        >>> svg.score_pad(game)
        '<svg ...<title>Score pad. Hand 1: Winner Ann, Outcome knock, Points 18, Ann 18...</svg>'
    """
    full = pad_cells(check_type(game, GameState, "game"))
    heading, *lines = rows = _with_short_names(full)
    marks, x = [], 0.0
    for place, cells in enumerate(zip(*rows, strict=True)):
        align = LEFT if place < _SIDES_START - 1 else RIGHT
        boxes = [
            text(cell, _PEN if line else _INK, bold=line in (0, len(lines)), align=align)
            for line, cell in enumerate(cells)
        ]
        if place >= _SIDES_START and (place - _SIDES_START) % len(game.scores) == 0:
            height = len(rows) * _LINE
            marks.append(
                f'<rect x="{x - _GAP / 2:g}" width="1" height="{height}" fill="{_MARGIN}"/>'
            )
        width = max(box.width for box in boxes)
        marks += [
            box.at(x + (width - box.width) * align, line * _LINE + 5)
            for line, box in enumerate(boxes)
        ]
        x += width + _GAP
    ruling = [
        horizontal_line(x - _GAP, _INK if line in (1, len(lines)) else _RULED).at(0, line * _LINE)
        for line in range(1, len(rows))
    ]
    said = [*(_in_words(heading, line) for line in lines[:-1]), _in_words(full[0], full[-1])]
    sheet = Box(x - _GAP, len(rows) * _LINE, "".join(ruling + marks))
    return as_svg(panel(sheet, _PAPER, _EDGE, 18), f"Score pad. {'. '.join(said)}.")


def _with_short_names(rows: list[list[str]]) -> list[list[str]]:
    heading, *lines = rows
    # The end of a heading tells Hollywood's games apart.
    short = [(shorten(title, 12), title[-2:]) for title in heading]
    return [
        [start + end if start.endswith("…") else start for start, end in short],
        *([number, shorten(winner, 12), *rest] for number, winner, *rest in lines),
    ]


def _in_words(heading: list[str], line: list[str]) -> str:
    label = f"{heading[0]} {line[0]}" if line[0].isdecimal() else line[0]
    cells = [f"{title} {cell}" for title, cell in zip(heading, line, strict=True) if cell]
    return f"{label}: {', '.join(cells[1:])}"
