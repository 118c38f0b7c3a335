"""Asks a rule set's overridable methods, and checks what a subclass answers."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, InvalidRulesError
from ginrummy._cards.card import Card
from ginrummy._rules.result import HandResult, Line, Outcome, as_lines
from ginrummy._rules.ruleset import RuleSet

if TYPE_CHECKING:
    from ginrummy._game.sheet import Sheet
    from ginrummy._game.state import GameState
    from ginrummy._hand.actions import Action
    from ginrummy._hand.views import PlayerView

T = TypeVar("T")


def overrides(rules: RuleSet, method: str) -> bool:
    """Say whether a subclass has a method of its own."""
    return getattr(type(rules), method) is not getattr(RuleSet, method)


def limit_for(rules: RuleSet, upcard: Card | None) -> int:
    if not overrides(rules, "limit_for"):
        return rules.limit_for(upcard)
    return _answer(rules, "limit_for", rules.limit_for(upcard), checks.check_int)


def veto(rules: RuleSet, view: "PlayerView", action: "Action") -> str | None:
    def check(why: object, name: str) -> str | None:
        if why is None or (isinstance(why, str) and why):
            return why
        raise checks.wrong(name, "the reason as text, or None to allow the move", why)

    return _answer(rules, "veto", rules.veto(view, action), check)


def score_showdown(rules: RuleSet, result: HandResult, upcard: Card | None) -> HandResult:
    def check(answer: object, name: str) -> HandResult:
        if not isinstance(answer, HandResult):
            raise checks.wrong(name, "a HandResult", answer)
        if answer.outcome is Outcome.CANCELLED:
            raise checks.wrong(name, "a showdown (as_tie() scores nothing)", "cancelled")
        return answer

    return _answer(rules, "score_showdown", rules.score_showdown(result, upcard), check)


def dealer_after(rules: RuleSet, game: "GameState") -> int:
    def check(player: object, name: str) -> int:
        return checks.check_int(player, name, 0, rules.players - 1)

    return _answer(rules, "dealer_after", rules.dealer_after(game), check)


def end_bonuses(rules: RuleSet, sheet: "Sheet", side: int) -> tuple[Line, ...]:
    return _answer(rules, "end_bonuses", rules.end_bonuses(sheet, side), as_lines)


def _answer(rules: RuleSet, method: str, answer: object, check: Callable[[Any, str], T]) -> T:
    try:
        return check(answer, f"what {type(rules).__name__}.{method}() returns")
    except GinRummyError as error:
        raise InvalidRulesError(str(error)) from None
