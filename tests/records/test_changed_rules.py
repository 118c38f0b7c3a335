"""Records and rule files that were stored before their class of rules changed."""

import json

import attrs
import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.records.house import Stakes, sample


@attrs.frozen(kw_only=True)
class Pub(gin.RuleSet):
    charge: Stakes = Stakes.FRIENDLY
    lucky: str = "the red seven"


@attrs.frozen(kw_only=True)
class Club(gin.RuleSet):
    stakes: Stakes = Stakes.FRIENDLY
    lucky: gin.Card | None = None
    fee: int = 3

    @classmethod
    def from_stored(cls, name, options):
        if name == "Pub":
            name, options = "Club", dict(options)
            options["stakes"] = options.pop("charge")
            options["lucky"] = {"the red seven": "7h"}[options["lucky"]]
        return super().from_stored(name, options)


OLD = Pub(target=50, charge=Stakes.HIGH_ROLLER)
NEW = Club(target=50, stakes=Stakes.HIGH_ROLLER, lucky="7h", fee=3)


def test_an_option_that_a_record_lacks_has_its_default():
    data = sample("hand")
    whole = records.loads(json.dumps(data))
    assert data["rules"].pop("undercut_boxes") == 0
    assert records.loads(json.dumps(data)) == whole


def test_a_field_that_a_record_lacks_takes_its_default_if_it_has_one():
    text = records.dumps(gin.deal(OLD))

    def grown(**default):
        fields = {"fee": attrs.field(type=int, **default)}
        return attrs.make_class("Pub", fields, (Pub,), frozen=True, kw_only=True)

    assert records.loads(text, rules_class=grown(default=4)).rules.fee == 4
    with pytest.raises(gin.RecordError, match='Pub needs the option "fee"') as refusal:
        records.loads(text, rules_class=grown())
    assert refusal.value.details["option"] == "fee"


def test_from_stored_reads_a_renamed_class_a_renamed_field_and_a_new_type():
    assert records.loads(records.dumps(gin.deal(OLD)), rules_class=Club).rules == NEW
    assert records.loads(records.dumps(gin.deal(NEW)), rules_class=Club).rules == NEW


@pytest.mark.parametrize("name", ["house.toml", "house.json"])
def test_from_stored_reads_rule_files_too(name, tmp_path):
    records.dump_rules(OLD, tmp_path / name)
    assert records.load_rules(tmp_path / name, rules_class=Club) == NEW


def test_from_stored_is_given_the_presets_options_and_its_own_name_if_the_file_has_none(tmp_path):
    class House(gin.RuleSet):
        @classmethod
        def from_stored(cls, name, options):
            seen.append((name, options["knock_limit"], options["old"]))
            return cls()

    seen = []
    (tmp_path / "a.toml").write_text('preset = "straight"\nold = [1, 2]')
    assert records.load_rules(tmp_path / "a.toml", rules_class=House) == House()
    assert seen == [("House", 0, (1, 2))]


@pytest.mark.parametrize(("rules", "stored"), [(OLD, "Pub"), (gin.STANDARD, None)])
def test_a_record_of_another_class_is_refused_with_the_name_that_it_holds(rules, stored):
    class House(gin.RuleSet):
        @classmethod
        def from_stored(cls, name, options):
            return super().from_stored(name, options)

    with pytest.raises(gin.RecordError) as refusal:
        records.loads(records.dumps(gin.deal(rules)), rules_class=House)
    assert refusal.value.details["argument"] == "rules_class"
    assert refusal.value.details["rules_class_name"] == stored


@pytest.mark.parametrize(
    ("method", "fault"),
    [
        (lambda *_: rummy.RuleSet(), r"what House.from_stored\(\) returns must be a House"),
        (lambda *args: args[2]["fee"], r"House.from_stored\(\) failed .*KeyError\('fee'\)"),
    ],
)
def test_a_fault_in_from_stored_names_the_method(method, fault):
    house = type("House", (gin.RuleSet,), {"from_stored": classmethod(method)})
    with pytest.raises(gin.RecordError, match=fault):
        records.loads(json.dumps(sample("hand")), rules_class=house)
