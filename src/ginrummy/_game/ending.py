"""Ends a game before its target: by agreement, or by a resignation."""

from __future__ import annotations

from typing import TypeVar

import attrs

from ginrummy._base.chain import Chain
from ginrummy._base.checks import check_int
from ginrummy._game.play import check_open
from ginrummy._game.sheet import closed_early
from ginrummy._game.sitting import Sitting, sit_down
from ginrummy._game.state import GameState
from ginrummy._rules.seatings import side_of

G = TypeVar("G", GameState, Sitting)


def end_game(game: G, *, winner: int | None = None) -> G:
    """End a game or a sitting by agreement, as at closing time, and return the same kind.

    Boxes count, and there is no shutout. ``winner`` is the side that gets the game bonus of each
    open sheet: by default, nobody. An unfinished round scores nothing, and is kept in
    :attr:`GameState.abandoned`.

    Raises:
        IllegalActionError: The game is over already.

    Examples:
        >>> game = gin.add_hand(gin.new_game(), gin.tally(3, 21))
        >>> gin.settle(gin.end_game(game, winner=1)).totals
        (38, 100)
    """
    seated = sit_down(game)
    check_open(seated.game, "end it")
    if winner is not None:
        winner = check_int(winner, "winner", 0, len(seated.game.sides) - 1)
    ended = _stop(seated, winner, None)
    return ended if isinstance(game, GameState) else sit_down(ended)


def resign(sitting: G, player: int) -> G:
    """Give up a game or a sitting for a player's side, and return the same kind.

    On each open sheet, that side's total goes down to 0. The other side gets what it would for
    reaching the target: the game bonus, and the shutout if it is due.

    Where there are two other sides, the one with more points wins, or nobody if they are level.
    Under ``hands_to_win``, wins count before points. The game keeps the player in
    :attr:`~GameState.resigned`, and the unfinished round in :attr:`~GameState.abandoned`.

    Raises:
        IllegalActionError: The game is over already.

    Examples:
        >>> game = gin.add_tally(gin.new_game(), 0, 3, 21)
        >>> gin.settle(gin.resign(game, 0)).totals, gin.settle(gin.resign(game, 1)).totals
        ((0, 100), (238, 0))
    """
    seated = sit_down(sitting)
    check_open(seated.game, "resign")
    player = check_int(player, "player", 0, seated.game.rules.players - 1)
    ended = _stop(seated, winner_without(seated.game, player), player)
    return ended if isinstance(sitting, GameState) else sit_down(ended)


def winner_without(game: GameState, player: int) -> int | None:
    """Find the side that wins if a player resigns: the best of the others, if one is."""
    by_wins = game.rules.hands_to_win is not None
    others = {
        side: (game.sheets[0].wins[side] if by_wins else 0, points)
        for side, points in enumerate(game.scores)
        if side != side_of(game.sides, player)
    }
    best = [side for side, standing in others.items() if standing == max(others.values())]
    return best[0] if len(best) == 1 else None


def _stop(seated: Sitting, winner: int | None, resigned: int | None) -> GameState:
    """Close the open sheets, and abandon the round."""
    game = seated.game
    abandoned = [(hand.table, hand.state or hand.result) for hand in game._this_round]
    abandoned += zip(game.tables, seated.hands, strict=True)
    side = None if resigned is None else side_of(game.sides, resigned)
    kept = len(game.hands) - len(game._this_round)
    return attrs.evolve(
        game,
        sheets=tuple(closed_early(sheet, winner, side) for sheet in game.sheets),
        tables=(),
        ended_early=True,
        resigned=resigned,
        abandoned=tuple(sorted(abandoned, key=lambda pair: pair[0].number)),
        replaced=tuple(index for index in game.replaced if index < kept),
        named_winner=winner,
        this_round=(),
        hands=Chain.of(game.hands[:kept]),
        pad=Chain.of(game.pad[:kept]),
    )
