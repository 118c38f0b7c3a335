import errno
import json
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import ginrummy as gin
from ginrummy import records
from tests.records.house import SAMPLES, sample

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
OLD, NEW = gin.deal(seed=1), gin.deal(seed=2)


@pytest.fixture
def path(tmp_path):
    records.dump(OLD, tmp_path / "hand.json")
    return tmp_path / "hand.json"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
def test_a_file_saved_again_by_an_editor_loads_the_same(path, encoding, mark):
    text = json.dumps(sample("game"), indent="\t", sort_keys=True, ensure_ascii=False)
    text = mark + text.replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert records.load(path) == records.loads(text) == records.load(SAMPLES / "game.json")


def test_an_error_names_the_file(path):
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(gin.RecordError, match=r"hand\.json: it is cut off"):
        records.load(str(path))
    with pytest.raises(FileNotFoundError, match=r"hand\.json"):
        records.dump(NEW, path.parent / "missing" / "hand.json")


@pytest.mark.parametrize("wrong", [None, 3, "", "a\0b", sys.stdout], ids=lambda x: type(x).__name__)
def test_a_path_must_be_the_name_of_a_file(wrong):
    with pytest.raises(gin.RecordError, match="path must be a file's name"):
        records.load(wrong)


def test_a_full_disk_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*hand\.json"):
        records.dump(NEW, path)
    assert records.load(path) == OLD
    assert list(path.parent.iterdir()) == [path]


@posix
@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_killed_writer_leaves_the_old_file(path, step):
    code = (
        "import os, sys, ginrummy as gin; from ginrummy import records;"
        f"os.{step} = lambda *_: os.kill(os.getpid(), 9); records.dump(gin.deal(), sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", code, path], check=False).returncode == -9
    assert records.load(path) == OLD


def test_many_writers_in_one_folder_all_succeed(tmp_path):
    paths = [tmp_path / f"{number % 3}.json" for number in range(60)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda path: records.dump(NEW, path), paths))
    assert set(tmp_path.iterdir()) == set(paths)


@posix
def test_a_new_file_is_private_if_it_shows_hidden_cards(path):
    plain, public = path.with_name("plain"), path.with_name("result.json")
    plain.touch()
    records.dump(gin.tally(3, 21), public)
    assert (mode(path), mode(public)) == (0o600, mode(plain))


@posix
def test_permissions_and_a_symbolic_link_are_kept(path):
    link = path.with_name("latest.json")
    link.symlink_to(path.name)
    path.chmod(0o640)
    records.dump(NEW, link)
    assert (link.is_symlink(), mode(path), records.load(path)) == (True, 0o640, NEW)


def test_a_file_that_may_not_be_written_is_not_replaced(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # Root may write anything.
    with pytest.raises(PermissionError, match=r"hand\.json"):
        records.dump(NEW, path)
    assert records.load(path) == OLD


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        records.dump(NEW, pipe)
        assert records.loads(reader.read()) == NEW
    assert pipe.is_fifo()
