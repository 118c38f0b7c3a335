"""The solver's public functions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ginrummy._base.errors import GinRummyError
from ginrummy._cards.card import Card, CardsLike
from ginrummy._cards.cardmap import CardMap
from ginrummy._cards.cardset import CardSet, mask_of
from ginrummy._melds.arranging import as_found, best_melds, laid_out, ranked
from ginrummy._melds.meld import Arrangement, MeldsLike, as_melds
from ginrummy._melds.solver import MOST_CARDS, Solver
from ginrummy._rules.presets import STANDARD
from ginrummy._rules.ruleset import RuleSet, as_rules


def deadwood(cards: CardsLike, rules: RuleSet = STANDARD) -> int:
    """Find the least deadwood that any melds leave.

    Raises:
        GinRummyError: The cards can't be read, or there are more than 20.

    Examples:
        >>> gin.deadwood("7d 7s 7h 8h 9h")  # the run or the set, not both
        14
        >>> gin.deadwood("Qs Ks As", gin.RuleSet(ace="high_or_low"))
        0
    """
    # The usual call skips `_problem`, which would add a quarter to its time.
    if type(cards) is CardSet and type(rules) is RuleSet and cards.mask.bit_count() <= MOST_CARDS:
        return rules._solver.deadwood(cards.mask)
    solver, mask = _problem(cards, rules)
    return solver.deadwood(mask)


def arrange(
    cards: CardsLike, rules: RuleSet = STANDARD, *, melds: MeldsLike | None = None
) -> Arrangement:
    """Find melds that leave the least deadwood, or lay the cards out in just the ``melds`` given.

    Raises:
        IllegalActionError: One of ``melds`` is no meld, has a card that is not held, or shares one.
        GinRummyError: The cards can't be read, or there are more than 20.

    Examples:
        >>> print(gin.arrange("6c 6d 6h 6s 7s 8s Kc Kd Kh 2d"))
        [6c 6d 6h] [Kc Kd Kh] [6s 7s 8s] 2d (deadwood 2)
        >>> print(gin.arrange("6c 6d 6h 6s 7s 8s", melds="6c 6d 6h 6s"))
        [6c 6d 6h 6s] 7s 8s (deadwood 15)
    """
    solver, mask = _problem(cards, rules)
    return laid_out(solver, mask, best_melds(solver, mask) if melds is None else as_melds(melds))


def arrangements(cards: CardsLike, rules: RuleSet = STANDARD) -> Iterator[Arrangement]:
    """Yield every way to meld the cards, best first, down to the one with no melds.

    Raises:
        GinRummyError: The cards can't be read, or there are more than 20.

    Examples:
        >>> for way in gin.arrangements("7d 7s 7h 8h 9h"):
        ...     print(way)
        [7h 8h 9h] 7d 7s (deadwood 14)
        [7d 7h 7s] 8h 9h (deadwood 17)
        7d 7h 8h 9h 7s (deadwood 38)
    """
    solver, mask = _problem(cards, rules)
    return (laid_out(solver, mask, as_found(melds)) for melds in ranked(solver, mask))


def best_discards(cards: CardsLike, rules: RuleSet = STANDARD) -> Mapping[Card, int]:
    """Map each card to the least deadwood that throwing it leaves, best first.

    Equals come in index order. The mapping is immutable, and takes a card's text as a key too.

    Raises:
        GinRummyError: The cards can't be read, or there are more than 20.

    Examples:
        >>> leaves = gin.best_discards("7h 8h 9h Kc")
        >>> leaves
        {Card('Kc'): 0, Card('9h'): 25, Card('8h'): 26, Card('7h'): 27}
        >>> leaves["9h"]
        25
    """
    solver, mask = _problem(cards, rules)
    return CardMap(solver.discards_by_card(mask))


def _problem(cards: CardsLike, rules: RuleSet) -> tuple[Solver, int]:
    mask = cards.mask if type(cards) is CardSet else mask_of(cards)
    if mask.bit_count() > MOST_CARDS:
        raise GinRummyError(f"the solver takes up to {MOST_CARDS} cards, not {mask.bit_count()}.")
    return (rules if type(rules) is RuleSet else as_rules(rules))._solver, mask
