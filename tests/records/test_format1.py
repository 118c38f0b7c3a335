"""The samples of format 1 must open for ever. Never write them again: add new ones."""

import json

import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.records.house import CLUB, RECORDS_1, SAMPLES, Club, check_kept
from tests.records.schema import check_schema


def test_a_hand():
    state = records.load(SAMPLES / "hand.json", gin.HandState)
    assert (state.rules, state.dealer, str(state.upcard)) == (gin.STANDARD, 1, "Jd")
    assert state.hands[0] == gin.CardSet("5h 6h 7h 9c Tc Jc Kc Kd Ks 3d")
    assert state.hands[1] == gin.CardSet("8h 9h 2c 2d 2s 4s 5s 6s Qh As")
    assert (gin.score(state).winner, gin.score(state).points) == (0, 10 + 1 - 3)


def test_a_hand_under_a_subclass():
    state = records.load(SAMPLES / "club_hand.json", rules_class=Club)
    assert state.rules == CLUB
    assert state.history == (gin.Draw("discard"), gin.Discard("Kd"))


def test_a_game():
    game = records.load(SAMPLES / "game.json", gin.GameState)
    assert (game.rules, game.names, game.is_over) == (gin.OKLAHOMA, ("Zoë", "Bob"), True)
    played, written = game.hands
    assert played.state.upcard == gin.Card("4s")
    assert played.state.hands[0] == gin.CardSet("Tc Jc Qc Kc 2d 2h 2s 7d 7h 7s")
    assert played.state.hands[1] == gin.CardSet("Td Th Ts 4d 6d Ah 3h 5h As 5s")
    assert (written.state, written.result.outcome) == (None, "gin")
    assert game.scores == (40 + (25 + 20) * 2, 45)
    assert gin.settle(game).totals == (130 + 100 + 20, 45 + 20)


def test_a_sitting():
    sitting = records.load(SAMPLES / "sitting.json", gin.Sitting)
    assert (sitting.game.rules, sitting.game.scores) == (gin.PARTNERSHIP, (18 - 5, 0))
    assert [table.players for table in sitting.game.tables] == [(0, 3), (2, 1)]
    assert [hand.history for hand in sitting.hands] == [(gin.Pass(),), (gin.Draw("discard"),)]
    assert sitting.hands[0].hands[0] == gin.CardSet("4c 7c 9c Tc 3d 7d 2h Th 2s Ts")


def test_a_view():
    view = records.load(SAMPLES / "view.json", gin.PlayerView)
    assert (view.seat, view.phase, view.legal_actions) == (1, "layoff", (gin.Layoff(),))
    assert view.shown == (gin.Arrangement("5h 6h 7h / 9c Tc Jc / Kc Kd Ks", "3d", 3), None)
    assert view.history[-1] == gin.Event(0, "knock", None)
    assert (view.stock_size, len(view.unseen)) == (30, 31)


def test_a_result():
    result = records.load(SAMPLES / "result.json", gin.HandResult)
    assert (result.outcome, result.points, result.deadwood) == ("knock", 8, (3, 11))
    assert [str(card) for card, _ in result.layoffs] == ["8h", "9h"]


def test_a_settlement():
    settlement = records.load(SAMPLES / "settlement.json", gin.Settlement)
    assert (settlement.names, settlement.winner) == (("Zoë", "Bob"), 0)
    assert settlement.payments == (gin.Payment(1, 0, 250 - 65),)
    assert (settlement.balances, settlement.lines[0][0].code) == (None, None)
    assert records.loads(records.dumps(settlement)).balances is None


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("rules.toml", gin.MODERN.replace(max_turns=None)),
        ("rules.json", gin.OKLAHOMA),
        ("rules_club.toml", CLUB),
        ("rules_rummy.toml", rummy.RuleSet(players=4, target=200)),
    ],
)
def test_a_rule_file(name, rules):
    assert records.load_rules(SAMPLES / name, rules_class=type(rules)) == rules


def test_a_hand_and_a_result_of_rummy():
    state = records.load(SAMPLES / "rummy_hand.json", rummy.HandState)
    result = records.load(SAMPLES / "rummy_result.json", rummy.HandResult)
    assert state.hands == (gin.CardSet(), gin.CardSet("Ac 2d 3s Tc Jd Qs Kh"))
    assert (result.outcome, result.winner, result.points) == ("rummy", 0, 46 * 2)
    assert rummy.score(state) == result


def test_a_game_and_a_sitting_of_rummy():
    game = records.load(SAMPLES / "rummy_game.json", rummy.GameState)
    sitting = records.load(SAMPLES / "rummy_sitting.json", gin.Sitting)
    assert [str(hand) for hand in game.hands[0].state.hands] == ["2s 3s 5s 6s", "", "9h Th"]
    assert (game.names, game.scores) == (("Ann", "Bob", "Cy"), (150, 16 + 19 + 41, 0))
    assert sitting.game == game
    assert sitting.hands[0].hands[0] == gin.CardSet("Ac 3c Kc 2d Jd Qd 5s 9s")


def test_a_view_of_rummy():
    view = records.load(SAMPLES / "rummy_view.json", rummy.PlayerView)
    assert (view.seat, view.melds, view.hand_sizes) == (1, (gin.Meld("4h 5h 6h 7h"),), (4, 7))
    assert view.known == (gin.CardSet("9h"), gin.CardSet())


@pytest.mark.parametrize("path", RECORDS_1, ids=lambda path: path.name)
def test_the_schema_accepts_the_sample_and_saving_it_again_keeps_each_key(path):
    value = records.load(path, rules_class=Club if "club" in path.name else gin.RuleSet)
    check_kept(json.loads(path.read_bytes()) | {"version": 4}, json.loads(records.dumps(value)))
    check_schema(path.read_bytes())
