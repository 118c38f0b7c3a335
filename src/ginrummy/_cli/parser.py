"""The command's arguments."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

import ginrummy as gin
from ginrummy._asking import MAX_HANDS
from ginrummy._base.checks import span
from ginrummy._base.text import brief

_A_BOT = "level1 (a beginner) to level5, random, greedy, expert, search, or your module:name"
_RULES = (
    "a preset, a rule file, an installed rule set, or module:name for your own (default: standard)."
    " For a rule file that needs a class, give --rules twice: the class, and then the file"
)
_RULES_CLASS = "the house rules under which it was played: an installed rule set, or module:name"
_RESCORE = "open a file whose rules now give other scores, and use the new scores"
_POSITION = (
    'such as "8c 7c 6c 3d 2d Ad Ks Kh Jh Th; discards 9c 9s; stock 8". Its other parts are'
    ' "opponent 4h", "taken Kh", "offered", "limit 7s" and "scores 20 35".'
    " With --moves, it is your hand as it was dealt"
)
_SAMPLE_SEED = "for the samples (default: 0)"
_MOST_JOBS = 61  # Windows allows a pool no more.


class _Once(argparse.Action):
    """Stores a flag's value. Argparse would drop it in silence if the flag came again."""

    def __call__(self, parser: Any, found: Any, value: object, flag: str | None = None) -> None:
        if vars(found).setdefault(f"first {self.dest}", value) != value:
            parser.error(f"{flag} is given twice, with two values. Keep one")
        setattr(found, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise gin.GinRummyError(f'{message}. See "{self.prog} --help".')


def make_parser() -> argparse.ArgumentParser:
    """Describe every command. Each leaves in ``command`` the name of the function that runs it."""
    parser = _Parser(prog="ginrummy", description="Play, solve and score Gin Rummy.")
    parser.add_argument("--version", action="version", version=f"ginrummy {gin.__version__}")
    parser.set_defaults(command=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, summary: str, *shared: str) -> Callable[..., object]:
        # With no abbreviations, a new flag can't break anybody's script.
        sub = commands.add_parser(name, help=summary, allow_abbrev=False)
        sub.register("action", None, _Once)
        sub.description = f"{summary[0].upper()}{summary[1:]}."
        module = "reports" if name in ("solve", "score", "rules") else name
        sub.set_defaults(command=f"ginrummy._cli.{module}:{name}")
        if "rules" in shared:
            sub.add_argument("--rules", action="append", default=[], help=_RULES)
        if "record" in shared:
            sub.add_argument("file", metavar="FILE", help="a record, or a game saved by play")
            sub.add_argument("--rules", action="append", default=[], help=_RULES_CLASS)
        if "rescore" in shared:
            sub.add_argument("--rescore", action="store_true", help=_RESCORE)
        if "jobs" in shared:
            jobs = _number(1, _MOST_JOBS)
            sub.add_argument("--jobs", type=jobs, default=1, metavar="N", help="processes to use")
        if "seed" in shared:
            sub.add_argument("--seed", type=_number(0), metavar="N", help="repeat the same deals")
        if "json" in shared:
            sub.add_argument("--json", action="store_true", help="report in JSON")
        return sub.add_argument

    add = command("play", "play a game against a bot", "rules", "rescore", "seed")
    add("--bot", help=f"{_A_BOT} (default: expert)")
    add("--name", help="your name on the score pad")
    add("--save", metavar="FILE", help="save here after every move, and resume from here")
    add("--cowboy", action="store_true", help="win hands in a row, against the clock")
    add("--lay-off", action="store_true", help="choose your own lay-offs after a knock")

    add = command("solve", "find the best melds and discards", "rules", "json")
    add("cards", nargs="+", metavar="CARDS", help="such as 7h 8h 9h Kc")

    add = command("score", "score a showdown, line by line", "rules", "json")
    add("knocker", metavar="KNOCKER", help="the knocker's cards, in quotes, or their deadwood")
    add("defender", metavar="DEFENDER", help="the defender's, likewise")
    add("--upcard", metavar="CARD", help="the first upcard, or the second pack's card")
    add("--melds", help='what the knocker showed, such as "7c 7d 7s / 4h 5h 6h"')
    add("--big-gin", action="store_true", help="with two counts: the knocker threw no card")

    add = command("rules", "list the presets, or explain a rule set", "rules", "json")
    add("name", nargs="?", metavar="RULES", help="the same as --rules")

    add = command(
        "replay", "retell a saved hand or game, move by move", "record", "rescore", "json"
    )
    add("--csv", action="store_true", help="write a game's score pad for a spreadsheet")

    add = command(
        "review", "find the mistakes in a saved game", "record", "rescore", "jobs", "json"
    )
    add("--player", help="report on one player, by name or number")
    add("--seed", type=_number(0), default=0, metavar="N", help=_SAMPLE_SEED)

    add = command("advise", "say what each move is worth in a position", "rules", "json")
    add("position", nargs="+", metavar="POSITION", help=_POSITION)
    add("--moves", help='both players\' moves, such as "pass, draw discard, discard Ts"')
    add("--upcard", metavar="CARD", help="with --moves: the first upcard")
    add("--limit-card", metavar="CARD", help="with --moves: the card cut from a second pack")
    add("--as-dealer", action="store_true", help="with --moves: you dealt")
    add("--scores", type=_number(0), nargs=2, metavar="N", help="with --moves: yours and theirs")
    add("--samples", type=_number(2), default=1000, metavar="N", help="(default: %(default)s)")
    add("--seed", type=_number(0), default=0, metavar="N", help=_SAMPLE_SEED)

    add = command("duel", "measure one bot against another", "rules", "seed", "jobs", "json")
    add("a", metavar="BOT", help=_A_BOT)
    add("b", metavar="BOT", help="its opponent")
    add("--games", type=_number(2), default=100, metavar="N", help="even (default: %(default)s)")
    add(
        "--max-hands",
        type=_number(1),
        default=MAX_HANDS,
        metavar="N",
        help="give up if a game is longer (default: %(default)s)",
    )
    return parser


def _number(low: int, high: int | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.isdecimal() and len(text) < 1000 and low <= int(text) <= (high or int(text)):
            return int(text)
        raise argparse.ArgumentTypeError(f"must be {span(low, high)}, not {brief(text)}")

    return read
