"""The library plays a hand as the model does, in its usual course and in each rare place.

Hypothesis chooses the rules, the deal and the moves. `SideBySide` compares after each move.
"""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ginrummy as gin
from tests import reference
from tests.helpers import examples
from tests.properties import deals
from tests.properties.side_by_side import Counted, Fussy, SideBySide
from tests.reference_hand import BIG_GIN, DECK, DRAW_STOCK, LAYOFF, PASS, TAKE, Move, in_order

MOST_CHOICES = 12


def any_move(both, draw):
    """Choose a kind of move and then the move, so that a rare kind is as likely as any."""
    hand, kinds = both.model, {}
    for move in both.legal:
        is_throw_back = move.card and move.card == hand.just_taken
        kinds.setdefault((move.kind, is_throw_back), []).append(move)
    move = draw(st.sampled_from(draw(st.sampled_from(list(kinds.values())))))
    if move.kind in ("knock", "big gin", "layoff") and draw(st.booleans()):
        return with_choices(hand, move, draw)
    return move


def with_choices(hand, move, draw):
    """Name the melds or the lay-offs: the best, worse ones, or some that are not allowed."""
    held = frozenset(hand.hands[hand.turn])
    if move == LAYOFF and draw(st.booleans()):
        tries = [*sorted(hand.layoff_sets(held), key=in_order), *({c} for c in in_order(held)[:2])]
        move = move._replace(laid=frozenset(draw(st.sampled_from(tries))))
        if draw(st.booleans()):
            return move
    ace = draw(st.sampled_from([hand.rules.ace, "round_the_corner"]))
    cards = held | set(hand.discards[-1:]) if draw(st.integers(0, 3)) == 3 else held - {move.card}
    choices = reference.arrangements(cards, ace)
    choices.sort(key=lambda melds: (-sum(map(len, melds)), sorted(map(in_order, melds))))
    return move._replace(melds=draw(st.sampled_from(choices)))


def open_the_hand(both):
    """Play up to the first draw from the stock."""
    while DRAW_STOCK not in both.legal:
        both.play(both.legal[0])


def draw_and_throw(both):
    card = both.model.stock[0]
    both.play(DRAW_STOCK)
    both.play(Move("discard", card))


def to_the_last_draw(both):
    open_the_hand(both)
    while len(both.model.stock) > both.model.rules.wall_size + 1:
        draw_and_throw(both)


def to_the_last_chance(both):
    to_the_last_draw(both)
    draw_and_throw(both)


def past_two_reshuffles(both):
    """Take some discards, keep some draws and throw the rest, so that known cards come round."""
    open_the_hand(both)
    for turn in itertools.count():
        if len(both.model.cards_of("reshuffle")) == 2:
            return
        both.play(TAKE if turn % 5 == 4 and TAKE in both.legal else DRAW_STOCK)
        throws = [move for move in both.legal if move.kind == "discard"]
        both.play(throws[turn % len(throws)])


def to_a_throw_back(both):
    open_the_hand(both)
    draw_and_throw(both)
    take(both)
    both.play(Move("discard", both.model.just_taken))


def take(both):
    both.play(TAKE)


def draw_stock(both):
    both.play(DRAW_STOCK)


def knock_with_that_card(both):
    _, _, card, _ = both.model.log[-1]
    both.play(Move("knock", card))


def declare_big_gin(both):
    both.play(BIG_GIN)


def places(before, move, after):
    """Name the places that a legal move has reached, by the model."""
    at_the_wall = len(after.stock) == before.rules.wall_size
    was_forced = before.phase == "discard" and before.must_knock
    is_thrown_back = move.card is not None and move.card == before.just_taken
    outcome = after.result.outcome if after.result else None
    found = {
        outcome: outcome,
        "a lay-off": after.laid,
        "the wall": outcome == "cancelled" and at_the_wall and move.kind == "discard",
        "the last turn": outcome == "cancelled" and not at_the_wall,
        "a last chance passed": before.phase == "last_chance" and move == PASS,
        "a last chance taken": was_forced and at_the_wall,
        "the 50th card thrown": at_the_wall and is_thrown_back,
        "a reshuffle": after.log[-1][1] == "reshuffle",
        "a throw-back": is_thrown_back and move.kind == "discard",
        "a retake to knock": was_forced and not at_the_wall,
    }
    return {place for place, is_reached in found.items() if is_reached}


def route(name, count, must_reach, lead=(), hands=deals.ANY_HANDS, **options):
    """Describe some deals, the steps that lead the way, and the places and refusals ahead."""
    dealt = deals.deals(deals.rule_sets(**options), hands)
    return pytest.param(count, set(must_reach), lead, dealt, id=name)


LONG = {"max_turns": [200, None]}
EASY = {"knock_limit": [60, 25], "oklahoma": [False], "ace_needs_gin": [False], **LONG}
MELDED, A_LONG_RUN = [deals.melded], [deals.one_long_run]
ROUTES = [
    route("anywhere", 100, ["must_draw_stock", "just_taken", "a throw-back", "over_limit"]),
    route("the last turn", 10, ["the last turn"], max_turns=[3, 1, 2]),
    route(
        "a showdown", 100, ["knock", "undercut", "a lay-off", "does_not_fit", "no_layoffs"],
        [draw_stock, knock_with_that_card], MELDED, opening=["free"], **EASY,
    ),
    route(
        "a tie", 15, ["tie"], [draw_stock, knock_with_that_card], [deals.twins],
        opening=["free"], tie_is_undercut=[False, False, True], **EASY,
    ),
    route(
        "gin", 10, ["gin", "no_layoff_on_gin"], [draw_stock, knock_with_that_card], A_LONG_RUN,
        opening=["free"], hand_size=[7, 10],
    ),
    route(
        "big gin", 15, ["big_gin"], [take, declare_big_gin], A_LONG_RUN,
        opening=["upcard", "free"], hand_size=[7, 10], big_gin_bonus=[31, 0, None],
    ),
    route(
        "a throw-back", 20, ["only_to_knock"], [to_a_throw_back],
        rediscard=["association", "association", "always"], **LONG,
    ),
    route(
        "a retake", 15, ["a retake to knock"], [to_a_throw_back, take], MELDED,
        rediscard=["association"], **EASY,
    ),
    route("a house rule", 40, ["vetoed"], hands=MELDED, rules_class=Fussy, **LONG),
    route("the wall", 5, ["the wall"], [to_the_last_draw], wall=["cancel"], **LONG),
    route(
        "the last chance", 10, ["a last chance passed", "only_to_knock"], [to_the_last_draw],
        wall=["last_chance", "fiftieth_card"], **LONG,
    ),
    route(
        "the last chance taken", 10, ["a last chance taken"], [to_the_last_chance, take], MELDED,
        wall=["last_chance", "fiftieth_card"], **EASY,
    ),
    route(
        "the 50th card", 5, ["the 50th card thrown"],
        [to_the_last_chance, take, knock_with_that_card], MELDED,
        wall=["fiftieth_card"], rediscard=["never"], **EASY,
    ),
    route(
        "reshuffles", 6, ["a reshuffle"], [past_two_reshuffles],
        wall=["reshuffle"], wall_size=range(11), rediscard=["never", "always"], **LONG,
    ),
    route(
        "the lowest count", 10, ["lowest_count"], [to_the_last_chance],
        wall=["lowest_count"], wall_size=range(10, -1, -1), **LONG,
    ),
    route(
        "equal counts", 4, ["tie"], [to_the_last_chance], [deals.twins],
        wall=["lowest_count"], opening=["free"], **LONG,
    ),
    route(
        "other values", 60, ["knock", "undercut", "a lay-off"],
        [draw_stock, knock_with_that_card], MELDED,
        rules_class=Counted, worths=deals.WORTHS, opening=["free"],
        **EASY | {"knock_limit": [300, 25]},
    ),
    route(
        "other values at the wall", 6, ["lowest_count"], [to_the_last_chance],
        rules_class=Counted, worths=deals.WORTHS, wall=["lowest_count"], **LONG,
    ),
]  # fmt: skip


@pytest.mark.parametrize(("count", "must_reach", "lead", "dealt"), ROUTES)
def test_the_library_and_the_model_agree_after_every_move(count, must_reach, lead, dealt):
    reached = set()

    @examples(count)
    @given(dealt, st.data())
    def play(deal, data):
        both = SideBySide(*deal)
        for step in lead:
            step(both)
        for _ in range(MOST_CHOICES):
            if both.legal:
                both.play(any_move(both, data.draw))
        reached.update(both.reasons, *(places(*step) for step in both.steps))

    play()
    assert must_reach - reached == set()


def test_a_disagreement_is_printed_as_code_that_shows_it(monkeypatch):
    both = SideBySide(gin.RuleSet(wall_size=10), " ".join(DECK))
    to_the_last_draw(both)
    draw_stock(both)
    monkeypatch.setattr(both.model, "rules", gin.STANDARD)  # Now the model is wrong.
    with pytest.raises(AssertionError, match="The library says: over") as caught:
        both.play(Move("discard", "Ac"))
    *hand, check = caught.value.__notes__[0].strip().splitlines()
    assert "state = draw_and_throw(state, 20)" in hand
    assert check == "assert plain(state.phase) == 'draw'"
    names = {}
    exec("\n".join(hand), names)
    assert (names["state"].hands, names["state"].history) == (both.state.hands, both.state.history)
