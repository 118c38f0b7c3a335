import random
import re

import attrs
import pytest
from hypothesis import given, settings

import ginrummy as gin
from ginrummy import analysis, testing
from ginrummy.analysis import Position
from ginrummy.analysis._explain import move_words, reason
from tests.bots.positions import blocking, open_hand, position
from tests.helpers import refused

HAND = "4h 5h 9c 9d Jc Qc 2s 2d 7s Kh"
READY = "4c 5c 6c 9d 9h 9s Ah 2d 3s Kd"
LOW = "5h 6h 9c Tc Jc Kc Kd Ks 2d Qd"


def test_the_outs_leave_out_the_discards_and_the_opponents_cards():
    found = analysis.explain(Position(HAND, "Tc 3h 8d", opponent_known="9s"), "draw stock")
    assert found.outs == gin.CardSet("6h 9h Kc 2c 2h")
    assert (found.arrangement.deadwood, found.danger) == (68, None)


def test_a_take_is_described_after_the_move_that_the_advice_would_make_next():
    # Kd and Ts leave the same deadwood, but Kd surely gives the opponent a run.
    hand, known = "4h 5h 9c 9d 9s Kd Ts 2s 3c Ad", "Td Jd Qd"
    found = analysis.explain(Position(hand, "Th Js 3h", opponent_known=known), "draw discard")
    after = Position(f"{hand} 3h", "Th Js", opponent_known=known, just_taken="3h")
    assert analysis.evaluate(after, seed=1).best == gin.Discard("Ts")
    assert "makes 3h 4h 5h. A discard such as Ts then leaves 16 deadwood." in str(found)
    assert found.arrangement.cards == after.hand - "Ts"


@pytest.mark.parametrize(
    ("line", "move", "words"),
    [
        (f"{READY}; discards As", "draw discard", "then throw Kd and knock, .*deadwood 7"),
        (f"{READY}; discards As", "pass", r"^You have 16 deadwood\. Drawing 3c, 7c or 9c would"),
        (f"{READY} As", "discard Kd", "leaves 7 deadwood. You could knock instead, with 7"),
        (f"{READY} As", "knock Kd", "^You throw Kd and knock, showing"),
        (f"{READY} As; stock 2", "discard Kd", r"deadwood\. The hand ends with no score\.$"),
        (f"{LOW} 7h", "discard Qd", "Drawing 8c, Qc, 4h, 8h or Kh would give you gin"),
    ],
)
def test_the_words_say_when_you_can_knock(line, move, words):
    assert re.search(words, str(analysis.explain(Position.parse(line), move)))


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("draw discard", "take 7h"),
        ("draw stock", "draw from the stock"),
        ("knock Qd", "knock, discarding Qd"),
        ("knock Qd melds 5h 6h 7h", "knock, discarding Qd, with [5h 6h 7h]"),
        ("discard Qd", "discard Qd"),
    ],
)
def test_a_move_is_named_as_a_player_would(move, words):
    assert move_words(position(LOW, upcard="7h"), gin.parse_action(move)) == words


def test_a_take_for_big_gin_throws_nothing():
    spot = Position("5h 6h 7h 9c Tc Jc Qc Kc Kd Ks", "3c Kh", rules=gin.MODERN)
    assert len(analysis.explain(spot, "draw discard").arrangement.cards) == 11


def test_with_the_opponents_cards_known_the_danger_is_certain():
    # They hold 9d and 9s, and nothing that goes with a king.
    assert analysis.explain(blocking(), "discard 9h").danger == 1
    assert analysis.explain(blocking(), gin.Discard("Kc")).danger == 0


@pytest.mark.parametrize(("known", "card"), [("Kc Kh", "Kd"), ("Jd Qd", "Kd"), ("4s 5s", "6s")])
def test_a_card_that_melds_with_known_cards_is_a_certain_danger(known, card):
    spot = Position("3c 4c 5c 9d 9h Jh Qh Kd 6s 2d Ks", "8s 4d", opponent_known=known)
    assert analysis.explain(spot, f"discard {card}").danger == 1


def test_a_run_round_the_corner_is_no_danger_where_aces_are_low():
    view = open_hand("Ac 2c 3c 4d 5d 6d 7s 8s 9s Kh", "Qh", "Ah 2h Qc Td 8c 6c 4s 2s Js 9d")
    assert analysis.explain(view, "discard Kh").danger == 0


def test_a_knock_shows_the_melds_that_it_names():
    view = blocking(rules=gin.RuleSet(knock_limit=30))
    found = analysis.explain(view, "knock 9h melds Kc Kd Ks / Qc Qd Qs")
    assert (found.arrangement.deadwood, found.outs, found.danger) == (29, gin.CardSet(), None)


@settings(max_examples=15)
@given(testing.states().filter(lambda state: not state.is_over))
def test_any_legal_move_is_explained_and_each_out_is_in_a_meld(state):
    view = gin.view(state, state.turn)
    found = analysis.explain(view, view.legal_actions[-1])
    for card in found.outs:
        assert card not in gin.arrange(found.arrangement.cards | card, view.rules).unmatched
    assert found.outs <= view.unseen
    assert reason(view, view.legal_actions[0], view.legal_actions[-1]).endswith(".")


def test_an_illegal_move_is_refused():
    with refused("card_not_held"):
        analysis.explain(blocking(), "discard 2c")
    with refused("out_of_turn"):
        analysis.explain(gin.view(gin.deal(), 1), "pass")


@pytest.mark.parametrize(
    ("view", "better", "played", "words"),
    [
        (
            position(LOW, upcard="7h"),
            "draw discard",
            "pass",
            "makes 5h 6h 7h, .* 23 to 2 and lets you knock",
        ),
        (
            position("4c 5c 6c 9d 9h 9s 2h Qs 7d Kh", upcard="2d"),
            "draw discard",
            "pass",
            "opens a meld for 2c or 2s and cuts",
        ),
        (position(LOW, upcard="3s"), "pass", "draw discard", "on 3s, which is left unmatched"),
        (position(LOW, upcard="7h"), "pass", "draw discard", "no plain reason"),
        (position(LOW, "draw discard", upcard="7h"), "knock Qd", "discard Qd", "with 2 deadwood"),
        (position(LOW, "draw discard", upcard="7h"), "knock Qd", "knock 2d", "2 .* instead of 10"),
        (
            position(LOW, "draw discard", upcard="7h"),
            *("discard Qd", "knock Qd", "gin, which 8c, Qc, 4h, 8h or Kh would make"),
        ),
        (
            position(LOW, "draw discard", upcard="3s"),
            *("discard Qd", "discard 5h", "leaves 16 deadwood instead of 21 .* open for 4h or 7h"),
        ),
        (position(LOW, "draw discard", upcard="3s"), "discard Qd", "discard Kd", "keeps Kc Kd Ks"),
        (
            open_hand("Ac 2c 3c 4d 5d 6d 7s 8s 9s Kh", "Qh", "Qc Qd 2h 4h 6h 8c Td As 3s 5s", 22),
            *("discard Kh", "discard Qh", r"^It is safer .* Qh 100% of the time, Kh under 1%\)\.$"),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_reason_says_what_the_cards_show_and_no_more(view, better, played, words):
    assert re.search(words, reason(view, gin.parse_action(better), gin.parse_action(played)))


@pytest.mark.parametrize(
    "call",
    [
        analysis.outs,
        analysis.opponent_cards,
        analysis.evaluate,
        analysis.review,
        Position.of,
        lambda view: analysis.explain(view, "pass"),
        lambda view: analysis.sample(view, random.Random(1)),
    ],
)
def test_a_view_that_no_hand_gives_is_refused(call):
    with pytest.raises(gin.GinRummyError, match="stock_size"):
        call(attrs.evolve(position(LOW, upcard="7h"), stock_size=8))


@pytest.mark.parametrize(
    ("card", "stock", "words"),
    [
        ("Th", 2, "It does not risk an undercut on the last turn."),
        ("Th", 3, "no plain reason"),
        ("Th", 30, "plays on for gin, which 4c, 9c, Kd, 8h or Jh would make"),
        ("4c", 30, "plays on for big gin, which 5c, 9c or Kd would make"),
    ],
)
def test_gin_is_promised_only_to_a_seat_that_will_draw_again(card, stock, words):
    hand, rules = f"Ac 2c 3c 9d 9h 9s Td Jd Qd Kh {card}", gin.RuleSet(big_gin_bonus=150)
    spot = Position(hand, "7s", stock_size=stock, rules=rules)
    view = gin.view(analysis.sample(spot, random.Random(2)), 0)
    assert words in reason(view, gin.Discard("Kh"), gin.Knock("Kh"))
    assert ("no score" in str(analysis.explain(view, "discard Kh"))) == (stock == 2)


def test_a_veto_may_ask_for_the_outs():
    class NoHopelessPass(gin.RuleSet):
        def veto(self, view, action):
            return (
                "take it." if action == gin.Pass() and min(analysis.outs(view).values()) else None
            )

    assert position(HAND, rules=NoHopelessPass()).legal_actions == (gin.Draw("discard"),)
