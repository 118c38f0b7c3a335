"""The command when the stock runs out, and under a house's own values for the cards."""

import json
import sys
from pathlib import Path

import pytest

import ginrummy as gin
from ginrummy import records
from tests.cli.test_play import RESUME, saved
from tests.helpers import play
from tests.walls import at_the_wall

FACES = """
import ginrummy as gin

class Faces(gin.RuleSet):
    def card_value(self, card):
        return card.index % 13 + 1
"""


def person():
    """Draw from the stock and never knock, but resign once the pile has been shuffled."""
    while not saved().is_over:
        seen = gin.game_view(saved(), 0).hand
        has_reshuffled = any(event.kind == "reshuffle" for event in seen.history)
        yield "resign" if has_reshuffled else next(iter(seen.legal_actions), "")
    yield ""


def test_a_reshuffle_is_told_and_takes_no_number(run):
    records.dump(play(at_the_wall("reshuffle"), "draw discard", "discard Qh"), "hand.json")
    assert (
        "43-44. Seat 0 drew Q♦ from the stock, threw Q♦ and shuffled the discards into a new "
        "stock. 45-46. Seat 1 took Q♦ and threw Q♥. The hand is not over."
    ) in run("replay", "hand.json").words
    (hand,) = json.loads(run("replay", "hand.json", "--json").out)["hands"]
    assert hand["moves"][44] == {"seat": 1, "action": "draw discard", "card": "Qd"}


def test_the_lowest_count_is_shown_with_both_hands(run):
    records.dump(at_the_wall("lowest_count"), "hand.json")
    said = run("replay", "hand.json").words.partition("threw Q♦.")[2]
    assert said.startswith(" Lowest count: Seat 0 scores 25.")
    assert said.index("(deadwood 3)") < said.index("(deadwood 28)")


@pytest.mark.parametrize("wall", ["reshuffle", "lowest_count"])
def test_a_game_is_played_and_resumed_under_a_rule_files_wall(run, wall):
    text = f'wall = "{wall.replace("_", " ")}"\nwall_size = 10\ntarget = 5\nknock_limit = 0'
    Path("house.toml").write_text(text)
    flags = "--bot", "random", "--seed", 3, "--rules", "house.toml"
    said = run(*RESUME, *flags, typed=person()).words
    assert ("into a new stock" if wall == "reshuffle" else "Lowest count:") in said
    assert (saved().is_over, saved().game.rules.wall) == (True, wall)
    assert "The game is over" in run(*RESUME).out


def test_cards_count_as_the_house_says(run, monkeypatch):
    monkeypatch.delitem(sys.modules, "faces", raising=False)
    Path("faces.py").write_text(FACES)
    assert "(deadwood 36)" in run("solve", "Jc Qd Kh", "--rules", "faces:Faces").out
