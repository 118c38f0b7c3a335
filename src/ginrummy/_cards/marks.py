"""What each seat has done with the cards on the discard pile: thrown, taken or declined them.

Nearly every move adds a mark, so all seven sets of cards are kept as the rows of one integer.
The first row has the public cards: those that have lain on the pile, and have not been shuffled
since. The others come in pairs, by seat.
"""

from collections.abc import Iterable
from typing import NewType

from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet, card_set
from ginrummy._cards.masks import ALL, BITS

Marks = NewType("Marks", int)

DISCARDED, TAKEN, DECLINED = 1, 3, 5
_IN_ROW = [[bit | bit << 52 * row for bit in BITS] for row in range(7)]


def first_marks(upcard: Card | None) -> Marks:
    """Return the marks at the deal."""
    return Marks(0 if upcard is None else BITS[upcard.index])


def mark(marks: Marks, seat: int, what: int, card: Card) -> Marks:
    """Note that a seat has `DISCARDED`, `TAKEN` or `DECLINED` a card."""
    return marks | _IN_ROW[what + seat][card.index]  # type: ignore[return-value]


def forget(marks: Marks, shuffled: Iterable[Card]) -> Marks:
    """Note that some discards have gone into a new stock, where they are secret again."""
    return Marks(marks & ~CardSet(shuffled).mask)


def marked(marks: Marks, what: int) -> tuple[CardSet, CardSet]:
    """Return, for each seat, the cards that it has `DISCARDED`, `TAKEN` or `DECLINED`."""
    return card_set(marks >> 52 * what & ALL), card_set(marks >> 52 * (what + 1) & ALL)


def from_the_pile(hand: CardSet, marks: Marks) -> CardSet:
    """Return those cards of a hand that came from the discard pile, for all to see."""
    return card_set(hand.mask & marks)


def never_seen(hand: CardSet, marks: Marks) -> CardSet:
    """Return the cards that are not in a hand, and are not public."""
    return card_set(ALL ^ (hand.mask | marks & ALL))


def rows_for(seat: int, marks: Marks) -> tuple[int, int, int, int]:
    """Return the public cards, a seat's discards, its opponent's, and what that one declined."""
    own, other = marks >> 52 * (DISCARDED + seat), marks >> 52 * (DISCARDED + 1 - seat)
    return marks & ALL, own & ALL, other & ALL, other >> 52 * (DECLINED - DISCARDED) & ALL
