"""Runs the kernel: compiled by Numba if the extra ``fast`` is installed, and else as it is."""

import functools
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import attrs

from ginrummy._search.kernel.playing import play_out


@attrs.frozen
class Runner:
    """A way to run the kernel."""

    convert: Callable[[Any], Any]
    """Puts one of the kernel's objects, or a list of them, in the form that ``run`` takes."""
    run: Callable[[tuple[Any, ...], int], list[int]]
    """Calls `play_out` with all its arguments but the first, and returns so many ends."""
    watching: Callable[[Callable[[], object]], AbstractContextManager[object]] = nullcontext
    """Makes a context in which a function is called just before the kernel is compiled."""


def _run(arguments: tuple[Any, ...], count: int) -> list[int]:
    ends = [0] * count
    play_out(ends, *arguments)
    return ends


PLAIN = Runner(lambda fields: fields, _run)


@functools.cache
def runner() -> Runner:
    """Choose the fastest way. Numba is imported here, on the first play-out."""
    try:
        from ginrummy._search import jit
    except ImportError:  # Numba is missing, or does not work with this NumPy.
        return PLAIN
    return PLAIN if jit.numba.config.DISABLE_JIT else Runner(jit.convert, jit.run, jit.watching)
