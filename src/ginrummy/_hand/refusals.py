"""Checks one move against the legal ones, and says what is wrong with it.

Each check returns the action as the history keeps it, with every choice filled in. No message
may depend on a card that the mover has not seen.
"""

from ginrummy._base.errors import IllegalActionError
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import CardSet
from ginrummy._cards.masks import BITS
from ginrummy._hand.actions import Action, BigGin, Discard, Draw, Knock, Layoff, Pass
from ginrummy._hand.legality import allowed_form, knocks, openers, unvetoed
from ginrummy._hand.state import DISCARD, DRAW, LAST_CHANCE, LAYOFF, TASKS, HandState
from ginrummy._hand.steps import knockers_melds
from ginrummy._hand.views import observe
from ginrummy._melds.meld import check_held
from ginrummy._rules import hooks
from ginrummy._rules.knocking import answer, check_big_gin, check_limit, show


def check_opener(state: HandState, action: Pass | Draw) -> Action:
    if action in openers(state):
        return action
    if action == Draw("discard") and state._phase in (DRAW, LAST_CHANCE):
        top = state.discards[-1]
        if not state._bound:
            raise IllegalActionError(
                f"can't take {top}: both players have passed it. Draw from the stock.",
                "must_draw_stock",
            )
        instead = "Draw from the stock" if state._phase is DRAW else "Pass"
        raise IllegalActionError(
            f"can't take {top}: it may be taken only to knock, and it allows no knock. {instead}.",
            "only_to_knock",
        )
    raise _wrong_phase(state, action)


def check_discard(state: HandState, action: Discard) -> Action:
    if state._discardable & BITS[action.card.index]:
        return action
    if state._phase is DISCARD and state._bound:
        raise IllegalActionError(
            f"can't {action}: the last card was taken only to knock.{_best_knock(state)}",
            "must_knock",
        )
    raise _cannot_throw(state, action, action.card)


def check_knock(state: HandState, action: Knock) -> Action:
    thrown = 1 << action.card.index
    if not state._throwable & thrown:
        raise _cannot_throw(state, action, action.card)
    shown = show(state.rules, state._held ^ thrown, action.melds, thrown)
    try:
        check_limit(shown.deadwood, state.knock_limit, f"knock with {action.card}")
    except IllegalActionError as error:
        raise IllegalActionError(f"{error}{_best_knock(state)}", error.reason) from None
    return Knock(action.card, shown.melds)


def check_declaration(state: HandState, action: BigGin) -> Action:
    if state._phase is not DISCARD:
        raise _wrong_phase(state, action)
    shown = show(state.rules, state._held, action.melds)
    check_big_gin(state.rules, shown.deadwood)
    return BigGin(shown.melds)


def check_layoff(state: HandState, action: Layoff) -> Action:
    if state._phase is not LAYOFF:
        raise _wrong_phase(state, action)
    cards = None if action.cards is None else action.cards.mask
    defence, layoffs = answer(state.rules, knockers_melds(state), state._held, cards, action.melds)
    return Layoff(CardSet(card for card, _ in layoffs), defence.melds)


def check_veto(state: HandState, action: Action, filled: Action) -> Action:
    if isinstance(action, Layoff):
        return filled
    view = observe(state, state._seat)
    why = hooks.veto(state.rules, view, filled)
    if why is None:
        return filled
    # Where the melds were left open, others may be allowed.
    if action != filled and (other := allowed_form(state, view, action)):
        return other
    raise IllegalActionError(f"can't {_doing(action)}: {why}", "vetoed")


def _cannot_throw(state: HandState, action: Action, card: Card) -> IllegalActionError:
    if state._phase is not DISCARD:
        return _wrong_phase(state, action)
    check_held(1 << card.index, state._held, _doing(action))
    return IllegalActionError(
        f"can't {_doing(action)}: it was just taken from the discard pile. Throw another card.",
        "just_taken",
    )


def _wrong_phase(state: HandState, action: Action) -> IllegalActionError:
    if state.is_over:
        return IllegalActionError(
            f"can't {_doing(action)}: the hand is over. Score it.", "hand_over"
        )
    return IllegalActionError(
        f"can't {_doing(action)} now: seat {state.turn} must {TASKS[state._phase]}.", "wrong_phase"
    )


def _doing(action: Action) -> str:
    match action:
        case Draw(pile):
            return "draw from the stock" if pile == "stock" else "take the discard"
        case Knock(card):
            return f"knock with {card}"
        case BigGin():
            return "declare big gin"
        case Layoff():
            return "lay off"
    return str(action)


def _best_knock(state: HandState) -> str:
    """Point to a legal way to end the hand, if there is one."""
    legal = unvetoed(state, knocks(state))
    leaves = {
        move.card: state._deal.solver.deadwood(state._held ^ 1 << move.card.index)
        for move in legal
        if isinstance(move, Knock)
    }
    if not leaves:
        return " Big gin is possible." if legal else " No knock is possible: discard a card."
    card = min(leaves, key=leaves.__getitem__)
    return f" Knocking with {card} leaves {leaves[card]}."
