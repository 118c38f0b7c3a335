"""A game together with its hands in play, and the functions that play it by player."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import IllegalActionError
from ginrummy._base.quick import maker
from ginrummy._base.text import listed
from ginrummy._game.play import add_hand, check_open, deal_next
from ginrummy._game.state import GameState
from ginrummy._hand.actions import Action
from ginrummy._hand.moves import apply
from ginrummy._hand.state import HandState

if TYPE_CHECKING:  # A bare `Sitting` is one of Gin, but Python 3.11 has no defaults to say so.
    import typing_extensions

    G = typing_extensions.TypeVar("G", default=GameState)
    H = typing_extensions.TypeVar("H", default=HandState)
else:
    G, H = TypeVar("G"), TypeVar("H")


@attrs.frozen(init=False)
class Sitting(Generic[G, H]):
    """A game with its hands in play: all that a server must save to carry on after a restart.

    :func:`sit_down` makes one, and :func:`play` makes each next one. It can also hold a game of
    Basic Rummy, to be saved, but those functions are for Gin.

    Attributes:
        game: The game, with the hands that have been added to it.
        hands: The hands that are dealt and not yet added, in the order given. They may be over.

    Raises:
        GinRummyError: A hand is not a deal for which the game waits, or two are from one table.

    Examples:
        >>> game = gin.new_game(seed=7)
        >>> sitting = gin.Sitting(game, [gin.pass_turn(gin.deal_next(game))])
        >>> sitting.hands[0].history
        (Pass(),)
    """

    game: G
    hands: tuple[H, ...]
    _players: tuple[tuple[int, ...], ...] = attrs.field(init=False, eq=False, repr=False)

    # Without `tuple[()]`, pyright infers from the default that `H` is `Never`.
    def __init__(self, game: G, hands: tuple[()] | Sequence[H] = ()) -> None:
        hands = checks.check_sequence(hands, "hands")
        if isinstance(game, type) or not hasattr(game, "check_hands"):
            raise checks.wrong("game", "a GameState", game)
        self.__attrs_init__(game, hands)
        object.__setattr__(self, "_players", game.check_hands(hands))

    @property
    def to_move(self) -> tuple[int, ...]:
        """The players who may move: one for each hand in play."""
        hands: tuple[Any, ...] = self.hands
        seated = zip(self._players, hands, strict=True)
        return tuple([players[hand.turn] for players, hand in seated if not hand.is_over])

    @property
    def is_over(self) -> bool:
        """Whether the game is over, and can be settled."""
        game: Any = self.game
        return bool(game.is_over)


_sitting: Callable[..., Sitting] = maker(Sitting)
"""Make a sitting from a game, hands and their players, which are known to agree."""


def _seated(game: GameState, in_play: dict[tuple[int, ...], HandState]) -> Sitting:
    """Make a sitting from the hands in play, by their players, and deal where a table has none."""
    hands = [in_play.get(table.players) or deal_next(game, table.number) for table in game.tables]
    return _sitting(game, tuple(hands), tuple(table.players for table in game.tables))


def sit_down(game: GameState | Sitting) -> Sitting:
    """Deal at every table that waits, so that the game can be played with :func:`play`.

    Given a :class:`Sitting`, it first adds the hands that are over, and keeps the others.

    Examples:
        >>> sitting = gin.sit_down(gin.new_game(gin.PARTNERSHIP, dealer=0))
        >>> sitting.to_move
        (1, 3)
    """
    if isinstance(game, GameState):
        return _seated(game, {})
    if not isinstance(game, Sitting) or not isinstance(game.game, GameState):
        raise checks.wrong("game", "a GameState of Gin, or a Sitting that has one", game)
    sitting, game, in_play = game, game.game, {}
    for players, hand in zip(sitting._players, sitting.hands, strict=True):
        if hand.is_over:
            game = add_hand(game, hand)
        else:
            in_play[players] = hand
    return _seated(game, in_play)


def ready(sitting: Sitting) -> Sitting:
    """Require a sitting, and bring it up to date: one that was put together by hand may not be."""
    if not isinstance(sitting, Sitting):
        raise checks.wrong("sitting", "a Sitting, from sit_down() or play()", sitting)
    game, hands = sitting.game, sitting.hands
    if type(game) is not GameState or len(hands) < len(game.tables):
        return sit_down(sitting)
    for hand in hands:
        if hand.turn is None:
            return sit_down(sitting)
    return sitting


def play(sitting: Sitting, action: Action | str, *, player: int) -> Sitting:
    """Make a player's move. If it ends a hand, the hand is added and the next round is dealt.

    Raises:
        IllegalActionError: The game is over, it is not that player's turn, or the move is
            not legal.
        ParseError: The text is no action.

    Examples:
        >>> sitting = gin.sit_down(gin.new_game(gin.THREE_PLAYER, dealer=0))
        >>> gin.play(sitting, "pass", player=1).to_move
        (2,)
    """
    sitting = ready(sitting)
    game, hands = sitting.game, sitting.hands
    player = checks.check_int(player, "player", 0, game.rules.players - 1)
    for place, hand in enumerate(hands):
        if sitting._players[place][hand.turn or 0] == player:
            hand = apply(hand, action)
            moved = _sitting(game, hands[:place] + (hand,) + hands[place + 1 :], sitting._players)
            return sit_down(moved) if hand.turn is None else moved
    check_open(game, "move")
    message = f"player {player} can't move now: it is player {listed(sitting.to_move)}'s turn."
    raise IllegalActionError(message, "out_of_turn", player=player, to_move=sitting.to_move)


def undo(sitting: Sitting, player: int) -> Sitting:
    """Take back a player's last move in their hand in play, and any later moves at that table.

    Other tables stay as they are. It is for friendly games: the player has still seen the card
    that they drew.

    Raises:
        IllegalActionError: The game is over, or the player has made no move in a hand in play.

    Examples:
        >>> dealt = gin.sit_down(gin.new_game(dealer=1))
        >>> passed = gin.play(gin.play(dealt, "pass", player=0), "pass", player=1)
        >>> gin.undo(passed, 0) == dealt
        True
    """
    sitting = ready(sitting)
    game = sitting.game
    check_open(game, "take a move back")
    player = checks.check_int(player, "player", 0, game.rules.players - 1)
    in_play = dict(zip(sitting._players, sitting.hands, strict=True))
    for table in game.tables:
        if player in table.players:
            moves, dealt = in_play[table.players].history, deal_next(game, table.number)
            *earlier, _ = itertools.accumulate(moves, apply, initial=dealt)
            if own := [hand for hand in earlier if table.players[hand.mover] == player]:
                return _seated(game, in_play | {table.players: own[-1]})
    message = f"player {player} has no move to take back in a hand that is in play."
    raise IllegalActionError(message, "nothing_to_undo", player=player)
