"""What both environments share: their arguments, and how an episode starts, moves and ends."""

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

import ginrummy as gin
from ginrummy import Action, GameState, HandState, RuleSet, Sitting
from ginrummy._base import checks
from ginrummy._base.seeds import as_seed, derive
from ginrummy._base.text import brief
from ginrummy._base.warn import warn

AGENTS = ("player_0", "player_1")
RENDER_MODES = ("ansi", "human")


class Position(NamedTuple):
    """One moment of an episode. Its hand is over only when the episode is."""

    game: GameState
    hand: HandState
    is_given: bool = False
    moves: int = 0


class Ending(NamedTuple):
    """How an episode ended."""

    terminated: bool
    rewards: tuple[float, float]
    info: dict[str, Any]


class BaseEnv:
    """The base of both environments.

    Its methods return new positions and store none, so a step that fails has changed nothing.
    """

    def __init__(
        self, rules: RuleSet, episode: str, reward: str, max_hands: int, render_mode: str | None
    ) -> None:
        if (players := checks.check_rule_set(rules, RuleSet).players) != 2:
            message = f"the environment is for two players, not {players}. Set players=2."
            raise gin.InvalidRulesError(message, option="players")
        self._rules = rules
        self._episode = checks.check_choice(episode, "episode", ("hand", "game"))
        self._reward = checks.check_choice(reward, "reward", ("points", "win"))
        self._max_hands = checks.check_int(max_hands, "max_hands", 1)
        if render_mode is not None:
            checks.check_choice(render_mode, "render_mode, if not None,", RENDER_MODES)
        self.render_mode = render_mode
        self._seed: int | None = None
        self._position: Position | None = None

    @property
    def game(self) -> GameState:
        """The game, with each finished hand of this episode. It hides nothing."""
        return self._current().game

    @property
    def hand(self) -> HandState:
        """The hand in play, or the last one once the episode is over. It hides nothing."""
        return self._current().hand

    def render(self) -> Any:
        """Show both hands and the piles, for a spectator, as ``render_mode`` says."""
        if self.render_mode is None:
            warnings.warn('to render, make the environment with render_mode="ansi".', stacklevel=2)
            return None
        hand = self.hand
        parts = [hand, *([gin.score(hand)] if hand.is_over else [])]
        text = "\n".join(map(str, [*parts, self.game] if self._episode == "game" else parts))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing: there is no window or process to release."""

    def _current(self) -> Position:
        if self._position is None:
            raise gin.GinRummyError("no episode has started. Call reset() first.")
        return self._position

    def _set_position(self, position: Position) -> None:
        self._position = position
        if self.render_mode == "human":
            self.render()

    def _episode_seed(self, seed: int | None) -> int:
        """Check the seed of a reset. For `None`, follow on from the last episode's."""
        return next_seed(self._seed) if seed is None and self._seed is not None else as_seed(seed)

    def _start(self, seed: int, state: object) -> Position:
        """Return the first position of an episode: a new deal, or the state that is given."""
        if state is None:
            state = gin.new_game(self._rules, seed=seed, names=AGENTS)
        given = state.game if isinstance(state, Sitting) else state
        if not isinstance(given, HandState | GameState):
            raise checks.wrong('options["state"]', "a HandState, GameState or Sitting", state)
        if given.rules != self._rules:
            raise gin.GinRummyError(
                f"that state is under {brief(given.rules)}, and the environment under "
                f"{brief(self._rules)}. Make an environment with the state's rules."
            )
        if given.is_over:
            raise gin.GinRummyError("can't start from a state that is over. Give an earlier one.")
        if isinstance(given, HandState):
            scores = given.scores if self._episode == "game" else None
            game = gin.new_game(
                self._rules, seed=seed, names=AGENTS, dealer=given.dealer, scores=scores
            )
            return Position(game, given, is_given=True)
        if isinstance(state, Sitting) and state.hands:
            return Position(given, state.hands[0])
        return Position(given, gin.deal_next(given))

    def _after(self, position: Position, action: Action | str) -> Position:
        """Return the position after an action."""
        game, hand, is_given, moves = position
        hand = gin.apply(hand, action)
        if hand.turn is not None:
            return Position(game, hand, is_given, moves + 1)
        game = gin.add_hand(game, gin.score(hand) if is_given else hand)
        if self._episode == "hand" or game.is_over or game.round >= self._max_hands:
            return Position(game, hand)
        return Position(game, gin.deal_next(game), moves=moves + 1)

    def _ending(self, position: Position) -> Ending:
        """Work out the rewards at the last position of an episode."""
        result: gin.HandResult | gin.Settlement
        if self._episode == "hand":
            result = gin.score(position.hand)
            totals = tuple(result.points * (seat == result.winner) for seat in (0, 1))
        elif position.game.is_over:
            result = gin.settle(position.game)
            totals = result.totals
        else:
            return Ending(terminated=False, rewards=(0.0, 0.0), info={})
        wins = (result.winner == 0) - (result.winner == 1)
        lead = totals[0] - totals[1] if self._reward == "points" else wins
        return Ending(terminated=True, rewards=(float(lead), float(-lead)), info={"result": result})


def next_seed(seed: int) -> int:
    """Return the seed of the episode after the one with this seed."""
    return derive(seed, "next episode") >> 256


def given_state(options: object) -> object:
    """Return the state that a reset's options name, or `None`.

    Wrappers and test suites pass options of their own, so other keys can't be errors.
    """
    if isinstance(options, Mapping) and "state" in options:
        return options["state"]
    values = options.values() if isinstance(options, Mapping) else [options]
    if any(isinstance(value, HandState | GameState | Sitting) for value in values):
        warn('reset() ignores that state. To start from it, pass options={"state": state}.')
    return None
