"""What a player or a spectator may see of a whole game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias, cast

import attrs

from ginrummy._base.checks import check_int
from ginrummy._base.outer import ForPydantic
from ginrummy._base.quick import LazyTuple
from ginrummy._game.settlement import Settlement, settle
from ginrummy._game.sitting import Sitting, ready
from ginrummy._game.state import AddedHand, PadRow
from ginrummy._hand.moves import view
from ginrummy._hand.public_view import PublicView, public_view
from ginrummy._hand.state import HandState
from ginrummy._hand.views import PlayerView
from ginrummy._rules.ruleset import RuleSet
from ginrummy._rules.seatings import side_of
from ginrummy._rules.values import Table

Played: TypeAlias = list[tuple[Table, HandState | None]]


@attrs.frozen
class GameView(ForPydantic):
    """All that one reader may know of a game, and nothing else. :func:`game_view` makes one.

    Attributes:
        player: Whose view it is, or ``None`` for a spectator's.
        side: That player's side.
        names: By player.
        sides: By side, its players.
        rules: The rules in force.
        round: The round in play, from 0. Once the game is over, how many were finished.
        to_move: The players who may move.
        scores: Hand points by side, as in :attr:`GameState.scores`.
        pad: The score pad: a row for each hand.
        hand: The player's view of their own hand. ``None`` for whoever has no seat in this round.
        tables: Each table of this round, finished or not, with what lies open on it. That is
            ``None`` where only a result was added.
        last_round: The same, for the round that was finished last.
        settlement: The totals and payments, once the game is over.
        dealer: The player who deals this round, and who may sit out. ``None`` in a view read from
            record format 2. It plays no part in equality.
        resigned: The player who resigned, if one did. It plays no part in equality.
    """

    player: int | None
    side: int | None
    names: tuple[str, ...]
    sides: tuple[tuple[int, ...], ...]
    rules: RuleSet
    round: int
    to_move: tuple[int, ...]
    scores: tuple[int, ...]
    pad: tuple[PadRow, ...]
    hand: PlayerView | None
    tables: tuple[tuple[Table, PublicView | None], ...]
    last_round: tuple[tuple[Table, PublicView | None], ...]
    settlement: Settlement | None
    dealer: int | None = attrs.field(default=None, eq=False)
    resigned: int | None = attrs.field(default=None, eq=False)


LazyTuple(GameView, "pad")


def game_view(sitting: Sitting, player: int | None = None) -> GameView:
    """Gather what a player may know of a game, or with ``None`` what a spectator may.

    It is safe to send to that reader. It has no seed, and no hand but the player's own.

    Raises:
        GinRummyError: There is no such player.

    Examples:
        >>> sitting = gin.sit_down(gin.new_game(gin.THREE_PLAYER, dealer=0))
        >>> seen = gin.game_view(sitting, 1)
        >>> seen.to_move, len(seen.hand.hand)
        ((1,), 10)
        >>> gin.game_view(sitting, 0).hand is None  # The dealer sits out.
        True
    """
    sitting = ready(sitting)
    game, own = sitting.game, None
    in_play = dict(zip(sitting._players, sitting.hands, strict=True))
    played = _played(game._this_round) + [(table, in_play[table.players]) for table in game.tables]
    if player is not None:
        player = check_int(player, "player", 0, game.rules.players - 1)
        for table, hand in played:
            if hand is not None and player in table.players:
                own = view(hand, table.players.index(player))
    return GameView(
        player=player,
        side=None if player is None else side_of(game.sides, player),
        names=game.names,
        sides=game.sides,
        rules=game.rules,
        round=game.round,
        to_move=sitting.to_move,
        scores=game.scores,
        pad=cast("tuple[PadRow, ...]", game._pad),
        hand=own,
        tables=_lying_open(played),
        last_round=_lying_open(_played(game.last_round)),
        settlement=settle(game) if game.is_over else None,
        dealer=game.dealer,
        resigned=game.resigned,
    )


def _played(hands: Iterable[AddedHand]) -> Played:
    return [(hand.table, hand.state) for hand in hands]


def _lying_open(played: Played) -> tuple[tuple[Table, PublicView | None], ...]:
    in_order = sorted(played, key=lambda pair: pair[0].number)
    return tuple((table, public_view(hand) if hand else None) for table, hand in in_order)
