"""Gin Rummy for reinforcement learning, in PettingZoo and Gymnasium. It needs the ``rl`` extra."""

import contextlib

import ginrummy as gin
from ginrummy._base.extras import needs_extra

with needs_extra("rl", "ginrummy.env"):
    import gymnasium
    import pettingzoo  # type: ignore[import-untyped]

    from ginrummy.env._aec import GinRummyEnv, env
    from ginrummy.env._encoding import ACTIONS, NAME, action_number, encode
    from ginrummy.env._single import SingleAgentEnv

__all__ = ["ACTIONS", "GinRummyEnv", "SingleAgentEnv", "action_number", "encode", "env"]

gymnasium.register(NAME.replace("_", "-"), "ginrummy.env:SingleAgentEnv")
if hasattr(pettingzoo, "register"):  # Older versions have no registry.
    pettingzoo.register("aec", NAME, "ginrummy.env:env")

# Wrappers such as NumpyToTorch convert all of `info` and `options`, and refuse an unknown class.
with contextlib.suppress(ImportError, gymnasium.error.DependencyNotInstalled):
    from gymnasium.wrappers.array_conversion import array_conversion

    for _kind in gin.HandResult, gin.Settlement, gin.HandState, gin.GameState, gin.Sitting:
        array_conversion.register(_kind, lambda value, *_, **__: value)
