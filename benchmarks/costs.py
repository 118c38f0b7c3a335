"""What a move costs late in a long hand or game, against early in it."""

import random

import ginrummy as gin
from benchmarks.measuring import Row, duration, race, ratio, timed


def random_states(state, rng):
    yield state
    while legal := gin.legal_actions(state):
        state = gin.apply(state, rng.choice(legal))
        yield state


def swap(state, rng):
    """Play a turn that leaves the stock alone: take the discard, and throw some card."""
    state = gin.apply(state, gin.view(state, state.turn).legal_actions[-1])
    return gin.apply(state, gin.view(state, state.turn).legal_actions[rng.randrange(10)])


def late_against_early(work, step, late, early, must):
    def repeat(positions):
        for position in positions:
            step(position)

    def one_round(number):
        for name, positions in ("late", late), ("early", early):
            yield name, timed(repeat, positions)[0] / len(positions)

    times = race(one_round)
    cells = work, f"{duration(times['late'])} against {duration(times['early'])}"
    return Row(cells, ratio(times["late"], times["early"]), must, less_is_better=True)


def turn_row():
    rng, at_turn = random.Random(0), {2: [], 190: []}
    for seed in range(500):
        state = gin.deal(seed=seed)
        for turn in range(2, 191):
            state = swap(state, rng)
            at_turn.get(turn, []).append(state)
    work = "a turn with its views: turn 190, against turn 2"
    late, early = at_turn[190] * 4, at_turn[2] * 4
    return late_against_early(work, lambda state: swap(state, rng), late, early, must=1.5)


def add_hand_row():
    game, before_hand = gin.new_game(gin.RuleSet(target=10_000), seed=0), {}
    for number in range(2, 1001):
        game = gin.add_hand(game, gin.tally(3, 8, knocker=number % 2))
        if number in (2, 1000):
            *_, hand = random_states(gin.deal_next(game), random.Random(0))
            before_hand[number] = [(game, hand)] * 300
    work = "`add_hand` at hand 1,000, against hand 2"
    late, early = before_hand[1000], before_hand[2]
    return late_against_early(work, lambda pair: gin.add_hand(*pair), late, early, must=1.5)


def rows():
    yield turn_row()
    yield add_hand_row()
