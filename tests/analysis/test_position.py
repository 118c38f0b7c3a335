import pickle
import random
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import analysis, testing
from ginrummy._search.search import Search
from ginrummy.analysis import Position
from ginrummy.analysis._knowledge import Knowledge
from tests.bots.positions import at_the_wall, position, states_of
from tests.bots.test_legality import FiveAtOneTable, MustKnock, PaysForThePile
from tests.helpers import play

HAND = "4h 5h 9c 9d Jc Qc 2s 2d 7s Kh"
LOW = "5h 6h 7h 9c Tc Jc Kc Kd Ks 2d"
LAST_CHANCE = gin.RuleSet(wall="last_chance")


def is_bound(state):
    """Say whether the mover must lay off, draw after two passes, or mind a throw-back."""
    both_passed = state.history == (gin.Pass(), gin.Pass())
    thrown_back = state.must_knock and len(state.stock) > state.rules.wall_size
    return state.phase == "layoff" or both_passed or thrown_back


def needs_its_history(state, view):
    most = state.rules.max_turns
    is_near_the_end = most is not None and most - state.turns <= 2 * view.draws_left
    return is_bound(state) or is_near_the_end or "reshuffle" in [e.kind for e in view.history]


def check_cut(state, seed):
    view = gin.view(state, state.turn)
    if needs_its_history(state, view):
        with pytest.raises(gin.GinRummyError, match="Use the view"):
            Position.of(view)
        return
    spot = Position.of(view)
    assert Position.parse(str(spot), view.rules) == spot
    seen = gin.view(analysis.sample(spot, random.Random(seed)), 0)
    same = "hand stock_size opponent_known unseen legal_actions phase knock_limit just_taken"
    for name in [*same.split(), "must_knock"]:
        assert getattr(seen, name) == getattr(view, name), name
    if not (view.just_taken and view.discards[-1:] == (spot.limit_card,)):
        assert seen.discards[-1:] == view.discards[-1:]
    assert seen.scores == (view.scores[view.seat], view.scores[1 - view.seat])
    assert seen.rules == view.rules
    assert spot.limit_card is None or (seen.limit_card == view.limit_card)
    assert seen.rules.multiplier_for(seen.limit_card) == view.rules.multiplier_for(view.limit_card)


@settings(max_examples=40)
@given(testing.states().filter(lambda state: not state.is_over), st.integers(0, 99))
def test_a_sample_of_a_real_position_shows_the_player_the_same_table(state, seed):
    check_cut(state, seed)


@pytest.mark.parametrize("opening", ["upcard", "free", "extra_card"])
@pytest.mark.parametrize("rediscard", ["never", "association"])
@pytest.mark.parametrize("takes", [0.2, 0.8])
def test_so_does_one_from_any_turn_up_to_the_wall(opening, rediscard, takes):
    rules = gin.RuleSet(
        opening=opening, rediscard=rediscard, wall="fiftieth_card", wall_size=10, knock_limit=100
    )
    play_and_cut(rules, takes, 1)


@pytest.mark.parametrize("opening", ["upcard", "free"])
@pytest.mark.parametrize("seed", range(12))
def test_the_limit_card_is_the_upcard_of_every_history(opening, seed):
    play_and_cut(gin.OKLAHOMA.replace(opening=opening), 0.6, seed, turns=7)


def play_and_cut(rules, takes, seed, turns=30):
    state, rng = gin.deal(rules, seed=seed), random.Random(seed)
    while not state.is_over and state.turns < turns:
        check_cut(state, len(state.history))
        moves = gin.legal_actions(state)
        throws = [move for move in moves if isinstance(move, gin.Discard)]
        state = gin.apply(state, rng.choice(throws) if throws else moves[-(rng.random() < takes)])


def test_the_opponent_may_have_thrown_the_upcard_back():
    check_cut(play(gin.deal(rules := gin.RuleSet(rediscard="always"), seed=1), "pass"), 1)
    state = gin.draw(gin.deal(rules, seed=1), "discard")
    check_cut(gin.discard(state, state.upcard), 1)


@pytest.mark.parametrize(
    ("line", "rules", "why"),
    [
        ("4h 5h; discards 8d", gin.STANDARD, "has 2 cards. It must have 10, or 11"),
        (f"{HAND}; discards Kh 8d", gin.STANDARD, "Kh can't be in both the hand and the discards"),
        (f"{HAND}; discards 8d; opponent Kh", gin.STANDARD, "Kh can't be in both the hand and"),
        (f"{HAND}; discards 8d; opponent 8d", gin.STANDARD, "8d can't be in both the discards"),
        (f"{HAND}; opponent {gin.DECK - HAND}", gin.STANDARD, "so 42 can't be known"),
        (f"{HAND}; discards {gin.DECK - HAND}", gin.STANDARD, "too few cards for the opponent"),
        (f"{HAND}; discards 3h 8d; stock 31", gin.STANDARD, "a stock of 30 at most"),
        (f"{HAND}; stock 20", gin.STANDARD, "needs a top discard"),
        (f"{HAND}; discards 3h 8d; scores 20 100", gin.STANDARD, "100 has reached the target"),
        (f"{HAND}; discards 8d; stock 20", gin.RuleSet(max_turns=9), "max_turns is 9"),
        (f"{HAND}; discards 3h 8d; stock 30; limit 3s", gin.OKLAHOMA, "a stock of 29 at most"),
        (f"{HAND}; discards 3h 8d; offered", gin.STANDARD, "only the first upcard"),
        (f"{HAND}; discards 8d; offered", gin.RuleSet(opening="free"), "only the first upcard"),
        (f"{HAND} 8d; stock 31", gin.STANDARD, "not listed, leave a stock of 30 at most"),
        (f"{HAND} 8d; taken 3h", gin.STANDARD, "3h was just taken"),
        (f"{HAND}; discards 3h 8d; taken Kh", gin.STANDARD, "one of 11 held"),
        (f"{HAND}; discards 8d; stock 2", gin.STANDARD, "hand is over. It needs 3 or more"),
        (f"{HAND} 8d; stock 4", gin.RuleSet(wall_size=5), "It needs 5 or more"),
        (f"{HAND} 8d; stock 2; taken 8d", LAST_CHANCE, "only to knock"),
        (f"{HAND}; discards 3h 8d", gin.OKLAHOMA, "read the limit card"),
        (f"{HAND}; discards 8d; offered; limit 3s", gin.OKLAHOMA, "only the first upcard"),
        (f"{HAND} 8d; limit 3s", gin.RuleSet(opening="extra_card"), "no limit card"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(line, rules, why):
    with pytest.raises(gin.GinRummyError, match=f"^no such position: .*{why}"):
        Position.parse(line, rules)


@pytest.mark.parametrize(
    ("part", "why"),
    [
        ("discard 8d", 'Did you mean "discards"'),
        ("♥: 3♥", "A semicolon starts a part"),
        ("stock 8; stock 9", '"stock" twice'),
        ("stock -1", "takes 1 whole number"),
        ("stock " + "9" * 5000, "takes 1 whole number"),
        ("scores 3", "takes 2 whole numbers"),
        ("offered no", "takes nothing"),
        ("discards 8d 8d", "8d"),
        ("taken", "card"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_line_is_refused(part, why):
    with pytest.raises(gin.ParseError, match=why):
        Position.parse(f"{HAND}; {part}")


@pytest.mark.parametrize(
    "wrong",
    [{"discards": {"3h", "8d"}}, {"stock_size": 2.5}, {"offered": 1}, {"rules": 3}, {"scores": 5}],
)
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises(gin.GinRummyError, match=f"{min(wrong)} must be"):
        Position(HAND, **{"discards": "3h 8d"} | wrong)


def test_it_is_a_value_in_which_only_the_top_discard_has_a_place():
    spot, same, other = (Position(HAND, pile) for pile in ("Tc 3h 8d", "3h Tc 8d", "Tc 8d 3h"))
    assert spot == same == pickle.loads(pickle.dumps(spot)) != other
    assert hash(spot) == hash(same)
    assert eval(repr(spot)) == spot
    assert analysis.evaluate(spot, samples=4, seed=1) == analysis.evaluate(same, samples=4, seed=1)


def test_forgotten_discards_stay_unseen():
    spot = Position(HAND, "Tc 8d", opponent_known="9s", stock_size=8)
    unseen = gin.DECK - HAND - "Tc 8d 9s"
    assert set(analysis.outs(spot)) == set(unseen)
    chances = analysis.opponent_cards(spot)
    assert sum(chances.values()) == pytest.approx(10)
    assert (chances["9s"], chances["Tc"]) == (1, 0)
    assert all(0 < chances[card] < 1 for card in unseen)
    piles = {analysis.sample(spot, random.Random(seed)).discards for seed in range(3)}
    assert [(len(pile), pile[-1]) for pile in piles] == [(24, gin.Card("8d"))] * 3


def test_the_limit_card_sets_the_limit_and_the_multiplier_wherever_it_lies():
    def moves(card):
        spot = Position(f"{LOW} Qd", "3h 8d", limit_card=card, rules=gin.OKLAHOMA)
        return analysis.evaluate(spot, samples=20, seed=1)

    assert "knock Qd" not in moves("Ah")
    assert moves("Ks")["knock Qd"].points > 1.5 * moves("Kd")["knock Qd"].points > 0


@pytest.mark.parametrize("rediscard", ["never", "always"])
def test_a_full_hand_and_one_discard_are_the_offer_of_the_upcard(rediscard):
    spot = Position(HAND, "4s", rules=gin.OKLAHOMA.replace(rediscard=rediscard))
    view = gin.view(analysis.sample(spot, random.Random(1)), 0)
    assert (spot.offered, view.phase, view.stock_size, view.knock_limit) == (True, "offer", 31, 4)


def test_a_drawn_card_and_no_discards_are_a_first_turn():
    spot = Position(f"{HAND} 8d")
    views = [gin.view(analysis.sample(spot, random.Random(seed)), 0) for seed in range(6)]
    assert {(view.turns, view.stock_size, view.phase) for view in views} == {(0, 30, "discard")}
    assert len({view.upcard for view in views}) > 1
    assert Position(f"{HAND} 8d", rules=gin.RuleSet(opening="extra_card")).stock_size == 31


def test_a_score_at_the_target_is_allowed_where_it_does_not_end_the_game():
    spot = Position(HAND, "8d", scores=(120, 0), rules=gin.RuleSet(hands_to_win=3))
    assert spot.scores == (120, 0)


def test_max_turns_holds_in_a_position():
    spot = Position(f"{HAND} 8d", "3h 8s", rules=gin.RuleSet(max_turns=2))
    assert gin.discard(analysis.sample(spot, random.Random(1)), "Kh").is_over
    with pytest.raises(gin.GinRummyError, match="how soon max_turns"):
        Position.of(gin.view(gin.deal(gin.RuleSet(max_turns=9)), 0))


def test_a_stock_at_the_wall_is_the_last_chance():
    spot = Position(LOW, "8h", stock_size=2, rules=LAST_CHANCE)
    moves = analysis.evaluate(spot, samples=20, seed=1)
    assert list(map(str, moves)) == ["draw discard", "pass"]


def test_it_works_under_rules_that_only_their_class_makes_valid():
    rules = FiveAtOneTable(players=5, oklahoma=True, max_turns=9)
    assert analysis.evaluate(Position(HAND, "3h 8d", limit_card="4c", rules=rules), samples=2)


def test_no_single_history_sways_the_answer():
    class PaysWhoThrewTheTen(gin.RuleSet):
        def score_hand(self, result, hand):
            return result.with_line("ten", 1000 * ("Td" in gin.view(hand, 0).discarded[0]))

    # Gin is worth under 100, and each player threw about half of the discards.
    gin_hand = "5h 6h 7h 8h 9c Tc Jc Kc Kd Ks Qd"
    spot = Position(gin_hand, "Td Jd Js Qs 8s", rules=PaysWhoThrewTheTen(knock_limit=0))
    search, rng = Search(*Knowledge(spot).views(random.Random(1))), random.Random(1)
    (knock,) = search.ways_to_play(gin.Knock("Qd"))
    search.sample(knock, [], 32, rng)
    paid = [points > 1000 for points in knock.points]
    assert 0.2 < statistics.fmean(paid) < 0.8


def test_a_veto_that_reads_the_history_needs_the_moves():
    class NoSecondTake(gin.RuleSet):
        def veto(self, view, action):
            threw_an_ace = view.discarded[view.seat] & "Ac"
            return "no." if action == gin.Draw("discard") and threw_an_ace else None

    spot = Position(HAND, "Ac 2c Ks Qs 8s", rules=NoSecondTake())
    with pytest.raises(gin.GinRummyError, match="depends on more than a Position says"):
        analysis.evaluate(spot)
    with pytest.raises(gin.GinRummyError, match="depends on more than a Position says"):
        analysis.explain(spot, "draw stock")
    with pytest.raises(gin.GinRummyError, match="the rules allow none"):
        Position(HAND, "8d", opponent_known="9s", rules=MustKnock(opening="free"))


@pytest.mark.parametrize("card", ["7h", "3h", "8d", "Kh", "9s"])
def test_a_house_rule_is_given_the_true_upcard_wherever_it_lies(card):
    spot = Position(HAND, "3h 8d", opponent_known="9s", limit_card=card, rules=PaysForThePile())
    for seed in range(8):
        assert analysis.sample(spot, random.Random(seed)).upcard == gin.Card(card)
    assert gin.Card(card) not in analysis.outs(spot)


def test_a_view_that_only_a_throw_back_explains_is_refused():
    moves = "draw discard, discard Kh, draw discard, discard Kh"
    view = gin.view_from(HAND, moves, upcard="3s", rules=gin.OKLAHOMA.replace(rediscard="always"))
    with pytest.raises(gin.GinRummyError, match="Use the view"):
        Position.of(view)


def test_a_take_may_uncover_the_upcard():
    spot = Position.parse(f"{HAND} 8d; discards Tc 3h 7h; taken 8d; limit 7h", gin.OKLAHOMA)
    for seed in range(8):
        state = analysis.sample(spot, random.Random(seed))
        assert (state.upcard, set(state.discards)) == (gin.Card("7h"), set(spot.discards))


@pytest.mark.slow
def test_the_chances_beat_an_even_guess():
    ours = even = 0
    for state in [s for s in states_of(gin.EAAI, 12) if len(s.history) >= 12][::30]:
        view, theirs = gin.view(state, state.turn), state.hands[1 - state.turn]
        if state.knocker is None:
            chances = analysis.opponent_cards(Position.of(view))
            share = len(theirs & view.unseen) / len(view.unseen)
            ours += sum((chances[card] - (card in theirs)) ** 2 for card in view.unseen)
            even += sum((share - (card in theirs)) ** 2 for card in view.unseen)
    assert ours < even


def test_a_position_stands_only_for_the_time_before_a_reshuffle():
    rules = gin.RuleSet(wall="reshuffle", wall_size=0)
    before, after = (at_the_wall(rules, left) for left in (1, 0))
    assert Position.of(gin.view(before, 0)).stock_size == 1
    with pytest.raises(gin.GinRummyError, match="which cards were reshuffled"):
        Position.of(gin.view(after, 0))
    with pytest.raises(gin.GinRummyError, match="a stock of 0 it is reshuffled"):
        Position(HAND, "8d", stock_size=0, rules=rules)


def test_the_view_of_a_seat_that_waits_is_refused():
    with pytest.raises(gin.IllegalActionError, match="no move to choose"):
        Position.of(gin.view(gin.deal(), 1))
    with pytest.raises(gin.GinRummyError, match="Use the view"):
        Position.of(position(HAND, "pass", "pass"))


def test_a_card_from_a_second_pack_need_not_be_named_if_no_rule_reads_it():
    rules = gin.RuleSet(limit_from="second_pack")
    spot = Position("4c 5c 6c 9d 9h 9s Jh Qh Kh Ac Kd", "Qs Tc", rules=rules)
    assert analysis.evaluate(spot, seed=1)["knock Kd"].points > 0
