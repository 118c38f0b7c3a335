"""What a knocker may show, and what a defender may answer."""

from collections.abc import Iterator, Sequence

from ginrummy._base.errors import IllegalActionError
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet, mask_of
from ginrummy._melds.arranging import as_found, laid_out, ranked, safest_melds
from ginrummy._melds.layoffs import Layoffs, defend
from ginrummy._melds.meld import Arrangement, Meld
from ginrummy._rules.ruleset import RuleSet


def is_near_a_knock(rules: RuleSet, hand: CardSet, limit: int) -> bool:
    """Rule most hands out quickly: a discard takes at most its own value off the deadwood."""
    solver = rules._solver
    return solver.deadwood_at_most(hand.mask, limit + solver.highest_value)


def cards_to_knock_with(rules: RuleSet, hand: CardSet, limit: int, among: int) -> int:
    """Find the mask of the cards that may be thrown to knock. Each is judged on what it leaves."""
    return among & rules._solver.discards_within(hand.mask, limit)


def is_big_gin(rules: RuleSet, hand: CardSet) -> bool:
    """Say whether the rules have big gin, and every card melds."""
    return rules.big_gin_bonus is not None and rules._solver.deadwood(hand.mask) == 0


def show_melds(
    rules: RuleSet, cards: CardSet, melds: Sequence[Meld] | None, knock_card: Card | None = None
) -> Arrangement:
    """Lay the knocker's cards out: in the melds that are named, or else in the safest."""
    if melds is None:
        melds = safest_melds(rules._solver, cards.mask, mask_of(knock_card or ()))
    return laid_out(rules._solver, cards.mask, melds)


def melds_within(
    rules: RuleSet, hand: CardSet, knock_card: Card | None, limit: int
) -> Iterator[tuple[Meld, ...]]:
    """Yield each choice of melds with which a legal knock could be made, the safest first."""
    kept = hand - (knock_card or ())
    yield show_melds(rules, kept, None, knock_card).melds
    yield from map(as_found, ranked(rules._solver, kept.mask, limit))


def check_limit(deadwood: int, limit: int, doing: str = "knock") -> None:
    """Refuse a knock that shows too much deadwood."""
    if deadwood > limit:
        message = f"can't {doing}: that leaves {deadwood} deadwood, and the limit is {limit}."
        raise IllegalActionError(message, "over_limit", count=deadwood, limit=limit)


def check_big_gin(rules: RuleSet, deadwood: int) -> None:
    """Refuse big gin where the rules have none, or where a card is left over."""
    if rules.big_gin_bonus is None:
        raise IllegalActionError(
            "can't declare big gin: these rules have none (big_gin_bonus is None). "
            "Discard a card to knock.",
            "no_big_gin",
            option="big_gin_bonus",
        )
    if deadwood:
        raise IllegalActionError(
            f"can't declare big gin: that leaves {deadwood} deadwood, and every card must meld.",
            "not_all_melded",
            count=deadwood,
        )


def melds_to_lay_off_on(rules: RuleSet, knock: Arrangement) -> tuple[Meld, ...]:
    """Return the knocker's melds, unless the rules allow no lay-offs, or none against this gin."""
    if not rules.allow_layoffs or (knock.deadwood == 0 and not rules.layoff_on_gin):
        return ()
    return knock.melds


def answer_knock(
    rules: RuleSet,
    knock: Arrangement,
    hand: CardSet,
    cards: CardSet | None = None,
    melds: Sequence[Meld] | None = None,
) -> tuple[Arrangement, Layoffs]:
    """Meld the defender's cards and lay off. What is given as ``None`` is chosen for the best."""
    targets = melds_to_lay_off_on(rules, knock)
    if cards and not rules.allow_layoffs:
        message = f"can't lay off {cards}: these rules have no lay-offs. Show melds only."
        raise IllegalActionError(message, "no_layoffs", cards=cards, option="allow_layoffs")
    if cards and targets != knock.melds:
        message = f"can't lay off {cards}: nothing is laid off against gin. Show melds only."
        raise IllegalActionError(message, "no_layoff_on_gin", cards=cards)
    return defend(rules._solver, hand.mask, targets, None if cards is None else cards.mask, melds)
