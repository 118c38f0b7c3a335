"""Plays pairs of games, here or on an executor, and adds them up."""

import contextlib
import functools
import pickle
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor

import attrs

import ginrummy as gin
from ginrummy import STANDARD, GinRummyError, Outcome, RuleSet
from ginrummy._base import checks
from ginrummy._base.seeds import as_seed, derive
from ginrummy.arena._play import MAX_HANDS, as_bot, name_of, play_game
from ginrummy.arena._result import DuelResult
from ginrummy.bots import Bot

# Enough chunks that no worker idles long at the end, and few enough to cost nothing to send.
_CHUNKS = 256


@attrs.frozen
class _Totals:
    """Whole numbers only, so that the order in which they are added can't matter."""

    pairs: Counter[int] = attrs.Factory(Counter)
    points: Counter[int | None] = attrs.Factory(Counter)
    endings: Counter[tuple[int | None, Outcome]] = attrs.Factory(Counter)

    def add(self, other: "_Totals") -> None:
        self.pairs.update(other.pairs)
        self.points.update(other.points)
        self.endings.update(other.endings)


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
    With four players, each bot plays both partners of a side.

    Args:
        a: The bot that the result speaks of.
        b: Its opponent.
        rules: For two or four players.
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
    if (sides := len(gin.new_game(rules).side_names)) != 2:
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
    totals = _Totals()
    with contextlib.closing(_run(play, chunks, executor)) as results:
        for chunk in results:
            totals.add(chunk)
            if progress is not None:
                progress(2 * totals.pairs.total(), games)
    return DuelResult(
        names=(name_of(a), name_of(b)),
        seed=seed,
        pairs=(totals.pairs[0], totals.pairs[1], totals.pairs[2]),
        points=(totals.points[0], totals.points[1]),
        endings=tuple(
            (winner, outcome, count)
            for winner in (0, 1, None)
            for outcome in Outcome
            if (count := totals.endings[winner, outcome])
        ),
    )


def _run(
    play: Callable[[range], _Totals], chunks: Sequence[range], executor: Executor | None
) -> Generator[_Totals, None, None]:
    """Yield each chunk's totals in order, so that every executor raises the same error first."""
    if executor is None:
        yield from map(play, chunks)
        return
    if not isinstance(executor, Executor):
        expected = "a concurrent.futures.Executor (from Dask, client.get_executor()), or None"
        raise checks.wrong("executor", expected, executor)
    if isinstance(executor, ProcessPoolExecutor):
        _check_pickles(play)
    futures = []
    try:
        for chunk in chunks:
            futures.append(executor.submit(play, chunk))
        for future in futures:
            yield future.result()
    finally:
        for future in futures:
            future.cancel()


def _check_pickles(work: object) -> None:
    try:
        pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise GinRummyError(
            f"a process pool must pickle the bots and the rules, and can't: {error}. "
            "Define them at the top level of a module.",
            argument="executor",
        ) from error


def _play_pairs(
    bots: tuple[Bot, Bot], rules: RuleSet, seed: int, max_hands: int, numbers: range
) -> _Totals:
    totals = _Totals()
    for number in numbers:
        game_seed, wins = derive(seed, f"duel/{number}"), 0
        for side in (0, 1):  # The side that `a` plays.
            seated = [bots[(player + side) % 2] for player in range(rules.players)]
            game = play_game(rules, seated, seed=game_seed, max_hands=max_hands)
            wins += gin.settle(game).winner == side
            for hand in game.hands:
                winner = None if hand.winner is None else (hand.winner + side) % 2
                totals.points[winner] += hand.result.points
                totals.endings[winner, hand.result.outcome] += 1
        totals.pairs[wins] += 1
    return totals
