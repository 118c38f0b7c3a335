"""What a club meets when its rules change after games are saved."""

import attrs
import pytest

import ginrummy as gin
from ginrummy import records


def club(tip):
    """Make a class that is always called Club, with a bonus that is no field."""

    class Club(gin.RuleSet):
        def score_showdown(self, result, upcard):
            return result.with_line("tip", tip)

    return Club


def saved_sitting(rules, hands):
    """Save a game in which each hand ends with the first knock that can be made."""
    sitting = gin.sit_down(gin.new_game(rules, seed=1))
    while len(sitting.game.hands) < hands:
        move = gin.legal_actions(sitting.hands[0])[-1]
        sitting = gin.play(sitting, move, player=sitting.to_move[0])
    return records.dumps(sitting)


def test_a_sitting_that_new_scores_open_again_has_a_player_to_move():
    saved = saved_sitting(club(500)(knock_limit=100, target=500), hands=1)
    sitting = records.loads(saved, rules_class=club(0), rescore=True)
    assert (sitting.is_over, len(sitting.to_move)) == (False, 1)


def test_new_scores_that_end_a_game_too_soon_are_named_as_the_cause():
    saved = saved_sitting(club(0)(knock_limit=100, target=500), hands=2)
    with pytest.raises(gin.RecordError, match="hand 2: with the new scores, the game is over"):
        records.loads(saved, rules_class=club(500), rescore=True)


def test_a_stored_field_that_the_class_has_lost_points_to_from_stored():
    old = attrs.make_class(
        "Club", {"fee": attrs.field(default=1, type=int)}, (gin.RuleSet,), frozen=True, kw_only=True
    )
    with pytest.raises(gin.GinRummyError, match=r'no option "fee".*override Club\.from_stored'):
        records.loads(records.dumps(gin.deal(old())), rules_class=club(0))


def test_each_load_asks_a_subclass_again():
    rules_class = club(0)
    saved = saved_sitting(rules_class(knock_limit=100, target=500), hands=1)
    rules_class.score_showdown = club(1).score_showdown
    with pytest.raises(gin.RecordError, match="the score changed"):
        records.loads(saved, rules_class=rules_class)


@pytest.mark.parametrize("kind", ["hand", "sitting", "game"])
def test_a_hand_that_its_rules_would_now_score_otherwise_is_not_saved(kind):
    rules_class = club(0)
    game = gin.new_game(rules_class(knock_limit=100, target=500), seed=1)
    hand = gin.deal_next(game)
    while not hand.is_over:
        hand = gin.apply(hand, gin.legal_actions(hand)[-1])
    values = {"hand": hand, "sitting": gin.Sitting(game, [hand]), "game": gin.add_hand(game, hand)}
    rules_class.score_showdown = club(1).score_showdown
    with pytest.raises(gin.RecordError, match=r"would load as a different one.*not pure\.$"):
        records.dumps(values[kind])


def test_a_hand_that_was_just_loaded_is_played_again_under_other_options():
    hands = "5h 6h 7h 9c Tc Jc Kc Kd Ks 2d", "2h 3h 4h 8h 9h Qs Qd Ad As 6s"
    hand = gin.pass_turn(gin.pass_turn(gin.arrange_deal(hands, upcard="4s", stock="Jd")))
    data = records.to_dict(gin.layoff(gin.knock(gin.draw(hand, "stock"), "Jd")))
    doubled = data | {"rules": data["rules"] | {"spade_multiplier": 2}}
    assert records.from_dict(data).result.points == 28 - 2
    assert records.from_dict(doubled, rescore=True).result.points == 2 * (28 - 2)
    assert records.from_dict(data | {"scores": [5, 6]}).scores == (5, 6)
