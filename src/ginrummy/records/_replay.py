"""Steps through a hand or a game."""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, overload

from ginrummy._base import checks
from ginrummy._game.play import add_hand, new_game
from ginrummy._game.state import GameState
from ginrummy._hand.dealing import start
from ginrummy._hand.moves import apply
from ginrummy._hand.state import HandState
from ginrummy.records._shapes import is_rummy

if TYPE_CHECKING:
    from ginrummy import rummy


@overload
def replay(played: HandState) -> Iterator[HandState]: ...
@overload
def replay(played: GameState) -> Iterator[GameState]: ...
@overload
def replay(played: "rummy.HandState") -> "Iterator[rummy.HandState]": ...
@overload
def replay(played: "rummy.GameState") -> "Iterator[rummy.GameState]": ...
def replay(played: Any) -> Iterator[Any]:
    """Yield each state that a hand or a game went through, from its first to this one.

    A hand gives its deal, and then the state after each move. A game gives its start, the
    game after each hand, and its early end if it had one. To see the moves of a game's hand,
    replay its :attr:`AddedHand.state <ginrummy.AddedHand.state>`.

    Raises:
        GinRummyError: It is neither a hand nor a game.

    Examples:
        >>> state = gin.draw(gin.pass_turn(gin.deal()), "discard")
        >>> [(step.turn, str(step.phase)) for step in records.replay(state)]
        [(0, 'offer'), (1, 'offer'), (1, 'discard')]
    """
    if isinstance(played, HandState):
        first = start(played.rules, played._deal.deck, played.dealer, played.scores)
        return itertools.accumulate(played.history, apply, initial=first)
    if isinstance(played, GameState):
        return _replay_game(played)
    if is_rummy(type(played)):
        from ginrummy.records._rummy import REPLAYS

        if type(played) in REPLAYS:
            return REPLAYS[type(played)](played)
    raise checks.wrong("what is replayed", "a HandState or a GameState", played)


def _replay_game(last: GameState) -> Iterator[GameState]:
    scores = last.sheets[0].starting_scores
    game = new_game(
        last.rules, seed=last.seed, names=last.names, dealer=last.first_dealer, scores=scores
    )
    yield game
    for hand in last.hands:
        game = add_hand(game, hand.state or hand.result, hand.table.number)
        yield game
    if last.ended_early:
        yield last
