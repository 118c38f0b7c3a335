"""A damaged or tampered record is refused, with the place and the cause."""

import json

import attrs
import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.records.house import SAMPLES, sample

HAND = (SAMPLES / "hand.json").read_text("ascii")
GONE = object()


def changed(name, place, value):
    holder = data = sample(name)
    *steps, last = [int(step) if step.isdigit() else step for step in place.split("/")]
    for step in steps:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("name", "place", "value", "fault"),
    [
        ("hand", "version", 5, "version 5.*Upgrade"),
        ("hand", "version", True, "version must be a whole number"),
        ("hand", "format", GONE, "not a record"),
        ("hand", "kind", ["hand"], "kind must be"),
        ("hand", "game", "rummy", 'rules: no option "ace"'),
        ("hand", "move", [], "'move' is unknown. Did you mean \"moves\""),
        ("hand", "rules/gin_bonus", "25", "rules: gin_bonus must be a whole number"),
        ("hand", "rules/gin_bonus", float("nan"), "rules: gin_bonus must be a whole number"),
        ("hand", "rules/knock_limit", 2, r"move 4 \('knock Qd.*the limit is 2"),
        ("hand", "deck", None, "deck: it must be text"),
        ("hand", "deck", "7h 8h", "all 52 cards"),
        ("hand", "deck", "7h 7h", "deck: .*repeats 7h"),
        ("hand", "moves", "pass", "moves must be a list"),
        ("hand", "moves/1", 7, r"move 2 \(7\): it must be text"),
        ("hand", "moves/2", "draw discard", r"move 3 \('draw discard'\)"),
        ("hand", "moves/3", "knock Qd", "move 4 .*leaves a choice open.*knock Qd melds 9c"),
        ("hand", "moves/4", "layoff 8h", "move 5 .*leaves a choice open"),
        ("game", "seed", "0x8", "hand 1: the deck is not the one that the seed deals"),
        ("game", "seed", None, "seed must be text"),
        ("game", "seed", 7, "seed must be text"),
        ("game", "first_dealer", None, "first_dealer: it must be a whole number"),
        ("game", "names", None, "names must be a list"),
        ("game", "hands/0/deck", " ".join(map(str, gin.DECK)), "hand 1: the deck is not"),
        ("game", "hands/0/moves/0", "big gin melds none", r"hand 1: move 1 \('big gin"),
        ("game", "hands/0/moves", [], "hand 1: .*not over"),
        ("game", "hands/1/table", 1, "hand 2: table 1 does not wait"),
        ("game", "hands/1/result/points", 46, "hand 2: result: the lines add up to 45"),
        ("game", "rules/target", 100, "hand 2: .*the game is over"),
        ("game", "ended_early/winner", 2, "ended_early: winner must be 0 or 1"),
        ("sitting", "in_play/1", sample("sitting")["in_play"][0], "hand 2 in play: two of the"),
        ("sitting", "in_play/0/moves/0", "discard 4c", "hand 1 in play: move 1"),
        ("settlement", "totals/0", 999, r"totals is \(999, 65\), but"),
        ("settlement", "payments", [], "payments is"),
        ("settlement", "names", ["Ann"] * 13, "the number of names must be .* to 12"),
        ("settlement", "winner", 2, "winner must be 0 or 1"),
        ("settlement", "lines/1", GONE, "a list for each of the 2 names"),
        ("result", "layoffs/0/meld", ["5h", "7h"], "layoffs: item 1: meld: .*not a meld"),
        ("view", "stock_size", 29, "stock_size is 29, but the rest gives 30"),
        ("view", "opponent_size", 9, "opponent_size is 9"),
        ("view", "legal_actions", [], "legal_actions is"),
        ("view", "unseen", [], "no hand looks like this"),
        ("view", "hand/0", "Ac", "no hand looks like this|hand is"),
        ("view", "shown/0", None, "history: item 4 .* is not possible"),
        ("view", "history/1/seat", 0, "history: item 2 .* is not possible"),
        ("view", "history/3/card", "Qd", "no hand looks like this|history"),
        ("format2/game", "totals", None, "totals changed: the record has a game that is not over"),
        ("format2/game", "scores", "130", "scores: it must be a list"),
        ("format2/hand", "score", None, "the record has a hand that is not over"),
        ("format2/hand", "score/points", 8.5, "score: points: it must be a whole number"),
        ("format2/settlement", "payments/0/payer", 3, "a side in payments must be"),
        ("format2/settlement", "payments/0/points", -1, "payments: item 1: points must be"),
        ("format2/settlement", "balances/0", 1, "balances must .* add up to 0"),
        ("format2/settlement", "balances", [], "balances must have a number for each player"),
        ("format2/settlement", "lines/0/0/code", 7, "code: it must be text"),
        ("format2/public_view", "stock_size", 29, "stock_size is 29, but"),
        ("format2/public_view", "discards/0", "7h", "known, shown and discards: .*7h"),
        ("format2/public_view", "hand_sizes", [9, 11], "more cards than hand_sizes allows"),
        ("format2/public_view", "turn", None, "disagree on whether the hand is over"),
        ("format3/resigned", "ended_early", None, "resigned, but ended_early is null"),
        ("format3/resigned", "resigned", 4, "resigned: player must be"),
        ("format3/resigned", "resigned", 0, "totals changed"),
        ("format3/resigned", "hands/0/players", [0, 9], "hand 1: .* has 'Zoë' against player 9"),
        ("format3/resigned", "hands/0/upcard", "7x", "hand 1: upcard: "),
        ("format3/resigned", "abandoned/0/players/0", 4, "seat each player once at most"),
        ("format3/resigned", "abandoned/0/limit_card", None, "abandoned hand 1: limit_card"),
        ("format3/resigned", "ended_early/forfeit", True, "'forfeit' is unknown"),
        ("format4/resigned", "resigned", None, "forfeit, but resigned is null"),
        ("format4/resigned", "ended_early/forfeit", False, "totals changed"),
        ("format4/resigned", "replaced", [1], "replaced must be the indices"),
        ("format4/hand", "dealer", 1.5, "dealer: it must be a whole number"),
        ("format4/hand", "new_stocks", ["7h"], "new_stocks is only for"),
        ("format4/reshuffled", "new_stocks/0", "7h 7h", "new_stocks: item 1: .*repeats"),
        ("format3/game_view", "settlement", None, "resigned, but there is no settlement"),
        ("format3/game_view", "dealer", 4, "a player must be"),
        ("format2/game_view", "player", 4, "a player must be"),
        ("format2/game_view", "player", 3, "hand is not the view from this player's seat"),
        ("format2/game_view", "side", 0, "side is 0, but"),
        ("format2/game_view", "sides/0/0", 1, "each of the 4 players once"),
        ("format2/game_view", "names/3", GONE, "names must be a list or tuple of 4"),
        ("format2/game_view", "scores/1", GONE, "the scores of the sides must be"),
        ("format2/game_view", "to_move", [], "to_move is"),
        ("format2/game_view", "pad/0/winner", 9, "a player must be"),
        ("format2/game_view", "hand", None, "hand is not the view"),
        ("format2/game_view", "hand/stock_size", 3, "hand: stock_size is 3"),
        ("format2/game_view", "tables/0/view/stock_size", 3, "tables: stock_size is 3"),
        ("rummy_hand", "moves/2", "layoff 7h", "move 3 .*leaves a choice open"),
        ("rummy_hand", "dealer", None, "dealer: it must be a whole number"),
        ("rummy_game", "seed", "0x8", "hand 1: the deck is not"),
        ("rummy_game", "hands/1/result/winner", 3, "hand 2: the winner must be"),
        ("rummy_view", "hand_sizes/0", 5, "hand_sizes is"),
        ("rummy_view", "history/1/meld", None, "lacks its cards"),
        ("rummy_view", "history/0/seat", 1, "history: item 1 .* is not possible"),
        ("rummy_view", "known/1", ["Ad"], "no hand looks like this"),
    ],
    ids=lambda part: "gone" if part is GONE else str(part)[:24],
)
def test_a_tampered_record_is_refused(name, place, value, fault):
    with pytest.raises(gin.RecordError, match=fault):
        records.loads(changed(name, place, value))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (" \n", "it is empty"),
        (HAND[:100], "cut off"),
        (HAND[:-2], "cut off"),
        (HAND.replace('"dealer": 1', '"dealer": 1, "dealer": 0'), "'dealer' is repeated"),
        (HAND.replace('"dealer": 1', '"dealer" 1'), "not JSON at line 34"),
        (HAND.replace("gin", "gïn").encode("cp1252"), "line 2 is not UTF-8"),
        (HAND.encode("utf-16")[:-1], "cut off"),
        ("[" * 33 + "]" * 33, "nested too deeply: the most is 32"),
        ('{"a":' * 100_000, "nested too deeply"),
        ('"\\' * 200_001, "cut off"),
        ("9" * 5000, "more than 100 digits"),
        ("[]", "not a record"),
        (SAMPLES / "hand.json", r"load\(\) takes a path"),
    ],
    ids=lambda part: part if isinstance(part, str) and 3 < len(part) < 40 else "text",
)
def test_damaged_text_is_refused(text, fault):
    with pytest.raises(gin.RecordError, match=fault):
        records.loads(text)


def test_a_view_outlives_the_wording_of_its_score_but_not_a_change_of_points():
    text = records.dumps(gin.view(records.loads(HAND), 0))
    view = records.loads(text.replace("defender's deadwood", "their count"))
    assert view.result.lines[0] == gin.Line("their count", 11)
    forged = text.replace('"points": 11', '"points": 12').replace('"points": 8', '"points": 9')
    with pytest.raises(gin.RecordError, match="the score changed"):
        records.loads(forged)


def test_no_part_of_a_record_loads():
    for end in range(len(HAND.rstrip())):
        with pytest.raises(gin.RecordError):
            records.loads(HAND[:end])


def test_a_record_past_the_size_limit_is_refused():
    with pytest.raises(gin.RecordError, match="too large: the most is 50,000,000"):
        records.loads(HAND.ljust(50_000_001))


def test_a_record_of_another_kind_is_refused():
    with pytest.raises(gin.RecordError, match="holds a HandState, not the PlayerView asked for"):
        records.loads(HAND, gin.PlayerView)
    with pytest.raises(gin.RecordError, match=r"holds a HandState, not the rummy\.HandState"):
        records.loads(HAND, rummy.HandState)
    with pytest.raises(gin.RecordError, match="kind must be HandState"):
        records.loads(HAND, "hand")


@pytest.mark.parametrize(
    "value",
    [
        attrs.evolve(gin.view(gin.deal(), 0), stock_size=3),
        attrs.evolve(gin.new_game(dealer=0), dealer=1),
        gin.new_game(seed=16**100_000),
    ],
    ids=["a view made by hand", "a game made by hand", "a seed past the limit"],
)
def test_what_would_not_load_is_not_written(value):
    with pytest.raises(gin.RecordError, match="can't save the record"):
        records.dumps(value)


@pytest.mark.parametrize("name", ["rules.toml", "rules.json", "rules_rummy.toml"])
def test_a_program_can_tell_that_a_rule_file_was_given_as_a_record(name):
    with pytest.raises(gin.RecordError) as caught:
        records.load(SAMPLES / name)
    assert caught.value.details["kind"] == "rule_file"
    with pytest.raises(gin.RecordError) as caught:
        records.loads(HAND.replace('"dealer": 1', '"dealer" = 1'))
    assert "kind" not in caught.value.details
