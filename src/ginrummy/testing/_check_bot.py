"""The conformance test for a bot."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable

import ginrummy as gin
from ginrummy._base.checks import check_int, check_rule_set, wrong
from ginrummy._base.seeds import as_seed
from ginrummy.testing._failures import Failure, report
from ginrummy.testing._invariants import LONGEST_HAND, require
from ginrummy.testing._players import any_deal, gin_seeker, knocker, play_out, swapper, wall_seeker

# These differ widely in the options that change which moves are legal.
_DEFAULT_RULE_SETS = (
    gin.STANDARD,
    gin.MODERN.replace(rediscard="association", wall="last_chance", ace="high_or_low"),
    gin.OKLAHOMA.replace(ace_needs_gin=True, rediscard="always", max_turns=40),
    gin.STRAIGHT.replace(opening="extra_card", hand_size=7, wall="fiftieth_card"),
    gin.RuleSet(ace="round_the_corner", ace_value=15, hand_size=13, layoff_on_gin=True),
    gin.RuleSet(wall="reshuffle", wall_size=10, max_turns=50),
    gin.RuleSet(wall="lowest_count", wall_size=10),
)


def check_bot(
    bot: Callable[[gin.PlayerView, random.Random], gin.Action],
    rules: gin.RuleSet | None = None,
    *,
    hands: int = 20,
    seed: int = 0,
) -> None:
    """Check that a bot always moves legally, and keeps no hidden state.

    After each hand, the bot is given the same views again, in reverse order, with the same random
    numbers. A bot that remembers, or uses other randomness, answers differently.

    Args:
        bot: The bot.
        rules: The rules to play by. By default, several that differ widely.
        hands: How many hands to play.
        seed: The seed of the deals.

    Raises:
        AssertionError: The bot raised an exception, made an illegal move or changed its answer.
            The message has code that repeats the failure.

    Examples:
        >>> testing.check_bot(lambda view, rng: rng.choice(view.legal_actions), hands=5)
        >>> testing.check_bot(lambda view, rng: gin.Pass())
        Traceback (most recent call last):
        AssertionError: <lambda>: IllegalActionError: can't pass now: ...
    """
    if not callable(bot):
        raise wrong("bot", "a function of (view, rng)", bot)
    rng = random.Random(as_seed(seed))
    variants = itertools.cycle(
        _DEFAULT_RULE_SETS if rules is None else [check_rule_set(rules, gin.RuleSet)]
    )
    for variant in itertools.islice(variants, check_int(hands, "hands")):
        _check_hand(bot, any_deal(variant, rng), rng)


def _check_hand(
    bot: Callable[[gin.PlayerView, random.Random], gin.Action],
    state: gin.HandState,
    rng: random.Random,
) -> None:
    seat = rng.randrange(2)
    asked: list[tuple[gin.HandState, int, gin.Action]] = []

    def ask(state: gin.HandState, rng: random.Random) -> gin.Action:
        seed = rng.getrandbits(32)
        action = bot(gin.view(state, seat), random.Random(seed))
        asked.append((state, seed, action))
        return action

    players = [rng.choice([knocker, gin_seeker, wall_seeker, swapper])] * 2
    players[seat] = ask
    try:
        for state in itertools.islice(play_out(state, players, rng), LONGEST_HAND):  # noqa: B007, B020
            pass
        for state, seed, action in reversed(asked):
            again = bot(gin.view(state, seat), random.Random(seed))
            require(
                again == action,
                f'it chose "{action}", and later "{again}", from the same view and rng. '
                "A bot must remember nothing, and draw its random numbers from rng.",
            )
    except Exception as error:
        raise report(getattr(bot, "__name__", type(bot).__name__), Failure(state, error)) from error
