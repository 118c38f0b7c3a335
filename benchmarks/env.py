"""Random steps of the environment, each with its observation and mask, raced against OpenSpiel.

Both sides choose their move from the mask, in the same way, and deal inside the timed part.
"""

import functools
import random

import numpy as np
from open_spiel.python.observation import make_observation

from benchmarks.measuring import Work
from benchmarks.playing import DRAW_STOCK, UNDEALT, per_decision
from ginrummy import bots
from ginrummy.env import SingleAgentEnv, env

HANDS = 20
SOLO = SingleAgentEnv(opponent=bots.random_bot)
TABLE = env()
OBSERVER = make_observation(UNDEALT.get_game())


def choose(mask, choices):
    (legal,) = mask.nonzero()
    return int(legal[next(choices) % len(legal)])


def ours(seeds, choices):
    for seed in seeds:
        TABLE.reset(seed=seed)
        for _ in TABLE.agent_iter():
            seen, _, terminated, truncated, _ = TABLE.last()
            if terminated or truncated:
                break
            TABLE.step(choose(seen["action_mask"], choices))


def solo(seeds, choices):
    for seed in seeds:
        SOLO.reset(seed=seed)
        while not any(SOLO.step(choose(SOLO.action_masks(), choices))[2:4]):
            pass


def spiel(observe, seeds, choices):
    """Use its unchecked move, and a shuffled list in place of its slower chance outcomes."""
    rng = random.Random(seeds[0])
    for _ in seeds:
        state, deck = UNDEALT.clone(), rng.sample(range(52), 52)
        for _ in range(21):
            state.apply_action(deck.pop())
        while not state.is_terminal():
            _, mask = observe(state)
            action = choose(mask, choices)
            state.apply_action(action)
            if action == DRAW_STOCK:
                state.apply_action(deck.pop())


def from_lists(state):
    """Observe in OpenSpiel's usual way, which gives lists."""
    observation = np.array(state.observation_tensor(), np.float32)
    return observation, np.array(state.legal_actions_mask(), np.int8)


def from_observer(state):
    """Observe in its fastest way, which writes straight into an array."""
    OBSERVER.set_from(state, state.current_player())
    return OBSERVER.tensor.copy(), np.frombuffer(bytearray(state.legal_actions_mask()), np.int8)


PEERS = {
    "OpenSpiel's lists": per_decision(functools.partial(spiel, from_lists), HANDS),
    "its `make_observation`": per_decision(functools.partial(spiel, from_observer), HANDS),
}

WORK = [
    Work("env", "a step of `env`", per_decision(ours, HANDS), PEERS, gain=1.2),
    Work(
        "solo",
        "a step of `SingleAgentEnv`, and a random reply",
        per_decision(solo, HANDS),
        {"`env`": per_decision(ours, HANDS)},
    ),
]
