"""The samples of format 2 must open for ever. Never write them again: add new ones."""

import json

import pytest

import ginrummy as gin
from ginrummy import records
from tests.records.house import RECORDS_1, RECORDS_2, SAMPLES_2, Club, check_kept, short_name
from tests.records.schema import check_schema


def load(path):
    return records.load(path, rules_class=Club if "club" in path.name else gin.RuleSet)


@pytest.mark.parametrize("old", [p for p in RECORDS_1 if p.stem != "settlement"], ids=short_name)
def test_a_sample_holds_what_its_twin_of_format_1_does(old):
    assert load(SAMPLES_2 / old.name) == load(old)


def test_a_result_has_the_codes_of_its_lines():
    codes = [line.code for line in load(SAMPLES_2 / "result.json").lines]
    assert codes == ["defender_deadwood", "knocker_deadwood"]


def test_a_chouette_with_its_settlement_and_its_last_view():
    game, settlement = load(SAMPLES_2 / "chouette.json"), load(SAMPLES_2 / "settlement.json")
    assert (game.rules, game.scores) == (gin.CHOUETTE, (90 + 18, 40))
    assert (settlement.totals, settlement.balances) == ((228, 40), (2 * 188, -188, -188))
    assert settlement == gin.settle(game)
    assert load(SAMPLES_2 / "game_view_over.json") == gin.game_view(gin.sit_down(game))


def test_a_public_view():
    seen = load(SAMPLES_2 / "public_view.json")
    assert (seen.phase, seen.turn, seen.hand_sizes, seen.stock_size) == ("layoff", 1, (10, 10), 30)
    assert seen.shown == (gin.Arrangement("5h 6h 7h / 9c Tc Jc / Kc Kd Ks", "3d", 3), None)
    assert seen.history[-2:] == (gin.Event(0, "draw_stock"), gin.Event(0, "knock"))


def test_a_game_view():
    seen = load(SAMPLES_2 / "game_view.json")
    assert (seen.player, seen.side, seen.round, seen.scores) == (1, 1, 1, (18 - 5, 0))
    assert seen == gin.game_view(load(SAMPLES_2 / "sitting.json"), 1)


@pytest.mark.parametrize("path", RECORDS_2, ids=short_name)
def test_the_schema_accepts_the_sample_and_saving_it_again_keeps_each_key(path):
    check_kept(json.loads(path.read_bytes()) | {"version": 4}, records.to_dict(load(path)))
    check_schema(path.read_bytes())
