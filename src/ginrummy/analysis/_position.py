"""What a player knows at one moment, with no history."""

from __future__ import annotations

import random
from collections.abc import Sequence, Set
from typing import Any

import attrs

import ginrummy as gin
from ginrummy import Card, CardLike, CardSet, CardsLike, GinRummyError, PlayerView, RuleSet
from ginrummy._base import checks
from ginrummy._base.text import brief, counted, did_you_mean, fold
from ginrummy._cards.card import card_pile
from ginrummy._options.methods import overrides, upcard_readers
from ginrummy._search.turn import legal_moves
from ginrummy.analysis._histories import Table, imagine, impossible, least_forgotten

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
class Position(Table):
    """What a player knows, with no history. The player is seat 0, and is to move.

    Advice on a position is averaged over made-up histories that lead to it. ``str`` gives one
    line, which :meth:`parse` reads.

    Attributes:
        hand: A full hand is to draw, or has the last chance if the stock is at the wall. With one
            more card the player is to discard.
        discards: The top card last. The order of the others means nothing.
        opponent_known: What the opponent took from the pile and still holds.
        stock_size: By default the position is the earliest that fits its cards. With a smaller
            stock, more discards lie below the top, forgotten.
        just_taken: The extra card in the hand, if it came from the pile.
        offered: Whether the top discard is the first upcard, to take or to pass. A full hand and
            one discard need not say so.
        limit_card: The first upcard, wherever it lies now, or the card cut from a second pack.
            It is required if it sets the limit or the multiplier, unless it is on offer.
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
        taken, card = (None if c is None else Card(c) for c in (just_taken, limit_card))
        mine, theirs = (
            checks.check_int(n, "a score") for n in checks.check_sequence(scores, "scores", 2)
        )
        left = 52 - len(hand) - len(pile) - rules.hand_size
        most = left - least_forgotten(Table(hand, pile, known, left, taken, False, card, rules))
        stock = most if stock_size is None else checks.check_int(stock_size, "stock_size")
        # One discard is the first upcard. With a stock, it may have been taken and thrown back.
        is_start = stock == left and len(pile) == 1 and len(hand) == rules.hand_size and not known
        is_start &= rules.opening == "upcard" and (stock_size is None or rules.rediscard == "never")
        offered = checks.check_bool(offered, "offered") or is_start
        self.__attrs_init__(hand, pile, known, stock, taken, offered, card, rules, (mine, theirs))
        if why := _fault_in_rules(self) or _fault_in_turn(self, left, most):
            raise impossible(why)
        has_own_limit = rules.max_turns != gin.STANDARD.max_turns
        if overrides(rules, "veto") or stock == rules.wall_size or has_own_limit:
            imagine(self, random.Random(0))  # Only these could bar the moves that lead here.

    @classmethod
    def of(cls, view: PlayerView) -> Position:
        """Keep what a view shows now, and forget the order of the moves and who made them.

        Raises:
            GinRummyError: The seat waits, must lay off, or is bound by an earlier move; the stock
                has been reshuffled; or ``max_turns`` may end the hand.

        Examples:
            >>> analysis.Position.of(gin.view(gin.deal(seed=7), 0)).offered
            True
        """
        gin.check_view(view)
        moves, rules = legal_moves(view), view.rules
        both_passed = view.phase == "draw" and not view.turns and rules.opening == "upcard"
        if view.phase == "layoff" or both_passed or (view.must_knock and view.draws_left):
            raise _needs_history("what binds this seat's move")
        if any(event.kind == "reshuffle" for event in view.history):
            raise _needs_history("which cards were reshuffled")
        # Even if every other turn is a take, the stock must run out first.
        if rules.max_turns is not None and rules.max_turns - view.turns <= 2 * view.draws_left:
            raise _needs_history("how soon max_turns will end the hand")
        try:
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
        except GinRummyError as error:  # As after throw-backs, which no made-up history has.
            raise _needs_history("how the hand came to this") from error
        if overrides(rules, "veto") and imagine(found, random.Random(0)).legal_actions != moves:
            raise _needs_history("what binds this seat's move")
        return found

    @classmethod
    def parse(cls, text: str, rules: RuleSet = gin.STANDARD) -> Position:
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


def may_read_limit_card(rules: RuleSet) -> bool:
    """Say whether any rule might depend on that card."""
    house_rules = [overrides(rules, name) for name in ("veto", "score_showdown", "score_hand")]
    return bool(upcard_readers(rules)) or any(house_rules)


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
        raise impossible(f"the hand has {has}. It must have {size}, or {size + 1} after the draw")
    if len(known) > size:
        raise impossible(f"the opponent holds {size} cards, so {len(known)} can't be known")
    for twice, places in (
        (hand & pile, "the hand and the discards"),
        (hand & known, "the hand and the opponent's"),
        (pile & known, "the discards and the opponent's hand"),
    ):
        if twice:
            raise impossible(f"{twice} can't be in both {places}")


def _fault_in_turn(spot: Position, left: int, most: int) -> str | None:
    """Say why no turn looks like this. The stock would be ``left`` with nothing forgotten."""
    rules, has_drawn = spot.rules, len(spot.hand) > spot.rules.hand_size
    if spot.just_taken and not (has_drawn and spot.just_taken in spot.hand):
        return f"{spot.just_taken} was just taken, so it must be one of {rules.hand_size + 1} held"
    if not has_drawn and not spot.discards:
        return "a player who has not drawn needs a top discard"
    if most < 0:
        return "the hand and the discards leave too few cards for the opponent"
    if spot.stock_size > most:
        forgotten = ", with the discards that are not listed," if most < left else ""
        return f"these cards{forgotten} leave a stock of {most} at most"
    has_begun = has_drawn or spot.opponent_known or spot.stock_size < 51 - 2 * rules.hand_size
    if spot.offered and (has_begun or rules.opening != "upcard"):
        return 'only the first upcard is offered, before any draw and under opening="upcard"'
    has_last_chance = rules.wall in ("last_chance", "fiftieth_card")
    least = rules.wall_size + (not has_last_chance and (not has_drawn or bool(spot.just_taken)))
    if spot.stock_size < least:
        end = "it is reshuffled" if rules.wall == "reshuffle" else "the hand is over"
        return f"with a stock of {spot.stock_size} {end}. It needs {least} or more"
    return None


def _fault_in_rules(spot: Position) -> str | None:
    """Say why the scores or the limit card do not suit the rules."""
    rules, card, lead = spot.rules, spot.limit_card, max(spot.scores)
    if lead >= rules.target and not (rules.hands_to_win or overrides(rules, "sheet_winner")):
        return f"a score of {lead} has reached the target of {rules.target}, so the game is over"
    is_upcard = rules.limit_from == "upcard"
    if is_upcard and rules.opening == "extra_card":
        return "these rules have no limit card. Leave it out" if card else None
    if card is None and upcard_readers(rules) and not (is_upcard and spot.offered):
        return 'these rules read the limit card. Name it: limit_card="7s", or "limit 7s" in a line'
    return None


def _needs_history(what: str) -> GinRummyError:
    return GinRummyError(f"a Position can't say {what}. Use the view itself.")
