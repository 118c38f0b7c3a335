"""What a player should have done, and what it cost.

Everything here sees only a player's view. :func:`review` reads a finished hand or game, but
judges each decision by what its player could see.
"""

from ginrummy.analysis._cards import opponent_cards, outs, sample
from ginrummy.analysis._evaluate import Estimate, Evaluation, evaluate
from ginrummy.analysis._report import Decision, Review
from ginrummy.analysis._review import review

__all__ = [
    "Decision",
    "Estimate",
    "Evaluation",
    "Review",
    "evaluate",
    "opponent_cards",
    "outs",
    "review",
    "sample",
]
