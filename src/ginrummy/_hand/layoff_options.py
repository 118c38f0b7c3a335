"""Laying off one card at a time, as a person does."""

from __future__ import annotations

from collections.abc import Iterable

from ginrummy._base.checks import check_sequence, check_type
from ginrummy._base.errors import IllegalActionError
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._hand.state import LAYOFF
from ginrummy._hand.views import PlayerView
from ginrummy._melds.layoffs import cards_that_fit
from ginrummy._melds.meld import Meld, as_meld
from ginrummy._rules.knocking import melds_to_lay_off_on


def layoff_options(
    view: PlayerView, laid: Iterable[tuple[CardLike, CardsLike]] = ()
) -> tuple[tuple[Card, Meld], ...]:
    """List each card that the defender could lay off next, with the meld as it stands.

    ``laid`` has the pairs chosen so far, in order. When the defender is done, give their cards to
    :func:`layoff`. A card that fits two melds comes twice. The list is empty unless the view's
    seat is to lay off.

    Raises:
        IllegalActionError: A pair in ``laid`` was not among the options at its turn.

    Examples:
        >>> hands = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 9h 2c 2d 2s 4s 5s 6s Qh As"]
        >>> state = gin.knock(gin.draw(gin.arrange_deal(hands, upcard="7h"), "discard"), "Qd")
        >>> gin.layoff_options(gin.view(state, 1))
        ((Card('8h'), Meld('5h 6h 7h')),)
        >>> gin.layoff_options(gin.view(state, 1), [("8h", "5h 6h 7h")])
        ((Card('9h'), Meld('5h 6h 7h 8h')),)
    """
    knock = check_type(view, PlayerView, "view").shown[1 - view.seat]
    is_defending = knock is not None and view.phase == LAYOFF
    melds = list(melds_to_lay_off_on(view.rules, knock)) if knock and is_defending else []
    hand = view.hand

    def options() -> list[tuple[Card, Meld]]:
        fits = [cards_that_fit(meld, view.rules.ace) for meld in melds]
        return [(c, m) for c in hand for m, cards in zip(melds, fits, strict=True) if c in cards]

    for pair in check_sequence(laid, "laid", most=52):
        given_card, given_meld = check_sequence(pair, "each pair in laid", 2)
        card, named = Card(given_card), as_meld(given_meld)
        # The meld may be named as it stands, or as the knocker showed it.
        meld = next((m for c, m in options() if c == card and named.cards <= m.cards), None)
        if meld is None:
            raise IllegalActionError(
                f"can't lay off {card} on {named} now. Choose a pair from layoff_options().",
                "does_not_fit",
                cards=card,
                melds=[named],
            )
        melds[melds.index(meld)] = Meld(meld.cards | card)
        hand -= card
    return tuple(options())
