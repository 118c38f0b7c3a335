"""Starts a hand."""

from __future__ import annotations

from collections.abc import Sequence

from ginrummy._base import checks
from ginrummy._cards.card import Card, CardLike, CardsLike, card_pile
from ginrummy._cards.cardset import CardSet
from ginrummy._cards.decks import choose_deck, stack_deck
from ginrummy.rummy._ruleset import STANDARD, RuleSet, as_rules
from ginrummy.rummy._state import HandState


def deal(
    rules: RuleSet = STANDARD,
    *,
    seed: int | None = None,
    deck: CardsLike | None = None,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
) -> HandState:
    """Deal a hand, one card at a time from the dealer's left, and turn the next card up.

    The arguments are as for :func:`ginrummy.deal`. By default the last seat deals, so that seat 0
    moves first. The views show the ``scores``, but they do not affect play.

    Raises:
        GinRummyError: An argument is wrong, or there is both a seed and a deck.

    Examples:
        >>> state = rummy.deal(rummy.RuleSet(players=4), seed=7)
        >>> state.turn, [len(hand) for hand in state.hands], len(state.stock)
        (0, [7, 7, 7, 7], 23)
    """
    dealer = _as_dealer(dealer, as_rules(rules))
    cards = choose_deck(seed, deck)
    dealt = rules.players * rules.hand_size
    return HandState(
        rules=rules,
        dealer=dealer,
        scores=as_scores(scores, rules, "a score", checks.MOST_POINTS),
        upcard=cards[dealt],
        turn=(dealer + 1) % rules.players,
        hands=tuple(
            CardSet(cards[place] for place in _places(rules, dealer, seat))
            for seat in range(rules.players)
        ),
        stock=cards[dealt + 1 :],
        discards=(cards[dealt],),
        deck=cards,
    )


def arrange_deal(
    hands: Sequence[CardsLike],
    *,
    upcard: CardLike | None = None,
    stock: CardsLike = (),
    rules: RuleSet = STANDARD,
    dealer: int | None = None,
    seed: int | None = None,
) -> HandState:
    """Deal the cards that you name, and shuffle the rest in: for tests, puzzles and lessons.

    The arguments are as for :func:`ginrummy.arrange_deal`. By default the last seat deals.

    Raises:
        GinRummyError: A card is named twice, a hand or the stock has too many, or there is
            not one hand for each player.

    Examples:
        >>> state = rummy.arrange_deal(["7h 8h", "", ""], rules=rummy.RuleSet(players=3))
        >>> state.hands[0] >= "7h 8h"
        True
    """
    dealer = _as_dealer(dealer, as_rules(rules))
    dealt = rules.players * rules.hand_size
    parts = [
        (f"seat {seat}", tuple(CardSet(cards)), _places(rules, dealer, seat))
        for seat, cards in enumerate(_by_player(hands, rules, "hands"))
    ]
    parts.append(("the stock", card_pile(stock, "stock"), range(dealt + 1, 52)))
    if upcard is not None:
        parts.append(("the upcard", (Card(upcard),), range(dealt, dealt + 1)))
    return deal(rules, deck=stack_deck(parts, seed), dealer=dealer)


def as_scores(scores: object, rules: RuleSet, name: str, most: int) -> tuple[int, ...]:
    """Check a score for each player. ``None`` is all zeros."""
    if scores is None:
        return (0,) * rules.players
    return tuple(checks.check_int(n, name, 0, most) for n in _by_player(scores, rules, "scores"))


def _by_player(items: object, rules: RuleSet, name: str) -> tuple[CardsLike, ...]:
    return checks.check_sequence(items, f"with players={rules.players}, {name}", rules.players)


def _as_dealer(dealer: int | None, rules: RuleSet) -> int:
    last = rules.players - 1
    return last if dealer is None else checks.check_int(dealer, "dealer", 0, last)


def _places(rules: RuleSet, dealer: int, seat: int) -> range:
    """Return the positions in the deck of the cards dealt to a seat."""
    players = rules.players
    return range((seat - dealer - 1) % players, players * rules.hand_size, players)
