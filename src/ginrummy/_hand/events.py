"""A hand's history as one seat saw it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, get_args

import attrs

from ginrummy._base.chain import Link, unwind
from ginrummy._base.outer import ForPydantic, gin
from ginrummy._base.quick import maker
from ginrummy._cards.card import CARDS, Card
from ginrummy._cards.marks import DECLINED, DISCARDED, TAKEN, Marks, first_marks, forget, mark
from ginrummy._hand.actions import Action, BigGin, Discard, Draw, Knock, Pass
from ginrummy._hand.state import DISCARD, DRAW, LAST_CHANCE, HandState

Kind = Literal[
    "pass", "draw_stock", "draw_discard", "discard", "knock", "big_gin", "layoff", "reshuffle"
]


@attrs.frozen
class Event(ForPydantic):
    """One action, as one seat saw it, or the ``"reshuffle"`` that follows a discard.

    Attributes:
        seat: Who moved.
        kind: What they did.
        card: The card drawn or thrown. ``None`` if there was none, or this seat did not see it.
    """

    seat: int
    kind: Kind
    card: Card | None = None

    def __str__(self) -> str:
        return f"seat {self.seat}: {self.kind.replace('_', ' ')} {self.card or ''}".rstrip()


@attrs.frozen(weakref_slot=False)
class Summary:
    """What follows from a hand's events, which a view gives without reading them all."""

    marks: Marks
    turns: int
    just_taken: Card | None
    must_knock: bool


@attrs.frozen(weakref_slot=False)
class Recipe(Summary):
    """What a view keeps in place of its events: the actions, and its own draws from the stock."""

    actions: Link[Action]
    own_draws: tuple[Card, ...]
    reshuffles: tuple[int, ...]


_recipe = maker(Recipe)


def events_seen(state: HandState, seat: int | None) -> Recipe | list[Event]:
    """Return the events of a hand for a seat or a spectator, or else their recipe."""
    own_draws = () if seat is None else state._drawn[seat]
    recipe = _recipe(
        state._marks,
        state.turns,
        state.just_taken,
        state.must_knock,
        state._history,
        own_draws,
        state._reshuffles,
    )
    if state.knocker is None:
        return recipe
    # The actions now name the knock card, which is secret, so they can't be handed on.
    return list(retell(seat, state, recipe))


def retell(seat: int | None, table: Any, recipe: Recipe) -> Iterator[Event]:
    """Yield the events as a seat saw them. ``table`` is a state or a view, for its deal."""
    mover, top, own_draws = 1 - table.dealer, table.upcard, iter(recipe.own_draws)
    turns, reshuffles = 0, set(recipe.reshuffles)
    for action in unwind(recipe.actions):
        is_own = mover == seat
        if type(action) is Draw:
            if action.pile == "discard":
                yield _event(mover, "draw_discard", top)
            else:
                yield _event(mover, "draw_stock", next(own_draws) if is_own else None)
            continue  # After a draw, the same seat moves again.
        if type(action) is Discard:
            yield _event(mover, "discard", top := action.card)
            if (turns := turns + 1) in reshuffles:
                yield _event(mover, "reshuffle", None)
        elif type(action) is Knock:
            yield _event(mover, "knock", action.card if is_own else None)
        else:
            yield _event(mover, _KINDS.get(type(action), "layoff"), None)
        mover = 1 - mover


_KINDS: dict[type, Kind] = {Pass: "pass", BigGin: "big_gin"}
# Every event is made once: by kind, by seat, and by the card's index, with no card last.
_EVENTS = {
    kind: [[Event(seat, kind, card) for card in (*CARDS, None)] for seat in (0, 1)]
    for kind in get_args(Kind)
}


def _event(seat: int, kind: Kind, card: Card | None) -> Event:
    return _EVENTS[kind][seat][-1 if card is None else card.index]


_MARKS = {"discard": DISCARDED, "draw_discard": TAKEN, "pass": DECLINED, "draw_stock": DECLINED}


def summary_of(view: gin.PlayerView) -> Summary:
    """Read the summary off the events, for a view that holds them, as one from a record does."""
    top, marks, events = view.upcard, first_marks(view.upcard), []
    pile = [top] if top else []
    for event in view.history:
        if event.kind == "reshuffle":
            marks, pile = forget(marks, pile[:-1]), pile[-1:]
            continue
        events.append(event)
        if event.kind == "discard" and event.card:
            pile.append(top := event.card)
        elif event.kind == "draw_discard":
            del pile[-1:]
        if event.kind in _MARKS and top is not None:
            marks = mark(marks, event.seat, _MARKS[event.kind], top)
    turns = sum(event.kind == "discard" for event in events)
    has_taken = view.phase == DISCARD and bool(events) and events[-1].kind == "draw_discard"
    must_knock = False
    if has_taken or view.phase in (DRAW, LAST_CHANCE):
        lately = [(e.kind, e.card) for e in events[: len(events) - has_taken][-3:]]
        was_returned = lately == [("discard", top), ("draw_discard", top), ("discard", top)]
        must_knock = view.draws_left == 0 or (
            view.rules.rediscard == "association" and was_returned
        )
    return Summary(marks, turns, top if has_taken else None, must_knock)
