"""What every kind of rule set shares: options with defaults, which are checked when it is made."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, InvalidRulesError, RecordError
from ginrummy._base.text import brief, printable
from ginrummy._base.typos import unknown_option
from ginrummy._options import class_checks
from ginrummy._options.declarations import Option, base_of, options_of
from ginrummy._options.defaults import arguments_of, give_defaults, new_defaults, settings
from ginrummy._options.field_types import about_option, convert, declared_fields, type_of

_REFUSALS = ValueError, TypeError  # What a validator raises.


@attrs.frozen(repr=False)
class Options:
    """The base of a rule set."""

    _built_in: ClassVar[type]  # The library's own class, Gin's or Basic Rummy's.
    _written: ClassVar[tuple[str, ...]]  # The names in the class's body, before attrs drops any.

    def __init_subclass__(
        cls, defaults: "Options | Mapping[str, Any] | None" = None, **kwargs: Any
    ) -> None:
        super().__init_subclass__(**kwargs)
        if "__attrs_attrs__" not in vars(cls):  # Or else it is the copy that attrs gives slots.
            cls._written = tuple(vars(cls))
        if base_of(cls) is not cls:
            class_checks.check_definition(cls)
        if defaults is not None:
            give_defaults(cls, defaults)

    def __new__(cls, /, *args: object, **options: object) -> Self:
        """Check the class itself, whatever ``__init__`` it has."""
        class_checks.check_fields(cls)
        return object.__new__(cls)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        if any(Option in field.metadata for field in declared_fields(cls).values()):
            cls._built_in = cls
        if "__slots__" not in vars(cls):
            # attrs may put any field in __dict__, where a base's slot would hide it.
            for name, field in attrs.fields_dict(cls).items():
                setattr(cls, name, field.default)
        code = getattr(vars(cls).get("__repr__"), "__code__", None)
        if code and code.co_filename.startswith("<attrs generated"):
            del cls.__repr__  # It would list every option, and not only those that were changed.
        # attrs annotates an argument with what its converter takes, which says nothing here.
        shown = cls.__init__.__annotations__
        shown |= {
            f.name: f.type for f in attrs.fields(cls) if f.name in shown and Option in f.metadata
        }
        # attrs writes each subclass a new __init__, and a subclass may redefine any field or
        # hook. Wrapping that __init__ is the one way to check them all.
        cls.__init__ = _checked(cls.__init__)  # type: ignore[method-assign]

    @classmethod
    def based_on(cls, base: "Options", /, **options: Any) -> Self:
        """Make rules of this class that start from a preset, or any other rule set.

        Every option comes from the base, whatever the class's own defaults.
        ``RuleSet.based_on(house_rules)`` gives just the built-in options, without
        the subclass's methods and fields. It is refused if only those methods made them valid.

        Raises:
            InvalidRulesError: An option is unknown or wrong, or two clash.

        Examples:
            >>> class Club(gin.RuleSet): ...
            >>> Club.based_on(gin.STRAIGHT, target=50)
            Club(knock_limit=0, target=50)
        """
        if not isinstance(base, Options):
            raise InvalidRulesError(f"the base must be a rule set, not {brief(base)}.")
        copied = settings(base)
        if cls is base_of(type(base)):
            copied = {name: getattr(base, name) for name in options_of(cls)}
        return cls(**copied | options)

    def replace(self, /, **options: Any) -> Self:
        """Make rules of the same class, with some options changed.

        Raises:
            InvalidRulesError: An option is unknown or wrong, or two clash.

        Examples:
            >>> gin.STANDARD.replace(gin_bonus=25)
            RuleSet(gin_bonus=25)
        """
        return self.based_on(self, **options)

    @classmethod
    def from_stored(cls, name: str | None, options: "Mapping[str, Any]") -> Self:
        """Make the rules that a record or a rule file holds.

        Override this when you rename your class or one of its fields. Bring the name and the
        options up to date, and pass them on to ``super()``.

        Args:
            name: The name of the class that they were stored under, or ``None`` for the
                library's own. A rule file that names no class gives this class's name.
            options: The stored options. One that is missing takes the class's default, but a
                record comes with the library's, if that differs. One that this class lacks comes
                as it was stored: a card as text, and a list as a tuple.

        Raises:
            RecordError: The name is not this class's.
            InvalidRulesError: An option is unknown or wrong, or two clash.

        Examples:
            >>> class Club(gin.RuleSet):
            ...     @classmethod
            ...     def from_stored(cls, name, options):
            ...         return super().from_stored("Club" if name == "Pub" else name, options)
            >>> Club.from_stored("Pub", {"target": 50})
            Club(target=50)
        """
        check_class_name(name, cls)
        if not isinstance(options, Mapping):
            raise checks.wrong("options", "a mapping from names to values", options)
        return cls(**options)

    def _prepare_early(self) -> None:
        """Make the methods usable in a subclass's validators and ``__attrs_post_init__``."""

    def _prepare(self) -> None:
        """Refuse options that are each right but clash, and store what follows from them."""

    def __reduce__(self) -> tuple[object, ...]:
        return functools.partial(type(self), **settings(self)), ()

    def __repr__(self) -> str:
        changed = (
            f"{name}={field.repr(value) if callable(field.repr) else repr(value)}"
            for name, field in arguments_of(type(self)).items()
            if field.repr and (value := getattr(self, field.name)) != field.default
        )
        return f"{type(self).__name__}({', '.join(changed)})"


def class_name(cls: type) -> str | None:
    """Name a subclass as files do. The module is left out, so that the class is free to move."""
    return None if cls is base_of(cls) else cls.__name__


def check_class_name(stored: str | None, cls: type) -> None:
    """Refuse to put one class of rules in the place of another."""
    given = class_name(cls)
    if stored == given:
        return
    if stored is None:
        message = f"it has plain rules, not those of {given}. Leave rules_class out."
    else:
        instead = "" if given is None else f", not {given}"
        message = (
            f"it needs the rules of the class {brief(stored)}{instead}. "
            "Pass that class as rules_class."
        )
        if given is not None:
            message += f" If it is now called {given}, override {given}.from_stored()."
    raise RecordError(message, argument="rules_class", rules_class_name=stored)


def _checked(init: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(init)
    def checked_init(self: Options, /, *args: object, **options: object) -> None:
        try:
            _check_names(type(self), args, options)
            self._prepare_early()
            init(self, **new_defaults(type(self)) | options)
            _check_own_fields(self)
            self._prepare()
        except GinRummyError as error:
            raise InvalidRulesError(str(error), **error.details) from None
        except Exception as error:  # A subclass's validators and converters may raise anything.
            why = error.args[0] if error.args and isinstance(error, _REFUSALS) else repr(error)
            message = f"{type(self).__name__} refuses these options: {printable(str(why)[:300])}"
            raise InvalidRulesError(message) from error

    return checked_init


def _check_names(cls: type, args: tuple[object, ...], options: dict[str, object]) -> None:
    if args:
        raise GinRummyError(f"give each option by name, as in target=100, not as {brief(args[0])}.")
    fields = arguments_of(cls)
    for name in options:
        if name not in fields:
            class_checks.check_not_constant(cls, name)
            raise unknown_option(name, fields)
    for name, field in fields.items():
        if field.default is attrs.NOTHING and name not in options:
            message = f'{cls.__name__} needs the option "{name}", which has no default.'
            raise GinRummyError(message, option=name)


def _check_own_fields(rules: Options) -> None:
    """Check the fields that a subclass declares, which lack the built-in options' converters."""
    cls = type(rules)
    built_in = options_of(cls)
    for field in attrs.fields(cls):
        if Option in field.metadata:
            continue
        name, value = field.name, getattr(rules, field.name)
        with about_option(name):
            if name in built_in:
                value = built_in[name].check(value, name)
            elif value is not None or field.default is not None:
                value = convert(value, name, type_of(cls, field))
            try:
                hash(value)
            except TypeError:
                raise checks.wrong(name, "immutable (a tuple, say)", value) from None
        object.__setattr__(rules, name, value)
