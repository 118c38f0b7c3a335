"""Cowboy Gin: win as many hands in a row as you can, in the least time."""

import time
from argparse import Namespace
from collections.abc import Iterable

import attrs

import ginrummy as gin
from ginrummy._base import checks
from ginrummy._base.checks import as_names
from ginrummy._base.seeds import derive
from ginrummy._base.text import columns, counted
from ginrummy._cli.display import show_result
from ginrummy._cli.flags import Setup, new_setup, resume
from ginrummy._cli.saving import COWBOY_FORMAT, SaveFile, is_cowboy
from ginrummy._cli.seat import Seat, pause
from ginrummy._cli.terminal import Terminal
from ginrummy.records._games import read_seed
from ginrummy.records._kinds import check_version, from_dict, to_dict
from ginrummy.records._shapes import Data, as_text, at, list_of, read_object

VERSION = 1
_KEPT = 10
_PERSON = 0


@attrs.frozen
class Run:
    """Hands won in a row, and the time on the clock at the last of them."""

    wins: int = 0
    milliseconds: int = 0

    def __str__(self) -> str:
        return f"{counted(self.wins, 'hand')} in {_as_time(self.milliseconds)}"


@attrs.frozen
class Trail:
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


def next_hand(trail: Trail) -> Trail:
    """Count the hand that is over, and deal another."""
    winner, deals = gin.score(trail.hand).winner, trail.deals + 1
    trail = attrs.evolve(trail, deals=deals, hand=_deal(trail.setup, deals))
    if winner is None:
        return trail
    if winner == _PERSON:
        return attrs.evolve(trail, run=Run(trail.run.wins + 1, trail.clock))
    return attrs.evolve(trail, run=Run(), clock=0, best=_ranked([*trail.best, trail.run]))


class Cowboy:
    """Plays hand after hand. The clock runs only while the person is to move."""

    def __init__(self, terminal: Terminal, file: SaveFile, options: Namespace) -> None:
        self.terminal, self.file = terminal, file
        if file.exists:
            data = file.load()
            with at(str(file.path)):
                self.trail = read_trail(data)
            self.bot = resume(self.trail.setup, options)
        else:
            setup, self.bot = new_setup(options)
            self.trail = Trail(setup, 0, _deal(setup, 0))

    def play(self) -> None:
        """Play run after run, until the person stops."""
        setup = self.trail.setup
        names = setup.name, setup.bot
        self._keep(self.trail)
        self.terminal.say("Cowboy Gin: win as many hands in a row as you can, in the least time.")
        while True:
            seed = derive(setup.seed, f"bots/{self.trail.deals}")
            self._play_hand(
                Seat(self.terminal, _PERSON, names, self.bot, seed, self._title, self._best_runs)
            )
            result, run = gin.score(self.trail.hand), self.trail.run
            self._keep(next_hand(self.trail))
            show_result(self.terminal, result, names)
            if result.winner in (None, _PERSON):
                self.terminal.say(f"The run goes on: {self.trail.run}.")
                pause(self.terminal, "the next hand", setup.rules, self._best_runs)
            else:
                self.terminal.say(f"The run is over: {run}." if run.wins else "The run is over.")
                self.terminal.write(self._best_runs())
                pause(self.terminal, "a new run", setup.rules, self._best_runs)

    def _play_hand(self, seat: Seat) -> None:
        moves = seat.play(self.trail.hand)
        while True:
            hand, started = self.trail.hand, time.monotonic()
            is_timed = hand.turn == _PERSON
            try:
                hand = next(moves)
            except StopIteration:
                return
            finally:  # The time spent before stopping counts too.
                spent = round(1000 * (time.monotonic() - started)) * is_timed
                self._keep(attrs.evolve(self.trail, hand=hand, clock=self.trail.clock + spent))

    def _keep(self, trail: Trail) -> None:
        self.trail = trail
        self.file.store(write_trail(trail))

    def _title(self) -> str:
        trail = self.trail
        best = f", best {trail.best[0]}" if trail.best else ""
        return f"Cowboy Gin: {trail.run.wins} in a row, clock {_as_time(trail.clock)}{best}"

    def _best_runs(self) -> str:
        rows = [
            (f"{place}.", str(run.wins), _as_time(run.milliseconds))
            for place, run in enumerate(self.trail.best, 1)
        ]
        return columns([("Best", "Hands", "Time"), *rows], ">>>") if rows else "No best run yet."


def write_trail(trail: Trail) -> Data:
    """Make the save file's data."""
    return {
        "format": COWBOY_FORMAT,
        "version": VERSION,
        "name": trail.setup.name,
        "bot": trail.setup.bot,
        "seed": hex(trail.setup.seed),
        "best": [attrs.asdict(run) for run in trail.best],
        "run": attrs.asdict(trail.run),
        "clock": trail.clock,
        "deals": trail.deals,
        "hand": to_dict(trail.hand),
    }


def read_trail(data: Data) -> Trail:
    """Check the save file's data."""
    if not is_cowboy(data):
        raise gin.RecordError(
            "it does not hold Cowboy Gin. To resume a game, leave out --cowboy. "
            "To start a run, name another file."
        )
    check_version(data, VERSION)
    readers = {
        "format": as_text,
        "version": _count,
        "name": _name,
        "bot": _name,
        "seed": read_seed,
        "best": list_of(_run),
        "run": _run,
        "clock": _count,
        "deals": _count,
        "hand": lambda hand: from_dict(hand, gin.HandState),
    }
    found = read_object(data, readers)
    hand, deals, run = found["hand"], found["deals"], found["run"]
    setup = Setup(hand.rules, found["seed"], found["name"], found["bot"])
    if hand._deal != _deal(setup, deals)._deal:
        raise gin.RecordError('the hand is not the one that "seed" and "deals" give.')
    checks.check_int(found["clock"], "clock", run.milliseconds)
    return Trail(setup, deals, hand, run, found["clock"], _ranked(found["best"]))


def _deal(setup: Setup, deals: int) -> gin.HandState:
    """Deal in turn, the bot first. Stored files depend on every detail here."""
    return gin.deal(setup.rules, seed=derive(setup.seed, f"cowboy/{deals}"), dealer=1 - deals % 2)


def _ranked(runs: Iterable[Run]) -> tuple[Run, ...]:
    won = (run for run in runs if run.wins)
    return tuple(sorted(won, key=lambda run: (-run.wins, run.milliseconds))[:_KEPT])


def _as_time(milliseconds: int) -> str:
    minutes, tenths = divmod(milliseconds // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"


def _count(data: object) -> int:
    return checks.check_int(data, "it")


def _name(data: object) -> str:
    return as_names([data], 1)[0]


def _run(data: object) -> Run:
    return Run(**read_object(data, {"wins": _count, "milliseconds": _count}))
