"""Two programs on one save file."""

import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import ginrummy as gin
from ginrummy._cli import saving as command
from ginrummy._cli.saving import SaveFile
from ginrummy._json import saving

SAVE = Path("game.json")


def test_of_two_saves_at_the_same_moment_one_is_refused(monkeypatch):
    SAVE.write_text("{}")
    first, second = SaveFile(str(SAVE)), SaveFile(str(SAVE))
    write, sleep = saving.write_atomic, time.sleep
    stopped, errors = threading.Event(), []

    def save_second():
        try:
            second.store(lambda: json.dumps({"by": "second"}))
        except gin.RecordError as error:
            errors.append(error)
        stopped.set()

    def write_late(*arguments, **more):
        """The first has compared the file. Let the second run as far as it can."""
        if threading.current_thread() is not thread:
            thread.start()
            stopped.wait()
        write(*arguments, **more)

    thread = threading.Thread(target=save_second)
    monkeypatch.setattr(saving, "write_atomic", write_late)
    monkeypatch.setattr(time, "sleep", lambda seconds: (stopped.set(), sleep(seconds)))
    first.store(lambda: json.dumps({"by": "first"}))
    thread.join()
    assert "changed by another program" in str(*errors)
    assert "first" in SAVE.read_text()


@pytest.mark.parametrize("mode", [(), ("--cowboy",)])
def test_a_lock_stops_play_only_while_its_holder_lives(run, refusal, monkeypatch, mode):
    monkeypatch.setattr(command, "_SECONDS_TO_WAIT", 0)
    code = "import filelock\nwith filelock.FileLock('.game.json.lock'): input('locked\\n')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as holder:
        holder.stdout.readline()
        assert "another program has locked game.json" in refusal("play", "--save", SAVE, *mode)
        holder.kill()
    assert "Saved in game.json" in run("play", "--save", SAVE, *mode).out


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_a_link_shares_its_targets_lock(monkeypatch):
    monkeypatch.setattr(command, "_SECONDS_TO_WAIT", 0)
    Path("link.json").symlink_to(SAVE)
    with command._locked(SAVE), pytest.raises(gin.RecordError, match="has locked"):
        SaveFile("link.json").store(lambda: json.dumps({}))


def test_a_folder_that_is_missing_is_not_made(refusal):
    assert "game.json: No such file" in refusal("play", "--save", Path("missing") / SAVE)
    assert not Path("missing").exists()
