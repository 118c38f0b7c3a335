"""What every kind of rule set shares: options that are documented, and checked when made."""

import contextlib
import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any, Self

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, InvalidRulesError, RecordError
from ginrummy._base.text import brief, printable
from ginrummy._options import class_checks, documenting, taken_names
from ginrummy._options.declarations import Option, base_of, declared_options, per_class
from ginrummy._options.defaults import check_defaults, note_defaults, noted_defaults
from ginrummy._options.documenting import unknown_option
from ginrummy._options.field_types import about_option, convert, declared_fields, type_of


@per_class
def options_of(cls: type) -> dict[str, Option]:
    """Find the built-in options that apply to a class, whatever defaults it gives them."""
    off = taken_names.switched_off(cls)
    return {name: o for name, o in declared_options(base_of(cls)).items() if name not in off}


def built_in_settings(rules: "Options") -> dict[str, Any]:
    """Return the value in force of each built-in option."""
    own = {name: getattr(rules, name) for name in options_of(type(rules))}
    return own | taken_names.switched_off(type(rules))


@per_class
def arguments_of(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """Map the name of each argument of the constructor to its field."""
    hidden = taken_names.class_attributes(cls)
    fields = {f.alias: f for f in attrs.fields(cls) if f.init and f.name not in hidden}
    return fields | {name: fields[name].evolve(default=v) for name, v in _defaults_of(cls).items()}


@per_class
def _defaults_of(cls: type) -> dict[str, Any]:
    """Find the defaults that the class keyword gives. A redeclared field keeps its own."""
    fields, built_in = attrs.fields_dict(cls), options_of(cls)
    return {
        name: value
        for name, value in noted_defaults(cls).items()
        if name in built_in and Option in fields[name].metadata
    }


def settings(rules: "Options") -> dict[str, Any]:
    """Return the arguments that make these rules again."""
    return {name: getattr(rules, field.name) for name, field in arguments_of(type(rules)).items()}


@per_class
def class_name(cls: type) -> str | None:
    """Name a subclass as files do. The module is left out, so that the class is free to move."""
    return None if cls is base_of(cls) else cls.__name__


@attrs.frozen(repr=False)
class Options:
    """The base of a rule set."""

    def __init_subclass__(
        cls, defaults: "Options | Mapping[str, Any] | None" = None, **kwargs: Any
    ) -> None:
        super().__init_subclass__(**kwargs)
        if defaults is not None:
            note_defaults(cls, _as_options(defaults, cls))
        # To give a class slots, attrs makes a copy of it, which needs no second check.
        if "__attrs_attrs__" not in vars(cls) and base_of(cls) is not cls:
            taken_names.note_class_attributes(cls)
            class_checks.check_body(cls, allowed=taken_names.class_attributes(cls))
            class_checks.check_methods(cls, base_of(cls))
            class_checks.check_mixins(cls, base_of(cls))
            check_defaults(cls)

    def __new__(cls, /, *args: object, **options: object) -> Self:
        """Check the class itself, whatever ``__init__`` it has."""
        class_checks.check_decorated(cls, options, allowed=taken_names.class_attributes(cls))
        taken_names.protect_class_attributes(cls)
        return object.__new__(cls)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        if declared_options(cls):
            cls.__doc__ = documenting.with_options(cls)
        if "__slots__" not in vars(cls):
            # attrs puts this class's fields in __dict__, where a base's slot would hide them.
            for name, field in declared_fields(cls).items():
                if inspect.ismemberdescriptor(getattr(cls, name, None)):
                    setattr(cls, name, field.default)
        code = getattr(vars(cls).get("__repr__"), "__code__", None)
        if code and code.co_filename.startswith("<attrs generated"):
            del cls.__repr__  # It would list every option, and not only those that were changed.
        taken_names.note_fields(cls)
        taken_names.protect_class_attributes(cls)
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
        ``RuleSet.based_on(house_rules)`` gives the built-in options that are in force, without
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
        return cls(**inherited_from(base, cls) | options)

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
    def from_stored(cls, name: str | None, options: Mapping[str, Any]) -> Self:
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
        return documenting.schema_of(cls, arguments_of(cls), options_of(cls))

    def _check_together(self) -> None:
        """Refuse options that are each right, but clash."""

    def _prepare_early(self) -> None:
        """Make the methods usable in a subclass's validators and ``__attrs_post_init__``."""

    def _prepare(self) -> None:
        """Store what follows from the options."""

    def __repr__(self) -> str:
        changed = (
            f"{name}={field.repr(value) if callable(field.repr) else repr(value)}"
            for name, field in arguments_of(type(self)).items()
            if field.repr and (value := getattr(self, field.name)) != field.default
        )
        return f"{type(self).__name__}({', '.join(changed)})"


def _as_options(defaults: object, cls: type) -> Mapping[str, Any]:
    """Read the class keyword ``defaults``."""
    if isinstance(defaults, Mapping):
        return defaults
    if not isinstance(defaults, base_of(cls)):
        expected = "a rule set of the same game, such as OKLAHOMA, or a mapping of options"
        error = checks.wrong(f"the defaults of {cls.__name__}", expected, defaults)
        raise InvalidRulesError(str(error), **error.details)
    fields, built_in = arguments_of(type(defaults)), options_of(type(defaults))
    for name, value in settings(defaults).items():
        if name not in built_in and not _is_default(defaults, fields[name], value):
            raise InvalidRulesError(
                f"the defaults of {cls.__name__} are for built-in options, so {name}="
                f"{brief(value)} would be lost. Declare that field again, with its new default.",
                option=name,
            )
    return built_in_settings(defaults)


def _is_default(rules: Options, field: "attrs.Attribute[Any]", value: object) -> bool:
    """Say whether a field has its default, which may be written as text, as a card's is."""
    default: Any = field.default
    if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
        default = default.factory(rules) if default.takes_self else default.factory()
    with contextlib.suppress(GinRummyError):
        hint = type_of(type(rules), field)
        return bool(value == default or value == convert(default, field.name, hint))
    return False


def inherited_from(base: Options, cls: type) -> dict[str, Any]:
    """Return the settings of a rule set that are to be copied to rules of another class."""
    if cls is base_of(type(base)):
        return built_in_settings(base)
    copied = settings(base)
    theirs, ours = taken_names.switched_off(type(base)), taken_names.switched_off(cls)
    for name in sorted(copied.keys() & (theirs.keys() ^ ours.keys())):
        value = copied.pop(name)
        if name in theirs or value != ours[name]:
            owner = type(base) if name in theirs else cls
            raise InvalidRulesError(
                f"can't copy {name}={brief(value)} from the base, since {owner.__name__} uses "
                f"that name for a rule of its own. Rename {owner.__name__}.{name}.",
                option=name,
            )
    return copied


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
        # attrs.evolve() passes these back, as if they were fields.
        attributes = {
            n: options.pop(n) for n in taken_names.class_attributes(type(self)) if n in options
        }
        try:
            _check_names(type(self), args, options)
            self._prepare_early()
            init(self, **_defaults_of(type(self)) | options)
            taken_names.check_unchanged(self, attributes)
            _check_own_fields(self)
        except GinRummyError as error:
            raise InvalidRulesError(str(error), **error.details) from None
        except Exception as error:  # A subclass's validators and converters may raise anything.
            why = printable(str(next(iter(error.args), type(error).__name__))[:300])
            raise InvalidRulesError(
                f"{type(self).__name__} refuses these options: {why}"
            ) from error
        self._prepare()
        self._check_together()

    return checked_init


def _check_names(cls: type, args: tuple[object, ...], options: dict[str, object]) -> None:
    if args:
        raise GinRummyError(f"give each option by name, as in target=100, not as {brief(args[0])}.")
    fields = arguments_of(cls)
    for name in options:
        if name not in fields:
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
