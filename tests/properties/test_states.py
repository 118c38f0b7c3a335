"""Laws of a single state, wherever legal play has led."""

import itertools
import random

from hypothesis import given
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import records, testing
from ginrummy.testing._invariants import check_state
from tests.helpers import examples, finished, play


@given(testing.states())
@examples(150)
def test_the_invariants_that_users_can_check_hold(state):
    check_state(state)


@given(testing.states(), st.integers(0, 99))
@examples(30)
def test_later_moves_change_no_earlier_state(state, seed):
    def everything():
        return str(state), state.history, [repr(gin.view(state, seat)) for seat in (0, 1)]

    before, later, rng = everything(), state, random.Random(seed)
    while not later.is_over and later.turns < 200:
        later = gin.apply(later, rng.choice(gin.legal_actions(later)))
    assert everything() == before


@given(
    testing.states(testing.rule_sets(spade_multiplier=1, max_turns=200)), st.permutations("cdhs")
)
@examples(80)
def test_swapping_suits_changes_no_score(state, suits):
    swap = dict(zip("cdhs", suits, strict=True))

    def swapped(text):
        return " ".join(w[0] + swap[w[1]] if len(w) == 2 else w for w in text.split())

    state = finished(state)
    deck = swapped(" ".join(map(str, state.deck)))
    cut = state.limit_card if state.rules.limit_from == "second_pack" else None
    steps = itertools.pairwise(step.stock for step in records.replay(state))
    new = [swapped(" ".join(map(str, now))) for was, now in steps if len(now) > len(was)]
    twin = gin.deal(state.rules, deck=deck, dealer=state.dealer, limit_card=cut, new_stocks=new)
    twin = play(twin, *(swapped(str(move)) for move in state.history))
    assert (twin.result.winner, twin.result.lines) == (state.result.winner, state.result.lines)
