"""The public moves. Each checks the move, and returns the next state."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ginrummy._base.checks import as_seat, check_turn
from ginrummy._base.errors import IllegalActionError
from ginrummy._cards.card import CardLike, CardsLike
from ginrummy._hand import checking, steps
from ginrummy._hand.actions import (
    DRAW_DISCARD,
    PASS,
    Action,
    BigGin,
    Discard,
    Draw,
    Knock,
    Layoff,
    Pass,
    Pile,
)
from ginrummy._hand.legality import legal_actions
from ginrummy._hand.notation import parse_action
from ginrummy._hand.state import DISCARD, HandState, not_a_state, whose_turn
from ginrummy._hand.views import PlayerView, observe
from ginrummy._melds.meld import MeldsLike
from ginrummy._rules.result import HandResult

Check = Callable[[HandState, int, Any], Action]
Step = Callable[[HandState, int, Any], HandState]

MOVES: dict[type, tuple[Check, Step]] = {
    Pass: (checking.check_draw_or_pass, steps.after_pass),
    Draw: (checking.check_draw_or_pass, steps.after_draw),
    Discard: (checking.check_throw, steps.after_discard),
    Knock: (checking.check_knock, steps.after_knock),
    BigGin: (checking.check_big_gin_move, steps.after_big_gin),
    Layoff: (checking.check_layoff, steps.after_layoff),
}


def apply(state: HandState, action: Action | str, *, seat: int | None = None) -> HandState:
    """Make any move, given as an action or as its text.

    Args:
        state: The hand.
        action: The move.
        seat: Who asks for it. A server should always say, so that a move out of turn is
            refused before anything is told of the mover's cards. The named moves, such as
            :func:`knock`, take it that the right seat asks.

    Raises:
        IllegalActionError: The move is not legal, or not this seat's.
        ParseError: The text is no action.

    Examples:
        >>> state = gin.apply(gin.deal(), "pass", seat=0)
        >>> gin.apply(state, gin.Pass(), seat=0)
        Traceback (most recent call last):
        ginrummy.IllegalActionError: seat 0 can't move now: it is seat 1's turn.
    """
    if type(state) is not HandState:
        raise not_a_state(state)
    if seat is not None:
        check_turn(state.turn, as_seat(seat))
    move: Any = action if type(action) in MOVES else parse_action(action)  # type: ignore[arg-type]
    mover = state.turn
    if mover is None:
        raise checking.wrong_phase(state, move)
    check, step = MOVES[type(move)]
    filled_in = check(state, mover, move)
    if state.rules._has_veto:
        filled_in = checking.check_veto(state, mover, move, filled_in)
    return step(state, mover, filled_in)


def apply_on_trust(state: HandState, action: Action, seat: int) -> HandState:
    """Make a move that a seat saw, in a state in which its opponent's cards are made up.

    The real cards may have decided a veto, or allowed a draw that is only to knock. Made-up cards
    can't be held to either, so neither is checked.
    """
    check, step = MOVES[type(action)]
    to_knock = state.must_knock and state.phase is not DISCARD and action == DRAW_DISCARD
    if not to_knock or state.mover == seat:
        action = check(state, state.mover, action)
    return step(state, state.mover, action)


def pass_turn(state: HandState) -> HandState:
    """Decline the first upcard, or the last chance.

    Raises:
        IllegalActionError: Nothing is on offer.

    Examples:
        >>> state = gin.pass_turn(gin.pass_turn(gin.deal()))
        >>> gin.legal_actions(state)
        (Draw(pile='stock'),)
    """
    return apply(state, PASS)


def draw(state: HandState, pile: Pile) -> HandState:
    """Take the top card of the ``"stock"`` or of the ``"discard"`` pile.

    Raises:
        IllegalActionError: It is not time to draw, or that pile is closed.

    Examples:
        >>> state = gin.draw(gin.deal(), "discard")
        >>> state.upcard in state.hands[0]
        True
    """
    return apply(state, Draw(pile))


def discard(state: HandState, card: CardLike) -> HandState:
    """Throw a card face up, which ends the turn.

    Raises:
        IllegalActionError: It is not time to discard, the card is not held or was just
            taken, or the player must knock.

    Examples:
        >>> state = gin.draw(gin.arrange_deal(["Ks", ""]), "discard")
        >>> gin.discard(state, "K♠").discards
        (Card('Ks'),)
    """
    return apply(state, Discard(card))


def knock(state: HandState, card: CardLike, melds: MeldsLike | None = None) -> HandState:
    """Throw a card face down and show melds. The defender's :func:`layoff` comes next.

    Args:
        state: The hand, after the draw.
        card: The card to throw.
        melds: What to show, which is what counts. By default, melds that leave the least
            deadwood and, among equals, that the fewest outside cards would extend.

    Raises:
        IllegalActionError: It is not time to knock, the card is not held or was just taken,
            the melds are wrong, or they leave too much.

    Examples:
        >>> state = gin.arrange_deal(["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", ""], upcard="7h")
        >>> state = gin.draw(state, "discard")
        >>> print(gin.knock(state, "Qd").history[-1])
        knock Qd melds 9c Tc Jc / Kc Kd Ks / 5h 6h 7h
    """
    return apply(state, Knock(card, melds))


def big_gin(state: HandState, melds: MeldsLike | None = None) -> HandState:
    """Meld every card after the draw, and throw none. The :func:`layoff` still comes next.

    Raises:
        IllegalActionError: The rules have no big gin, it is not time, or a card is left over.

    Examples:
        >>> hands = ["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", ""]
        >>> state = gin.draw(gin.arrange_deal(hands, upcard="4c", rules=gin.MODERN), "discard")
        >>> str(gin.score(gin.layoff(gin.big_gin(state))).outcome)
        'big_gin'
    """
    return apply(state, BigGin(melds))


def layoff(
    state: HandState, cards: CardsLike | None = None, melds: MeldsLike | None = None
) -> HandState:
    """Answer a knock, which ends the hand. It follows every knock, gin too.

    Args:
        state: The hand, after a knock or big gin.
        cards: What to lay off, in any order; ``()`` for none. By default, the best.
        melds: The defender's own melds. By default, the best. With neither part given, the
            two are found together.

    Raises:
        IllegalActionError: Nobody has knocked, a card is not held or does not fit, or the
            melds are wrong.

    Examples:
        >>> hands = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 9h 2c 2d 2s 4s 5s 6s Qh As"]
        >>> state = gin.knock(gin.draw(gin.arrange_deal(hands, upcard="7h"), "discard"), "Qd")
        >>> print(gin.layoff(state).history[-1])
        layoff 8h 9h melds 2c 2d 2s / 4s 5s 6s
    """
    return apply(state, Layoff(cards, melds))


def score(state: HandState) -> HandResult:
    """Score a hand that is over.

    Raises:
        IllegalActionError: The hand is not over.

    Examples:
        >>> hands = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 9h 2c 2d 2s 4s 5s 6s Qh As"]
        >>> state = gin.knock(gin.draw(gin.arrange_deal(hands, upcard="7h"), "discard"), "Qd")
        >>> result = gin.score(gin.layoff(state))
        >>> result.winner, result.points, result.deadwood
        (0, 8, (3, 11))
    """
    if type(state) is not HandState:
        raise not_a_state(state)
    if state.result is None:
        raise IllegalActionError(
            f"can't score a hand that is not over: {whose_turn(state.turn, state.phase)}.",
            "hand_not_over",
            turn=state.turn,
            phase=state.phase,
        )
    return state.result


def view(state: HandState, seat: int) -> PlayerView:
    """Gather all that a seat has seen, and nothing else: safe to send to that player.

    Raises:
        GinRummyError: The seat is not 0 or 1.
        InvalidRulesError: A house rule vetoes every move of this seat.

    Examples:
        >>> state = gin.draw(gin.arrange_deal(["", ""], upcard="7h"), "discard")
        >>> waiting = gin.view(state, 1)
        >>> waiting.opponent_known, waiting.legal_actions, len(waiting.unseen)
        (CardSet('7h'), (), 41)
    """
    if type(state) is not HandState:
        raise not_a_state(state)
    if type(seat) is not int or not 0 <= seat <= 1:
        seat = as_seat(seat)
    return observe(state, seat, legal_actions(state) if seat == state.turn else ())
