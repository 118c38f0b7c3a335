"""The rules of Gin Rummy: immutable states, and pure functions from one to the next.

>>> import ginrummy as gin
>>> state = gin.draw(gin.deal(gin.OKLAHOMA, seed=7), "discard")
>>> len(state.hands[0])
11

The modules ``records``, ``bots``, ``analysis``, ``arena``, ``svg``, ``rummy``, ``testing``,
``batch`` and ``env`` are imported on demand, as in ``from ginrummy import records``.
"""

from ginrummy._base.errors import (
    GinRummyError,
    IllegalActionError,
    InvalidRulesError,
    ParseError,
    RecordError,
)
from ginrummy._cards.card import Card, CardLike, CardsLike, parse_cards
from ginrummy._cards.cardset import DECK, CardSet
from ginrummy._game.ending import end_game, resign
from ginrummy._game.play import add_hand, deal_next, new_game
from ginrummy._game.scorekeeping import add_tally, amend, amend_tally
from ginrummy._game.settlement import Settlement, settle
from ginrummy._game.sheet import Sheet
from ginrummy._game.sitting import Sitting, play, sit_down, undo
from ginrummy._game.state import AddedHand, GameState, PadRow
from ginrummy._game.views import GameView, game_view
from ginrummy._hand.actions import Action, BigGin, Discard, Draw, Knock, Layoff, Pass, Pile
from ginrummy._hand.check_view import check_view
from ginrummy._hand.dealing import arrange_deal, deal
from ginrummy._hand.events import Event
from ginrummy._hand.layoff_options import layoff_options
from ginrummy._hand.legality import legal_actions
from ginrummy._hand.moves import (
    apply,
    big_gin,
    discard,
    draw,
    knock,
    layoff,
    pass_turn,
    score,
    view,
)
from ginrummy._hand.notation import parse_action
from ginrummy._hand.public_view import PublicView, public_view
from ginrummy._hand.recalling import view_from
from ginrummy._hand.sampling import sample_state
from ginrummy._hand.state import HandState, Phase
from ginrummy._hand.views import PlayerView
from ginrummy._melds.meld import Arrangement, Meld, MeldsLike
from ginrummy._melds.shapes import Ace
from ginrummy._rules.presets import (
    CHOUETTE,
    CUTTHROAT,
    EAAI,
    HOLLYWOOD,
    MODERN,
    OKLAHOMA,
    PARTNERSHIP,
    PRESETS,
    STANDARD,
    STRAIGHT,
    THREE_PLAYER,
)
from ginrummy._rules.result import HandResult, Line, Outcome
from ginrummy._rules.ruleset import (
    LimitFrom,
    NextDealer,
    Opening,
    Rediscard,
    RuleSet,
    Shutout,
    Wall,
)
from ginrummy._rules.scoring import showdown, tally
from ginrummy._rules.seatings import Seating
from ginrummy._rules.solving import arrange, arrangements, best_discards, deadwood
from ginrummy._rules.values import Payment, RoundScore, Table

__version__ = "0.4.0"

__all__ = [
    "CHOUETTE",
    "CUTTHROAT",
    "DECK",
    "EAAI",
    "HOLLYWOOD",
    "MODERN",
    "OKLAHOMA",
    "PARTNERSHIP",
    "PRESETS",
    "STANDARD",
    "STRAIGHT",
    "THREE_PLAYER",
    "Ace",
    "Action",
    "AddedHand",
    "Arrangement",
    "BigGin",
    "Card",
    "CardLike",
    "CardSet",
    "CardsLike",
    "Discard",
    "Draw",
    "Event",
    "GameState",
    "GameView",
    "GinRummyError",
    "HandResult",
    "HandState",
    "IllegalActionError",
    "InvalidRulesError",
    "Knock",
    "Layoff",
    "LimitFrom",
    "Line",
    "Meld",
    "MeldsLike",
    "NextDealer",
    "Opening",
    "Outcome",
    "PadRow",
    "ParseError",
    "Pass",
    "Payment",
    "Phase",
    "Pile",
    "PlayerView",
    "PublicView",
    "RecordError",
    "Rediscard",
    "RoundScore",
    "RuleSet",
    "Seating",
    "Settlement",
    "Sheet",
    "Shutout",
    "Sitting",
    "Table",
    "Wall",
    "add_hand",
    "add_tally",
    "amend",
    "amend_tally",
    "apply",
    "arrange",
    "arrange_deal",
    "arrangements",
    "best_discards",
    "big_gin",
    "check_view",
    "deadwood",
    "deal",
    "deal_next",
    "discard",
    "draw",
    "end_game",
    "game_view",
    "knock",
    "layoff",
    "layoff_options",
    "legal_actions",
    "new_game",
    "parse_action",
    "parse_cards",
    "pass_turn",
    "play",
    "public_view",
    "resign",
    "sample_state",
    "score",
    "settle",
    "showdown",
    "sit_down",
    "tally",
    "undo",
    "view",
    "view_from",
]
