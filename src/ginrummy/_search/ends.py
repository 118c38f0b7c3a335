"""Scores the ends of hands from their counts, each distinct one once, by the rules."""

import functools
from typing import Any

from ginrummy import Arrangement, Card, CardSet, HandResult, RuleSet, tally
from ginrummy._melds.solver import solver_of
from ginrummy._options.methods import overrides
from ginrummy._rules.scoring import score_lowest_count
from ginrummy._search.kernel.playing import BIG_GIN, BY_NOBODY, BY_US, CANCELLED, FIRST, SECOND


class Scores(dict[int, int]):
    """By an end, as the kernel numbers them, what a seat wins.

    Attributes:
        need_cards: The ends so far for which a house rule reads the cards. Theirs are estimates.
    """

    def __init__(self, rules: RuleSet, upcard: Card | None, seat: int) -> None:
        self._rules, self._upcard, self._seat = rules, upcard, seat
        self.need_cards: set[int] = set()
        self[CANCELLED] = 0

    def __missing__(self, end: int) -> int:
        rules, upcard, factor = self._rules, self._upcard, 1
        if overrides(rules, "score_showdown"):
            result = self._score(end, built_in_scoring(rules), None)
            try:
                rules.score_showdown(_CountsOnly(result), upcard)  # type: ignore[arg-type]
            except Exception:  # If the rule itself is at fault, the engine will say so.
                self.need_cards.add(end)
        try:
            result = self._score(end, rules, upcard)
        except Exception:  # A rule that needs the cards may fail in any way without them.
            if not overrides(rules, "score_showdown"):
                raise
            self.need_cards.add(end)
            factor = rules.multiplier_for(upcard)
        points = self[end] = factor * points_for(self._seat, result)
        return points

    def _score(self, end: int, rules: RuleSet, upcard: Card | None) -> HandResult:
        counts, who = divmod(end // SECOND, FIRST // SECOND), end % BIG_GIN
        if who == BY_NOBODY:
            ours, theirs = (Arrangement((), CardSet(), count) for count in counts)
            shown = (theirs, ours) if self._seat else (ours, theirs)
            return score_lowest_count(rules, shown, upcard)
        knocker = self._seat if who == BY_US else 1 - self._seat
        return tally(*counts, rules, big_gin=bool(end & BIG_GIN), upcard=upcard, knocker=knocker)


scores_for = functools.lru_cache(maxsize=256)(Scores)


class _CountsOnly:
    """A result that lets a house rule read anything but the cards."""

    def __init__(self, result: HandResult) -> None:
        self._result = result

    def __getattr__(self, name: str) -> Any:
        if name in ("arrangements", "layoffs"):
            raise LookupError(name)
        found = getattr(self._result, name)
        if name in ("with_line", "as_tie"):
            return lambda *args, **named: _CountsOnly(found(*args, **named))
        return found


def points_for(seat: int, result: HandResult) -> int:
    """Return what a seat won in a hand. A loss is negative."""
    return result.points if result.winner == seat else -result.points


@functools.lru_cache(maxsize=32)
def built_in_scoring(rules: RuleSet) -> RuleSet:
    """Make rules with the same bonuses, under which any two counts are a legal knock."""
    highest = solver_of(rules).highest_value
    return RuleSet(
        ace_value=highest,
        hand_size=rules.hand_size,
        knock_limit=rules.hand_size * highest,
        gin_bonus=rules.gin_bonus,
        big_gin_bonus=rules.big_gin_bonus,
        undercut_bonus=rules.undercut_bonus,
        tie_is_undercut=rules.tie_is_undercut,
    )
