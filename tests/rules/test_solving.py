import pickle

import pytest

import ginrummy as gin
from tests.helpers import each_case

SOLVERS = [gin.deadwood, gin.arrange, gin.arrangements, gin.best_discards]


@each_case("deadwood")
def test_deadwood_is_the_value_of_the_cards_in_no_meld(case):
    rules, cards = gin.RuleSet(**case["rules"]), gin.CardSet(case["cards"])
    assert gin.deadwood(cards, rules) == gin.arrange(cards, rules).deadwood == case["deadwood"]


@each_case("knocks")
def test_what_each_discard_leaves(case):
    leaves = gin.best_discards(case["cards"])
    assert {str(card): left for card, left in leaves.items()} == case["leaves"]


def test_an_ace_counts_one_a_face_ten_and_the_others_their_number():
    assert [gin.deadwood(rank + "s") for rank in "A23456789TJQK"] == [*range(1, 11), 10, 10, 10]
    assert gin.deadwood("As", gin.RuleSet(ace_value=11)) == 11


@pytest.mark.parametrize(
    ("ace", "runs"),
    [
        ("low", ["A23"]),
        ("high_or_low", ["A23", "QKA"]),
        ("round_the_corner", ["A23", "QKA", "KA2"]),
    ],
)
def test_the_ace_is_low_high_or_low_or_round_the_corner(ace, runs):
    rules = gin.RuleSet(ace=ace)
    assert [r for r in ("A23", "QKA", "KA2") if not gin.deadwood("h ".join(r) + "h", rules)] == runs


def test_a_long_run_is_shown_whole():
    assert gin.arrange("3h 4h 5h 6h 7h 8h").melds == (gin.Meld("3h 4h 5h 6h 7h 8h"),)


def test_best_discards_is_an_immutable_mapping():
    leaves = gin.best_discards("7h Kc")
    assert leaves == {gin.Card("Kc"): 7, gin.Card("7h"): 10}
    assert repr(leaves) == "{Card('Kc'): 7, Card('7h'): 10}"
    assert (len(leaves), leaves["7♥"], "2c" in leaves, 7 in leaves) == (2, 10, False, False)
    assert hash(leaves) == hash(gin.best_discards("Kc 7h")) != hash(gin.best_discards("Kc"))
    assert pickle.loads(pickle.dumps(leaves)) == leaves
    with pytest.raises(KeyError, match="2c"):
        leaves["2c"]
    with pytest.raises(TypeError):
        leaves["7h"] = 0


@pytest.mark.parametrize("solve", SOLVERS)
def test_the_solver_takes_up_to_twenty_cards(solve):
    solve(gin.CardSet.from_mask(2**20 - 1))
    with pytest.raises(gin.GinRummyError, match="up to 20 cards, not 21"):
        solve(gin.CardSet.from_mask(2**21 - 1))


@pytest.mark.parametrize("solve", SOLVERS)
def test_the_solver_needs_a_rule_set(solve):
    with pytest.raises(gin.InvalidRulesError, match="rules must be a RuleSet.*not 'oklahoma'"):
        solve(gin.CardSet("7h"), "oklahoma")


@pytest.mark.parametrize(
    ("cards", "thrown", "left"),
    [
        ("2c 4d 6h 8s Ts", "Ts", 20),
        ("9c 9d 9h 9s 2c", "9d", 2),
        ("9c 9d 9h 2c", "9d", 20),
        ("9c 9d 9h Th Jh", "9d", 9),
    ],
)
def test_a_discard_from_loose_cards_from_a_set_and_from_a_set_that_a_run_wants(cards, thrown, left):
    assert gin.best_discards(cards)[thrown] == left


@pytest.mark.parametrize("suit", "cdhs")
def test_four_of_a_kind_lends_any_suit_to_a_run(suit):
    assert gin.deadwood(f"6c 6d 6h 6s 7{suit} 8{suit}") == 0
    assert gin.deadwood(f"6c 6d 6h 6s 7{suit} 8{suit} Kc Kd Kh") == 0


def test_best_discards_counts_the_dearest_hand_that_there_is():
    hand = "Ac Ad Ah 2c 2d 4c 4d 5c 5d 7h 7s 8h 8s Tc Td Jc Jd Kh Ks"
    rules = gin.RuleSet(ace_value=100)
    items = gin.best_discards(hand, rules).items()
    unmatched = 2 * (2 + 4 + 5 + 7 + 8 + 10 + 10 + 10)
    assert (len(items), list(items)[-1]) == (19, (gin.Card("Ah"), unmatched + 200))


def test_a_player_s_own_melds_are_laid_out_or_refused_as_a_knock_s_are():
    cards = "7d 7s 7h 8h 9h"
    assert gin.arrange(cards, melds="7d 7h 7s") == gin.Arrangement("7d 7h 7s", "8h 9h", 17)
    assert gin.arrange(cards, melds=()).deadwood == 38
    wrong = {"7h 8h": "not_a_meld", "8h 9h Th": "card_not_held"}
    for melds, reason in (wrong | {"7d 7h 7s / 7h 8h 9h": "card_used_twice"}).items():
        with pytest.raises(gin.IllegalActionError) as caught:
            gin.arrange(cards, melds=melds)
        assert caught.value.reason == reason
