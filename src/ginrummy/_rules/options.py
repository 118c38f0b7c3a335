"""What every kind of rule set shares: options that are documented, and checked when made."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple, Self, TypeVar, get_args

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, InvalidRulesError
from ginrummy._base.text import brief, did_you_mean, listed, printable
from ginrummy._rules.class_checks import check_body, check_decorated
from ginrummy._rules.field_types import convert, type_of

T = TypeVar("T")

LARGEST = 10**9


class Option(NamedTuple):
    """What one field of a rule set means and accepts. The manual's table is made of these."""

    check: Callable[[Any, str], object]
    accepts: str
    meaning: str
    decision: str
    """What this library chose where the sources are silent."""


def _field(default: T, option: Option) -> T:
    def check(value: T, field: "attrs.Attribute[T]") -> Any:
        return option.check(value, field.name)

    converter = attrs.Converter(check, takes_field=True)
    return attrs.field(default=default, converter=converter, metadata={Option: option})


def number(
    default: int, meaning: str, low: int = 0, high: int = LARGEST, decision: str = ""
) -> int:
    """Declare an option that is an integer."""
    check = functools.partial(checks.check_int, low=low, high=high)
    return _field(default, Option(check, checks.span(low, high), meaning, decision))


def number_or_none(
    default: int | None, meaning: str, low: int = 0, decision: str = ""
) -> int | None:
    """Declare an option that is an integer, or ``None`` to turn it off."""

    def check(value: object, name: str) -> int | None:
        return (
            None
            if value is None
            else checks.check_int(value, f"{name}, if not None,", low, LARGEST)
        )

    return _field(
        default, Option(check, f"{checks.span(low, LARGEST)}, or None", meaning, decision)
    )


def switch(default: bool, meaning: str, decision: str = "") -> bool:
    """Declare an option that is on or off."""
    return _field(default, Option(checks.check_bool, "True or False", meaning, decision))


def one_of(kind: object, meaning: str, decision: str = "") -> Any:
    """Declare an option that is a ``Literal``. The first choice is its default."""
    choices = get_args(kind)
    check = functools.partial(checks.check_choice, choices=choices)
    return _field(choices[0], Option(check, listed(f'"{c}"' for c in choices), meaning, decision))


def options_of(cls: type) -> dict[str, Option]:
    """Find the built-in options, even those to which a subclass gave a new default."""
    return {
        field.name: field.metadata[Option]
        for base in reversed(cls.__mro__)
        if attrs.has(base)
        for field in attrs.fields(base)
        if Option in field.metadata
    }


def base_of(cls: type["Options"]) -> type["Options"]:
    """Find the library's own class, Gin's or Basic Rummy's, from which a class descends."""
    return next((base for base in reversed(cls.__mro__) if options_of(base)), cls)


def settings(rules: "Options") -> dict[str, Any]:
    """List all that the constructor takes to make these rules again."""
    return {f.alias: getattr(rules, f.name) for f in attrs.fields(type(rules)) if f.init}


@attrs.frozen(repr=False)
class Options:
    """The base of a rule set."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        check_body(cls)

    def __new__(cls, /, *args: object, **options: object) -> Self:
        """Check the class itself, whatever ``__init__`` it has."""
        check_decorated(cls, options)
        return object.__new__(cls)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        # attrs writes each subclass a new __init__, and a subclass may redefine any field or
        # hook. Wrapping that __init__ is the one way to check them all.
        cls.__init__ = _checked(cls.__init__)  # type: ignore[method-assign]

    @classmethod
    def based_on(cls, base: "Options", /, **options: Any) -> Self:
        """Make rules of this class that start from a preset, or any other rule set.

        Raises:
            InvalidRulesError: An option is unknown or wrong, or two clash.

        Examples:
            >>> class Club(gin.RuleSet): ...
            >>> Club.based_on(gin.STRAIGHT, target=50)
            Club(knock_limit=0, target=50)
        """
        if not isinstance(base, Options):
            raise InvalidRulesError(f"the base must be a rule set, not {brief(base)}.")
        return cls(**settings(base) | options)

    def replace(self, /, **options: Any) -> Self:
        """Make rules of the same class, with some options changed.

        Raises:
            InvalidRulesError: An option is unknown or wrong, or two clash.

        Examples:
            >>> gin.STANDARD.replace(gin_bonus=25)
            RuleSet(gin_bonus=25)
        """
        return self.based_on(self, **options)

    def _check_together(self) -> None:
        """Refuse options that are each right, but clash."""

    def _prepare(self) -> None:
        """Keep at hand what follows from the options."""

    def __repr__(self) -> str:
        defaults = {field.alias: field.default for field in attrs.fields(type(self))}
        changed = (f"{k}={v!r}" for k, v in settings(self).items() if v != defaults[k])
        return f"{type(self).__name__}({', '.join(changed)})"


def _checked(init: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(init)
    def checked_init(self: Options, /, *args: object, **options: object) -> None:
        try:
            _check_names(type(self), args, options)
            init(self, **options)
            _check_values(self)
        except GinRummyError as error:
            raise InvalidRulesError(str(error)) from None
        except Exception as error:  # A subclass's validators and converters may raise anything.
            why = printable(str(next(iter(error.args), type(error).__name__))[:300])
            raise InvalidRulesError(
                f"{type(self).__name__} refuses these options: {why}"
            ) from error
        self._check_together()
        self._prepare()

    return checked_init


def _check_names(cls: type[Options], args: tuple[object, ...], options: dict[str, object]) -> None:
    if args:
        raise GinRummyError(f"give each option by name, as in target=100, not as {brief(args[0])}.")
    fields = {field.alias: field for field in attrs.fields(cls) if field.init}
    for name in options:
        if name not in fields:
            raise GinRummyError(f'no option "{brief(name)[1:-1]}". {did_you_mean(name, fields)}')
    for name, field in fields.items():
        if field.default is attrs.NOTHING and name not in options:
            raise GinRummyError(f'{cls.__name__} needs the option "{name}", which has no default.')


def _check_values(rules: Options) -> None:
    """Check the fields that a subclass declares, which lack the built-in options' converters."""
    built_in = options_of(type(rules))
    for field in attrs.fields(type(rules)):
        name, value = field.name, getattr(rules, field.name)
        if Option in field.metadata or (value is None is field.default and name not in built_in):
            continue
        if name in built_in:
            value = built_in[name].check(value, name)
        else:
            value = convert(value, name, type_of(type(rules), field))
        object.__setattr__(rules, name, value)
        try:
            hash(value)
        except TypeError:
            raise checks.wrong(name, "immutable (a tuple, say)", value) from None


def in_force(rules: Options, name: str) -> Any:
    """Read a built-in option that release 0.1.0 did not have."""
    return getattr(rules, name)
