"""Laying cards off on melds, and the best defence against a knock."""

from collections.abc import Sequence
from typing import TypeAlias

from ginrummy._base.errors import IllegalActionError
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet, card_set, cards_in
from ginrummy._cards.masks import spell
from ginrummy._melds.arranging import best_melds, laid_out
from ginrummy._melds.meld import Arrangement, Meld, check_held, check_melds, melded
from ginrummy._melds.shapes import Ace, extenders
from ginrummy._melds.solver import Solver

Layoffs: TypeAlias = tuple[tuple[Card, Meld], ...]


def cards_that_fit(meld: Meld, ace: Ace) -> CardSet:
    """Return the cards that could each be laid off on a meld."""
    return card_set(extenders(meld.cards.mask, ace))


def ways_to_lay_off(cards: int, targets: Sequence[Meld], ace: Ace) -> dict[int, Layoffs]:
    """Map each subset of the cards that can be laid off to an order in which to play it."""
    ways: dict[int, Layoffs] = {0: ()}
    for target in targets:
        if not extenders(target.cards.mask, ace) & cards:
            continue
        # Each entry: all that is laid off so far, and what this meld has grown to.
        queue = [(laid, target.cards.mask, order) for laid, order in ways.items()]
        seen = set()
        for laid, grown, order in queue:
            ways.setdefault(laid, order)
            for card in cards_in(extenders(grown, ace) & cards & ~laid):
                step = (laid | 1 << card.index, grown | 1 << card.index)
                if step not in seen:
                    seen.add(step)
                    queue.append((*step, (*order, (card, target))))
    return ways


def defend(
    solver: Solver,
    hand: int,
    targets: Sequence[Meld],
    cards: int | None = None,
    melds: Sequence[Meld] | None = None,
) -> tuple[Arrangement, Layoffs]:
    """Meld and lay off. If ``cards`` or ``melds`` is ``None``, choose the best."""
    check_melds(melds or (), hand, solver.ace)
    free = hand ^ melded(melds or ())
    if cards is None:
        left = solver.deadwood if melds is None else solver.value
        ways = ways_to_lay_off(free, targets, solver.ace)
        cards = min(ways, key=lambda laid: (left(free ^ laid), laid.bit_count(), laid))
    check_held(cards, hand, f"lay off {spell(cards)}")
    if twice := cards & ~free:
        raise IllegalActionError(
            f"{spell(twice)} can't be both melded and laid off. Use each card once.",
            "card_used_twice",
            cards=spell(twice),
        )
    layoffs = _place(cards, targets, solver.ace)
    kept = hand ^ cards
    return laid_out(solver, kept, best_melds(solver, kept) if melds is None else melds), layoffs


def _place(cards: int, targets: Sequence[Meld], ace: Ace) -> Layoffs:
    ways = ways_to_lay_off(cards, targets, ace)
    if cards not in ways:
        stuck = cards ^ max(ways, key=int.bit_count)
        shown = " / ".join(map(str, targets)) or "none"
        raise IllegalActionError(
            f"can't lay off {spell(stuck)}: a lay-off is the fourth card of a set, or the next "
            f"at an end of a run, and the knocker's melds are {shown}.",
            "does_not_fit",
            cards=spell(stuck),
            melds=list(targets),
        )
    return ways[cards]
