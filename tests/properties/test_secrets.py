"""Two hands that differ only in what a seat can't know look the same to that seat."""

import itertools
import pickle
import random

from hypothesis import assume, given
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import records, testing
from tests.helpers import EVERY_ACTION, examples, play

seats = st.integers(0, 1)
generators = st.builds(random.Random, st.integers(0, 2**32))


def with_secrets_shuffled(state, seat, rng):
    """Swap cards that the seat never saw, worked out from the states and not from a view.

    The cards of a deck, or of a new stock, that never come to light may lie in any order.
    """
    steps = list(records.replay(state))
    moves = list(zip(steps, state.history, strict=False))
    stocks = [
        new.stock for old, new in itertools.pairwise(steps) if len(new.stock) > len(old.stock)
    ]
    last = max([0] + [n for n, step in enumerate(steps) if stocks and step.stock is stocks[-1]])
    seen = {*steps[last].discards, *state.hands[seat]}
    seen |= {move.card for _, move in moves[last:] if isinstance(move, gin.Discard)}
    seen |= {before.discards[-1] for before, move in moves if move == gin.Draw("discard")} & {
        *steps[last].hands[1 - seat]
    }
    if state.knocker == seat:
        seen.add(state.knock_card)
    if state.shown[1 - seat]:
        seen |= set(state.hands[1 - seat])
    # After a reshuffle, only the last new stock is changed, since the seat saw most of its cards.
    secrets = [card for card in (stocks[-1] if stocks else gin.DECK) if card not in seen]
    swap = dict(zip(secrets, rng.sample(secrets, len(secrets)), strict=True))
    orders = [state.deck, *stocks]
    orders[-1] = [swap.get(card, card) for card in orders[-1]]
    actions = [
        gin.Knock(swap.get(move.card, move.card), move.melds)
        if isinstance(move, gin.Knock)
        else move
        for move in state.history
    ]
    cut = state.limit_card if state.rules.limit_from == "second_pack" else None
    deal = {"deck": orders[0], "new_stocks": orders[1:], "dealer": state.dealer, "limit_card": cut}
    return play(gin.deal(state.rules, **deal), *actions)


@st.composite
def reshuffled_states(draw):
    """Play at random, with no knock, until a few moves after the second or third reshuffle."""
    rules, rng = draw(testing.rule_sets(wall="reshuffle", max_turns=None)), draw(generators)
    state, reshuffles = gin.deal(rules, seed=rng.getrandbits(32)), rng.choice([2, 2, 3])
    moves = rng.randrange(2, 20)
    while moves:
        quiet = [m for m in gin.legal_actions(state) if not isinstance(m, gin.Knock | gin.BigGin)]
        is_drawing = gin.Draw("stock") in quiet and (state.must_knock or rng.random() < 0.8)
        before, state = state, gin.apply(state, "draw stock" if is_drawing else rng.choice(quiet))
        moves -= reshuffles <= 0
        reshuffles -= len(state.stock) > len(before.stock)
    return state


STATES = st.one_of(*[testing.states()] * 2, reshuffled_states())


def replies(state, seat):
    for action in [*EVERY_ACTION, *map(gin.Layoff, gin.DECK)]:
        try:
            yield gin.apply(state, action, seat=seat).history[-1]
        except gin.IllegalActionError as error:
            yield str(error), error.reason


@given(STATES, seats, generators)
@examples(300)
def test_secrets_change_no_view_no_json_and_no_error(state, seat, rng):
    try:
        twin = with_secrets_shuffled(state, seat, rng)
    except gin.IllegalActionError as error:
        bound = error.reason == "only_to_knock" and state.turn == 1 - seat
        assume(not bound)  # That the opponent can knock is then no secret.
        raise
    view, twins = gin.view(state, seat), gin.view(twin, seat)
    assume(twin.stock != state.stock or twin.hands != state.hands)
    # Late in a hand, the few secrets may be shuffled back into place.
    assert view == twins
    for show in repr, str, pickle.dumps, records.dumps:
        assert show(view) == show(twins)
    assert list(replies(state, seat)) == list(replies(twin, seat))


@given(STATES, seats, generators)
@examples(60)
def test_a_public_view_is_what_both_seats_know_and_no_secret_changes_it(state, seat, rng):
    public, view = gin.public_view(state), gin.view(state, seat)
    assert (public.known[1 - seat], public.hand_sizes[1 - seat]) == (
        view.opponent_known,
        view.opponent_size,
    )
    hidden = [e.card for e in public.history if e.kind in ("draw_stock", "knock")]
    assert hidden == [None] * len(hidden)
    assume(not state.must_knock)
    assert pickle.dumps(gin.public_view(with_secrets_shuffled(state, seat, rng))) == pickle.dumps(
        public
    )


@given(STATES, seats, generators)
@examples(200)
def test_a_sample_has_the_same_view_saves_and_plays_on(state, seat, rng):
    assume(not (state.turn == 1 - seat and state.phase == "discard" and state.must_knock))
    view = gin.view(state, seat)
    sample = gin.sample_state(view, rng)
    assert gin.view(sample, seat) == view
    gin.check_view(view)
    assert gin.sample_state(view, rng, opponent=state.hands[1 - seat]).hands == state.hands
    assert records.loads(records.dumps(sample)) == sample
    while not sample.is_over and sample.turns < state.turns + 60:
        sample = gin.apply(sample, rng.choice(gin.legal_actions(sample)))
    assert gin.view(sample, seat).history[: len(view.history)] == view.history
