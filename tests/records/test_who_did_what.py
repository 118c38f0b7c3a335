"""Under changed rules, a hand keeps its players and their cards, or the record is refused."""

import pytest

import ginrummy as gin
from ginrummy import records, rummy

pytestmark = pytest.mark.filterwarnings("error")
each_format = pytest.mark.parametrize("version", [2, 3, 4])
either_way = pytest.mark.parametrize("rescore", [False, True])


def club(**methods):
    """Make one version of a club's class. Every version has the same name."""
    return type("Club", (gin.RuleSet,), methods)


TIES = club(score_showdown=lambda self, result, upcard: result.as_tie())
TIPS = club(score_showdown=lambda self, result, upcard: result.with_line("tip", 500))
DEAL_STAYS = club(dealer_after=lambda self, game: game.dealer)


def played(hands, moves=1, **options):
    """Play hands in which the first knock is made, and start another. The deal changes hands."""
    rules = club()(**{"knock_limit": 100, "target": 400, "next_dealer": "alternate"} | options)
    sitting = gin.sit_down(gin.new_game(rules, seed=1, dealer=0))
    while len(sitting.game.hands) < hands or len(sitting.hands[0].history) < moves:
        move = gin.legal_actions(sitting.hands[0])[-1]
        sitting = gin.play(sitting, move, player=sitting.to_move[0])
    return sitting


def stored(value, version=4):
    """Write a record without the keys that later formats added."""
    data = records.to_dict(value) | {"version": version}
    hands = data["hands"] + data.get("in_play", [])
    later = {3: "sides resigned abandoned players dealer dealt limit_card upcard"}
    later |= {2: "score scores totals", 4: "replaced sheets forfeit"}
    for part in data, data["ended_early"] or {}, *hands:
        for key in " ".join(keys for n, keys in later.items() if n > version).split():
            part.pop(key, None)
    return data


def refused(data, rules_class, why, rescore=True):
    with pytest.raises(gin.RecordError, match=why) as caught:
        records.from_dict(data, rules_class=rules_class, rescore=rescore)
    return caught.value.details


@each_format
@pytest.mark.parametrize("later", [TIES, DEAL_STAYS])
def test_a_hand_that_would_get_another_dealer_is_refused_by_its_number(version, later):
    details = refused(stored(played(2).game, version), later, "hand 2: .*as it was played")
    assert details["hand_number"] == 2


@each_format
def test_new_scores_may_not_swap_the_cards_of_a_hand_in_play(version):
    refused(stored(played(1), version), TIES, "hand 1 in play: .*as it was played")


@either_way
def test_another_dealer_may_not_swap_the_cards_of_a_hand_in_play(rescore):
    why = "in play: the record has .*'Player 1' moving second, but .*'Player 0' moving second"
    refused(stored(played(1)), DEAL_STAYS, why, rescore)


def test_a_refusal_tells_players_with_one_name_apart():
    data = stored(played(1)) | {"names": ["bot", "bot"]}
    refused(data, DEAL_STAYS, "with player 1 moving second, but .* with player 0 moving second")


@each_format
def test_a_tally_may_not_go_to_other_players(version):
    game = gin.new_game(club()(players=3), dealer=0)
    game = gin.add_tally(gin.add_tally(game, 1, 3, 21), 0, 3, 12)
    refused(stored(game, version), DEAL_STAYS, "as it was played")


def test_a_tally_gets_another_dealer_only_with_rescore():
    game = gin.new_game(club()(), dealer=0)
    data = stored(gin.add_tally(gin.add_tally(game, 0, 3, 21), 1, 3, 12))
    assert refused(data, DEAL_STAYS, "hand 2: the dealer changed", False)["argument"] == "rescore"
    assert records.from_dict(data, rules_class=DEAL_STAYS, rescore=True).scores == (18, 9)


@either_way
@pytest.mark.parametrize(
    ("change", "key"), [({"hand_size": 7}, "dealt"), ({"limit_from": "second_pack"}, "limit_card")]
)
def test_changed_options_may_not_deal_other_cards_from_the_same_deck(change, key, rescore):
    data = stored(played(0, moves=0))
    data["rules"] |= change
    refused(data, club(), f"hand 1 in play: {key} is ", rescore)


def test_the_same_holds_for_a_hand_alone_and_for_basic_rummy():
    for hand in gin.deal(seed=1), rummy.deal(seed=1):
        data = records.to_dict(hand)
        data["rules"]["hand_size"] = 8
        refused(data, gin.RuleSet, "dealt is ")


def test_starting_scores_may_not_go_to_other_players():
    later = club(group_players=lambda self: [[1], [0]])
    refused(stored(gin.new_game(club()(), scores=[90, 0])), later, "its sides are")


@each_format
def test_new_scores_that_keep_the_seats_are_accepted(version):
    old, later = played(2), club(score_showdown=lambda self, x, upcard: x.with_line("tip", 1))
    new = records.from_dict(stored(old, version), rules_class=later, rescore=True)
    assert sum(new.game.scores) == sum(old.game.scores) + 2
    assert new.hands[0].hands == old.hands[0].hands


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_sitting_that_new_scores_finish_opens_and_keeps_its_hand_in_play(version):
    old = played(1)
    new = records.from_dict(stored(old, version), rules_class=TIPS, rescore=True)
    assert (new.is_over, new.hands, new.game.ended_early) == (True, (), False)
    ((table, hand),) = new.game.abandoned
    assert (table, hand.hands) == (old.game.tables[0], old.hands[0].hands)
    assert records.loads(records.dumps(new), rules_class=TIPS).game.abandoned == ((table, hand),)
    refused(stored(new), club(), "abandoned, but by these rules the game would go on")
    with pytest.raises(gin.IllegalActionError, match="would go on"):
        gin.amend(new.game, 0, gin.HandResult("cancelled"))


@each_format
def test_a_resigned_game_that_new_scores_finish_opens_as_won_on_points(version):
    old = played(1)
    winner = old.game.last_winner
    data = stored(gin.resign(old, winner).game, version)
    new = records.from_dict(data, rules_class=TIPS, rescore=True)
    assert (gin.settle(new).winner, new.ended_early, new.resigned) == (winner, False, None)
    assert len(new.abandoned) == (version >= 3)


def test_an_early_end_is_not_lost_unnoticed_even_if_the_totals_stay():
    rules = gin.RuleSet(shutout="none")
    data = stored(gin.end_game(gin.add_tally(gin.new_game(rules), 0, 3, 21), winner=0))
    data["rules"]["target"] = 10
    assert refused(data, gin.RuleSet, "the early end changed", False)["argument"] == "rescore"


def test_a_sitting_of_basic_rummy_that_a_new_target_finishes_opens():
    game = rummy.add_hand(rummy.new_game(), rummy.HandResult("out", 0, 60))
    data = records.to_dict(gin.Sitting(game, [rummy.deal_next(game)]))
    data["rules"]["target"] = 50
    assert records.from_dict(data, rescore=True).game.winner == 0


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_rescore_does_not_ask_the_rules_to_seat_a_game_that_is_over(version):
    def dealer_after(self, game):
        raise AssertionError("a method may count on the game being open")

    game = gin.new_game(club(dealer_after=dealer_after)())
    for over in gin.end_game(game), gin.add_hand(game, gin.HandResult("gin", 0, 120)):
        for value in over, gin.sit_down(over):
            data = stored(value, version)
            assert records.from_dict(data, rules_class=type(game.rules), rescore=True) == value


@either_way
@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_an_early_end_may_not_drop_a_hand_whose_round_now_has_more_tables(version, rescore):
    one_table = club(tables_for=lambda self, game: [gin.Table(0, (0, 1), 0)])
    game = gin.add_tally(gin.new_game(one_table(players=4), dealer=0), 0, 3, 21)
    details = refused(stored(gin.end_game(game), version), club(), "hand 1: .*drop", rescore)
    assert details == {"hand_number": 1}


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_game_that_now_ends_sooner_says_whether_rescore_would_open_it(version):
    at_its_last_hand, before_it = stored(played(1), version), stored(played(2).game, version)
    for data in at_its_last_hand, before_it:
        data["rules"]["target"] = 1
    assert refused(at_its_last_hand, club(), "totals changed", False)["argument"] == "rescore"
    assert refused(before_it, club(), "over before this hand", False) == {"hand_number": 2}
