"""What lets the library's values be fields of Pydantic's models. Only Pydantic's hooks load it."""

import functools
import json
import re
from collections.abc import Mapping
from typing import Any, get_args

import ginrummy as gin
from ginrummy import rummy
from ginrummy._base import checks
from ginrummy._base.extras import needs_extra
from ginrummy._json import Data
from ginrummy._json.files import check_size
from ginrummy.records import _fields
from ginrummy.records._codecs import TEXT, Codec, list_of, text_of
from ginrummy.records._kinds import KINDS
from ginrummy.records._records import from_dict, to_dict
from ginrummy.records._rules import as_rules_class
from ginrummy.records._schemas import field_schema, rules_schema

with needs_extra("pydantic", "A Pydantic field"):
    import pydantic_core
    from pydantic_core import core_schema as schemas

_RECORDS = {cls: (header, kind.schema) for (_, cls), (header, kind) in KINDS.items() if kind.schema}
_PARTS = {
    gin.Card: _fields.CARD,
    gin.CardSet: _fields.CARD_SET,
    gin.Meld: _fields.MELD,
    gin.Arrangement: _fields.ARRANGEMENT,
    gin.Event: _fields.EVENT,
    gin.Line: _fields.LINE,
    gin.PadRow: _fields.PAD_ROW,
    gin.Payment: _fields.PAYMENT,
    gin.Table: _fields.TABLE,
    rummy.Event: _fields.RUMMY_EVENT,
} | {
    cls: text_of((gin if cls in get_args(gin.Action) else rummy).parse_action, pattern)
    for cls, pattern in _fields.ACTION_TEXTS.items()
}
_CARD_LISTS = (gin.CardSet, gin.Meld)
_RULE_SETS = (gin.RuleSet, rummy.RuleSet)


class _CardList(list[str]):
    """Cards in ``model_dump()``. Unlike a plain list, it can be an item of a set."""

    # Pydantic copies a list to a plain one, unless it has a serializer. This one makes a list for
    # JSON. For Python data it falls back on one that is also for JSON only, and so changes nothing.
    __pydantic_serializer__ = pydantic_core.SchemaSerializer(
        schemas.nullable_schema(
            schemas.any_schema(serialization=schemas.to_string_ser_schema(when_used="json")),
            serialization=schemas.plain_serializer_function_ser_schema(list, when_used="json"),
        )
    )

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))


def core_schema(cls: type, *, in_model: bool) -> Any:
    """Tell Pydantic how to validate and serialize a class."""

    def validate(data: object, *rest: Any) -> Any:
        return _validate(cls, data, context=rest[-1].context)

    validate.__name__ = cls.__name__  # An error in a union has this name as its place.
    is_list = issubclass(cls, _CARD_LISTS)
    # A list of cards that may be a query's parameter has a schema of its own, so it has no name.
    ref = None if is_list and not in_model else f"{cls.__module__}.{cls.__qualname__}:{id(cls)}"
    writer = _writer(cls, by_class=False)
    if cls in _fields.ACTION_TEXTS:  # Their union takes no constraint, and its errors name this.
        return schemas.with_info_plain_validator_function(validate, ref=ref, serialization=writer)
    # This is never run. It takes ``strict``, and tells Pydantic that a length counts items.
    shape = schemas.list_schema() if is_list else schemas.str_schema()
    return schemas.with_info_wrap_validator_function(validate, shape, ref=ref, serialization=writer)


@functools.cache
def serializer(cls: type) -> Any:
    """Make what Pydantic writes a value with when it goes by the value's class, not the field's."""
    return pydantic_core.SchemaSerializer(
        schemas.any_schema(serialization=_writer(cls, by_class=True))
    )


def _writer(cls: type, *, by_class: bool) -> Any:
    def serialize(value: object, select: Any, info: Any) -> Any:
        if by_class and info.mode == "python" and info.include is None and info.exclude is None:
            return value
        kept = select(whole := _write(cls, value))  # This applies ``include`` and ``exclude``.
        if info.exclude and isinstance(kept, dict):
            _keep_secret(whole, kept)
        return _CardList(kept) if info.mode == "python" and issubclass(cls, _CARD_LISTS) else kept

    anything = schemas.any_schema()
    return schemas.wrap_serializer_function_ser_schema(serialize, schema=anything, info_arg=True)


def _keep_secret(whole: Data, kept: Data) -> None:
    """If a view's cards were excluded, remove the keys that would give them away."""
    if isinstance(kept.get("hand"), dict):  # A game's view holds a hand's.
        _keep_secret(whole["hand"], kept["hand"])
    elif kept.get("hand") != whole.get("hand"):
        for key in "unseen", "legal_actions", "history":
            kept.pop(key, None)


def json_schema(cls: type, schema: Any, handler: Any) -> Data:
    """Describe what a field of this class takes, or else what it gives."""
    is_input = handler.mode == "validation"
    generator = getattr(handler, "generate_json_schema", None)
    is_openapi = "/components/" in getattr(generator, "ref_template", "")
    if issubclass(cls, _RULE_SETS):
        found = rules_schema(cls, is_input=is_input)
    elif cls in _RECORDS:
        found = field_schema(*_RECORDS[cls])
    else:
        found = _part(cls).schema
    # Cards and actions may have any spelling. In OpenAPI one schema serves both ways, or else a
    # user's model gets two with one title, and openapi-python-client drops the routes that use it.
    if is_input or is_openapi:
        text, texts = TEXT.schema, list_of(TEXT).schema
        if "pattern" in found:
            found = text
        elif issubclass(cls, _CARD_LISTS) and not is_openapi:
            found = {"anyOf": [texts, text]}
        elif issubclass(cls, _CARD_LISTS):  # Of a list in a query, FastAPI keeps only the last.
            one_text = text | {"description": 'Cards in one text, such as "7h 8h 9h".'}
            found = one_text if is_input and "ref" not in schema else texts
    summary = re.sub(r":\w+:|`| <\w+>", "", (cls.__doc__ or "").split("\n")[0])  # Less its markup.
    copy: Data = json.loads(json.dumps(found), object_hook=_for_openapi)
    found = {"title": cls.__name__, "description": summary} | copy
    if is_openapi:  # Two may share a title. Without one, a client goes by the component's name.
        del found["title"]
    return found


def _for_openapi(schema: Data) -> Data:
    """Reword what older FastAPI or openapi-python-client would refuse."""
    if isinstance(schema.get("type"), list):
        schema["anyOf"] = [{"type": name} for name in schema.pop("type")]
    if schema.get("items") is False:
        del schema["items"]
        schema["maxItems"] = len(schema["prefixItems"])
    return schema


def _validate(cls: type, data: Any, context: object) -> Any:
    """Return an instance, or raise a ``GinRummyError``: Pydantic reports any ``ValueError``."""
    if isinstance(data, cls):
        return data
    given = context.get("rules_class", gin.RuleSet) if isinstance(context, dict) else gin.RuleSet
    if issubclass(cls, _RULE_SETS):
        name = data.get("rules_class") if isinstance(data, Mapping) else None
        names_another = isinstance(name, str) and name not in (cls.__name__, "rummy.RuleSet")
        is_subclass = names_another and issubclass(as_rules_class(given), cls)
        return from_dict(data, given if is_subclass else cls)
    if cls in _RECORDS:
        return from_dict(data, cls, rules_class=given)
    check_size(data)
    if issubclass(cls, _CARD_LISTS):
        if not isinstance(data, str | list | tuple | set | frozenset | gin.CardSet | gin.Meld):
            raise checks.wrong("cards", 'a list of cards, or text such as "7h 8h"', data)
        return cls(data)
    value = _part(cls).read(data)
    if issubclass(cls, gin.Card):
        return cls(value)
    if not isinstance(value, cls):
        raise checks.wrong("the action", f"a {cls.__name__}", data)
    return value


def _write(cls: type, value: object) -> Any:
    if not isinstance(value, cls):  # Pydantic then tries the next member of a union.
        raise pydantic_core.PydanticSerializationUnexpectedValue(f"Expected {cls.__name__}")
    if cls in _RECORDS or issubclass(cls, _RULE_SETS):
        return to_dict(value)
    return _part(cls).write(value)


def _part(cls: type) -> Codec:
    return next(_PARTS[base] for base in cls.__mro__ if base in _PARTS)
