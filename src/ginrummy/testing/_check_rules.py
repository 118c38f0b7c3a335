"""The conformance test for a rule set."""

from __future__ import annotations

import itertools
import random
from typing import Any

import ginrummy as gin
from ginrummy._base.checks import check_int, check_rule_set
from ginrummy._base.seeds import as_seed
from ginrummy.testing import _invariants as invariants
from ginrummy.testing._failures import Failure, explain, report, shorten
from ginrummy.testing._players import any_deal, any_players, gin_seeker, knocker, play_out

_LONGEST_GAME = 60
_MOST_MOVES_TO_SHORTEN = 200


def check_rules(rules: gin.RuleSet, *, hands: int = 60, games: int = 6, seed: int = 0) -> None:
    """Play seeded hands and games under a rule set, and check that they are consistent.

    The test players knock, wait for gin, throw cards back and reach the wall. It checks that:

    - the rules copy, compare and hash as a value;
    - each card is in one place, and the hands are the right size;
    - somebody can always move, each listed move applies, and no other does;
    - every hand ends, and replays to the same score, and showdowns score points;
    - games give their players seats, and the balances add up to 0, even after an early end;
    - no method of the rules raises, returns the wrong thing, or answers a question in two ways.

    Args:
        rules: The rules, usually of a subclass.
        hands: How many single hands to play, checking every state.
        games: How many games to play. One that lasts 60 hands is ended there.
        seed: The seed of the deals.

    Raises:
        AssertionError: A check failed. The message has the shortest list of moves found to fail.

    Examples:
        >>> testing.check_rules(gin.OKLAHOMA, hands=5, games=1)
        >>> class Stuck(gin.RuleSet):
        ...     def veto(self, view, action):
        ...         return "not today" if view.phase == "discard" else None
        >>> testing.check_rules(Stuck())
        Traceback (most recent call last):
        AssertionError: Stuck: InvalidRulesError: Stuck.veto() bars every move ...
    """
    name, rng = type(check_rule_set(rules, gin.RuleSet)).__name__, random.Random(as_seed(seed))
    hands, games = check_int(hands, "hands"), check_int(games, "games")
    try:
        invariants.check_value(rules)
        _check_upcards(rules)
    except Exception as error:
        raise AssertionError(f"{name}: {explain(error)}") from error

    if invariants.is_endless(rules):  # Some of the test players never knock.
        rules = rules.replace(max_turns=gin.STANDARD.max_turns)
    shortest = None
    for _ in range(hands):
        shortest = _first_failure(any_deal(rules, rng), rng, shortest)
    if shortest is not None:
        if len(shortest) <= _MOST_MOVES_TO_SHORTEN:
            shortest = shorten(shortest, invariants.check_state)
        raise report(name, shortest) from shortest.error

    for _ in range(games):
        _check_game(rules, rng.getrandbits(32), rng)


def _check_upcards(rules: gin.RuleSet) -> None:
    is_cut = rules.limit_from == "second_pack"
    for upcard in gin.DECK if is_cut or rules.opening != "extra_card" else [None]:
        named: dict[str, Any] = {"limit_card" if is_cut else "upcard": upcard}
        try:
            limits = {
                gin.arrange_deal(["", ""], rules=rules, seed=0, **named).knock_limit
                for _ in range(4)
            }
            multipliers = [rules.multiplier_for(upcard) for _ in range(4)]
        except Exception as error:
            raise AssertionError(f"with upcard={upcard!r}, {explain(error)}") from error
        invariants.require(len(limits) == 1, f"limit_for({upcard!r}) is not pure: it varies.")
        invariants.require(
            multipliers[1:] == multipliers[:-1],
            f"multiplier_for({upcard!r}) is not pure: it varies.",
        )


def _first_failure(
    state: gin.HandState, rng: random.Random, best: Failure | None
) -> Failure | None:
    """Play a hand, but no further than the shortest failure so far."""
    steps = play_out(state, any_players(rng), rng)
    try:
        for state in itertools.islice(steps, None if best is None else len(best)):
            invariants.check_state(state)
    except Exception as error:
        return Failure(state, error)
    return best


def _check_game(rules: gin.RuleSet, seed: int, rng: random.Random) -> None:
    game = None
    try:
        game = gin.new_game(rules, seed=seed)
        is_same = game == gin.new_game(rules, seed=seed)
        invariants.require(is_same, "tables_for() is not pure: one seed gave two seatings.")
        sitting = gin.sit_down(game)
        while not game.is_over and len(game.hands) < _LONGEST_GAME:
            invariants.check_game_views(sitting)
            for winner in None, rng.randrange(len(game.sides)):
                invariants.check_settlement(gin.end_game(game, winner=winner))
            sitting, hand = _play_a_hand(sitting, rng)
            invariants.check_added(game, hand, sitting.game)
            game = sitting.game
        invariants.check_game_views(sitting)
        if game.is_over:
            invariants.check_settlement(game)
        showdowns = [hand.result for hand in game.hands if hand.result.deadwood]
        invariants.require(
            game.is_over or len(showdowns) < _LONGEST_GAME / 2 or any(r.points for r in showdowns),
            f"none of {len(showdowns)} showdowns scored a point, so the game can't end.",
        )
    except Exception as error:
        where = "could not start." if game is None else f"stood at:\n{game}"
        raise AssertionError(
            f"{type(rules).__name__}: {explain(error)}\nThe game had seed={seed}, and {where}"
        ) from error


def _play_a_hand(sitting: gin.Sitting, rng: random.Random) -> tuple[gin.Sitting, gin.HandState]:
    """Play one table's hand through the sitting, so that the tables finish in any order."""
    hand = rng.choice(sitting.hands)
    players = sitting.game.table_of(hand).players
    habits = rng.choices([knocker, knocker, gin_seeker], k=2)
    for _ in range(invariants.LONGEST_HAND):
        if hand.turn is None:
            return sitting, hand
        action = habits[hand.turn](hand, rng)
        sitting = gin.play(sitting, action, player=players[hand.turn])
        hand = gin.apply(hand, action)
    raise AssertionError("a hand never ends. Set max_turns.")
