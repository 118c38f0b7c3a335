import functools
import itertools
import pickle
import random

import attrs
import pytest

import ginrummy as gin
from ginrummy import arena, records
from ginrummy.bots import SearchBot, greedy_bot, random_bot
from tests.arena.players import cheat, crasher, quitter, staller
from tests.helpers import play

GREEDY = [greedy_bot, greedy_bot]
SEATINGS = {
    **gin.PRESETS,
    "twelve": gin.RuleSet(players=12),
    "eight_fixed": gin.RuleSet(players=8, seating="fixed", hollywood=True),
    "chouette_of_eleven": gin.CHOUETTE.replace(players=11),
}


def test_each_bot_is_asked_only_for_its_own_seat():
    asked = set()

    def spy(name, view, rng):
        asked.add((name, view.seat, view.turn))
        return greedy_bot(view, rng)

    bots = [functools.partial(spy, "a"), functools.partial(spy, "b")]
    assert arena.play_hand(gin.deal(seed=1), bots).is_over
    assert asked == {("a", 0, 0), ("b", 1, 1)}


def test_a_seed_repeats_a_hand_even_from_its_middle():
    start, bots = gin.deal(seed=1), [random_bot, random_bot]
    end = arena.play_hand(start, bots, seed=5)
    assert arena.play_hand(play(start, *end.history[:9]), bots, seed=5) == end
    assert arena.play_hand(end, bots) == end
    assert arena.play_hand(start, bots, seed=6) != end
    assert arena.play_hand(start, bots) != arena.play_hand(start, bots)


def test_one_bots_use_of_randomness_does_not_change_the_others():
    def spendthrift(view, rng):
        move = random_bot(view, rng)
        rng.seed(0)
        return move

    first, second = ([bot, random_bot] for bot in (random_bot, spendthrift))
    state = gin.deal(seed=1)
    assert arena.play_hand(state, first, seed=1) == arena.play_hand(state, second, seed=1)


def test_a_bots_rng_is_new_each_move_and_is_not_the_seeds():
    states = []

    def spy(view, rng):
        states.append(rng.getstate())
        return greedy_bot(view, rng)

    arena.play_game(gin.STANDARD, [spy, spy], seed=7)
    assert len(set(states)) == len(states)
    assert random.Random(7).getstate() not in states


def test_a_bot_may_answer_in_text():
    state, talker = gin.deal(seed=1), lambda view, rng: str(greedy_bot(view, rng))
    assert arena.play_hand(state, [talker] * 2, seed=1) == arena.play_hand(state, GREEDY, seed=1)


@pytest.mark.parametrize("rules", SEATINGS.values(), ids=SEATINGS)
def test_a_game_has_the_deals_of_its_seed_and_each_player_plays_its_own_seats(rules):
    game = arena.play_game(rules, [staller] + [greedy_bot] * (rules.players - 1), seed=3)
    again = gin.new_game(rules, seed=3, names=game.names)
    for hand in game.hands:
        again = gin.add_hand(again, play(gin.deal_next(again), *hand.state.history))
        assert hand.result.knocker is None or hand.table.players[hand.result.knocker] != 0
    assert game.is_over
    assert game == again
    assert game.names[:2] == ("staller", "greedy_bot" if rules.players == 2 else "greedy_bot 1")


def test_a_game_that_does_not_end_names_the_bots():
    with pytest.raises(
        gin.GinRummyError, match="staller 0 and staller 1 have not .* after 3 hands"
    ) as e:
        arena.play_game(gin.STANDARD, [staller, staller], max_hands=3)
    assert e.value.details == {"argument": "max_hands", "hands": 3}
    with pytest.raises(gin.GinRummyError, match="after 1000 hands"):
        arena.play_game(gin.RuleSet(max_turns=1), [staller, staller])


def test_a_game_may_end_on_its_last_allowed_hand():
    game = arena.play_game(gin.STANDARD, GREEDY, seed=1)
    assert arena.play_game(gin.STANDARD, GREEDY, seed=1, max_hands=len(game.hands)) == game


def test_a_bot_that_raises_is_named_with_a_record_that_repeats_it():
    with pytest.raises(arena.BotError, match="crasher, in seat 1, raised KeyError") as caught:
        arena.play_game(gin.STANDARD, [greedy_bot, crasher], seed=1)
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(caught.value.__cause__, KeyError)
    assert (error.bot, "\x1b" in str(error)) == ("crasher", False)
    assert error.record in error.__notes__[0]
    state = records.loads(error.record, gin.HandState)
    with pytest.raises(KeyError):
        crasher(gin.view(state, state.turn), random.Random(error.seed))


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        (cheat, "cheat, in seat 0, returned Knock.*can't knock"),
        (lambda view, rng: None, "returned None"),
        (lambda view, rng: "fold", "returned 'fold'"),
        (lambda view: gin.Pass(), "raised TypeError"),
        (quitter, "quitter, in seat 0, raised SystemExit"),
        (lambda view, rng: itertools.repeat("pass"), "returned repeat"),
    ],
)
def test_a_bad_move_is_blamed_on_its_bot(bot, fault):
    with pytest.raises(arena.BotError, match=fault):
        arena.play_hand(gin.deal(seed=1), [bot, greedy_bot], seed=1)


def test_ctrl_c_is_not_blamed_on_a_bot():
    def interrupted(view, rng):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        arena.play_hand(gin.deal(seed=1), [interrupted] * 2)


def test_a_bot_is_named_even_when_the_rules_have_no_record():
    @attrs.frozen(kw_only=True)
    class Odd(gin.RuleSet):
        referee: object = attrs.Factory(object)

    with pytest.raises(arena.BotError, match="The hand has no record"):
        arena.play_hand(gin.deal(Odd(), seed=1), [cheat, cheat], seed=1)


def test_a_house_rules_fault_is_not_blamed_on_a_bot():
    @attrs.frozen(kw_only=True)
    class Broken(gin.RuleSet):
        def score_showdown(self, result, upcard):
            return None

    with pytest.raises(gin.InvalidRulesError, match="score_showdown"):
        arena.play_hand(gin.deal(Broken(), seed=1), GREEDY, seed=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: arena.play_hand(gin.new_game(), GREEDY), "state must be a HandState"),
        (lambda: arena.play_hand(gin.deal(), greedy_bot), "bots must be a list or tuple of 2"),
        (lambda: arena.play_hand(gin.deal(), ["greedy", greedy_bot]), "must be a callable"),
        (lambda: arena.play_hand(gin.deal(), [SearchBot] * 2), r"as in SearchBot\(\)"),
        (lambda: arena.play_hand(gin.deal(), GREEDY, seed=-1), "seed must be"),
        (lambda: arena.play_game("standard", GREEDY), "rules must be a RuleSet"),
        (lambda: arena.play_game(gin.THREE_PLAYER, GREEDY), "tuple of 3"),
        (lambda: arena.play_game(gin.STANDARD, itertools.repeat(greedy_bot)), "tuple of 2"),
        (lambda: arena.play_hand(gin.deal(), itertools.cycle(GREEDY)), "tuple of 2"),
        (lambda: arena.play_game(gin.STANDARD, GREEDY, max_hands=0), "max_hands must be"),
    ],
)
def test_bad_arguments_are_refused(call, message):
    with pytest.raises(gin.GinRummyError, match=message):
        call()


def test_names_change_nothing_but_the_names():
    named = arena.play_game(gin.STANDARD, GREEDY, seed=1, names=["Ann", "Bob"])
    assert named.names == ("Ann", "Bob")
    assert named.hands == arena.play_game(gin.STANDARD, GREEDY, seed=1).hands


@pytest.mark.parametrize("wall", ["reshuffle", "lowest_count"])
def test_bots_play_past_the_wall(wall):
    result = arena.duel(
        *GREEDY,
        gin.STRAIGHT.replace(wall=wall, wall_size=10, hand_size=13, target=20),
        games=2,
        seed=1,
    )
    assert result.outcomes[gin.Outcome.CANCELLED] == 0
    assert ("lowest count" in str(result)) == (wall == "lowest_count")


def test_two_bots_alike_get_two_names():
    assert arena.play_game(gin.STANDARD, GREEDY, seed=1).names == ("greedy_bot 0", "greedy_bot 1")
