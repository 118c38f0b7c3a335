"""Cowboy Gin: win as many hands in a row as you can, in the least time."""

import functools
import json
import time
from argparse import Namespace
from collections.abc import Iterable, Sequence

import attrs

import ginrummy as gin
from ginrummy import records
from ginrummy._asking import bot_move, move_seed
from ginrummy._base.checks import as_names, check_int
from ginrummy._base.seeds import derive
from ginrummy._base.text import columns, counted
from ginrummy._cli.display import show_result
from ginrummy._cli.flags import Setup, new_setup, resume
from ginrummy._cli.person import Person
from ginrummy._cli.saving import COWBOY_FORMAT, SaveFile, is_cowboy, read_record
from ginrummy._cli.terminal import Terminal
from ginrummy._json import Data, as_count, at, list_of, read_object, read_seed, read_version
from ginrummy._json.files import format_json

_VERSION = 1
_RUNS_KEPT = 10
_PERSON = 0


@attrs.frozen
class Run:
    """Hands won in a row, and the time on the clock at the last of them."""

    wins: int = 0
    milliseconds: int = 0

    def __str__(self) -> str:
        return f"{counted(self.wins, 'hand')} in {_as_time(self.milliseconds)}"


@attrs.frozen
class Progress:
    """All that the save file keeps."""

    setup: Setup
    deals: int
    """How many hands came before this one, in all runs."""
    hand: gin.HandState
    run: Run = Run()
    clock: int = 0
    """The milliseconds that this run has taken so far."""
    best: tuple[Run, ...] = ()
    """The runs that have ended, best first."""


def next_hand(progress: Progress) -> Progress:
    """Count the hand that is over, and deal another."""
    winner, deals = gin.score(progress.hand).winner, progress.deals + 1
    progress = attrs.evolve(progress, deals=deals, hand=_deal(progress.setup, deals))
    if winner is None:
        return progress
    if winner == _PERSON:
        return attrs.evolve(progress, run=Run(progress.run.wins + 1, progress.clock))
    return attrs.evolve(progress, run=Run(), clock=0, best=_ranked([*progress.best, progress.run]))


class Cowboy:
    """Plays hand after hand. The clock runs only while the person is to move."""

    def __init__(self, terminal: Terminal, file: SaveFile, options: Namespace) -> None:
        self.terminal, self.file = terminal, file
        if file.exists:
            with at(str(file.path)):
                self.progress = read_progress(file.load(), options)
            self.bot = resume(self.progress.setup, options)
        else:
            setup, self.bot = new_setup(options)
            self.progress = Progress(setup, 0, _deal(setup, 0))
        commands = {"score": self._show_best_runs}
        self.person = Person(terminal, self.progress.setup.rules, commands, options.lay_off)

    def play(self) -> None:
        """Play run after run, until the person stops."""
        setup = self.progress.setup
        names = setup.name, setup.bot
        self._save(self.progress)
        self.terminal.say("Cowboy Gin: win as many hands in a row as you can, in the least time.")
        while True:
            while not self.progress.hand.is_over:
                self._move(names)
            hand, run = self.progress.hand, self.progress.run
            self.person.show_last_turn(gin.view(hand, _PERSON), self._title(), names)
            self._save(next_hand(self.progress))
            show_result(self.terminal, gin.score(hand), names)
            if gin.score(hand).winner in (None, _PERSON):
                self.terminal.say(f"The run goes on: {self.progress.run}.")
                self.person.pause("the next hand")
            else:
                self.terminal.say(f"The run is over: {run}." if run.wins else "The run is over.")
                self._show_best_runs()
                self.person.pause("a new run")

    def _move(self, names: Sequence[str]) -> None:
        before, hand = self.progress, self.progress.hand
        if hand.turn != _PERSON:
            seed = move_seed(derive(before.setup.seed, f"bots/{before.deals}"), len(hand.history))
            self._save(attrs.evolve(before, hand=bot_move(hand, 1 - _PERSON, self.bot, seed)))
            return
        started, make = time.monotonic(), functools.partial(gin.apply, hand)
        try:
            hand = self.person.move(gin.view(hand, _PERSON), self._title(), names, make)
        finally:  # The time spent before stopping counts too.
            spent = round(1000 * (time.monotonic() - started))
            self._save(attrs.evolve(before, hand=hand, clock=before.clock + spent))

    def _save(self, progress: Progress) -> None:
        self.progress = progress
        self.file.store(lambda: format_json(write_progress(progress)))

    def _title(self) -> str:
        progress = self.progress
        best = f", best {progress.best[0]}" if progress.best else ""
        return f"Cowboy Gin: {progress.run.wins} in a row, clock {_as_time(progress.clock)}{best}"

    def _show_best_runs(self) -> None:
        rows = [
            (f"{place}.", str(run.wins), _as_time(run.milliseconds))
            for place, run in enumerate(self.progress.best, 1)
        ]
        table = columns([("Best", "Hands", "Time"), *rows], ">>>")
        self.terminal.write(table if rows else "No best run yet.")


def write_progress(progress: Progress) -> Data:
    """Make the save file's data."""
    return {
        "format": COWBOY_FORMAT,
        "version": _VERSION,
        "name": progress.setup.name,
        "bot": progress.setup.bot,
        "seed": hex(progress.setup.seed),
        "best": [attrs.asdict(run) for run in progress.best],
        "run": attrs.asdict(progress.run),
        "clock": progress.clock,
        "deals": progress.deals,
        "hand": json.loads(records.dumps(progress.hand)),  # Unlike to_dict, this reads it back.
    }


def read_progress(data: Data, options: Namespace) -> Progress:
    """Check the save file's data."""
    if not is_cowboy(data):
        raise gin.RecordError(
            "it does not hold Cowboy Gin. To resume a game, leave out --cowboy. "
            "To start a run, name another file."
        )
    read_version(data, _VERSION)
    readers: Data = {
        "format": str,
        "version": as_count,
        "name": _name,
        "bot": _name,
        "seed": read_seed,
        "best": list_of(_run),
        "run": _run,
        "clock": as_count,
        "deals": as_count,
        "hand": lambda hand: read_record(hand, options, gin.HandState),
    }
    found = read_object(data, readers)
    hand, deals, run = found["hand"], found["deals"], found["run"]
    setup = Setup(hand.rules, found["seed"], found["name"], found["bot"])
    if next(records.replay(hand)) != _deal(setup, deals):
        raise gin.RecordError('the hand is not the one that "seed" and "deals" give.')
    check_int(found["clock"], "clock", run.milliseconds)
    return Progress(setup, deals, hand, run, found["clock"], _ranked(found["best"]))


def _deal(setup: Setup, deals: int) -> gin.HandState:
    """Deal in turn, the bot first. Stored files depend on every detail here."""
    return gin.deal(setup.rules, seed=derive(setup.seed, f"cowboy/{deals}"), dealer=1 - deals % 2)


def _ranked(runs: Iterable[Run]) -> tuple[Run, ...]:
    won = (run for run in runs if run.wins)
    return tuple(sorted(won, key=lambda run: (-run.wins, run.milliseconds))[:_RUNS_KEPT])


def _as_time(milliseconds: int) -> str:
    minutes, tenths = divmod(milliseconds // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _name(data: object) -> str:
    return as_names([data], 1)[0]


def _run(data: object) -> Run:
    return Run(**read_object(data, {"wins": as_count, "milliseconds": as_count}))
