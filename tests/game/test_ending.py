import attrs
import pytest

import ginrummy as gin
from tests.helpers import added

THREE_GINS = added(gin.new_game(gin.MODERN), ("gin", 0, 30), ("gin", 0, 30), ("gin", 0, 35))
TWO_BOXES = added(gin.new_game(), ("knock", 0, 25), ("knock", 0, 30))
CUTTHROAT = gin.add_tally(gin.new_game(gin.CUTTHROAT, dealer=0), 0, 3, 24)


@pytest.mark.parametrize(
    ("game", "player", "balances"),
    [
        (THREE_GINS, 0, (-100, 100)),
        (THREE_GINS, 1, (365, -365)),
        (TWO_BOXES, 0, (-100, 100)),
        (TWO_BOXES, 1, (295, -295)),
        (gin.add_tally(gin.new_game(gin.THREE_PLAYER, dealer=2), 0, 3, 24), 0, (0, 0, 0)),
        (CUTTHROAT, 1, (2 * (146 + 100), -246, -246)),
    ],
)
def test_resigning_never_pays(game, player, balances):
    assert gin.settle(gin.resign(game, player)).balances == balances
    assert gin.resign(gin.sit_down(game), player) == gin.Sitting(gin.resign(game, player))


def test_a_last_line_takes_the_total_down_to_0():
    *_, last = gin.settle(gin.resign(TWO_BOXES, 0)).lines[0]
    assert (last, last.code) == (gin.Line("resigned", -95), "resigned")


def test_hollywood_s_closed_sheets_stand_and_the_last_game_is_forfeited_in_full():
    game = gin.new_game(gin.HOLLYWOOD.replace(last_game_multiplier=2))
    game = added(game, ("gin", 0, 60), ("gin", 0, 30), ("gin", 0, 20))
    assert [sheet.scores[0] for sheet in game.sheets] == [110, 50, 20]
    settlement = gin.settle(gin.resign(game, 0))
    assert (settlement.totals, settlement.winner) == ((110 + 200 + 60, 100 + 2 * 100), 1)


def test_an_end_by_agreement_has_no_shutout_and_keeps_a_sitting_s_hands():
    sitting = gin.sit_down(TWO_BOXES)
    sitting = gin.play(sitting, "pass", player=sitting.to_move[0])
    ended = gin.end_game(sitting, winner=0)
    assert (gin.settle(ended.game).totals, ended.hands) == ((195, 0), ())
    assert ended.game.abandoned == ((TWO_BOXES.tables[0], sitting.hands[0]),)
    assert gin.settle(gin.end_game(CUTTHROAT, winner=0)).balances == (292, -146, -146)


def test_a_correction_keeps_a_forfeit():
    amended = gin.amend(gin.resign(TWO_BOXES, 1), 0, gin.HandResult("knock", 0, 5))
    assert gin.settle(amended).totals == (275, 0)


def test_a_correction_does_not_add_a_forfeit_to_a_stored_resignation():
    stored = attrs.evolve(gin.end_game(TWO_BOXES, winner=1), resigned=0)
    amended = gin.amend(stored, 0, gin.HandResult("knock", 0, 5))
    assert (gin.settle(amended).totals, amended.resigned) == ((35 + 40, 100), 0)
