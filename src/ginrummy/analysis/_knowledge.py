"""Lets the analysis treat a view and a `Position` alike."""

import collections
import functools
import random
from collections.abc import Callable

import ginrummy as gin
from ginrummy import PlayerView
from ginrummy._base.checks import wrong
from ginrummy._search.opponent import likely_hands
from ginrummy._search.stakes import overridden
from ginrummy.analysis._histories import imagine, unseen_in
from ginrummy.analysis._position import Position

_HANDS = 400  # Imagined for one estimate.
_HISTORIES = 16  # For a position, they are shared out among so many.

# A loop often asks about one view again and again.
_checked: collections.deque[PlayerView] = collections.deque(maxlen=4)


class Knowledge:
    """What a player knows.

    Attributes:
        view: The view. For a position it is made up, so only its hand, its legal moves, the top
            discard and the rules are to be trusted.
        unseen: The cards that the player can't place.
        imagine: For a position, a function that makes up another view.
    """

    def __init__(self, known: PlayerView | Position) -> None:
        self.imagine: Callable[[random.Random], PlayerView] | None = None
        if isinstance(known, Position):
            self.view, self.unseen = imagine(known, random.Random(0)), unseen_in(known)
            self.imagine = functools.partial(self._another_view, known)
            return
        if isinstance(known, str):
            raise wrong("view", "a PlayerView, or a Position as Position.parse() gives", known)
        # The view that a veto is given lists no moves, and to check it would call the veto again.
        if not any(known is view for view in _checked.copy()) and not _is_for_veto(known):
            gin.check_view(known)
            _checked.append(known)
        self.view, self.unseen = known, known.unseen

    def views(self, rng: random.Random) -> list[PlayerView]:
        """List the view or, for a position, some that may be true."""
        return [self.imagine(rng) for _ in range(_HISTORIES)] if self.imagine else [self.view]

    @functools.cached_property
    def opponent_hands(self) -> list[int]:
        """Likely hands of the opponent's, as masks. They are the same each time."""
        views = self.views(rng := random.Random(0))
        return [hand for view in views for hand in likely_hands(view, _HANDS // len(views), rng)]

    def _another_view(self, position: Position, rng: random.Random) -> PlayerView:
        view = imagine(position, rng)
        if view.legal_actions != self.view.legal_actions:
            raise gin.GinRummyError(
                f"what {type(view.rules).__name__}.veto() allows here depends on more than a "
                "Position says. Give the moves to view_from()."
            )
        return view


def _is_for_veto(view: PlayerView) -> bool:
    is_to_move = isinstance(view, PlayerView) and view.turn == view.seat
    return is_to_move and not view.legal_actions and bool(overridden(view.rules, "veto"))
