"""The public surface, and what the core may depend on."""

import ast
import enum
import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import ginrummy

MODULES = ["", ".analysis", ".arena", ".batch", ".bots", ".env", ".records", ".rummy", ".svg"]
MODULES += [".testing"]
CORE = ["_base", "_cards", "_melds", "_options", "_forms", "_rules", "_hand", "_game"]


def public_names():
    for suffix in MODULES:
        module = importlib.import_module(f"ginrummy{suffix}")
        for name in sorted(module.__all__):
            yield f"{module.__name__}.{name}", getattr(module, name)


def members(cls):
    for name in dir(cls):
        owner = next((base for base in cls.__mro__ if name in vars(base)), object)
        if not name.startswith("_") and owner.__module__.startswith("ginrummy"):
            yield name, getattr(cls, name)


def parameters(function):
    signature = inspect.signature(function)
    plain = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(plain))


def surface():
    """A line for each public name, with how it is called."""
    manual = "".join(
        page.read_text("utf-8") for page in Path(__file__).parents[1].glob("docs/api/*.md")
    )
    for name, value in public_names():
        if not inspect.isclass(value):
            yield name + (parameters(value) if inspect.isfunction(value) else "")
        elif issubclass(value, enum.Enum):
            yield f"{name}: {', '.join(f'{member.name}={member.value}' for member in value)}"
        else:
            # The manual gives no arguments to a class that only the library makes.
            is_made = attrs.has(value) and f"{value.__name__}()\n" not in manual
            yield name + (parameters(value) if is_made else "")
            for member, item in members(value):
                yield f"{name}.{member}" + (parameters(item) if inspect.isroutine(item) else "")


def test_the_public_names_and_signatures_are_pinned():
    pinned = (Path(__file__).parent / "public_api.txt").read_text("utf-8")
    assert list(surface()) == pinned.splitlines()


def test_every_public_name_has_a_docstring_and_every_function_an_example():
    names = dict(public_names())
    assert [n for n, v in names.items() if inspect.isclass(v) and not v.__doc__] == []
    assert [n for n, v in names.items() if inspect.isfunction(v) and ">>>" not in v.__doc__] == []


@pytest.mark.parametrize("layer", CORE)
def test_the_core_imports_only_attrs_and_the_standard_library_and_no_clock_or_files(layer):
    imported = set()
    for path in (Path(ginrummy.__file__).parent / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    allowed = sys.stdlib_module_names - {"time", "datetime", "io", "pathlib", "socket", "logging"}
    imported -= {"typing_extensions", "annotationlib"}  # For type checkers, and in Python 3.14.
    assert imported - allowed == {"attrs", "ginrummy"}


def test_no_package_imports_a_private_module_of_a_public_one():
    root, found = Path(ginrummy.__file__).parent, []
    for path in root.rglob("*.py"):
        owner, text = path.relative_to(root).parts[0], path.read_text("utf-8")
        used = re.findall(r"(?m)^ *(?:from|import) ginrummy\.([a-z]+)(?:\._| import _)", text)
        found += [f"{owner}/{path.name} uses {other}" for other in used if other != owner]
    assert found == []


def test_importing_the_package_loads_only_the_core():
    code = "from ginrummy import *; import sys; print(*(m for m in sys.modules if 'rummy.' in m))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[1] for name in loaded} == set(CORE)


if __name__ == "__main__":  # `python tests/test_package.py` pins the names as they are now.
    Path(__file__).with_name("public_api.txt").write_text("\n".join(surface()) + "\n", "utf-8")
