"""What a move does to a hand, and what one move has over another, in plain words."""

import random
from collections.abc import Iterable

import attrs

import ginrummy as gin
from ginrummy import Action, Arrangement, Card, CardSet, Discard, HandState, PlayerView
from ginrummy._base.text import listed
from ginrummy._melds.shapes import all_melds
from ginrummy._melds.solver import solver_of
from ginrummy._search.ranking import turns_left
from ginrummy._search.stakes import overridden
from ginrummy._search.turn import TAKE, legal_moves
from ginrummy.analysis._knowledge import Knowledge
from ginrummy.analysis._position import Position

NO_PLAIN_REASON = "The cards show no plain reason, but the play-outs favour it."
_HISTORIES = 50
_SAFER = 0.1  # A smaller difference between two dangers is not worth a mention,
_LOWER = 3  # nor is one between two counts of deadwood, while the hand goes on.


@attrs.frozen
class Explanation:
    """What a move does to a hand. ``str`` gives it in a sentence or two.

    Attributes:
        arrangement: The best melds after the move or, if it shows the cards, those shown.
        outs: The unseen cards that would then meld. There are none once the cards are shown.
        danger: For a discard, the chance that the opponent can meld that card. Else ``None``.
    """

    arrangement: Arrangement
    outs: CardSet
    danger: float | None
    _text: str = attrs.field(repr=False, eq=False)

    def __str__(self) -> str:
        return self._text


def explain(view_or_position: PlayerView | Position, move: Action | str) -> Explanation:
    """Say what a move leaves, which cards would then meld, and what it risks.

    For a pass or a draw from the stock it describes the hand as it stands. For a take, it
    describes the hand after the discard that leaves the least deadwood.

    Raises:
        IllegalActionError: The move is not legal, or it is not this seat's move.

    Examples:
        >>> spot = analysis.Position("4h 5h 9c 9d Jc Qc 2s 2d 7s Kh", "Tc 3h 8d")
        >>> print(analysis.explain(spot, "draw stock"))
        The hand has 68 deadwood, and melds with 2c, Kc, 2h, 6h, 9h or 9s.
    """
    known, rng = Knowledge(view_or_position), random.Random(0)
    if known.imagine and overridden(known.view.rules, "veto"):
        for _ in range(_HISTORIES):
            known.imagine(rng)  # It raises if the legal moves depend on the history.
    return _explain(known, move)


def _explain(known: Knowledge, move: Action | str) -> Explanation:
    view = known.view
    legal_moves(view)
    # The cards that this fills in change nothing that the seat sees of its own move.
    after = gin.apply(gin.sample_state(view, random.Random(0)), move)
    made, hand = after.history[-1], view.hand
    if shown := after.shown[view.seat]:
        return Explanation(shown, CardSet(), None, f"It shows {shown}.")
    danger, start, risk = None, "The hand has", ""
    if isinstance(made, Discard):
        hand, hands = hand - made.card, known.opponent_hands
        danger = sum([_can_meld(view, made.card, theirs) for theirs in hands]) / len(hands)
        start = f"Throwing {made.card} leaves a hand that has"
        risk = f" The chance that the opponent can meld {made.card} is {_percent(danger)}."
    elif made == TAKE:
        hand, start = after.hands[view.seat], f"Taking {after.just_taken}"
        if thrown := _best_throw(known, after):
            hand, start = hand - thrown, f"{start} and throwing {thrown}"
        start += " leaves a hand that has"
    best, outs = gin.arrange(hand, view.rules), _outs(known, hand)
    melds = f"melds with {listed(outs) if outs else 'no unseen card'}"
    text = f"{start} {best.deadwood} deadwood, and {melds}.{risk}"
    if after.is_over:
        text = "It ends the hand with no score."
    elif made == TAKE and not best.deadwood:
        text = f"{start} no deadwood, which is gin."
    return Explanation(best, outs, danger, text)


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else "under 1%"


def _can_meld(view: PlayerView, card: Card, hand: int) -> bool:
    """Say whether one more card would be in any meld, even at the cost of another."""
    bit = 1 << card.index
    return any(meld & bit for meld in all_melds(hand | bit, view.rules.ace))


def _melds(view: PlayerView, card: Card, hand: int) -> bool:
    """Say whether the best melds of a hand would use one more card."""
    solver = solver_of(view.rules)
    unmatched = solver.deadwood(hand) + solver.values[card.index]
    return solver.deadwood(hand | 1 << card.index) < unmatched


def _outs(known: Knowledge, hand: CardSet) -> CardSet:
    return CardSet([card for card in known.unseen if _melds(known.view, card, hand.mask)])


def _best_throw(known: Knowledge, state: HandState) -> Card | None:
    """Choose the discard after a take: least deadwood, then most outs. Big gin needs none."""
    moves, hand = gin.legal_actions(state), state.hands[known.view.seat]
    if gin.BigGin() in moves:
        return None
    cards = sorted({move.card for move in moves if isinstance(move, Discard | gin.Knock)})
    if not state.must_knock:  # To throw the card back would say nothing of it.
        cards = [card for card in cards if card != state.just_taken] or cards
    left = gin.best_discards(hand, state.rules)
    return min(cards, key=lambda card: (left[card], -len(_outs(known, hand - card))))


def reason(view: PlayerView, better: Action, played: Action) -> str:
    """Say what a move has over the one that was played, as far as the cards show it."""
    known = Knowledge(view)
    good, bad = _explain(known, better), _explain(known, played)
    count, other = good.arrangement.deadwood, bad.arrangement.deadwood
    ends = [isinstance(move, gin.Knock | gin.BigGin | gin.Layoff) for move in (better, played)]
    facts, left = [], turns_left(view.rules, view.draws_left, view.turns)
    new_outs = good.outs - bad.outs if left > 1 and len(good.outs) > len(bad.outs) else CardSet()
    if all(ends):
        facts = [f"shows {count} deadwood instead of {other}"] if count < other else []
    elif ends[0]:
        facts = [f"ends the hand with {count} deadwood, before the opponent can improve"]
    elif ends[1] and left <= 0 and other:
        facts = ["does not risk an undercut on the last turn"]
    elif ends[1] and left > 1:  # With fewer turns left, the seat may not draw again.
        solver, hand = solver_of(view.rules), good.arrangement.cards.mask
        goal = "gin" if count else "big gin"
        if count:
            cards = [c for c in known.unseen if solver.discards_within(hand | 1 << c.index, 0)]
        else:
            cards = [c for c in good.outs if not solver.deadwood(hand | 1 << c.index)]
        if cards and (count or view.rules.big_gin_bonus is not None):
            facts = [f"plays on for {goal}, which {listed(cards)} would make"]
    elif better == TAKE:
        facts = [f"makes {m}" for m in good.arrangement.melds if view.discards[-1] in m.cards]
        if not facts and new_outs:
            facts = [f"opens a meld for {listed(new_outs)}"]
        if count < other:
            facts.append(f"cuts the deadwood from {other} to {count}")
    elif played == TAKE:
        if (top := view.discards[-1]) in bad.arrangement.unmatched:
            facts = [f"does not spend the turn on {top}, which is left unmatched"]
    elif isinstance(better, Discard) and isinstance(played, Discard):
        facts = list(_over_discard(good, bad, better.card, played.card, new_outs))
    return f"It {listed(facts, 'and')}." if facts else NO_PLAIN_REASON


def _over_discard(
    good: Explanation, bad: Explanation, thrown: Card, kept: Card, new_outs: CardSet
) -> Iterable[str]:
    count, other = good.arrangement.deadwood, bad.arrangement.deadwood
    if count <= other:
        yield from (f"keeps {meld}" for meld in good.arrangement.melds if kept in meld.cards)
    if count + _LOWER <= other:
        yield f"leaves {count} deadwood instead of {other}"
    if new_outs:
        yield f"keeps a meld open for {listed(new_outs)}"
    safe, risky = good.danger or 0.0, bad.danger or 0.0
    if safe + _SAFER <= risky:
        odds = _percent(risky), _percent(safe)
        yield f"is safer (the opponent can meld {kept} {odds[0]} of the time, {thrown} {odds[1]})"
