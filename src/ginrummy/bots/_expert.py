"""The expert bot, and its ranking of the moves."""

from __future__ import annotations

import random

from ginrummy import Action, PlayerView
from ginrummy._search.appraisal import Appraiser
from ginrummy._search.ranking import rank
from ginrummy._search.turn import check_turn, legal_moves
from ginrummy._search.weights import TUNED


def expert_bot(view: PlayerView, rng: random.Random) -> Action:
    """Play the first of :func:`rank_moves`. It uses no randomness.

    It values a hand by what the unseen cards would make of it, estimates the opponent's cards
    and avoids feeding them, and weighs a knock against waiting for gin or an undercut, by
    the turn, the rules' own scoring and the score of the game.

    Raises:
        IllegalActionError: It is not this seat's move.

    Examples:
        >>> import random
        >>> state = gin.arrange_deal(["7h 8h 2c 2d Ac 5s Tc Jd Qs Kh", ""], upcard="9h")
        >>> bots.expert_bot(gin.view(state, 0), random.Random())
        Draw(pile='discard')
    """
    check_turn(view, rng)
    return next(iter(rank_moves(view)))


def rank_moves(view: PlayerView) -> dict[Action, float]:
    """Map every legal move to what :func:`expert_bot` thinks of it, best first: for a hint.

    The best move's value is 0, and each other's is roughly the points that it gives away.
    The values are opinions, which a later release may improve.

    Raises:
        IllegalActionError: It is not this seat's move.

    Examples:
        >>> state = gin.arrange_deal(["7h 8h 2c 2d Ac 5s Tc Jd Qs Kh", ""], upcard="9h")
        >>> bots.rank_moves(gin.view(state, 0))
        {Draw(pile='discard'): 0.0, Pass(): -...}
    """
    moves = legal_moves(view)
    return {moves[0]: 0.0} if len(moves) == 1 else rank(view, Appraiser(view, TUNED))
