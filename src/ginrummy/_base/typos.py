"""Advice on the name of an option that does not exist."""

import re
from collections.abc import Collection

from ginrummy._base.errors import InvalidRulesError
from ginrummy._base.text import brief, listed

# What players call the options. The nearest spelling of these is often another rule.
_OTHER_NAMES = {
    "ace": "aces ace_high aces_high",
    "allow_layoffs": "layoff layoffs lay_offs",
    "big_gin_bonus": "big_gin big_gin_points",
    "box_bonus": "box line line_bonus box_points box_value hand_bonus",
    "game_bonus": "game_win_bonus",
    "gin_bonus": "gin gin_points",
    "hand_size": "cards cards_dealt",
    "knock_limit": "knock max_deadwood deadwood_limit knock_value knock_threshold",
    "next_dealer": "dealer",
    "spade_multiplier": "spades spades_double double_spades",
    "target": "goal game_points points_to_win target_score winning_score play_to",
    "undercut_bonus": "undercut undercut_points underknock underknock_bonus undercut_penalty",
}


def unknown_option(name: str, known: Collection[str]) -> InvalidRulesError:
    """Make the error for an unknown option. It suggests one only if there is little doubt."""
    from difflib import get_close_matches  # Slow to import, and only errors need it.

    words = re.findall(r"[A-Z]?[a-z]+|[^\W_a-z]+", name[:100])
    word = "_".join(words).lower()
    names = {other: ours for ours in known for other in _OTHER_NAMES.get(ours, "").split()}
    names |= {ours: ours for ours in known}
    nearest = get_close_matches(word, [n for n in names if n[0] == word[:1]], n=1, cutoff=0.85)
    related = [ours for ours in known if set(ours.split("_")) & set(word.split("_"))]
    if word == "preset":
        advice = "To start from a preset, use based_on()."
    elif nearest:
        advice = f'Did you mean "{names[nearest[0]]}"?'
    elif related:
        advice = f"Options with a word in common: {listed(related, 'and')}."
    else:
        advice = f"Choose from {listed(known)}."
    return InvalidRulesError(f'no option "{brief(name)[1:-1]}". {advice}', option=name[:100])
