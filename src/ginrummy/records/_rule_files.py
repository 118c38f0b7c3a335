"""Rule files, in TOML or JSON, as people write them."""

import enum
import itertools
import os
import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Literal, TypeVar, get_args, get_origin, overload

from ginrummy import PRESETS, InvalidRulesError, RecordError, RuleSet
from ginrummy._base import checks
from ginrummy._base.text import brief, did_you_mean, printable
from ginrummy._rules.field_types import alternatives
from ginrummy._rules.options import Options, base_of, options_of
from ginrummy.records import _files, _syntax
from ginrummy.records._kinds import FORMAT
from ginrummy.records._rules import (
    as_rules_class,
    check_class,
    class_name,
    hints_of,
    make_rules,
    write_options,
)
from ginrummy.records._shapes import Data, as_text, at, read_key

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
        file, cls = _files.as_path(path), as_rules_class(rules_class)
    with at(printable(str(file)), InvalidRulesError):
        data = _files.read_bytes(file, _files.LONGEST_RULES)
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
        file, cls = _files.as_path(path), type(rules)
        if file.suffix.lower() not in (".toml", ".json"):
            raise checks.wrong("path", "a name that ends in .toml or .json", file.name)
        data = write_options(rules)
        if name := _name_in_file(cls):
            data = {"rules_class": name} | data
        is_json = file.suffix.lower() == ".json"
        meanings = {name: option.meaning for name, option in options_of(cls).items()}
        text = _files.format_json(data) if is_json else _syntax.format_toml(data, meanings)
        if parse_rules(text.encode(), cls) != rules:
            why = "" if is_json else ' TOML says None as "none", so JSON may do better.'
            raise InvalidRulesError(f"the fields of {cls.__name__} would load differently.{why}")
    _files.write_atomic(file, text, private=False)


def parse_rules(content: bytes, cls: type[R], *, is_json: bool = False) -> R:
    """Read what a rule file holds. Whatever its name, it is JSON if it starts as JSON does."""
    text = _syntax.read_text(content)
    is_json = is_json or text.lstrip().startswith(("{", "/"))
    data = _syntax.parse_json(text) if is_json else _syntax.parse_toml(text)
    if not isinstance(data, dict):
        raise checks.wrong("a rule file", 'an object, such as {"gin_bonus": 25}', data)
    if data.get("format") == FORMAT:
        raise RecordError("it is a record, which load() reads, and not a rule file.")

    # The class comes first: under another one, its own options would look like mistakes.
    for key in [key for key in data if _fold(key) == _fold("rules_class")]:
        stored, given = read_key(data, key, as_text), _name_in_file(cls)
        check_class(given if given and _fold(stored) == _fold(given) else stored, given)
        del data[key]
    hints = hints_of(cls)
    data = _with_known_keys(data, [*hints, "preset"])
    has_preset = "preset" in data and "preset" not in hints
    base = _preset(data.pop("preset"), cls) if has_preset else None
    options = {key: _as_meant(value, hints[key], is_json) for key, value in data.items()}
    return make_rules(cls, options, base)


def _name_in_file(cls: type[Options]) -> str | None:
    return class_name(cls) or (None if cls is RuleSet else "rummy.RuleSet")


def _with_known_keys(data: Data, known: list[str]) -> Data:
    spellings: dict[str, str] = {}
    for key, value in data.items():
        name = _match(key, known)
        if name is None and isinstance(value, dict):
            raise RecordError(f"{brief(key)} is a table. Put the options at the top level.")
        if name is None:
            raise RecordError(f'no option "{brief(key)[1:-1]}". {did_you_mean(key, known)}')
        if spellings.setdefault(name, key) != key:
            raise RecordError(f"{brief(spellings[name])} and {brief(key)} are one key. Keep one.")
    return {name: data[key] for name, key in spellings.items()}


def _preset(name: object, cls: type[Options]) -> RuleSet:
    if base_of(cls) is not RuleSet:
        raise RecordError("preset: the presets are for Gin Rummy only. Leave it out.")
    with at("preset"):
        word = as_text(name)
    if known := _match(word, PRESETS):
        return PRESETS[known]
    raise RecordError(f"no preset {brief(word)}. {did_you_mean(word, PRESETS)}")


def _as_meant(value: object, hint: Any, is_json: bool) -> object:
    """Put a choice in its own spelling, and turn "none" into ``None`` where that is meant."""
    if isinstance(value, list) and get_origin(hint) in (tuple, frozenset) and get_args(hint):
        items = itertools.cycle(arg for arg in get_args(hint) if arg is not ...)
        return [_as_meant(item, next(items), is_json) for item in value]
    if not isinstance(value, str):
        return value
    hints = alternatives(hint)
    for one in hints:
        if isinstance(one, enum.EnumType):
            members: list[enum.Enum] = list(one)
            words = {str(m.value): m.name for m in members} | {m.name: m.name for m in members}
        else:
            words = {w: w for w in get_args(one) if get_origin(one) is Literal and type(w) is str}
        if word := _match(value, words):
            return words[word]
    # JSON has null, so there "none" is text wherever the field takes text.
    may_be_none = type(None) in hints and not (is_json and str in hints)
    return None if may_be_none and _fold(value) == "none" else value


def _match(word: str, known: Iterable[str]) -> str | None:
    """Find the one known word that is this one, but for case, spaces, hyphens and underscores."""
    found = {name for name in known if _fold(name) == _fold(word)}
    if word in found:
        return word
    return found.pop() if len(found) == 1 else None


def _fold(word: str) -> str:
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word)).casefold()
