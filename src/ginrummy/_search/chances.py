"""Turns a hand's points into the chance of winning the game, and into what advice goes by."""

import functools
import math
from collections.abc import Sequence

from ginrummy import PlayerView, RuleSet, tally
from ginrummy._search import stakes
from ginrummy._search.ends import built_in_scoring
from ginrummy._search.reading import logistic, mean_hand_value

# How hands usually end between good players: the share of hands, and the knocker's and the
# defender's deadwood as shares of a random hand's value. They are a knock, gin and an undercut.
_USUAL_ENDS = ((0.35, 0.08, 0.35), (0.5, 0.0, 0.18), (0.15, 0.09, 0.05))
# If each hand is a coin toss for a varying number of points, the sum of many is nearly normal.
# This turns its standard score into log-odds.
_LOG_ODDS = 1.45
_NEAR_THE_END = 1.5  # When a side needs no more than so many usual hands' points.
_SURE = 0.02  # The least by which a usual hand is taken to move the chance of winning.


class Chances:
    """What a hand's points mean to a seat that plays an equal.

    Attributes:
        after: The chance of winning the game, by the seat's points in this hand.
        is_near_the_end: Whether advice goes by that chance, and not by points.
        rate: The points that a whole game is worth, judged by a usual hand.
    """

    def __init__(self, view: PlayerView) -> None:
        rules = self._rules = view.rules
        self._needs = [stakes.points_needed(rules, view.scores[view.seat ^ s]) for s in (0, 1)]
        self._box, usual = stakes.box_in_score(rules), _usual_points(rules)
        self._usual = usual + self._box
        self.after = functools.cache(self._chance)
        # A game that goes on past its target, or may do, has an end that a view does not show.
        is_past = not rules.hands_to_win and max(view.scores) >= rules.target
        has_known_end = not (is_past or stakes.overridden(rules, "sheet_winner"))
        self.is_near_the_end = has_known_end and min(self._needs) <= _NEAR_THE_END * self._usual
        self.rate = 2 * usual / max(_SURE, self.after(round(usual)) - self.after(-round(usual)))
        self._worth = functools.cache(lambda won: self.rate * (self.after(won) - self.after(0)))

    def worths(self, points: Sequence[int]) -> Sequence[float]:
        """Value some results: as they are or, near the end, by what they do to the chance."""
        return list(map(self._worth, points)) if self.is_near_the_end else points

    def _chance(self, points: int) -> float:
        if wins := self._rules.hands_to_win:
            # This hand decides the game exactly when the others would be shared equally.
            decisive = math.exp(
                math.lgamma(2 * wins - 1) - 2 * math.lgamma(wins) - (wins - 1) * math.log(4)
            )
            return (1 + decisive * ((points > 0) - (points < 0))) / 2
        won, lost = (gain + self._box if gain > 0 else 0 for gain in (points, -points))
        mine, theirs = self._needs[0] - won, self._needs[1] - lost
        if min(mine, theirs) <= 0:
            return float(points > 0)
        return logistic(stakes.lead_in_log_odds(mine, theirs, self._usual, _LOG_ODDS))


@functools.lru_cache(maxsize=32)
def _usual_points(rules: RuleSet) -> float:
    dealt, plain, total = mean_hand_value(rules), built_in_scoring(rules), 1.0
    for share, knocker, defender in _USUAL_ENDS:
        total += share * tally(round(knocker * dealt), round(defender * dealt), plain).points
    return total
