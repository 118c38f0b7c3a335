"""help() can't see a string under a field, so fields are explained in their class's docstring."""

import importlib
import inspect
import pkgutil
import re
import typing

import attrs
import pytest

import ginrummy

MODULES = [ginrummy] + [
    importlib.import_module(f"ginrummy.{module.name}")
    for module in pkgutil.iter_modules(ginrummy.__path__)
    if not module.name.startswith("_")
]
PUBLIC = [getattr(module, name) for module in MODULES for name in module.__all__]
CLASSES = list(dict.fromkeys(x for x in PUBLIC if isinstance(x, type) and attrs.has(x)))


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: f"{cls.__module__}.{cls.__name__}")
def test_help_explains_every_public_field(cls):
    section = cls.__doc__.partition("Attributes:\n")[2].partition("\n\n")[0]
    explained = re.findall(r"^ +(\w+)(?: \(.*?\))?: \S", section, re.MULTILINE)
    fields = [field.name for field in attrs.fields(cls) if not field.name.startswith("_")]
    assert [name for name in fields if name not in explained] == []


def routines():
    for value in PUBLIC:
        names = [name for name in dir(value) if name[0] != "_"] if isinstance(value, type) else []
        for item in [value, *(getattr(value, name) for name in names)]:
            is_ours = (getattr(item, "__module__", None) or "").startswith("ginrummy")
            if is_ours and (inspect.isroutine(item) or item in CLASSES):
                yield item


def test_a_signature_has_the_names_that_the_manual_gives_and_they_resolve():
    assert str(inspect.signature(ginrummy.knock)).replace("'", "") == (
        "(state: HandState, card: CardLike, melds: MeldsLike | None = None) -> HandState"
    )
    for routine in routines():
        without_defaults = re.sub("<.*?>", "", str(inspect.signature(routine)))
        assert not re.search(r"ginrummy\.[\w.]*_|collections\.abc", without_defaults), routine
        hints = typing.get_type_hints(routine.__init__ if routine in CLASSES else routine)
        assert not any(isinstance(hint, str) for hint in hints.values()), routine
