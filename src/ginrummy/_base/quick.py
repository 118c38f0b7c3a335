"""Makes instances of frozen classes quickly, without calling their constructors.

A frozen attrs class sets each field through ``object.__setattr__``, which would take most of
the time of a move. The functions made here fill in an instance of a subclass that is not
frozen, and then give it its real class. They run no converter and no validator.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar, cast, get_args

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
            not_given = "..." if type(None) in get_args(field.type) else "None"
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


def read_as_tuple(cls: type, name: str) -> Callable[[Any], Any]:
    """Let a field hold any iterable, which is made a tuple each time that it is read.

    So a long history costs nothing until it is wanted, and is a plain field to attrs. Return a
    function that reads what the field really holds.
    """
    slot = vars(cls)[name]
    setattr(cls, name, _AsTuple(slot))
    return cast("Callable[[Any], Any]", slot.__get__)


class _AsTuple:
    def __init__(self, slot: Any) -> None:
        self.slot = slot

    def __get__(self, instance: object, cls: type | None = None) -> Any:
        return self.slot if instance is None else tuple(self.slot.__get__(instance))

    def __set__(self, instance: object, items: object) -> None:
        self.slot.__set__(instance, items)
