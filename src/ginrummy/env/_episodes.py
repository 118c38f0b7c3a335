"""What both environments share: their arguments, and how an episode starts, moves and ends."""

import warnings
from collections.abc import Mapping
from typing import Any

import attrs

import ginrummy as gin
from ginrummy import Action, GameState, HandState, PlayerView, RuleSet, Sitting
from ginrummy._base import checks
from ginrummy._base.seeds import as_seed, derive
from ginrummy._base.text import brief

AGENTS = ("player_0", "player_1")
RENDER_MODES = ("ansi", "human")


class RenderModeError(gin.GinRummyError, TypeError):
    """Stable-Baselines3 asks for ``"rgb_array"``, and does without only after a ``TypeError``."""


@attrs.define
class Position:
    """One moment of an episode. Its hand is over only when the episode is.

    It is never changed. A frozen class would take longer to make, at every step.
    """

    sitting: Sitting
    hand: HandState
    players: tuple[int, int]  # By seat. Only a house rule puts player 1 in seat 0.
    moves: int = 0

    @property
    def player(self) -> int | None:
        """The player to move, or `None` at the end."""
        return None if self.hand.turn is None else self.players[self.hand.turn]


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
            try:
                checks.check_choice(render_mode, "render_mode, if not None,", RENDER_MODES)
            except gin.GinRummyError as error:
                raise RenderModeError(str(error), **error.details) from None
        self.render_mode = render_mode
        self._seed: int | None = None
        self._position: Position | None = None

    @property
    def game(self) -> GameState:
        """The game, with each finished hand of this episode. It hides nothing."""
        position = self._current()
        is_single = self._episode == "hand" and position.hand.is_over  # It is added only if asked.
        return _with_hand(position.sitting, position.hand) if is_single else position.sitting.game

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

    def _view(self, player: int) -> PlayerView:
        position = self._position or self._current()
        return gin.view(position.hand, position.players.index(player))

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
        if isinstance(state, GameState | Sitting):
            state = gin.sit_down(state)
        elif not isinstance(state, HandState):
            raise checks.wrong('options["state"]', "a HandState, GameState or Sitting", state)
        given = state.game if isinstance(state, Sitting) else state
        if given.rules != self._rules:
            raise gin.GinRummyError(
                f"that state is under {brief(given.rules)}, and the environment under "
                f"{brief(self._rules)}. Make an environment with the state's rules."
            )
        if given.is_over:
            raise gin.GinRummyError("can't start from a state that is over. Give an earlier one.")
        if isinstance(state, Sitting):
            return Position(state, state.hands[0], state.game.tables[0].players)
        # No game dealt this hand, so it is played beside a sitting that has none.
        scores = state.scores if self._episode == "game" else None
        game = gin.new_game(
            self._rules, seed=seed, names=AGENTS, dealer=state.dealer, scores=scores
        )
        return Position(Sitting(game), state, game.tables[0].players)

    def _after(self, position: Position, action: Action | str) -> Position:
        """Return the position after an action."""
        before, hand, players = position.sitting, position.hand, position.players
        moves = position.moves + 1
        if self._episode == "game" and before.hands:
            sitting = gin.play(before, action, player=players[hand.turn or 0])
            if sitting.game is before.game:
                return Position(sitting, sitting.hands[0], players, moves)
            hand = sitting.game.last_round[0].state or hand
        else:  # A single hand needs no sitting, and is quicker without.
            hand = gin.apply(hand, action)
            if hand.turn is not None or self._episode == "hand":
                return Position(before, hand, players, moves)
            sitting = gin.sit_down(_with_hand(before, hand))
        if not sitting.is_over and sitting.game.round < self._max_hands:
            hand, players = sitting.hands[0], sitting.game.tables[0].players
        return Position(sitting, hand, players, moves)

    def _ending(self, position: Position) -> tuple[bool, tuple[float, float], dict[str, Any]]:
        """At an episode's end, return whether it terminated, the rewards and the ``info``."""
        game = position.sitting.game
        result: gin.HandResult | gin.Settlement
        if self._episode == "hand":
            result, first = gin.score(position.hand), position.players.index(0)
            points = result.points if result.winner == first else -result.points
        elif game.is_over:
            result, first = gin.settle(game), game.sides.index((0,))
            points = result.totals[first] - result.totals[1 - first]
        else:
            return False, (0.0, 0.0), {}
        wins = (result.winner == first) - (result.winner == 1 - first)
        lead = points if self._reward == "points" else wins
        return True, (float(lead), float(-lead)), {"result": result}


def _with_hand(sitting: Sitting, hand: HandState) -> GameState:
    """Add a finished hand to a sitting's game: only its result, if the game did not deal it."""
    return gin.add_hand(sitting.game, hand if sitting.hands else gin.score(hand))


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
        raise gin.GinRummyError('to start from a state, pass it as options={"state": state}.')
    return None
