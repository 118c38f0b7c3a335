"""Plays a hand or a game between bots."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import ginrummy as gin
from ginrummy import GameState, GinRummyError, HandState, RuleSet, Sitting
from ginrummy._asking import MAX_HANDS, as_bot, ask_bot, bot_move, move_seed, name_of
from ginrummy._base import checks
from ginrummy._base.seeds import as_seed, derive
from ginrummy._base.text import counted, listed
from ginrummy.bots import Bot


def play_hand(state: HandState, bots: Sequence[Bot], *, seed: int | None = None) -> HandState:
    """Let two bots play a hand to its end, from wherever it stands.

    Under ``max_turns=None``, two bots that only swap discards never get there.

    Args:
        state: The hand.
        bots: By seat.
        seed: For the bots' choices. Each move gets a new ``rng``, seeded by a one-way hash,
            so its state tells nothing of a deck that was shuffled from the same seed.

    Raises:
        BotError: A bot raised, or moved illegally.
        GinRummyError: An argument is wrong.

    Examples:
        >>> from ginrummy.bots import greedy_bot
        >>> arena.play_hand(gin.deal(seed=7), [greedy_bot, greedy_bot], seed=1).is_over
        True
    """
    checks.check_type(state, HandState, "state")
    bots, seed = _as_bots(bots, 2), as_seed(seed)
    number = len(state.history)
    while (seat := state.turn) is not None:
        state = bot_move(state, seat, bots[seat], move_seed(seed, number))
        number += 1
    return state


def play_game(
    rules: RuleSet,
    bots: Sequence[Bot],
    *,
    seed: int | None = None,
    max_hands: int = MAX_HANDS,
    names: Sequence[str] | None = None,
) -> GameState:
    """Let bots play a whole game, under any seating.

    Args:
        rules: The rules, which say how many play.
        bots: By player.
        seed: Fixes the deals, which are those of :func:`~ginrummy.new_game`, and the bots'
            choices.
        max_hands: The most hands to play. Weak bots can cancel hands without end.
        names: By player. By default, the bots' own, and two alike get their players' numbers.

    Raises:
        BotError: A bot raised, or moved illegally.
        GinRummyError: An argument is wrong, or the game is not over after ``max_hands``.

    Examples:
        >>> from ginrummy.bots import greedy_bot, random_bot
        >>> game = arena.play_game(gin.STANDARD, [random_bot, greedy_bot], seed=7)
        >>> game.names[gin.settle(game).winner]
        'greedy_bot'
    """
    bots, seed = _as_bots(bots, checks.check_rule_set(rules, RuleSet).players), as_seed(seed)
    max_hands = checks.check_int(max_hands, "max_hands", 1, None)
    if names is None:
        own = [name_of(bot) for bot in bots]
        names = [f"{name} {n}" if own.count(name) > 1 else name for n, name in enumerate(own)]
    sitting = gin.sit_down(gin.new_game(rules, seed=seed, names=names))
    for number in range(max_hands):
        sitting = _play_first_table(sitting, bots, derive(seed, f"bots/{number}"))
        if sitting.is_over:
            return sitting.game
    game = sitting.game
    raise GinRummyError(
        f"{listed(game.names, 'and')} have not finished a game after {counted(max_hands, 'hand')}: "
        f"the scores are {listed(game.scores, 'and')}. "
        "Use a bot that knocks more often, or raise max_hands.",
        argument="max_hands",
        hands=max_hands,
    )


def _play_first_table(sitting: Sitting, bots: Sequence[Bot], seed: int) -> Sitting:
    """Play the first table's hand until it is added. Seeded results depend on this order."""
    game, number = sitting.game, 0
    while sitting.game is game:
        hand, player = sitting.hands[0], sitting.to_move[0]
        make_move = functools.partial(gin.play, sitting, player=player)
        sitting = ask_bot(bots[player], hand, hand.turn or 0, move_seed(seed, number), make_move)
        number += 1
    return sitting


def _as_bots(bots: object, count: int) -> tuple[Bot, ...]:
    return tuple([as_bot(bot, "each bot") for bot in checks.check_sequence(bots, "bots", count)])
