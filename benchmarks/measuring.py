"""How work is timed, and how a figure is judged."""

import gc
import statistics
import time
from collections import defaultdict

import attrs

ROUNDS = 21
TIMES = "\N{MULTIPLICATION SIGN}"


def timed(work, *arguments):
    """Return the processor time that a call takes, and its result. The collector stays on."""
    gc.collect()
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def race(one_round, rounds=ROUNDS):
    """Gather, by name, the times that ``one_round(number)`` yields in each round.

    A round runs every contestant once, so a slow spell of the machine hits them all. Round 0
    builds tables and warms caches, and does not count.
    """
    dict(one_round(0))
    figures = defaultdict(list)
    for number in range(1, rounds + 1):
        for name, figure in one_round(number):
            figures[name].append(figure)
    return dict(figures)


def ratio(times, others):
    """Take the median ratio within a round, which cancels the machine's changes of pace."""
    return statistics.median(one / other for one, other in zip(times, others, strict=True))


def duration(times):
    seconds = statistics.median(times)
    unit, size = ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"


@attrs.frozen
class Row:
    """A line of a table: some cells of text, then a figure and the bound that it must keep."""

    cells: tuple[str, ...]
    figure: float
    must: float | None = None
    unit: str = TIMES
    less_is_better: bool = False

    @property
    def missed(self):
        if self.must is None:
            return False
        return self.figure > self.must if self.less_is_better else self.figure < self.must

    def texts(self):
        missed = f" (MISSED: the bound is {self.must})" if self.missed else ""
        return [*self.cells, f"**{self.figure:.3g} {self.unit}**{missed}"]
