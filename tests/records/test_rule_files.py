import json
import re
import tomllib
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings

import ginrummy as gin
from ginrummy import records, rummy, testing
from tests.records.house import CLUB, SAMPLES, Club, Stakes

HOUSE = gin.OKLAHOMA.replace(gin_bonus=25, ace="high_or_low", max_turns=None)
TOML = (
    '# Grand-mère\npreset = "oklahoma"\ngin_bonus = 25\nace = "high_or_low"\nmax_turns = "none"\n'
)
JSON = '{"preset": "oklahoma",\n"gin_bonus": 25, "ace": "high_or_low", "max_turns": null}\n'
TYPED = json.loads((Path(__file__).parents[1] / "cases" / "typed.json").read_bytes())


@pytest.fixture
def read(tmp_path):
    def read(content, name="house.toml", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return records.load_rules(tmp_path / name, **options)

    return read


@settings(max_examples=30)
@given(rules=testing.rule_sets())
def test_every_option_is_written_in_standard_syntax_and_read_back(rules, tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("rules")
    for name, parse, none in [("a.toml", tomllib.loads, "none"), ("A.JSON", json.loads, None)]:
        records.dump_rules(rules, tmp_path / name)
        options = {k: none if v is None else v for k, v in attrs.asdict(rules).items()}
        assert parse((tmp_path / name).read_text("ascii")) == options
        assert records.load_rules(tmp_path / name) == rules


@pytest.mark.parametrize("text", [TOML, JSON], ids=["toml", "json"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=ascii)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_gives_the_same_rules_however_it_was_saved(read, text, newline, encoding):
    assert read(text.replace("\n", newline).encode(encoding), "house.txt") == HOUSE


@pytest.mark.parametrize(
    "text",
    [
        'Preset = "OKLAHOMA"\nGin-Bonus = 25\nACE = "High or Low"\nmaxTurns = "None"',
        TOML.replace(" = ", "\xa0=\xa0"),
        TOML.replace('"oklahoma"', "“oklahoma”"),
        TOML.replace("oklahoma", "ｏｋｌａｈｏｍａ"),
        "// Ann's rules\n" + JSON.replace("null}", '"none", /* no "limit" */\n}'),
    ],
    ids=["case", "hard spaces", "curly quotes", "wide letters", "comments and commas"],
)
def test_a_file_gives_the_same_rules_however_it_was_typed(read, text):
    assert read(text, "house.txt") == HOUSE


@pytest.mark.parametrize(
    "words",
    ["1.000 points", "it's", 'a " mark', "“", "{", "[" * 40, "a." * 40, "target = 5", "\\", "é"],
    ids=ascii,
)
@pytest.mark.parametrize(
    "text",
    [
        "# ?\ngin_bonus = 25.0  # ?\n# ?",
        '// ?\n{"gin_bonus": 25.0 // ?\n} // ?',
        '/* ? */ {"gin_bonus": /* ? */ 25.0, /* ? */}',
    ],
    ids=["toml", "json lines", "json blocks"],
)
def test_a_comment_changes_nothing(read, text, words):
    assert read(text.replace("?", words)) == gin.RuleSet(gin_bonus=25)


def test_a_value_is_read_whatever_the_other_values_are(read):
    rules = read('gin_bonus = 25.0\nrate = 1.000\nmotto = "1.000"', rules_class=Club)
    assert rules == Club(gin_bonus=25, rate=1.0, motto="1.000")


def test_what_is_inside_a_string_is_left_alone(read):
    motto = "# // “it's”\xa0,}"
    assert read(f'motto = "{motto}"', rules_class=Club).motto == motto
    assert read(f"motto = '''{motto}'''", rules_class=Club).motto == motto
    assert read(f'{{"motto": "{motto}"}}', rules_class=Club).motto == motto


def test_none_is_a_choice_where_an_option_has_that_choice(read):
    rules = read('preset = "modern"\nshutout = "NONE"\nbig_gin_bonus = "none"')
    assert (rules.shutout, rules.big_gin_bonus) == ("none", None)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("gin_bonnus = 25", 'no option "gin_bonnus". Did you mean "gin_bonus"'),
        ('gin_bonus = "1,000"', "gin_bonus must be a whole number"),
        ("target = 1.000", r"target must be a whole number.*, not '1\.000'"),
        ('{"gin_bonus": 25.0, "Target": 1.000}', r"target must be a whole number.*'1\.000'"),
        ("target = 1.5", r"target must be a whole number.*, not 1\.5"),
        ('oklahoma = "maybe"', "oklahoma must be true or false, not 'maybe'"),
        ("max_turns = 0", 'max_turns must be a whole number from 1 to .*, or "none", not 0'),
        ("big_gin_bonus = true", "big_gin_bonus must be a whole number"),
        ("game_bonus = false", "game_bonus must be a whole number"),
        ('gin_bonus = "25 points"', "gin_bonus must be a whole number"),
        ("gin_bonus = true", "gin_bonus must be a whole number"),
        ("gin_bonus = 2020-01-01", "gin_bonus must be a whole number"),
        ('target = "none"', "target must be a whole number"),
        ("gin_bonus = 1\nGin-Bonus = 2", "'gin_bonus' and 'Gin-Bonus' are one key"),
        ("gin_bonus = 1\ngin_bonus = 2\n", "'gin_bonus = 2' .*the key is repeated"),
        ('{"target": 1, "target": 2}', "the key 'target' is repeated"),
        ('preset = "oklahama"', "no preset 'oklahama'. Did you mean \"oklahoma\""),
        ("preset = 1", "preset: it must be text"),
        ("target = 5\noklahoma = True\n", "'oklahoma = True' is not valid TOML.*line 2"),
        ("[rules]\ntarget = 5", "'rules' is a table. Put the options at the top level"),
        ('preset = "hollywood"\nplayers = 3', "hollywood=True clashes with players=3"),
        ("\n", "it is empty"),
        ('\nace = "bás"'.encode("cp1252"), "line 2 is not UTF-8"),
        ("target = " + "9" * 5000, "'target = 999.*is not valid TOML"),
        ("target = 0x" + "f" * 5000, "target must be a whole number"),
        ("target = " + "[" * 5000, "nested too deeply"),
        ("a." * 40_000 + "a = 1", "a key has 32 dots or more"),
        ("#" * 500_000 + "\ntarget = 5", "too large: the most is 100,000"),
    ],
    ids=lambda part: ascii(part[:24]),
)
def test_a_wrong_file_is_refused_with_its_name_the_key_and_the_cause(read, content, fault):
    with pytest.raises(gin.InvalidRulesError, match=rf"house\.toml: .*{fault}"):
        read(content)


@pytest.mark.parametrize(
    ("name", "cls", "fault"),
    [
        ("rules_club.toml", gin.RuleSet, "needs the rules of the class 'Club'"),
        ("rules_rummy.toml", gin.RuleSet, r"needs the rules of the class 'rummy\.RuleSet'"),
        ("rules.toml", rummy.RuleSet, 'no option "ace"'),
        ("hand.json", gin.RuleSet, r"it is a record, which load\(\) reads"),
    ],
)
def test_a_file_that_is_for_something_else_says_so(name, cls, fault):
    with pytest.raises(gin.InvalidRulesError, match=fault):
        records.load_rules(SAMPLES / name, rules_class=cls)


def test_a_file_may_leave_its_class_to_the_caller(read):
    rules = read('preset = "straight"\nstakes = "high roller"\nbarred = "Q♠"', rules_class=Club)
    assert rules == Club(knock_limit=0, stakes=Stakes.HIGH_ROLLER, barred=gin.Card("Qs"))
    assert read("players = 6", rules_class=rummy.RuleSet) == rummy.RuleSet(players=6)
    with pytest.raises(gin.InvalidRulesError, match="presets are for Gin Rummy only"):
        read('preset = "standard"', rules_class=rummy.RuleSet)


def test_a_json_file_must_hold_an_object(read):
    with pytest.raises(gin.InvalidRulesError, match="a rule file must be an object"):
        read("[]", "house.json")


def test_wrong_arguments_write_nothing(tmp_path):
    with pytest.raises(gin.InvalidRulesError, match=r"ends in \.toml or \.json"):
        records.dump_rules(CLUB, tmp_path / "house.yaml")
    with pytest.raises(gin.InvalidRulesError, match="rules must be a RuleSet"):
        records.dump_rules(tmp_path / "house.toml", CLUB)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("case", TYPED["rule_files"], ids=lambda case: case["text"])
def test_a_value_is_read_as_people_type_it(read, case):
    assert read(case["text"], case["name"]) == gin.RuleSet(**case["rules"])


@pytest.mark.parametrize("case", TYPED["rule_files_refused"], ids=lambda case: case["text"])
def test_a_refusal_says_what_to_write(read, case):
    with pytest.raises(gin.InvalidRulesError, match=re.escape(case["says"])):
        read(case["text"], case["name"])


def test_other_words_for_yes_no_and_none_are_read_for_built_in_options_only(read):
    text = (
        'hollywood = 1\ntie_is_undercut = "No"\nshutout = false\ntarget = " ２５ "\nplayers = 2.0'
    )
    expected = gin.RuleSet(hollywood=True, tie_is_undercut=False, shutout="none", target=25)
    assert read(text) == expected
    with pytest.raises(gin.InvalidRulesError, match="rate must be a number"):
        read('rate = "1"', rules_class=Club)


@pytest.mark.parametrize("line", ["Gin Bonus: 25", "ace = high or low", "// ours", "====="])
def test_a_line_that_is_not_toml_is_quoted_beside_lines_that_load(read, line):
    with pytest.raises(gin.InvalidRulesError, match=f"'{line}' is not valid TOML") as refusal:
        read(f"game_bonus = 7\n{line}")
    shown = re.findall(r"\w+ = [\w\"]+", str(refusal.value).partition("as in")[2])
    assert read("\n".join(shown)) == gin.RuleSet(gin_bonus=25, oklahoma=True, max_turns=None)
    assert refusal.value.details["line"] == 2


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("undercut", 'Did you mean "undercut_bonus"?'),
        ("LineBonus", 'Did you mean "box_bonus"?'),
        ("big_gin", 'Did you mean "big_gin_bonus"?'),
        ("gin_box", 'Did you mean "gin_boxes"?'),
        ("win_bonus", "Options with a word in common: "),
        ("knock_bonus", "Options with a word in common: "),
        ("jokers", "Choose from ace, "),
    ],
)
def test_one_option_is_suggested_only_if_it_is_the_rule_that_was_meant(read, key, advice):
    with pytest.raises(gin.InvalidRulesError, match=re.escape(advice)) as refusal:
        read(f"{key} = 25")
    assert refusal.value.details["option"] == key
