"""An option's default is found as an attribute is: in the first class of the MRO that sets it."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from ginrummy._base.checks import wrong
from ginrummy._base.errors import GinRummyError, InvalidRulesError
from ginrummy._base.text import brief
from ginrummy._base.typos import unknown_option
from ginrummy._options.class_checks import check_inherits
from ginrummy._options.declarations import base_of, options_of, per_class
from ginrummy._options.field_types import about_option, declared_fields

_GIVEN = "_given_defaults"


def default_in(classes: Sequence[type], name: str) -> Any:
    """Find the first default for an option. Within a class, a field comes before ``defaults``."""
    cls = next(c for c in classes if name in declared_fields(c) or name in vars(c).get(_GIVEN, ()))
    field = declared_fields(cls).get(name)
    return vars(cls)[_GIVEN][name] if field is None else field.default


def give_defaults(cls: type, defaults: object) -> None:
    """Check the defaults that the class keyword sets, and keep them on the class."""
    given = defaults if isinstance(defaults, Mapping) else _differences(defaults, cls)
    options, checked = options_of(cls), {}
    try:
        for name, value in given.items():
            if name not in options:
                raise unknown_option(str(name), options)
            with about_option(name):
                checked[name] = options[name].check(value, name)
    except GinRummyError as error:
        message = f"Correct the defaults of {cls.__name__}, which are for built-in options: {error}"
        raise InvalidRulesError(message, **error.details) from None
    setattr(cls, _GIVEN, checked)


def _differences(defaults: object, cls: type) -> dict[str, Any]:
    """Find the options for which a rule set has other values than a class would inherit."""
    name, options = cls.__name__, options_of(cls)
    if not isinstance(defaults, base_of(cls)):
        expected = "a rule set of the same game, such as OKLAHOMA, or a mapping of options"
        error = wrong(f"Correct the defaults of {name}: they", expected, defaults)
        raise InvalidRulesError(str(error), **error.details)
    check_inherits(cls, type(defaults))
    given = settings(defaults)
    for field in [key for key in given if key not in options]:
        if not _is_default(defaults, field):
            raise InvalidRulesError(
                f"Declare {field} again in {name}, in place of giving it in defaults: that is for "
                f"built-in options, so {field}={brief(given[field])} would be lost.",
                option=field,
            )
    values = {option: getattr(defaults, option) for option in options}
    return {o: value for o, value in values.items() if value != default_in(cls.__mro__[1:], o)}


def _is_default(rules: object, field: str) -> bool:
    """Say whether the same rules come of leaving a field out."""
    others = {name: value for name, value in settings(rules).items() if name != field}
    try:
        return settings(rules) == settings(type(rules)(**others))
    except InvalidRulesError:
        return False


@per_class
def new_defaults(cls: type) -> dict[str, Any]:
    """Find the defaults that the ``__init__`` which attrs wrote does not know of."""
    found = {name: default_in(cls.__mro__, name) for name in options_of(cls)}
    return {name: v for name, v in found.items() if v is not attrs.fields_dict(cls)[name].default}


@per_class
def arguments_of(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """Map the name of each argument of the constructor to its field, with its true default."""
    return {
        field.alias: field.evolve(default=new_defaults(cls).get(field.name, field.default))
        for field in attrs.fields(cls)
        if field.init
    }


def settings(rules: object) -> dict[str, Any]:
    """Return the arguments that make these rules again."""
    return {name: getattr(rules, field.name) for name, field in arguments_of(type(rules)).items()}
