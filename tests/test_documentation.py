"""Runs every Python example in the docstrings, the README and the manual."""

import doctest
import importlib
import pkgutil
import re
import sys
import types
from pathlib import Path

import pytest

import ginrummy

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES = [page for page in PAGES if "_build" not in page.parts]
MODULES = ["ginrummy"] + [
    module.name
    for module in pkgutil.walk_packages(ginrummy.__path__, "ginrummy.")
    if not module.name.endswith(("__main__", ".jit"))  # The one runs, and the other needs Numba.
]
FENCE = re.compile(r"^```(pycon|python)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def passes(example):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    return runner.run(example, clear_globs=False).failed == 0


@pytest.mark.parametrize("name", MODULES)
def test_docstring_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = importlib.import_module(name)
    # An example may use `gin`, and its own public module by its short name.
    names = {"gin": ginrummy, "__name__": "__main__"}
    public = [*name.split("."), "_"][1]
    if not public.startswith("_"):
        names[public] = importlib.import_module(f"ginrummy.{public}")
    examples = doctest.DocTestFinder().find(module, globs=names)
    assert [example.name for example in examples if not passes(example)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_page_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", module)
    text = page.read_text(encoding="utf-8")
    for block in FENCE.finditer(text):
        line = text.count("\n", 0, block.start(2))
        if block[1] == "python":
            exec(compile("\n" * line + block[2], str(page), "exec"), vars(module))
        else:
            example = doctest.DocTestParser().get_doctest(block[2], {}, page.name, str(page), line)
            example.globs = vars(module)
            assert passes(example)
