"""Reads parsed JSON, for records and the command. Each error says where the fault is."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, RecordError
from ginrummy._base.text import brief, did_you_mean

T = TypeVar("T")
Data: TypeAlias = dict[str, Any]
Reader: TypeAlias = Callable[[Any], T]

LONGEST_SEED = 100_000


@contextmanager
def at(place: str, kind: type[GinRummyError] = RecordError, **details: object) -> Iterator[None]:
    """Raise any library error again as ``kind``, with the place in front of its message."""
    try:
        yield
    except GinRummyError as error:
        raise kind(f"{place}: {error}", **details | dict(error.details)) from error.__cause__


def with_keys(data: object, keys: Iterable[str]) -> Data:
    """Require an object that has these keys and no others."""
    if not isinstance(data, dict):
        raise checks.wrong("it", "an object", data)
    keys = list(keys)
    if data.keys() == set(keys):
        return data
    for key in data:
        if key not in keys:
            raise RecordError(f"the key {brief(key)} is unknown. {did_you_mean(key, keys)}")
    raise RecordError(f'the key "{next(key for key in keys if key not in data)}" is missing.')


def read_object(data: object, readers: Mapping[str, Reader[Any]]) -> Data:
    """Read each key of an object with its own reader."""
    data = with_keys(data, readers)
    return {key: read_key(data, key, read) for key, read in readers.items()}


def read_key(data: Data, key: str, read: Reader[T]) -> T:
    """Read one key of an object."""
    try:
        return read(data[key])
    except GinRummyError:  # Entering `at` for every key would take most of the time of a load.
        with at(key):
            raise


def list_of(read: Reader[T], length: int | None = None) -> Reader[tuple[T, ...]]:
    """Make a reader of a list."""

    def read_list(data: object) -> tuple[T, ...]:
        items, found = as_list(data, "it", length), []
        try:
            for item in items:
                found.append(read(item))
        except GinRummyError:
            with at(f"item {len(found) + 1}"):
                raise
        return tuple(found)

    return read_list


def optional(read: Reader[T]) -> Reader[T | None]:
    """Make a reader, or a writer, that lets ``None`` through."""
    return lambda data: None if data is None else read(data)


def as_list(data: object, name: str, length: int | None = None) -> list[Any]:
    """Require a list."""
    if not isinstance(data, list) or length not in (None, len(data)):
        raise checks.wrong(name, "a list" if length is None else f"a list of {length}", data)
    return data


def as_text(data: object) -> str:
    """Require text."""
    if not isinstance(data, str):
        raise checks.wrong("it", "text", data)
    return data


def whole(data: Any) -> Any:
    """Read 1.0 as 1, as JSON Schema does, alone or in a list. A large float may be rounded."""
    if type(data) is float and data.is_integer() and abs(data) < 2**53:
        return int(data)
    return list(map(whole, data)) if type(data) is list else data


def as_number(data: object) -> int:
    """Require an integer. Its range is for the engine to judge."""
    if type(number := whole(data)) is not int:
        raise checks.wrong("it", "a whole number", data)
    return number


def as_count(data: object, most: int = checks.MOST_POINTS) -> int:
    """Require an integer from 0 up."""
    return checks.check_int(data if type(data) is int else whole(data), "it", 0, most)


def texts(items: Iterable[object]) -> list[str]:
    """Write cards or actions as a list of their texts."""
    return list(map(str, items))


def check_agrees(key: str, stored: object, found: object) -> None:
    """Refuse a value that does not follow from the rest of its record."""
    if stored != found:
        raise RecordError(
            f"{key} is {brief(stored)}, but the rest of the record makes it {brief(found)}."
        )


def read_version(data: Data, newest: int) -> int:
    """Read the number of a file's format, and refuse one that a later release wrote."""
    version = checks.check_int(whole(data.get("version")), "version", 1, None)
    if version > newest:
        raise RecordError(
            f"its format is version {version}, and this ginrummy reads up to {newest}. "
            "Upgrade ginrummy."
        )
    return version


def read_seed(seed: object) -> int:
    """Read a seed, which is text because few languages read so large a number exactly."""
    if not isinstance(seed, str) or not re.fullmatch(f"0x[0-9a-fA-F]{{1,{LONGEST_SEED}}}", seed):
        expected = f'text such as "0x1f", of up to {LONGEST_SEED:,} hexadecimal digits'
        raise checks.wrong("seed", expected, seed)
    return int(seed, 16)
