"""Plays pairs of games, here or on an executor, and adds them up."""

from __future__ import annotations

import contextlib
import functools
import operator
import uuid
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor

import ginrummy as gin
from ginrummy import STANDARD, GinRummyError, Outcome, RuleSet
from ginrummy._asking import MAX_HANDS, as_bot, name_of
from ginrummy._base import checks
from ginrummy._base.seeds import as_seed, derive
from ginrummy._pools import check_executor, results_in_order
from ginrummy.arena._play import play_game
from ginrummy.arena._result import DuelResult, GameResult
from ginrummy.bots import Bot

# Enough chunks that no worker idles long at the end, and few enough to cost nothing to send.
_CHUNKS = 256

_Endings = Counter[tuple[int | None, Outcome]]
"""How many hands had each winner and outcome."""


def duel(
    a: Bot,
    b: Bot,
    rules: RuleSet = STANDARD,
    *,
    games: int,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    max_hands: int = MAX_HANDS,
) -> DuelResult:
    """Measure one bot against another, in pairs of games.

    The two games of a pair have the same decks in the same order, and the bots change seats.
    With teams, each bot plays for every player of its side. In a Chouette, each plays one game
    alone and one as the team.

    Args:
        a: The bot that the result speaks of.
        b: Its opponent.
        rules: Any that have two sides.
        games: An even number.
        seed: Fixes every deal and choice. A longer duel begins with a shorter one's games.
        executor: Where to play, in chunks. The result is the same with any, or none.
        progress: Called in this thread after each chunk, with the games done and ``games``.
        max_hands: As for :func:`play_game`.

    Raises:
        BotError: A bot raised, or moved illegally.
        GinRummyError: An argument is wrong, or a game is not over after ``max_hands``.

    Examples:
        >>> from ginrummy.bots import greedy_bot, random_bot
        >>> result = arena.duel(greedy_bot, random_bot, gin.EAAI, games=10, seed=7)
        >>> result.win_rate, round(result.interval[0], 2)
        (1.0, 0.6)
    """
    bots, seed = (as_bot(a, "a"), as_bot(b, "b")), as_seed(seed)
    if (sides := len(gin.new_game(rules).sides)) != 2:
        message = f"a duel has two sides, and these rules have {sides}. Use play_game()."
        raise GinRummyError(message, option="players", sides=sides)
    games = checks.check_int(games, "games", 2)
    if games % 2:
        raise checks.wrong("games", "even, as each deal is played from both seats", games)
    if progress is not None and not callable(progress):
        raise checks.wrong("progress", "a callable (done, games), or None", progress)
    max_hands = checks.check_int(max_hands, "max_hands", 1, None)

    pairs = range(games // 2)
    size = -(-len(pairs) // _CHUNKS)
    chunks = [pairs[start : start + size] for start in pairs[::size]]
    play = functools.partial(_play_pairs, bots, rules, seed, max_hands)
    check_executor(executor, play, "the bots and the rules")
    # Dask reuses the result of an equal call, though a bot may have read a newer checkpoint since.
    jobs = ((chunk, uuid.uuid4().hex) for chunk in chunks)
    results: list[GameResult] = []
    endings = _Endings()
    with contextlib.closing(results_in_order(executor, play, jobs)) as played:
        for more_results, more_endings in played:
            results += more_results
            endings += more_endings
            if progress is not None:
                progress(len(results), games)
    wins = [game.winner == 0 for game in results]
    pairs_by_wins = Counter(map(operator.add, wins[::2], wins[1::2]))
    return DuelResult(
        names=(name_of(a), name_of(b)),
        seed=seed,
        pairs=(pairs_by_wins[0], pairs_by_wins[1], pairs_by_wins[2]),
        points=(sum(game.points[0] for game in results), sum(game.points[1] for game in results)),
        results=tuple(results),
        endings=tuple(
            (winner, outcome, count)
            for winner in (0, 1, None)
            for outcome in Outcome
            if (count := endings[winner, outcome])
        ),
    )


def _play_pairs(
    bots: tuple[Bot, Bot], rules: RuleSet, seed: int, max_hands: int, numbers: range, _: str
) -> tuple[list[GameResult], _Endings]:
    results, endings, sides = [], _Endings(), gin.new_game(rules).sides
    for number in numbers:
        game_seed = derive(seed, f"duel/{number}")
        for side, players_of_a in enumerate(sides):
            bot_numbers = [0 if player in players_of_a else 1 for player in range(rules.players)]
            seated = [bots[n] for n in bot_numbers]
            game = play_game(rules, seated, seed=game_seed, max_hands=max_hands)
            points = Counter[int | None]()
            for hand in game.hands:
                winner = None if hand.winner is None else bot_numbers[hand.winner]
                points[winner] += hand.result.points
                endings[winner, hand.result.outcome] += 1
            settlement = gin.settle(game)
            results.append(
                GameResult(
                    seed=game_seed,
                    side=side,
                    winner=int(settlement.winner != side),
                    hands=len(game.hands),
                    points=(points[0], points[1]),
                    totals=(settlement.totals[side], settlement.totals[1 - side]),
                )
            )
    return results, endings
