"""The PettingZoo environment: two agents, who take turns."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex

from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

import ginrummy as gin
from ginrummy import STANDARD, Action, PlayerView, RuleSet
from ginrummy._asking import MAX_HANDS
from ginrummy._base import checks
from ginrummy.env._encoding import (
    ACTIONS,
    NAME,
    action_mask,
    as_action,
    features,
    observation_space,
)
from ginrummy.env._episodes import AGENTS, RENDER_MODES, BaseEnv, given_state


class GinRummyEnv(BaseEnv, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    """A PettingZoo ``AECEnv``, for the agents ``player_0`` and ``player_1``.

    Args:
        rules: Any rule set for two players, house rules included.
        episode: Whether an episode is one hand or one game.
        reward: Whether the end of an episode pays its points, or 1 for a win.
        max_hands: How many hands truncate a game that is not over.
        render_mode: ``"ansi"`` to have ``render()`` return text; ``"human"`` to print it
            after every step.

    Raises:
        InvalidRulesError: The rules are not for two players.
        GinRummyError: Another argument is wrong, or it is used before its first :meth:`reset`.

    Examples:
        >>> print(env.env(gin.EAAI, episode="game", reward="win"))
        ginrummy_v0
    """

    metadata = {  # noqa: RUF012  # PettingZoo reads it from the class.
        "name": NAME,
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: RuleSet = STANDARD,
        *,
        episode: Literal["hand", "game"] = "hand",
        reward: Literal["points", "win"] = "points",
        max_hands: int = MAX_HANDS,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        super().__init__(rules, episode, reward, max_hands, render_mode)
        self.possible_agents = list(AGENTS)
        self.observation_spaces = {agent: observation_space() for agent in AGENTS}
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in AGENTS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's observations."""
        return self.observation_spaces[AGENTS[_player(agent)]]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's actions, which index :data:`ACTIONS`."""
        return self.action_spaces[AGENTS[_player(agent)]]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start an episode under the same rules.

        Args:
            seed: Deals as ``new_game(rules, seed=seed)`` would. It also fixes the episodes of
                the later resets that give none.
            options: With ``{"state": state}``, the episode starts from that
                :class:`~ginrummy.HandState`, :class:`~ginrummy.GameState` or
                :class:`~ginrummy.Sitting`. Other keys are ignored, unless they hold a state.

        Raises:
            GinRummyError: The seed is wrong, or the state is over or under other rules.
        """
        seed = self._episode_seed(seed)
        position = self._start(seed, given_state(options))
        self._seed = seed
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self.agent_selection = AGENTS[position.player or 0]
        self._set_position(position)

    def step(self, action: SupportsIndex | Action | str | None) -> None:
        """Move for the selected agent, by an index of :data:`ACTIONS`, an action or its text.

        An agent that is terminated or truncated steps once more, with ``None``.

        Raises:
            IllegalActionError: The move is not legal. Nothing has changed.
            GinRummyError: It is not an action.
        """
        position = self._current()
        if self._is_done(self.agent_selection):
            self._remove_agent(action)
            return
        position = self._after(position, as_action(action))
        player = position.player
        if player is None:
            terminated, rewards, info = self._ending(position)
            for agent, reward in zip(AGENTS, rewards, strict=True):
                (self.terminations if terminated else self.truncations)[agent] = True
                self.rewards[agent] = reward
                self.infos[agent] = self.infos[agent] | info
            self._accumulate_rewards()
        self.agent_selection = AGENTS[player or 0]
        self._set_position(position)

    def view(self, agent: str) -> PlayerView:
        """Return what an agent has seen of the hand, as a bot takes it.

        Raises:
            GinRummyError: There is no such agent.
        """
        return self._view(_player(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return an agent's :meth:`view` as the arrays that :func:`encode` makes."""
        view = self._view(_player(agent))
        mask = action_mask(() if self._is_done(agent) else view.legal_actions)
        return {"observation": features(view), "action_mask": mask}

    def _is_done(self, agent: str) -> bool:
        """Go by the flags and not by the hand, because a wrapper may set them at any move."""
        return self.terminations.get(agent, True) or self.truncations[agent]

    def _remove_agent(self, action: object) -> None:
        if action is not None or not self.agents:
            advice = "Step with None" if self.agents else "Call reset()"
            raise gin.IllegalActionError(f"can't move: the episode is over. {advice}.", "hand_over")
        for agent in self.agents:  # If a wrapper stopped only one, the other can't play alone.
            self.truncations[agent] |= not self._is_done(agent)
        self._was_dead_step(None)


env = GinRummyEnv  # PettingZoo's users look for this name.


def _player(agent: str) -> int:
    try:
        return AGENTS.index(agent)
    except ValueError:
        raise checks.wrong("agent", '"player_0" or "player_1"', agent, choices=AGENTS) from None
