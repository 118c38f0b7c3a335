"""Imagines a whole hand behind one seat's view."""

from __future__ import annotations

import random
from collections.abc import Callable

from ginrummy._base.checks import check_type
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._cards.card import CardsLike
from ginrummy._cards.cardset import CardSet
from ginrummy._hand import actions
from ginrummy._hand.actions import Action, BigGin, Knock, Layoff
from ginrummy._hand.events import Event
from ginrummy._hand.imagining import imagine_deal
from ginrummy._hand.moves import apply
from ginrummy._hand.state import HandState
from ginrummy._hand.views import PlayerView

_TRIES, _TRIES_WITH_NAMED_CARDS = 300, 5
_PLAIN: dict[str, Action] = {
    "pass": actions.PASS,
    "draw_stock": actions.DRAW_STOCK,
    "draw_discard": actions.DRAW_DISCARD,
}


def sample_state(
    view: PlayerView, rng: random.Random, *, opponent: CardsLike | None = None
) -> HandState:
    """Make a full state that the view's seat can't tell from the true one.

    The unseen cards are placed uniformly, with no inference from the opponent's choices.
    The state is a real one, reached by legal moves from a deck: it plays on and saves.

    Args:
        view: What the seat has seen.
        rng: Places the cards.
        opponent: The whole hand that the opponent is to hold now, if you have your own guess.

    Raises:
        GinRummyError: The opponent can't hold that hand, or deal after deal would have made
            their moves illegal. That can happen only while they must knock, or under a veto
            that looks at the mover's cards.

    Examples:
        >>> import random
        >>> mine = gin.view(gin.deal(seed=7), 0)
        >>> gin.view(gin.sample_state(mine, random.Random(1)), 0) == mine
        True
    """
    check_type(view, PlayerView, "view")
    check_type(rng, random.Random, "rng")
    held, tries = None, _TRIES
    if opponent is not None:
        held, tries = _as_held(view, CardSet(opponent)), _TRIES_WITH_NAMED_CARDS
    for _ in range(tries):
        if isinstance(state := play_events(view, imagine_deal(view, rng, held), apply), HandState):
            return state
    raise GinRummyError(
        f"none of {tries} random deals allows the opponent's moves: the opponent must "
        "knock, or a veto ties the moves to hidden cards. Sample at another turn."
    )


def _as_held(view: PlayerView, cards: CardSet) -> CardSet:
    shown = view.shown[1 - view.seat]
    seen = view.opponent_known | (shown.cards if shown else ())
    if view.result and view.knocker == view.seat:
        seen |= [card for card, _ in view.result.layoffs]
    if len(cards) != view.opponent_size or cards - view.unseen != seen:
        raise GinRummyError(
            f"the opponent can't hold {cards or 'nothing'}. They have {view.opponent_size} cards: "
            f"{seen or 'none'} that you have seen, and the rest unseen.",
            argument="opponent",
        )
    return cards


def play_events(
    view: PlayerView, state: HandState, move: Callable[[HandState, Action], HandState]
) -> HandState | int:
    """Play a view's history from an imagined deal, or return the index of an impossible event."""
    for index, event in enumerate(view.history):
        if event.kind == "reshuffle":  # The discard before it has seen to that.
            continue
        try:
            action = _action_behind(event, view, state) if event.seat == state.turn else None
            if action is None:
                return index
            state = move(state, action)
        except IllegalActionError:
            return index
    return state


def _action_behind(event: Event, view: PlayerView, state: HandState) -> Action | None:
    """Find the action that, made in an imagined state, looks to the seat like this event."""
    if event.kind in _PLAIN:
        return _PLAIN[event.kind]
    if event.kind == "discard":
        return None if event.card is None else actions.DISCARDS[event.card.index]
    if (shown := view.shown[event.seat]) is None:
        return None
    rest = state.hands[event.seat] - shown.cards
    if event.kind == "knock":
        return Knock(min(rest), shown.melds) if rest else None
    return BigGin(shown.melds) if event.kind == "big_gin" else Layoff(rest, shown.melds)
