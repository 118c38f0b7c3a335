"""A state machine over whole games, under random rule sets and with players of every habit."""

import random

import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import ginrummy as gin
from ginrummy import testing
from ginrummy.testing import _invariants as invariants
from ginrummy.testing._players import any_deal, any_players, knocker, play_out
from tests.helpers import EVERY_ACTION

reached = set()


class WholeGames(RuleBasedStateMachine):
    @initialize(rules=testing.rule_sets(), number=st.integers(0, 2**32))
    def start(self, rules, number):
        self.rng = random.Random(number)
        self.game = gin.new_game(rules, seed=number)
        self.old = []
        self.deal()
        reached.add(rules.players)

    def deal(self):
        self.table = self.rng.choice(self.game.tables).number
        # A game's own deals seldom make gin, so some hands are richer and added by result.
        self.is_own = self.rng.random() < 0.5
        own = gin.deal_next(self.game, self.table)
        self.state = own if self.is_own else any_deal(self.game.rules, self.rng)
        self.steps = play_out(self.state, any_players(self.rng), self.rng)

    @precondition(lambda self: not self.state.is_over)
    @rule(count=st.sampled_from([500, 1, 2, 9, 30]))
    def move(self, count):
        for _, self.state in zip(range(count), self.steps, strict=False):  # noqa: B020
            reached.add(self.state.phase)
            if self.state.phase in ("last_chance", "layoff"):
                break
        self.old.append((self.state, repr(gin.view(self.state, 0)), str(self.state)))

    @precondition(lambda self: self.state.is_over)
    @rule()
    def add_the_hand(self):
        result, before = gin.score(self.state), self.game
        reached.add(result.outcome)
        self.game = gin.add_hand(before, self.state if self.is_own else result, self.table)
        assert len(self.game.hands) == len(before.hands) + 1
        for old, new in zip(before.sheets, self.game.sheets, strict=True):
            assert sum(a != b for a, b in zip(old.scores, new.scores, strict=True)) <= 1
        if self.game.is_over:
            settlement = gin.settle(self.game)
            assert all(map(int.__ge__, settlement.totals, self.game.scores))
            reached.add("settled")
            self.game = gin.new_game(before.rules, seed=self.rng.getrandbits(32))
        self.deal()

    @invariant()
    def the_published_invariants_hold(self):
        invariants.check_state(self.state)

    @invariant()
    def every_action_that_is_not_listed_raises(self):
        for action in set(EVERY_ACTION) - set(gin.legal_actions(self.state)):
            with pytest.raises(gin.IllegalActionError):
                gin.apply(self.state, action)

    @invariant()
    def a_results_lines_add_up(self):
        if self.state.is_over:
            result = gin.score(self.state)
            assert sum(line.points for line in result.lines) == result.points

    @invariant()
    def swapping_suits_changes_no_score(self):
        state = self.state
        if state.is_over and state.rules.spade_multiplier == 1:
            swap = dict(zip("cdhs", self.rng.sample("cdhs", 4), strict=True))

            def swapped(text):
                return " ".join(w[0] + swap[w[1]] if len(w) == 2 else w for w in text.split())

            deck = swapped(" ".join(map(str, state.deck)))
            twin = gin.deal(state.rules, deck=deck, dealer=state.dealer)
            for action in state.history:
                twin = gin.apply(
                    twin, "layoff" if isinstance(action, gin.Layoff) else swapped(str(action))
                )
            assert gin.score(twin).lines == gin.score(state).lines
            assert gin.score(twin).winner == gin.score(state).winner

    def teardown(self):
        for state, view, text in getattr(self, "old", []):
            assert (repr(gin.view(state, 0)), str(state)) == (view, text)


def test_whole_games_keep_every_invariant_and_reach_every_phase_and_outcome():
    everything = {*gin.Phase, *gin.Outcome, 2, 3, 4, "settled"}
    # A tie is rare, and what a seed draws differs between releases of Hypothesis.
    for number in range(8):
        budget = settings(max_examples=120, stateful_step_count=40)
        run_state_machine_as_test(seed(number)(lambda: WholeGames()), settings=budget)
        if reached == everything:
            break
    assert reached == everything


@pytest.mark.parametrize("count", [5, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", gin.PRESETS)
def test_each_preset_plays_seeded_games_to_a_settlement(name, count):
    rules, rng = gin.PRESETS[name], random.Random(0)
    for number in range(count):
        game = gin.new_game(rules, seed=number)
        while not game.is_over:
            *_, hand = play_out(gin.deal_next(game), [knocker, knocker], rng)
            game = gin.add_hand(game, hand)
        settlement = gin.settle(game)
        assert any(sheet.scores[settlement.winner] >= rules.target for sheet in game.sheets)
