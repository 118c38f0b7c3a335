"""The seatings and sums beyond two players to 100."""

import pytest

import ginrummy as gin
from ginrummy import HandResult, Payment, RuleSet, Table
from tests.helpers import added, each_case, refused


@each_case("tables")
def test_a_worked_game(case):
    game = gin.new_game(RuleSet(**case["rules"]), dealer=case["dealer"])
    for number, tables in enumerate(case["rounds"]):
        assert game.round == number
        assert game.tables == tuple(
            Table(n, t["players"], t["dealer"]) for n, t in enumerate(tables)
        )
        game = added(game, *(table["result"] for table in tables))
        assert game.last_round == game.hands[-len(tables) :]
    assert [list(sheet.scores) for sheet in game.sheets] == case["sheets"]
    settled = gin.settle(game)
    assert (list(settled.totals), list(settled.balances)) == (case["totals"], case["balances"])


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ({}, ((0,), (1,))),
        ({"players": 3, "seating": "cutthroat"}, ((0,), (1,), (2,))),
        ({"players": 6}, ((0, 2, 4), (1, 3, 5))),
        ({"players": 5, "seating": "captain"}, ((0,), (1, 2, 3, 4))),
    ],
)
def test_the_sides(options, sides):
    assert gin.new_game(RuleSet(**options)).sides == sides


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ({"seating": "fixed"}, "seating"),
        ({"seating": "fixed", "players": 5}, "seating"),
        ({"seating": "cutthroat", "players": 4}, "seating"),
        ({"seating": "captain"}, "seating"),
        ({"players": 5}, "players"),
        ({"players": 3, "hollywood": True}, "hollywood"),
        ({"last_game_multiplier": 2}, "last_game_multiplier"),
        ({"allow_layoffs": False, "layoff_on_gin": True}, "layoff_on_gin"),
    ],
)
def test_options_that_clash_are_refused(options, option):
    with pytest.raises(gin.InvalidRulesError, match="clashes") as caught:
        RuleSet(**options)
    assert caught.value.details["option"] == option


def test_twelve_meet_every_opponent_in_six_rounds():
    game, met = gin.new_game(RuleSet(players=12)), set()
    for _ in range(6):
        met |= {table.players for table in game.tables}
        game = added(game, *[("cancelled",)] * 6)
    assert met == {(even, odd) for even in range(0, 12, 2) for odd in range(1, 12, 2)}


def test_an_early_end_drops_every_hand_of_the_unfinished_round():
    game = added(gin.new_game(RuleSet(players=6)), *[("knock", 0, 5)] * 5)
    ended = gin.end_game(game)
    assert (ended.hands, ended.pad, ended.scores) == (game.hands[:3], game.pad[:3], (15, 0))


def test_a_result_needs_its_table_while_several_wait():
    with refused("wrong_table", "table=0, table=1 or table=2"):
        gin.add_hand(gin.new_game(RuleSet(players=6)), gin.tally(1, 2))


def test_a_captain_keeps_the_place_through_a_hand_with_no_winner():
    game = gin.new_game(RuleSet(players=4, seating="captain", next_dealer="alternate"), dealer=3)
    seen = []
    for hand in ("cancelled",), ("knock", 0, 1), ("knock", 0, 1), ("knock", 1, 1):
        game = added(game, hand)
        seen.append((game.tables[0].players, game.dealer))
    assert seen == [((0, 3), 3), ((0, 1), 0), ((0, 2), 2), ((0, 2), 0)]


class ZeroDeals(RuleSet):
    def dealer_after(self, game):
        return 0


class OneDeals(RuleSet):
    def dealer_after(self, game):
        return 1


def test_in_cutthroat_a_house_rule_may_have_the_winner_deal():
    game = added(gin.new_game(ZeroDeals.based_on(gin.CUTTHROAT), dealer=0), ("knock", 1, 5))
    assert game.tables == (Table(0, (2, 0), 1),)


@pytest.mark.parametrize(
    "rules", [ZeroDeals.based_on(gin.CUTTHROAT), OneDeals.based_on(gin.CHOUETTE)], ids=repr
)
def test_a_dealer_who_sits_out_is_a_wrong_answer(rules):
    with pytest.raises(gin.InvalidRulesError, match=r"dealer_after\(\).*sits out"):
        added(gin.new_game(rules, dealer=0), ("knock", 0, 5))


def test_double_hand_points_needs_every_round_won_while_the_sheet_was_open():
    rules = RuleSet(hollywood=True, shutout="double_hand_points", box_bonus=0, game_bonus=0)
    swept = added(gin.new_game(rules), *[("knock", 0, 100)] * 3)
    assert gin.settle(swept).totals == (600, 0)
    # The opponent's one win is entered on the second sheet, but spoils the third too.
    hands = ("knock", 0, 100), ("knock", 1, 5), ("knock", 0, 100), ("knock", 0, 100)
    assert gin.settle(added(gin.new_game(rules), *hands)).totals == (400, 5)


def test_a_box_that_counts_at_once_averts_a_shutout_and_extra_boxes_wait():
    rules = RuleSet(boxes_toward_target=True, gin_boxes=2)
    game = added(gin.new_game(rules), ("knock", 1, 0), ("gin", 0, 80))
    assert game.scores == (100, 20)
    assert gin.settle(game).totals == (100 + 100 + 40, 20)


def test_the_flat_shutout_bonus_comes_after_the_doubling():
    game = added(gin.new_game(RuleSet(shutout="double_total", shutout_bonus=7)), ("gin", 0, 100))
    assert gin.settle(game).totals == (2 * 220 + 7, 0)


def test_a_game_ended_early_has_no_shutout_bonus():
    game = gin.end_game(added(gin.new_game(gin.CUTTHROAT, dealer=0), ("knock", 0, 5)), winner=1)
    assert gin.settle(game).payments == (Payment(0, 1, 130), Payment(2, 1, 130))


def test_of_three_both_scoreless_players_pay_the_bonus():
    game = added(gin.new_game(gin.CUTTHROAT, dealer=0), ("knock", 0, 100))
    assert gin.settle(game).balances == (-325, 650, -325)


def test_every_built_in_line_has_a_code():
    rules = RuleSet(hollywood=True, last_game_multiplier=3, shutout_bonus=1)
    lines = gin.settle(added(gin.new_game(rules), *[("gin", 0, 100)] * 3)).lines[0]
    sheet = ["hand_points", "game_bonus", "boxes", "shutout", "shutout_bonus"]
    assert [line.code for line in lines] == [*sheet * 3, "last_game_multiplier"]
    assert lines[-1] == gin.Line("game 3: last game, x3", 2 * 321)
    results = gin.tally(7, 4), gin.tally(0, 4, gin.OKLAHOMA, upcard="5s"), HandResult("gin", 0, 9)
    assert [[line.code for line in result.lines] for result in results] == [
        ["knocker_deadwood", "defender_deadwood", "undercut_bonus"],
        ["defender_deadwood", "gin_bonus", "multiplier"],
        ["gin"],
    ]
    assert gin.tally(0, 4, gin.MODERN, big_gin=True).lines[1].code == "big_gin_bonus"


def test_a_settlement_says_that_partners_each_pay():
    game = added(gin.new_game(gin.CHOUETTE, names=["Ann", "Bob", "Cy"]), ("knock", 0, 100))
    assert str(gin.settle(game)).splitlines()[-2:] == [
        "Bob & Cy to pay Ann 320.",
        "Partners each pay or collect in full.",
    ]


def test_a_wrong_number_of_names_points_to_the_option():
    with pytest.raises(gin.GinRummyError, match="players=3"):
        gin.new_game(gin.CHOUETTE, names=list("abcde"))


def test_a_settlement_with_no_stored_payments_has_the_differences():
    lines = ((gin.Line("a", 5),), (gin.Line("a", 1),))
    assert gin.Settlement(("Ann", "Bob"), 0, lines).payments == (Payment(1, 0, 4),)
