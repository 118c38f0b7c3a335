"""Calls the methods that a subclass may override, and checks what they return."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from ginrummy._base.checks import check_each, check_int, check_sequence, check_type, wrong
from ginrummy._base.errors import GinRummyError, InvalidRulesError
from ginrummy._base.outer import gin
from ginrummy._cards.card import Card
from ginrummy._rules.result import HandResult, Line, Outcome
from ginrummy._rules.seatings import Sides, side_of
from ginrummy._rules.values import Payment, RoundScore, Table

T = TypeVar("T")


def _ask(
    rules: "gin.RuleSet", method: str, check: Callable[[Any, str], T], *arguments: object
) -> T:
    answer = getattr(rules, method)(*arguments)
    if type(rules) is gin.RuleSet:  # A built-in answer needs no check.
        return cast("T", answer)
    try:
        return check(answer, f"what {type(rules).__name__}.{method}() returns")
    except GinRummyError as error:
        raise InvalidRulesError(str(error), **{**error.details, "method": method}) from None


def limit_for(rules: "gin.RuleSet", upcard: Card | None) -> int:
    return _ask(rules, "limit_for", check_int, upcard)


def multiplier_for(rules: "gin.RuleSet", upcard: Card | None) -> int:
    return _ask(rules, "multiplier_for", lambda n, name: check_int(n, name, 0, 1000), upcard)


def veto(rules: "gin.RuleSet", view: "gin.PlayerView", action: "gin.Action") -> str | None:
    def check(why: object, name: str) -> str | None:
        if why is None or (isinstance(why, str) and why):
            return why
        raise wrong(name, "the reason as text, or None to allow the move", why)

    return _ask(rules, "veto", check, view, action)


def _check_showdown(result: object, name: str) -> HandResult:
    result = check_type(result, HandResult, name)
    if result.outcome is Outcome.CANCELLED:
        raise wrong(name, "a showdown (as_tie() scores nothing)", "cancelled")
    return result


def score_showdown(rules: "gin.RuleSet", result: HandResult, upcard: Card | None) -> HandResult:
    return _ask(rules, "score_showdown", _check_showdown, result, upcard)


def score_hand(rules: "gin.RuleSet", result: HandResult, hand: "gin.HandState") -> HandResult:
    return _ask(rules, "score_hand", _check_showdown, result, hand)


def group_players(rules: "gin.RuleSet") -> Sides:
    def check(answer: object, name: str) -> Sides:
        each = f"each side in {name}"
        groups = [check_sequence(side, each) for side in check_sequence(answer, name)]
        sides = tuple(tuple(check_int(p, f"each player in {name}") for p in g) for g in groups)
        players = sorted(player for side in sides for player in side)
        if len(sides) < 2 or not all(sides) or players != list(range(rules.players)):
            expected = f"two or more sides that have each of {rules.players} players once"
            raise wrong(name, expected, answer)
        if rules.hollywood and len(sides) != 2:
            raise wrong(name, "two sides, for Hollywood", answer)
        return sides

    return _ask(rules, "group_players", check)


def dealer_after(rules: "gin.RuleSet", game: "gin.GameState") -> int:
    last = rules.players - 1
    return _ask(rules, "dealer_after", lambda player, name: check_int(player, name, 0, last), game)


def tables_for(rules: "gin.RuleSet", game: "gin.GameState") -> tuple[Table, ...]:
    def check(answer: object, name: str) -> tuple[Table, ...]:
        tables = check_each(answer, Table, name)
        seated = [player for table in tables for player in table.players]
        if not tables or len({table.number for table in tables}) < len(tables):
            raise wrong(name, "one or more tables, each with its own number", answer)
        if max(seated) >= rules.players or len(set(seated)) < len(seated):
            expected = f"tables that seat players 0 to {rules.players - 1}, each once at most"
            raise wrong(name, expected, seated)
        for first, second in (table.players for table in tables):
            if side_of(game.sides, first) == side_of(game.sides, second):
                raise wrong(name, "tables of opponents, and not partners", (first, second))
        return tables

    return _ask(rules, "tables_for", check, game)


def score_round(rules: "gin.RuleSet", hands: tuple["gin.AddedHand", ...], sides: int) -> RoundScore:
    def check(answer: object, name: str) -> RoundScore:
        score = check_type(answer, RoundScore, name)
        _side_or_none(score.winner, f"the winner in {name}", sides)
        boxes = score.extra_boxes or (0,) * sides
        check_sequence(boxes, f"the extra boxes in {name}", sides)
        return RoundScore(score.winner, score.points, boxes)

    return _ask(rules, "score_round", check, hands)


def sheet_winner(rules: "gin.RuleSet", sheet: "gin.Sheet") -> int | None:
    sides = len(sheet.scores)
    return _ask(rules, "sheet_winner", lambda side, name: _side_or_none(side, name, sides), sheet)


def end_bonuses(rules: "gin.RuleSet", sheet: "gin.Sheet", side: int) -> tuple[Line, ...]:
    return _ask(rules, "end_bonuses", lambda got, name: check_each(got, Line, name), sheet, side)


def payments_for(
    rules: "gin.RuleSet", game: "gin.GameState", totals: tuple[int, ...]
) -> tuple[Payment, ...]:
    def check(answer: object, name: str) -> tuple[Payment, ...]:
        payments = check_each(answer, Payment, name)
        for payment in payments:
            check_int(max(payment.payer, payment.payee), f"each side in {name}", 0, len(totals) - 1)
        return payments

    return _ask(rules, "payments_for", check, game, totals)


def _side_or_none(side: object, name: str, sides: int) -> int | None:
    return None if side is None else check_int(side, f"{name}, if not None,", 0, sides - 1)
