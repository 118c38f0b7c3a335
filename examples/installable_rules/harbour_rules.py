"""A club's rules as a package. After ``pip install .``, try ``ginrummy play --rules harbour``."""

import attrs

import ginrummy as gin


@attrs.frozen(kw_only=True)
class Harbour(gin.RuleSet):
    """A knock that wins scores the knock bonus too."""

    knock_bonus: int = 5

    def score_showdown(self, result, upcard):
        if result.outcome == "knock":
            return result.with_line("knock bonus", self.knock_bonus)
        return result


RULES = Harbour.based_on(gin.MODERN, knock_bonus=10)
