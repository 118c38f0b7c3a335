"""Writes the options and the presets into the manual, and the options into two signatures.

Run it after changing either: python -m scripts.write_options
"""

import re
import textwrap
from pathlib import Path
from typing import Literal, get_origin

import attrs

import ginrummy as gin
from ginrummy import rummy
from ginrummy._forms.documenting import explain, literal, type_name
from ginrummy._options.declarations import options_of

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [DOCS / "options.md", DOCS / "guides" / "rummy.md"]
# The manual gives the usual range once, and an option's type shows whether it may be None.
USUAL_RANGE = re.compile(r" Takes a whole number from ([01]) to 1,000,000,000(?:, or `None`)?\.")
PART = re.compile(r"(<!-- (\w+): written by scripts/write_options.py -->\n).*?(<!-- end -->)", re.S)


def meaning_of(option):
    text = explain(option).replace("``", "`")
    return USUAL_RANGE.sub(lambda found: " At least 1." if found[1] == "1" else "", text)


def options():
    for name, option in options_of(gin.RuleSet).items():
        field = attrs.fields_dict(gin.RuleSet)[name]
        facts = f"`{type_name(field)}`, default `{literal(field.default)}`."
        paragraphs = [f"{facts} {meaning_of(option)}"]
        if option.decision:
            paragraphs.append(f"**Decision:** {option.decision}")
        yield f"### `{name}`\n"
        yield from (textwrap.fill(text, 100, break_on_hyphens=False) + "\n" for text in paragraphs)


def presets():
    yield "| Preset | Differs from the defaults |\n|---|---|"
    for name, rules in gin.PRESETS.items():
        changed = [
            f"`{option}={literal(value)}`"
            for option, value in attrs.asdict(rules).items()
            if value != getattr(gin.STANDARD, option)
        ]
        yield f"| `{name.upper()}` | {', '.join(changed) or 'Nothing'} |"
    yield ""


def rummy_options():
    yield "| Option | Type | Default | Meaning |\n|---|---|---|---|"
    for name, option in options_of(rummy.RuleSet).items():
        field = attrs.fields_dict(rummy.RuleSet)[name]
        kind, meaning = type_name(field).replace("|", r"\|"), meaning_of(option)
        yield f"| `{name}` | `{kind}` | `{literal(field.default)}` | {meaning} |"
    yield ""


SIGNATURES = {
    gin.RuleSet: ROOT / "src" / "ginrummy" / "_rules" / "signatures.py",
    rummy.RuleSet: ROOT / "src" / "ginrummy" / "rummy" / "_signatures.py",
}
TEMPLATE = '''\
"""The options, for editors and type checkers. scripts/write_options.py writes this file."""

from typing import TYPE_CHECKING, Any, Self

{imports}from ginrummy._forms.documenting import Documented
from ginrummy._options.options import Options


class Signatures(Documented):
    """Changes nothing at run time. ``fields`` are those that a subclass adds."""

    __slots__ = ()

    if TYPE_CHECKING:
        # fmt: off
        @classmethod
        def based_on(
{based_on}
        ) -> Self: ...

        def replace(
{replace}
        ) -> Self: ...
        # fmt: on
'''


def signatures(cls):
    """Return the module that gives type checkers the options of `based_on` and `replace`."""
    keywords = []
    for field in attrs.fields(cls):
        kind = (
            f'"gin.{type_name(field)}"' if get_origin(field.type) is Literal else type_name(field)
        )
        keywords.append(f"{field.name}: {kind} = ...".replace(" ", "\0"))

    def arguments(*first):
        text = ", ".join([*first, "/", "*", *keywords, "**fields:\0Any,"])
        indents = dict.fromkeys(["initial_indent", "subsequent_indent"], " " * 12)
        return textwrap.fill(text, 100, **indents).replace("\0", " ")

    return TEMPLATE.format(
        imports="from ginrummy._base.outer import gin\n" if cls is gin.RuleSet else "",
        based_on=arguments("cls", "base: Options"),
        replace=arguments("self"),
    )


def rewritten(text):
    """Return a page with each marked part brought up to date."""
    writers = {write.__name__: write for write in (options, presets, rummy_options)}
    return PART.sub(lambda part: "\n".join([part[1], *writers[part[2]](), part[3]]), text)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(rewritten(page.read_text("utf-8")), "utf-8", newline="\n")
    for cls, path in SIGNATURES.items():
        path.write_text(signatures(cls), "utf-8", newline="\n")
