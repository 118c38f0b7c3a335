"""Deals the hidden cards so that the opponent's hand is a likely one.

A hand is built in three steps, each a weighted choice: a meld for each card that they took from
the pile, then further melds, then the unmatched cards.
"""

from collections.abc import Sequence

import attrs

from ginrummy._search.kernel.melding import Pack, deadwood, melds_with

PERIOD = 2**31 - 1
_TRIES = 60  # At a choice that fits.
_HANDS = 20  # At a hand that the opponent would have played on with.


@attrs.define
class Dice:
    """Park and Miller's generator, whose products fit in 63 bits. The state is 1 to PERIOD - 1."""

    state: int


@attrs.frozen(eq=False)
class Odds:
    """What one seat believes of the other's hand. Odds are running totals, which start at 0."""

    size: int
    known: int
    unseen: int
    shuffled: Sequence[int]
    """By a number, the cards of which reshuffles leave the opponent no more than so many."""
    has_played: bool
    melds: Sequence[int]
    """A group for each known card, of its melds and itself alone, and then a group of all."""
    meld_odds: Sequence[float]
    groups: Sequence[int]
    """Where each group starts, and where the last ends."""
    stop_odds: Sequence[float]
    """By the cards in no meld, the odds of no further meld. These are not running totals."""
    card_odds: Sequence[Sequence[float]]
    """With up to 2, up to 4 or more cards in no meld, the odds of each card as one of them."""
    unpaired: float
    """What is left of a card's odds if it goes with no other unmatched card."""
    per_point: float
    """What is left of a whole hand's odds for each point of its deadwood."""


def roll(dice: Dice) -> float:
    """Return a number between 0 and 1."""
    dice.state = dice.state * 48271 % PERIOD
    return dice.state / PERIOD


def shuffle(dice: Dice, cards: int, into: list[int]) -> int:
    """Put some cards at the start of a list, in a random order, and count them."""
    count = 0
    while cards:
        card = cards.bit_length() - 1
        cards ^= 1 << card
        place = int(roll(dice) * (count + 1))
        into[count] = into[place]
        into[place] = card
        count += 1
    return count


def guess_hand(pack: Pack, odds: Odds, dice: Dice) -> int:
    """Choose the opponent's cards."""
    for _ in range(_HANDS):
        placed, melded = _choose_melds(odds, dice)
        hand = _fill(pack, odds, dice, placed, melded)
        count = deadwood(pack, hand)
        # Nobody plays on with gin.
        if (count or not odds.has_played) and roll(dice) < odds.per_point**count:
            break
    return hand


def _choose_melds(odds: Odds, dice: Dice) -> tuple[int, int]:
    """Return the known cards with some melds, and the cards of those melds."""
    placed = melded = group = 0
    waiting = odds.known
    while waiting:
        card = waiting & -waiting
        waiting ^= card
        if not card & placed:
            meld = _choose_meld(odds, dice, group, placed, 0.0)
            placed |= meld | card
            melded |= meld if meld != card else 0
        group += 1
    while placed.bit_count() + 3 <= odds.size:
        stop = odds.stop_odds[odds.size - melded.bit_count()]
        meld = _choose_meld(odds, dice, group, placed, stop)
        if not meld:
            break
        placed, melded = placed | meld, melded | meld
    return placed, melded


def _choose_meld(odds: Odds, dice: Dice, group: int, placed: int, none: float) -> int:
    """Choose one of a group that fits, or 0 by the odds of ``none``."""
    start, end = odds.groups[group], odds.groups[group + 1]
    low, high = odds.meld_odds[start], odds.meld_odds[end]
    for _ in range(_TRIES):
        point = low + roll(dice) * (high - low + none)
        if point >= high:
            break
        meld = odds.melds[_find(odds.meld_odds, start, end, point)]
        if not meld & placed and _may_hold(odds, placed | meld | odds.known):
            return meld
    return 0


def _fill(pack: Pack, odds: Odds, dice: Dice, hand: int, melded: int) -> int:
    """Add cards that make no meld, until the hand is full."""
    totals = odds.card_odds[min(2, max(0, odds.size - melded.bit_count() - 1) // 2)]
    tries = 0
    while hand.bit_count() < odds.size:
        tries += 1
        if tries > _TRIES:  # Few cards are left that fit, so any will do.
            card = int(roll(dice) * 52)
        else:
            card = _find(totals, 0, 52, roll(dice) * totals[52])
            if not pack.near[card] & (hand ^ melded) and roll(dice) > odds.unpaired:
                continue
            if melds_with(pack, card, hand):
                rise = deadwood(pack, hand | 1 << card) - deadwood(pack, hand)
                if rise < pack.values[card]:
                    continue
        if odds.unseen >> card & 1 and _may_hold(odds, hand | 1 << card):
            hand |= 1 << card
    return hand


def _may_hold(odds: Odds, cards: int) -> bool:
    if cards.bit_count() > odds.size:
        return False
    count = odds.shuffled[-1] and (cards & odds.shuffled[-1]).bit_count()
    while count and (cards & odds.shuffled[count - 1]).bit_count() < count:
        count -= 1
    return not count


def _find(totals: Sequence[float], start: int, end: int, point: float) -> int:
    """Find the last place before ``end`` whose running total is no more than a point."""
    while end - start > 1:
        middle = (start + end) // 2
        if totals[middle] <= point:
            start = middle
        else:
            end = middle
    return start
