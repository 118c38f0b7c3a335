"""Play a game to 100, and print each hand's result, the score pad and the settlement."""

import sys

import ginrummy as gin


def choose(me: gin.PlayerView) -> gin.Action:
    """Take a discard that melds, throw what leaves the least deadwood, and knock at once."""
    if me.phase == "discard":
        for card in gin.best_discards(me.hand, me.rules):
            for action in gin.Knock(card), gin.Discard(card):
                if action in me.legal_actions:
                    return action
    if gin.Draw("discard") in me.legal_actions:
        top = me.discards[-1]
        if top not in gin.arrange(me.hand | top, me.rules).unmatched:
            return gin.Draw("discard")
    return me.legal_actions[0]  # Pass, draw from the stock, or lay off as well as possible.


def main(seed: int = 7) -> gin.GameState:
    sitting = gin.sit_down(gin.new_game(names=["North", "South"], seed=seed))
    while not sitting.is_over:
        player = sitting.to_move[0]
        seen = gin.game_view(sitting, player)
        assert seen.hand is not None  # A player who may move has a hand.
        sitting = gin.play(sitting, choose(seen.hand), player=player)
    game = sitting.game
    for number, hand in enumerate(game.hands, 1):
        print(f"Hand {number}. {hand.result}\n")
    print(game, gin.settle(game), sep="\n\n")
    return game


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
