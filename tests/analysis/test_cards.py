import random
import statistics

import attrs
import pytest
from hypothesis import given, settings

import ginrummy as gin
from ginrummy import analysis, testing
from ginrummy._search.opponent import likely_hands
from ginrummy.bots import expert_bot, greedy_bot
from tests.bots.positions import at_the_wall, blocking, position, states_of
from tests.helpers import play

HAND = "Ac 2c 3c 9d 9h 9s Jd Qd 4h 5s"


@pytest.mark.parametrize("rules", [gin.STANDARD, gin.RuleSet(ace="round_the_corner", ace_value=15)])
def test_outs_are_what_trying_every_discard_finds(rules):
    for state in states_of(rules, 1):
        view = gin.view(state, 1 - state.turn)
        found = analysis.outs(view)
        assert found == {
            drawn: min(gin.deadwood((view.hand | drawn) - c, rules) for c in view.hand | drawn)
            for drawn in view.unseen
        }
        assert list(found.values()) == sorted(found.values())


def test_outs_after_a_draw_are_for_a_named_discard_or_the_best():
    view = position(HAND, "draw discard", upcard="4s")
    assert analysis.outs(view, discard="Qd")["Kd"] == 10 + 4 + 4 + 5
    assert analysis.outs(view, discard="5s")["Kd"] == analysis.outs(view)["Kd"] == 4
    with pytest.raises(gin.GinRummyError, match="can't throw 4s now. Choose from"):
        analysis.outs(view, discard="4s")
    with pytest.raises(gin.GinRummyError, match="Leave it out"):
        analysis.outs(position(HAND, upcard="4s"), discard="Qd")


def test_big_gin_leaves_nothing():
    rules = gin.RuleSet(hand_size=8, big_gin_bonus=31)
    hand = "Ac 2c 3c 9d 9h 9s Jd Qd"
    assert analysis.outs(position(hand, upcard="4s", rules=rules))["Kd"] == 0
    no_big_gin = rules.replace(big_gin_bonus=None)
    assert analysis.outs(position(hand, upcard="4s", rules=no_big_gin))["Kd"] == 1 + 2


@settings(max_examples=25)
@given(testing.states())
def test_the_chances_add_up_and_agree_with_all_that_the_seat_knows(state):
    for seat in (0, 1):
        view, theirs = gin.view(state, seat), state.hands[1 - seat]
        chances = analysis.opponent_cards(view)
        assert sum(chances.values()) == pytest.approx(len(theirs))
        assert all(chances[card] == (card in theirs) for card in gin.DECK - view.unseen)
        assert all(0 < chances[card] <= 1 for card in theirs)
        assert list(chances.values()) == sorted(chances.values(), reverse=True)


def test_the_chances_follow_what_the_opponent_took_and_threw():
    view = position(HAND, "pass", "draw discard", "discard Kh", upcard="7c", theirs="Kh")
    chances = analysis.opponent_cards(view)
    assert chances["7c"] == 1 > chances["7d"] > chances["2h"] > chances["Ks"] > 0
    assert chances == analysis.opponent_cards(view)


def test_the_chances_beat_an_even_guess():
    ours = even = 0
    for state in [s for s in states_of(gin.EAAI, 12) if len(s.history) >= 12][::6]:
        view, theirs = gin.view(state, state.turn), state.hands[1 - state.turn]
        chances, share = analysis.opponent_cards(view), len(theirs & view.unseen) / len(view.unseen)
        ours += sum((chances[card] - (card in theirs)) ** 2 for card in view.unseen)
        even += sum((share - (card in theirs)) ** 2 for card in view.unseen)
    assert ours < 0.92 * even


@settings(max_examples=60)
@given(testing.states())
def test_a_sample_looks_the_same_to_the_seat(state):
    view = gin.view(state, state.turn or 0)
    assert gin.view(analysis.sample(view, random.Random(1)), view.seat) == view


@pytest.mark.parametrize("bot", [greedy_bot, expert_bot])
def test_a_sample_has_about_the_true_deadwood(bot):
    rng, excess = random.Random(1), []
    for state in list(states_of(gin.EAAI, 25, bot))[::5]:
        other = 1 - state.turn
        imagined = analysis.sample(gin.view(state, state.turn), rng)
        excess.append(gin.deadwood(imagined.hands[other]) - gin.deadwood(state.hands[other]))
    assert abs(statistics.fmean(excess)) < 5


def test_a_sample_of_a_known_hand_differs_only_in_the_stock():
    view = blocking()
    first, second = (analysis.sample(view, random.Random(seed)) for seed in (1, 2))
    assert first.hands[1] == second.hands[1] == view.opponent_known
    assert first.stock != second.stock


def test_a_sample_obeys_a_veto_that_reads_the_hidden_cards():
    @attrs.frozen(kw_only=True)
    class PassNeedsAnAce(gin.RuleSet):
        def veto(self, view, action):
            has_ace = any(card.rank == "A" for card in view.hand)
            return "you have no ace." if action == gin.Pass() and not has_ace else None

    state = play(gin.arrange_deal(["As", ""], rules=PassNeedsAnAce(), seed=1), "pass")
    for seed in range(20):
        assert analysis.sample(gin.view(state, 1), random.Random(seed)).hands[0] & "Ac Ad Ah As"


@pytest.mark.parametrize(
    "call",
    [analysis.outs, analysis.opponent_cards, analysis.evaluate, lambda s: analysis.sample(s, None)],
)
def test_a_state_is_refused_for_a_view(call):
    with pytest.raises(gin.GinRummyError, match="view must be a PlayerView"):
        call(gin.deal())


def test_text_is_refused_with_the_way_to_read_it():
    with pytest.raises(gin.GinRummyError, match=r"Position\.parse"):
        analysis.outs("4h 5h 9c 9d Jc Qc 2s 2d 7s Kh; discards 3h 8d")


@pytest.mark.parametrize("wall_size", [0, 4])
def test_the_opponent_holds_no_more_shuffled_cards_than_they_have_drawn_since(wall_size):
    state = at_the_wall(gin.RuleSet(wall="reshuffle", wall_size=wall_size), 0)
    mine, theirs = gin.view(state, 0).discarded
    shuffled = (mine | theirs) - state.discards
    for drawn in range(3):
        view = gin.view(state, 0)
        chances = analysis.opponent_cards(view)
        assert sum(chances[card] for card in shuffled) <= drawn + 1e-9
        assert sum(chances.values()) == pytest.approx(10)
        assert len(analysis.sample(view, random.Random(1)).hands[1] & shuffled) <= drawn
        for _ in range(2):
            state = gin.discard(gin.draw(state, "stock"), min(state.hands[state.turn]))


def views_past_reshuffles(wall_size, seed):
    """Yield seat 0's views of a hand in which each player mostly throws the card just drawn."""
    rng, rules = random.Random(seed), gin.RuleSet(wall="reshuffle", wall_size=wall_size)
    state = gin.deal(rules.replace(opening="free"), seed=seed)
    for turn in range(4 * (31 - wall_size)):
        held, takes = state.hands[state.turn], rng.random() < 0.05
        state = gin.draw(state, "discard" if takes else "stock")
        keeps = takes or rng.random() < 0.15
        thrown = rng.choice(list(held)) if keeps else min(state.hands[state.turn] - held)
        state = gin.discard(state, thrown)
        if turn > 31 - wall_size and turn % 3 == 0:
            yield gin.view(state, 0), state.hands[1]


@pytest.mark.parametrize(("wall_size", "seed"), [(0, 1), (2, 2), (2, 11), (6, 3), (10, 4)])
def test_every_guess_is_a_hand_that_all_the_reshuffles_allow(wall_size, seed):
    rng = random.Random(seed)
    for view, _ in views_past_reshuffles(wall_size, seed):
        for hand in likely_hands(view, 3, rng):
            gin.sample_state(view, rng, opponent=gin.CardSet.from_mask(hand))  # Or it refuses.


@pytest.mark.parametrize(("wall_size", "seed"), [(0, 1), (2, 11)])
def test_after_reshuffles_no_card_is_sure_unless_it_is_true(wall_size, seed):
    sure = 0
    for view, theirs in list(views_past_reshuffles(wall_size, seed))[::4]:
        chances = analysis.opponent_cards(view)
        assert all(chances[card] > 0 for card in theirs)
        held = [card for card in view.unseen if chances[card] == pytest.approx(1)]
        assert set(held) <= set(theirs)
        sure += len(held)
    assert sure
