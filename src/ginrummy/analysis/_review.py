"""Judges each decision of a finished hand or game."""

from __future__ import annotations

import concurrent.futures
import contextlib
import itertools
import random
from collections.abc import Callable, Iterator

import attrs

import ginrummy as gin
from ginrummy import Action, GinRummyError, HandState, IllegalActionError, PlayerView, records
from ginrummy._base import checks
from ginrummy._base.seeds import as_seed, derive
from ginrummy._pools import check_executor, results_in_order
from ginrummy._search.ends import points_for
from ginrummy._search.search import Candidate, Search
from ginrummy.analysis._evaluate import SAMPLES, check_samples
from ginrummy.analysis._report import Decision, Review

_FLOOR = 2.5  # A mistake loses at least this many points,
_ERRORS = 3.0  # and at least this many standard errors.
_ROUNDS = 28  # A move that seems to lose gets up to so many rounds of fresh samples,
_SURE = 2.5  # or until this many errors could not change the verdict.
_SEATS = "Seat 0", "Seat 1"


@attrs.frozen
class _Turn:
    """A decision to judge. Its fields are those of `Decision`, and all are the player's to see."""

    player: int
    hand: int
    move: int
    view: PlayerView
    played: Action
    listed: Action
    """The move as `legal_actions` lists it, if the player chose no other melds."""
    layoff_loss: int
    """For a lay-off, the points by which the best one beats it."""


def review(
    played: HandState | gin.GameState | gin.Sitting | PlayerView,
    *,
    samples: int = SAMPLES,
    seed: int | None = None,
    executor: concurrent.futures.Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Find what each decision of a hand or a game lost, by what its player could see.

    Each move that had an alternative is compared with the moves that may be better, as in
    :func:`evaluate`. If one seems to be, the two are played out again on fresh samples, which
    give the loss. The loss of a lay-off is exact.

    Args:
        played: A finished hand, a game, a sitting, or one seat's view. Of a game or a sitting,
            the hands that were added with their moves are reviewed, and none still in play. Of a
            view, that seat's decisions so far are.
        samples: The most guesses at the hidden cards for a first look at a decision, 2 or more.
            A suspected mistake gets up to 28 times as many more.
        seed: The same seed gives the same review, with any executor.
        executor: Spreads the decisions over its workers.
        progress: Called with the decisions done and the decisions in all.

    Raises:
        IllegalActionError: The hand is not over.
        GinRummyError: The game has no hand with moves, or an argument is wrong.

    Examples:
        >>> hands = ["5h 6h 9c Tc Jc Kc Kd Ks 2d Qd", "2c 3c 4c 8h 9h Qs Qh As Ad 6s"]
        >>> state = gin.draw(gin.arrange_deal(hands, upcard="7h", seed=1), "discard")
        >>> state = gin.apply(gin.knock(state, "Qd"), "layoff none")
        >>> last = analysis.review(state, seed=1).decisions[-1]
        >>> last.player, str(last.best), last.loss
        (1, 'layoff 8h 9h melds 2c 3c 4c', 17.0)
    """
    names, hands = _hands_in(played)
    samples, seed = check_samples(samples), as_seed(seed)
    if progress is not None and not callable(progress):
        raise checks.wrong("progress", "a callable (done, total)", progress)
    seats = [played.seat] if isinstance(played, PlayerView) else [0, 1]
    turns = [turn for hand in hands for turn in _turns(*hand) if turn.view.seat in seats]
    jobs = [(turn, samples, derive(seed, f"review/{turn.hand}/{turn.move}")) for turn in turns]
    check_executor(executor, turns[:1], "the rules")
    decisions, left_out = [], {}
    with contextlib.closing(results_in_order(executor, _judge, jobs)) as verdicts:
        for decision, notes in verdicts:
            decisions.append(decision)
            left_out.update(dict.fromkeys(notes))
            if progress is not None:
                progress(len(decisions), len(turns))
    return Review(names, tuple(decisions), tuple(left_out))


def _hands_in(
    played: HandState | gin.GameState | gin.Sitting | PlayerView,
) -> tuple[tuple[str, ...], list[tuple[int, HandState, tuple[int, int]]]]:
    """Return the players' names, and each hand with its number and its players by seat."""
    if isinstance(played, PlayerView):
        # Every hand that gives this view gave the seat the same views before.
        gin.check_view(played)
        return _SEATS, [(0, gin.sample_state(played, random.Random(0)), (0, 1))]
    if isinstance(played, gin.Sitting):
        played = played.game
    if isinstance(played, HandState):
        if not played.is_over:
            raise IllegalActionError(
                "can't review a hand that is not over. Review one seat's view of it.",
                "hand_not_over",
            )
        return _SEATS, [(0, played, (0, 1))]
    if not isinstance(played, gin.GameState):
        raise checks.wrong(
            "played", "a hand, a game, a sitting or a PlayerView, of Gin Rummy", played
        )
    hands = [(n, h.state, h.table.players) for n, h in enumerate(played.hands) if h.state]
    if not hands:
        raise GinRummyError("there is nothing to review: the game has no finished hand with moves.")
    return played.names, hands


def _turns(number: int, hand: HandState, players: tuple[int, int]) -> Iterator[_Turn]:
    steps = itertools.pairwise(records.replay(hand))
    for index, (action, (state, after)) in enumerate(zip(hand.history, steps, strict=True)):
        view = gin.view(state, state.turn or 0)
        usual, loss = gin.apply(state, action.as_listed()), 0
        listed = action.as_listed() if usual.history[-1] == action else action
        if isinstance(action, gin.Layoff):
            loss = points_for(view.seat, gin.score(usual)) - points_for(view.seat, gin.score(after))
            listed = usual.history[-1] if loss > 0 else action
        elif len(view.legal_actions) == 1 and listed in view.legal_actions:
            continue
        yield _Turn(players[view.seat], number, index, view, action, listed, max(0, loss))


def _judge(turn: _Turn, samples: int, seed: int) -> tuple[Decision, tuple[str, ...]]:
    where = turn.player, turn.hand, turn.move, turn.view, turn.played
    if isinstance(turn.played, gin.Layoff):
        loss = float(turn.layoff_loss)
        return Decision(*where, turn.listed, loss, 0.0, loss >= _FLOOR), ()
    search, rng = Search(turn.view), random.Random(seed)
    own = search.ways_to_play(turn.listed)
    moves = [*own, *[c for c in search.close_calls() if c not in own]]
    ranked = search.run(moves, samples, rng) if len(moves) > len(own) else own
    played = next(c for c in ranked if c in own)
    rival = next((c for c in ranked if c not in own), None)
    if rival and (rival is ranked[0] or _may_lose(rival, played)):
        # The best of many estimates was partly lucky, so those samples can't also be the proof.
        base = Candidate(played.line, played.opinion)
        rival = search.against(base, rival.line, rival.opinion)
        for _ in range(_ROUNDS):
            search.sample(base, [rival], samples, rng)
            least = max(_FLOOR, _ERRORS * rival.error)
            if not _FLOOR - _SURE * rival.error < rival.lead < least + _SURE * rival.error:
                break
        if rival.lead > 0 and search.in_order([base, rival])[0] is rival:
            verdict = rival.move, rival.lead, rival.error, rival.lead >= least
            return Decision(*where, *verdict), search.left_out
    return Decision(*where, turn.played, 0.0, 0.0, False), search.left_out


def _may_lose(rival: Candidate, played: Candidate) -> bool:
    return rival.lead - played.lead + _SURE * rival.error_against(played) > _FLOOR
