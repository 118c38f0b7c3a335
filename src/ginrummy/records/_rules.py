"""A rule set as plain data: every option, and the name of its class."""

import functools
import json
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from ginrummy import GinRummyError, InvalidRulesError, RecordError, RuleSet
from ginrummy._base import checks
from ginrummy._base.text import brief
from ginrummy._json import Data, as_text, at, optional, read_key, whole
from ginrummy._json.files import LONGEST_RULES
from ginrummy._options.declarations import base_of, options_of, per_class
from ginrummy._options.defaults import arguments_of, settings
from ginrummy._options.field_types import about_option
from ginrummy._options.methods import overrides
from ginrummy._options.options import Options, check_class_name, class_name
from ginrummy.records._values import hint_of, read_value, write_value

R = TypeVar("R", bound=Options)

RULE_KEYS = ("rules_class", "rules")


def as_rules_class(rules_class: type[R]) -> type[R]:
    """Require a class of rules."""
    if not (isinstance(rules_class, type) and issubclass(rules_class, Options)):
        raise checks.wrong("rules_class", "RuleSet or a subclass (the class itself)", rules_class)
    return rules_class


@per_class
def hints_of(cls: type[Options]) -> dict[str, Any]:
    """Find the type of each argument of the constructor."""
    built_in, fields = options_of(cls), attrs.fields_dict(base_of(cls))
    return {
        name: fields[name].type if name in built_in else hint_of(cls, field)
        for name, field in arguments_of(cls).items()
    }


def write_options(rules: Options) -> Data:
    """Write every option, so that a later default can't change the rules."""
    data, built_in = settings(rules), options_of(type(rules))
    for name, hint in hints_of(type(rules)).items():
        if name not in built_in:
            with at(name):
                data[name] = write_value(data[name], hint)
    return data


def write_rules(rules: Options) -> Data:
    """Write the two keys that give a record its rules."""
    with at("rules"):
        return {"rules_class": class_name(type(rules)), "rules": write_options(rules)}


def read_rules(data: Data, cls: type[Options], base: type[R]) -> R:
    """Read a record's rules as the given class."""
    if cls is RuleSet:  # The default stands for the plain rules of either game.
        cls = base
    if not issubclass(cls, base):
        message = f"rules_class={cls.__name__} is not for the game that this record holds."
        raise RecordError(message, argument="rules_class")
    name = read_key(data, "rules_class", optional(as_text))
    check_class(name, cls)
    with at("rules"):
        if not isinstance(data["rules"], dict):
            raise checks.wrong("it", "an object", data["rules"])
        # Every hand of a game compares the rules, so huge ones would make its cost quadratic.
        if len(text := json.dumps(data["rules"])) > LONGEST_RULES:
            raise RecordError(f"they are too large: the most is {LONGEST_RULES:,} characters.")
        return (_read_plain_rules if cls is base else _read_rules)(cls, name, text)


def _read_rules(cls: type[R], name: str | None, text: str) -> R:
    built_in, ours, plain = options_of(cls), arguments_of(cls), arguments_of(base_of(cls))
    stored = {key: whole(x) if key in built_in else x for key, x in json.loads(text).items()}
    # A game that is older than an option was played without it, whatever the class says now.
    usual = {key: plain[key].default for key in built_in if plain[key].default != ours[key].default}
    try:
        return make_rules(cls, name, usual | read_options(cls, stored))
    except InvalidRulesError as error:
        if name is None or error.details.get("option") not in stored.keys() - ours:
            raise
        advice = f"If that field was renamed or removed, override {cls.__name__}.from_stored()."
        raise InvalidRulesError(f"{error} {advice}", **error.details) from None


# A server reads the same rules at each move. A subclass may change, so it is asked each time.
_read_plain_rules: Callable[..., Any] = functools.lru_cache(maxsize=32)(_read_rules)


def check_class(stored: str | None, cls: type[Options]) -> None:
    """Refuse another class's rules at once, or else its options would look like mistakes."""
    if not overrides(cls, "from_stored"):
        check_class_name(stored, cls)


def read_options(cls: type[Options], data: Data) -> Data:
    """Make the values of a subclass's own fields. The constructor checks the built-in options."""
    own = {name: hint for name, hint in hints_of(cls).items() if name not in options_of(cls)}
    options, has_changed = dict(data), overrides(cls, "from_stored")
    for name in [name for name in data if name in own or has_changed]:
        with about_option(name):
            try:
                options[name] = read_value(data[name], own.get(name, Any), name)
            except GinRummyError:
                if not has_changed:
                    raise
                options[name] = read_value(data[name], Any, name)  # Its type may have changed.
    return options


def make_rules(cls: type[R], name: str | None, options: Data) -> R:
    """Ask a class to make its rules, and check what it answers."""
    method = f"{cls.__name__}.from_stored()"
    try:
        rules = cls.from_stored(name, options)
    except GinRummyError:
        raise
    except Exception as error:  # An override may expect a key that this file lacks.
        raise InvalidRulesError(f"{method} failed on these options: {brief(error)}") from error
    return checks.check_type(rules, cls, f"what {method} returns")
