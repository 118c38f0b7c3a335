"""The samples of format 3 must open for ever. Never write them again: add new ones."""

import json

import pytest

import ginrummy as gin
from ginrummy import records
from tests.records.house import RECORDS_3, SAMPLES_2, SAMPLES_3, check_kept, short_name
from tests.records.schema import check_schema


def load(name):
    return records.load(SAMPLES_3 / f"{name}.json")


@pytest.mark.parametrize("name", ["hand", "sitting", "rummy_sitting"])
def test_a_sample_holds_what_its_twin_of_format_2_does(name):
    assert load(name) == records.load(SAMPLES_2 / f"{name}.json")


def test_a_resigned_game():
    game = load("resigned")
    assert (game.resigned, game.scores, game.rules.wall_size) == (3, (0, 36 - 10), 4)
    assert [str(hand.upcard) for hand in game.hands] == ["7s", "9h"]
    (first, hand), (second, result) = game.abandoned
    assert (first.players, second.players, result.outcome) == ((0, 3), (2, 1), "gin")
    assert (str(hand.limit_card), hand.history) == ("Jd", (gin.Discard("Ac"),))


def test_the_views_of_that_game():
    assert load("view") == gin.view(load("resigned").abandoned[0][1], 0)
    seen = load("game_view")
    assert (seen.resigned, seen.dealer, seen.settlement.winner) == (3, 0, 0)


def test_format_2_does_not_know_what_it_did_not_store():
    seen, game = records.load(SAMPLES_2 / "game_view.json"), records.load(SAMPLES_2 / "game.json")
    assert (seen.dealer, seen.resigned) == (None, None)
    assert [hand.upcard for hand in game.hands] == [gin.Card("4s"), None]


@pytest.mark.parametrize("path", RECORDS_3, ids=short_name)
def test_the_schema_accepts_the_sample_and_saving_it_again_keeps_each_key(path):
    stored = json.loads(path.read_bytes()) | {"version": 4}
    check_kept(stored, records.to_dict(records.load(path)))
    check_schema(path.read_bytes())
