"""A class of rules as a JSON Schema, from which an app can draw a settings form."""

import copy
import enum
import math
import re
from typing import Any, get_args, get_origin

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError
from ginrummy._base.outer import gin
from ginrummy._base.text import brief
from ginrummy._options.declarations import base_of, options_of
from ginrummy._options.defaults import arguments_of
from ginrummy._options.field_types import TEXT_TYPES, alternatives, choices, convert, type_of

_JSON_TYPES = {bool: "boolean", float: "number", str: "string", type(None): "null"}


def schema_of(cls: type) -> dict[str, Any]:
    """Describe the arguments of a class of rules as a JSON Schema."""
    fields, built_in, properties = arguments_of(cls), options_of(cls), {}
    for name, field in fields.items():
        if name in built_in:
            hint, meaning = Any, built_in[name].meaning
            schema = copy.deepcopy(built_in[name].schema)
        else:
            hint, meaning = type_of(cls, field), _documented(cls, field.name)
            schema = _schema_of_type(hint)
            if schema and field.default is None and type(None) not in alternatives(hint):
                schema = {"anyOf": [schema, {"type": "null"}]}
        properties[name] = {
            "title": name.replace("_", " ").capitalize(),
            **({"description": meaning} if meaning else {}),
            **schema,
            **_default(field, hint),
        }
    # A file names any other class. That is no option, so a form must not find it in "properties".
    named = {"patternProperties": {"^rules_class$": {"type": "string"}}}
    return {
        "title": cls.__name__,
        "type": "object",
        "properties": properties,
        "required": [name for name, field in fields.items() if field.default is attrs.NOTHING],
        "additionalProperties": False,
    } | ({} if cls is gin.RuleSet else named)


def _default(field: "attrs.Attribute[Any]", hint: Any) -> dict[str, Any]:
    if field.default is attrs.NOTHING:
        return {}
    try:
        value = field.default
        return {"default": None if value is None else plain(convert(value, field.name, hint))}
    except GinRummyError:
        return {}  # It comes from a factory, or JSON can't hold it.


def _documented(cls: type, name: str) -> str:
    """Find a field's entry in the ``Attributes:`` section of a class's docstring."""
    entry = re.compile(rf"^( +){name}(?: \(.*?\))?: (.*(?:\n\1 +\S.*)*)", re.MULTILINE)
    found = (entry.search(base.__doc__ or "") for base in cls.__mro__ if base is not base_of(cls))
    return next((" ".join(match[2].split()) for match in found if match), "")


def _schema_of_type(hint: Any) -> dict[str, Any]:
    kind = get_origin(hint) or hint
    if len(alternatives(hint)) > 1:
        return {"anyOf": [_schema_of_type(one) for one in alternatives(hint)]}
    if known := choices(hint):
        return {"enum": plain(known)}
    if kind in (tuple, frozenset):
        items = [_schema_of_type(one) for one in get_args(hint) if one is not ...] or [{}]
        if len(items) == 1:
            return {"type": "array", "items": items[0]}
        return {"type": "array", "prefixItems": items, "minItems": len(items), "items": False}
    if kind is int:
        return {"type": "integer", "minimum": -checks.MOST_POINTS, "maximum": checks.MOST_POINTS}
    name = "string" if kind in TEXT_TYPES else _JSON_TYPES.get(kind)
    return {"type": name} if name else {}


def plain(value: object) -> Any:
    """Return a value as JSON holds it."""
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, TEXT_TYPES):
        return str(value)
    if type(value) is tuple:
        return [plain(item) for item in value]
    if type(value) is frozenset:
        return sorted(map(plain, value), key=repr)
    if is_scalar(value):
        return value
    raise GinRummyError(
        f"{brief(value)} can't be saved. A field may hold None, a bool, an int, a finite float, "
        "a str, a Card, a CardSet, a Meld, an enum member, or a tuple or frozenset of those."
    )


def is_scalar(value: object) -> bool:
    """Say whether JSON holds a value as it is."""
    if type(value) is int:
        return abs(value) < 10**99
    if type(value) is float:
        return math.isfinite(value)
    return value is None or type(value) in (bool, str)
