"""Hands and moves as flat rows, for a spreadsheet or pandas."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import ginrummy as gin
from ginrummy._base import checks
from ginrummy.records._replay import replay

_SEATS = ("Seat 0", "Seat 1")
_ONLY_TABLE = gin.Table(0, (0, 1), dealer=1)


def hand_rows(played: gin.HandState | gin.GameState | gin.Sitting) -> Iterator[dict[str, Any]]:
    """Yield a flat dict for each finished hand of Gin. :ref:`rows` has the keys.

    Raises:
        GinRummyError: It is not a hand, a game or a sitting of Gin.

    Examples:
        >>> game = gin.add_tally(gin.new_game(names=["Ann", "Bob"]), "Bob", 7, 4)
        >>> (row,) = records.hand_rows(game)
        >>> row["hand"], row["knocker"], row["winner"], row["points"]
        (1, 'Bob', 'Ann', 13)
    """
    if isinstance(played, gin.HandState):
        results = [] if played.result is None else [played.result]
        hands = [gin.AddedHand(_ONLY_TABLE, x, played, (), 0, played.limit_card) for x in results]
        return (_hand_row(1, _SEATS, hand) for hand in hands)
    game, _ = _game_in(played)
    return (_hand_row(number, game.names, hand) for number, hand in enumerate(game.hands, 1))


def move_rows(played: gin.HandState | gin.GameState | gin.Sitting) -> Iterator[dict[str, Any]]:
    """Yield a flat dict for each action of Gin, hidden cards included. :ref:`rows` has the keys.

    Hands that are in play or abandoned are numbered after those on the pad.

    Raises:
        GinRummyError: It is not a hand, a game or a sitting of Gin.

    Examples:
        >>> state = gin.arrange_deal(["7h 8h", ""], upcard="9h")
        >>> (row,) = records.move_rows(gin.draw(state, "discard"))
        >>> row["move"], row["player"], row["kind"], row["card"]
        (1, 'Seat 0', 'draw_discard', '9h')
    """
    if isinstance(played, gin.HandState):
        return _move_rows(1, _SEATS, _ONLY_TABLE, played)
    game, in_play = _game_in(played)
    hands = [*((hand.table, hand.state) for hand in game.hands), *in_play, *game.abandoned]
    return itertools.chain.from_iterable(
        _move_rows(number, game.names, table, hand)
        for number, (table, hand) in enumerate(hands, 1)
        if isinstance(hand, gin.HandState)
    )


def _game_in(played: object) -> tuple[gin.GameState, list[tuple[gin.Table, gin.HandState]]]:
    """Find the game, and its hands in play with their tables."""
    if isinstance(played, gin.GameState):
        return played, []
    if not isinstance(played, gin.Sitting) or not isinstance(played.game, gin.GameState):
        raise checks.wrong("played", "a HandState, a GameState or a Sitting of Gin", played)
    sitting = gin.sit_down(played)
    return sitting.game, list(zip(sitting.game.tables, sitting.hands, strict=True))


def _hand_row(number: int, names: Sequence[str], hand: gin.AddedHand) -> dict[str, Any]:
    result, seat, winner = hand.result, hand.result.knocker, hand.winner
    knocker, defender = _knocker_first(hand.table.players, seat)
    counts = _knocker_first(result.deadwood, seat)
    return {
        "hand": number,
        "round": hand.round,
        "table": hand.table.number,
        "knocker": _name(names, knocker),
        "defender": _name(names, defender),
        "winner": _name(names, winner),
        "outcome": str(result.outcome),
        "knocker_deadwood": counts[0],
        "defender_deadwood": counts[1],
        "upcard": None if hand.upcard is None else str(hand.upcard),
        "points": result.points,
        "extra_boxes": result.extra_boxes,
        "knocker_number": knocker,
        "defender_number": defender,
        "winner_number": winner,
    }


def _knocker_first(pair: tuple[int, int] | None, knocker: int | None) -> Sequence[int | None]:
    return (None, None) if pair is None or knocker is None else (pair[knocker], pair[1 - knocker])


def _move_rows(
    number: int, names: Sequence[str], table: gin.Table, hand: gin.HandState
) -> Iterator[dict[str, Any]]:
    histories = zip(gin.view(hand, 0).history, gin.view(hand, 1).history, strict=True)
    # The mover saw every card. A reshuffle is an event, but no move.
    events = [both[both[0].seat] for both in histories if both[0].kind != "reshuffle"]
    states = itertools.islice(replay(hand), 1, None)
    for move, (event, after) in enumerate(zip(events, states, strict=True), 1):
        shown, cards = after.shown[event.seat], after.hands[event.seat]
        yield {
            "hand": number,
            "move": move,
            "player": _name(names, table.players[event.seat]),
            "kind": event.kind,
            "card": None if event.card is None else str(event.card),
            "deadwood": shown.deadwood if shown else gin.deadwood(cards, hand.rules),
            "stock_size": len(after.stock),
            "player_number": table.players[event.seat],
        }


def _name(names: Sequence[str], player: int | None) -> str | None:
    """Return a name as plain text: it may be an enum's member, or NumPy's string."""
    return None if player is None else str.__str__(names[player])
