"""Whatever a scorekeeper does, the pad is the plain sum by the game's own rules."""

import random
from collections import Counter
from typing import NamedTuple

import pytest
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
from ginrummy import records
from tests import reference_scorer
from tests.helpers import examples
from tests.properties.test_games import game_rules

SCORING = [
    {},
    {"target": 999},
    {"gin_bonus": 25},
    {"undercut_bonus": 25},
    {"gin_boxes": 3},
    {"knock_limit": 2},
    {"tie_is_undercut": False},
    {"oklahoma": True, "spade_multiplier": 2},
]
KNOCKS, COUNTS = st.sampled_from([3, 0, 5]), st.sampled_from([21, 0, 3, 5, 12, 45])
SEATS, UPCARDS = st.integers(0, 1), st.sampled_from(["7s", "9h", "4s"])


class Entry(NamedTuple):
    """What the scorekeeper has said of one hand."""

    table: int
    knocker: int
    ours: int
    theirs: int
    upcard: str
    line: int = 0
    is_tie: bool = False

    def plain(self, rules):
        """Score the counts, or return ``None`` if the rules allow no such knock."""
        if self.ours > reference_scorer.knock_limit(rules, self.upcard):
            return None
        return reference_scorer.showdown(rules, *self[1:4], upcard=self.upcard)

    def result(self, rules):
        plain = self.plain(rules)
        tie = reference_scorer.Result("tie")
        return tie if self.is_tie else plain._replace(points=plain.points + self.line)


def is_open(self):
    return not self.game.is_over


class Scorekeeper(RuleBasedStateMachine):
    def __init__(self, reached):
        super().__init__()
        self.reached = reached

    @initialize(seed=st.integers(0, 999), scoring=st.sampled_from(SCORING))
    def start(self, seed, scoring):
        self.rules = game_rules(random.Random(seed)).replace(**{"target": 150} | scoring)
        self.game, self.entries, self.resigned = gin.new_game(self.rules, seed=seed), [], None

    def expected(self):
        expected, hands = reference_scorer.Game(self.rules, self.game.first_dealer), {}
        for entry in self.entries:
            tables = expected.tables()
            hands[entry.table] = (tables[entry.table][0], entry.result(self.rules))
            if len(hands) == len(tables):
                expected.rounds.append([hand for _, hand in sorted(hands.items())])
                hands = {}
        if self.resigned is not None:
            expected.resign(self.resigned)
        return expected

    @precondition(is_open)
    @rule(
        counts=st.tuples(SEATS, KNOCKS, COUNTS, UPCARDS),
        other=st.sampled_from(SCORING),
        addition=st.sampled_from(["none", "line", "tie"]),
    )
    def add_a_result_under_other_rules(self, counts, other, addition):
        entry, other = Entry(self.game.tables[0].number, *counts), self.rules.replace(**other)
        if entry.plain(other) is None:
            return
        result = gin.tally(*entry[2:4], other, knocker=entry.knocker, upcard=entry.upcard)
        if addition == "line" and result.winner is not None:
            entry, result = entry._replace(line=7), result.with_line("birthday", 7)
        if addition == "tie" and result.winner is not None:
            entry, result = entry._replace(is_tie=True), result.as_tie()
        if entry.plain(other) == entry.plain(self.rules):
            self.game = gin.add_hand(self.game, result, entry.table)
            self.entries.append(entry)
        else:
            with pytest.raises(gin.GinRummyError, match="this game's rules"):
                gin.add_hand(self.game, result, entry.table)
            self.reached["refused"] += 1

    @precondition(is_open)
    @rule(counts=st.tuples(SEATS, COUNTS, UPCARDS))
    def tally_a_round(self, counts):
        knocker, theirs, upcard = counts
        for table in self.game.tables:
            self.game = gin.add_tally(self.game, table.players[knocker], 2, theirs, upcard=upcard)
            self.entries.append(Entry(table.number, knocker, 2, theirs, upcard))

    @precondition(lambda self: self.entries)
    @rule(index=st.integers(0, 9), theirs=COUNTS)
    def correct(self, index, theirs):
        index %= len(self.entries)
        old = self.entries[index]
        same = {"defender_deadwood": old.theirs, "upcard": old.upcard}
        assert gin.amend_tally(self.game, index) == self.game
        assert gin.amend_tally(self.game, index, **same) == self.game
        new = old._replace(theirs=theirs)
        if new.line and new.plain(self.rules).winner is None:
            with pytest.raises(gin.GinRummyError, match="use amend"):
                gin.amend_tally(self.game, index, defender_deadwood=theirs)
            return
        try:
            self.game = gin.amend_tally(self.game, index, defender_deadwood=theirs)
        except gin.IllegalActionError:  # A later hand would have other players, or no game.
            return
        is_tie = new.is_tie and new.plain(self.rules).winner is not None  # Else it is the rules'.
        self.entries[index] = new._replace(is_tie=is_tie)
        self.reached["addition kept"] += new != old and bool(new.line or new.is_tie)

    @precondition(lambda self: self.entries and self.resigned is None)
    @rule()
    def strike_the_last_hand(self):
        self.game = gin.amend(self.game, -1, None)
        self.entries.pop()

    @precondition(is_open)
    @rule()
    def take_a_move_back(self):
        sitting = gin.sit_down(self.game)
        player = sitting.to_move[-1]
        undone = gin.undo(gin.play(sitting, "draw discard", player=player), player)
        assert undone == sitting
        self.game = undone.game

    @precondition(lambda self: is_open(self) and any(self.game.scores))
    @rule(player=st.none() | st.integers(0, 11))
    def resign(self, player):
        leader = self.game.sides[self.game.scores.index(max(self.game.scores))][0]
        self.resigned = leader if player is None else player % self.rules.players
        self.reached["leader resigned"] += self.resigned == leader
        self.game = gin.resign(self.game, self.resigned)
        del self.entries[len(self.game.hands) :]

    @rule()
    def save(self):
        self.game = records.loads(records.dumps(self.game))

    @invariant()
    def the_pad_is_the_plain_sum(self):
        game, expected = self.game, self.expected()
        results = [entry.result(self.rules) for entry in self.entries]
        rows = [(row.outcome, row.points, row.extra_boxes) for row in game.pad]
        assert rows == [(r.outcome, r.points, r.extra_boxes) for r in results]
        assert [str(hand.upcard) for hand in game.hands] == [e.upcard for e in self.entries]
        assert [list(s.scores) for s in game.sheets] == [s.scores for s in expected.sheets()]
        assert game.is_over == expected.is_over()
        if game.is_over:
            settlement = gin.settle(game)
            assert list(settlement.totals) == expected.totals()
            assert list(settlement.balances) == expected.balances()
        if self.resigned is not None and not self.rules.hollywood:
            assert settlement.balances[self.resigned] <= 0


def test_the_pad_is_the_plain_sum_through_corrections_resignations_and_saves():
    reached = Counter()
    settings = examples(80, stateful_step_count=25)
    run_state_machine_as_test(lambda: Scorekeeper(reached), settings=settings)
    assert all(reached[case] for case in ("refused", "addition kept", "leader resigned"))
