"""Plays moves out on guesses at the hidden cards, and scores the ends by the rules.

The kernel follows every built-in option. A ``veto``, or a score that needs the cards or the whole
hand, takes the engine, with the same tactics.
"""

import functools
import random
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, TypeAlias, cast

import attrs

import ginrummy as gin
from ginrummy import Action, BigGin, CardSet, Discard, HandState, Knock, Pass, PlayerView
from ginrummy._melds.arranging import safest_melds
from ginrummy._melds.shapes import is_set
from ginrummy._melds.solver import solver_of
from ginrummy._search.ends import points_for
from ginrummy._search.kernel import playing, tactics
from ginrummy._search.kernel.melding import pack_for
from ginrummy._search.kernel.playing import BY_US, FIRST, SECOND, Start, Table
from ginrummy._search.kernel.tactics import COUNTS, STAGE_TURNS, STAGES, Seat
from ginrummy._search.opponent import dice_from, likely_state, odds_for
from ginrummy._search.ranking import turns_left
from ginrummy._search.reading import Behaviour, mean_hand_value, reading_of
from ginrummy._search.stakes import Payoffs, Stakes, overridden, payoffs_for
from ginrummy._search.turn import TAKE
from ginrummy._search.weights import TUNED

Line: TypeAlias = tuple[Action, ...]
"""A move, or a take and the move after it."""

_MOST_TURNS = 200  # A play-out that goes on for this long is only swapping discards.
_GIN_CHANCE = 0.15  # A good chance of gin with the next card.
_USUAL_DISCARD = gin.Card("8c").index
_NO_DEAL = (
    "The house rules were left out of the play-outs, because too few deals of the hidden cards "
    "allow the opponent's moves."
)


class Playouts:
    """Plays out from one view.

    Attributes:
        needs_engine: Whether a house rule takes the engine.
        left_out: A sentence if such a rule can't be followed.
    """

    def __init__(self, view: PlayerView) -> None:
        self.needs_engine = False
        self.left_out: tuple[str, ...] = ()
        self._view, self._payoffs = view, payoffs_for(view, view.seat, TUNED.lead)
        # Gin and a knock with 1 show most of the rules that read the cards.
        usual = [n * FIRST + 9 * SECOND + BY_US for n in (0, min(1, view.knock_limit))]
        if overridden(view.rules, "veto", "score_hand") or self._score(usual) is None:
            self._deal(1, random.Random(0))

    def play(self, lines: Sequence[Line], count: int, rng: random.Random) -> list[list[int]]:
        """For each line, list what the seat wins with it on each of the same guesses."""
        view, other = self._view, 1 - self._view.seat
        if self.needs_engine and (states := self._deal(count, rng)):
            return [[play_by_engine(view, state, line) for state in states] for line in lines]
        if shown := view.shown[other]:
            given = shown.cards, view.hand, view.rules
            result = gin.showdown(*given, melds=shown.melds, upcard=view.limit_card, knocker=other)
            return [[points_for(view.seat, result)] * count for _ in lines]
        seats = seat_for(view, view.seat), seat_for(view, other)
        tables = pack_for(solver_of(view.rules)), odds_for(view), table_for(view), *seats
        ends = _run(count * len(lines), *tables, dice_from(rng), starts_after(view, lines))
        if (points := self._score(ends)) is None:
            self._deal(1, random.Random(0))
            return self.play(lines, count, rng)
        return [points[place :: len(lines)] for place in range(len(lines))]

    def _score(self, ends: list[int]) -> list[int] | None:
        """Score some ends, unless the engine would do it better."""
        scores = self._payoffs.scores
        points = list(map(scores.__getitem__, ends))
        needs_cards = scores.need_cards and not scores.need_cards.isdisjoint(ends)
        return None if needs_cards and not self.left_out else points

    def _deal(self, count: int, rng: random.Random) -> list[HandState]:
        """Make states for the engine, which is used from now on unless a veto bars the deals."""
        try:
            states = [likely_state(self._view, rng) for _ in range(count)]
        except gin.InvalidRulesError:
            raise
        except gin.GinRummyError:
            states, self.left_out = [], (_NO_DEAL,)
        self.needs_engine = bool(states)
        return states


@functools.cache
def compiler() -> ModuleType | None:
    """Import Numba, on the first play-out, if it is installed and works."""
    try:
        from ginrummy._search import jit
    except ImportError:
        return None
    return None if jit.numba.config.DISABLE_JIT else jit


def prepare(on_compile: Callable[[], object]) -> bool:
    """Load the kernel, and say whether it is compiled. A long compilation is announced first."""
    if jit := compiler():
        with jit.watching(on_compile):
            Playouts(gin.view(gin.deal(seed=0), 0)).play([(TAKE,)], 1, random.Random(0))
    return jit is not None


def _run(count: int, *arguments: Any) -> list[int]:
    if jit := compiler():
        return cast("list[int]", jit.run(count, *arguments))
    playing.play_out(ends := [0] * count, *arguments)
    return ends


def table_for(view: PlayerView) -> Table:
    """Give the kernel the options."""
    rules = view.rules
    return Table(
        wall=playing.WALLS.index(rules.wall),
        wall_size=rules.wall_size,
        last_turn=min(rules.max_turns or sys.maxsize, view.turns + _MOST_TURNS),
        has_big_gin=rules.big_gin_bonus is not None,
        may_throw_back=rules.rediscard != "never",
        layoffs=rules.allow_layoffs,
        layoffs_on_gin=rules.layoff_on_gin,
        stock_size=view.stock_size,
    )


def seat_for(view: PlayerView, seat: int) -> Seat:
    """Make a player who knocks by the expert's stakes."""
    payoffs, rules = payoffs_for(view, seat, TUNED.lead), view.rules
    reach = payoffs.limit + solver_of(rules).highest_value
    return Seat(payoffs.limit, reach, mean_hand_value(rules) / rules.hand_size, _patience(payoffs))


@functools.lru_cache(maxsize=32)
def _patience(payoffs: Payoffs) -> list[list[float]]:
    """Weigh a knock against waiting, as the expert does against a usual opponent."""
    rules, rows = payoffs.rules, []
    turns = min(51 - 2 * rules.hand_size - rules.wall_size, turns_left(rules, _MOST_TURNS, 0))
    for left in range(0, STAGES * STAGE_TURNS, STAGE_TURNS):
        # By now they have thrown a card in every other turn, and taken a few.
        thrown = max(0, turns - left) // 2 + 1
        seen = Behaviour(0, (_USUAL_DISCARD,) * thrown, 1 + thrown // 8)
        stakes, row = Stakes(reading := reading_of(rules, TUNED, seen), TUNED, payoffs), []
        for tenths in range(1, COUNTS + 1):
            count = -(-payoffs.limit * tenths // COUNTS)
            lead = round(sum(reading.counts) / len(reading.counts)) - count
            at_end = payoffs.gain(lead) if rules.wall == "lowest_count" else 0.0
            least, most = (stakes.waiting(count, p, left, at_end) for p in (0, _GIN_CHANCE))
            row.append(_GIN_CHANCE * (stakes.knocking(count) - least) / max(most - least, 1e-9))
        rows.append(row)
    return rows


def starts_after(view: PlayerView, lines: Sequence[Line]) -> list[Start]:
    """Make the moves of each line, as far as the hidden cards play no part."""
    known, top = 0, view.discards[-1].index if view.discards else 0
    for event in view.history:
        if event.seat == view.seat and event.card is not None:
            card = 1 << event.card.index
            known = known | card if event.kind == "draw_discard" else known & ~card
    hand, pile = view.hand.mask, CardSet(view.discards).mask
    now = Start(playing.DRAW, True, view.turns, hand, known, pile, top)
    taken = attrs.evolve(now, hand=hand | 1 << top, known=known | 1 << top, pile=pile ^ 1 << top)
    return [_after(view, taken if len(line) > 1 else now, line[-1]) for line in lines]


def _after(view: PlayerView, now: Start, move: Action) -> Start:
    thrown = 1 << move.card.index if isinstance(move, Discard | Knock) else 0
    kept, solver = now.hand ^ thrown, solver_of(view.rules)
    if isinstance(move, Knock | BigGin):
        melds = safest_melds(solver, kept, thrown) if move.melds is None else move.melds
        masks = [meld.cards.mask for meld in melds]
        sets, count = sum(filter(is_set, masks)), solver.value(kept ^ sum(masks))
        return attrs.evolve(now, step=playing.SHOW, count=count, sets=sets, runs=sum(masks) ^ sets)
    if isinstance(move, Discard):
        taken = view.just_taken if view.phase == "discard" else view.discards[-1]
        # Nobody discarded the first upcard, so to throw it back binds nobody.
        binds = view.rules.rediscard == "association" and move.card == taken and view.turns > 0
        step, pile = playing.BOUND if binds else playing.CHOOSE, now.pile | thrown
        return Start(step, False, now.turn + 1, kept, now.known & kept, pile, move.card.index)
    if isinstance(move, Pass) and view.phase == "last_chance":
        return attrs.evolve(now, turn=now.turn + _MOST_TURNS)  # That leaves no turn to play.
    if isinstance(move, Pass):
        step = playing.DRAW if view.seat == view.dealer else playing.OFFER
        return attrs.evolve(now, step=step, we_move=False)
    return attrs.evolve(now, step=playing.TAKE) if move == TAKE else now


def play_by_engine(start: PlayerView, state: HandState, line: Line) -> int:
    """Make some moves in a state that gives a view, play on, and return what its seat wins."""
    table, seats = table_for(start), [seat_for(start, seat) for seat in (0, 1)]
    for move in line:
        state = gin.apply(state, move)
    while (seat := state.turn) is not None:
        if state.turns >= table.last_turn:
            return 0
        state = gin.apply(state, _choose(state, gin.view(state, seat), table, seats[seat]))
    return points_for(start.seat, gin.score(state))


def _choose(state: HandState, view: PlayerView, table: Table, seat: Seat) -> Action:
    moves, pack = view.legal_actions, pack_for(solver_of(view.rules))
    if view.phase == "discard":
        return _end_turn(view, table, seat) or moves[-1]
    if TAKE not in moves or len(moves) == 1:
        return moves[0]
    if view.must_knock:
        takes = bool(_end_turn(gin.view(gin.apply(state, TAKE), view.seat), table, seat))
    else:
        tactics.hold(pack, seat, view.hand.mask)
        takes = tactics.takes(pack, seat, view.discards[-1].index)
    return TAKE if takes else moves[0]


def _end_turn(view: PlayerView, table: Table, seat: Seat) -> Action | None:
    """Choose a legal move, unless only knocks are legal and the seat would sooner wait."""
    moves, pack = view.legal_actions, pack_for(solver_of(view.rules))
    if isinstance(moves[-1], BigGin):
        return moves[-1]
    knocks = {move.card.index: move for move in moves if isinstance(move, Knock)}
    discards = {move.card.index: move for move in moves if isinstance(move, Discard)}
    if view.just_taken is not None and len(discards) > 1:
        discards.pop(view.just_taken.index, None)
    pile, taken = CardSet(view.discards).mask, view.opponent_known.mask
    tactics.hold(pack, seat, view.hand.mask)
    if knocks:
        left = playing.turns_to_come(table, view.turns, view.draws_left)
        card = tactics.knock_card(pack, seat, sum([1 << c for c in knocks]), pile | taken, left)
        if card >= 0 or not discards:
            return knocks.get(card)
    allowed = sum([1 << card for card in discards])
    return discards[tactics.discard(pack, seat, allowed, pile, taken, view.turns)]
