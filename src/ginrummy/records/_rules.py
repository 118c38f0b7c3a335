"""A rule set as plain data: every option, and the name of its class."""

import json
from typing import Any, TypeVar

import attrs

from ginrummy import RecordError, RuleSet
from ginrummy._base import checks
from ginrummy._base.text import brief
from ginrummy._rules.options import Option, Options, base_of, options_of, settings
from ginrummy.records._files import LONGEST_RULES
from ginrummy.records._shapes import Data, as_text, at, optional, read_key, with_keys
from ginrummy.records._values import hint_of, read_value, write_value

R = TypeVar("R", bound=Options)

RULE_KEYS = ("rules_class", "rules")


def as_rules_class(rules_class: type[R]) -> type[R]:
    """Require a class of rules."""
    if not (isinstance(rules_class, type) and issubclass(rules_class, Options)):
        raise checks.wrong("rules_class", "RuleSet or a subclass (the class itself)", rules_class)
    return rules_class


def class_name(cls: type[Options]) -> str | None:
    """Name a subclass. The module is left out, so that the class is free to move."""
    return None if cls is base_of(cls) else cls.__name__


def hints_of(cls: type[Options]) -> dict[str, Any]:
    """Find the type of each argument of the constructor."""
    built_in = {f.name: f.type for f in attrs.fields(base_of(cls)) if Option in f.metadata}
    return {f.alias: built_in.get(f.name) or hint_of(cls, f) for f in attrs.fields(cls) if f.init}


def write_options(rules: Options) -> Data:
    """Write every option, so that a later default can't change the rules."""
    data, built_in = settings(rules), options_of(type(rules))
    for name, hint in hints_of(type(rules)).items():
        if name not in built_in:
            with at(name):
                data[name] = write_value(data[name], hint)
    return data


def make_rules(cls: type[R], data: Data, base: Options | None = None) -> R:
    """Make rules from plain data. The constructor judges the built-in options."""
    options, built_in = dict(data), options_of(cls)
    for name, hint in hints_of(cls).items():
        if name in options and name not in built_in:
            with at(name):
                options[name] = read_value(options[name], hint)
    return cls(**options) if base is None else cls.based_on(base, **options)


def write_rules(rules: Options) -> Data:
    """Write the two keys that give a record its rules."""
    with at("rules"):
        return {"rules_class": class_name(type(rules)), "rules": write_options(rules)}


def read_rules(data: Data, cls: type[Options], base: type[R]) -> R:
    """Read a record's rules, which must have been made with this very class."""
    if cls is RuleSet:  # The default stands for the plain rules of either game.
        cls = base
    if not issubclass(cls, base):
        raise RecordError(f"rules_class={cls.__name__} is not for the game that this record holds.")
    check_class(read_key(data, "rules_class", optional(as_text)), class_name(cls))
    with at("rules"):
        # Every hand of a game compares the rules, so huge ones would make its cost quadratic.
        if len(json.dumps(data["rules"])) > LONGEST_RULES:
            raise RecordError(f"they are too large: the most is {LONGEST_RULES:,} characters.")
        own = hints_of(cls).keys() - options_of(cls).keys()
        if isinstance(data["rules"], dict) and (added := sorted(own - data["rules"].keys())):
            raise RecordError(
                f'{cls.__name__} has the field "{added[0]}", and the record lacks it. Add it to '
                'the record\'s "rules", with the value under which that game was played.'
            )
        return make_rules(cls, with_keys(data["rules"], hints_of(cls)))


def check_class(stored: str | None, given: str | None) -> None:
    """Refuse to put one class of rules in the place of another."""
    if stored == given:
        return
    if stored is None:
        raise RecordError(f"it has plain rules, not those of {given}. Leave rules_class out.")
    instead = "" if given is None else f", not {given}"
    raise RecordError(
        f"it needs the rules of the class {brief(stored)}{instead}. Pass that class as rules_class."
    )
