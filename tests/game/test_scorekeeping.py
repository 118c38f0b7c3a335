import pickle

import attrs
import pytest

import ginrummy as gin
from ginrummy import HandResult, records
from tests.helpers import added, draw_and_throw, finished, refused

pytestmark = pytest.mark.filterwarnings("error")


def test_a_tally_is_scored_by_the_game_s_rules_at_the_knocker_s_table():
    game = gin.new_game(gin.MODERN.replace(players=4, spade_multiplier=2))
    game = gin.add_tally(game, 3, 0, 10, big_gin=True, upcard="9s")
    (row,) = game.pad
    assert (row.players, row.winner, row.outcome, row.points) == ((2, 3), 3, "big_gin", 82)
    with refused("wrong_table", r"2 \('Player 2'\) has no hand.*0 \('Player 0'\) and 1 "):
        gin.add_tally(game, 2, 1, 5, upcard="9s")


HANDS = "5h 6h 7h 9c Tc Jc Kc Kd Ks 2d", "2h 3h 4h 8h 9h Qs Qd Ad As 6s"


class NeedsCards(gin.RuleSet):
    def score_showdown(self, result, upcard):
        return result.with_line("melds", len(result.arrangements[0].melds))


class Whole(gin.RuleSet):
    def score_hand(self, result, hand):
        return result.with_line("turns", 1 + hand.turns)


class KnockerWins(gin.RuleSet):
    def score_showdown(self, result, upcard):
        return HandResult("knock", result.knocker, 10, knocker=0, deadwood=result.deadwood)


def played(rules, *answer):
    hands = [HANDS[0].replace("7h", "Qc"), HANDS[1]]
    state = gin.draw(gin.arrange_deal(hands, upcard="7h", rules=rules, seed=1), "discard")
    return gin.score(gin.layoff(gin.knock(state, "Qc"), *answer))


def at_the_wall(rules, seed=1):
    state = gin.deal(rules.replace(wall="lowest_count", opening="free"), seed=seed)
    return gin.score(draw_and_throw(state, 29))


def reloaded(game):
    return records.loads(records.dumps(game), rules_class=type(game.rules))


@pytest.mark.parametrize(
    ("rules", "result", "why"),
    [
        (gin.OKLAHOMA, gin.tally(3, 21, upcard="7s"), 'scores 18", but .* scores 36" under 7s'),
        (gin.OKLAHOMA, gin.tally(3, 21), "use the first upcard"),
        (gin.MODERN, gin.tally(0, 10), 'scores 30", but .* scores 35"'),
        (gin.MODERN, gin.tally(0, 10).with_line("birthday", 5), "scores 35"),
        (gin.MODERN, gin.tally(0, 10).as_tie(), "scores 35"),
        (gin.STRAIGHT, gin.tally(7, 21), "do not allow .* the limit is 0"),
        (gin.RuleSet(gin_boxes=2), gin.tally(0, 90), "110 and 2 extra boxes"),
        (gin.RuleSet(allow_layoffs=False), gin.showdown(*HANDS), "scores 43"),
        (gin.RuleSet(allow_layoffs=False), played(gin.STANDARD), "scores 43"),
        (gin.STANDARD, played(gin.RuleSet(allow_layoffs=False)), "scores 26"),
        (gin.RuleSet(ace_value=15), gin.showdown(*HANDS), "scores 54"),
        (gin.RuleSet(ace_value=15), played(gin.STANDARD), "scores 54"),
        (gin.RuleSet(ace_value=15), gin.showdown(*HANDS, knocker=1), "seat 1 scores 54"),
        (gin.STRAIGHT, played(gin.STANDARD), "the limit is 0"),
        (gin.STANDARD, gin.tally(0, 9, gin.MODERN, big_gin=True), "these rules have none"),
        (gin.STANDARD, gin.tally(3, 21, gin.OKLAHOMA, upcard="9s"), "scores 18"),
        (gin.STANDARD, gin.tally(5, 5, gin.RuleSet(tie_is_undercut=False)), "Tie.*Undercut"),
        (gin.STANDARD, played(Whole()), 'scores 27", but'),
        (gin.STANDARD, at_the_wall(gin.STANDARD), "no lowest count wins"),
        (gin.RuleSet(wall="lowest_count", ace_value=15), at_the_wall(gin.STANDARD), "Lowest"),
        (KnockerWins(), gin.tally(5, 5), "seat 1 scores 10.*seat 0 scores 10"),
        (Whole(), gin.tally(3, 21), "score_hand"),
        (Whole(), gin.tally(3, 21, Whole()), "score_hand"),
        (Whole(), gin.showdown(*HANDS, Whole()), "score_hand"),
    ],
)
def test_a_result_that_the_game_would_score_otherwise_is_refused(rules, result, why):
    game = gin.new_game(rules)
    for given in result, pickle.loads(pickle.dumps(result)):
        with pytest.raises(gin.GinRummyError, match=why):
            gin.add_hand(game, given)
    with pytest.raises(gin.GinRummyError, match=why):
        gin.amend(added(game, ("cancelled",)), 0, result)


@pytest.mark.parametrize("rules", [gin.STANDARD, gin.RuleSet(wall="lowest_count", ace_value=15)])
def test_a_refused_lowest_count_can_be_entered_as_the_message_says(rules):
    game = gin.new_game(rules)
    with pytest.raises(gin.GinRummyError, match='write HandResult."lowest_count", win') as caught:
        gin.add_hand(game, at_the_wall(gin.STANDARD))
    assert "tally" not in str(caught.value)
    assert gin.add_hand(game, HandResult("lowest_count", 1, 9)).scores == (0, 9)


def test_the_game_s_own_rules_give_the_right_figures():
    game = gin.new_game(rules := gin.RuleSet(gin_boxes=2))
    assert gin.settle(gin.add_hand(game, gin.tally(0, 90, rules))).totals == (370, 0)
    game = gin.add_hand(gin.new_game(gin.OKLAHOMA), gin.tally(3, 21, gin.OKLAHOMA, upcard="7s"))
    assert (game.scores, game.hands[0].upcard) == ((36, 0), gin.Card("7s"))


@pytest.mark.parametrize(
    ("rules", "result", "points"),
    [
        (gin.MODERN, gin.tally(3, 21), 18),
        (gin.RuleSet(target=500), gin.showdown(*HANDS), 26),
        (gin.RuleSet(target=500), played(gin.STANDARD, ()), 43),
        (gin.RuleSet(opening="extra_card"), played(gin.STANDARD), 26),
        (gin.RuleSet(wall="lowest_count"), low := at_the_wall(gin.STANDARD), low.points),
        (gin.MODERN, gin.tally(3, 21).with_line("birthday", 5), 23),
        (gin.MODERN, gin.tally(3, 21).as_tie(), 0),
        (gin.OKLAHOMA, gin.tally(3, 21, upcard="9h"), 18),
        (gin.MODERN, HandResult("gin", 0, 30, knocker=0, deadwood=(0, 10)), 30),
        (gin.MODERN, records.loads(records.dumps(gin.tally(0, 10))), 30),
        (Whole(), HandResult("gin", 0, 99), 99),
        (Whole(), played(Whole()), 27),
        (KnockerWins(), gin.tally(7, 4, KnockerWins()), 10),
    ],
)
def test_a_result_is_taken_if_the_game_scores_it_the_same_or_it_is_written(rules, result, points):
    game = gin.add_hand(gin.new_game(rules), result)
    assert sum(game.scores) == sum(reloaded(game).scores) == points


def test_the_melds_that_a_knocker_chose_are_the_ones_scored_again():
    hands = "5h 6h 7h 8h 9c Tc Jc Kc Kd Ks", "2h 3h 4d 8d 9h Qs Qd Ad As 6s"
    result = gin.showdown(*hands, melds="5h 6h 7h / 9c Tc Jc / Kc Kd Ks")
    assert gin.add_hand(gin.new_game(gin.MODERN), result).scores == (54 - 8, 0)


def test_how_a_result_was_scored_is_not_in_its_equality_its_repr_or_its_record():
    ours, theirs = gin.tally(3, 21), gin.tally(3, 21, gin.MODERN, upcard="7s")
    assert (ours, hash(ours), repr(ours)) == (theirs, hash(theirs), repr(theirs))
    assert records.dumps(ours) == records.dumps(theirs)


@pytest.mark.parametrize(
    ("parts", "seen", "why"),
    [
        (("knock", 1, 18), {"knocker": 0}, "won by the knocker"),
        (("gin", 1, 18), {"knocker": 0}, "won by the knocker"),
        (("undercut", 0, 18), {"knocker": 0}, "won by the defender"),
        (("cancelled",), {"knocker": 0}, "has no knocker"),
        (("lowest_count", 0, 5), {"knocker": 0}, "has no knocker"),
        (("gin", 0, 30), {"knocker": 0, "deadwood": (7, 10)}, "no deadwood"),
        (("big_gin", 1, 30), {"deadwood": (0, 10)}, "no deadwood"),
        (("gin", 0, 30), {"arrangements": gin.showdown(*HANDS).arrangements}, "no deadwood"),
        (("knock", 0, 3), {"deadwood": (7, 4)}, "more deadwood"),
        (("undercut", 1, 13), {"knocker": 0, "deadwood": (4, 7)}, "more deadwood"),
    ],
)
def test_a_result_that_contradicts_itself_is_refused_but_a_stored_one_opens(parts, seen, why):
    with pytest.raises(gin.GinRummyError, match=why):
        HandResult(*parts, **seen)
    seen = {key: records.to_dict(HandResult("tie", **seen))[key] for key in seen}
    stored = records.from_dict(data := records.to_dict(HandResult(*parts)) | seen)
    assert records.to_dict(stored) == data
    game = gin.add_hand(gin.new_game(), stored)
    assert reloaded(game) == game == list(records.replay(game))[-1]


@pytest.mark.parametrize("keep", [lambda game: game, reloaded])
@pytest.mark.parametrize(
    ("result", "before", "after"),
    [
        (gin.tally(3, 21).with_line("birthday", 10), 28, 19),
        (gin.tally(3, 21).as_tie(), 0, 0),
        (gin.showdown(*HANDS).with_line("fine", -1), 25, 9),
        (HandResult("knock", 0, 18, knocker=0, deadwood=(3, 21)), 18, 9),
    ],
)
def test_a_correction_keeps_what_the_user_added(result, before, after, keep):
    game = keep(gin.add_hand(gin.new_game(), result))
    same = {"knocker": 0, "defender_deadwood": result.defender_deadwood, "big_gin": False}
    assert gin.amend_tally(game, 0) == gin.amend_tally(game, 0, **same) == game
    assert gin.amend_tally(game, 0, defender_deadwood=12).scores == (after, 0)
    assert gin.amend_tally(game, 0, knocker=1).scores == (0, before)


def test_a_correction_keeps_the_cards_while_they_give_the_counts():
    game = gin.add_hand(gin.new_game(NeedsCards()), gin.showdown(*HANDS, NeedsCards()))
    result = gin.amend_tally(reloaded(game), 0, upcard="7s").hands[0].result
    assert (result, result.points) == (game.hands[0].result, 26 + 3)
    assert gin.amend_tally(game, 0, knocker=1).hands[0].result.arrangements[1].deadwood == 2


@pytest.mark.parametrize(
    ("result", "changed"),
    [
        (HandResult("knock", 0, 50, knocker=0, deadwood=(3, 21)), {"defender_deadwood": 9}),
        (HandResult("knock", 0, 1, knocker=0, deadwood=(20, 21)), {"knocker_deadwood": 2}),
        (gin.tally(3, 21, gin.OKLAHOMA, upcard="7s"), {"defender_deadwood": 9}),
        (gin.tally(3, 21).with_line("fine", -10), {"defender_deadwood": 9}),
        (gin.tally(3, 21).with_line("birthday", 10), {"defender_deadwood": 3}),
    ],
)
def test_a_correction_that_can_t_keep_what_was_added_names_amend(result, changed):
    written = records.loads(records.dumps(result))
    game = gin.add_hand(gin.new_game(gin.RuleSet(tie_is_undercut=False)), written)
    with pytest.raises(gin.GinRummyError, match=r"use amend\(\)"):
        gin.amend_tally(game, 0, **changed)


def test_cards_that_were_played_are_never_dealt_again():
    game = added(gin.new_game(seed=1), ("cancelled",))
    game = gin.add_hand(game, finished(gin.deal_next(game)))
    voided = gin.amend(game, 1, HandResult("cancelled"))
    assert gin.deal_next(voided).deck == gin.deal_next(game).deck
    for old, index in (game, 1), (voided, 1), (reloaded(voided), 1), (voided, 0):
        with pytest.raises(gin.GinRummyError, match="dealt again"):
            gin.amend(old, index, None)
    assert gin.amend(added(voided, ("gin", 0, 30)), 2, None) == voided


def test_an_amended_game_is_the_game_that_would_have_been_entered():
    start = gin.new_game(gin.HOLLYWOOD, names=["Ann", "Bob"])
    first, second, third, right = ("gin", 0, 40), ("knock", 1, 9), ("knock", 0, 3), ("gin", 1, 41)
    game = added(start, first, second, third)
    assert gin.amend(game, 0, HandResult(*right)) == added(start, right, second, third)
    assert gin.amend(game, -2, None) == added(start, first, third)


def test_amending_can_open_a_game_again_or_end_it():
    start = gin.new_game(scores=[90, 0])
    assert gin.amend(added(start, ("knock", 0, 10)), 0, HandResult("knock", 0, 9)).scores == (99, 0)
    ended = gin.end_game(added(start, ("knock", 0, 5)), winner=1)
    assert gin.amend(ended, 0, None) == gin.end_game(start, winner=1)
    with refused("game_over", "ended early"):
        gin.amend(ended, 0, HandResult("knock", 0, 10))


def test_an_amendment_may_not_hand_later_wins_to_other_players():
    game = added(gin.new_game(gin.THREE_PLAYER), ("knock", 0, 10), ("knock", 0, 20))
    with refused("wrong_table", r"hands\[1\] would have other players"):
        gin.amend(game, 0, HandResult("knock", 1, 10))
    assert sum(gin.amend(game, 0, HandResult("knock", 0, 11)).scores) == 31


def test_an_amendment_may_not_leave_a_hand_with_no_game():
    game = added(gin.new_game(), ("knock", 0, 10), ("knock", 1, 20))
    with refused("game_over"):
        gin.amend(game, 0, HandResult("knock", 0, 100))
    pairs = gin.end_game(added(gin.new_game(gin.PARTNERSHIP), ("knock", 0, 10), ("knock", 1, 20)))
    with refused("game_over", "dropped"):
        gin.amend(pairs, 1, None)


def test_an_amendment_may_not_change_a_later_deal():
    game = added(gin.new_game(seed=1), ("knock", 0, 10))
    game = gin.add_hand(game, finished(gin.deal_next(game)))
    for result in None, HandResult("knock", 1, 10), HandResult("knock", 0, 11):
        with refused("wrong_deal"):
            gin.amend(game, 0, result)
    assert gin.amend(game, 0, HandResult("undercut", 0, 10)).hands[1] == game.hands[1]


def test_there_must_be_such_a_hand_and_a_result():
    game = added(gin.new_game(), ("knock", 0, 10))
    for arguments in (gin.new_game(), 0, None), (game, 1, None), (game, -2, None), (game, 0, 5):
        with pytest.raises(gin.GinRummyError):
            gin.amend(*arguments)


def test_a_struck_hand_may_not_pull_a_later_one_into_its_round():
    start = gin.new_game(gin.PARTNERSHIP.replace(seating="fixed"))
    game = added(start, ("knock", 0, 10), ("knock", 1, 30), ("knock", 0, 40), ("knock", 1, 5))
    with refused("wrong_table", "another round"):
        gin.amend(game, 0, None)


def under_a_spade():
    return gin.add_tally(
        gin.new_game(gin.OKLAHOMA, names=["Ann", "Bob"]), "Bob", 3, 21, upcard="7s"
    )


@pytest.mark.parametrize(
    ("changed", "scores"),
    [
        ({}, (0, 36)),
        ({"defender_deadwood": 12}, (0, 18)),
        ({"knocker": "Ann"}, (36, 0)),
        ({"upcard": "7h"}, (0, 18)),
        ({"knocker_deadwood": 7, "defender_deadwood": 4}, (26, 0)),
    ],
)
def test_an_amended_tally_keeps_what_was_not_changed(changed, scores):
    assert gin.amend_tally(under_a_spade(), -1, **changed).scores == scores


def test_an_amended_tally_is_still_big_gin_and_later_ones_keep_their_upcards():
    game = gin.add_tally(gin.new_game(gin.MODERN), 0, 0, 10, big_gin=True)
    game = gin.amend_tally(gin.add_tally(game, 1, 3, 5, upcard="9h"), 0, defender_deadwood=1)
    assert (game.scores, [hand.upcard for hand in game.hands]) == ((32, 2), [None, gin.Card("9h")])


def test_an_amended_hand_keeps_its_upcard_unless_the_result_has_another():
    game = under_a_spade()
    assert gin.amend(game, 0, HandResult("knock", 0, 9)).hands[0].upcard == gin.Card("7s")
    assert gin.amend(game, 0, gin.tally(3, 12, upcard="7h")).hands[0].upcard == gin.Card("7h")
    with pytest.raises(gin.GinRummyError, match='scores 18" under 7s'):
        gin.amend(game, 0, gin.tally(3, 12))
    with pytest.raises(gin.GinRummyError, match='scores 18" under 7s'):
        gin.add_hand(game, gin.tally(3, 12), upcard="7s")
    with pytest.raises(gin.GinRummyError, match="scored under 7h, not 7s"):
        gin.add_hand(game, gin.tally(3, 12, upcard="7h"), upcard="7s")


def test_the_upcard_multiplies_the_boxes_that_a_written_result_leaves_to_the_rules():
    game, result = gin.new_game(gin.OKLAHOMA.replace(gin_boxes=2)), HandResult("gin", 0, 90)
    games = [gin.add_hand(game, result, upcard=upcard) for upcard in ("7s", "7h", None)]
    games.append(gin.amend(gin.add_tally(game, 0, 3, 21, upcard="7s"), 0, result))
    assert [game.pad[0].extra_boxes for game in games] == [4, 2, 2, 4]


class Hearts(gin.RuleSet):
    def score_showdown(self, result, upcard):
        return result.with_line("hearts", 7) if upcard and upcard.suit == "h" else result


def test_a_line_that_a_lost_upcard_may_have_earned_is_not_taken_for_the_user_s():
    written = records.loads(records.dumps(gin.tally(3, 21, Hearts(), upcard="7h")))
    with pytest.raises(gin.GinRummyError, match=r"upcard that was not kept.*use amend\(\)"):
        gin.amend_tally(gin.add_hand(gin.new_game(Hearts()), written), 0, upcard="7c")
    assert gin.amend_tally(gin.add_hand(gin.new_game(), written), 0, upcard="7c").scores == (25, 0)


def test_amend_tally_refuses_what_it_can_t_score():
    game = gin.new_game(gin.OKLAHOMA, seed=1)
    written = records.loads(records.dumps(gin.tally(3, 21, gin.OKLAHOMA, upcard="7s")))
    unknown = gin.add_hand(game, written)
    tie = reloaded(gin.add_hand(gin.new_game(gin.MODERN), gin.tally(0, 9, gin.MODERN).as_tie()))
    assert gin.amend_tally(tie, 0, defender_deadwood=5, big_gin=True).scores == (0, 0)
    for old, changed, why in [
        (unknown, {"defender_deadwood": 12}, "Name it, as in upcard="),
        (under_a_spade(), {"knocker_deadwood": 8}, "the limit is 7"),
        (under_a_spade(), {"upcart": "7h"}, 'Did you mean "upcard"'),
        (tie, {"defender_deadwood": 5}, "Pass big_gin="),
        (added(game, ("gin", 0, 40)), {}, "has no counts"),
        (gin.add_hand(game, finished(gin.deal_next(game))), {}, "was played"),
    ]:
        with pytest.raises(gin.GinRummyError, match=why):
            gin.amend_tally(old, 0, **changed)
    assert gin.amend_tally(unknown, 0, defender_deadwood=12, upcard="7s").scores == (18, 0)


def test_an_amended_knocker_must_have_sat_at_that_table():
    game = gin.add_tally(gin.new_game(gin.PARTNERSHIP), 0, 3, 21)
    with refused("wrong_table", r"player 2 \('Player 2'\) did not play.* 0 \('Player 0'\) or 1 "):
        gin.amend_tally(game, 0, knocker=2)


@pytest.mark.parametrize(("name", "why"), [("Ann", "0 or 2, since"), ("1", "'Ann' or 'Bob'")])
def test_a_knocker_s_name_must_be_one_player_s(name, why):
    with pytest.raises(gin.GinRummyError, match=why):
        gin.add_tally(gin.new_game(gin.THREE_PLAYER, names=["Ann", "Bob", "Ann"]), name, 3, 21)


def test_an_upcard_must_be_one_that_the_hand_can_have_had():
    game = gin.new_game(seed=1)
    hand = finished(gin.deal_next(game))
    assert gin.add_hand(game, hand).hands[0].upcard == hand.upcard
    with pytest.raises(gin.GinRummyError, match="was not played under"):
        gin.add_hand(game, hand, upcard=hand.deck[0])
    with pytest.raises(gin.GinRummyError, match="there is no upcard"):
        gin.add_hand(gin.new_game(gin.RuleSet(opening="extra_card")), gin.tally(3, 9), upcard="7s")


def test_a_correction_keeps_a_resignation_and_finds_its_winner_again():
    game = gin.new_game(gin.THREE_PLAYER, dealer=0)
    game = gin.add_tally(gin.add_tally(game, 1, 3, 21), 0, 3, 12)
    game = gin.resign(gin.sit_down(game), 2).game
    amended = gin.amend_tally(game, 1, defender_deadwood=30)
    assert (gin.settle(game).winner, gin.settle(amended).winner) == (1, 0)
    assert (amended.resigned, amended.abandoned) == (2, game.abandoned)


def test_a_correction_may_not_reopen_a_game_whose_last_round_was_abandoned():
    game = gin.new_game()
    abandoned = ((game.tables[0], gin.deal_next(game)),)
    with refused("game_over", "would go on"):
        gin.amend(attrs.evolve(added(game, ("gin", 0, 100)), abandoned=abandoned), 0, None)
