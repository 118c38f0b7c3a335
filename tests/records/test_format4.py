"""The samples of format 4 must open for ever. Never write them again: add new ones."""

import json
import tracemalloc

import pytest

import ginrummy as gin
from ginrummy import records
from tests.records.house import (
    RECORDS,
    RECORDS_4,
    SAMPLES_3,
    SAMPLES_4,
    Club,
    check_kept,
    short_name,
)
from tests.records.schema import check_schema


def load(name):
    return records.load(SAMPLES_4 / f"{name}.json")


@pytest.mark.parametrize("name", ["hand", "sitting", "rummy_sitting", "result", "settlement"])
def test_a_sample_holds_what_its_twin_of_format_3_does(name):
    assert load(name) == records.load(SAMPLES_3 / f"{name}.json")


def test_a_resigned_game_whose_played_hand_was_replaced():
    game = load("resigned")
    assert (game.scores, game.resigned, game.replaced) == ((18, 0), 0, (0,))
    assert gin.settle(game).totals == (0, 100)


def test_a_hand_keeps_the_order_of_its_new_stock_and_its_views_show_the_reshuffle():
    hand = load("reshuffled")
    (order,) = hand.new_stocks
    assert (len(order), order[0] in hand.hands[hand.turn], hand.stock[0]) == (2, True, order[1])
    assert list(records.replay(hand))[-1] == hand
    assert load("reshuffled_view") == gin.view(hand, 0)
    assert load("reshuffled_public_view") == gin.public_view(hand)
    assert load("reshuffled_view").history[-2].kind == "reshuffle"


def test_loading_keeps_no_hold_on_new_stocks_which_may_be_huge():
    data = records.to_dict(gin.pass_turn(gin.deal(gin.RuleSet(wall="reshuffle"))))
    data["new_stocks"] = [str(gin.DECK)] * 1000
    tracemalloc.start()
    try:
        records.from_dict(data)
        assert tracemalloc.get_traced_memory()[0] < 52 * 1000 * 4  # Half of what the cards take.
    finally:
        tracemalloc.stop()


def test_a_lowest_count_has_no_knocker():
    seen = load("lowest_count_game_view")
    result = seen.last_round[0][1].result
    assert (result.outcome, result.knocker, seen.pad[0].outcome) == (
        "lowest_count",
        None,
        result.outcome,
    )
    assert sum(seen.scores) == max(result.deadwood) - min(result.deadwood)


@pytest.mark.parametrize("path", RECORDS_4, ids=short_name)
def test_the_schema_accepts_the_sample_and_saving_it_again_keeps_each_key(path):
    check_kept(json.loads(path.read_bytes()), records.to_dict(records.load(path)))
    check_schema(path.read_bytes())


@pytest.mark.parametrize("path", RECORDS, ids=short_name)
def test_a_whole_number_may_be_written_as_a_float(path):
    rules_class = Club if "club" in path.name else gin.RuleSet
    text = json.dumps(json.loads(path.read_bytes(), parse_int=float))
    saved = [records.loads(x, rules_class=rules_class) for x in (text, path.read_bytes())]
    assert records.dumps(saved[0]) == records.dumps(saved[1])
