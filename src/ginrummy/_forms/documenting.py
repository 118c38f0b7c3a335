"""The words for an option in its class's docstring and in the manual."""

import inspect
import re
import textwrap
from typing import Any

import attrs

from ginrummy._forms.schema import schema_of
from ginrummy._options.declarations import Option, base_of, options_of
from ginrummy._options.field_types import choices
from ginrummy._options.options import Options


class Documented(Options):
    """Rules whose options are listed in their docstring, and can be had as a schema."""

    __slots__ = ()

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        super().__attrs_init_subclass__()
        if base_of(cls) is cls:
            cls.__doc__ = with_options(cls)

    @classmethod
    def json_schema(cls) -> dict[str, Any]:
        """Describe the options, and a subclass's fields, as a JSON Schema (draft 2020-12).

        Each has a title, a type, a default, a range or choices, and its meaning, which is enough
        to draw a settings form. The meaning of a subclass's field is its entry under
        ``Attributes:`` in the class's docstring. The schema does not say which options clash.

        Examples:
            >>> size = gin.RuleSet.json_schema()["properties"]["hand_size"]
            >>> size["title"], size["default"], size["minimum"], size["maximum"]
            ('Hand size', 10, 7, 13)
        """
        return schema_of(cls)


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
