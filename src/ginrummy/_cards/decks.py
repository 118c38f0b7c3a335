"""Decks: shuffled, stacked or cut.

A seed gives the same shuffle on every Python and platform, for ever.
SHA-512 of ``ginrummy/<purpose>/<seed in lower-case hex>`` is read as a big-endian integer,
and divided by 52, 51 and so on. Each remainder picks the next card from those left. The integer
has 286 bits more than 52 cards need, so no order is measurably likelier than another. Stored
seeds depend on every detail here.
"""

import itertools
import math
from collections.abc import Iterable, Sequence

from ginrummy._base.errors import GinRummyError
from ginrummy._base.seeds import as_seed, derive
from ginrummy._cards.card import CARDS, Card, CardsLike, card_pile
from ginrummy._cards.cardset import DECK, CardSet

_ORDERS = math.factorial(52)


def shuffle(seed: int, purpose: str, cards: Iterable[Card] = CARDS) -> tuple[Card, ...]:
    """Shuffle the cards, top first."""
    left = list(cards)
    # The higher digits are never read, and a shorter number is quicker to divide.
    number = derive(seed, purpose) % _ORDERS
    deck = []
    for count in range(len(left), 0, -1):
        number, place = divmod(number, count)
        deck.append(left.pop(place))
    return tuple(deck)


def new_stock(
    cards: Iterable[Card], deck: Sequence[Card], number: int, first: Sequence[Card] = ()
) -> tuple[Card, ...]:
    """Shuffle cards into a hand's new stock, under those that are to come ``first``.

    The whole deck as it was dealt is the seed, and no player has seen that.
    """
    cards, seed = CardSet(cards), int.from_bytes(bytes(card.index for card in deck))
    rest = shuffle(seed, f"reshuffle/{number}", cards - first)
    return (*(card for card in first if card in cards), *rest)


def stack_deck(
    parts: Sequence[tuple[str, tuple[Card, ...], range]], seed: int | None
) -> tuple[Card, ...]:
    """Put each named part's cards in its places in the deck, and shuffle the rest in."""
    placed: dict[int, Card] = {}
    owners: dict[Card, str] = {}
    for name, cards, places in parts:
        if len(cards) > len(places):
            raise GinRummyError(f"{name} has room for {len(places)} cards, not {len(cards)}.")
        for place, card in zip(places, cards, strict=False):
            if owners.setdefault(card, name) != name:
                raise GinRummyError(f"{card} is named for {owners[card]} and {name}. Choose one.")
            placed[place] = card
    rest = iter(shuffle(as_seed(seed), "deal", DECK - owners))
    return tuple(placed.get(place) or next(rest) for place in range(52))


def choose_deck(seed: object, deck: CardsLike | None) -> tuple[Card, ...]:
    """Shuffle a deck, or check the one that is given."""
    if deck is None:
        return shuffle(as_seed(seed), "deal")
    if seed is not None:
        raise GinRummyError("give a seed or a deck, not both.")
    cards = card_pile(deck, "deck")
    if len(cards) != 52:
        raise GinRummyError(f"a deck has all 52 cards, and this one lacks {DECK - cards}.")
    return cards


def cut_from_second_pack(seed: int, purpose: str) -> Card:
    """Cut one card from a pack of its own."""
    return shuffle(seed, f"limit/{purpose}")[0]


def cut_for_deal(seed: int, players: int) -> int:
    """Find who draws the lowest card, ace low. If that rank comes twice, all draw again."""
    cuts = (
        [card.index % 13 for card in shuffle(seed, f"cut/{attempt}")[:players]]
        for attempt in itertools.count()
    )
    ranks = next(ranks for ranks in cuts if ranks.count(min(ranks)) == 1)
    return ranks.index(min(ranks))
