"""Plays a hand to its end from a move, with a guess at the hidden cards.

`OnStates` plays through the engine, and so follows any rules. `OnMasks` is several times as
fast, and is used wherever it gives the same answers.
"""

import functools
import random
from collections.abc import Callable
from typing import TypeAlias

import ginrummy as gin
from ginrummy import Action, BigGin, CardSet, Discard, Draw, HandState, Knock, PlayerView
from ginrummy._melds.arranging import safest_melds
from ginrummy._melds.layoffs import ways_to_lay_off
from ginrummy._melds.shapes import extenders
from ginrummy._melds.solver import Solver, may_meld, solver_of
from ginrummy._search.opponent import Guess, Opponent
from ginrummy._search.ranking import turns_left
from ginrummy._search.stakes import overridden, payoffs_for, points_for
from ginrummy._search.tactics import Tactics
from ginrummy._search.turn import TAKE
from ginrummy._search.weights import TUNED

Sample: TypeAlias = Callable[[Action], int]
"""One guess at the hidden cards. It gives the points that the seat wins after a move."""

_MOST_TURNS = 200  # A play-out that goes on for this long is only swapping discards.


def playouts_for(view: PlayerView, rng: random.Random) -> "OnMasks | OnStates":
    """Choose how to play out under the view's rules."""
    rules = view.rules
    own_methods = overridden(rules, "veto", "score_showdown", "score_hand")
    if not own_methods and rules.wall == "cancel" and rules.rediscard != "association":
        return OnMasks(view)
    try:
        return OnStates(view, gin.sample_state(view, rng))
    except gin.InvalidRulesError:
        raise
    except gin.GinRummyError:
        return OnMasks(
            view,
            "The house rules were left out of the play-outs, because no random deal of the "
            "hidden cards allows the opponent's moves.",
        )


class _Playouts:
    def __init__(self, view: PlayerView, *left_out: str) -> None:
        self.left_out = left_out
        self._view, self._solver = view, solver_of(view.rules)
        self._turn = view.turns
        self._face_up = (CardSet(view.discards) | view.opponent_known).mask
        self._mine = Tactics(view, view.seat)
        self._theirs = [Tactics(view, 1 - view.seat, eager=eager) for eager in (False, True)]

    @functools.cached_property
    def _opponent(self) -> Opponent:
        return Opponent(self._view)


class OnStates(_Playouts):
    """Plays out through the engine."""

    def __init__(self, view: PlayerView, like: HandState) -> None:
        super().__init__(view)
        self._like = like

    def sample(self, rng: random.Random) -> Sample:
        if self._view.knocker is not None:  # The knocker's cards are on the table.
            return functools.partial(self.play, self._like, False)
        return functools.partial(self.play, *self._opponent.state(self._like, rng))

    def play(self, state: HandState, eager: bool, move: Action) -> int:
        gone, turn = self._face_up, self._turn
        while (seat := (state := gin.apply(state, move)).turn) is not None:
            if isinstance(move, Discard):
                gone, turn = gone | 1 << move.card.index, turn + 1
                if turn > self._turn + _MOST_TURNS:
                    return 0
            tactics = self._mine if seat == self._view.seat else self._theirs[eager]
            move = self._choose(gin.view(state, seat), tactics, gone, turn)
        return points_for(self._view.seat, gin.score(state))

    def _choose(self, view: PlayerView, tactics: Tactics, gone: int, turn: int) -> Action:
        moves, hand = view.legal_actions, view.hand.mask
        if len(moves) == 1 or isinstance(moves[-1], BigGin):
            return moves[-1]
        if view.phase != "discard":
            takes = view.phase == "last_chance" or tactics.takes(hand, 1 << view.discards[-1].index)
            return TAKE if takes else moves[0]
        throws = [
            (1 << move.card.index, move) for move in moves if isinstance(move, Discard | Knock)
        ]
        left = turns_left(view.rules, view.draws_left, turn)
        card, knocks = tactics.end_turn(hand, sum(dict(throws)), gone, turn, left)
        ways = [move for thrown, move in throws if thrown == card]  # A discard, then a knock.
        return ways[-1] if knocks else ways[0]


class OnMasks(_Playouts):
    """Plays out on masks. The engine supplies the melds, the limit, the lay-offs and the score."""

    def __init__(self, view: PlayerView, *left_out: str) -> None:
        super().__init__(view, *left_out)
        self._payoffs = payoffs_for(view, view.seat, TUNED.lead)
        self._lays_off: dict[bool, bool] = {}
        self._last_turn = view.turns + turns_left(view.rules, _MOST_TURNS, view.turns)

    def sample(self, rng: random.Random) -> Sample:
        seat, shown = self._view.seat, self._view.shown[1 - self._view.seat]
        if shown is not None:
            points = self._showdown(1 - seat, shown.cards.mask, self._view.hand.mask, shown.melds)
            return lambda move: points
        return functools.partial(self.play, self._opponent.guess(rng))

    def play(self, guess: Guess, move: Action) -> int:
        view, hand = self._view, self._view.hand.mask
        if isinstance(move, Knock):
            kept = hand ^ 1 << move.card.index
            return self._showdown(view.seat, kept, guess.theirs, move.melds)
        if isinstance(move, BigGin):
            return self._showdown(view.seat, hand, guess.theirs, move.melds)
        if isinstance(move, Discard):
            top = 1 << move.card.index
            if turns_left(view.rules, view.draws_left, self._turn) <= 0:
                return 0
            return self._play_on(guess, 1 - view.seat, hand ^ top, top, None, self._turn + 1)
        top = 1 << view.discards[-1].index
        if isinstance(move, Draw):
            return self._play_on(guess, view.seat, hand, top, move == TAKE, self._turn)
        if view.phase == "last_chance":
            return 0
        # The upcard is passed. The dealer may take it, and else the non-dealer draws.
        takes = view.seat != view.dealer and self._theirs[guess.eager].takes(guess.theirs, top)
        return self._play_on(guess, view.dealer if takes else 1 - view.dealer, hand, top, takes, 0)

    def _play_on(
        self, guess: Guess, seat: int, mine: int, top: int, takes: bool | None, first_turn: int
    ) -> int:
        """Play from a seat's draw. ``takes`` is its choice of pile, if that is already made.

        The view's seat draws from the top of the stock, and the opponent from the bottom. That
        changes no chance, and each gets the same cards whichever move is being tried.
        """
        view, rules = self._view, self._view.rules
        draws, gone = view.draws_left, self._face_up | top
        ends = iter(guess.stock), reversed(guess.stock)
        stock = ends[::-1] if view.seat else ends
        may_throw_back = rules.rediscard != "never"
        has_big_gin, last_turn = rules.big_gin_bonus is not None, self._last_turn
        hand, tactics, other, waiting = mine, self._mine, guess.theirs, self._theirs[guess.eager]
        if seat != view.seat:
            hand, tactics, other, waiting = other, waiting, hand, tactics
        for turn in range(first_turn, last_turn + 1):
            if takes or (takes is None and tactics.takes(hand, top)):
                allowed = hand | top if may_throw_back else hand
                hand |= top
            else:
                allowed = hand = hand | next(stock[seat])
                draws -= 1
            if has_big_gin and not self._solver.deadwood(hand):
                return self._showdown(seat, hand, other)
            left = draws if turn + draws <= last_turn else last_turn - turn
            top, knocks = tactics.end_turn(hand, allowed, gone, turn, left)
            if knocks:
                return self._showdown(seat, hand ^ top, other)
            if left <= 0:
                break
            hand, tactics, other, waiting = other, waiting, hand ^ top, tactics
            seat, gone, takes = 1 - seat, gone | top, None
        return 0

    def _showdown(
        self, knocker: int, shown: int, defence: int, melds: tuple[gin.Meld, ...] | None = None
    ) -> int:
        solver = self._solver
        if melds is None:
            count = solver.deadwood(shown)
        else:
            count = solver.value(shown ^ sum([meld.cards.mask for meld in melds]))
        theirs = solver.deadwood(defence)
        if self._lays_off.get(not count, True):
            melds, openings = _targets(solver, may_meld(shown), melds)
            if defence & openings:
                ways = ways_to_lay_off(defence, melds, solver.ace)
                least = min([solver.deadwood(defence ^ laid) for laid in ways])
                if least < theirs and self._may_lay_off(shown, defence, melds, is_gin=not count):
                    theirs = least
        return self._payoffs.points(knocker, count, theirs, shown.bit_count() > defence.bit_count())

    def _may_lay_off(
        self, shown: int, defence: int, melds: tuple[gin.Meld, ...], *, is_gin: bool
    ) -> bool:
        """Ask the engine, once for a knock and once for gin, about a lay-off that would help."""
        if is_gin not in self._lays_off:
            hands, view = (CardSet.from_mask(shown), CardSet.from_mask(defence)), self._view
            result = gin.showdown(*hands, view.rules, melds=melds, upcard=view.limit_card)
            self._lays_off[is_gin] = bool(result.layoffs)
        return self._lays_off[is_gin]


@functools.lru_cache(maxsize=8192)
def _targets(
    solver: Solver, cards: int, melds: tuple[gin.Meld, ...] | None
) -> tuple[tuple[gin.Meld, ...], int]:
    """Return the knocker's melds, by default the safest, and the cards that would extend them."""
    melds, openings = safest_melds(solver, cards) if melds is None else melds, 0
    for meld in melds:
        openings |= extenders(meld.cards.mask, solver.ace)
    return melds, openings
