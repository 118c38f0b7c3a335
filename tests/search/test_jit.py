"""Numba's cache. Each test compiles the kernel afresh, so only `nox -s fast` runs them."""

import importlib.util
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("numba"), reason="it needs Numba")

ADVISE = """
import ginrummy as gin
from ginrummy import analysis
from ginrummy._search import playout
playout.prepare(lambda: print("compiling"))
print(repr(analysis.evaluate(gin.view(gin.deal(seed=1), 0), samples=50, seed=1)))
"""


def advise(cache, first="", plain=False):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "NUMBA_DISABLE_JIT": str(+plain)}
    command = [sys.executable, "-c", first + ADVISE]
    return subprocess.check_output(command, env=environment, text=True).splitlines()


def test_the_cache_is_used_but_never_when_it_is_stale_or_damaged(tmp_path):
    (right,) = advise(tmp_path, plain=True)
    assert advise(tmp_path) == ["compiling", right]
    assert advise(tmp_path) == [right]

    in_another_file = "from ginrummy._search.kernel import tactics; tactics._OUT = -9.0"
    (changed,) = advise(tmp_path, in_another_file, plain=True)
    assert changed != right
    assert advise(tmp_path, in_another_file) == ["compiling", changed]

    for file in tmp_path.rglob("*.nbc"):
        file.write_bytes(file.read_bytes()[:99])
    assert advise(tmp_path) == ["compiling", right]


def test_it_compiles_with_no_folder_to_write(tmp_path):
    # This is how Numba tries each folder. Permissions would not stop the superuser.
    read_only = "import tempfile; tempfile.TemporaryFile = lambda **_: open('')"
    assert advise(tmp_path, read_only) == ["compiling", *advise(tmp_path, plain=True)]
    assert not list(tmp_path.rglob("*.nbc"))


def test_only_a_play_out_imports_numba():
    code = """
import random, sys
import ginrummy as gin
from ginrummy import analysis, bots
view = gin.view(gin.deal(seed=1), 0)
bots.expert_bot(view, random.Random()), analysis.sample(view, random.Random())
analysis.opponent_cards(view)
assert "numba" not in sys.modules
"""
    subprocess.check_call([sys.executable, "-c", code])
