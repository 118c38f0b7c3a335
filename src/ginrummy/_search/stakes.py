"""What each end of a hand is worth to a seat, given the rules and the score of the game."""

import functools
import math
from collections.abc import Callable

from ginrummy import Card, PlayerView, RuleSet
from ginrummy._melds.solver import solver_of
from ginrummy._options.methods import overrides, upcard_readers
from ginrummy._search.ends import scores_for
from ginrummy._search.kernel.playing import BIG_GIN, BY_THEM, BY_US, FIRST, SECOND
from ginrummy._search.reading import Reading, logistic, mean_hand_value
from ginrummy._search.weights import Weights

_STEPS = 10  # How many counts up to the limit stand for all that an opponent might knock with.
_TURN = 0.2  # The share of the way to a late hand that each turn goes.
_SURE = 3.0  # The log-odds beyond which a game counts as no more won or lost.
_SPARE_POINT = 0.02  # What a point is worth even when it can't change who wins.


class Payoffs:
    """Values in points, weighted by what they do to the chance of winning the game.

    The points that win the game are worth far more than their number, and any beyond them
    almost nothing. With no ``scores``, each point is worth 1. The engine does the scoring. One
    of these serves a seat through a whole hand.
    """

    def __init__(
        self,
        rules: RuleSet,
        upcard: Card | None,
        limit: int,
        seat: int,
        scores: tuple[int, int] | None,
        lead: float,
    ) -> None:
        self.rules, self.seat = rules, seat
        self._most = rules.hand_size * solver_of(rules).highest_value
        self.limit = min(limit, self._most)
        self.scores = scores_for(rules, upcard, seat)
        self.gain: Callable[[int], float] = float
        if scores is not None:
            mine, theirs = (points_needed(rules, scores[s]) for s in (seat, 1 - seat))
            swing = mean_hand_value(rules) / 2
            self.gain = _gains(mine, theirs, swing, lead, box_in_score(rules))
        self._caught: dict[int, tuple[float, float]] = {}

    def showdown(self, knocker: int, count: int, defence: int, big_gin: bool = False) -> float:
        """Value a knock by either seat, from the two counts."""
        end = count * FIRST + min(defence, self._most) * SECOND + big_gin * BIG_GIN
        return self.gain(self.scores[end + (BY_US if knocker == self.seat else BY_THEM)])

    def caught(self, count: int) -> tuple[float, float]:
        """Value a count against a knock, which is most often near the limit, and against gin."""
        if count not in self._caught:
            them, steps = 1 - self.seat, range(1, _STEPS + 1)
            knocks = [n * self.showdown(them, -(-self.limit * n // _STEPS), count) for n in steps]
            self._caught[count] = sum(knocks) / sum(steps), self.showdown(them, 0, count)
        return self._caught[count]


class Stakes:
    """The payoffs, averaged over what the opponent may hold and do."""

    def __init__(self, reading: Reading, weights: Weights, payoffs: Payoffs) -> None:
        self._seat, self._reading, self._weights = payoffs.seat, reading, weights
        self.payoffs, self.allow_layoffs = payoffs, payoffs.rules.allow_layoffs

    def knocking(self, count: int, big_gin: bool = False) -> float:
        """Value a knock of this seat's, over the counts that the opponent may have."""
        reading, showdown, total = self._reading, self.payoffs.showdown, 0.0
        share = self._weights.after_layoffs if count and self.allow_layoffs else 1
        # One who knocks when able, and has not, is over the limit, but for a lay-off.
        least = self.payoffs.limit + (not count)
        for deadwood in reading.counts:
            theirs = round(deadwood * share)
            value = showdown(self._seat, count, theirs, big_gin)
            if theirs < least:
                value = self._blend(showdown(self._seat, count, least, big_gin), value)
            total += value
        return total / len(reading.counts)

    def caught(self, count: int) -> float:
        """Value holding this count when the opponent ends the hand."""
        return self._blend(*self.payoffs.caught(count))

    def waiting(self, count: int, gin_chance: float, turns: int, at_end: float = 0.0) -> float:
        """Value keeping a low count, for gin or an undercut, with so many turns left to both.

        ``at_end`` is what the hand is worth if the turns run out.
        """
        weights, totals = self._weights, []
        gin_now, gin_bonus = self.knocking(0), self.payoffs.showdown(self._seat, 0, 0)
        for kind, ends_late in enumerate((weights.knocker_ends, weights.patient_ends)):
            total, going = 0.0, 1.0
            held, gin, lateness = float(count), gin_now, self._reading.lateness
            for left in range(turns, 0, -2):
                lateness += (1 - lateness) * _TURN
                ends = max(0.01, ends_late * lateness)
                total += going * ends * self.payoffs.caught(round(held))[kind]
                going *= 1 - ends
                gin = gin_bonus + (gin - gin_bonus) * min(1.0, weights.their_improving)
                if left > 1:
                    total += going * gin_chance * gin
                    going *= 1 - gin_chance
                held = 1 + (held - 1) * min(1.0, weights.improving)
            totals.append(total + going * at_end)
        return self._blend(*totals)

    def _blend(self, against_knocker: float, against_patient: float) -> float:
        return against_patient + self._reading.knocker * (against_knocker - against_patient)


_payoffs = functools.lru_cache(maxsize=32)(Payoffs)


def payoffs_for(view: PlayerView, seat: int, lead: float, *, for_game: bool = True) -> Payoffs:
    """Get the payoffs of a seat that plays to win the game, or else for the hand's points."""
    scores = view.scores if for_game else None
    card = view.limit_card if _scores_by_upcard(view.rules) else None
    return _payoffs(view.rules, card, view.knock_limit, seat, scores, lead)


@functools.lru_cache(maxsize=32)
def _scores_by_upcard(rules: RuleSet) -> bool:
    """Say whether the upcard may change a score. If not, all hands share their payoffs."""
    return bool(upcard_readers(rules) or overridden(rules, "score_showdown"))


def overridden(rules: RuleSet, *methods: str) -> list[str]:
    """List those of the methods that a subclass has replaced."""
    return [m for m in methods if overrides(rules, m)]


def points_needed(rules: RuleSet, score: int) -> int:
    """Find what a side needs to win the game. Where only wins count, any points will do."""
    return 1 if rules.hands_to_win else max(1, rules.target - score)


def box_in_score(rules: RuleSet) -> int:
    """Find what a win adds to the score, besides its points."""
    return rules.box_bonus if rules.boxes_toward_target else 0


def lead_in_log_odds(mine: float, theirs: float, swing: float, lead: float) -> float:
    """Find the log-odds of winning a game, from what each side needs and a usual hand's points."""
    return lead * (theirs - mine) / math.sqrt(swing * (mine + theirs + swing))


def _gains(mine: int, theirs: int, swing: float, lead: float, box: int) -> Callable[[int], float]:
    """Make the value of winning so many points, from what each side needs to win the game."""

    def log_odds(mine: float, theirs: float) -> float:
        return lead_in_log_odds(mine, theirs, swing, lead)

    now = log_odds(mine, theirs)
    excess = now - max(-_SURE, min(_SURE, now))

    def chance(points: float) -> float:
        if not -theirs < points < mine:
            return float(points > 0)
        return logistic(log_odds(mine - max(points, 0), theirs + min(points, 0)) - excess)

    scale = 2 * swing / (chance(swing) - chance(-swing))

    @functools.cache
    def gain(points: int) -> float:
        points += box * ((points > 0) - (points < 0))
        return scale * (chance(points) - chance(0)) + _SPARE_POINT * points

    return gain
