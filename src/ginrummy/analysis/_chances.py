"""Turns a hand's points into the chance of winning the game."""

import functools
from collections.abc import Callable

from ginrummy import PlayerView, RuleSet
from ginrummy.bots._reading import logistic, mean_hand_value
from ginrummy.bots._stakes import built_in_points, lead_in_log_odds

# How hands usually end between good players: the share of hands, and the knocker's and the
# defender's deadwood as shares of a random hand's value. They are a knock, gin and an undercut.
_USUAL_ENDS = ((0.35, 0.08, 0.35), (0.5, 0.0, 0.18), (0.15, 0.09, 0.05))
# If each hand is a coin toss for a varying number of points, the sum of many is nearly normal.
# This turns its standard score into log-odds.
_LOG_ODDS = 1.45


def win_chances(view: PlayerView) -> Callable[[int], float]:
    """Make the seat's chance of winning the game against an equal, by its points in this hand."""
    rules = view.rules
    mine, theirs = (max(1, rules.target - view.scores[s]) for s in (view.seat, 1 - view.seat))
    box = 0
    usual = _usual_points(rules) + box

    @functools.cache
    def chance(points: int) -> float:
        won, lost = (gain + box if gain > 0 else 0 for gain in (points, -points))
        if won >= mine or lost >= theirs:
            return float(points > 0)
        return logistic(lead_in_log_odds(mine - won, theirs - lost, usual, _LOG_ODDS))

    return chance


def left_out_of_chances(rules: RuleSet) -> tuple[str, ...]:
    """Say what the chance of winning ignores, because a view does not show it."""
    notes = []
    if rules.hollywood:
        notes.append("The chance of winning is for the first open game of the three.")
    return tuple(notes)


def _usual_points(rules: RuleSet) -> float:
    dealt = mean_hand_value(rules)
    return 1 + sum(
        share * abs(built_in_points(rules, round(knocker * dealt), round(defender * dealt)))
        for share, knocker, defender in _USUAL_ENDS
    )
