"""What each move does, once it is known to be legal."""

from typing import Any, cast

from ginrummy import CardSet, Discard, Draw, Meld
from ginrummy._base.quick import copier
from ginrummy.rummy._actions import Action, Layoff, PutDown
from ginrummy.rummy._state import Event, HandState, Phase, held

_evolve = copier(HandState)


def step(state: HandState, action: Action) -> HandState:
    """Make a move that was checked."""
    seat, hand = cast(int, state.turn), held(state)
    match action:
        case Draw():
            return _draw(state, seat, action)
        case PutDown(meld):
            event = Event(seat, "meld", None, meld)
            melds = (*state.melds, meld)
            return _play(state, action, event, hand - meld.cards, melds=melds, has_melded=True)
        case Layoff(card, target):
            melds = tuple(Meld(m.cards | card) if m == target else m for m in state.melds)
            event = Event(seat, "layoff", card, target)
            return _play(state, action, event, hand - card, melds=melds)
        case Discard(card):
            event, discards = Event(seat, "discard", card), (*state.discards, card)
            state = _play(
                state, action, event, hand - card, discards=discards, turns=state.turns + 1
            )
            return state if state.is_over else _next_turn(state, seat)


def _draw(state: HandState, seat: int, action: Draw) -> HandState:
    from_stock = action.pile == "stock"
    card = state.stock[0] if from_stock else state.discards[-1]
    return _play(
        state,
        action,
        Event(seat, "draw_stock" if from_stock else "draw_discard", card),
        held(state) | card,
        stock=state.stock[1:] if from_stock else state.stock,
        discards=state.discards if from_stock else state.discards[:-1],
        just_taken=None if from_stock else card,
        # Only melds and lay-offs make a hand smaller.
        can_go_rummy=len(held(state)) == state.rules.hand_size,
    )


def _play(
    state: HandState, action: Action, event: Event, hand: CardSet, **changes: Any
) -> HandState:
    """Record a move, and replace the player's hand. If it is empty, the player has gone out."""
    return _evolve(
        state,
        log=state._log.then((action, event)),
        hands=tuple(hand if seat == event.seat else old for seat, old in enumerate(state.hands)),
        phase=Phase.DISCARD if hand else Phase.OVER,
        turn=event.seat if hand else None,
        **changes,
    )


def _next_turn(state: HandState, seat: int) -> HandState:
    state = _evolve(state, just_taken=None, has_melded=False)
    if state.turns == state.rules.max_turns or (state.stock_turned and not state.stock):
        return _evolve(state, phase=Phase.OVER, turn=None)
    if not state.stock:
        # Turned over, not shuffled: the bottom discard is the next card drawn.
        pile = state.discards
        state = _evolve(state, stock=pile[:-1], discards=pile[-1:], stock_turned=True)
    return _evolve(state, phase=Phase.DRAW, turn=(seat + 1) % state.rules.players)
