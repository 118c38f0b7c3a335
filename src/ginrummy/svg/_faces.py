"""Draws cards. Suits are paths, since their size and colour as text vary with the font."""

from collections.abc import Container, Iterable, Sequence

from ginrummy import Card
from ginrummy.svg._layout import Box

WIDTH, HEIGHT = 72, 100
_STEP = 25
"""How much of a covered card shows: its corner."""
_BACK_STEP = 14
_LIFT = 10

_INKS = {"c": "#1d2228", "d": "#c81e2b", "h": "#c81e2b", "s": "#1d2228"}
_TINTS = {"c": "#e6edf5", "d": "#fcebe6", "h": "#fcebe6", "s": "#e6edf5"}
# Each fills a square of side 20 round the origin.
_SUITS = {
    "c": "M0-10A4.7 4.7 0 0 0-3.5-2.2A4.7 4.7 0 1 0-1 4Q-1.2 8-3.6 10H3.6Q1.2 8 1 4"
    "A4.7 4.7 0 1 0 3.5-2.2A4.7 4.7 0 0 0 0-10Z",
    "d": "M0-10Q3.4-4.4 8 0Q3.4 4.4 0 10Q-3.4 4.4-8 0Q-3.4-4.4 0-10Z",
    "h": "M0 10C-3 5-9.4 1-9.4-4.4C-9.4-10.6-1.6-11.4 0-5C1.6-11.4 9.4-10.6 9.4-4.4"
    "C9.4 1 3 5 0 10Z",
    "s": "M0-10C-3-5-9-2-9 2.6C-9 7.4-3 8.2-.9 4.2Q-1.2 8-3.6 10H3.6Q1.2 8 .9 4.2"
    "C3 8.2 9 7.4 9 2.6C9-2 3-5 0-10Z",
}
# A shield, a tiara and a crown.
_EMBLEMS = {
    "J": "M0-10Q4-7 9-7V-2H-9V-7Q-4-7 0-10ZM-9-.5H9Q8 6 0 10Q-8 6-9-.5Z",
    "Q": "M-9 5L-12-4Q-7 1-6-7Q-2 0 0-10Q2 0 6-7Q7 1 12-4L9 5ZM-9 6.5H9V9H-9Z",
    "K": "M-10 5L-12-7L-5-1L-1-6V-8H-3V-10H-1V-12H1V-10H3V-8H1V-6L5-1L12-7L10 5ZM-10 6.5H10V9H-10Z",
}
# For each rank, the vertical offsets from the centre of its pairs of pips, and of its single pips.
_PIPS: dict[str, tuple[tuple[int, ...], tuple[int, ...]]] = {
    "2": ((), (-27, 27)),
    "3": ((), (-27, 0, 27)),
    "4": ((-27, 27), ()),
    "5": ((-27, 27), (0,)),
    "6": ((-27, 0, 27), ()),
    "7": ((-27, 0, 27), (-14,)),
    "8": ((-27, 0, 27), (-14, 14)),
    "9": ((-30, -10, 10, 30), (0,)),
    "T": ((-30, -10, 10, 30), (-20, 20)),
}


def card_names(cards: Iterable[Card]) -> str:
    """Name cards for a screen reader."""
    return ", ".join(card.name for card in cards) or "no cards"


def fan(cards: Sequence[Card | None], marked: Container[Card] = ()) -> Box:
    """Draw cards that overlap. ``None`` is a card face down. Marked cards are raised."""
    if not cards:
        return Box(WIDTH, HEIGHT, _outline("none", ' stroke-dasharray="5 4"'))
    lift = _LIFT * any(card in marked for card in cards if card)
    x, parts = 0, []
    for left, card in zip(range(len(cards), 0, -1), cards, strict=True):
        raised = card is not None and card in marked
        markup = _back() if card is None else _face(card, raised, covered=left > 1)
        parts.append(Box(markup=markup).at(x, 0 if raised else lift))
        if left > 1:
            x += _BACK_STEP if card is None else _STEP
    return Box(x + WIDTH, HEIGHT + lift, "".join(parts))


def _outline(fill: str, more: str = "") -> str:
    return (
        f'<rect x=".5" y=".5" width="{WIDTH - 1}" height="{HEIGHT - 1}" rx="6" fill="{fill}" '
        f'stroke="#868e96"{more}/>'
    )


def _back() -> str:
    lattice = "".join(
        f"M{x} {y}l6 8-6 8-6-8z" for x in range(18, 55, 12) for y in range(10, 75, 16)
    )
    return (
        f'{_outline("#fff")}<rect x="4" y="4" width="64" height="92" rx="3.5" fill="#28487f"/>'
        f'<path d="{lattice}" fill="#5877b0"/>'
    )


def _face(card: Card, marked: bool, *, covered: bool) -> str:
    # The only rank of two characters is squeezed to fit the corner.
    rank, fit = (
        ("10", ' textLength="17" lengthAdjust="spacingAndGlyphs"')
        if card.rank == "T"
        else (card.rank, "")
    )
    corner = (
        f'<text x="11.5" y="19" font-size="17" font-weight="bold" text-anchor="middle"{fit}>'
        f"{rank}</text>{_pip(card, 11.5, 29, 12)}"
    )
    rest = "" if covered else f'<g transform="rotate(180 36 50)">{corner}</g>{_middle(card)}'
    paper = _outline("#ffe9a3" if marked else "#fff")
    return f'{paper}<g fill="{_INKS[card.suit]}">{corner}{rest}</g>'


def _middle(card: Card) -> str:
    if card.rank == "A":
        return _pip(card, 36, 50, 32)
    if card.rank in _EMBLEMS:
        return (
            f'<rect x="21" y="20" width="30" height="60" rx="3" fill="{_TINTS[card.suit]}"/>'
            f'<path transform="translate(36 38)" d="{_EMBLEMS[card.rank]}" fill="#c8961e"/>'
            + _pip(card, 36, 62, 20)
        )
    pairs, singles = _PIPS[card.rank]
    places = [(x, down) for down in pairs for x in (26, 46)] + [(36, down) for down in singles]
    size = 12 if len(places) > 6 else 14 if pairs else 18
    return "".join(_pip(card, x, 50 + down, -size if down > 0 else size) for x, down in places)


def _pip(card: Card, x: float, y: float, size: float) -> str:
    """Draw a suit, upside down if the size is negative."""
    return f'<path transform="translate({x} {y}) scale({size / 20:g})" d="{_SUITS[card.suit]}"/>'
