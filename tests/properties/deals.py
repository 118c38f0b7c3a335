"""Strategies for the rules of a hand, and for decks that lead to its rare places."""

import itertools
import random

from hypothesis import strategies as st

import ginrummy as gin
from tests import reference
from tests.reference_hand import DECK, in_order

# Each option that a single hand reads. The default is first, so a failure shrinks toward it.
OPTIONS = {
    "ace": ["low", "high_or_low", "round_the_corner"],
    "ace_value": [1, 1, 11, 15],
    "hand_size": [10, 10, 7, 8, 9, 11, 12, 13],
    "opening": ["upcard", "extra_card", "free"],
    "rediscard": ["never", "association", "always"],
    "knock_limit": [10, 10, 0, 1, 5, 25, 60],
    "big_gin_bonus": [None, 0, 31],
    "allow_layoffs": [True, True, True, False],
    "layoff_on_gin": [False, True],
    "wall": ["cancel", "last_chance", "fiftieth_card", "reshuffle", "lowest_count"],
    "wall_size": [2, 0, 1, 5, 10],
    "max_turns": [200, 200, None, 5],
    "tie_is_undercut": [True, False],
    "gin_bonus": [20, 25],
    "undercut_bonus": [10, 0],
    "oklahoma": [False, False, True],
    "ace_needs_gin": [False, True],
    "spade_multiplier": [1, 2],
    "limit_from": ["upcard", "second_pack"],
}
# Other values for the ranks, ace first.
WORTHS = [
    tuple(range(1, 14)),
    (15, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10),
    (7, 100, 1, 13, 2, 2, 40, 1, 9, 3, 1, 25, 1),
]


@st.composite
def rule_sets(draw, rules_class=gin.RuleSet, **narrowed):
    """Choose the options of a hand, some of them from shorter lists."""
    options = {name: draw(st.sampled_from(row)) for name, row in (OPTIONS | narrowed).items()}
    if not options["allow_layoffs"]:
        options["layoff_on_gin"] = False
    if options["opening"] == "extra_card" and options["limit_from"] == "upcard":
        options |= {"oklahoma": False, "ace_needs_gin": False, "spade_multiplier": 1}
    return rules_class(**options)


def shuffled(rules, rng):
    """Deal fairly. Each function like this returns the non-dealer's cards, then the dealer's."""
    cards = rng.sample(DECK, 2 * rules.hand_size)
    return cards[::2], cards[1::2]


def melded(rules, rng):
    """Deal hands of melds and a few loose cards, from ranks so close that cards can be laid off."""
    start = rng.randrange(13)
    free = [card for card in DECK if (DECK.index(card) - start) % 13 < rules.hand_size - 1]
    return [hand_from(free, rules.hand_size, rng.randrange(4), rules, rng) for _ in range(2)]


def one_long_run(rules, rng):
    """Deal the non-dealer a run, with one more card of it to turn up."""
    suit, start = rng.choice("cdhs"), rng.randrange(13 - rules.hand_size)
    run = [card for card in DECK if suit in card][start : start + rules.hand_size + 1]
    free = [card for card in DECK if card not in run]
    return run, hand_from(free, rules.hand_size, 2, rules, rng)


def twins(rules, rng):
    """Deal the same ranks, black to one seat and red to the other: equal counts, no lay-offs."""
    black = hand_from([card for card in DECK if card[1] in "cs"], rules.hand_size, 1, rules, rng)
    return black, [rank + {"c": "d", "s": "h"}[suit] for rank, suit in black]


def hand_from(free, size, loose, rules, rng):
    """Take melds out of the free cards while they fit, and then any cards."""
    hand = []
    while fits := [m for m in short_melds(free, rules) if len(hand) + len(m) <= size - loose]:
        hand += in_order(rng.choice(fits))
        free[:] = [card for card in free if card not in hand]
    hand += rng.sample(free, size - len(hand))
    free[:] = [card for card in free if card not in hand]
    return hand


def short_melds(cards, rules):
    return [meld for meld in SHORT_MELDS[rules.ace] if meld.issubset(cards)]


SHORT_MELDS = {
    ace: [
        frozenset(cards)
        for sign, size in itertools.product("A23456789TJQKcdhs", (3, 4))
        for cards in itertools.combinations([card for card in DECK if sign in card], size)
        if reference.is_meld(frozenset(cards), ace)
    ]
    for ace in OPTIONS["ace"]
}


def stacked(first, second, rng):
    """Make the deck that deals these hands. A card too many in the first comes just after them."""
    dealt = [card for pair in zip(first, second, strict=False) for card in pair]
    dealt += first[len(second) :]
    rest = [card for card in DECK if card not in dealt]
    return dealt + rng.sample(rest, len(rest))


ANY_HANDS = shuffled, melded, melded


@st.composite
def deals(draw, rules, hands=ANY_HANDS):
    """Choose the arguments of the model's `Hand`: rules, a deck, the dealer and the cut card."""
    rules, deal_hands = draw(rules), draw(st.sampled_from(hands))
    rng = random.Random(draw(st.integers(0, 9999)))  # Only for the cards: no move comes from it.
    deck = stacked(*deal_hands(rules, rng), rng)
    cut_card = draw(st.sampled_from(DECK)) if rules.limit_from == "second_pack" else None
    return rules, " ".join(deck), draw(st.sampled_from([1, 0])), cut_card
