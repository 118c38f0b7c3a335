"""The two baseline bots. Published win rates depend on their playing exactly like this."""

from __future__ import annotations

import itertools
import random

from ginrummy import Action, BigGin, Card, CardSet, Discard, Knock, Phase, PlayerView
from ginrummy._melds.solver import solver_of
from ginrummy._search.layouts import links_for
from ginrummy._search.turn import TAKE, check_turn


def random_bot(view: PlayerView, rng: random.Random) -> Action:
    """Choose uniformly among the legal moves.

    Raises:
        IllegalActionError: It is not this seat's move.

    Examples:
        >>> import random
        >>> view = gin.view(gin.deal(), 0)
        >>> bots.random_bot(view, random.Random()) in view.legal_actions
        True
    """
    moves = check_turn(view, rng)
    return rng.choice(moves)


def greedy_bot(view: PlayerView, rng: random.Random) -> Action:
    """Play as the baseline of the EAAI 2021 challenge does.

    It takes the top discard only if that card would be in some meld, and does not throw it
    back. It discards at random among the cards that leave the least deadwood, but never
    draws and discards the same two cards twice in a hand. It knocks as soon as it can.
    Where the rules leave it no such move, it makes the nearest.

    Raises:
        IllegalActionError: It is not this seat's move.

    Examples:
        >>> import random
        >>> state = gin.arrange_deal(["7h 8h", ""], upcard="9h")
        >>> bots.greedy_bot(gin.view(state, 0), random.Random())
        Draw(pile='discard')
    """
    moves = check_turn(view, rng)
    if len(moves) == 1:
        return moves[0]
    if view.phase is not Phase.DISCARD:
        links = links_for(solver_of(view.rules))
        return TAKE if links.in_meld(view.discards[-1].index, view.hand.mask) else moves[0]
    if moves[-1] == BigGin():
        return BigGin()

    # The knocks are listed last, so a card that can knock does.
    throws = {move.card: move for move in moves if isinstance(move, Discard | Knock)}
    cards = list(CardSet(throws.keys() - _cards_to_keep(view) or throws.keys()))
    deadwood, hand = solver_of(view.rules).deadwood, view.hand.mask
    leaves = [deadwood(hand ^ 1 << card.index) for card in cards]
    least = min(leaves)
    return throws[rng.choice([c for c, left in zip(cards, leaves, strict=True) if left == least])]


def _cards_to_keep(view: PlayerView) -> set[Card | None]:
    """Find the card just taken from the pile, and each that was swapped with the drawn card."""
    mine = [event for event in view.history if event.seat == view.seat]
    if not mine:  # The 11-card start has no draw.
        return set()
    drawn = mine[-1].card
    keep = {drawn} if mine[-1].kind == "draw_discard" else set()
    for draw, throw in itertools.pairwise(mine):
        if throw.kind == "discard" and drawn in (draw.card, throw.card):
            keep.add(throw.card if drawn == draw.card else draw.card)
    return keep
