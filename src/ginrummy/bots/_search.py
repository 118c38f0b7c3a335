"""The Monte Carlo bot."""

import random
import statistics
from typing import TypeAlias

import attrs

from ginrummy import Action, Discard, Knock, PlayerView
from ginrummy._base.checks import check_int
from ginrummy.bots._appraisal import Appraiser
from ginrummy.bots._expert import rank, turns_left
from ginrummy.bots._layouts import solver_of
from ginrummy.bots._playout import Playouts, World
from ginrummy.bots._turn import check_turn
from ginrummy.bots._weights import TUNED

_Throw: TypeAlias = Discard | Knock

# By how many points the expert tends to misjudge one discard against another, and a knock
# against a discard. A move that it puts twice that far behind is not searched.
_DISCARD_DOUBT = 1.0
_KNOCK_DOUBT = 3.0
_MOST_DISCARDS = 3
_ROUND = 25  # Samples between looks at which moves are still in the running.
_OUT = 2.0  # A move is out when it trails by this many standard errors.
_PRIOR_VARIANCE = 300.0  # Counted as one more sample, so that a few equal ones prove little.


def _samples(samples: int) -> int:
    return check_int(samples, "samples", 1)


@attrs.frozen
class SearchBot:
    """A bot that tests the expert's close choices by playing them out.

    Where :func:`rank_moves` finds little between two discards, or between a knock and
    waiting, it samples the hidden cards, weighted by the expert's estimate of the opponent,
    and plays each move out on the same samples. The results correct the expert's values, by
    more as they grow surer. The budget is not a time, so the same ``rng`` gives the same move.

    Raises:
        GinRummyError: ``samples`` is not a whole number, 1 or more.

    Examples:
        >>> import random
        >>> view = gin.view(gin.draw(gin.deal(seed=7), "discard"), 0)
        >>> bots.SearchBot(samples=50)(view, random.Random(1)) in view.legal_actions
        True
    """

    samples: int = attrs.field(default=150, converter=_samples, kw_only=True)
    """The most deals to sample for one decision. It stops sooner when one move is clear."""

    def __call__(self, view: PlayerView, rng: random.Random) -> Action:
        """Choose a move.

        Raises:
            IllegalActionError: It is not this seat's move.
        """
        moves = check_turn(view, rng)
        if len(moves) == 1:
            return moves[0]
        appraiser = Appraiser(view, TUNED)
        values = rank(view, appraiser)
        favourite = next(iter(values))
        if not isinstance(favourite, _Throw) or not (rivals := _rivals(view, favourite, values)):
            return favourite

        playouts = Playouts(view, appraiser, turns_left(view))
        for done in range(1, self.samples + 1):
            world = playouts.imagine(rng)
            base = _play(view, favourite, playouts, world)
            for rival in rivals:
                rival.leads.append(_play(view, rival.move, playouts, world) - base)
            if done % _ROUND == 0:
                rivals = [rival for rival in rivals if rival.lead(_OUT) > 0]
                if all(rival.lead(-_OUT) > 0 for rival in rivals) and len(rivals) < 2:
                    break
        best = max(rivals, key=_Rival.lead, default=None)
        return best.move if best is not None and best.lead() > 0 else favourite


@attrs.frozen
class _Rival:
    """A move that may be better than the expert's favourite."""

    move: _Throw
    opinion: float
    """The expert's value, where the favourite's is 0."""
    doubt: float
    leads: list[float] = attrs.Factory(list)
    """By how much it beat the favourite in each sample."""

    def lead(self, errors: float = 0.0) -> float:
        """Weigh the opinion and the samples by their precision, and add standard errors."""
        count, mean = len(self.leads), statistics.fmean(self.leads)
        variance = (sum([(lead - mean) ** 2 for lead in self.leads]) + _PRIOR_VARIANCE) / count
        sampled, judged = count / variance, 1 / self.doubt**2
        estimate = (sampled * mean + judged * self.opinion) / (sampled + judged)
        return float(estimate + errors * (sampled + judged) ** -0.5)


def _rivals(view: PlayerView, favourite: _Throw, values: dict[Action, float]) -> list[_Rival]:
    """Find the moves worth a search: close discards, and the best move of the other kind."""
    if not solver_of(view.rules).deadwood(view.hand.mask ^ 1 << favourite.card.index):
        return []  # Gin needs no second opinion.
    discards = [move for move in values if isinstance(move, Discard)]
    knocks = [move for move in values if isinstance(move, Knock)]
    doubts: dict[_Throw, float] = {}
    if isinstance(favourite, Knock):
        doubts.update(dict.fromkeys(discards[:1], _KNOCK_DOUBT))
    else:
        doubts.update(dict.fromkeys(discards[1:_MOST_DISCARDS], _DISCARD_DOUBT))
        doubts.update(dict.fromkeys(knocks[:1], _KNOCK_DOUBT))
    rivals = [_Rival(move, values[move], doubt) for move, doubt in doubts.items()]
    return [rival for rival in rivals if rival.opinion > -_OUT * rival.doubt]


def _play(view: PlayerView, move: _Throw, playouts: Playouts, world: World) -> float:
    card = 1 << move.card.index
    if isinstance(move, Knock):
        return playouts.showdown(view.seat, view.hand.mask ^ card, world.theirs)
    return playouts.after_discard(view.hand.mask ^ card, card, world)
