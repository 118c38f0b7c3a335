"""The types of a subclass's own fields: how they are found, and how a value is held to one."""

import collections
import contextlib
import enum
import itertools
import numbers
import sys
import types
import typing
from collections.abc import Iterator
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError
from ginrummy._base.text import brief, listed
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet
from ginrummy._melds.meld import Meld

TEXT_TYPES = (Card, CardSet, Meld)
# An annotation may name these although its module imports them only for type checkers.
_OURS = types.SimpleNamespace(Card=Card, CardSet=CardSet, Meld=Meld)
_OUR_NAMES = {"gin": _OURS, "ginrummy": _OURS, **vars(_OURS)}


def type_of(cls: type, field: "attrs.Attribute[Any]") -> Any:
    """Resolve a field's annotation. Return ``Any`` if there is none, or it can't be resolved."""
    owner = next(base for base in cls.__mro__ if field.name in declared_fields(base))
    module = getattr(sys.modules.get(owner.__module__), "__dict__", {})
    holder = types.SimpleNamespace(__annotations__={"type": field.type or Any})
    try:
        return typing.get_type_hints(holder, {}, collections.ChainMap(module, _OUR_NAMES))["type"]
    except (NameError, AttributeError, TypeError, SyntaxError):
        return Any  # It may name something that is local to a function.


def declared_fields(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """Return the fields that a class declares itself, by name."""
    return {f.name: f for f in vars(cls).get("__attrs_attrs__", ()) if not f.inherited}


def alternatives(hint: Any) -> tuple[Any, ...]:
    """List the types of a union, or else the one type."""
    return get_args(hint) if get_origin(hint) in (Union, types.UnionType) else (hint,)


def choices(hint: Any) -> tuple[Any, ...]:
    """List the values of a ``Literal`` or the members of an enum. Other types have none."""
    if isinstance(hint, enum.EnumType):
        return tuple(hint)
    return get_args(hint) if get_origin(hint) is Literal else ()


@contextlib.contextmanager
def about_option(name: str) -> Iterator[None]:
    """Name an option in the details of an error, and in its message if that does not."""
    try:
        yield
    except GinRummyError as error:
        message = str(error) if name in error.details.get("name", "") else f"{name}: {error}"
        raise type(error)(message, **{**error.details, "option": name}) from None


def convert(value: Any, name: str, hint: Any) -> Any:
    """Return the value as the given type, or raise.

    Cards are made from their text, and an enum's member from its name. A type that is not
    known here, such as one of the user's own classes, accepts any value.
    """
    kind, args = get_origin(hint) or hint, get_args(hint)
    if len(alternatives(hint)) > 1:
        return _convert_to_any(value, name, args)
    if isinstance(value, enum.Enum) and type(value) is kind:
        return value
    if known := choices(hint):
        return _convert_to_choice(value, name, known)
    if kind in TEXT_TYPES:
        return value if isinstance(value, kind) else kind(value)
    if kind in (tuple, frozenset):
        return _convert_items(value, name, kind, args or (Any,))
    if kind is int:
        return checks.check_int(value, name, -checks.MOST_POINTS)
    if kind is bool:
        return checks.check_bool(value, name)
    if kind is float and (isinstance(value, bool) or not isinstance(value, numbers.Number)):
        raise checks.wrong(name, "a number", value)
    return checks.check_type(value, kind, name) if kind in (str, types.NoneType) else value


def _convert_to_any(value: object, name: str, hints: tuple[Any, ...]) -> Any:
    if type(value) in hints and type(value) not in (str, tuple):  # Those may stand for cards.
        return value
    faults = []
    for hint in sorted(hints, key=lambda hint: hint is types.NoneType):
        try:
            return convert(value, name, hint)
        except GinRummyError as error:
            faults.append(error)
    raise faults[0]


def _convert_to_choice(value: object, name: str, known: tuple[Any, ...]) -> Any:
    words = [choice.name if isinstance(choice, enum.Enum) else choice for choice in known]
    for word, choice in zip(words, known, strict=True):
        if value in (word, choice) and isinstance(value, bool) == isinstance(word, bool):
            return choice
    raise checks.wrong(name, f"one of {listed(map(brief, words))}", value)


def _convert_items(value: Any, name: str, kind: type, hints: tuple[Any, ...]) -> Any:
    if not isinstance(value, tuple | frozenset | range | CardSet):
        raise checks.wrong(name, f"immutable (a {kind.__name__})", value)
    hints = tuple(hint for hint in hints if hint is not ...)
    if 1 < len(hints) != len(value):
        raise checks.wrong(name, f"{len(hints)} items", value)
    names = (f"item {number} of {name}" for number in itertools.count(1))
    items = kind(map(convert, value, names, itertools.cycle(hints)))
    return value if isinstance(value, kind) and type(value) is not kind else items
