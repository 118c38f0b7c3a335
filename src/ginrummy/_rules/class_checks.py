"""Refuses the subclasses in which attrs would silently ignore what the author wrote."""

import inspect
import sys
from collections.abc import Iterator

import attrs

from ginrummy._base.errors import InvalidRulesError
from ginrummy._rules.field_types import declared_fields

if sys.version_info >= (3, 14):  # pragma: no cover
    from annotationlib import Format, get_annotations

    def _annotations(cls: type) -> dict[str, object]:
        return get_annotations(cls, format=Format.FORWARDREF)  # Some names may not exist yet.
else:
    _annotations = inspect.get_annotations

_DECORATE = "Put @attrs.frozen(kw_only=True) on the class"
_DECLARATION = type(attrs.field())
_SET_UP = ("__init__", "__attrs_pre_init__", "__attrs_post_init__")


def check_body(cls: type) -> None:
    """Refuse ``gin_bonus = 25`` with no annotation, before attrs drops it from the class."""
    for field in getattr(cls, "__attrs_attrs__", ()):
        name = field.name
        if name in vars(cls) and name not in _annotations(cls):
            value = vars(cls)[name]
            if not (isinstance(value, _DECLARATION) or inspect.ismemberdescriptor(value)):
                raise InvalidRulesError(
                    f"{cls.__name__}.{name} would be ignored. {_DECORATE}, and give a new default "
                    f'its type, as in "{name}: {type(field.default).__name__} = {field.default!r}".'
                )


def check_decorated(cls: type, options: dict[str, object]) -> None:
    """Refuse a class with no decorator if it does more than override methods."""
    for what in _needs_attrs(cls, options):
        raise InvalidRulesError(f"{cls.__name__} would ignore {what}. {_DECORATE}.")


def _needs_attrs(cls: type, options: dict[str, object]) -> Iterator[str]:
    decorated = [base for base in cls.__mro__ if "__attrs_attrs__" in vars(base)]
    nearest = decorated[0]
    fields = attrs.fields_dict(nearest)
    for base in cls.__mro__[: cls.__mro__.index(nearest)]:
        for name, value in vars(base).items():
            is_field = name in fields or (name in options and not callable(value))
            if is_field or name in _SET_UP or isinstance(value, _DECLARATION):
                yield f"{base.__name__}.{name}"
    for base in decorated:
        if base not in nearest.__mro__ and declared_fields(base):
            yield f"the fields of {base.__name__}"
