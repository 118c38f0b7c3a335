"""The result of a review, and how it is shown."""

from __future__ import annotations

import html
import statistics
from collections.abc import Sequence
from typing import Any

import attrs

from ginrummy import Action, GinRummyError, PlayerView
from ginrummy._base.text import columns, counted, printable
from ginrummy.analysis._explain import NO_PLAIN_REASON, move_words, reason

_SHOWN = 8  # How many mistakes a report lists.
_DETAILS = "held", "table", "played", "better", "why"


@attrs.frozen
class Decision:
    """One move that had an alternative, and what it lost.

    Attributes:
        player: Who made it. In a single hand, that is the seat.
        hand: The hand's index in the game's ``hands``, or 0 in a single hand.
        move: The move's index in the hand's ``history``.
        view: What the player saw.
        played: The move, as the history has it.
        best: The move that :func:`evaluate` would put first. It is ``played`` if none is better.
        loss: The expected points by which ``best`` beats ``played``. Near the end of a game it is
            the chance of winning that was lost, as the points that are usually worth as much.
        error: The standard error of the loss. It is 0 for a lay-off.
        is_mistake: Whether the loss is at least 2.5 points and three times its error.
    """

    player: int
    hand: int
    move: int
    view: PlayerView = attrs.field(repr=False)
    played: Action
    best: Action
    loss: float
    error: float
    is_mistake: bool


@attrs.frozen(repr=False)
class Review:
    """What :func:`review` found. ``str`` gives a short report, and Jupyter shows it as tables.

    Attributes:
        names: By player.
        decisions: In the order of play.
        left_out: A sentence for each part of the rules that the review could not follow.
    """

    names: tuple[str, ...]
    decisions: tuple[Decision, ...]
    left_out: tuple[str, ...] = ()

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The decisions that were mistakes, worst first."""
        return tuple(sorted((d for d in self.decisions if d.is_mistake), key=lambda d: -d.loss))

    @property
    def mean_loss(self) -> tuple[float | None, ...]:
        """By player, the points lost in a decision. It is ``None`` for one who made none."""
        losses = [[d.loss for d in self._made_by(player)] for player in range(len(self.names))]
        return tuple(statistics.fmean(own) if own else None for own in losses)

    def to_dict(self) -> dict[str, Any]:
        """Return the review as plain JSON values, with moves as text and without the views.

        Examples:
            >>> from ginrummy import arena, bots
            >>> hand = arena.play_hand(gin.deal(seed=7), [bots.greedy_bot] * 2, seed=1)
            >>> list(analysis.review(hand, samples=10).to_dict())
            ['names', 'mean_loss', 'decisions', 'left_out']
        """
        plain = "player", "hand", "move", "loss", "error", "is_mistake"
        return {
            "names": list(self.names),
            "mean_loss": list(self.mean_loss),
            "decisions": [
                {name: getattr(d, name) for name in plain}
                | {"played": str(d.played), "best": str(d.best)}
                for d in self.decisions
            ],
            "left_out": list(self.left_out),
        }

    def __repr__(self) -> str:
        mistakes = counted(len(self.mistakes), "mistake")
        return f"<Review: {counted(len(self.decisions), 'decision')}, {mistakes}>"

    def __str__(self) -> str:
        lines = [columns(self._summary(), "<>>>"), "", self._heading()]
        for d in self.mistakes[:_SHOWN]:
            name = printable(self.names[d.player])
            lines += [
                f"  Hand {d.hand + 1}, move {d.move + 1}: {name} lost {_loss(d)}.",
                *[
                    f"    {label:7} {text}"
                    for label, text in zip(_DETAILS, _details(d), strict=True)
                ],
            ]
        return "\n".join([*lines, *self.left_out])

    def _repr_html_(self) -> str:
        rows = [
            (
                f"{d.hand + 1}",
                f"{d.move + 1}",
                self.names[d.player],
                _loss(d),
                *_details(d),
            )
            for d in self.mistakes[:_SHOWN]
        ]
        heading = "Hand", "Move", "Player", "Loss", *map(str.capitalize, _DETAILS)
        parts = [_table(self._summary()), f"<p>{self._heading()}</p>"]
        parts += [_table([heading, *rows])] if rows else []
        return "".join(parts + [f"<p>{html.escape(note)}</p>" for note in self.left_out])

    def _made_by(self, player: int) -> list[Decision]:
        return [d for d in self.decisions if d.player == player]

    def _summary(self) -> list[tuple[str, ...]]:
        rows: list[tuple[str, ...]] = [("Player", "Decisions", "Mistakes", "Mean loss")]
        for player, (name, loss) in enumerate(zip(self.names, self.mean_loss, strict=True)):
            made = self._made_by(player)
            mistakes = sum(d.is_mistake for d in made)
            rows.append(
                (name, str(len(made)), str(mistakes), "-" if loss is None else f"{loss:.2f}")
            )
        return rows

    def _heading(self) -> str:
        count = len(self.mistakes)
        if count > _SHOWN:
            return f"The worst {_SHOWN} of {count} mistakes:"
        return "Mistakes, worst first:" if count else "No move was clearly a mistake."


def _loss(decision: Decision) -> str:
    if not decision.error:
        return counted(round(decision.loss), "point")
    return f"{decision.loss:.1f} points (error {decision.error:.1f})"


def _details(decision: Decision) -> tuple[str, ...]:
    view, better, played = decision.view, decision.best, decision.played
    table = [f"{view.discards[-1]} on the pile"] if view.discards else []
    table += [f"the opponent took {view.taken[1 - view.seat] or 'nothing'}"]
    table += [f"stock {view.stock_size}"]
    if knock := view.shown[1 - view.seat]:
        table = [f"the opponent showed {knock}"]
    try:
        why = reason(view, better, played)
    except GinRummyError:  # A veto that reads the hidden cards may allow no imagined deal.
        why = NO_PLAIN_REASON
    moves = move_words(view, played), move_words(view, better)
    return str(view.arrangement), ", ".join(table), *moves, why


def _table(rows: Sequence[Sequence[str]]) -> str:
    lines = [
        "".join(f"<{tag}>{html.escape(printable(cell))}</{tag}>" for cell in row)
        for tag, row in zip(["th"] + ["td"] * (len(rows) - 1), rows, strict=True)
    ]
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
