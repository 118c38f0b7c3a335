"""The state of one hand."""

import enum
import inspect
from typing import Any, NamedTuple, NoReturn

import attrs

from ginrummy._base.chain import Link, unwind, wind
from ginrummy._base.checks import wrong
from ginrummy._base.errors import GinRummyError
from ginrummy._base.text import counted
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet, card_set
from ginrummy._hand.actions import Action
from ginrummy._melds.meld import Arrangement
from ginrummy._melds.solver import Solver
from ginrummy._rules.result import HandResult
from ginrummy._rules.ruleset import RuleSet
from ginrummy._rules.scoring import by_seat


class Phase(enum.StrEnum):
    """What the player to move must do. Each member equals its name in lower case."""

    OFFER = "offer"
    """Take the first upcard, or pass."""
    DRAW = "draw"
    """Draw a card."""
    DISCARD = "discard"
    """Discard, knock or declare big gin."""
    LAST_CHANCE = "last_chance"
    """Take the last discard in order to knock, or pass."""
    LAYOFF = "layoff"
    """Answer the knock."""
    OVER = "over"
    """Nothing: the hand can be scored."""


@attrs.frozen
class Deal:
    """All that stays the same through a hand. Its states share one."""

    rules: RuleSet
    dealer: int
    deck: tuple[Card, ...]
    scores: tuple[int, int]
    upcard: Card | None
    knock_limit: int
    # The rest follows from the rules, and is kept at hand for speed.
    solver: Solver = attrs.field(eq=False)
    has_veto: bool = attrs.field(eq=False)
    knock_reach: int = attrs.field(eq=False)
    """The most deadwood that one discard could bring down to the limit."""


class Ending(NamedTuple):
    """What a knock or a cancellation put on the table."""

    knocker: int | None = None
    knock_card: Card | None = None
    shown: Arrangement | None = None
    result: HandResult | None = None


@attrs.define(init=False, eq=False, repr=False, weakref_slot=False)
class Draft:
    """A state's fields, before a change of class freezes them.

    Setting a frozen class's fields one by one would take a third of a move's time.
    """

    _deal: Deal
    _log: "Link[Action]"
    _phase: Phase
    _seat: int
    """The seat to move. Once the hand is over, the one whose turn it would be."""
    _held: int
    """That seat's cards."""
    _other: int
    """Its opponent's cards."""
    _top: int
    """Where in the deck the stock starts."""
    _pile: "Link[Card]"
    _turns: int
    """How many discards there have been."""
    _throwable: int
    """The cards that the mover may throw now, face up or face down."""
    _discardable: int
    """Those of them that may be thrown face up."""
    _bound: bool
    """Whether the top discard may be taken, or was just taken, only to knock."""
    _ending: Ending


@attrs.frozen(init=False, eq=False, repr=False, weakref_slot=False)
class HandState(Draft):
    """One hand at one moment, with nothing hidden. Show a player a :func:`view` instead.

    :func:`deal` makes the first, and each move makes the next. Two states are equal when
    they have the same deal and the same history.

    Raises:
        GinRummyError: It is called directly, which could make an invalid state.
    """

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise GinRummyError("a HandState comes from deal(), arrange_deal() or a move.")

    @property
    def rules(self) -> RuleSet:
        """The rules in force."""
        return self._deal.rules

    @property
    def deck(self) -> tuple[Card, ...]:
        """The 52 cards as they were dealt, top first."""
        return self._deal.deck

    @property
    def dealer(self) -> int:
        """The seat that moves second."""
        return self._deal.dealer

    @property
    def turn(self) -> int | None:
        """The seat to move, or ``None`` when the hand is over."""
        return None if self._phase is OVER else self._seat

    @property
    def phase(self) -> Phase:
        """What that seat must do."""
        return self._phase

    @property
    def is_over(self) -> bool:
        """Whether the hand can be scored."""
        return self._phase is OVER

    @property
    def hands(self) -> tuple[CardSet, CardSet]:
        """The cards by seat. Those that were melded or laid off stay here."""
        return by_seat(self._seat, card_set(self._held), card_set(self._other))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, top first."""
        return self._deal.deck[self._top :]

    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, top last."""
        return unwind(self._pile)

    @property
    def upcard(self) -> Card | None:
        """The card turned up at the deal, wherever it is now. ``None`` if none was."""
        return self._deal.upcard

    @property
    def knock_limit(self) -> int:
        """The most deadwood that a knocker may show in this hand."""
        return self._deal.knock_limit

    @property
    def scores(self) -> tuple[int, int]:
        """By seat, as the game stood at the deal."""
        return self._deal.scores

    @property
    def knocker(self) -> int | None:
        """The seat that knocked or declared big gin, if one has."""
        return self._ending.knocker

    @property
    def knock_card(self) -> Card | None:
        """The card thrown to knock. It is face down, so not among the :attr:`discards`."""
        return self._ending.knock_card

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions so far, with every choice filled in."""
        return unwind(self._log)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HandState):
            return NotImplemented
        return self._deal == other._deal and self.history == other.history

    def __hash__(self) -> int:
        return hash((self._deal, self.history))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (parts_of(self) | {"log": self.history, "pile": self.discards},)

    def __repr__(self) -> str:
        return f"<HandState: {self._summary()}, after {counted(len(self.history), 'action')}>"

    def __str__(self) -> str:
        rows = [f"{self._summary().capitalize()}. The knock limit is {self.knock_limit}."]
        rows += [f"  seat {seat}:   {cards}" for seat, cards in enumerate(self.hands)]
        rows.append(f"  discards: {' '.join(map(str, self.discards)) or 'none'}")
        rows.append(f"  stock:    {len(self.stock)} cards")
        return "\n".join(rows)

    def _summary(self) -> str:
        return whose_turn(self.turn, self._phase)


# Reading a member off an enum is slow in Python 3.11.
OFFER, DRAW, DISCARD, LAST_CHANCE, LAYOFF, OVER = Phase

TASKS = {
    OFFER: "take the upcard or pass",
    DRAW: "draw",
    DISCARD: "discard or knock",
    LAST_CHANCE: "take the last discard to knock, or pass",
    LAYOFF: "lay off",
}


def whose_turn(turn: int | None, phase: Phase) -> str:
    """Say who must do what."""
    return "the hand is over" if turn is None else f"seat {turn} to {TASKS[phase]}"


_IN_PLAY = Ending()


def make_state(
    deal: Deal,
    log: "Link[Action]",
    phase: Phase,
    seat: int,
    held: int,
    other: int,
    top: int,
    pile: "Link[Card]",
    turns: int = 0,
    throwable: int = 0,
    discardable: int = 0,
    bound: bool = False,
    ending: Ending = _IN_PLAY,
) -> HandState:
    """Fill in a draft, and freeze it in place."""
    s = Draft()
    s._deal = deal
    s._log = log
    s._phase = phase
    s._seat = seat
    s._held = held
    s._other = other
    s._top = top
    s._pile = pile
    s._turns = turns
    s._throwable = throwable
    s._discardable = discardable
    s._bound = bound
    s._ending = ending
    s.__class__ = HandState
    return s  # type: ignore[return-value]


def parts_of(state: HandState) -> dict[str, Any]:
    """List the arguments with which `make_state` makes this state again."""
    names = inspect.signature(make_state).parameters
    return {name: getattr(state, f"_{name}") for name in names}


def not_a_state(value: object) -> GinRummyError:
    """Make the error for a first argument of the wrong type."""
    return wrong("state", "a HandState, from deal() or a move", value)


def _restore(fields: dict[str, Any]) -> HandState:
    log, pile = wind(fields.pop("log")), wind(fields.pop("pile"))
    return make_state(log=log, pile=pile, **fields)
