"""Holds the kernel to the engine. With Numba installed, each test runs plain and compiled."""

import itertools
import random
from unittest import mock

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import testing
from ginrummy._cards.masks import ACES
from ginrummy._hand.state import evolve
from ginrummy._melds.shapes import SUIT, is_set
from ginrummy._melds.solver import solver_of
from ginrummy._search import playout
from ginrummy._search.kernel import guessing, melding, playing, tactics
from ginrummy._search.opponent import dice_from, odds_for
from ginrummy._search.playout import Playouts, play_by_engine
from ginrummy._search.turn import TAKE
from tests.bots.positions import RedKnocks, position, states_of
from tests.helpers import play

LOW = "5h 6h 9c Tc Jc Kc Kd Ks 3d Qd"


class Faces(gin.RuleSet):
    def card_value(self, card):
        return {"2": 40, "J": 11, "Q": 12, "K": 13}.get(card.rank) or super().card_value(card)


class KnockBonus(gin.RuleSet):
    def score_showdown(self, result, upcard):
        if result.winner is None:
            return result
        return result.with_line("bonus", 7 * len(result.outcome) + result.winner + upcard.index)


RULES = [
    gin.EAAI,
    gin.MODERN.replace(hand_size=7),
    gin.OKLAHOMA,
    gin.OKLAHOMA.replace(opening="extra_card", limit_from="second_pack", wall_size=10),
    gin.RuleSet(wall_size=0, knock_limit=0, hand_size=13),
    gin.RuleSet(opening="free", allow_layoffs=False, hands_to_win=2),
    gin.RuleSet(rediscard="always", max_turns=9),
    gin.RuleSet(knock_limit=0, layoff_on_gin=True, hand_size=13),
    gin.RuleSet(opening="extra_card", hand_size=8, ace="round_the_corner", ace_value=15),
    gin.RuleSet(rediscard="association", knock_limit=40, ace="high_or_low"),
    gin.RuleSet(wall="last_chance", wall_size=10, hand_size=13, knock_limit=25),
    gin.RuleSet(wall="fiftieth_card", wall_size=10, hand_size=13, knock_limit=25),
    gin.RuleSet(wall="reshuffle", wall_size=10, hand_size=13, knock_limit=0, max_turns=60),
    gin.RuleSet(wall="lowest_count", wall_size=10, hand_size=13, spade_multiplier=2),
    KnockBonus(wall="lowest_count", wall_size=10, hand_size=13),
    Faces(knock_limit=30),
]


@pytest.fixture(params=["plain", "compiled"], autouse=True, scope="module")
def _runner(request):
    compiler = None if request.param == "plain" else playout.compiler()
    if request.param == "compiled" and compiler is None:
        pytest.skip("it needs Numba")
    with mock.patch.object(playout, "compiler", return_value=compiler):
        yield


def shuffled(dice, cards):
    order = [0] * 52
    count = guessing.shuffle(dice, cards, order)
    return tuple(map(gin.Card.from_index, order[:count]))


def kernels_melds(pack, cards, rules):
    """Of equally good melds, the kernel may show others than the engine would choose."""
    melded = melding.best_melded(pack, cards.mask)
    sets = melding.in_sets(pack, melded)
    groups = [sets & ACES << rank for rank in range(13)]
    groups += [(melded ^ sets) & SUIT << first for first in (0, 13, 26, 39)]
    return [m for g in groups for m in gin.arrange(gin.CardSet.from_mask(g), rules).melds]


def by_the_engine(view, line, seed):
    """Play a line through the engine, on the guess that the kernel makes from a seed."""
    pack, dice = melding.pack_for(solver_of(view.rules)), dice_from(random.Random(seed))
    theirs = guessing.guess_hand(pack, odds_for(view), dice)
    stock, tie = shuffled(dice, view.unseen.mask & ~theirs), (guessing.roll(dice) - 0.5) * 1e-6
    state = gin.sample_state(view, random.Random(0), opponent=gin.CardSet.from_mask(theirs))
    apply, seat_for, made = gin.apply, playout.seat_for, len(state.history) + len(line)

    def as_the_kernel_deals(state, move):
        if move == gin.Draw("stock") and state.turn != view.seat:
            state = evolve(state, stock=state.stock[-1:] + state.stock[:-1])
        if isinstance(move, gin.Knock | gin.BigGin) and len(state.history) >= made:
            kept = state.hands[state.turn] - getattr(move, "card", ())
            move = attrs.evolve(move, melds=kernels_melds(pack, kept, view.rules))
        after = apply(state, move)
        if len(after.stock) > len(state.stock):
            after = evolve(after, stock=shuffled(dice, gin.CardSet(after.stock).mask))
        return after

    with (
        mock.patch.object(gin, "apply", as_the_kernel_deals),
        mock.patch.object(playout, "seat_for", lambda *a: attrs.evolve(seat_for(*a), tie=tie)),
    ):
        return play_by_engine(view, evolve(state, stock=stock), line)


def check(state, seed):
    view = gin.view(state, state.turn)
    moves = view.legal_actions
    lines = {(moves[0],), (moves[-1],), *[(m,) for m in moves if str(view.just_taken) in str(m)]}
    if TAKE in moves:
        lines.add((TAKE, gin.legal_actions(gin.apply(state, TAKE))[-1]))
        lines -= {(TAKE,)} if view.must_knock else set()
    for line in lines:
        playouts = Playouts(view)
        assert playouts.play([line], 1, random.Random(seed)) == [[by_the_engine(view, line, seed)]]
        assert not playouts.needs_engine


@pytest.mark.parametrize("rules", RULES, ids=repr)
def test_the_kernel_gives_the_engines_points_through_whole_hands(rules):
    for number, state in enumerate(itertools.islice(states_of(rules, 2), 0, 90, 3)):
        if state.knocker is None:
            check(state, number)


@pytest.mark.parametrize("rediscard", ["never", "association"])
@pytest.mark.parametrize("wall", playing.WALLS)
def test_the_kernel_gives_the_engines_points_at_the_wall(wall, rediscard):
    rules = gin.RuleSet(wall=wall, wall_size=10, rediscard=rediscard, knock_limit=20, max_turns=40)
    state = gin.deal(rules, seed=1)
    for _ in range(52):  # Each draws from the stock and throws the first card, to past the wall.
        if state.turns >= 20:
            for seed in range(3):
                check(state, seed)
        state = gin.apply(state, gin.legal_actions(state)[0])
        if state.is_over:
            break


@pytest.mark.parametrize("limit", [10, 60])
def test_a_card_that_is_thrown_back_is_taken_again_only_to_knock(limit):
    state = gin.deal(gin.RuleSet(rediscard="association", knock_limit=limit), seed=1)
    state = play(state, "pass", "pass", "draw stock")
    state = gin.draw(gin.apply(state, gin.legal_actions(state)[0]), "discard")
    for seed in range(10):
        check(state, seed)


@settings(max_examples=40)
@given(testing.states().filter(lambda s: s.knocker is None and not s.is_over), st.integers(0, 99))
def test_the_kernel_gives_the_engines_points(state, seed):
    check(state, seed)


@pytest.mark.parametrize("ace", ["low", "high_or_low", "round_the_corner"])
def test_lay_offs_leave_what_the_engine_leaves(ace):
    rules, rng = gin.RuleSet(ace=ace, knock_limit=100), random.Random(1)
    pack = melding.pack_for(solver_of(rules))
    for _ in range(300):
        # Few ranks, or few suits, make many melds that compete.
        ranks, suits = rng.choice(
            [("JQKA23", "cdhs"), ("A23456789TJQK", "cd"), ("QKA23456", "cdh")]
        )
        cards = rng.sample([rank + suit for rank in ranks for suit in suits], 20)
        result = gin.showdown(cards[:10], cards[10:], rules.replace(layoff_on_gin=True))
        melds = [meld.cards.mask for meld in result.arrangements[0].melds]
        sets = sum(filter(is_set, melds))
        runs = sum(melds) - sets
        assert melding.defence(pack, gin.CardSet(cards[10:]).mask, sets, runs) == result.deadwood[1]


def test_plain_and_compiled_agree_on_every_sample():
    if playout.compiler() is None:
        pytest.skip("it needs Numba")
    for rules in RULES:
        for state in list(states_of(rules, 1))[:-1:5]:
            view = gin.view(state, state.turn)
            lines = [(move,) for move in view.legal_actions[:3]]
            found = Playouts(view).play(lines, 10, random.Random(1))
            with mock.patch.object(playout, "compiler", return_value=None):
                assert found == Playouts(view).play(lines, 10, random.Random(1))


def test_a_rule_that_looks_at_the_cards_only_if_it_has_them_still_gets_them():
    class RareBonus(gin.RuleSet):
        def score_showdown(self, result, upcard):
            if result.knocker_deadwood == 3 and result.arrangements:
                return result.with_line("bonus", 1000)
            return result

    view = position(LOW, "draw discard", upcard="7h", rules=RareBonus())
    (points,) = Playouts(view).play([(gin.Knock("Qd"),)], 5, random.Random(1))
    assert all(abs(won) > 900 for won in points)
    assert Playouts(position(LOW, rules=RedKnocks())).needs_engine


def test_a_play_out_knocks_early_and_waits_late_for_a_likely_gin():
    # Qd leaves 3 deadwood, and 4h, 8h, 8c, Qc or Kh would make gin.
    view = position(LOW, "draw discard", upcard="7h")
    pack, seat = melding.pack_for(solver_of(view.rules)), playout.seat_for(view, 0)
    tactics.hold(pack, seat, view.hand.mask)
    early, late = (tactics.knock_card(pack, seat, seat.hand, 0, left) for left in (29, 12))
    assert (early, late) == (gin.Card("Qd").index, -1)


def test_a_play_out_may_knock_with_the_card_just_taken_where_the_rules_allow_it():
    rules = gin.RuleSet(rediscard="always", opening="free", max_turns=1)
    state = gin.arrange_deal(
        ["4c 5c 6c 9d 9h 9s Jh Qh Kh Ac", ""], upcard="Ts", rules=rules, seed=1
    )
    check(state, 0)
