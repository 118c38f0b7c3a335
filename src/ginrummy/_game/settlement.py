"""What a finished game comes to."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from ginrummy._base.checks import check_type
from ginrummy._base.errors import IllegalActionError
from ginrummy._base.outer import ForPydantic
from ginrummy._base.text import columns, printable
from ginrummy._game.sheet import Sheet
from ginrummy._game.state import GameState
from ginrummy._rules import hooks
from ginrummy._rules.result import Line, sum_rows, total
from ginrummy._rules.seatings import Sides
from ginrummy._rules.settling import differences
from ginrummy._rules.values import Payment


@attrs.frozen
class Settlement(ForPydantic):
    """The totals of a finished game, and who pays whom. :func:`settle` makes one.

    Attributes:
        names: By side, so partners share one. The players' own are in :attr:`GameState.names`.
        winner: The side that won, though it may have to pay. ``None`` if the game was ended with
            none.
        lines: By side, the terms of its total.
        payments: Which side pays which. Usually there is one for each pair whose totals differ.
        balances: By player, what they collect, or pay if it is negative. They add up to 0. It is
            ``None`` in a settlement read from record format 1, and plays no part in equality.
    """

    names: tuple[str, ...]
    winner: int | None
    lines: tuple[tuple[Line, ...], ...]
    payments: tuple[Payment, ...] = attrs.Factory(
        lambda self: tuple(differences(self.totals, {})), takes_self=True
    )
    balances: tuple[int, ...] | None = attrs.field(default=None, eq=False)

    @property
    def totals(self) -> tuple[int, ...]:
        """By side, the hand points with every bonus."""
        return tuple(map(total, self.lines))

    def __str__(self) -> str:
        names = [printable(name) for name in self.names]
        rows = []
        for name, lines in zip(names, self.lines, strict=True):
            rows += [(name, str(total(lines))), *sum_rows(lines)]
        verdict = "No winner." if self.winner is None else f"Winner: {names[self.winner]}."
        debts = [f"{names[p.payer]} to pay {names[p.payee]} {p.points}." for p in self.payments]
        if debts and len(self.balances or ()) > len(names):
            debts.append("Partners each pay or collect in full.")
        return "\n".join([verdict, columns(rows, "<>"), *(debts or ["Nobody pays."])])


def settle(game: GameState) -> Settlement:
    """Add the bonuses to a game that is over, and find who pays whom.

    Raises:
        IllegalActionError: The game is not over.

    Examples:
        >>> game = gin.new_game(names=["Ann", "Bob"], scores=[90, 40])
        >>> print(gin.settle(gin.add_hand(game, gin.tally(3, 21))))
        Winner: Ann.
        Ann            228
          hand points  108
          game bonus   100
          1 box         20
        Bob             40
          hand points   40
        Bob to pay Ann 188.
    """
    if not check_type(game, GameState, "game").is_over:
        raise IllegalActionError(
            "can't settle a game that is not over. Play on, or stop it with end_game().",
            "game_not_over",
        )
    lines = tuple(tuple(_lines(game, side)) for side in range(len(game.sides)))
    totals = tuple(map(total, lines))
    payments = hooks.payments_for(game.rules, game, totals)
    balances = _balances(game.sides, payments)
    return Settlement(game.side_names, _winner(game, totals), lines, payments, balances)


def _winner(game: GameState, totals: tuple[int, ...]) -> int | None:
    if game.ended_early:
        return game._named_winner
    closed_last = max(game.sheets, key=lambda sheet: (sheet.rounds, sheet.number))
    if game.rules.hollywood and totals[0] != totals[1]:
        return totals.index(max(totals))
    return closed_last.winner


def _lines(game: GameState, side: int) -> Iterator[Line]:
    for sheet in game.sheets:
        prefix = f"game {sheet.number + 1}: " if game.rules.hollywood else ""
        for line in _sheet_lines(game, sheet, side):
            yield Line(prefix + line.label, line.points, code=line.code)


def _sheet_lines(game: GameState, sheet: Sheet, side: int) -> list[Line]:
    lines = [Line("hand points", sheet.scores[side], code="hand_points")]
    lines += hooks.end_bonuses(game.rules, sheet, side)
    times = game.rules.last_game_multiplier
    if sheet.number == 2 and (more := total(lines) * (times - 1)):
        lines.append(Line(f"last game, x{times}", more, code="last_game_multiplier"))
    if side == sheet.forfeited_by and total(lines) > 0:
        lines.append(Line("resigned", -total(lines), code="resigned"))
    return lines


def _balances(sides: Sides, payments: tuple[Payment, ...]) -> tuple[int, ...]:
    """Partners each pay or collect in full, so a smaller side shares out the larger one's sum."""
    balances = [0] * sum(map(len, sides))
    for payment in payments:
        payers, payees = sides[payment.payer], sides[payment.payee]
        in_all = payment.points * max(len(payers), len(payees))
        for players, sign in (payers, -1), (payees, 1):
            share, left_over = divmod(in_all, len(players))
            for place, player in enumerate(players):
                balances[player] += sign * (share + (place < left_over))
    return tuple(balances)
