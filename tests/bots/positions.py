"""Sets positions up for the bots' tests."""

import random

import attrs

import ginrummy as gin
from ginrummy.bots import greedy_bot
from tests.helpers import play


def position(hand, *moves, theirs="", scores=(0, 0), **deal):
    """Give the mover's view after some moves, in a deal where seat 0 holds `hand`."""
    state = gin.arrange_deal([hand, theirs], seed=1, **deal)
    first, second = map(list, state.hands)
    deck = [card for pair in zip(first, second, strict=True) for card in pair]
    state = gin.deal(state.rules, deck=[*deck, state.upcard, *state.stock], scores=scores)
    state = play(state, *moves)
    return gin.view(state, state.turn)


def open_hand(mine, drawn, theirs, max_turns=21, **options):
    """Give seat 0's view in turn 21, by default the last. Seat 1 took all its cards face up."""
    mine, theirs = gin.CardSet(mine), gin.CardSet(theirs)
    dealt = list(gin.DECK - mine - theirs - drawn)[:11]
    moves = ["pass", "pass"]
    for taken, thrown in zip(theirs, dealt, strict=False):
        moves += ["draw stock", f"discard {taken}", "draw discard", f"discard {thrown}"]
    deal = {"theirs": dealt[:10], "upcard": dealt[10], "stock": [*theirs, drawn]}
    rules = options.pop("rules", gin.STANDARD).replace(max_turns=max_turns)
    return position(mine, *moves, "draw stock", rules=rules, **deal, **options)


def blocking(**options):
    """Seat 0 may knock with 7 and take two lay-offs, or with 8 and take none.

    The opponent's deadwood is 75, and Th and Jh fit the run 7h 8h 9h.
    """
    return open_hand(
        "7h 7c 7d 8h Kc Kd Ks Qc Qd Qs", "9h", "Th Jh Tc 9d 9s 8c 6s 5h 5d 3s", **options
    )


def at_the_wall(rules, draws_left, hands=("", ""), last=""):
    """Give the state in which each seat has thrown all that it drew, until few draws are left."""
    rules, rest = rules.replace(opening="free"), list(gin.DECK - hands[0] - hands[1] - last)
    turns = 31 - rules.wall_size - draws_left
    stock = [*rest[:turns], *gin.CardSet(last)]
    state = gin.arrange_deal(hands, stock=stock, rules=rules, dealer=1 - turns % 2, seed=1)
    for card in stock[:turns]:
        state = gin.discard(gin.draw(state, "stock"), card)
    return state


def states_of(rules, hands, bot=greedy_bot):
    """Yield each state in which a bot had to move against itself."""
    rng = random.Random(1)
    for seed in range(hands):
        state = gin.deal(rules, seed=seed, dealer=seed % 2)
        while not state.is_over:
            yield state
            state = gin.apply(state, bot(gin.view(state, state.turn), rng))


@attrs.frozen(kw_only=True)
class RedKnocks(gin.RuleSet):
    """A knocker whose deadwood is all red gets 40 more. Only the cards can show that."""

    def score_showdown(self, result, upcard):
        unmatched = result.arrangements[result.knocker].unmatched
        if result.outcome == "knock" and all(card.suit in "dh" for card in unmatched):
            return result.with_line("red", 40)
        return result


def red_knock():
    """Seat 0 may knock with 2c left, or with 3d."""
    rules = RedKnocks(max_turns=1, target=500)
    return position("5h 6h 9c Tc Jc Kc Kd Ks 2c 3d", "draw discard", upcard="7h", rules=rules)


def choices(bot, view, tries=30):
    return {str(bot(view, random.Random(seed))) for seed in range(tries)}
