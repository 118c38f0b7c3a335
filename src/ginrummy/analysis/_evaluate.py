"""What each legal move is worth."""

from __future__ import annotations

import functools
import math
import random
from collections.abc import Iterator, Mapping, Sequence

import attrs

import ginrummy as gin
from ginrummy import Action, ParseError, PlayerView, parse_action
from ginrummy._base.checks import check_int
from ginrummy._base.seeds import as_seed, derive
from ginrummy._base.text import columns
from ginrummy._search.chances import Chances
from ginrummy._search.search import Candidate, Search, mean_gap
from ginrummy._search.turn import legal_moves
from ginrummy.analysis._chances import left_out_of_chances
from ginrummy.analysis._knowledge import Knowledge
from ginrummy.analysis._position import Position, may_read_limit_card

SAMPLES = 200
_TOO_CLOSE = 2.0  # Standard errors.


@attrs.frozen
class Estimate:
    """What one move is worth to the seat that makes it.

    Attributes:
        points: The expected points in this hand. The opponent's count as negative.
        error: The standard error of ``points``.
        win_chance: The chance of winning the game, against an opponent of equal skill.
        behind: By how many points the move trails the best one. Near the end of a game, where
            the best is the likeliest to win it, this can be below 0.
        behind_error: The standard error of that.
    """

    points: float
    error: float
    win_chance: float
    behind: float = 0.0
    behind_error: float = 0.0


@attrs.frozen(repr=False)
class Evaluation(Mapping[Action, Estimate]):
    """A read-only mapping from each legal move, best first, to its :class:`Estimate`.

    The best has the most points or, near the end of a game, the best chance of winning it. There
    a knock that wins the game comes before a move that is no surer. A move's text is a key too.
    ``str`` gives a table.

    Attributes:
        left_out: A sentence for each part of the rules that the estimates could not follow.
    """

    _estimates: tuple[tuple[Action, Estimate], ...]
    left_out: tuple[str, ...] = ()
    _too_close: tuple[Action, ...] = ()

    @property
    def best(self) -> Action:
        """The first move."""
        return self._estimates[0][0]

    def __getitem__(self, move: Action | str) -> Estimate:
        try:
            return dict(self._estimates)[parse_action(move) if isinstance(move, str) else move]
        except ParseError:
            raise KeyError(move) from None

    def __iter__(self) -> Iterator[Action]:
        return (move for move, _ in self._estimates)

    def __len__(self) -> int:
        return len(self._estimates)

    def __repr__(self) -> str:
        moves = ", ".join(f"{move}: {estimate.points:+.1f}" for move, estimate in self._estimates)
        return f"<Evaluation: {moves}>"

    def __str__(self) -> str:
        rows = [("Move", "Points", "Error", "Behind", "Error", "Wins game", "")]
        for move, e in self._estimates:
            gap = [f"{e.behind:.1f}", f"{e.behind_error:.1f}"] if move != self.best else ["-", "-"]
            figures = f"{e.points:+.1f}", f"{e.error:.1f}", gap[0], gap[1], f"{e.win_chance:.0%}"
            rows.append((str(move), *figures, "too close to call" * (move in self._too_close)))
        return "\n".join([columns(rows, "<>>>>><"), *self.left_out])


def evaluate(
    view: PlayerView | Position, *, samples: int = SAMPLES, seed: int | None = None
) -> Evaluation:
    """Estimate each legal move's points in this hand, and its chance of winning the game.

    Every move is played out on the same guesses at the hidden cards, and the results correct
    :func:`~ginrummy.bots.rank_moves`' opinion. Each move gets at least a quarter of the samples,
    and the rest unless it is then far behind.

    Args:
        view: The view of the seat to move, or a :class:`Position`.
        samples: How many guesses to make, 2 or more. More bring every error down.
        seed: The same seed gives the same answer.

    Raises:
        IllegalActionError: It is not this seat's move.
        GinRummyError: An argument is wrong.

    Examples:
        >>> state = gin.arrange_deal(["Ac 2c 3c 9d 9h 9s Td Jd Qd 5h", ""], upcard="4c", seed=1)
        >>> moves = analysis.evaluate(gin.view(gin.draw(state, "discard"), 0), seed=1)
        >>> moves.best
        Knock(card=Card('5h'), melds=None)
        >>> moves["knock 5h"].points > moves["discard 9d"].points
        True
    """
    known = Knowledge(view)
    legal_moves(known.view)
    samples, rng = check_samples(samples), random.Random(derive(as_seed(seed), "evaluate"))
    search = Search(*known.views(rng))
    search.run(search.candidates, samples, rng, to_end=True)
    # A move's worth is its lead plus the worth of the favourite, which had every sample.
    usual, luck = _mean(search.favourite.worths)
    certain = [c for c in search.candidates if _scores_nothing(known.view, c)]
    for candidate in certain:  # The expert's opinion could only blur this.
        candidate.lead, candidate.error = -usual, luck
    moves: dict[Action, Candidate] = {}
    for candidate in search.in_order(search.candidates):
        moves.setdefault(candidate.move, candidate)  # A take is as good as the best move after it.
    best, *others = moves.values()
    estimates: dict[Action, Estimate] = {}
    for move, c in moves.items():
        if search.chances.is_near_the_end:
            points, error = _mean(c.points)
            doubt = 0.0 if c is best else mean_gap(c.points, best.points)[1]
        else:
            points, error, doubt = usual + c.lead, math.hypot(luck, c.error), best.error_against(c)
        if c in certain:
            points = error = 0.0
        wins = _wins(c, usual + c.lead, search.chances)
        behind = 0.0 if c is best else estimates[best.move].points - points
        estimates[move] = Estimate(points, error, wins, behind, doubt)
    close = [c.move for c in others if best.lead - c.lead <= _TOO_CLOSE * best.error_against(c)]
    notes = search.left_out + left_out_of_chances(view.rules, view.scores)
    return Evaluation(tuple(estimates.items()), notes + _notes_on_limit_card(view), tuple(close))


def check_samples(samples: int) -> int:
    """Require enough samples for a standard error."""
    return check_int(samples, "samples", 2)


def _scores_nothing(view: PlayerView, candidate: Candidate) -> bool:
    """Say whether a move cancels the hand, whatever the hidden cards."""
    if any(candidate.points):
        return False
    try:
        state = gin.sample_state(view, random.Random(0))
        after = functools.reduce(gin.apply, candidate.line, state)
    except gin.GinRummyError:  # A veto allows no deal, and the play-outs have said so.
        return False
    return after.result is not None and after.result.outcome is gin.Outcome.CANCELLED


def _mean(values: Sequence[float]) -> tuple[float, float]:
    """Find the mean of some samples, and its standard error."""
    count, mean = len(values), sum(values) / len(values)
    return mean, math.dist(values, [mean] * count) / math.sqrt(count * (count - 1))


def _wins(move: Candidate, worth: float, chances: Chances) -> float:
    """Find the chance of winning the game after a move that is worth so much."""
    each = list(map(chances.after, move.points))
    if min(each) == max(each):
        return each[0]
    # The worth differs from the mean of this move's own samples, and the chance goes with it.
    wins = (sum(each) + (worth * len(each) - sum(move.worths)) / chances.rate) / len(each)
    return min(1.0, max(0.0, wins))


def _notes_on_limit_card(view: PlayerView | Position) -> tuple[str, ...]:
    card, rules = view.limit_card, view.rules
    if not isinstance(view, Position) or card is None:
        return ()
    if not may_read_limit_card(rules):
        return (
            f"These rules do not read {card}, the limit card: the limit is {rules.knock_limit}.",
        )
    return ()
