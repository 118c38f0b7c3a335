"""Holds the fast solver and defence to the slow and obvious ones."""

import functools
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import testing
from ginrummy._melds import shapes, solver
from ginrummy._melds.arranging import safest_melds
from ginrummy._melds.layoffs import defend, ways_to_lay_off
from ginrummy._melds.solver import solver_of
from tests import reference
from tests.properties.deals import WORTHS
from tests.properties.side_by_side import Counted
from tests.reference import names

ACES = ["low", "high_or_low", "round_the_corner"]
generators = st.builds(random.Random, st.integers(0, 2**32))
worths = st.sampled_from([(ace, *range(2, 11), 10, 10, 10) for ace in (1, 15)] + WORTHS)
ace_rules = st.builds(Counted, ace=st.sampled_from(ACES), worths=worths)


def hands(most):
    return st.integers(0, most - 6).flatmap(lambda fewer: testing.hands(most - fewer))


@pytest.mark.parametrize("ace", ACES)
def test_every_holding_in_one_suit_is_a_run_or_not_as_the_reference_says(ace):
    for suit in range(8192):
        cards = gin.CardSet.from_mask(suit << 13 * (suit % 4))
        assert shapes.is_meld(cards.mask, ace) == reference.is_meld(names(cards), ace)


@pytest.mark.parametrize("ace", ACES)
def test_the_tables_are_right_for_every_holding_in_one_suit(ace):
    line, values = reference.LINES[ace], [15, *range(2, 11), 10, 10, 10]
    stretches = (line[at : at + size] for at in range(13) for size in (3, 4, 5))
    runs = {sum(1 << line.index(rank) for rank in run) for run in stretches if len(run) >= 3}

    @functools.cache
    def least(suit):
        loose = sum(value for rank, value in enumerate(values) if suit >> rank & 1)
        return min([loose] + [least(suit ^ run) for run in runs if suit & run == run])

    def runless(suit):
        return functools.reduce(int.__and__, [~run for run in runs if suit & run == run], suit)

    # These go round the caches, so that the tables are built here.
    values = 15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10
    assert solver.solver_for.__wrapped__(ace, values).leftover == tuple(map(least, range(8192)))
    assert solver._runless.__wrapped__(ace) == tuple(map(runless, range(8192)))


@given(hands(12), ace_rules)
def test_the_quick_guess_at_what_may_meld_misses_no_card(hand, rules):
    guess = gin.CardSet.from_mask(solver.may_meld(hand.mask))
    assert names(hand) >= names(guess) >= set().union(*reference.melds(names(hand), rules.ace))


@given(hands(14), ace_rules)
@settings(max_examples=400)
def test_deadwood_is_the_least_that_any_melds_leave(hand, rules):
    least = reference.deadwood(names(hand), rules.ace, rules.worths)
    assert gin.deadwood(hand, rules) == gin.arrange(hand, rules).deadwood == least
    assert rules._solver.deadwood_at_most(hand.mask, least)
    assert not rules._solver.deadwood_at_most(hand.mask, least - 1)


@given(hands(20), ace_rules)
@settings(max_examples=40)
def test_deadwood_is_right_up_to_twenty_cards(hand, rules):
    assert gin.deadwood(hand, rules) == reference.deadwood(names(hand), rules.ace, rules.worths)


@given(hands(12), ace_rules)
def test_arrangements_yields_each_once_best_first(hand, rules):
    found = list(gin.arrangements(hand, rules))
    melds = [frozenset(map(names, way.melds)) for way in found]
    assert len(melds) == len(set(melds))
    assert set(melds) == set(reference.arrangements(names(hand), rules.ace))
    counts = [reference.value(names(way.unmatched), rules.worths) for way in found]
    assert [way.deadwood for way in found] == counts == sorted(counts)
    assert {way.cards for way in found} == {hand}


@given(hands(12), ace_rules)
@settings(max_examples=200)
def test_each_discard_is_judged_on_the_cards_that_it_leaves(hand, rules):
    leaves = [(reference.deadwood(names(hand - c), rules.ace, rules.worths), c) for c in hand]
    assert [(left, card) for card, left in gin.best_discards(hand, rules).items()] == sorted(leaves)


@given(testing.hands(20), ace_rules, generators, st.integers(0, 3))
@settings(max_examples=300)
def test_the_defence_is_the_best_of_all_melds_and_lay_offs(cards, rules, rng, worse):
    knocker = gin.CardSet(rng.sample(list(cards), 10))
    defender = cards - knocker
    *_, shown = itertools.islice(gin.arrangements(knocker, rules), worse + 1)
    targets = [names(meld) for meld in shown.melds]

    ways = ways_to_lay_off(defender.mask, shown.melds, rules.ace)
    expected = reference.layoff_sets(names(defender), targets, rules.ace)
    assert {names(gin.CardSet.from_mask(laid)) for laid in ways} == expected

    kept, layoffs = defend(rules._solver, defender.mask, shown.melds)
    assert kept.deadwood == reference.defence(names(defender), targets, rules.ace, rules.worths)
    assert kept.cards == defender - [card for card, _ in layoffs]
    table = {meld: names(meld) for meld in shown.melds}
    for card, meld in layoffs:
        table[meld] |= {str(card)}
        assert reference.is_meld(table[meld], rules.ace)


@given(testing.hands(20), ace_rules, generators)
@settings(max_examples=200)
def test_a_knocker_shows_the_best_melds_that_the_fewest_cards_extend(cards, rules, rng):
    hand = gin.CardSet(rng.sample(list(cards), 10))

    def cost(melds):
        others = names(gin.DECK - hand)
        fit = {c for c in others for meld in melds if reference.is_meld(meld | {c}, rules.ace)}
        return reference.value(names(hand).difference(*melds), rules.worths), len(fit)

    shown = gin.showdown(hand, cards - hand, rules.replace(knock_limit=999)).arrangements[0]
    best = min(map(cost, reference.arrangements(names(hand), rules.ace)))
    assert cost([names(meld) for meld in shown.melds]) == best


@pytest.mark.parametrize("ranks", ["A23", "234", "567", "JQK"])
@pytest.mark.parametrize("suits", ["cdh", "dhs"])
def test_nine_cards_that_are_three_sets_or_three_runs_show_the_safer(ranks, suits):
    block = gin.CardSet([rank + suit for rank in ranks for suit in suits])
    near = [c for c in gin.DECK - block if any(abs(c.index % 13 - b.index % 13) < 2 for b in block)]
    for tenth, thrown in itertools.permutations(near, 2):
        hand = names(block | tenth)

        def cost(melds, hand=hand, thrown=thrown):
            fit = {c for c in names(near) - hand for m in melds if reference.is_meld(m | {c})}
            return reference.value(hand.difference(*melds)), len(fit), len(fit - {str(thrown)})

        shown = safest_melds(gin.STANDARD._solver, (block | tenth).mask, 1 << thrown.index)
        assert cost([names(meld) for meld in shown]) == min(map(cost, reference.arrangements(hand)))


def test_the_best_discard_and_those_within_a_limit():
    solver, hand = solver_of(gin.STANDARD), gin.CardSet("7h 8h 9h Kc 2d")
    assert solver.best_discard(hand.mask) == (gin.Card("Kc").index, 2)
    assert solver.discards_within(hand.mask, 10) == gin.CardSet("Kc 2d").mask
    assert solver.discards_within(hand.mask, 1) == 0
    assert solver.discards_within(gin.CardSet("Kc Qd Js").mask, 10) == 0
