"""Starts a game, deals its hands and adds them up."""

from collections.abc import Sequence

import attrs

from ginrummy._base import checks
from ginrummy._base.chain import Chain
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.seeds import as_seed
from ginrummy._base.text import brief, listed
from ginrummy._cards.decks import cut_for_deal
from ginrummy._game.seating import Table, seat_players, side_count
from ginrummy._game.sheet import Entry, blank_sheets, enter
from ginrummy._game.state import AddedHand, GameState, deal_at
from ginrummy._hand.moves import score
from ginrummy._hand.state import HandState
from ginrummy._rules import hooks
from ginrummy._rules.presets import STANDARD
from ginrummy._rules.result import HandResult
from ginrummy._rules.ruleset import RuleSet, as_rules
from ginrummy._rules.scoring import extra_boxes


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
        GinRummyError: An argument is wrong, a starting score has reached the target, or
            there are starting scores in Hollywood.

    Examples:
        >>> game = gin.new_game(gin.RuleSet(target=200), names=["Ann", "Bob"], scores=[150, 90])
        >>> game.scores, game.is_over
        ((150, 90), False)
    """
    players, seed = as_rules(rules).players, as_seed(seed)
    if dealer is None:
        dealer = cut_for_deal(seed, players)
    dealer = checks.check_int(dealer, "dealer", 0, players - 1)
    return GameState(
        rules=rules,
        names=checks.as_names(names, players),
        dealer=dealer,
        sheets=blank_sheets(rules, _starting_scores(scores, rules)),
        tables=seat_players(rules, dealer, 0),
        seed=seed,
        first_dealer=dealer,
    )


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
    _check_open(game, "deal")
    return deal_at(game, _waiting(game, table)[0])


def add_hand(game: GameState, hand: HandState | HandResult, table: int | None = None) -> GameState:
    """Put a hand on the score sheet.

    Args:
        game: The game.
        hand: A finished hand from :func:`deal_next`, which finds its own table. Or a result,
            from :func:`tally`, from :func:`showdown` or written out, whose winner is a seat
            and whose points are final.
        table: A :attr:`Table.number`. A result needs one while two tables wait.

    Raises:
        IllegalActionError: The game is over, the table is wrong or missing, or the hand is
            unfinished, from another deal, or added already.

    Examples:
        >>> game = gin.new_game(names=["Ann", "Bob"])
        >>> game = gin.add_hand(game, gin.tally(3, 21))
        >>> print(gin.add_hand(game, gin.HandResult(outcome="gin", winner=1, points=45)))
        Hand   Winner  Outcome  Points  Ann  Bob
        1      Ann     knock        18   18
        2      Bob     gin          45        45
        Score                            18   45
    """
    _check_open(game, "add a hand")
    if isinstance(hand, HandState):
        dealt_at = game.table_of(hand)
        if dealt_at not in _waiting(game, table):
            raise IllegalActionError(
                f"that hand was dealt at table {dealt_at.number}, not {table}.", "wrong_table"
            )
        return _add(game, dealt_at, score(hand), hand)
    if not isinstance(hand, HandResult):
        raise checks.wrong("hand", "a finished HandState or a HandResult", hand)
    tables = _waiting(game, table)
    if len(tables) > 1:
        raise IllegalActionError(
            "two tables wait for a hand. Say whose result this is: table=0 or table=1.",
            "wrong_table",
        )
    if hand.extra_boxes is None:
        hand = attrs.evolve(hand, extra_boxes=extra_boxes(game.rules, hand.outcome))
    return _add(game, tables[0], hand, None)


def end_game(game: GameState, *, winner: int | None = None) -> GameState:
    """End a game early, as at a resignation or at closing time.

    An unfinished round is dropped, boxes count, and there is no shutout.

    Args:
        game: The game.
        winner: The side that gets the game bonus of each open sheet. By default, nobody.

    Raises:
        IllegalActionError: The game is over already.

    Examples:
        >>> game = gin.add_hand(gin.new_game(), gin.tally(3, 21))
        >>> gin.settle(gin.end_game(game, winner=1)).totals
        (38, 100)
    """
    _check_open(game, "end it")
    if winner is not None:
        winner = checks.check_int(winner, "winner", 0, side_count(game.rules) - 1)
    sheets = tuple(
        sheet if sheet.is_over else attrs.evolve(sheet, is_over=True, winner=winner)
        for sheet in game.sheets
    )
    if len(game.tables) < len(seat_players(game.rules, game.dealer, game.round)):
        game = attrs.evolve(game, hands=Chain.of(game.hands[:-1]))
    return attrs.evolve(game, sheets=sheets, tables=(), ended_early=True, named_winner=winner)


def _starting_scores(scores: object, rules: RuleSet) -> tuple[int, ...]:
    sides = side_count(rules)
    given = (0,) * sides if scores is None else checks.check_sequence(scores, "scores", sides)
    found = tuple(checks.check_int(n, "a starting score", 0, rules.target - 1) for n in given)
    if rules.hollywood and any(found):
        raise GinRummyError(f"Hollywood takes no starting scores. Leave out {brief(scores)}.")
    return found


def _check_open(game: GameState, doing: str) -> None:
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
    )


def _add(game: GameState, table: Table, result: HandResult, state: HandState | None) -> GameState:
    rules = game.rules
    added = AddedHand(
        table, result, state, tuple(sheet.scores for sheet in game.sheets), game.round
    )
    if others := tuple(other for other in game.tables if other != table):
        return attrs.evolve(game, tables=others, hands=game._hands.then(added))

    earlier = game._hands.link
    before = (earlier[0],) if rules.players == 4 and earlier else ()
    entry = _entry(rules, (*before, added))
    sheets = enter(game.sheets, entry, rules.target)
    added = attrs.evolve(added, scores=tuple(sheet.scores for sheet in sheets))
    game = attrs.evolve(
        game,
        last_round=(*before, added),
        sheets=sheets,
        tables=(),
        last_winner=entry.winner,
        round=game.round + 1,
        hands=game._hands.then(added),
    )
    if game.is_over:
        return game
    dealer = hooks.dealer_after(rules, game)
    return attrs.evolve(game, dealer=dealer, tables=seat_players(rules, dealer, game.round))


def _entry(rules: RuleSet, hands: Sequence[AddedHand]) -> Entry:
    """Net the hands of a round: a side that won them all scores the sum, else the difference."""
    sides = side_count(rules)
    points, boxes = [0] * sides, [0] * sides
    winners = [None if hand.winner is None else hand.winner % sides for hand in hands]
    for side, hand in zip(winners, hands, strict=True):
        if side is not None:
            points[side] += hand.result.points
            boxes[side] += hand.result.extra_boxes or 0
    if len(set(winners)) == 1:
        return Entry(winners[0], sum(points), tuple(boxes))
    lead = points[0] - points[1]
    return Entry(points.index(max(points)) if lead else None, abs(lead), tuple(boxes))
