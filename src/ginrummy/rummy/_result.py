"""How a hand came out."""

import enum
from collections.abc import Iterable

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.text import columns
from ginrummy._melds.solver import solver_for
from ginrummy._rules.result import Line, as_lines, sum_rows, total
from ginrummy.rummy._ruleset import ACE
from ginrummy.rummy._state import HandState, as_state, whose_turn


class Outcome(enum.StrEnum):
    """How a hand ended. Each member equals its name in lower case."""

    OUT = "out"
    """The winner got rid of every card."""
    RUMMY = "rummy"
    """The winner did so in one turn, having melded and laid off nothing before."""
    CANCELLED = "cancelled"
    """The stock ran out twice, or the turns reached their limit."""


@attrs.frozen(init=False)
class HandResult:
    """Who won a hand, and each line of the sum. ``str`` shows it all.

    :func:`score` makes one. For a hand played with real cards, write one for :func:`add_hand`.

    Raises:
        GinRummyError: The parts disagree: a win with no winner, a cancelled hand with one or
            with points, or lines that do not add up.

    Examples:
        >>> print(rummy.HandResult(outcome="out", winner=2, points=41))
        Out: seat 2 scores 41.
          out  41
    """

    outcome: Outcome
    """How the hand ended."""
    winner: int | None
    """The seat that went out, or ``None`` for a cancelled hand."""
    points: int
    """What the winner scores."""
    lines: tuple[Line, ...]
    """The terms that add up to the points."""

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
            raise GinRummyError("a cancelled hand has no winner and no points.")
        lines = as_lines(lines) or ((Line(str(outcome), points),) if points else ())
        if total(lines) != points:
            raise GinRummyError(f"the lines add up to {total(lines)}, not {points}.")
        self.__attrs_init__(outcome, winner, points, lines)

    def __str__(self) -> str:
        if self.winner is None:
            return "Cancelled: nobody scores."
        verdict = f"{self.outcome.capitalize()}: seat {self.winner} scores {self.points}."
        return f"{verdict}\n{columns(sum_rows(self.lines), '<>')}".rstrip()


def score(state: HandState) -> HandResult:
    """Score a hand that is over: the winner gets every card still held, melds or not.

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
        )
    if state._held:
        return HandResult(Outcome.CANCELLED)
    value = solver_for(ACE, 1).value
    lines = [
        Line(f"seat {seat}'s cards", value(cards.mask))
        for seat, cards in enumerate(state.hands)
        if cards
    ]
    if state._was_intact:
        lines.append(Line("going rummy", total(lines)))
    outcome = Outcome.RUMMY if state._was_intact else Outcome.OUT
    return HandResult(outcome, state._seat, total(lines), lines=lines)
