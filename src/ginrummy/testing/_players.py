"""Deals and players that, together, exercise all of the rules.

Random moves on random deals seldom knock, and almost never make gin.
"""

import random
from collections.abc import Callable, Iterator, Sequence

import ginrummy as gin

DRAW_STOCK, DRAW_DISCARD = gin.Draw("stock"), gin.Draw("discard")
Player = Callable[[gin.HandState, random.Random], gin.Action]


def random_mover(state: gin.HandState, rng: random.Random) -> gin.Action:
    """Move at random."""
    return rng.choice(gin.legal_actions(state))


def knocker(state: gin.HandState, rng: random.Random) -> gin.Action:
    """Collect melds, and knock as soon as possible."""
    return _collect_melds(state, rng, knock_at=state.knock_limit)


def gin_seeker(state: gin.HandState, rng: random.Random) -> gin.Action:
    """Collect melds, and wait for gin or an undercut."""
    return _collect_melds(state, rng, knock_at=0)


def wall_seeker(state: gin.HandState, rng: random.Random) -> gin.Action:
    """Collect melds, but knock only at the wall."""
    if state.phase is gin.Phase.LAST_CHANCE:
        return random_mover(state, rng)
    return _collect_melds(state, rng, knock_at=-1)


def swapper(state: gin.HandState, rng: random.Random) -> gin.Action:
    """Often take the discard, and throw it straight back."""
    wanted: list[gin.Action] = [DRAW_DISCARD]
    if state.history[-1:] == (DRAW_DISCARD,):
        thrown = [move.card for move in state.history if isinstance(move, gin.Discard)]
        wanted = [gin.Discard(card) for card in (state.upcard, *thrown)[-1:] if card]
    if rng.random() < 0.6 and wanted[0] in gin.legal_actions(state):
        return wanted[0]
    return knocker(state, rng)


PLAYERS: tuple[Player, ...] = (knocker, gin_seeker, wall_seeker, swapper, random_mover)


def _collect_melds(state: gin.HandState, rng: random.Random, knock_at: int) -> gin.Action:
    """Keep the deadwood low, and knock only when it is down to ``knock_at``."""
    hand, rules = state.hands[state.mover], state.rules
    legal = gin.legal_actions(state)
    if state.phase is not gin.Phase.DISCARD:
        if DRAW_DISCARD in legal:
            top = state.discards[-1]
            after = min(gin.best_discards(hand | top, rules).values())
            if after < gin.deadwood(hand, rules) - rng.randrange(8):
                return DRAW_DISCARD
        return DRAW_STOCK if DRAW_STOCK in legal else legal[0]
    leaves = dict(gin.best_discards(hand, rules))

    def cost(move: gin.Action) -> tuple[int, int, float]:
        left = leaves[move.card] if isinstance(move, gin.Discard | gin.Knock) else -1
        rank = 1 if isinstance(move, gin.Discard) else 0 if max(left, 0) <= knock_at else 2
        return rank, left, rng.random()

    return min(legal, key=cost)


def deck_with_many_melds(rng: random.Random) -> tuple[gin.Card, ...]:
    """Shuffle a deck loosely, so that the hands come from a few neighbouring ranks."""
    first, spread = rng.randrange(13), rng.choice([1, 3, 6])
    return tuple(sorted(gin.DECK, key=lambda c: (c.index - first) % 13 + rng.random() * spread))


def any_deal(rules: gin.RuleSet, rng: random.Random) -> gin.HandState:
    """Deal from a fair shuffle half of the time, and otherwise from a deck with many melds."""
    deck = deck_with_many_melds(rng) if rng.random() < 0.5 else rng.sample(list(gin.DECK), 52)
    cut = rng.choice(deck) if rules.limit_from == "second_pack" else None
    return gin.deal(rules, deck=deck, dealer=rng.randrange(2), limit_card=cut)


def any_players(rng: random.Random) -> Sequence[Player]:
    """Choose a player for each seat: often the same, since it takes two to reach the wall."""
    return rng.choices(PLAYERS, k=2) if rng.random() < 0.5 else [rng.choice(PLAYERS)] * 2


def play_out(
    state: gin.HandState, players: Sequence[Player], rng: random.Random
) -> Iterator[gin.HandState]:
    """Yield each state from this one to the end of the hand."""
    yield state
    while state.turn is not None:
        state = gin.apply(state, players[state.turn](state, rng))
        yield state
