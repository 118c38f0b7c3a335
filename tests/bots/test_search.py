import pickle
import random

import pytest

import ginrummy as gin
from ginrummy import arena
from ginrummy._search.search import Search
from ginrummy.bots import SearchBot, expert_bot, greedy_bot
from tests.bots.positions import blocking, choices, red_knock, states_of


@pytest.mark.parametrize("samples", [0, -1, 1.5, "9", None, True])
def test_the_budget_is_a_whole_number(samples):
    with pytest.raises(gin.GinRummyError, match="samples must be"):
        SearchBot(samples=samples)


def test_it_is_a_value():
    assert pickle.loads(pickle.dumps(SearchBot(samples=9))) == SearchBot(samples=9) != SearchBot()


def test_a_seed_repeats_it():
    views = [gin.view(state, state.turn) for state in states_of(gin.EAAI, 1)]
    first, again = ([SearchBot(samples=20)(v, random.Random(1)) for v in views] for _ in range(2))
    assert first == again


def test_it_finds_the_knock_that_blocks_two_lay_offs():
    view = blocking(rules=gin.RuleSet(target=500))
    assert choices(expert_bot, view, 1) != {"knock 9h"}
    assert choices(SearchBot(), view, 3) == {"knock 9h"}


def test_it_plays_for_a_house_bonus_that_the_expert_does_not_see():
    assert choices(expert_bot, red_knock(), 1) == {"knock 3d"}
    assert choices(SearchBot(samples=25), red_knock(), 3) == {"knock 2c"}


def test_the_search_stops_when_one_move_is_clear():
    search = Search(blocking())
    best, *_, worst = search.run(search.candidates, 10_000, random.Random(1))
    assert str(best.move) == "knock 9h"
    assert len(worst.points) < len(best.points) < 200


@pytest.mark.slow
def test_it_beats_greedy_bot():
    assert arena.duel(SearchBot(), greedy_bot, gin.EAAI, games=40, seed=1).interval[0] > 0.5
