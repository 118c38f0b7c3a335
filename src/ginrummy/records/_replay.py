"""Goes through a hand, a game or a sitting again, step by step."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Iterator
from typing import Any, TypeVar

import ginrummy as gin
from ginrummy import rummy
from ginrummy._base import checks

P = TypeVar("P", gin.HandState, gin.GameState, gin.Sitting, rummy.HandState, rummy.GameState)


def replay(played: P) -> Iterator[P]:
    """Yield each state that a hand, a game or a sitting went through, from its first to this one.

    A hand gives its deal, and then the state after each move. A game gives its start, the
    game after each hand, and its early end if it had one.

    A sitting of Gin gives its first deal, and then a step for each move, added result and early
    end. Of several tables, a lower number's moves come first, though the hands end in the order
    in which they did. To take a move back, use :func:`~ginrummy.undo`.

    Raises:
        GinRummyError: It is none of those.

    Examples:
        >>> state = gin.draw(gin.pass_turn(gin.deal()), "discard")
        >>> [(step.turn, str(step.phase)) for step in records.replay(state)]
        [(0, 'offer'), (1, 'offer'), (1, 'discard')]
    """
    if isinstance(played, gin.HandState | rummy.HandState):
        apply: Any = gin.apply if isinstance(played, gin.HandState) else rummy.apply
        return itertools.accumulate(played.history, apply, initial=as_dealt(played))
    if isinstance(played, gin.GameState | rummy.GameState):
        return _replay_game(played)
    if isinstance(played, gin.Sitting) and isinstance(played.game, gin.GameState):
        # The last step is the sitting itself, which may have been put together by hand.
        earlier = (step for step, _ in itertools.pairwise(_replay_sitting(played)))
        return itertools.chain(earlier, [played])
    raise checks.wrong("what is replayed", "a HandState, a GameState or a Sitting of Gin", played)


def as_dealt(hand: Any) -> Any:
    """Return a hand of either game as it was before its first move."""
    deal = {"deck": hand.deck, "dealer": hand.dealer, "scores": hand.scores}
    if isinstance(hand, rummy.HandState):
        return rummy.deal(hand.rules, **deal)
    cut = hand.limit_card if hand.rules.limit_from == "second_pack" else None
    return gin.deal(hand.rules, limit_card=cut, new_stocks=hand.new_stocks, **deal)


def starting_scores(game: Any) -> tuple[int, ...]:
    """Return the points with which a game of either kind began."""
    first = game if isinstance(game, rummy.GameState) else game.sheets[0]
    return tuple(first.starting_scores)


def _as_started(game: Any) -> Any:
    setup = {"seed": game.seed, "names": game.names, "dealer": game.first_dealer}
    new_game = rummy.new_game if isinstance(game, rummy.GameState) else gin.new_game
    return new_game(game.rules, scores=starting_scores(game), **setup)


def _replay_game(last: Any) -> Iterator[Any]:
    game = _as_started(last)
    yield game
    for hand in last.hands:
        yield (game := _add_again(game, hand))
    if last.is_over and not game.is_over:  # It was ended early.
        yield last


def _add_again(game: Any, hand: gin.AddedHand | rummy.AddedHand) -> Any:
    if isinstance(hand, rummy.AddedHand):
        return rummy.add_hand(game, hand.state or hand.result)
    return gin.add_hand(game, hand.state or hand.result, hand.table.number, upcard=hand.upcard)


def _replay_sitting(last: gin.Sitting) -> Iterator[gin.Sitting]:
    game, sitting = last.game, gin.sit_down(_as_started(last.game))
    yield sitting
    in_play = {game.table_of(hand): hand for hand in last.hands}
    rounds = {n: list(hands) for n, hands in itertools.groupby(game.hands, lambda h: h.round)}
    for number in range(game.round + 1):
        added = rounds.get(number, [])
        if number == game.round and game.ended_early and _follows(sitting, game):
            in_play = {t: hand for t, hand in game.abandoned if isinstance(hand, gin.HandState)}
            results = [(t, x) for t, x in game.abandoned if isinstance(x, gin.HandResult)]
            added = [gin.AddedHand(table, result, None, ()) for table, result in results]
        for step in _replay_round(sitting, added, in_play if number == game.round else {}):
            yield (sitting := step)
    if game.ended_early:
        yield last


def _follows(sitting: gin.Sitting, ended: gin.GameState) -> bool:
    """Say whether the abandoned hands are this round's deals, as they are until a correction."""
    deals = dict(zip(sitting.game.tables, sitting.hands, strict=True))
    return deals.keys() == dict(ended.abandoned).keys() and all(
        isinstance(hand, gin.HandResult) or as_dealt(hand) == deals[table]
        for table, hand in ended.abandoned
    )


def _replay_round(
    sitting: gin.Sitting, added: list[gin.AddedHand], in_play: dict[gin.Table, gin.HandState]
) -> Iterator[gin.Sitting]:
    """Play table after table. An added hand's last move waits for those added before it."""
    moves = {table: hand.history for table, hand in in_play.items()}
    moves |= {hand.table: hand.state.history[:-1] for hand in added if hand.state}
    waiting = deque(added)
    for table in sorted(sitting.game.tables, key=lambda table: table.number):
        for action in moves.get(table, ()):
            yield (sitting := _move(sitting, table, action))
        while waiting and waiting[0].table.number <= table.number:
            hand = waiting.popleft()
            if hand.state:
                sitting = _move(sitting, hand.table, hand.state.history[-1])
            else:
                place, hands = sitting.game.tables.index(hand.table), sitting.hands
                game = _add_again(sitting.game, hand)
                sitting = gin.sit_down(gin.Sitting(game, hands[:place] + hands[place + 1 :]))
            yield sitting


def _move(sitting: gin.Sitting, table: gin.Table, action: gin.Action) -> gin.Sitting:
    return gin.play(sitting, action, player=sitting.to_move[sitting.game.tables.index(table)])
