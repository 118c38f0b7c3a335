"""The public moves. Each checks the move, and returns the next state."""

from __future__ import annotations

from typing import Any, Literal

from ginrummy import Discard, Draw
from ginrummy._base.checks import check_int, check_turn
from ginrummy._cards.card import CardLike, CardsLike
from ginrummy.rummy._actions import Action, Layoff, PutDown, parse_action
from ginrummy.rummy._legality import check
from ginrummy.rummy._state import HandState, as_state
from ginrummy.rummy._steps import step


def apply(state: HandState, action: Action | str, *, seat: int | None = None) -> HandState:
    """Make any move, given as an action or as its text.

    A server should pass the ``seat`` that asks to move, as for :func:`ginrummy.apply`.

    Raises:
        IllegalActionError: The move is not legal, or not this seat's.
        ParseError: The text is not an action.

    Examples:
        >>> rummy.apply(rummy.deal(), "draw stock", seat=1)
        Traceback (most recent call last):
        ginrummy.IllegalActionError: seat 1 can't move now: it is seat 0's turn.
    """
    last = as_state(state).rules.players - 1
    if seat is not None:
        check_turn(state.turn, check_int(seat, "seat", 0, last))
    move: Any = action
    if type(move) not in (Draw, PutDown, Layoff, Discard):  # A subclass could not be saved.
        move = parse_action(move)
    return step(state, check(state, move))


def draw(state: HandState, pile: Literal["stock", "discard"]) -> HandState:
    """Take the top card of the ``"stock"`` or of the ``"discard"`` pile, which starts a turn.

    Raises:
        IllegalActionError: It is not time to draw.

    Examples:
        >>> len(rummy.draw(rummy.deal(), "stock").hands[0])
        8
    """
    return apply(state, Draw(pile))


def meld(state: HandState, cards: CardsLike) -> HandState:
    """Put one set or run on the table.

    Raises:
        IllegalActionError: The player has not drawn, the cards are not held or are not a meld,
            or it is the second meld of a turn where the rules allow only one.

    Examples:
        >>> state = rummy.draw(rummy.arrange_deal(["9c 9d 9s", ""]), "stock")
        >>> rummy.meld(state, "9♣ 9♦ 9♠").melds
        (Meld('9c 9d 9s'),)
    """
    return apply(state, PutDown(cards))


def layoff(state: HandState, card: CardLike, meld: CardsLike | None = None) -> HandState:
    """Add one card to a meld on the table, whoever put it there.

    Give the ``meld``, as it lies in :attr:`HandState.melds`, only if the card fits several.

    Raises:
        IllegalActionError: The player has not drawn, the card is not held or does not fit,
            the meld is not on the table, or several fit and none is named.

    Examples:
        >>> state = rummy.draw(rummy.arrange_deal(["4h 5h 6h 7h", ""]), "stock")
        >>> rummy.layoff(rummy.meld(state, "4h 5h 6h"), "7h").melds
        (Meld('4h 5h 6h 7h'),)
    """
    return apply(state, Layoff(card, meld))


def discard(state: HandState, card: CardLike) -> HandState:
    """Throw a card face up, which ends the turn.

    Raises:
        IllegalActionError: The player has not drawn, or the card is not held, or it was just
            taken from the discard pile and is not the last one held.

    Examples:
        >>> state = rummy.draw(rummy.arrange_deal(["Ks", ""]), "discard")
        >>> rummy.discard(state, "Ks").turn
        1
    """
    return apply(state, Discard(card))
