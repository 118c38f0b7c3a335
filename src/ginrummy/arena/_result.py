"""What a duel found."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Mapping

import attrs

from ginrummy import Outcome
from ginrummy._base.text import columns, counted

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations of its mean.


@attrs.frozen(kw_only=True)
class GameResult:
    """One game of a duel. In each tuple, ``a`` is first.

    Attributes:
        seed: With this seed, :func:`play_game` plays the game again.
        side: The side that ``a`` played.
        winner: 0 for ``a``, or 1 for ``b``.
        hands: How many hands were played, cancelled ones included.
        points: The points of all the hands that each bot won.
        totals: Each bot's total in the settlement, bonuses included.
    """

    seed: int = attrs.field(repr=False)
    side: int
    winner: int
    hands: int
    points: tuple[int, int]
    totals: tuple[int, int]


@attrs.frozen(kw_only=True)
class DuelResult:
    """What :func:`duel` found. In each tuple of two, ``a`` is first. ``str`` gives a report.

    Attributes:
        names: The two bots.
        seed: The seed that repeats the duel.
        pairs: In how many pairs of games ``a`` won neither, one and both.
        points: The points of all the hands that each bot won.
        endings: Rows of a winner (0 for ``a``, 1 for ``b``, or ``None``), an outcome, and how
            many hands ended so.
        results: One for each game, in order, so the first two are a pair. They play no part
            in equality.
    """

    names: tuple[str, str]
    seed: int
    pairs: tuple[int, int, int]
    points: tuple[int, int]
    endings: tuple[tuple[int | None, Outcome, int], ...]
    results: tuple[GameResult, ...] = attrs.field(default=(), eq=False, repr=False)

    @property
    def games(self) -> int:
        """How many games were played."""
        return 2 * sum(self.pairs)

    @property
    def hands(self) -> int:
        """How many hands were played, cancelled ones included."""
        return sum(count for _, _, count in self.endings)

    @property
    def win_rate(self) -> float:
        """The share of the games that ``a`` won."""
        return (self.pairs[1] + 2 * self.pairs[2]) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for the win rate.

        The two games of a pair share their decks, so the pair is the unit. This is the
        adjusted Wald interval for paired proportions: it adds one pair won and one lost,
        so that a short or one-sided duel does not claim certainty.
        """
        count = sum(self.pairs) + 2
        lost, won = (self.pairs[0] + 1) / count, (self.pairs[2] + 1) / count
        lead = won - lost
        margin = _Z * math.sqrt((won + lost - lead**2) / count)
        return max(0.0, (1 + lead - margin) / 2), min(1.0, (1 + lead + margin) / 2)

    @property
    def points_per_hand(self) -> float:
        """By how many points ``a`` outscored ``b`` in the mean hand."""
        return (self.points[0] - self.points[1]) / self.hands

    @property
    def points_interval(self) -> tuple[float, float]:
        """A 95% confidence interval for :attr:`points_per_hand`. One pair gives no bounds.

        The hands of a game depend on each other, and so do the games of a pair, so the pair is
        the unit. This is Student's interval for a ratio: the pairs' points over their hands.
        """
        pairs = list(zip(self.results[::2], self.results[1::2], strict=True))
        if len(pairs) < 2:
            return -math.inf, math.inf
        mean = self.points_per_hand
        residuals = [
            sum(game.points[0] - game.points[1] - mean * game.hands for game in pair)
            for pair in pairs
        ]
        error = statistics.stdev(residuals) * math.sqrt(len(pairs)) / self.hands
        margin = _student_t(len(pairs) - 1) * error
        return mean - margin, mean + margin

    @property
    def outcomes(self) -> Mapping[Outcome, float]:
        """The share of the hands that ended in each way, whoever won."""
        counts = Counter[Outcome]()
        for _, outcome, count in self.endings:
            counts[outcome] += count
        return {outcome: counts[outcome] / self.hands for outcome in Outcome}

    def __str__(self) -> str:
        (a, b), (low, high) = self.names, self.interval
        shares = {(winner, outcome): n / self.hands for winner, outcome, n in self.endings}
        rows: list[tuple[str, ...]] = [("Hands won by", a, b, "nobody")]
        for outcome, share in self.outcomes.items():
            if share:
                cells = [shares.get((winner, outcome)) for winner in (0, 1, None)]
                label = f"  {outcome.replace('_', ' ')}"
                rows.append((label, *[f"{cell:.1%}" if cell else "-" for cell in cells]))
        return (
            f"{a} won {self.win_rate:.1%} of {self.games} games against {b} "
            f"(95% interval {low:.1%} to {high:.1%}),\n"
            f"at {self.points_per_hand:+.1f} points a hand over {counted(self.hands, 'hand')}.\n"
            f"{columns(rows, '<>>>')}"
        )


def _student_t(degrees: int) -> float:
    """Return what takes the place of `_Z` for a small sample, to within 0.2%."""
    if degrees <= 2:
        return (12.706, 4.303)[degrees - 1]
    # The Cornish-Fisher series for this quantile.
    return _Z + 2.3723 / degrees + 2.8225 / degrees**2 + 2.5558 / degrees**3 + 1.5895 / degrees**4
