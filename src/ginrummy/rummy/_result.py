"""The result of a hand."""

from __future__ import annotations

import enum
from collections.abc import Iterable

import attrs

from ginrummy import CardSet, Line
from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.outer import ForPydantic
from ginrummy._base.quick import copier
from ginrummy._base.text import brief, columns, verdict
from ginrummy._options.methods import rank_values
from ginrummy.rummy._state import HandState, as_state, whose_turn

_CARDS_OF, _GOING_RUMMY = "seat {}'s cards", "going rummy"


class Outcome(enum.StrEnum):
    """How a hand ended. Each member equals its name in lower case."""

    OUT = "out"
    """The winner got rid of every card."""
    RUMMY = "rummy"
    """The winner did so in one turn, having melded and laid off nothing before."""
    CANCELLED = "cancelled"
    """The stock ran out twice, or the turns reached their limit."""


@attrs.frozen(init=False)
class HandResult(ForPydantic):
    """Who won a hand, and how its points add up. ``str`` shows both.

    :func:`score` makes one. For a hand played with real cards, write one for :func:`add_hand`.

    Attributes:
        outcome: How the hand ended.
        winner: The seat that went out, or ``None`` for a cancelled hand.
        points: What the winner scores.
        lines: The terms that add up to the points.

    Raises:
        GinRummyError: The parts disagree: a win with no winner, a cancelled hand with one or
            with points, or lines that do not add up. Or a line counts the winner's own cards,
            doubles a hand that is not ``"rummy"``, or scores in a cancelled hand.

    Examples:
        >>> print(rummy.HandResult(outcome="out", winner=2, points=41))
        Out: seat 2 scores 41.
          out  41
    """

    outcome: Outcome
    winner: int | None
    points: int
    lines: tuple[Line, ...]

    def __init__(
        self,
        outcome: Outcome | str,
        winner: int | None = None,
        points: int = 0,
        *,
        lines: Iterable[Line] = (),
    ) -> None:
        outcome = checks.check_choice(outcome, "outcome", tuple(Outcome))
        points = checks.check_int(points, "points")
        if outcome != Outcome.CANCELLED:
            winner = checks.check_int(winner, f'the winner of the outcome "{outcome}"', 0, 5)
        elif winner is not None or points:
            raise GinRummyError("a cancelled hand has no winner and no points.", outcome=outcome)
        lines = checks.check_each(lines, Line, "lines")
        if points and not lines:
            lines = (Line(str(outcome), points),)
        if _total(lines) != points:
            raise GinRummyError(
                f"the lines add up to {_total(lines)}, not {points}.",
                total=_total(lines),
                points=points,
            )
        self.__attrs_init__(outcome, winner, points, lines)
        if line := next(filter(self._contradicts, lines), None):
            said = verdict(outcome, None if winner is None else f"seat {winner}", points)
            raise GinRummyError(
                f'the result "{said}" contradicts its own line {brief(line.label)}. '
                "Check the outcome, the winner and the lines.",
                outcome=outcome,
            )

    def _contradicts(self, line: Line) -> bool:
        if self.outcome is Outcome.CANCELLED:
            return line.points != 0
        other_outcome = (_GOING_RUMMY, "rummy") if self.outcome is Outcome.OUT else ()
        return line.label in (_CARDS_OF.format(self.winner), *other_outcome)

    def __str__(self) -> str:
        winner = None if self.winner is None else f"seat {self.winner}"
        terms = columns([(f"  {line.label}", str(line.points)) for line in self.lines], "<>")
        return f"{verdict(self.outcome, winner, self.points)}.\n{terms}".rstrip()


altered = copier(HandResult)
"""Return a copy of a result with some parts changed, and with no checks."""


def score(state: HandState) -> HandResult:
    """Score a hand that is over: the winner scores the value of all the cards still held.

    Raises:
        IllegalActionError: The hand is not over.

    Examples:
        >>> hands = ["4h 5h 6h 7h 9c 9d 9s", "Ac 2d 3s Tc Jd Qs Kh"]
        >>> state = rummy.draw(rummy.arrange_deal(hands, upcard="9h"), "discard")
        >>> print(rummy.score(rummy.meld(rummy.meld(state, "4h 5h 6h 7h"), "9c 9d 9h 9s")))
        Rummy: seat 0 scores 92.
          seat 1's cards  46
          going rummy     46
    """
    if not as_state(state).is_over:
        raise IllegalActionError(
            f"can't score a hand that is not over: {whose_turn(state.turn, state.phase)}.",
            "hand_not_over",
            turn=state.turn,
            phase=state.phase,
        )
    if all(state.hands):
        return HandResult(Outcome.CANCELLED)
    values = rank_values(state.rules)
    lines = [
        Line(_CARDS_OF.format(seat), sum(values[card.index % 13] for card in cards))
        for seat, cards in enumerate(state.hands)
        if cards
    ]
    if state.can_go_rummy:
        lines.append(Line(_GOING_RUMMY, _total(lines)))
    outcome = Outcome.RUMMY if state.can_go_rummy else Outcome.OUT
    return HandResult(outcome, state.hands.index(CardSet()), _total(lines), lines=lines)


def _total(lines: Iterable[Line]) -> int:
    return sum(line.points for line in lines)
