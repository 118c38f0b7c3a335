"""Starts a game, deals its hands and adds them up."""

from __future__ import annotations

from collections.abc import Sequence

from ginrummy._base import checks
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.seeds import as_seed
from ginrummy._base.text import brief, listed
from ginrummy._cards.card import Card, CardLike
from ginrummy._cards.decks import cut_for_deal
from ginrummy._game.sheet import Sheet, blank_sheets, enter
from ginrummy._game.state import AddedHand, GameState, deal_at, evolve, pad_row
from ginrummy._hand.moves import score
from ginrummy._hand.state import HandState
from ginrummy._rules import hooks
from ginrummy._rules.presets import STANDARD
from ginrummy._rules.rescoring import check_scored_by
from ginrummy._rules.result import HandResult, altered
from ginrummy._rules.ruleset import RuleSet, as_rules
from ginrummy._rules.scoring import as_upcard, extra_boxes
from ginrummy._rules.values import Table


def new_game(
    rules: RuleSet = STANDARD,
    *,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
) -> GameState:
    """Start a game.

    Args:
        rules: The rules, which say how many play.
        seed: A non-negative integer that fixes the cut and every deal. A small one can be
            guessed from a single hand, so between strangers give none: the operating system
            then supplies 256 bits.
        names: By player, up to 200 characters each.
        dealer: The player who deals first. By default, whoever cuts the lowest card.
        scores: By side, points carried over or given as a handicap.

    Raises:
        GinRummyError: An argument is wrong, a starting score has reached a target that is in
            use, or there are starting scores in Hollywood.

    Examples:
        >>> game = gin.new_game(gin.RuleSet(target=200), names=["Ann", "Bob"], scores=[150, 90])
        >>> game.scores, game.is_over
        ((150, 90), False)
    """
    players, seed = as_rules(rules).players, as_seed(seed)
    if dealer is None:
        dealer = cut_for_deal(seed, players)
    dealer = checks.check_int(dealer, "dealer", 0, players - 1)
    sides = hooks.group_players(rules)
    game = GameState(
        rules=rules,
        names=checks.as_names(names, players),
        sides=sides,
        dealer=dealer,
        sheets=blank_sheets(rules, _starting_scores(scores, rules, len(sides))),
        tables=(),
        seed=seed,
        first_dealer=dealer,
    )
    return evolve(game, tables=hooks.tables_for(rules, game))


def deal_next(game: GameState, table: int | None = None) -> HandState:
    """Deal the hand that a table waits for: by default, the first table that waits.

    The same game always deals the same hand there, so asking twice is harmless.

    Raises:
        IllegalActionError: The game is over, or no table with that number waits.

    Examples:
        >>> game = gin.new_game(dealer=0)
        >>> gin.deal_next(game).turn
        1
    """
    check_open(game, "deal")
    return deal_at(game, _waiting(game, table)[0])


def add_hand(
    game: GameState,
    hand: HandState | HandResult,
    table: int | None = None,
    *,
    upcard: CardLike | None = None,
) -> GameState:
    """Put a hand on the score sheet.

    Args:
        game: The game.
        hand: A finished hand from :func:`deal_next`, which finds its own table. Or a result,
            whose winner is a seat. One from :func:`tally`, :func:`showdown` or :func:`score` must
            be what the game's rules give, but for a line or a tie that you added. The points of
            one that was written out or loaded are final.
        table: A :attr:`Table.number`. A result needs one while several tables wait.
        upcard: The card that a result was scored under, to keep as :attr:`AddedHand.upcard`.
            By default, the one that the result knows.

    Raises:
        IllegalActionError: The game is over, the table is wrong or missing, or the hand is
            unfinished, from another deal, or added already.
        GinRummyError: The game's rules would score the result otherwise, or need its upcard.

    Examples:
        >>> game = gin.new_game(names=["Ann", "Bob"])
        >>> game = gin.add_hand(game, gin.tally(3, 21))
        >>> print(gin.add_hand(game, gin.HandResult(outcome="gin", winner=1, points=45)))
        Hand   Winner  Outcome  Points  Ann  Bob
        1      Ann     knock        18   18
        2      Bob     gin          45        45
        Score                            18   45
    """
    check_open(game, "add a hand")
    card = None if upcard is None else as_upcard(upcard, game.rules)
    if isinstance(hand, HandState):
        if card not in (None, hand.limit_card):
            raise GinRummyError(f"that hand was not played under {card}. Leave upcard out.")
        dealt_at = game.table_of(hand)
        if dealt_at not in _waiting(game, table):
            raise IllegalActionError(
                f"that hand was dealt at table {dealt_at.number}, not {table}.",
                "wrong_table",
                table=table,
                tables=[dealt_at.number],
            )
        return _add(game, dealt_at, score(hand), hand, hand.limit_card)
    if not isinstance(hand, HandResult):
        raise checks.wrong("hand", "a finished HandState or a HandResult", hand)
    tables = _waiting(game, table)
    if len(tables) > 1:
        numbers = [table.number for table in tables]
        raise IllegalActionError(
            f"{len(tables)} tables wait for a hand. Say whose result this is: "
            f"{listed(f'table={number}' for number in numbers)}.",
            "wrong_table",
            tables=numbers,
        )
    known = upcard_of(hand, game.rules)
    if card and known and card != known:
        raise GinRummyError(f"that result was scored under {known}, not {card}. Leave upcard out.")
    card = card or known
    check_scored_by(game.rules, hand, card)
    if hand.extra_boxes is None:
        times = hooks.multiplier_for(game.rules, card) if card else 1
        hand = altered(hand, extra_boxes=extra_boxes(game.rules, hand.outcome) * times)
    return _add(game, tables[0], hand, None, card)


def upcard_of(result: HandResult, rules: RuleSet) -> Card | None:
    """Find the card that a result was scored under, if it knows, and the rules have such a card."""
    return result._basis.upcard if result._basis and rules._has_limit_card() else None


def _starting_scores(scores: object, rules: RuleSet, sides: int) -> tuple[int, ...]:
    given = (0,) * sides if scores is None else checks.check_sequence(scores, "scores", sides)
    most = rules.target - 1 if rules.hands_to_win is None else checks.MOST_POINTS
    found = tuple(checks.check_int(n, "a starting score", 0, most) for n in given)
    if rules.hollywood and any(found):
        raise GinRummyError(f"Hollywood takes no starting scores. Leave out {brief(scores)}.")
    return found


def check_open(game: GameState, doing: str) -> None:
    """Refuse a game that is over."""
    if checks.check_type(game, GameState, "game").is_over:
        raise IllegalActionError(f"can't {doing}: the game is over. Settle it.", "game_over")


def _waiting(game: GameState, number: int | None) -> tuple[Table, ...]:
    """List the tables that wait: all of them, or the one with this number."""
    if number is None:
        return game.tables
    number = checks.check_int(number, "table")
    if tables := tuple(table for table in game.tables if table.number == number):
        return tables
    raise IllegalActionError(
        f"table {number} does not wait for a hand. Use {listed(t.number for t in game.tables)}.",
        "wrong_table",
        table=number,
        tables=[table.number for table in game.tables],
    )


def _add(
    game: GameState, table: Table, result: HandResult, state: HandState | None, upcard: Card | None
) -> GameState:
    """Add a hand. The last hand of a round has the round scored, and the next one seated."""
    rules = game.rules
    added = AddedHand(table, result, state, _scores_on(game.sheets), game.round, upcard)
    waiting = tuple(other for other in game.tables if other != table)
    if not waiting:
        score = hooks.score_round(rules, (*game._this_round, added), len(game.sides))
        sheets = enter(rules, game.sheets, score)
        added = AddedHand(table, result, state, _scores_on(sheets), game.round, upcard)
        game = evolve(game, sheets=sheets, round=game.round + 1, last_winner=score.winner)
    hands, pad = game._hands.then(added), game._pad.then(pad_row(added))
    game = evolve(game, hands=hands, pad=pad, tables=waiting, this_round=(*game._this_round, added))
    if waiting:
        return game
    game = evolve(game, last_round=game._this_round, this_round=())
    if game.is_over:
        return game
    game = evolve(game, dealer=hooks.dealer_after(rules, game))
    return evolve(game, tables=hooks.tables_for(rules, game))


def _scores_on(sheets: Sequence[Sheet]) -> tuple[tuple[int, ...], ...]:
    return tuple(sheet.scores for sheet in sheets)
