"""Imagines a whole hand behind one seat's view."""

import random
from typing import cast

import attrs

from ginrummy._base.checks import check_type
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.text import brief
from ginrummy._cards.card import Card
from ginrummy._cards.cardset import DECK, CardSet
from ginrummy._hand import actions, steps
from ginrummy._hand.actions import DRAW_DISCARD, Action, BigGin, Knock, Layoff
from ginrummy._hand.dealing import dealt_places, start, stock_start
from ginrummy._hand.moves import apply, view
from ginrummy._hand.state import DRAW, LAST_CHANCE, Deal, HandState, make_state, parts_of
from ginrummy._hand.views import Event, PlayerView
from ginrummy._melds.meld import Arrangement

_IMPOSSIBLE = "no hand looks like this: the history does not account for the cards."
_TRIES = 300
_PLAIN: dict[str, Action] = {
    "pass": actions.PASS,
    "draw_stock": actions.DRAW_STOCK,
    "draw_discard": actions.DRAW_DISCARD,
}


def sample_state(view: PlayerView, rng: "random.Random") -> HandState:
    """Make a full state that the view's seat can't tell from the true one.

    The unseen cards are placed uniformly, with no inference from the opponent's choices.
    The state is a real one, reached by legal moves from a deck: it plays on and saves.

    Raises:
        GinRummyError: 300 deals in a row would have made the opponent's moves illegal. That
            can happen only while the opponent is bound to knock, or under a veto that looks
            at the mover's cards.

    Examples:
        >>> import random
        >>> mine = gin.view(gin.deal(seed=7), 0)
        >>> gin.view(gin.sample_state(mine, random.Random(1)), 0) == mine
        True
    """
    check_type(view, PlayerView, "view")
    check_type(rng, random.Random, "rng")
    for _ in range(_TRIES):
        state = start(view.rules, imagine_deck(view, rng), view.dealer, view.scores)
        try:
            for event in view.history:
                state = apply(state, action_behind(event, view, state))
        except IllegalActionError:
            continue
        return state
    raise GinRummyError(
        f"none of {_TRIES} random deals allows the opponent's moves: the opponent is bound to "
        "knock, or a veto ties the moves to hidden cards. Sample at another turn."
    )


def imagine_deck(view: PlayerView, rng: "random.Random") -> tuple[Card, ...]:
    """Put each card that the seat saw where it could have come from, and shuffle the rest in."""
    top = stock_start(view.rules)
    places = {} if view.upcard is None else {view.upcard: top - 1}
    # By seat, the places in the deck whose cards it got unseen, and has not yet shown.
    hidden = [list(dealt_places(view.rules, view.dealer, seat)) for seat in (0, 1)]

    def reveal(card: Card, seat: int) -> None:
        if card not in places:
            places[card] = hidden[seat].pop(rng.randrange(len(hidden[seat])))

    for event in view.history:
        if event.kind == "draw_stock":
            if event.card is None:
                hidden[event.seat].append(top)
            else:
                places[event.card] = top
            top += 1
        elif event.card is not None:
            reveal(event.card, event.seat)
    for card in view.hand:
        reveal(card, view.seat)
    for card in DECK - view.unseen:  # What is left of these, the opponent has shown.
        reveal(card, 1 - view.seat)

    unseen = list(view.unseen)
    rng.shuffle(unseen)
    known = {place: card for card, place in places.items()}
    return tuple([known.get(place) or unseen.pop() for place in range(52)])


def action_behind(event: Event, view: PlayerView, state: HandState) -> Action:
    """Find the action that, made in an imagined state, looks to the seat like this event."""
    if event.kind in _PLAIN:
        return _PLAIN[event.kind]
    if event.kind == "discard":
        return actions.DISCARDS[cast("Card", event.card).index]
    shown = cast("Arrangement", view.shown[event.seat])
    if event.kind == "big_gin":
        return BigGin(shown.melds)
    rest: CardSet = state.hands[event.seat] - shown.cards
    return (
        Knock(next(iter(rest)), shown.melds) if event.kind == "knock" else Layoff(rest, shown.melds)
    )


def check_view(seen: PlayerView) -> None:
    """Check that some legal hand gives this view, as a reader of stored views must.

    Raises:
        GinRummyError: No hand gives it. The message names the first field that is wrong.

    Examples:
        >>> gin.check_view(gin.view(gin.deal(), 0))
    """
    proved = view(_hand_behind(check_type(seen, PlayerView, "view")), seen.seat)
    if seen.result and proved.result and seen.result.points == proved.result.points:
        proved = attrs.evolve(proved, result=attrs.evolve(proved.result, lines=seen.result.lines))
    for field in attrs.fields(PlayerView):
        given, right = getattr(seen, field.name), getattr(proved, field.name)
        if given != right:
            message = f"{field.alias} is {brief(given)}, but the rest gives {brief(right)}."
            raise GinRummyError(message, name=field.alias)


def impossible_event(number: int, event: object) -> GinRummyError:
    return GinRummyError(f"history: item {number} ({event}) is not possible there.")


def _hand_behind(seen: PlayerView) -> HandState:
    try:
        # Any placing of the unseen cards will do, since none of them can show in the view.
        deck = imagine_deck(seen, random.Random(0))
    except (ValueError, IndexError):  # It ran out of cards, or of places for them.
        raise GinRummyError(_IMPOSSIBLE) from None
    if len(set(deck)) != 52:
        raise GinRummyError(_IMPOSSIBLE)
    first = start(seen.rules, deck, seen.dealer, seen.scores)
    # A veto may have read the opponent's real cards, so it can't judge the imagined ones.
    state = _with_deal(first, attrs.evolve(first._deal, has_veto=False))
    for number, event in enumerate(seen.history, 1):
        after = _after(event, seen, state, is_last=number == len(seen.history))
        if after is None:
            raise impossible_event(number, event)
        state = after
    return _with_deal(state, first._deal)


def _after(event: Event, seen: PlayerView, state: HandState, *, is_last: bool) -> HandState | None:
    """Make the move behind an event, if it is legal."""
    if event.seat != state.turn or not _is_whole(event, seen, state):
        return None
    # An opponent who has just drawn only to knock holds cards that few shuffles would give.
    only_to_knock = state._bound and state.phase in (DRAW, LAST_CHANCE)
    if only_to_knock and is_last and event.kind == "draw_discard" and event.seat != seen.seat:
        return steps.after_draw(state, DRAW_DISCARD)
    try:
        return apply(state, action_behind(event, seen, state))
    except IllegalActionError:
        return None


def _is_whole(event: Event, seen: PlayerView, state: HandState) -> bool:
    """Say whether the view has all that it takes to turn the event into an action."""
    if event.kind not in ("knock", "big_gin", "layoff"):
        return event.kind != "discard" or event.card is not None
    shown = seen.shown[event.seat]
    return shown is not None and (event.kind != "knock" or shown.cards < state.hands[event.seat])


def _with_deal(state: HandState, deal: Deal) -> HandState:
    parts = parts_of(state)
    parts["deal"] = deal
    return make_state(**parts)
