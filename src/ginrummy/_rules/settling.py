"""The built-in sums of a game: a round's score, the bonuses at the end, and the payments."""

import itertools
from collections.abc import Iterator, Sequence

from ginrummy._base.outer import gin
from ginrummy._base.text import counted
from ginrummy._rules.result import Line, total
from ginrummy._rules.seatings import Sides, side_of
from ginrummy._rules.values import Payment, RoundScore


def score_round(sides: Sides, hands: Sequence["gin.AddedHand"]) -> RoundScore:
    """A side that wins every hand scores the sum. Else the side with more scores its lead."""
    points, boxes = [0] * len(sides), [0] * len(sides)
    winners = [None if hand.winner is None else side_of(sides, hand.winner) for hand in hands]
    for side, hand in zip(winners, hands, strict=True):
        if side is not None:
            points[side] += hand.result.points
            boxes[side] += hand.result.extra_boxes or 0
    if len(set(winners)) == 1:
        return RoundScore(winners[0], sum(points), boxes)
    *_, second, best = sorted(points)
    return RoundScore(points.index(best) if best > second else None, best - second, boxes)


def end_bonuses(rules: "gin.RuleSet", sheet: "gin.Sheet", side: int) -> tuple[Line, ...]:
    """List a side's game bonus, boxes and shutout, leaving out what comes to nothing."""
    boxes = sheet.boxes[side]
    if rules.boxes_toward_target:
        boxes -= sheet.wins[side]  # Those are in the hand points already.
    lines = [
        Line("game bonus", rules.game_bonus if side == sheet.winner else 0, code="game_bonus"),
        Line(counted(boxes, "box", "boxes"), boxes * rules.box_bonus, code="boxes"),
    ]
    if side == sheet.winner and sheet.is_shutout:
        won_all = sheet.rounds_won[side] == sheet.rounds
        points_won = sheet.scores[side] - sheet.starting_scores[side]
        doubled = {
            "double_game_bonus": rules.game_bonus,
            "double_total": sheet.scores[side] + total(lines),
            "double_hand_points": points_won if won_all else 0,
            "none": 0,
        }
        lines.append(Line("shutout", doubled[rules.shutout], code="shutout"))
        if len(sheet.scores) == 2:
            bonus = rules.shutout_bonus
            lines.append(Line("shutout bonus", bonus, code="shutout_bonus"))
    return tuple(line for line in lines if line.points)


def payments_for(
    rules: "gin.RuleSet", game: "gin.GameState", totals: Sequence[int]
) -> tuple[Payment, ...]:
    """Each pair of sides settles its difference. Of three, the scoreless pay the winner more."""
    sheet = game.sheets[0]
    extra = {}
    was_agreed = game.ended_early and sheet.forfeited_by is None
    if len(totals) > 2 and sheet.winner is not None and not was_agreed:
        scoreless = [side for side, points in enumerate(sheet.scores) if not points]
        extra = {(side, sheet.winner): rules.shutout_bonus for side in scoreless}
    return tuple(differences(totals, extra))


def differences(totals: Sequence[int], extra: dict[tuple[int, int], int]) -> Iterator[Payment]:
    """Yield what each side owes each other side. ``extra`` is by payer and payee."""
    for payer, payee in itertools.permutations(range(len(totals)), 2):
        more = extra.get((payer, payee), 0) - extra.get((payee, payer), 0)
        if (owed := totals[payee] - totals[payer] + more) > 0:
            yield Payment(payer, payee, owed)
