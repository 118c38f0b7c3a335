"""Every bot plays legally under any rules, from the view alone."""

import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import arena, bots, testing
from tests.bots.positions import at_the_wall
from tests.helpers import refused

BOTS = {
    "random": bots.random_bot,
    "greedy": bots.greedy_bot,
    "expert": bots.expert_bot,
    "search": bots.SearchBot(samples=3),
    **{f"level{n}": bots.level(n) for n in range(1, 5)},
}
each_bot = pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)


@attrs.frozen(kw_only=True)
class Fickle(gin.RuleSet):
    """Bars a third of the moves, but never the stock, a pass or the first card that may go."""

    def veto(self, view, action):
        match action:
            case gin.Pass() | gin.Draw("stock"):
                return None
            case gin.Discard(card) if card in list(view.hand)[:2]:
                return None
        number = len(view.history) + len(str(action)) + view.hand.mask
        return None if number % 3 else "not now."


@attrs.frozen(kw_only=True)
class MustKnock(gin.RuleSet):
    """No discard that could have been a knock, and no draw from the pile after the offer."""

    def veto(self, view, action):
        if action == gin.Draw("discard") and view.phase == "draw":
            return "the pile is closed."
        if isinstance(action, gin.Discard):
            left = gin.deadwood(view.hand - action.card, self)
            return "knock." if left <= view.knock_limit else None
        return None


@attrs.frozen(kw_only=True)
class OddScoring(gin.RuleSet):
    limits: tuple = (3, 30)

    def limit_for(self, upcard):
        return self.limits[upcard.index % 2]

    def score_showdown(self, result, upcard):
        return result.as_tie() if upcard.rank in "TJQK" else result


@attrs.frozen(kw_only=True)
class BonusForRuns(gin.RuleSet):
    """It needs the cards, and fails on a bare count without saying why."""

    def score_showdown(self, result, upcard):
        if result.winner is None:
            return result
        melds = result.arrangements[result.winner].melds
        return result.with_line("runs", 5 * sum(meld.is_run for meld in melds))


@attrs.frozen(kw_only=True)
class PaysForThePile(gin.RuleSet):
    """Hearts double, and the winner gets a point for each card that the loser took."""

    def multiplier_for(self, upcard):
        return 2 if upcard.suit == "h" else 1

    def score_hand(self, result, hand):
        if result.winner is None:
            return result
        return result.with_line("pile", len(gin.view(hand, 0).taken[1 - result.winner]))


class FiveAtOneTable(gin.RuleSet):
    """The built-in seatings would refuse five players."""

    def group_players(self):
        return [[player] for player in range(self.players)]

    def tables_for(self, game):
        return [gin.Table(0, (game.dealer, (game.dealer + 1) % self.players), 0)]


class KingsAreCheap(gin.RuleSet):
    def card_value(self, card):
        return 100 - 8 * (gin.Card(card).index % 13)


EDGES = [
    KingsAreCheap(knock_limit=60),
    FiveAtOneTable(players=5),
    gin.OKLAHOMA.replace(opening="extra_card", limit_from="second_pack", wall_size=10),
    PaysForThePile(opening="free", allow_layoffs=False, hands_to_win=4),
    gin.RuleSet(players=5, seating="captain", boxes_toward_target=True, opening="free"),
    BonusForRuns(big_gin_bonus=30, oklahoma=True),
    Fickle(big_gin_bonus=30, wall="last_chance", rediscard="association"),
    MustKnock(knock_limit=25),
    OddScoring(),
    gin.RuleSet(knock_limit=10**9, target=10**9, gin_bonus=10**9, undercut_bonus=10**9),
    gin.RuleSet(target=1, gin_bonus=0, undercut_bonus=0, knock_limit=1, max_turns=None),
    gin.RuleSet(hand_size=13, ace="round_the_corner", ace_value=100, opening="extra_card"),
    gin.RuleSet(hand_size=7, knock_limit=0, wall="fiftieth_card", layoff_on_gin=True),
    gin.RuleSet(max_turns=1, knock_limit=60, spade_multiplier=1000),
]


@each_bot
@pytest.mark.parametrize("rules", EDGES, ids=repr)
def test_it_is_legal_and_stateless_under_odd_rules(bot, rules):
    testing.check_bot(bot, rules.replace(max_turns=min(12, rules.max_turns or 12)), hands=1)


@each_bot
def test_it_plays_the_last_chance_when_the_stock_is_empty(bot):
    rules = gin.RuleSet(wall_size=0, wall="last_chance", knock_limit=200, hand_size=13)
    state = gin.deal(rules.replace(opening="free"), seed=1)
    while state.stock:
        state = gin.discard(gin.draw(state, "stock"), state.stock[0])
    assert arena.play_hand(state, [bot, bot], seed=1).is_over


@each_bot
@pytest.mark.parametrize("wall", ["reshuffle", "lowest_count"])
def test_it_plays_through_the_end_of_the_stock(bot, wall):
    state = at_the_wall(gin.RuleSet(wall=wall, wall_size=0, knock_limit=0, max_turns=40), 1)
    end = arena.play_hand(state, [bot, bot], seed=1)
    assert end.is_over
    assert end.turns > state.turns


@pytest.mark.slow
@each_bot
@pytest.mark.parametrize("rules", EDGES, ids=repr)
def test_it_stays_so_to_the_end_of_many_hands(bot, rules):
    testing.check_bot(bot, rules, hands=6)


@each_bot
@settings(max_examples=8)
@given(testing.rule_sets(), st.integers(0, 2**32))
def test_it_finishes_a_hand_against_itself_under_any_rules(bot, rules, seed):
    assert arena.play_hand(gin.deal(rules, seed=seed), [bot, bot], seed=seed).is_over


@settings(max_examples=60)
@given(testing.states().filter(lambda state: not state.is_over))
def test_each_takes_over_in_any_state(state):
    view = gin.view(state, state.turn)
    for bot in BOTS.values():
        assert bot(view, random.Random(1)) in view.legal_actions


@pytest.mark.parametrize("scores", [(0, 10**15), (10**15, 0), (100, 100), (99, 99)])
def test_any_scores_will_do(scores):
    state = gin.deal(seed=1, scores=scores)
    assert arena.play_hand(state, [BOTS["expert"], BOTS["search"]], seed=1).is_over


@each_bot
def test_it_refuses_a_seat_that_is_not_to_move(bot):
    state = gin.deal(seed=1)
    with refused("out_of_turn", "seat 1 has no move"):
        bot(gin.view(state, 1), random.Random())
    over = arena.play_hand(state, [bots.greedy_bot] * 2, seed=1)
    with refused("hand_over"):
        bot(gin.view(over, 0), random.Random())


@each_bot
def test_it_refuses_a_state_for_a_view_and_a_seed_for_an_rng(bot):
    state = gin.deal(seed=1)
    with pytest.raises(gin.GinRummyError, match="view must be a PlayerView"):
        bot(state, random.Random())
    with pytest.raises(gin.GinRummyError, match="rng must be a Random"):
        bot(gin.view(state, 0), 7)
