"""Fit the model of the opponent, and print the weights for src/ginrummy/_search/model.py.

It is fitted to expert_bot's hands. Each step in building a true hand is a choice among options,
and the weights make the true choices likeliest.
The deals come from `deal(seed=...)` and the measurements' from `new_game`, so they differ.
"""

import random
import textwrap
from concurrent.futures import ProcessPoolExecutor

import numpy as np

import ginrummy as gin
from ginrummy._cards.masks import indices
from ginrummy._search.clues import LONGEST_MELD, Clues
from ginrummy.bots import expert_bot
from scripts import jobs

NAMES = "MELD", "TAKEN_UNMATCHED", "NO_MORE_MELDS", "UNMATCHED"
SHARE = 0.15  # Of a hand's positions, which are much alike.
PENALTY = 1.0  # On the square of each weight, so that what never happened stays possible.


def positions(seed):
    """Play a hand between experts, and list some of the mover's views with the other's cards."""
    rng, found = random.Random(seed), []
    rules, scores = rng.choice([gin.STANDARD, gin.EAAI]), (rng.randrange(75), rng.randrange(75))
    state = gin.deal(rules, seed=seed, dealer=seed % 2, scores=scores)
    while state.knocker is None and not state.is_over:
        view = gin.view(state, state.turn)
        if rng.random() < SHARE:
            found.append((view, state.hands[1 - state.turn]))
        state = gin.apply(state, expert_bot(view, rng))
    return found


def short_melds(hand):
    for meld in gin.arrange(hand).melds:
        cards = list(meld)
        while len(cards) > LONGEST_MELD:
            yield gin.CardSet(cards[:3]).mask
            del cards[:3]
        yield gin.CardSet(cards).mask


def meld_choices(clues, hand, rng):
    """Yield the options of each choice of a meld, as rows, and which was chosen.

    A row has the terms of a meld, of an unmatched taken card and of stopping, side by side.
    """
    melds = list(short_melds(hand))
    rng.shuffle(melds)
    no_meld, no_card, no_stop = ((0,) * width for width in widths(clues))
    rows = {meld: clues.meld(meld) + no_card + no_stop for meld in clues.melds}
    placed, unmatched = 0, clues.size

    def choice(card, chosen, other):
        fits = [m for m in rows if m & card and not m & placed]
        fits = [m for m in fits if (m | placed | clues.known).bit_count() <= clues.size]
        return np.array([other, *map(rows.get, fits)], "f4"), [0, *fits].index(chosen)

    for card in indices(clues.known):
        if not placed >> card & 1:
            chosen = next((meld for meld in melds if meld >> card & 1), 0)
            yield choice(1 << card, chosen, no_meld + clues.taken_unmatched(card) + no_stop)
            placed, unmatched = placed | (chosen or 1 << card), unmatched - chosen.bit_count()
    for chosen in [*(meld for meld in melds if not meld & placed), 0]:
        yield choice(-1, chosen, no_meld + no_card + clues.no_more_melds(unmatched))
        placed, unmatched = placed | chosen, unmatched - chosen.bit_count()


def card_choices(clues, hand, rng):
    """Yield the options of each choice of an unmatched card, and which was chosen."""
    melded, solver = sum(short_melds(hand)), clues.solver
    unmatched = clues.size - melded.bit_count()
    rows = {card: clues.unmatched(card, unmatched) for card in indices(clues.unseen)}
    held = melded | clues.known
    rest = indices(hand.mask & ~held)
    for chosen in rng.sample(rest, len(rest)):
        count = solver.deadwood(held)
        fits = [c for c in rows if solver.deadwood(held | 1 << c) == count + solver.values[c]]
        options = [(*rows[c], not clues.links.near[c] & (held ^ melded)) for c in fits]
        yield np.array(options, "f4"), fits.index(chosen)
        held |= 1 << chosen


def widths(clues):
    meld = next(iter(clues.melds))
    return len(clues.meld(meld)), len(clues.taken_unmatched(0)), len(clues.no_more_melds(0))


def fit(choices):
    """Fit a conditional logit by Newton's method."""
    rows = np.concatenate([options for options, _ in choices]).astype(float)
    sizes = np.array([len(options) for options, _ in choices])
    starts = sizes.cumsum() - sizes
    observed = rows[starts + [chosen for _, chosen in choices]].sum(0)
    weights = np.zeros(rows.shape[1])
    for _ in range(60):
        odds = np.exp(rows @ weights)
        weighted = rows * (odds / np.add.reduceat(odds, starts).repeat(sizes))[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ rows - means.T @ means + PENALTY * np.eye(len(weights))
        step = np.linalg.solve(curvature, observed - means.sum(0) - PENALTY * weights)
        weights += step / max(1, abs(step).max())
        if abs(step).max() < 0.005:
            break
    return weights


def fit_model(found):
    """Map each name in `model.py` to its weights."""
    rng, melds, cards = random.Random(0), [], []
    for view, hand in found:
        clues = Clues(view)
        if clues.melds:
            melds += meld_choices(clues, hand, rng)
            cards += card_choices(clues, hand, rng)
            cuts = np.cumsum(widths(clues))[:-1]
    *unmatched, unpaired = fit(cards)
    rows = [*np.split(fit(melds), cuts), unmatched]
    return dict(zip(NAMES, rows, strict=True)) | {"UNPAIRED": unpaired}


def print_weights(fitted):
    for name in NAMES:
        text = "".join(f"{weight:.2f}, " for weight in fitted[name])
        print(f"{name} = (", textwrap.indent(textwrap.fill(text, 96), " " * 4), ")", sep="\n")
    print(f"UNPAIRED = {fitted['UNPAIRED']:.2f}")


def main():
    parser = jobs.parser(__doc__)
    parser.add_argument("--deals", type=jobs.positive, default=2000)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        hands = list(pool.map(positions, range(options.deals), chunksize=20))
    print_weights(fit_model([position for hand in hands for position in hand]))


if __name__ == "__main__":
    main()
