"""Codecs: one declaration gives a value's writer, its reader and its JSON Schema."""

import operator
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from ginrummy import _json
from ginrummy._base import checks
from ginrummy._json import Data, Reader, as_count, as_number, as_text


class Codec(NamedTuple):
    """How one type of value is written as plain data, and read back."""

    write: Callable[[Any], Any]
    read: Reader[Any]
    schema: Data
    """The JSON Schema of all that is written."""


TEXT = Codec(str, as_text, {"type": "string"})
FLAG = Codec(bool, lambda data: checks.check_bool(data, "it"), {"type": "boolean"})
NUMBER = Codec(int, as_number, {"type": "integer"})
COUNT = Codec(int, as_count, {"type": "integer", "minimum": 0})
SEAT = Codec(int, lambda data: as_count(data, 1), {"type": "integer", "enum": [0, 1]})


def text_of(parse: Reader[Any], pattern: str, common: Iterable[object] = ()) -> Codec:
    """Make the codec of a value that is written as its ``str``. The common ones need no parsing."""
    schema, known = {"type": "string", "pattern": f"^{pattern}$"}, {str(x): x for x in common}
    return Codec(str, lambda data: known.get(as_text(data)) or parse(data), schema)


def one_of(choices: Iterable[str]) -> Codec:
    """Make the codec of one of a few words, or of a ``StrEnum``."""
    words = list(choices)
    schema = {"type": "string", "enum": _json.texts(words)}
    return Codec(str, lambda data: checks.check_choice(data, "it", words), schema)


def or_null(codec: Codec) -> Codec:
    """Make the codec of a value that may be ``None``."""
    schema = {"anyOf": [codec.schema, {"type": "null"}]}
    return Codec(_json.optional(codec.write), _json.optional(codec.read), schema)


def list_of(item: Codec, length: int | None = None, make: Reader[Any] = tuple) -> Codec:
    """Make the codec of a collection, which is written as a list."""
    read, write = _json.list_of(item.read, length), item.write
    bounds = {} if length is None else {"minItems": length, "maxItems": length}
    schema = {"type": "array", "items": item.schema} | bounds
    return Codec(lambda items: list(map(write, items)), lambda data: make(read(data)), schema)


def object_of(
    make: Callable[..., Any], optional: Collection[str] = (), /, **fields: Codec
) -> Codec:
    """Make the codec of a value with these attributes, which ``make`` takes as keywords.

    The ``optional`` keys are always written, but are null where they are missing.
    """
    writers = [(key, codec.write) for key, codec in fields.items()]
    readers = {key: codec.read for key, codec in fields.items()}

    def read(data: Any) -> Any:
        if isinstance(data, dict) and data.keys() != fields.keys():
            for key in data:
                checks.check_type(key, str, "a key")
            data = dict.fromkeys(optional) | data
        return make(**_json.read_object(data, readers))

    schema = object_schema({key: codec.schema for key, codec in fields.items()}, optional)
    return Codec(lambda value: {k: write(getattr(value, k)) for k, write in writers}, read, schema)


def pair_of(**fields: Codec) -> Codec:
    """Make the codec of a tuple, which is written as an object with these keys."""
    codec = object_of(lambda **parts: tuple(parts.values()), **fields)
    writers = [field.write for field in fields.values()]
    return codec._replace(
        write=lambda pair: dict(zip(fields, map(operator.call, writers, pair), strict=True))
    )


def object_schema(properties: Data, optional: Collection[str] = ()) -> Data:
    """Make the schema of an object with these keys and no others."""
    return {
        "type": "object",
        "properties": properties,
        "required": [key for key in properties if key not in optional],
        "additionalProperties": False,
    }
