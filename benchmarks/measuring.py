"""What a row of the table is, and how its work is timed."""

import gc
import time
from collections.abc import Callable

import attrs

Timer = Callable[[int], float]
"""Makes fresh inputs from a seed, and returns the processor time for one of them, in seconds."""


@attrs.frozen
class Work:
    """A row of the table, with the bounds that it must keep."""

    name: str
    label: str
    timer: Timer
    beside: dict[str, Timer]
    """The peers, or else a floor, by label."""
    large: Timer | None = None
    """The same work on an input of ten times the size."""
    growth: float = 15
    """How many times as long that may take."""
    lead: float = 0
    """How many times as fast as the fastest peer it must be."""
    gain: float = 0.9
    """How many times as fast as in `BASELINE` it must be."""
    rounds: int = 15
    plain: bool = False
    """Whether to run with no Numba."""


BASELINE = "d69527e"


def timed(work, *arguments):
    """Return the processor time that a call takes, and its result. The collector stays on."""
    gc.collect()
    gc.freeze()  # Other rows' inputs are no part of this work.
    start = time.process_time()
    result = work(*arguments)
    seconds = time.process_time() - start
    return seconds, result


def each(function, make, expect=None):
    """Time a function on each input that ``make(seed)`` lists. ``expect(seed)`` has the answers."""

    def timer(seed):
        inputs = make(seed)
        seconds, found = timed(lambda: [function(item) for item in inputs])
        assert expect is None or found == expect(seed)
        return seconds / len(inputs)

    return timer


def mapped(convert, make):
    """Make inputs of another form, before the timing starts."""
    return lambda seed: [convert(item) for item in make(seed)]


def sized(function, make, size):
    """Time a function on the inputs of ``make(seed, size)``, and on those ten times as large."""
    return {
        "timer": each(function, lambda seed: make(seed, size)),
        "large": each(function, lambda seed: make(seed, 10 * size)),
    }
