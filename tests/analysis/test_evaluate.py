import copy
import pickle
import random
import statistics

import attrs
import pytest
from hypothesis import given, settings

import ginrummy as gin
from ginrummy import analysis, testing
from ginrummy._search.chances import Chances
from tests.bots.positions import blocking, position, red_knock, states_of
from tests.bots.test_legality import EDGES, PaysForThePile
from tests.helpers import play, refused

LOW = "5h 6h 9c Tc Jc Kc Kd Ks 2d Qd"


def check(view):
    moves = analysis.evaluate(view, samples=2, seed=1)
    assert set(moves) == set(view.legal_actions)
    points = [estimate.points for estimate in moves.values()]
    if not Chances(view).is_near_the_end:
        assert points == sorted(points, reverse=True)
    assert all(e.error >= 0 and 0 <= e.win_chance <= 1 for e in moves.values())


@settings(max_examples=50)
@given(testing.states().filter(lambda state: not state.is_over))
def test_it_has_every_legal_move_best_first(state):
    check(gin.view(state, state.turn))


@pytest.mark.parametrize("rules", EDGES, ids=repr)
def test_it_works_under_odd_rules(rules):
    states = list(states_of(rules, 1))
    for state in states[:3] + states[-2:]:
        check(gin.view(state, state.turn))


def test_with_the_opponents_cards_known_it_finds_the_true_points():
    moves = analysis.evaluate(blocking(), seed=1)
    assert str(moves.best) == "knock 9h"
    for move, points in {"knock 9h": 75 - 8, "knock 7c": 55 - 7, "discard 9h": 0}.items():
        assert moves[move].points == pytest.approx(points, abs=0.5)


def test_a_knock_is_worth_its_mean_over_sampled_hands():
    view, rng = position(LOW, "draw discard", upcard="7h"), random.Random(2)
    ends = [gin.score(play(analysis.sample(view, rng), "knock Qd", "layoff")) for _ in range(300)]
    mean = statistics.fmean(end.points * (1 - 2 * end.winner) for end in ends)
    found = analysis.evaluate(view, seed=1)["knock Qd"]
    assert 0.5 < found.error < 5
    assert abs(found.points - mean) < 3 * found.error


def test_more_samples_bring_every_moves_error_down():
    view = position(LOW, "draw discard", upcard="3s")
    few, many = (analysis.evaluate(view, samples=n, seed=1) for n in (50, 800))
    assert all(many[move].error < 0.7 * few[move].error for move in few)


def test_it_says_how_far_each_move_is_behind_and_marks_the_close_ones():
    # The two kings are alike, and any other discard breaks a meld.
    spot = analysis.Position("Ac 2c 3c 4d 5d 6d 7c 8c 9c Kh Ks", "Td", rules=gin.STRAIGHT)
    moves = analysis.evaluate(spot, samples=50, seed=1)
    best = moves[moves.best]
    assert (best.behind, best.behind_error) == (0, 0)
    assert all(e.behind == pytest.approx(best.points - e.points) for e in moves.values())
    (close,) = [row for row in str(moves).splitlines() if row.endswith("too close to call")]
    assert {close[:10], str(moves.best)} == {"discard Kh", "discard Ks"}


def test_a_lay_off_is_exact():
    theirs = "2c 3c 4c 8h 9h Qs Qh As Ad 6s"
    view = position(LOW, "draw discard", "knock Qd", upcard="7h", theirs=theirs, scores=(74, 0))
    assert analysis.evaluate(view)["layoff"] == analysis.Estimate(-(28 - 2), 0, 0)


def test_the_chance_of_winning_follows_the_score():
    def chance(scores, move):
        return analysis.evaluate(blocking(scores=scores), seed=1)[move].win_chance

    assert chance((40, 99), "knock 9h") == 1 > chance((40, 99), "knock 7c") > 0.3
    assert chance((30, 30), "discard 9h") == 0.5
    assert chance((70, 10), "discard 9h") == pytest.approx(1 - chance((10, 70), "discard 9h"))
    assert chance((70, 10), "discard 9h") > 0.7


def test_it_follows_a_house_rule_that_needs_the_cards():
    moves = analysis.evaluate(red_knock(), seed=1)
    assert moves["knock 2c"].points - moves["knock 3d"].points == pytest.approx(40 - 1, abs=2)
    assert moves.left_out == ()


def test_it_follows_score_hand_and_multiplier_for():
    moves = analysis.evaluate(blocking(rules=PaysForThePile()), seed=1)
    multiplier = 2 if blocking().upcard.suit == "h" else 1
    assert moves["knock 9h"].points == pytest.approx((75 - 8) * multiplier + 10, abs=0.5)


def test_with_no_lay_offs_there_is_nothing_to_block():
    moves = analysis.evaluate(blocking(rules=gin.RuleSet(allow_layoffs=False)), seed=1)
    assert moves["knock 7c"].points == pytest.approx(75 - 7, abs=0.5)


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        ({"hands_to_win": 1}, 1),
        ({"hands_to_win": 2}, 3 / 4),
        ({"hands_to_win": 4}, 42 / 64),  # Three or more of the next six.
        ({"boxes_toward_target": True, "box_bonus": 33}, 1),
    ],
)
def test_the_chance_of_winning_follows_how_the_game_ends(options, chance):
    moves = analysis.evaluate(blocking(rules=gin.RuleSet(**options)), seed=1)
    assert moves["knock 9h"].win_chance == pytest.approx(chance)


class FirstWinEnds(gin.RuleSet):
    def sheet_winner(self, sheet):
        return sheet.wins.index(1) if 1 in sheet.wins else None


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (gin.HOLLYWOOD, "first open game"),
        (gin.CUTTHROAT, "sits out"),
        (gin.PARTNERSHIP, "other tables"),
        (gin.RuleSet(hands_to_win=4), "no hands yet"),
        (FirstWinEnds(), "sheet_winner()"),
        (gin.CHOUETTE, None),
        (gin.MODERN, None),
    ],
)
def test_it_says_what_the_chance_of_winning_leaves_out(rules, words):
    notes = analysis.evaluate(gin.view(gin.deal(rules), 0), samples=2).left_out
    assert [words in note for note in notes] == ([True] if words else [])


def test_it_follows_a_veto_to_the_end_of_the_hand():
    @attrs.frozen(kw_only=True)
    class NoKnocks(gin.RuleSet):
        def veto(self, view, action):
            return "never." if isinstance(action, gin.Knock) else None

    view = position(LOW, upcard="7h", rules=NoKnocks(max_turns=8))
    assert [
        e.points for e in analysis.evaluate(view, samples=25, seed=1).values()
    ] == pytest.approx([0, 0], abs=0.5)


def test_it_says_when_no_deal_fits_a_veto():
    @attrs.frozen(kw_only=True)
    class PassNeedsThese(gin.RuleSet):
        def veto(self, view, action):
            return "take it." if action == gin.Pass() and view.hand != gin.CardSet(LOW) else None

    moves = analysis.evaluate(position(LOW, "pass", rules=PassNeedsThese()), samples=2, seed=1)
    assert "house rules were left out" in moves.left_out[0]
    assert moves.left_out[0] in str(moves)


def test_it_is_a_value_that_a_seed_repeats():
    view = position(LOW, upcard="7h")
    moves, again, other = (analysis.evaluate(view, samples=9, seed=seed) for seed in (1, 1, 2))
    assert moves == again == pickle.loads(pickle.dumps(moves)) == copy.deepcopy(moves) != other
    assert hash(moves) == hash(again)
    assert "pass" in moves
    assert "draw stock" not in moves
    assert "no such move" not in moves


@pytest.mark.parametrize("wrong", [{"samples": 1}, {"samples": 2.5}, {"seed": -1}, {"seed": "a"}])
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises(gin.GinRummyError, match=f"{min(wrong)} must be"):
        analysis.evaluate(gin.view(gin.deal(), 0), **wrong)


def test_a_waiting_seat_is_refused():
    with refused("out_of_turn"):
        analysis.evaluate(gin.view(gin.deal(), 1))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("line", "wall", "move"),
    [
        ("Ac 2c 3c 4c 9d 9h 9s Td Jd Qd Kh; discards 8s 4d", "cancel", "discard Kh"),
        ("Ac 2c 3c 5c 9d 9h 9s Td Jd Qd Kh; discards 8s 4d", "cancel", "discard 9d"),
        ("Ac 2c 3c 9d 9h 9s Td Jd Qd Kh; discards 8s 4d", "last_chance", "pass"),
    ],
)
def test_a_move_that_cancels_the_hand_is_worth_exactly_nothing(line, wall, move, seed):
    spot = analysis.Position.parse(f"{line}; stock 2", gin.RuleSet(wall=wall))
    moves = analysis.evaluate(spot, samples=60, seed=seed)
    assert (moves[move].points, moves[move].error, moves[move].win_chance) == (0, 0, 0.5)
    assert moves[move].behind == pytest.approx(moves[moves.best].points)
    points = [estimate.points for estimate in moves.values()]
    assert points == sorted(points, reverse=True)


@pytest.mark.parametrize(
    ("part", "rules", "words"),
    [
        ("limit 4s", gin.STANDARD, "These rules do not read 4s, the limit card: the limit is 10."),
        ("limit 4s", gin.OKLAHOMA, None),
        ("scores 99 99", gin.STANDARD, None),
        ("scores 120 0", gin.RuleSet(target=150), None),
    ],
)
def test_what_does_not_fit_the_rules_is_pointed_out(part, rules, words):
    spot = analysis.Position.parse(f"{LOW}; discards 8s 4d; {part}", rules)
    notes = analysis.evaluate(spot, samples=2, seed=1).left_out
    assert [words in note for note in notes] == [True] * bool(words)


def test_a_take_is_worth_the_knock_that_it_allows():
    state = gin.arrange_deal(["4c 5c 6c 9d 9h 9s Ah 2d 3s Kd", ""], upcard="As", seed=1)
    take = analysis.evaluate(gin.view(state, 0), seed=1)["draw discard"]
    knock = analysis.evaluate(gin.view(gin.draw(state, "discard"), 0), seed=2)["knock Kd"]
    assert take.points > 35
    assert take.points == pytest.approx(knock.points, abs=3 * (take.error + knock.error))


@pytest.mark.parametrize("seed", range(3))
def test_a_knock_that_wins_the_game_comes_first_though_waiting_has_more_points(seed):
    def advice(scores):
        hand, rules = "4c 5c 6c 9d 9h 9s Jh Qh Kh As Kd", gin.RuleSet(gin_bonus=60)
        spot = analysis.Position(
            hand, "Qs Js Tc 8d", scores=scores, rules=rules.replace(target=500)
        )
        return analysis.evaluate(spot, seed=seed)

    assert str(advice((0, 0)).best) == "discard Kd"
    to_win = advice((499, 0))
    assert str(to_win.best) == "knock Kd"
    assert to_win["discard Kd"].behind < 0


def test_the_lowest_count_is_scored_after_the_last_discard():
    rules, rng = gin.RuleSet(wall="lowest_count", knock_limit=0), random.Random(1)
    spot = analysis.Position(f"{LOW} 7h", "8s 4d", stock_size=2, rules=rules)
    counts = [gin.deadwood(analysis.sample(spot, rng).hands[1]) for _ in range(200)]
    found = analysis.evaluate(spot, seed=1)["discard Qd"]
    assert found.points == pytest.approx(statistics.fmean(counts) - 2, abs=4 * found.error)
    assert 0 < found.error < 1


def test_a_game_that_goes_on_past_its_target_is_played_for_points():
    moves = analysis.evaluate(blocking(scores=(120, 0)), seed=1)
    assert [round(e.points) for e in moves.values()][:3] == [75 - 8, 75 - 9, 55 - 7]
    assert "takes the game as open" in moves.left_out[0]
