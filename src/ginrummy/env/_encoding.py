"""Actions as numbers, and views as arrays.

Trained policies depend on every detail here, so any change needs a new `NAME`.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import ginrummy as gin
from ginrummy import Action, Discard, Draw, Phase, PlayerView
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
_COUNT = len(ACTIONS)
_ACTION_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}
_FIRST_DRAW, _FIRST_DISCARD = _ACTION_NUMBERS[Draw("stock")], _ACTION_NUMBERS[Discard("Ac")]
_MASK_TYPE = np.dtype(np.int8)

_SIZE = 11 * 52 + 13
_DECK = gin.DECK.mask
_PHASE_BITS = {phase: 1 << 11 * 52 + number for number, phase in enumerate(Phase)}

# Calls to NumPy are most of the cost of a step, so there are few: the rows are the bits of one
# integer, and a table turns each of its bytes into eight floats.
_BYTE = np.dtype(np.uint8)
_BITS_OF_BYTE = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.float32)
_write_numbers: Callable[..., None] = struct.Struct("7f").pack_into
_NUMBERS_OFFSET = (_SIZE - 7) * _BITS_OF_BYTE.itemsize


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
    return _ACTION_NUMBERS[action.as_listed()]


def as_action(action: object) -> Action | str:
    """Look up an action's number. An action or its text is returned as it is."""
    if type(action) is int and 0 <= action < _COUNT:
        return ACTIONS[action]
    if isinstance(action, Action | str):
        return action
    return ACTIONS[check_int(action, "an action", 0, _COUNT - 1)]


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
    return {"observation": features(view), "action_mask": action_mask(view.legal_actions)}


def features_space() -> spaces.Space[Any]:
    """Make the space of what `features` returns."""
    return spaces.Box(0, 1, (_SIZE,), np.float32)


def observation_space() -> spaces.Dict:
    """Make the space of what `encode` returns."""
    mask_space = spaces.Box(0, 1, (len(ACTIONS),), np.int8)
    return spaces.Dict(observation=features_space(), action_mask=mask_space)


def action_mask(legal_actions: tuple[Action, ...]) -> NDArray[np.int8]:
    """Return a 1 for each legal action, and a 0 for the others."""
    mask = bytearray(_COUNT)
    for action in legal_actions:
        if type(action) is Discard:  # For the usual moves, a sum is quicker than a hash.
            mask[_FIRST_DISCARD + action.card.index] = 1
        elif type(action) is Draw:
            mask[_FIRST_DRAW + (action.pile == "discard")] = 1
        else:
            mask[_ACTION_NUMBERS[action]] = 1
    return np.frombuffer(mask, _MASK_TYPE)


def features(view: PlayerView) -> NDArray[np.float32]:
    """Return the observation, in the layout that the guide gives."""
    rows = np.frombuffer(_rows(view).to_bytes(_SIZE // 8 + 1, "little"), _BYTE)
    values = _BITS_OF_BYTE.take(rows, 0)
    rules, seat = view.rules, view.seat
    limit, target, max_turns = view.knock_limit, rules.target, rules.max_turns
    mine, theirs = view.scores[seat], view.scores[1 - seat]
    _write_numbers(
        values,
        _NUMBERS_OFFSET,
        view.turn == seat,
        view.dealer == seat,
        view.stock_size / 52,
        limit / 100 if limit < 100 else 1.0,
        view.turns / max_turns if max_turns else 0.0,
        mine / target if mine < target else 1.0,
        theirs / target if theirs < target else 1.0,
    )
    return values.ravel()[:_SIZE]


def _rows(view: PlayerView) -> int:
    """Return the eleven rows of cards and then the phase, as 52 bits each."""
    hand, known, unseen = view.hand.mask, view.opponent_known.mask, view.unseen.mask
    top = 1 << view.discards[-1].index if view.discards else 0
    if view.knocker is None and view.result is None:
        pile, melded = _DECK ^ (hand | known | unseen), 0
    else:  # The knock card and the shown cards have been seen too, and are not on the pile.
        pile = sum(1 << card.index for card in view.discards)
        melded = sum(meld.cards.mask for shown in view.shown if shown for meld in shown.melds)
    public, discarded, their_discards, declined = view._pile_marks()  # noqa: SLF001
    return (
        hand
        | top << 52
        | (pile ^ top) << 2 * 52
        | known << 3 * 52
        | unseen << 4 * 52
        | (hand & public) << 5 * 52  # What it took from the pile and still holds.
        | discarded << 6 * 52
        | their_discards << 7 * 52
        | declined << 8 * 52
        | (0 if view.limit_card is None else 1 << 9 * 52 + view.limit_card.index)
        | melded << 10 * 52
        | _PHASE_BITS[view.phase]
    )
