import errno
import json
from pathlib import Path

import pytest

import ginrummy as gin
from ginrummy import analysis, arena, bots, records, rummy

KNOCKER, DEFENDER = "5h 6h 7h 9c Tc Jc Ks Kc Kd 2d", "2h 3h 4h 8h 9h Qs Qd As Ad 6s"


def test_solve_takes_cards_apart_or_together(run):
    assert run("solve", "7d", "7s 7h", "8", "of", "hearts", "9♥").out == (
        "[7♥ 8♥ 9♥] 7♦ 7♠ (deadwood 14)\n"
    )


def test_solve_ranks_the_discards_of_a_hand_that_has_drawn(run):
    assert json.loads(run("solve", KNOCKER, "--json").out)["discards"] == []
    found = json.loads(run("solve", KNOCKER, "Qh", "--json").out)
    assert (found["deadwood"], found["unmatched"]) == (12, ["2d", "Qh"])
    assert [(x["card"], x["deadwood"]) for x in found["discards"][:2]] == [("Qh", 2), ("2d", 10)]
    assert len(found["discards"]) == 11


def test_score_reports_a_record_of_the_result(run):
    result = records.loads(run("score", KNOCKER, DEFENDER, "--json").out, gin.HandResult)
    assert (result.winner, result.points) == (0, 26)


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ((7, 4), "Undercut: the defender scores 13."),
        ((0, 9, "--big-gin", "--rules", "modern"), "Big gin: the knocker scores 40."),
        ((2, 9, "--rules", "oklahoma", "--upcard", "5s"), "Knock: the knocker scores 14."),
    ],
)
def test_score_takes_two_counts(run, arguments, verdict):
    assert run("score", *arguments).out.startswith(verdict)


def test_rules_as_json_are_a_rule_file(run):
    Path("rules.json").write_text(run("rules", "Three-Player", "--json").out)
    assert records.load_rules("rules.json") == gin.THREE_PLAYER
    assert run("rules", "rules.json").words == " ".join(gin.THREE_PLAYER.describe().split())
    assert list(json.loads(run("rules", "--json").out)) == list(gin.PRESETS)


def test_replay_tells_every_card_of_a_hand(run):
    state = gin.arrange_deal([KNOCKER, DEFENDER], upcard="Js", stock="Qh", seed=0)
    for move in "pass", "pass", "draw stock", "knock Qh":
        state = gin.apply(state, move)
    records.dump(state, "hand.json")
    said = run("replay", "hand.json").words
    assert said.endswith("Seat 0 drew Q♥ from the stock and knocked with Q♥. The hand is not over.")
    records.dump(gin.layoff(state), "hand.json")
    (hand,) = json.loads(run("replay", "hand.json", "--json").out)["hands"]
    assert hand["moves"][2] == {"seat": 0, "action": "draw stock", "card": "Qh"}
    assert (hand["upcard"], hand["result"]["points"]) == ("Js", 26)


def test_replay_tells_a_game_with_its_settlement(run):
    game = gin.add_hand(gin.new_game(names=["Ann", "Bob"], scores=[90, 40]), gin.tally(3, 21))
    records.dump(game, "game.json")
    said = run("replay", "game.json").out
    assert "Knock: Ann scores 18." in said
    assert said.endswith("Bob to pay Ann 188.\n")
    report = json.loads(run("replay", "game.json", "--json").out)
    assert (report["scores"], report["hands"][0]["moves"]) == ([108, 40], None)
    assert records.loads(json.dumps(report["settlement"])).totals == (228, 40)


def test_a_chouette_is_settled_by_player(run):
    game = gin.new_game(gin.CHOUETTE.replace(players=4), names=list("ABCD"), scores=[90, 40])
    records.dump(gin.add_hand(game, gin.tally(3, 21)), "game.json")
    said = run("replay", "game.json").words
    assert "B & co to pay A 188. Partners each pay or collect in full." in said
    assert said.endswith("Player Balance A +564 B -188 C -188 D -188")


@pytest.mark.parametrize("options", ['preset = "chouette"', "players = 6"])
def test_a_duel_takes_any_two_sides(run, options):
    Path("house.toml").write_text(f"{options}\ntarget = 5")
    assert "of 2 games" in run("duel", 1, 2, "--games", 2, "--rules", "house.toml").out


def test_replay_hides_a_hand_in_play(run):
    run("play", "--save", "game.json")
    said = run("replay", "game.json").out
    assert "Not shown: 1 hand still in play." in said
    assert not set("♣♦♥♠") & set(said)
    report = json.loads(run("replay", "game.json", "--json").out)
    assert report == {"hands": [], "in_play": 1, "scores": [0, 0], "settlement": None}


def test_replay_refuses_what_has_no_moves(run, refusal):
    records.dump(gin.tally(3, 21), "result.json")
    assert "holds a result" in refusal("replay", "result.json")
    run("play", "--cowboy", "--save", "cowboy.json")
    assert "--cowboy" in refusal("replay", "cowboy.json")


def test_replay_tells_a_hand_of_basic_rummy(run):
    state = rummy.arrange_deal(["4h 5h 6h 7h 9c 9d 9s", "Ac 2d 3s Tc Jd Qs Kh"], upcard="9h")
    for move in "draw discard", "meld 4h 5h 6h", "layoff 7h", "meld 9c 9d 9h 9s":
        state = rummy.apply(state, move)
    records.dump(state, "rummy.json")
    assert run("replay", "rummy.json").words.endswith(
        "Upcard: 9♥ 1-4. Seat 0 took 9♥, melded [4♥ 5♥ 6♥], laid off 7♥ on [4♥ 5♥ 6♥] and "
        "melded [9♣ 9♦ 9♥ 9♠]. Rummy: Seat 0 scores 92. seat 1's cards 46 going rummy 46"
    )
    (hand,) = json.loads(run("replay", "rummy.json", "--json").out)["hands"]
    assert hand["moves"][2] == {"seat": 0, "action": "layoff 7h on 4h 5h 6h", "card": "7h"}


def test_replay_tells_a_game_of_basic_rummy(run):
    game = rummy.new_game(rummy.RuleSet(players=3), names=["Ann", "Bob", "Cy"])
    game = rummy.add_hand(game, rummy.HandResult("out", 2, 60))
    records.dump(gin.Sitting(game, [rummy.deal_next(game)]), "rummy.json")
    assert run("replay", "rummy.json").words.endswith("0 0 60 Not shown: 1 hand still in play.")
    records.dump(rummy.add_hand(game, rummy.HandResult("out", 2, 41)), "rummy.json")
    assert run("replay", "rummy.json").words.endswith("Score 0 0 101 Winner: Cy.")


@pytest.mark.parametrize("game", [gin, rummy])
def test_one_long_label_does_not_widen_every_row(run, game):
    lines = [gin.Line("x" * 20_000, 1), *[gin.Line("y", 0)] * 500]
    result = game.HandResult("knock" if game is gin else "out", 0, 1, lines=lines)
    records.dump(game.add_hand(game.new_game(), result), "long.json")
    assert len(run("replay", "long.json").out) < 3 * Path("long.json").stat().st_size


def test_basic_rummy_is_not_played(refusal):
    records.dump(gin.Sitting(rummy.new_game()), "rummy.json")
    assert "holds Basic Rummy" in refusal("play", "--save", "rummy.json")


def test_replay_writes_the_pad_for_a_spreadsheet(run, refusal, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.delenv("PYTHONIOENCODING")
    game = gin.add_hand(gin.new_game(names=["Zoë", "=1+1"]), gin.tally(3, 21))
    records.dump(game, "game.json")
    assert run("replay", "game.json", "--csv").out == records.to_csv(game)
    assert "--json" in refusal("replay", "game.json", "--csv", "--json")
    records.dump(gin.deal(), "hand.json")
    assert "a single hand" in refusal("replay", "hand.json", "--csv")


def test_a_review_reports_what_the_analysis_finds(run):
    state = gin.arrange_deal([KNOCKER, DEFENDER], upcard="Js", stock="Qh", seed=0)
    for move in "pass", "pass", "draw stock", "knock Qh", "layoff none":
        state = gin.apply(state, move)
    records.dump(state, "hand.json")
    assert "lost 17 points" in run("review", "hand.json").out
    report = json.loads(run("review", "hand.json", "--json", "--jobs", 2).out)
    assert report == analysis.review(state, seed=0).to_dict()


@pytest.mark.parametrize(
    ("record", "why"),
    [
        (gin.deal(), "not over"),
        (gin.new_game(), "nothing to review"),
        (rummy.deal(), "Basic Rummy"),
    ],
    ids=["unfinished", "unplayed", "rummy"],
)
def test_a_review_needs_a_finished_hand_of_gin(refusal, record, why):
    records.dump(record, "record.json")
    assert why in refusal("review", "record.json")


def test_a_duel_reports_what_the_arena_finds(run):
    report = json.loads(
        run("duel", "greedy", "random_bot", "--games", 4, "--seed", 1, "--json").out
    )
    result = arena.duel(bots.greedy_bot, bots.random_bot, games=4, seed=1)
    assert (report["hands"], report["win_rate"]) == (result.hands, result.win_rate)
    assert (report["names"], report["seed"]) == (["greedy", "random"], "1")
    assert tuple(report["points_interval"]) == result.points_interval
    one_pair = run("duel", "greedy", "greedy", "--games", 2, "--json").out
    assert json.loads(one_pair)["points_interval"] is None


@pytest.mark.parametrize(
    ("module", "source", "why"),
    [
        ("unparsed", "def bot(", "SyntaxError"),
        ("leaves", "raise SystemExit(3)", "SystemExit"),
        ("lacks", "", "no attribute 'bot'"),
        ("number", "bot = 7", "must be a callable"),
        ("raises", "def bot(view, rng): raise KeyError('a\\nb')", "raised KeyError"),
        ("exits", "def bot(view, rng): raise SystemExit", "raised SystemExit"),
        ("cheats", "def bot(view, rng): return 'big gin'", "can't declare big gin"),
    ],
)
def test_a_broken_bot_gets_one_line(refusal, module, source, why):
    Path(f"{module}.py").write_text(source)
    assert why in refusal("duel", f"{module}:bot", "greedy")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["shuffle"], "invalid choice"),
        (["solve"], 'See "ginrummy solve --help"'),
        (["solve", ""], "no cards"),
        (["solve", "7h", "7x"], "'7x'"),
        (["solve", "7h", "--\x1b[31m\n"], r"--\x1b[31m\n"),
        (["solve", "7h", "--rules", "oklahome"], 'Did you mean "oklahoma"'),
        (["solve", "7h", "--rules", "house.toml"], "house.toml: No such file"),
        (["solve", str(gin.DECK)], "up to 20 cards"),
        (["score", "11", "20"], "the limit is 10"),
        (["score", "-1", "20"], "from 0 to"),
        (["score", "1", "20", "--rules", "oklahoma"], "--upcard 7s"),
        (["score", "1", "20", "--melds", "none"], "--melds needs"),
        (["score", KNOCKER, DEFENDER, "--big-gin"], "--big-gin goes"),
        (["score", KNOCKER, DEFENDER, "--melds", "5h 6h 7h"], "the limit is 10"),
        (["score", KNOCKER, "12"], "not one of each"),
        (["rules", "x" * 5000], "no preset"),
        (["rules", ""], "no preset"),
        (["replay", "[red]\x1b.json"], r"[red]\x1b.json: "),
        (["replay", "."], ".: "),
        (["play", "--seed", "-1"], "0 or more"),
        (["play", "--bot", "export"], 'Did you mean "expert"'),
        (["play", "--name", ""], "not blank"),
        (["duel", "greedy", "greedy", "--games", "3"], "even"),
        (["duel", "greedy", "greedy", "--jobs", "0"], "from 1 to"),
        (["duel", "greedy", "greedy", "--rules", "three_player"], "two sides"),
        (["duel", "random", "random", "--max-hands", "1", "--seed", "1"], "--max-hands"),
        (["duel", ":", "greedy"], "can't load the bot"),
    ],
)
def test_bad_input_gets_one_line(refusal, arguments, why):
    assert why in refusal(*arguments)


def test_no_command_lists_them_all(run):
    assert {"play", "solve", "score", "rules", "replay", "review", "duel"} <= set(run().out.split())


def test_the_presets_are_listed_by_how_they_differ(run):
    assert "standard\n  the defaults\n" in (said := run("rules").out)
    assert "straight\n  knock_limit=0\n" in said


def test_a_score_names_its_extra_boxes(run):
    Path("boxes.toml").write_text("gin_boxes = 2")
    said = run("score", 0, 5, "--rules", "boxes.toml").out
    assert said.startswith("Gin: the knocker scores 25 and 2 extra boxes.")


def test_a_pipe_that_closes_as_on_windows_ends_it_quietly(run, monkeypatch):
    def closed(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("sys.stdout.write", closed)
    assert run("rules", status=141).err == ""
