"""The changelog's upgrade step for records works on those that an older release really wrote."""

import re
from pathlib import Path

import attrs
import pytest

import ginrummy as gin
from ginrummy import records

ROOT = Path(__file__).parents[1]
(STEP,) = re.findall(r"(?ms)^```python\n(.*?)^```$", (ROOT / "CHANGELOG.md").read_text("utf-8"))


@attrs.frozen(kw_only=True)
class Club(gin.RuleSet):
    allow_layoffs: bool = False

    def card_value(self, card):
        return card.index % 13 + 1


@pytest.mark.parametrize("name", ["field.json", "card_value.json"])
def test_a_record_opens_as_it_was_played(name):
    names = {"gin": gin, "Club": Club}
    exec(STEP, names)
    (path,) = (ROOT / "tests" / "records").rglob(name)
    hand = records.load(path, rules_class=names["AsPlayed"])
    assert (gin.score(hand).points, len(gin.score(hand).layoffs)) == (11 - 3, 2)
