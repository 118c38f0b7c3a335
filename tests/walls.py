"""A hand whose stock runs out."""

import ginrummy as gin
from tests.helpers import play

# Their deadwood is 3 and 28.
HANDS = ["5h 6h 7h 9c Tc Jc Kc Kd Ks 3d", "8h 9h 2c 2d 2s 4s 5s 6s Qh As"]


def before_the_wall(wall, new_stocks=()):
    """Throw each card that is drawn, until seat 0 has drawn the 21st and last, which is Qd."""
    rules = gin.RuleSet(wall=wall, wall_size=10)
    stock = [*list(gin.DECK - " ".join(HANDS) - "Js Qd")[:20], "Qd"]
    deck = gin.arrange_deal(HANDS, upcard="Js", stock=stock, rules=rules, seed=0).deck
    state = play(gin.deal(rules, deck=deck, new_stocks=new_stocks), "pass", "pass")
    for card in stock[:-1]:
        state = play(state, "draw stock", f"discard {card}")
    return gin.draw(state, "stock")


def at_the_wall(wall, new_stocks=()):
    """Make the 44th move, after which only the wall is left."""
    return gin.discard(before_the_wall(wall, new_stocks), "Qd")
