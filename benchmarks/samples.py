"""Hands and games to work on, each made from a seed by the bots."""

import functools
import random

import ginrummy as gin
from ginrummy import arena, bots, records

GREEDY = [bots.greedy_bot] * 2
LONG_GAME = gin.RuleSet(target=10**6)


@functools.cache
def ends(seed, count=40):
    """List finished hands."""
    deals = [gin.deal(seed=1_000 * seed + number) for number in range(count)]
    return [arena.play_hand(deal, GREEDY, seed=seed) for deal in deals]


def views(seed, count):
    """List a view of the seat to move from each of some hands, at a choice halfway through."""
    found = []
    for number, hand in enumerate(ends(seed)[:count]):
        states = [state for state in records.replay(hand) if len(gin.legal_actions(state)) > 1]
        states = [state for state in states if (state.phase == "discard") == number % 2]
        state = states[len(states) // 2]
        found.append(gin.view(state, state.turn))
    return found


def move(sitting, rng):
    player = sitting.to_move[0]
    action = bots.greedy_bot(gin.game_view(sitting, player).hand, rng)
    return gin.play(sitting, action, player=player)


@functools.cache
def sittings(seed, hand=6):
    """List a sitting after each of the first eight moves of a hand, as a server would hold it."""
    sitting, rng = gin.sit_down(gin.new_game(LONG_GAME, seed=seed)), random.Random(seed)
    while len(sitting.game.hands) < hand - 1:
        sitting = move(sitting, rng)
    return [sitting := move(sitting, rng) for _ in range(8)]


def games(seed, hands=6):
    return [sitting.game for sitting in sittings(seed, hands + 1)[:1]] * 5


def game_views(seed, hand=6):
    return [gin.game_view(sitting, sitting.to_move[0]) for sitting in sittings(seed, hand)]


def swap(state, rng):
    """Play a turn that leaves the stock alone: take the discard, and throw some card."""
    state = gin.apply(state, gin.view(state, state.turn).legal_actions[-1])
    return gin.apply(state, gin.view(state, state.turn).legal_actions[rng.randrange(10)])


@functools.cache
def swapped(seed, turns=19):
    """List hands in which the players have only swapped discards."""
    rng, states = random.Random(seed), [gin.deal(seed=100 * seed + number) for number in range(10)]
    for _ in range(turns):
        states = [swap(state, rng) for state in states]
    return states
