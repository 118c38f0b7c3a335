import enum

import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.helpers import finished, play
from tests.walls import at_the_wall

HANDS = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 9h 2c 2d 2s 4s 5s 6s Qh As"]


def test_a_hand_s_row_names_players_and_not_seats():
    game = gin.new_game(
        gin.OKLAHOMA.replace(players=3, undercut_boxes=1), names="A B C".split(), dealer=0
    )
    game = gin.add_hand(gin.add_tally(game, "C", 7, 4, upcard="9s"), gin.HandResult("cancelled"))
    undercut, cancelled = records.hand_rows(game)
    assert undercut == {
        "hand": 1,
        "round": 0,
        "table": 0,
        "knocker": "C",
        "defender": "B",
        "winner": "B",
        "outcome": "undercut",
        "knocker_deadwood": 7,
        "defender_deadwood": 4,
        "upcard": "9s",
        "points": 2 * (3 + 10),
        "extra_boxes": 2,
        "knocker_number": 2,
        "defender_number": 1,
        "winner_number": 1,
    }
    known = {"hand": 2, "round": 1, "table": 0, "outcome": "cancelled", "points": 0}
    assert cancelled == dict.fromkeys(undercut) | known | {"extra_boxes": 0}
    assert {type(value) for value in undercut.values()} == {int, str}


def test_a_move_s_row_has_hidden_cards_and_the_counts_after_it():
    state = gin.arrange_deal(HANDS, upcard="Js", stock="7h", seed=1)
    state = play(state, "pass", "pass", "draw stock", "knock Qd", "layoff")
    assert [tuple(row.values()) for row in records.move_rows(state)] == [
        (1, 1, "Seat 0", "pass", None, 24, 31, 0),
        (1, 2, "Seat 1", "pass", None, 28, 31, 1),
        (1, 3, "Seat 0", "draw_stock", "7h", 13, 30, 0),
        (1, 4, "Seat 0", "knock", "Qd", 3, 30, 0),
        (1, 5, "Seat 1", "layoff", None, 11, 30, 1),
    ]


def test_one_hand_has_its_row_once_it_is_over():
    state = gin.arrange_deal(HANDS, upcard="Js", stock="7h", seed=1)
    assert list(records.hand_rows(state)) == []
    (row,) = records.hand_rows(play(state, "pass", "pass", "draw stock", "knock Qd", "layoff"))
    expected = 1, 0, 0, "Seat 0", "Seat 1", "Seat 0", "knock", 3, 11, "Js", 8, 0, 0, 1, 0
    assert tuple(row.values()) == expected


def test_a_reshuffle_has_no_row_and_the_lowest_count_no_knocker():
    rows = list(records.move_rows(gin.draw(at_the_wall("reshuffle"), "discard")))
    assert [(row["move"], row["kind"], row["stock_size"]) for row in rows[42:]] == [
        (43, "draw_stock", 10),
        (44, "discard", 31),
        (45, "draw_discard", 31),
    ]
    (row,) = records.hand_rows(at_the_wall("lowest_count"))
    assert (row["knocker"], row["winner"], row["points"]) == (None, "Seat 0", 28 - 3)


def test_moves_in_play_or_abandoned_follow_the_pad_s_hands():
    game = gin.add_tally(gin.new_game(names=["Ann", "Bob"], dealer=0), "Ann", 3, 21)
    sitting = gin.play(gin.sit_down(game), "pass", player=0)
    for played in sitting, gin.resign(sitting, 1).game:
        rows = records.move_rows(played)
        assert (next(rows)["hand"], list(rows)) == (2, [])
        assert [row["winner"] for row in records.hand_rows(played)] == ["Ann"]


@pytest.mark.parametrize("read", [records.hand_rows, records.move_rows, records.replay])
@pytest.mark.parametrize("value", [None, gin.Sitting(rummy.new_game())])
def test_anything_else_is_refused_before_the_first_step(read, value):
    with pytest.raises(gin.GinRummyError, match="Sitting of Gin"):
        read(value)


def test_a_sitting_of_one_table_is_replayed_as_it_was_played():
    rules = gin.RuleSet(knock_limit=100, target=500, limit_from="second_pack")
    steps = [gin.sit_down(gin.new_game(rules, seed=1))]
    while len(steps) < 12:
        last = steps[-1]
        steps.append(gin.play(last, gin.legal_actions(last.hands[0])[-1], player=last.to_move[0]))
        if len(steps) == 4:
            steps.append(gin.sit_down(gin.add_tally(steps[-1].game, 0, 3, 21)))
    steps.append(gin.resign(steps[-1], 0))
    assert steps[-1].game.abandoned[0][1].history
    assert list(records.replay(records.loads(records.dumps(steps[-1])))) == steps


def test_a_lower_table_moves_first_but_hands_end_in_the_order_that_they_did():
    game = gin.new_game(gin.PARTNERSHIP.replace(max_turns=1), seed=1)
    first, second = (finished(gin.deal_next(game, table)) for table in (0, 1))
    last = gin.sit_down(gin.add_hand(gin.add_hand(game, second), first))
    steps = list(records.replay(last))
    moves = [[len(hand.history) for hand in step.hands] for step in steps]
    assert moves == [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [3, 2], [3, 3], [3], [0, 0]]
    assert steps[-1] == last


def test_a_sitting_that_was_put_together_by_hand_is_its_own_last_step():
    game = gin.new_game(gin.RuleSet(max_turns=1), seed=1)
    assert list(records.replay(gin.Sitting(game))) == [gin.Sitting(game)]
    over = gin.Sitting(game, [finished(gin.deal_next(game))])
    assert list(records.replay(over))[4:] == [over]


def test_names_in_rows_are_plain_text_whatever_kind_of_text_they_were_given_as():
    names = enum.Enum("Member", {"ANN": "Ann", "BOB": "Bob"}, type=str)
    game = gin.add_tally(gin.new_game(names=list(names), dealer=0), "Bob", 3, 21)
    sitting = gin.play(gin.sit_down(game), "pass", player=1)
    (hand,), (move,) = records.hand_rows(sitting), records.move_rows(sitting)
    assert repr([hand["knocker"], hand["defender"], move["player"]]) == "['Bob', 'Ann', 'Bob']"
