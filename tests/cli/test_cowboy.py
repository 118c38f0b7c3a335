import itertools
import json
import random
from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest

import ginrummy as gin
from ginrummy import arena, bots
from ginrummy._cli import cowboy
from ginrummy._cli.cowboy import Run

SAMPLE = Path(__file__).parent / "saves" / "cowboy-1.json"
SAVE = Path("cowboy.json")
RESUME = ("play", "--cowboy", "--save", SAVE)


def saved(path=SAVE):
    return cowboy.read_progress(
        json.loads(path.read_text()), SimpleNamespace(rules=[], rescore=False)
    )


def ended(progress, winner):
    hands = (
        arena.play_hand(gin.deal(seed=seed), [bots.greedy_bot] * 2, seed=0)
        for seed in itertools.count()
    )
    hand = next(hand for hand in hands if gin.score(hand).winner == winner)
    return cowboy.next_hand(attrs.evolve(progress, hand=hand))


@pytest.fixture
def progress():
    return attrs.evolve(saved(SAMPLE), run=Run(2, 50), clock=80, best=(Run(2, 40), Run(1, 5)))


def test_a_won_hand_lengthens_the_run(progress):
    assert ended(progress, winner=0).run == Run(3, 80)


def test_a_cancelled_hand_leaves_the_run_and_its_clock_going(progress):
    hand = gin.apply(
        gin.deal(gin.RuleSet(opening="extra_card", max_turns=1), deck=list(gin.DECK)), "discard Ac"
    )
    after = cowboy.next_hand(attrs.evolve(progress, hand=hand))
    assert (after.run, after.clock, after.best) == (progress.run, 80, progress.best)


def test_a_lost_hand_ends_the_run_which_is_ranked_by_length_and_then_time(progress):
    after = ended(progress, winner=1)
    assert (after.run, after.clock) == (Run(), 0)
    assert after.best == (Run(2, 40), Run(2, 50), Run(1, 5))
    assert ended(after, winner=1).best == after.best


def test_ten_runs_are_kept(progress):
    full = attrs.evolve(progress, best=tuple(Run(1, time) for time in range(10)))
    assert ended(full, winner=1).best == (Run(2, 50), *full.best[:9])


def test_the_clock_counts_only_the_persons_turns_and_survives_a_stop(run, monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(cowboy, "time", SimpleNamespace(monotonic=lambda: clock.now))
    turns = []

    def person():
        while not saved().deals:
            clock.now += 2
            turns.append(bots.greedy_bot(gin.view(saved().hand, 0), random.Random(0)))
            yield turns[-1]
        clock.now += 1000  # Reading the showdown.
        yield ""
        clock.now += 7
        yield "q"

    run(*RESUME, "--bot", "random", "--seed", 1, typed=person())
    assert saved().run == Run(1, 2000 * len(turns))
    assert saved().clock == 2000 * len(turns) + 7000
    assert f"1 in a row, clock 0:{2 * len(turns) + 7:02}.0" in run(*RESUME).out


@pytest.mark.parametrize("preset", gin.PRESETS)
def test_a_lost_hand_offers_a_new_run_under_every_preset(run, preset):
    def careless():
        while (progress := saved()).deals < 2:
            yield gin.view(progress.hand, 0).legal_actions[0] if progress.hand.turn == 0 else ""

    said = run(*RESUME, "--rules", preset, "--bot", "greedy", "--seed", 1, typed=careless()).out
    assert "The run is over.\nNo best run yet.\nPress Enter for a new run" in said


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_the_first_format_opens_for_ever(run, encoding):
    SAVE.write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    said = run(*RESUME, typed=["score"]).words
    assert "Cowboy Gin: 1 in a row, clock 1:01.5, best 3 hands in 4:05.3" in said
    assert "Best Hands Time 1. 3 4:05.3 2. 1 0:48.0" in said
    assert saved().hand == saved(SAMPLE).hand
    assert len(saved().hand.history) == 3


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"version": 2, "new": 1}, "Upgrade ginrummy"),
        ({"seed": 7}, "seed"),
        ({"seed": "0x8"}, "not the one that"),
        ({"deals": -1}, "deals"),
        ({"clock": 0}, "clock"),
        ({"name": " "}, "name"),
        ({"bot": None}, "bot"),
        ({"best": [{"wins": True, "milliseconds": 0}]}, "best: item 1: wins"),
        ({"run": {"wins": 1}}, '"milliseconds" is missing'),
        ({"hand": {}}, "hand: it is not a record"),
        ({"bests": []}, "unknown"),
    ],
)
def test_a_damaged_save_is_refused_and_kept(refusal, change, why):
    text = json.dumps(json.loads(SAMPLE.read_text()) | change)
    SAVE.write_text(text)
    assert why in refusal(*RESUME)
    assert SAVE.read_text() == text


def test_a_whole_number_may_have_a_point_as_in_a_record(run):
    SAVE.write_text(json.dumps(json.loads(SAMPLE.read_text(), parse_int=float)))
    assert "1 in a row, clock 1:01.5, best 3 hands in 4:05.3" in run(*RESUME).words
