"""What each legal move is worth."""

import math
import random
import statistics
from collections.abc import Callable, Iterator, Mapping

import attrs

import ginrummy as gin
from ginrummy import Action, ParseError, PlayerView, parse_action
from ginrummy._base.checks import check_int
from ginrummy._base.seeds import as_seed, derive
from ginrummy._base.text import columns
from ginrummy._search.search import Candidate, Search
from ginrummy._search.turn import legal_moves
from ginrummy.analysis._chances import left_out_of_chances, win_chances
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
        behind: By how many points the move trails the best one.
        behind_error: The standard error of that. A move that is behind by less than twice this
            is too close to call.
    """

    points: float
    error: float
    win_chance: float
    behind: float = 0.0
    behind_error: float = 0.0


@attrs.frozen(repr=False)
class Evaluation(Mapping[Action, Estimate]):
    """A read-only mapping from each legal move, best first, to its :class:`Estimate`.

    A move's text is a key too. ``str`` gives a table.

    Attributes:
        left_out: A sentence for each part of the rules that the estimates could not follow.
    """

    _estimates: tuple[tuple[Action, Estimate], ...]
    left_out: tuple[str, ...] = ()

    @property
    def best(self) -> Action:
        """The move with the most expected points."""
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
            is_close = move != self.best and e.behind <= _TOO_CLOSE * e.behind_error
            figures = f"{e.points:+.1f}", f"{e.error:.1f}", gap[0], gap[1], f"{e.win_chance:.0%}"
            rows.append((str(move), *figures, "too close to call" * is_close))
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
    search = Search(known.view, for_game=False, imagine=known.imagine)
    search.run(search.candidates, samples, rng, to_end=True)
    # Each move's points are its lead plus the points of the favourite, which had every sample.
    usual = statistics.fmean(search.favourite.points)
    luck = statistics.stdev(search.favourite.points) / samples**0.5
    certain = [c.move for c in search.candidates if _scores_nothing(known.view, c)]
    for candidate in search.candidates:
        if candidate.move in certain:  # The expert's opinion could only blur this.
            candidate.lead, candidate.error = -usual, luck
    ranked, chance = sorted(search.candidates, key=lambda c: -c.lead), win_chances(known.view)
    estimates = []
    for c in ranked:
        error = 0.0 if c.move in certain else math.hypot(luck, c.error)
        behind = ranked[0].lead - c.lead, ranked[0].error_against(c)
        points = usual + c.lead
        estimates.append((c.move, Estimate(points, error, _wins(c, points, chance), *behind)))
    notes = search.left_out + left_out_of_chances(view.rules, view.scores)
    return Evaluation(tuple(estimates), notes + _notes_on_limit_card(view))


def check_samples(samples: int) -> int:
    """Require enough samples for a standard error."""
    return check_int(samples, "samples", 2)


def _scores_nothing(view: PlayerView, candidate: Candidate) -> bool:
    """Say whether a move cancels the hand, whatever the hidden cards."""
    if any(candidate.points):
        return False
    try:
        after = gin.apply(gin.sample_state(view, random.Random(0)), candidate.move)
    except gin.GinRummyError:  # A veto allows no deal, and the play-outs have said so.
        return False
    return after.is_over and after.knocker is None


def _wins(move: Candidate, points: float, chance: Callable[[int], float]) -> float:
    """Find the chance of winning the game after a move that is worth so many points."""
    chances = [chance(won) for won in move.points]
    # The points differ from the mean of this move's own samples, and the chance goes with them.
    slope = 0.0
    if len(set(move.points)) > 1:
        slope = statistics.linear_regression(move.points, chances).slope
    wins = statistics.fmean(chances) + slope * (points - statistics.fmean(move.points))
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
