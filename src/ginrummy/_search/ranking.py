"""The expert's ranking of the moves."""

from ginrummy import Action, BigGin, Discard, Knock, Pass, Phase, PlayerView, RuleSet
from ginrummy._cards.masks import indices
from ginrummy._melds.solver import solver_of
from ginrummy._search.appraisal import Appraiser
from ginrummy._search.layouts import layouts
from ginrummy._search.turn import TAKE

# Looking ahead is most of the cost, so it is kept for the choices that are close.
_FINALISTS = 3
_CLOSE = 2.5
_USUAL_DRAW = 3.0
_ENDLESS = 60  # With no wall, a hand is all but sure to end within so many turns.


def rank(view: PlayerView, appraiser: Appraiser) -> dict[Action, float]:
    """Rank two or more legal moves."""
    if view.phase is Phase.DISCARD:
        values = _discards(view, appraiser)
        values |= _knocks(view, appraiser, values)
    elif view.phase is Phase.LAST_CHANCE:
        taken = view.hand.mask | 1 << view.discards[-1].index
        count = solver_of(view.rules).best_discard(taken)[1]
        big_gin = count > view.knock_limit  # Nothing else would allow the draw.
        values = {Pass(): 0.0, TAKE: appraiser.stakes.knocking(0 if big_gin else count, big_gin)}
    else:
        values = {view.legal_actions[0]: 0.0, TAKE: _taking(view, appraiser)}
    best = max(values.values())
    ranked = sorted(view.legal_actions, key=lambda move: -values[move])
    return {move: values[move] - best for move in ranked}


def _taking(view: PlayerView, appraiser: Appraiser) -> float:
    """Find by how much the top discard beats a card from the stock."""
    w, solver, hand = appraiser.weights, solver_of(view.rules), view.hand.mask
    top = 1 << view.discards[-1].index
    throw = max(
        indices(hand),
        key=lambda card: appraiser.worth(hand ^ top ^ 1 << card) - appraiser.danger(card),
    )
    kept = hand ^ top ^ 1 << throw
    gain = appraiser.worth(kept) - appraiser.worth(hand)
    if not solver.deadwood(kept):
        return max(1.0, gain)
    if gain <= 0:  # Never taking such a card also keeps two players from swapping for ever.
        return gain - _USUAL_DRAW
    margin = w.take + w.take_late * appraiser.reading.lateness
    margin += w.take_danger * appraiser.danger(throw)
    if any(layout.melded & top for layout in layouts(solver, kept)):
        margin += w.take_melding
    return appraiser.worth(kept) - appraiser.ahead(hand) - margin


def _discards(view: PlayerView, appraiser: Appraiser) -> dict[Action, float]:
    hand = view.hand.mask
    kept = {m: hand ^ 1 << m.card.index for m in view.legal_actions if isinstance(m, Discard)}
    if view.draws_left <= 1 and _ends_in_a_count(view):  # It is too late to hope for a meld.
        danger = {m: view.draws_left * appraiser.danger(m.card.index) for m in kept}
        return {m: _at_the_wall(view, appraiser, kept[m]) - danger[m] for m in kept}
    now = {m: appraiser.worth(kept[m]) - appraiser.danger(m.card.index) for m in kept}
    ranked = sorted(now, key=lambda move: -now[move])
    finalists = [move for move in ranked[:_FINALISTS] if now[move] >= now[ranked[0]] - _CLOSE]
    gains = {}
    if len(finalists) > 1:
        gains = {m: appraiser.ahead(kept[m]) - appraiser.worth(kept[m]) for m in finalists}
    least = min(gains.values(), default=0.0)
    return {move: now[move] + gains.get(move, least) for move in ranked}


def _knocks(
    view: PlayerView, appraiser: Appraiser, discards: dict[Action, float]
) -> dict[Action, float]:
    """Value the knocks, and big gin, on the scale of the discards."""
    hand, deadwood, stakes = view.hand.mask, solver_of(view.rules).deadwood, appraiser.stakes
    values: dict[Action, float] = {}
    for move in view.legal_actions:
        if isinstance(move, Knock):
            values[move] = stakes.knocking(deadwood(hand ^ 1 << move.card.index))
        elif isinstance(move, BigGin):
            values[move] = stakes.knocking(0, big_gin=True)
    best = max(discards, key=discards.__getitem__, default=None)
    if not values or not isinstance(best, Discard):
        return values
    kept = hand ^ 1 << best.card.index
    left = turns_left(view.rules, view.draws_left, view.turns)
    at_end = _at_the_wall(view, appraiser, kept) if _ends_in_a_count(view) else 0.0
    waiting = stakes.waiting(deadwood(kept), appraiser.gin_chance(kept), left, at_end)
    # Gin is as good as a hand gets, so it is never put off.
    waiting = min(waiting, max(0.0, stakes.knocking(0) - 1))
    return {move: discards[best] + value - waiting for move, value in values.items()}


def _ends_in_a_count(view: PlayerView) -> bool:
    """Say whether the lowest count will win the hand, if nobody knocks."""
    most = view.rules.max_turns
    is_cut_short = most is not None and view.turns + view.draws_left + 1 >= most
    return view.rules.wall == "lowest_count" and not is_cut_short


def _at_the_wall(view: PlayerView, appraiser: Appraiser, hand: int) -> float:
    """Value showing a hand for the lowest count, over the counts that the opponent may have."""
    count, factor = solver_of(view.rules).deadwood(hand), view.rules.multiplier_for(view.limit_card)
    gains = [factor * (round(theirs) - count) for theirs in appraiser.reading.counts]
    return sum(map(appraiser.stakes.payoffs.gain, gains)) / len(gains)


def turns_left(rules: RuleSet, draws_left: int, made: int) -> int:
    """Count the turns that would follow this one if all drew from the stock."""
    draws = _ENDLESS if rules.wall == "reshuffle" else draws_left
    return draws if rules.max_turns is None else min(draws, rules.max_turns - made - 1)
