"""Reproduce the figures of the guide "Analyse a game". Name some parts, or none for all.

All are under the standard rules. Positions from one game are much alike, so each 95% interval
treats a game, or a hand that is played alone, as one observation.
"""

import collections
import functools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

import ginrummy as gin
from ginrummy import analysis, arena, records
from ginrummy._search.playout import Playouts
from ginrummy.bots import SearchBot, expert_bot, greedy_bot, level
from scripts import jobs

FIRST_SEED = 300_000
BASELINE = "d69527e"
FROM_ACTION = 12  # Before this there is little to learn from.
LATE_TURN = 12
SEARCH_SAMPLES = 6000
TAKE = gin.Draw("discard")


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
        for state, move in zip(records.replay(added.state), added.state.history, strict=False):
            if state.knocker is None:
                yield state, added.table.players[state.turn], move


def brier_gain(chances, unseen, theirs):
    """Find by how much some chances beat an even guess's Brier score, and that score."""
    share = len(theirs & unseen) / len(unseen)
    even = sum((share - (card in theirs)) ** 2 for card in unseen)
    return even - sum((chances[card] - (card in theirs)) ** 2 for card in unseen), even


def guesses(opponent, seed):
    """Add up the errors of the guesses at an opponent's cards, over some of a game's positions."""
    rng, game = (
        random.Random(seed),
        arena.play_game(gin.STANDARD, [expert_bot, opponent], seed=seed),
    )
    gained = even = true = sampled = count = 0
    for state, player, _ in positions(game):
        if player or rng.random() > 0.12:
            continue
        view, theirs = gin.view(state, state.turn), state.hands[1 - state.turn]
        true += gin.deadwood(theirs)
        sampled += gin.deadwood(analysis.sample(view, rng).hands[1 - state.turn])
        count += 1
        if len(state.history) >= FROM_ACTION:
            gain, brier = brier_gain(analysis.opponent_cards(view), view.unseen, theirs)
            gained, even = gained + gain, even + brier
    return (gained, even), (true, count), (sampled - true, count)


def print_guesses(pool, games=60):
    for opponent in (greedy_bot, expert_bot):
        results = pool.map(functools.partial(guesses, opponent), seeds(games))
        brier, true, excess = zip(*results, strict=True)
        print(f"Against {opponent.__name__}, {sum(n for _, n in true):,} positions, {games} games:")
        print("  opponent_cards: Brier score {:.1%} +-{:.1%} below even".format(*ratio(brier)))
        print(f"  true deadwood: {ratio(true)[0]:.1f}")
        print("  sample: {:+.1f} +-{:.1f} from that".format(*ratio(excess)), flush=True)


def forecasts(seed, count=3):
    """List some win chances of the moves in a game between experts, and whether the mover won."""
    game = arena.play_game(gin.STANDARD, [expert_bot, expert_bot], seed=seed)
    found, winner = [], gin.settle(game).winner
    for state, player, move in random.Random(seed).sample(list(positions(game)), count):
        moves = analysis.evaluate(gin.view(state, state.turn), seed=seed)
        found.append((moves[move.as_listed()].win_chance, player == winner))
    return found


def print_forecasts(pool, games=300):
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


def print_means(results):
    """Print the mean of each measure, given a mapping for each hand from names to values."""
    for name in sorted({name for hand in results for name in hand}):
        values = [hand.get(name, []) for hand in results]
        mean, margin = ratio([(sum(hand), len(hand)) for hand in values])
        print(f"{name}: {mean:+.3f} +-{margin:.3f}, of {sum(map(len, values)):,}", flush=True)


def print_hands(measure, count, pool):
    print_means(list(pool.map(measure, seeds(count), chunksize=10)))


def play(state, bots=(expert_bot, expert_bot), seed=0):
    return arena.play_hand(state, bots, seed=seed)


def won(hand, seat):
    result = gin.score(hand)
    return result.points if result.winner == seat else -result.points


def decisions(hand):
    """List each state before a knock, with the mover's view and move."""
    steps = zip(records.replay(hand), hand.history, strict=False)
    return [(s, gin.view(s, s.turn), move.as_listed()) for s, move in steps if s.knocker is None]


def knocks_in(moves):
    return [move for move in moves if isinstance(move, gin.Knock)]


def values(seed):
    """Set the advice beside what happens in a hand between experts."""
    rng, found = random.Random(seed), collections.defaultdict(list)
    hand = play(gin.deal(seed=seed, dealer=seed % 2))
    for _, view, move in decisions(hand):
        # So many from each hand would favour short hands, which the players can't foresee.
        is_knock = isinstance(move, gin.Knock)
        if not (is_knock or (isinstance(move, gin.Discard) and rng.random() < 0.25)):
            continue
        moves, brought = analysis.evaluate(view, seed=rng.getrandbits(32)), won(hand, view.seat)
        name = ("knock" if is_knock else "discard") + (", early", ", late")[view.turns >= LATE_TURN]
        found[f"value less what the hand brings: {name}"].append(moves[move].points - brought)
    return found


def overrules(seed):
    """Have the experts play on from each discard that the advice prefers to the expert's."""
    rng, found = random.Random(seed), collections.defaultdict(list)
    hand = play(gin.deal(seed=seed, dealer=seed % 2))
    for state, view, move in decisions(hand):
        if isinstance(move, gin.Discard):
            moves = analysis.evaluate(view, seed=rng.getrandbits(32))
            is_overruled = moves.best != move and isinstance(moves.best, gin.Discard)
            found["overruled discards: share"].append(is_overruled)
            if is_overruled:
                other = play(gin.apply(state, moves.best))
                found["overruled discards: claim"].append(moves[move].behind)
                found["overruled discards: gain"].append(
                    won(other, view.seat) - won(hand, view.seat)
                )
    return found


def takes(seed):
    """Value each take that allows a knock, and then the best move after it."""
    found = collections.defaultdict(list)
    for state, view, _ in decisions(play(gin.deal(seed=seed, dealer=seed % 2))):
        if TAKE in view.legal_actions:
            after = gin.view(gin.apply(state, TAKE), view.seat)
            if knocks_in(after.legal_actions):
                now = analysis.evaluate(view, samples=400, seed=2 * seed)[TAKE]
                later = next(
                    iter(analysis.evaluate(after, samples=400, seed=2 * seed + 1).values())
                )
                gap, error = now.points - later.points, (now.error**2 + later.error**2) ** 0.5
                found["a take, less the best move after it"].append(gap)
                found["takes off by 5 points and 3 errors"].append(abs(gap) > max(5, 3 * error))
    return found


def endgames(seed):
    """Say of each knock that is 90% sure to win the game whether the advice declines to knock."""
    rng, declined = random.Random(seed), []
    scores = rng.randrange(70, 100), rng.randrange(100)
    for _, view, _ in decisions(play(gin.deal(seed=seed, dealer=seed % 2, scores=scores))):
        if lines := [(move,) for move in knocks_in(view.legal_actions)]:
            needed, points = 100 - scores[view.seat], Playouts(view).play(lines, 500, rng)
            if max(sum(p >= needed for p in knock) for knock in points) >= 0.9 * 500:
                declined.append(not knocks_in([analysis.evaluate(view, seed=seed).best]))
    return {"sure knocks declined": declined}


def mistakes(seed):
    """Review a hand, and again with the suits swapped. Say which mistakes the other lists too."""

    def swapped(card):
        return gin.Card.from_index((3 - card.index // 13) * 13 + card.index % 13)

    hand = play(gin.deal(seed=seed, dealer=seed % 2), [level(3), expert_bot], seed)
    twin = gin.deal(deck=map(swapped, hand.deck), dealer=hand.dealer)
    for move in hand.history:
        move = move.as_listed()
        twin = gin.apply(twin, type(move)(swapped(move.card)) if hasattr(move, "card") else move)
    first, second = (
        {d.move for d in analysis.review(one, seed=seed).mistakes if d.error}
        for one in (hand, twin)
    )
    listed = [move in first & second for move in [*first, *second]]
    return {"mistakes listed again": listed, "mistakes in a hand": [len(listed) / 2]}


def search_bot(seed):
    """Find what SearchBot wins from the expert, less what an expert wins in its seat."""
    deal, seat = gin.deal(seed=seed), seed % 2
    bots = [SearchBot(samples=SEARCH_SAMPLES), expert_bot][:: -1 if seat else 1]
    return {"SearchBot's lead": [won(play(deal, bots, seed), seat) - won(play(deal), seat)]}


def print_times(pool):
    """Time a first start and a second, and then the benchmark's rows against the baseline."""
    code = "from ginrummy._search.playout import prepare; prepare(tuple)"
    with tempfile.TemporaryDirectory() as cache:
        for name in "the first compile", "a start from the cache":
            start, environment = time.perf_counter(), os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.check_call([sys.executable, "-c", code], env=environment)
            print(f"{name}: {time.perf_counter() - start:.1f} s", flush=True)
    rows = "playouts", "playouts_plain", "evaluate", "review", "review_plain", "search", "sample"
    subprocess.check_call([sys.executable, "-m", "benchmarks", *rows, "--against", BASELINE])


PARTS = {
    "takes": functools.partial(print_hands, takes, 150),
    "values": functools.partial(print_hands, values, 3000),
    "overrules": functools.partial(print_hands, overrules, 12_000),
    "endgames": functools.partial(print_hands, endgames, 500),
    "mistakes": functools.partial(print_hands, mistakes, 200),
    "search": functools.partial(print_hands, search_bot, 3000),
    "guesses": print_guesses,
    "forecasts": print_forecasts,
    "times": print_times,
}

if __name__ == "__main__":
    jobs.run_parts(__doc__, PARTS)
