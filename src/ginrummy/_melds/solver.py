"""Finds the least deadwood of cards given as a mask.

Once the sets are chosen, each suit can be solved alone: a table of 8,192 entries gives the
deadwood that its runs leave. So the only search is over the few ranks held three or four times.

The play-outs have Numba compile `Solver.deadwood`, `may_meld` and what they call, so those must
keep to integers and tables.
"""

import functools
from collections.abc import Callable, Iterator, Sequence

import attrs

from ginrummy._base.outer import gin
from ginrummy._cards.card import CARDS, Card
from ginrummy._cards.masks import ACES, BITS, by_suit, indices
from ginrummy._melds.shapes import Ace, rotated

MOST_CARDS = 20

Table = tuple[int, ...]
"""A lookup table, indexed by the 13-bit mask of one suit."""


@attrs.frozen(eq=False, repr=False)
class Solver:
    """The tables for one ace rule and one scale of values. Get one from `solver_of`."""

    ace: Ace
    values: tuple[int, ...]
    """Each card's value, by index."""
    highest_value: int
    leftover: Table
    """For each mask of one suit, the least deadwood that its runs leave."""
    runless: Table
    """For each mask of one suit, the mask of its cards that are in no run."""
    totals: Table
    """For each mask of one suit, the total value of its cards."""
    changes: Callable[[int], tuple[int, ...]]
    """For each card of a mask, how its discard changes `leftover`, as ``change << 6 | index``."""

    def value(self, mask: int) -> int:
        """Add up the cards, melded or not."""
        totals, low, high = self.totals, mask & 0x3FFFFFF, mask >> 26
        return totals[low & 0x1FFF] + totals[low >> 13] + totals[high & 0x1FFF] + totals[high >> 13]

    def deadwood(self, mask: int) -> int:
        """Find the least deadwood."""
        left = self.leftover
        low, high = mask & 0x3FFFFFF, mask >> 26  # Python is quicker on ints under 30 bits.
        a, b = low & 0x1FFF, low >> 13
        c, d = high & 0x1FFF, high >> 13
        no_set = left[a] + left[b] + left[c] + left[d]
        ranks = (a & b & (c | d)) | (c & d & (a | b))
        if not ranks:
            return no_set
        if ranks & ranks - 1 or a & b & c & d:
            return _with_sets(left, self.runless, a, b, c, d, ranks, no_set)
        # The usual case, a single three of a kind, needs no search.
        keep = 0x1FFF ^ ranks
        with_set = left[a & keep] + left[b & keep] + left[c & keep] + left[d & keep]
        return with_set if with_set < no_set else no_set

    def deadwood_at_most(self, mask: int, most: int) -> bool:
        """Say whether the least deadwood is ``most`` or less, usually with no search."""
        left = self.leftover
        low, high = mask & 0x3FFFFFF, mask >> 26
        a, b = low & 0x1FFF, low >> 13
        c, d = high & 0x1FFF, high >> 13
        # Sets can lower the deadwood by no more than the value of their own cards.
        sets = 4 * self.totals[(a & b & (c | d)) | (c & d & (a | b))]
        if left[a] + left[b] + left[c] + left[d] - sets > most:
            return False
        return self.deadwood(mask) <= most

    def discards(self, mask: int) -> dict[int, int]:
        """Map each card's index to the deadwood that its discard leaves, best first."""
        least, ranked = self._ranked_changes(mask)
        return {entry & 63: least + (entry >> 6) for entry in ranked}

    def discards_by_card(self, mask: int) -> list[tuple[Card, int]]:
        """List each card with the deadwood that its discard leaves, best first."""
        least, ranked = self._ranked_changes(mask)
        pairs, start = _unpacked(self.highest_value), least << 6
        return [pairs[start + entry] for entry in ranked]

    def best_discard(self, mask: int) -> tuple[int, int]:
        """Return the index of the best card to discard, and the deadwood that it leaves."""
        least, ranked = self._ranked_changes(mask)
        return ranked[0] & 63, least + (ranked[0] >> 6)

    def _ranked_changes(self, mask: int) -> tuple[int, list[int]]:
        """Return the least deadwood, and each discard's change to it, packed as in `changes`."""
        left = self.leftover
        low, high = mask & 0x3FFFFFF, mask >> 26
        a, b = low & 0x1FFF, low >> 13
        c, d = high & 0x1FFF, high >> 13
        ranks = (a & b & (c | d)) | (c & d & (a | b))
        if not ranks:
            return left[a] + left[b] + left[c] + left[d], sorted(self.changes(mask))
        least, sets, runs = self.deadwood(mask), mask & ranks * ACES, in_runs(mask)
        if sets & runs:
            # A set competes with a run, so a discard from any meld takes a search of its own.
            ranked = list(self.changes(mask & ~(sets | runs)))
            for card in indices(sets | runs):
                ranked.append(self.deadwood(mask ^ BITS[card]) - least << 6 | card)
        else:
            ranked = [*self.changes(mask ^ sets), *_changes_in_sets(sets, self)]
        ranked.sort()
        return least, ranked

    def discards_within(self, mask: int, limit: int) -> int:
        """Find the cards whose discard leaves no more than ``limit``."""
        if not self.deadwood_at_most(mask, limit + self.highest_value):
            return 0
        return sum([BITS[card] for card, left in self.discards(mask).items() if left <= limit])


@functools.lru_cache(maxsize=4096)
def _changes_in_sets(sets: int, solver: Solver) -> tuple[int, ...]:
    """Pack what each discard from some sets adds to the deadwood, as `Solver.changes` does.

    Four of a kind can spare a card. Three can't, and the other two become deadwood.
    """
    values = solver.values
    fours = (sets & sets >> 13 & sets >> 26 & sets >> 39) * ACES
    return tuple(c if fours & BITS[c] else 2 * values[c] << 6 | c for c in indices(sets))


def solver_of(rules: "gin.RuleSet") -> Solver:
    """Return the solver that counts cards as these rules do."""
    return rules._solver  # noqa: SLF001


@functools.lru_cache(maxsize=32)
def _unpacked(highest_value: int) -> list[tuple[Card, int]]:
    """A lookup table of each card with each deadwood, indexed by ``deadwood << 6 | card index``."""
    most = MOST_CARDS * highest_value
    return [(CARDS[place % 52], deadwood) for deadwood in range(most + 1) for place in range(64)]


@functools.lru_cache(maxsize=32)
def solver_for(ace: Ace, values: tuple[int, ...]) -> Solver:
    """Build the tables for an ace rule and the values of the ranks, ace first."""
    left = tuple(_leftover(ace, values))

    def changes(cards: int) -> Iterator[int]:
        for card in indices(cards):
            first, rank = card - card % 13, card % 13
            yield left[cards >> first ^ 1 << rank] - left[cards >> first] << 6 | card

    totals = tuple(_totals(values))
    return Solver(ace, values * 4, max(values), left, _runless(ace), totals, by_suit(changes))


def _totals(values: Sequence[int]) -> list[int]:
    totals = [0]
    for value in values:
        totals += [total + value for total in totals]
    return totals


def _leftover(ace: Ace, values: Sequence[int]) -> list[int]:
    totals, suits = _totals(values), range(8192)
    if ace == "round_the_corner":
        return [totals[suit & ~_in_runs_round_the_corner(suit)] for suit in suits]
    # `t` marks each card that starts three in a row.
    low = [totals[s & ~((t := s & s >> 1 & s >> 2) | t << 1 | t << 2)] for s in suits]
    if ace == "low":
        return low
    high = _leftover("low", (*values[1:], values[0]))
    return [min(low[suit], high[rotated(suit, 1)]) for suit in suits]


def _in_runs_round_the_corner(suit: int) -> int:
    twice = suit | suit << 13
    starts = twice & twice >> 1 & twice >> 2
    cards = starts | starts << 1 | starts << 2
    return (cards | cards >> 13) & 0x1FFF


def in_runs(mask: int) -> int:
    """Find every card that is in a run under some ace rule, and perhaps a few more."""
    starts = mask & mask >> 1 & mask >> 2
    # A run that turns the corner holds a king and its ace, with the queen or the two.
    corners = (mask & mask >> 12 & ACES) * 0b1100000000011
    return mask & (starts | starts << 1 | starts << 2 | corners)


def may_meld(mask: int) -> int:
    """Find every card that is in some meld under some ace rule, and perhaps a few more."""
    a, b, c, d = mask & 0x1FFF, mask >> 13 & 0x1FFF, mask >> 26 & 0x1FFF, mask >> 39
    return mask & ((a & b & (c | d)) | (c & d & (a | b))) * ACES | in_runs(mask)


@functools.cache
def _runless(ace: Ace) -> Table:
    """Return a table that maps the mask of one suit to the mask of its cards in no run."""
    # If each card's value is its own bit, the deadwood that the runs leave is a mask.
    worth = [1 << rank for rank in range(13)]
    if ace != "high_or_low":
        return tuple(_leftover(ace, worth))
    low, high = _leftover("low", worth), _leftover("low", [*worth[1:], worth[0]])
    return tuple([low[suit] & high[rotated(suit, 1)] for suit in range(8192)])


def _with_sets(
    left: Table, runless: Table, a: int, b: int, c: int, d: int, ranks: int, best: int
) -> int:
    """Try to beat ``best`` by each way to meld the lowest of ``ranks``, and then the others.

    ``a`` to ``d`` are the four suits, and ``w`` to ``z`` the same without that rank.
    """
    rank = ranks & -ranks
    later, keep = ranks ^ rank, 0x1FFF ^ rank
    w, x = a & keep, b & keep
    y, z = c & keep, d & keep
    four = a & b & c & d & rank
    if not later:
        with_set = left[w] + left[x] + left[y] + left[z]
        if four:
            with_set += min(
                0, left[a] - left[w], left[b] - left[x], left[c] - left[y], left[d] - left[z]
            )
        no_set = left[a] + left[b] + left[c] + left[d]
        if no_set < best:
            best = no_set
        return with_set if with_set < best else best

    # Give up if the cards that can be in no run and no set already count too much.
    others = 0x1FFF ^ ranks
    lost = left[runless[a] & others] + left[runless[b] & others]
    lost += left[runless[c] & others] + left[runless[d] & others]
    if lost >= best:
        return best
    best = _with_sets(left, runless, w, x, y, z, later, best)
    # Only a card that is in a run can do better outside the set.
    if four:
        with_one_spare = (a, x, y, z), (w, b, y, z), (w, x, c, z), (w, x, y, d)
        for suit, suits in zip((a, b, c, d), with_one_spare):  # noqa: B905 (Numba has no strict)
            if best > lost and not runless[suit] & rank:
                best = _with_sets(left, runless, *suits, later, best)
    if best > lost and (a ^ runless[a] | b ^ runless[b] | c ^ runless[c] | d ^ runless[d]) & rank:
        best = _with_sets(left, runless, a, b, c, d, later, best)
    return best
