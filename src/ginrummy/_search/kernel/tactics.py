"""Rules of thumb by which both seats play a hand out. They imitate the expert."""

from collections.abc import Sequence

import attrs

from ginrummy._cards.masks import ALL
from ginrummy._melds.solver import may_meld
from ginrummy._search.kernel.melding import Pack, best_melded, deadwood, gin_outs, melds_with, outs

# The unmatched card with the most against it is thrown. These weights are a logit fit to the
# expert's discards. One named `_LATE` is added as the hand goes on, up to its whole.
_VALUE, _VALUE_LATE = 3.39, 2.5  # Against it: its value, as a share of the mean card's.
_OUT, _OUT_LATE = 2.69, -1.33  # For it: each live card that would meld it,
_NEAR = 0.77  # each that is near it,
_DANGER = 2.66  # and each that would meld it with a card that the opponent took.
_LATE_TURN = 16

COUNTS = 10  # A count is rounded up to a tenth of the limit,
STAGE_TURNS = 4  # and the turns that are left to the nearest four,
STAGES = 9  # up to 32.


@attrs.define
class Seat:
    """One player in a play-out."""

    limit: int
    reach: int
    """The most deadwood from which one discard may reach the limit."""
    mean_value: float
    patience: Sequence[Sequence[float]]
    """By stage and count, the chance of gin with the next card at which a knock is put off."""
    tie: float = 0.0
    """A trifle whose sign says which of two equal cards goes, so that no suit is favoured."""
    hand: int = 0
    loose: int = 0
    """The unmatched cards."""
    meldable: int = 0
    """The cards that are in some meld, and perhaps a few more."""
    count: int = 0
    known: int = 0
    """The cards that the other seat saw it take."""
    drawn: int = 0
    """How many cards it has drawn from this stock."""


def hold(pack: Pack, seat: Seat, hand: int) -> None:
    """Give a seat a hand."""
    seat.hand, seat.meldable = hand, may_meld(hand)
    seat.loose = hand ^ best_melded(pack, seat.meldable)
    seat.count = deadwood(pack, seat.loose)


def add(pack: Pack, seat: Seat, card: int) -> None:
    """Put a card in the hand."""
    if melds_with(pack, card, seat.hand):
        hold(pack, seat, seat.hand | 1 << card)
    else:
        seat.hand, seat.loose = seat.hand | 1 << card, seat.loose | 1 << card
        seat.count += pack.values[card]


def remove(pack: Pack, seat: Seat, card: int) -> None:
    """Take a card out of the hand."""
    hand = seat.hand = seat.hand ^ 1 << card
    seat.known &= hand
    if seat.meldable >> card & 1:
        hold(pack, seat, hand)
    else:
        seat.loose &= hand
        seat.count -= pack.values[card]


def takes(pack: Pack, seat: Seat, top: int) -> bool:
    """Say whether to take the top discard, which is when it melds."""
    return melds_with(pack, top, seat.hand) and deadwood(pack, seat.hand | 1 << top) <= seat.count


def knock_card(pack: Pack, seat: Seat, allowed: int, gone: int, left: int) -> int:
    """Choose an allowed card to knock with, or -1 to play on for some of the turns ``left``."""
    card, count = _least_count(pack, seat, allowed)
    if count > seat.limit:
        return -1
    if not count:
        return card
    stage = min(STAGES - 1, (left + STAGE_TURNS // 2) // STAGE_TURNS)
    patience = seat.patience[stage][(count * COUNTS - 1) // seat.limit]
    if patience <= 0:
        return -1
    live = ALL & ~(gone | seat.hand)
    gins = gin_outs(pack, seat.hand ^ 1 << card, seat.loose & ~(1 << card)) & live
    return card if gins.bit_count() < patience * live.bit_count() else -1


def discard(pack: Pack, seat: Seat, allowed: int, pile: int, taken: int, turn: int) -> int:
    """Choose one of the allowed cards. The opponent is known to hold ``taken``."""
    cards, live = seat.loose & allowed, ALL & ~(pile | taken | seat.hand)
    if not cards:
        return _least_count(pack, seat, allowed)[0]
    late = turn / _LATE_TURN if turn < _LATE_TURN else 1.0
    per_point, per_out = (_VALUE + _VALUE_LATE * late) / seat.mean_value, _OUT + _OUT_LATE * late
    worst, most = -1, -1e9
    while cards:
        card = cards.bit_length() - 1
        cards ^= 1 << card
        against = per_point * pack.values[card]
        if against <= most:
            continue
        near = pack.near[card]
        against -= _NEAR * (near & live).bit_count()
        if against > most and near & seat.loose:
            against -= per_out * (outs(pack, card, near & seat.loose) & live).bit_count()
        if against > most and near & taken:
            against -= _DANGER * (outs(pack, card, near & taken) & (live | taken)).bit_count()
        if against > most:
            worst, most = card, against + seat.tie
    return worst


def _least_count(pack: Pack, seat: Seat, allowed: int) -> tuple[int, int]:
    """Find the allowed discard that leaves least, and what it leaves."""
    cards, best, least = seat.loose & allowed, -1, 1 << 20
    if not cards or seat.loose & seat.meldable:  # Then it may pay to break a meld.
        cards = allowed
    while cards:
        card = cards.bit_length() - 1
        cards ^= 1 << card
        if seat.loose >> card & 1:
            count = seat.count - pack.values[card]
        else:
            count = deadwood(pack, seat.hand ^ 1 << card)
        if count < least:
            best, least = card, count
    return best, least
