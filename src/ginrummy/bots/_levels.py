"""Opponents of five strengths. The weaker ones err as people do."""

from __future__ import annotations

import random

import attrs

from ginrummy import Action, BigGin, Discard, Knock, PlayerView
from ginrummy._base.checks import check_int
from ginrummy._melds.solver import solver_of
from ginrummy._search.layouts import links_for, unmatched
from ginrummy._search.turn import TAKE, Bot, check_turn
from ginrummy.bots._expert import expert_bot, rank_moves


def level(n: int) -> Bot:
    """Return an opponent of a strength from 1, a beginner, to 5, which is :func:`expert_bot`.

    Levels 1 to 4 knock as soon as they can. Levels 1 to 3 pay no attention to the opponent.
    Levels 1 and 2 also forget the discards, and hold high cards too long in the hope of a meld.
    None of the four breaks up a meld while it has an unmatched card to throw.

    Raises:
        GinRummyError: There is no such level.

    Examples:
        >>> import random
        >>> state = gin.arrange_deal(["7h 8h", ""], upcard="9h", seed=1)
        >>> bots.level(2)(gin.view(state, 0), random.Random())
        Draw(pile='discard')
    """
    return (level_1, level_2, level_3, level_4, expert_bot)[check_int(n, "level", 1, 5) - 1]


@attrs.frozen(kw_only=True)
class _Habits:
    """How a player judges an unmatched card. The card with the most points against it goes."""

    caution: float
    """The share of a card's value that counts against it."""
    hope: float
    """The points in its favour for each card that would meld it."""
    carelessness: float
    """The most points by which the judgement is off, at random."""
    remembers_discards: bool

    def play(self, view: PlayerView, rng: random.Random) -> Action:
        moves, solver, hand = check_turn(view, rng), solver_of(view.rules), view.hand.mask
        if len(moves) == 1:
            return moves[0]
        if view.phase != "discard":
            melds = solver.deadwood(hand | 1 << view.discards[-1].index) <= solver.deadwood(hand)
            return TAKE if melds or view.phase == "last_chance" else moves[0]
        if knock := _best_knock(view):
            return knock
        links, loose = links_for(solver), unmatched(solver, hand)
        live = view.unseen.mask if self.remembers_discards else ~hand

        def against(move: Discard) -> float:
            card = move.card.index
            outs = links.outs[card][links.near[card] & loose]
            judged = self.caution * solver.values[card] - self.hope * (outs & live).bit_count()
            return judged + self.carelessness * rng.random()

        return max(_sound_discards(view), key=against)


def level_1(view: PlayerView, rng: random.Random) -> Action:
    """Play as a beginner, who keeps any two cards that go together and hardly counts."""
    return _Habits(caution=0.1, hope=1, carelessness=9, remembers_discards=False).play(view, rng)


def level_2(view: PlayerView, rng: random.Random) -> Action:
    """Throw high cards first, but not those that go with another."""
    return _Habits(caution=0.5, hope=4, carelessness=9, remembers_discards=False).play(view, rng)


def level_3(view: PlayerView, rng: random.Random) -> Action:
    """Weigh each card's value against the cards that may still meld it."""
    return _Habits(caution=1, hope=1.5, carelessness=1, remembers_discards=True).play(view, rng)


def level_4(view: PlayerView, rng: random.Random) -> Action:
    """Draw and discard as the expert does, but never wait for gin or an undercut."""
    check_turn(view, rng)
    if view.phase != "discard":
        return expert_bot(view, rng)
    return _best_knock(view) or max(_sound_discards(view), key=rank_moves(view).__getitem__)


def _best_knock(view: PlayerView) -> Action | None:
    if isinstance(view.legal_actions[-1], BigGin):
        return view.legal_actions[-1]
    left = solver_of(view.rules).discards(view.hand.mask)
    knocks = [move for move in view.legal_actions if isinstance(move, Knock)]
    return min(knocks, key=lambda move: left[move.card.index], default=None)


def _sound_discards(view: PlayerView) -> list[Discard]:
    """List the legal discards of unmatched cards or, if there are none, those that cost least."""
    solver, hand = solver_of(view.rules), view.hand.mask
    discards = [move for move in view.legal_actions if isinstance(move, Discard)]
    loose, left = unmatched(solver, hand), solver.discards(hand)
    least = min(left[move.card.index] for move in discards)
    free = [move for move in discards if loose >> move.card.index & 1]
    return free or [move for move in discards if left[move.card.index] == least]
