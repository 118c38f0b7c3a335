"""Print the table of the manual's performance page. Exit with 1 if a row misses a bound."""

import argparse
import contextlib
import functools
import io
import os
import platform
import statistics
import subprocess
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

from benchmarks.measuring import BASELINE
from benchmarks.worker import ROWS

TODAY = Path("src").resolve()
TIMES = "\N{MULTIPLICATION SIGN}"
MISSED = "MISSED"


def unpack(commit, folder):
    """Put a commit's source in a folder, and return the path to import it from."""
    archive = subprocess.check_output(["git", "archive", commit, "src"])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return Path(folder, "src")


def start_worker(stack, source, plain):
    worker = subprocess.Popen(
        [sys.executable, "-m", "benchmarks.worker", *["--plain"] * plain],
        env=os.environ | {"PYTHONPATH": str(source), "PYTHONHASHSEED": "0"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    return stack.enter_context(worker)


def race(work, contestants, workers):
    """List the times of each contestant, which is a source and a part of the work.

    A round runs each once, so a slow spell of the machine hits them all. Round 0 builds tables and
    warms caches, and does not count.
    """
    times = {contestant: [] for contestant in contestants}
    for seed in range(work.rounds + 1):
        for source, part in contestants[:: 1 if seed % 2 else -1]:
            worker = workers(source, work.plain)
            print(work.name, part, seed, sep="\t", file=worker.stdin, flush=True)
            times[source, part].append(float(worker.stdout.readline()))
    return [found[1:] for found in times.values()]


def duration(times):
    seconds = statistics.median(times)
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"


def ratio(times, others, least=0, most=float("inf")):
    """Take the median ratio within a round, which cancels the machine's changes of pace."""
    found = statistics.median(one / other for one, other in zip(times, others, strict=True))
    missed = "" if least <= found <= most else f" ({MISSED}: the bound is {least or most})"
    return f"{float(f'{found:.2g}') if found < 1 else float(f'{found:.3g}'):g} {TIMES}{missed}"


def beside_its_peers(work, workers):
    parts = ["timer", *work.beside, *["large"] * bool(work.large)]
    times = dict(zip(parts, race(work, [(TODAY, part) for part in parts], workers), strict=True))
    ours, fastest = times["timer"], min((times[p] for p in work.beside), key=statistics.median)
    peers = ", ".join(f"{name}: {duration(times[name])}" for name in work.beside)
    growth = ratio(times["large"], ours, most=work.growth) if work.large else ""
    return duration(ours), peers, ratio(fastest, ours, work.lead), growth


def against(source, is_baseline, work, workers):
    then, now = race(work, [(source, "timer"), (TODAY, "timer")], workers)
    return duration(then), duration(now), ratio(then, now, work.gain if is_baseline else 0.9)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    parser.add_argument("--against", metavar="COMMIT", help="time today's code against that commit")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}. Choose from: {', '.join(ROWS)}")
    packages = "attrs", "numba", "numpy", "open_spiel", "rlcard"
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    print(f"{platform.python_implementation()} {platform.python_version()}, {versions}.\n")
    missed = 0
    with contextlib.ExitStack() as stack:
        headings = "Time", "Beside it", "Speed beside it", "Ten times the size"
        cells = beside_its_peers
        if commit := options.against:
            source = unpack(commit, stack.enter_context(tempfile.TemporaryDirectory()))
            headings = commit, "Today", "Gain"
            cells = functools.partial(against, source, commit.startswith(BASELINE))
        print(f"| Row | Work | {' | '.join(headings)} |\n{'|---' * (2 + len(headings))}|")
        workers = functools.cache(functools.partial(start_worker, stack))
        for work in map(ROWS.get, options.rows or ROWS):
            line = f"| {work.name} | {work.label} | {' | '.join(cells(work, workers))} |"
            print(line, flush=True)
            missed += line.count(MISSED)
    return f"Missed {missed} of the figures that must be reached." if missed else 0


if __name__ == "__main__":
    sys.exit(main())
