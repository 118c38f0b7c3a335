import pickle
import random

import pytest

import ginrummy as gin
from ginrummy import Card, CardSet, Event
from tests.helpers import play

KNOCKER = "5h 6h 9c Tc Jc Ks Kc Kd 3d Qs"
DEFENDER = "2s 2c 2d 4s 5s 6s 8h Qh Qd Ad"
MOVES = [
    "draw discard",
    "discard Qs",
    "draw stock",
    "discard Qh",
    "draw stock",
    "knock Js",
    "layoff",
]


def after(count):
    state = gin.arrange_deal([KNOCKER, DEFENDER], upcard="7h", stock="9d Js", seed=1)
    return play(state, *MOVES[:count])


def test_a_view_has_the_public_facts_and_the_seats_own_cards():
    rules = gin.OKLAHOMA
    state = gin.deal(rules, deck=list(gin.DECK), dealer=0, scores=(5, 6))
    view = gin.view(state, 1)
    assert (view.seat, view.turn, view.dealer, view.phase) == (1, 1, 0, "offer")
    assert (view.rules, view.scores, view.upcard, view.knock_limit) == (
        rules,
        (5, 6),
        Card("8d"),
        8,
    )
    assert (view.hand, view.discards, view.stock_size) == (state.hands[1], (Card("8d"),), 31)
    assert view.unseen == state.hands[0] | state.stock
    assert (view.knocker, view.shown, view.result, view.history) == (None, (None, None), None, ())


def test_the_seat_that_waits_has_no_legal_actions():
    assert gin.view(after(1), 0).legal_actions == gin.legal_actions(after(1))
    assert gin.view(after(1), 1).legal_actions == ()


def test_a_draw_from_the_stock_and_a_knock_card_are_unseen_by_the_opponent():
    assert [str(event) for event in gin.view(after(7), 0).history] == [
        "seat 0: draw discard 7h", "seat 0: discard Qs", "seat 1: draw stock", "seat 1: discard Qh",
        "seat 0: draw stock Js", "seat 0: knock Js", "seat 1: layoff",
    ]  # fmt: skip
    assert gin.view(after(7), 1).history[2:6] == (
        Event(1, "draw_stock", Card("9d")),
        Event(1, "discard", Card("Qh")),
        Event(0, "draw_stock"),
        Event(0, "knock"),
    )
    assert "Js" in gin.view(after(7), 1).unseen
    assert "Js" not in gin.view(after(6), 0).unseen


def test_passes_big_gin_and_later_takes_are_events_too():
    hands = ["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", "4c"]
    state = gin.arrange_deal(hands, upcard="8s", rules=gin.MODERN)
    state = play(state, "pass", "draw discard", "discard 4c", "draw discard", "big gin")
    view = gin.view(state, 1)
    assert [view.history[0], *view.history[3:]] == [
        Event(0, "pass"),
        Event(0, "draw_discard", Card("4c")),
        Event(0, "big_gin"),
    ]
    assert view.opponent_size == 11


def test_opponent_known_is_what_was_taken_from_the_pile_and_is_still_held():
    assert gin.view(after(2), 1).opponent_known == CardSet("7h")
    assert gin.view(after(4), 0).opponent_known == CardSet()
    assert gin.view(play(after(5), "discard 7h"), 1).opponent_known == CardSet()


def test_the_defender_sees_the_knockers_melds_and_deadwood():
    view = gin.view(after(6), 1)
    assert view.shown == (gin.Arrangement("5h 6h 7h / 9c Tc Jc / Ks Kc Kd", "3d", 3), None)
    assert (view.knocker, view.result) == (0, None)
    assert view.unseen == CardSet(after(6).stock) | "Js"


def test_the_knocker_sees_the_defenders_cards_only_when_the_hand_is_over():
    during, over = gin.view(after(6), 0), gin.view(after(7), 0)
    assert during.shown[1] is None
    assert during.unseen == after(6).hands[1] | after(6).stock
    assert over.shown[1].unmatched == CardSet("9d Qd Ad")
    assert (over.unseen, over.result) == (CardSet(after(7).stock), gin.score(after(7)))


def test_a_cancelled_hand_shows_no_cards():
    state = gin.deal(gin.RuleSet(max_turns=1, opening="extra_card"), deck=list(gin.DECK))
    view = gin.view(gin.discard(state, "Ac"), 0)
    assert (view.shown, view.result.outcome) == ((None, None), "cancelled")
    assert view.unseen == state.hands[1] | state.stock


def test_the_size_of_the_opponents_hand_is_known_throughout():
    sizes = [gin.view(after(count), 1).opponent_size for count in range(8)]
    assert sizes == [10, 11, 10, 10, 10, 11, 10, 10]


def test_a_view_prints_what_it_knows():
    assert str(gin.view(after(1), 1)).splitlines() == [
        "Seat 0 to discard or knock. The knock limit is 10.",
        "  seat 1:   2c Ad 2d Qd 8h Qh 2s 4s 5s 6s",
        "  opponent: 11 cards, with 7h",
        "  discards: none",
        "  stock:    31 cards",
    ]
    assert "opponent: 10 cards\n  discards: Qs Qh\n" in str(gin.view(after(4), 0))
    assert "opponent: [9c Tc Jc]" in str(gin.view(after(6), 1))
    assert "seat 0:   [9c Tc Jc]" in str(gin.view(after(6), 0))


def test_a_pickled_view_holds_no_state_and_no_deal():
    data = pickle.dumps(gin.view(after(6), 1))
    assert [word for word in (b"Js", b"Deal", b"_restore", b"deck") if word in data] == []


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("count", range(8))
def test_a_sampled_state_has_the_view_that_it_was_sampled_from(count, seat):
    view = gin.view(after(count), seat)
    assert gin.view(gin.sample_state(view, random.Random(count)), seat) == view


def test_sampling_places_the_unseen_cards_uniformly():
    view, rng, trials = gin.view(after(4), 0), random.Random(2), 1500
    states = [gin.sample_state(view, rng) for _ in range(trials)]
    assert len(view.unseen) == 40
    for chance, holds in [
        (10 / 40, lambda state, card: card in state.hands[1]),
        (1 / 40, lambda state, card: card is state.stock[0]),
    ]:
        counts = [sum(holds(state, card) for state in states) for card in view.unseen]
        spread = (trials * chance * (1 - chance)) ** 0.5
        assert max(abs(count - trials * chance) for count in counts) < 4 * spread


def test_sampling_tries_again_under_a_veto_that_looks_at_hidden_cards():
    class AcesPass(gin.RuleSet):
        def veto(self, view, action):
            return "no." if action == gin.Pass() and "As" not in view.hand else None

    view = gin.view(gin.pass_turn(gin.arrange_deal(["As", ""], rules=AcesPass())), 1)
    assert all("As" in gin.sample_state(view, random.Random(n)).hands[0] for n in range(10))


def test_sampling_may_refuse_while_the_opponent_is_bound_to_knock():
    rules = gin.RuleSet(rediscard="association", knock_limit=0)
    state = gin.arrange_deal(["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", ""], stock="7s", rules=rules)
    state = play(state, "pass", "pass", "draw stock", *["discard 7s", "draw discard"] * 2)
    with pytest.raises(gin.GinRummyError, match="must knock"):
        gin.sample_state(gin.view(state, 1), random.Random(1))


def test_sampling_needs_a_view_and_a_generator():
    with pytest.raises(gin.GinRummyError, match="view must be a PlayerView"):
        gin.sample_state(after(0), random.Random())
    with pytest.raises(gin.GinRummyError, match="rng must be a Random"):
        gin.sample_state(gin.view(after(0), 0), 7)


def test_the_knockers_cards_are_shown_at_the_knockers_seat():
    state = gin.arrange_deal([DEFENDER, KNOCKER], upcard="7h", dealer=0)
    shown = gin.view(play(state, "draw discard", "knock Qs"), 0).shown
    assert (shown[0], shown[1].deadwood) == (None, 3)


def test_with_no_upcard_no_card_has_been_face_up():
    state = gin.arrange_deal(["Ac", ""], rules=gin.RuleSet(opening="extra_card"))
    view = gin.view(state, 1)
    assert view.unseen == gin.DECK - view.hand
    assert gin.view(gin.sample_state(view, random.Random(1)), 1) == view


@pytest.mark.parametrize(
    "knock",
    ["knock Ac melds 9d 9h 9s / Td Jd Qd Kd", "big gin melds Ac 2c 3c 4c / 9d 9h 9s / Td Jd Qd Kd"],
)
def test_a_sample_keeps_the_choices_that_the_players_made(knock):
    hands = ["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", "9c 5h 6h 7h"]
    state = play(
        gin.arrange_deal(hands, upcard="4c", rules=gin.MODERN),
        "draw discard",
        knock,
        "layoff none melds none",
    )
    view = gin.view(state, 1)
    assert gin.view(gin.sample_state(view, random.Random(1)), 1) == view


def test_a_sample_keeps_the_melds_of_a_big_gin():
    state = gin.arrange_deal(["Ac 2c 3c 4c 5c 6c 7c 8c 9c Tc", ""], upcard="Jc", rules=gin.MODERN)
    view = gin.view(
        play(state, "draw discard", "big gin melds Ac 2c 3c 4c / 5c 6c 7c 8c 9c Tc Jc"), 1
    )
    assert gin.view(gin.sample_state(view, random.Random(1)), 1) == view


def test_the_stock_can_be_drawn_down_to_two_cards():
    state = gin.pass_turn(gin.pass_turn(gin.deal(seed=1)))
    for left in range(29, 0, -1):
        assert gin.view(state, 0).draws_left == left
        state = gin.discard(gin.draw(state, "stock"), state.stock[0])
    assert state.is_over
