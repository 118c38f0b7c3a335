"""The record of a game, alone or with its hands in play."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from ginrummy import Sitting
from ginrummy._base import checks
from ginrummy._base.errors import RecordError
from ginrummy._game.play import add_hand, deal_next, end_game, new_game
from ginrummy._game.state import AddedHand, GameState
from ginrummy._hand.state import HandState
from ginrummy._rules.options import Options
from ginrummy._rules.ruleset import RuleSet
from ginrummy.records._hands import play_gin, read_deck, write_play
from ginrummy.records._results import read_result, write_result
from ginrummy.records._rules import RULE_KEYS, read_rules, write_rules
from ginrummy.records._shapes import Data, Reader, as_list, as_number, at, read_key, with_keys

# Each deal hashes the seed, so without a limit a record's cost would grow with its square.
LONGEST_SEED = 100_000

SETUP_KEYS = (*RULE_KEYS, "names", "seed", "first_dealer", "starting_scores")
_KEYS = (*SETUP_KEYS, "hands", "ended_early")


def write_game(game: GameState) -> Data:
    return write_setup(game, game.sheets[0].starting_scores) | {
        "hands": [_write_added(hand) for hand in game.hands],
        "ended_early": {"winner": game._named_winner} if game.ended_early else None,
    }


def read_game(data: object, cls: type[Options]) -> GameState:
    data = with_keys(data, _KEYS)
    game = new_game(read_rules(data, cls, RuleSet), **read_setup(data))
    for number, hand in enumerate(as_list(data["hands"], "hands"), 1):
        with at(f"hand {number}"):
            game = _add(game, hand)
    if data["ended_early"] is None:
        return game
    with at("ended_early"):
        return end_game(game, **with_keys(data["ended_early"], ["winner"]))


def write_sitting(sitting: Sitting) -> Data:
    in_play = [_write_played(sitting.game.table_of(hand).number, hand) for hand in sitting.hands]
    return write_game(sitting.game) | {"in_play": in_play}


def read_sitting(data: object, cls: type[Options]) -> Sitting:
    return read_in_play(data, _KEYS, lambda game: read_game(game, cls), _read_played)


def read_in_play(
    data: object, keys: Iterable[str], game_from: Reader[Any], hand_from: Callable[[Any, Any], Any]
) -> Sitting[Any, Any]:
    """Read a sitting of either game: a game's keys, and the hands in play."""
    data = dict(with_keys(data, (*keys, "in_play")))
    in_play = as_list(data.pop("in_play"), "in_play")
    sitting: Sitting[Any, Any] = Sitting(game_from(data))
    for number, hand in enumerate(in_play, 1):
        with at(f"hand {number} in play"):
            sitting = Sitting(sitting.game, (*sitting.hands, hand_from(sitting.game, hand)))
    return sitting


def write_setup(game: Any, starting_scores: Iterable[int]) -> Data:
    """Write how a game of either kind began."""
    return write_rules(game.rules) | {
        "names": list(game.names),
        "seed": hex(game.seed),
        "first_dealer": game.first_dealer,
        "starting_scores": list(starting_scores),
    }


def read_setup(data: Data) -> Data:
    """Read the arguments of ``new_game``. None may be null, which would leave it to chance."""
    return {
        "seed": read_seed(data["seed"]),
        "names": as_list(data["names"], "names"),
        "dealer": read_key(data, "first_dealer", as_number),
        "scores": as_list(data["starting_scores"], "starting_scores"),
    }


def read_seed(seed: object) -> int:
    """Read a seed, which is text because few languages read so large a number exactly."""
    if not isinstance(seed, str) or not re.fullmatch(f"0x[0-9a-fA-F]{{1,{LONGEST_SEED}}}", seed):
        expected = f'text such as "0x1f", of up to {LONGEST_SEED:,} hexadecimal digits'
        raise checks.wrong("seed", expected, seed)
    return int(seed, 16)


def check_deck(data: Data, dealt: object) -> None:
    """Refuse a stored deck that the game's seed does not give."""
    if read_deck(data) != dealt:
        raise RecordError(
            "the deck is not the one that the seed deals here. The seed or the deck was changed, "
            "or an earlier hand was added, moved or taken out."
        )


def _write_added(hand: AddedHand) -> Data:
    if hand.state is None:
        return {"table": hand.table.number, "result": write_result(hand.result)}
    return _write_played(hand.table.number, hand.state)


def _write_played(table: int, state: HandState) -> Data:
    return {"table": table} | write_play(state._deal.deck, state.history)


def _add(game: GameState, data: object) -> GameState:
    if isinstance(data, dict) and "result" in data:
        with_keys(data, ("table", "result"))
        table = read_key(data, "table", as_number)
        return add_hand(game, read_key(data, "result", read_result), table)
    return add_hand(game, _read_played(game, data))


def _read_played(game: GameState, data: object) -> HandState:
    data = with_keys(data, ("table", "deck", "moves"))
    state = deal_next(game, read_key(data, "table", as_number))
    check_deck(data, state._deal.deck)
    return play_gin(state, data)
