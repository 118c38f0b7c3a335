import functools
import io
import itertools
import random
import re
import shutil
from pathlib import Path

import pytest

import ginrummy as gin
from ginrummy import analysis, arena, bots, records
from ginrummy._cli.person import Person
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.typed import read_move

SAVE = Path("game.json")
RESUME = ("play", "--save", SAVE)
START = (*RESUME, "--bot", "greedy", "--seed", 3)


def saved():
    return records.load(SAVE, gin.Sitting)


def greedy_person(look=lambda state: None):
    """Type the greedy bot's move. At a pause, any line but a command goes on."""
    while True:
        sitting = saved()
        if 0 in sitting.to_move:
            state = next(x for x in sitting.hands if 0 in sitting.game.table_of(x).players)
            look(state)
            yield bots.greedy_bot(gin.view(state, state.turn), random.Random(0))
        else:
            yield ""


def cards_in(text):
    found = re.findall(r"(?:10|[2-9AJQKT])(?:[♣♦♥♠]|[cdhs]\b(?<!\bAs))", text)
    return gin.CardSet({gin.Card(card) for card in found})


def ask_person(state):
    person, view = Person(Terminal(), state.rules, {}, lays_off=True), gin.view(state, state.turn)
    return person.move(view, "", ["Ann", "Bob"], functools.partial(gin.apply, state))


ODD_RULES = {
    "big_hands": gin.RuleSet(hand_size=13, opening="extra_card", knock_limit=20),
    "last_chance": gin.RuleSet(wall="last_chance", rediscard="association", knock_limit=1),
    "twelve": gin.RuleSet(players=12, opening="free", allow_layoffs=False),
    "fixed_hollywood": gin.RuleSet(players=4, seating="fixed", hollywood=True, hands_to_win=1),
    "big_chouette": gin.RuleSet(players=7, seating="captain", boxes_toward_target=True),
}


@pytest.mark.parametrize("name", [*gin.PRESETS, *ODD_RULES])
def test_a_game_is_played_out_and_fits_the_screen_under_any_rules(run, name):
    rules = (dict(gin.PRESETS) | ODD_RULES)[name].replace(target=20)
    records.dump_rules(rules, "short.toml")
    out = run(*START, "--rules", "short.toml", typed=greedy_person()).out
    game = saved().game
    assert (game.rules, game.is_over) == (rules, True)
    if rules.players == 2:
        assert out.endswith(f"{gin.settle(game)}\n")
    else:
        balances = re.findall(r"(\S+)\n", out.partition("Balance\n")[2])
        assert tuple(map(int, balances)) == gin.settle(game).balances
    assert max(map(len, out.splitlines())) <= 80
    assert max(screen.count("\n") for screen in out.split("\n── ")[:-1]) < 23


def test_no_card_is_shown_before_the_person_may_see_it(run, capsys):
    turns = []

    def look(state):
        screen = capsys.readouterr().out.rpartition("── Hand")[2]
        if "Press Enter" in screen:  # The next hand is dealt, but the last one's end is shown.
            return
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
    records.dump(gin.Sitting(gin.add_hand(game, gin.tally(3, 21))), SAVE)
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


@pytest.mark.parametrize("line", ["discards", "Pile", "discard pile", "upcard"])
def test_looking_at_the_pile_takes_no_card(run, line):
    assert run(*START, typed=[line]).out.count("Discards: [J♦]") == 2
    assert saved().hands[0].history == ()


def test_a_save_of_the_first_release_goes_on_as_it_did_there(run):
    shutil.copy(Path(__file__).parent / "saves" / "partnership-0.1.0.json", SAVE)
    run(*RESUME, typed=greedy_person())
    game = saved().game
    assert [len(hand.state.history) for hand in game.hands] == [18, 122, 45, 112, 25, 114]
    assert gin.settle(game).totals == (416, 0)


def test_a_saved_hand_that_is_over_is_shown_and_added(run):
    game = gin.new_game(names=["You", "greedy"], seed=1)
    hand = arena.play_hand(gin.deal_next(game), [bots.greedy_bot] * 2, seed=1)
    records.dump(gin.Sitting(game, [hand]), SAVE)
    assert f" {gin.score(hand).points}.\n" in run(*RESUME).out
    assert saved().game == gin.add_hand(game, hand)


@pytest.mark.parametrize("rules", ["standard", "partnership", "chouette"])
def test_resigning_gives_the_game_to_the_other_side(run, rules):
    assert "The game is over" in run(*START, "--rules", rules, typed=["resign"]).out
    assert gin.settle(saved().game).totals == (0, 200)  # The game bonus and the shutout.


def test_a_leader_who_resigns_pays(run):
    game = gin.add_tally(gin.new_game(names=["You", "greedy"]), "You", 0, 60)
    records.dump(gin.Sitting(game), SAVE)
    assert run(*RESUME, typed=["resign"]).words.endswith("You to pay greedy 100.")


def test_a_hint_says_why_and_what_each_move_is_worth(run):
    said = run(*START, typed=["hint", "t", "hint"]).words
    assert "Hint: pass." in said
    (state,) = saved().hands
    best, value = next(iter(analysis.evaluate(gin.view(state, 0), seed=0).items()))
    why = Terminal().cards(str(analysis.explain(gin.view(state, 0), best)))
    assert f"Hint: discard {best.card.symbol}. {why}" in said
    assert f"discard {best.card.symbol} {value.points:+.1f}" in said


@pytest.mark.parametrize(("line", "points"), [("l", 26), ("l 8h", 35), ("l none", 43)])
def test_a_person_may_lay_off_and_the_hint_is_exact(capsys, monkeypatch, line, points):
    hands = ["5h 6h 7h 9c Tc Jc Ks Kc Kd 2d", "2h 3h 4h 8h 9h Qs Qd As Ad 6s"]
    state = gin.arrange_deal(hands, upcard="Js", stock="Qh", seed=0)
    for move in "pass", "pass", "draw stock", "knock Qh":
        state = gin.apply(state, move)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"hint\nl 6s\n{line}\n"))
    assert gin.score(ask_person(state)).points == points
    said = " ".join(capsys.readouterr().out.split())
    assert "Ann: [9♣ 10♣ J♣] [K♣ K♦ K♠] [5♥ 6♥ 7♥] 2♦ (deadwood 2)" in said
    assert (
        "Hint: layoff 8♥ 9♥ melds 2♥ 3♥ 4♥. The result is then certain: Knock: Ann scores 26"
        in said
    )


OFFERED = gin.arrange_deal(["", ""], upcard="9d", seed=0)


@pytest.mark.parametrize(
    ("move", "ways"),
    [
        ("pass", ["p", "PASS"]),
        ("draw stock", ["s", "stock", "draw stock", "draw from the stock"]),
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
        (OFFERED, "discard", "which pile"),
        (OFFERED, "deck", "not a move"),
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
    records.dump(gin.Sitting(gin.new_game(names=["Ann", "Bob"])), SAVE)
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


@pytest.mark.parametrize("bot", ["random", "greedy", "expert", "SearchBot", "1", "Level 3"])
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
    assert ask_person(state).history[-1].as_listed() == gin.BigGin()
    assert "k Ac to knock, big gin, or" in capsys.readouterr().out
