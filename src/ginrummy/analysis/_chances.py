"""What the chance of winning the game can't follow."""

from ginrummy import RuleSet, new_game
from ginrummy._base.text import listed
from ginrummy._search.stakes import overridden


def left_out_of_chances(rules: RuleSet, scores: tuple[int, int]) -> tuple[str, ...]:
    """Say what the chance of winning ignores, because a view does not show it."""
    notes = []
    if (most := max(scores)) >= rules.target and not rules.hands_to_win:
        notes.append(f"takes the game as open, though {most} reaches the target of {rules.target}")
    if rules.hollywood:
        notes.append("is for the first open game of the three")
    if rules.hands_to_win:
        notes.append("takes the two sides to have won no hands yet")
    if len(new_game(rules, seed=0).sides) > 2:
        notes.append("leaves out the player who sits out")
    elif rules.players > 2 and rules.seating != "captain":
        notes.append("leaves out the other tables")
    methods = "group_players", "tables_for", "score_round", "sheet_winner"
    if own := overridden(rules, *methods):
        notes.append(f"leaves out {listed([f'{name}()' for name in own], 'and')}")
    return tuple(f"The chance of winning {note}." for note in notes)
