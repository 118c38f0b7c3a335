"""Reads a move as a person types it. Whether it is legal is for the library to say."""

import contextlib

import ginrummy as gin
from ginrummy._base.text import brief, fold

HELP = """\
s, stock            draw from the stock
t, take             take the top discard
p, pass             decline the upcard, or the last chance
7h, 10 of hearts    discard that card
k 7h, knock 7h      knock (or go gin), throwing that card
big gin             meld every card, where the rules have it
l 8h 9h, l none     lay those cards off, when playing with --lay-off
h, hint             see the best moves, and why
pile, score, rules  show the discards, the score or the rules
resign              give up the game (not in Cowboy Gin)
q, quit             stop
To choose your melds: k 9c melds 7c 7d 7s / 4h 5h 6h"""

LOOKS = {"pile", "discards", "discard pile", "upcard"}
"""What a person types to see the discard pile."""

_KEYS = {"s": "draw stock", "stock": "draw stock", "t": "take upcard", "take": "take upcard"}
_VERBS = {"d": "discard", "k": "knock", "l": "layoff", "p": "pass", "t": "take"}


def read_move(text: str, view: gin.PlayerView) -> gin.Action:
    """Find the move that a line means, or say why it means none."""
    if card := _card(text):  # A card comes first, so "k h" is the king of hearts.
        return gin.Discard(card)
    line = " ".join(fold(text).split())
    key, *rest = _KEYS.get(line, line).split() or [""]
    match _VERBS.get(key, key), rest:
        case ("discard" | "draw", []) if view.phase != gin.Phase.DISCARD:
            raise gin.ParseError("which pile? Type s for the stock, or t to take the discard.")
        case "discard" | "throw", []:
            raise gin.ParseError('which card? Type it, as in "7h".')
        case "knock" | "gin", []:
            raise gin.ParseError('name the card that you throw to knock, as in "k 7h".')
        case "take" | "draw", ["the", *words] | [*words] if card := _card(" ".join(words)):
            if view.discards[-1:] != (card,):
                raise gin.ParseError(f"{card} is not on top of the discard pile.")
            return gin.Draw("discard")
    try:
        return gin.parse_action(" ".join([_VERBS.get(key, key), *rest]))
    except gin.ParseError as error:
        if "is not an action" not in str(error):  # Then a card or a meld is at fault.
            raise
    if view.phase == gin.Phase.DISCARD and any(char.isdigit() for char in text):
        return gin.Discard(text)  # It was meant for a card, and this says what is wrong with it.
    raise gin.ParseError(f"{brief(text)} is not a move. Type ? to see them all.")


def _card(text: str) -> gin.Card | None:
    with contextlib.suppress(gin.ParseError):
        return gin.Card(text)
    return None
