"""Tune the expert's weights by play, and print them for src/ginrummy/bots/_weights.py.

`play` plays each deal twice, with every weight nudged at random and then the opposite way, and
steps toward the side that did better (SPSA). One deal seen little: allow 100,000 or more.
`reading` fits the two regressions that estimate the opponent's cards: allow 5,000 deals.

Both start from the weights in use. Their deals come from `deal(seed=...)`, and a duel's from
`new_game`, so no deal that is tuned on is ever measured on.
"""

import functools
import random
from concurrent.futures import ProcessPoolExecutor

import attrs

import ginrummy as gin
from ginrummy import arena
from ginrummy.bots import _reading, expert_bot, greedy_bot
from ginrummy.bots._appraisal import Appraiser
from ginrummy.bots._expert import rank
from ginrummy.bots._stakes import Payoffs
from ginrummy.bots._weights import TUNED, Weights
from scripts import jobs

RULES = gin.EAAI
NAMES = [field.name for field in attrs.fields(Weights) if field.type is float]
NUDGES = {name: max(0.05, 0.3 * abs(getattr(TUNED, name))) for name in NAMES}
SELF_PLAY = 0.2  # The share of deals played against the expert, and not against greedy_bot.
STEP = 1e-4  # In nudges, for each point by which one side did better.
FIT_STEP = 0.004
BATCH = 200


def expert_with(weights):
    def bot(view, rng):
        moves = view.legal_actions
        return moves[0] if len(moves) == 1 else next(iter(rank(view, Appraiser(view, weights))))

    return bot


def moved(weights, direction, size):
    changes = {n: getattr(weights, n) + size * direction[n] * NUDGES[n] for n in NAMES}
    return attrs.evolve(weights, **changes)


def trial(weights, seed):
    """Choose a direction, and find by how much it beats its opposite on one deal."""
    rng = random.Random(seed)
    direction = {name: rng.choice((-1, 1)) for name in NAMES}
    opponent = expert_with(weights) if rng.random() < SELF_PLAY else greedy_bot
    scores = rng.randrange(RULES.target), rng.randrange(RULES.target)
    state = gin.deal(RULES, seed=seed, dealer=seed % 2, scores=scores)
    gain = Payoffs(RULES, state.upcard, state.knock_limit, 0, scores, TUNED.lead).gain
    lead = 0.0
    for sign in (1, -1):
        bots = expert_with(moved(weights, direction, sign)), opponent
        result = gin.score(arena.play_hand(state, bots, seed=seed))
        lead += sign * gain(result.points if result.winner == 0 else -result.points)
    return direction, lead


def tune_play(seeds, map_over=map):
    weights = TUNED
    for start in range(0, len(seeds), BATCH):
        step = STEP * (1 - start / len(seeds))
        trials = map_over(functools.partial(trial, weights), seeds[start : start + BATCH])
        for direction, lead in trials:
            weights = moved(weights, direction, step * lead)
    return weights


def fit_reading(seeds, weights=TUNED):
    """Descend the gradient, at each of the expert's turns, toward what the opponent holds."""
    for done, seed in enumerate(seeds):
        step, rng = FIT_STEP * (1 - done / len(seeds)), random.Random(seed)
        bots = expert_bot, rng.choice([expert_bot, greedy_bot])
        state = gin.deal(RULES, seed=seed, dealer=seed % 2)
        while state.knocker is None and not state.is_over:
            view = gin.view(state, state.turn)
            if state.turn == 0:
                weights = fit_view(weights, view, state.hands[1], step)
            state = gin.apply(state, bots[state.turn](view, rng))
    return weights


def fit_view(weights, view, theirs, step):
    reading, seen = _reading.read(view, weights), _reading.behaviour_in(view)
    clues = _reading.card_clues(view, seen)
    # The chances are scaled to a known total, so only a clue's distance from its mean counts.
    spread = {card: reading.holds[card] * (1 - reading.holds[card]) for card in clues}
    misses = [(theirs.mask >> card & 1) - reading.holds[card] for card in clues]
    holds = []
    for weight, column in zip(weights.holds, zip(*clues.values(), strict=True), strict=True):
        mean = _reading.dot(list(spread.values()), column) / (sum(spread.values()) or 1)
        holds.append(weight + step * _reading.dot(misses, [clue - mean for clue in column]))
    miss = gin.deadwood(theirs) * len(reading.counts) / sum(reading.counts) - 1
    terms = zip(weights.deadwood, _reading.hand_clues(view, seen), strict=True)
    deadwood = [weight + step / 10 * miss * clue for weight, clue in terms]
    return attrs.evolve(weights, holds=tuple(holds), deadwood=tuple(deadwood))


def main():
    parser = jobs.parser(__doc__)
    parser.add_argument("part", choices=["play", "reading"])
    parser.add_argument("--deals", type=jobs.positive, required=True)
    parser.add_argument("--first-seed", type=jobs.positive, default=1)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.deals)
    if options.part == "reading":
        weights = fit_reading(seeds)
        for name in ("holds", "deadwood"):
            print(f"{name} = {tuple(round(term, 3) for term in getattr(weights, name))}")
        return
    with ProcessPoolExecutor(options.jobs) as pool:
        weights = tune_play(seeds, functools.partial(pool.map, chunksize=10))
    for name in NAMES:
        print(f"{name} = {getattr(weights, name):.3g}")


if __name__ == "__main__":
    main()
