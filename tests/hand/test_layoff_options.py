import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import Card, Meld
from tests.helpers import play, refused

HANDS = ["4h 5h 7c 7d 7s Kc Kd Ks 3d Qd", "7h 8h 3h Kh 2c 2d 2s 4s 5s 6s"]


def after_knock(hands=HANDS, upcard="6h", **options):
    state = gin.arrange_deal(hands, upcard=upcard, rules=gin.RuleSet(**options), seed=0)
    return play(state, "draw discard", "knock Qd")


def texts(pairs):
    return [f"{card} on {meld}" for card, meld in pairs]


def test_a_card_that_fits_a_set_and_a_run_goes_where_the_defender_likes():
    view = gin.view(after_knock(), 1)
    first = ["3h on 4h 5h 6h", "7h on 7c 7d 7s", "7h on 4h 5h 6h", "Kh on Kc Kd Ks"]
    assert texts(gin.layoff_options(view)) == first
    assert texts(gin.layoff_options(view, [("7h", "7c 7d 7s")])) == [first[0], first[3]]
    on_the_run = gin.layoff_options(view, [(Card("7h"), Meld("4h 5h 6h")), ("Kh", "Kc Kd Ks")])
    assert texts(on_the_run) == ["3h on 4h 5h 6h 7h", "8h on 4h 5h 6h 7h"]


def test_a_result_s_own_layoffs_can_be_given_as_laid():
    state = after_knock()
    assert gin.layoff_options(gin.view(state, 1), gin.score(gin.layoff(state)).layoffs) == ()


@pytest.mark.parametrize(
    "laid", [[("8h", "4h 5h 6h")], [("7h", "7c 7d 7s"), ("7h", "4h 5h 6h")], [("3h", "4c 5c 6c")]]
)
def test_a_pair_that_was_not_on_offer_is_refused(laid):
    with refused("does_not_fit"):
        gin.layoff_options(gin.view(after_knock(), 1), laid)


def test_nothing_is_offered_to_a_seat_that_is_not_to_lay_off():
    state = after_knock()
    for view in gin.view(state, 0), gin.view(gin.layoff(state), 1), gin.view(gin.deal(), 0):
        assert gin.layoff_options(view) == ()


def test_nothing_is_offered_against_gin_unless_the_rules_allow_it():
    hands = ["4h 5h 7c 7d 7s Kc Kd Ks Kh Qd", "7h 8h"]
    assert gin.layoff_options(gin.view(after_knock(hands), 1)) == ()
    assert gin.layoff_options(gin.view(after_knock(hands, layoff_on_gin=True), 1))


def test_where_there_are_no_layoffs_the_defender_only_melds():
    state = after_knock(allow_layoffs=False)
    assert gin.layoff_options(gin.view(state, 1)) == ()
    with refused("no_layoffs"):
        gin.layoff(state, "7h")
    assert gin.score(gin.layoff(state)).deadwood == (3, 7 + 8 + 3 + 10)


@given(st.integers(0, 2**32), st.sampled_from(["low", "high_or_low", "round_the_corner"]))
@settings(max_examples=60)
def test_all_that_is_offered_is_accepted_and_the_best_defence_is_among_it(seed, ace):
    rng, rules = random.Random(seed), gin.RuleSet(ace=ace, knock_limit=100, layoff_on_gin=True)
    cards = rng.sample([card for card in gin.DECK if card.rank in "JQKA23"], 21)
    state = gin.arrange_deal([cards[:10], cards[10:20]], upcard=cards[20], rules=rules, seed=0)
    state = gin.knock(gin.draw(state, "discard"), cards[0])
    view, counts, ways = gin.view(state, 1), {}, [()]
    assume(gin.layoff_options(view))
    for laid in ways:
        if (key := frozenset(laid)) not in counts:
            counts[key] = gin.score(gin.layoff(state, [card for card, _ in laid])).deadwood[1]
            ways += [(*laid, pair) for pair in gin.layoff_options(view, laid)]
    assert min(counts.values()) == gin.score(gin.layoff(state)).deadwood[1]


def test_a_meld_that_is_not_held_is_named_before_any_card_is_laid_off():
    with refused("card_not_held", "can't meld 8h 9h Th"):
        gin.layoff(after_knock(), "8h", "8h 9h Th")
