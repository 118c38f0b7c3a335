import contextlib
import json
import multiprocessing
import pickle
import random
import sys
import types
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest import mock

import pytest

import ginrummy as gin
from ginrummy import analysis, arena
from ginrummy._search.search import Search
from ginrummy.analysis import _review
from ginrummy.bots import expert_bot, greedy_bot, level
from tests.bots.positions import blocking
from tests.bots.test_legality import EDGES
from tests.helpers import play, refused

HANDS = ["5h 6h 9c Tc Jc Kc Kd Ks 2d Qd", "2c 3c 4c 8h 9h Qs Qh As Ad 6s"]
TURNS = _review._turns
KNOCKED = play(gin.arrange_deal(HANDS, upcard="7h", seed=1), "draw discard", "knock Qd")


def last_knock(move, **options):
    """Review a knock in the position where knocking with 9h wins 67."""
    state = play(gin.sample_state(blocking(**options), random.Random(1)), move, "layoff")
    view = gin.view(state, 0)
    with mock.patch.object(_review, "_turns", lambda *hand: list(TURNS(*hand))[-2:]):  # For speed.
        return analysis.review(view, samples=25, seed=1).decisions[-1]


def game_of(rules, hands, **options):
    game = gin.new_game(rules, seed=1, **options)
    for _ in range(hands):
        game = gin.add_hand(game, arena.play_hand(gin.deal_next(game), [greedy_bot] * 2, seed=1))
    return game


@pytest.mark.parametrize(
    ("move", "loss"), [("layoff", 0), ("layoff 8h", 9), ("layoff none melds none", 8 + 9 + 9)]
)
def test_a_poor_lay_offs_loss_is_exact(move, loss):
    last = analysis.review(play(KNOCKED, move), samples=2).decisions[-1]
    assert (last.player, last.loss, last.error, last.is_mistake) == (1, loss, 0, loss > 0)
    assert last.best == play(KNOCKED, "layoff").history[-1]


def test_the_best_move_loses_nothing():
    decision = last_knock("knock 9h")
    assert (decision.best, decision.loss, decision.is_mistake) == (decision.played, 0, False)


def test_a_knock_that_allows_lay_offs_is_a_mistake():
    decision = last_knock("knock 7c")
    assert (str(decision.best), decision.is_mistake) == ("knock 9h", True)
    assert decision.loss == pytest.approx(67 - 48, abs=1)


def test_a_knock_is_judged_by_the_melds_that_were_shown():
    decision = last_knock("knock 9h melds Kc Kd Ks / Qc Qd Qs", rules=gin.RuleSet(knock_limit=30))
    assert decision.loss == pytest.approx(21, abs=1)


def test_it_sees_only_what_the_player_saw():
    def first_decisions(theirs):
        state = gin.arrange_deal([HANDS[0], theirs], upcard="7h", seed=1)
        state = play(state, "draw discard", "knock Qd", "layoff")
        return analysis.review(state, samples=25, seed=1).decisions[:2]

    assert first_decisions(HANDS[1]) == first_decisions("Ac Ad As 2c 3c 4c 5c 6s 7s 8s")


def test_a_beginner_errs_more_than_the_expert_and_only_sure_and_large_losses_are_mistakes():
    hands = [arena.play_hand(gin.deal(seed=n), [level(1), expert_bot], seed=1) for n in range(3)]
    decisions = [d for h in hands for d in analysis.review(h, samples=10, seed=1).decisions]
    mistakes = [d for d in decisions if d.is_mistake]
    assert sum(d.player == 0 for d in mistakes) > len(mistakes) / 2
    assert all(d.loss >= max(2.5, 3 * d.error) for d in mistakes)
    assert {d.is_mistake for d in decisions if d.loss} == {False, True}


def test_a_move_that_only_seemed_better_is_cleared_by_fresh_samples(monkeypatch):
    def lucky(search, moves, samples, rng):
        worst = search.candidates[-1]
        asked.append(worst.move)
        worst.lead = 99
        return [worst, *moves]

    asked = []
    monkeypatch.setattr(Search, "run", lucky)
    monkeypatch.setattr(Search, "close_calls", lambda search: search.candidates)
    decision = analysis.review(gin.view(KNOCKED, 0), samples=25, seed=1).decisions[0]
    assert (decision.best, decision.loss, decision.is_mistake) == (decision.played, 0, False)
    assert asked[0] == gin.Pass()


def test_a_view_gets_its_seats_part_of_the_hands_review():
    hand = play(KNOCKED, "layoff 8h")
    whole = analysis.review(hand, samples=5, seed=1).decisions
    for state, seat in (KNOCKED, 0), (hand, 0), (hand, 1):
        own = analysis.review(gin.view(state, seat), samples=5, seed=1).decisions
        assert own == tuple(d for d in whole if d.player == seat)


def test_a_sitting_is_reviewed_without_its_hand_in_play():
    sitting = gin.sit_down(game_of(gin.RuleSet(knock_limit=50, target=500), 1))
    moved = gin.Sitting(sitting.game, [gin.pass_turn(sitting.hands[0])])
    review = analysis.review(moved, samples=2, seed=1)
    assert review == analysis.review(sitting.game, samples=2, seed=1)


def test_a_listed_mistake_shows_the_table_and_a_reason():
    state = play(gin.arrange_deal(HANDS, upcard="7h", seed=1), "pass")
    text = str(analysis.review(gin.view(state, 0), samples=50, seed=1))
    assert "table   7h on the pile, the opponent took nothing, stock 31\n" in text
    assert "why     It makes 5h 6h 7h, cuts the deadwood from 23 to 2 and lets you knock." in text


def test_decisions_name_the_player_the_hand_and_the_move():
    game = gin.add_hand(game_of(gin.THREE_PLAYER.replace(target=500), 2), gin.tally(3, 9))
    review = analysis.review(game, samples=2, seed=1)
    assert {d.player for d in review.decisions} == {0, 1, 2}
    for d in review.decisions:
        hand = game.hands[d.hand]
        assert (hand.state.history[d.move], hand.table.players[d.view.seat]) == (d.played, d.player)
        assert len(d.view.legal_actions) > 1 or d.view.phase == "layoff"


def test_a_player_who_sat_out_has_no_mean_loss():
    review = analysis.review(game_of(gin.THREE_PLAYER, 1, dealer=0), samples=2)
    assert review.mean_loss[0] is None
    assert str(review).splitlines()[1].split() == ["Player", "0", "0", "0", "-"]


@pytest.mark.parametrize("rules", EDGES, ids=repr)
def test_it_works_under_odd_rules(rules):
    hand = arena.play_hand(gin.deal(rules.replace(max_turns=6), seed=1), [greedy_bot] * 2, seed=1)
    decisions = analysis.review(hand, samples=2, seed=1).decisions
    assert decisions
    assert all(d.loss >= 0 and d.best.as_listed() in d.view.legal_actions for d in decisions)


@contextlib.contextmanager
def only_submit(workers):
    """Like Dask's client, this is no Executor, but release 0.2.0 took it."""
    with ThreadPoolExecutor(workers) as pool:
        yield types.SimpleNamespace(submit=pool.submit)


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor, only_submit])
def test_any_executor_gives_the_same_review_and_progress_counts_decisions(pool):
    game, calls = game_of(gin.EAAI, 1), []
    alone = analysis.review(game, samples=5, seed=1)
    with pool(2) as executor:
        shared = analysis.review(
            game, samples=5, seed=1, executor=executor, progress=lambda *call: calls.append(call)
        )
    assert shared == alone == pickle.loads(pickle.dumps(alone))
    total = len(alone.decisions)
    assert calls == [(done, total) for done in range(1, total + 1)]


def test_a_process_pool_refuses_rules_that_it_cannot_send():
    class Local(gin.RuleSet): ...

    with ProcessPoolExecutor(1) as pool, pytest.raises(gin.GinRummyError, match="top level"):
        analysis.review(game_of(Local(), 1), executor=pool)


def test_rules_that_the_workers_cannot_import_are_refused(monkeypatch):
    notebook = types.ModuleType("notebook_cell")
    monkeypatch.setitem(sys.modules, "notebook_cell", notebook)
    exec("import ginrummy\nclass Club(ginrummy.RuleSet): ...", vars(notebook))
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        pytest.raises(gin.GinRummyError, match="can't load the rules .*notebook_cell"),
    ):
        analysis.review(game_of(notebook.Club(), 1), executor=pool)


def test_the_report_shows_the_worst_moves_and_keeps_names_as_text():
    game = gin.new_game(seed=1, names=["<b>Ann</b>\x1b[2J", "Bo"])
    hand = arena.play_hand(gin.deal_next(game), [level(1), greedy_bot], seed=1)
    hand = gin.apply(_before_last_move(hand), "layoff none melds none")
    review = analysis.review(gin.add_hand(game, hand), samples=5, seed=1)
    worst, text, page = review.mistakes[0], str(review), review._repr_html_()
    assert worst.loss == max(d.loss for d in review.mistakes)
    assert f"played  {worst.played}\n    better  {worst.best}" in text
    assert f"<td>{worst.best}</td>" in page
    assert "\x1b" not in text + page
    assert "<b>" not in page
    data = json.loads(json.dumps(review.to_dict(), allow_nan=False))
    assert [gin.parse_action(d["played"]) for d in data["decisions"]] == [
        d.played for d in review.decisions
    ]


def _before_last_move(hand):
    return play(gin.deal(hand.rules, deck=hand.deck, dealer=hand.dealer), *hand.history[:-1])


def test_what_cannot_be_reviewed_is_refused():
    with refused("hand_not_over"):
        analysis.review(KNOCKED)
    with pytest.raises(gin.GinRummyError, match="no finished hand with moves"):
        analysis.review(gin.add_hand(gin.new_game(), gin.tally(3, 9)))
    with pytest.raises(gin.GinRummyError, match="played must be"):
        analysis.review(gin.score(play(KNOCKED, "layoff")))


@pytest.mark.parametrize("wrong", [{"samples": 0}, {"seed": 1.5}, {"executor": 2}, {"progress": 1}])
def test_wrong_arguments_are_refused(wrong):
    with pytest.raises(gin.GinRummyError, match=f"{min(wrong)} must be"):
        analysis.review(play(KNOCKED, "layoff"), **wrong)


def test_points_given_up_to_win_the_game_are_no_mistake():
    def knock(scores):
        deck = gin.arrange_deal(HANDS, upcard="7h", seed=1).deck
        state = gin.deal(gin.RuleSet(gin_bonus=300, target=1000), deck=deck, scores=scores)
        state = play(state, "draw discard", "knock Qd", "layoff")
        return analysis.review(state, seed=1).decisions[1]

    assert knock((0, 0)).is_mistake
    assert knock((999, 999)).loss == 0


class OneHandOnly(gin.RuleSet):
    def veto(self, view, action):
        is_their_pass = view.seat == 0 and action == gin.Pass()
        return "take it." if is_their_pass and str(view.hand) != THEIRS else None


THEIRS = "Ac 3c 5d 7d 9d Jh Kh 2s 4s 6s"


def test_a_veto_that_allows_almost_no_deal_is_left_out_and_the_review_still_prints():
    hands = [THEIRS, "4c 5c 6c 9c 9h 9s Tc Jc 2d Kd"]
    state = gin.arrange_deal(hands, upcard="Qc", rules=OneHandOnly(max_turns=1), seed=1)
    for move in "pass", "draw discard", "discard 9h":
        state = gin.apply(state, move)
    review = analysis.review(state, samples=20, seed=1)
    assert review.left_out[0].startswith("The house rules were left out")
    assert "knock, discarding Kd" in str(review)


def test_a_veto_is_left_out_if_the_deals_that_it_allows_run_out(monkeypatch):
    view = gin.view(gin.deal(OneHandOnly(), seed=1, dealer=0), 1)
    states = [gin.sample_state(view, random.Random(1))]

    def likely_state(view, rng):
        if not states:
            raise gin.GinRummyError("no deal.")
        return states.pop()

    monkeypatch.setattr("ginrummy._search.playout.likely_state", likely_state)
    assert analysis.evaluate(view, seed=1).left_out[0].startswith("The house rules were left out")
