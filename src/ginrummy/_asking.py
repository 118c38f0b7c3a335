"""Asks a bot for its move, for the arena, the environments and the command."""

from __future__ import annotations

import functools
import random
import traceback
from collections.abc import Callable
from pathlib import PurePath
from typing import Self, TypeVar

import ginrummy as gin
from ginrummy import Action, GinRummyError, HandState
from ginrummy._base import checks
from ginrummy._base.seeds import derive
from ginrummy._base.text import brief, printable
from ginrummy._search.turn import Bot

T = TypeVar("T")

MAX_HANDS = 1000
_LONGEST_NAME = 60


class BotError(GinRummyError):
    """A bot raised an exception, called ``sys.exit()``, or chose a move that is not legal.

    ``bot(gin.view(state, state.turn), random.Random(seed))`` repeats the call that failed.

    Attributes:
        bot (str): The bot's name.
        state (~ginrummy.HandState): The hand, just before the fault.
        seed (int): The seed of the ``rng`` that the bot was given.
    """

    __module__ = "ginrummy.arena"

    def __init__(
        self,
        message: str | Self,
        bot: str | None = None,
        state: HandState | None = None,
        seed: int | None = None,
    ) -> None:
        if bot is not None and state is not None and seed is not None:
            super().__init__(message, bot=bot, seat=state.turn)
            self.bot, self.state, self.seed = bot, state, seed
        elif isinstance(message, type(self)):
            super().__init__(message)
        else:
            raise TypeError("a BotError needs a bot's name, a state and a seed.")

    @property
    def record(self) -> str:
        """That state as text, for :func:`ginrummy.records.loads`. A traceback shows it too.

        Raises:
            RecordError: The rule set is a subclass with a field that no record can hold.
        """
        from ginrummy import records  # Slow to import, and only a failure needs it.

        return records.dumps(self.state)


def as_bot(bot: Bot, name: str) -> Bot:
    """Check that a value can be called as a bot."""
    if isinstance(bot, type):
        raise checks.wrong(name, f"an instance, as in {bot.__name__}()", bot)
    if not callable(bot):
        raise checks.wrong(name, "a callable (view, rng) -> Action, such as greedy_bot", bot)
    return bot


def name_of(bot: Bot) -> str:
    """Return a name for a bot that is the same in every process."""
    if isinstance(bot, functools.partial):
        return name_of(bot.func)
    name = getattr(bot, "__name__", None)
    if not isinstance(name, str) or not name.strip():
        name = type(bot).__name__
    return printable(name)[:_LONGEST_NAME]


def move_seed(seed: int, number: int) -> int:
    """Return the seed of a bot's `rng` for one move. Seeded results depend on every detail."""
    return derive(seed, f"move/{number}") % 2**64


def bot_move(state: HandState, seat: int, bot: Bot, seed: int) -> HandState:
    """Ask a bot for one move in a hand, and return the hand after it."""
    return ask_bot(bot, state, seat, seed, functools.partial(gin.apply, state))


def ask_bot(
    bot: Bot, state: HandState, seat: int, seed: int, make_move: Callable[[Action], T]
) -> T:
    """Ask a bot for an action and pass it to `make_move`. Raise `BotError` if the bot fails."""
    seen = gin.view(state, seat)
    try:
        action = bot(seen, random.Random(seed))
    except (Exception, SystemExit) as error:  # An exit could pass for a run that succeeded.
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{PurePath(place.filename).name}, line {place.lineno}"
        fault = printable(f"raised {type(error).__name__}: {error} ({where})")
        raise _bot_error(bot, fault, state, seed) from error
    try:
        return make_move(action)
    except gin.InvalidRulesError:  # A house rule is at fault, not the bot.
        raise
    except GinRummyError as error:
        raise _bot_error(bot, f"returned {brief(action)}: {error}", state, seed) from error


def _bot_error(bot: Bot, fault: str, state: HandState, seed: int) -> BotError:
    name = name_of(bot)
    error = BotError(f"{name}, in seat {state.turn}, {fault}", name, state, seed)
    try:
        error.add_note(f"Its rng was random.Random({seed}). The hand's record:\n{error.record}")
    except gin.RecordError as why:
        error.add_note(f"Its rng was random.Random({seed}). The hand has no record: {why}")
    return error
