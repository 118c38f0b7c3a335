"""``import ginrummy`` and each command, in a new process, on one hand."""

import os
import resource
import subprocess
import sys
from pathlib import Path

from benchmarks.measuring import Work
from benchmarks.samples import ends
from benchmarks.storing import FOLDER
from ginrummy import records

SAVED = Path(FOLDER.name, "hand.json")
# An installed package starts from bytecode, whatever this shell says.
CACHED = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": FOLDER.name}
HAND = "5h 6h 7h 9c Tc Jc Kc Kd Ks 2d"
COMMANDS = {
    "solve": [HAND],
    "score": ["3", "21"],
    "rules": [],
    "replay": [SAVED],
    "play": ["--seed", "1"],
    "duel": ["greedy", "greedy", "--games", "2", "--jobs", "1", "--seed", "1"],
    "advise": [f"{HAND}; discards 3h 8d"],
    "review": [SAVED, "--jobs", "1"],
}


def python(*arguments):
    def timer(seed):
        records.dump(ends(seed)[0], SAVED)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [sys.executable, *arguments],
            input=b"quit\n",
            env=os.environ | CACHED,
            capture_output=True,
            check=True,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return timer


IMPORT = python("-c", "import ginrummy")

WORK = [
    Work(
        "import",
        "`import ginrummy`",
        IMPORT,
        {"`import attrs`": python("-c", "import attrs")},
        rounds=7,
    ),
    *[
        Work(
            f"start_{name}",
            f"`ginrummy {name}`",
            python("-m", "ginrummy", name, *arguments),
            {"the import": IMPORT},
            rounds=5,
        )
        for name, arguments in COMMANDS.items()
    ],
]
