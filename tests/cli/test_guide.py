"""Runs the guide's ``console`` examples, in order, in one directory."""

import doctest
import re
import shlex
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "guides" / "command-line.md"


def test_the_guides_examples_print_what_it_shows(run):
    blocks = re.findall(r"^```console\n(.*?)^```$", GUIDE.read_text("utf-8"), re.S | re.M)
    examples = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks), re.M)
    assert len(examples) > 7
    for line, shown in examples:
        program, *arguments = shlex.split(line)
        if program == "cat":
            Path(*arguments).write_text(shown)
            continue
        assert program == "ginrummy"
        status = 2 if shown.startswith("ginrummy: ") else 0
        done = run(*arguments, typed=re.findall(r"^> ?(.*)", shown, re.M), status=status)
        printed = done.out + done.err
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
