"""A class that could not do what it says is refused, and the message starts with the fix."""

import abc
import copy
import dataclasses
import functools
import types
import typing

import attrs
import pytest

import ginrummy as gin
from ginrummy import rummy

frozen = attrs.frozen(kw_only=True)


def house(*bases, **body):
    return type("House", bases or (gin.RuleSet,), body)


def refused(start):
    return pytest.raises(gin.InvalidRulesError, match=f"^{start}")


@pytest.mark.parametrize("value", [0, property(lambda self: 0), lambda self: 0])
@pytest.mark.parametrize("name", ["gin_bonus", "wall_size"])
def test_an_option_in_the_body_of_a_class_or_of_a_mixin_is_refused(name, value):
    fix = rf'Write class House\(\.\.\., defaults={{"{name}": \.\.\.}}\)'
    with refused(fix):
        house(**{name: value})
    mixin = type("Mixin", (), {name: value})
    for bases in (mixin, gin.RuleSet), (gin.RuleSet, mixin):
        with refused(fix):
            house(*bases)


@pytest.mark.parametrize("defaults", [gin.OKLAHOMA, {"target": 50}])
def test_defaults_in_the_body_are_refused(defaults):
    with refused(r"Write class House\(\.\.\., defaults=\.\.\.\)"):
        house(defaults=defaults)


@pytest.mark.parametrize(
    ("name", "value", "options", "fix"),
    [
        ("gin_bonus", 25, {}, "Write class House"),
        ("fee", 3, {"fee": 4}, "Put @attrs"),
        ("fee", attrs.field(default=3), {}, "Put @attrs"),
        ("__attrs_pre_init__", lambda self: None, {}, "Put @attrs"),
        ("__attrs_post_init__", lambda self: None, {}, "Put @attrs"),
    ],
)
def test_a_class_that_needs_the_decorator_is_refused_without_it(name, value, options, fix):
    cls = house(**{name: value, "__annotations__": {name: int}})
    with refused(f"{fix}.*House.{name} would be ignored"):
        cls(**options)


def test_a_mixin_after_the_rule_set_is_refused_if_it_would_be_ignored():
    class Seven:
        def limit_for(self, upcard):
            return 7

    @attrs.frozen(kw_only=True, slots=False)
    class Short:
        target: int = 50

    for mixin in Seven, Short:
        with refused(f"Put {mixin.__name__} first among the bases of House"):
            house(gin.RuleSet, mixin)
    rules = house(Seven, Short, gin.RuleSet, abc.ABC)
    assert (gin.deal(frozen(rules)()).knock_limit, frozen(rules)().target) == (7, 50)


def test_a_validator_of_an_option_is_never_dropped():
    checked = frozen(house(target=attrs.field(default=50, validator=attrs.validators.lt(60))))
    with refused("Put @attrs"):
        house(frozen(house()), checked)()


@pytest.mark.parametrize(
    ("name", "value", "arguments"),
    [
        ("limit_for", lambda self: 7, "self, upcard"),
        ("veto", lambda self, view, action, more: None, "self, view, action"),
        ("score_hand", 5, "self, result, hand"),
        ("group_players", property(lambda self: ()), "self"),
        ("card_value", staticmethod(lambda self, card: 1), "self, card"),
        ("from_stored", lambda cls, name, options: None, "cls, name, options"),
    ],
)
def test_an_override_with_the_wrong_arguments_is_refused(name, value, arguments):
    with refused(rf"Make House.{name} a (class )?method that takes \({arguments}\)"):
        house(**{name: value})


@pytest.mark.parametrize("slots", [True, False])
def test_a_field_with_the_name_of_a_method_is_refused(slots):
    with refused("Make House.veto a method"):
        attrs.frozen(kw_only=True, slots=slots)(house(__annotations__={"veto": bool}))(veto=True)


@pytest.mark.parametrize(
    "method",
    [
        lambda self, card, spare=0: 7,
        lambda *arguments: 7,
        staticmethod(lambda upcard: 7),
        classmethod(lambda cls, upcard: 7),
        functools.cache(lambda self, upcard: 7),
        functools.partialmethod(lambda self, upcard, limit: limit, limit=7),
        functools.partial(lambda limit, *upcard: limit, 7),
    ],
)
@pytest.mark.filterwarnings("ignore:functools.partial will be a method")
def test_any_callable_that_takes_the_arguments_is_an_override(method):
    assert gin.deal(house(limit_for=method)()).knock_limit == 7


@pytest.mark.parametrize(
    ("base", "name"),
    [
        (gin.RuleSet, "is_meld"),
        (rummy.RuleSet, "is_meld"),
        (rummy.RuleSet, "dealer_after"),
        (rummy.RuleSet, "veto"),
    ],
)
def test_a_method_that_the_game_never_calls_is_refused(base, name):
    with refused(f"Remove or rename {name}"):
        house(base, **{name: lambda *arguments: 0})


@pytest.mark.parametrize("base", [gin.RuleSet, rummy.RuleSet])
@pytest.mark.parametrize(
    ("value", "fix"),
    [
        (lambda card: 0, r"Correct House.card_value\(\).* for Ac must be .* 1 to 100, not 0"),
        (lambda card: 101, "Correct House.card_value"),
        (lambda card: 1.5, "Correct House.card_value"),
        (lambda card: 40 if card == gin.Card("Qs") else 5, "Make .* 5 for Qc, but 40 for Qs"),
    ],
)
def test_card_values_are_from_1_to_100_and_the_same_in_every_suit(base, value, fix):
    with refused(fix):
        house(base, card_value=staticmethod(value))()


@pytest.mark.parametrize("slots", [True, False])
@pytest.mark.parametrize(
    "body",
    [
        {"__annotations__": {"wall_size": typing.ClassVar[int]}},
        {"__annotations__": {"wall_size": int}, "fee": attrs.field(default=1)},
    ],
    ids=["a ClassVar", "beside a field with no type"],
)
def test_an_option_that_attrs_takes_for_no_field_is_refused(body, slots):
    with refused("Write class House.*House.wall_size would be ignored"):
        attrs.frozen(kw_only=True, slots=slots)(house(wall_size=0, **body))()


def test_a_class_whose_init_is_not_a_rule_sets_is_refused():
    mixin = attrs.frozen(slots=False)(type("Mixin", (), {}))
    as_dataclass = dataclasses.dataclass(frozen=True)(house(__annotations__={"fee": int}, fee=1))
    for cls in house(mixin, gin.RuleSet), as_dataclass, house(__init__=lambda self: None):
        with refused("Put @attrs.* on House: RuleSet.__init__ would be ignored"):
            cls()


def test_a_second_bases_check_is_never_dropped():
    def check(self):
        raise ValueError("never")

    both = house(frozen(house()), frozen(house(__attrs_post_init__=check)))
    with refused("Put @attrs.*__attrs_post_init__ would be ignored"):
        both()
    with refused("House refuses these options: never"):
        frozen(both)()


def test_a_class_may_implement_a_protocol():
    class Named(typing.Protocol):
        def name(self): ...

    for bases in (Named, gin.RuleSet), (gin.RuleSet, Named):
        assert types.new_class("House", bases)(target=50).target == 50


@pytest.mark.parametrize("how", [{"init": False}, {"alias": "goal"}])
def test_an_option_must_stay_an_argument_of_its_own_name(how):
    with refused("Give target no init or alias"):
        frozen(house(target=attrs.field(default=50, **how)))()


@pytest.mark.parametrize("base", [gin.RuleSet, rummy.RuleSet])
def test_a_copy_keeps_the_fields_of_a_class_with_no_slots(base):
    cls = attrs.frozen(kw_only=True, slots=False)(house(base, __annotations__={"fee": int}))
    assert copy.copy(cls(fee=5)).fee == copy.deepcopy(cls(fee=5)).fee == 5


def test_a_fault_in_card_value_is_named():
    with refused(r"House refuses these options: KeyError\('A'\)"):
        house(card_value=lambda self, card: {}[card.rank])()


def test_a_class_with_no_slots_may_follow_one_with_no_decorator():
    class Plain(gin.RuleSet, defaults={"target": 50}): ...

    @attrs.frozen(kw_only=True, slots=False)
    class Club(Plain):
        gin_bonus: int = 25

    made = attrs.make_class("Made", {}, bases=(Plain,), frozen=True)
    assert (Club().target, Club().gin_bonus, Club(ace_value=15).ace_value) == (50, 25, 15)
    assert (made().target, made(gin_bonus=30).gin_bonus) == (50, 30)


def test_a_slot_of_a_second_base_hides_no_option():
    loose = attrs.frozen(kw_only=True, slots=False)
    top = loose(house(__annotations__={"gin_bonus": int}, gin_bonus=25))
    slotted = frozen(house(top, __annotations__={"gin_bonus": int}, gin_bonus=30))
    assert house(loose(house(top)), slotted)().gin_bonus == 30
