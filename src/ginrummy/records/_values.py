"""The value of a house rule's own field, as plain data and back.

The data never names a type. The field's annotation says what to make of it.
"""

import contextlib
import enum
from typing import Any

import attrs

from ginrummy import GinRummyError, RecordError
from ginrummy._base import checks
from ginrummy._base.text import brief
from ginrummy._forms.schema import is_scalar, plain
from ginrummy._json import whole
from ginrummy._options.field_types import TEXT_TYPES, convert, type_of


def hint_of(cls: type, field: "attrs.Attribute[Any]") -> Any:
    """Find a field's type: its annotation, or else its default's, if plain data lacks that type."""
    hint, default = type_of(cls, field), field.default
    is_telling = isinstance(default, (*TEXT_TYPES, enum.Enum, frozenset))
    return type(default) if hint is Any and is_telling and default is not attrs.NOTHING else hint


def write_value(value: object, hint: Any) -> Any:
    """Turn a value into plain data, and make sure that it comes back as itself."""
    data = plain(value)
    with contextlib.suppress(GinRummyError):
        if _same(read_value(data, hint), value):
            return data
    raise RecordError(
        f"{brief(value)} would not load as itself. Annotate the field with its exact type, in "
        "names that the class's module can see."
    )


def read_value(data: object, hint: Any = Any, name: str = "it") -> Any:
    """Make the value of a type from plain data."""
    try:
        return _read_exactly(data, hint, name)
    except GinRummyError:  # Some languages write 1 as 1.0.
        return _read_exactly(whole(data), hint, name)


def _read_exactly(data: object, hint: Any, name: str) -> Any:
    if data is None:
        return None  # The constructor knows whether the field's default allows it.
    if isinstance(data, list):
        data = tuple(_read_exactly(item, Any, name) for item in data)
    elif not is_scalar(data):
        raise checks.wrong(name, "a finite number, text, true, false or a list", data)
    return convert(data, name, hint)


def _same(one: Any, other: Any) -> bool:
    """Compare types too, since ``1 == True`` and a ``StrEnum`` member equals its text."""
    if type(one) is not type(other) or one != other:
        return False
    if isinstance(one, frozenset):
        one, other = sorted(one, key=repr), sorted(other, key=repr)
    return not isinstance(one, tuple | list) or all(map(_same, one, other))
