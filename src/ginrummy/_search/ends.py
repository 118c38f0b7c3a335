"""Scores the ends that the kernel returns, each distinct one once, by the rules."""

import functools
from typing import Any

from ginrummy import Arrangement, Card, CardSet, HandResult, PlayerView, RuleSet, tally
from ginrummy._rules.scoring import score_lowest_count
from ginrummy._search.kernel import playing
from ginrummy._search.stakes import built_in_scoring, overridden, points_for, scoring_card


class NeedsCardsError(Exception):
    """A house rule can't score a showdown from its counts."""


class _CountsOnly:
    """A result that lets a house rule read anything but the cards."""

    def __init__(self, result: HandResult) -> None:
        self._result = result

    def __getattr__(self, name: str) -> Any:
        if name in ("arrangements", "layoffs"):
            raise NeedsCardsError
        if name in ("with_line", "as_tie"):
            method = getattr(self._result, name)
            return lambda *args, **named: _CountsOnly(method(*args, **named))
        return getattr(self._result, name)


class Scores(dict[int, int]):
    """By an end, what the seat wins."""

    def __init__(self, rules: RuleSet, upcard: Card | None, seat: int) -> None:
        self._rules, self._upcard, self._seat = rules, upcard, seat
        self[playing.CANCELLED] = 0

    def __missing__(self, end: int) -> int:
        if overridden(self._rules, "score_showdown"):
            plain: Any = _CountsOnly(self._score(end, built_in_scoring(self._rules)))
            try:
                self._rules.score_showdown(plain, self._upcard)
            except Exception:  # If the rule is at fault, the engine will say so.
                raise NeedsCardsError from None
        points = self[end] = points_for(self._seat, self._score(end, self._rules))
        return points

    def often_need_cards(self) -> bool:
        """Say whether a house rule needs the cards to score gin, or a knock with 1."""
        try:
            for count in range(1 + min(1, self._rules.limit_for(self._upcard))):
                self[count * playing.FIRST_COUNT + 9 * playing.SECOND_COUNT + playing.BY_US]
        except NeedsCardsError:
            return True
        return False

    def _score(self, end: int, rules: RuleSet) -> HandResult:
        first, rest = divmod(end, playing.FIRST_COUNT)
        second, rest = divmod(rest, playing.SECOND_COUNT)
        big_gin, who = divmod(rest, playing.BIG_GIN)
        upcard = self._upcard if rules is self._rules else None
        if who == playing.BY_NOBODY:
            ours, theirs = (Arrangement((), CardSet(), count) for count in (first, second))
            return score_lowest_count(
                rules, (theirs, ours) if self._seat else (ours, theirs), upcard
            )
        knocker = self._seat if who == playing.BY_US else 1 - self._seat
        return tally(first, second, rules, big_gin=bool(big_gin), upcard=upcard, knocker=knocker)


_scores = functools.lru_cache(maxsize=128)(Scores)


def scores_for(view: PlayerView, *, built_in: bool = False) -> Scores:
    """Get the scores of the view's seat, or those with no house rule."""
    if built_in:
        return _scores(built_in_scoring(view.rules), None, view.seat)
    return _scores(view.rules, scoring_card(view), view.seat)
