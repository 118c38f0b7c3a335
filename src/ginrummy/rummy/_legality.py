"""Which moves are legal, and what is wrong with one that is not.

No message may depend on a card that the mover has not seen.
"""

from __future__ import annotations

from ginrummy import Discard, Draw
from ginrummy._base.errors import IllegalActionError
from ginrummy._base.text import listed
from ginrummy._cards.cardset import CardSet, card_set, cards_in
from ginrummy._melds.meld import Meld, check_held, check_melds
from ginrummy._melds.shapes import all_melds, extenders
from ginrummy.rummy._actions import Action, Layoff, PutDown
from ginrummy.rummy._ruleset import ACE
from ginrummy.rummy._state import TASKS, HandState, Phase, as_state, held


def legal_actions(state: HandState) -> tuple[Action, ...]:
    """List what the seat to move may do. It is empty only once the hand is over.

    The order is fixed. The stock comes before the discard pile. After the draw come the melds,
    longest first; the lay-offs, by meld and then by card; and the discards.

    Raises:
        GinRummyError: The state is not a Basic Rummy state.

    Examples:
        >>> state = rummy.arrange_deal(["4h 5h", ""], upcard="6h")
        >>> rummy.PutDown("4h 5h 6h") in rummy.legal_actions(rummy.draw(state, "discard"))
        True
    """
    if as_state(state).is_over:
        return ()
    if state.phase is Phase.DRAW:
        return Draw("stock"), Draw("discard")
    melds = all_melds(held(state).mask, ACE) if _may_meld(state) else []
    return (
        *[PutDown(card_set(meld)) for meld in melds],
        *_layoffs(state),
        *map(Discard, _discardable(state)),
    )


def check(state: HandState, action: Action) -> Action:
    """Refuse an illegal move. Return a legal one in full, with a lay-off's meld filled in."""
    if state.is_over:
        raise IllegalActionError(
            f"can't {action}: the hand is over. Score it.", "hand_over", action=action
        )
    if isinstance(action, Draw) != (state.phase is Phase.DRAW):
        raise IllegalActionError(
            f"can't {action} now: seat {state.turn} must {TASKS[state.phase]}.",
            "wrong_phase",
            action=action,
            turn=state.turn,
            phase=state.phase,
        )
    match action:
        case PutDown(meld):
            check_melds([meld], held(state).mask, ACE)
            if not _may_meld(state):
                raise IllegalActionError(
                    f"can't {action}: the rules allow one meld a turn. Lay off or discard.",
                    "one_meld_a_turn",
                    action=action,
                )
        case Layoff():
            return _check_layoff(state, action)
        case Discard(card):
            check_held(1 << card.index, held(state).mask, str(action))
            if card not in _discardable(state):
                raise IllegalActionError(
                    f"can't {action}: it was just taken from the discard pile. Throw another card.",
                    "just_taken",
                    action=action,
                    card=card,
                )
    return action


def _may_meld(state: HandState) -> bool:
    return not (state.rules.one_meld_a_turn and state.has_melded)


def _layoffs(state: HandState) -> list[Layoff]:
    return [
        Layoff(card, meld)
        for meld in state.melds
        for card in cards_in(extenders(meld.cards.mask, ACE) & held(state).mask)
    ]


def _discardable(state: HandState) -> CardSet:
    # A player left with only the card just taken would otherwise have no move.
    return held(state) - (state.just_taken or ()) or held(state)


def _check_layoff(state: HandState, action: Layoff) -> Layoff:
    card, meld = action.card, action.meld
    check_held(1 << card.index, held(state).mask, f"lay off {card}")
    if meld is not None and meld not in state.melds:
        raise IllegalActionError(
            f"can't lay off on {meld}: name a whole meld as it lies now. "
            f"{_melds_on_table(state.melds)}",
            "no_such_meld",
            meld=meld,
            melds=state.melds,
        )
    ways = [way for way in _layoffs(state) if way.card == card and meld in (None, way.meld)]
    if not ways:
        raise IllegalActionError(
            f"can't lay off {card}{f' on {meld}' if meld else ''}: a lay-off is the fourth card "
            f"of a set, or the next at an end of a run, ace low. {_melds_on_table(state.melds)}",
            "does_not_fit",
            cards=card,
            meld=meld,
            melds=state.melds,
        )
    if len(ways) > 1:
        choices = listed(f'"{way}"' for way in ways)
        raise IllegalActionError(
            f"{card} fits more than one meld. Choose {choices}.",
            "ambiguous_layoff",
            card=card,
            melds=[way.meld for way in ways],
        )
    return ways[0]


def _melds_on_table(melds: tuple[Meld, ...]) -> str:
    return f"The table has {' / '.join(map(str, melds)) or 'no meld yet'}."
