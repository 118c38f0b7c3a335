"""Starts a hand."""

from __future__ import annotations

from collections.abc import Sequence

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError
from ginrummy._base.seeds import as_seed
from ginrummy._cards.card import Card, CardLike, CardsLike, card_pile
from ginrummy._cards.cardset import CardSet, set_of
from ginrummy._cards.decks import choose_deck, cut_from_second_pack, stack_deck
from ginrummy._cards.marks import first_marks
from ginrummy._hand.state import DISCARD, DRAW, OFFER, HandState, new_state
from ginrummy._rules import hooks
from ginrummy._rules.presets import STANDARD
from ginrummy._rules.ruleset import RuleSet, as_rules
from ginrummy._rules.scoring import check_has_upcard

# The extra card takes the place of the first draw.
_FIRST_PHASE = {"upcard": OFFER, "extra_card": DISCARD, "free": DRAW}


def deal(
    rules: RuleSet = STANDARD,
    *,
    seed: int | None = None,
    deck: CardsLike | None = None,
    dealer: int = 1,
    scores: Sequence[int] = (0, 0),
    limit_card: CardLike | None = None,
    new_stocks: Sequence[CardsLike] = (),
) -> HandState:
    """Deal a hand, one card at a time, the non-dealer first.

    Args:
        rules: The rules to play by.
        seed: A non-negative integer, which gives the same deck on every Python and platform,
            for ever. With none, the operating system's randomness shuffles.
        deck: All 52 cards, top first, in place of a shuffle.
        dealer: The seat that moves second.
        scores: By seat, as the game stands. Only bots and house rules read them.
        limit_card: The card cut, under ``limit_from="second_pack"`` only. By default the seed
            chooses it. With a ``deck`` it must be named.
        new_stocks: Under ``wall="reshuffle"`` only: for each reshuffle in turn, the cards to put
            on top of the new stock if they are in it, top first. The deck decides the rest.

    Raises:
        GinRummyError: An argument is wrong, or there is both a seed and a deck.

    Examples:
        >>> state = gin.deal(seed=7)
        >>> state.turn, str(state.phase), len(state.stock)
        (0, 'offer', 31)
        >>> state == gin.deal(seed=7)
        True
    """
    cards, dealer = choose_deck(seed, deck), checks.as_seat(dealer, "dealer")
    if deck is None:
        limit_card = _named_or_cut(as_rules(rules), limit_card, seed)
    cut, orders = as_cut(as_rules(rules), limit_card), _as_new_stocks(rules, new_stocks)
    return start(rules, cards, dealer, as_scores(scores), cut, orders)


def arrange_deal(
    hands: Sequence[CardsLike],
    *,
    upcard: CardLike | None = None,
    stock: CardsLike = (),
    rules: RuleSet = STANDARD,
    dealer: int = 1,
    seed: int | None = None,
    scores: Sequence[int] = (0, 0),
    limit_card: CardLike | None = None,
) -> HandState:
    """Deal the cards that you name, and shuffle the rest in: for tests, puzzles and lessons.

    ``hands`` has some or all of each seat's cards, and ``stock`` the first cards of the stock, top
    first. The other arguments are as for :func:`deal`.

    Raises:
        GinRummyError: A card is named twice, or a hand or the stock has too many.

    Examples:
        >>> state = gin.arrange_deal(["7h 8h", ""], upcard="9h", stock="Ks")
        >>> state.hands[0] >= "7h 8h", state.upcard, state.stock[0]
        (True, Card('9h'), Card('Ks'))
    """
    dealer = checks.as_seat(dealer, "dealer")
    top = stock_start(as_rules(rules))
    parts = [
        (f"seat {seat}", tuple(CardSet(cards)), range(52)[dealt_places(rules, dealer, seat)])
        for seat, cards in enumerate(checks.check_sequence(hands, "hands", 2))
    ]
    parts.append(("the stock", card_pile(stock, "stock"), range(top, 52)))
    if upcard is not None:
        check_has_upcard(rules)
        parts.append(("the upcard", (Card(upcard),), range(top - 1, top)))
    cut = as_cut(rules, _named_or_cut(rules, limit_card, seed))
    return start(rules, stack_deck(parts, seed), dealer, as_scores(scores), cut)


def as_scores(scores: object) -> tuple[int, int]:
    """Require a score for each seat."""
    first, second = checks.check_sequence(scores, "scores", 2)
    return checks.check_int(first, "a score"), checks.check_int(second, "a score")


def as_cut(rules: RuleSet, limit_card: CardLike | None) -> Card | None:
    """Require a card from the second pack if the rules cut one, and else refuse it."""
    is_cut = rules.limit_from == "second_pack"
    if is_cut and limit_card is None:
        message = 'these rules cut a card from a second pack. Name it, as in limit_card="7s".'
        raise GinRummyError(message, argument="limit_card")
    if limit_card is not None and not is_cut:
        message = 'limit_card is only for rules with limit_from="second_pack". Leave it out.'
        raise GinRummyError(message, argument="limit_card")
    return None if limit_card is None else Card(limit_card)


def _as_new_stocks(rules: RuleSet, given: object) -> tuple[tuple[Card, ...], ...]:
    orders = checks.check_sequence(given, "new_stocks")
    if orders and rules.wall != "reshuffle":
        message = 'new_stocks is only for rules with wall="reshuffle". Leave it out.'
        raise GinRummyError(message, argument="new_stocks")
    return tuple([card_pile(order, "a new stock") for order in orders])


def _named_or_cut(rules: RuleSet, named: CardLike | None, seed: int | None) -> CardLike | None:
    if named is None and rules.limit_from == "second_pack":
        return cut_from_second_pack(as_seed(seed), "deal")
    return named


def stock_start(rules: RuleSet) -> int:
    """Find where in the deck the stock starts. The upcard or extra card is just before."""
    return 2 * rules.hand_size + 1


def dealt_places(rules: RuleSet, dealer: int, seat: int) -> slice:
    """Find where in the deck a seat's cards lie: every other card, the non-dealer's first."""
    dealt = 2 * rules.hand_size + (1 if rules.opening == "extra_card" else 0)
    return slice(1 if seat == dealer else 0, dealt, 2)


def start(
    rules: RuleSet,
    deck: tuple[Card, ...],
    dealer: int,
    scores: tuple[int, int],
    cut: Card | None = None,
    new_stocks: tuple[tuple[Card, ...], ...] = (),
) -> HandState:
    """Deal from arguments that are known to be good. Only rules with a second pack read ``cut``."""
    top = stock_start(rules)
    upcard = None if rules.opening == "extra_card" else deck[top - 1]
    limit_card = cut if rules.limit_from == "second_pack" else upcard
    first, second = (set_of(deck[dealt_places(rules, dealer, seat)]) for seat in (0, 1))
    return new_state(
        rules=rules,
        deck=deck,
        new_stocks=new_stocks,
        dealer=dealer,
        scores=scores,
        upcard=upcard,
        limit_card=limit_card,
        knock_limit=hooks.limit_for(rules, limit_card),
        hands=(first, second),
        stock=deck[top:],
        discards=() if upcard is None else (upcard,),
        turn=1 - dealer,
        phase=_FIRST_PHASE[rules.opening],
        marks=first_marks(upcard),
    )
