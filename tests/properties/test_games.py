"""Whole games under random rule sets, kept by the library and by the reference scorer."""

import random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

import ginrummy as gin
from ginrummy import testing
from ginrummy.testing._players import knocker, play_out
from tests import reference, reference_scorer
from tests.helpers import examples


def expected_result(state):
    """Score a finished hand from the cards that its players showed."""
    rules, upcard = state.rules, state.limit_card and str(state.limit_card)
    is_at_the_wall = len(state.stock) == rules.wall_size and state.turns != rules.max_turns
    if rules.wall == "lowest_count" and is_at_the_wall and state.knocker is None:
        hands = map(reference.names, state.hands)
        counts = [reference.defence(cards, [], rules.ace, rules.ace_value) for cards in hands]
        return reference_scorer.lowest_count(rules, counts, upcard)
    if not isinstance(state.history[-1], gin.Layoff):
        return reference_scorer.Result("cancelled")
    knock, answer = state.history[-2:]
    seat = state.knocker
    shown, own = (list(map(reference.names, move.melds)) for move in (knock, answer))
    ours, theirs = reference.names(state.hands[seat]), reference.names(state.hands[1 - seat])
    count = reference.value(ours.difference(*shown), rules.ace_value)
    left = reference.value(theirs.difference(*own, reference.names(answer.cards)), rules.ace_value)
    assert count <= reference_scorer.knock_limit(rules, upcard)
    targets = shown if reference_scorer.may_lay_off(rules, count) else []
    assert targets or not answer.cards
    if rules.hand_size <= 10:  # The reference is too slow for more.
        assert left == reference.defence(theirs, targets, rules.ace, rules.ace_value)
    big_gin = isinstance(knock, gin.BigGin)
    return reference_scorer.showdown(rules, seat, count, left, big_gin=big_gin, upcard=upcard)


class TwoScorers:
    """One game, kept by both the library and the reference, which must agree at every step."""

    def __init__(self, rules, rng):
        self.rng, self.round = rng, {}
        sides = len(reference_scorer.Game(rules, 0).sides)
        start = [rng.choice([0, rng.randrange(rules.target)]) for _ in range(sides)]
        start = start if rng.random() < 0.3 and not rules.hollywood else None
        self.game = gin.new_game(rules, seed=rng.getrandbits(32), scores=start)
        self.expected = reference_scorer.Game(rules, self.game.first_dealer, start)
        # One side often wins every hand, or there would be few shutouts.
        self.favourite, self.upsets = rng.randrange(sides), rng.choice([0, 0.1, 1])
        self.compare()

    def add(self, table, hand, expected):
        self.round[table] = (self.expected.tables()[table][0], expected)
        if len(self.round) == len(self.expected.tables()):
            self.expected.rounds.append([hand for _, hand in sorted(self.round.items())])
            self.round = {}
        self.game = gin.add_hand(self.game, hand, table)
        self.compare()

    def play_a_hand(self, table):
        *_, hand = play_out(gin.deal_next(self.game, table), [knocker] * 2, random.Random(0))
        self.add(table, hand, expected_result(hand))

    def add_written_result(self, table):
        rng, players = self.rng, self.expected.tables()[table][0]
        outcome = rng.choice(["knock", "undercut", "gin"])
        winner = int(self.expected.side_of(players[1]) == self.favourite)
        if rng.random() < self.upsets:
            outcome, winner = rng.choice([outcome] * 4 + ["tie", "cancelled"]), rng.randrange(2)
        hand = (outcome, winner, rng.choice([0, 10, 10, 25, rng.randrange(120)]))
        hand = (outcome, None, 0) if outcome in ("tie", "cancelled") else hand
        boxes = reference_scorer.extra_boxes(self.game.rules, outcome)
        self.add(table, gin.HandResult(*hand), reference_scorer.Result(*hand, boxes))

    def end_early(self):
        if self.rng.random() < 0.5:
            player = self.rng.randrange(self.game.rules.players)
            self.game = gin.resign(self.game, player)
            self.expected.resign(player)
        else:
            winner = self.rng.choice([None, *range(len(self.expected.sides))])
            self.game = gin.end_game(self.game, winner=winner)
            self.expected.ended_early, self.expected.named_winner = True, winner
        self.compare()

    def compare(self):
        game, expected = self.game, self.expected
        waiting = [(n, *table) for n, table in enumerate(expected.tables()) if n not in self.round]
        assert [(t.number, t.players, t.dealer) for t in game.tables] == waiting
        assert [(list(s.scores), list(s.wins), s.is_over, s.winner) for s in game.sheets] == [
            (s.scores, s.wins, not s.is_open, s.winner) for s in expected.sheets()
        ]
        assert game.is_over == expected.is_over()
        if game.is_over:
            settlement = gin.settle(game)
            assert list(settlement.totals) == expected.totals()
            assert list(settlement.balances) == expected.balances()
            assert settlement.winner == expected.winner()


class Games(RuleBasedStateMachine):
    """Hands that were played, hands that were only written down and an early end, in any order."""

    @initialize(rules=testing.rule_sets(), rng=st.randoms(use_true_random=False))
    def start(self, rules, rng):
        self.scorers = TwoScorers(rules, rng)

    def is_open(self):
        return not self.scorers.game.is_over

    def any_table(self):
        return self.scorers.rng.choice(self.scorers.game.tables).number

    @precondition(is_open)
    @rule()
    def play_a_hand(self):
        self.scorers.play_a_hand(self.any_table())

    @precondition(is_open)
    @rule()
    def add_a_written_result(self):
        self.scorers.add_written_result(self.any_table())

    @rule()
    def end_this_game_and_start_another(self):
        if self.is_open():
            self.scorers.end_early()
        self.scorers = TwoScorers(self.scorers.game.rules, self.scorers.rng)


TestGames = Games.TestCase
TestGames.settings = examples(40, stateful_step_count=15)


def game_rules(rng):
    """Choose the options of a game evenly. Hypothesis seldom makes the rarer combinations."""
    players, seating = rng.choice(
        [(2, "usual"), (3, "usual"), (3, "cutthroat"), (rng.randint(3, 12), "captain")]
        + [(rng.randrange(4, 13, 2), seating) for seating in ("usual", "fixed")]
    )
    hollywood = (players != 3 or seating == "captain") and rng.random() < 0.5
    return gin.RuleSet(
        players=players,
        seating=seating,
        hollywood=hollywood,
        last_game_multiplier=rng.randint(1, 3) if hollywood else 1,
        next_dealer=rng.choice(["loser", "winner", "alternate"]),
        shutout=rng.choice(["double_game_bonus", "double_total", "double_hand_points", "none"]),
        shutout_bonus=rng.choice([0, 70]),
        boxes_toward_target=rng.random() < 0.3,
        hands_to_win=rng.choice([None, None, 1, 3]),
        target=rng.randint(1, 150),
        game_bonus=rng.choice([0, 100]),
        box_bonus=rng.choice([0, 20, 25]),
        gin_boxes=rng.randrange(3),
        undercut_boxes=rng.randrange(2),
    )


@pytest.mark.parametrize("count", [1000, pytest.param(10_000, marks=pytest.mark.slow)])
def test_games_of_written_results_are_seated_scored_and_settled_as_the_reference_does(count):
    rng = random.Random(0)
    for _ in range(count):
        scorers, rounds = TwoScorers(game_rules(rng), rng), rng.choice([40, 40, rng.randrange(8)])
        while not scorers.game.is_over:
            scorers.add_written_result(rng.choice(scorers.game.tables).number)
            if not scorers.game.is_over and scorers.game.round >= rounds:
                scorers.end_early()


@pytest.mark.parametrize("count", [3, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", gin.PRESETS)
def test_each_preset_plays_seeded_games_to_balances_that_add_up_to_0(name, count):
    rules, rng = gin.PRESETS[name], random.Random(0)
    for _ in range(count):
        scorers = TwoScorers(rules, rng)
        while not scorers.game.is_over:
            scorers.play_a_hand(scorers.game.tables[0].number)
        balances = gin.settle(scorers.game).balances
        assert (len(balances), sum(balances)) == (rules.players, 0)
