"""help() can't see a string under a field, so fields are explained in their class's docstring."""

import importlib
import pkgutil
import re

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
