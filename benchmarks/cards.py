"""The solver, beside the peers' on the same hands. The answers must agree."""

import functools

import numpy as np
from rlcard.games.gin_rummy.utils import melding, utils

import ginrummy as gin
from benchmarks.measuring import Work, each, mapped, timed
from benchmarks.samples import ends
from ginrummy import batch
from tests.peers import spiel

RLCARD_CARDS = {card: utils.card_from_text(str(card).upper()) for card in gin.DECK}


def random_masks(seed, count, size=10, ranks=13):
    """Deal each hand from some ranks in a row. The fewer they are, the more melds compete."""
    rng = np.random.default_rng(seed)
    picks = rng.random((count, 4 * ranks), np.float32).argpartition(size, axis=1)[:, :size]
    lowest = rng.integers(14 - ranks, size=(count, 1))
    return (1 << picks // ranks * 13 + picks % ranks + lowest).sum(axis=1).astype(np.uint64)


def hands(count, size=10, ranks=13):
    return lambda seed: batch.from_masks(random_masks(seed, count, size, ranks))


def for_spiel(hand):
    return sorted(spiel.numbers(hand))


def rlcard_deadwood(hand):
    ways = melding.get_meld_clusters(hand) or [[]]
    return min([utils.get_deadwood_count(hand, melds) for melds in ways])


def spiel_deadwood(make):
    """Time both overloads of `min_deadwood`, so that the faster can count."""

    def timer(seed):
        solve, given = spiel.UTILS.min_deadwood, mapped(for_spiel, make)(seed)
        alone, found = timed(lambda: [solve(hand) for hand in given])
        with_no_card, again = timed(lambda: [solve(hand, None) for hand in given])
        assert found == again == mapped(gin.deadwood, make)(seed)
        return min(alone, with_no_card) / len(given)

    return timer


def peers(make):
    def few(seed):
        return make(seed)[:1_000]

    for_rlcard = mapped(lambda hand: [RLCARD_CARDS[card] for card in hand], few)
    rlcard = each(rlcard_deadwood, for_rlcard, mapped(gin.deadwood, few))
    return {"OpenSpiel": spiel_deadwood(make), "RLCard": rlcard}


def without_each_card(count, size, ranks=13):
    """Time the peers on every hand that a discard leaves, as they have no call for all at once."""
    full = hands(count, size, ranks)
    timers = peers(lambda seed: [hand - card for hand in full(seed) for card in hand])
    return {name: lambda seed, one=one: size * one(seed) for name, one in timers.items()}


def all_discards(hand):
    return list(gin.best_discards(hand).items())


def at_once(count, seed):
    masks = np.concatenate([random_masks([seed, part], 50_000) for part in range(count // 50_000)])
    seconds, found = timed(batch.deadwood, masks)
    assert found[:500].tolist() == [gin.deadwood(hand) for hand in batch.from_masks(masks[:500])]
    return seconds / count


def shown(seed):
    """List the knocker's and the defender's cards in some hands that were knocked."""
    knocked = [hand for hand in ends(seed) if hand.knocker is not None]
    return [(hand.hands[hand.knocker], hand.hands[1 - hand.knocker]) for hand in knocked]


RANDOM, DENSE = hands(5_000), hands(2_000, ranks=5)
COUNTS = mapped(lambda pair: gin.showdown(*pair).deadwood, shown)

WORK = [
    Work(
        "deadwood", "`deadwood` of a `CardSet`", each(gin.deadwood, RANDOM), peers(RANDOM), lead=1.5
    ),
    Work("dense", "the same, dense with melds", each(gin.deadwood, DENSE), peers(DENSE)),
    Work(
        "text",
        "`deadwood` of text",
        each(gin.deadwood, mapped(str, RANDOM)),
        {"a `CardSet`": each(gin.deadwood, RANDOM)},
        gain=4,
    ),
    Work(
        "discards",
        "`best_discards`, all read",
        each(all_discards, hands(2_000, 11)),
        without_each_card(300, 11),
        lead=1.3,
    ),
    Work(
        "crowded",
        "the same, of 20 cards in six ranks",
        each(all_discards, hands(30, 20, 6)),
        {"its `deadwood`": each(gin.deadwood, hands(300, 20, 6))},
    ),
    Work(
        "arrange",
        "`arrange`",
        each(gin.arrange, hands(1_000)),
        {"OpenSpiel": each(spiel.UTILS.best_meld_group, mapped(for_spiel, hands(1_000)))},
    ),
    Work(
        "batch",
        "`batch.deadwood` of 100,000, each",
        functools.partial(at_once, 100_000),
        {"OpenSpiel": spiel_deadwood(RANDOM)},
        large=lambda seed: 10 * at_once(1_000_000, seed),
        lead=25,
        rounds=5,
    ),
    Work(
        "showdown",
        "`showdown` of text",
        each(lambda pair: gin.showdown(*pair), mapped(lambda pair: [*map(str, pair)], shown)),
        {"`tally`": each(lambda counts: gin.tally(*counts), COUNTS)},
        gain=2,
    ),
]
