"""Check that today's code plays seeded games just as release 0.1.0 did, and reads its records."""

import argparse
import gzip
import io
import itertools
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

RELEASE = "268cc66"


def trace(source, games, mode, folder):
    """Run `scripts.trace` with the package that is in this folder of source."""
    output = folder / f"{mode}.txt.gz"  # As plain text it would take gigabytes.
    command = [sys.executable, "-m", "scripts.trace", str(games), mode, folder / "records.jsonl"]
    environment = os.environ | {"PYTHONPATH": str(source), "PYTHONUTF8": "1"}
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process,
        gzip.open(output, "wb", compresslevel=1) as file,
    ):
        shutil.copyfileobj(process.stdout, file)
    if process.returncode:
        sys.exit(f"The code in {source} failed.")
    return output


def main():
    parser = argparse.ArgumentParser(prog="python -m scripts.compare", description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        then = trace(folder / "src", games, "write", folder)
        now = trace(Path("src").resolve(), games, "read", folder)
        with (
            gzip.open(then, "rt", encoding="utf-8") as old_lines,
            gzip.open(now, "rt", encoding="utf-8") as new_lines,
        ):
            for old, new in itertools.zip_longest(old_lines, new_lines, fillvalue=""):
                if old != new:
                    start = max(
                        0, next(i for i, c in enumerate(old + "\0") if new[i : i + 1] != c) - 200
                    )
                    parts = (line[start : start + 400] for line in (old, new))
                    return "Game {} differs.\n0.1.0: {}\ntoday: {}".format(old.split()[0], *parts)
    print(f"No difference from commit {RELEASE} in {old.strip()}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
