"""How a hand came out."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, TypeVar

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError
from ginrummy._base.outer import ForPydantic, gin, picture
from ginrummy._base.quick import copier, maker
from ginrummy._base.text import columns, verdict
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._melds.meld import Arrangement, Meld, as_meld

T = TypeVar("T")
Source = Literal["counts", "cards", "melds", "play"]
"""What was scored: two counts, two hands, those and the knocker's melds, or a played hand."""

IN_HOUSE_RULE = ContextVar("in_house_rule", default=False)
"""Whether a house rule is scoring a hand. It may give any outcome to any counts."""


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
        label = checks.check_type(label, str, "label")
        most = checks.MOST_POINTS**2  # Room for any sum of a game's hands.
        self.__attrs_init__(label, checks.check_int(points, "points", -most, most), code)

    def __str__(self) -> str:
        return columns([(self.label, str(self.points))], "<>")


def total(lines: Iterable[Line]) -> int:
    """Add lines up."""
    return sum(line.points for line in lines)


def sum_rows(lines: Iterable[Line]) -> list[tuple[str, str]]:
    """Make the indented rows of a printed sum."""
    return [(f"  {line.label}", str(line.points)) for line in lines]


class Basis(NamedTuple):
    """How a result was scored. It holds nothing that the players did not both see."""

    result: HandResult
    """What the rules gave, before the user added any line or tie."""
    rules: gin.RuleSet
    upcard: Card | None
    big_gin: bool
    source: Source


@attrs.frozen(init=False)
class HandResult(ForPydantic):
    """Who won a hand, and each line of the sum. ``str`` shows it all.

    :func:`score`, :func:`showdown` and :func:`tally` make one that knows how it was scored, so
    that :func:`add_hand` can hold it to a game's rules. That plays no part in equality. A
    scorekeeper who knows only the points can write one, and then they are final.

    Attributes:
        outcome: How the hand ended.
        winner: The seat that won, or ``None`` for a tie or a cancelled hand.
        points: What the winner scores.
        lines: The terms that add up to the points.
        extra_boxes: The winner's boxes beyond the usual one. ``None`` leaves them to the game's
            rules, and to the hand's upcard if that is known.
        knocker: The seat that knocked, where one did and is known.
        deadwood: By seat, after the lay-offs. ``None`` where nothing was counted.
        arrangements: By seat, less the cards laid off. ``None`` where no cards were shown.
        layoffs: Each card laid off, with the meld as the knocker showed it, in a playable order.

    Raises:
        GinRummyError: The parts disagree: a knock that the defender won, a gin with deadwood,
            a tie with points, or lines that do not add up.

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
    _basis: Basis | None = attrs.field(default=None, init=False, eq=False, repr=False)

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
        lines = checks.check_each(lines, Line, "lines")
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
            _by_seat(
                lambda x, name: checks.check_type(x, Arrangement, name),
                arrangements,
                "arrangements",
            ),
            tuple((Card(card), as_meld(meld)) for card, meld in pairs),
        )

    def __attrs_post_init__(self) -> None:
        self._check_sum()
        if not IN_HOUSE_RULE.get() and (why := self._contradiction()):
            raise GinRummyError(
                f'the outcome "{self.outcome}" {why}, but this has winner={self.winner}, '
                f"knocker={self.knocker} and deadwood={self.deadwood}. They are all by seat.",
                outcome=self.outcome,
            )

    def _check_sum(self) -> None:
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

    def _contradiction(self) -> str | None:
        """Say what the outcome means, if the knocker or the counts do not fit that."""
        outcome, winner, knocker = self.outcome, self.winner, self.knocker
        if knocker is not None and outcome in (Outcome.CANCELLED, Outcome.LOWEST_COUNT):
            return "has no knocker"
        if winner is None:
            return None
        if outcome is Outcome.UNDERCUT and knocker == winner:
            return "is won by the defender"
        if outcome is not Outcome.UNDERCUT and knocker == 1 - winner:
            return "is won by the knocker"
        counts = self.deadwood or [shown.deadwood for shown in self.arrangements or ()] or (0, 0)
        if counts[winner] and outcome in (Outcome.GIN, Outcome.BIG_GIN):
            return "leaves its winner no deadwood"
        return "is not won with more deadwood" if counts[winner] > counts[1 - winner] else None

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
                "this result has no counts of a knocker and a defender: nobody knocked, or it "
                "was written out without them. Check that .knocker and .deadwood are not None."
            )
        return self.deadwood[self.knocker], self.deadwood[1 - self.knocker]

    def with_line(self, label: str, points: int) -> HandResult:
        """Add a line to the sum, as a house rule's :meth:`RuleSet.score_showdown` may.

        Raises:
            GinRummyError: The hand has no winner, or its points would fall below 0.

        Examples:
            >>> gin.tally(3, 21).with_line("birthday", 5).points
            23
        """
        lines = (*self.lines, Line(label, points))
        result = altered(self, points=checks.check_int(total(lines), "points"), lines=lines)
        result._check_sum()
        return result

    def as_tie(self) -> HandResult:
        """Make it a showdown in which nobody scores.

        Examples:
            >>> print(gin.tally(3, 21).as_tie())
            Tie: nobody scores.
        """
        return altered(self, outcome=Outcome.TIE, winner=None, points=0, lines=(), extra_boxes=0)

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

new_result = maker(HandResult)
"""Make a result from a value for each field, in order, with no checks."""


def _optional(check: Callable[[Any, str], T], value: object, name: str) -> T | None:
    return None if value is None else check(value, name)


def _by_seat(check: Callable[[Any, str], T], value: object, name: str) -> tuple[T, T] | None:
    if value is None:
        return None
    first, second = checks.check_sequence(value, name, 2)
    return check(first, f"each of {name}"), check(second, f"each of {name}")
