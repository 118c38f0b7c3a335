"""The rules of melds, written to be obviously right. It shares no code with the library."""

import functools
from itertools import combinations

LINES = {
    "low": "A23456789TJQK",
    "high_or_low": "A23456789TJQKA",
    "round_the_corner": "A23456789TJQK" * 2,
}


def names(cards):
    return frozenset(map(str, cards))


def value(cards, worth=1):
    """Add cards up. `worth` is the ace's value, or else a tuple with every rank's, ace first."""
    ranks = worth if isinstance(worth, tuple) else (worth, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
    return sum(ranks[LINES["low"].index(rank)] for rank, _ in cards)


@functools.cache
def is_meld(cards, ace="low"):
    ranks, suits = {rank for rank, _ in cards}, {suit for _, suit in cards}
    line, size = LINES[ace], len(cards)
    stretches = (line[start : start + size] for start in range(len(line) - size + 1))
    in_a_row = len(suits) == 1 and any(set(stretch) == ranks for stretch in stretches)
    return size >= 3 and (len(ranks) == 1 or in_a_row)


def melds(cards, ace="low"):
    groups = [[card for card in sorted(cards) if sign in card] for sign in "A23456789TJQKcdhs"]
    subsets = (c for g in groups for n in range(3, len(g) + 1) for c in combinations(g, n))
    return [frozenset(subset) for subset in subsets if is_meld(frozenset(subset), ace)]


def arrangements(cards, ace="low"):
    """Every set of melds that share no card."""
    found = [frozenset()]
    for meld in melds(cards, ace):
        found += [chosen | {meld} for chosen in found if not any(meld & m for m in chosen)]
    return found


def deadwood(cards, ace="low", worth=1):
    return min(value(cards.difference(*chosen), worth) for chosen in arrangements(cards, ace))


def layoff_sets(cards, shown, ace="low"):
    """Every set of the cards that can be laid off, by trying each card on each meld in turn."""
    tables = [frozenset(shown)]
    for table in tables:
        for meld in table:
            for card in cards.difference(*table):
                grown = table - {meld} | {meld | {card}}
                if is_meld(meld | {card}, ace) and grown not in tables:
                    tables.append(grown)
    return {cards - cards.difference(*table) for table in tables}


def defence(cards, shown, ace="low", worth=1):
    return min(deadwood(cards - laid, ace, worth) for laid in layoff_sets(cards, shown, ace))
