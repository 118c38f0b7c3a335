"""The keys and values of a rule file, read as their writer meant them."""

import enum
import itertools
import re
import unicodedata
from collections.abc import Iterable
from typing import Any, get_args, get_origin

from ginrummy import GinRummyError
from ginrummy._base import checks
from ginrummy._options.declarations import options_of
from ginrummy._options.field_types import alternatives, choices
from ginrummy._options.methods import overrides
from ginrummy._options.options import Options
from ginrummy.records._rules import hints_of

_YES = ("true", "yes", "on")
_NO = ("false", "no", "off")
_NONE = ("none", "null", *_NO)


def match(word: str, known: Iterable[str]) -> str | None:
    """Find the one known word that is this one, but for case, spaces, hyphens and underscores."""
    if word in (known := list(known)):
        return word
    folded = _fold(word)
    found = {name for name in known if _fold(name) == folded}
    return found.pop() if len(found) == 1 else None


def as_meant(cls: type[Options], name: str, value: object, is_json: bool) -> object:
    """Read a value. Only that of a built-in option may be written as another type."""
    hint, option = hints_of(cls).get(name), options_of(cls).get(name)
    if option is None:
        return _as_spelled(value, hint, is_json)
    try:
        return option.check(_as_built_in(_as_spelled(value, hint, is_json), hint), name)
    except GinRummyError:
        if overrides(cls, "from_stored"):  # It may be for a field that had the option's name.
            return value
        accepts = option.accepts.replace("None", '"none"').replace("True or False", "true or false")
        raise checks.wrong(name, accepts, value, option=name) from None


def _as_built_in(value: object, hint: Any) -> object:
    """Read "25" as a number, "yes" as true, and "off" as ``None``, where the type allows."""
    if not (isinstance(value, str) or value in (0, 1)):
        return value
    kinds, word = alternatives(hint), unicodedata.normalize("NFKC", str(value)).strip().casefold()
    if bool in kinds and word in (*_YES, *_NO, "1", "0"):
        return word in (*_YES, "1")
    if int in kinds and re.fullmatch(r"[+-]?[0-9]{1,20}", word):
        return int(word)
    if word in _NONE and type(None) in kinds:
        return None
    return "none" if word in _NONE and "none" in choices(hint) else value


def _as_spelled(value: object, hint: Any, is_json: bool) -> object:
    """Put a choice in its own spelling, and turn "none" into ``None`` where that is meant."""
    if isinstance(value, list) and get_origin(hint) in (tuple, frozenset) and get_args(hint):
        items = itertools.cycle(arg for arg in get_args(hint) if arg is not ...)
        return [_as_spelled(item, next(items), is_json) for item in value]
    if not isinstance(value, str):
        return value
    hints = alternatives(hint)
    for one in hints:
        members = [choice for choice in choices(one) if isinstance(choice, enum.Enum)]
        words = {str(m.value): m.name for m in members} | {m.name: m.name for m in members}
        words |= {choice: choice for choice in choices(one) if type(choice) is str}
        if word := match(value, words):
            return words[word]
    # JSON has null, so there "none" is text wherever the field takes text.
    may_be_none = type(None) in hints and not (is_json and str in hints)
    return None if may_be_none and _fold(value) == "none" else value


def _fold(word: str) -> str:
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", word)).casefold()
