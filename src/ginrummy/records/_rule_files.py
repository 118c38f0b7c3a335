"""Rule files, in TOML or JSON, as people write them."""

from __future__ import annotations

import os
import re
from typing import Any, TypeVar, overload

from ginrummy import PRESETS, InvalidRulesError, RecordError, RuleSet
from ginrummy._base import checks
from ginrummy._base.text import brief, did_you_mean, printable
from ginrummy._json import Data, as_text, at, files, read_key
from ginrummy._json.saving import write_atomic
from ginrummy._options.declarations import base_of, options_of
from ginrummy._options.defaults import settings
from ginrummy._options.options import Options, class_name
from ginrummy.records import _syntax
from ginrummy.records._kinds import FORMAT
from ginrummy.records._rule_words import as_meant, match
from ginrummy.records._rules import (
    as_rules_class,
    check_class,
    hints_of,
    make_rules,
    read_options,
    write_options,
)

R = TypeVar("R", bound=Options)


@overload
def load_rules(path: str | os.PathLike[str]) -> RuleSet: ...
@overload
def load_rules(path: str | os.PathLike[str], *, rules_class: type[R]) -> R: ...
def load_rules(path: str | os.PathLike[str], *, rules_class: type[Any] = RuleSet) -> Any:
    """Read a :ref:`rule file <rule-files>`, in TOML or JSON.

    Args:
        path: The file. It has options at its top level, and may name a ``preset`` as a base.
        rules_class: The class to make: a subclass of your own, or Basic Rummy's rule set.

    Raises:
        InvalidRulesError: The file is wrong. The message names it, the key and the cause.
        OSError: The file can't be opened.

    Examples:
        >>> with open("house.json", "w") as file:
        ...     print('{"preset": "straight", "gin_bonus": 25}', file=file)
        >>> records.load_rules("house.json")
        RuleSet(knock_limit=0, gin_bonus=25)
    """
    with at("can't load rules", InvalidRulesError):
        file, cls = files.as_path(path), as_rules_class(rules_class)
    with at(printable(str(file)), InvalidRulesError):
        data = files.read_bytes(file, files.LONGEST_RULES)
        return parse_rules(data, cls, is_json=file.suffix.lower() == ".json")


def dump_rules(rules: Options, path: str | os.PathLike[str]) -> None:
    """Write every option to a rule file, whole or not at all.

    Args:
        rules: A rule set, of Gin or of Basic Rummy.
        path: A name that ends in ``.toml`` or ``.json``. TOML gets a comment on each option,
            and says ``None`` as ``"none"``.

    Raises:
        InvalidRulesError: The name has another ending, or a subclass's field can't be saved.
        OSError: The file can't be written. An old one is left as it was.

    Examples:
        >>> records.dump_rules(gin.OKLAHOMA, "house.toml")
        >>> records.load_rules("house.toml") == gin.OKLAHOMA
        True
    """
    with at("can't save rules", InvalidRulesError):
        if not isinstance(rules, Options):
            raise checks.wrong("rules", "a RuleSet", rules)
        file, cls = files.as_path(path), type(rules)
        if file.suffix.lower() not in (".toml", ".json"):
            raise checks.wrong("path", "a name that ends in .toml or .json", file.name)
        data = rules_to_data(rules)
        is_json = file.suffix.lower() == ".json"
        meanings = {name: option.meaning for name, option in options_of(cls).items()}
        text = files.format_json(data) if is_json else _syntax.format_toml(data, meanings)
        if parse_rules(text.encode(), cls) != rules:
            why = "" if is_json else ' TOML says None as "none", so JSON may do better.'
            raise InvalidRulesError(f"the fields of {cls.__name__} would load differently.{why}")
    write_atomic(file, text, private=False)


def rules_to_data(rules: Options) -> Data:
    """Return what a rule file holds: every option, after the name of the class if it needs one."""
    name = _name_in_file(type(rules))
    return ({"rules_class": name} if name else {}) | write_options(rules)


def parse_rules(content: bytes, cls: type[R], *, is_json: bool = False) -> R:
    """Read what a rule file holds. Whatever its name, it is JSON if it starts as JSON does."""
    text = _syntax.read_text(content)
    is_json = is_json or _syntax.starts_as_json(text)
    parse = _syntax.parse_json if is_json else _syntax.parse_toml
    data = parse(text)
    if not isinstance(data, dict):
        raise checks.wrong("a rule file", 'an object, such as {"gin_bonus": 25}', data)
    if data.get("format") == FORMAT:
        raise RecordError("it is a record, which load() reads, and not a rule file.", kind="record")

    name = _take_class_name(data, cls)
    hints, built_in = hints_of(cls), options_of(cls)
    data = _with_our_spelling(data, [*hints, "preset"])
    # 25.0 is 25, but 1.000 may be a thousand. A second reading shows which values are written so.
    for key, again in parse(re.sub(r"(?<=\d)\.000\b", ".5", text)).items():
        known = match(key, hints)
        if known in built_in and isinstance(value := data[known], float) and value.is_integer():
            data[known] = int(value) if value == again else f"{value:.3f}"
    has_preset = "preset" in data and "preset" not in hints
    base = settings(_preset(data.pop("preset"), cls)) if has_preset else {}
    options = {key: as_meant(cls, key, value, is_json) for key, value in data.items()}
    return make_rules(cls, name, base | read_options(cls, options))


def _take_class_name(data: Data, cls: type[Options]) -> str | None:
    """Remove the key that names the class. A file without one is for the class that is given."""
    name = class_name(cls)
    for key in [key for key in data if match(key, ["rules_class"])]:
        stored = read_key(data, key, as_text)
        if not match(stored, filter(None, [_name_in_file(cls)])):
            name = stored
        check_class(name, cls)
        del data[key]
    return name


def _name_in_file(cls: type[Options]) -> str | None:
    return class_name(cls) or (None if cls is RuleSet else "rummy.RuleSet")


def _with_our_spelling(data: Data, known: list[str]) -> Data:
    spellings: dict[str, str] = {}
    for key, value in data.items():
        name = match(key, known) or key  # from_stored() may know a key that the class lacks.
        if name not in known and isinstance(value, dict):
            raise RecordError(f"{brief(key)} is a table. Put the options at the top level.")
        if spellings.setdefault(name, key) != key:
            message = f"{brief(spellings[name])} and {brief(key)} are one key. Keep one."
            raise RecordError(message, option=name)
    return {name: data[key] for name, key in spellings.items()}


def _preset(name: object, cls: type[Options]) -> RuleSet:
    if base_of(cls) is not RuleSet:
        raise RecordError("preset: the presets are for Gin Rummy only. Leave it out.")
    with at("preset"):
        word = as_text(name)
    if known := match(word, PRESETS):
        return PRESETS[known]
    raise RecordError(f"no preset {brief(word)}. {did_you_mean(word, PRESETS)}", option="preset")
