import random

import attrs
import pytest
from hypothesis import given, settings

import ginrummy as gin
from ginrummy import arena, testing
from ginrummy._search.reading import read
from ginrummy._search.weights import TUNED
from ginrummy.bots import expert_bot, greedy_bot, rank_moves
from tests.bots.positions import at_the_wall, position
from tests.helpers import refused

LOW = "5h 6h 9c Tc Jc Kc Kd Ks 2d Qd"


def best(view):
    return str(expert_bot(view, random.Random()))


def late_view(rules, scores=(0, 0), turns=8):
    """Seat 0 may knock with 2, after both have thrown back so many cards from the stock."""
    state = gin.arrange_deal([LOW, "4h 8h 8c Qc Kh"], upcard="7h", seed=1)
    moves = ["draw discard", "discard Qd"]
    for card in state.stock[: 2 * turns]:
        moves += ["draw stock", f"discard {card}"]
    return position(
        LOW, *moves[:-1], theirs="4h 8h 8c Qc Kh", upcard="7h", rules=rules, scores=scores
    )


@settings(max_examples=60)
@given(testing.states().filter(lambda state: not state.is_over))
def test_the_ranking_has_every_legal_move_best_first_and_the_expert_plays_the_first(state):
    view = gin.view(state, state.turn)
    ranked = rank_moves(view)
    values = list(ranked.values())
    assert set(ranked) == set(view.legal_actions)
    assert values[0] == 0
    assert values == sorted(values, reverse=True)
    assert expert_bot(view, random.Random()) == next(iter(ranked))


def test_a_waiting_seat_gets_no_hint():
    with refused("out_of_turn"):
        rank_moves(gin.view(gin.deal(), 1))


def test_it_takes_a_card_that_melds_and_leaves_a_useless_one():
    hand = "7h 8h 2c 2d Ac 5s 9c Jd Qs 4d"
    assert best(position(hand, upcard="9h")) == "draw discard"
    assert best(position(hand, upcard="Kh")) == "pass"


def test_it_keeps_high_cards_that_may_meld_over_lower_lone_ones():
    view = position("Ac 2c 3c 4d 4h Jh Qh Js 9d 2s", "draw discard", upcard="4s")
    assert best(view) in ("discard 9d", "discard 2s")


def test_it_does_not_feed_the_rank_that_the_opponent_took():
    hand = "Ac 2c 3c 4d 4h 4s Kc Qh Kd 7s"
    moves = ["pass", "pass", "draw stock", "discard Kc", "draw discard", "discard 9c", "draw stock"]
    view = position(hand, *moves, upcard="8d", theirs="9c", stock="2h Ad")
    ranked = rank_moves(view)
    assert ranked[gin.Discard("Qh")] > ranked[gin.Discard("Kd")] + 1


def test_the_estimate_follows_what_the_opponent_took_and_threw():
    hand = "Ac 2c 3c 4d 4h 4s Kc Qh Ad 2s"
    view = position(hand, "pass", "draw discard", "discard Td", upcard="7s", theirs="Td")
    holds = read(view, TUNED).holds
    taken, wanted, neutral, shunned = (holds[gin.Card(c).index] for c in ("7s", "8s", "6d", "Th"))
    assert taken == 1 > wanted > neutral > shunned > 0
    assert sum(holds) == pytest.approx(10, abs=0.1)
    assert not any(holds[card.index] for card in view.hand | "Td")


def test_it_goes_gin():
    view = position("Ac 2c 3c 9d 9h 9s Td Jd Qd 5h", "draw discard", upcard="4c")
    assert best(view) == "knock 5h"


@pytest.mark.parametrize(("bonus", "kind"), [(60, gin.BigGin), (0, gin.Knock)])
def test_it_declares_big_gin_if_that_pays_more(bonus, kind):
    rules = gin.RuleSet(big_gin_bonus=bonus, target=500)
    view = position("Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", "draw discard", upcard="4c", rules=rules)
    assert isinstance(expert_bot(view, random.Random()), kind)


def test_the_bonuses_decide_between_a_knock_and_waiting():
    assert best(late_view(gin.RuleSet(gin_bonus=0, undercut_bonus=0), turns=3)).startswith("knock")
    assert best(late_view(gin.RuleSet(gin_bonus=50, undercut_bonus=50))).startswith("discard")


def test_a_house_rules_scoring_decides_too():
    @attrs.frozen(kw_only=True)
    class RichKnocks(gin.RuleSet):
        def score_showdown(self, result, upcard):
            return result.with_line("knock", 60) if result.outcome == "knock" else result

    assert best(late_view(gin.EAAI)).startswith("discard")
    assert best(late_view(RichKnocks.based_on(gin.EAAI))).startswith("knock")


def test_it_knocks_to_win_the_game():
    assert best(late_view(gin.EAAI, turns=5)).startswith("discard")
    assert best(late_view(gin.EAAI, scores=(99, 60), turns=5)).startswith("knock")


def test_it_knocks_where_only_wins_count_or_the_box_wins_the_game():
    assert best(late_view(gin.EAAI.replace(hands_to_win=4), turns=5)).startswith("knock")
    boxes = gin.EAAI.replace(box_bonus=50)
    assert best(late_view(boxes, scores=(49, 10), turns=5)).startswith("discard")
    counted = boxes.replace(boxes_toward_target=True)
    assert best(late_view(counted, scores=(49, 10), turns=5)).startswith("knock")


def test_it_knocks_on_the_last_turn_that_the_rules_allow():
    assert best(late_view(gin.EAAI.replace(max_turns=17))).startswith("knock")


@pytest.mark.slow
def test_it_beats_greedy_bot():
    assert arena.duel(expert_bot, greedy_bot, gin.EAAI, games=40, seed=1).interval[0] > 0.5


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard", "modern", "oklahoma", "straight", "partnership"])
def test_it_beats_greedy_bot_under_other_rules(name):
    assert (
        arena.duel(expert_bot, greedy_bot, gin.PRESETS[name], games=200, seed=1).interval[0] > 0.5
    )


def last_draw(wall, hand, card):
    state = at_the_wall(gin.RuleSet(wall=wall, wall_size=0), 1, (hand, ""), card)
    return gin.view(gin.draw(state, "stock"), 0)


def test_it_does_not_fear_a_wall_that_is_reshuffled():
    hand = "4c 5c 6c 9d 9h 9s Jh Qh Kh As"  # Four cards would make gin.
    views = [last_draw(wall, hand, "Kd") for wall in ("cancel", "reshuffle")]
    at_the_end, with_more_to_come = (rank_moves(view)[gin.Discard("Kd")] for view in views)
    assert at_the_end < with_more_to_come - 3


def test_before_the_lowest_count_it_throws_what_leaves_the_least():
    view = last_draw("lowest_count", "4c 5c 6c 9d 9h 9s Qh Kh 2s 7d", "5s")
    assert expert_bot(view, random.Random()).card in gin.CardSet("Qh Kh")


def test_it_takes_the_lowest_count_over_a_knock_that_may_be_undercut():
    view = last_draw("lowest_count", "4c 5c 6c 9d 9h 9s Jh Qh Kh Ts", "Kd")
    assert gin.Knock("Kd") in view.legal_actions
    assert isinstance(expert_bot(view, random.Random()), gin.Discard)


@pytest.mark.parametrize("wall_size", [0, 4])
def test_it_knows_that_the_shuffled_cards_were_not_in_the_opponents_hand(wall_size):
    state = at_the_wall(gin.RuleSet(wall="reshuffle", wall_size=wall_size), 0)
    shuffled = gin.CardSet(state.stock) & (gin.view(state, 0).discarded[0] | state.upcard)
    holds = read(gin.view(state, 0), TUNED).holds
    assert {holds[card.index] for card in shuffled} == {0}
    assert sum(holds) == pytest.approx(10, abs=0.1)
    if not wall_size:
        assert {holds[card.index] for card in state.hands[1]} == {1}
