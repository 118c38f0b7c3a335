"""What one seat has seen of a hand."""

from __future__ import annotations

import attrs

from ginrummy._base.outer import ForPydantic, picture
from ginrummy._base.quick import LazyTuple, copier
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet
from ginrummy._cards.marks import (
    DECLINED,
    DISCARDED,
    TAKEN,
    from_the_pile,
    marked,
    never_seen,
    rows_for,
)
from ginrummy._hand.actions import Action
from ginrummy._hand.events import Event, Summary, events_seen, retell, summary_of
from ginrummy._hand.state import OPEN, HandState, Phase, table_text
from ginrummy._melds.meld import Arrangement
from ginrummy._rules.result import HandResult
from ginrummy._rules.ruleset import RuleSet
from ginrummy._rules.solving import arrange


@attrs.frozen
class PlayerView(ForPydantic):
    """All that one seat has seen of a hand, and nothing else. :func:`view` makes one.

    Attributes:
        seat: Whose view it is.
        hand: That seat's cards.
        discards: The discard pile, top last.
        stock_size: How many cards the stock has.
        opponent_known: What the opponent took from the discard pile and still holds.
        unseen: The cards that this seat can't place: in the stock, or dealt or drawn face down.
            A discard that has been shuffled into a new stock is unseen again.
        legal_actions: What this seat may do. It is empty while the seat waits.
        phase: What the seat to move must do.
        turn: The seat to move, or ``None`` when the hand is over.
        dealer: The seat that moves second.
        upcard: The card turned up at the deal, if one was.
        limit_card: The card cut from a second pack, or else the upcard.
        knock_limit: The most deadwood that a knocker may show in this hand.
        scores: By seat, as the game stood at the deal.
        rules: The rules in force.
        knocker: The seat that knocked or declared big gin, if one has.
        shown: By seat: the knocker's cards from the knock on, and both hands after a showdown.
        result: The score, once the hand is over.
        history: An event for each action and each reshuffle. It only grows: a knock card stays
            hidden to the end.
    """

    seat: int
    hand: CardSet
    discards: tuple[Card, ...]
    stock_size: int
    opponent_known: CardSet
    unseen: CardSet
    legal_actions: tuple[Action, ...]
    phase: Phase
    turn: int | None
    dealer: int
    upcard: Card | None
    knock_limit: int
    scores: tuple[int, int]
    rules: RuleSet
    knocker: int | None
    shown: tuple[Arrangement | None, Arrangement | None]
    result: HandResult | None
    history: tuple[Event, ...]
    limit_card: Card | None = attrs.Factory(lambda view: view.upcard, takes_self=True)

    @property
    def _summary(self) -> Summary:
        return _HISTORY.recipe(self) or summary_of(self)

    def _pile_marks(self) -> tuple[int, int, int, int]:
        """Return the masks that an environment reads at each step, without making sets."""
        return rows_for(self.seat, (_HISTORY.recipe(self) or summary_of(self)).marks)

    @property
    def turns(self) -> int:
        """How many turns have ended with a discard."""
        return self._summary.turns

    @property
    def just_taken(self) -> Card | None:
        """The card that the seat to move has taken from the discard pile on this turn, if any."""
        return self._summary.just_taken

    @property
    def must_knock(self) -> bool:
        """Whether a player who takes the top discard, or has just taken it, must knock."""
        return self._summary.must_knock

    @property
    def is_over(self) -> bool:
        """Whether the hand can be scored."""
        return self.turn is None

    @property
    def discarded(self) -> tuple[CardSet, CardSet]:
        """By seat, all the cards that it has thrown face up."""
        return marked(self._summary.marks, DISCARDED)

    @property
    def taken(self) -> tuple[CardSet, CardSet]:
        """By seat, all the cards that it has taken from the discard pile."""
        return marked(self._summary.marks, TAKEN)

    @property
    def declined(self) -> tuple[CardSet, CardSet]:
        """By seat, each top discard that it left on the pile, whether or not it could take it."""
        return marked(self._summary.marks, DECLINED)

    @property
    def arrangement(self) -> Arrangement:
        """This seat's cards in their best melds, with the deadwood that is left."""
        return arrange(self.hand, self.rules)

    @property
    def draws_left(self) -> int:
        """How many more cards may be drawn from the stock before only the wall is left."""
        return self.stock_size - self.rules.wall_size

    @property
    def opponent_size(self) -> int:
        """How many cards the opponent holds."""
        face_down = self.knocker is not None and any(e.kind == "knock" for e in self.history[-2:])
        return 52 - len(self.hand) - len(self.discards) - self.stock_size - face_down

    def __str__(self) -> str:
        known = f", with {self.opponent_known}" if self.opponent_known else ""
        opponent = self.shown[1 - self.seat] or f"{self.opponent_size} cards{known}"
        own = self.shown[self.seat] or self.hand
        return table_text(self, {f"seat {self.seat}": own, "opponent": opponent})

    def _repr_svg_(self) -> str:
        return picture("table", self)


_HISTORY = LazyTuple(PlayerView, "history", lambda view, recipe: retell(view.seat, view, recipe))

_view_of = copier(PlayerView, fixed=OPEN.split())


def observe(state: HandState, seat: int, legal_actions: tuple[Action, ...] = ()) -> PlayerView:
    """Gather what a seat has seen."""
    hand, opponent = state.hands[seat], 1 - seat
    unseen = never_seen(hand, state._marks)
    if state.shown[opponent] is not None:
        unseen -= state.hands[opponent]
    if state.knocker == seat and state.knock_card is not None:
        unseen -= state.knock_card
    return _view_of(
        state,
        seat=seat,
        hand=hand,
        stock_size=len(state.stock),
        opponent_known=from_the_pile(state.hands[opponent], state._marks),
        unseen=unseen,
        legal_actions=legal_actions,
        history=events_seen(state, seat),
    )
