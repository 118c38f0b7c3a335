"""The bots and the analysis."""

import functools
import itertools
import random

import ginrummy as gin
from benchmarks.measuring import Work, each, mapped, timed
from benchmarks.playing import ours
from benchmarks.samples import GREEDY, views
from ginrummy import analysis, arena, bots, records
from ginrummy._search import playout

RNG = random.Random(0)


class PaysForLowCounts(gin.RuleSet):
    def score_showdown(self, result, upcard):
        is_low = result.outcome == "knock" and result.knocker_deadwood <= 3
        return result.with_line("low count", 5) if is_low else result


def some(count):
    return functools.partial(views, count=count)


def game_of(bot, count):
    def seeds(seed):
        return range(seed * count, (seed + 1) * count)

    return each(lambda seed: arena.play_game(gin.STANDARD, [bot, bot], seed=seed), seeds)


def replay_games(seed):
    hands = [h.state for h in arena.play_game(gin.STANDARD, GREEDY, seed=seed).hands]
    return timed(lambda: [list(records.replay(hand)) for hand in hands])[0]


def in_a_loop(function):
    return each(lambda view: function(view, RNG), lambda seed: views(seed, 1) * 100)


def play_out(view, moves, guesses):
    if hasattr(playout, "playouts_for"):  # As it was in the baseline.
        deals = map(playout.playouts_for(view, RNG).sample, itertools.repeat(RNG, guesses))
        return [[play(move) for move in moves] for play in deals]
    return playout.Playouts(view).play([(move,) for move in moves], guesses, RNG)


def playouts(guesses, seed):
    """Play out the expert's two best moves on the same guesses, at a draw and at a discard."""
    choices = [(view, list(bots.rank_moves(view))[:2], guesses) for view in views(seed, 2)]
    return timed(lambda: [play_out(*choice) for choice in choices])[0] / (4 * guesses)


def random_hands(seed):
    choices = iter(functools.partial(random.Random(seed).getrandbits, 29), None)
    return timed(ours, range(50 * seed, 50 * seed + 50), choices)[0] / 50


def finished(seed):
    return [arena.play_hand(gin.deal(seed=seed), [bots.level(3), bots.expert_bot], seed=seed)]


def under_a_house_rule(seed):
    """Give one seat's view of the first turns of a hand."""
    players = [bots.level(3), bots.expert_bot]
    hand = arena.play_hand(gin.deal(PaysForLowCounts(), seed=seed), players, seed=seed)
    return [gin.view(list(records.replay(hand))[:12][-1], 0)]


def ranks(make):
    """Time the expert on each decision that a review of the same hands or views would judge."""

    def timer(seed):
        (hand,) = make(seed)
        seats = [hand.seat] if isinstance(hand, gin.PlayerView) else [0, 1]
        states = records.replay(hand if len(seats) == 2 else gin.sample_state(hand, RNG))
        seen = [gin.view(state, state.turn) for state in states if state.turn in seats]
        return timed(lambda: [bots.rank_moves(view) for view in seen])[0]

    return {"`rank_moves` of each": timer}


def review(make):
    return each(lambda played: analysis.review(played, seed=1), make)


def evaluate(samples, make):
    return each(lambda known: analysis.evaluate(known, samples=samples, seed=1), make)


POSITIONS = mapped(analysis.Position.of, some(2))
RANK = {"`rank_moves`": each(bots.rank_moves, some(6))}
SAMPLE_STATE = {"`sample_state`": in_a_loop(gin.sample_state)}
RANDOM_HAND = {"a random hand": random_hands}

WORK = [
    Work(
        "greedy", "a game of `greedy_bot`s", game_of(bots.greedy_bot, 1), {"`replay`": replay_games}
    ),
    Work("level", "a game of `level(3)`s", game_of(bots.level(3), 1), {"`replay`": replay_games}),
    Work(
        "expert",
        "a game of `expert_bot`s",
        game_of(bots.expert_bot, 1),
        {"`greedy_bot`s": game_of(bots.greedy_bot, 1)},
        gain=1.4,
        rounds=9,
    ),
    Work(
        "search",
        "a move of `SearchBot()`",
        each(lambda view: bots.SearchBot()(view, RNG), some(6)),
        RANK,
        rounds=7,
    ),
    Work(
        "position",
        "`Position.parse`",
        each(
            analysis.Position.parse, mapped(lambda view: str(analysis.Position.of(view)), some(10))
        ),
        SAMPLE_STATE,
    ),
    Work(
        "sample",
        "`analysis.sample`, in a loop",
        in_a_loop(analysis.sample),
        SAMPLE_STATE,
        gain=3,
        rounds=9,
    ),
    Work("outs", "`outs`", each(analysis.outs, some(6)), RANK),
    Work(
        "opponent_cards", "`opponent_cards`", each(analysis.opponent_cards, some(2)), RANK, rounds=9
    ),
    Work(
        "explain",
        "`explain` of the expert's move",
        each(
            lambda pair: analysis.explain(*pair),
            mapped(lambda v: (v, bots.expert_bot(v, RNG)), some(4)),
        ),
        RANK,
        rounds=9,
    ),
    Work(
        "playouts", "a play-out", functools.partial(playouts, 1_000), RANDOM_HAND, gain=40, rounds=7
    ),
    Work(
        "playouts_plain",
        "the same, plain",
        functools.partial(playouts, 300),
        RANDOM_HAND,
        rounds=7,
        plain=True,
    ),
    Work(
        "evaluate",
        "`evaluate` with 1,000 samples",
        evaluate(1_000, some(2)),
        RANK,
        large=evaluate(10_000, some(2)),
        gain=20,
        rounds=5,
    ),
    Work(
        "evaluate_position", "`evaluate` of a `Position`", evaluate(200, POSITIONS), RANK, rounds=5
    ),
    Work("review", "`review` of a hand", review(finished), ranks(finished), gain=12, rounds=5),
    Work(
        "review_plain",
        "`review` of six decisions under a `score_showdown`, plain",
        review(under_a_house_rule),
        ranks(under_a_house_rule),
        gain=3,
        rounds=3,
        plain=True,
    ),
]
