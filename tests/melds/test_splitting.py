import pytest
from hypothesis import given

import ginrummy as gin
from ginrummy import rummy, testing
from tests.helpers import each_case, refused


def read(text):
    return {str(meld) for meld in gin.BigGin(text).melds}


@each_case("typed", "melds", "text")
def test_melds_are_read_as_people_write_them(case):
    assert read(case["text"]) == set(case["melds"].split(" / "))
    assert gin.parse_action(f"knock 2d melds {case['text']}") == gin.Knock("2d", case["melds"])


@pytest.mark.parametrize(
    "text",
    [
        "♣456 ♦TJQ",
        "4c,5c,6c Td,Jd,Qd",
        "4c 5c 6c\tTd Jd Qd",
        "4c, 5c, 6c; Td, Jd, Qd",
        "['4c 5c 6c', 'Td Jd Qd']",
        "4-5-6 of clubs, 10-J-Q of diamonds",
        "| 4c 5c 6c | Td Jd Qd |",
        "4c 5c 6c，Td Jd Qd",
    ],
)
def test_other_separators_work_too(text):
    assert read(text) == {"4c 5c 6c", "Td Jd Qd"}


def test_runs_that_would_join_stay_apart_beside_another_meld_or_a_bar():
    assert read("[4c 5c 6c] [7c 8c 9c] [Qd Qh Qs]") == {"4c 5c 6c", "7c 8c 9c", "Qd Qh Qs"}
    assert read("4c 5c 6c | 7c 8c 9c") == {"4c 5c 6c", "7c 8c 9c"}


def test_an_empty_list_is_no_melds():
    assert read("[]") == set()


def test_a_line_may_end_inside_a_card_of_an_action():
    assert gin.parse_action("big gin melds 4c 5c 6 of\nclubs") == gin.BigGin("4c 5c 6c")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4c 5c 6c Qd Qh Qs", 'put "/" between them'),
        ("4c 5c 6c, Qd Qh Js", "^Qd Qh Js is not a meld"),
        ("[4c 5c 7c] [Qd Qh Js]", "^4c 5c 7c is not a meld"),
        ("4c, 5c, 7c", "^4c 5c 7c is not a meld"),
    ],
)
def test_an_error_names_the_part_that_is_not_a_meld(text, message):
    with refused("not_a_meld", message):
        gin.parse_action(f"big gin melds {text}")


@given(testing.hands(11))
def test_what_is_printed_for_cards_and_melds_reads_back(hand):
    assert gin.CardSet(str(hand)) == gin.CardSet(" ".join(card.symbol for card in hand)) == hand
    assert gin.CardSet(", ".join(card.name for card in hand)) == hand
    rules = gin.RuleSet(ace="round_the_corner")
    for _, shown in zip(range(5), gin.arrangements(hand, rules), strict=False):
        assert gin.Arrangement(str(shown), shown.unmatched, shown.deadwood) == shown
        assert gin.CardSet(str(shown)) == hand
        for meld in shown.melds:
            assert gin.Meld(str(meld)) == meld
            for move in rummy.PutDown(meld), rummy.Layoff("7h", meld):
                assert rummy.parse_action(str(move)) == move
        in_brackets = " ".join(f"[{meld}]" for meld in shown.melds)
        if not rules.is_meld(in_brackets):  # Runs that join are read as one.
            assert gin.BigGin(in_brackets).melds == shown.melds


@given(testing.states())
def test_what_is_printed_for_actions_reads_back(state):
    for action in *state.history[-3:], *gin.legal_actions(state):
        assert gin.parse_action(str(action)) == action
