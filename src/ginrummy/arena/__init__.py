"""Lets bots play hands and games, and measures one against another."""

from ginrummy.arena._duel import duel
from ginrummy.arena._play import BotError, play_game, play_hand
from ginrummy.arena._result import DuelResult, GameResult

__all__ = ["BotError", "DuelResult", "GameResult", "duel", "play_game", "play_hand"]
