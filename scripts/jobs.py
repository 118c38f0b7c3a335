"""Spreads a long count over the machine's cores."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text}")
    return int(text)


def parser(description):
    made = argparse.ArgumentParser(description=description)
    made.add_argument(
        "--jobs", type=positive, default=os.cpu_count(), help="processes (default: one a core)"
    )
    return made


def run_parts(description, parts):
    """Call each part that the command line names, or all, with a pool of processes."""
    made = parser(description)
    made.add_argument("parts", nargs="*", metavar="part", help=", ".join(parts))
    options = made.parse_args()
    if unknown := set(options.parts) - set(parts):
        made.error(f"no part {min(unknown)!r}: choose from {', '.join(parts)}")
    with ProcessPoolExecutor(options.jobs) as pool:
        for part in options.parts or parts:
            parts[part](pool)


def add_up(count, tasks, jobs):
    """Add up the `Counter` that ``count`` makes of each task, with progress on standard error."""
    total, shown, terminal = Counter(), None, sys.stderr.isatty()
    with ProcessPoolExecutor(jobs) as pool:
        for done, counts in enumerate(pool.map(count, tasks), 1):
            total.update(counts)
            # A log gets ten lines, and a terminal one line that changes.
            step = done if terminal else 10 * done // len(tasks)
            if step != shown:
                shown, end = step, "\r" if terminal and done < len(tasks) else "\n"
                print(f"{done:,} of {len(tasks):,} parts", end=end, file=sys.stderr, flush=True)
    return total
