"""Reproduce the figures of the guide "Analyse a game". Name some parts, or none for all.

All are under EAAI rules. Positions from one game are much alike, so each 95% interval treats a
game as one observation.
"""

import functools
import random
import statistics
import time

import ginrummy as gin
from ginrummy import analysis, arena
from ginrummy.bots import expert_bot, greedy_bot, level
from scripts import jobs

FIRST_SEED = 100_000
FROM_ACTION = 12  # Before this there is little to learn from.


def ratio(pairs):
    """Divide the sums of each game's two numbers, and give half the width of the 95% interval."""
    total = sum(below for _, below in pairs)
    value = sum(above for above, _ in pairs) / total
    spread = statistics.stdev(above - value * below for above, below in pairs)
    return value, 1.96 * spread * len(pairs) ** 0.5 / total


def seeds(count):
    return range(FIRST_SEED, FIRST_SEED + count)


def positions(game):
    """Yield each state before a knock, with the player to move and the move made."""
    for added in game.hands:
        hand = added.state
        state = gin.deal(hand.rules, deck=hand.deck, dealer=hand.dealer, scores=hand.scores)
        for move in hand.history:
            if state.knocker is None:
                yield state, added.table.players[state.turn], move
            state = gin.apply(state, move)


def guesses(opponent, seed):
    """Add up the errors of the guesses at an opponent's cards, over some of a game's positions."""
    rng, game = random.Random(seed), arena.play_game(gin.EAAI, [expert_bot, opponent], seed=seed)
    gained = even = true = sampled = count = 0
    for state, player, _ in positions(game):
        if player or rng.random() > 0.12:
            continue
        view, theirs = gin.view(state, state.turn), state.hands[1 - state.turn]
        true += gin.deadwood(theirs)
        sampled += gin.deadwood(analysis.sample(view, rng).hands[1 - state.turn])
        count += 1
        if len(state.history) >= FROM_ACTION:
            chances = analysis.opponent_cards(view)
            share = len(theirs & view.unseen) / len(view.unseen)
            brier = sum((share - (card in theirs)) ** 2 for card in view.unseen)
            even += brier
            gained += brier - sum((chances[card] - (card in theirs)) ** 2 for card in view.unseen)
    return (gained, even), (true, count), (sampled - true, count)


def print_guesses(pool, games=120):
    for opponent in (greedy_bot, expert_bot):
        results = pool.map(functools.partial(guesses, opponent), seeds(games))
        brier, true, excess = zip(*results, strict=True)
        print(f"Against {opponent.__name__}, {sum(n for _, n in true):,} positions, {games} games:")
        print("  opponent_cards: Brier score {:.1%} +-{:.1%} below even".format(*ratio(brier)))
        print(f"  true deadwood: {ratio(true)[0]:.1f}")
        print("  sample: {:+.1f} +-{:.1f} from that".format(*ratio(excess)), flush=True)


def forecasts(seed, count=3):
    """List some win chances of the moves in a game between experts, and whether the mover won."""
    game = arena.play_game(gin.EAAI, [expert_bot, expert_bot], seed=seed)
    found, winner = [], gin.settle(game).winner
    for state, player, move in random.Random(seed).sample(list(positions(game)), count):
        moves = analysis.evaluate(gin.view(state, state.turn), seed=seed)
        found.append((moves[move.as_listed()].win_chance, player == winner))
    return found


def print_forecasts(pool, games=500):
    results = list(pool.map(forecasts, seeds(games)))
    for fifth in range(5):
        within = [[p for p in game if min(4, int(5 * p[0])) == fifth] for game in results]
        chances = [chance for game in within for chance, _ in game]
        won, margin = ratio([(sum(won for _, won in game), len(game)) for game in within])
        print(
            f"win_chance {20 * fifth} to {20 * fifth + 20}%: {len(chances)} positions, "
            f"forecast {statistics.fmean(chances):.1%}, won {won:.1%} +-{margin:.1%}",
            flush=True,
        )


def losses(n, seed):
    game = arena.play_game(gin.EAAI, [level(n), level(n)], seed=seed)
    decisions = analysis.review(game, seed=seed).decisions
    return sum(d.loss for d in decisions), sum(d.is_mistake for d in decisions), len(decisions)


def print_losses(pool, games=8):
    for n in range(1, 6):
        results = list(pool.map(functools.partial(losses, n), seeds(games)))
        loss, margin = ratio([(loss, count) for loss, _, count in results])
        _, mistakes, count = map(sum, zip(*results, strict=True))
        print(
            f"review of level({n}) against itself: mean loss {loss:.2f} +-{margin:.2f}, "
            f"{mistakes / count:.1%} mistakes, in {count:,} decisions of {games} games",
            flush=True,
        )


def print_times(pool, games=4):
    """Time the experts' play and its review, over the first ten hands of games with no end."""
    playing = reviewing = 0.0
    for seed in seeds(games):
        game, start = gin.new_game(gin.EAAI.replace(target=1000), seed=seed), time.process_time()
        for _ in range(10):
            game = gin.add_hand(
                game, arena.play_hand(gin.deal_next(game), [expert_bot] * 2, seed=0)
            )
        played = time.process_time()
        analysis.review(game, seed=seed)
        playing, reviewing = playing + played - start, reviewing + time.process_time() - played
    print(
        f"review of ten hands: {reviewing / games:.1f} CPU seconds, "
        f"{reviewing / playing:.0f} times as long as the experts' play"
    )


PARTS = {
    "guesses": print_guesses,
    "losses": print_losses,
    "times": print_times,
    "forecasts": print_forecasts,
}

if __name__ == "__main__":
    jobs.run_parts(__doc__, PARTS)
