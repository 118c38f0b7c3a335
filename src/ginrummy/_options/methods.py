"""The methods that a subclass may override, and what follows from the ones that it does."""

from typing import Any

from ginrummy._base.checks import check_int
from ginrummy._base.errors import InvalidRulesError
from ginrummy._cards.card import CARDS
from ginrummy._options.declarations import base_of

METHODS = """limit_for veto score_showdown dealer_after end_bonuses multiplier_for score_hand
group_players tables_for score_round sheet_winner payments_for from_stored card_value""".split()


def overrides(rules: object, name: str) -> bool:
    """Say whether a rule set, or a class of them, has its own version of a method."""
    cls = rules if isinstance(rules, type) else type(rules)
    return next(c for c in cls.__mro__ if name in vars(c)) not in base_of(cls).__mro__


def upcard_readers(rules: Any) -> list[str]:
    """Name the options and the overridden methods of Gin's rules that need a hand's upcard."""
    is_on = {
        "oklahoma": rules.oklahoma,
        "ace_needs_gin": rules.ace_needs_gin,
        "spade_multiplier": rules.spade_multiplier != 1,
    }
    if rules.opening != "extra_card" or rules.limit_from == "second_pack":
        is_on |= {name: overrides(rules, name) for name in ("limit_for", "multiplier_for")}
    return [name for name, on in is_on.items() if on]


def rank_values(rules: Any) -> tuple[int, ...]:
    """Ask a rule set of either game what each rank counts, ace first, and check its answers."""
    if not overrides(rules, "card_value"):
        return tuple(map(rules.card_value, CARDS[:13]))
    name = f"{type(rules).__name__}.card_value()"
    values = [rules.card_value(card) for card in CARDS]
    for card, value in zip(CARDS, values, strict=True):
        check_int(value, f"Correct {name}: what it returns for {card}", 1, 100)
        if value != (usual := values[card.index % 13]):
            raise InvalidRulesError(
                f"Make {name} the same in every suit: it gives {usual} for "
                f"{CARDS[card.index % 13]}, but {value} for {card}.",
                method="card_value",
            )
    return tuple(map(int, values[:13]))
