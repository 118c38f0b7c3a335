"""Finds the rules and the bots that arguments name. Only an argument ever causes an import."""

import contextlib
import importlib
import operator
import os
import re
import sys
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

import ginrummy as gin
from ginrummy import bots, records, rummy
from ginrummy._asking import as_bot
from ginrummy._base.text import brief, did_you_mean, listed

BOTS: dict[str, bots.Bot] = {
    "random": bots.random_bot,
    "greedy": bots.greedy_bot,
    "expert": bots.expert_bot,
    "search": bots.SearchBot(),
    **{f"level{number}": bots.level(number) for number in range(1, 6)},
}


def find_rules(names: Sequence[str]) -> gin.RuleSet:
    """Find the Gin rules that the ``--rules`` flags name. A class gives its defaults."""
    found = find_rules_or_class(names)
    if isinstance(found, type):
        with _loading(f"the rules {found.__name__} with their defaults"):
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
            _import_from_working_directory()
            return _import_rules(name, name)
        if not Path(name).suffix:
            raise gin.GinRummyError(
                f"no preset or rule file {brief(name)}. "
                f"{did_you_mean(name, [*gin.PRESETS, *installed])} For your own, write module:name."
            )
    cls = class_of(base := find_rules_or_class(earlier))
    with _loading(f"the rules {cls.__name__} with their defaults"):
        drops_options = base is not cls and base != cls()
    if drops_options:
        way_out = "Give only the file, which may name a preset."
        if cls is not gin.RuleSet:
            way_out = f"Name only its class, as {cls.__module__}:{cls.__qualname__}."
        raise gin.GinRummyError(f"{name} would replace the options of {earlier[0]}. {way_out}")
    return records.load_rules(name, rules_class=cls)


def class_of(rules_or_class: Any) -> type[Any]:
    """Return the class of a rule set, or a class itself."""
    return rules_or_class if isinstance(rules_or_class, type) else type(rules_or_class)


def installed_rules() -> dict[str, list[str]]:
    """Map each name in the entry-point group to its ``module:name``, without importing any."""
    found: dict[str, set[str]] = {}
    for point in metadata.entry_points(group="ginrummy.rules"):
        found.setdefault(point.name, set()).add(f"{point.module}:{point.attr or ''}")
    return {name: sorted(found[name]) for name in sorted(found)}


def bot_name(name: str) -> str:
    """Check a bot's name, and put it in the one form that a save file keeps."""
    if ":" in name:
        return name
    short = re.sub("[ _-]", "", name.lower()).removesuffix("bot")
    for known in short, f"level{short}":
        if known in BOTS:
            return known
    raise gin.GinRummyError(
        f"no bot {brief(name)}. {did_you_mean(name, BOTS)} For your own, write module:name."
    )


def find_bot(name: str) -> bots.Bot:
    """Find a built-in bot, or import a user's own."""
    if (name := bot_name(name)) in BOTS:
        return BOTS[name]
    _import_from_working_directory()
    with _loading(f"the bot {brief(name)}"):
        bot = _import(name)
        bot = bot() if isinstance(bot, type) else bot
    return as_bot(bot, f"the bot {brief(name)}")


def _import_rules(path: str, name: str) -> Any:
    with _loading(f"the rules {brief(name)}"):
        found = _import(path)
    if not issubclass(class_of(found), gin.RuleSet | rummy.RuleSet):
        raise gin.GinRummyError(
            f"the rules {brief(name)} must be a RuleSet or a subclass of it, not {brief(found)}."
        )
    return found


def _import(path: str) -> Any:
    module, _, attribute = path.partition(":")
    return operator.attrgetter(attribute)(importlib.import_module(module.removesuffix(".py")))


def _import_from_working_directory() -> None:
    """Look there first, as ``python -m`` does and an installed script does not."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)


@contextlib.contextmanager
def _loading(what: str) -> Iterator[None]:
    """Run a user's code, and report its failure in one line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise gin.GinRummyError(f"can't load {what}: {type(error).__name__}: {error}") from error
