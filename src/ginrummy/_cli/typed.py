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
score, rules        show the score, or the rules
resign              give up the game (not in Cowboy Gin)
q, quit             stop
To choose your melds: k 9c melds 7c 7d 7s / 4h 5h 6h"""

_STOCK = {"s", "stock", "deck"}
_PILE = {"t", "take", "discard", "discards", "pile", "upcard"}
_FILLERS = {"the", "from", "with"}


def read_move(text: str, view: gin.PlayerView) -> gin.Action:
    """Find the move that a line means, or say why it means none."""
    # A card comes first, so "k h" is the king of hearts and "d 7" the seven of diamonds.
    words = [word for word in fold(text).split() if word not in _FILLERS] or [""]
    with contextlib.suppress(gin.ParseError):
        return gin.Discard(" ".join(words))
    match words:
        case ["p"]:
            return gin.Pass()
        case ["d" | "draw"] if view.phase != gin.Phase.DISCARD:
            raise gin.ParseError("which pile? Type s for the stock, or t to take the discard.")
        case ["d" | "discard" | "throw"] if view.phase == gin.Phase.DISCARD:
            raise gin.ParseError('which card? Type it, as in "7h".')
        case ["k" | "knock" | "gin"]:
            raise gin.ParseError('name the card that you throw to knock, as in "k 7h".')
        case [pile] | ["d" | "draw" | "t" | "take", pile] if pile in _STOCK | _PILE:
            return gin.Draw("stock" if pile in _STOCK else "discard")
        case ["draw" | "t" | "take", *card] if card:
            if view.discards[-1:] != (wanted := gin.Card(" ".join(card)),):
                raise gin.ParseError(f"{wanted} is not on top of the discard pile.")
            return gin.Draw("discard")
        case ["d" | "discard" | "throw", *card] if card:
            return gin.Discard(" ".join(card))
        case ["k" | "knock" | "gin", *rest]:
            return gin.parse_action(" ".join(["knock", *rest]))
        case ["l", *rest]:
            return gin.parse_action(" ".join(["layoff", *rest]))
        case [verb, *_] if verb.startswith(("pass", "big", "lay")):
            return gin.parse_action(" ".join(words))
    if view.phase == gin.Phase.DISCARD and any(char.isdigit() for char in text):
        return gin.Discard(text)  # It was meant for a card, and this says what is wrong with it.
    raise gin.ParseError(f"{brief(text)} is not a move. Type ? to see them all.")
