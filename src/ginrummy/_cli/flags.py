"""The bot and all else that the flags of ``play`` choose, and whether a saved game agrees."""

import re
from argparse import Namespace
from typing import Any

import attrs

import ginrummy as gin
from ginrummy import bots
from ginrummy._asking import as_bot
from ginrummy._base.checks import as_names
from ginrummy._base.seeds import as_seed
from ginrummy._base.text import brief, did_you_mean, listed
from ginrummy._cli.choices import find_rules, find_rules_or_class, import_object, loading
from ginrummy.bots import Bot

BOTS: dict[str, Bot] = {
    "random": bots.random_bot,
    "greedy": bots.greedy_bot,
    "expert": bots.expert_bot,
    "search": bots.SearchBot(),
    **{f"level{number}": bots.level(number) for number in range(1, 6)},
}


@attrs.frozen
class Setup:
    """All that is fixed when play starts. Each field has a flag of its name."""

    rules: gin.RuleSet
    seed: int
    name: str
    bot: str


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


def find_bot(name: str) -> Bot:
    """Find a built-in bot, or import a user's own."""
    if (name := bot_name(name)) in BOTS:
        return BOTS[name]
    with loading(f"the bot {brief(name)}"):
        bot = import_object(name)
        bot = bot() if isinstance(bot, type) else bot
    return as_bot(bot, f"the bot {brief(name)}")


def new_setup(options: Namespace) -> tuple[Setup, Bot]:
    """Take the flags, and a default for each that is missing."""
    defaults: dict[str, Any] = {"seed": as_seed(None), "name": "You", "bot": "expert"}
    setup = Setup(find_rules(options.rules), **defaults | _flags(options))
    return setup, find_bot(setup.bot)


def resume(saved: Setup, options: Namespace) -> Bot:
    """Refuse flags that contradict a save, and find its bot."""
    if saved.bot not in BOTS and ":" not in saved.bot:
        way_out = "Name" if options.cowboy else 'Read it with "ginrummy replay", and name'
        raise gin.RecordError(
            f"{options.save} is a game against {brief(saved.bot)}, who is no bot. "
            f"{way_out} another file to play in."
        )
    flags, rules = _flags(options), find_rules_or_class(options.rules)
    if not isinstance(rules, type):  # A class only opens the file, whatever its defaults are.
        flags = {"rules": rules} | flags
    if clashes := [f"--{key}" for key, value in flags.items() if value != getattr(saved, key)]:
        cls, way_out = type(saved.rules), "Leave that out"
        if "--rules" in clashes and cls is not gin.RuleSet:
            way_out = f"Give only the class, as --rules {cls.__module__}:{cls.__qualname__},"
        raise gin.GinRummyError(
            f"{options.save} was started with a different {listed(clashes, 'and')}. "
            f"{way_out} to resume it, or name another file."
        )
    # Opening a file must never run code that the file names.
    if saved.bot not in BOTS and "bot" not in flags:
        raise gin.GinRummyError(
            f"{options.save} is played against {brief(saved.bot)}. To run that code and resume, "
            "name it with --bot."
        )
    return find_bot(saved.bot)


def _flags(options: Namespace) -> dict[str, Any]:
    readers = {"seed": as_seed, "name": lambda name: as_names([name], 1)[0], "bot": bot_name}
    given = vars(options)
    return {key: read(given[key]) for key, read in readers.items() if given[key] is not None}
