"""The cards that a seat can't see: which would help, and where they are likely to be."""

from __future__ import annotations

import collections
import itertools
import random
from collections.abc import Mapping

import ginrummy as gin
from ginrummy import Card, CardLike, CardSet, GinRummyError, HandState, PlayerView
from ginrummy._base.checks import check_type
from ginrummy._cards.cardmap import CardMap
from ginrummy._cards.masks import indices
from ginrummy._melds.solver import solver_of
from ginrummy._search.opponent import likely_state
from ginrummy._search.reading import behaviour_in
from ginrummy.analysis._histories import imagine
from ginrummy.analysis._knowledge import Knowledge
from ginrummy.analysis._position import Position

_EVEN_SHARE = 0.03  # Of each chance, so that no card is ruled out by luck.


def outs(view: PlayerView | Position, *, discard: CardLike | None = None) -> Mapping[Card, int]:
    """Map each unseen card to the least deadwood that drawing it allows, least first.

    That is the deadwood after the best discard, which may be of the card drawn, or 0 where the
    rules have big gin and every card would meld. It is exact.

    Args:
        view: What the seat has seen.
        discard: For a seat that has drawn, the card that it would throw first. By default, the
            answer for each unseen card is that of the legal discard that suits it best.

    Raises:
        GinRummyError: ``discard`` is not a card that the seat could throw now.

    Examples:
        >>> state = gin.arrange_deal(["Ac 2c 3c 9d 9h 9s Jd Qd 4h 5s", ""], upcard="8c", seed=1)
        >>> found = analysis.outs(gin.view(state, 0))
        >>> found["Kd"], found["9c"], found["Kh"]
        (4, 19, 29)
    """
    known = Knowledge(view)
    view, hand, solver = known.view, view.hand, solver_of(view.rules)
    throws = [m.card for m in view.legal_actions if isinstance(m, gin.Discard | gin.Knock)]
    if discard is not None:
        if Card(discard) not in throws:
            could = f"Choose from {CardSet(set(throws))}" if throws else "Leave it out"
            raise GinRummyError(
                f"discard: seat {view.seat} can't throw {Card(discard)} now. {could}.",
                card=str(Card(discard)),
            )
        throws = [Card(discard)]
    kept = {hand.mask}
    if len(hand) > view.rules.hand_size:
        kept = {(hand - card).mask for card in throws or hand}

    def least(drawn: int) -> int:
        if view.rules.big_gin_bonus is not None and not solver.deadwood(drawn):
            return 0
        return solver.best_discard(drawn)[1]

    found = {card: min(least(mask | 1 << card.index) for mask in kept) for card in known.unseen}
    return CardMap(sorted(found.items(), key=lambda item: item[1]))


def opponent_cards(view: PlayerView | Position) -> Mapping[Card, float]:
    """Map each of the 52 cards to the chance that the opponent holds it, likeliest first.

    The chances add up to the size of the opponent's hand. They come from what the opponent
    took, passed and threw, and the same view always gives the same ones.

    Examples:
        >>> state = gin.draw(gin.arrange_deal(["Kc", ""], upcard="7s", seed=1), "discard")
        >>> chances = analysis.opponent_cards(gin.view(gin.discard(state, "Kc"), 1))
        >>> chances["7s"], chances["Kc"], round(sum(chances.values()))
        (1.0, 0.0, 10)
    """
    knowledge, chances = Knowledge(view), dict[int, float]()
    known, unseen = _known_cards(knowledge.view), knowledge.unseen
    if knowledge.view.opponent_size > len(known):
        hands = knowledge.opponent_hands
        held = collections.Counter(itertools.chain.from_iterable(map(indices, hands)))
        # A reshuffle tells how many of each kind the opponent can hold, so they are not mixed.
        kinds = [cards for cards, _ in behaviour_in(knowledge.view).shuffled]
        for kind in map(indices, [*kinds, unseen.mask - sum(kinds)]):
            even = _EVEN_SHARE * sum([held[card] for card in kind]) / max(1, len(kind))
            chances |= {card: (even + (1 - _EVEN_SHARE) * held[card]) / len(hands) for card in kind}
    found = {card: chances.get(card.index, float(card in known)) for card in gin.DECK}
    return CardMap(sorted(found.items(), key=lambda item: -item[1]))


def sample(view: PlayerView | Position, rng: random.Random) -> HandState:
    """Make a full state that the view's seat can't tell from the true one, and that is like it.

    :func:`~ginrummy.sample_state` deals the unseen cards evenly, and so gives the opponent far
    too poor a hand. This gives them melds and low cards, as their moves so far suggest.

    For a :class:`Position` the history is made up, afresh each time.

    Raises:
        GinRummyError: No deal was found that allows the opponent's moves, as for
            :func:`~ginrummy.sample_state`.

    Examples:
        >>> import random
        >>> mine = gin.view(gin.deal(seed=7), 0)
        >>> gin.view(analysis.sample(mine, random.Random(1)), 0) == mine
        True
    """
    if isinstance(view, Position):
        view = imagine(view, check_type(rng, random.Random, "rng"))
    return likely_state(Knowledge(view).view, rng)


def _known_cards(view: PlayerView) -> CardSet:
    shown = view.shown[1 - view.seat]
    if shown is None:
        return view.opponent_known
    layoffs = view.result.layoffs if view.result and view.knocker == view.seat else ()
    return shown.cards | [card for card, _ in layoffs]
