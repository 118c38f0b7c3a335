"""What the command says when advice is slow to come."""

import json

import pytest

import ginrummy as gin
from ginrummy import records
from ginrummy._cli import waiting

ADVISE = "advise", "4h 5h 9c 9d Jc Qc 2s 2d 7s Kh; discards Tc 3h 8d", "--samples", 2
DUEL = "duel", "--games", 2, "--rules", "short.json", "greedy"
PLAY = "play", "--seed", 3, "--bot"


@pytest.mark.parametrize(
    ("command", "times"),
    [
        (ADVISE, 1),
        (("review", "hand.json"), 1),
        ((*PLAY, "search"), 1),
        ((*DUEL, "search"), 1),
        ((*PLAY, "greedy"), 0),
        ((*DUEL, "greedy"), 0),
    ],
)
def test_compiling_is_announced_by_each_command_that_plays_out(run, monkeypatch, command, times):
    monkeypatch.setattr(waiting, "prepare", lambda on_compile: on_compile() or True)
    records.dump(gin.view(gin.pass_turn(gin.deal(seed=1)), 0), "hand.json")
    records.dump_rules(gin.RuleSet(target=1, knock_limit=60), "short.json")
    assert run(*command).err.count("Compiling") == times


@pytest.mark.parametrize(
    ("is_compiled", "long", "times"), [(False, -1, 1), (False, 1000, 0), (True, -1, 0)]
)
def test_the_extra_is_named_once_after_a_long_wait_without_it(
    run, monkeypatch, is_compiled, long, times
):
    monkeypatch.setattr(waiting, "prepare", lambda on_compile: is_compiled)
    monkeypatch.setattr(waiting, "_LONG_SECONDS", long)
    done = run(*ADVISE, "--json")
    assert json.loads(done.out)["moves"]
    assert done.err.count('pip install "ginrummy[fast]"') == times
    assert run(*PLAY, "greedy", typed=["hint", "hint"]).err.count("ginrummy[fast]") == times
