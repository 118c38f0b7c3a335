"""Finds the rules that arguments name. Only an argument ever causes an import."""

import contextlib
import importlib
import operator
import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import ginrummy as gin
from ginrummy._base.text import brief, did_you_mean, listed
from ginrummy._options.options import Options


def find_rules(names: Sequence[str]) -> gin.RuleSet:
    """Find the Gin rules that the ``--rules`` flags name. A class gives its defaults."""
    found = find_rules_or_class(names)
    if isinstance(found, type):
        with loading(f"the rules {found.__name__} with their defaults"):
            found = found()
    if not isinstance(found, gin.RuleSet):
        raise gin.GinRummyError(f"{brief(names[-1])} is for Basic Rummy, and not for Gin.")
    return found


def find_rules_or_class(names: Sequence[str]) -> Any:
    """Find a rule set or a class of rules, of either game.

    Two names are a class, and then a file to read under it.
    """
    if not names:
        return gin.RuleSet
    *earlier, name = dict.fromkeys(names)
    is_file = os.path.isfile(name) or re.search(r"(?i)[/\\]|\.(toml|json)$", name)  # noqa: PTH113
    if earlier and not (is_file and len(earlier) == 1):
        raise gin.GinRummyError(
            "--rules is given twice. Keep one, or give a class and then a file."
        )
    if (preset := name.lower().replace("-", "_")) in gin.PRESETS:
        return gin.PRESETS[preset]
    if re.search(r"\.py$|[/\\].*\.py:", name):
        raise gin.GinRummyError(
            f"{brief(name)} is Python, and not a rule file. Write module:name, as in club:RULES."
        )
    if not is_file:
        installed = installed_rules()
        if name in installed and len(installed[name]) > 1:
            raise gin.GinRummyError(
                f"several installed packages offer {brief(name)}. Write {listed(installed[name])}."
            )
        if name in installed:
            return _import_rules(installed[name][0], name)
        if ":" in name:
            return _import_rules(name, name)
        if not Path(name).suffix:
            raise gin.GinRummyError(
                f"no preset or rule file {brief(name)}. "
                f"{did_you_mean(name, [*gin.PRESETS, *installed])} For your own, write module:name."
            )
    cls = class_of(base := find_rules_or_class(earlier))
    with loading(f"the rules {cls.__name__} with their defaults"):
        drops_options = base is not cls and (cls is gin.RuleSet or base != cls())
    if drops_options:
        way_out = "Give only the file, which may name a preset."
        if cls is not gin.RuleSet:
            way_out = f"Name only its class, as {cls.__module__}:{cls.__qualname__}."
        raise gin.GinRummyError(f"{name} would replace the options of {earlier[0]}. {way_out}")
    from ginrummy import records

    return records.load_rules(name, rules_class=cls)


def class_of(rules_or_class: Any) -> type[Any]:
    """Return the class of a rule set, or a class itself."""
    return rules_or_class if isinstance(rules_or_class, type) else type(rules_or_class)


def installed_rules() -> dict[str, list[str]]:
    """Map each name in the entry-point group to its ``module:name``, without importing any."""
    from importlib import metadata  # Slow to import, as records is, and seldom needed.

    found: dict[str, set[str]] = {}
    for point in metadata.entry_points(group="ginrummy.rules"):
        found.setdefault(point.name, set()).add(f"{point.module}:{point.attr or ''}")
    return {name: sorted(found[name]) for name in sorted(found)}


def _import_rules(path: str, name: str) -> Any:
    with loading(f"the rules {brief(name)}"):
        found = import_object(path, search_here=path == name)
    if not issubclass(class_of(found), Options):
        raise gin.GinRummyError(
            f"the rules {brief(name)} must be a RuleSet or a subclass of it, not {brief(found)}."
        )
    return found


def import_object(path: str, *, search_here: bool = True) -> Any:
    """Import a ``module:name``. The working directory comes first, as with ``python -m``."""
    if search_here and (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    module, _, attribute = path.partition(":")
    return operator.attrgetter(attribute)(importlib.import_module(module.removesuffix(".py")))


@contextlib.contextmanager
def loading(what: str) -> Iterator[None]:
    """Run a user's code, and report its failure in one line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise gin.GinRummyError(f"can't load {what}: {type(error).__name__}: {error}") from error
