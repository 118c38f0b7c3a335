"""Estimates the opponent's cards from what they took, passed and threw."""

import functools
import math
import operator
from collections.abc import Sequence

import attrs

from ginrummy import PlayerView, RuleSet
from ginrummy._cards.masks import indices
from ginrummy._melds.solver import Solver, solver_of
from ginrummy._search.layouts import links_for
from ginrummy._search.weights import Weights

# Seven equally likely multiples of the mean, as a late hand's deadwood is spread.
_SPREAD = (0.3, 0.52, 0.72, 0.92, 1.14, 1.42, 1.98)
_MOST_TURNS = 20  # Beyond this, players are swapping discards and getting nowhere.


@attrs.frozen
class Behaviour:
    """What the opponent has been seen to do."""

    passed: int
    """The discards that they declined, as a mask."""
    thrown: tuple[int, ...]
    """The indices of their own discards, oldest first."""
    takes: int
    """How many discards they took."""
    shuffled: tuple[tuple[int, int], ...] = ()
    """For each reshuffle, latest first, the unseen cards that it was the last to take from the
    pile, as a mask, and the most that they can hold of those and of the later ones."""

    @property
    def turns(self) -> int:
        return min(len(self.thrown), _MOST_TURNS)

    @property
    def lateness(self) -> float:
        """How far their hand has come: 0 at the deal, and toward 1."""
        return 1 - math.exp(-(self.turns + self.takes) / 6)


@attrs.frozen
class Reading:
    """What one seat believes of the opponent."""

    holds: Sequence[float]
    """By index, the chance that they hold each card."""
    counts: Sequence[float]
    """Equally likely values of their deadwood."""
    knocker: float
    """The chance that they knock when they can, and do not play for gin."""
    lateness: float


def read(view: PlayerView, weights: Weights) -> Reading:
    """Weigh the clues."""
    seen, known = behaviour_in(view), view.opponent_known.mask
    odds = {
        card: math.exp(dot(weights.holds, clues)) for card, clues in card_clues(view, seen).items()
    }
    holds = [float(known >> card & 1) for card in range(52)]
    placed, older = 0, view.unseen.mask - sum([cards for cards, _ in seen.shuffled])
    for cards, most in *seen.shuffled, (older, view.opponent_size - known.bit_count()):
        held = min(cards.bit_count(), most - placed)
        group, placed = [odds[card] for card in indices(cards)], placed + held
        for card, chance in zip(indices(cards), _chances(group, held), strict=True):
            holds[card] = chance
    return reading_of(view.rules, weights, seen, holds)


def _chances(odds: list[float], held: int) -> list[float]:
    """Scale some cards' odds until their chances add up to the number that are held."""
    if held in (0, len(odds)):
        return [float(held > 0)] * len(odds)
    scale = held / sum(odds) * len(odds) / (len(odds) - held)
    for _ in range(2):
        scale *= held / sum([x * scale / (1 + x * scale) for x in odds])
    return [x * scale / (1 + x * scale) for x in odds]


def reading_of(
    rules: RuleSet, weights: Weights, seen: Behaviour, holds: Sequence[float] = ()
) -> Reading:
    """Judge the opponent's deadwood and habits, which takes no view."""
    mean = mean_hand_value(rules) * math.exp(dot(weights.deadwood, hand_clues(rules, seen)))
    width = 0.4 + 0.6 * seen.lateness
    return Reading(
        holds=holds,
        counts=[mean * (1 + (multiple - 1) * width) for multiple in _SPREAD],
        knocker=logistic(weights.knocker + weights.knocker_turn * seen.turns),
        lateness=seen.lateness,
    )


def behaviour_in(view: PlayerView) -> Behaviour:
    """Go through the history."""
    passed, thrown, takes = 0, [], 0
    pile = on_offer = 0 if view.upcard is None else 1 << view.upcard.index
    in_sight = 0  # The cards that were taken from the pile, and are still held.
    stock_of = [0] * 52  # By card, the last new stock that it went into from the pile.
    kept = [0]  # By stock, the cards that they drew from it, less its cards that they threw.
    for event in view.history:
        kind, theirs = event.kind, event.seat != view.seat
        if kind == "discard" and event.card is not None:
            on_offer = 1 << event.card.index
            if theirs:
                thrown.append(event.card.index)
                kept[stock_of[event.card.index]] -= not on_offer & in_sight
            pile, in_sight = pile | on_offer, in_sight & ~on_offer
        elif kind == "draw_discard":
            pile, in_sight, takes = pile ^ on_offer, in_sight | on_offer, takes + theirs
        elif kind == "reshuffle":
            for card in indices(pile ^ on_offer):
                stock_of[card] = len(kept)
            pile = on_offer
            kept.append(0)
        elif theirs:
            passed |= on_offer
            kept[-1] += kind == "draw_stock"
    shuffled = _shuffled(view, stock_of, kept) if len(kept) > 1 else ()
    return Behaviour(passed, tuple(thrown), min(takes, _MOST_TURNS), shuffled)


def _shuffled(
    view: PlayerView, stock_of: list[int], kept: list[int]
) -> tuple[tuple[int, int], ...]:
    """Work out `Behaviour.shuffled`: they can hold a shuffled card only by a draw since."""
    masks, found = [0] * len(kept), []
    for card in indices(view.unseen.mask):
        masks[stock_of[card]] |= 1 << card
    since, most = sum(kept), view.opponent_size - len(view.opponent_known)
    for stock in range(1, len(kept)):
        since -= kept[stock - 1]
        most = min(most, since)
        found.append((masks[stock], most))
    return tuple(reversed(found))


def card_clues(view: PlayerView, seen: Behaviour) -> dict[int, tuple[float, ...]]:
    """List, for each unseen card, what bears on whether the opponent holds it."""
    links, late, passed = links_for(solver_of(view.rules)), seen.lateness, seen.passed
    known, thrown = view.opponent_known.mask, sum({1 << card for card in seen.thrown})
    barred = ~(view.unseen.mask | known)
    height = relative_values(view)
    last = height[seen.thrown[-1]] if seen.thrown else 1.0

    # A card was most likely taken for a meld, so the melds that it could make share it out.
    wanted = [0.0] * 52
    for taken in indices(known):
        melds = [pair for pair in links.pairs[taken] if not pair[2] & barred]
        if all(both & ~known for _, _, both in melds):
            for one, other, _ in melds:
                wanted[one] += 1 / len(melds)
                wanted[other] += 1 / len(melds)

    clues: dict[int, tuple[float, ...]] = {}
    for card in indices(view.unseen.mask):
        rank, next_to, further = links.neighbours[card]
        ways = len([1 for _, _, both in links.pairs[card] if not both & barred])
        clues[card] = (
            (thrown & rank).bit_count(),
            (thrown & next_to).bit_count(),
            (thrown & further).bit_count(),
            (passed & rank).bit_count(),
            (passed & next_to).bit_count(),
            (passed & further).bit_count(),
            wanted[card],
            max(0.0, height[card] - last),  # They would sooner have thrown this one.
            late * ways,
            0.0 if ways else late * height[card],
            late if (rank & ~barred).bit_count() > 1 else 0.0,
        )
    return clues


def hand_clues(rules: RuleSet, seen: Behaviour) -> tuple[float, ...]:
    """List what bears on the opponent's deadwood. Low discards come from a low hand."""
    height = _heights(solver_of(rules))
    lowness = sum([height[card] - 1 for card in seen.thrown[-2:]])
    return 1.0, seen.lateness, seen.takes, lowness, seen.turns


def relative_values(view: PlayerView) -> tuple[float, ...]:
    """By index, each card's value as a share of a high card's, and at most 1."""
    return _heights(solver_of(view.rules))


@functools.lru_cache(maxsize=32)
def _heights(solver: Solver) -> tuple[float, ...]:
    high = max(solver.values[1:13])  # A costly ace is an exception, and does not set the scale.
    return tuple([min(1.0, value / high) for value in solver.values])


def mean_hand_value(rules: RuleSet) -> float:
    """Find what a hand of random cards adds up to."""
    return rules.hand_size * sum(solver_of(rules).values) / 52


def dot(weights: Sequence[float], clues: Sequence[float]) -> float:
    return math.fsum(map(operator.mul, weights, clues))


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
