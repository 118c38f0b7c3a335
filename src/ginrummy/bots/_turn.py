"""What every bot is given, and the checks on it."""

import random
from collections.abc import Callable
from typing import TypeAlias

from ginrummy._base.checks import check_type
from ginrummy._base.errors import IllegalActionError
from ginrummy._hand.actions import Action
from ginrummy._hand.state import whose_turn
from ginrummy._hand.views import PlayerView

Bot: TypeAlias = Callable[[PlayerView, random.Random], Action]


def moves_of(view: PlayerView) -> tuple[Action, ...]:
    """Require the view of a seat that is to move, and list its moves."""
    if not check_type(view, PlayerView, "view").legal_actions:
        raise IllegalActionError(
            f"seat {view.seat} has no move to choose: {whose_turn(view.turn, view.phase)}. "
            "Ask with the view of the seat to move.",
            "hand_over" if view.turn is None else "out_of_turn",
        )
    return view.legal_actions


def check_turn(view: PlayerView, rng: random.Random) -> tuple[Action, ...]:
    """Check a bot's two arguments, and list its moves."""
    check_type(rng, random.Random, "rng")
    return moves_of(view)
