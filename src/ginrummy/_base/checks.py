"""Checks on arguments. Each returns the value in its plain form, or raises."""

import itertools
import operator
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, TypeGuard, TypeVar

import attrs

from ginrummy._base.errors import GinRummyError, IllegalActionError, InvalidRulesError
from ginrummy._base.text import brief, listed

T = TypeVar("T")
S = TypeVar("S", bound=str)

# Far above any score, and still exact as a JSON number in every language.
MOST_POINTS = 10**15
LONGEST_NAME = 200


def wrong(name: str, expected: str, value: object, **details: object) -> GinRummyError:
    """Make the error for an argument that is not what it must be."""
    found = brief(value)
    if found in ("True", "False") and not isinstance(value, bool):
        found = f"{found} of the type {type(value).__module__}.{type(value).__name__}"
    return GinRummyError(
        f"{name} must be {expected}, not {found}.", name=name, value=found, **details
    )


def check_type(value: object, kind: type[T], name: str) -> T:
    """Require an instance of a class."""
    if not isinstance(value, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        error = wrong(name, f"{article} {kind.__name__}", value)
        # A sitting holds a game, a game's view a hand's view, and so on.
        cls = type(value)
        fields = attrs.fields(cls) if attrs.has(cls) else ()
        for part in (field.name for field in fields if field.name in ("game", "hand", "state")):
            if isinstance(getattr(value, part), kind):
                error = GinRummyError(f"{error} Pass its .{part}.", **error.details)
        raise error
    return value


def check_rule_set(rules: object, kind: type[T], expected: str = "") -> T:
    """Require a rule set of one game, as in ``check_rule_set(rules, gin.RuleSet)``."""
    if not isinstance(rules, kind):
        expected = expected or 'a RuleSet, such as STANDARD or PRESETS["oklahoma"]'
        error = wrong("rules", expected, rules)
        raise InvalidRulesError(str(error), **error.details)
    return rules


def check_int(value: Any, name: str, low: int = 0, high: int | None = MOST_POINTS) -> int:
    """Require an integer in a range. A NumPy integer is accepted, but not ``True`` or ``1.0``."""
    if type(value) is int and value >= low and (high is None or value <= high):
        return value
    try:
        number = None if isinstance(value, bool) else int(operator.index(value))
    except TypeError:
        number = None
    if number is None or number < low or (high is not None and number > high):
        raise wrong(name, span(low, high), value, low=low, high=high)
    return number


def span(low: int, high: int | None) -> str:
    """Describe a range of integers in words."""
    if high is None:
        return f"a whole number, {low:,} or more"
    if high - low < 4:
        return listed(range(low, high + 1))
    return f"a whole number from {low:,} to {high:,}"


def check_bool(value: object, name: str) -> bool:
    """Require ``True`` or ``False``."""
    if not isinstance(value, bool):
        raise wrong(name, "True or False", value)
    return value


def check_choice(value: object, name: str, choices: Sequence[S]) -> S:
    """Require one of a few strings."""
    if isinstance(value, str):
        for known in choices:
            if value == known:
                return known
    raise wrong(name, listed(f'"{known}"' for known in choices), value, choices=choices)


def is_iterable(value: Any) -> TypeGuard[Iterable[Any]]:
    """Try `iter`, since a NumPy array with no dimensions is an `Iterable` that refuses it."""
    try:
        iter(value)
    except TypeError:
        return False
    return True


def check_sequence(
    value: object, name: str, length: int | None = None, *, most: int | None = 100_000
) -> tuple[Any, ...]:
    """Require an ordered collection of items. Text, bytes, sets and mappings are refused.

    An iterator may be endless, so it is read only up to ``length``, or else up to ``most``.
    """
    if isinstance(value, tuple | list) and length in (None, len(value)):
        return tuple(value)
    expected = "a list or tuple" + ("" if length is None else f" of {length}")
    unordered = (str, bytes, bytearray, memoryview, Set, Mapping)
    if isinstance(value, unordered) or not is_iterable(value):
        raise wrong(name, expected, value)
    most = most if length is None else length
    items = tuple(itertools.islice(value, None if most is None else most + 1))
    if length not in (None, len(items)) or (most is not None and len(items) > most):
        raise wrong(name, expected, value)
    return items


def check_each(value: object, kind: type[T], name: str) -> tuple[T, ...]:
    """Require a sequence of instances of a class."""
    return tuple(check_type(item, kind, f"each of {name}") for item in check_sequence(value, name))


def as_seat(value: object, name: str = "seat") -> int:
    """Require one of the two seats at a hand."""
    return check_int(value, name, 0, 1)


def as_names(names: object, players: int) -> tuple[str, ...]:
    """Check the players' names. For ``None``, number the players."""
    if names is None:
        return tuple(f"Player {player}" for player in range(players))
    try:
        found = check_sequence(names, "names", players)
    except GinRummyError as error:
        raise GinRummyError(f"{error} The rules have players={players}.", **error.details) from None
    for name in found:
        if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
            raise wrong("a name", f"text of 1 to {LONGEST_NAME} characters, not blank", name)
    return found


def check_turn(turn: int | None, seat: int) -> None:
    """Refuse a move by a seat while it is another seat's turn."""
    if turn not in (seat, None):
        message = f"seat {seat} can't move now: it is seat {turn}'s turn."
        raise IllegalActionError(message, "out_of_turn", seat=seat, turn=turn)
