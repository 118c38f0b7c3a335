"""Layout: pieces of SVG with a known size, put together in rows and columns."""

import html
import itertools
import math
import unicodedata
from collections.abc import Sequence

import attrs

from ginrummy._base.text import printable

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_FONTS = "'Helvetica Neue',Helvetica,Arial,'Liberation Sans',sans-serif"


@attrs.frozen
class Box:
    """SVG markup with a known width and height, and its top left corner at the origin."""

    width: float = 0
    height: float = 0
    markup: str = ""

    def at(self, x: float, y: float) -> str:
        """Return the markup, moved to this position."""
        if not self.markup or not (x or y):
            return self.markup
        return f'<g transform="translate({x:g} {y:g})">{self.markup}</g>'


class Picture(str):
    """SVG text that a notebook draws."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def row(boxes: Sequence[Box], gap: float, align: float = CENTRE) -> Box:
    """Put boxes side by side."""
    height = max(box.height for box in boxes)
    x, parts = 0.0, []
    for box in boxes:
        parts.append(box.at(x, (height - box.height) * align))
        x += box.width + gap
    return Box(x - gap, height, "".join(parts))


def column(boxes: Sequence[Box], gap: float, align: float = CENTRE) -> Box:
    """Put boxes one under another."""
    width = max(box.width for box in boxes)
    y, parts = 0.0, []
    for box in boxes:
        parts.append(box.at((width - box.width) * align, y))
        y += box.height + gap
    return Box(width, y - gap, "".join(parts))


def panel(box: Box, fill: str, edge: str, margin: float = 22) -> Box:
    """Give a box its own background, so that the page's colour does not matter."""
    width, height = math.ceil(box.width + 2 * margin), math.ceil(box.height + 2 * margin)
    ground = (
        f'<rect x="1" y="1" width="{width - 2}" height="{height - 2}" rx="14" fill="{fill}" '
        f'stroke="{edge}" stroke-width="2"/>'
    )
    return Box(width, height, ground + box.at(margin, margin))


def horizontal_line(width: float, colour: str) -> Box:
    """Draw a horizontal line."""
    return Box(width, 1, f'<rect width="{width:g}" height="1" fill="{colour}"/>')


def text(
    words: str, colour: str, size: int = 14, *, bold: bool = False, align: float = CENTRE
) -> Box:
    """Draw one line of text. Its width is overestimated, and ``align`` places it in its box."""
    words = printable(words)
    width = math.ceil(_ems(words) * size * (1.08 if bold else 1))
    anchor = {LEFT: "start", CENTRE: "middle", RIGHT: "end"}[align]
    weight = ' font-weight="bold"' if bold else ""
    markup = (
        f'<text x="{width * align:g}" y="{size}" font-size="{size}" fill="{colour}" '
        f'text-anchor="{anchor}"{weight}>{_escape(words)}</text>'
    )
    return Box(width, math.ceil(size * 1.3), markup if words else "")


def shorten(words: str, ems: float = 16) -> str:
    """End a user's text with an ellipsis where it would make the picture too wide to read."""
    words = printable(words)
    if _ems(words) <= ems:
        return words
    fitting = sum(width <= ems - 1 for width in itertools.accumulate(map(_em, words)))
    return words[:fitting].rstrip() + "…"


def as_svg(box: Box, alternative: str) -> str:
    """Wrap a box in an SVG element, with its text alternative."""
    width, height = math.ceil(box.width), math.ceil(box.height)
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}" direction="ltr" '
        'style="max-width:100%;height:auto">'
        f"<title>{_escape(printable(alternative))}</title>{box.markup}</svg>"
    )


def _escape(words: str) -> str:
    return html.escape(words, quote=False).encode("ascii", "xmlcharrefreplace").decode()


def _ems(words: str) -> float:
    """Estimate a line's width in ems, on the high side, since the reader's fonts are unknown."""
    return sum(map(_em, words))


def _em(char: str) -> float:
    if unicodedata.combining(char):
        return 0
    if unicodedata.east_asian_width(char) in "WF":
        return 1.25
    if char in " ',.:;!|fijlrtI":
        return 0.36
    if char in "mwMW@%" or not char.isascii():
        return 1
    return 0.78 if char.isupper() else 0.6
