"""Each kind of work in today's code, against an earlier commit.

Two processes, one with each source, take turns at the same rounds. Run as a module, this is one
of them: it reads a row and a round from each line, and answers with the time.
"""

import io
import operator
import os
import random
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np

import ginrummy as gin
from benchmarks import costs, env, playouts, solving, worst
from benchmarks.measuring import Row, duration, race, ratio, timed
from ginrummy import batch


def unpack(commit, folder):
    """Put a commit's source in a folder, and return the path to import it from."""
    archive = subprocess.check_output(["git", "archive", commit, "src"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder / "src"


def solve(function, count, size, ranks, number):
    masks = solving.random_masks(np.random.default_rng(number), count, size, ranks)
    return timed(solving.each, function, batch.from_masks(masks))[0] / count


def solve_at_once(number, count=200_000):
    masks = solving.random_masks(np.random.default_rng(number), count, 10)
    return timed(batch.deadwood, masks)[0] / count


def solve_crowded(function, number, count=60):
    rng, rules = random.Random(number), gin.RuleSet(ace=worst.ACE_RULES[number % 3])
    hands = [worst.crowded(rng) for _ in range(count)]
    return timed(solving.each, lambda hand: function(hand, rules), hands)[0] / count


def play(loop, hands, number):
    numbers = playouts.random_numbers(number, 4 * hands)
    choices = iter(numbers)
    seconds, _ = timed(loop, range(number * hands, (number + 1) * hands), choices)
    return seconds / (len(numbers) - operator.length_hint(choices))


def add_hand(number, count=300):
    game = gin.add_hand(gin.new_game(seed=number), gin.tally(3, 8))
    *_, hand = costs.random_states(gin.deal_next(game), random.Random(0))
    return timed(solving.each, partial(gin.add_hand, game), [hand] * count)[0] / count


WORK = {
    "`deadwood`, random": partial(solve, gin.deadwood, 20_000, 10, 13),
    "`deadwood`, dense": partial(solve, gin.deadwood, 8_000, 10, 5),
    "`best_discards`": partial(solve, solving.read_all, 3_000, 11, 13),
    "`batch.deadwood`": solve_at_once,
    "playouts with views": partial(play, playouts.with_views, 80),
    "playouts with no view": partial(play, playouts.ours, 80),
    "a step of `env`": partial(play, env.ours, 25),
    "`add_hand`": add_hand,
    **{f"`{f.__name__}` of 20 crowded cards": partial(solve_crowded, f) for f in worst.FUNCTIONS},
}


def worker(source):
    return subprocess.Popen(
        [sys.executable, "-m", "benchmarks.against"],
        env=os.environ | {"PYTHONPATH": str(source), "PYTHONHASHSEED": "0"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def rows(commit):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        sources = {"then": unpack(commit, Path(folder)), "now": Path("src").resolve()}
        workers = [(name, stack.enter_context(worker(path))) for name, path in sources.items()]

        def one_round(row, number):
            for name, process in workers[:: 1 if number % 2 else -1]:
                print(row, number, file=process.stdin, flush=True)
                yield name, float(process.stdout.readline())

        for row, work in enumerate(WORK):
            times = race(partial(one_round, row))
            cells = work, duration(times["then"]), duration(times["now"])
            yield Row(cells, ratio(times["now"], times["then"]), must=1.1, less_is_better=True)


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):  # A shared machine's cores can differ in pace.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    playouts.fill_tables()
    for line in sys.stdin:
        row, number = map(int, line.split())
        print(list(WORK.values())[row](number), flush=True)
