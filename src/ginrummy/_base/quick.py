"""Makes instances of frozen classes quickly, without calling their constructors.

A frozen attrs class sets each field through ``object.__setattr__``, which would take most of
the time of a move. The functions made here fill in an instance of a subclass that is not
frozen, and then give it its real class. They run no converter and no validator.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar, cast

import attrs

T = TypeVar("T", bound=attrs.AttrsInstance)


def maker(cls: type[T]) -> Callable[..., T]:
    """Return a function that takes a value for each field, in order."""
    fields = attrs.fields(cls)
    return _compile_function(
        cls, [field.alias for field in fields], [field.alias for field in fields]
    )


def copier(cls: type[T], fixed: Collection[str] = ()) -> Callable[..., T]:
    """Return a function like `attrs.evolve`, which copies an instance with some fields changed.

    The ``fixed`` fields are always copied, which is quicker.
    """
    parameters, values = ["source"], []
    for field in attrs.fields(cls):
        given, copied = field.alias, f"source.{field.name}"
        if given in fixed:
            values.append(copied)
        else:
            # Testing for None is fastest, so it means "not given" unless the field can be None.
            not_given = "..." if "None" in str(field.type) else "None"
            parameters.append(f"{given}={not_given}")
            values.append(f"{given} if {given} is not {not_given} else {copied}")
    return _compile_function(cls, parameters, values)


def _compile_function(cls: type[T], parameters: list[str], values: list[str]) -> Callable[..., T]:
    lines = [f"def make({', '.join(parameters)}):", "new = Unfrozen()"]
    for field, value in zip(attrs.fields(cls), values, strict=True):
        lines.append(f"new.{field.name} = {value}")
    lines += ["new.__class__ = cls", "return new"]
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    plain |= {field.name: getattr(cls, field.name) for field in attrs.fields(cls)}  # The slots.
    unfrozen = type(f"Unfrozen{cls.__name__}", (cls,), {"__slots__": (), **plain})
    names: dict[str, Any] = {"cls": cls, "Unfrozen": unfrozen}
    exec(compile("\n    ".join(lines), f"<quick {cls.__name__}>", "exec"), names)
    return cast("Callable[..., T]", names["make"])


class LazyTuple:
    """Takes the place of a field whose tuple is long, and works it out each time that it is read.

    To attrs it stays a plain field, and a constructor takes any iterable for it. A function from
    `copier` is given a *recipe* instead: a small value, which ``expand`` turns into the items.
    """

    def __init__(
        self, cls: type, name: str, expand: Callable[[Any, Any], Iterable[Any]] | None = None
    ) -> None:
        self._slot, self._expand = vars(cls)[name], expand
        setattr(cls, name, self)

    def recipe(self, instance: object) -> Any:
        """Return the recipe that an instance holds, or ``None`` if it holds the items."""
        held = self._slot.__get__(instance)
        return None if type(held) is list else held

    def __get__(self, instance: object, cls: type | None = None) -> Any:
        if instance is None:
            return self._slot
        held = self._slot.__get__(instance)
        return tuple(
            self._expand(instance, held) if self._expand and type(held) is not list else held
        )

    def __set__(self, instance: object, items: Iterable[Any]) -> None:
        self._slot.__set__(instance, list(items) if self._expand or type(items) is tuple else items)
