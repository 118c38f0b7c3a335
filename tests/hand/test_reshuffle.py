"""The two walls at which a hand is not cancelled."""

import collections
import random

import attrs
import pytest

import ginrummy as gin
from tests.helpers import draw_and_throw, play

HANDS = ["5h 6h 7h 9c Tc Jc Kc Kd Ks 2d", "2h 3h 4h 8h 9h Qs Qd Ad As 6s"]
RESHUFFLE = gin.RuleSet(wall="reshuffle", wall_size=0, opening="free")
LOWEST = gin.RuleSet(wall="lowest_count", opening="free")


def at_the_wall(rules, hands=HANDS, upcard="3c"):
    state = gin.arrange_deal(hands, upcard=upcard, rules=rules, seed=1)
    return draw_and_throw(state, 31 - rules.wall_size)


def told(state, seat):
    """Return the moves as `view_from` takes them."""
    words = {"draw_stock": "draw stock", "draw_discard": "draw discard"}
    events = [event for event in gin.view(state, seat).history if event.kind != "reshuffle"]
    return [f"{words.get(e.kind, e.kind)} {e.card or ''}" for e in events]


@pytest.mark.parametrize("wall_size", [0, 2, 10])
def test_the_last_discard_stays_and_the_rest_make_a_new_stock(wall_size):
    state = at_the_wall(RESHUFFLE.replace(wall_size=wall_size))
    top = state.history[-1].card
    assert (state.discards, state.phase) == ((top,), "draw")
    assert gin.CardSet(state.stock) == gin.DECK - HANDS[0] - HANDS[1] - top
    for view in gin.view(state, 0), gin.view(state, 1), gin.public_view(state):
        thrower = 1 - state.turn
        assert view.history[-2:] == (
            gin.Event(thrower, "discard", top),
            gin.Event(thrower, "reshuffle"),
        )


def test_a_shuffled_card_that_is_drawn_again_is_secret():
    state = gin.draw(at_the_wall(RESHUFFLE), "stock")
    for view in gin.view(state, 0), attrs.evolve(gin.view(state, 0)):
        assert not view.opponent_known
        assert view.unseen == gin.DECK - HANDS[0] - state.discards
        assert len(view.discarded[0] | view.discarded[1]) == 31
    assert gin.public_view(state).known == (gin.CardSet(), gin.CardSet())


def test_only_max_turns_cancels_a_hand_that_is_reshuffled():
    state = draw_and_throw(gin.deal(RESHUFFLE), 199)
    assert not state.is_over
    assert gin.score(draw_and_throw(state, 1)).outcome == "cancelled"


@pytest.mark.parametrize("rules", [RESHUFFLE.replace(max_turns=31), LOWEST.replace(max_turns=29)])
def test_a_discard_that_also_reaches_max_turns_cancels_the_hand(rules):
    assert gin.score(at_the_wall(rules)).outcome == "cancelled"


def test_a_deal_may_name_the_top_of_each_new_stock():
    usual = at_the_wall(RESHUFFLE)
    named = [usual.stock[9], gin.Card("5h"), usual.stock[4]]  # The five is never thrown.
    state = play(gin.deal(RESHUFFLE, deck=usual.deck, new_stocks=[named]), *usual.history)
    assert state.stock[:2] == (usual.stock[9], usual.stock[4])
    assert sorted(state.stock) == sorted(usual.stock)
    assert state != usual
    with pytest.raises(gin.GinRummyError, match='only for rules with wall="reshuffle"'):
        gin.deal(new_stocks=["7h"])


@pytest.mark.parametrize(("wall_size", "chance"), [(0, 1), (10, 21 / 31)])
def test_a_sample_gives_the_opponent_a_shuffled_card_only_by_a_draw(wall_size, chance):
    before = at_the_wall(RESHUFFLE.replace(wall_size=wall_size))
    view, rng = gin.view(gin.draw(before, "stock"), 1 - before.turn), random.Random(0)
    shuffled = (view.discarded[0] | view.discarded[1] | view.upcard) - view.discards
    held = (gin.sample_state(view, rng).hands[before.turn] for _ in range(300))
    counts = collections.Counter(len(hand & shuffled) for hand in held)
    assert set(counts) <= {0, 1}
    assert counts[1] / 300 == pytest.approx(chance, abs=0.08)


def test_a_sample_may_be_given_the_opponents_hand_if_they_can_hold_it():
    state = gin.draw(at_the_wall(RESHUFFLE), "stock")
    view, rng = gin.view(state, 0), random.Random(0)
    guess = gin.CardSet(HANDS[1]) | state.stock[5]
    assert gin.sample_state(view, rng, opponent=guess).hands[1] == guess
    with pytest.raises(gin.GinRummyError, match="can't hold .* what was shuffled"):
        gin.sample_state(view, rng, opponent=guess - "2h" | state.stock[6])  # They drew just one.
    for wrong in HANDS[1], guess - "2h" | "5h":
        with pytest.raises(gin.GinRummyError, match="the opponent can't hold .* have 11 cards"):
            gin.sample_state(view, rng, opponent=wrong)


def test_view_from_follows_a_reshuffle_and_refuses_what_it_rules_out():
    state = at_the_wall(RESHUFFLE)
    deal = {"upcard": "3c", "rules": RESHUFFLE, "seat": 1}
    assert gin.view_from(HANDS[1], told(state, 1), **deal) == gin.view(state, 1)
    moves = [*told(state, 1), "draw stock 5h", "discard 5h", "draw stock"]
    with pytest.raises(gin.GinRummyError, match=r"^move 63 \('draw stock 5h', yours\).* shuffled"):
        gin.view_from(HANDS[1], moves, **deal)  # It was never thrown, so the opponent has it.


def test_a_view_in_which_a_card_comes_twice_before_a_reshuffle_is_refused():
    seen = gin.view(at_the_wall(RESHUFFLE.replace(wall_size=10)), 0)
    history = list(seen.history)
    history[3] = gin.Event(1, "discard", history[4].card)  # Seat 0 draws it from the stock next.
    with pytest.raises(gin.GinRummyError, match="no hand looks like this"):
        gin.check_view(attrs.evolve(seen, history=history))


def test_the_lower_count_wins_the_difference_with_no_lay_off_limit_or_bonus():
    state = at_the_wall(LOWEST.replace(knock_limit=0, spade_multiplier=2), upcard="3s")
    result = gin.score(state)
    assert (result.outcome, result.winner, result.knocker) == ("lowest_count", 0, None)
    assert (result.deadwood, result.points, result.layoffs) == ((2, 45), 86, ())
    assert state.shown == result.arrangements == gin.view(state, 1).shown
    assert gin.view(state, 1).unseen == gin.CardSet(state.stock)


def test_a_count_of_nothing_at_the_wall_is_not_gin():
    hands = ["5h 6h 7h 9c Tc Jc Kc Kd Ks Kh", HANDS[1]]
    result = gin.score(at_the_wall(LOWEST.replace(gin_boxes=2), hands))
    assert (result.outcome, result.points, result.extra_boxes) == ("lowest_count", 45, 0)


def test_house_rules_score_the_lowest_count_as_any_showdown():
    class House(gin.RuleSet, defaults=LOWEST):
        def score_showdown(self, result, upcard):
            return result.with_line("showdown", 100)

        def score_hand(self, result, hand):
            return result.with_line("turns", hand.turns)

    assert gin.score(at_the_wall(House())).points == 43 + 100 + 29


def test_view_from_stops_before_the_counts_are_compared():
    with pytest.raises(gin.GinRummyError, match="^move 58 .* before your opponent shows cards"):
        gin.view_from(HANDS[0], told(at_the_wall(LOWEST), 0), upcard="3c", rules=LOWEST)
