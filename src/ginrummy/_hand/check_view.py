"""Proves a view true, by playing out a hand of which it is the view."""

from __future__ import annotations

import functools
import random

import attrs

from ginrummy._base.checks import as_seat, check_sequence, check_type
from ginrummy._base.errors import GinRummyError
from ginrummy._base.text import brief
from ginrummy._hand import moves
from ginrummy._hand.dealing import as_cut, as_scores
from ginrummy._hand.imagining import imagine_deal
from ginrummy._hand.sampling import play_events
from ginrummy._hand.state import HandState
from ginrummy._hand.views import PlayerView
from ginrummy._options.methods import overrides
from ginrummy._rules.result import HandResult, altered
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
    return altered(proved, **{part: getattr(stored, part) for part in parts})


def _hand_behind(seen: PlayerView) -> HandState:
    rules, seat = as_rules(seen.rules), as_seat(seen.seat)
    as_scores(seen.scores), as_seat(seen.dealer, "dealer"), check_sequence(seen.shown, "shown", 2)
    if rules.limit_from == "second_pack":
        as_cut(rules, seen.limit_card)
    try:
        # Any placing of the unseen cards will do, since none of them can show in the view.
        dealt = imagine_deal(seen, random.Random(0))
    except (IndexError, TypeError, AttributeError):
        raise GinRummyError("no hand looks like this: its fields do not fit together.") from None
    found = play_events(seen, dealt, functools.partial(moves.apply_on_trust, seat=seat))
    if isinstance(found, int):  # The engine's own message would speak of imagined cards.
        event = seen.history[found]
        raise GinRummyError(f"history: item {found + 1} ({event}) is not possible there.")
    return found
