"""Makes up a hand that leads to a `Position`."""

import contextlib
import functools
import random
from collections.abc import Iterable
from typing import TYPE_CHECKING

import ginrummy as gin
from ginrummy import Action, Card, CardSet, Discard, Draw, HandState, Pass, RuleSet
from ginrummy._melds.solver import solver_of
from ginrummy._search.layouts import unmatched
from ginrummy._search.stakes import overridden
from ginrummy._search.turn import TAKE

if TYPE_CHECKING:
    from ginrummy.analysis._position import Position

_TRIES = 200
_TAKEN = 0.2  # About this share of melded cards came from the pile.
_STOCK = Draw("stock")


def imagine(spot: "Position", rng: random.Random) -> HandState:
    """Play random moves that lead to a position. The cards that stay hidden lie evenly."""
    for _ in range(_TRIES if overridden(spot.rules, "veto") else 1):
        with contextlib.suppress(gin.IllegalActionError):
            state, moves = _make_up(spot, rng)
            return functools.reduce(gin.apply, moves, state)
    if overridden(spot.rules, "veto"):
        raise gin.GinRummyError(
            f"the rules allow none of {_TRIES} made-up ways to reach this position, though "
            "there may be one. Give the moves to view_from()."
        )
    raise gin.GinRummyError("no such position: the last discard may be taken only to knock.")


def unseen_in(spot: "Position") -> CardSet:
    """Find the cards that a position does not name."""
    return gin.DECK - spot.hand - spot.discards - spot.opponent_known


def needs_limit_card(rules: RuleSet) -> bool:
    """Say whether the limit or the multiplier depends on a card."""
    by_option = rules.oklahoma or rules.ace_needs_gin or rules.spade_multiplier != 1
    return by_option or bool(overridden(rules, "limit_for", "multiplier_for"))


def may_read_limit_card(rules: RuleSet) -> bool:
    """Say whether any rule might depend on that card."""
    own_methods = overridden(rules, "veto", "score_showdown", "score_hand")
    return needs_limit_card(rules) or bool(own_methods)


def _make_up(spot: "Position", rng: random.Random) -> tuple[HandState, list[Action]]:
    """Choose a deal and moves. A turn throws the card that it drew, or one dealt if it took."""
    rules, kept, pile = spot.rules, list(spot.hand), _pile(spot, rng)
    rng.shuffle(kept)
    if not pile:  # The first turn of the 11-card start.
        return _deal(spot, [kept, []], None, [], 1, rng), []
    drawn = spot.just_taken or (kept[0] if len(kept) > rules.hand_size else None)
    kept = [card for card in kept if card != drawn]
    taken = _takes(spot, kept, len(pile) - 1, rng)
    # What lay on top before each turn, and at last before this one.
    tops = [card or pile.pop(0) for card in taken] + pile
    first = len(taken) % 2  # The seat that draws first. The last turn was the opponent's.
    dealt: list[list[Card]] = [[card for card in kept if card not in taken], []]
    stock: list[Card] = []
    moves: list[Action] = []
    for turn, (card, thrown) in enumerate(zip(taken, tops[1:], strict=True)):
        (dealt[(first + turn) % 2] if card else stock).append(thrown)
        moves += [TAKE if card else _STOCK, Discard(thrown)]
    if drawn:
        moves.append(TAKE if spot.just_taken else _STOCK)
        stock += [] if spot.just_taken else [drawn]

    if rules.opening == "extra_card":
        dealt[1 - first].append(tops[0])
        return _deal(spot, dealt, None, stock, first, rng), [Discard(tops[0]), *moves]
    if spot.offered:
        first = rng.randrange(2)
        moves = [Pass()] * first
    elif rules.opening == "upcard" and not moves:  # The opponent threw the upcard back.
        first, moves = 1, [TAKE, Discard(tops[0])]
    elif rules.opening == "upcard" and moves[0] == _STOCK:
        moves = [Pass(), Pass(), *moves]
    return _deal(spot, dealt, tops[0], stock, 1 - first, rng), moves


def _pile(spot: "Position", rng: random.Random) -> list[Card]:
    """Choose the discard pile as this turn began, with cards for those that are forgotten."""
    values = solver_of(spot.rules).values

    def high_first(cards: Iterable[Card], power: int) -> list[Card]:
        """Shuffle cards as players throw them: a higher one is likelier to go sooner."""
        return sorted(sorted(cards), key=lambda card: rng.expovariate(values[card.index] ** power))

    unseen = unseen_in(spot)
    forgotten = len(unseen) - spot.stock_size - spot.rules.hand_size + len(spot.opponent_known)
    below = high_first([*spot.discards[:-1], *high_first(unseen, 2)[:forgotten]], 1)
    return [*below, *spot.discards[-1:], *([spot.just_taken] if spot.just_taken else [])]


def _takes(spot: "Position", kept: list[Card], draws: int, rng: random.Random) -> list[Card | None]:
    """List, for each earlier turn, the card taken from the pile, or ``None`` for the stock."""
    known = list(spot.opponent_known)
    rng.shuffle(known)
    # The player took cards too: some of those that meld, and any that the opponent's takes need.
    loose = unmatched(solver_of(spot.rules), CardSet(kept).mask)
    likely = sum([rng.random() < _TAKEN for _ in range(len(kept) - loose.bit_count())])
    count = max(min(likely, draws), len(known) - 1 - draws)
    mine = sorted(kept, key=lambda card: loose >> card.index & 1)[:count]
    turns = draws + len(known) + len(mine)
    at_wall = 51 - 2 * spot.rules.hand_size - draws == spot.rules.wall_size
    # The turn that reached the wall drew from the stock.
    their_turns = rng.sample(range(turns - 1 - 2 * at_wall, -1, -2), len(known))
    my_turns = rng.sample(range(turns - 2, -1, -2), len(mine))
    taken = dict(zip(their_turns + my_turns, known + mine, strict=True))
    return [taken.get(turn) for turn in range(turns)]


def _deal(
    spot: "Position",
    hands: list[list[Card]],
    upcard: Card | None,
    stock: list[Card],
    dealer: int,
    rng: random.Random,
) -> HandState:
    rules = _rules_to_play_by(spot.rules, spot.limit_card is not None)
    return gin.arrange_deal(
        hands,
        upcard=upcard,
        stock=stock,
        rules=rules,
        dealer=dealer,
        seed=rng.getrandbits(64),
        scores=spot.scores,
        limit_card=spot.limit_card if rules.limit_from != "upcard" else None,
    )


@functools.lru_cache(maxsize=32)
def _rules_to_play_by(rules: RuleSet, has_limit_card: bool) -> RuleSet:
    if rules.max_turns is not None and rules.max_turns < (gin.STANDARD.max_turns or 0):
        rules = rules.replace(max_turns=None)  # The default is out of any history's reach.
    if has_limit_card and may_read_limit_card(rules):
        rules = rules.replace(limit_from="second_pack")  # The card's twin may then be anywhere.
    return rules
