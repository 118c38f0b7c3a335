"""Proves a view true, by playing out a hand of which it is the view."""

import random

import attrs

from ginrummy._base.checks import as_seat, check_sequence, check_type
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.text import brief
from ginrummy._base.warn import quietly
from ginrummy._hand import moves
from ginrummy._hand.actions import DRAW_DISCARD
from ginrummy._hand.dealing import as_cut, as_scores, start
from ginrummy._hand.events import Event
from ginrummy._hand.sampling import action_behind, imagine_deck
from ginrummy._hand.state import DRAW, LAST_CHANCE, HandState
from ginrummy._hand.views import PlayerView
from ginrummy._options.methods import overrides
from ginrummy._rules.result import HandResult
from ginrummy._rules.ruleset import as_rules


def check_view(view: PlayerView) -> None:
    """Check that some legal hand gives this view, as a reader of stored views must.

    Raises:
        GinRummyError: No hand gives it. The message names the first field that is wrong.

    Examples:
        >>> gin.check_view(gin.view(gin.deal(), 0))
    """
    proved = moves.view(_hand_behind(check_type(view, PlayerView, "view")), view.seat)
    if view.result and proved.result:
        proved = attrs.evolve(proved, result=_as_stored(view, view.result, proved.result))
    for name in attrs.fields_dict(PlayerView):
        given, right = getattr(view, name), getattr(proved, name)
        if given != right:
            message = f"{name} is {brief(given)}, but the rest gives {brief(right)}."
            raise GinRummyError(message, name=name)


def _as_stored(seen: PlayerView, stored: HandResult, proved: HandResult) -> HandResult:
    """Take from a stored result the parts that a view can't prove."""
    parts = ["lines"] if stored.points == proved.points else []  # They may have been reworded.
    if overrides(seen.rules, "score_hand"):  # It may have read cards that were never seen.
        parts = ["outcome", "winner", "points", "lines", "extra_boxes"]
    with quietly():
        return attrs.evolve(proved, **{part: getattr(stored, part) for part in parts})


def _hand_behind(seen: PlayerView) -> HandState:
    rules, scores = as_rules(seen.rules), as_scores(seen.scores)
    cut = as_cut(rules, seen.limit_card) if rules.limit_from == "second_pack" else None
    dealer, _ = as_seat(seen.dealer, "dealer"), as_seat(seen.seat)
    check_sequence(seen.shown, "shown", 2)
    try:
        # Any placing of the unseen cards will do, since none of them can show in the view.
        deck = imagine_deck(seen, random.Random(0))
    except (ValueError, IndexError, TypeError, AttributeError):  # Its cards don't fit a deck.
        deck = ()
    if len(set(deck)) != 52:
        raise GinRummyError("no hand looks like this: the history does not account for the cards.")
    state = start(rules, deck, dealer, scores, cut)
    for number, event in enumerate(seen.history, 1):
        after = _after(event, seen, state)
        if after is None:  # The engine's own message would speak of imagined cards.
            raise GinRummyError(f"history: item {number} ({event}) is not possible there.")
        state = after
    return state


def _after(event: Event, seen: PlayerView, state: HandState) -> HandState | None:
    """Make the move behind an event, if the built-in rules allow it.

    The opponent's real cards may have decided a veto, or allowed a draw that is only to knock.
    Imagined cards can't be held to either, so neither is checked.
    """
    if event.seat != state.turn or not _is_complete(event, seen, state):
        return None
    try:
        action = action_behind(event, seen, state)
        check, step = moves.MOVES[type(action)]
        to_knock = state.phase in (DRAW, LAST_CHANCE) and state.must_knock
        if not (action == DRAW_DISCARD and to_knock and event.seat != seen.seat):
            action = check(state, event.seat, action)
    except IllegalActionError:
        return None
    return step(state, event.seat, action)


def _is_complete(event: Event, seen: PlayerView, state: HandState) -> bool:
    """Say whether the view has all that it takes to turn the event into an action."""
    if event.kind not in ("knock", "big_gin", "layoff"):
        return event.kind != "discard" or event.card is not None
    shown = seen.shown[event.seat]
    return shown is not None and (event.kind != "knock" or shown.cards < state.hands[event.seat])
