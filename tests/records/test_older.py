"""Records that were saved under a class which says something that its release ignored."""

import json

import attrs
import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.records.house import SAMPLES, SAMPLES_3, sample

# Release 0.3.0 wrote both, for a knock on 3 against Qh As, after two lay-offs.
IGNORED = SAMPLES_3 / "ignored"


@attrs.frozen(kw_only=True)
class Club(gin.RuleSet):
    allow_layoffs: bool = False


class Faces(gin.RuleSet):
    def card_value(self, card):
        return "A23456789TJQK".index(gin.Card(card).rank) + 1


def test_a_field_that_had_no_effect_is_undone_by_from_stored():
    class AsPlayed(Club):
        @classmethod
        def from_stored(cls, name, options):
            return cls(**{**options, "allow_layoffs": True})

    with pytest.raises(gin.RecordError, match="may have ignored the field allow_layoffs"):
        records.load(IGNORED / "field.json", rules_class=Club)
    hand = records.load(IGNORED / "field.json", rules_class=AsPlayed)
    assert (gin.score(hand).points, len(gin.score(hand).layoffs)) == (11 - 3, 2)
    assert records.loads(records.dumps(hand), rules_class=AsPlayed) == hand


def test_a_card_value_that_had_no_effect_is_undone_too():
    class AsPlayed(Faces):
        card_value = gin.RuleSet.card_value

        @classmethod
        def from_stored(cls, name, options):
            return cls(**options)

    path = IGNORED / "card_value.json"
    with pytest.raises(gin.RecordError, match=r"8 points.*10 points.*ignored card_value\(\)"):
        records.load(path, rules_class=Faces)
    assert gin.score(records.load(path, rules_class=AsPlayed)).points == 11 - 3
    assert gin.score(records.load(path, rules_class=Faces, rescore=True)).points == 13 - 3


@pytest.mark.parametrize(
    ("name", "base", "body", "stored"),
    [
        ("hand", gin.RuleSet, {"multiplier_for": lambda self, upcard: 2}, {}),
        ("hand", gin.RuleSet, {"card_value": Faces.card_value}, {}),
        ("hand", Club, {}, {"wall_size": 4}),
        ("rummy_hand", rummy.RuleSet, {"card_value": Faces.card_value}, {}),
    ],
)
def test_format_1_is_refused_under_what_its_release_never_used(name, base, body, stored):
    data, cls = sample(name) | {"rules_class": "Old"}, type("Old", (base,), body)
    data["rules"] |= stored
    with pytest.raises(gin.RecordError, match=f"never used {next(iter(body | stored))}") as caught:
        records.from_dict(data, rules_class=cls)
    assert caught.value.details["argument"] == "rescore"
    assert records.from_dict(data, rules_class=cls, rescore=True).is_over


def test_a_result_of_format_1_has_no_rules_to_refuse():
    assert records.load(SAMPLES / "result.json", rules_class=Faces).points == 8


def test_an_older_resignation_keeps_its_totals_through_a_save_and_a_correction():
    path = SAMPLES_3 / "resigned.json"
    totals, game = tuple(json.loads(path.read_bytes())["totals"]), records.load(path)
    corrected = gin.amend(game, 0, game.hands[0].result)
    for same in game, corrected, records.loads(records.dumps(corrected)):
        assert (gin.settle(same).totals, same.resigned) == (totals, 3)
    assert totals == (100, 26 + 20)
