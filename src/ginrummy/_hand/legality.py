"""Which moves are legal. `checking` holds a single move to the same rules."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from ginrummy._base.errors import InvalidRulesError
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import mask_without
from ginrummy._cards.masks import picker
from ginrummy._hand import actions
from ginrummy._hand.actions import (
    BEST_LAYOFF,
    BIG_GIN,
    DRAW_DISCARD,
    DRAW_STOCK,
    PASS,
    Action,
    BigGin,
    Discard,
    Knock,
)
from ginrummy._hand.state import (
    DISCARD,
    DRAW,
    LAST_CHANCE,
    LAYOFF,
    OFFER,
    HandState,
    not_a_state,
)
from ginrummy._hand.steps import after_draw
from ginrummy._hand.views import PlayerView, observe
from ginrummy._rules import hooks
from ginrummy._rules.knocking import cards_to_knock_with, is_big_gin, is_near_a_knock, melds_within

_EITHER_PILE = DRAW_STOCK, DRAW_DISCARD
_discards_of = picker(actions.DISCARDS)
_knocks_of = picker(actions.KNOCKS)


def legal_actions(state: HandState) -> tuple[Action, ...]:
    """List what the seat to move may do. It is empty once the hand is over.

    The order is fixed: pass, draw from the stock, draw from the discard pile, the discards
    and then the knocks by :attr:`Card.index`, big gin, lay-off. A knock, big gin or lay-off
    is listed once, with its choices left to :func:`apply`.

    Raises:
        InvalidRulesError: A house rule vetoes every move.

    Examples:
        >>> gin.legal_actions(gin.deal())
        (Pass(), Draw(pile='discard'))
    """
    if type(state) is not HandState:
        raise not_a_state(state)
    seat = state.turn
    if seat is None:
        return ()
    if state.phase is DISCARD:
        moves = discards_and_knocks(state, seat)
    elif state.phase is LAYOFF:
        return (BEST_LAYOFF,)
    else:
        moves = draws_and_passes(state, seat)
    return _after_vetoes(state, seat, moves) if state.rules._has_veto else moves


def draws_and_passes(state: HandState, seat: int) -> tuple[Action, ...]:
    """List the ways in which a turn may start."""
    if state.phase is DRAW:
        both_passed = state.turns == 0 and state.rules.opening == "upcard"
        if both_passed or (state.must_knock and not _could_knock(state, seat)):
            return (DRAW_STOCK,)
        return _EITHER_PILE
    if state.phase is OFFER:
        return PASS, DRAW_DISCARD
    if state.phase is LAST_CHANCE:
        return (PASS, DRAW_DISCARD) if _could_knock(state, seat) else (PASS,)
    return ()


def discards_and_knocks(state: HandState, seat: int) -> tuple[Action, ...]:
    """List the ways in which a turn may end."""
    rules, hand = state.rules, state.hands[seat]
    throwable = hand.mask
    if state.just_taken is not None and not may_throw_back(state):
        throwable = mask_without(hand, state.just_taken)
    moves: tuple[Action, ...] = () if state.must_knock else _discards_of(throwable)
    if is_near_a_knock(rules, hand, state.knock_limit):
        moves += _knocks_of(cards_to_knock_with(rules, hand, state.knock_limit, among=throwable))
        if is_big_gin(rules, hand):
            moves += (BIG_GIN,)
    return moves


def may_throw_back(state: HandState) -> bool:
    """Say whether the card just taken from the pile may be thrown, as a discard or to knock.

    By default it may not. Under the rule of the fiftieth card, the card that was taken at the
    last chance always may.
    """
    rules = state.rules
    return rules.rediscard != "never" or (state._is_last_chance and rules.wall == "fiftieth_card")


def allowed_knocks(state: HandState, seat: int) -> tuple[Action, ...]:
    """List the knocks, and big gin, that the house rules allow too."""
    moves = discards_and_knocks(state, seat)
    return _not_vetoed(state, seat, tuple([m for m in moves if not isinstance(m, Discard)]))


def _could_knock(state: HandState, seat: int) -> bool:
    """Say whether taking the top discard would allow a knock or big gin."""
    return bool(allowed_knocks(after_draw(state, seat, DRAW_DISCARD), seat))


# The rest is for house rules that override `RuleSet.veto`.


def _after_vetoes(state: HandState, seat: int, moves: tuple[Action, ...]) -> tuple[Action, ...]:
    if allowed := _not_vetoed(state, seat, moves):
        return allowed
    raise InvalidRulesError(
        f"{type(state.rules).__name__}.veto() bars every move of seat {seat} in the "
        f'phase "{state.phase}". It must allow one of: {", ".join(map(str, moves))}.',
        method="veto",
    )


def _not_vetoed(state: HandState, seat: int, moves: tuple[Action, ...]) -> tuple[Action, ...]:
    if not state.rules._has_veto:
        return moves
    view = observe(state, seat)
    return tuple([move for move in moves if best_allowed_way(view, move)])


def best_allowed_way(view: PlayerView, move: Action) -> Action | None:
    """Find the best way to make a listed move that is not vetoed, if there is one."""
    return next((way for way in _ways(view, move) if not hooks.veto(view.rules, view, way)), None)


def _ways(view: PlayerView, move: Action) -> Iterator[Action]:
    """Fill in a move's melds in each legal way, the default first."""
    if not isinstance(move, Knock | BigGin):
        yield move
        return
    card: Card | None = move.card if isinstance(move, Knock) else None
    for melds in melds_within(view.rules, view.hand, card, view.knock_limit if card else 0):
        yield attrs.evolve(move, melds=melds)
