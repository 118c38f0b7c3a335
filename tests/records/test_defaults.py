"""What a record or a rule file means under a class whose options are not the library's."""

import attrs
import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.records.house import SAMPLES_2

# Release 0.2.0 wrote it, for a class with fields that now have the names of options.
OLD_FILE = SAMPLES_2 / "own_names" / "rules.toml"


class Club(gin.RuleSet, defaults=gin.OKLAHOMA.replace(allow_layoffs=False, wall_size=4)):
    pass


class Kitchen(rummy.RuleSet, defaults={"hand_size": 10}):
    pass


@pytest.mark.parametrize("name", ["club.toml", "club.json"])
def test_a_rule_file_goes_by_the_class_s_defaults(tmp_path, name):
    (tmp_path / name).write_text("target = 50" if "toml" in name else '{"target": 50}')
    rules = records.load_rules(tmp_path / name, rules_class=Club)
    assert (rules.target, rules.allow_layoffs, rules.wall_size) == (50, False, 4)
    assert records.from_dict({"target": 50}, Kitchen).hand_size == 10


def test_a_preset_sets_every_option():
    rules = records.from_dict({"preset": "standard"}, Club)
    assert attrs.asdict(rules) == attrs.asdict(gin.STANDARD)


@pytest.mark.parametrize(
    ("game", "option", "value"),
    [
        (gin.new_game(Club(allow_layoffs=True)), "allow_layoffs", True),
        (gin.deal(Club(wall_size=2)), "wall_size", 2),
        (gin.view(gin.deal(Club(target=100)), 0), "target", 100),
        (rummy.deal(Kitchen(hand_size=7)), "hand_size", 7),
    ],
    ids=["game", "hand", "view", "rummy"],
)
def test_an_option_that_a_record_lacks_has_the_library_s_default(game, option, value):
    data = records.to_dict(game)
    del data["rules"][option]
    loaded = records.from_dict(data, rules_class=type(game.rules))
    assert getattr(loaded.rules, option) == value
    assert loaded == game


def test_an_old_file_opens_after_those_fields_are_renamed():
    @attrs.frozen(kw_only=True)
    class Pub(gin.RuleSet):
        bricks: int = 12
        places: tuple[str, ...] = ()

        @classmethod
        def from_stored(cls, name, options):
            renamed = {} if "bricks" in options else {"wall_size": "bricks", "limit_from": "places"}
            return super().from_stored(name, {renamed.get(k, k): v for k, v in options.items()})

    rules = records.load_rules(OLD_FILE, rules_class=Pub)
    assert rules == Pub(bricks=15, places=("bar", "till"), target=50)
    with pytest.raises(gin.RecordError, match="wall_size must be"):
        records.from_dict({"bricks": 15, "wall_size": 15}, Pub)
