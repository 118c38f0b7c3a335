"""What someone who sees neither hand knows."""

from __future__ import annotations

import attrs

from ginrummy._base.outer import ForPydantic, picture
from ginrummy._base.quick import LazyTuple, copier
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet
from ginrummy._cards.marks import from_the_pile
from ginrummy._hand.events import Event, events_seen, retell
from ginrummy._hand.state import OPEN, HandState, Phase, not_a_state, table_text
from ginrummy._melds.meld import Arrangement
from ginrummy._rules.result import HandResult
from ginrummy._rules.ruleset import RuleSet


@attrs.frozen
class PublicView(ForPydantic):
    """All that lies open on the table, and nothing else. :func:`public_view` makes one.

    Attributes:
        hand_sizes: By seat, how many cards it holds.
        known: By seat, what it took from the discard pile and still holds.
        discards: The discard pile, top last.
        stock_size: How many cards the stock has.
        phase: What the seat to move must do.
        turn: The seat to move, or ``None`` when the hand is over.
        dealer: The seat that moves second.
        upcard: The card turned up at the deal, if one was.
        limit_card: The card cut from a second pack, or else the upcard.
        knock_limit: The most deadwood that a knocker may show in this hand.
        scores: By seat, the game's scores at the deal.
        rules: The rules in force.
        knocker: The seat that knocked or declared big gin, if one has.
        shown: By seat: the knocker's cards from the knock on, and both hands after a showdown.
        result: The score, once the hand is over.
        history: An event for each action, with no card that was drawn or thrown face down.
    """

    hand_sizes: tuple[int, int]
    known: tuple[CardSet, CardSet]
    discards: tuple[Card, ...]
    stock_size: int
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

    def __str__(self) -> str:
        hands: dict[str, object] = {}
        for seat, (size, known) in enumerate(zip(self.hand_sizes, self.known, strict=True)):
            hidden = f"{size} cards, with {known}" if known else f"{size} cards"
            hands[f"seat {seat}"] = self.shown[seat] or hidden
        return table_text(self, hands)

    def _repr_svg_(self) -> str:
        return picture("table", self)


LazyTuple(PublicView, "history", lambda view, recipe: retell(None, view, recipe))

_view_of = copier(PublicView, fixed=OPEN.split())


def public_view(state: HandState) -> PublicView:
    """Gather what a spectator knows of a hand. It is safe to send to anyone.

    Examples:
        >>> state = gin.draw(gin.arrange_deal(["", ""], upcard="7h"), "discard")
        >>> print(gin.public_view(state))
        Seat 0 to discard or knock. The knock limit is 10.
          seat 0:   11 cards, with 7h
          seat 1:   10 cards
          discards: none
          stock:    31 cards
    """
    if type(state) is not HandState:
        raise not_a_state(state)
    return _view_of(
        state,
        hand_sizes=tuple(map(len, state.hands)),
        known=tuple(from_the_pile(hand, state._marks) for hand in state.hands),
        stock_size=len(state.stock),
        history=events_seen(state, None),
    )
