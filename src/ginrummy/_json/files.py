"""Reads files as any editor saves them, and reads and writes JSON text."""

import contextlib
import itertools
import json
import os
import re
from collections import Counter
from collections.abc import Mapping
from json.encoder import encode_basestring_ascii
from pathlib import Path
from typing import Any

from ginrummy._base.errors import RecordError
from ginrummy._base.text import brief

LONGEST_RECORD = 50_000_000
LONGEST_RULES = 100_000
DEEPEST = 32

_TOO_LARGE = "it is too large: the most is {:,} characters."
_TOO_DEEP = f"it is nested too deeply: the most is {DEEPEST} levels."
_MOST_DIGITS = 100
_WIDTH = 100
_NESTED = frozenset([dict, list])
_START_OF_TOML = r"(?:\s|#[^\r\n]*+)*+[\w -]++="
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}
# The closing quote is optional, or a string that is never closed would take quadratic time.
JSON_STRING = r'"(?:[^"\\]++|\\.)*+"?'


def as_path(path: object) -> Path:
    """Require the name of a file."""
    with contextlib.suppress(TypeError, UnicodeError):
        if (name := os.fsencode(path)) and b"\0" not in name:  # type: ignore[arg-type]
            return Path(os.fsdecode(name))
    raise RecordError(f"path must be a file's name, as text or a Path, not {brief(path)}.")


def read_bytes(path: Path, longest: int = LONGEST_RECORD) -> bytes:
    """Read a file, but stop once it is sure to have too many characters in any encoding."""
    data = bytearray()
    with path.open("rb") as file:  # In blocks, since read(n) asks for n bytes of memory at once.
        while len(data) <= 4 * (longest + 1) and (block := file.read(1 << 16)):
            data += block
    return bytes(data)


def decode(
    data: str | bytes | bytearray, longest: int = LONGEST_RECORD, errors: str = "strict"
) -> str:
    """Read UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if len(data) > 4 * (longest + 1):
        raise RecordError(_TOO_LARGE.format(longest))
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise RecordError(
            f"line {line} is not {error.encoding.upper()} text: the file is cut off, or in another "
            "encoding. Save it as UTF-8."
        ) from None
    if len(text := text.lstrip("\ufeff")) > longest:
        raise RecordError(_TOO_LARGE.format(longest))
    return text


def check_size(data: object, longest: int = LONGEST_RECORD) -> None:
    """Refuse data whose JSON would surely be too large or too deep, without writing it.

    A part that is shared, as YAML's anchors share them, is measured once and counted each time.
    """
    sizes: dict[int, tuple[int, object]] = {}  # Each part is kept, so that its id stays its own.
    unshared = 0

    def size(part: object, depth: int) -> int:
        nonlocal unshared
        if not isinstance(part, (dict, list, tuple, Mapping)):
            digits = part.bit_length() // 4 if isinstance(part, int) else 0
            unshared += (own := 1 + (len(part) if isinstance(part, str) else digits))
            return own
        unshared += 1
        if id(part) not in sizes:
            if depth > DEEPEST:
                raise RecordError(_TOO_DEEP)
            small = others = 0
            for item in part if isinstance(part, (list, tuple)) else (*part, *part.values()):
                if type(item) is str:  # The usual items are measured here, which is quicker.
                    small += len(item) + 3
                elif item is None or (type(item) is int and -16 < item < 16):
                    small += 3
                else:
                    others += size(item, depth + 1) + 2
            unshared += small
            sizes[id(part)] = small + others, part
        return sizes[id(part)][0]

    if (whole := size(data, 1)) > longest:
        raise RecordError(_TOO_LARGE.format(longest))
    if whole > 1_000_000 + 1000 * unshared:
        raise RecordError("it is too large for its few items: it repeats shared parts too often.")


def parse_json(data: str | bytes | bytearray) -> Any:
    """Read JSON within the limits. Refuse a repeated key."""
    text = decode(data)
    if not text.strip():
        raise RecordError("it is empty.")
    check_depth(re.sub(JSON_STRING, "", text, flags=re.DOTALL))
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_int)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or not text[error.pos :].strip():
            raise RecordError(f"it is cut off: the JSON stops at line {error.lineno}.") from None
        if re.match(_START_OF_TOML, text):
            raise RecordError(
                "it is not JSON, but TOML, as a rule file is.", kind="rule_file"
            ) from None
        raise RecordError(
            f"it is not JSON at line {error.lineno}, column {error.colno}, near "
            f"{brief(text[max(0, error.pos - 25) : error.pos + 15])}: {error.msg}.",
        ) from None


def check_depth(code: str) -> None:
    """Refuse deep brackets before a parser recurses into them. The strings are taken out."""
    brackets = re.sub(r"[^\[\]{}]+", "", code)
    if any(map(DEEPEST.__lt__, itertools.accumulate(map(_STEPS.__getitem__, brackets)))):
        raise RecordError(_TOO_DEEP)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise RecordError(f"the key {brief(key)} is repeated. Keep one.")
    return found


def _int(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise RecordError(f"the number {brief(digits)} has more than {_MOST_DIGITS} digits.")
    return int(digits)


def format_json(data: object) -> str:
    """Write JSON for people to read, in ASCII, so that no editor's encoding can change it."""
    return _lay_out(data, "", _WIDTH) + "\n"


def _lay_out(data: object, indent: str, room: int) -> str:
    if not isinstance(data, (dict, list)):
        return encode_basestring_ascii(data) if type(data) is str else json.dumps(data)
    inner, is_dict = indent + "  ", isinstance(data, dict)
    items, rows = data.values() if isinstance(data, dict) else data, []
    if not _NESTED.isdisjoint(map(type, items)):
        leads = [f"{inner}{encode_basestring_ascii(key)}: " if is_dict else inner for key in data]
        pairs = zip(leads, items, strict=True)
        rows = [lead + _lay_out(item, inner, _WIDTH - len(lead)) for lead, item in pairs]
    # A list of items as short as cards reads better on one line, however long.
    longest = max(room - 1, 6 * len(data), 2)
    if "\n" not in "".join(rows) and len(flat := json.dumps(data)) <= longest:
        return flat
    rows = rows or [inner + json.dumps(data, separators=(f",\n{inner}", ": "))[1:-1]]
    opening, closing = ("{", "}") if is_dict else ("[", "]")
    return "\n".join([opening, ",\n".join(rows), indent + closing])
