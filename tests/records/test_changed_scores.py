"""A record keeps its scores, so that rules that have changed can't rescore it unnoticed."""

import json

import attrs
import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.helpers import play
from tests.records.house import SAMPLES

HANDS = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 9h 2c 2d 2s 4s 5s 6s Qh As"]


def club(**methods):
    """Make one version of a club's class. Every version has the same name."""
    return attrs.frozen(type("Club", (gin.RuleSet,), methods))


def five_more(self, *args, **kwargs):
    return gin.RuleSet.score_showdown(self, *args, **kwargs).with_line("house", 5)


def tip(self, sheet, side):
    return (*gin.RuleSet.end_bonuses(self, sheet, side), gin.Line("tip", 7))


def knock_for_8(rules):
    state = gin.arrange_deal(HANDS, upcard="7h", rules=rules, seed=1)
    return play(state, "draw discard", "knock Qd", "layoff")


def game_with_a_played_hand(rules):
    game = gin.add_hand(gin.new_game(rules, seed=1), gin.HandResult("knock", 0, 18))
    state = gin.draw(gin.deal_next(game), "discard")
    knock = next(move for move in gin.legal_actions(state) if isinstance(move, gin.Knock))
    return gin.add_hand(game, play(state, knock, "layoff"))


def test_a_hand_whose_points_have_changed_is_refused_with_both_figures():
    text, later = records.dumps(knock_for_8(club()())), club(score_showdown=five_more)
    with pytest.raises(gin.RecordError, match="has 8 points for seat 0.*give 13 points") as caught:
        records.loads(text, rules_class=later)
    details = caught.value.details
    assert details["argument"] == "rescore"
    assert (details["stored_points"], details["points"]) == (8, 13)
    assert gin.score(records.loads(text, rules_class=later, rescore=True)).points == 13


def test_every_loader_names_the_hand_and_can_rescore(tmp_path):
    game = game_with_a_played_hand(club()(knock_limit=100, target=500))
    before, later = game.hands[1].result.points, club(score_showdown=five_more)
    records.dump(game, path := tmp_path / "game.json")
    sources = {records.load: path, records.loads: path.read_text()}
    for load, source in (sources | {records.from_dict: records.to_dict(game)}).items():
        with pytest.raises(gin.RecordError, match=f"hand 2: .*{before} .*{before + 5} ") as caught:
            load(source, rules_class=later)
        assert caught.value.details["hand_number"] == 2
        rescored = load(source, rules_class=later, rescore=True)
        assert [hand.result.points for hand in rescored.hands] == [18, before + 5]


def test_a_finished_hand_in_play_is_checked_too():
    game = gin.new_game(club()(knock_limit=100), seed=1)
    state = gin.draw(gin.deal_next(game), "discard")
    text = records.dumps(gin.Sitting(game, [play(state, gin.legal_actions(state)[-1], "layoff")]))
    with pytest.raises(gin.RecordError, match="hand 1 in play: the score changed"):
        records.loads(text, rules_class=club(score_showdown=five_more))


def test_a_finished_game_whose_totals_have_changed_is_refused():
    game = gin.add_hand(gin.new_game(club()(), scores=[90, 40]), gin.tally(3, 21))
    text, later = records.dumps(game), club(end_bonuses=tip)
    with pytest.raises(gin.RecordError, match="totals changed: .* 228 to 40, .* 235 to 47"):
        records.loads(text, rules_class=later)
    assert gin.settle(records.loads(text, rules_class=later, rescore=True)).totals == (235, 47)


def test_a_game_in_progress_whose_scores_have_changed_is_refused():
    def double(self, hands):
        usual = gin.RuleSet.score_round(self, hands)
        return gin.RoundScore(usual.winner, 2 * usual.points, usual.extra_boxes)

    text = records.dumps(gin.add_hand(gin.new_game(club()()), gin.tally(3, 21)))
    with pytest.raises(gin.RecordError, match="scores changed: .* 18 to 0, .* 36 to 0"):
        records.loads(text, rules_class=club(score_round=double))


def test_a_view_whose_points_have_changed_is_refused_unless_it_is_rescored():
    text = records.dumps(gin.view(knock_for_8(club()()), 1))
    later = club(score_showdown=five_more)
    with pytest.raises(gin.RecordError, match="has 8 points.*give 13 points.*rescore=True"):
        records.loads(text, rules_class=later)
    assert records.loads(text, rules_class=later, rescore=True) == gin.view(knock_for_8(later()), 1)


def test_new_wording_is_not_a_new_score():
    def reworded(self, *args, **kwargs):
        result = gin.RuleSet.score_showdown(self, *args, **kwargs)
        return attrs.evolve(result, lines=[gin.Line("Punkte", result.points)])

    text = records.dumps(knock_for_8(club()()))
    state = records.loads(text, rules_class=club(score_showdown=reworded))
    assert gin.score(state).lines == (gin.Line("Punkte", 8),)


@pytest.mark.parametrize(
    ("key", "value"), [("outcome", "gin"), ("winner", 1), ("points", 9), ("extra_boxes", 1)]
)
def test_each_part_of_a_score_is_compared(key, value):
    data = records.to_dict(knock_for_8(gin.STANDARD))
    assert data["score"] == {"outcome": "knock", "winner": 0, "points": 8, "extra_boxes": 0}
    data["score"][key] = value
    with pytest.raises(gin.RecordError, match="the score changed"):
        records.from_dict(data)


def test_basic_rummy_keeps_its_scores_too():
    game = records.load(SAMPLES / "rummy_game.json", rummy.GameState)
    data = records.to_dict(game)
    data["hands"][0]["score"]["points"] += 1
    with pytest.raises(gin.RecordError, match="hand 1: .*36 points for seat 1.* 35 points"):
        records.from_dict(data)
    assert records.from_dict(data, rescore=True) == game
    with pytest.raises(gin.RecordError, match="scores changed: .* 150 to 77 to 0"):
        records.from_dict(records.to_dict(game) | {"scores": [150, 77, 0]})


def test_each_format_has_its_own_keys():
    data = records.to_dict(knock_for_8(gin.STANDARD))
    with pytest.raises(gin.RecordError, match="'dealt' is unknown"):
        records.from_dict(data | {"version": 2})
    old = json.loads((SAMPLES / "hand.json").read_bytes())
    with pytest.raises(gin.RecordError, match='"score" is missing'):
        records.from_dict(old | {"version": 2})
    with pytest.raises(gin.RecordError, match="'score' is unknown"):
        records.from_dict(old | {"score": data["score"]})


def test_rescore_must_be_true_or_false():
    with pytest.raises(gin.RecordError, match="rescore must be True or False"):
        records.load(SAMPLES / "hand.json", rescore="no")


@pytest.mark.filterwarnings("error")
def test_loading_and_replaying_never_warn():
    game = gin.add_hand(gin.new_game(), gin.tally(0, 10))
    data = records.to_dict(game) | {"rules": records.to_dict(gin.MODERN)}
    assert list(records.replay(records.from_dict(data)))[-1].scores == (30, 0)
    contradiction = records.to_dict(gin.HandResult("knock", 1, 18)) | {"knocker": 0}
    assert records.loads(records.dumps(records.from_dict(contradiction))).knocker == 0


def test_a_change_on_a_closed_hollywood_sheet_is_noticed():
    game = gin.new_game(gin.RuleSet(hollywood=True, target=21))
    data = records.to_dict(gin.add_tally(gin.add_tally(game, 0, 0, 0), 0, 1, 10))
    data["rules"]["target"] = 10  # The gin alone now wins the first sheet.
    with pytest.raises(gin.RecordError, match="the sheets changed"):
        records.from_dict(data)
    sheets = records.from_dict(data, rescore=True).sheets
    assert [sheet.scores for sheet in sheets] == [(20, 0), (9, 0), (0, 0)]
