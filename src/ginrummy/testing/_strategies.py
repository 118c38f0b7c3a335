"""Hypothesis strategies."""

from __future__ import annotations

import contextlib
import itertools
import random
from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

import ginrummy as gin
from ginrummy._base.checks import check_int, check_rule_set
from ginrummy.testing._invariants import LONGEST_HAND, is_endless
from ginrummy.testing._players import any_deal, any_players, play_out

# Other options take values from their declared ranges. For these, most hands would be trivial.
_NUMBERS: dict[str, Sequence[int | None]] = {
    "ace_value": [1, 11, 15],
    "knock_limit": [10, 0, 5, 25, 60],
    "max_turns": [200, None, 40, 12, 1],
    "target": range(1, 201),
}


def cards() -> st.SearchStrategy[gin.Card]:
    """Generate single cards.

    Examples:
        >>> from hypothesis import given
        >>> @given(testing.cards())
        ... def test_text_round_trips(card):
        ...     assert gin.Card(str(card)) == card
        >>> test_text_round_trips()
    """
    return st.sampled_from(list(gin.DECK))


def hands(size: int = 10) -> st.SearchStrategy[gin.CardSet]:
    """Generate sets of ``size`` cards, often from a few neighbouring ranks, so melds overlap.

    Raises:
        GinRummyError: The size is not from 0 to 52.

    Examples:
        >>> from hypothesis import given
        >>> @given(testing.hands(11))
        ... def test_each_card_can_be_thrown(hand):
        ...     assert len(gin.best_discards(hand)) == 11
        >>> test_each_card_can_be_thrown()
    """
    size = check_int(size, "size", 0, 52)
    fewest = -(-size // 4)
    widths = [min(13, fewest + more) for more in (1, 2, 3, 0, 6, 13)]

    def hand(first: int, width: int, rng: random.Random) -> gin.CardSet:
        return gin.CardSet(
            rng.sample([c for c in gin.DECK if (c.index - first) % 13 < width], size)
        )

    return st.builds(hand, st.integers(0, 12), st.sampled_from(widths), _generators())


def rule_sets(**fixed: Any) -> st.SearchStrategy[gin.RuleSet]:
    """Generate valid rule sets over all the options, except those that you fix.

    Raises:
        InvalidRulesError: The fixed options are wrong.

    Examples:
        >>> from hypothesis import given
        >>> @given(testing.rule_sets(players=2))
        ... def test_one_table(rules):
        ...     assert len(gin.new_game(rules).tables) == 1
        >>> test_one_table()
    """
    declared = gin.RuleSet.json_schema()["properties"]
    free = {name: _values(name, schema) for name, schema in declared.items() if name not in fixed}
    base = _first_valid(fixed, free)

    def build(options: list[tuple[str, Any]]) -> gin.RuleSet:
        rules, clashing = base, []
        for name, value in options:
            if value == getattr(rules, name):
                continue
            try:
                rules = rules.replace(**{name: value})
            except gin.InvalidRulesError:
                clashing.append({name: value})
        for option in clashing:  # A later option may have made room for it.
            with contextlib.suppress(gin.InvalidRulesError):
                rules = rules.replace(**option)
        if is_endless(rules):  # A test that plays a hand to its end would hang.
            return (
                rules.replace(max_turns=200)
                if "max_turns" in free
                else rules.replace(wall=base.wall)
            )
        return rules

    chosen = st.fixed_dictionaries({name: st.sampled_from(free[name]) for name in free})
    return chosen.flatmap(lambda options: st.permutations(list(options.items()))).map(build)


def states(
    rules: gin.RuleSet | st.SearchStrategy[gin.RuleSet] | None = None,
) -> st.SearchStrategy[gin.HandState]:
    """Generate states that legal play reaches, in every phase.

    Args:
        rules: A rule set, or a strategy for them. By default, :func:`rule_sets`.

    Raises:
        InvalidRulesError: ``rules`` is neither.

    Examples:
        >>> from hypothesis import given
        >>> @given(testing.states(gin.OKLAHOMA))
        ... def test_no_limit_is_over_ten(state):
        ...     assert state.knock_limit <= 10
        >>> test_no_limit_is_over_ten()
    """
    if not isinstance(rules, st.SearchStrategy):
        rules = rule_sets() if rules is None else st.just(check_rule_set(rules, gin.RuleSet))
    return st.builds(_state, rules, _generators())


def _values(name: str, schema: dict[str, Any]) -> Sequence[Any]:
    """List the values to try for an option. Defaults and small numbers come up most."""
    default = schema["default"]
    if name in _NUMBERS:
        return _NUMBERS[name]
    if "enum" in schema or isinstance(default, bool):
        return list(schema.get("enum", [default, not default]))
    low, high = schema["minimum"], schema["maximum"]
    numbers = [low + step for step in (*range(11), 1, 2, 20, 25, 50) if low + step <= high]
    return [default] * (len(numbers) // 2) + numbers + [None] * ("null" in schema["type"])


def _first_valid(fixed: dict[str, Any], free: dict[str, Sequence[Any]]) -> gin.RuleSet:
    """Make rules with the fixed options, and another if needed: five players need a seating."""
    try:
        return gin.RuleSet(**fixed)
    except gin.InvalidRulesError:
        for name, values in free.items():
            for value in values:
                with contextlib.suppress(gin.InvalidRulesError):
                    return gin.RuleSet(**fixed | {name: value})
        raise


def _generators() -> st.SearchStrategy[random.Random]:
    # Hypothesis's own Random favours zeros, which would make most deals alike.
    return st.builds(random.Random, st.integers(0, 2**32))


def _state(rules: gin.RuleSet, rng: random.Random) -> gin.HandState:
    steps = play_out(any_deal(rules, rng), any_players(rng), rng)
    played = list(itertools.islice(steps, LONGEST_HAND))
    # Each phase that the hand reached gets a chance, however short it was. Few reach the wall.
    phases = sorted({state.phase for state in played})
    (phase,) = rng.choices(phases, [6 if p is gin.Phase.LAST_CHANCE else 1 for p in phases])
    return rng.choice([state for state in played if state.phase is phase])
