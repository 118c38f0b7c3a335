"""Moves, hands and games. Hands played at random, from the shuffle to the end, race the peers.

The loops in Python get their random numbers ready made, so that `random` is not what is timed.
"""

import functools
import operator
import random
from collections import deque

import pyspiel
from rlcard.games.gin_rummy.game import GinRummyGame

import ginrummy as gin
from benchmarks.measuring import Work, each, mapped, sized, timed
from benchmarks.samples import LONG_GAME, ends, games, sittings, swap, swapped
from ginrummy import records, rummy

# Cloning this takes a hundredth of the time of `new_initial_state`, which builds tables.
UNDEALT = pyspiel.load_game("gin_rummy").new_initial_state()
DRAW_STOCK = pyspiel.gin_rummy.DRAW_STOCK_ACTION
HANDS = 50


def ours(seeds, choices, game=gin):
    for seed in seeds:
        state = game.deal(seed=seed)
        while legal := game.legal_actions(state):
            state = game.apply(state, legal[next(choices) % len(legal)])


def with_views(seeds, choices):
    for seed in seeds:
        state = gin.deal(seed=seed)
        while not state.is_over:
            legal = gin.view(state, state.turn).legal_actions
            state = gin.apply(state, legal[next(choices) % len(legal)])


def spiel_from_python(seeds, choices):
    """Use its unchecked move, and a shuffled list in place of its slower chance outcomes."""
    rng = random.Random(seeds[0])
    for _ in seeds:
        state, deck = UNDEALT.clone(), rng.sample(range(52), 52)
        for _ in range(21):
            state.apply_action(deck.pop())
        while legal := state.legal_actions():
            action = legal[next(choices) % len(legal)]
            state.apply_action(action)
            if action == DRAW_STOCK:
                state.apply_action(deck.pop())


def spiel_in_cpp(seeds):
    """Play each hand in one call, with no Python in the loop."""
    bots = [pyspiel.make_uniform_random_bot(player, seeds[player]) for player in (0, 1)]
    for seed in seeds:
        state = UNDEALT.clone()
        pyspiel.evaluate_bots(state, bots, seed)
        yield state


def rlcard(seeds, choices):
    """Drive its game, and not its environment, which also encodes each observation."""
    game = GinRummyGame()
    game.np_random.seed(seeds[0])
    for _ in seeds:
        game.init_game()
        while legal := game.judge.get_legal_actions():
            game.step(legal[next(choices) % len(legal)])


def per_decision(play, hands=HANDS):
    """Time some hands, and divide by the choices that they used."""

    def timer(seed):
        rng = random.Random(seed)
        numbers = [rng.getrandbits(29) for _ in range(1_000 * hands)]
        choices = iter(numbers)
        seconds, _ = timed(play, range(seed * hands, (seed + 1) * hands), choices)
        return seconds / (len(numbers) - operator.length_hint(choices))

    return timer


def fastest_spiel(seed):
    seeds = range(seed * HANDS, (seed + 1) * HANDS)
    seconds, _ = timed(deque, spiel_in_cpp(seeds), 0)
    # The same hands again, so that counting their decisions is not timed.
    decisions = sum(move.player >= 0 for end in spiel_in_cpp(seeds) for move in end.full_history())
    return min(seconds / decisions, per_decision(spiel_from_python)(seed))


def steps(seed):
    """List each state of some hands, with its next move."""
    hands = ends(seed)
    return [pair for h in hands for pair in zip(records.replay(h), h.history, strict=False)]


def served(sitting):
    """Make a move as a server does, and both players' views."""
    player = sitting.to_move[0]
    after = gin.play(sitting, gin.game_view(sitting, player).hand.legal_actions[0], player=player)
    return gin.game_view(after, 1 - player)


def tallied(seed, hands):
    game = gin.new_game(LONG_GAME, seed=seed)
    for number in range(hands):
        game = gin.add_tally(game, number % 2, 3, 8)
    return [game] * 50


def remembered(seed, turns):
    return [
        (next(iter(records.replay(state))).hands[0], list(map(str, state.history)), state.upcard)
        for state in swapped(seed, turns)
    ]


def seen(seed, turns):
    return [gin.view(state, 0) for state in swapped(seed, turns)]


RNG = random.Random(0)
PEERS = {"OpenSpiel": fastest_spiel, "RLCard": per_decision(rlcard, 10)}
APPLY = each(lambda step: gin.apply(*step), steps)
REPLAY = {"`replay`": each(lambda state: list(records.replay(state)), swapped)}

WORK = [
    Work("moves", "random play, each decision", per_decision(ours), PEERS, lead=2),
    Work("views", "the same, with a `view`", per_decision(with_views), PEERS, lead=1.3),
    Work(
        "typed",
        "`apply` of text",
        each(lambda step: gin.apply(*step), mapped(lambda step: (step[0], str(step[1])), steps)),
        {"an action": APPLY},
    ),
    Work(
        "turn",
        "turn 19, with its two views",
        **sized(lambda state: swap(state, RNG), lambda *size: swapped(*size) * 50, 19),
        beside={"`apply`": APPLY},
        growth=1.5,
    ),
    Work(
        "view_from",
        "`view_from` of 19 turns",
        **sized(lambda told: gin.view_from(*told[:2], upcard=told[2]), remembered, 19),
        beside=REPLAY,
    ),
    Work(
        "sample_state",
        "`sample_state` of the same",
        **sized(lambda view: gin.sample_state(view, RNG), seen, 19),
        beside=REPLAY,
    ),
    Work(
        "sitting",
        "`play` in hand 6, with two `game_view`s",
        **sized(served, lambda *size: sittings(*size) * 10, 6),
        beside={"`apply`": APPLY},
    ),
    Work(
        "pad",
        "`add_tally` after 20 hands",
        **sized(lambda game: gin.add_tally(game, 0, 3, 21), tallied, 20),
        beside={"`tally`": each(lambda count: gin.tally(3, count), lambda _: range(4, 90))},
        growth=1.5,
    ),
    Work(
        "settle",
        "`settle` of six hands",
        **sized(lambda game: gin.settle(gin.end_game(game, winner=0)), games, 6),
        beside={"`str` of the game": each(str, games)},
    ),
    Work(
        "rummy",
        "Basic Rummy's random play, each decision",
        per_decision(functools.partial(ours, game=rummy), 8),
        {"Gin's": per_decision(ours)},
    ),
]
