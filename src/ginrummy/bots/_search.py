"""The bot that searches."""

import random

import attrs

from ginrummy import Action, PlayerView
from ginrummy._base.checks import check_int
from ginrummy._search.search import best_move
from ginrummy._search.turn import check_turn


def _samples(samples: int) -> int:
    return check_int(samples, "samples", 1)


@attrs.frozen
class SearchBot:
    """A bot that tests the expert's close choices by playing them out.

    Where :func:`rank_moves` finds little between some moves, it samples the hidden cards, as
    :func:`ginrummy.analysis.sample` does, and plays each move out on the same samples. The
    results correct the expert's values, by more as they grow surer. The budget is not a time,
    so the same ``rng`` gives the same move.

    Attributes:
        samples: The most deals to sample for one decision. It stops sooner when one move is clear.

    Raises:
        GinRummyError: ``samples`` is not a whole number, 1 or more.

    Examples:
        >>> import random
        >>> view = gin.view(gin.draw(gin.deal(seed=7), "discard"), 0)
        >>> bots.SearchBot(samples=50)(view, random.Random(1)) in view.legal_actions
        True
    """

    samples: int = attrs.field(default=150, converter=_samples, kw_only=True)

    def __call__(self, view: PlayerView, rng: random.Random) -> Action:
        """Choose a move.

        Raises:
            IllegalActionError: It is not this seat's move.
        """
        moves = check_turn(view, rng)
        return moves[0] if len(moves) == 1 else best_move(view, self.samples, rng)
