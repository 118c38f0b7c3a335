"""Which methods of a rule set a subclass overrides.

A subclass that was written for release 0.1.0 may use the name of a later method for something
else. A field, or a method that takes different arguments, is therefore not an override.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any

FIRST_METHODS = "limit_for veto score_showdown dealer_after end_bonuses".split()
LATER_METHODS = """multiplier_for score_hand group_players tables_for score_round sheet_winner
payments_for from_stored""".split()


METHODS = FIRST_METHODS + LATER_METHODS


def upcard_readers(rules: Any) -> list[str]:
    """Name the options and the overridden methods of Gin's rules that need a hand's upcard."""
    is_on = {
        "oklahoma": rules.oklahoma,
        "ace_needs_gin": rules.ace_needs_gin,
        "spade_multiplier": rules.spade_multiplier != 1,
    }
    if rules.opening != "extra_card" or rules.limit_from == "second_pack":
        is_on |= {name: overrides(rules, name) for name in ("limit_for", "multiplier_for")}
    return [name for name, on in is_on.items() if on]


def overrides(rules: object, name: str) -> bool:
    """Say whether a rule set, or a class of them, has its own version of a method."""
    cls = rules if isinstance(rules, type) else type(rules)
    return _owner(cls, name) is not _built_in(cls, name) and not is_misfit(cls, name)


def is_misfit(cls: type, name: str) -> bool:
    """Say whether a class uses a later method's name for something that can't override it."""
    if name not in LATER_METHODS:
        return False
    owner, built_in = _owner(cls, name), _built_in(cls, name)
    if owner is built_in:
        return False
    own = getattr(cls, name)
    if not callable(own):
        return True
    is_static = isinstance(vars(owner)[name], staticmethod)
    takes_self = not (inspect.ismethod(own) or is_static) and hasattr(own, "__get__")
    if name == "from_stored":  # It is called on the class, with a name and the options.
        return not _takes(own, 2)
    return not _takes(own, vars(built_in)[name].__code__.co_argcount - 1 + takes_self)


def method_of(rules: object, name: str) -> Callable[..., Any]:
    """Return the method that is in force, bound to a rule set or to a class of them."""
    cls = rules if isinstance(rules, type) else type(rules)
    if is_misfit(cls, name):
        return vars(_built_in(cls, name))[name].__get__(rules, cls)  # type: ignore[no-any-return]
    return getattr(rules, name)  # type: ignore[no-any-return]


def _owner(cls: type, name: str) -> type:
    return next(base for base in cls.__mro__ if name in vars(base))


@functools.lru_cache(maxsize=1024)
def _built_in(cls: type, name: str) -> type:
    ours = (base for base in cls.__mro__ if base.__module__.startswith("ginrummy._"))
    return next(base for base in ours if name in vars(base))


@functools.lru_cache(maxsize=1024)
def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True
