"""A score sheet, and how a round is entered on it."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from ginrummy._base.quick import copier
from ginrummy._rules import hooks
from ginrummy._rules.ruleset import RuleSet
from ginrummy._rules.values import RoundScore


@attrs.frozen
class Sheet:
    """The standing of one game, as the rules read it. Hollywood has three.

    With one table, a round is one hand.

    Attributes:
        scores: Hand points by side, starting scores included.
        starting_scores: By side, what it began with.
        wins: By side, the rounds entered for it.
        boxes: By side, one for each win, and the extra boxes.
        rounds: How many rounds were finished while it was open.
        is_over: Whether it has closed.
        winner: The side for which it closed, or that was named when the game was ended early.
        is_shutout: Whether it closed, other than by agreement, while no side but its winner had a
            point.
        number: Which sheet it is, from 0.
        rounds_won: By side, how many of its rounds that side won. Hollywood does not enter them
            all.
        forfeited_by: The side that resigned while it was open, and so loses its total on it.
    """

    scores: tuple[int, ...]
    starting_scores: tuple[int, ...]
    wins: tuple[int, ...]
    boxes: tuple[int, ...]
    rounds: int = 0
    is_over: bool = False
    winner: int | None = None
    is_shutout: bool = False
    number: int = 0
    rounds_won: tuple[int, ...] = attrs.Factory(lambda sheet: sheet.wins, takes_self=True)
    forfeited_by: int | None = None


_evolve = copier(Sheet)


def blank_sheets(rules: RuleSet, scores: tuple[int, ...]) -> tuple[Sheet, ...]:
    """Return blank score sheets for a new game."""
    zeros, count = (0,) * len(scores), 3 if rules.hollywood else 1
    return tuple(Sheet(scores, scores, zeros, zeros, number=number) for number in range(count))


def enter(rules: RuleSet, sheets: Sequence[Sheet], score: RoundScore) -> tuple[Sheet, ...]:
    """Enter a win in each open sheet where the side has one, and the first where it has none."""
    won = [side == score.winner for side in range(len(score.extra_boxes))]
    box = rules.box_bonus if rules.boxes_toward_target else 0
    entered, has_started_one = [], False
    for sheet in sheets:
        if not sheet.is_over:
            is_first_win = score.winner is not None and not sheet.wins[score.winner]
            if not (is_first_win and has_started_one):
                sheet = _evolve(
                    sheet,
                    scores=_plus(sheet.scores, [(score.points + box) * one for one in won]),
                    wins=_plus(sheet.wins, won),
                    boxes=_plus(sheet.boxes, won, score.extra_boxes),
                )
            has_started_one |= is_first_win
            rounds, rounds_won = sheet.rounds + 1, _plus(sheet.rounds_won, won)
            sheet = _evolve(sheet, rounds=rounds, rounds_won=rounds_won)
            if (winner := hooks.sheet_winner(rules, sheet)) is not None:
                sheet = _won_by(sheet, winner)
        entered.append(sheet)
    return tuple(entered)


def closed_early(sheet: Sheet, winner: int | None, forfeited_by: int | None) -> Sheet:
    """Close a sheet, if it is open: by a side's resignation, or else by agreement."""
    if sheet.is_over:
        return sheet
    if winner is not None and forfeited_by is not None:
        sheet = _won_by(sheet, winner)
    return _evolve(sheet, is_over=True, winner=winner, forfeited_by=forfeited_by)


def _won_by(sheet: Sheet, winner: int) -> Sheet:
    is_shutout = sum(sheet.scores) == sheet.scores[winner]
    return _evolve(sheet, is_over=True, winner=winner, is_shutout=is_shutout)


def _plus(*rows: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))
