import json

import pytest

import ginrummy as gin
from ginrummy import analysis, records
from tests.helpers import play

GIN = "Ac 2c 3c 9d 9h 9s Td Jd Qd Kh"
LINE = "4h 5h 9c 9d Jc Qc 2s 2d 7s Kh; discards Tc 3h 8d; opponent 9s"
DEALT = "3c 4c 5c 9d 9h Jh Qh Kd 6s 2d"
FEW = "--samples", 10


def test_advice_says_what_the_best_move_does_and_is_the_same_each_time(run):
    said = run("advise", LINE, *FEW)
    assert "Best: draw from the stock." in (said.words)
    assert said.out == run("advise", LINE, *FEW).out != run("advise", LINE, *FEW, "--seed", 1).out


def test_a_hand_and_its_moves_get_the_advice_of_the_real_view(run):
    state = gin.arrange_deal([DEALT, "Ts"], upcard="8s", stock="Th", dealer=0, scores=(9, 70))
    view = gin.view(play(state, "draw discard", "discard Ts", "draw stock"), 0)
    moves = "draw discard, discard Ts, draw stock Th"
    told = DEALT, "--moves", moves, "--upcard", "8s", "--as-dealer", "--scores", 9, 70, *FEW
    report = json.loads(run("advise", *told, "--json").out)
    assert [(row["move"], row["behind"], row["win_chance"]) for row in report["moves"]] == [
        (str(move), e.behind, e.win_chance)
        for move, e in analysis.evaluate(view, samples=10, seed=0).items()
    ]
    rows = [line for line in run("advise", *told).out.splitlines() if line.startswith("  discard")]
    assert len({row.index("%") for row in rows}) == 1  # The wider 10♥ keeps the columns.


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ([DEALT], "needs a top discard"),
        ([LINE, "--upcard", "8s"], "--upcard goes with --moves"),
        ([DEALT, "--moves", "pass"], "In this command, that is --upcard"),
        ([DEALT, "--moves", "pass", "--upcard", "8s"], "Add the opponent's moves"),
        ([GIN, "--moves", "draw discard, knock Kh", "--upcard", "4c"], "Leave out the last move"),
        ([LINE, "--rules", "oklahoma"], '"limit 7s"'),
    ],
)
def test_what_cannot_be_advised_on_is_refused(refusal, arguments, why):
    assert why in refusal("advise", *arguments)


def test_a_review_of_one_player_has_symbols_for_cards_but_not_for_names(run, refusal):
    game = gin.new_game(gin.RuleSet(knock_limit=100), seed=1, names=["Ah", "As"])
    hand = gin.deal_next(game)
    hand = gin.draw(hand, "discard")
    hand = play(hand, gin.legal_actions(hand)[-1], "layoff none melds none")
    records.dump(gin.add_hand(game, hand), "game.json")
    name, other = (
        game.names[game.tables[0].players[seat]] for seat in (hand.knocker, 1 - hand.knocker)
    )
    said = run("review", "game.json", "--player", name).out
    assert f"{name} lost" in said
    assert other not in said
    assert all(card.symbol in said for card in hand.hands[hand.knocker])
    assert "Choose 0 ('Ah') or 1 ('As')" in refusal("review", "game.json", "--player", "Bo")
