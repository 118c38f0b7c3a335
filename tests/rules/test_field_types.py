import enum
import fractions
import sys
import typing

import attrs
import pytest

import ginrummy as gin
from ginrummy import Card, CardSet


class Stakes(enum.Enum):
    LOW = 1
    HIGH = 2


class Extras(enum.Flag):
    TEA = 1
    CAKE = 2


class Pair(typing.NamedTuple):
    low: int
    high: int


def with_field(hint, **default):
    field = attrs.field(type=hint, **default)
    cls = attrs.make_class("House", {"fee": field}, (gin.RuleSet,), frozen=True, kw_only=True)
    cls.__module__ = __name__
    return cls


@pytest.mark.parametrize(
    ("hint", "value", "message"),
    [
        (int | None, "abc", "fee must be a whole number.*not 'abc'"),
        ("None | int", "abc", "fee must be a whole number"),
        ("typing.Optional[int]", True, "fee must be a whole number"),
        (typing.Annotated[int, "pence"], 1.5, "fee must be a whole number"),
        (float, "1", "fee must be a number"),
        (float, True, "fee must be a number"),
        (Card | None, "7x", "'7x' is not a card"),
        (Stakes, 1, "fee must be one of 'LOW' or 'HIGH', not 1"),
        (typing.Literal[1, 2], True, "fee must be one of 1 or 2, not True"),
        (tuple[int, ...], (1, "2"), "item 2 of fee must be a whole number"),
        (tuple[int, str], (1,), "fee must be 2 items"),
        (tuple[str, ...], "abc", r"fee must be immutable \(a tuple\)"),
        (None, [1], "fee must be immutable"),
    ],
    ids=ascii,
)
def test_a_field_refuses_what_its_type_does_not_allow(hint, value, message):
    with pytest.raises(gin.InvalidRulesError, match=message):
        with_field(hint)(fee=value)


@pytest.mark.parametrize(
    ("hint", "value", "expected"),
    [
        (int | None, None, None),
        (Card | None, "7♥", Card("7h")),
        (CardSet | Card, Card("7h"), Card("7h")),
        ("tuple[ginrummy.Card, ...]", ("2c",), (Card("2c"),)),
        (tuple["Stakes", ...], ("HIGH", Stakes.LOW), (Stakes.HIGH, Stakes.LOW)),
        (frozenset[int], (1, 2), frozenset({1, 2})),
        (tuple[int], (1, 2), (1, 2)),
        (tuple[int, int], Pair(1, 2), Pair(1, 2)),
        (Extras, Extras.TEA | Extras.CAKE, Extras(3)),
        (float, fractions.Fraction(1, 3), fractions.Fraction(1, 3)),
        ("NotDefinedHere", 5, 5),
    ],
    ids=ascii,
)
def test_a_field_holds_a_value_of_its_type(hint, value, expected):
    fee = with_field(hint)(fee=value).fee
    assert (fee, type(fee)) == (expected, type(expected))


def test_a_default_of_none_makes_a_field_optional():
    assert with_field(Stakes, default=None)().fee is None


def test_an_inherited_annotation_is_read_in_the_module_that_wrote_it():
    child = attrs.frozen(kw_only=True)(type("Child", (with_field("Stakes"),), {}))
    child.__module__ = "elsewhere"
    assert child(fee="LOW").fee is Stakes.LOW


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
def test_an_annotation_may_name_a_class_that_is_defined_later(monkeypatch):
    @attrs.frozen(kw_only=True)
    class House(gin.RuleSet):
        gin_bonus: int = 25
        fee: Later | None = None  # noqa: F821

    monkeypatch.setitem(globals(), "Later", Stakes)
    assert House(fee="LOW").fee is Stakes.LOW
