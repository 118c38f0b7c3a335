import enum
import fractions
import json
import typing

import attrs
import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.helpers import play
from tests.records.house import CLUB, Club, Stakes, sample
from tests.records.schema import check_schema


class Mood(enum.StrEnum):
    CALM = "quiet"


class Pair(typing.NamedTuple):
    low: int
    high: int


def with_field(hint, value):
    field = attrs.field(type=hint, default=value)
    cls = attrs.make_class("House", {"own": field}, (gin.RuleSet,), frozen=True, kw_only=True)
    cls.__module__ = __name__
    return cls()


def test_a_record_needs_the_class_that_it_was_made_with_even_one_with_no_fields():
    class Local(gin.RuleSet): ...

    state = gin.deal(Local())
    text = records.dumps(state)
    check_schema(text)
    assert records.loads(text, rules_class=Local) == state
    with pytest.raises(gin.RecordError, match=r"the class 'Local'\. Pass that class"):
        records.loads(text)
    with pytest.raises(gin.RecordError, match="the class 'Local', not Club"):
        records.loads(text, rules_class=Club)
    with pytest.raises(gin.RecordError, match="has plain rules, not those of Local"):
        records.loads(records.dumps(gin.deal()), rules_class=Local)


def test_a_subclass_that_is_called_ruleset_is_still_a_subclass():
    class RuleSet(gin.RuleSet): ...

    with pytest.raises(gin.RecordError, match="the class 'RuleSet'"):
        records.loads(records.dumps(gin.deal(RuleSet())))


def test_a_subclass_of_rummys_rules_is_kept_too():
    class Kitchen(rummy.RuleSet): ...

    text = records.dumps(game := rummy.new_game(Kitchen(players=3)))
    assert records.loads(text, rules_class=Kitchen) == game
    with pytest.raises(gin.RecordError, match="not for the game that this record holds"):
        records.loads(text, rules_class=Club)


def test_nothing_that_a_record_names_is_imported(capsys):
    with pytest.raises(gin.RecordError, match=r"the class 'this\.s'"):
        records.loads(json.dumps(sample("hand") | {"rules_class": "this.s"}))
    assert capsys.readouterr().out == ""  # Importing `this` prints.


@pytest.mark.parametrize("wrong", [CLUB, "Club", None, int], ids=str)
def test_rules_class_must_be_a_class_of_rules(wrong):
    with pytest.raises(gin.RecordError, match="rules_class must be RuleSet or a subclass"):
        records.loads(json.dumps(sample("hand")), rules_class=wrong)


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (float, 0.1),
        (float, 2),
        (float, 1e300),
        (str, 'none\n"# \x7f 🂡'),
        (int | None, None),
        (gin.Card | None, gin.Card("Qs")),
        ("tuple[gin.Card, ...]", (gin.Card("2c"), gin.Card("Ah"))),
        (gin.CardSet, gin.CardSet()),
        (gin.Meld, gin.Meld("Qs Ks As")),
        (tuple[tuple[str, int], ...], (("a", 1), ("b", 2))),
        (tuple[int | None, str], (None, "none")),
        (frozenset[Stakes], frozenset(Stakes)),
        (Mood, Mood.CALM),
        (typing.Literal["none", "all", 3], "none"),
        (None, (1, (True, "x"))),
        (None, gin.Card("7h")),
        ("NotInThisModule", Stakes.FRIENDLY),
    ],
)
def test_a_field_of_its_own_comes_back_as_itself(hint, value, tmp_path):
    rules = with_field(hint, value)
    loaded = [records.loads(records.dumps(gin.deal(rules)), rules_class=type(rules)).rules]
    for path in (tmp_path / "house.toml", tmp_path / "house.json"):
        records.dump_rules(rules, path)
        loaded.append(records.load_rules(path, rules_class=type(rules)))
    assert [(one.own, type(one.own)) for one in loaded] == [(value, type(value))] * 3


@pytest.mark.parametrize(
    ("hint", "value", "fault"),
    [
        (float, float("inf"), "can't be saved"),
        (fractions.Fraction, fractions.Fraction(1, 3), "can't be saved"),
        (Pair, Pair(1, 2), "can't be saved"),
        (tuple, (gin.Card("7h"),), "would not load as itself"),
        (tuple[str, ...], (Mood.CALM,), "would not load as itself"),
        (str | gin.Card, gin.Card("7h"), "would not load as itself"),
    ],
    ids=ascii,
)
def test_a_field_that_would_come_back_changed_is_refused_when_saving(hint, value, fault):
    with pytest.raises(gin.RecordError, match=f"rules: own: .*{fault}"):
        records.dumps(gin.deal(with_field(hint, value)))


def test_text_that_toml_would_read_as_none_is_saved_only_as_json(tmp_path):
    rules = with_field(str | None, "None")
    with pytest.raises(gin.InvalidRulesError, match="JSON may do better"):
        records.dump_rules(rules, tmp_path / "house.toml")
    records.dump_rules(rules, tmp_path / "house.json")
    assert records.load_rules(tmp_path / "house.json", rules_class=type(rules)).own == "None"


@pytest.mark.parametrize(
    ("option", "fault"),
    [
        ({"rate": -1}, "Club refuses these options: 'rate' must be >= 0"),
        ({"rate": "1"}, "rate must be a number"),
        ({"ladder": [1, True]}, "item 2 of ladder must be a whole number"),
        ({"ladder": [0] * 40_000}, "rules: they are too large"),
        ({"rate": float("inf")}, "rate must be a finite number"),
        ({"stakes": "__class__"}, "stakes must be one of"),
        ({"barred": "Kd"}, r"move 2 \('discard Kd'\).*that card is barred"),
    ],
    ids=lambda part: str(part)[:24],
)
def test_a_stored_field_is_checked_and_its_rule_is_applied(option, fault):
    data = sample("club_hand")
    data["rules"] |= option
    with pytest.raises(gin.RecordError, match=fault):
        records.loads(json.dumps(data), rules_class=Club)


def test_a_view_loads_under_a_veto_that_reads_the_opponents_hidden_cards():
    class NeedsAces(gin.RuleSet):
        def veto(self, view, action):
            is_barred = action == gin.Pass() and not view.hand >= "Ac Ad Ah As"
            return "you need the aces." if is_barred else None

    state = play(gin.arrange_deal(["Ac Ad Ah As", ""], rules=NeedsAces(), seed=1), "pass")
    loaded = records.loads(records.dumps(gin.view(state, 1)), rules_class=NeedsAces)
    assert loaded.legal_actions == (gin.Draw("discard"),)


def test_a_hand_under_a_veto_has_a_limit_of_moves():
    data = sample("club_hand") | {"moves": ["pass"] * 2001}
    with pytest.raises(gin.RecordError, match=r"2,001 moves.*at most 2,000"):
        records.loads(json.dumps(data), rules_class=Club)
