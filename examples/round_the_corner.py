"""Round-the-Corner Gin: options for most of it, and a subclass for the rest."""

import attrs

import ginrummy as gin


@attrs.frozen(kw_only=True)
class CleanDefence(gin.RuleSet):
    """Nobody scores if the defender gets down to no deadwood against gin."""

    def score_showdown(self, result, upcard):
        return result.as_tie() if result.deadwood == (0, 0) else result


RULES = CleanDefence(
    ace="round_the_corner", ace_value=15, layoff_on_gin=True,
    gin_bonus=20, undercut_bonus=20, box_bonus=20, target=125,
)  # fmt: skip
