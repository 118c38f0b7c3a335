import attrs
import pytest
from hypothesis import given, settings

import ginrummy as gin
from ginrummy import testing


def collect(strategy, count):
    found = []
    settings(max_examples=count)(given(strategy)(lambda value: found.append(value)))()
    return found


def test_rule_sets_vary_every_option():
    found = collect(testing.rule_sets(), 100)
    for field in attrs.fields(gin.RuleSet):
        assert len({getattr(rules, field.name) for rules in found}) > 1, field.name


def test_a_fixed_option_stays_fixed_even_where_others_would_clash():
    assert {rules.hollywood for rules in collect(testing.rule_sets(hollywood=True), 30)} == {True}


@pytest.mark.parametrize(
    ("name", "value"), [("players", 5), ("seating", "cutthroat"), ("last_game_multiplier", 2)]
)
def test_a_fixed_option_gets_the_other_option_that_it_needs(name, value):
    found = collect(testing.rule_sets(**{name: value}), 10)
    assert {getattr(rules, name) for rules in found} == {value}


def test_fixed_options_that_are_wrong_are_refused_at_once():
    with pytest.raises(gin.InvalidRulesError, match="players must be"):
        testing.rule_sets(players=13)


def test_states_reach_every_phase():
    assert {state.phase for state in collect(testing.states(), 400)} == set(gin.Phase)


def test_hands_have_the_size_and_often_hold_melds_that_compete():
    found = collect(testing.hands(11), 100)
    assert {len(hand) for hand in found} == {11}
    assert sum(len(list(gin.arrangements(hand))) > 8 for hand in found) > 25
