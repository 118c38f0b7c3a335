"""The conformance test for a rule set."""

import itertools
import random

import ginrummy as gin
from ginrummy._base.checks import check_int, check_rule_set
from ginrummy._base.seeds import as_seed
from ginrummy.testing import _invariants as invariants
from ginrummy.testing._failures import Failure, explain, report, shorten
from ginrummy.testing._players import any_deal, any_players, gin_seeker, knocker, play_out

_LONGEST_GAME = 60
_WORTH_SHORTENING = 200


def check_rules(rules: gin.RuleSet, *, hands: int = 60, games: int = 6, seed: int = 0) -> None:
    """Play seeded hands and games under a rule set, and check every invariant.

    The players between them knock, wait for gin, throw cards back and reach the wall. The
    checks: the rules copy, compare and hash as a value. Each card is in one place, and the
    hands are the right size. Somebody can always move, each listed move applies, and no other
    does. Every hand ends, and replays to the same score. Showdowns score points. Games settle,
    whether they reach the target or are ended early. No method of the rules raises, returns
    the wrong thing, or gives two answers to one question.

    Args:
        rules: The rules, usually of a subclass.
        hands: How many single hands to play, checking every state.
        games: How many games to play. One that lasts 60 hands is ended there.
        seed: Another seed tries other deals.

    Raises:
        AssertionError: A check failed. The message has the shortest failing moves found.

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
        _check_limits(rules)
    except Exception as error:
        raise AssertionError(f"{name}: {explain(error)}") from error

    shortest = None
    for _ in range(hands):
        shortest = _first_failure(any_deal(rules, rng), rng, shortest)
    if shortest is not None:
        if len(shortest) <= _WORTH_SHORTENING:
            shortest = shorten(shortest, invariants.check_state)
        raise report(name, shortest) from shortest.error

    for _ in range(games):
        _check_game(gin.new_game(rules, seed=rng.getrandbits(32)), rng)


def _check_limits(rules: gin.RuleSet) -> None:
    for upcard in gin.DECK if rules.opening != "extra_card" else [None]:
        try:
            limits = {
                gin.arrange_deal(["", ""], upcard=upcard, rules=rules, seed=0).knock_limit
                for _ in range(4)
            }
        except Exception as error:
            raise AssertionError(f"with upcard={upcard!r}, {explain(error)}") from error
        invariants.require(len(limits) == 1, f"limit_for({upcard!r}) is not pure: it varies.")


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


def _check_game(game: gin.GameState, rng: random.Random) -> None:
    try:
        while not game.is_over and len(game.hands) < _LONGEST_GAME:
            for winner in None, rng.randrange(len(game.scores)):
                invariants.check_settlement(gin.end_game(game, winner=winner))
            players = rng.choices([knocker, knocker, gin_seeker], k=2)
            steps = play_out(gin.deal_next(game), players, rng)
            *_, hand = itertools.islice(steps, invariants.LONGEST_HAND)
            game = invariants.checked_add(game, hand)
        if game.is_over:
            invariants.check_settlement(game)
        showdowns = [hand.result for hand in game.hands if hand.result.knocker is not None]
        invariants.require(
            len(showdowns) < _LONGEST_GAME / 2 or any(result.points for result in showdowns),
            f"none of {len(showdowns)} showdowns scored a point, so the game can't end.",
        )
    except Exception as error:
        raise AssertionError(
            f"{type(game.rules).__name__}: {explain(error)}\n"
            f"The game had seed={game.seed}, and stood at:\n{game}"
        ) from error
