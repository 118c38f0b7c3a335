"""The Gymnasium environment: one agent against a bot."""

from __future__ import annotations

import functools
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

import ginrummy as gin
from ginrummy import STANDARD, Action, PlayerView, RuleSet
from ginrummy._asking import MAX_HANDS, as_bot, ask_bot, move_seed
from ginrummy.bots import Bot, greedy_bot
from ginrummy.env._encoding import ACTIONS, action_mask, as_action, features, features_space
from ginrummy.env._episodes import RENDER_MODES, BaseEnv, Position, given_state, next_seed

_MOST_DEALS = 100

Observation = NDArray[np.float32]


class SingleAgentEnv(BaseEnv, gymnasium.Env[Observation, Any]):
    """A Gymnasium environment, in which one agent plays against a bot.

    The observation is the ``"observation"`` array of :func:`encode`. The mask is in
    :meth:`action_masks`, and in each ``info`` as ``"action_mask"``.

    The ``opponent`` is any bot. It makes its moves inside :meth:`reset` and :meth:`step`. The other
    arguments are those of :class:`GinRummyEnv`.

    Attributes:
        player: Who the agent is: 0, or the player to move in a state given to :meth:`reset`.

    Raises:
        GinRummyError: An argument is wrong, or it is used before its first :meth:`reset`.

    Examples:
        >>> from ginrummy.bots import expert_bot
        >>> table = env.SingleAgentEnv(gin.EAAI, opponent=expert_bot)
        >>> observation, info = table.reset(seed=7)
        >>> observation.shape, table.action_masks().shape
        ((585,), (109,))
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: RuleSet = STANDARD,
        opponent: Bot = greedy_bot,
        *,
        episode: Literal["hand", "game"] = "hand",
        reward: Literal["points", "win"] = "points",
        max_hands: int = MAX_HANDS,
        render_mode: Literal["ansi", "human"] | None = None,
    ) -> None:
        super().__init__(rules, episode, reward, max_hands, render_mode)
        self.observation_space = features_space()
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.player = 0
        self._opponent = as_bot(opponent, "opponent")

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode, and return the observation and ``info`` at the agent's first move.

        The arguments are those of :meth:`GinRummyEnv.reset`. The seed fixes the opponent's
        choices too. With no seed, a generator that you set as ``np_random`` gives one. An episode
        that ends before the agent can move is skipped.

        Raises:
            BotError: The opponent raised, or moved illegally.
            GinRummyError: The seed or the state is wrong.
        """
        episode_seed, state = self._episode_seed(seed), given_state(options)
        if seed is None and self._np_random_seed == -1:  # So Gymnasium marks a user's generator.
            episode_seed = int.from_bytes(self.np_random.bytes(32))
        for _ in range(_MOST_DEALS):
            position = self._start(episode_seed, state)
            player = 0 if state is None else position.player or 0
            position = self._after_opponent(position, player, episode_seed)
            if not position.hand.is_over:
                break
            episode_seed = next_seed(episode_seed)
        else:
            raise gin.GinRummyError(
                f"{_MOST_DEALS} episodes in a row ended before the agent's first move. "
                "Use rules under which both players move."
            )
        super().reset(seed=None if seed is None else int(seed))
        self._seed, self.player = episode_seed, player
        self._set_position(position)
        return self._observe()

    def step(
        self, action: SupportsIndex | Action | str
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move, by its number, as an action or as text. Then let the opponent reply.

        Returns:
            The observation, the reward, ``terminated``, ``truncated`` and ``info``.

        Raises:
            IllegalActionError: The move is not legal. Nothing has changed.
            BotError: The opponent raised, or moved illegally. Nothing has changed.
            GinRummyError: It is not an action.
        """
        if self.hand.is_over:
            message = "can't move: the episode is over. Call reset()."
            raise gin.IllegalActionError(message, "hand_over")
        position = self._after(self._current(), as_action(action))
        position = self._after_opponent(position, self.player, self._seed or 0)
        ending = self._ending(position) if position.hand.is_over else None
        self._set_position(position)
        observation, info = self._observe()
        if ending is None:
            return observation, 0.0, False, False, info
        terminated, rewards, last_info = ending
        return observation, rewards[self.player], terminated, not terminated, info | last_info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal now, as sb3-contrib's ``MaskablePPO`` asks."""
        return action_mask(self.view().legal_actions).astype(np.bool_)

    def view(self) -> PlayerView:
        """Return what the agent has seen of the hand, as a bot takes it."""
        return self._view(self.player)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        view = self.view()
        return features(view), {"action_mask": action_mask(view.legal_actions)}

    def _after_opponent(self, position: Position, player: int, seed: int) -> Position:
        """Let the opponent move until it is the agent's turn, or the episode is over."""
        while position.player == 1 - player:
            hand, seat = position.hand, position.players.index(1 - player)
            make_move = functools.partial(self._after, position)
            rng_seed = move_seed(seed, position.moves)
            position = ask_bot(self._opponent, hand, seat, rng_seed, make_move)
        return position
