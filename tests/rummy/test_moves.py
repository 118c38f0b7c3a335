import attrs
import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.helpers import refused
from tests.rummy.tables import JUNK, JUNK_VALUE, idle, legal, play, table

TWO_MELDS = "4h 5h 6h 9c 9d 9s Kc"


def test_a_turn_starts_with_one_draw_from_either_pile():
    state = table(TWO_MELDS, stock="2s")
    assert legal(state) == ["draw stock", "draw discard"]
    assert rummy.draw(state, "stock").hands[0] == gin.CardSet(f"{TWO_MELDS} 2s")
    assert rummy.draw(state, "discard").hands[0] == gin.CardSet(f"{TWO_MELDS} 8c")
    with refused("wrong_phase", "must meld, lay off or discard"):
        play(state, "draw stock", "draw discard")


@pytest.mark.parametrize("move", ["meld 4h 5h 6h", "layoff Kc", "discard Kc"])
def test_nothing_is_played_before_the_draw(move):
    with refused("wrong_phase", "must draw"):
        play(table(TWO_MELDS), move)


def test_the_turn_passes_to_the_left():
    state = table("", "", "")
    assert [idle(state, turns).turn for turns in range(4)] == [0, 1, 2, 0]


def test_a_move_out_of_turn_is_refused_before_anything_is_told():
    with refused("out_of_turn"):
        rummy.apply(play(table(TWO_MELDS), "draw stock"), "discard Ac", seat=1)


def test_any_number_of_melds_go_down_in_a_turn():
    state = play(table(TWO_MELDS), "draw discard", "meld 9c 9d 9s", "meld 4h 5h 6h")
    assert state.melds == (gin.Meld("9c 9d 9s"), gin.Meld("4h 5h 6h"))
    assert state.hands[0] == gin.CardSet("8c Kc")


def test_one_meld_a_turn_leaves_the_second_for_the_next_turn():
    state = table(TWO_MELDS, upcard="7h", stock="2s 2h", one_meld_a_turn=True)
    state = play(state, "draw discard", "meld 4h 5h 6h")
    assert legal(state, "meld") == []
    with refused("one_meld_a_turn"):
        play(state, "meld 9c 9d 9s")
    state = idle(play(state, "layoff 7h", "discard Kc"))
    assert legal(play(state, "draw stock"), "meld") == ["meld 9c 9d 9s"]


def test_the_ace_is_low():
    state = play(table("As 2s 3s Qs Ks Js 9d", ""), "draw discard")
    assert legal(state, "meld") == ["meld As 2s 3s", "meld Js Qs Ks"]
    with refused("not_a_meld", "ace is low"):
        play(state, "meld Qs Ks As")
    with refused("does_not_fit"):
        play(state, "meld Js Qs Ks", "layoff As")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("meld 4h 5h", "not_a_meld"),
        ("meld 4h 5h 6h 7h", "card_not_held"),
        ("layoff 7h", "card_not_held"),
        ("discard 7h", "card_not_held"),
        ("layoff Kc", "does_not_fit"),
        ("layoff 9c on 9d 9h 9s", "no_such_meld"),
    ],
)
def test_only_real_melds_and_held_cards_are_played(move, reason):
    with refused(reason):
        play(table(TWO_MELDS), "draw discard", move)


def test_anyone_may_lay_off_on_any_meld_without_having_melded():
    state = table(TWO_MELDS, "3h 7h 8h 9h 2c Jd Qs", stock="2s")
    state = play(
        state, "draw discard", "meld 4h 5h 6h", "meld 9c 9d 9s", "discard Kc", "draw stock"
    )
    assert legal(state, "layoff") == [
        "layoff 3h on 4h 5h 6h",
        "layoff 7h on 4h 5h 6h",
        "layoff 9h on 9c 9d 9s",
    ]
    with refused("does_not_fit"):
        play(state, "layoff 8h")
    state = play(state, "layoff 9h", "layoff 7h", "layoff 8h", "layoff 3h")
    assert list(map(str, state.melds)) == ["3h 4h 5h 6h 7h 8h", "9c 9d 9h 9s"]


def test_a_card_that_fits_two_melds_goes_where_the_player_says():
    state = table("4h 5h 6h 7c 7d 7s Kc", upcard="7h")
    state = play(state, "draw discard", "meld 4h 5h 6h", "meld 7c 7d 7s")
    with refused("ambiguous_layoff", '"layoff 7h on 4h 5h 6h" or "layoff 7h on 7c 7d 7s"'):
        rummy.layoff(state, "7h")
    assert list(map(str, rummy.layoff(state, "7h", state.melds[1]).melds)) == [
        "4h 5h 6h",
        "7c 7d 7h 7s",
    ]


def test_melds_on_the_table_are_not_rearranged():
    state = play(table("4h 5h 6h 7h 7c 7d Kc"), "draw discard", "meld 4h 5h 6h 7h")
    with refused("card_not_held"):
        play(state, "meld 7c 7d 7h")
    state = play(table("4h 5h 6h 8h 9h Th Kc", upcard="7h"), "draw discard", "meld 4h 5h 6h")
    assert len(play(state, "meld 8h 9h Th", "layoff 7h on 4h 5h 6h").melds) == 2


def test_the_card_just_taken_is_not_discarded_until_a_later_turn():
    state = play(table(TWO_MELDS), "draw discard", "meld 4h 5h 6h")
    assert "discard 8c" not in legal(state)
    with refused("just_taken"):
        play(state, "discard 8c")
    assert "discard 8c" in legal(play(idle(play(state, "discard Kc")), "draw stock"))


def test_a_player_left_with_only_the_card_just_taken_discards_it_to_go_out():
    state = play(table("4h 5h 6h 7h 9c 9d 9s"), "draw discard", "meld 4h 5h 6h 7h", "meld 9c 9d 9s")
    assert legal(state) == ["discard 8c"]
    assert rummy.score(play(state, "discard 8c")).winner == 0


@pytest.mark.parametrize(
    "ending",
    [["meld 9c 9d 9h 9s"], ["meld 9c 9d 9s", "layoff 9h"], ["meld 9c 9d 9h", "discard 9s"]],
)
def test_going_out_with_or_without_a_discard_scores_the_cards_of_all_the_others(ending):
    state = table(
        "4h 5h 6h 7h 9c 9d Kc", JUNK, "2c 3c 4c 5d 5s Ad Ks", upcard="9s", stock="8d 8s 9h"
    )
    state = idle(play(state, "draw discard", "meld 4h 5h 6h 7h", "discard Kc"), 2)
    result = rummy.score(play(state, "draw stock", *ending))
    # Seat 2's run counts against it, since it was never put down.
    assert (result.outcome, result.winner, result.points) == ("out", 0, JUNK_VALUE + 30)


def test_going_rummy_doubles_the_score_on_any_turn():
    state = idle(table("4h 5h 6h 7h 9c 9d 9s", stock="8d 8s 2h"), 2)
    state = play(state, "draw stock", "meld 4h 5h 6h 7h", "meld 9c 9d 9s", "discard 2h")
    assert (rummy.score(state).outcome, rummy.score(state).points) == ("rummy", 2 * JUNK_VALUE)


@pytest.mark.parametrize(
    ("earlier", "now", "outcome"),
    [(["layoff 7h"], [], "out"), ([], ["layoff 7h"], "rummy")],
)
def test_a_lay_off_on_an_earlier_turn_spoils_going_rummy(earlier, now, outcome):
    state = table(TWO_MELDS, "7h 2c 3c 4c Js Qs Ks", stock="2d 8d Td")
    state = play(state, "draw discard", "meld 4h 5h 6h", "discard Kc")
    state = idle(play(state, "draw stock", *earlier, "discard 2d"))
    state = play(state, "draw stock", *now, "meld 2c 3c 4c", "meld Js Qs Ks", "discard Td")
    assert rummy.score(state).outcome == outcome


def test_an_empty_stock_is_replaced_by_the_discards_turned_over_less_the_top_one():
    start = rummy.deal(seed=2)
    assert not idle(start, 36).stock_turned
    state = idle(start, 37)
    assert state.stock_turned
    assert state.stock == (start.upcard, *start.stock[:-1])
    assert state.discards == (start.stock[-1],)


def test_the_second_time_that_the_stock_runs_out_cancels_the_hand():
    state = idle(rummy.deal(seed=2), 2 * 37 - 1)
    assert not state.is_over
    assert rummy.score(idle(state)) == rummy.HandResult("cancelled")


def test_the_player_who_draws_the_very_last_card_may_still_go_out():
    state = idle(table(JUNK, "4h 5h 6h 7h 9c 9d 9s"), 2 * 37 - 1)
    (last,) = state.stock
    state = play(state, "draw stock", "meld 4h 5h 6h 7h", "meld 9c 9d 9s", f"discard {last}")
    assert rummy.score(state).winner == 1


def test_the_500th_discard_cancels_the_hand():
    state, turns = rummy.deal(seed=2), 0
    while not state.is_over:
        state, turns = rummy.draw(state, "discard"), turns + 1
        state = rummy.apply(state, rummy.legal_actions(state)[-1])
    assert (turns, rummy.score(state).outcome) == (500, "cancelled")


def test_the_last_allowed_discard_may_go_out():
    state = play(table("4h 5h 6h 7h 9c 9d 9s", max_turns=1), "draw discard", "meld 9c 9d 9s")
    assert rummy.score(play(state, "discard 4h")).outcome == "cancelled"
    assert rummy.score(play(state, "meld 4h 5h 6h 7h", "discard 8c")).outcome == "rummy"


def test_a_hand_is_scored_only_when_over_and_played_only_until_then():
    state = table(TWO_MELDS, max_turns=1)
    with refused("hand_not_over"):
        rummy.score(state)
    assert (idle(state).turn, legal(idle(state))) == (None, [])
    with refused("hand_over"):
        idle(state, 2)


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("  DRAW   Stock", gin.Draw("stock")),
        ("meld 6♥, 4♥, 5♥", rummy.PutDown("4h 5h 6h")),
        ("lay off seven of hearts", rummy.Layoff("7h")),
        ("layoff 7h onto 7c 7d 7s", rummy.Layoff("7h", "7c 7d 7s")),
        ("discard 10s", gin.Discard("Ts")),
    ],
)
def test_an_action_is_read_from_its_text(text, action):
    assert rummy.parse_action(text) == action


@pytest.mark.parametrize(
    "text", ["", "draw", "pass", "knock 7h", "meld", "layoff 7h 8h", "discard 7h on 4h 5h 6h"]
)
def test_other_text_is_no_action(text):
    with pytest.raises(gin.ParseError):
        rummy.parse_action(text)


def test_a_subclass_of_an_action_is_refused_as_in_gin():
    plain = [
        rummy.Draw("discard"),
        rummy.PutDown("4h 5h 6h"),
        rummy.Layoff("7h", "4h 5h 6h"),
        rummy.Discard("Kc"),
    ]
    state = table("4h 5h 6h 7h 9d 9s Kc")
    for action in plain:
        subclass = type("Mine", (type(action),), {"__str__": lambda self: "mine"})
        with pytest.raises(gin.GinRummyError, match="an action must be a rummy.Action"):
            rummy.apply(state, subclass(*attrs.astuple(action, recurse=False)))
        state = rummy.apply(state, action)
    assert list(state.history) == plain
    assert records.loads(records.dumps(state)) == state


def test_a_refusal_has_its_details():
    with pytest.raises(gin.IllegalActionError) as caught:
        play(table(TWO_MELDS), "draw discard", "meld 4h 5h 6h", "layoff Kc")
    assert caught.value.details == {"cards": "Kc", "meld": None, "melds": ["4h 5h 6h"]}
