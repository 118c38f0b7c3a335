"""Checks of what must be true of every hand and game, whatever the rules."""

import copy
import difflib
import functools
import inspect
import pickle
import sys
from collections.abc import Iterable

import ginrummy as gin
from ginrummy import records
from ginrummy._options.methods import METHODS, overrides

LONGEST_HAND = 1000
"""After this many actions, a hand with no ``max_turns`` is assumed to be endless."""

_IMPURE = "A rule set's methods must be pure: no counters, clock or random numbers."


def require(holds: object, otherwise: str) -> None:
    """Assert, even under ``python -O``."""
    if not holds:
        raise AssertionError(otherwise)


def check_value(rules: gin.RuleSet) -> None:
    """Check that a rule set behaves as a value."""
    twins = [rules.replace(), copy.deepcopy(rules)]
    cls = type(rules)
    if getattr(sys.modules.get(cls.__module__), cls.__qualname__, None) is cls:
        twins.append(pickle.loads(pickle.dumps(rules)))
    for twin in twins:
        require(
            type(twin) is cls and twin == rules and hash(twin) == hash(rules),
            "a copy of the rules differs from them. Declare the class with "
            "@attrs.frozen(kw_only=True), and keep all its state in fields.",
        )
    own = {name for name in dir(cls) if callable(getattr(cls, name))} - set(dir(gin.RuleSet))
    functions = [getattr(cls, name) for name in dir(cls) if inspect.isfunction(getattr(cls, name))]
    helpers = {name for function in functions for name in function.__code__.co_names}
    for name in sorted(name for name in own - helpers if not name.startswith("_")):
        nearest = difflib.get_close_matches(name, METHODS, 1, cutoff=0.85)
        if nearest and not overrides(rules, nearest[0]):
            raise AssertionError(f"nothing calls {name}(). Did you mean {nearest[0]}()?")
    require(rules.describe(), "describe() says nothing.")
    require(rules.group_players() == rules.group_players(), f"the sides vary. {_IMPURE}")
    if overrides(rules, "from_stored"):
        loaded = records.from_dict(records.to_dict(rules), rules_class=cls)
        require(loaded == rules, f"from_stored() changes rules that were just saved, to {loaded}.")


def check_state(state: gin.HandState) -> None:
    """Check one state of a hand, and each move from it."""
    before = _snapshot(state)
    _check_cards(state)
    _check_moves(state)
    _check_views(state)
    if state.is_over:
        _check_result(state)
    elif state.rules.max_turns is None:
        require(len(state.history) < LONGEST_HAND, "the hand never ends. Set max_turns.")
    require(_snapshot(state) == before, f"an old state changed. {_IMPURE}")


def check_added(before: gin.GameState, hand: gin.HandState, after: gin.GameState) -> None:
    """Check the game that results from adding a hand."""
    require(after == gin.add_hand(before, hand), f"one hand added up in two ways. {_IMPURE}")
    rules = before.rules
    for old, new in zip(before.sheets, after.sheets, strict=True):
        gains = [now - then for then, now in zip(old.scores, new.scores, strict=True)]
        require(min(gains) == 0 and sum(gains) == max(gains), f"the scores moved by {gains}.")
        if rules.hands_to_win is None and not overrides(rules, "sheet_winner"):
            require(new.is_over == (max(new.scores) >= rules.target), "the target was ignored.")
    require(bool(after.tables) != after.is_over, "no table waits, or one waits after the end.")


def check_game_views(sitting: gin.Sitting) -> None:
    """Check that everyone gets a view of a game, and that only the players to move have moves."""
    for player in None, *range(sitting.game.rules.players):
        hand = gin.game_view(sitting, player).hand
        has_moves = hand is not None and bool(hand.legal_actions)
        require(has_moves == (player in sitting.to_move), f"player {player} has the wrong moves.")


def check_settlement(game: gin.GameState) -> None:
    """Check the settlement of a game that is over."""
    first, balances = gin.settle(game), gin.settle(game).balances or ()
    require(first == gin.settle(game), f"one game settled in two ways. {_IMPURE}")
    require(
        len(balances) == game.rules.players and sum(balances) == 0,
        f"the balances {balances} are not one for each player, adding up to 0.",
    )


def is_endless(rules: gin.RuleSet) -> bool:
    """Say whether only a knock can end a hand."""
    return rules.wall == "reshuffle" and rules.max_turns is None


def replayed(like: gin.HandState, moves: Iterable[gin.Action | str]) -> gin.HandState:
    """Deal the same hand again, and make these moves."""
    return functools.reduce(gin.apply, moves, next(records.replay(like)))


def _snapshot(state: gin.HandState) -> object:
    return hash(state), str(state), state.stock, gin.legal_actions(state)


def _check_cards(state: gin.HandState) -> None:
    face_down = [state.knock_card] if state.knock_card else []
    cards = [*state.hands[0], *state.hands[1], *state.stock, *state.discards, *face_down]
    require(sorted(cards) == list(gin.DECK), "a card is missing, or in two places.")
    for seat, hand in enumerate(state.hands):
        drawn = seat == state.turn and state.phase is gin.Phase.DISCARD
        big_gin = seat == state.knocker and state.knock_card is None
        size = state.rules.hand_size + (drawn or big_gin)
        require(len(hand) == size, f"seat {seat} holds {len(hand)} cards, not {size}.")


def _check_moves(state: gin.HandState) -> None:
    legal = gin.legal_actions(state)
    require(bool(legal) != state.is_over, "nobody can move, or somebody can after the end.")
    held = state.hands[state.turn or 0]
    tried = [*held, *state.discards[-1:], *state.stock[:1], min(state.hands[1 - (state.turn or 0)])]
    moves: list[gin.Action] = [gin.Pass(), gin.Draw("stock"), gin.Draw("discard")]
    moves += [gin.BigGin(), gin.Layoff(), *map(gin.Discard, tried), *map(gin.Knock, tried)]
    for move in dict.fromkeys([*legal, *moves]):
        try:
            gin.apply(state, move)
        except gin.IllegalActionError as error:
            require(move not in legal, f'"{move}" is listed, but refused: {error} {_IMPURE}')
        else:
            require(move in legal, f'"{move}" is not listed, but was allowed. {_IMPURE}')


def _check_views(state: gin.HandState) -> None:
    for seat in 0, 1:
        view = gin.view(state, seat)
        require(view.unseen >= state.stock, f"seat {seat} has seen a card of the stock.")
        require(view.opponent_known <= state.hands[1 - seat], f"seat {seat} knows a wrong card.")


def _check_result(state: gin.HandState) -> None:
    again = replayed(state, map(str, state.history))
    result = gin.score(state)
    require(
        (again, gin.score(again)) == (state, result), f"a replay came out differently. {_IMPURE}"
    )
    if result.knocker is None or result.deadwood is None:
        return
    # A scorekeeper gives only the counts, and leaves the upcard out if that is allowed.
    counts = result.knocker_deadwood, result.defender_deadwood
    for upcard in {state.limit_card, None}:
        try:
            gin.tally(*counts, state.rules, big_gin=state.knock_card is None, upcard=upcard)
        except gin.InvalidRulesError:
            raise
        except gin.GinRummyError:
            continue  # A clear refusal is a right answer.
