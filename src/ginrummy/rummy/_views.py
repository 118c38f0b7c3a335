"""What one seat has seen of a hand."""

from __future__ import annotations

import attrs

from ginrummy._base.checks import check_int
from ginrummy._base.outer import ForPydantic
from ginrummy._base.text import counted
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import DECK, CardSet, card_set
from ginrummy._melds.meld import Meld, melded
from ginrummy.rummy._actions import Action
from ginrummy.rummy._legality import legal_actions
from ginrummy.rummy._result import HandResult, score
from ginrummy.rummy._ruleset import RuleSet
from ginrummy.rummy._state import Event, HandState, Phase, as_state, table_text


@attrs.frozen(kw_only=True)
class PlayerView(ForPydantic):
    """All that one seat has seen of a hand, and nothing else. :func:`view` makes one.

    Attributes:
        seat: Whose view it is.
        hand: That seat's cards.
        melds: The melds on the table, oldest first.
        discards: The discard pile, top last.
        stock_size: How many cards the stock has.
        stock_turned: Whether the stock has run out once. The next time cancels the hand.
        hand_sizes: By seat, how many cards are held.
        known: By seat, the cards that everyone knows it holds: those taken from the discard pile
            and kept, or all of them once a player has gone out.
        unseen: The cards that this seat has never seen.
        legal_actions: What this seat may do. It is empty while the seat waits.
        phase: What the seat to move must do.
        turn: The seat to move, or ``None`` when the hand is over.
        dealer: The seat that dealt.
        upcard: The card turned up at the deal.
        scores: The game's scores at the deal, by seat.
        rules: The rules in force.
        result: The score, once the hand is over.
        history: An event for each action. Later views only add to it.
    """

    seat: int
    hand: CardSet
    melds: tuple[Meld, ...]
    discards: tuple[Card, ...]
    stock_size: int
    stock_turned: bool
    hand_sizes: tuple[int, ...]
    known: tuple[CardSet, ...]
    unseen: CardSet
    legal_actions: tuple[Action, ...]
    phase: Phase
    turn: int | None
    dealer: int
    upcard: Card
    scores: tuple[int, ...]
    rules: RuleSet
    result: HandResult | None
    history: tuple[Event, ...]

    def __str__(self) -> str:
        return table_text(self, map(self._cards_text, range(len(self.known))), self.stock_size)

    def _cards_text(self, seat: int) -> str:
        known, size = self.hand if seat == self.seat else self.known[seat], self.hand_sizes[seat]
        if len(known) == size:
            return str(known)
        return counted(size, "card") + (f", with {known}" if known else "")


def view(state: HandState, seat: int) -> PlayerView:
    """Return all that a seat has seen, and nothing else. It is safe to send to that player.

    Raises:
        GinRummyError: There is no such seat.

    Examples:
        >>> state = rummy.draw(rummy.arrange_deal(["", ""], upcard="7h"), "discard")
        >>> waiting = rummy.view(state, 1)
        >>> waiting.hand_sizes, waiting.known[0], waiting.legal_actions
        ((8, 7), CardSet('7h'), ())
    """
    seat = check_int(seat, "seat", 0, as_state(state).rules.players - 1)
    face_up, taken = 1 << state.upcard.index | melded(state.melds), 0
    history = []
    for event in state.events:
        card = 0 if event.card is None else 1 << event.card.index
        if event.kind == "draw_discard":
            taken |= card
        elif event.kind == "discard":
            face_up, taken = face_up | card, taken & ~card
        hidden = event.kind == "draw_stock" and event.seat != seat
        history.append(Event(event.seat, event.kind) if hidden else event)

    someone_is_out = not all(state.hands)
    known = state.hands if someone_is_out else tuple(h & card_set(taken) for h in state.hands)
    seen = state.hands[seat].mask | face_up | sum(cards.mask for cards in known)
    return PlayerView(
        seat=seat,
        hand=state.hands[seat],
        melds=state.melds,
        discards=state.discards,
        stock_size=len(state.stock),
        stock_turned=state.stock_turned,
        hand_sizes=tuple(map(len, state.hands)),
        known=known,
        unseen=DECK - card_set(seen),
        legal_actions=legal_actions(state) if seat == state.turn else (),
        phase=state.phase,
        turn=state.turn,
        dealer=state.dealer,
        upcard=state.upcard,
        scores=state.scores,
        rules=state.rules,
        result=score(state) if state.is_over else None,
        history=tuple(history),
    )
