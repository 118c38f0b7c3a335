"""Tells the person why advice is slow to come."""

import contextlib
import functools
import gc
import time
from collections.abc import Iterator

from ginrummy._cli.terminal import Terminal
from ginrummy._search.playout import prepare

_LONG_SECONDS = 2


def get_ready(terminal: Terminal) -> bool:
    """Load the play-outs, and return whether they are compiled."""
    compiled = prepare(lambda: _note(terminal, "Compiling for speed. This is needed only once."))
    gc.freeze()  # Or else the exit spends a fifth of a short run on Numba's objects.
    return compiled


@contextlib.contextmanager
def playing_out(terminal: Terminal) -> Iterator[None]:
    """Wrap work that plays hands out. Enter it before workers start, so that none compiles."""
    is_compiled = get_ready(terminal)
    started = time.monotonic()
    yield
    if not is_compiled and time.monotonic() - started > _LONG_SECONDS:
        _note(terminal, 'This is many times faster after: pip install "ginrummy[fast]"')


@functools.cache
def _note(terminal: Terminal, text: str) -> None:
    """Say something once in a run, on standard error, where it can't spoil a report."""
    terminal.errors.out(text, highlight=False)
