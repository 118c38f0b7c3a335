"""The syntax of rule files: TOML and JSON, with the slips of typing and pasting mended."""

import json
import re
import textwrap
import tomllib
from collections.abc import Mapping
from typing import Any

from ginrummy import RecordError
from ginrummy._base.text import brief, printable
from ginrummy._json import Data, files

_TOML_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    rf"|{files.JSON_STRING}|'[^']*+'?"
)
_TOML_COMMENT = r"#[^\n]*+"
_JSON_COMMENT = r"//[^\n]*+|/\*.*?(?:\*/|\Z)"
_ADVICE = (
    'Write one option a line, as in gin_bonus = 25, oklahoma = true or max_turns = "none", '
    "and start a comment with #."
)


def read_text(content: bytes) -> str:
    """Decode a rule file. Bytes that are not UTF-8 pass for now, since a comment may have them."""
    text = files.decode(content, files.LONGEST_RULES, errors="surrogateescape")
    if not text.strip():
        raise RecordError('it is empty. For the default rules, set preset to "standard".')
    return re.sub(r"\r\n?", "\n", text)


def starts_as_json(text: str) -> bool:
    """Say whether the first thing after any comments is a brace."""
    return bool(re.match(rf"(?:\s++|(?>{_JSON_COMMENT}))*+\{{", text, flags=re.DOTALL))


def parse_json(text: str) -> Any:
    """Read JSON that may have comments and trailing commas."""
    text = _tidy(text, files.JSON_STRING, _JSON_COMMENT)
    return files.parse_json(re.sub(rf"({files.JSON_STRING})|,(?=\s*+[\]}}])", r"\1", text))


def parse_toml(text: str) -> Data:
    """Read TOML within the limits."""
    text = _tidy(text, _TOML_STRING, _TOML_COMMENT)
    code = re.sub(_TOML_STRING, "", text, flags=re.DOTALL)
    files.check_depth(code)
    # A dotted key is nesting too, and tomllib takes quadratic memory over a long one.
    if re.search(rf"(?:\.[^.,=\n]*+){{{files.DEEPEST}}}", code):
        raise RecordError(f"a key has {files.DEEPEST} dots or more. {_ADVICE}")
    try:
        return tomllib.loads(text)
    except ValueError as error:  # Not only TOMLDecodeError: a number may be too long to read.
        found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        number = int(found[1]) if found else text.rstrip().count("\n") + 1
        line = text.split("\n")[number - 1].strip()
        why = printable(str(error)[:200]).replace("Cannot overwrite a value", "the key is repeated")
        advice = "Keep one." if "repeated" in why else _ADVICE
        message = f"{brief(line) if line else 'it'} is not valid TOML: {why}. {advice}"
        raise RecordError(message, line=number) from None


def _tidy(text: str, string: str, comment: str) -> str:
    """Outside strings, drop comments, and straighten a word processor's quotes and spaces."""

    def mend(found: re.Match[str]) -> str:
        if found["comment"]:
            return " " + "\n" * found[0].count("\n")
        return found["string"] or (" " if found["curly"] is None else f'"{found["curly"]}"')

    curly = r"[\u201c\u201e](?P<curly>[^\u201c\u201d\u201e\n]*+)[\u201c\u201d]"
    parts = rf"(?P<string>{string})|(?P<comment>{comment})|{curly}|[\xa0\u202f\u3000]"
    text = re.sub(parts, mend, text, flags=re.DOTALL)
    return files.decode(text.encode(errors="surrogateescape"))


def format_toml(data: Data, comments: Mapping[str, str]) -> str:
    """Write TOML in ASCII, with each key under its comment."""
    blocks = []
    for name, value in data.items():
        rows = [f"# {row}" for row in textwrap.wrap(comments.get(name, ""), 86)]
        rows.append(f"{name if name.isascii() else _toml_value(name)} = {_toml_value(value)}\n")
        blocks.append("\n".join(rows))
    return "\n".join(blocks)


def _toml_value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml_value, value))}]"
    # JSON's scalars are TOML's too, except that TOML has no surrogate pairs.
    text = json.dumps("none" if value is None else value, ensure_ascii=False)
    return re.sub(r"[^ -~]", lambda found: f"\\U{ord(found[0]):08x}", text)
