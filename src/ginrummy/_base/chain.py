"""Histories that grow in constant time, as linked lists that share their older items.

A *link* is ``None``, or a pair of the newest item and the link before it. Python compares,
hashes and pickles nested tuples by recursion, so a long link would overflow the stack.
`Chain` avoids that.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

T = TypeVar("T")
Link: TypeAlias = tuple[T, Any] | None


def unwind(link: Link[T], last: int | None = None) -> tuple[T, ...]:
    """List the items, or only the last few, oldest first."""
    items: list[T] = []
    while link is not None and len(items) != last:
        item, link = link
        items.append(item)
    items.reverse()
    return tuple(items)


def wind(items: Iterable[T]) -> Link[T]:
    """Link the items, oldest first."""
    link: Link[T] = None
    for item in items:
        link = (item, link)
    return link


@attrs.frozen(eq=False, repr=False)
class Chain(Generic[T]):
    """A linked list that can be compared, hashed and pickled at any length."""

    link: Link[T] = None

    @classmethod
    def of(cls, items: Iterable[T]) -> "Chain[T]":
        return cls(wind(items))

    def then(self, item: T) -> "Chain[T]":
        return Chain((item, self.link))

    def items(self) -> tuple[T, ...]:
        return unwind(self.link)

    def __iter__(self) -> Iterator[T]:
        return iter(self.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chain) and self.items() == other.items()

    def __hash__(self) -> int:
        return hash(self.items())

    def __reduce__(self) -> tuple[object, ...]:
        return Chain.of, (self.items(),)
