"""An immutable mapping from cards."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping
from typing import TypeVar

from ginrummy._cards.card import Card, CardLike

T = TypeVar("T")


class CardMap(Mapping[Card, T]):
    """An ordered mapping from cards to values. A card's text also works as a key."""

    __slots__ = ("_pairs",)

    def __init__(self, pairs: Iterable[tuple[Card, T]]) -> None:
        self._pairs = tuple(pairs)

    def __getitem__(self, card: CardLike) -> T:
        wanted = Card(card) if isinstance(card, str) else card
        for key, value in self._pairs:
            if key is wanted:
                return value
        raise KeyError(card)

    def __iter__(self) -> Iterator[Card]:
        return iter([card for card, _ in self._pairs])

    def __len__(self) -> int:
        return len(self._pairs)

    def items(self) -> ItemsView[Card, T]:
        return _Items(self)

    def __hash__(self) -> int:
        return hash(frozenset(self._pairs))

    def __reduce__(self) -> tuple[object, ...]:
        return CardMap, (self._pairs,)

    def __repr__(self) -> str:
        return repr(dict(self._pairs))


class _Items(ItemsView[Card, T]):
    __slots__ = ()
    _mapping: CardMap[T]

    def __iter__(self) -> Iterator[tuple[Card, T]]:
        return iter(self._mapping._pairs)

    def __len__(self) -> int:
        return len(self._mapping._pairs)
