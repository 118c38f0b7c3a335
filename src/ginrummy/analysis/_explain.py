"""What a move does to a hand, and what one move has over another, in plain words."""

from __future__ import annotations

import random
from collections.abc import Iterable

import attrs

import ginrummy as gin
from ginrummy import Action, Arrangement, Card, CardSet, Discard, Knock, PlayerView
from ginrummy._base.text import listed
from ginrummy._melds.solver import solver_of
from ginrummy._options.methods import overrides
from ginrummy._search.layouts import links_for
from ginrummy._search.ranking import turns_left
from ginrummy._search.turn import TAKE, legal_moves
from ginrummy.analysis._knowledge import Knowledge
from ginrummy.analysis._position import Position
from ginrummy.bots import SearchBot

NO_PLAIN_REASON = "The cards show no plain reason, but the play-outs favour it."
_SAFER = 0.1  # A smaller difference between two dangers is not worth a mention,
_LOWER = 3  # nor is one between two counts of deadwood, while the hand goes on.


@attrs.frozen
class Explanation:
    """What a move does to a hand. ``str`` gives it in a few sentences.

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
    describes the hand after the discard or the knock that the advice would make next.

    Raises:
        IllegalActionError: The move is not legal, or it is not this seat's move.

    Examples:
        >>> spot = analysis.Position("4h 5h 9c 9d Jc Qc 2s 2d 7s Kh", "Tc 3h 8d")
        >>> print(analysis.explain(spot, "draw stock"))
        You have 68 deadwood. Drawing 2c, Kc, 2h, 6h, 9h or 9s would make a meld.
    """
    known = Knowledge(view_or_position)
    if overrides(known.view.rules, "veto"):
        known.views(random.Random(0))  # It raises if the legal moves depend on the history.
    return _explain(known, move)


def move_words(view: PlayerView, move: Action) -> str:
    """Name a move as a player would."""
    if move == TAKE:
        return f"take {view.discards[-1]}"
    if isinstance(move, Knock):
        melds = "".join(f" [{meld}]" for meld in move.melds or ())
        return f"knock, discarding {move.card}{melds and ', with'}{melds}"
    return "draw from the stock" if isinstance(move, gin.Draw) else str(move)


def _explain(known: Knowledge, move: Action | str) -> Explanation:
    view, rng = known.view, random.Random(0)
    legal_moves(view)
    # The cards that this fills in change nothing that the seat sees of its own move.
    after = gin.apply(gin.sample_state(view, rng), move)
    last, taken, danger = after.history[-1], after.just_taken, None
    if last == TAKE:
        view = gin.view(after, view.seat)
        after = gin.apply(after, last := SearchBot()(view, rng))
    shown, thrown = after.shown[view.seat], last.card if isinstance(last, Discard) else None
    best = shown or gin.arrange(view.hand - (thrown or ()), view.rules)
    outs = CardSet() if shown else _outs(known, best.cards)
    words = [_result(last, best, "then " * bool(taken)), *(_other_end(view) if thrown else [])]
    if taken:
        meld = next((meld for meld in best.melds if taken in meld.cards), "no meld")
        words.insert(0, f"Taking {taken} makes {meld}.")
    if after.is_over and after.knocker is None:
        words += [f"The hand ends{', and the lower count wins' if shown else ' with no score'}."]
    elif not shown and (not thrown or _turns_left(view) > 1):  # Else the seat may not draw again.
        words += [_hopes(known, best, outs)]
    if thrown and not taken:
        hands, links = known.opponent_hands, links_for(solver_of(view.rules))
        danger = sum([bool(links.in_meld(thrown.index, hand)) for hand in hands]) / len(hands)
        risk = f"The chance that the opponent can meld {thrown} is {_percent(danger)}."
        words += [] if after.is_over else [risk]
    return Explanation(best, outs, danger, " ".join(words))


def _result(move: Action, best: Arrangement, then: str) -> str:
    """Say what a hand has come to, after the last move of a turn or before a draw."""
    match move:
        case Discard(card):
            # After a take, several discards are often too close to call.
            start = f"A discard such as {card} then" if then else f"Throwing {card}"
            return f"{start} leaves {best.deadwood} deadwood."
        case Knock(card):
            end = "knock" if best.deadwood else "go gin"
            return f"You {then and 'can then '}throw {card} and {end}, showing {best}."
        case gin.BigGin():
            return f"You {then}have big gin, and show {best}."
        case gin.Layoff(cards):
            return f"You lay off {cards or 'nothing'}, and show {best}."
    return f"You have {best.deadwood} deadwood."


def _other_end(view: PlayerView) -> list[str]:
    """Say how a seat that plays on could have ended the hand, if it could."""
    if gin.BigGin() in view.legal_actions:
        return ["You could declare big gin instead."]
    left = gin.best_discards(view.hand, view.rules)
    counts = sorted([left[move.card] for move in view.legal_actions if isinstance(move, Knock)])
    end = f"knock instead, with {counts[0]} deadwood" if counts and counts[0] else "go gin instead"
    return [f"You could {end}."] if counts else []


def _hopes(known: Knowledge, best: Arrangement, outs: CardSet) -> str:
    """Say which draws would make gin, and which others would meld."""
    meld = f"would make a meld{' or add to one' * bool(best.melds)}"
    if cards := _gin_cards(known, best):
        others = f", and {listed(outs - cards)} {meld}" if outs - cards else ""
        return f"Drawing {listed(cards)} would give you {'big ' * (not best.deadwood)}gin{others}."
    return f"Drawing {listed(outs)} {meld}." if outs else f"No unseen card {meld}."


def _outs(known: Knowledge, hand: CardSet) -> CardSet:
    """Find the unseen cards that the hand's best melds would use."""
    solver, mask = solver_of(known.view.rules), hand.mask
    left = {c: solver.deadwood(mask | 1 << c.index) - solver.values[c.index] for c in known.unseen}
    return CardSet([card for card in left if left[card] < solver.deadwood(mask)])


def _gin_cards(known: Knowledge, best: Arrangement) -> list[Card]:
    """Find the unseen cards that would make gin or, for a hand that is gin already, big gin."""
    solver, hand = solver_of(known.view.rules), best.cards.mask
    if best.deadwood:
        return [c for c in known.unseen if solver.discards_within(hand | 1 << c.index, 0)]
    if known.view.rules.big_gin_bonus is None:
        return []
    return [card for card in known.unseen if not solver.deadwood(hand | 1 << card.index)]


def _turns_left(view: PlayerView) -> int:
    return turns_left(view.rules, view.draws_left, view.turns)


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance >= 0.01 else "under 1%"


def reason(view: PlayerView, better: Action, played: Action) -> str:
    """Say what a move has over the one that was played, as far as the cards show it."""
    known = Knowledge(view)
    good, bad = _explain(known, better), _explain(known, played)
    count, other = good.arrangement.deadwood, bad.arrangement.deadwood
    ends = [isinstance(move, Knock | gin.BigGin | gin.Layoff) for move in (better, played)]
    facts, left = [], _turns_left(view)
    new_outs = good.outs - bad.outs if left > 1 and len(good.outs) > len(bad.outs) else CardSet()
    if all(ends):
        facts = [f"shows {count} deadwood instead of {other}"] if count < other else []
    elif ends[0]:
        facts = [f"ends the hand with {count} deadwood, before the opponent can improve"]
    elif ends[1] and left <= 0 and other:
        facts = ["does not risk an undercut on the last turn"]
    elif ends[1] and left > 1:  # With fewer turns left, the seat may not draw again.
        if cards := _gin_cards(known, good.arrangement):
            facts = [f"plays on for {'big ' * (not count)}gin, which {listed(cards)} would make"]
    elif better == TAKE:
        facts = [f"makes {m}" for m in good.arrangement.melds if view.discards[-1] in m.cards]
        if not facts and new_outs:
            facts = [f"opens a meld for {listed(new_outs)}"]
        if count < other:
            facts.append(f"cuts the deadwood from {other} to {count}")
        if count <= view.knock_limit and not overrides(view.rules, "veto"):
            facts.append("lets you knock" if count else "gives you gin")
    elif played == TAKE:
        if (top := view.discards[-1]) in bad.arrangement.unmatched:
            facts = [f"does not spend the turn on {top}, which is left unmatched"]
    elif isinstance(better, Discard) and isinstance(played, Discard):
        facts = list(_over_discard(good, bad, played.card, new_outs))
        if left > 0 and (safe := good.danger or 0.0) + _SAFER <= (risky := bad.danger or 0.0):
            odds = f"{played.card} {_percent(risky)} of the time, {better.card} {_percent(safe)}"
            facts.append(f"is safer (the opponent can meld {odds})")
    return f"It {listed(facts, 'and')}." if facts else NO_PLAIN_REASON


def _over_discard(
    good: Explanation, bad: Explanation, kept: Card, new_outs: CardSet
) -> Iterable[str]:
    count, other = good.arrangement.deadwood, bad.arrangement.deadwood
    if count <= other:
        yield from (f"keeps {meld}" for meld in good.arrangement.melds if kept in meld.cards)
    if count + _LOWER <= other:
        yield f"leaves {count} deadwood instead of {other}"
    if new_outs:
        yield f"keeps a meld open for {listed(new_outs)}"
