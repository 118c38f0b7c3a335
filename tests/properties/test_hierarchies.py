"""A hierarchy of subclasses plays as the plain rule set that has the defaults it sets."""

import random

import attrs
from hypothesis import given
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import bots

VALUES = {
    "gin_bonus": [20, 25, 30],
    "target": [100, 50],
    "knock_limit": [10, 30],
    "ace_value": [1, 15],
    "allow_layoffs": [True, False],
    "wall_size": [2, 0, 10],
    "wall": ["cancel", "last_chance"],
    "limit_from": ["upcard", "second_pack"],
    "boxes_toward_target": [False, True],
    "hands_to_win": [None, 1],
}
USUAL = {name: values[0] for name, values in VALUES.items()}
SOME = st.fixed_dictionaries({}, optional={n: st.sampled_from(v) for n, v in VALUES.items()})


@st.composite
def hierarchies(draw):
    """Define some classes, and note beside each which options it sets."""
    sets = {gin.RuleSet: USUAL}

    def defaults(classes):
        return {n: v for cls in reversed(classes) for n, v in sets.get(cls, {}).items()}

    for number in range(draw(st.integers(1, 5))):
        bases = draw(st.lists(st.sampled_from(list(sets)), min_size=1, max_size=3, unique=True))
        try:
            inherited = defaults(type("Trial", tuple(bases), {}).__mro__)
        except TypeError:  # Python finds no order for these bases.
            bases, inherited = bases[:1], defaults(bases[0].__mro__)
        own, keyword = {}, {}
        match draw(st.sampled_from(["mapping", "rule set", "neither"])):
            case "mapping":
                own = keyword["defaults"] = draw(SOME)
            case "rule set":
                values = USUAL | draw(SOME)
                keyword["defaults"] = gin.RuleSet(**values)
                own = {name: v for name, v in values.items() if v != inherited[name]}
        slots = draw(st.sampled_from([None, True, False]))
        fields = {} if slots is None else draw(SOME)
        body = fields | {"__annotations__": dict.fromkeys(fields, object)}
        cls = type(f"House{number}", tuple(bases), body, **keyword)
        cls = cls if slots is None else attrs.frozen(kw_only=True, slots=slots)(cls)
        sets[cls] = own | fields
    return cls, defaults(cls.__mro__)


def first_hand(rules, seed):
    sitting, rng, seen = gin.sit_down(gin.new_game(rules, seed=seed)), random.Random(seed), []
    while not sitting.game.hands:
        view = gin.game_view(sitting, player := sitting.to_move[0]).hand
        seen.append(attrs.evolve(view, rules=None))
        sitting = gin.play(sitting, bots.greedy_bot(view, rng), player=player)
    return seen, sitting.game.hands[0].result, sitting.game.scores, sitting.is_over


@given(hierarchies(), st.integers(0, 1000))
def test_a_class_plays_as_the_plain_rules_with_the_defaults_that_it_sets(hierarchy, seed):
    cls, expected = hierarchy
    plain = gin.RuleSet(**expected)
    assert {name: getattr(cls(), name) for name in VALUES} == expected
    assert repr(cls()) == f"{cls.__name__}()"
    assert cls().describe().startswith(plain.describe())
    assert first_hand(cls(), seed) == first_hand(plain, seed)
    assert gin.RuleSet.based_on(cls.based_on(gin.STANDARD)) == gin.STANDARD
