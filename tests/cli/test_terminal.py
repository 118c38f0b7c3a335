"""The command as a process of its own: in a pseudo-terminal, in pipes and in other locales."""

import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

import ginrummy as gin
from ginrummy import bots, records

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and signals")

COMMAND = [sys.executable, "-m", "ginrummy"]
PLAY = ("play", "--bot", "greedy", "--seed", "3", "--save", "game.json")
PROMPT = r"\n(\x1b\[1m)?> "


def obey_signals():
    """Undo what a background job or nohup has made this process ignore: a child inherits it."""
    for number in signal.SIGINT, signal.SIGHUP, signal.SIGTERM:
        signal.signal(number, signal.SIG_DFL)


def spawn(*arguments):
    return pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *arguments],
        dimensions=(24, 80),
        encoding="utf-8",
        timeout=120,
        preexec_fn=obey_signals,
    )


def call(*arguments, **more):
    return subprocess.run([*COMMAND, *arguments], **{"input": b"", "capture_output": True} | more)


def status(child):
    child.expect(pexpect.EOF)
    child.wait()  # Closing first would hang up on a child that is slow to exit.
    child.close()
    return child.exitstatus


def saved():
    return records.load("game.json", gin.Sitting)


def move(child):
    child.sendline(str(bots.greedy_bot(gin.view(saved().hands[0], 0), random.Random(0))))
    child.expect(PROMPT)


def test_a_hand_is_killed_in_the_middle_and_resumed():
    child = spawn(*PLAY)
    child.expect(PROMPT)
    for _ in range(3):
        move(child)
    screen = child.before.partition("Hand 1")[2]
    child.kill(signal.SIGKILL)
    assert status(child) is None

    child = spawn("play", "--save", "game.json")
    child.expect(PROMPT)
    assert "deadwood" in screen
    assert child.before.partition("Hand 1")[2] == screen
    while not saved().game.hands:
        move(child)
    assert "Press Enter for the next hand" in child.before
    child.sendeof()
    assert status(child) == 0


def test_ctrl_c_loses_nothing():
    child = spawn(*PLAY)
    child.expect(PROMPT)
    move(child)
    before = saved()
    child.sendintr()
    assert status(child) == 130
    assert "Saved in game.json" in child.before
    assert "Traceback" not in child.before
    assert saved() == before


@pytest.mark.parametrize(("no_color", "has_codes"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_declines(monkeypatch, no_color, has_codes):
    monkeypatch.setenv("NO_COLOR", no_color)
    child = spawn("solve", "7h 8h 9h")
    assert status(child) == 0
    assert ("\x1b" in child.before) == has_codes


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_with_no_suit_symbols_gets_ascii(monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    done = call(*PLAY, "--name", "李", input=b"score\n\x81\n")
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.isascii()
    assert b"+--++--+" in done.stdout
    assert b"\x1b" not in done.stdout


def test_piped_input_is_utf_8_whatever_the_system_would_read(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    call(*PLAY, input="t\n6♣\n".encode())
    assert saved().hands[0].history[:2] == (gin.Draw("discard"), gin.Discard("6c"))


@pytest.mark.parametrize("arguments", [PLAY, ("rules", "--json"), ("--help",)])
def test_a_closed_pipe_ends_it_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = call(*arguments, capture_output=False, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
    assert done.returncode == (0 if "--help" in arguments else 141)


def test_without_rich_it_names_the_extra():
    code = "import sys; sys.modules['rich'] = None; from ginrummy._cli import main; exit(main())"
    done = subprocess.run([sys.executable, "-c", code, "rules"], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert line.endswith('pip install "ginrummy[cli]"')


def under(start_method, *arguments):
    code = (
        f"import multiprocessing; multiprocessing.set_start_method({start_method!r}); "
        "from ginrummy._cli import main; exit(main())"
    )
    return [sys.executable, "-c", code, *arguments]


OWN_BOTS = """
import multiprocessing, os, time
from ginrummy.bots import greedy_bot

class Chatty:
    def __call__(self, view, rng):
        print("hm")
        return greedy_bot(view, rng)

def fatal(view, rng):
    os._exit(1)

def stuck(view, rng):
    print("thinking", flush=True)
    time.sleep(600)

def made_in_the_parent(view, rng):
    return greedy_bot(view, rng)

if multiprocessing.current_process().name != "MainProcess":
    del made_in_the_parent
"""


def test_a_users_bot_duels_alike_on_one_process_or_two():
    Path("own.py").write_text(OWN_BOTS)
    duel = ("duel", "own:Chatty", "greedy", "--games", "4", "--seed", "1", "--json")
    one, two = (json.loads(call(*duel, "--jobs", jobs).stdout) for jobs in "12")
    assert one == two
    assert one["games"] == 4
    done = call("duel", "own:fatal", "greedy", "--jobs", "2")
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_a_duel_shows_its_progress_and_stops_at_ctrl_c():
    child = spawn("duel", "greedy", "greedy", "--games", "1000000", "--jobs", "2")
    child.expect("/1000000")
    child.sendintr()
    assert status(child) == 130
    assert "Traceback" not in child.before
    assert "\x1b[?25l" not in child.before  # The cursor is never hidden.


@pytest.mark.parametrize(
    ("start_method", "name"),
    [("fork", "SIGTERM"), ("fork", "SIGKILL"), ("spawn", "SIGTERM"), ("forkserver", "SIGINT")],
)
def test_the_workers_end_with_the_command(start_method, name):
    Path("own.py").write_text(OWN_BOTS)
    command = under(start_method, "duel", "own:stuck", "own:stuck", "--jobs", "2")
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        command, **pipes, bufsize=0, start_new_session=True, preexec_fn=obey_signals
    ) as child:
        try:
            assert b"".join(child.stderr.readline() for _ in range(2)).count(b"thinking") == 2
            child.send_signal(getattr(signal, name))
            # This returns only when every process that holds the pipes has ended.
            assert child.communicate(timeout=120) == (b"", b"")
        except BaseException:
            os.killpg(child.pid, signal.SIGKILL)
            raise
    assert child.returncode == (130 if name == "SIGINT" else -getattr(signal, name))


def test_a_bot_that_the_workers_cannot_import_is_named():
    Path("own.py").write_text(OWN_BOTS)
    command = under("spawn", "duel", "own:made_in_the_parent", "greedy", "--jobs", "2")
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert "made_in_the_parent" in line
    assert line.endswith("leave out --jobs.")
