"""The house rules that we teach. tests/test_documentation.py runs their worked scores."""

import ast
import inspect
import itertools
import re
import sys
import types
from pathlib import Path

import attrs
import pytest

import ginrummy as gin
from examples import no_first_turn_knock, round_the_corner, skunk
from examples.installable_rules import harbour_rules
from ginrummy import testing
from tests.helpers import legal, play

GUIDES = Path(__file__).parents[2] / "docs" / "guides"
CATALOGUE, GUIDE = (
    (GUIDES / f"{name}.md").read_text("utf-8") for name in ("variants", "house-rules")
)


def code_of(page):
    return "".join(re.findall(r"^```python\n(.*?)^```$", page, re.DOTALL | re.MULTILINE))


def classes_in(code):
    return [node for node in ast.parse(code).body if isinstance(node, ast.ClassDef)]


CLASSES = [node.name for node in classes_in(code_of(CATALOGUE))]
COMBINED = [*CLASSES, "Birthday", "ClearLead", "Harbour", "Skunk"]
ENDINGS = {"ClearLead", "FixedHands", "Skunk", "Stakes"}  # These read the loser's score.


@pytest.fixture(scope="module")
def page():
    """The names that the catalogue, the guide and examples/ define."""
    module = types.ModuleType("taught")
    names = vars(module)
    names |= {"Harbour": harbour_rules.Harbour, "Skunk": skunk.Skunk, "ours": gin.STANDARD}
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "taught", module)  # Pickle finds a class by its module.
        exec(code_of(CATALOGUE), names)
        exec(code_of(GUIDE.partition("## Combine rules")[0]), names)
        yield names


def test_every_preset_is_in_the_catalogue():
    assert [name for name in gin.PRESETS if f"gin.{name.upper()}" not in CATALOGUE] == []


def test_each_entry_has_a_source_or_says_that_it_has_none():
    entries = re.findall(r"^### (.*?)\n(.*?)```", CATALOGUE, re.DOTALL | re.MULTILINE)
    assert len(entries) > len(CLASSES) + len(gin.PRESETS)
    said = r"\]\(http|\]\[|Made up|No published source"
    assert [name for name, text in entries if not re.search(said, text)] == []


def test_each_override_calls_super_unless_it_is_a_seating():
    examples = map(inspect.getsource, [harbour_rules, no_first_turn_knock, round_the_corner, skunk])
    without = [
        f"{cls.name}.{method.name}"
        for code in [code_of(CATALOGUE), code_of(GUIDE), *examples]
        for cls in classes_in(code)
        for method in cls.body
        if isinstance(method, ast.FunctionDef) and hasattr(gin.RuleSet, method.name)
        if f"super().{method.name}(" not in ast.unparse(method)
    ]
    assert without == ["WinnerStays.group_players", "WinnerStays.tables_for"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*CLASSES, "KNOCK_RUMMY"])
def test_each_variant_passes_the_checks(page, name):
    testing.check_rules(page[name]() if name in CLASSES else page[name], hands=20, games=2)


@pytest.mark.parametrize("name", [name for name in COMBINED if name != "CompulsoryGin"])
def test_each_rule_scores_a_showdown_that_has_no_knocker(page, name):
    result = gin.score(page["to_the_wall"](page[name].based_on(gin.STANDARD, wall="lowest_count")))
    assert result.points == 45 - 2 + {"Birthday": 5, "HighFaces": 4}.get(name, 0)


def test_gin_is_not_compulsory_if_it_needs_the_card_just_taken(page):
    hands = ["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", ""]
    for rediscard, is_forced in ("never", False), ("always", True):
        rules = page["CompulsoryGin"](rediscard=rediscard)
        state = gin.draw(gin.arrange_deal(hands, upcard="6s", rules=rules, seed=1), "discard")
        assert (legal(state) == ["knock 6s"]) is is_forced
        assert ("discard Ac" in legal(state)) is not is_forced


def test_the_pile_penalty_stops_at_nothing(page):
    # Seat 1 takes the upcard, and later undercuts with equal counts, for no bonus.
    hands = ["5h 6h 7h 9c Tc Jc Kc Kd Ks 2d", "2s 3s 4s 5s 6s 7s Ac Ad Ah Qh"]
    rules = page["PilePenalty"](undercut_bonus=0)
    state = gin.arrange_deal(hands, upcard="2c", stock="Js", rules=rules)
    state = play(state, "pass", "draw discard", "discard Qh", "draw stock", "knock Js", "layoff")
    assert (gin.score(state).winner, gin.score(state).points) == (1, 0)


def test_a_fixed_number_of_hands_goes_on_while_the_lead_is_shared(page):
    game = page["scored"](page["FixedHands"](hands=2), (0, 5, 15), (1, 5, 15))
    assert not game.is_over
    assert gin.settle(gin.add_tally(game, 1, 5, 6)).winner == 1


def test_the_queue_stands_still_after_a_hand_with_no_winner(page):
    game = page["scored"](page["WinnerStays"](), (0, 5, 15))
    game = gin.add_hand(game, gin.HandResult("cancelled"))
    assert (game.tables[0].players, game.dealer) == ((0, 1), 1)


@pytest.mark.parametrize("names", list(itertools.combinations(COMBINED, 2)), ids="+".join)
def test_each_pair_of_rules_combines_in_either_order(page, names):
    for order in names, names[::-1]:
        both = type("Both", tuple(page[name] for name in order), {})
        if all(len(attrs.fields(page[name])) > len(attrs.fields(gin.RuleSet)) for name in names):
            both = attrs.frozen(kw_only=True)(both)
        rules = both.based_on(gin.STANDARD, players=4, spade_multiplier=3)
        check_showdowns(rules, names)
        check_moves(rules, names)
        for handicap in [0, 95] if ENDINGS & set(names) else [0]:
            check_game(rules, order, handicap)


def points_for(names, ours, theirs, suit="d"):
    """Score two counts as the rules of these names say."""
    factor = {"s": 3, "h": 2 if "HeartsDouble" in names else 1, "d": 1}[suit]
    flat = 5 * ("Birthday" in names)
    if ours == theirs == 0 and "RoundTheCorner" in names:
        return 0
    if ours == 0:
        return (theirs * (2 if "GinDoubles" in names else 1) + 20) * factor + flat
    if ours < theirs:
        flat += 5 * ("Harbour" in names)
        return (theirs - ours + 10 * ("KnockBonus" in names)) * factor + flat
    bonus = 0 if ours == theirs and "NoBonusOnATie" in names else 10
    return (ours - theirs + bonus) * factor + flat


def check_showdowns(rules, names):
    for counts, suit in itertools.product([(3, 21), (0, 21), (0, 0), (7, 7), (7, 4)], "dhs"):
        points = gin.tally(*counts, rules, upcard=f"9{suit}").points
        assert points == points_for(names, *counts, suit), (counts, suit)


def check_moves(rules, names):
    """Seat 0 takes the upcard, and can go gin against 45 on this turn or the next."""
    hands = ["5h 6h 7h 9c Tc Jc Kc Kh Ks Qh", "2h 3h 4h 8h 9h Qs Qd As Ad 6s"]
    state = play(gin.arrange_deal(hands, upcard="Kd", stock="Js Jh", rules=rules), "draw discard")
    may_knock = "NoFirstTurnKnock" not in names
    assert ("knock Qh" in legal(state)) is may_knock
    assert ("discard Qh" in legal(state)) is not (may_knock and "CompulsoryGin" in names)
    if not may_knock:
        state = play(state, "discard Qh", "draw stock", "discard Js", "draw stock")
    assert ("discard 5h" in legal(state)) is ("CompulsoryGin" not in names)
    result = gin.score(play(state, "knock Qh" if may_knock else "knock Jh", "layoff"))
    count = 45 + 4 * ("HighFaces" in names)  # The defender has two queens.
    assert result.points == points_for(names, 0, count) - ("PilePenalty" in names)


def check_game(rules, order, handicap):
    """Side 0 wins every hand by 7, and side 1 starts with the handicap."""
    is_queue = "WinnerStays" in order
    scores, tables = ([0, handicap, 0, 0], 1) if is_queue else ([0, handicap], 2)
    game, rounds, winner = gin.new_game(rules, dealer=0, scores=scores), 0, None
    while winner is None:
        if is_queue:
            assert game.tables[0].players == ((0, (rounds - 1) % 3 + 1) if rounds else (3, 0))
        for table in game.tables:
            seat = 0 if table.players[0] in game.sides[0] else 1
            game = gin.add_hand(game, gin.HandResult("knock", seat, 7), table.number)
        rounds, scores[0] = rounds + 1, scores[0] + 7 * tables
        winner = winner_after(order, rounds, scores)
        assert game.is_over is (winner is not None)

    is_shutout = not handicap
    totals = list(scores)
    totals[0] += 20 * rounds * (3 if "Sweep" in order and not is_queue else 1)
    totals[winner] += 100 + 100 * is_shutout
    totals[winner] += 50 * ("Skunk" in order and is_shutout and scores[0] >= 100)
    assert gin.settle(game).totals == tuple(totals)
    if "Stakes" in order:
        totals = [(1 + is_shutout) * (side == winner) for side in range(len(totals))]
    assert gin.settle(game).balances[0] == sum(totals[0] - other for other in totals)


def winner_after(order, rounds, scores):
    """Where two rules disagree, the first in the order decides."""
    *_, second, best = sorted(scores)
    for name in order:
        if name == "FixedHands" and rounds >= 6 and best > second:
            return scores.index(best)
        if name == "ClearLead" and best - second < 25:
            return None
    return scores.index(best) if best >= 100 else None
