"""The words for an option in its class's docstring and in the manual."""

import inspect
import re
import textwrap
from collections.abc import Collection
from typing import Any

import attrs

from ginrummy._base.errors import InvalidRulesError
from ginrummy._base.text import brief, listed
from ginrummy._options.declarations import Option, options_of
from ginrummy._options.field_types import choices

# What players call the options. The nearest spelling of these is often another rule.
_OTHER_NAMES = {
    "ace": "aces ace_high aces_high",
    "allow_layoffs": "layoff layoffs lay_offs",
    "big_gin_bonus": "big_gin big_gin_points",
    "box_bonus": "box line line_bonus box_points box_value hand_bonus",
    "game_bonus": "game_win_bonus",
    "gin_bonus": "gin gin_points",
    "hand_size": "cards cards_dealt",
    "knock_limit": "knock max_deadwood deadwood_limit knock_value knock_threshold",
    "next_dealer": "dealer",
    "spade_multiplier": "spades spades_double double_spades",
    "target": "goal game_points points_to_win target_score winning_score play_to",
    "undercut_bonus": "undercut undercut_points underknock underknock_bonus undercut_penalty",
}


def unknown_option(name: str, known: Collection[str]) -> InvalidRulesError:
    """Make the error for an unknown option. It suggests one only if there is little doubt."""
    from difflib import get_close_matches  # Slow to import, and only errors need it.

    words = re.findall(r"[A-Z]?[a-z]+|[^\W_a-z]+", name[:100])
    word = "_".join(words).lower()
    names = {other: ours for ours in known for other in _OTHER_NAMES.get(ours, "").split()}
    names |= {ours: ours for ours in known}
    nearest = get_close_matches(word, [n for n in names if n[0] == word[:1]], n=1, cutoff=0.85)
    related = [ours for ours in known if set(ours.split("_")) & set(word.split("_"))]
    if word == "preset":
        advice = "To start from a preset, use based_on()."
    elif nearest:
        advice = f'Did you mean "{names[nearest[0]]}"?'
    elif related:
        advice = f"Options with a word in common: {listed(related, 'and')}."
    else:
        advice = f"Choose from {listed(known)}."
    return InvalidRulesError(f'no option "{brief(name)[1:-1]}". {advice}', option=name[:100])


def explain(option: Option) -> str:
    """Say what an option means and takes, with code in backquotes as reST has them."""
    choices = option.schema.get("enum", ())
    names_its_choices = choices and all(f'"{one}"' in option.meaning for one in choices)
    is_plain = option.schema["type"] == "boolean" or names_its_choices
    takes = "" if is_plain else f" Takes {option.accepts}."
    return re.sub(r'"\w+"|\bNone\b', r"``\g<0>``", option.meaning + takes)


def type_name(field: "attrs.Attribute[Any]") -> str:
    """Name the type of a built-in option. A ``Literal`` has an alias that is named after it."""
    if choices(field.type):
        return field.name.title().replace("_", "")
    return inspect.formatannotation(field.type)


def literal(value: object) -> str:
    """Write the value of a built-in option as the manual does, with double quotes."""
    return repr(value).replace("'", '"')


def with_options(cls: type) -> str:
    """Return the docstring of one of the library's classes, with a section on its options."""
    rows = ["Attributes:"]
    for name, option in options_of(cls).items():
        field = attrs.fields_dict(cls)[name]
        kind, default = type_name(field), literal(field.default)
        row = f"{name} ({kind}): {explain(option)} Default: ``{default}``."
        rows += textwrap.wrap(
            row, 88, initial_indent=" " * 4, subsequent_indent=" " * 8, break_on_hyphens=False
        )
    summary, raises, rest = inspect.cleandoc(cls.__doc__ or "").partition("Raises:")
    return "\n\n".join([summary.strip(), "\n".join(rows), raises + rest])
