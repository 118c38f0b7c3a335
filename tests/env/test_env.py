import copy
import pickle
import random
import subprocess
import sys

import attrs
import numpy as np
import pettingzoo
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import ginrummy as gin
from ginrummy.bots import greedy_bot
from ginrummy.env import ACTIONS, action_number, encode, env
from tests.arena.players import staller
from tests.helpers import play, refused
from tests.walls import HANDS, at_the_wall, before_the_wall


@attrs.frozen(kw_only=True)
class KeepKings(gin.RuleSet):
    def veto(self, view, action):
        if isinstance(action, gin.Discard) and action.card.rank == "K":
            return "kings stay in the hand."
        return None


@attrs.frozen(kw_only=True)
class ChangeSeats(gin.RuleSet):
    def group_players(self):
        return (1,), (0,)

    def tables_for(self, game):
        return (gin.Table(0, (0, 1) if game.round % 2 else (1, 0), 1),)


# Random play knocks soon with such a limit.
LOOSE = gin.RuleSet(knock_limit=60)
SECOND_PACK = KeepKings.based_on(
    gin.OKLAHOMA, opening="extra_card", limit_from="second_pack", wall_size=10
)
RULES = {
    "standard": gin.STANDARD,
    "modern": gin.MODERN,
    "oklahoma": gin.OKLAHOMA,
    "hollywood": gin.HOLLYWOOD.replace(knock_limit=1000),
    "extra_card": LOOSE.replace(opening="extra_card", hand_size=13, max_turns=None),
    "fiftieth_card": gin.RuleSet(wall="fiftieth_card", rediscard="association", hand_size=7),
    "subclass": KeepKings.based_on(LOOSE),
    "second_pack": SECOND_PACK,
    "reshuffle": gin.RuleSet(wall="reshuffle", wall_size=10, max_turns=30),
    "lowest_count": gin.RuleSet(wall="lowest_count", wall_size=10),
}
each_rule_set = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
each_episode = pytest.mark.parametrize("episode", ["hand", "game"])


def run(table, seed):
    """Play an episode at random. Return what each agent was paid, and how it ended."""
    table.reset(seed=seed)
    rng, paid = random.Random(0), dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        paid[agent] += reward
        legal = seen["action_mask"].nonzero()[0].tolist()
        table.step(None if terminated or truncated else rng.choice(legal))
    return list(paid.values()), terminated, truncated


# PettingZoo exempts only its own environments, by name, from these two warnings.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@each_rule_set
@each_episode
def test_it_passes_pettingzoos_api_test(rules, episode):
    table = env(rules, episode=episode, max_hands=3)
    for agent in table.possible_agents:
        table.action_space(agent).seed(0)
    api_test(table, num_cycles=300)


@each_rule_set
@each_episode
def test_it_passes_pettingzoos_seed_test(rules, episode):
    seed_test(lambda: env(rules, episode=episode), num_cycles=100)


def test_it_passes_pettingzoos_render_test():
    render_test(lambda render_mode: env(render_mode=render_mode))


def test_the_name_and_the_action_numbers_are_those_of_version_0():
    assert env().metadata["name"] == "ginrummy_v0"
    assert {n: str(ACTIONS[n]) for n in (0, 1, 2, 3, 54, 55, 106, 107, 108)} == {
        0: "pass",
        1: "draw stock",
        2: "draw discard",
        3: "discard Ac",
        54: "discard Ks",
        55: "knock Ac",
        106: "knock Ks",
        107: "big gin",
        108: "layoff",
    }


def test_an_action_has_its_number_whatever_melds_it_names():
    assert list(map(action_number, ACTIONS)) == list(range(109))
    played = ["knock 2c melds 4h 5h 6h", "big gin melds 4h 5h 6h", "layoff 7h melds none"]
    assert [action_number(gin.parse_action(text)) for text in played] == [56, 107, 108]
    assert list(map(action_number, played)) == [56, 107, 108]


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="this PettingZoo has no registry")
def test_it_is_in_pettingzoos_registry():
    table = pettingzoo.make("aec", "ginrummy_v0", rules=gin.OKLAHOMA)
    table.reset(seed=0)
    assert table.hand.rules == gin.OKLAHOMA


def test_the_observation_has_the_documented_layout():
    mine, theirs = "5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 9h 2c 2d 2s 4s 5s 6s Qh 7h"
    state = gin.arrange_deal([mine, theirs], upcard="As", stock="8d Jd", seed=1)
    state = play(state, "pass", "draw discard", "discard Qh", "draw stock", "discard 8d")
    state = play(state, "draw stock", "discard 7h", "draw discard", "knock Qd")
    observation = encode(gin.view(state, 0))["observation"]
    rows = rows_of(state, 0)
    melds = "5h 6h 7h 9c Tc Jc Kc Kd Ks"
    unseen = gin.DECK - mine - "As Qh 8d 7h"
    expected = [f"{melds} 3d", "8d", "Qh", "As", unseen, "7h", "8d", "Qh 7h", "8d", "As", melds]
    assert rows == list(map(gin.CardSet, expected))
    phase = [0, 0, 0, 0, 1, 0]
    assert observation[572:] == pytest.approx([*phase, 0, 0, 29 / 52, 0.1, 3 / 200, 0, 0])


def test_a_second_packs_card_takes_the_upcards_row_and_no_other():
    rules = gin.OKLAHOMA.replace(limit_from="second_pack")
    state = gin.arrange_deal(["4s", ""], upcard="9h", limit_card="4s", rules=rules, seed=1)
    observation = encode(gin.view(play(state, "draw discard"), 0))["observation"]
    rows = observation[:572].reshape(11, 52)
    assert rows[9].nonzero()[0].tolist() == [gin.Card("4s").index]
    assert rows[5].nonzero()[0].tolist() == [gin.Card("9h").index]
    assert observation[581] == pytest.approx(0.04)


@pytest.mark.parametrize("wall_size", [0, 10])
def test_an_episode_with_no_knock_ends_at_the_wall(wall_size):
    table = env(gin.RuleSet(wall_size=wall_size))
    table.reset(seed=1)
    while not table.hand.is_over:
        table.step(int(table.last()[0]["action_mask"].argmax()))
    assert table.last()[0]["observation"][580] == pytest.approx(wall_size / 52)
    assert table.last()[1:4] == (0, True, False)


def rows_of(state, seat):
    rows = encode(gin.view(state, seat))["observation"][:572].reshape(11, 52)
    return [gin.CardSet(map(gin.Card.from_index, row.nonzero()[0])) for row in rows]


def test_a_discard_that_is_drawn_from_a_new_stock_was_not_taken_from_the_pile():
    state = gin.draw(at_the_wall("reshuffle", new_stocks=["Js"]), "stock")
    waiting, mover = rows_of(state, 0), rows_of(state, 1)
    assert "Js" in mover[0] & waiting[4]
    assert (mover[1], mover[2], mover[5], waiting[3]) == tuple(map(gin.CardSet, ["Qd", "", "", ""]))


def test_the_lowest_count_pays_and_its_shown_cards_are_not_on_the_pile():
    state = before_the_wall("lowest_count")
    table = env(state.rules)
    table.reset(options={"state": state})
    table.step("discard Qd")
    assert table.rewards == {"player_0": 28 - 3, "player_1": 3 - 28}
    rows = rows_of(table.hand, 0)
    assert rows[2] == gin.CardSet(state.discards)
    assert rows[10] == gin.CardSet(" ".join(HANDS)) - "3d 8h 9h Qh As"


def test_each_agent_sees_its_own_score_first():
    state = gin.deal(scores=(25, 50))
    assert encode(gin.view(state, 1))["observation"][-7:].tolist() == pytest.approx(
        [0, 1, 31 / 52, 0.1, 0, 0.5, 0.25]
    )


@each_rule_set
def test_the_mask_is_the_legal_moves_and_hidden_cards_change_no_observation(rules):
    table, rng = env(rules), random.Random(1)
    table.reset(seed=1)
    while not table.hand.is_over:
        for seat, agent in enumerate(table.agents):
            seen, twin = table.observe(agent), gin.sample_state(table.view(agent), rng)
            legal = gin.legal_actions(table.hand) if seat == table.hand.turn else ()
            assert tuple(ACTIONS[n] for n in seen["action_mask"].nonzero()[0]) == legal
            assert np.array_equal(encode(gin.view(twin, seat))["observation"], seen["observation"])
        table.step(rng.choice(gin.legal_actions(table.hand)))


def test_a_seed_keeps_the_rules_and_fixes_the_later_episodes():
    def hands(table):
        for seed in 5, None, None:
            table.reset(seed=seed)
            yield table.hand

    first = list(hands(env(gin.OKLAHOMA)))
    assert first == list(hands(env(gin.OKLAHOMA)))
    assert len(set(first)) == 3
    assert {hand.rules for hand in first} == {gin.OKLAHOMA}
    assert first[0] == gin.deal_next(gin.new_game(gin.OKLAHOMA, seed=5))


@pytest.mark.parametrize("seed", range(6))
def test_a_hand_pays_its_points_or_1_from_the_loser_to_the_winner(seed):
    table = env(LOOSE)
    paid, terminated, truncated = run(table, seed)
    result = gin.score(table.hand)
    assert (terminated, truncated) == (True, False)
    assert (paid[result.winner], paid[1 - result.winner]) == (result.points, -result.points)
    assert run(env(LOOSE, reward="win"), seed)[0][result.winner] == 1


@pytest.mark.parametrize("reward", ["points", "win"])
def test_a_cancelled_hand_pays_nothing(reward):
    assert run(env(gin.RuleSet(max_turns=1), reward=reward), 0) == ([0, 0], True, False)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_pays_its_settlement(seed):
    table = env(LOOSE, episode="game")
    paid, terminated, truncated = run(table, seed)
    settlement = gin.settle(table.game)
    (payment,) = settlement.payments
    assert (terminated, truncated) == (True, False)
    assert (paid[payment.payee], paid[payment.payer]) == (payment.points, -payment.points)
    assert run(env(LOOSE, episode="game", reward="win"), seed)[0][1 - settlement.winner] == -1


@each_episode
def test_an_agent_is_a_player_in_whatever_seat_and_side_a_house_rule_puts_it(episode):
    table = env(ChangeSeats(), episode=episode)
    table.reset(seed=1)
    while not table.hand.is_over:
        agent = table.agent_selection
        view = table.view(agent)
        assert view.seat == table.hand.turn == table.game.tables[0].players.index(int(agent[-1]))
        table.step((greedy_bot if agent == "player_0" else staller)(view, random.Random(0)))
    assert table.rewards["player_0"] == -table.rewards["player_1"] > 0


def test_a_game_is_truncated_after_1000_hands():
    table = env(gin.STRAIGHT.replace(max_turns=1), episode="game")
    assert run(table, 0) == ([0, 0], False, True)
    assert len(table.game.hands) == 1000


@pytest.mark.parametrize("action", [1, "knock 7h", -1, 109, 0.0, True, None, np.array([0, 2])])
def test_an_illegal_action_raises_and_changes_nothing(action):
    table = env()
    table.reset(seed=0)
    before = table.hand, table.agent_selection
    with pytest.raises(gin.GinRummyError):
        table.step(action)
    assert (table.hand, table.agent_selection) == before


def test_after_the_end_each_agent_steps_once_with_none():
    table = env(gin.RuleSet(max_turns=1))
    table.reset(seed=0)
    table.step(np.int64(2))
    table.step(gin.legal_actions(table.hand)[0])
    with refused("hand_over", "None"):
        table.step(1)
    table.step(None)
    table.step(None)
    with refused("hand_over", "reset"):
        table.step(None)


@pytest.mark.parametrize("flags", ["terminations", "truncations"])
@pytest.mark.parametrize("stopped", [[0, 1], [0], [1]])
def test_a_wrapper_may_stop_agents_in_the_middle_of_a_hand(flags, stopped):
    table = env()
    table.reset(seed=0, options={"state": gin.deal(seed=0)})
    for seat in stopped:
        getattr(table, flags)[f"player_{seat}"] = True
    if 0 not in stopped:
        table.step("pass")
    hand, removed = table.hand, []
    for agent in table.agent_iter(10):
        seen, reward, terminated, truncated, _ = table.last()
        assert (terminated or truncated, reward, seen["action_mask"].any()) == (True, 0, False)
        with refused("hand_over", "None"):
            table.step("pass")
        table.step(None)
        removed.append(agent)
    assert (sorted(removed), table.agents, table.hand) == (table.possible_agents, [], hand)
    assert run(table, 1) == run(env(), 1)


@each_episode
def test_only_the_last_info_holds_the_result(episode):
    table, rng, infos = env(LOOSE, episode=episode), random.Random(0), []
    table.reset(seed=0)
    for _ in table.agent_iter():
        *_, terminated, _, info = table.last()
        infos.append(info)
        table.step(None if terminated else rng.choice(gin.legal_actions(table.hand)))
    result = gin.score(table.hand) if episode == "hand" else gin.settle(table.game)
    assert infos[-2:] == [{"result": result}] * 2
    assert not any(infos[:-2])


def gin_in_hand(rules=gin.STANDARD, scores=(0, 0)):
    """Seat 1 has gin by throwing the Qd, against 20 deadwood."""
    hands = ["2c 2d 2s 4s 5s 6s 7s 8s Qh Kh", "5h 6h 7h 9c Tc Jc Kc Kd Ks Qd"]
    deck = gin.arrange_deal(hands, upcard="8h", dealer=0, seed=1).deck
    return gin.draw(gin.deal(rules, deck=deck, dealer=0, scores=scores), "discard")


def test_an_episode_may_start_from_a_hand():
    table = env()
    table.reset(options={"state": gin_in_hand()})
    assert (table.hand, table.agent_selection) == (gin_in_hand(), "player_1")
    table.step("knock Qd")
    table.step("layoff")
    assert table.rewards == {"player_0": -40, "player_1": 40}
    table.reset(seed=5)
    assert table.hand == gin.deal_next(gin.new_game(seed=5))


def test_a_game_goes_on_from_a_hand_with_its_scores_and_dealer():
    table = env(gin.MODERN, episode="game")
    table.reset(seed=1, options={"state": gin_in_hand(gin.MODERN, scores=(7, 30))})
    table.step("knock Qd")
    table.step("layoff")
    assert (table.hand.scores, table.hand.dealer, table.hand.history) == ((7, 75), 1, ())


def test_a_hand_of_hollywood_may_be_a_start_though_its_scores_could_not_start_a_game():
    table, state = env(gin.HOLLYWOOD), gin.deal(gin.HOLLYWOOD, scores=(7, 30))
    table.reset(options={"state": state})
    assert table.hand == state


def test_an_episode_may_start_from_a_game_or_a_sitting():
    game = gin.add_hand(gin.new_game(LOOSE, seed=3), gin.tally(3, 21, LOOSE))
    table, hand = env(LOOSE, episode="game"), gin.deal_next(game)
    begun = gin.Sitting(game, [gin.pass_turn(hand)])
    for state, expected in (game, hand), (gin.Sitting(game), hand), (begun, begun.hands[0]):
        table.reset(options={"state": state})
        assert (table.game, table.hand) == (game, expected)


@pytest.mark.parametrize("options", [{"position": gin.deal(seed=1)}, gin.deal(seed=1)])
def test_a_state_in_the_wrong_place_is_not_ignored_in_silence(options):
    with pytest.raises(gin.GinRummyError, match='"state"'):
        env().reset(options=options)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: env(gin.PARTNERSHIP), "two players"),
        (lambda: env("oklahoma"), "RuleSet"),
        (lambda: env(episode="match"), '"hand" or "game"'),
        (lambda: env(reward="score"), '"points" or "win"'),
        (lambda: env(max_hands=0), "max_hands"),
        (lambda: env(render_mode="rgb_array"), '"ansi" or "human"'),
        (lambda: env().step(0), "reset"),
        (lambda: env().reset(seed=-1), "seed"),
        (lambda: env().action_space(0), "player_0"),
        (lambda: encode(gin.deal()), "PlayerView"),
        (lambda: action_number(3), "must be an Action"),
        (lambda: env().reset(options={"state": "7h"}), "HandState, GameState or Sitting"),
        (lambda: env().reset(options={"state": gin.deal(LOOSE)}), "the state's rules"),
        (lambda: env().reset(options={"state": gin.end_game(gin.new_game())}), "over"),
    ],
)
def test_a_wrong_argument_says_what_would_be_right(call, message):
    with pytest.raises(gin.GinRummyError, match=message):
        call()


def test_rendering_returns_or_prints_the_table(capsys):
    table = env(LOOSE, render_mode="ansi")
    run(table, 0)
    assert table.render() == f"{table.hand}\n{gin.score(table.hand)}"
    assert capsys.readouterr().out == ""
    run(env(LOOSE, render_mode="human"), 0)
    assert capsys.readouterr().out.endswith(f"{table.render()}\n\n")
    with pytest.warns(UserWarning, match="render_mode"):
        env().render()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_plays_on_by_itself(clone):
    table = env()
    table.reset(seed=0)
    other = clone(table)
    other.step("pass")
    assert other.hand == gin.pass_turn(table.hand)


def test_a_missing_library_names_the_extra():
    code = "import sys; sys.modules['pettingzoo'] = None; import ginrummy.env"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install "ginrummy[rl]"' in result.stderr
