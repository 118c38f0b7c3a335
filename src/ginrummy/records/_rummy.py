"""The records of Basic Rummy, which follow Gin's wherever the games agree."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

from ginrummy import Sitting, rummy
from ginrummy._rules.options import Options
from ginrummy.records import _rummy_views
from ginrummy.records._games import SETUP_KEYS, check_deck, read_in_play, read_setup, write_setup
from ginrummy.records._hands import HAND_KEYS, play_moves, read_deal, write_deal, write_play
from ginrummy.records._rules import read_rules
from ginrummy.records._rummy_views import read_result, write_result
from ginrummy.records._shapes import Data, Kind, as_list, at, read_key, with_keys

_GAME_KEYS = (*SETUP_KEYS, "hands")


def _replay_hand(last: rummy.HandState) -> Iterator[rummy.HandState]:
    first = rummy.deal(last.rules, deck=last.deck, dealer=last.dealer, scores=last.scores)
    return itertools.accumulate(last.history, rummy.apply, initial=first)


def _replay_game(last: rummy.GameState) -> Iterator[rummy.GameState]:
    scores, dealer = last.starting_scores, last.first_dealer
    game = rummy.new_game(
        last.rules, seed=last.seed, names=last.names, dealer=dealer, scores=scores
    )
    hands = (hand.state or hand.result for hand in last.hands)
    return itertools.accumulate(hands, rummy.add_hand, initial=game)


def _write_hand(state: rummy.HandState) -> Data:
    return write_deal(state.rules, state.dealer, state.scores) | _write_play(state)


def _read_hand(data: object, cls: type[Options]) -> rummy.HandState:
    data = with_keys(data, HAND_KEYS)
    state = rummy.deal(read_rules(data, cls, rummy.RuleSet), **read_deal(data))
    return play_moves(state, data, rummy.parse_action, rummy.apply)


def _write_game(game: rummy.GameState) -> Data:
    hands = [
        {"result": write_result(hand.result)} if hand.state is None else _write_play(hand.state)
        for hand in game.hands
    ]
    return write_setup(game, game.starting_scores) | {"hands": hands}


def _read_game(data: object, cls: type[Options]) -> rummy.GameState:
    data = with_keys(data, _GAME_KEYS)
    game = rummy.new_game(read_rules(data, cls, rummy.RuleSet), **read_setup(data))
    for number, hand in enumerate(as_list(data["hands"], "hands"), 1):
        with at(f"hand {number}"):
            if isinstance(hand, dict) and "result" in hand:
                result = read_key(with_keys(hand, ["result"]), "result", read_result)
                game = rummy.add_hand(game, result)
            else:
                game = rummy.add_hand(game, _read_played(game, hand))
    return game


def _write_sitting(sitting: Sitting[Any, Any]) -> Data:
    return _write_game(sitting.game) | {"in_play": [_write_play(hand) for hand in sitting.hands]}


def _read_sitting(data: object, cls: type[Options]) -> Sitting[Any, Any]:
    return read_in_play(data, _GAME_KEYS, lambda game: _read_game(game, cls), _read_played)


def _write_play(state: rummy.HandState) -> Data:
    return write_play(state.deck, state.history)


def _read_played(game: rummy.GameState, data: object) -> rummy.HandState:
    data, state = with_keys(data, ("deck", "moves")), rummy.deal_next(game)
    check_deck(data, state.deck)
    return play_moves(state, data, rummy.parse_action, rummy.apply)


KINDS = {
    "hand": Kind(rummy.HandState, _write_hand, _read_hand),
    "game": Kind(rummy.GameState, _write_game, _read_game),
    "sitting": Kind(Sitting, _write_sitting, _read_sitting),
    "view": Kind(rummy.PlayerView, _rummy_views.write_view, _rummy_views.read_view),
    "result": Kind(rummy.HandResult, write_result, lambda data, _: read_result(data)),
}
REPLAYS: dict[type, Callable[[Any], Iterator[Any]]] = {
    rummy.HandState: _replay_hand,
    rummy.GameState: _replay_game,
}
