"""A bot that plays for gin or an undercut, and a duel to see whether that pays."""

import random

import ginrummy as gin
from ginrummy import arena
from ginrummy.bots import greedy_bot


def patient_bot(view, rng):
    """Play like `greedy_bot`, but knock only with gin or when the stock runs low."""
    move = greedy_bot(view, rng)
    if isinstance(move, gin.Knock):
        has_gin = gin.deadwood(view.hand - move.card, view.rules) == 0
        wait = gin.Discard(move.card)
        if not has_gin and view.stock_size > 6 and wait in view.legal_actions:
            return wait
    return move


def play_game(bots, seed):
    """Play one game, with a bot for each player, to look at its hands afterwards."""
    sitting, rng = gin.sit_down(gin.new_game(gin.EAAI, seed=seed)), random.Random(seed)
    while not sitting.is_over:
        player = sitting.to_move[0]
        move = bots[player](gin.game_view(sitting, player).hand, rng)
        sitting = gin.play(sitting, move, player=player)
    return sitting.game


if __name__ == "__main__":
    print(arena.duel(patient_bot, greedy_bot, gin.EAAI, games=200, seed=1))
