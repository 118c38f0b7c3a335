"""Actions as numbers, and views as arrays.

Trained policies depend on every detail here, so any change needs a new `NAME`.
"""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import ginrummy as gin
from ginrummy import Action, Discard, Phase, PlayerView
from ginrummy._base.checks import check_int, check_type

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
_FIRST_DISCARD = _NUMBERS[Discard("Ac")]

_BITS = [1 << index for index in range(52)]
_PHASE_BITS = {phase: 1 << number for number, phase in enumerate(Phase)}
_FLAGS = 11 * 52 + 8  # The values that are 0 or 1: the rows of cards, the phase, turn and dealer.
_SIZE = _FLAGS + 5


def action_number(action: Action | str) -> int:
    """Return the number of an action in :data:`ACTIONS`.

    A knock, big gin or lay-off from a hand's history has its melds filled in. It gets the same
    number as the one that leaves them open.

    Raises:
        GinRummyError: It is not an action, nor the text of one.

    Examples:
        >>> env.action_number("draw stock"), env.action_number(gin.Knock("Ac", "4h 5h 6h"))
        (1, 55)
    """
    if not isinstance(action, Action):
        action = gin.parse_action(action)
    return _NUMBERS[action.as_listed()]


def as_action(action: object) -> Action | str:
    """Look up an action's number. An action or its text is returned as it is."""
    if type(action) is not int and isinstance(action, Action | str):
        return action
    return ACTIONS[check_int(action, "an action", 0, len(ACTIONS) - 1)]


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
    check_type(view, PlayerView, "view")
    return {"observation": features(view), "action_mask": action_mask(view)}


def features_space() -> spaces.Space[Any]:
    """Make the space of what `features` returns."""
    return spaces.Box(0, 1, (_SIZE,), np.float32)


def observation_space() -> spaces.Dict:
    """Make the space of what `encode` returns."""
    mask_space = spaces.Box(0, 1, (len(ACTIONS),), np.int8)
    return spaces.Dict(observation=features_space(), action_mask=mask_space)


def action_mask(view: PlayerView) -> NDArray[np.int8]:
    """Return a 1 for each legal action, and a 0 for the others."""
    mask = bytearray(len(ACTIONS))
    for action in view.legal_actions:
        # Most are discards, whose numbers are quicker to work out than to look up.
        mask[
            _FIRST_DISCARD + action.card.index if type(action) is Discard else _NUMBERS[action]
        ] = 1
    return np.frombuffer(mask, np.int8)


def features(view: PlayerView) -> NDArray[np.float32]:
    """Return the observation, in the layout that the guide gives."""
    seat, rules = view.seat, view.rules
    # A NumPy call costs more than all of this, so the flags are gathered in one integer.
    bits = _PHASE_BITS[view.phase] | (view.turn == seat) << 6 | (view.dealer == seat) << 7
    for row in reversed(_card_rows(view)):
        bits = bits << 52 | row
    packed = np.frombuffer(bits.to_bytes(_SIZE // 8 + 1, "little"), np.uint8)
    values = np.unpackbits(packed, count=_SIZE, bitorder="little").astype(np.float32)
    values[_FLAGS:] = (
        view.stock_size / 52,
        min(view.knock_limit / 100, 1.0),
        min(view.turns / rules.max_turns, 1.0) if rules.max_turns else 0.0,
        min(view.scores[seat] / rules.target, 1.0),
        min(view.scores[1 - seat] / rules.target, 1.0),
    )
    return values


def _card_rows(view: PlayerView) -> list[int]:
    mine, theirs = view.seat, 1 - view.seat
    hand, discarded = view.hand.mask, view.discarded
    pile = top = melded = 0
    for card in view.discards:
        pile, top = pile | top, _BITS[card.index]
    if view.knocker is not None:
        melded = sum(meld.cards.mask for shown in view.shown if shown for meld in shown.melds)
    return [
        hand,
        top,
        pile,
        view.opponent_known.mask,
        view.unseen.mask,
        hand & view.taken[mine].mask,
        discarded[mine].mask,
        discarded[theirs].mask,
        view.declined[theirs].mask,
        0 if view.upcard is None else _BITS[view.upcard.index],
        melded,
    ]
