"""A game together with its hands in play."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic

import attrs

from ginrummy._base import checks
from ginrummy._game.state import GameState
from ginrummy._hand.state import HandState

if TYPE_CHECKING:  # A bare `Sitting` is one of Gin, but Python 3.11 has no defaults to say so.
    from typing_extensions import TypeVar

    G = TypeVar("G", default=GameState)
    H = TypeVar("H", default=HandState)
else:
    from typing import TypeVar

    G, H = TypeVar("G"), TypeVar("H")


@attrs.frozen(init=False)
class Sitting(Generic[G, H]):
    """A game with its hands in play: all that a server must save to carry on after a restart.

    The game may be of Gin or of Basic Rummy.

    Raises:
        GinRummyError: A hand is not a deal for which the game waits, or two are from one table.

    Examples:
        >>> game = gin.new_game(seed=7)
        >>> sitting = gin.Sitting(game, [gin.pass_turn(gin.deal_next(game))])
        >>> sitting.hands[0].history
        (Pass(),)
    """

    game: G
    """The game, with the hands that have been added to it."""
    hands: tuple[H, ...]
    """The hands that are dealt and not yet added, in the order given. They may be over."""

    def __init__(self, game: G, hands: Sequence[H] = ()) -> None:
        hands = checks.check_sequence(hands, "hands")
        if isinstance(game, type) or not hasattr(game, "check_hands"):
            raise checks.wrong("game", "a GameState", game)
        game.check_hands(hands)
        self.__attrs_init__(game, hands)
