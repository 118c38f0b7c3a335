"""The environment, on PettingZoo's agent-environment cycle."""

import warnings
from typing import Any, Literal

from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

import ginrummy as gin
from ginrummy import STANDARD, Action, GameState, HandState, PlayerView, RuleSet
from ginrummy._base import checks
from ginrummy._base.seeds import as_seed, derive
from ginrummy.arena._play import MAX_HANDS
from ginrummy.env._encoding import ACTIONS, NAME, encode, observation_space

_AGENTS = ("player_0", "player_1")
_RENDER_MODES = ("ansi", "human")


def env(
    rules: RuleSet = STANDARD,
    *,
    episode: Literal["hand", "game"] = "hand",
    reward: Literal["points", "win"] = "points",
    max_hands: int = MAX_HANDS,
    render_mode: Literal["ansi", "human"] | None = None,
) -> "GinRummyEnv":
    """Make an environment for the agents ``player_0`` and ``player_1``.

    Args:
        rules: Any rule set for two players, house rules included.
        episode: Whether an episode is one hand or one game.
        reward: Whether the end of an episode pays its points, or 1 for a win.
        max_hands: How many hands truncate a game that is not over.
        render_mode: ``"ansi"`` to have ``render()`` return text; ``"human"`` to print it
            after every step.

    Raises:
        InvalidRulesError: The rules are not for two players.
        GinRummyError: Another argument is wrong.

    Examples:
        >>> print(env.env(gin.EAAI, episode="game", reward="win"))
        ginrummy_v0
    """
    return GinRummyEnv(
        rules, episode=episode, reward=reward, max_hands=max_hands, render_mode=render_mode
    )


class GinRummyEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """A PettingZoo ``AECEnv``. :func:`env` makes one, and tells what the arguments mean.

    Raises:
        GinRummyError: An argument is wrong, or it is used before its first :meth:`reset`.
    """

    metadata = {  # noqa: RUF012  # PettingZoo reads it from the class.
        "name": NAME,
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: RuleSet = STANDARD,
        *,
        episode: str = "hand",
        reward: str = "points",
        max_hands: int = MAX_HANDS,
        render_mode: str | None = None,
    ) -> None:
        if (players := len(gin.new_game(rules).names)) != 2:
            message = f"the environment is for two players, not {players}. Set players=2."
            raise gin.InvalidRulesError(message, option="players")
        self._rules = rules
        self._episode = checks.check_choice(episode, "episode", ("hand", "game"))
        self._reward = checks.check_choice(reward, "reward", ("points", "win"))
        self._max_hands = checks.check_int(max_hands, "max_hands", 1)
        if render_mode is not None:
            checks.check_choice(render_mode, "render_mode, if not None,", _RENDER_MODES)
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {agent: observation_space() for agent in _AGENTS}
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in _AGENTS}
        self._next_seed: int | None = None
        self._position: tuple[GameState, HandState] | None = None

    @property
    def game(self) -> GameState:
        """The game, with each finished hand of this episode. It hides nothing."""
        return self._current()[0]

    @property
    def hand(self) -> HandState:
        """The hand in play, or the last one once the episode is over. It hides nothing."""
        return self._current()[1]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Get the space of an agent's observations."""
        return self.observation_spaces[_AGENTS[_seat(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Get the space of an agent's actions, which index :data:`ACTIONS`."""
        return self.action_spaces[_AGENTS[_seat(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start an episode under the same rules, as ``new_game(rules, seed=seed)`` would.

        A seed also fixes the episodes of the later resets that give none. ``options`` is ignored.

        Raises:
            GinRummyError: The seed is not a non-negative integer.
        """
        seed = as_seed(self._next_seed if seed is None else seed)
        game = gin.new_game(self._rules, seed=seed, names=_AGENTS)
        hand = gin.deal_next(game)
        self._next_seed = derive(seed, "next episode") >> 256
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._set_position(game, hand)

    def step(self, action: int | Action | str | None) -> None:
        """Move for the selected agent, by an index of :data:`ACTIONS`, an action or its text.

        Once the episode is over, each agent steps once more, with ``None``.

        Raises:
            IllegalActionError: The move is not legal. Nothing has changed.
            GinRummyError: It is no action.
        """
        game, hand = self._current()
        if hand.is_over:
            self._remove_agent(action)
            return
        if not isinstance(action, Action | str):
            action = ACTIONS[checks.check_int(action, "an action", 0, len(ACTIONS) - 1)]
        hand = gin.apply(hand, action)
        if hand.is_over:
            game = gin.add_hand(game, hand)
            if self._episode == "hand" or game.is_over:
                self._give_rewards(game, hand)
            elif len(game.hands) == self._max_hands:
                self.truncations = dict.fromkeys(_AGENTS, True)
            else:
                hand = gin.deal_next(game)
        self._set_position(game, hand)

    def view(self, agent: str) -> PlayerView:
        """Get what an agent has seen of the hand, as a bot takes it.

        Raises:
            GinRummyError: There is no such agent.
        """
        return gin.view(self.hand, _seat(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Get an agent's :meth:`view` as arrays, through :func:`encode`."""
        return encode(self.view(agent))

    def render(self) -> str | None:
        """Show both hands and the piles, for a spectator, as ``render_mode`` says."""
        if self.render_mode is None:
            warnings.warn('to render, make the environment with render_mode="ansi".', stacklevel=2)
            return None
        game, hand = self._current()
        parts = [hand, *([gin.score(hand)] if hand.is_over else [])]
        text = "\n".join(map(str, [*parts, game] if self._episode == "game" else parts))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing: there is no window or process to release."""

    def _current(self) -> tuple[GameState, HandState]:
        if self._position is None:
            raise gin.GinRummyError("no episode has started. Call reset() first.")
        return self._position

    def _set_position(self, game: GameState, hand: HandState) -> None:
        self._position = game, hand
        self.agent_selection = _AGENTS[hand.turn or 0]
        if self.render_mode == "human":
            self.render()

    def _give_rewards(self, game: GameState, hand: HandState) -> None:
        """End the episode. No earlier step has a reward, so there is none to add to."""
        if self._episode == "hand":
            winner = gin.score(hand).winner
            totals = tuple(gin.score(hand).points * (seat == winner) for seat in (0, 1))
        else:
            settlement = gin.settle(game)
            winner, totals = settlement.winner, settlement.totals
        lead = totals[0] - totals[1] if self._reward == "points" else (winner == 0) - (winner == 1)
        self.rewards = dict(zip(_AGENTS, (float(lead), float(-lead)), strict=True))
        self.terminations = dict.fromkeys(_AGENTS, True)
        self._accumulate_rewards()

    def _remove_agent(self, action: object) -> None:
        if action is not None or not self.agents:
            advice = "Step with None" if self.agents else "Call reset()"
            raise gin.IllegalActionError(f"can't move: the episode is over. {advice}.", "hand_over")
        self._was_dead_step(None)


def _seat(agent: str) -> int:
    return _AGENTS.index(checks.check_choice(agent, "agent", _AGENTS))
