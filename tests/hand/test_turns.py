"""The offer, drawing, discarding, throwing back and the end of the stock."""

import pytest

import ginrummy as gin
from ginrummy import Card
from tests.helpers import legal, play, refused

READY = "5h 6h 7h 9c Tc Jc Ks Kc Kd 3d"  # It can knock with whatever it draws.
NEAR = "5h 6h 9c Tc Jc Ks Kc Kd 3d Qs"  # It can knock only by drawing 4h or 7h.
JUNK = "2s 4c 6d 8s Td Qh Ah 3s 5c 7d"
BOTH = ["draw stock", "draw discard"]


def start(first=READY, second=JUNK, upcard="9s", stock="Js 8d", **options):
    rules = gin.RuleSet(**options)
    return gin.arrange_deal([first, second], upcard=upcard, stock=stock, rules=rules, seed=1)


def at_the_wall(waiting, last, **options):
    """Seat 0 draws the third-last card, which is `last`, and has yet to throw it."""
    others = list(gin.DECK - JUNK - waiting - last)
    state = start(JUNK, waiting, others[0], [*others[1:29], last], **options)
    state = play(state, "pass", "pass")
    for card in others[1:29]:
        state = play(state, "draw stock", gin.Discard(card))
    return gin.draw(state, "stock")


def test_the_non_dealer_may_take_the_upcard_or_pass_and_then_the_dealer_may():
    first, second = start(), play(start(), "pass")
    assert (first.turn, first.phase, legal(first)) == (0, "offer", ["pass", "draw discard"])
    assert (second.turn, second.phase, legal(second)) == (1, "offer", ["pass", "draw discard"])
    with refused(
        "wrong_phase", "can't draw from the stock now: seat 0 must take the upcard or pass"
    ):
        gin.draw(first, "stock")


def test_after_two_passes_the_non_dealer_must_draw_from_the_stock():
    state = gin.pass_turn(gin.pass_turn(start()))
    assert (state.turn, state.phase, legal(state)) == (0, "draw", ["draw stock"])
    with refused("must_draw_stock", "can't take 9s: both players have passed it"):
        gin.draw(state, "discard")
    with refused("wrong_phase", "can't pass now: seat 0 must draw"):
        gin.pass_turn(state)


def test_whoever_took_the_upcard_finishes_that_turn_as_usual():
    state = play(start(), "pass", "draw discard")
    assert (state.turn, state.phase, state.discards) == (1, "discard", ())
    assert state.hands == (gin.CardSet(READY), gin.CardSet(JUNK) | "9s")
    state = gin.discard(state, "Qh")
    assert (state.turn, legal(state), state.discards) == (0, BOTH, (Card("Qh"),))


def test_a_turn_draws_the_top_of_the_stock_or_of_the_pile_and_then_discards():
    state = play(start(), "pass", "pass", "draw stock", "discard 3d")
    assert state.hands[0] == gin.CardSet(READY) - "3d" | "Js"
    assert (state.discards, state.stock[0]) == ((Card("9s"), Card("3d")), Card("8d"))
    assert gin.draw(state, "stock").hands[1] == gin.CardSet(JUNK) | "8d"
    taken = gin.draw(state, "discard")
    assert (taken.hands[1], taken.discards) == (gin.CardSet(JUNK) | "3d", (Card("9s"),))
    assert taken.stock == state.stock


def test_a_discard_needs_a_draw_first_and_a_card_that_is_held():
    with refused("wrong_phase", "can't discard 3d now"):
        gin.discard(start(), "3d")
    state = gin.draw(start(), "discard")
    with refused("card_not_held", "can't discard 2s: 2s is not among the cards 9c Tc"):
        gin.discard(state, "2s")
    with refused("wrong_phase", "can't take the discard now: seat 0 must discard or knock"):
        gin.draw(state, "discard")


def test_the_card_just_taken_cannot_be_thrown_not_even_to_knock():
    state = gin.draw(start(wall="fiftieth_card"), "discard")
    assert not any("9s" in move for move in legal(state))
    with refused("just_taken", "can't discard 9s: it was just taken"):
        gin.discard(state, "9s")
    with refused("just_taken", "can't knock with 9s: it was just taken"):
        gin.knock(state, "9s")


def test_on_a_later_turn_it_can():
    state = play(start(), "draw discard", "discard 3d", "draw stock", "discard Js", "draw stock")
    assert {"discard 9s", "knock 9s"} < set(legal(state))


def thrown_back(first, rediscard="association"):
    state = start(first, rediscard=rediscard)
    return play(state, "pass", "pass", "draw stock", "discard Js", "draw discard", "discard Js")


def test_by_association_rules_a_card_thrown_back_may_be_retaken_only_to_knock():
    assert legal(thrown_back(NEAR)) == ["draw stock"]
    with refused("only_to_knock", "can't take Js: .* allows no knock. Draw from the stock"):
        gin.draw(thrown_back(NEAR), "discard")
    assert legal(thrown_back(READY)) == BOTH


def test_after_a_draw_made_only_to_knock_knocks_are_the_only_moves():
    state = gin.draw(thrown_back(READY), "discard")
    assert legal(state) == ["knock 3d", "knock Js"]
    with refused("must_knock", "can't discard 3d: .* only to knock. Knocking with Js leaves 3"):
        gin.discard(state, "3d")


def test_nowhere_else_is_a_player_forced_to_knock():
    assert "discard 8d" in legal(gin.draw(thrown_back(READY), "stock"))


def test_the_bar_on_retaking_lasts_one_turn():
    assert legal(play(thrown_back(NEAR), "draw stock", "discard 8d")) == BOTH
    assert (
        legal(play(thrown_back(NEAR), "draw stock", "discard 8d", "draw discard", "discard Qh"))
        == BOTH
    )


def test_the_first_throw_back_of_the_first_upcard_bars_nobody():
    state = play(start(NEAR, rediscard="association"), "draw discard", "discard 9s")
    assert legal(state) == BOTH
    assert legal(play(state, "draw discard", "discard 9s")) == ["draw stock"]


def test_where_throwing_back_is_always_allowed_it_has_no_consequence():
    assert "discard Js" in legal(gin.draw(thrown_back(NEAR, "always"), "discard"))


def test_a_discard_that_leaves_two_cards_in_the_stock_cancels_the_hand():
    state = gin.discard(at_the_wall(NEAR, "7h"), "7h")
    assert (len(state.stock), state.is_over, state.turn, state.phase) == (2, True, None, "over")
    assert (gin.score(state), legal(state)) == (gin.HandResult("cancelled"), [])
    assert state.hands == (gin.CardSet(JUNK), gin.CardSet(NEAR))
    with refused("hand_over", "can't draw from the stock: the hand is over"):
        gin.draw(state, "stock")


def test_the_player_who_drew_the_third_last_card_may_still_knock():
    assert "knock 7h" in legal(at_the_wall(NEAR, "7h", knock_limit=60))


@pytest.mark.parametrize("wall", ["last_chance", "fiftieth_card"])
def test_at_the_last_chance_the_opponent_may_take_the_discard_only_to_knock(wall):
    state = gin.discard(at_the_wall(NEAR, "7h", wall=wall), "7h")
    assert (state.turn, state.phase, legal(state)) == (1, "last_chance", ["pass", "draw discard"])
    assert legal(gin.draw(state, "discard")) == ["knock 3d", "knock Qs"]
    with refused("wrong_phase"):
        gin.draw(state, "stock")
    hopeless = gin.discard(at_the_wall(NEAR, "8d", wall=wall), "8d")
    assert legal(hopeless) == ["pass"]
    with refused("only_to_knock", "allows no knock. Pass"):
        gin.draw(hopeless, "discard")


def test_a_pass_at_the_last_chance_cancels_the_hand():
    state = play(at_the_wall(NEAR, "7h", wall="last_chance"), "discard 7h", "pass")
    assert (gin.score(state).outcome, state.is_over) == ("cancelled", True)
    assert state.history[-1] == gin.Pass()
    assert state.hands == (gin.CardSet(JUNK), gin.CardSet(NEAR))


@pytest.mark.parametrize(
    ("wall", "rediscard", "allowed"),
    [
        ("last_chance", "never", False),
        ("last_chance", "association", True),
        ("last_chance", "always", True),
        ("fiftieth_card", "never", True),
    ],
)
def test_the_last_card_itself_is_thrown_to_knock_only_where_a_rule_allows(wall, rediscard, allowed):
    state = at_the_wall(READY, "Js", wall=wall, rediscard=rediscard, knock_limit=3)
    assert ("draw discard" in legal(gin.discard(state, "Js"))) == allowed


def test_the_last_chance_may_be_taken_for_big_gin_alone():
    hand = "5h 6h 7h 8h 9c Tc Jc Ks Kc Kd"

    class NoKnocks(gin.RuleSet):
        def veto(self, view, action):
            return "no." if isinstance(action, gin.Knock) else None

    state = at_the_wall(hand, "Kh", wall="last_chance", big_gin_bonus=31)
    again = gin.deal(NoKnocks.based_on(state.rules), deck=state.deck)
    state = play(again, *state.history, "discard Kh", "draw discard")
    assert legal(state) == ["big gin"]
    with refused("must_knock", "Big gin is possible"):
        gin.discard(state, "Kd")


def swapped(turns, **options):
    state = start(rediscard="always", **options)
    for _ in range(turns):
        state = play(state, "draw discard", "discard 9s")
    return state


def test_the_two_hundredth_discard_cancels_the_hand():
    assert not swapped(199).is_over
    assert gin.score(swapped(200)).outcome == "cancelled"
    assert not swapped(300, max_turns=None).is_over


def test_the_last_turn_cancels_at_once_with_no_last_chance():
    assert gin.discard(at_the_wall(NEAR, "7h", wall="last_chance", max_turns=29), "7h").is_over


def test_a_knock_on_the_last_turn_stands():
    assert play(swapped(2, max_turns=3), "draw discard", "knock 9s").phase == "layoff"


def test_a_move_out_of_turn_is_refused_before_anything_is_told_of_the_cards():
    state = gin.draw(start(), "discard")
    for move in "discard 3d", "discard 2s":
        with refused("out_of_turn", "^seat 1 can't move now: it is seat 0's turn.$"):
            gin.apply(state, move, seat=1)
    assert gin.apply(state, "discard 3d", seat=0) == gin.discard(state, "3d")
    with refused("hand_over"):
        gin.apply(swapped(1, max_turns=1), "pass", seat=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gin.apply(3, "pass"), "state must be a HandState.*not 3"),
        (lambda: gin.legal_actions(gin.new_game()), "state must be a HandState.*GameState"),
        (lambda: gin.score("x"), "state must be a HandState.*not 'x'"),
        (lambda: gin.view(5, 0), "state must be a HandState.*not 5"),
        (lambda: gin.view(start(), 2), "seat must be 0 or 1"),
        (lambda: gin.apply(start(), "pass", seat=False), "seat must be 0 or 1"),
        (lambda: gin.apply(start(), gin.Pass), "an action must be an Action.*Pass"),
        (lambda: gin.draw(start(), "deck"), 'pile must be "stock" or "discard"'),
        (lambda: gin.discard(start(), 7), "a card must be"),
    ],
)
def test_a_wrong_type_is_refused(call, message):
    with pytest.raises(gin.GinRummyError, match=message):
        call()


def test_no_card_can_be_thrown_before_the_draw_or_after_the_end():
    state = play(start(first="Ac " + READY[3:], second="", knock_limit=99), "pass", "draw discard")
    state = gin.discard(state, min(state.hands[1] - "9s"))
    with refused("wrong_phase"):
        gin.discard(state, "Ac")
    with refused("wrong_phase"):
        gin.knock(state, "Ac")
    with refused("wrong_phase"):
        gin.discard(start(first="Ac"), "Ac")
    with refused("hand_over"):
        gin.discard(swapped(1, max_turns=1), "Ac")
