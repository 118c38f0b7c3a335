"""The state of one hand."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import Any, Literal

import attrs

from ginrummy._base.chain import Chain
from ginrummy._base.checks import wrong
from ginrummy._base.outer import ForPydantic
from ginrummy._base.text import columns, counted
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet
from ginrummy._melds.meld import Meld
from ginrummy.rummy._actions import Action
from ginrummy.rummy._ruleset import RuleSet


class Phase(enum.StrEnum):
    """What the player to move must do. Each member equals its name in lower case."""

    DRAW = "draw"
    """Draw a card."""
    DISCARD = "discard"
    """Meld and lay off if they wish, and then discard."""
    OVER = "over"
    """Nothing: the hand can be scored."""


TASKS = {Phase.DRAW: "draw", Phase.DISCARD: "meld, lay off or discard"}


@attrs.frozen
class Event(ForPydantic):
    """One action, as one seat saw it.

    Attributes:
        seat: Who moved.
        kind: What they did.
        card: The card drawn, laid off or thrown. ``None`` for a meld, or if this seat did not see
            it.
        meld: The meld put down, or the one laid off on, without the new card.
    """

    seat: int
    kind: Literal["draw_stock", "draw_discard", "meld", "layoff", "discard"]
    card: Card | None = None
    meld: Meld | None = None

    def __str__(self) -> str:
        cards = " on ".join(str(part) for part in (self.card, self.meld) if part)
        return f"seat {self.seat}: {self.kind.replace('_', ' ')} {cards}".rstrip()


@attrs.frozen(repr=False, kw_only=True)
class HandState:
    """One hand at one moment, with nothing hidden. Show a player a :func:`view` instead.

    :func:`deal` makes the first, and each move makes the next. Two states are equal when
    they have the same deal and the same history.

    Attributes:
        rules: The rules in force.
        dealer: The seat that dealt. The next one moves first.
        scores: The game's scores at the deal, by seat.
        upcard: The card turned up at the deal, wherever it is now.
        turn: The seat to move, or ``None`` when the hand is over.
        phase: What the seat to move must do.
        hands: The cards still held, by seat.
        melds: The melds on the table, oldest first, with all that was laid off on them.
        stock: The stock, top first.
        discards: The discard pile, top last.
        stock_turned: Whether the stock has run out once, and the discards were turned over to
            replace it.
        deck: The 52 cards as they were dealt, top first.
        turns: How many turns have ended with a discard.
        just_taken: The card taken from the discard pile on this turn, if one was.
        has_melded: Whether a meld was put down on this turn.
        can_go_rummy: Whether the seat that drew last had melded and laid off nothing before that
            turn.
    """

    rules: RuleSet
    dealer: int
    scores: tuple[int, ...]
    upcard: Card
    turn: int | None
    phase: Phase = Phase.DRAW
    hands: tuple[CardSet, ...]
    melds: tuple[Meld, ...] = ()
    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    stock_turned: bool = False
    deck: tuple[Card, ...]
    turns: int = 0
    just_taken: Card | None = None
    has_melded: bool = False
    can_go_rummy: bool = False
    _log: Chain[tuple[Action, Event]] = Chain()

    @property
    def is_over(self) -> bool:
        """Whether the hand can be scored."""
        return self.phase is Phase.OVER

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions so far. Each lay-off names its meld."""
        return tuple(action for action, _ in self._log.items())

    @property
    def events(self) -> tuple[Event, ...]:
        """An event for each action, with every card shown."""
        return tuple(event for _, event in self._log.items())

    def __repr__(self) -> str:
        task = whose_turn(self.turn, self.phase)
        return f"<rummy.HandState: {task}, after {counted(len(self.history), 'action')}>"

    def __str__(self) -> str:
        return table_text(self, self.hands, len(self.stock))


def as_state(state: object) -> HandState:
    """Require a state of Basic Rummy."""
    if not isinstance(state, HandState):
        raise wrong("state", "a rummy.HandState, from rummy.deal() or a move", state)
    return state


def held(state: HandState) -> CardSet:
    """Return the cards of the seat to move."""
    return CardSet() if state.turn is None else state.hands[state.turn]


def whose_turn(turn: int | None, phase: Phase) -> str:
    """Say who must do what."""
    return "the hand is over" if turn is None else f"seat {turn} to {TASKS[phase]}"


def table_text(table: Any, hands: Iterable[object], stock: int) -> str:
    """Format a state or a view as text."""
    rows = [(f"  seat {seat}:", str(cards or "none")) for seat, cards in enumerate(hands)]
    rows += [
        ("  melds:", " / ".join(map(str, table.melds)) or "none"),
        ("  discards:", " ".join(map(str, table.discards)) or "none"),
        ("  stock:", counted(stock, "card")),
    ]
    return f"{whose_turn(table.turn, table.phase).capitalize()}.\n{columns(rows, '<<')}"
