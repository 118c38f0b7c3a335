"""Who sat where. Changed rules may pick other seats, and the moves would still be legal there."""

from collections.abc import Sequence

import attrs

import ginrummy as gin
from ginrummy import RecordError
from ginrummy._base.text import brief
from ginrummy._json import Data, at
from ginrummy.records._fields import SCORE
from ginrummy.records._replay import as_started
from ginrummy.records._scores import changed

WAY_OUT = "It opens only under rules that seat and deal it as it was played."


def check_seats(game: gin.GameState, stored: gin.Table, *, has_cards: bool, rescore: bool) -> None:
    """Refuse a hand that would have other players, or whose cards would have another dealer."""
    found = next((table for table in game.tables if table.number == stored.number), None)
    if found is None or found == stored:  # The engine refuses a table that does not wait.
        return
    was, now = _table_text(game, stored), _table_text(game, found)
    if has_cards or found.players != stored.players:
        raise RecordError(f"the record has {was}, but these rules give {now}. {WAY_OUT}")
    if not rescore:
        raise changed("the dealer", was, now, {})


def check_older_seats(game: gin.GameState, data: Data) -> gin.GameState:
    """Refuse a rescored record of format 1 or 2 whose stored scores show other seats.

    The game is entered again with those scores, beside the new ones, and is returned.
    """
    results = []
    for number, (hand, stored) in enumerate(zip(game.hands, data["hands"], strict=True), 1):
        with at(f"hand {number}", hand_number=number):
            results.append(_stored_result(hand, stored.get("score")))
    old = game
    if results != [hand.result for hand in game.hands]:
        old = as_started(game)
        for number, (hand, result) in enumerate(zip(game.hands, results, strict=True), 1):
            if old.is_over:  # The rules have changed too much for the old scores to say more.
                return game
            with at(f"hand {number}", hand_number=number):
                check_older_table(hand.table, old.tables, has_cards=hand.state is not None)
                old = gin.add_hand(old, result, hand.table.number, upcard=hand.upcard)
    scores = tuple(data.get("scores") or old.scores)
    if scores != old.scores and sum(scores) == sum(old.scores):
        raise RecordError(
            f"its hands gave the sides {brief(scores)}, and would now give {brief(old.scores)}: "
            f"other players would have won them. {WAY_OUT}"
        )
    return old


def older_tables(game: gin.GameState, data: Data) -> Sequence[gin.Table]:
    """Find where the stored scores seat the hands in play, even if the game is now over."""
    old = check_older_seats(game, data)
    if not old.is_over:
        return old.tables
    old = attrs.evolve(old, dealer=old.rules.dealer_after(old))
    return tuple(old.rules.tables_for(old))


def check_older_table(found: gin.Table, old: Sequence[gin.Table], *, has_cards: bool) -> None:
    """Refuse a table that the stored scores do not give."""
    same_players = [table for table in old if table.players == found.players]
    if not same_players or (has_cards and found not in same_players):
        raise RecordError(f"the new scores give it another dealer or other players. {WAY_OUT}")


def _stored_result(hand: gin.AddedHand, stored: Data | None) -> gin.HandResult:
    if stored is None or stored == SCORE.write(hand.result):
        return hand.result
    old = attrs.evolve(hand.result, lines=(), **SCORE.read(stored))
    is_same_win = (old.outcome, old.winner) == (hand.result.outcome, hand.result.winner)
    if old.winner is not None and not is_same_win:
        knocker = 1 - old.winner if old.outcome == "undercut" else old.winner
        if knocker != old.knocker:
            raise RecordError(
                f"seat {knocker} knocked, but these rules give its cards to the other. {WAY_OUT}"
            )
    return old


def _table_text(game: gin.GameState, table: gin.Table) -> str:
    names = {p: brief(name) for p, name in enumerate(game.names) if game.names.count(name) == 1}
    first, second = (names.get(player, f"player {player}") for player in table.players)
    return f"{first} against {second}, with {second if table.dealer else first} moving second"
