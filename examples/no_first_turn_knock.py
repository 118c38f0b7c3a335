"""A rule that vetoes a move."""

import attrs

import ginrummy as gin


@attrs.frozen(kw_only=True)
class NoFirstTurnKnock(gin.RuleSet):
    """Nobody may knock on their first turn."""

    def veto(self, view, action):
        if isinstance(action, gin.Knock | gin.BigGin) and not view.discarded[view.seat]:
            return "nobody knocks on their first turn."
        return None


RULES = NoFirstTurnKnock()
