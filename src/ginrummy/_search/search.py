"""The Monte Carlo search that `SearchBot` and `ginrummy.analysis` share."""

import math
import random
from collections.abc import Sequence

import attrs

import ginrummy as gin
from ginrummy import Action, BigGin, Knock, PlayerView
from ginrummy._melds.solver import solver_of
from ginrummy._search.appraisal import Appraiser
from ginrummy._search.chances import Chances
from ginrummy._search.playout import Line, Playouts
from ginrummy._search.ranking import rank
from ginrummy._search.turn import TAKE
from ginrummy._search.weights import TUNED

# Played out by experts, two draws or two discards differ by this share of what the expert sees.
# Taken whole, its opinion would make ordinary samples look like proof that it is wrong.
_TRUE_SHARE = 0.6
# By how many points it then tends to misjudge a move against another:
_DOUBT = 1.0  # if both are draws or both are discards, early in the hand,
_KNOCK_DOUBT = 6.0  # if a knock is at stake,
_DOUBT_SHARE = 0.3  # and besides, this share of the difference that it sees.
_HOUSE_DOUBT = 25.0  # It may know nothing of a house rule, or of melds that a knocker chose.
_FAULTS = 0.04  # The play-outs' own faults, which no number of samples mends, by their spread.
_EARLY_TURNS, _LATEST = 6, 4.0  # After these turns, doubt and faults grow, to so many times.
_NEXT = 7.0  # After a take, each discard that the expert puts this near to the best is tried.

_ROUND = 25  # The fewest samples between looks at which moves are still in the running.
_CLEAR = 2.0  # A move is out when it trails by this many standard errors.
_PLAIN = 3.0  # It takes this many to show that the expert is wrong.
_LOOKS = 4  # If every move is to be measured, there are so many looks at most,
_FAR = 3.0  # and it takes this many errors to put a move out.
_PRIOR_VARIANCE = 300.0  # Counted as one more sample, so that a few equal ones prove little.


@attrs.define(eq=False)
class Candidate:
    """A way to move, and what is known of how it compares with the expert's favourite."""

    line: Line
    opinion: float
    """The expert's value, where the favourite's is 0."""
    doubt: float = 0.0
    """The standard error of that opinion."""
    points: list[int] = attrs.Factory(list)
    """What the seat won in each sample,"""
    worths: list[float] = attrs.Factory(list)
    """and what that is worth to it."""
    lead: float = 0.0
    """By how much it beats the favourite, by the opinion and the samples together."""
    error: float = 0.0
    """The standard error of the lead. It leaves out the faults that all samples share."""

    @property
    def move(self) -> Action:
        return self.line[0]

    def weigh(self, favourite: "Candidate", faults: float) -> None:
        """Combine the opinion with the lead in the samples, each by its precision."""
        mean, luck = mean_gap(self.worths, favourite.worths)
        count = len(self.worths)
        variance = luck**2 + faults**2 * max(0.0, luck**2 * count - _PRIOR_VARIANCE / count)
        # Samples that plainly contradict the opinion show that it is further off than usual.
        surprise = (mean - self.opinion) ** 2 - _PLAIN**2 * variance
        trust = 1 / (1 + variance / max(self.doubt**2, surprise))
        self.lead = self.opinion + trust * (mean - self.opinion)
        self.error = trust**0.5 * luck

    def error_against(self, other: "Candidate") -> float:
        """Find the standard error of the difference between two moves."""
        apart = 0.0 if other is self else math.hypot(self.error, other.error)
        if not (apart and self.error and other.error):
            return apart
        # Two rivals that are alike, as two knocks are, err together against the favourite.
        return min(apart, mean_gap(self.worths, other.worths)[1])


def mean_gap(own: Sequence[float], other: Sequence[float]) -> tuple[float, float]:
    """Find the mean difference in the samples that two moves share, and its standard error."""
    count = min(len(own), len(other))
    own, other = own[:count], other[:count]
    mean = (sum(own) - sum(other)) / count
    squares = max(0.0, math.dist(own, other) ** 2 - count * mean**2)
    return mean, (squares + _PRIOR_VARIANCE) ** 0.5 / count


class Search:
    """Compares moves by playing each of them out on the same samples.

    It is given one view or, where the history is not known, several that may be true. A take that
    allows a knock is a candidate once for each good way to end the turn.
    """

    def __init__(self, *views: PlayerView) -> None:
        self.chances = Chances(views[0])
        self._playouts, self._played = [Playouts(view) for view in views], 0
        self._lateness = min(_LATEST, max(1.0, views[0].turns / _EARLY_TURNS))
        lines: dict[Line, float] = {}
        for first, opinion in self._opinions(views).items():
            line: Line = (first,)
            after = self._opinions(_after_taking(views)) if first == TAKE else {}
            good = [m for m in after if _ends_hand(m) or -after[m] < _NEXT]
            lines |= {(*line, move): opinion + after[move] for move in good} or {line: opinion}
        self.favourite = Candidate(next(iter(lines)), 0.0)
        others = [self.against(self.favourite, *rival) for rival in list(lines.items())[1:]]
        self.candidates = [self.favourite, *others]

    @property
    def left_out(self) -> tuple[str, ...]:
        """A sentence if the house rules could not be followed."""
        return max(playouts.left_out for playouts in self._playouts)

    def against(self, base: Candidate, line: Line, opinion: float) -> Candidate:
        """Make a candidate that is to be compared with a base, in place of the favourite."""
        last_moves, gap = (line[-1], base.line[-1]), opinion - base.opinion
        doubt = _DOUBT * self._lateness
        if self._playouts[0].needs_engine or any(m != m.as_listed() for m in last_moves):
            doubt = _HOUSE_DOUBT
        elif any(map(_ends_hand, last_moves)) or len(line) != len(base.line):
            doubt = _KNOCK_DOUBT
        return Candidate(line, gap, doubt + _DOUBT_SHARE * abs(gap))

    def ways_to_play(self, move: Action) -> list[Candidate]:
        """Find a listed move's candidates, or make one of a move that names its melds."""
        listed = [c for c in self.candidates if c.move == move.as_listed()]
        if move == move.as_listed():
            return listed
        return [self.against(self.favourite, (move,), listed[0].opinion)]

    def close_calls(self) -> list[Candidate]:
        """List the moves that may be the best, for all that the expert can tell."""
        return [c for c in self.candidates if _ends_hand(c.line[-1]) or -c.opinion <= c.doubt]

    def sample(
        self, base: Candidate, rivals: Sequence[Candidate], count: int, rng: random.Random
    ) -> None:
        """Play some moves out on more guesses, and weigh each rival against the base."""
        moves, views = [base, *rivals], len(self._playouts)
        for turn in range(min(count, views)):
            playouts = self._playouts[(self._played + turn) % views]
            found = playouts.play([c.line for c in moves], len(range(turn, count, views)), rng)
            for candidate, points in zip(moves, found, strict=True):
                candidate.points += points
                candidate.worths += self.chances.worths(points)
        self._played += count
        for rival in rivals:
            rival.weigh(base, _FAULTS * self._lateness)

    def run(
        self, moves: Sequence[Candidate], samples: int, rng: random.Random, *, to_end: bool = False
    ) -> list[Candidate]:
        """Sample until one move is clearly the best, and return them all, best first.

        With ``to_end`` the best move gets every sample, and each other move a fair share.
        """
        favourite = self.favourite
        running = everyone = [favourite, *[c for c in moves if c is not favourite]]
        while (done := len(favourite.points)) < samples and (to_end or len(running) > 1):
            step = max(_ROUND, samples // _LOOKS if to_end else done // 2)
            rivals = [c for c in running if c is not favourite]
            self.sample(favourite, rivals, min(step, samples - done), rng)
            best = max(running, key=lambda c: c.lead)
            running = [c for c in running if not self._is_out(c, best, to_end)]
        return self.in_order(everyone)

    def in_order(self, moves: Sequence[Candidate]) -> list[Candidate]:
        """Sort by lead, but put a knock that wins the game before a move that is no surer."""
        ranked = sorted(moves, key=lambda c: -c.lead)
        for c in ranked:
            if self.wins_game(c) and ranked[0].lead - c.lead <= _CLEAR * c.error_against(ranked[0]):
                return [c, *[other for other in ranked if other is not c]]
        return ranked

    def wins_game(self, candidate: Candidate) -> bool:
        """Say whether a move is a knock that most often wins the game there and then."""
        if not (self.chances.is_near_the_end and _ends_hand(candidate.line[-1])):
            return False
        return list(map(self.chances.after, candidate.points)).count(1) > len(candidate.points) / 2

    def _is_out(self, candidate: Candidate, best: Candidate, to_end: bool) -> bool:
        # With many rivals and many looks, one often gets ahead of the favourite by luck.
        errors = _FAR if to_end else _PLAIN if candidate is self.favourite else _CLEAR
        return best.lead - candidate.lead > errors * candidate.error_against(best)

    def _opinions(self, views: Sequence[PlayerView]) -> dict[Action, float]:
        """Average the expert's values over some views, and list them as `rank` does."""
        if not views or len(views[0].legal_actions) == 1:
            return {view.legal_actions[0]: 0.0 for view in views}
        for_game = self.chances.is_near_the_end
        ranks = [rank(view, Appraiser(view, TUNED, for_game=for_game)) for view in views]
        means = {move: sum([values[move] for values in ranks]) / len(ranks) for move in ranks[0]}
        going_on = {move: mean for move, mean in means.items() if not _ends_hand(move)}
        top = max(going_on.values(), default=0.0)
        means |= {move: top + _TRUE_SHARE * (mean - top) for move, mean in going_on.items()}
        best = max(means.values())
        return {move: means[move] - best for move in sorted(means, key=lambda move: -means[move])}


def best_move(view: PlayerView, samples: int, rng: random.Random) -> Action:
    """Search among the moves that may be the best, and stop as soon as one is."""
    search = Search(view)
    close = search.close_calls()
    if len({candidate.move for candidate in close}) == 1:
        return close[0].move
    return search.run(close, samples, rng)[0].move


def _after_taking(views: Sequence[PlayerView]) -> list[PlayerView]:
    """Give the views after a take, if it allows a knock and the same moves in all of them."""
    first, rng = views[0], random.Random(0)
    solver, hand = solver_of(first.rules), first.hand | first.discards[-1]
    if solver.best_discard(hand.mask)[1] > first.knock_limit and solver.deadwood(hand.mask):
        return []
    try:
        after = [gin.view(gin.apply(gin.sample_state(v, rng), TAKE), v.seat) for v in views]
    except gin.GinRummyError:  # A veto allows no deal, and the play-outs say so.
        return []
    return after if len({view.legal_actions for view in after}) == 1 else []


def _ends_hand(move: Action) -> bool:
    return isinstance(move, Knock | BigGin)
