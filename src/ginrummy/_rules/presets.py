"""The named variants."""

from collections.abc import Mapping
from types import MappingProxyType

from ginrummy._rules.ruleset import RuleSet

STANDARD = RuleSet()
MODERN = RuleSet(
    gin_bonus=25,
    big_gin_bonus=31,
    undercut_bonus=25,
    box_bonus=25,
    shutout="double_hand_points",
    next_dealer="alternate",
)
OKLAHOMA = RuleSet(oklahoma=True, spade_multiplier=2, target=150)
STRAIGHT = RuleSet(knock_limit=0)
HOLLYWOOD = RuleSet(hollywood=True)
THREE_PLAYER = RuleSet(players=3)
PARTNERSHIP = RuleSet(players=4, target=125)
CUTTHROAT = RuleSet(players=3, seating="cutthroat", box_bonus=25, shutout="none", shutout_bonus=100)
CHOUETTE = RuleSet(players=3, seating="captain")
EAAI = RuleSet(
    gin_bonus=25,
    undercut_bonus=25,
    box_bonus=0,
    game_bonus=0,
    shutout="none",
    next_dealer="alternate",
)

PRESETS: Mapping[str, RuleSet] = MappingProxyType(
    {
        "standard": STANDARD,
        "modern": MODERN,
        "oklahoma": OKLAHOMA,
        "straight": STRAIGHT,
        "hollywood": HOLLYWOOD,
        "three_player": THREE_PLAYER,
        "partnership": PARTNERSHIP,
        "eaai": EAAI,
        "cutthroat": CUTTHROAT,
        "chouette": CHOUETTE,
    }
)
