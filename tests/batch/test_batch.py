import inspect
import itertools
import random
import tracemalloc

import numpy as np
import pytest

import ginrummy as gin
from ginrummy import batch
from tests.helpers import each_case
from tests.properties.side_by_side import Counted

ACE_RULES = ["low", "high_or_low", "round_the_corner"]
RANKS = "A23456789TJQK"


def crowded_hands(rng, count):
    """Hands of every size from a few ranks in a row, the corner included, so that melds compete."""
    for _ in range(count):
        start, width = rng.randrange(13), rng.choice([3, 4, 5, 6, 7, 9, 13])
        pack = [rank + suit for rank in (RANKS * 2)[start : start + width] for suit in "cdhs"]
        yield gin.CardSet(rng.sample(pack, rng.randint(0, min(20, len(pack)))))


def working_memory(masks, rules=gin.STANDARD):
    tracemalloc.start()
    try:
        result = batch.deadwood(masks, rules)
        return result, tracemalloc.get_traced_memory()[1] - result.nbytes
    finally:
        tracemalloc.stop()


@each_case("deadwood")
def test_known_hands(case):
    masks = batch.to_masks([case["cards"]])
    assert batch.deadwood(masks, gin.RuleSet(**case["rules"])).tolist() == [case["deadwood"]]


@pytest.mark.parametrize("ace", ACE_RULES)
@pytest.mark.parametrize("ace_value", [1, 15, 100, "other values"])
def test_it_agrees_with_the_solver_of_single_hands(ace, ace_value):
    if ace_value == "other values":
        rules = Counted(ace=ace, worths=(7, 100, 1, 100, 100, 2, 40, 100, 9, 3, 100, 25, 1))
    else:
        rules = gin.RuleSet(ace=ace, ace_value=ace_value)
    hands = list(crowded_hands(random.Random(ace_value), 4000))
    found = batch.deadwood(batch.to_masks(hands), rules)
    assert found.tolist() == [gin.deadwood(hand, rules) for hand in hands]


@pytest.mark.parametrize("shape", [(), (0,), (3, 0, 2), (1,), (2, 3, 4), (3, 20_000)], ids=str)
def test_the_result_has_the_shape_of_the_masks(shape):
    hands = batch.to_masks(["Kc Kd Kh 2s", "", "7d 7s 7h 8h 9h"])
    found = batch.deadwood(np.resize(hands, shape))
    assert (found.shape, found.dtype) == (shape, np.int64)
    assert np.array_equal(found, np.resize([2, 0, 14], shape))


@pytest.mark.parametrize(
    "reshape",
    [np.transpose, np.flip, np.asfortranarray, lambda a: a[::2, 1::3], lambda a: a[3, 4]],
)
@pytest.mark.parametrize("dtype", ["<u8", ">u8"])
def test_the_layout_in_memory_does_not_matter(reshape, dtype):
    hands = list(crowded_hands(random.Random(1), 60))
    masks = batch.to_masks(hands).reshape(6, 10).astype(dtype)
    masks.flags.writeable = False
    expected = np.reshape([gin.deadwood(hand) for hand in hands], (6, 10))
    assert np.array_equal(batch.deadwood(reshape(masks)), reshape(expected))
    assert np.array_equal(batch.pack(batch.unpack(reshape(masks))), reshape(masks))


def test_memory_is_bounded_for_the_hands_with_most_choices():
    hand = [rank + suit for rank in "2345" for suit in "cdhs"] + ["6c", "6d", "6h", "Ks"]
    found, used = working_memory(np.repeat(batch.to_masks([hand]), 20_000))
    assert set(found.tolist()) == {10}
    assert used < 50e6


def test_a_broadcast_array_is_not_copied():
    masks = np.broadcast_to(batch.to_masks(["Ac", "5d"]), (1_000_000, 2))
    found, used = working_memory(masks)
    assert found.sum() == 6_000_000
    assert used < masks.nbytes / 4


@pytest.mark.parametrize("function", [batch.deadwood, batch.from_masks, batch.unpack])
class TestBadMasks:
    @pytest.mark.parametrize(
        "masks",
        [
            *(np.ones(2, dtype) for dtype in (np.int64, np.uint32, float, bool, object)),
            [7],
            "7h 8h 9h",
            None,
            gin.CardSet("7h"),
        ],
        ids=repr,
    )
    def test_a_wrong_dtype_is_refused(self, function, masks):
        with pytest.raises(gin.GinRummyError, match="must have the dtype uint64"):
            function(masks)

    @pytest.mark.parametrize("bit", [52, 63])
    def test_a_bit_above_51_is_refused(self, function, bit):
        with pytest.raises(gin.GinRummyError, match=r"masks\[1\] has a bit above 51"):
            function(np.array([7, 1 << bit], np.uint64))

    def test_a_ragged_list_is_refused(self, function):
        with pytest.raises(gin.GinRummyError, match="must be an array"):
            function([[1], [1, 2]])

    def test_a_masked_entry_is_not_read_as_a_hand(self, function):
        with pytest.raises(gin.GinRummyError, match="masked entries"):
            function(np.ma.array([7, 8], np.uint64, mask=[False, True]))


def test_too_many_cards_are_refused_by_position():
    masks = np.zeros((3, 20_000), np.uint64)
    masks[2, 5] = 2**21 - 1
    with pytest.raises(gin.GinRummyError, match=r"up to 20 cards, and masks\[2, 5\] has 21"):
        batch.deadwood(masks)
    with pytest.raises(gin.GinRummyError, match="the mask has 52"):
        batch.deadwood(np.uint64(gin.DECK.mask))


def test_rules_must_be_a_rule_set():
    with pytest.raises(gin.GinRummyError, match="RuleSet"):
        batch.deadwood(batch.to_masks([]), "standard")


def test_a_mask_has_the_bit_of_each_cards_index():
    masks = batch.to_masks(iter(["Ac Ks", [gin.Card("2d")], gin.DECK, ()]))
    assert masks.dtype == np.uint64
    assert masks.tolist() == [1 + 2**51, 2**14, 2**52 - 1, 0]
    assert batch.from_masks(masks) == [*map(gin.CardSet, ["Ac Ks", "2d", gin.DECK, ""])]


@pytest.mark.parametrize(
    "hands", ["7h 8h", gin.CardSet("7h 8h"), gin.Meld("7h 8h 9h"), 7, {"7h"}, ["7h 7h"], [7]]
)
def test_what_is_no_list_of_hands_is_refused(hands):
    with pytest.raises(gin.GinRummyError):
        batch.to_masks(hands)


def test_only_a_row_of_masks_becomes_a_list():
    with pytest.raises(gin.GinRummyError, match="ravel"):
        batch.from_masks(np.zeros((2, 2), np.uint64))


@pytest.mark.parametrize("dtype", [bool, np.int8, np.float32])
def test_planes_have_a_place_for_each_card(dtype):
    hands = [*crowded_hands(random.Random(2), 49), gin.DECK]
    planes = np.reshape(
        [card in hand for hand, card in itertools.product(hands, gin.DECK)], (5, 10, 52)
    )
    masks = batch.to_masks(hands).reshape(5, 10)
    assert np.array_equal(batch.unpack(masks), planes)
    assert np.array_equal(batch.pack(planes.astype(dtype)), masks)
    assert np.array_equal(batch.pack(np.asfortranarray(planes)), masks)


@pytest.mark.parametrize(
    "planes", [1, [1] * 51, np.zeros((52, 2)), [2] * 52, [0.5] * 52, [np.nan] * 52, ["1"] * 52]
)
def test_what_is_no_plane_is_refused(planes):
    with pytest.raises(gin.GinRummyError, match="planes must"):
        batch.pack(planes)


def test_an_iterator_may_be_long_but_not_endless(monkeypatch):
    assert len(batch.to_masks(itertools.repeat(gin.DECK, 200_000))) == 200_000
    monkeypatch.setattr(batch, "_LONGEST_ITERATOR", 10)
    assert len(batch.to_masks(["7h"] * 11)) == 11
    with pytest.raises(gin.GinRummyError, match="more than 10 hands"):
        batch.to_masks(itertools.repeat("7h"))


def test_help_shows_short_signatures():
    for name in batch.__all__:
        assert len(str(inspect.signature(getattr(batch, name)))) < 100
