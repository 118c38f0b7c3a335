"""What the flags of ``play`` choose, and whether a saved game agrees."""

from argparse import Namespace

import attrs

import ginrummy as gin
from ginrummy._base.checks import as_names
from ginrummy._base.seeds import as_seed
from ginrummy._base.text import brief, listed
from ginrummy._cli.choices import BOTS, bot_name, find_bot, find_rules
from ginrummy.bots import Bot


@attrs.frozen
class Setup:
    """All that is fixed when play starts. Each field has a flag of its name."""

    rules: gin.RuleSet
    seed: int
    name: str
    bot: str


def new_setup(options: Namespace) -> tuple[Setup, Bot]:
    """Take the flags, and a default for each that is missing."""
    defaults = {"rules": gin.STANDARD, "seed": as_seed(None), "name": "You", "bot": "expert"}
    setup = Setup(**defaults | _flags(options))  # type: ignore[arg-type]
    return setup, find_bot(setup.bot)


def resume(saved: Setup, options: Namespace) -> Bot:
    """Refuse flags that contradict a save, and find its bot."""
    flags = _flags(options)
    if saved.bot not in BOTS and ":" not in saved.bot:
        raise gin.RecordError(
            f"{options.save} is a game against {brief(saved.bot)}, who is no bot. "
            'Read it with "ginrummy replay", and name another file to play in.'
        )
    if clashes := [f"--{key}" for key, value in flags.items() if value != getattr(saved, key)]:
        raise gin.GinRummyError(
            f"{options.save} was started with a different {listed(clashes, 'and')}. "
            "Leave that out to resume it, or name another file."
        )
    # Opening a file must never run code that the file names.
    if saved.bot not in BOTS and "bot" not in flags:
        raise gin.GinRummyError(
            f"{options.save} is played against {brief(saved.bot)}. To run that code and resume, "
            "name it with --bot."
        )
    return find_bot(saved.bot)


def _flags(options: Namespace) -> dict[str, object]:
    readers = {
        "rules": find_rules,
        "seed": as_seed,
        "name": lambda name: as_names([name], 1)[0],
        "bot": bot_name,
    }
    given = vars(options)
    return {key: read(given[key]) for key, read in readers.items() if given[key] is not None}
