import re
from typing import Literal

import attrs
import pytest

import ginrummy as gin
from ginrummy import RuleSet
from ginrummy._options import declarations as declare
from ginrummy._options.declarations import options_of
from ginrummy._options.defaults import settings
from ginrummy._options.options import Options

DEFAULTS = {
    "ace": "low", "ace_value": 1, "hand_size": 10, "opening": "upcard", "rediscard": "never",
    "knock_limit": 10, "layoff_on_gin": False, "wall": "cancel", "max_turns": 200,
    "gin_bonus": 20, "big_gin_bonus": None, "undercut_bonus": 10, "tie_is_undercut": True,
    "oklahoma": False, "ace_needs_gin": False, "spade_multiplier": 1, "target": 100,
    "game_bonus": 100, "box_bonus": 20, "gin_boxes": 0, "undercut_boxes": 0,
    "shutout": "double_game_bonus", "next_dealer": "loser", "hollywood": False, "players": 2,
    "allow_layoffs": True, "hands_to_win": None, "boxes_toward_target": False, "shutout_bonus": 0,
    "last_game_multiplier": 1, "seating": "usual", "wall_size": 2, "limit_from": "upcard",
}  # fmt: skip
BIGGER = {"gin_bonus": 25, "undercut_bonus": 25, "next_dealer": "alternate"}
PRESETS = {
    "standard": {},
    "modern": BIGGER | {"big_gin_bonus": 31, "box_bonus": 25, "shutout": "double_hand_points"},
    "oklahoma": {"oklahoma": True, "spade_multiplier": 2, "target": 150},
    "straight": {"knock_limit": 0},
    "hollywood": {"hollywood": True},
    "three_player": {"players": 3},
    "partnership": {"players": 4, "target": 125},
    "eaai": BIGGER | {"box_bonus": 0, "game_bonus": 0, "shutout": "none"},
    "cutthroat": {
        "players": 3,
        "seating": "cutthroat",
        "box_bonus": 25,
        "shutout": "none",
        "shutout_bonus": 100,
    },
    "chouette": {"players": 3, "seating": "captain"},
}


def test_the_presets_differ_from_the_defaults_as_stated():
    found = {name: attrs.asdict(rules) for name, rules in gin.PRESETS.items()}
    assert found == {name: DEFAULTS | changes for name, changes in PRESETS.items()}
    assert all(getattr(gin, name.upper()) is rules for name, rules in gin.PRESETS.items())
    with pytest.raises(TypeError):
        gin.PRESETS["mine"] = gin.STANDARD


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("hand_size", 7, 13), ("players", 2, 12), ("ace_value", 1, 100), ("target", 1, 10**9),
        ("spade_multiplier", 1, 1000), ("max_turns", 1, 10**9), ("knock_limit", 0, 10**9),
        ("big_gin_bonus", 0, 10**9), ("gin_bonus", 0, 10**9), ("hands_to_win", 1, 10**9),
    ],
)  # fmt: skip
def test_a_number_out_of_range_is_refused(name, low, high):
    for good in low, high:
        assert getattr(RuleSet(**{name: good}), name) == good
    for bad in low - 1, high + 1, True, "25", float(low):
        with pytest.raises(gin.InvalidRulesError, match=f"^{name}.* must be .*, not {bad!r}"):
            RuleSet(**{name: bad})


@pytest.mark.parametrize("name", DEFAULTS)
def test_every_option_checks_its_type(name):
    for bad in [], "yes", 0.5:
        with pytest.raises(gin.InvalidRulesError, match=f"^{name}"):
            gin.STANDARD.replace(**{name: bad})


def test_an_unknown_option_gets_a_suggestion():
    with pytest.raises(
        gin.InvalidRulesError, match=r'no option "gin_bonnus". Did you mean "gin_bonus"\?'
    ):
        RuleSet(gin_bonnus=25)
    with pytest.raises(gin.InvalidRulesError, match="Choose from ace, ace_value"):
        gin.STANDARD.replace(self=1)


def test_options_are_keyword_only():
    with pytest.raises(gin.InvalidRulesError, match="by name.*not as 25"):
        RuleSet(25)


@pytest.mark.parametrize(
    "options",
    [
        {"oklahoma": True, "opening": "extra_card"},
        {"ace_needs_gin": True, "opening": "extra_card"},
        {"spade_multiplier": 2, "opening": "extra_card"},
        {"hollywood": True, "players": 3},
        {"layoff_on_gin": True, "allow_layoffs": False},
        {"seating": "fixed", "players": 3},
    ],
    ids=str,
)
def test_two_options_that_clash_are_both_named(options):
    one, other = (f"{name}={value!r}" for name, value in options.items())
    with pytest.raises(
        gin.InvalidRulesError, match=re.escape(f"{one} clashes with {other}: ") + "(?!None)"
    ):
        RuleSet(**options)


def test_three_players_may_double_hand_points():
    assert gin.MODERN.replace(players=3).shutout == "double_hand_points"


def limits(rules):
    return [rules.limit_for(gin.Card(rank + "d")) for rank in "A23456789TJQK"]


def test_in_oklahoma_the_limit_is_the_upcards_value_with_the_ace_one():
    assert limits(RuleSet(oklahoma=True, ace_value=15, knock_limit=20)) == [
        *range(1, 11),
        10,
        10,
        10,
    ]
    assert limits(RuleSet(knock_limit=20)) == [20] * 13


def test_in_oklahoma_a_lower_knock_limit_stands():
    assert limits(RuleSet(oklahoma=True, knock_limit=3)) == [1, 2] + [3] * 11


def test_an_ace_as_upcard_can_need_gin():
    assert limits(RuleSet(ace_needs_gin=True)) == [0] + [10] * 12
    assert limits(RuleSet(ace_needs_gin=True, oklahoma=True))[:2] == [0, 2]


def test_with_no_upcard_the_limit_is_the_knock_limit():
    assert RuleSet(opening="extra_card", knock_limit=7).limit_for(None) == 7


def test_the_repr_names_only_what_differs():
    assert repr(gin.OKLAHOMA) == "RuleSet(oklahoma=True, spade_multiplier=2, target=150)"


def test_options_are_declared_with_their_default_their_check_and_their_documentation():
    @attrs.frozen(kw_only=True)
    class Tiny(Options):
        size: int = declare.number(2, "a", low=1, high=3, decision="b")
        limit: int | None = declare.number_or_none(4, "c", low=2, decision="d")
        fast: bool = declare.switch(True, "e", decision="f")
        side: str = declare.one_of(Literal["left", "right"], "g", decision="h")

    assert settings(Tiny()) == {"size": 2, "limit": 4, "fast": True, "side": "left"}
    assert [(o.accepts, o.meaning, o.decision) for o in options_of(Tiny).values()] == [
        ("1, 2 or 3", "a", "b"),
        ("a whole number from 2 to 1,000,000,000, or None", "c", "d"),
        ("True or False", "e", "f"),
        ('"left" or "right"', "g", "h"),
    ]
    assert Tiny(size=3, limit=None, fast=False, side="right").limit is None
    for name, bad in (
        ("size", 0),
        ("size", 4),
        ("limit", 1),
        ("limit", 10**9 + 1),
        ("fast", 1),
        ("side", "up"),
    ):
        with pytest.raises(gin.InvalidRulesError, match=f"^{name}"):
            Tiny(**{name: bad})


def test_a_preset_as_an_option_points_to_based_on():
    with pytest.raises(gin.InvalidRulesError, match=r"use based_on\(\)"):
        RuleSet(preset="chouette")
