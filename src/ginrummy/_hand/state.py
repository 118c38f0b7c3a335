"""The state of one hand."""

import enum
from typing import Any, NoReturn

import attrs

from ginrummy._base.chain import Link, unwind, wind
from ginrummy._base.checks import wrong
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.quick import copier
from ginrummy._base.text import TASKS, counted
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet
from ginrummy._cards.marks import Marks
from ginrummy._hand.actions import Action
from ginrummy._melds.meld import Arrangement
from ginrummy._rules.result import HandResult
from ginrummy._rules.ruleset import RuleSet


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


# Python 3.11 is slow to read `Phase.DRAW`, so the rules use these names.
OFFER, DRAW, DISCARD, LAST_CHANCE, LAYOFF, OVER = Phase


@attrs.frozen(init=False, eq=False, repr=False, kw_only=True, weakref_slot=False)
class HandState:
    """One hand at one moment, with nothing hidden. Show a player a :func:`view` instead.

    :func:`deal` makes the first state, and each move makes the next. Two states are equal when
    they have the same deal and the same history.

    Attributes:
        rules: The rules in force.
        deck: The 52 cards as they were dealt, top first.
        new_stocks: The orders that the deal was given for its reshuffles. Usually there are none.
        dealer: The seat that moves second.
        scores: By seat, the game's scores at the deal.
        upcard: The card turned up at the deal, wherever it is now. ``None`` if none was.
        limit_card: The card that may set the limit and the multiplier: the one cut from a second
            pack, or else the upcard.
        knock_limit: The most deadwood that a knocker may show in this hand.
        hands: The cards by seat. Those that were melded or laid off stay here.
        stock: The stock, top first.
        discards: The discard pile, top last.
        turn: The seat to move, or ``None`` when the hand is over.
        phase: What that seat must do.
        just_taken: The card that it has taken from the discard pile on this turn, if it has.
        must_knock: Whether a player who takes the top discard, or has just taken it, must knock.
        turns: How many turns have ended with a discard.
        knocker: The seat that knocked or declared big gin, if one has.
        knock_card: The card thrown to knock. It is face down, so it is not among the
            :attr:`discards`.
        shown: By seat: the knocker's cards from the knock on, and both hands after a showdown.
        result: The score, once the hand is over.

    Raises:
        GinRummyError: It is called directly, which could make an invalid state.
    """

    rules: RuleSet
    deck: tuple[Card, ...]
    new_stocks: tuple[tuple[Card, ...], ...] = ()
    dealer: int
    scores: tuple[int, int]
    upcard: Card | None
    limit_card: Card | None
    knock_limit: int

    hands: tuple[CardSet, CardSet]
    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    turn: int | None
    phase: Phase
    just_taken: Card | None = None
    must_knock: bool = False
    turns: int = 0

    knocker: int | None = None
    knock_card: Card | None = None
    shown: tuple[Arrangement | None, Arrangement | None] = (None, None)
    result: HandResult | None = None

    _is_last_chance: bool = False  # From the offer of the last discard, to the end of the hand.
    _history: Link[Action] = None  # The actions, as a linked list that states share.
    _drawn: tuple[tuple[Card, ...], ...] = ((), ())  # By seat, its cards from the stock.
    _reshuffles: tuple[int, ...] = ()  # The turns after which a new stock was made.
    _marks: Marks  # What each seat has done with the discards, kept for the views.

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise GinRummyError("a HandState comes from deal(), arrange_deal() or a move.")

    @property
    def is_over(self) -> bool:
        """Whether the hand can be scored."""
        return self.phase is OVER

    @property
    def mover(self) -> int:
        """The seat to move. It raises an :class:`IllegalActionError` when the hand is over."""
        if self.turn is None:
            raise IllegalActionError("nobody is to move: the hand is over. Score it.", "hand_over")
        return self.turn

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions so far, with every choice filled in."""
        return unwind(self._history)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HandState):
            return NotImplemented
        return deal_of(self) == deal_of(other) and self.history == other.history

    def __hash__(self) -> int:
        return hash((deal_of(self), self.history))

    def __reduce__(self) -> tuple[object, ...]:
        fields = {field.alias: getattr(self, field.name) for field in attrs.fields(HandState)}
        # The history's links are nested too deeply to pickle.
        return _unpickle, (fields | {"history": self.history},)

    def __repr__(self) -> str:
        task = whose_turn(self.turn, self.phase)
        return f"<HandState: {task}, after {counted(len(self.history), 'action')}>"

    def __str__(self) -> str:
        return table_text(self, {f"seat {seat}": cards for seat, cards in enumerate(self.hands)})


OPEN = "rules dealer scores upcard limit_card knock_limit discards turn phase knocker shown result"
"""The fields that lie open on the table. Every view shares them with its state."""

_DEAL = "rules deck new_stocks dealer scores upcard limit_card knock_limit"
evolve = copier(HandState, fixed=_DEAL.split())
"""Return a copy of a state, with some fields changed. Those of the deal never are."""


def new_state(**fields: Any) -> HandState:
    """Make a state from fields that are known to agree."""
    state = object.__new__(HandState)
    state.__attrs_init__(**fields)
    return state


def _unpickle(fields: dict[str, Any]) -> HandState:
    return new_state(**fields | {"history": wind(fields["history"])})


def deal_of(state: HandState) -> tuple[object, ...]:
    """Return what tells one deal from another."""
    return state.deck, state.new_stocks, state.dealer, state.scores, state.limit_card, state.rules


def not_a_state(value: object) -> GinRummyError:
    """Make the error for a first argument of the wrong type."""
    return wrong("state", "a HandState, from deal() or a move", value)


def whose_turn(turn: int | None, phase: Phase) -> str:
    """Say who must do what."""
    return "the hand is over" if turn is None else f"seat {turn} to {TASKS[phase]}"


def table_text(table: Any, hands: dict[str, object]) -> str:
    """Describe a state or a view, given what to print for each hand."""
    stock = len(table.stock) if isinstance(table, HandState) else table.stock_size
    piles = {"discards": " ".join(map(str, table.discards)) or "none", "stock": f"{stock} cards"}
    if table.rules.limit_from == "second_pack":
        piles["cut card"] = str(table.limit_card)
    task = whose_turn(table.turn, table.phase).capitalize()
    rows = [f"  {name + ':':9} {cards}" for name, cards in (hands | piles).items()]
    return "\n".join([f"{task}. The knock limit is {table.knock_limit}.", *rows])
