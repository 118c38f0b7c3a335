import io
import itertools
import random
import re
from pathlib import Path

import pytest

import ginrummy as gin
from ginrummy import bots, records
from ginrummy._cli.seat import Seat
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.typed import read_move

SAVE = Path("game.json")
RESUME = ("play", "--save", SAVE)
START = (*RESUME, "--bot", "greedy", "--seed", 3)


def saved():
    return records.load(SAVE, records.Sitting)


def greedy_person(look=lambda state: None):
    while True:
        hands = saved().hands
        if hands:
            look(hands[0])
            yield bots.greedy_bot(gin.view(hands[0], hands[0].turn), random.Random(0))
        else:
            yield ""


def cards_in(text):
    found = re.findall(r"(?:10|[2-9AJQKT])(?:[♣♦♥♠]|[cdhs]\b(?<!\bAs))", text)
    return gin.CardSet({gin.Card(card) for card in found})


ODD_RULES = {
    "big_hands": gin.RuleSet(hand_size=13, opening="extra_card", knock_limit=20),
    "last_chance": gin.RuleSet(wall="last_chance", rediscard="association", knock_limit=1),
}


@pytest.mark.parametrize("name", [*gin.PRESETS, *ODD_RULES])
def test_a_game_is_played_out_and_fits_the_screen_under_any_rules(run, name):
    rules = (dict(gin.PRESETS) | ODD_RULES)[name].replace(target=20)
    records.dump_rules(rules, "short.toml")
    out = run(*START, "--rules", "short.toml", typed=greedy_person()).out
    game = saved().game
    assert (game.rules, game.is_over) == (rules, True)
    assert out.endswith(f"{gin.settle(game)}\n")
    assert max(map(len, out.splitlines())) <= 80
    assert max(screen.count("\n") for screen in out.split("\n── ")[:-1]) < 23


def test_no_card_is_shown_before_the_person_may_see_it(run, capsys):
    turns = []

    def look(state):
        screen = capsys.readouterr().out.rpartition("── Hand")[2]
        view = gin.view(state, state.turn)
        assert cards_in(screen) >= view.discards
        assert not cards_in(screen) & view.unseen
        turns.append(state)

    run(*START, typed=itertools.islice(greedy_person(look), 60))
    assert len(turns) > 40


def test_a_game_in_many_sittings_is_the_game_in_one(run):
    start = (*RESUME, "--bot", "random", "--seed", 5)
    run(*start, typed=greedy_person())
    whole = saved()
    SAVE.unlink()
    run(*start)
    while not saved().game.is_over:
        run(*RESUME, typed=itertools.islice(greedy_person(), 7))
    assert saved() == whole


def test_a_finished_game_is_shown_and_left_alone(run):
    game = gin.new_game(names=["You", "greedy"], scores=[90, 0])
    records.dump(records.Sitting(gin.add_hand(game, gin.tally(3, 21))), SAVE)
    before = SAVE.read_bytes()
    assert "name a new file" in run(*RESUME).out
    assert SAVE.read_bytes() == before


def test_a_wrong_move_is_explained_and_asked_again(run):
    run(*START)
    before = saved()
    said = run(*RESUME, typed=["s", "banana", "", "\x1b[2J", "x" * 20_000, "?", "rules", "score"])
    assert "Can't do that now: you must take the upcard or pass." in said.words
    assert "'banana' is not a move" in said.words
    assert "\x1b" not in said.out
    assert "Hand Winner Outcome Points You greedy" in said.words
    assert saved() == before


def test_a_hint_is_the_experts_move(run):
    said = run(*START, typed=["t", "hint"]).out
    (state,) = saved().hands
    move = bots.expert_bot(gin.view(state, 0), random.Random(0))
    assert f"The expert's move: {move}" in said


OFFERED = gin.arrange_deal(["", ""], upcard="9d", seed=0)


@pytest.mark.parametrize(
    ("move", "ways"),
    [
        ("pass", ["p", "PASS"]),
        ("draw stock", ["s", "stock", "draw stock", "draw from the stock", "d s"]),
        ("draw discard", ["t", "take", "take 9♦", "draw discard", "take the nine of diamonds"]),
        ("discard Th", ["Th", "10 of hearts", "d 10h", "throw the ten of hearts", "t h"]),
        ("discard Kh", ["kh", "k h"]),
        ("discard 7d", ["d 7", "d 7d"]),
        ("knock 7h", ["k 7h", "knock with the 7 of hearts", "gin 7H"]),
        ("knock Kh", ["k kh", "k k h"]),
        ("knock 9c melds 7c 7d 7s / 4h 5h 6h", ["k 9c melds 4h 5h 6h / 7c 7d 7s"]),
        ("big gin", ["big gin", "BigGin"]),
    ],
)
def test_moves_are_typed_as_a_person_would(move, ways):
    assert {str(read_move(way, gin.view(OFFERED, 0))) for way in ways} == {move}


@pytest.mark.parametrize(
    ("state", "line", "why"),
    [
        (OFFERED, "d", "which pile"),
        (OFFERED, "take 8d", "8d is not on top"),
        (OFFERED, "the", "not a move"),
        (gin.draw(OFFERED, "discard"), "discard", "which card"),
        (gin.draw(OFFERED, "discard"), "k", "name the card"),
        (gin.draw(OFFERED, "discard"), "7", "has no suit"),
        (gin.draw(OFFERED, "discard"), "7h 8h", "is 2 cards"),
    ],
)
def test_an_unclear_move_is_not_guessed_at(state, line, why):
    with pytest.raises(gin.ParseError, match=why):
        read_move(line, gin.view(state, 0))


@pytest.mark.parametrize("mode", [(), ("--cowboy",)])
@pytest.mark.parametrize(
    "flag", [("--rules", "modern"), ("--seed", 4), ("--bot", "random"), ("--name", "Ann")]
)
def test_a_flag_that_contradicts_the_save_is_refused(run, refusal, mode, flag):
    run(*START, *mode)
    before = SAVE.read_bytes()
    assert f"a different {flag[0]}." in refusal(*RESUME, *mode, *flag)
    assert SAVE.read_bytes() == before
    assert "Resuming" in run(*START, *mode, "--rules", "Standard", "--name", "You").out


@pytest.mark.parametrize("mode", [(), ("--cowboy",)])
@pytest.mark.parametrize(
    "content", [b"", b"my diary", b'{"format": "ginrummy"', b"[]", b"\xff\x00\xfe", None]
)
def test_a_file_that_is_no_save_is_never_overwritten(refusal, mode, content):
    content = records.dumps(gin.deal()).encode() if content is None else content
    SAVE.write_bytes(content)
    assert refusal(*RESUME, *mode).startswith("ginrummy: game.json: ")
    assert SAVE.read_bytes() == content


@pytest.mark.parametrize(("first", "then"), [((), ("--cowboy",)), (("--cowboy",), ())])
def test_a_save_of_the_other_mode_is_never_overwritten(run, refusal, first, then):
    run(*START, *first)
    before = SAVE.read_bytes()
    assert "--cowboy" in refusal(*RESUME, *then)
    assert SAVE.read_bytes() == before


def test_a_sitting_between_people_is_not_taken_over(refusal):
    records.dump(records.Sitting(gin.new_game(names=["Ann", "Bob"])), SAVE)
    assert "'Bob', who is no bot" in refusal(*RESUME, "--bot", "greedy")


def test_a_save_that_changes_under_the_game_is_left_alone(run):
    def meddle():
        SAVE.write_text("another game")
        yield "p"

    assert "changed by another program" in run(*START, typed=meddle(), status=2).err
    assert SAVE.read_text() == "another game"


@pytest.mark.parametrize("place", [".", "missing/game.json", ""])
def test_a_place_that_cannot_hold_a_save_is_refused_before_play(refusal, place):
    assert place in refusal("play", "--save", place)


def test_a_save_never_runs_the_code_that_it_names(run, refusal):
    Path("saved_bot.py").write_text("from ginrummy.bots import greedy_bot as bot")
    run(*RESUME, "--bot", "saved_bot:bot")
    assert "name it with --bot" in refusal(*RESUME)
    assert "Resuming" in run(*RESUME, "--bot", "saved_bot:bot").out


@pytest.mark.parametrize("mode", [(), ("--cowboy",)])
def test_names_and_file_names_stay_text(run, monkeypatch, mode):
    monkeypatch.setenv("FORCE_COLOR", "1")
    name, file = "[red]A[/b]:smile:\x1b]0;x\x07", "[bold]\u202e.json"
    run("play", "--name", name, "--save", file, *mode)
    lines = ["p", "score", *["s", *gin.DECK] * 16]
    out = run("play", "--save", file, *mode, typed=lines).out
    plain = re.sub(r"\x1b\[[\d;]*m", "", out)
    assert plain != out
    assert r"[red]A[/b]:smile:\x1b]0;x\x07" in plain
    assert r"Resuming [bold]\u202e.json." in plain
    assert plain.replace("\n", "").isprintable()


def test_a_narrow_screen_gets_the_hand_as_a_line(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "36")
    done = run(*START)
    assert f"(deadwood {gin.deadwood(saved().hands[0].hands[0])})" in done.words
    assert max(map(len, done.out.splitlines())) <= 36


@pytest.mark.parametrize("bot", ["random", "greedy", "expert", "SearchBot"])
def test_each_built_in_bot_answers_a_move(run, bot):
    run(*RESUME, "--bot", bot, "--seed", 3, typed=["t", "Qc"])
    (state,) = saved().hands
    assert [event.seat for event in gin.view(state, 0).history[:4]] == [0, 0, 1, 1]


def test_with_no_save_file_nothing_is_written(run):
    assert "play with --save FILE" in run("play", "--seed", 3, typed=["p", "q"]).out
    assert list(Path().iterdir()) == []


def test_big_gin_and_the_best_knock_are_offered(capsys, monkeypatch):
    hands = ["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", ""]
    state = gin.draw(gin.arrange_deal(hands, upcard="4c", rules=gin.MODERN, seed=0), "discard")
    monkeypatch.setattr("sys.stdin", io.StringIO("big gin\n"))
    seat = Seat(Terminal(), 0, ["Ann", "Bob"], bots.greedy_bot, 0, title=str, score_text=str)
    *_, last = seat.play(state)
    assert gin.score(last).outcome == "big_gin"
    assert "k Ac to knock, big gin, or" in capsys.readouterr().out
