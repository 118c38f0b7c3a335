import pickle
import random

import pytest

import ginrummy as gin
from ginrummy import arena
from ginrummy.bots import expert_bot, level
from tests.bots.positions import choices, position, states_of

each_weak_level = pytest.mark.parametrize("n", [1, 2, 3, 4])


def test_the_top_level_is_the_expert():
    assert level(5) is expert_bot


@pytest.mark.parametrize("n", [0, 6, -1, 2.0, "3", True, None])
def test_there_are_five_levels(n):
    with pytest.raises(gin.GinRummyError, match="level must be a whole number from 1 to 5"):
        level(n)


@each_weak_level
def test_it_pickles(n):
    assert pickle.loads(pickle.dumps(level(n))) is level(n)


@each_weak_level
def test_it_knocks_at_once_and_never_breaks_a_meld(n):
    for state in states_of(gin.STANDARD, 6, level(n)):
        if state.phase == "discard":
            view = gin.view(state, state.turn)
            move = level(n)(view, random.Random(1))
            may_knock = any(isinstance(legal, gin.Knock) for legal in view.legal_actions)
            assert isinstance(move, gin.Knock) == may_knock
            assert gin.deadwood(view.hand - move.card) <= gin.deadwood(view.hand)


def test_only_the_lowest_levels_wait_for_cards_that_are_gone():
    moves = ["pass", "pass", "draw stock", "discard Kh", "draw stock", "discard 2h", "draw stock"]
    hand = "Ac 2c 3c 4d 4h 4s Kc Kd 7s Kh"
    view = position(hand, *moves, upcard="Ks", theirs="2h", stock="Ad 9c 6h")
    assert choices(level(3), view) == {"discard Kc", "discard Kd"}
    thrown = [level(2)(view, random.Random(seed)).card.rank for seed in range(100)]
    assert thrown.count("K") < 20


@pytest.mark.parametrize("n", [2, 3, *(pytest.param(n, marks=pytest.mark.slow) for n in (4, 5))])
def test_each_level_beats_the_one_below(n):
    assert arena.duel(level(n), level(n - 1), gin.EAAI, games=150, seed=1).interval[0] > 0.5
