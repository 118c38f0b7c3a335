"""How a hand came out."""

import enum
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError
from ginrummy._base.outer import ForPydantic, picture
from ginrummy._base.quick import copier
from ginrummy._base.text import columns, verdict
from ginrummy._base.warn import quietly, warn
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._melds.meld import Arrangement, Meld, as_meld

T = TypeVar("T")


class Outcome(enum.StrEnum):
    """How a hand ended. Each member equals its name in lower case."""

    KNOCK = "knock"
    """The knocker had less deadwood."""
    UNDERCUT = "undercut"
    """The defender beat the knocker."""
    TIE = "tie"
    """There was a showdown, but nobody scores."""
    GIN = "gin"
    """The knocker showed no deadwood."""
    BIG_GIN = "big_gin"
    """The knocker melded every card, and discarded none."""
    CANCELLED = "cancelled"
    """Nobody knocked, and nothing was counted."""
    LOWEST_COUNT = "lowest_count"
    """The stock ran out under ``wall="lowest_count"``, and the winner had less deadwood."""


@attrs.frozen(init=False)
class Line(ForPydantic):
    """One labelled term of a sum.

    Attributes:
        label: What the points are for.
        points: How many. They may be negative.
        code: A stable name for a built-in line, for translators. :ref:`line-codes` lists them. It
            plays no part in equality.

    Raises:
        GinRummyError: The label is not text, or the points are not an integer.

    Examples:
        >>> gin.Line("gin bonus", 20).points
        20
    """

    label: str
    points: int
    code: str | None = attrs.field(eq=False, repr=False)

    def __init__(self, label: str, points: int, *, code: str | None = None) -> None:
        code = None if code is None else checks.check_type(code, str, "code")
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "label", checks.check_type(label, str, "label"))
        most = checks.MOST_POINTS**2  # Room for any sum of a game's hands.
        object.__setattr__(self, "points", checks.check_int(points, "points", -most, most))

    def __str__(self) -> str:
        return columns([(self.label, str(self.points))], "<>")


def as_lines(lines: object, name: str = "lines") -> tuple[Line, ...]:
    """Require a sequence of lines."""
    return tuple(
        checks.check_type(x, Line, f"each of {name}") for x in checks.check_sequence(lines, name)
    )


def total(lines: Iterable[Line]) -> int:
    """Add lines up."""
    return sum(line.points for line in lines)


def sum_rows(lines: Iterable[Line]) -> list[tuple[str, str]]:
    """Make the indented rows of a printed sum."""
    return [(f"  {line.label}", str(line.points)) for line in lines]


@attrs.frozen(init=False)
class HandResult(ForPydantic):
    """Who won a hand, and each line of the sum. ``str`` shows it all.

    :func:`score`, :func:`showdown` and :func:`tally` make one. A scorekeeper who knows only
    the points can write one, for :func:`add_hand`. One whose knocker contradicts its outcome,
    such as a knock that the defender won, gives a warning.

    Attributes:
        outcome: How the hand ended.
        winner: The seat that won, or ``None`` for a tie or a cancelled hand.
        points: What the winner scores.
        lines: The terms that add up to the points.
        extra_boxes: The winner's boxes beyond the usual one. ``None`` leaves them to the game's
            rules.
        knocker: The seat that knocked, where that is known.
        deadwood: By seat, after the lay-offs. ``None`` where nothing was counted.
        arrangements: By seat, less the cards laid off. ``None`` where no cards were shown.
        layoffs: Each card laid off, with the meld as the knocker showed it, in a playable order.

    Raises:
        GinRummyError: The parts disagree: a knock with no winner, a tie with points, or
            lines that do not add up.

    Examples:
        >>> print(gin.HandResult(outcome="knock", winner=0, points=18))
        Knock: seat 0 scores 18.
          knock  18
    """

    outcome: Outcome
    winner: int | None
    points: int
    lines: tuple[Line, ...]
    extra_boxes: int | None
    knocker: int | None
    deadwood: tuple[int, int] | None
    arrangements: tuple[Arrangement, Arrangement] | None
    layoffs: tuple[tuple[Card, Meld], ...]

    def __init__(
        self,
        outcome: Outcome | str,
        winner: int | None = None,
        points: int = 0,
        *,
        lines: Iterable[Line] = (),
        extra_boxes: int | None = None,
        knocker: int | None = None,
        deadwood: tuple[int, int] | None = None,
        arrangements: tuple[Arrangement, Arrangement] | None = None,
        layoffs: Iterable[tuple[CardLike, CardsLike]] = (),
    ) -> None:
        outcome = checks.check_choice(outcome, "outcome", tuple(Outcome))
        points = checks.check_int(points, "points")
        lines = as_lines(lines)
        if points and not lines:
            lines = (Line(outcome.replace("_", " "), points, code=outcome.value),)
        if winner is None and extra_boxes is None:
            extra_boxes = 0
        pairs = [
            checks.check_sequence(pair, "a lay-off", 2)
            for pair in checks.check_sequence(layoffs, "layoffs")
        ]
        self.__attrs_init__(
            outcome,
            _optional(checks.as_seat, winner, "winner"),
            points,
            lines,
            _optional(checks.check_int, extra_boxes, "extra_boxes"),
            _optional(checks.as_seat, knocker, "knocker"),
            _by_seat(checks.check_int, deadwood, "deadwood"),
            _by_seat(_as_arrangement, arrangements, "arrangements"),
            tuple((Card(card), as_meld(meld)) for card, meld in pairs),
        )

    def __attrs_post_init__(self) -> None:
        if self.outcome in (Outcome.TIE, Outcome.CANCELLED):
            if self.winner is not None or self.points or self.extra_boxes:
                raise GinRummyError(f'the outcome "{self.outcome}" has no winner, points or boxes.')
        elif self.winner is None:
            raise GinRummyError(
                f'the outcome "{self.outcome}" needs a winner, 0 or 1. Where nobody scores, '
                'use "tie" or "cancelled", or as_tie().'
            )
        if total(self.lines) != self.points:
            raise GinRummyError(
                f"the lines add up to {total(self.lines)}, not {self.points}. "
                "To change the points, use with_line()."
            )
        self._warn_of_wrong_knocker()

    def _warn_of_wrong_knocker(self) -> None:
        """Only warn: release 0.1.0 accepted these results, and they may be stored."""
        if self.knocker is None or self.outcome is Outcome.TIE:
            return
        if self.outcome is Outcome.CANCELLED:
            warn(f"a cancelled hand has no knocker, but this one has seat {self.knocker}.")
        elif (self.winner == self.knocker) == (self.outcome is Outcome.UNDERCUT):
            who = "defender" if self.outcome is Outcome.UNDERCUT else "knocker"
            warn(
                f'the outcome "{self.outcome}" is won by the {who}, but here seat {self.knocker} '
                f"knocked and seat {self.winner} won. Check the outcome, winner and knocker."
            )

    @property
    def knocker_deadwood(self) -> int:
        """What the knocker showed. A result without counts raises a :class:`GinRummyError`."""
        return self._counts()[0]

    @property
    def defender_deadwood(self) -> int:
        """What the defender had left after laying off. It raises as :attr:`knocker_deadwood`."""
        return self._counts()[1]

    def _counts(self) -> tuple[int, int]:
        if self.knocker is None or self.deadwood is None:
            raise GinRummyError(
                "this result has no counts of a knocker and a defender: the hand was cancelled, "
                "or written out without them. Check that .knocker and .deadwood are not None."
            )
        return self.deadwood[self.knocker], self.deadwood[1 - self.knocker]

    def with_line(self, label: str, points: int) -> "HandResult":
        """Add a line to the sum, as a house rule's :meth:`RuleSet.score_showdown` may.

        Raises:
            GinRummyError: The hand has no winner, or its points would fall below 0.

        Examples:
            >>> gin.tally(3, 21).with_line("birthday", 5).points
            23
        """
        lines = (*self.lines, Line(label, points))
        with quietly():  # Any warning was given when the result was first made.
            return attrs.evolve(self, points=total(lines), lines=lines)

    def as_tie(self) -> "HandResult":
        """Make it a showdown in which nobody scores.

        Examples:
            >>> print(gin.tally(3, 21).as_tie())
            Tie: nobody scores.
        """
        return attrs.evolve(
            self, outcome=Outcome.TIE, winner=None, points=0, lines=(), extra_boxes=0
        )

    def __str__(self) -> str:
        winner = None if self.winner is None else f"seat {self.winner}"
        rows = [verdict(self.outcome, winner, self.points, self.extra_boxes) + "."]
        rows += [f"  seat {seat}: {shown}" for seat, shown in enumerate(self.arrangements or ())]
        if self.layoffs:
            rows.append("  laid off: " + ", ".join(f"{c} on [{meld}]" for c, meld in self.layoffs))
        if self.lines:
            rows.append(columns(sum_rows(self.lines), "<>"))
        return "\n".join(rows)

    def _repr_svg_(self) -> str:
        return picture("showdown", self)


altered = copier(HandResult)
"""Return a copy of a result with some parts changed, and with no checks."""


def _as_arrangement(value: object, name: str) -> Arrangement:
    return checks.check_type(value, Arrangement, name)


def _optional(check: Callable[[Any, str], T], value: object, name: str) -> T | None:
    return None if value is None else check(value, name)


def _by_seat(check: Callable[[Any, str], T], value: object, name: str) -> tuple[T, T] | None:
    if value is None:
        return None
    first, second = (
        check(item, f"each of {name}") for item in checks.check_sequence(value, name, 2)
    )
    return first, second
