"""Records as text and as files."""

import os
from typing import Any, TypeVar, overload

from ginrummy import RuleSet, Sitting
from ginrummy._base import checks
from ginrummy._base.errors import RecordError
from ginrummy._base.text import printable
from ginrummy.records import _files
from ginrummy.records._kinds import from_dict, to_dict
from ginrummy.records._shapes import at

T = TypeVar("T")


def dumps(value: object) -> str:
    """Write a hand, game, :class:`Sitting`, view, result or settlement as JSON.

    It may be of Gin or of Basic Rummy. The text is read back before it is returned, so what is
    written will load. A hand, game or sitting shows every card: send a player only a view.

    Raises:
        RecordError: The value is of another type, is past a :ref:`limit <record-limits>`, or
            has rules with a field that can't be saved.

    Examples:
        >>> print(records.dumps(gin.draw(gin.deal(), "discard")))
        {
          "format": "ginrummy",
          "version": 1,
          "game": "gin",
          "kind": "hand",
          ...
          "moves": ["draw discard"]
        }
        <BLANKLINE>
    """
    with at("can't save the record"):
        text = _files.format_json(to_dict(value))
        rules = _rules_of(value)
        rules_class = RuleSet if rules is None else type(rules)
        if from_dict(_files.parse_json(text), None, rules_class) != value:
            raise RecordError(
                f"this {type(value).__name__} would load as a different one. It was not made by "
                "the library's own functions, or its rules are not pure."
            )
    return text


def dump(value: object, path: str | os.PathLike[str]) -> None:
    """Write a record to a file, whole or not at all: a crash leaves the old file as it was.

    An old file keeps its permissions, and a symbolic link is followed. A new file that shows
    hidden cards (a hand, game, sitting or view) can be read by its owner alone.

    Raises:
        RecordError: As for :func:`dumps`.
        OSError: The file can't be written.

    Examples:
        >>> records.dump(gin.new_game(names=["Ann", "Bob"]), "game.json")
    """
    file, text = _files.as_path(path), dumps(value)
    _files.write_atomic(file, text, private=_rules_of(value) is not None)


@overload
def loads(text: str | bytes, kind: type[T], *, rules_class: type[Any] = RuleSet) -> T: ...
@overload
def loads(text: str | bytes, kind: None = None, *, rules_class: type[Any] = RuleSet) -> Any: ...
def loads(text: str | bytes, kind: type | None = None, *, rules_class: type[Any] = RuleSet) -> Any:
    """Read a record. Its moves are played again, so it can't yield an invalid state.

    Args:
        text: The JSON, as text or as bytes in UTF-8, UTF-16 or UTF-32.
        kind: The class that you expect, such as ``HandState``. Any other is refused.
        rules_class: The ``RuleSet`` subclass under which it was played, if it was. Nothing
            that a record names is ever imported or run.

    Raises:
        RecordError: The record is damaged, of another kind or a newer format, or past a
            :ref:`limit <record-limits>`, or it was made under another class of rules.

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
        return from_dict(_files.parse_json(text), kind, rules_class)


@overload
def load(path: str | os.PathLike[str], kind: type[T], *, rules_class: type[Any] = RuleSet) -> T: ...
@overload
def load(
    path: str | os.PathLike[str], kind: None = None, *, rules_class: type[Any] = RuleSet
) -> Any: ...
def load(
    path: str | os.PathLike[str], kind: type | None = None, *, rules_class: type[Any] = RuleSet
) -> Any:
    """Read a record from a file, as :func:`loads` reads text.

    Raises:
        RecordError: As for :func:`loads`. The message names the file.
        OSError: The file can't be opened.

    Examples:
        >>> records.dump(gin.new_game(names=["Ann", "Bob"]), "game.json")
        >>> records.load("game.json", gin.GameState).names
        ('Ann', 'Bob')
    """
    file = _files.as_path(path)
    with at(printable(str(file))):
        return from_dict(_files.parse_json(_files.read_bytes(file)), kind, rules_class)


def _rules_of(value: object) -> Any:
    """Find the rules of a value. A result and a settlement have none, and hide nothing."""
    return getattr(value.game if isinstance(value, Sitting) else value, "rules", None)
