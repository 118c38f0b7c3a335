"""The class keyword `defaults`, and a subclass as an ordinary attrs class."""

import copy

import attrs
import pytest

import ginrummy as gin
from ginrummy import rummy

CLUB = gin.OKLAHOMA.replace(gin_bonus=25, allow_layoffs=False, wall_size=4)
DECORATORS = {
    "none": lambda cls: cls,
    "frozen": attrs.frozen(kw_only=True),
    "no slots": attrs.frozen(kw_only=True, slots=False),
}


@pytest.fixture(params=DECORATORS)
def club(request):
    @DECORATORS[request.param]
    class Club(gin.RuleSet, defaults=CLUB):
        pass

    return Club


def test_each_option_takes_its_default_from_the_keyword(club):
    assert gin.RuleSet.based_on(club()) == CLUB
    assert club(allow_layoffs=True).allow_layoffs
    assert gin.tally(0, 21, club(), upcard="5s").points == (21 + 25) * 2
    assert "lays nothing off" in club().describe()
    assert copy.deepcopy(club(target=100)) == attrs.evolve(club(), target=100) != club()


def test_the_repr_and_the_schema_go_by_the_defaults(club):
    assert repr(club()) == "Club()"
    assert repr(club(gin_bonus=20)) == "Club(gin_bonus=20)"
    options = club.json_schema()["properties"]
    assert {name: option["default"] for name, option in options.items()} == attrs.asdict(CLUB)


def test_a_base_sets_every_option(club):
    assert gin.RuleSet.based_on(club.based_on(gin.STANDARD)) == gin.STANDARD


def test_a_mapping_may_hold_options_that_only_the_subclass_makes_valid():
    class Five(gin.RuleSet, defaults={"players": 5}):
        def tables_for(self, game):
            return (gin.Table(0, (0, 1), 1),)

    class Heir(Five, defaults=Five(target=50)):
        pass

    assert len(gin.new_game(Heir()).names) == 5
    with pytest.raises(gin.InvalidRulesError, match="players=5 clashes"):
        gin.RuleSet.based_on(Five())


def test_basic_rummy_takes_defaults_too():
    class Table(rummy.RuleSet, defaults=rummy.RuleSet(players=4)):
        pass

    assert (Table().players, repr(Table(players=2))) == (4, "Table(players=2)")


@attrs.frozen(kw_only=True)
class Lucky(gin.RuleSet):
    lucky: gin.Card = "7h"


@pytest.mark.parametrize(
    ("defaults", "message"),
    [
        ({"gin_bonnus": 25}, 'Did you mean "gin_bonus"'),
        ({"lucky": "8h"}, 'for built-in options: no option "lucky"'),
        ({1: 2}, 'no option "1"'),
        ({"target": "x"}, "target must be a whole number"),
        ("oklahoma", "must be a rule set of the same game, such as OKLAHOMA"),
        (gin.RuleSet, "must be a rule set"),
        (rummy.RuleSet(), "must be a rule set of the same game"),
        (Lucky(lucky="8h"), r"lucky=Card\('8h'\) would be lost"),
    ],
)
def test_wrong_defaults_are_refused_as_the_class_is_defined(defaults, message):
    with pytest.raises(gin.InvalidRulesError, match=message):

        class Club(Lucky, defaults=defaults):
            pass


def test_a_field_that_is_at_its_default_loses_nothing():
    class Club(Lucky, defaults=Lucky(target=50)):
        pass

    assert (Club().target, Club().lucky) == (50, gin.Card("7h"))


def test_a_field_with_no_default_would_be_lost():
    @attrs.frozen(kw_only=True)
    class Stakes(gin.RuleSet):
        stake: int

    with pytest.raises(gin.InvalidRulesError, match="stake=5 would be lost"):

        class Club(Stakes, defaults=Stakes(stake=5)):
            pass


def test_a_decorated_repr_lists_only_what_was_changed_and_may_be_shown():
    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet):
        fee: int = attrs.field(default=1, repr=hex)
        password: str = attrs.field(default="", repr=False)

    @attrs.frozen(kw_only=True)
    class Named(Club):
        def __repr__(self):
            return "ours"

    assert repr(Club(target=5, fee=16, password="x")) == "Club(target=5, fee=0x10)"
    assert repr(Named()) == "ours"


def test_the_rules_answer_while_they_are_being_made():
    answers = []

    def ask(rules, *_):
        sides, points = rules.group_players(), gin.tally(0, 4, rules).points
        answers.append((rules.card_value("As"), gin.deadwood("As 2h", rules), sides, points))

    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet, defaults=gin.CHOUETTE):
        ace_value: int = 15
        fee: int = attrs.field(default=attrs.Factory(lambda r: r.card_value("As"), takes_self=True))
        stake: int = attrs.field(default=1, validator=ask)
        __attrs_post_init__ = ask

    assert Club().fee == 15
    assert answers == [(15, 17, ((0,), (1, 2)), 24)] * 2


def test_a_field_that_its_factory_made_loses_nothing():
    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet):
        barred: tuple[int, ...] = attrs.Factory(tuple)
        fee: int = attrs.Factory(lambda rules: rules.target // 10, takes_self=True)

    class Short(Club, defaults=Club(target=50)):
        pass

    assert (Short().target, Short().barred, Short().fee) == (50, (), 5)
    with pytest.raises(gin.InvalidRulesError, match="fee=7 would be lost"):
        type("Dear", (Club,), {}, defaults=Club(fee=7))


def test_each_option_has_the_default_of_the_first_class_that_sets_it():
    class Ours(gin.RuleSet, defaults=gin.OKLAHOMA): ...

    class Tough(gin.RuleSet, defaults={"undercut_bonus": 25, "target": 70}): ...

    class Both(Ours, Tough): ...

    class Short(Ours, defaults={"target": 50}): ...

    assert gin.RuleSet.based_on(Both()) == gin.OKLAHOMA.replace(undercut_bonus=25)
    assert gin.RuleSet.based_on(Short()) == gin.OKLAHOMA.replace(target=50)


def test_a_mapping_sets_an_option_even_to_the_librarys_default(club):
    class Usual(gin.RuleSet, defaults={"target": 100}): ...

    class Both(Usual, club): ...

    assert gin.RuleSet.based_on(Both()) == CLUB.replace(target=100)


def test_a_rule_set_as_defaults_undoes_those_of_a_base(club):
    class Plain(club, defaults=gin.STANDARD): ...

    assert gin.RuleSet.based_on(Plain()) == gin.STANDARD


def test_a_field_comes_before_the_defaults_of_its_own_class_but_not_of_an_heir():
    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet, defaults=CLUB):
        gin_bonus: int = 30

    class Heir(Club, defaults={"gin_bonus": 40}): ...

    assert (Club().gin_bonus, Heir().gin_bonus, Heir().target) == (30, 40, 150)


def test_any_option_may_be_declared_again_and_is_then_in_force():
    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet):
        allow_layoffs: bool = False
        wall_size: int = 0

    hands = "5h 6h 7h 9c Tc Jc Kc Kd Ks 2d", "2h 3h 4h 8h 9h Qs Qd Ad As 6s"
    assert gin.showdown(*hands, Club()).points == 8 + 9 + 10 + 10 + 1 + 1 + 6 - 2
    assert gin.view(gin.deal(Club()), 0).draws_left == 31


def test_an_option_that_is_declared_again_takes_only_its_own_values():
    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet):
        wall_size: str = "brick"

    with pytest.raises(gin.InvalidRulesError, match="wall_size must be a whole number from 0"):
        Club()


def test_a_rule_set_as_defaults_must_bring_nothing_but_options():
    class Birthday(gin.RuleSet, defaults={"target": 50}):
        def score_showdown(self, result, upcard):
            return result

    class Options(gin.RuleSet, defaults={"target": 50}): ...

    for other, lost in (Birthday, "score_showdown"), (Lucky, "lucky"):
        name = other.__name__
        with pytest.raises(gin.InvalidRulesError, match=f"^Make C inherit from {name}.*{lost}"):
            type("C", (gin.RuleSet,), {}, defaults=other())
    assert type("C", (gin.RuleSet,), {}, defaults=Options())().target == 50
