import itertools
import pickle

import pytest

import ginrummy as gin
from examples import basic_rummy
from ginrummy import records, rummy
from tests.helpers import refused
from tests.rummy.tables import idle

CANCELLED = rummy.HandResult("cancelled")


def won(winner, points):
    return rummy.HandResult("out", winner, points)


def test_the_deal_passes_to_the_left_whoever_wins():
    game = rummy.new_game(rummy.RuleSet(players=3), dealer=1)
    dealers = []
    for result in won(1, 5), CANCELLED, won(0, 5):
        game = rummy.add_hand(game, result)
        dealers.append(rummy.deal_next(game).dealer)
    assert dealers == [2, 0, 1]


def test_any_player_may_win_the_cut_for_the_first_deal():
    rules = rummy.RuleSet(players=6)
    assert {rummy.new_game(rules, seed=seed).dealer for seed in range(60)} == set(range(6))


def test_the_first_to_reach_100_wins():
    game = rummy.add_hand(rummy.new_game(), won(1, 99))
    assert (game.is_over, game.winner) == (False, None)
    game = rummy.add_hand(game, won(1, 1))
    assert (game.is_over, game.winner, game.scores) == (True, 1, (0, 100))
    with refused("game_over"):
        rummy.deal_next(game)
    with refused("game_over"):
        rummy.add_hand(game, CANCELLED)


def test_scores_carried_over_count_toward_the_target():
    game = rummy.new_game(rummy.RuleSet(target=200), names=["Ann", "Bob"], scores=[150, 90])
    assert rummy.deal_next(game).scores == (150, 90)
    game = rummy.add_hand(rummy.add_hand(game, CANCELLED), won(0, 50))
    assert game.winner == 0
    assert str(game).splitlines() == [
        "Hand   Winner  Outcome    Points  Ann  Bob",
        "Start                             150   90",
        "1              cancelled",
        "2      Ann     out            50  200",
        "Score                             200   90",
    ]


def test_a_game_with_a_subclass_of_a_result_can_be_saved():
    class Mine(rummy.HandResult):
        pass

    game = rummy.add_hand(rummy.new_game(), Mine("out", 1, 7))
    assert records.loads(records.dumps(game)).hands[0].result == won(1, 7)


@pytest.mark.parametrize("scores", [[100, 0], [-1, 0], [0], "00"])
def test_a_starting_score_is_below_the_target(scores):
    with pytest.raises(gin.GinRummyError, match="score"):
        rummy.new_game(scores=scores)


def test_a_game_takes_only_its_own_finished_hand_and_only_once():
    game = rummy.new_game(rummy.RuleSet(max_turns=1), seed=1)
    with refused("hand_not_over"):
        rummy.add_hand(game, rummy.deal_next(game))
    with refused("wrong_deal"):
        rummy.add_hand(game, idle(rummy.deal(game.rules, seed=1)))
    hand = idle(rummy.deal_next(game))
    with refused("already_added"):
        rummy.add_hand(rummy.add_hand(game, hand), hand)


@pytest.mark.parametrize(
    "call",
    [
        lambda: rummy.HandResult("gin", 0, 5),
        lambda: rummy.HandResult("out", None, 5),
        lambda: rummy.HandResult("out", 0, -5),
        lambda: rummy.HandResult("cancelled", 0),
        lambda: rummy.HandResult("out", 0, 5, lines=[gin.Line("cards", 4)]),
        lambda: rummy.add_hand(rummy.new_game(), won(2, 5)),
    ],
)
def test_a_result_that_cannot_be_is_refused(call):
    with pytest.raises(gin.GinRummyError):
        call()


def test_a_game_of_thousands_of_hands_still_pickles_and_hashes():
    game = rummy.new_game()
    for _ in range(3000):
        game = rummy.add_hand(game, CANCELLED)
    assert pickle.loads(pickle.dumps(game)) in {game}


def test_the_example_plays_four_players_to_200_and_a_seed_repeats_it():
    game = basic_rummy.play(seed=1)
    assert game == basic_rummy.play(seed=1)
    assert sorted(points >= 200 for points in game.scores) == [False, False, False, True]
    assert sum(game.scores) == sum(rummy.score(hand.state).points for hand in game.hands)
    assert len({hand.state.upcard for hand in game.hands}) > 1


@pytest.mark.parametrize(
    ("outcome", "winner", "lines"),
    [
        ("out", 0, [("seat 1's cards", 9), ("going rummy", 9)]),
        ("rummy", 1, [("seat 1's cards", 9), ("going rummy", 9)]),
        ("cancelled", None, [("bonus", 9), ("fine", -9)]),
    ],
)
def test_a_result_that_contradicts_itself_is_refused_unless_it_is_stored(outcome, winner, lines):
    points = sum(points for _, points in lines)
    with pytest.raises(gin.GinRummyError, match="contradicts its own line"):
        rummy.HandResult(outcome, winner, points, lines=[gin.Line(*x) for x in lines])
    data = records.to_dict(rummy.HandResult(outcome, winner, points))
    data["lines"] = [{"label": label, "points": points, "code": None} for label, points in lines]
    game = rummy.add_hand(rummy.new_game(), records.from_dict(data))
    assert records.to_dict(records.loads(records.dumps(game)).hands[0].result) == data


def test_the_cards_that_are_left_count_as_the_house_says():
    class Faces(rummy.RuleSet):
        def card_value(self, card):
            return "A23456789TJQK".index(card.rank) + 1

    hands = ["4h 5h 6h 7h 9c 9d 9s", "Ac 2d 3s Tc Jd Qs Kh"]
    state = rummy.draw(rummy.arrange_deal(hands, upcard="9h", rules=Faces()), "discard")
    state = rummy.meld(rummy.meld(state, "4h 5h 6h 7h"), "9c 9d 9h 9s")
    assert rummy.score(state).points == 2 * (1 + 2 + 3 + 10 + 11 + 12 + 13)


@pytest.mark.parametrize(
    "scores", [itertools.repeat(0), bytearray(b"12")], ids=["endless", "bytes"]
)
@pytest.mark.parametrize("start", [rummy.new_game, rummy.deal])
def test_scores_are_not_read_from_bytes_or_for_ever(start, scores):
    with pytest.raises(gin.GinRummyError, match="scores must be a list or tuple of 2"):
        start(scores=scores)
