import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import ginrummy as gin
from ginrummy import arena
from ginrummy.bots import greedy_bot, random_bot
from ginrummy.env import ACTIONS, SingleAgentEnv, action_number, encode
from tests.arena.players import staller
from tests.env.test_env import SECOND_PACK
from tests.helpers import refused

each_episode = pytest.mark.parametrize("episode", ["hand", "game"])


def steady_bot(view, rng):
    """Break ties in one way, whatever the seed."""
    return greedy_bot(view, random.Random(0))


def failing_bot(view, rng):
    raise KeyError("a bug")


def run(table, bot=steady_bot, **start):
    """Play an episode. Return what each step returned."""
    table.reset(**start)
    steps = []
    while not table.hand.is_over:
        steps.append(table.step(action_number(bot(table.view(), random.Random(0)))))
    return steps


class FirstLegalInstead(SingleAgentEnv):
    """Gymnasium's checker samples its actions with no mask."""

    def step(self, action):
        mask = self.action_masks()
        return super().step(action if mask[action] else mask.argmax())


@pytest.mark.filterwarnings("error")
@each_episode
def test_it_passes_gymnasiums_checker_given_legal_actions(episode):
    spec = EnvSpec("checked-v0", FirstLegalInstead)
    check_env(gymnasium.make(spec, opponent=random_bot, episode=episode).unwrapped)


def test_it_is_in_gymnasiums_registry():
    table = gymnasium.make("ginrummy.env:ginrummy-v0", rules=gin.OKLAHOMA)
    table.reset(seed=0)
    assert table.unwrapped.hand.rules == gin.OKLAHOMA
    assert table.get_wrapper_attr("action_masks")().any()


def test_the_observation_and_both_masks_are_those_of_the_agents_view():
    table = SingleAgentEnv(gin.OKLAHOMA, opponent=random_bot)
    observation, info = table.reset(seed=2)
    while not table.hand.is_over:
        assert table.hand.turn == table.player == 0
        assert np.array_equal(observation, encode(gin.view(table.hand, 0))["observation"])
        mask = table.action_masks()
        assert (mask.dtype, mask.tolist()) == (bool, info["action_mask"].tolist())
        assert tuple(ACTIONS[n] for n in mask.nonzero()[0]) == gin.legal_actions(table.hand)
        observation, *_, info = table.step(table.action_space.sample(info["action_mask"]))


@each_episode
@pytest.mark.parametrize("seed", range(4))
def test_the_last_step_pays_what_the_arena_scores_for_the_same_bots(episode, seed):
    game = arena.play_game(gin.STANDARD, [steady_bot, steady_bot], seed=seed)
    *earlier, (_, reward, terminated, truncated, info) = run(
        SingleAgentEnv(opponent=steady_bot, episode=episode), seed=seed
    )
    if episode == "hand":
        assert info["result"] == (result := game.hands[0].result)
        assert reward == (result.points if result.winner == 0 else -result.points)
    else:
        assert info["result"].totals == (totals := gin.settle(game).totals)
        assert reward == totals[0] - totals[1]
    assert (terminated, truncated) == (True, False)
    assert {(*step[1:4], *step[4]) for step in earlier} == {(0, False, False, "action_mask")}


def test_a_game_that_does_not_end_is_truncated():
    table = SingleAgentEnv(gin.RuleSet(max_turns=4), staller, episode="game", max_hands=3)
    assert run(table, staller, seed=0)[-1][1:4] == (0, False, True)
    assert len(table.game.hands) == 3
    with refused("hand_over", "reset"):
        table.step(1)


def test_a_seed_fixes_the_opponents_choices_and_each_move_has_its_own_rng():
    def numbers(**start):
        drawn = []

        def spy(view, rng):
            drawn.append(rng.random())
            return greedy_bot(view, rng)

        table = SingleAgentEnv(opponent=spy, episode="game")
        run(table, **start)
        run(table)
        return drawn

    first = numbers(seed=np.int64(1))
    assert first == numbers(seed=1) != numbers(seed=2)
    assert len(set(first)) == len(first)


@pytest.mark.parametrize("dealer", [0, 1])
def test_in_a_given_state_the_agent_plays_the_seat_to_move(dealer):
    table, state = (
        SingleAgentEnv(opponent=steady_bot, reward="win"),
        gin.deal(seed=1, dealer=dealer),
    )
    _, reward, *_, info = run(table, options={"state": state})[-1]
    assert table.hand == arena.play_hand(state, [steady_bot, steady_bot])
    assert (table.player, reward) == (1 - dealer, 1 if info["result"].winner == 1 - dealer else -1)


def test_an_episode_that_ends_before_the_agents_first_move_is_skipped():
    table = SingleAgentEnv(gin.RuleSet(opening="extra_card", max_turns=1), staller)
    for seed in range(10):
        table.reset(seed=seed)
        assert table.action_masks().any()


def test_an_illegal_action_or_an_opponents_fault_changes_nothing():
    table, state = SingleAgentEnv(opponent=lambda view, rng: 0), gin.deal(seed=1)
    table.reset(options={"state": state})
    with refused("wrong_phase"):
        table.step(108)
    with pytest.raises(arena.BotError, match="returned 0"):
        table.step("pass")
    assert table.hand == state


def test_it_works_in_a_vector_environment():
    tables = gymnasium.vector.SyncVectorEnv([SingleAgentEnv] * 2)
    tables.reset(seed=0)
    for _ in range(200):
        *_, infos = tables.step(np.argmax(tables.call("action_masks"), axis=1))
        if "result" in infos:
            break
    assert any(isinstance(result, gin.HandResult) for result in infos["result"])


@pytest.mark.filterwarnings("ignore:.*(ERROR|Calling `close`)")
@pytest.mark.parametrize(
    ("opponent", "action", "error", "details"),
    [
        (greedy_bot, 108, gin.IllegalActionError, {"action": "layoff"}),
        (failing_bot, 0, arena.BotError, {"bot": "failing_bot", "seat": 1}),
    ],
)
def test_a_workers_error_reaches_the_caller_as_ours(opponent, action, error, details):
    tables = gymnasium.make_vec("ginrummy.env:ginrummy-v0", 1, "async", opponent=opponent)
    try:
        tables.reset(options={"state": gin.deal(seed=1)})
        with pytest.raises(error) as caught:
            tables.step([action])
    finally:
        tables.close(terminate=True)
    assert details.items() <= caught.value.details.items()


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
def test_asking_for_pixels_is_the_type_error_after_which_stable_baselines_does_without():
    with pytest.raises(TypeError, match='"ansi" or "human"') as caught:
        gymnasium.make("ginrummy-v0", render_mode="rgb_array")
    assert isinstance(caught.value, gin.GinRummyError)


@each_episode
def test_it_plays_under_a_subclass_with_a_second_pack_and_a_wall_of_its_own(episode):
    table = gymnasium.make("ginrummy-v0", rules=SECOND_PACK, episode=episode, max_hands=5).unwrapped
    steps = run(table, seed=3)
    assert table.hand.rules == SECOND_PACK
    assert all(table.observation_space.contains(step[0]) for step in steps)
    assert steps[-1][0][9 * 52 + table.hand.limit_card.index] == 1
    assert min(step[0][580] for step in steps) * 52 > 9.99


def test_a_copy_plays_the_same():
    table = SingleAgentEnv(opponent=random_bot, render_mode="ansi")
    table.reset(seed=0)
    other = pickle.loads(pickle.dumps(table))
    for each in table, other:
        for _ in range(6):
            each.step(each.action_masks().argmax())
    assert other.render() == table.render() == str(table.hand)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: SingleAgentEnv(opponent="greedy"), "opponent must be a callable"),
        (lambda: SingleAgentEnv(gin.PARTNERSHIP), "two players"),
        (lambda: SingleAgentEnv().step(0), "reset"),
        (lambda: SingleAgentEnv().action_masks(), "reset"),
        (lambda: SingleAgentEnv().reset(seed=-1), "seed"),
    ],
)
def test_a_wrong_argument_says_what_would_be_right(call, message):
    with pytest.raises(gin.GinRummyError, match=message):
        call()


def test_a_generator_that_the_user_sets_deals_until_a_seed_is_given():
    def decks(table, seed):
        table.unwrapped.np_random = np.random.default_rng(seed)
        return [table.reset() and table.hand.deck for _ in range(2)]

    used = SingleAgentEnv()
    used.reset(seed=1)
    first, second = decks(SingleAgentEnv(), 3)
    assert first != second
    assert decks(used, 3) == [first, second] != decks(used, 4)
    used.reset(seed=7)
    assert used.game.seed == 7


@each_episode
def test_a_wrapper_that_converts_arrays_passes_states_and_results_on(episode):
    pytest.importorskip("array_api_compat")
    table = SingleAgentEnv(episode=episode)
    wrapped = gymnasium.wrappers.ArrayConversion(table, env_xp=np, target_xp=np)
    wrapped.reset(seed=1, options={"state": gin.new_game(seed=1)})
    while not table.hand.is_over:
        *_, info = wrapped.step(action_number(steady_bot(table.view(), None)))
    assert info["result"] == (table.hand.result if episode == "hand" else gin.settle(table.game))
