"""An immutable mapping from cards."""

from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from typing import TypeVar

from ginrummy._cards.card import Card, CardLike

T = TypeVar("T")


class CardMap(Mapping[Card, T]):
    """A read-only dict whose keys are cards. It takes a card's text as a key too."""

    __slots__ = ("_values",)

    def __init__(self, values: dict[Card, T]) -> None:
        self._values = values

    def __getitem__(self, card: CardLike) -> T:
        return self._values[Card(card) if isinstance(card, str) else card]

    def __iter__(self) -> Iterator[Card]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def items(self) -> ItemsView[Card, T]:
        return self._values.items()

    def values(self) -> ValuesView[T]:
        return self._values.values()

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return CardMap, (self._values,)

    def __repr__(self) -> str:
        return repr(self._values)
