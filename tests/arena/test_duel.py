import functools
import math
import multiprocessing
import random
import sys
import types
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import attrs
import pytest

import ginrummy as gin
from ginrummy import arena, records
from ginrummy.bots import SearchBot, expert_bot, greedy_bot
from tests.arena.players import careless, checkpointed, crasher, quitter, staller


@attrs.frozen(kw_only=True)
class Neighbours(gin.RuleSet):
    def group_players(self):
        return (2, 3), (0, 1)


SHORT = gin.EAAI.replace(target=30)
TWO_SIDES = {
    "standard": gin.STANDARD,
    "hollywood": gin.HOLLYWOOD,
    "partnership": gin.PARTNERSHIP,
    "twelve": gin.RuleSet(players=12),
    "six_fixed": gin.RuleSet(players=6, seating="fixed"),
    "chouette_of_five": gin.CHOUETTE.replace(players=5),
    "house_sides": Neighbours(players=4),
}
two_sides = pytest.mark.parametrize("rules", TWO_SIDES.values(), ids=TWO_SIDES)


@pytest.fixture(scope="module")
def dask_client():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def spawned_pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        yield request.getfixturevalue("dask_client").get_executor()
    elif request.param == "processes":
        yield request.getfixturevalue("spawned_pool")
    else:
        with ThreadPoolExecutor(3) as pool:
            yield pool


def result_of(pairs):
    return arena.DuelResult(names=("a", "b"), seed=0, pairs=pairs, points=(0, 0), endings=())


@pytest.mark.parametrize(
    ("a", "b", "games"), [(careless, greedy_bot, 30), (SearchBot(samples=5), expert_bot, 4)]
)
def test_the_result_is_the_same_on_any_executor(executor, a, b, games):
    here = arena.duel(a, b, SHORT, games=games, seed=1)
    there = arena.duel(a, b, SHORT, games=games, seed=1, executor=executor)
    assert (there, there.results) == (here, here.results)


def test_a_fault_comes_back_from_any_executor_with_its_record(executor):
    faults = []
    for where in (None, executor):
        with pytest.raises(arena.BotError) as caught:
            arena.duel(crasher, greedy_bot, SHORT, games=8, seed=1, executor=where)
        faults.append((str(caught.value), caught.value.seed, records.loads(caught.value.record)))
    assert faults[0] == faults[1]


def test_a_process_pool_refuses_a_bot_that_it_cannot_send():
    with ProcessPoolExecutor(1) as pool, pytest.raises(gin.GinRummyError, match="top level"):
        arena.duel(lambda view, rng: None, greedy_bot, games=2, executor=pool)


def test_a_bot_that_the_workers_cannot_import_is_refused_and_the_pool_lives_on(
    spawned_pool, monkeypatch
):
    notebook = types.ModuleType("notebook_cell")
    exec("def bot(view, rng): return view.legal_actions[0]", vars(notebook))
    monkeypatch.setitem(sys.modules, "notebook_cell", notebook)
    with pytest.raises(gin.GinRummyError, match="can't load .*notebook_cell.* import") as caught:
        arena.duel(notebook.bot, greedy_bot, games=2, executor=spawned_pool)
    assert caught.value.details == {"argument": "executor"}
    assert arena.duel(greedy_bot, greedy_bot, SHORT, games=2, executor=spawned_pool).games == 2


def test_a_bot_that_exits_is_a_bot_error_on_any_executor(executor):
    with pytest.raises(arena.BotError, match="quitter, in seat ., raised SystemExit"):
        arena.duel(quitter, greedy_bot, games=2, executor=executor)


def test_dask_does_not_reuse_an_earlier_duels_games(dask_client, tmp_path, monkeypatch):
    # Dask forgets a result a moment after its future is dropped. Keeping them removes the race.
    kept, submit = [], dask_client.submit

    def submit_and_keep(*arguments, **keywords):
        kept.append(submit(*arguments, **keywords))
        return kept[-1]

    monkeypatch.setattr(dask_client, "submit", submit_and_keep)
    bot, win_rates = functools.partial(checkpointed, tmp_path / "weights"), []
    for weights in "staller", "greedy":
        (tmp_path / "weights").write_text(weights)
        executor = dask_client.get_executor()
        result = arena.duel(bot, greedy_bot, SHORT, games=2, seed=1, executor=executor)
        win_rates.append(result.win_rate)
    assert win_rates == [0, 0.5]


def test_each_deal_is_played_from_both_seats():
    dealt = {"a": [], "b": []}

    def spy(name):
        def bot(view, rng):
            if not any(event.seat == view.seat for event in view.history):
                dealt[name].append((view.seat, view.hand))
            return careless(view, rng) if name == "a" else greedy_bot(view, rng)

        return bot

    arena.duel(spy("a"), spy("b"), gin.EAAI.replace(target=1), games=10, seed=1)
    assert set(dealt["a"]) == set(dealt["b"])
    assert len(set(dealt["a"])) >= 10


@two_sides
def test_a_bot_splits_every_pair_with_itself(rules):
    result = arena.duel(careless, careless, rules, games=4, seed=1)
    assert (result.pairs, result.win_rate, result.points_per_hand) == ((0, 2, 0), 0.5, 0)


def test_changing_sides_mirrors_the_result():
    one = arena.duel(careless, greedy_bot, SHORT, games=40, seed=1)
    other = arena.duel(greedy_bot, careless, SHORT, games=40, seed=1)
    assert (one.pairs, one.points) == (other.pairs[::-1], other.points[::-1])
    assert one.interval == pytest.approx([1 - end for end in other.interval[::-1]])


@two_sides
def test_wins_and_points_go_to_the_bot_that_made_them(rules):
    result = arena.duel(staller, greedy_bot, rules, games=4, seed=1)
    assert (result.names, result.games, result.win_rate) == (("staller", "greedy_bot"), 4, 0)
    assert result.points[1] >= 4 * rules.target > 10 * result.points[0]
    assert sum(result.outcomes.values()) == pytest.approx(1)


def test_the_report_works_its_figures_out_from_the_counts():
    knock, gin_, cancelled = gin.Outcome.KNOCK, gin.Outcome.GIN, gin.Outcome.CANCELLED
    endings = ((0, knock, 20), (0, gin_, 10), (1, knock, 15), (None, cancelled, 5))
    result = arena.DuelResult(
        names=("a", "b"), seed=0, pairs=(1, 3, 4), points=(700, 200), endings=endings
    )
    assert (result.outcomes["knock"], result.outcomes["tie"]) == (0.7, 0)
    # With the two added pairs, 5 of 10 are won and 2 lost: 0.3 +- 1.96 sqrt((0.7 - 0.09) / 10).
    assert str(result).splitlines() == [
        "a won 68.8% of 16 games against b (95% interval 40.8% to 89.2%),",
        "at +10.0 points a hand over 50 hands.",
        "Hands won by      a      b  nobody",
        "  knock       40.0%  30.0%       -",
        "  gin         20.0%      -       -",
        "  cancelled       -      -   10.0%",
    ]


@pytest.mark.parametrize("count", [5, 20, 100])
@pytest.mark.parametrize(
    "chances", [(0.25, 0.5, 0.25), (0.05, 0.9, 0.05), (0.03, 0.3, 0.67), (0.45, 0.1, 0.45)]
)
def test_the_interval_covers_the_true_rate_about_95_times_in_100(count, chances):
    rate, covered = chances[1] / 2 + chances[2], 0
    for lost in range(count + 1):
        for split in range(count + 1 - lost):
            pairs = lost, split, count - lost - split
            low, high = result_of(pairs).interval
            ways = math.comb(count, lost) * math.comb(count - lost, split)
            covered += (low <= rate <= high) * ways * math.prod(map(pow, chances, pairs))
    assert covered > 0.92
    assert count < 100 or covered < 0.975


def test_the_interval_is_narrower_when_the_deals_decide_the_games():
    assert result_of((5, 90, 5)).interval[0] > 0.46 > 0.41 > result_of((45, 10, 45)).interval[0]


def test_each_games_result_can_be_played_again():
    result = arena.duel(careless, greedy_bot, SHORT, games=12, seed=1)
    assert [game.side for game in result.results] == [0, 1] * 6
    assert {game.winner for game in result.results} == {0, 1}
    for game in result.results:
        order = -1 if game.side else 1
        again = arena.play_game(SHORT, [careless, greedy_bot][::order], seed=game.seed)
        settlement = gin.settle(again)
        assert result.names[game.winner] == again.names[settlement.winner]
        assert game.hands == len(again.hands)
        assert (game.points, game.totals) == (again.scores[::order], settlement.totals[::order])


def test_totals_have_the_bonuses_and_points_do_not():
    for game in arena.duel(greedy_bot, staller, games=2, seed=1).results:
        assert game.totals[0] >= game.points[0] + 100 + 20


def result_with(games):
    """Make a result from each game's lead in points and number of hands."""
    results = tuple(
        arena.GameResult(seed=0, side=n % 2, winner=0, hands=hands, points=(lead, 0), totals=(0, 0))
        for n, (lead, hands) in enumerate(games)
    )
    points, hands = map(sum, zip(*games, strict=True))
    endings = ((0, gin.Outcome.KNOCK, hands),)
    return arena.DuelResult(
        names=("a", "b"), seed=0, pairs=(0, 0, 0), points=(points, 0), endings=endings,
        results=results,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("pairs", "t"), [(2, 12.706), (3, 4.303), (4, 3.182), (6, 2.571), (11, 2.228), (121, 1.980)]
)
def test_with_equal_games_the_points_interval_is_that_of_students_table(pairs, t):
    # One pair leads by 10 a hand and the rest are level, so the mean and its error are 10 / pairs.
    result = result_with([(70, 5), (30, 5)] + [(40, 5), (-40, 5)] * (pairs - 1))
    low, high = result.points_interval
    assert (low + high) / 2 == pytest.approx(10 / pairs)
    assert (high - low) / 2 == pytest.approx(t * 10 / pairs, rel=0.002)


def test_one_pair_gives_the_points_no_bounds():
    assert result_with([(70, 5), (30, 5)]).points_interval == (-math.inf, math.inf)


@pytest.mark.parametrize("pairs", [4, 30])
def test_the_points_interval_covers_the_truth_95_times_in_100(pairs):
    rng, covered = random.Random(1), 0
    for _ in range(1000):
        games = []
        for _ in range(pairs):
            luck = rng.gauss(0, 80)  # It goes with the seat, so it cancels within a pair.
            for sign in 1, -1:
                hands = rng.randint(3, 14)
                games.append((round(sign * luck + rng.gauss(5 * hands, 25)), hands))
        low, high = result_with(games).points_interval
        covered += low <= 5 <= high
    assert 930 <= covered <= 970


def test_progress_counts_up_to_the_games_in_chunks():
    calls, rules = [], gin.RuleSet(target=1, knock_limit=100)
    arena.duel(greedy_bot, greedy_bot, rules, games=1030, progress=lambda *call: calls.append(call))
    assert calls == sorted(set(calls))
    assert calls[-1] == (1030, 1030)
    assert 100 < len(calls) <= 256


def test_a_duel_with_no_seed_tells_the_one_that_repeats_it():
    result = arena.duel(careless, greedy_bot, SHORT, games=4)
    assert arena.duel(careless, greedy_bot, SHORT, games=4, seed=result.seed) == result


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"games": 7}, "games must be even"),
        ({"games": 0}, "games must be a whole number"),
        ({"games": "8"}, "games must be a whole number"),
        ({"rules": gin.THREE_PLAYER}, "two sides"),
        ({"rules": gin.CUTTHROAT}, "two sides"),
        ({"rules": "eaai"}, "rules must be a RuleSet"),
        ({"a": None}, "a must be a callable"),
        ({"executor": 2}, "executor must be"),
        ({"progress": True}, "progress must be"),
        ({"a": staller, "b": staller, "max_hands": 2}, "staller 0 and staller 1 have not finished"),
    ],
)
def test_bad_arguments_are_refused(changes, message):
    with pytest.raises(gin.GinRummyError, match=message):
        arena.duel(**{"a": greedy_bot, "b": greedy_bot, "games": 2} | changes)


def test_rules_with_three_sides_name_the_option_at_fault():
    with pytest.raises(gin.GinRummyError) as caught:
        arena.duel(greedy_bot, greedy_bot, gin.THREE_PLAYER, games=2)
    assert caught.value.details == {"option": "players", "sides": 3}
