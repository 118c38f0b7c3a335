import itertools
import json
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import ginrummy as gin
from ginrummy import records, rummy, testing
from ginrummy.testing._players import any_deal, any_players, play_out, wall_seeker
from scripts.write_schema import make_schema
from tests.helpers import play
from tests.records.house import RECORDS, sample, short_name
from tests.records.schema import SCHEMA, VALIDATOR, check_schema

RNGS = st.builds(random.Random, st.integers(0, 2**32))
SEEDS = st.integers(0, 2**600)


def reloaded(value):
    text = records.dumps(value)
    check_schema(text)
    loaded = records.loads(text, type(value))
    assert loaded == value
    assert records.to_dict(value) == json.loads(text)
    return loaded


@settings(max_examples=60)
@given(testing.states(), RNGS)
def test_a_hand_its_views_and_its_result_load_as_they_were_and_play_goes_on_the_same(state, rng):
    loaded = reloaded(state)
    for seat in (0, 1):
        reloaded(gin.view(state, seat))
    for move in itertools.islice(play_out(state, any_players(rng), rng), 1, 10):
        loaded = gin.apply(loaded, move.history[-1])
        assert (loaded.hands, loaded.stock, loaded.phase) == (move.hands, move.stock, move.phase)
    reloaded(gin.public_view(state))
    if state.is_over:
        result = gin.score(state)
        assert [x.code for x in reloaded(result).lines] == [x.code for x in result.lines]


def test_the_view_of_an_opponent_who_is_bound_to_knock_loads():
    # Seat 0 can knock with Qd back in hand, which hardly any other ten cards would allow.
    rules = gin.RuleSet(rediscard="association")
    hands = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", ""]
    state = gin.arrange_deal(hands, upcard="7h", rules=rules, seed=1)
    state = play(state, "draw discard", "discard Qd", "draw discard", "discard Qd", "draw discard")
    assert {type(move) for move in gin.legal_actions(state)} == {gin.Knock}
    reloaded(gin.view(state, 1))


def test_each_view_of_the_last_chance_loads():
    rng, rules = random.Random(1), gin.RuleSet(wall="fiftieth_card", knock_limit=15)
    states = [
        s for _ in range(4) for s in [*play_out(any_deal(rules, rng), [wall_seeker] * 2, rng)][-4:]
    ]
    assert any(state.phase == "layoff" and len(state.stock) == 2 for state in states)
    for state, seat in itertools.product(states, (0, 1)):
        reloaded(gin.view(state, seat))


@settings(max_examples=25)
@given(testing.rule_sets(max_turns=30), SEEDS, RNGS)
def test_a_game_loads_as_it_was_and_its_later_deals_are_the_same(rules, seed, rng):
    games = [game := gin.new_game(rules, seed=seed)]
    while not game.is_over and len(game.hands) < 3:
        table = rng.choice(game.tables).number
        *_, hand = play_out(gin.deal_next(game, table), any_players(rng), rng)
        games.append(game := gin.add_hand(game, rng.choice([hand, gin.score(hand)]), table))
    if not game.is_over:
        hands = [gin.deal_next(game, table.number) for table in reversed(game.tables)]
        sitting = reloaded(gin.Sitting(game, hands))
        assert gin.deal_next(sitting.game).stock == hands[-1].stock
        games.append(game := gin.end_game(game, winner=rng.choice([None, 0, 1])))
    # Ending early drops an unfinished round, so no replay passes through that.
    kept = [old for old in games if len(old.hands) <= len(game.hands)]
    assert list(records.replay(reloaded(game))) == kept
    assert reloaded(gin.settle(game)).balances == gin.settle(game).balances


@pytest.mark.parametrize(
    "rules",
    [
        gin.CUTTHROAT,
        gin.CHOUETTE.replace(players=11),
        gin.RuleSet(players=12, hollywood=True, last_game_multiplier=2),
        gin.RuleSet(players=6, seating="fixed", boxes_toward_target=True),
    ],
    ids=repr,
)
def test_any_seating_loads_at_each_hand_with_its_views_and_when_ended_there(rules):
    rng = random.Random(1)
    sitting = gin.sit_down(gin.new_game(rules.replace(knock_limit=100, target=900), seed=1))
    while len(sitting.game.hands) < 8:
        before, player = sitting.game, rng.choice(sitting.to_move)
        move = gin.game_view(sitting, player).hand.legal_actions[-1]
        sitting = gin.play(sitting, move, player=player)
        if sitting.game is not before and len(sitting.game.hands) in (1, 6, 8):
            assert reloaded(sitting).to_move == sitting.to_move
            reloaded(gin.game_view(sitting, player))
            ended = reloaded(gin.resign(sitting, player))
            settlement = reloaded(gin.game_view(ended)).settlement
            assert settlement.balances == gin.settle(ended.game).balances
            assert len(settlement.balances) == rules.players


def test_a_settlement_keeps_the_payments_that_its_rules_decided():
    class OneStake(gin.RuleSet):
        def payments_for(self, game, totals):
            return (gin.Payment(1, 0, 1),)

    settlement = reloaded(gin.settle(gin.end_game(gin.new_game(OneStake()), winner=0)))
    assert (settlement.payments, settlement.balances) == ((gin.Payment(1, 0, 1),), (1, -1))


@pytest.mark.parametrize("players", range(2, 7))
def test_rummy_loads_as_it_was_through_the_turning_of_the_stock(players):
    rng = random.Random(players)
    first = rummy.new_game(rummy.RuleSet(players=players, target=900), seed=players)
    states = [rummy.deal_next(first)]
    while not states[-1].is_over:
        moves = rummy.legal_actions(states[-1])
        states.append(rummy.apply(states[-1], rng.choice([moves[0], *moves[-2:]])))
    assert states[-1].stock_turned
    for state in [*rng.sample(states, 5), states[-1]]:
        reloaded(rummy.view(state, rng.randrange(players)))
    assert list(records.replay(reloaded(states[-1]))) == states
    reloaded(gin.Sitting(first, [rng.choice(states)]))
    second = rummy.add_hand(first, states[-1])
    third = rummy.add_hand(second, reloaded(rummy.HandResult("out", 1, 41)))
    assert list(records.replay(reloaded(third))) == [first, second, third]
    assert rummy.deal_next(reloaded(third)) == rummy.deal_next(third)


@pytest.mark.parametrize("name", ["Zoë 李", 'a "b" \\ [{', "\x1b[2J\n\0", "🂡", "\udce9"], ids=ascii)
def test_any_name_is_kept_and_the_text_is_ascii(name):
    game = gin.new_game(names=[name, "Bob"])
    assert reloaded(game).names[0] == name
    assert records.dumps(game).isascii()


def test_a_game_of_a_thousand_hands_is_far_within_the_limits():
    game = gin.new_game(gin.RuleSet(max_turns=1), seed=1)
    for _ in range(1000):
        state = gin.deal_next(game)
        game = gin.add_hand(
            game, play(state, "draw discard", f"discard {min(state.hands[state.turn])}")
        )
    assert len(records.loads(records.dumps(game)).hands) == 1000


def test_replay_yields_the_deal_and_then_the_state_after_each_move():
    first = gin.deal(gin.OKLAHOMA, seed=3, dealer=0, scores=(5, 9))
    states = [first, play(first, "pass"), play(first, "pass", "draw discard")]
    assert list(records.replay(states[-1])) == states


@pytest.mark.parametrize("value", [None, "text", gin.STANDARD, rummy.STANDARD], ids=str)
def test_what_has_no_record_is_refused_at_once(value):
    with pytest.raises(gin.GinRummyError, match="must be a HandState, a GameState or a Sitting"):
        records.replay(value)
    with pytest.raises(gin.RecordError, match="a record holds a HandState"):
        records.dumps(value)


@pytest.mark.parametrize("library", [gin, rummy], ids=["gin", "rummy"])
def test_a_sitting_takes_only_the_hands_for_which_its_game_waits(library):
    game = library.new_game(seed=1)
    hand = library.deal_next(game)
    sitting = gin.Sitting(game, [hand])
    assert {pickle.loads(pickle.dumps(sitting))} == {gin.Sitting(game, (hand,))}
    for hands, fault in [
        ([library.deal(seed=1)], "deal"),
        ([hand, hand], "from one table"),
        (hand, "hands must be a list"),
        (["pass"], "HandState"),
    ]:
        with pytest.raises(gin.GinRummyError, match=fault):
            gin.Sitting(game, hands)
    with pytest.raises(gin.GinRummyError, match="game must be a GameState"):
        gin.Sitting(hand)


@pytest.mark.parametrize("path", RECORDS, ids=short_name)
def test_the_schema_wants_every_key_and_no_other(path):
    data = sample(short_name(path))
    assert not VALIDATOR.is_valid(data | {"extra": 1})
    for key in data:
        assert not VALIDATOR.is_valid({other: data[other] for other in data if other != key})


def test_the_shipped_schema_is_valid_and_up_to_date():
    assert make_schema() == SCHEMA, "run: python -m scripts.write_schema"
    Draft202012Validator.check_schema(SCHEMA)
