"""Layer 11: the ``ginrummy`` command. It leaves every rule of the game to the library."""

import contextlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from errno import EINVAL

from ginrummy import GinRummyError
from ginrummy._base.extras import needs_extra
from ginrummy._base.text import printable
from ginrummy._cli.parser import make_parser

# What a shell reports for a program that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
# The library's advice is for programmers, so an error with one of these details gets ours too.
_ADVICE = {
    ("argument", "upcard"): "In this command, that is --upcard 7s.",
    ("argument", "limit_card"): "In this command, that is --limit-card.",
    ("argument", "max_hands"): "In this command, that is --max-hands.",
    ("argument", "rules_class"): "In this command, --rules names it: see --help.",
    ("argument", "executor"): "Or leave out --jobs.",
    ("argument", "rescore"): "In this command, that is --rescore.",
    ("sides", 3): "For this command, choose rules with two sides.",
    ("kind", "rule_file"): "In this command, a rule file goes after --rules.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument, with no file's name.
        if isinstance(error, BrokenPipeError) or (error.errno == EINVAL and not error.filename):
            return _PIPE_CLOSED
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else error)
    except ModuleNotFoundError as error:
        return _fail(error)
    except GinRummyError as error:
        advice = [text for (key, value), text in _ADVICE.items() if error.details.get(key) == value]
        return _fail(" ".join([str(error), *advice]))
    finally:
        _finish_output()


def _run(arguments: Sequence[str] | None) -> int:
    parser = make_parser()
    options = parser.parse_args(arguments)
    if options.command is None:
        parser.print_help()
        return 0
    with needs_extra("cli", "the command"):  # Only the command that runs is imported.
        from ginrummy._cli.terminal import Terminal
    terminal, command = Terminal(), pkgutil.resolve_name(options.command)
    try:
        # What a user's bot or house rule prints must not spoil the report.
        with contextlib.redirect_stdout(sys.stderr):
            command(terminal, options)
    except SystemExit as error:
        return _fail(f"a bot or a house rule called sys.exit({error.code!r}).")
    return 0


def _fail(why: object) -> int:
    if sys.stderr is not None:
        with contextlib.suppress(OSError):
            print(f"ginrummy: {printable(str(why))}", file=sys.stderr)
    return 2


def _finish_output() -> None:
    """Drop what can't be written, or Python would try again as it exits, and complain."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
