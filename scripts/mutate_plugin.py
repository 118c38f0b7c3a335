"""The part of scripts/mutate.py that runs inside pytest.

The plan is a JSON file of each test's processor time, in the order in which to run them. If it is
empty, this fills it in. Limits are on processor time, so that a busy machine kills no mutant.
"""

import contextlib
import json
import os
import resource
import signal
import time
from pathlib import Path

import pytest

PLAN = Path(os.environ["MUTATE_PLAN"])
SECONDS = json.loads(PLAN.read_text("utf-8"))
IS_MUTANT = bool(SECONDS)
MOST_BYTES = 2 * 1024**3


def limit_time(seconds):
    """Have the system end this process if it is still busy after so long."""
    if IS_MUTANT:
        signal.setitimer(signal.ITIMER_PROF, seconds)


limit_time(30)  # For the imports and the collection.
with contextlib.suppress(ValueError):  # macOS refuses.
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


def pytest_collection_modifyitems(items):
    places = {test: place for place, test in enumerate(SECONDS)}
    items.sort(key=lambda item: places.get(item.nodeid, len(places)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    limit_time(10 + 3 * SECONDS.get(item.nodeid, 0))
    start = time.process_time()
    result = yield
    SECONDS[item.nodeid] = time.process_time() - start
    return result


def pytest_sessionfinish():
    limit_time(0)
    if not IS_MUTANT:
        PLAN.write_text(json.dumps(SECONDS), "utf-8")
