"""``--rules`` with a user's own class: from a module, or from an installed package."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ginrummy as gin
from ginrummy import arena, bots, records, rummy

PACKAGE = Path(__file__).parents[2] / "examples" / "installable_rules"
CLASS, RULES = "harbour_rules:Harbour", "harbour_rules:RULES"


@pytest.fixture(autouse=True)
def _forget_modules():
    yield
    for name in "harbour_rules", "own":
        sys.modules.pop(name, None)


@pytest.fixture
def _module():
    shutil.copy(PACKAGE / "harbour_rules.py", ".")


def offer(package, line):
    """Leave on the path what installing a package with this entry point would."""
    folder = Path("site", f"{package}-1.dist-info")
    folder.mkdir(parents=True)
    (folder / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
    (folder / "entry_points.txt").write_text(f"[ginrummy.rules]\n{line}\n")
    sys.path.append(str(folder.parent.resolve()))


def test_the_example_package_installs_and_its_name_works(run):
    shutil.copytree(PACKAGE, "source")
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", "site", "./source"]
    subprocess.run(install, check=True, stdin=subprocess.DEVNULL)
    sys.path.append(str(Path("site").resolve()))
    assert f"harbour installed, as {RULES}" in run("rules").words
    assert "harbour_rules" not in sys.modules
    assert "the knocker scores 28." in run("score", 3, 21, "--rules", "harbour").out


@pytest.mark.usefixtures("_module")
@pytest.mark.parametrize(("name", "points"), [(CLASS, 23), (RULES, 28)])
def test_a_module_gives_a_rule_set_or_a_class_with_its_defaults(run, name, points):
    assert f"the knocker scores {points}." in run("score", 3, 21, "--rules", name).out
    assert "deadwood 0" in run("solve", "7h 8h 9h", "--rules", name).out
    assert "knock bonus" in run("rules", name).words
    assert "of 2 games" in run("duel", "greedy", "greedy", "--games", 2, "--rules", name).out


@pytest.mark.usefixtures("_module")
def test_a_rule_file_is_read_under_the_class_before_it(run):
    Path("house.toml").write_text("knock_bonus = 7")
    both = ("--rules", CLASS, "--rules", "house.toml")
    assert "the knocker scores 25." in run("score", 3, 21, *both).out
    Path("all.json").write_text(run("rules", *both, "--json").out)
    assert json.loads(run("rules", "all.json", "--rules", CLASS, "--json").out)["knock_bonus"] == 7


@pytest.mark.usefixtures("_module")
@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        ("modern", "standard", "--rules is given twice"),
        ("a.toml", "b.toml", "b.toml would replace the options of a.toml. Give only the file"),
        ("usual.toml", "b.toml", "would replace the options of usual.toml"),
        ("oklahoma", "b.toml", "would replace the options of oklahoma"),
        (RULES, "b.toml", f"Name only its class, as {CLASS}."),
    ],
)
def test_no_rules_are_dropped_for_later_ones(refusal, first, second, why):
    Path("a.toml").write_text("gin_bonus = 30")
    Path("b.toml").write_text("target = 50")
    Path("usual.toml").write_text("target = 100")
    assert why in refusal("score", 0, 5, "--rules", first, "--rules", second)
    assert why in refusal("rules", second, "--rules", first)


def test_any_flag_may_come_twice_only_with_one_value(run, refusal):
    score = ("score", 3, 21, *["--rules", "oklahoma"] * 2, "--upcard", "7s")
    assert "scores 36." in run(*score, "--upcard", "7s").out
    assert "--upcard is given twice" in refusal(*score, "--upcard", "7h")
    assert "--seed is given twice" in refusal("advise", "7h", "--seed", 0, "--seed", 1)


@pytest.mark.parametrize("name", ["Z:/rules/house.toml", r"Z:\rules\house", "Z:house.toml"])
def test_a_missing_file_on_a_drive_is_not_taken_for_a_module(refusal, name):
    assert "No such file" in refusal("rules", name)


@pytest.mark.usefixtures("_module")
@pytest.mark.parametrize("mode", [(), ("--cowboy",)])
def test_a_save_resumes_under_its_rule_set_or_its_class(run, refusal, mode):
    play = ("play", "--save", "game.json", *mode)
    run(*play, "--rules", RULES)
    before = Path("game.json").read_bytes()
    assert "Resuming" in run(*play, "--rules", RULES).out
    assert "Resuming" in run(*play, "--rules", CLASS).out
    Path("house.toml").write_text("knock_bonus = 7")
    assert f"--rules {CLASS}," in refusal(*play, "--rules", CLASS, "--rules", "house.toml")
    assert mode or Path("game.json").read_bytes() == before


def test_a_file_never_causes_an_import(run, refusal):
    offer("club", f"Harbour = {CLASS}")
    shutil.copy(PACKAGE / "harbour_rules.py", "site")
    run("play", "--save", "game.json", "--rules", "Harbour")
    Path("house.json").write_text(run("rules", RULES, "--json").out)
    assert "1 hand still in play" in run("replay", "game.json", "--rules", "Harbour").out
    del sys.modules["harbour_rules"]
    for command in "play --save game.json", "replay game.json", "rules house.json":
        why = refusal(*command.split())
        assert "Harbour" in why
        assert "--rules names it" in why
    assert "harbour_rules" not in sys.modules


@pytest.mark.parametrize("command", ["replay", "review", "play --save"])
def test_a_game_is_rescored_only_when_asked(run, refusal, monkeypatch, command):
    monkeypatch.syspath_prepend(PACKAGE)
    from harbour_rules import Harbour

    game = gin.new_game(Harbour(knock_limit=60), names=["You", "greedy"], seed=1)
    hand = arena.play_hand(gin.deal_next(game), [bots.greedy_bot] * 2, seed=1)
    records.dump(gin.Sitting(gin.add_hand(game, hand)), "game.json")
    monkeypatch.setattr(Harbour, "score_showdown", lambda _, result, up: result.with_line("new", 1))
    arguments = (*command.split(), "game.json", "--rules", CLASS)
    assert refusal(*arguments).endswith("--rescore.")
    run(*arguments, "--rescore")


def test_a_name_that_two_packages_offer_is_not_guessed(refusal):
    offer("north", "club = north:RULES")
    offer("south", "club = south:RULES")
    assert "Write north:RULES or south:RULES." in refusal("rules", "club")
    assert 'Did you mean "club"' in refusal("rules", "clubb")


def test_a_package_cannot_replace_a_preset(run):
    offer("usurper", "standard = nowhere:RULES")
    assert run("rules", "standard").words == " ".join(gin.STANDARD.describe().split())


def test_a_record_of_basic_rummy_opens_under_its_own_class(run):
    Path("own.py").write_text("from ginrummy import rummy\nclass Own(rummy.RuleSet): pass")
    sys.path.append(str(Path.cwd()))
    records.dump(rummy.new_game(__import__("own").Own()), "rummy.json")
    assert "Score" in run("replay", "rummy.json", "--rules", "own:Own").out


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("RULES = (", "SyntaxError"),
        ("", "no attribute 'RULES'"),
        ("RULES = 7", "must be a RuleSet or a subclass of it, not 7"),
        ("RULES = gin.RuleSet(target=-1)", "target must be"),
        ("from ginrummy.rummy import RuleSet as RULES", "is for Basic Rummy"),
        ("@attrs.frozen(kw_only=True)\nclass RULES(gin.RuleSet): fee: int", "fee"),
        (
            "class RULES(gin.RuleSet):\n def score_showdown(self, *_): raise SystemExit",
            "sys.exit",
        ),
    ],
)
def test_broken_rules_get_one_line(refusal, source, why):
    Path("own.py").write_text(f"import attrs, ginrummy as gin\n{source}")
    assert why in refusal("score", 3, 21, "--rules", "own:RULES", "--json")


def test_what_a_house_rule_prints_stays_out_of_the_report(run):
    Path("own.py").write_text(
        "import ginrummy as gin\nclass Own(gin.RuleSet):\n"
        " def score_showdown(self, result, upcard): print('hm'); return result"
    )
    assert json.loads(run("score", 3, 21, "--rules", "own:Own", "--json").out)["points"] == 18


@pytest.mark.parametrize("command", ["replay", "review"])
def test_a_preset_that_a_record_was_not_played_under_is_not_dropped(run, refusal, command):
    records.dump(gin.add_tally(gin.new_game(gin.MODERN), 0, 0, 10), "game.json")
    assert "35" in run("replay", "game.json", "--rules", "modern").out
    assert "Leave out --rules" in refusal(command, "game.json", "--rules", "standard", "--rescore")
