"""Random subclasses, with their own defaults, sides, seating and scoring, work everywhere."""

import contextlib
import itertools
import random
import sys
import types
from typing import NamedTuple

import attrs
from hypothesis import example, given
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import analysis, arena, bots, records, testing
from tests import reference_scorer
from tests.helpers import examples

SEEDS = st.integers(0, 2**32)
MOST_ROUNDS = 3


class Plan(NamedTuple):
    """What a random class is to do. The expected values come from this, and not from the class."""

    options: dict  # Every built-in option.
    sides: tuple | None  # If it has its own sides, it has its own seating too.
    bonus: int | None  # For the winner of a showdown.
    has_field: bool  # Whether the bonus is a field, or else a constant.
    rounds: int | None  # After so many, the first of the leaders wins.
    has_stakes: bool  # Whether each other side pays the first side 1, whatever the totals.

    def pair(self, round):
        """Return who meets: each pair of opponents in turn."""
        sides = itertools.combinations(self.sides, 2)
        pairs = [pair for one, other in sides for pair in itertools.product(one, other)]
        return pairs[round % len(pairs)]


# Five is the least number for which the options are valid only with the subclass's methods.
FIVE = attrs.asdict(gin.OKLAHOMA) | {"players": 5}
FIVE_ALONE = Plan(FIVE, ((0,), (1,), (2,), (3,), (4,)), 5, True, 2, False)


@st.composite
def plans(draw):
    options, sides = attrs.asdict(draw(testing.rule_sets())), None
    if draw(st.integers(0, 3)):
        players = draw(st.permutations(range(draw(st.integers(2, 7)))))
        count = 2 if options["hollywood"] else draw(st.integers(2, len(players)))
        sides = tuple(tuple(sorted(players[side::count])) for side in range(count))
        options |= {"players": len(players), "seating": "usual"}
    bonus, rounds = draw(st.none() | st.integers(1, 30)), draw(st.none() | st.integers(1, 3))
    return Plan(options, sides, bonus, draw(st.booleans()), rounds, draw(st.booleans()))


@contextlib.contextmanager
def rules_for(plan):
    """Make a class for each of the plan's rules, and one that combines them and has defaults."""

    class Seating(gin.RuleSet):
        def group_players(self):
            return plan.sides

        def tables_for(self, game):
            return (gin.Table(0, plan.pair(game.round), 1),)

        def dealer_after(self, game):
            return plan.pair(game.round)[1]

    class Bonus(gin.RuleSet):
        bonus: int = plan.bonus

        def score_showdown(self, result, upcard):
            result = super().score_showdown(result, upcard)
            return result if result.winner is None else result.with_line("bonus", self.bonus)

    class Short(gin.RuleSet):
        def sheet_winner(self, sheet):
            if sheet.rounds >= plan.rounds:
                return sheet.scores.index(max(sheet.scores))
            return super().sheet_winner(sheet)

    class Stakes(gin.RuleSet):
        def payments_for(self, game, totals):
            return tuple(gin.Payment(side, 0, 1) for side in range(1, len(totals)))

    parts = {
        Seating: plan.sides,
        attrs.frozen(kw_only=True)(Bonus) if plan.has_field else Bonus: plan.bonus,
        Short: plan.rounds,
        Stakes: plan.has_stakes,
    }
    bases = [part for part, is_used in parts.items() if is_used]

    class House(*bases, gin.RuleSet, defaults=plan.options):
        """These are our own rules."""

        __module__, __qualname__ = "random_house", "House"

    sys.modules["random_house"] = types.SimpleNamespace(House=House)  # For pickle.
    try:
        yield House()
    finally:
        del sys.modules["random_house"]


def played(rules, seed, bot=bots.greedy_bot):
    """Play a few rounds, and end the game there if it is still open."""
    game = gin.new_game(rules, seed=seed)
    while game.round < MOST_ROUNDS and not game.is_over:
        hand = gin.deal_next(game, game.tables[0].number)
        game = gin.add_hand(game, arena.play_hand(hand, [bot, bots.greedy_bot], seed=seed))
    return game if game.is_over else gin.end_game(game)


@examples(10)
@given(plans(), SEEDS)
@example(FIVE_ALONE, 0)
def test_a_subclass_seats_scores_and_settles_as_it_says(plan, seed):
    with rules_for(plan) as rules:
        assert {name: getattr(rules, name) for name in plan.options} == plan.options
        game = played(rules, seed, bots.expert_bot)
    options = types.SimpleNamespace(**plan.options)
    for hand in game.hands:
        result, card = hand.result, hand.state.limit_card
        if plan.sides:
            assert (game.sides, hand.table.players) == (plan.sides, plan.pair(hand.round))
        if result.outcome == "cancelled":
            continue
        if result.knocker is None:
            usual = reference_scorer.lowest_count(options, result.deadwood, card and str(card))
        else:
            counts = result.knocker, result.knocker_deadwood, result.defender_deadwood
            usual = reference_scorer.showdown(
                options, *counts, big_gin=result.outcome == "big_gin", upcard=card and str(card)
            )
        bonus = 0 if usual.winner is None else plan.bonus or 0
        assert (result.winner, result.points) == (usual.winner, usual.points + bonus)
    if plan.rounds:
        assert game.round <= plan.rounds
        assert not game.ended_early
    settlement = gin.settle(game)
    assert sum(settlement.balances) == 0
    if plan.has_stakes:
        assert settlement.payments == tuple(gin.Payment(n, 0, 1) for n in range(1, len(game.sides)))


@examples(8)
@given(plans(), SEEDS)
@example(FIVE_ALONE, 0)
def test_a_subclass_s_game_loads_as_it_was_played_whatever_the_defaults_are_now(plan, seed):
    with rules_for(plan) as rules:
        game = played(rules, seed)
        text = records.dumps(game)
        assert records.loads(text, rules_class=type(rules)) == game
        assert records.from_dict({}, type(rules)) == rules
    with rules_for(plan._replace(options=attrs.asdict(gin.MODERN))) as later:
        loaded = records.loads(text, rules_class=type(later))
        assert records.dumps(loaded) == text


@examples(7)
@given(plans(), SEEDS)
@example(FIVE_ALONE, 0)
def test_every_bot_and_the_analysis_give_legal_moves_under_a_subclass(plan, seed):
    rng = random.Random(seed)
    with rules_for(plan) as rules:
        game = gin.new_game(rules, seed=seed)
        state = gin.deal_next(game, 0)
        for bot in [*map(bots.level, range(1, 5)), bots.expert_bot, bots.SearchBot(samples=2)]:
            if state.is_over or state.phase == "layoff":
                return
            seen = gin.view(state, state.mover)
            state = gin.apply(state, bot(seen, rng))
        estimates = analysis.evaluate(seen, samples=2, seed=seed)
        assert set(estimates) == set(seen.legal_actions)
        assert all(0 <= estimate.win_chance <= 1 for estimate in estimates.values())
        assert gin.view(analysis.sample(seen, rng), seen.seat) == seen


@examples(8)
@given(plans(), SEEDS)
@example(FIVE_ALONE, 0)
def test_the_analysis_counts_a_subclass_s_bonus(plan, seed):
    options = {"hand_size": 10, "opening": "upcard", "layoff_on_gin": False, "spade_multiplier": 1}
    with rules_for(plan._replace(options=plan.options | options, bonus=10_000)) as rules:
        hands = ["5h 6h 7h 9c Tc Jc Kc Kd Ks Qh", ""]
        state = gin.draw(gin.arrange_deal(hands, upcard="Kh", rules=rules, seed=seed), "discard")
        estimates = analysis.evaluate(gin.view(state, 0), samples=2, seed=seed)
    deadwood = estimates[gin.Knock("Qh")].points - 10_000 - plan.options["gin_bonus"]
    assert 0 <= deadwood <= 10 * max(10, plan.options["ace_value"])


@examples(2)
@given(plans(), SEEDS)
@example(FIVE_ALONE, 0)
def test_a_review_under_a_subclass_gives_each_decision_to_the_player_who_made_it(plan, seed):
    with rules_for(plan._replace(options=plan.options | {"max_turns": 3}, rounds=2)) as rules:
        game = played(rules, seed)
        decisions = analysis.review(game, samples=2, seed=seed).decisions
    assert decisions
    for decision in decisions:
        assert decision.player == game.hands[decision.hand].table.players[decision.view.seat]


@examples(3)
@given(plans(), SEEDS)
@example(FIVE_ALONE, 0)
def test_a_subclass_passes_check_rules(plan, seed):
    with rules_for(plan._replace(rounds=plan.rounds or MOST_ROUNDS)) as rules:
        testing.check_rules(rules, hands=1, games=1, seed=seed)


@examples(30)
@given(plans())
def test_describe_states_no_built_in_rule_that_a_subclass_replaced(plan):
    with rules_for(plan) as rules:
        text = rules.describe()
    assert "These are our own rules." in text
    assert f"gets {plan.options['hand_size']} cards" in text
    if plan.bonus and plan.has_field:
        assert f"Bonus: {plan.bonus}." in text
    if plan.sides:
        for words in "partnerships", "two teams", "sits", "deals the next":
            assert words not in text
        are_alone = 2 < len(plan.sides) == plan.options["players"]
        assert ("each for themselves" in text) is are_alone
    if plan.rounds:
        assert "The first to" not in text
    assert ("pays the higher the difference" in text) is not plan.has_stakes
