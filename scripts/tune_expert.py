"""Make weights for the expert from plain starting values, and compare them with those it has.

First it fits the two regressions that estimate the opponent's cards. Then it plays each deal
twice, with every other weight nudged at random and then the opposite way, and steps toward the
side that did better (SPSA). It prints the weights for src/ginrummy/_search/weights.py.

Its deals come from `deal(seed=...)`, and a duel's from `new_game`, so no deal that is tuned on is
ever measured on.
"""

import functools
import random
from concurrent.futures import ProcessPoolExecutor

import attrs

import ginrummy as gin
from ginrummy import arena
from ginrummy._search.appraisal import Appraiser
from ginrummy._search.ranking import rank
from ginrummy._search.reading import behaviour_in, card_clues, dot, hand_clues, read
from ginrummy._search.stakes import Payoffs
from ginrummy._search.weights import TUNED, Weights
from ginrummy.bots import expert_bot, greedy_bot
from scripts import jobs

RULES = gin.EAAI
# Each group of weights, with its plain starting value and the size of a nudge.
GROUPS = {
    "stuck_card draws long_shot outs extensions danger danger_late": (5.0, 2.0),
    "gin lead": (1.0, 0.25),
    "caught caught_late stuck_point worst_card layoff near_gin_outs near_gin_extensions further "
    "knock knock_floor withheld thrown_high take_danger knocker_ends patient_ends improving "
    "their_improving after_layoffs": (0.5, 0.15),
    "draws_late take take_late take_melding knocker": (0.0, 0.7),
    "near_gin danger_point knocker_turn": (0.0, 0.05),
}
STARTS = {name: start for names, (start, _) in GROUPS.items() for name in names.split()}
NUDGES = {name: nudge for names, (_, nudge) in GROUPS.items() for name in names.split()}
NAMES = [field.name for field in attrs.fields(Weights) if field.type is float]
PLAIN = Weights(**STARTS, holds=(0.0,) * len(TUNED.holds), deadwood=(0.0,) * len(TUNED.deadwood))
SELF_PLAY = 0.2  # The share of deals played against the expert, and not against greedy_bot.
STEP = 0.08  # In nudges for each point by which one side did better, over the root of the deals.
FIT_STEP = 0.01
BATCH = 50
LEAST = 0.01  # A weight that starts above 0 stays there.


@attrs.frozen
class Expert:
    """The expert, with other weights."""

    weights: Weights

    def __call__(self, view, rng):
        moves = view.legal_actions
        if len(moves) == 1:
            return moves[0]
        return next(iter(rank(view, Appraiser(view, self.weights))))


def moved(weights, direction, size):
    changes = {n: getattr(weights, n) + size * direction[n] * NUDGES[n] for n in NAMES}
    return attrs.evolve(
        weights, **{n: max(LEAST, value) if STARTS[n] else value for n, value in changes.items()}
    )


def trial(weights, seed):
    """Choose a direction, and find by how much it beats its opposite on one deal."""
    rng = random.Random(seed)
    direction = {name: rng.choice((-1, 1)) for name in NAMES}
    opponent = Expert(weights) if rng.random() < SELF_PLAY else greedy_bot
    scores = rng.randrange(RULES.target), rng.randrange(RULES.target)
    state = gin.deal(RULES, seed=seed, dealer=seed % 2, scores=scores)
    gain = Payoffs(RULES, state.upcard, state.knock_limit, 0, scores, PLAIN.lead).gain
    lead = 0.0
    for sign in (1, -1):
        bots = Expert(moved(weights, direction, sign)), opponent
        result = gin.score(arena.play_hand(state, bots, seed=seed))
        lead += sign * gain(result.points if result.winner == 0 else -result.points)
    return direction, lead


def tune_play(weights, seeds, map_over=map):
    for start in range(0, len(seeds), BATCH):
        step = STEP / len(seeds) ** 0.5 * (1 - start / len(seeds))
        trials = map_over(functools.partial(trial, weights), seeds[start : start + BATCH])
        for direction, lead in trials:
            weights = moved(weights, direction, step * lead)
    return weights


def fit_reading(weights, seeds):
    """Descend the gradient, at each of the expert's turns, toward what the opponent holds."""
    for done, seed in enumerate(seeds):
        step, rng = FIT_STEP * (1 - done / len(seeds)), random.Random(seed)
        bots = Expert(weights), rng.choice([Expert(weights), greedy_bot])
        state = gin.deal(RULES, seed=seed, dealer=seed % 2)
        while state.knocker is None and not state.is_over:
            view = gin.view(state, state.turn)
            if state.turn == 0:
                weights = fit_view(weights, view, state.hands[1], step)
            state = gin.apply(state, bots[state.turn](view, rng))
    return weights


def fit_view(weights, view, theirs, step):
    reading, seen = read(view, weights), behaviour_in(view)
    clues = card_clues(view, seen)
    # The chances are scaled to a known total, so only a clue's distance from its mean counts.
    spread = {card: reading.holds[card] * (1 - reading.holds[card]) for card in clues}
    misses = [(theirs.mask >> card & 1) - reading.holds[card] for card in clues]
    holds = []
    for weight, column in zip(weights.holds, zip(*clues.values(), strict=True), strict=True):
        mean = dot(list(spread.values()), column) / (sum(spread.values()) or 1)
        holds.append(weight + step * dot(misses, [clue - mean for clue in column]))
    miss = gin.deadwood(theirs) * len(reading.counts) / sum(reading.counts) - 1
    terms = zip(weights.deadwood, hand_clues(view.rules, seen), strict=True)
    deadwood = [weight + step / 10 * miss * clue for weight, clue in terms]
    return attrs.evolve(weights, holds=tuple(holds), deadwood=tuple(deadwood))


def main():
    parser = jobs.parser(__doc__)
    parser.add_argument("--deals", type=jobs.positive, default=20_000, help="to tune by play")
    parser.add_argument("--games", type=jobs.positive, default=400, help="in each comparison")
    options = parser.parse_args()
    weights = fit_reading(PLAIN, range(options.deals // 20))
    with ProcessPoolExecutor(options.jobs) as pool:
        weights = tune_play(weights, range(options.deals), functools.partial(pool.map, chunksize=5))
        for name in NAMES:
            print(f"{name} = {getattr(weights, name):.3g}")
        for name in ("holds", "deadwood"):
            print(f"{name} = {tuple(round(term, 3) for term in getattr(weights, name))}")
        for name, bot, opponent in (
            ("New", Expert(weights), greedy_bot),
            ("New", Expert(weights), expert_bot),
            ("Plain", Expert(PLAIN), greedy_bot),
        ):
            duel = arena.duel(bot, opponent, RULES, games=options.games, seed=2021, executor=pool)
            print(f"\n{name} weights: {duel}", flush=True)


if __name__ == "__main__":
    main()
