"""Actions as numbers, and views as arrays.

Trained policies depend on every detail here, so any change needs a new `NAME`.
"""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import ginrummy as gin
from ginrummy import Action, Phase, PlayerView
from ginrummy._base.checks import check_type

NAME = "ginrummy_v0"

ACTIONS: tuple[Action, ...] = (
    gin.Pass(),
    gin.Draw("stock"),
    gin.Draw("discard"),
    *map(gin.Discard, gin.DECK),
    *map(gin.Knock, gin.DECK),
    gin.BigGin(),
    gin.Layoff(),
)
_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}

_SIZE = 11 * 52 + 13
_PLACES = np.arange(52, dtype=np.int64)


def encode(view: PlayerView) -> dict[str, NDArray[Any]]:
    """Make the ``"observation"`` and the ``"action_mask"`` that the environment gives for a view.

    With it and :data:`ACTIONS`, a trained policy is a bot. :doc:`/guides/env` has the layout.

    Raises:
        GinRummyError: It is not a view.

    Examples:
        >>> seen = env.encode(gin.view(gin.deal(), 0))
        >>> seen["observation"].shape
        (585,)
        >>> [str(env.ACTIONS[number]) for number in seen["action_mask"].nonzero()[0]]
        ['pass', 'draw discard']
    """
    masks = np.array(_card_rows(check_type(view, PlayerView, "view")), dtype=np.int64)
    cards = (masks[:, None] >> _PLACES & 1).ravel()
    legal = np.zeros(len(ACTIONS), dtype=np.int8)
    legal[[_NUMBERS[action] for action in view.legal_actions]] = 1
    return {
        "observation": np.concatenate([cards, _numbers(view)], dtype=np.float32),
        "action_mask": legal,
    }


def observation_space() -> spaces.Dict:
    """Make the space of what `encode` returns."""
    return spaces.Dict(
        observation=spaces.Box(0, 1, (_SIZE,), np.float32),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )


def _card_rows(view: PlayerView) -> list[int]:
    mine, theirs = view.seat, 1 - view.seat
    thrown, taken, declined = [0, 0], [0, 0], [0, 0]
    upcard = on_offer = 1 << view.upcard.index if view.upcard else 0
    for event in view.history:
        if event.kind in ("pass", "draw_stock"):
            declined[event.seat] |= on_offer
        elif event.kind == "draw_discard":
            taken[event.seat] |= on_offer
        elif event.kind == "discard" and event.card is not None:
            on_offer = 1 << event.card.index
            thrown[event.seat] |= on_offer
    return [
        view.hand.mask,
        sum([1 << card.index for card in view.discards[-1:]]),
        sum([1 << card.index for card in view.discards[:-1]]),
        view.opponent_known.mask,
        view.unseen.mask,
        view.hand.mask & taken[mine],
        thrown[mine],
        thrown[theirs],
        declined[theirs],
        upcard,
        sum(meld.cards.mask for shown in view.shown if shown for meld in shown.melds),
    ]


def _numbers(view: PlayerView) -> list[float]:
    rules, turns = view.rules, sum(event.kind == "discard" for event in view.history)
    numbers = [
        *(view.phase is phase for phase in Phase),
        view.turn == view.seat,
        view.dealer == view.seat,
        view.stock_size / 52,
        view.knock_limit / 100,
        turns / rules.max_turns if rules.max_turns else 0,
        view.scores[view.seat] / rules.target,
        view.scores[1 - view.seat] / rules.target,
    ]
    return [min(number, 1.0) for number in numbers]
