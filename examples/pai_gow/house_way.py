"""How a dealer splits seven cards, following the published house way of the Trump Plaza."""

import itertools

from .cards import ACE, JOKER, KING, VALUES, Hand
from .ranking import COMPLETE, Role, groups
from .splits import Split, split


def house_way(hand: Hand, role: Role = Role.BUG) -> Split:
    """Split seven cards by the house's rules, which never give a foul split."""
    values = {card: _joker_value(hand, role) if card is JOKER else VALUES[card] for card in hand}
    found, fronts = groups(list(values.values())), list(itertools.combinations(hand, 2))

    # A straight or a flush matters only to a hand with at most one pair or three of a kind.
    (largest, _), (second, _), *_ = found
    if largest <= 3 and second == 1:
        splits = [split(hand, front, role) for front in fronts]
        if complete := [s for s in splits if s.back_rank.kind in COMPLETE]:
            return _best(complete)

    wanted = sorted(_front(found))
    return _best([split(hand, f, role) for f in fronts if sorted(map(values.get, f)) == wanted])


def _front(found: list[tuple[int, int]]) -> list[int]:
    """Choose the values to put in front, ignoring straights and flushes."""
    singles = [value for count, value in found if count == 1]
    match found:
        case [(5, five), (2, pair)] if pair >= min(five, KING):
            return [pair, pair]
        case [(5, five), *_]:
            return [five, five]
        case [(3, higher), (3, _), _] | [(2, higher), (2, _), (2, _), _]:
            return [higher, higher]
        case [(3, _), (2, 2), *_] if singles == [ACE, KING]:
            return singles
        case [(3 | 4, _), (2 | 3, pair), *_]:
            return [pair, pair]
        case [(4, four), *_] if _tier(four) and not _is_good_front(singles[0], _tier(four)):
            return [four, four]
        case [(3, three), *_] if three == ACE:
            return [ACE, singles[0]]
        case [(2, high), (2, low), *_] if not _is_good_front(singles[0], _tier(high) + _tier(low)):
            return [low, low]
        case [(1, _), *_]:
            return singles[1:3]
    return singles[:2]


def _tier(value: int) -> int:
    """Grade a pair: 0 for 2s to 6s, 1 for 7s to 10s, 2 for jacks to kings, 3 for aces."""
    return (value > 6) + (value > 10) + (value == ACE)


def _is_good_front(single: int, tiers: int) -> bool:
    """Say whether a single card makes a good enough front to keep two pairs, or a four, behind."""
    return single >= KING if tiers <= 1 else tiers == 2 and single == ACE


def _best(splits: list[Split]) -> Split:
    """Choose the strongest front, and with it the strongest back."""
    return max(splits, key=lambda s: (s.front_rank, s.back_rank))


def _joker_value(hand: Hand, role: Role) -> int:
    """Say what the joker counts as among the pairs.

    The casino has no wild joker. Here it pairs the highest single card, or else joins the
    highest group.
    """
    if role is not Role.WILD:
        return ACE
    found = groups([VALUES[card] for card in hand if card is not JOKER])
    return max((count == 1, value) for count, value in found)[1]
