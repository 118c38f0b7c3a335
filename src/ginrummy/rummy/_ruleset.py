"""The options of Basic Rummy."""

from typing import Final

import attrs

import ginrummy as gin
from ginrummy import CardLike
from ginrummy._base.checks import check_rule_set
from ginrummy._base.errors import InvalidRulesError
from ginrummy._base.outer import ForPydantic
from ginrummy._options.declarations import number, number_or_none, switch
from ginrummy._options.methods import rank_values
from ginrummy.rummy._signatures import Signatures

ACE: Final = "low"
MOST_DEALT = 45


@attrs.frozen(kw_only=True, repr=False)
class RuleSet(Signatures, ForPydantic):
    """The options of a game of Basic Rummy. A subclass may override :meth:`card_value`.

    Raises:
        InvalidRulesError: An option is unknown, or of the wrong type or range, or the players
            would be dealt more than 45 cards.

    Examples:
        >>> rummy.RuleSet(players=4).replace(target=200)
        RuleSet(players=4, target=200)
    """

    players: int = number(2, "The number of players.", low=2, high=6)
    hand_size: int = number(
        7,
        "The cards dealt to each player.",
        low=2,
        high=MOST_DEALT // 2,
        decision=f"The players are dealt {MOST_DEALT} cards at most.",
    )
    one_meld_a_turn: bool = switch(
        False, "Whether a player may put down only one new meld a turn. Lay-offs stay unlimited."
    )
    max_turns: int | None = number_or_none(
        500,
        "The hand is cancelled if nobody has gone out after this many turns. None means no limit.",
        low=1,
        decision="The players could swap discards for ever, so there is a limit.",
    )
    target: int = number(100, "The score that wins the game.", low=1)

    def card_value(self, card: "CardLike") -> int:
        """Decide what a card that is left in a hand counts, as in :class:`ginrummy.RuleSet`.

        Examples:
            >>> rummy.STANDARD.card_value("Qh")
            10
        """
        return gin.STANDARD.card_value(card)

    def _prepare(self) -> None:
        rank_values(self)  # This refuses wrong values now, and not at the end of a hand.
        if (dealt := self.players * self.hand_size) > MOST_DEALT:
            raise InvalidRulesError(
                f"players={self.players} clashes with hand_size={self.hand_size}: that deals "
                f"{dealt} cards, and the most is {MOST_DEALT}. "
                f"Deal each player {MOST_DEALT // self.players} or fewer.",
                option="players",
                other_option="hand_size",
                count=dealt,
                limit=MOST_DEALT,
            )


STANDARD = RuleSet()


def as_rules(rules: object) -> RuleSet:
    """Require a rule set of Basic Rummy."""
    return check_rule_set(rules, RuleSet, "a rummy.RuleSet, such as rummy.RuleSet(players=4)")
