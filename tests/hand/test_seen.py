"""What a view carries forward, and the proof that a view is true."""

import gc
import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import CardSet, Event, testing
from tests.helpers import play, refused

HANDS = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 9h 2c 2d 2s 4s 5s 6s Qh As"]


def dealt(**options):
    return gin.arrange_deal(HANDS, upcard="7h", stock="Jd 4c", rules=gin.RuleSet(**options), seed=0)


def test_a_view_knows_what_each_seat_threw_took_and_declined():
    moves = "pass", "draw discard", "discard Qh", "draw stock", "discard Qd", "draw discard"
    for seat in 0, 1:
        view = gin.view(play(dealt(), *moves), seat)
        assert view.discarded == (CardSet("Qd"), CardSet("Qh"))
        assert view.taken == (CardSet(), CardSet("7h Qd"))
        assert view.declined == (CardSet("7h Qh"), CardSet())
        assert view.turns == 2


def test_a_view_has_its_seat_s_best_melds():
    assert (
        str(gin.view(dealt(), 1).arrangement) == "[2c 2d 2s] [4s 5s 6s] 8h 9h Qh As (deadwood 28)"
    )


def test_with_a_free_opening_the_first_turn_is_a_usual_one():
    state = dealt(opening="free", oklahoma=True)
    assert (state.phase, state.turn, state.knock_limit) == ("draw", 0, 7)
    assert gin.legal_actions(state) == (gin.Draw("stock"), gin.Draw("discard"))
    with refused("wrong_phase"):
        gin.pass_turn(state)
    with refused("just_taken"):
        play(state, "draw discard", "discard 7h")


@given(testing.states(), st.integers(0, 1))
@settings(max_examples=60)
def test_a_view_made_from_its_history_is_the_same_and_is_true(state, seat):
    view = gin.view(state, seat)
    made = attrs.evolve(view)
    assert made.turns == view.turns == state.turns
    assert (made, hash(made), repr(made)) == (view, hash(view), repr(view))
    assert (made.discarded, made.taken, made.declined) == (
        view.discarded,
        view.taken,
        view.declined,
    )
    gin.check_view(made)


def reachable(value):
    found, queue = {}, [value]
    for item in queue:
        if id(item) not in found and not isinstance(item, type | gin.RuleSet):
            found[id(item)] = item
            queue += gc.get_referents(item)
    return found.values()


def test_no_secret_card_can_be_reached_from_a_view_in_memory():
    state = play(dealt(), "draw discard", "discard 3d", "draw stock", "discard Qh", "draw stock")
    for moment in state, gin.knock(state, "Qd"):
        for view in gin.view(moment, 1), gin.public_view(moment):
            cards = {str(item) for item in reachable(view) if isinstance(item, gin.Card)}
            assert "7h" in cards
            assert not cards & {"Qd", "4c"}


SEEN = gin.view(play(dealt(), "draw discard", "knock Qd", "layoff"), 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"stock_size": 30}, "stock_size is 30, but the rest gives 31"),
        ({"result": SEEN.result.with_line("more", 1)}, "result is"),
        ({"hand": SEEN.hand | "3c"}, "no hand looks like this"),
        ({"history": (Event(1, "pass"), *SEEN.history)}, "item 1"),
        ({"history": (Event(0, "draw_stock"), *SEEN.history[1:])}, "item 1"),
        ({"history": (SEEN.history[0], Event(0, "discard"))}, "item 2"),
        ({"shown": (None, None)}, "item 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_false_view_is_refused(changes, message):
    with pytest.raises(gin.GinRummyError, match=message):
        gin.check_view(attrs.evolve(SEEN, **changes))


def test_a_view_is_true_while_the_opponent_must_knock():
    moves = "pass", "pass", "draw stock", "discard Qd", "draw discard", "discard Qd"
    state = gin.arrange_deal(
        HANDS, upcard="3c", stock="7h", rules=gin.RuleSet(rediscard="association")
    )
    state = play(state, *moves, "draw discard")
    assert state.must_knock
    assert gin.check_view(gin.view(state, 1)) is None


def test_a_public_view_prints_only_what_lies_open():
    assert str(gin.public_view(play(dealt(), "draw discard", "knock Qd"))).splitlines()[1:3] == [
        "  seat 0:   [9c Tc Jc] [Kc Kd Ks] [5h 6h 7h] 3d (deadwood 3)",
        "  seat 1:   10 cards",
    ]


class Loud(gin.RuleSet):
    def veto(self, view, action):
        return "\x1b[31mno" if action == gin.Pass() else None


def test_a_veto_s_text_is_made_safe_to_print():
    with pytest.raises(gin.IllegalActionError) as caught:
        gin.pass_turn(gin.deal(Loud()))
    assert str(caught.value) == r"can't pass: \x1b[31mno"


def test_a_refusal_has_the_values_of_its_message():
    with pytest.raises(gin.IllegalActionError) as caught:
        play(dealt(), "draw discard", "knock 9c")
    assert caught.value.details == {
        "card": "9c", "count": 33, "limit": 10, "best": "knock Qd", "best_count": 3,
    }  # fmt: skip


def test_a_view_s_history_is_a_plain_field_to_attrs():
    view = gin.view(play(dealt(), "draw discard", "discard Qd"), 1)
    assert [event["kind"] for event in attrs.asdict(view)["history"]] == ["draw_discard", "discard"]
    blank = attrs.evolve(view, history=())
    assert (blank.history, blank.turns, blank.taken) == ((), 0, (CardSet(), CardSet()))


def test_after_a_knock_nothing_counts_as_just_taken():
    state = play(dealt(), "draw discard")
    assert (state.just_taken, gin.knock(state, "Qd").just_taken) == (gin.Card("7h"), None)


def test_the_masks_for_an_environment_are_the_public_cards_and_what_was_thrown_and_declined():
    state = play(dealt(), "draw discard", "discard 3d", "draw stock", "discard Qh")
    masks = gin.view(state, 0)._pile_marks()
    assert masks == tuple(gin.CardSet(cards).mask for cards in ("7h 3d Qh", "3d", "Qh", "3d"))


def test_a_view_in_which_a_card_comes_twice_is_refused():
    seen = gin.view(play(dealt(), "draw discard", "discard 3d", "draw stock", "discard Qh"), 0)
    twice = {"history": (*seen.history[:-1], Event(1, "discard", gin.Card("Qd")))}
    twice["discards"], twice["hand"] = (gin.Card("3d"), gin.Card("Qd")), seen.hand
    with pytest.raises(gin.GinRummyError, match="no hand looks like this"):
        gin.check_view(attrs.evolve(seen, **twice, unseen=seen.unseen | "Qh" | "3d"))


def test_a_view_in_which_the_opponent_throws_more_cards_than_they_had_is_refused():
    seen = gin.view(dealt(), 0)
    thrown = tuple(seen.unseen)[:11]
    history = (*(Event(1, "discard", card) for card in thrown), Event(1, "draw_stock"))
    with pytest.raises(gin.GinRummyError, match="no hand looks like this"):
        gin.check_view(attrs.evolve(seen, history=history, unseen=seen.unseen - thrown))


def test_a_sample_leaves_the_defender_the_cards_that_were_laid_off():
    seen = gin.view(play(dealt(), "draw discard", "knock Qd", "layoff 8h 9h"), 0)
    assert gin.sample_state(seen, random.Random(0), opponent=HANDS[1]).hands[1] == CardSet(HANDS[1])
