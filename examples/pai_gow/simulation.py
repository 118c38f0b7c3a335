"""Simulates many deals, in which both sides split their cards by the house way."""

import random
from collections import Counter

from .cards import PACK
from .house_way import house_way
from .ranking import Role
from .splits import Outcome, compare

# The joker's role for the player, and for the dealer.
JOKER_RULES = {"casino": (Role.BUG, Role.BUG), "dealer-wild": (Role.ACE, Role.WILD)}


def simulate(deals: int, joker: str = "casino", seed: int | None = None) -> Counter[Outcome]:
    """Count the player's wins, pushes and losses."""
    rng, (player, dealer) = random.Random(seed), JOKER_RULES[joker]
    dealt = (tuple(rng.sample(PACK, 14)) for _ in range(deals))
    return Counter(compare(house_way(c[:7], player), house_way(c[7:], dealer)) for c in dealt)
