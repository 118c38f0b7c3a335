"""Refuses a subclass that could not do what it says. Each message starts with the fix."""

import inspect
import sys
from collections.abc import Mapping
from typing import Any

import attrs

from ginrummy._base.errors import InvalidRulesError
from ginrummy._options.declarations import base_of, options_of, per_class
from ginrummy._options.field_types import declared_fields
from ginrummy._options.methods import METHODS

if sys.version_info >= (3, 14):  # pragma: no cover
    from annotationlib import Format, get_annotations

    def _annotations(cls: type) -> dict[str, object]:
        return get_annotations(cls, format=Format.FORWARDREF)  # Some names may not exist yet.
else:
    _annotations = inspect.get_annotations

_DECLARATION = type(attrs.field())
_DECORATOR = "@attrs.frozen(kw_only=True)"
_SET_UP = ("__attrs_pre_init__", "__attrs_post_init__")


def check_definition(cls: type) -> None:
    """Check a class as it is defined, before attrs drops anything from its body."""
    mro, base, fields = cls.__mro__, base_of(cls), attrs.fields_dict(cls)
    for owner in (c for c in mro if c not in base.__mro__):
        if isinstance(vars(owner).get("defaults"), base | Mapping):
            raise _refusal(f"Write class {cls.__name__}(..., defaults=...)", owner, "defaults")
        for name, value in (vars(owner) | declared_fields(owner)).items():
            if name not in vars(owner).get("_written", [name]):
                continue
            is_field = name in declared_fields(owner) or isinstance(value, _DECLARATION)
            if name in fields and not (is_field or name in _annotations(owner)):
                raise _refusal(_how_to_set(cls, name), owner, name)
            if mro.index(owner) > mro.index(base) and name[0] != "_" and hasattr(base, name):
                fix = f"Put {owner.__name__} first among the bases of {cls.__name__}"
                raise _refusal(fix, owner, name)
    for name in (*METHODS, "is_meld"):
        _check_method(cls, name)


def _check_method(cls: type, name: str) -> None:
    base = base_of(cls)
    owner = next((c for c in cls.__mro__ if name in vars(c) | declared_fields(c)), base)
    if owner in base.__mro__:
        return
    if name == "is_meld" or not hasattr(base, name):
        why = "only the options decide the melds" if name == "is_meld" else "it is for Gin Rummy"
        raise _refusal(f"Remove or rename {name}, since {why}", owner, name)
    built_in = inspect.getattr_static(base, name)
    arguments = list(inspect.signature(getattr(built_in, "__func__", built_in)).parameters)
    try:
        own: Any = vars(owner).get(name)
        if hasattr(own, "__get__") and not inspect.isdatadescriptor(own):
            own = own.__get__(None if name == "from_stored" else cls, cls)  # As a call binds it.
        inspect.signature(own).bind(*arguments[1:])
    except (TypeError, ValueError):
        kind = "class method" if name == "from_stored" else "method"
        raise InvalidRulesError(
            f"Make {owner.__name__}.{name} a {kind} that takes ({', '.join(arguments)}), or "
            "rename it: the library calls it with those arguments.",
            method=name,
        ) from None


@per_class
def check_fields(cls: type) -> None:
    """Check that the ``__init__`` which attrs wrote covers all the fields of a finished class."""
    check_definition(cls)
    mro, base = cls.__mro__, base_of(cls)
    nearest = next(c for c in mro if "__attrs_attrs__" in vars(c) and issubclass(c, base))
    fields, decorate = attrs.fields_dict(nearest), f"Put {_DECORATOR} on {cls.__name__}"
    for owner in (c for c in mro if c not in base.__mro__ and not vars(c).get("_is_protocol")):
        own, is_covered = declared_fields(owner), owner in nearest.__mro__
        for name in (*vars(owner).get("_written", vars(owner)), *own):
            is_field = name in fields or isinstance(vars(owner).get(name), _DECLARATION)
            if is_field and name not in own:
                raise _refusal(_how_to_set(owner, name), owner, name)
            if not is_covered and (name in _SET_UP or (name in own and _has_code(own[name], cls))):
                raise _refusal(decorate, owner, name)
        if "__init__" in vars(owner) and mro.index(owner) < mro.index(nearest):
            raise _refusal(decorate, nearest, "__init__")
    for name in options_of(cls).keys() - {field.alias for field in fields.values() if field.init}:
        raise InvalidRulesError(f"Give {name} no init or alias: files need it.", option=name)


def _has_code(field: Any, cls: type) -> bool:
    """Say whether a field does more than give an option a new default."""
    is_computed = isinstance(field.default, attrs.Factory)  # type: ignore[arg-type]
    return field.name not in options_of(cls) or is_computed or field.validator or field.converter


def check_not_constant(cls: type, name: str) -> None:
    """Refuse an argument for what looks like a field, in a class that lacks the decorator."""
    for owner in cls.__mro__:
        if name in _annotations(owner) and "__attrs_attrs__" not in vars(owner):
            raise _refusal(_how_to_set(owner, name), owner, name)


def check_inherits(cls: type, other: type) -> None:
    """Refuse ``defaults=Other()`` if the methods or the fields of ``Other`` would be dropped."""
    for owner in (base for base in other.__mro__ if base not in cls.__mro__):
        fields = declared_fields(owner).keys() - options_of(cls)
        for name in sorted(fields | vars(owner).keys() & METHODS):
            fix = f"Make {cls.__name__} inherit from {other.__name__}"
            raise _refusal(f"{fix}, since defaults takes only its options", owner, name)


def _how_to_set(cls: type, name: str) -> str:
    if name in options_of(cls):
        return f'Write class {cls.__name__}(..., defaults={{"{name}": ...}}), and remove {name}'
    return f"Put {_DECORATOR} on {cls.__name__}, and give each field its type"


def _refusal(fix: str, owner: type, name: str) -> InvalidRulesError:
    return InvalidRulesError(f"{fix}: {owner.__name__}.{name} would be ignored.", option=name)
