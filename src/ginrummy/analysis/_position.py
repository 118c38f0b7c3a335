"""What a player knows at one moment, with no history."""

import random
from collections.abc import Sequence, Set
from typing import Any

import attrs

import ginrummy as gin
from ginrummy import Card, CardLike, CardSet, CardsLike, GinRummyError, PlayerView, RuleSet
from ginrummy._base import checks
from ginrummy._base.text import brief, counted, did_you_mean, fold
from ginrummy._cards.card import card_pile
from ginrummy._search.turn import legal_moves
from ginrummy.analysis._histories import imagine, may_read_limit_card, needs_limit_card

# Each part of a position's line after the hand: its first word, and its argument.
_PARTS = {
    "discards": "discards",
    "opponent": "opponent_known",
    "stock": "stock_size",
    "taken": "just_taken",
    "offered": "offered",
    "limit": "limit_card",
    "scores": "scores",
}


@attrs.frozen(init=False, repr=False)
class Position:
    """What a player knows, with no history. The player is seat 0, and is to move.

    Advice on a position is averaged over made-up histories that lead to it. ``str`` gives one
    line, which :meth:`parse` reads. The rule ``max_turns`` is ignored.

    Attributes:
        hand: A full hand is to draw, or has the last chance if the stock is at the wall. With one
            more card the player is to discard.
        discards: The top card last. The order of the others means nothing.
        opponent_known: What the opponent took from the pile and still holds.
        stock_size: By default, all the cards that are left. If it is fewer, more discards lie
            below the top, forgotten.
        just_taken: The extra card in the hand, if it came from the pile.
        offered: Whether the top discard is the first upcard, to take or to pass.
        limit_card: The card that sets the limit and the multiplier, wherever it lies now. It is
            required if the rules read it.
        rules: The rules in force.
        scores: The player's score in the game, and the opponent's.

    Raises:
        GinRummyError: No hand can reach this position. The message says why.

    Examples:
        >>> spot = analysis.Position("8c 7c 6c 3d 2d Ad Ks Kh Jh Th", "9c 9s", stock_size=8)
        >>> print(spot)
        6c 7c 8c Ad 2d 3d Th Jh Kh Ks; discards 9c 9s; stock 8
        >>> analysis.Position.parse(str(spot)) == spot
        True
    """

    hand: CardSet
    discards: tuple[Card, ...] = attrs.field(eq=lambda pile: (pile[-1:], frozenset(pile)))
    opponent_known: CardSet
    stock_size: int
    just_taken: Card | None
    offered: bool
    limit_card: Card | None
    rules: RuleSet
    scores: tuple[int, int]

    def __init__(
        self,
        hand: CardsLike,
        discards: CardsLike = (),
        *,
        opponent_known: CardsLike = (),
        stock_size: int | None = None,
        just_taken: CardLike | None = None,
        offered: bool = False,
        limit_card: CardLike | None = None,
        rules: RuleSet = gin.STANDARD,
        scores: Sequence[int] = (0, 0),
    ) -> None:
        if isinstance(discards, Set | CardSet):
            raise checks.wrong("discards", "in an order, top last: text or a list", discards)
        hand, pile, known = CardSet(hand), card_pile(discards, "discards"), CardSet(opponent_known)
        _check_cards(hand, CardSet(pile), known, checks.check_rule_set(rules, RuleSet).hand_size)
        left = 52 - len(hand) - len(pile) - rules.hand_size
        stock_size = left if stock_size is None else checks.check_int(stock_size, "stock_size")
        if stock_size > left or left < 0:
            room = f"a stock of {left} at most" if left >= 0 else "too few cards for the opponent"
            raise _impossible(f"the hands and {counted(len(pile), 'discard')} leave {room}")
        mine, theirs = checks.check_sequence(scores, "scores", 2)
        self.__attrs_init__(
            hand,
            pile,
            known,
            stock_size,
            None if just_taken is None else Card(just_taken),
            checks.check_bool(offered, "offered"),
            None if limit_card is None else Card(limit_card),
            rules,
            (checks.check_int(mine, "a score"), checks.check_int(theirs, "a score")),
        )
        if why := _fault_in_turn(self, len(pile) + left - stock_size) or _fault_in_limit(self):
            raise _impossible(why)
        imagine(self, random.Random(0))

    @classmethod
    def of(cls, view: PlayerView) -> "Position":
        """Keep what a view shows now, and forget the order of the moves and who made them.

        Raises:
            GinRummyError: The seat waits, must lay off, or is bound by an earlier move.

        Examples:
            >>> analysis.Position.of(gin.view(gin.deal(seed=7), 0)).offered
            True
        """
        gin.check_view(view)
        moves, rules = legal_moves(view), view.rules
        both_passed = view.phase == "draw" and not view.turns and rules.opening == "upcard"
        if view.phase == "layoff" or both_passed or (view.must_knock and view.draws_left):
            raise _needs_history()
        found = cls(
            view.hand,
            view.discards,
            opponent_known=view.opponent_known,
            stock_size=view.stock_size,
            just_taken=view.just_taken,
            offered=view.phase == "offer",
            limit_card=view.limit_card if may_read_limit_card(rules) else None,
            rules=rules,
            scores=(view.scores[view.seat], view.scores[1 - view.seat]),
        )
        if gin.legal_actions(imagine(found, random.Random(0))) != moves:  # By a veto.
            raise _needs_history()
        return found

    @classmethod
    def parse(cls, text: str, rules: RuleSet = gin.STANDARD) -> "Position":
        """Read a position's line: the hand, and then any other parts, each after a semicolon.

        The parts are ``discards 9c 9s``, ``opponent 4h``, ``stock 8``, ``taken Kh``, ``offered``,
        ``limit 7s`` and ``scores 20 35``. The line does not hold the rules.

        Raises:
            ParseError: The text is not such a line.
            GinRummyError: No hand can reach the position.

        Examples:
            >>> analysis.Position.parse("8c 7c 6c 3d 2d Ad Ks Kh Jh Th; discards 9c 9s").stock_size
            30
        """
        hand, *parts = fold(checks.check_type(text, str, "text")).split(";")
        given: dict[str, Any] = {}
        for word, *rest in filter(None, map(str.split, parts)):
            if word not in _PARTS:
                hint = f"A semicolon starts a part. {did_you_mean(word, _PARTS)}"
                raise gin.ParseError(f"a position has no part {brief(word)}. {hint}")
            if _PARTS[word] in given:
                raise gin.ParseError(f'the position has "{word}" twice. Give each part once.')
            given[_PARTS[word]] = _read_part(word, rest)
        return cls(hand, **given, rules=rules)

    def __str__(self) -> str:
        parts = [str(self.hand)]
        for word, name in _PARTS.items():
            value = getattr(self, name)
            if name == "stock_size" or (value and value != (0, 0)):
                items = value if isinstance(value, tuple) else () if value is True else [value]
                parts.append(" ".join([word, *map(str, items)]))
        return "; ".join(parts)

    def __repr__(self) -> str:
        rules = "" if self.rules == gin.STANDARD else f", {self.rules!r}"
        return f"Position.parse({str(self)!r}{rules})"


def _read_part(word: str, rest: list[str]) -> object:
    if (count := {"offered": 0, "stock": 1, "scores": 2}.get(word)) is None:
        return " ".join(rest)
    if len(rest) != count or not all(n.isascii() and n.isdecimal() and len(n) < 20 for n in rest):
        expected = counted(count, "whole number") if count else "nothing"
        raise gin.ParseError(f'"{word}" takes {expected} after it, not {brief(" ".join(rest))}.')
    return tuple(map(int, rest)) if word == "scores" else int(rest[0]) if rest else True


def _check_cards(hand: CardSet, pile: CardSet, known: CardSet, size: int) -> None:
    if len(hand) not in (size, size + 1):
        has = counted(len(hand), "card")
        raise _impossible(f"the hand has {has}. It must have {size}, or {size + 1} after the draw")
    if len(known) > size:
        raise _impossible(f"the opponent holds {size} cards, so {len(known)} can't be known")
    for twice, places in (
        (hand & pile, "the hand and the discards"),
        (hand & known, "the hand and the opponent's"),
        (pile & known, "the discards and the opponent's hand"),
    ):
        if twice:
            raise _impossible(f"{twice} can't be in both {places}")


def _fault_in_turn(spot: Position, pile: int) -> str | None:
    """Say why no turn looks like this. ``pile`` counts the forgotten discards too."""
    rules, wall = spot.rules, spot.rules.wall_size
    has_drawn = len(spot.hand) > rules.hand_size
    if spot.just_taken and not (has_drawn and spot.just_taken in spot.hand):
        return f"{spot.just_taken} was just taken, so it must be one of {rules.hand_size + 1} held"
    if not has_drawn and not spot.discards:
        return "a player who has not drawn needs a top discard"
    is_first_turn = pile == 1 and not has_drawn and not spot.opponent_known
    if spot.offered and not (is_first_turn and rules.opening == "upcard"):
        return 'only the first upcard is offered, before any draw and under opening="upcard"'
    is_on_offer = is_first_turn and rules.opening == "upcard" and rules.rediscard == "never"
    if is_on_offer and not spot.offered:
        return (
            f"nobody has drawn yet, so {spot.discards[0]} is the first upcard. Say that it is "
            "offered, or give more discards or the size of the stock"
        )
    if not pile and not spot.just_taken and (rules.opening != "extra_card" or spot.opponent_known):
        return (
            "a draw from the stock leaves a card on the pile. Give the discards, the size of the "
            "stock, or the card that was just taken"
        )
    drew_from_stock = has_drawn and not spot.just_taken
    least = wall + (rules.wall == "cancel" and not drew_from_stock)
    if spot.stock_size < least:
        return f"with a stock of {spot.stock_size} the hand is over. It needs {least} or more"
    return None


def _fault_in_limit(spot: Position) -> str | None:
    rules, card = spot.rules, spot.limit_card
    is_upcard = rules.limit_from == "upcard"
    if is_upcard and rules.opening == "extra_card":
        return "these rules have no limit card. Leave it out" if card else None
    if card is None and needs_limit_card(rules):
        return 'these rules read the limit card. Name it: limit_card="7s", or "limit 7s" in a line'
    if card and is_upcard and spot.offered and card != spot.discards[0]:
        return f"the first upcard is the limit card, and that is {spot.discards[0]}, not {card}"
    return None


def _impossible(why: str) -> GinRummyError:
    return GinRummyError(f"no such position: {why}.")


def _needs_history() -> GinRummyError:
    return GinRummyError("a Position can't say what binds this seat's move. Use the view itself.")
