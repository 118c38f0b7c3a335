"""What one seat has seen of a hand."""

import functools
from typing import Literal

import attrs

from ginrummy._base.outer import ForPydantic, picture
from ginrummy._cards.card import CARDS, Card
from ginrummy._cards.cardset import CardSet, card_set
from ginrummy._cards.masks import ALL
from ginrummy._hand.actions import Action, BigGin, Discard, Draw, Knock, Pass
from ginrummy._hand.dealing import stock_start
from ginrummy._hand.state import HandState, Phase, whose_turn
from ginrummy._hand.steps import WALL
from ginrummy._melds.meld import Arrangement
from ginrummy._rules.result import HandResult
from ginrummy._rules.ruleset import RuleSet
from ginrummy._rules.scoring import by_seat
from ginrummy._rules.solving import arrange

Kind = Literal["pass", "draw_stock", "draw_discard", "discard", "knock", "big_gin", "layoff"]


@attrs.frozen
class Event(ForPydantic):
    """One action, as one seat saw it."""

    seat: int
    """Who moved."""
    kind: Kind
    """What they did."""
    card: Card | None = None
    """The card drawn or thrown. ``None`` if there was none, or this seat did not see it."""

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.kind.replace('_', ' ')} {self.card or ''}".rstrip()


@attrs.frozen
class PlayerView(ForPydantic):
    """All that one seat has seen of a hand, and nothing else. :func:`view` makes one."""

    seat: int
    """Whose view it is."""
    hand: CardSet
    """That seat's cards."""
    discards: tuple[Card, ...]
    """The discard pile, top last."""
    stock_size: int
    """How many cards the stock has."""
    opponent_known: CardSet
    """What the opponent took from the discard pile and still holds."""
    unseen: CardSet
    """The cards that this seat has never seen: in the stock, or dealt or drawn face down."""
    legal_actions: tuple[Action, ...]
    """What this seat may do. It is empty while the seat waits."""
    phase: Phase
    """What the seat to move must do."""
    turn: int | None
    """The seat to move, or ``None`` when the hand is over."""
    dealer: int
    """The seat that moves second."""
    upcard: Card | None
    """The card turned up at the deal, if one was."""
    knock_limit: int
    """The most deadwood that a knocker may show in this hand."""
    scores: tuple[int, int]
    """By seat, as the game stood at the deal."""
    rules: RuleSet
    """The rules in force."""
    knocker: int | None
    """The seat that knocked or declared big gin, if one has."""
    shown: tuple[Arrangement | None, Arrangement | None]
    """By seat: the knocker's cards from the knock on, and the defender's after the lay-off."""
    result: HandResult | None
    """The score, once the hand is over."""
    history: tuple[Event, ...]
    """An event for each action. It only grows: a knock card stays hidden to the end."""

    @property
    def arrangement(self) -> Arrangement:
        """This seat's cards in their best melds, with the deadwood that is left."""
        return arrange(self.hand, self.rules)

    @property
    def draws_left(self) -> int:
        """How many more cards may be drawn from the stock. The last two never are."""
        return self.stock_size - (52 - WALL)

    @property
    def opponent_size(self) -> int:
        """How many cards the opponent holds."""
        face_down = any(event.kind == "knock" for event in self.history[-2:])
        return 52 - len(self.hand) - len(self.discards) - self.stock_size - face_down

    def __str__(self) -> str:
        known = f", with {self.opponent_known}" if self.opponent_known else ""
        opponent = self.shown[1 - self.seat] or f"{self.opponent_size} cards{known}"
        task = whose_turn(self.turn, self.phase).capitalize()
        rows = [
            f"{task}. The knock limit is {self.knock_limit}.",
            f"  seat {self.seat}:   {self.shown[self.seat] or self.hand}",
            f"  opponent: {opponent}",
            f"  discards: {' '.join(map(str, self.discards)) or 'none'}",
            f"  stock:    {self.stock_size} cards",
        ]
        return "\n".join(rows)

    def _repr_svg_(self) -> str:
        return picture("table", self)


def observe(state: HandState, seat: int, legal_actions: tuple[Action, ...] = ()) -> PlayerView:
    """Gather what a seat has seen."""
    deal, ending = state._deal, state._ending
    hand, theirs = (
        (state._held, state._other) if seat == state._seat else (state._other, state._held)
    )
    history, face_up = _witness(state, seat)
    seen = hand | face_up
    shown: tuple[Arrangement | None, Arrangement | None] = (None, None)
    if ending.knocker is not None:
        shown = by_seat(ending.knocker, ending.shown, None)
        if ending.result is not None:
            shown = ending.result.arrangements or shown
        if shown[1 - seat] is not None:
            seen |= theirs
        if ending.knocker == seat and ending.knock_card is not None:
            seen |= 1 << ending.knock_card.index
    return PlayerView(
        seat=seat,
        hand=card_set(hand),
        discards=state.discards,
        stock_size=52 - state._top,
        opponent_known=card_set(theirs & face_up),
        unseen=card_set(ALL ^ seen),
        legal_actions=legal_actions,
        phase=state._phase,
        turn=state.turn,
        dealer=deal.dealer,
        upcard=deal.upcard,
        knock_limit=deal.knock_limit,
        scores=deal.scores,
        rules=deal.rules,
        knocker=ending.knocker,
        shown=shown,
        result=ending.result,
        history=history,
    )


def _witness(state: HandState, seat: int) -> tuple[tuple[Event, ...], int]:
    """Retell the history for a seat. Also find the cards that have ever lain face up."""
    deal = state._deal
    mover, top = 1 - deal.dealer, stock_start(deal.rules)
    on_pile = None if deal.upcard is None else deal.upcard.index
    face_up = 0 if on_pile is None else 1 << on_pile
    events = []
    for action in state.history:
        if type(action) is Draw:
            if action.pile == "discard":
                events.append(_event(mover, "draw_discard", on_pile))
            else:
                events.append(
                    _event(mover, "draw_stock", deal.deck[top].index if mover == seat else None)
                )
                top += 1
            continue
        if type(action) is Discard:
            on_pile = action.card.index
            face_up |= 1 << on_pile
            events.append(_event(mover, "discard", on_pile))
        elif type(action) is Knock:
            events.append(_event(mover, "knock", action.card.index if mover == seat else None))
        else:
            events.append(_event(mover, _CARDLESS.get(type(action), "layoff"), None))
        mover = 1 - mover
    return tuple(events), face_up


_CARDLESS: dict[type, Kind] = {Pass: "pass", BigGin: "big_gin"}


@functools.cache  # There are only a few hundred different events.
def _event(seat: int, kind: Kind, index: int | None) -> Event:
    return Event(seat, kind, None if index is None else CARDS[index])
