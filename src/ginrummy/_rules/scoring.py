"""Scores a showdown."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.outer import gin
from ginrummy._base.quick import maker
from ginrummy._base.text import listed
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._cards.cardset import CardSet
from ginrummy._melds.layoffs import Layoffs
from ginrummy._melds.meld import Arrangement, MeldsLike, as_melds
from ginrummy._options.methods import overrides, upcard_readers
from ginrummy._rules import hooks
from ginrummy._rules.knocking import answer_knock, check_big_gin, check_limit, show_melds
from ginrummy._rules.presets import STANDARD
from ginrummy._rules.result import (
    IN_HOUSE_RULE,
    Basis,
    HandResult,
    Line,
    Outcome,
    Source,
    altered,
    new_result,
    total,
)
from ginrummy._rules.ruleset import RuleSet, as_rules

T = TypeVar("T")

_line = maker(Line)


def tally(
    knocker_deadwood: int,
    defender_deadwood: int,
    rules: RuleSet = STANDARD,
    *,
    big_gin: bool = False,
    upcard: CardLike | None = None,
    knocker: int = 0,
) -> HandResult:
    """Score two counts, as players call them out.

    Args:
        knocker_deadwood: What the knocker shows. 0 is gin.
        defender_deadwood: What the defender has left after laying off.
        rules: The rules to score by.
        big_gin: Whether the knocker melded every card and discarded none.
        upcard: The hand's first upcard, or the second pack's card, where the rules use it.
        knocker: The knocker's seat.

    Raises:
        IllegalActionError: The knock is over the limit, or is no big gin under these rules.
        GinRummyError: A count is impossible, or the rules need the upcard.

    Examples:
        >>> print(gin.tally(7, 4))
        Undercut: seat 1 scores 13.
          knocker's deadwood    7
          defender's deadwood  -4
          undercut bonus       10
    """
    counts = knocker_deadwood, defender_deadwood
    return score_counts(as_rules(rules), knocker, counts, big_gin, upcard)


def score_counts(
    rules: RuleSet,
    knocker: int,
    counts: tuple[int, int],
    big_gin: bool,
    upcard: CardLike | None,
    shown: tuple[Arrangement, Arrangement] | None = None,
    layoffs: Layoffs = (),
) -> HandResult:
    """Check what a scorekeeper was told of a knock, and score it as `score_knock` does."""
    most = rules.hand_size * rules._solver.highest_value
    counts = (
        checks.check_int(counts[0], "knocker_deadwood", 0, most),
        checks.check_int(counts[1], "defender_deadwood", 0, most),
    )
    first = as_upcard(upcard, rules)
    _check_knock(rules, counts[0], checks.check_bool(big_gin, "big_gin"), first)
    seat = checks.as_seat(knocker, "knocker")
    return score_knock(rules, seat, counts, big_gin, first, shown, layoffs, "counts")


def showdown(
    knocker_cards: CardsLike,
    defender_cards: CardsLike,
    rules: RuleSet = STANDARD,
    *,
    melds: MeldsLike | None = None,
    upcard: CardLike | None = None,
    knocker: int = 0,
) -> HandResult:
    """Score two hands that were played with real cards. The defender does the best.

    Give the knocker's hand after the discard: one card more is big gin. ``melds`` are what the
    knocker showed, by default as :func:`knock` chooses. The rest is as for :func:`tally`.

    Raises:
        IllegalActionError: The knock is over the limit, or the melds are wrong.
        GinRummyError: A hand is the wrong size, the hands share a card, or the rules need
            the upcard.

    Examples:
        >>> print(gin.showdown("5h 6h 7h 9c Tc Jc Ks Kc Kd 2d", "2h 3h 4h 8h 9h Qs Qd As Ad 6s"))
        Knock: seat 0 scores 26.
          seat 0: [9c Tc Jc] [Kc Kd Ks] [5h 6h 7h] 2d (deadwood 2)
          seat 1: [2h 3h 4h] Ad Qd As 6s Qs (deadwood 28)
          laid off: 8h on [5h 6h 7h], 9h on [5h 6h 7h]
          defender's deadwood  28
          knocker's deadwood   -2
    """
    size = as_rules(rules).hand_size
    ours, theirs = CardSet(knocker_cards), CardSet(defender_cards)
    if len(ours) not in (size, size + 1) or len(theirs) != size:
        raise GinRummyError(
            f"the knocker has {len(ours)} cards and the defender {len(theirs)}. Each must have "
            f"{size}, without the knock card; for big gin the knocker has {size + 1}."
        )
    if ours & theirs:
        raise GinRummyError(f"both hands hold {ours & theirs}, and the pack has one of each card.")
    big_gin, first = len(ours) > size, as_upcard(upcard, rules)
    shown = show_melds(rules, ours, None if melds is None else as_melds(melds))
    try:
        _check_knock(rules, shown.deadwood, big_gin, first)
    except IllegalActionError as error:
        advice = f" The knocker has {size + 1} cards: leave out the one thrown to knock." * big_gin
        raise IllegalActionError(f"{error}{advice}", error.reason, **error.details) from None
    defence, layoffs = answer_knock(rules, shown, theirs)
    seat = checks.as_seat(knocker, "knocker")
    counts = shown.deadwood, defence.deadwood
    source: Source = "cards" if melds is None else "melds"
    return score_knock(rules, seat, counts, big_gin, first, (shown, defence), layoffs, source)


def score_knock(
    rules: RuleSet,
    knocker: int,
    counts: tuple[int, int],
    big_gin: bool,
    upcard: Card | None,
    shown: tuple[Arrangement, Arrangement] | None = None,
    layoffs: Layoffs = (),
    source: Source = "play",
) -> HandResult:
    """Score a legal knock. ``counts`` and ``shown`` have the knocker's first."""
    outcome, lines = _sum(rules, *counts, big_gin)
    winner = {Outcome.TIE: None, Outcome.UNDERCUT: 1 - knocker}.get(outcome, knocker)
    deadwood, shown = by_seat(knocker, *counts), shown and by_seat(knocker, *shown)
    plain = new_result(
        outcome, winner, total(lines), lines, 0, knocker, deadwood, shown, layoffs, None
    )
    return _by_all_rules(rules, plain, upcard, source)


def score_lowest_count(
    rules: RuleSet, shown: tuple[Arrangement, Arrangement], upcard: Card | None
) -> HandResult:
    """Score the melds that both seats show when the stock has run out. Nobody knocked."""
    counts = shown[0].deadwood, shown[1].deadwood
    lines = [
        Line("higher deadwood", max(counts), code="higher_deadwood"),
        Line("lower deadwood", -min(counts), code="lower_deadwood"),
    ]
    winner = counts.index(min(counts))
    plain = HandResult(
        Outcome.LOWEST_COUNT, winner, total(lines), lines=lines, deadwood=counts, arrangements=shown
    )
    return _by_all_rules(rules, plain if plain.points else plain.as_tie(), upcard, "play")


def _by_all_rules(
    rules: RuleSet, plain: HandResult, upcard: Card | None, source: Source
) -> HandResult:
    """Multiply a showdown's plain sum, put it to the house rules, and note how it was scored."""
    factor, lines = hooks.multiplier_for(rules, upcard), plain.lines
    if factor != 1 and plain.winner is not None:
        card = "upcard" if rules.limit_from == "upcard" else "limit card"
        why = card if overrides(rules, "multiplier_for") else f"spade {card}"
        lines += (Line(f"{why}, x{factor}", plain.points * (factor - 1), code="multiplier"),)
    points = checks.check_int(plain.points * factor, "points")
    boxes = checks.check_int(extra_boxes(rules, plain.outcome) * factor, "extra_boxes")
    built_in = altered(plain, points=points, lines=lines, extra_boxes=boxes)
    result = _house_ruled(hooks.score_showdown, rules, built_in, upcard, upcard)
    big_gin = plain.outcome is Outcome.BIG_GIN
    return altered(result, basis=Basis(result, rules, upcard, big_gin, source))


def score_whole_hand(rules: RuleSet, result: HandResult, hand: gin.HandState) -> HandResult:
    """Let the house rules score a showdown again, with the whole hand in sight."""
    new = _house_ruled(hooks.score_hand, rules, result, hand, hand.limit_card)
    if new is result:
        return result
    return altered(new, basis=result._basis and result._basis._replace(result=new))


def _house_ruled(
    ask: Callable[[RuleSet, HandResult, T], HandResult],
    rules: RuleSet,
    old: HandResult,
    argument: T,
    upcard: Card | None,
) -> HandResult:
    """Take the score that a house rule decides. What lay on the table stays as it was."""
    before = IN_HOUSE_RULE.set(True)
    try:
        new = ask(rules, old, argument)
    finally:
        IN_HOUSE_RULE.reset(before)
    if new is old:
        return old
    boxes = new.extra_boxes
    if boxes is None:
        boxes = extra_boxes(rules, new.outcome) * hooks.multiplier_for(rules, upcard)
    score = {"outcome": new.outcome, "winner": new.winner, "points": new.points}
    return altered(old, **score, lines=new.lines, extra_boxes=boxes, basis=None)


def extra_boxes(rules: RuleSet, outcome: Outcome) -> int:
    """Count the boxes that an outcome earns beyond the usual one."""
    if outcome in (Outcome.GIN, Outcome.BIG_GIN):
        return rules.gin_boxes
    return rules.undercut_boxes if outcome is Outcome.UNDERCUT else 0


def by_seat(seat: int, own: T, other: T) -> tuple[T, T]:
    """Order one seat's value and its opponent's by seat."""
    return (other, own) if seat else (own, other)


def _sum(
    rules: RuleSet, knocker: int, defender: int, big_gin: bool
) -> tuple[Outcome, tuple[Line, ...]]:
    theirs = _line("defender's deadwood", defender, "defender_deadwood")
    if big_gin:
        bonus = _line("big gin bonus", rules.big_gin_bonus or 0, "big_gin_bonus")
        return Outcome.BIG_GIN, (theirs, bonus)
    if knocker == 0:
        return Outcome.GIN, (theirs, _line("gin bonus", rules.gin_bonus, "gin_bonus"))
    if knocker < defender:
        ours = _line("knocker's deadwood", -knocker, "knocker_deadwood")
        return Outcome.KNOCK, (theirs, ours)
    if knocker == defender and not rules.tie_is_undercut:
        return Outcome.TIE, ()
    return Outcome.UNDERCUT, (
        _line("knocker's deadwood", knocker, "knocker_deadwood"),
        _line("defender's deadwood", -defender, "defender_deadwood"),
        _line("undercut bonus", rules.undercut_bonus, "undercut_bonus"),
    )


def _check_knock(rules: RuleSet, deadwood: int, big_gin: bool, upcard: Card | None) -> None:
    if big_gin:
        check_big_gin(rules, deadwood)
    else:
        check_limit(deadwood, hooks.limit_for(rules, upcard))


def check_has_upcard(rules: RuleSet) -> None:
    """Refuse an upcard under rules that turn none up."""
    if rules.opening == "extra_card":
        raise GinRummyError(f'with opening="{rules.opening}" there is no upcard. Leave it out.')


def as_upcard(upcard: CardLike | None, rules: RuleSet) -> Card | None:
    """Require the upcard where the rules read it, and refuse one where they have none."""
    if upcard is not None:
        if not rules._has_limit_card():
            check_has_upcard(rules)
        return Card(upcard)
    if readers := upcard_readers(rules):
        card = "first upcard" if rules.limit_from == "upcard" else "second pack's card"
        raise GinRummyError(
            f'these rules use the {card} ({listed(readers, "and")}). Name it, as in upcard="7s".',
            argument="upcard",
        )
    return None
