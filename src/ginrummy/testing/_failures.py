"""Shortens a failing hand, and writes the code that repeats it."""

from collections.abc import Callable, Sequence

import attrs

import ginrummy as gin
from ginrummy.testing._invariants import replayed


@attrs.frozen
class Failure:
    """The last state before an error, and the error."""

    state: gin.HandState
    error: Exception

    def __len__(self) -> int:
        return len(self.state.history)


def shorten(failure: Failure, check: Callable[[gin.HandState], None]) -> Failure:
    """Repeatedly remove a few consecutive moves, as long as the remaining moves still fail."""
    while True:
        moves = failure.state.history
        spans = ((at, at + n) for n in (16, 8, 4, 2, 1) for at in range(len(moves) - n + 1))
        tries = (_retry(failure.state, moves[:start] + moves[end:], check) for start, end in spans)
        shorter = next((found for found in tries if found is not None), None)
        if shorter is None:
            return failure
        failure = shorter


def _retry(
    like: gin.HandState, moves: Sequence[gin.Action], check: Callable[[gin.HandState], None]
) -> Failure | None:
    try:
        state = replayed(like, moves)
    except Exception:
        return None  # These moves are not legal, so they can't show the failure.
    try:
        check(state)
    except Exception as error:
        return Failure(state, error)
    return None


def report(subject: str, failure: Failure) -> AssertionError:
    """Say what failed, with code that reaches the state in which it did."""
    state = failure.state
    deck = " ".join(map(str, state.deck))
    deal = f"deck=deck, dealer={state.dealer}, scores={state.scores}"
    if state.rules.limit_from == "second_pack":
        deal += f', limit_card="{state.limit_card}"'
    return AssertionError(
        f"{subject}: {explain(failure.error)}\n"
        f"This reaches the state in which it fails, in {len(failure)} moves:\n"
        f"    rules = {state.rules!r}\n"
        f"    deck = {deck!r}\n"
        f"    state = gin.deal(rules, {deal})\n"
        f"    for move in {[str(move) for move in state.history]}:\n"
        "        state = gin.apply(state, move)"
    )


def explain(error: Exception) -> str:
    """Give a failed check's message, or any other error's type and message."""
    return str(error) if type(error) is AssertionError else f"{type(error).__name__}: {error}"
