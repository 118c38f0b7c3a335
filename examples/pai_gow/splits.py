"""Seven cards split into two hands, and how a bet on them is settled."""

import enum
from decimal import Decimal
from typing import NamedTuple

from ginrummy import GinRummyError

from .cards import Hand, spell
from .ranking import Rank, Role, rank

COMMISSION = Decimal("0.05")


class Split(NamedTuple):
    front: Hand
    """The two cards."""
    back: Hand
    """The five."""
    front_rank: Rank
    back_rank: Rank

    @property
    def is_foul(self) -> bool:
        return self.front_rank > self.back_rank

    def __str__(self) -> str:
        return (
            f"Five: {spell(self.back)} ({self.back_rank.kind!s})\n"
            f"Two:  {spell(self.front)} ({self.front_rank.kind!s})"
        )


def split(hand: Hand, front: Hand, role: Role = Role.BUG) -> Split:
    """Put two of seven cards in front, and the rest behind."""
    back = tuple([card for card in hand if card not in front])
    if (len(front), len(back)) != (2, 5):
        raise GinRummyError(f"the front must be two of {spell(hand)}, not {spell(front)}.")
    return Split(front, back, rank(front, role), rank(back, role))


class Outcome(enum.Enum):
    """How the player did. Its value is what a bet of 1 gains."""

    WON = 1 - COMMISSION
    PUSHED = Decimal(0)
    LOST = Decimal(-1)


def compare(player: Split, dealer: Split) -> Outcome:
    """Two higher hands win, and one pushes. Equal hands count for the dealer. A foul loses."""
    if player.is_foul:
        return Outcome.LOST
    higher = (player.front_rank > dealer.front_rank) + (player.back_rank > dealer.back_rank)
    return (Outcome.LOST, Outcome.PUSHED, Outcome.WON)[higher]


def settle(player: Split, dealer: Split, bet: int | Decimal) -> Decimal:
    """Return the player's exact gain, which is negative for a loss."""
    return bet * compare(player, dealer).value
