"""The catalogue's code. tests/test_documentation.py runs its worked scores."""

import ast
import re
from pathlib import Path

import pytest

import ginrummy as gin
from ginrummy import testing
from tests.helpers import legal, play

PAGE = (Path(__file__).parents[2] / "docs" / "guides" / "variants.md").read_text("utf-8")
BLOCKS = re.findall(r"^```python\n(.*?)^```$", PAGE, re.DOTALL | re.MULTILINE)
CLASSES = [node.name for node in ast.parse("".join(BLOCKS)).body if isinstance(node, ast.ClassDef)]


@pytest.fixture(scope="module")
def page():
    names = {"__name__": __name__}
    exec("".join(BLOCKS), names)
    with pytest.MonkeyPatch.context() as patch:
        for name in CLASSES:  # Pickle finds a class by its module.
            patch.setitem(globals(), name, names[name])
        yield names


def test_each_variant_takes_ten_lines_or_fewer():
    assert max(len(block.splitlines()) for block in BLOCKS) <= 10


def test_every_preset_is_in_the_catalogue():
    assert [name for name in gin.PRESETS if f"gin.{name.upper()}" not in PAGE] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [*CLASSES, "KNOCK_RUMMY", "CORNER"])
def test_each_variant_passes_the_checks(page, name):
    rules = page[name](players=4 if name == "Sweep" else 2) if name in CLASSES else page[name]
    testing.check_rules(rules, hands=20, games=2)


def test_gin_is_not_compulsory_if_it_needs_the_card_just_taken(page):
    hands = ["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", ""]
    for rediscard, is_forced in ("never", False), ("always", True):
        rules = page["CompulsoryGin"](rediscard=rediscard)
        state = gin.draw(gin.arrange_deal(hands, upcard="6s", rules=rules, seed=1), "discard")
        assert (legal(state) == ["knock 6s"]) is is_forced
        assert ("discard Ac" in legal(state)) is not is_forced


def test_the_pile_penalty_stops_at_nothing(page):
    # Seat 1 takes the upcard, and later undercuts with equal counts, for no bonus.
    hands = ["5h 6h 7h 9c Tc Jc Kc Kd Ks 2d", "2s 3s 4s 5s 6s 7s Ac Ad Ah Qh"]
    rules = page["PilePenalty"](undercut_bonus=0)
    state = gin.arrange_deal(hands, upcard="2c", stock="Js", rules=rules)
    state = play(state, "pass", "draw discard", "discard Qh", "draw stock", "knock Js", "layoff")
    assert (gin.score(state).winner, gin.score(state).points) == (1, 0)
