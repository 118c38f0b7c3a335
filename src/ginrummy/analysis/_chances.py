"""Turns a hand's points into the chance of winning the game."""

import functools
import math
from collections.abc import Callable

from ginrummy import PlayerView, RuleSet, new_game
from ginrummy._base.text import listed
from ginrummy._search import stakes
from ginrummy._search.reading import logistic, mean_hand_value

# How hands usually end between good players: the share of hands, and the knocker's and the
# defender's deadwood as shares of a random hand's value. They are a knock, gin and an undercut.
_USUAL_ENDS = ((0.35, 0.08, 0.35), (0.5, 0.0, 0.18), (0.15, 0.09, 0.05))
# If each hand is a coin toss for a varying number of points, the sum of many is nearly normal.
# This turns its standard score into log-odds.
_LOG_ODDS = 1.45


def win_chances(view: PlayerView) -> Callable[[int], float]:
    """Make the seat's chance of winning the game against an equal, by its points in this hand."""
    rules = view.rules
    if wins := rules.hands_to_win:
        # This hand decides the game exactly when the others would be shared equally.
        decisive = math.exp(
            math.lgamma(2 * wins - 1) - 2 * math.lgamma(wins) - (wins - 1) * math.log(4)
        )
        return lambda points: (1 + decisive * ((points > 0) - (points < 0))) / 2
    mine, theirs = (stakes.points_needed(rules, view.scores[s]) for s in (view.seat, 1 - view.seat))
    box = stakes.box_in_score(rules)
    usual = _usual_points(rules) + box

    @functools.cache
    def chance(points: int) -> float:
        won, lost = (gain + box if gain > 0 else 0 for gain in (points, -points))
        if won >= mine or lost >= theirs:
            return float(points > 0)
        return logistic(stakes.lead_in_log_odds(mine - won, theirs - lost, usual, _LOG_ODDS))

    return chance


def left_out_of_chances(rules: RuleSet, scores: tuple[int, int]) -> tuple[str, ...]:
    """Say what the chance of winning ignores, because a view does not show it."""
    options, notes = rules, []
    if (most := max(scores)) >= rules.target and not options.hands_to_win:
        notes.append(f"takes the game as open, though {most} reaches the target of {rules.target}")
    if options.hollywood:
        notes.append("is for the first open game of the three")
    if options.hands_to_win:
        notes.append("takes the two sides to have won no hands yet")
    if len(new_game(rules, seed=0).sides) > 2:
        notes.append("leaves out the player who sits out")
    elif options.players > 2 and options.seating != "captain":
        notes.append("leaves out the other tables")
    methods = "group_players", "tables_for", "score_round", "sheet_winner"
    if own := stakes.overridden(rules, *methods):
        notes.append(f"leaves out {listed([f'{name}()' for name in own], 'and')}")
    return tuple(f"The chance of winning {note}." for note in notes)


def _usual_points(rules: RuleSet) -> float:
    dealt = mean_hand_value(rules)
    return 1 + sum(
        share * abs(stakes.built_in_points(rules, round(knocker * dealt), round(defender * dealt)))
        for share, knocker, defender in _USUAL_ENDS
    )
