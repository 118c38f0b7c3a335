"""The methods with which a subclass decides a game."""

import inspect
import itertools
import typing

import pytest

import ginrummy as gin
from ginrummy import Payment, RoundScore, RuleSet, Table
from tests.helpers import added, play

HANDS = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 9h 2c 2d 2s 4s 5s 6s Qh As"]


def knocked(rules):
    """Seat 0 knocks with 3 against 11, having taken the 7h."""
    state = gin.arrange_deal(HANDS, upcard="7h", rules=rules, seed=0)
    return play(state, "draw discard", "knock Qd", "layoff")


def overriding(method, answer, **options):
    return type("Odd", (RuleSet,), {method: lambda self, *arguments: answer})(**options)


class Hearts(RuleSet):
    def multiplier_for(self, upcard):
        return 3 if upcard.suit == "h" else 1


def test_a_multiplier_takes_in_the_bonus_and_the_extra_boxes():
    result = gin.tally(0, 5, Hearts(gin_boxes=2), upcard="2h")
    assert (result.points, result.extra_boxes, result.lines[-1].label) == (75, 6, "upcard, x3")
    assert gin.score(knocked(Hearts())).points == 24
    with pytest.raises(gin.GinRummyError, match="multiplier_for") as caught:
        gin.tally(0, 5, Hearts())
    assert caught.value.details == {"argument": "upcard"}


class Taxed(RuleSet):
    def score_showdown(self, result, upcard):
        return result.with_line("first", 10)

    def score_hand(self, result, hand):
        assert hand.is_over
        assert gin.score(hand) == result
        return gin.HandResult("gin", result.winner, result.points - hand.stock[0].index % 2 - 1)


def test_score_hand_comes_last_and_keeps_what_lay_on_the_table():
    state = knocked(Taxed(gin_boxes=1))
    result = gin.score(state)
    assert result.points == 8 + 10 - state.stock[0].index % 2 - 1
    assert (result.knocker, result.deadwood, result.extra_boxes) == (0, (3, 11), 1)
    assert result.layoffs == gin.score(knocked(gin.STANDARD)).layoffs


def test_a_view_is_true_though_its_score_rests_on_an_unseen_card():
    for top in "3c", "4c":
        state = gin.arrange_deal(HANDS, upcard="7h", stock=top, rules=Taxed())
        seen = gin.view(play(state, "draw discard", "knock Qd", "layoff"), 1)
        assert gin.check_view(seen) is None


def test_counts_alone_are_refused_under_score_hand():
    with pytest.raises(gin.InvalidRulesError, match="score_hand"):
        gin.add_tally(gin.new_game(Taxed()), 0, 3, 11)


class TwoAgainstThree(RuleSet):
    def group_players(self):
        return [[0, 1], [2, 3, 4]]

    def tables_for(self, game):
        return [Table(0, (game.round % 2, 2 + game.round % 3), 0)]


def test_sides_of_unequal_size_balance_to_nothing():
    game = added(gin.new_game(TwoAgainstThree(players=5)), ("knock", 1, 5), ("knock", 0, 100))
    assert [hand.table.players for hand in game.hands] == [(0, 2), (1, 3)]
    assert game.side_names == ("Player 0 & Player 1", "Player 2 & Player 3 & Player 4")
    assert gin.settle(game).balances == (293, 292, -195, -195, -195)


def test_the_built_in_seating_follows_a_subclass_s_sides():
    game = gin.new_game(overriding("group_players", ((0, 1), (2, 3)), players=4), dealer=1)
    assert game.tables == (Table(0, (0, 2), 0), Table(1, (1, 3), 0))
    game = added(game, ("knock", 0, 5), ("knock", 0, 6))
    assert (game.scores, game.dealer) == ((11, 0), 2)
    assert game.tables == (Table(0, (0, 3), 1), Table(1, (1, 2), 1))


def test_a_subclass_scores_the_round_closes_the_sheet_and_sets_the_payments():
    game = added(gin.new_game(overriding("score_round", RoundScore(1, 7))), ("knock", 0, 50))
    assert (game.scores, game.last_winner, game.sheets[0].boxes) == ((0, 7), 1, (0, 1))
    game = added(gin.new_game(overriding("sheet_winner", 1)), ("knock", 0, 50))
    assert (gin.settle(game).winner, gin.settle(game).totals) == (1, (70, 100))
    game = gin.end_game(gin.new_game(overriding("payments_for", [Payment(0, 1, 2)], players=4)))
    assert gin.settle(game).balances == (-2, 2, -2, 2)


@pytest.mark.parametrize(
    ("method", "answer", "options"),
    [
        ("multiplier_for", -1, {}),
        ("multiplier_for", 1.5, {}),
        ("score_hand", None, {}),
        ("score_hand", gin.HandResult("cancelled"), {}),
        ("group_players", [0, 1], {}),
        ("group_players", [[0, 1]], {}),
        ("group_players", [[0], [1], []], {}),
        ("group_players", [[0], [0]], {}),
        ("group_players", [[0], [1], [2]], {"players": 3, "hollywood": True}),
        ("tables_for", (), {}),
        ("tables_for", itertools.repeat(Table(0, (0, 1), 0)), {}),
        ("tables_for", [(0, 1)], {}),
        ("tables_for", [Table(0, (0, 2), 0)], {}),
        ("tables_for", [Table(0, (0, 2), 0)], {"players": 4}),
        ("tables_for", [Table(0, (0, 1), 0), Table(0, (2, 3), 0)], {"players": 4}),
        ("tables_for", [Table(0, (0, 1), 0), Table(1, (2, 1), 0)], {"players": 4}),
        ("score_round", (0, 5, (0, 0)), {}),
        ("score_round", RoundScore(2, 5), {}),
        ("score_round", RoundScore(0, 5, (0, 0, 0)), {}),
        ("sheet_winner", 2, {}),
        ("sheet_winner", True, {}),
        ("payments_for", None, {}),
        ("payments_for", [Payment(0, 2, 1)], {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_answer_names_the_method(method, answer, options):
    def use(rules):
        knocked(rules)
        gin.settle(gin.end_game(added(gin.new_game(rules), ("knock", 0, 5))))

    with pytest.raises(gin.InvalidRulesError, match=rf"Odd\.{method}\(\) returns") as caught:
        use(overriding(method, answer, **options))
    assert caught.value.details["method"] == method


@pytest.mark.parametrize(
    "make",
    [
        lambda: Table(0, (1, 1), 0),
        lambda: Table(0, (0, 1), 2),
        lambda: Table(-1, (0, 1), 0),
        lambda: RoundScore(None, 5),
        lambda: RoundScore(0, -5),
        lambda: RoundScore(0, 5, [-1, 0]),
        lambda: Payment(1, 1, 5),
        lambda: Payment(0, 1, -5),
        lambda: gin.Line("a", 1, code=5),
        lambda: gin.STANDARD.dealer_after(None),
        lambda: gin.STANDARD.tables_for(None),
        lambda: gin.STANDARD.score_round([None]),
        lambda: gin.STANDARD.score_round(
            added(gin.new_game(gin.CHOUETTE, dealer=2), ("tie",)).hands
        ),
        lambda: gin.STANDARD.sheet_winner(None),
        lambda: gin.STANDARD.end_bonuses(None, 0),
        lambda: gin.STANDARD.end_bonuses(gin.new_game().sheets[0], 2),
        lambda: gin.STANDARD.payments_for(gin.new_game(), (1, 2, 3)),
        lambda: gin.STANDARD.multiplier_for(7),
        lambda: gin.new_game(scores=itertools.repeat(0)),
        lambda: gin.new_game(names=itertools.repeat("Ann")),
        lambda: gin.deal(scores=bytearray(b"12")),
        lambda: gin.HandResult("knock", 0, 1, lines=itertools.repeat(gin.Line("a", 1))),
    ],
)
def test_a_wrong_argument_gets_the_library_s_error(make):
    with pytest.raises(gin.GinRummyError):
        make()


def test_every_public_annotation_resolves():
    public = [getattr(gin, name) for name in gin.__all__]
    classes = [value for value in public if inspect.isclass(value)]
    methods = [m for cls in classes for _, m in inspect.getmembers(cls, inspect.isfunction)]
    for value in [*classes, *methods, *filter(inspect.isfunction, public)]:
        typing.get_type_hints(value)
    assert typing.get_type_hints(RuleSet.veto)["view"] is gin.PlayerView
