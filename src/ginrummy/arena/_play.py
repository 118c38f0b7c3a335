"""Plays a hand or a game between bots."""

import functools
import random
import traceback
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import TypeVar

import ginrummy as gin
from ginrummy import Action, GameState, GinRummyError, HandState, RuleSet, Sitting, records
from ginrummy._base import checks
from ginrummy._base.seeds import as_seed, derive
from ginrummy._base.text import brief, counted, listed, printable
from ginrummy.bots import Bot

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

    def __init__(self, message: str, bot: str, state: HandState, seed: int) -> None:
        super().__init__(message, bot=bot, seat=state.turn)
        self.bot, self.state, self.seed = bot, state, seed

    @property
    def record(self) -> str:
        """That state as text, for :func:`ginrummy.records.loads`. A traceback shows it too.

        Raises:
            RecordError: The rule set is a subclass with a field that no record can hold.
        """
        return records.dumps(self.state)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.bot, self.state, self.seed), self.__dict__


def play_hand(state: HandState, bots: Sequence[Bot], *, seed: int | None = None) -> HandState:
    """Let two bots play a hand to its end, from wherever it stands.

    Under ``max_turns=None``, two bots that only swap discards never get there.

    Args:
        state: The hand.
        bots: By seat.
        seed: For the bots' choices. Each move gets a new ``rng``, seeded by a one-way hash,
            so its state tells nothing of a deck that was shuffled from the same seed.

    Raises:
        BotError: A bot raised, or moved illegally.
        GinRummyError: An argument is wrong.

    Examples:
        >>> from ginrummy.bots import greedy_bot
        >>> arena.play_hand(gin.deal(seed=7), [greedy_bot, greedy_bot], seed=1).is_over
        True
    """
    checks.check_type(state, HandState, "state")
    bots, seed = _as_bots(bots, 2), as_seed(seed)
    number = len(state.history)
    while (seat := state.turn) is not None:
        state = bot_move(state, seat, bots[seat], move_seed(seed, number))
        number += 1
    return state


def play_game(
    rules: RuleSet, bots: Sequence[Bot], *, seed: int | None = None, max_hands: int = MAX_HANDS
) -> GameState:
    """Let bots play a whole game, under any seating.

    Args:
        rules: The rules, which say how many play.
        bots: By player.
        seed: Fixes the deals, which are those of :func:`~ginrummy.new_game`, and the bots'
            choices.
        max_hands: The most hands to play. Weak bots can cancel hands without end.

    Raises:
        BotError: A bot raised, or moved illegally.
        GinRummyError: An argument is wrong, or the game is not over after ``max_hands``.

    Examples:
        >>> from ginrummy.bots import greedy_bot, random_bot
        >>> game = arena.play_game(gin.STANDARD, [random_bot, greedy_bot], seed=7)
        >>> game.names[gin.settle(game).winner]
        'greedy_bot'
    """
    bots, seed = _as_bots(bots, checks.check_rule_set(rules, RuleSet).players), as_seed(seed)
    max_hands = checks.check_int(max_hands, "max_hands", 1, None)
    sitting = gin.sit_down(gin.new_game(rules, seed=seed, names=[name_of(bot) for bot in bots]))
    for number in range(max_hands):
        sitting = _play_first_table(sitting, bots, derive(seed, f"bots/{number}"))
        if sitting.is_over:
            return sitting.game
    game = sitting.game
    raise GinRummyError(
        f"{listed(game.names, 'and')} have not finished a game after {counted(max_hands, 'hand')}: "
        f"the scores are {listed(game.scores, 'and')}. "
        "Use a bot that knocks more often, or raise max_hands.",
        argument="max_hands",
        hands=max_hands,
    )


def _play_first_table(sitting: Sitting, bots: Sequence[Bot], seed: int) -> Sitting:
    """Play the first table's hand until it is added. Seeded results depend on this order."""
    game, number = sitting.game, 0
    while sitting.game is game:
        hand, player = sitting.hands[0], sitting.to_move[0]
        make_move = functools.partial(gin.play, sitting, player=player)
        sitting = ask_bot(bots[player], hand, hand.turn or 0, move_seed(seed, number), make_move)
        number += 1
    return sitting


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


def _as_bots(bots: object, count: int) -> tuple[Bot, ...]:
    return tuple([as_bot(bot, "each bot") for bot in checks.check_sequence(bots, "bots", count)])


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
