"""The solver for whole arrays of hands. It needs the ``numpy`` extra.

A hand is a mask: a ``uint64`` with bit :attr:`Card.index <ginrummy.Card.index>` set for each
card, as in :attr:`CardSet.mask <ginrummy.CardSet.mask>`.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from typing import Any, TypeAlias

from ginrummy import STANDARD, RuleSet
from ginrummy._base.checks import check_rule_set, is_iterable, wrong
from ginrummy._base.errors import GinRummyError
from ginrummy._base.extras import needs_extra
from ginrummy._cards.card import CardsLike
from ginrummy._cards.cardset import CardSet, card_set, mask_of
from ginrummy._cards.masks import ACES, ALL
from ginrummy._melds.meld import Meld
from ginrummy._melds.shapes import SUIT
from ginrummy._melds.solver import MOST_CARDS, Solver, in_runs, solver_of

with needs_extra("numpy", "ginrummy.batch"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["deadwood", "from_masks", "pack", "to_masks", "unpack"]

# Internally, masks are int64, which NumPy can use as indices and combine with Python's ints.
_Ints: TypeAlias = NDArray[Any]

_CHUNK = 16384
"""How many hands are solved at once. This keeps the working memory within the processor's cache."""
_LONGEST_ITERATOR = 50_000_000
_SHIFTS = np.arange(0, 52, 13, dtype=np.int64)[:, None]
"""Where each suit starts, as a column."""
_SIZES = np.array([suit.bit_count() for suit in range(SUIT + 1)], np.int8)


def deadwood(masks: ArrayLike, rules: RuleSet = STANDARD) -> NDArray[np.int64]:
    """Find the least deadwood of every hand, exactly as :func:`ginrummy.deadwood` does.

    Args:
        masks: An array of ``uint64`` of any shape, with up to 20 cards in each mask.
        rules: The rules, of which ``ace`` and the cards' values matter.

    Returns:
        An array of the same shape. Apart from that array, it needs under 50 MB at any size.

    Raises:
        GinRummyError: The dtype is not ``uint64``, or a mask has a bit above 51 or more than
            20 cards.

    Examples:
        >>> masks = batch.to_masks(["7d 7s 7h 8h 9h", "Qs Ks As"])
        >>> batch.deadwood(masks).tolist()
        [14, 21]
        >>> batch.deadwood(masks, gin.RuleSet(ace="high_or_low")).tolist()
        [14, 0]
    """
    array, rules = _as_masks(masks), check_rule_set(rules, RuleSet)
    leftover = _leftover(solver_of(rules))
    least = np.empty(array.size, np.int64)
    # Unlike `ravel`, `flat` never copies the whole of a strided or broadcast array.
    flat = array.reshape(-1) if array.flags.c_contiguous else array.flat
    for start in range(0, array.size, _CHUNK):
        hands = flat[start : start + _CHUNK].astype(np.int64)
        suits = _suits(hands)
        sizes = _SIZES.take(suits).sum(axis=0, dtype=np.int8)
        if sizes.max() > MOST_CARDS:
            raise GinRummyError(
                f"the solver takes up to {MOST_CARDS} cards, and "
                f"{_name(array, start + int(sizes.argmax()))} has {sizes.max()}.",
                count=int(sizes.max()),
                limit=MOST_CARDS,
                position=start + int(sizes.argmax()),
            )
        least[start : start + _CHUNK] = _solve(leftover, hands, suits)
    return least.reshape(array.shape)


def to_masks(hands: Iterable[CardsLike]) -> NDArray[np.uint64]:
    """Make a one-dimensional array of masks, from hands as text or any iterables of cards.

    Raises:
        GinRummyError: A hand can't be read, one hand is given in place of a list of them, or
            an iterator yields more than 50 million hands.

    Examples:
        >>> batch.to_masks(["Ac 2c 3c", gin.CardSet("4c")])
        array([7, 8], dtype=uint64)
    """
    not_lists = (str, bytes, bytearray, memoryview, Set, Mapping, CardSet, Meld)
    if isinstance(hands, not_lists) or not is_iterable(hands):
        raise wrong("hands", 'a list of hands, such as ["7h 8h 9h"]', hands)
    most = len(hands) if isinstance(hands, Sized) else _LONGEST_ITERATOR
    masks = np.fromiter(map(mask_of, itertools.islice(hands, most + 1)), np.uint64)
    if len(masks) > most:
        raise GinRummyError(
            f"hands yields more than {most:,} hands, and may never end. Convert it in parts.",
            limit=most,
        )
    return masks


def from_masks(masks: ArrayLike) -> list[CardSet]:
    """List the hands in a one-dimensional array of masks.

    Raises:
        GinRummyError: The array has another shape, its dtype is not ``uint64``, or a mask
            has a bit above 51.

    Examples:
        >>> import numpy as np
        >>> batch.from_masks(np.array([7, 8], dtype=np.uint64))
        [CardSet('Ac 2c 3c'), CardSet('4c')]
    """
    array = _as_masks(masks)
    if array.ndim != 1:
        raise GinRummyError(
            f"masks must have one dimension, not the shape {array.shape}. Try masks.ravel().",
            shape=array.shape,
        )
    return [card_set(mask) for mask in array.tolist()]


def pack(planes: ArrayLike) -> NDArray[np.uint64]:
    """Make masks from an array whose last axis has a 0 or 1 for each card, in index order.

    Raises:
        GinRummyError: The last axis is not 52 long, or a value is neither 0 nor 1.

    Examples:
        >>> batch.from_masks(batch.pack([[1, 1, 1] + [0] * 49]))
        [CardSet('Ac 2c 3c')]
    """
    array = _as_array(planes, "planes")
    if array.shape[-1:] != (52,):
        raise GinRummyError(
            f"planes must have a last axis of 52, not the shape {array.shape}.", shape=array.shape
        )
    if array.dtype.kind not in "biuf" or not ((array == 0) | (array == 1)).all():
        raise GinRummyError("planes must hold only 0 and 1, or False and True.", name="planes")
    octets = np.zeros((*array.shape[:-1], 8), np.uint8)
    octets[..., :7] = np.packbits(array == 1, axis=-1, bitorder="little")
    return octets.view("<u8")[..., 0].astype(np.uint64)


def unpack(masks: ArrayLike) -> NDArray[np.bool_]:
    """Expand masks to booleans: a new last axis says, in index order, which cards are held.

    Raises:
        GinRummyError: The dtype is not ``uint64``, or a mask has a bit above 51.

    Examples:
        >>> planes = batch.unpack(batch.to_masks(["Ac 3c", "2c"]))
        >>> planes.shape, planes[0, :4].tolist()
        ((2, 52), [True, False, True, False])
    """
    octets = _as_masks(masks)[..., None].astype("<u8", order="C").view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=52, bitorder="little").view(np.bool_)


def _as_array(value: ArrayLike, name: str) -> NDArray[Any]:
    if np.ma.is_masked(value):
        raise GinRummyError(
            f"{name} has masked entries. Fill them in or drop them first.", name=name
        )
    try:
        return np.asarray(value)
    except (TypeError, ValueError):
        raise wrong(name, "an array", value) from None


def _as_masks(masks: ArrayLike) -> NDArray[np.uint64]:
    array = _as_array(masks, "masks")
    # Other integers are refused because they are as likely to be card indices as masks.
    if (array.dtype.kind, array.dtype.itemsize) != ("u", 8):
        raise GinRummyError(
            f"masks must have the dtype uint64, not {array.dtype.name}. Use to_masks() for "
            "cards, or numpy.asarray(masks, dtype=numpy.uint64) for integers that are masks.",
            dtype=array.dtype.name,
        )
    if int(array.max(initial=0)) > ALL:
        raise GinRummyError(
            f"{_name(array, int(array.argmax()))} has a bit above 51, and the cards are bits "
            f"0 to 51: it is {int(array.max()):#x}.",
            position=int(array.argmax()),
        )
    return array


def _name(array: NDArray[Any], position: int) -> str:
    index = ", ".join(map(str, np.unravel_index(position, array.shape)))
    return f"masks[{index}]" if index else "the mask"


@functools.lru_cache(maxsize=32)
def _leftover(solver: Solver) -> _Ints:
    return np.array(solver.leftover, np.int16)


def _suits(hands: _Ints) -> _Ints:
    """Split masks into four rows of 13 bits."""
    suits: _Ints = hands >> _SHIFTS
    suits &= SUIT
    return suits


def _solve(leftover: _Ints, hands: _Ints, suits: _Ints) -> _Ints:
    """Search the ways to make sets, a rank at a time, and look up what the runs leave.

    Each entry of the stack has a chunk of branches: the row that each belongs to, the cards
    that are in no set, and the ranks still to decide. Going depth first keeps the stack small.
    """
    least: _Ints = leftover.take(suits).sum(axis=0, dtype=np.int16)
    a, b, c, d = suits
    ranks = (a & b & (c | d)) | (c & d & (a | b))
    rows = np.flatnonzero(ranks != 0)
    stack = [(rows, hands[rows], ranks[rows])] if rows.size else []
    while stack:
        branches = zip(*_branches(*stack.pop()), strict=True)
        rows, hands, ranks = map(np.concatenate, branches)
        np.minimum.at(least, rows, leftover.take(_suits(hands)).sum(axis=0, dtype=np.int16))
        undecided = np.flatnonzero((ranks != 0) & (least[rows] != 0))
        for start in range(0, undecided.size, _CHUNK):
            chunk = undecided[start : start + _CHUNK]
            stack.append((rows[chunk], hands[chunk], ranks[chunk]))
    return least


def _branches(rows: _Ints, hands: _Ints, ranks: _Ints) -> Iterator[tuple[_Ints, _Ints, _Ints]]:
    """Yield each way worth trying to use the lowest of each hand's ``ranks``."""
    rank = ranks & -ranks
    ranks, held = ranks ^ rank, hands & rank * ACES
    yield rows, hands ^ held, ranks

    # Only a card that is in a run can do better outside the set.
    wanted = held & in_runs(hands)  # type: ignore[arg-type]  # It works on arrays too.
    no_set = np.flatnonzero((wanted != 0) & (ranks != 0))
    yield rows[no_set], hands[no_set], ranks[no_set]

    four = np.flatnonzero((wanted != 0) & (held == rank * ACES))
    suit, place = np.nonzero(wanted[four] & SUIT << _SHIFTS)
    split = four[place]
    yield (
        rows[split],
        hands[split] ^ held[split] | rank[split] << 13 * suit,
        ranks[split],
    )
