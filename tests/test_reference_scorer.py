"""The reference scorer gives the worked answers, so the state machine may trust it."""

import ginrummy as gin
from tests import reference_scorer as scorer
from tests.helpers import each_case


def written(rules, outcome, winner, points):
    return scorer.Result(outcome, winner, points, scorer.extra_boxes(rules, outcome))


@each_case("showdowns")
def test_it_scores_the_worked_showdowns(case):
    rules, big_gin = gin.RuleSet(**case["rules"]), len(case["knocker"].split()) == 11
    result = scorer.showdown(rules, 0, *case["deadwood"], big_gin=big_gin, upcard=case["upcard"])
    assert (result.outcome, result.points) == (case["outcome"], case["points"])


@each_case("games")
def test_it_scores_the_worked_games(case):
    game = scorer.Game(gin.RuleSet(**case["rules"]), 0, case["scores"])
    for hand in case["hands"]:
        assert not game.is_over()
        game.rounds.append([((0, 1), written(game.rules, *hand))])
    assert (game.is_over(), game.winner(), game.totals()) == (True, case["winner"], case["totals"])


@each_case("tables")
def test_it_seats_and_scores_the_worked_games_of_more_players(case):
    game = scorer.Game(gin.RuleSet(**case["rules"]), case["dealer"])
    for tables in case["rounds"]:
        assert game.tables() == [(tuple(table["players"]), table["dealer"]) for table in tables]
        game.rounds.append([(t["players"], written(game.rules, *t["result"])) for t in tables])
    assert game.is_over()
    assert [sheet.scores for sheet in game.sheets()] == case["sheets"]
    assert (game.totals(), game.balances()) == (case["totals"], case["balances"])
