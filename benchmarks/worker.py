"""A process that runs one source. It reads a row, a part and a seed, and answers with the time."""

import os
import sys

import ginrummy as gin
from benchmarks import advice, cards, env, playing, starting, storing

ROWS = {w.name: w for m in (cards, playing, env, storing, advice, starting) for w in m.WORK}


def fill_tables():
    """Work until the tables by suit are nearly full, as in the first seconds of any long run."""
    playing.per_decision(playing.ours, 1_000)(10**6)
    for hand in cards.hands(50_000, 11)(10**6):
        gin.best_discards(hand)


def serve():
    if hasattr(os, "sched_setaffinity"):  # A shared machine's cores can differ in pace.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    if "--plain" in sys.argv:
        sys.modules["numba"] = None  # Any import of it now fails.
    fill_tables()
    for line in sys.stdin:
        name, part, seed = line.strip().split("\t")
        work = ROWS[name]
        timers = {"timer": work.timer, "large": work.large, **work.beside}
        print(timers[part](int(seed)), flush=True)


if __name__ == "__main__":
    serve()
