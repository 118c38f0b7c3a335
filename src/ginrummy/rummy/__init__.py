"""Basic Rummy for two to six players, with the same kind of API as Gin.

Cards, melds, errors and the actions :class:`~ginrummy.Draw` and :class:`~ginrummy.Discard`
are shared with Gin. You can import those two actions from here too.

>>> from ginrummy import rummy
>>> state = rummy.arrange_deal(["7h 8h Ks", ""], upcard="9h")
>>> state = rummy.meld(rummy.draw(state, "discard"), "7h 8h 9h")
>>> rummy.discard(state, "Ks").melds
(Meld('7h 8h 9h'),)
"""

from ginrummy import Discard, Draw
from ginrummy.rummy._actions import Action, Layoff, PutDown, parse_action
from ginrummy.rummy._dealing import arrange_deal, deal
from ginrummy.rummy._game import AddedHand, GameState, add_hand, deal_next, new_game
from ginrummy.rummy._legality import legal_actions
from ginrummy.rummy._moves import apply, discard, draw, layoff, meld
from ginrummy.rummy._result import HandResult, Outcome, score
from ginrummy.rummy._ruleset import STANDARD, RuleSet
from ginrummy.rummy._state import Event, HandState, Phase
from ginrummy.rummy._views import PlayerView, view

__all__ = [
    "STANDARD",
    "Action",
    "AddedHand",
    "Discard",
    "Draw",
    "Event",
    "GameState",
    "HandResult",
    "HandState",
    "Layoff",
    "Outcome",
    "Phase",
    "PlayerView",
    "PutDown",
    "RuleSet",
    "add_hand",
    "apply",
    "arrange_deal",
    "deal",
    "deal_next",
    "discard",
    "draw",
    "layoff",
    "legal_actions",
    "meld",
    "new_game",
    "parse_action",
    "score",
    "view",
]
