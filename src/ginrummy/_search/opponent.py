"""Turns what a seat has seen into odds for the opponent's hand, and into likely states."""

import contextlib
import functools
import itertools
import math
import random

from ginrummy import CardSet, GinRummyError, HandState, PlayerView, sample_state
from ginrummy._cards.masks import BITS, indices
from ginrummy._melds.solver import solver_of
from ginrummy._search import model
from ginrummy._search.clues import Clues, Row
from ginrummy._search.kernel.guessing import PERIOD, Dice, Odds, guess_hand
from ginrummy._search.kernel.melding import pack_for
from ginrummy._search.reading import dot, mean_hand_value

_MOST_CARDS = 14
_MOST_MELDS = 256 + 20 * _MOST_CARDS  # All of them, and those of each known card.
_TRIES = 12
# A hand that is built one choice at a time melds too little when few cards are left. So in each
# of these turns of the opponent's, deadwood grows less likely, by enough to make its mean true.
_LATE_TURNS, _THRIFT = range(5, 13), 0.75


@functools.lru_cache(maxsize=32)
def odds_for(view: PlayerView) -> Odds:
    """Weigh each choice in building the opponent's hand, while nobody has knocked."""
    clues = Clues(view)
    every = {meld: _odds(model.MELD, clues.meld(meld)) for meld in clues.melds}
    options, groups = [], [0]
    for card in indices(clues.known):
        options += [(meld, odds) for meld, odds in every.items() if meld & BITS[card]]
        options.append((BITS[card], _odds(model.TAKEN_UNMATCHED, clues.taken_unmatched(card))))
        groups.append(len(options))
    options += every.items()
    groups += [len(options)] * (_MOST_CARDS + 2 - len(groups))
    melds, meld_odds = zip(*options, *[(0, 0.0)] * (_MOST_MELDS - len(options)), strict=True)

    late_turns = min(max(0, clues.seen.turns - _LATE_TURNS.start), len(_LATE_TURNS))
    if clues.seen.shuffled:  # That all but shows their hand, be it good or bad.
        late_turns = 0

    def card_odds(unmatched: int) -> list[float]:
        odds = [0.0] * 52
        for card in indices(clues.unseen):
            odds[card] = _odds(model.UNMATCHED, clues.unmatched(card, unmatched))
        return [0.0, *itertools.accumulate(odds)]

    return Odds(
        clues.size,
        clues.known,
        view.unseen.mask,
        shuffled=[
            sum([cards for cards, most in clues.seen.shuffled if most <= count])
            for count in range(_MOST_CARDS + 1)
        ],
        has_played=bool(clues.seen.thrown) and clues.size == view.rules.hand_size,
        melds=melds,
        meld_odds=[0.0, *itertools.accumulate(meld_odds)],
        groups=groups,
        stop_odds=[
            _odds(model.NO_MORE_MELDS, clues.no_more_melds(count))
            for count in range(_MOST_CARDS + 1)
        ],
        card_odds=[card_odds(unmatched) for unmatched in (2, 4, 6)],
        unpaired=math.exp(model.UNPAIRED),
        per_point=math.exp(-_THRIFT * late_turns / mean_hand_value(view.rules)),
    )


def dice_from(rng: random.Random) -> Dice:
    """Seed the kernel's generator."""
    return Dice(rng.randrange(1, PERIOD))


def likely_hands(view: PlayerView, count: int, rng: random.Random) -> list[int]:
    """Choose the opponent's cards, so many times. This is too little work to wait for Numba."""
    pack, odds, dice = pack_for(solver_of(view.rules)), odds_for(view), dice_from(rng)
    return [guess_hand(pack, odds, dice) for _ in range(count)]


def likely_state(view: PlayerView, rng: random.Random) -> HandState:
    """Make a full state that gives the view, with a likely hand for the opponent.

    If house rules would have barred their moves with hand after hand, any legal one will do.
    """
    for _ in range(0 if view.shown[1 - view.seat] else _TRIES):
        with contextlib.suppress(GinRummyError):
            return sample_state(view, rng, opponent=CardSet.from_mask(*likely_hands(view, 1, rng)))
    return sample_state(view, rng)


def _odds(weights: Row, clues: Row) -> float:
    return math.exp(dot(weights, clues))
