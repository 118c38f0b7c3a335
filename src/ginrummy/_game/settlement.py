"""What a finished game comes to."""

import itertools

import attrs

from ginrummy._base.checks import check_type
from ginrummy._base.errors import IllegalActionError
from ginrummy._base.outer import ForPydantic
from ginrummy._base.text import columns, printable
from ginrummy._game.state import GameState
from ginrummy._rules import hooks
from ginrummy._rules.result import Line, sum_rows, total


@attrs.frozen
class Payment(ForPydantic):
    """What one side owes another."""

    payer: int
    """The side with the lower total."""
    payee: int
    """The side with the higher total."""
    points: int
    """The difference."""


@attrs.frozen
class Settlement(ForPydantic):
    """The totals of a finished game, and who pays whom. :func:`settle` makes one."""

    names: tuple[str, ...]
    """By side."""
    winner: int | None
    """The side that won, though it may have to pay. ``None`` if the game was ended with none."""
    lines: tuple[tuple[Line, ...], ...]
    """By side, the terms of its total."""

    @property
    def totals(self) -> tuple[int, ...]:
        """By side, the hand points with every bonus."""
        return tuple(map(total, self.lines))

    @property
    def payments(self) -> tuple[Payment, ...]:
        """One for each pair of sides whose totals differ."""
        return tuple(
            Payment(payer, payee, high - low)
            for (payer, low), (payee, high) in itertools.permutations(enumerate(self.totals), 2)
            if low < high
        )

    def __str__(self) -> str:
        names = [printable(name) for name in self.names]
        rows = []
        for name, lines in zip(names, self.lines, strict=True):
            rows += [(name, str(total(lines))), *sum_rows(lines)]
        verdict = "No winner." if self.winner is None else f"Winner: {names[self.winner]}."
        debts = [f"{names[p.payer]} to pay {names[p.payee]} {p.points}." for p in self.payments]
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
    lines = tuple(_lines(game, side) for side in range(len(game.scores)))
    winner = game._named_winner if game.ended_early else game.last_winner
    if game.rules.hollywood and not game.ended_early:
        winner = max((0, 1), key=lambda side: (total(lines[side]), side == game.last_winner))
    return Settlement(game.side_names, winner, lines)


def _lines(game: GameState, side: int) -> tuple[Line, ...]:
    return tuple(
        Line(f"game {number}: {line.label}", line.points) if game.rules.hollywood else line
        for number, sheet in enumerate(game.sheets, 1)
        for line in (
            Line("hand points", sheet.scores[side]),
            *hooks.end_bonuses(game.rules, sheet, side),
        )
    )
