"""Rebuilds a player's view from what that player remembers of a hand.

The moves are made in a real state, in which the cards that the player never saw are arbitrary.
When a move shows one of those, it is first swapped into the place that it came from.
"""

from __future__ import annotations

import bisect
import random
import re
from collections.abc import Sequence
from typing import Any

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, ParseError
from ginrummy._base.text import TASKS, brief, fold
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._cards.cardset import CardSet
from ginrummy._hand import moves as hand_moves
from ginrummy._hand.actions import DRAW_DISCARD, DRAW_STOCK, Action, Discard, Draw, Layoff, Pass
from ginrummy._hand.dealing import arrange_deal, as_cut
from ginrummy._hand.imagining import imagine_deal
from ginrummy._hand.notation import parse_recalled
from ginrummy._hand.state import DISCARD, DRAW, LAST_CHANCE, LAYOFF, OFFER, HandState, evolve
from ginrummy._hand.views import PlayerView, observe
from ginrummy._rules.presets import STANDARD
from ginrummy._rules.ruleset import RuleSet, as_rules
from ginrummy._rules.scoring import by_seat

_STOP_SOONER = "the moves must stop before your opponent shows cards."
_PHASES = {Pass: (OFFER, LAST_CHANCE), Draw: (OFFER, DRAW, LAST_CHANCE), Layoff: (LAYOFF,)}


def view_from(
    hand: CardsLike,
    moves: str | Sequence[Action | str],
    *,
    upcard: CardLike | None = None,
    rules: RuleSet = STANDARD,
    seat: int = 0,
    dealer: int = 1,
    scores: Sequence[int] = (0, 0),
    limit_card: CardLike | None = None,
) -> PlayerView:
    """Make the view of a player who was dealt a hand and saw some moves, as at a real table.

    What the opponent's hidden cards may have decided is taken on trust: that no house rule vetoed
    their moves, and that they could knock after a draw that is only to knock.

    Args:
        hand: The player's cards as they were dealt, the extra card included.
        moves: Both players' moves in order, as a list, or as one text with commas, semicolons or
            line ends. A knock that names its melds needs the list. The player's own draw names
            its card, as in ``draw stock Th``. The moves may stop anywhere before the opponent
            shows cards, and may end with the player's own knock.
        upcard: The card turned up at the deal, if the rules turn one up.
        rules: The rules in force.
        seat: The player's seat.
        dealer: The seat that moves second.
        scores: By seat, as the game stood at the deal.
        limit_card: The card cut, under ``limit_from="second_pack"`` only.

    Raises:
        GinRummyError: An argument is wrong, or a move can't be read or can't have been made.
            Then ``details["move"]`` is its number, from 1.

    Examples:
        >>> moves = "pass, draw discard, discard Ts, draw stock Th"
        >>> seen = gin.view_from("3c 4c 5c 9d 9h Jh Qh Kd 6s 2d", moves, upcard="8s")
        >>> seen.opponent_known, seen.stock_size, str(seen.phase)
        (CardSet('8s'), 30, 'discard')
    """
    seat, dealer = checks.as_seat(seat), checks.as_seat(dealer, "dealer")
    cards, has_extra = CardSet(hand), as_rules(rules).opening == "extra_card"
    size = rules.hand_size + (has_extra and seat != dealer)
    if len(cards) != size:
        message = f"you were dealt {size} cards, not {len(cards)}. Give the hand as it was dealt."
        raise GinRummyError(message, argument="hand")
    if upcard is None and not has_extra:
        message = 'name the card that was turned up at the deal, as in upcard="7s".'
        raise GinRummyError(message, argument="upcard")
    if upcard is not None and not has_extra and upcard in cards:
        message = f"{Card(upcard)} can't be both the upcard and in the hand that you were dealt."
        raise GinRummyError(message, argument="upcard")
    hands, cut = by_seat(seat, cards, CardSet()), as_cut(rules, limit_card)
    state = arrange_deal(
        hands, upcard=upcard, rules=rules, dealer=dealer, seed=0, scores=scores, limit_card=cut
    )
    told, states = _listed(moves), [state]
    for number, move in enumerate(told, 1):
        try:
            action, named = (move, None) if type(move) in hand_moves.MOVES else parse_recalled(move)
            states.append(_after(states[-1], seat, action, named))
        except GinRummyError as error:
            raise _at_move(error, number, move, states[-1].turn, seat) from None
    if _is_impossible(states[-1], seat):
        number = bisect.bisect_left(states, True, key=lambda state: _is_impossible(state, seat))
        why = "that card can't have been there, given what was shuffled and what was drawn since."
        raise _at_move(GinRummyError(why), number, told[number - 1], states[number - 1].turn, seat)
    return hand_moves.view(states[-1], seat)


def _at_move(
    error: GinRummyError, number: int, move: object, turn: int | None, seat: int
) -> GinRummyError:
    who = {seat: ", yours", 1 - seat: ", your opponent's", None: ""}[turn]
    text = brief(str(move) if isinstance(move, Action) else move)
    error.args = (f"move {number} ({text}{who}): {error}",)
    error.details = {**error.details, "move": number}
    return error


def _is_impossible(state: HandState, seat: int) -> bool:
    """Say whether no deal fits. Only after a reshuffle can a swap of hidden cards bring that."""
    try:
        return bool(state._reshuffles) and not imagine_deal(observe(state, seat), random.Random(0))
    except GinRummyError:
        return True


def _listed(moves: object) -> Sequence[Any]:
    if not isinstance(moves, str):
        return checks.check_sequence(moves, "moves")
    texts = [text.strip() for text in re.split(r"[,;\r\n]", moves) if fold(text).strip()]
    if any("melds" in fold(text) for text in texts[:-1]):
        raise ParseError("a knock that names its melds needs the moves as a list.", text=moves)
    return texts


def _after(state: HandState, seat: int, action: Action, named: Card | None) -> HandState:
    if state.turn is None:
        raise GinRummyError("the hand was over before it. Stop sooner.")
    is_own = state.turn == seat
    is_in_time = state.phase in _PHASES.get(type(action), (DISCARD,))
    if not is_own and (state.phase is LAYOFF or not isinstance(action, Pass | Draw | Discard)):
        raise GinRummyError(_STOP_SOONER)
    if not is_in_time or (action == DRAW_STOCK and state.phase is not DRAW):
        task = f"{'you' if is_own else 'your opponent'} had to {TASKS[state.phase]}"
        raise GinRummyError(f"{task}. Is a move missing?")
    if action == DRAW_DISCARD and named not in (None, state.discards[-1]):
        raise GinRummyError(f"the top discard was {state.discards[-1]}, not {named}.", card=named)
    if action == DRAW_STOCK and is_own:
        state = _with_top_of_stock(state, seat, named)
    elif action == DRAW_STOCK and named:
        raise GinRummyError("you did not see that card. Leave it out, unless a move is missing.")
    state = hand_moves.apply(state, action) if is_own else _after_opponents(state, seat, action)
    if state.shown[1 - seat]:  # The counts are compared at the wall.
        raise GinRummyError(_STOP_SOONER)
    return state


def _with_top_of_stock(state: HandState, seat: int, card: Card | None) -> HandState:
    if card is None:
        raise GinRummyError('name the card that you drew, as in "draw stock Th".')
    _check_unseen(state, seat, card, "you can't have drawn")
    return _swapped(state, 1 - seat, card, state.stock[0])


def _after_opponents(state: HandState, seat: int, action: Action) -> HandState:
    """Make the opponent's move, without the checks that would read their arbitrary cards."""
    opponent, seen = 1 - seat, observe(state, seat)
    if isinstance(action, Discard):
        if state.must_knock:
            raise GinRummyError(f"your opponent could take {state.just_taken} only to knock.")
        if action.card not in seen.opponent_known:
            _check_unseen(state, seat, action.card, "your opponent can't have held")
            hidden = state.hands[opponent] - seen.opponent_known
            if not hidden:
                message = f"your opponent held only {seen.opponent_known}, all from the pile."
                raise GinRummyError(message, card=action.card)
            state = _swapped(state, opponent, action.card, next(iter(hidden)))
    return hand_moves.apply_on_trust(state, action, seat)


def _check_unseen(state: HandState, seat: int, card: Card, cannot: str) -> None:
    if card in state.hands[seat]:
        where = "in your hand"
    elif card in state.discards:
        where = "in the discard pile"
    elif card in observe(state, seat).opponent_known:
        where = "in your opponent's hand, taken from the pile"
    else:
        return
    raise GinRummyError(f"{cannot} {card}: it was {where}.", card=card)


def _swapped(state: HandState, opponent: int, one: Card, other: Card) -> HandState:
    """Swap two cards that are each in the stock or in the opponent's hand."""
    theirs, stock = state.hands[opponent], state.stock
    if (one in theirs) != (other in theirs):
        theirs ^= (one, other)
    stock = tuple([other if card is one else one if card is other else card for card in stock])
    return evolve(state, stock=stock, hands=by_seat(opponent, theirs, state.hands[1 - opponent]))
