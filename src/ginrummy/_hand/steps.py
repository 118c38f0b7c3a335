"""What each move does, once it is known to be legal and has its choices filled in.

Each step also keeps records for the views: it adds its action to ``history``, a card from the
stock to ``drawn``, and what the seat did with the top discard to ``marks``.
"""

from typing import cast

from ginrummy._base.chain import unwind
from ginrummy._cards.cardset import with_card, without_card
from ginrummy._cards.decks import new_stock
from ginrummy._cards.marks import DECLINED, DISCARDED, TAKEN, forget, mark
from ginrummy._hand.actions import DRAW_DISCARD, BigGin, Discard, Draw, Knock, Layoff, Pass
from ginrummy._hand.state import DISCARD, DRAW, LAST_CHANCE, LAYOFF, OFFER, OVER, HandState, evolve
from ginrummy._melds.meld import Arrangement
from ginrummy._rules.knocking import answer_knock, show_melds
from ginrummy._rules.result import HandResult, Outcome
from ginrummy._rules.scoring import by_seat, score_knock, score_lowest_count, score_whole_hand
from ginrummy._rules.solving import arrange


def after_pass(state: HandState, seat: int, action: Pass) -> HandState:
    """The upcard is offered to the dealer next. A pass at the last chance cancels the hand."""
    marks = mark(state._marks, seat, DECLINED, state.discards[-1])
    state = evolve(state, marks=marks, history=(action, state._history))
    if state.phase is LAST_CHANCE:
        return cancel(state)
    return evolve(state, turn=1 - seat, phase=DRAW if seat == state.dealer else OFFER)


def after_draw(state: HandState, seat: int, action: Draw) -> HandState:
    """The top card of the pile goes into the hand. A card from the stock is drawn face down."""
    if action.pile == "stock":
        card = state.stock[0]
        return evolve(
            state,
            hands=with_card(state.hands, seat, card),
            stock=state.stock[1:],
            phase=DISCARD,
            must_knock=False,
            drawn=by_seat(seat, state._drawn[seat] + (card,), state._drawn[1 - seat]),
            marks=mark(state._marks, seat, DECLINED, state.discards[-1]),
            history=(action, state._history),
        )
    card = state.discards[-1]
    return evolve(
        state,
        hands=with_card(state.hands, seat, card),
        discards=state.discards[:-1],
        phase=DISCARD,
        just_taken=card,
        marks=mark(state._marks, seat, TAKEN, card),
        history=(action, state._history),
    )


def after_discard(state: HandState, seat: int, action: Discard) -> HandState:
    """The card goes face up on the pile, and the turn passes."""
    card, rules = action.card, state.rules
    state = evolve(
        state,
        hands=without_card(state.hands, seat, card),
        discards=state.discards + (card,),
        turn=1 - seat,
        phase=DRAW,
        just_taken=None,
        turns=state.turns + 1,
        must_knock=rules.rediscard == "association" and _returns_opponents_discard(state, action),
        marks=mark(state._marks, seat, DISCARDED, card),
        history=(action, state._history),
    )
    if state.turns == rules.max_turns:
        return cancel(state)
    if len(state.stock) == rules.wall_size:
        return _AT_THE_WALL[rules.wall](state)
    return state


def _returns_opponents_discard(state: HandState, action: Discard) -> bool:
    """Say whether this throws back the card that the opponent discarded on the last turn.

    Under the Association's rule, the opponent may then take it again only to knock. Nobody
    discarded the first upcard, so its first throw-back bars nobody.
    """
    their_discard_then_our_take = (Discard(action.card), DRAW_DISCARD)
    return unwind(state._history, last=2) == their_discard_then_our_take


def offer_last_chance(state: HandState) -> HandState:
    """The last discard may be taken, but only to knock."""
    return evolve(state, phase=LAST_CHANCE, is_last_chance=True, must_knock=True)


def reshuffle(state: HandState) -> HandState:
    """The last discard stays. The others are shuffled with the wall into a new stock."""
    shuffled, number = state.discards[:-1], len(state._reshuffles)
    first = state.new_stocks[number] if number < len(state.new_stocks) else ()
    return evolve(
        state,
        stock=new_stock(shuffled + state.stock, state.deck, number, first),
        discards=state.discards[-1:],
        marks=forget(state._marks, shuffled),
        reshuffles=(*state._reshuffles, state.turns),
    )


def compare_counts(state: HandState) -> HandState:
    """Both show their best melds, and the lower count wins."""
    shown = arrange(state.hands[0], state.rules), arrange(state.hands[1], state.rules)
    result = score_lowest_count(state.rules, shown, state.limit_card)
    return _after_showdown(evolve(state, shown=shown), result)


def after_knock(state: HandState, seat: int, action: Knock) -> HandState:
    """The card is thrown face down, and the knocker shows the rest."""
    state = evolve(
        state,
        hands=without_card(state.hands, seat, action.card),
        knock_card=action.card,
        history=(action, state._history),
    )
    return _show_hand(state, seat, action)


def after_big_gin(state: HandState, seat: int, action: BigGin) -> HandState:
    """Nothing is thrown, and the knocker shows every card."""
    state = evolve(state, history=(action, state._history))
    return _show_hand(state, seat, action)


def _show_hand(state: HandState, knocker: int, action: Knock | BigGin) -> HandState:
    shown = show_melds(state.rules, state.hands[knocker], action.melds)
    return evolve(
        state,
        turn=1 - knocker,
        phase=LAYOFF,
        just_taken=None,
        must_knock=False,
        knocker=knocker,
        shown=by_seat(knocker, shown, None),
    )


def after_layoff(state: HandState, seat: int, action: Layoff) -> HandState:
    """The defender melds and lays off, and the hand is scored."""
    rules, knocker, knock = state.rules, 1 - seat, knockers_cards(state)
    defence, layoffs = answer_knock(rules, knock, state.hands[seat], action.cards, action.melds)
    result = score_knock(
        rules,
        knocker,
        (knock.deadwood, defence.deadwood),
        big_gin=state.knock_card is None,
        upcard=state.limit_card,
        shown=(knock, defence),
        layoffs=layoffs,
    )
    shown = by_seat(knocker, knock, defence)
    return _after_showdown(evolve(state, shown=shown, history=(action, state._history)), result)


def _after_showdown(state: HandState, result: HandResult) -> HandState:
    """The hand ends. House rules may change its score, with the finished hand in sight."""
    state = evolve(state, turn=None, phase=OVER, result=result)
    return evolve(state, result=score_whole_hand(state.rules, result, state))


def cancel(state: HandState) -> HandState:
    """The hand ends, and nobody scores."""
    return evolve(state, turn=None, phase=OVER, must_knock=False, result=_CANCELLED)


_CANCELLED = HandResult(Outcome.CANCELLED)
_AT_THE_WALL = {
    "cancel": cancel,
    "last_chance": offer_last_chance,
    "fiftieth_card": offer_last_chance,
    "reshuffle": reshuffle,
    "lowest_count": compare_counts,
}


def knockers_cards(state: HandState) -> Arrangement:
    """Return what the knocker has shown, in a state that waits for the lay-off."""
    return cast("Arrangement", state.shown[cast("int", state.knocker)])
