import io
import sys
from types import SimpleNamespace

import pytest

from ginrummy._cli import main

TERMINAL_SETTINGS = "NO_COLOR FORCE_COLOR TTY_COMPATIBLE TTY_INTERACTIVE LC_ALL LC_CTYPE".split()


@pytest.fixture(autouse=True)
def _plain_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    # What is said of a wait depends on the machine, so only test_waiting.py looks at it.
    monkeypatch.setattr("ginrummy._cli.waiting.prepare", lambda on_compile: True)
    for name in TERMINAL_SETTINGS:
        monkeypatch.delenv(name, raising=False)
    settings = {"COLUMNS": "80", "LINES": "24", "TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)


class Keyboard(io.StringIO):
    """Types each line when it is asked for, so that a generator can look at the save first."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self):
        line = next(self.lines, None)
        return "" if line is None else f"{line}\n"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed=(), status=0):
        monkeypatch.setattr(sys, "stdin", Keyboard(typed))
        found = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert found == status, err
        return SimpleNamespace(out=out, err=err, words=" ".join(out.split()))

    return run


@pytest.fixture
def refusal(run):
    def refusal(*arguments):
        done = run(*arguments, status=2)
        (line,) = done.err.splitlines()
        assert line.startswith("ginrummy: ")
        assert line.isprintable()
        assert not done.out
        return line

    return refusal
