"""How an option is declared: its default, its check, and the words that document it."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, get_args

import attrs

from ginrummy._base import checks
from ginrummy._base.text import listed
from ginrummy._options.field_types import about_option, declared_fields

T = TypeVar("T")

LARGEST = 10**9


class Option(NamedTuple):
    """What one built-in option means and accepts. The manual and the schema are made of these."""

    check: Callable[[Any, str], object]
    accepts: str
    schema: dict[str, Any]
    meaning: str
    decision: str
    """What this library chose where the sources are silent."""


def _field(default: T, option: Option) -> T:
    def check(value: T, field: "attrs.Attribute[T]") -> Any:
        with about_option(field.name):
            return option.check(value, field.name)

    converter = attrs.Converter(check, takes_field=True)
    return attrs.field(default=default, converter=converter, metadata={Option: option})


def number(
    default: int, meaning: str, low: int = 0, high: int = LARGEST, decision: str = ""
) -> int:
    """Declare an option that is an integer."""
    check = functools.partial(checks.check_int, low=low, high=high)
    schema = {"type": "integer", "minimum": low, "maximum": high}
    return _field(default, Option(check, checks.span(low, high), schema, meaning, decision))


def number_or_none(
    default: int | None, meaning: str, low: int = 0, decision: str = ""
) -> int | None:
    """Declare an option that is an integer, or ``None`` to turn it off."""

    def check(value: object, name: str) -> int | None:
        if value is None:
            return None
        return checks.check_int(value, f"{name}, if not None,", low, LARGEST)

    accepts = f"{checks.span(low, LARGEST)}, or None"
    schema = {"type": ["integer", "null"], "minimum": low, "maximum": LARGEST}
    return _field(default, Option(check, accepts, schema, meaning, decision))


def switch(default: bool, meaning: str, decision: str = "") -> bool:
    """Declare an option that is on or off."""
    schema = {"type": "boolean"}
    return _field(default, Option(checks.check_bool, "True or False", schema, meaning, decision))


def one_of(kind: object, meaning: str, decision: str = "") -> Any:
    """Declare an option that is a ``Literal``. The first choice is its default."""
    choices = get_args(kind)
    check = functools.partial(checks.check_choice, choices=choices)
    accepts = listed(f'"{choice}"' for choice in choices)
    schema = {"type": "string", "enum": list(choices)}
    return _field(choices[0], Option(check, accepts, schema, meaning, decision))


def per_class(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """Cache a function of a class of rules. Callers must not change what it returns."""
    return functools.lru_cache(maxsize=256)(function)


def base_of(cls: type) -> Any:
    """Find the library's own class, Gin's or Basic Rummy's, from which a class descends."""
    return getattr(cls, "_built_in", cls)


@per_class
def options_of(cls: type) -> dict[str, Option]:
    """Return the built-in options of a class, whatever defaults it gives them."""
    fields = declared_fields(base_of(cls)).values()
    return {field.name: field.metadata[Option] for field in fields if Option in field.metadata}
