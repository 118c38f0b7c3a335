"""Records as plain data, as text and as files."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from ginrummy import RecordError, RuleSet, Sitting, rummy
from ginrummy._base import checks
from ginrummy._base.text import brief, printable
from ginrummy._json import at, files
from ginrummy._json.saving import write_atomic
from ginrummy._options.options import Options
from ginrummy.records._kinds import may_be_rules, read_record, write_record
from ginrummy.records._rule_files import parse_rules, rules_to_data
from ginrummy.records._rules import as_rules_class

if TYPE_CHECKING:  # With no ``kind``, a record may be anything. Python 3.11 can't say so.
    import typing_extensions

    T = typing_extensions.TypeVar("T", default=Any)
else:
    T = TypeVar("T")


def to_dict(value: object) -> dict[str, Any]:
    """Return a value's record as new dicts, lists, strings and numbers, ready for JSON.

    It takes all that :func:`dumps` takes, and rule sets, which give the flat object of a
    :ref:`rule file <rule-files>`. Unlike ``dumps``, it does not read its result back, so it
    is quick enough to call for each player after each move.

    Raises:
        RecordError: The value is of another type, or has rules with a field that can't be saved.

    Examples:
        >>> records.to_dict(gin.view(gin.deal(), 0))["legal_actions"]
        ['pass', 'draw discard']
        >>> records.to_dict(gin.MODERN)["gin_bonus"]
        25
    """
    return rules_to_data(value) if isinstance(value, Options) else write_record(value)


def from_dict(
    data: object,
    kind: type[T] | None = None,
    *,
    rules_class: type[Any] = RuleSet,
    rescore: bool = False,
) -> T:
    """Read what :func:`to_dict` returns, with the arguments, checks and limits of :func:`loads`.

    A dict of options gives a rule set, as a rule file does. ``kind`` may then be its class.

    Raises:
        RecordError: As for :func:`loads`, or the options are wrong.

    Examples:
        >>> result = gin.tally(3, 21)
        >>> records.from_dict(records.to_dict(result)) == result
        True
        >>> records.from_dict({"preset": "straight", "target": 50}, gin.RuleSet)
        RuleSet(knock_limit=0, target=50)
    """
    with at("can't load the record"):
        wants_rules = isinstance(kind, type) and issubclass(kind, Options)
        is_rules = wants_rules or (kind is None and may_be_rules(data))
        text = _as_json(data, files.LONGEST_RULES if is_rules else files.LONGEST_RECORD)
        if not is_rules:
            return read_record(files.parse_json(text), kind, rules_class, rescore)
    with at("can't load rules"):
        cls: type[T] = _class_of_rules(data, kind, rules_class)
        return parse_rules(text.encode(), cls, is_json=True)  # type: ignore[type-var]


def dumps(value: object) -> str:
    """Write a hand, game, :class:`~ginrummy.Sitting`, view, result or settlement as JSON.

    It may be of Gin or of Basic Rummy. The text is read back before it is returned, so what is
    written will load. A hand, game or sitting shows every card: send a player only a view.

    Raises:
        RecordError: The value is of another type, is past a :ref:`limit <record-limits>`, or
            has rules with a field that can't be saved.

    Examples:
        >>> records.dumps(gin.draw(gin.deal(), "discard"))
        '{..."kind": "hand",..."moves": ["draw discard"],...}...'
    """
    with at("can't save the record"):
        text = files.format_json(write_record(value))
        rules = _rules_of(value)
        rules_class = RuleSet if rules is None else type(rules)
        try:
            if read_record(files.parse_json(text), None, rules_class, rescore=False) == value:
                return text
        except RecordError as error:
            if error.details.get("argument") != "rescore":  # That advice would not help here.
                raise
        raise RecordError(
            f"this {type(value).__name__} would load as a different one. It was not made by "
            "the library's own functions, or its rules are not pure."
        )


def dump(value: object, path: str | os.PathLike[str]) -> None:
    """Write a record to a file, whole or not at all: a crash leaves the old file as it was.

    An old file keeps its permissions, and a symbolic link is followed. A new file that may show
    hidden cards (a hand, game, sitting or view) can be read by its owner alone, except on
    Windows, where it gets its folder's permissions.

    Raises:
        RecordError: As for :func:`dumps`.
        OSError: The file can't be written.

    Examples:
        >>> records.dump(gin.new_game(names=["Ann", "Bob"]), "game.json")
    """
    file, text = files.as_path(path), dumps(value)
    write_atomic(file, text, private=_rules_of(value) is not None)


def loads(
    text: str | bytes,
    kind: type[T] | None = None,
    *,
    rules_class: type[Any] = RuleSet,
    rescore: bool = False,
) -> T:
    """Read a record. Its moves are played again, so it can't yield an invalid state.

    Args:
        text: The JSON, as text or as bytes in UTF-8, UTF-16 or UTF-32.
        kind: The class that you expect, such as ``HandState``. Any other is refused.
        rules_class: The ``RuleSet`` subclass under which it was played, if it was. Nothing
            that a record names is ever imported or run.
        rescore: Accept the scores that the rules give now, where the stored ones differ.

    Raises:
        RecordError: The record is damaged, of another kind or a newer format, or past a
            :ref:`limit <record-limits>`. Or it was made under another class of rules, or
            :ref:`its scores have changed <changed-scores>`.

    Examples:
        >>> text = records.dumps(gin.pass_turn(gin.deal()))
        >>> records.loads(text, gin.HandState).history
        (Pass(),)
        >>> records.loads(text.replace('"pass"', '"draw stock"'))
        Traceback (most recent call last):
        ginrummy.RecordError: can't load the record: move 1 ('draw stock'): ...
    """
    with at("can't load the record"):
        if not isinstance(text, str | bytes | bytearray):
            raise checks.wrong("text", "a str or bytes (load() takes a path)", text)
        return read_record(files.parse_json(text), kind, rules_class, rescore)


def load(
    path: str | os.PathLike[str],
    kind: type[T] | None = None,
    *,
    rules_class: type[Any] = RuleSet,
    rescore: bool = False,
) -> T:
    """Read a record from a file, as :func:`loads` reads text.

    Raises:
        RecordError: As for :func:`loads`. The message names the file.
        OSError: The file can't be opened.

    Examples:
        >>> records.dump(gin.new_game(names=["Ann", "Bob"]), "game.json")
        >>> records.load("game.json", gin.GameState).names
        ('Ann', 'Bob')
    """
    file = files.as_path(path)
    with at(printable(str(file))):
        return read_record(files.parse_json(files.read_bytes(file)), kind, rules_class, rescore)


def _rules_of(value: object) -> Any:
    """Find the rules of a value. A result and a settlement have none, and hide nothing."""
    return getattr(value.game if isinstance(value, Sitting) else value, "rules", None)


def _as_json(data: object, longest: int) -> str:
    """Write a caller's data as text, so that it meets the same checks and limits as a file."""

    def as_dict(value: object) -> dict[Any, Any]:
        if not isinstance(value, Mapping):
            raise RecordError(f"{brief(value)} is not plain data, such as JSON gives.")
        return dict(value)

    if not isinstance(data, Mapping):
        raise checks.wrong("data", "a dict (loads() takes text)", data)
    files.check_size(data, longest)
    try:
        return json.dumps(data, default=as_dict)
    except RecordError:
        raise
    except (TypeError, ValueError, RecursionError) as error:
        raise RecordError(f"it is not plain data: {printable(str(error))}.") from None


def _class_of_rules(data: Any, kind: type | None, rules_class: type) -> type[Any]:
    """Choose between ``kind`` and ``rules_class``. The default stands for either game."""
    if as_rules_class(rules_class) is RuleSet:
        return kind or (rummy.RuleSet if data.get("rules_class") == "rummy.RuleSet" else RuleSet)
    if kind and not issubclass(rules_class, kind):
        raise RecordError(f"rules_class={rules_class.__name__} is not a {kind.__name__}.")
    return rules_class
