"""Scores a result again, to hold it to a game's rules or to correct it."""

from ginrummy._base.errors import GinRummyError, IllegalActionError, InvalidRulesError
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet
from ginrummy._options.methods import overrides
from ginrummy._rules.knocking import answer_knock, melds_to_lay_off_on, show_melds
from ginrummy._rules.result import Basis, HandResult, Outcome, altered
from ginrummy._rules.ruleset import RuleSet
from ginrummy._rules.scoring import (
    as_upcard,
    by_seat,
    score_counts,
    score_lowest_count,
    showdown,
    tally,
)
from ginrummy._rules.solving import arrange


def check_scored_by(rules: RuleSet, result: HandResult, upcard: Card | None) -> None:
    """Refuse a result that was scored otherwise than these rules would. A written one is final."""
    basis = result._basis
    if basis is None:
        return
    is_same = basis.upcard == upcard and (basis.rules is rules or basis.rules == rules)
    if not (is_same and basis.source == "play"):
        check_needs_no_hand(rules)
    if is_same:
        return
    try:
        ours = _score_again(rules, basis, upcard)
    except IllegalActionError as error:
        message = f"this game's rules do not allow that result: {error} {_way_out(result)}"
        raise IllegalActionError(message, error.reason, **error.details) from None
    if _score_of(ours) != _score_of(basis.result):
        under = f" under {upcard}" if upcard else ""
        raise GinRummyError(
            f'that result was scored as "{_in_words(basis.result)}", but this game\'s rules give '
            f'"{_in_words(ours)}"{under}. {_way_out(result)}',
            given_points=basis.result.points,
            points=ours.points,
        )


def check_needs_no_hand(rules: RuleSet) -> None:
    """Refuse rules that can score only a hand that was played under them."""
    if overrides(rules, "score_hand"):
        raise InvalidRulesError(
            f"counts or cards are not enough for {type(rules).__name__}.score_hand(), which reads "
            "the whole hand. Work the points out, and give add_hand() a HandResult.",
            method="score_hand",
        )


def with_additions(new: HandResult, old: HandResult, plain: HandResult) -> HandResult | None:
    """Add to a new result the tie or the lines that a user added to ``plain`` to make ``old``.

    Return ``None`` if ``old`` was not made so, or if the new result can't take its lines.
    """
    if old.outcome is Outcome.TIE and plain.outcome is not Outcome.TIE:
        return new.as_tie()
    codes = [line.code for line in old.lines]
    if _score_of(old) == _score_of(plain) and codes == [old.outcome]:
        return new  # Only its points were written, and they are what the rules give.
    start, added = old.lines[: len(plain.lines)], old.lines[len(plain.lines) :]
    if _score_of(altered(old, points=plain.points)) != _score_of(plain) or start != plain.lines:
        return None
    points = new.points + old.points - plain.points
    if any(line.code for line in added) or points < 0 or (added and new.winner is None):
        return None
    return altered(new, points=points, lines=new.lines + added)


def _score_again(rules: RuleSet, basis: Basis, upcard: Card | None) -> HandResult:
    old = basis.result
    seat, shown, big_gin = old.knocker, old.arrangements, basis.big_gin
    if basis.source == "counts" or shown is None:
        counts = old.knocker_deadwood, old.defender_deadwood
        return tally(*counts, rules, big_gin=big_gin, upcard=upcard, knocker=seat or 0)
    if seat is None:
        if rules.wall != "lowest_count":
            raise GinRummyError(f'with wall="{rules.wall}", no lowest count wins. {_way_out(old)}')
        best = arrange(shown[0].cards, rules), arrange(shown[1].cards, rules)
        return score_lowest_count(rules, best, as_upcard(upcard, rules))
    knock, defence = by_seat(seat, *shown)
    laid_off = CardSet([card for card, _ in old.layoffs])
    cards, melds = defence.cards | laid_off, None if basis.source == "cards" else knock.melds
    choices = {(these.ace, melds_to_lay_off_on(these, knock)) for these in (rules, basis.rules)}
    if basis.source != "play" or len(choices) > 1:
        return showdown(knock.cards, cards, rules, melds=melds, upcard=upcard, knocker=seat)
    # The defender had the choice that these rules give, and need not have chosen the best.
    knock = show_melds(rules, knock.cards, knock.melds)
    defence, layoffs = answer_knock(rules, knock, cards, laid_off, defence.melds)
    counts = knock.deadwood, defence.deadwood
    return score_counts(rules, seat, counts, big_gin, upcard, (knock, defence), layoffs)


def _way_out(result: HandResult) -> str:
    if result.knocker is None:  # Neither tally() nor showdown() scores a lowest count.
        return 'Work the points out, and write HandResult("lowest_count", winner, points).'
    return (
        "Use add_tally() or amend_tally(), or give tally() or showdown() the game's rules. "
        "To enter other points, write a HandResult."
    )


def _score_of(result: HandResult) -> tuple[object, ...]:
    return result.outcome, result.winner, result.points, result.extra_boxes


def _in_words(result: HandResult) -> str:
    return str(result).partition(".")[0]
