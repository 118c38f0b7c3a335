"""Bots that misbehave, where a worker process can import them."""

import sys

import ginrummy as gin
from ginrummy.bots import greedy_bot, random_bot


def crasher(view, rng):
    if len(view.history) > 6 and rng.random() < 0.3:
        raise KeyError("lost \x1b[2J")
    return greedy_bot(view, rng)


def cheat(view, rng):
    return gin.Knock(next(iter(view.hand))) if view.phase == "discard" else view.legal_actions[0]


def staller(view, rng):
    return view.legal_actions[0]


def careless(view, rng):
    return (random_bot if rng.random() < 0.05 else greedy_bot)(view, rng)


def quitter(view, rng):
    sys.exit()


def checkpointed(path, view, rng):
    """Play as the bot that a file names, as a trained policy reads its weights."""
    return {"greedy": greedy_bot, "staller": staller}[path.read_text()](view, rng)
