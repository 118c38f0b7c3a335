import pickle
import re

import attrs
import pytest

import ginrummy as gin
from ginrummy import HandResult, Line, RuleSet
from tests.helpers import legal, play, refused

HANDS = ["5h 6h 7h 9c Tc Jc Ks Kc Kd 3d", "2s 2c 2d 4s 5s 6s 7s Qh Qd 8h"]


@attrs.frozen(kw_only=True)
class Club(RuleSet):
    gin_bonus: int = 25
    fee: int = 3
    motto: str = "play"
    formal: bool = False
    lucky: tuple = ()


def overriding(**methods):
    return type("House", (RuleSet,), methods)


def test_a_subclass_compares_hashes_pickles_and_replaces_as_itself():
    club = Club(fee=-4)
    assert club == Club(fee=-4) == pickle.loads(pickle.dumps(club)) != Club()
    assert hash(club) == hash(Club(fee=-4))
    assert club.replace(target=50) == Club(fee=-4, target=50)
    assert overriding()() != gin.STANDARD
    assert eval(repr(club)) == club
    dear = pickle.loads(pickle.dumps(gin.deal(Club(ace_value=15))))
    assert gin.deadwood("As", dear.rules) == dear.rules.card_value("As") == 15


def test_based_on_starts_from_a_preset():
    expected = Club(oklahoma=True, spade_multiplier=2, target=150, gin_bonus=20, fee=9)
    assert Club.based_on(gin.OKLAHOMA, fee=9) == expected
    assert RuleSet.based_on(Club(fee=9)) == RuleSet(gin_bonus=25)
    with pytest.raises(gin.InvalidRulesError, match="base must be a rule set, not 'oklahoma'"):
        Club.based_on("oklahoma")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gin_bonus": -1}, "gin_bonus must be"),
        ({"fee": "3"}, "fee must be a whole number"),
        ({"motto": 3}, "motto must be a str"),
        ({"formal": 1}, "formal must be True or False"),
        ({"lucky": [7]}, r"lucky must be immutable.*not \[7\]"),
        ({"feee": 3}, 'Did you mean "fee"'),
        ({"hollywood": True, "players": 3}, "clashes"),
    ],
)
def test_a_subclass_is_checked_as_well(options, message):
    with pytest.raises(gin.InvalidRulesError, match=message):
        Club(**options)


def test_a_field_with_no_default_must_be_given_and_a_derived_one_need_not():
    @attrs.frozen(kw_only=True)
    class Stakes(RuleSet):
        stake: int
        double: int = attrs.field(init=False, default=attrs.Factory(lambda s: 2 * s.stake, True))

    assert Stakes(stake=2).replace(stake=3).double == 6
    with pytest.raises(gin.InvalidRulesError, match='Stakes needs the option "stake"'):
        Stakes()


def test_a_field_that_is_a_card_or_a_card_set_takes_text():
    @attrs.frozen(kw_only=True)
    class Lucky(RuleSet):
        card: gin.Card = "7♥"
        wild: "gin.CardSet" = "2c 2d"
        quoted: "ginrummy.Card" = "As"  # noqa: F821

    assert attrs.astuple(Lucky(), recurse=False)[-3:] == (
        gin.Card("7h"),
        gin.CardSet("2c 2d"),
        gin.Card("As"),
    )
    with pytest.raises(gin.InvalidRulesError, match="'7x' is not a card"):
        Lucky(card="7x")


def test_a_new_default_may_be_declared_as_an_attrs_field():
    assert attrs.frozen(kw_only=True)(overriding(target=attrs.field(default=50)))().target == 50


def test_a_class_of_methods_and_constants_needs_no_decorator():
    house = overriding(fee=3, helper=lambda self: None)
    assert house(target=5).fee == 3
    with pytest.raises(gin.InvalidRulesError, match='no option "helper"'):
        house(helper=True)


def test_house_rules_combine_if_no_field_is_lost():
    methods = attrs.frozen(kw_only=True)(overriding(limit_for=lambda self, upcard: 7))
    both = type("Both", (methods, Club), {})
    with pytest.raises(gin.InvalidRulesError, match="^Put @attrs.* on Both: Club.fee"):
        both()
    for cls in attrs.frozen(kw_only=True)(both), type("Both", (Club, methods), {}):
        assert (gin.deal(cls()).knock_limit, cls().gin_bonus, cls().fee) == (7, 25, 3)


def test_a_class_without_slots_may_give_a_new_default():
    @attrs.frozen(kw_only=True, slots=False)
    class House(RuleSet):
        gin_bonus: int = 25
        fee: int = 1

    assert (House().gin_bonus, House(gin_bonus=30).gin_bonus) == (25, 30)


def test_an_error_from_a_validator_is_the_librarys():
    @attrs.frozen(kw_only=True)
    class Stakes(RuleSet):
        stake: int = attrs.field(default=1, validator=attrs.validators.gt(0))

    with pytest.raises(
        gin.InvalidRulesError, match="Stakes refuses these options: 'stake' must be > 0"
    ):
        Stakes(stake=0)


def test_limit_for_decides_the_limit_of_a_hand_and_of_a_tally():
    house = overriding(limit_for=lambda self, upcard: 2 if upcard and upcard.suit == "h" else 30)
    state = gin.draw(gin.arrange_deal(HANDS, upcard="Ah", rules=house()), "discard")
    assert state.knock_limit == 2
    assert [move for move in legal(state) if "knock" in move] == ["knock 3d"]
    assert gin.tally(30, 31, house(), upcard="2c").points == 1
    assert gin.tally(30, 31, house(opening="extra_card")).points == 1
    with pytest.raises(gin.GinRummyError, match=r"use the first upcard \(limit_for\)"):
        gin.tally(1, 31, house())


def test_a_veto_shows_in_the_legal_actions_and_in_the_error_alike():
    def veto(self, view, action):
        return "threes stay." if getattr(action, "card", None) == gin.Card("3d") else None

    state = gin.draw(gin.arrange_deal(HANDS, upcard="Ah", rules=overriding(veto=veto)()), "discard")
    assert len(legal(state)) == 9
    assert not any("3d" in move for move in legal(state))
    with refused("vetoed", "^can't discard 3d: threes stay.$"):
        gin.discard(state, "3d")
    with refused("vetoed", "^can't knock with 3d: threes stay.$"):
        gin.knock(state, "3d")
    with refused("over_limit", "No knock is possible"):
        gin.knock(state, "Kd")


def test_a_veto_sees_the_movers_view_and_whole_actions_but_no_lay_off():
    asked = []
    house = overriding(veto=lambda self, view, action: asked.append((view, action)))
    hands = ["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", ""]
    state = gin.arrange_deal(hands[::-1], upcard="4c", rules=house(big_gin_bonus=5), dealer=0)
    state = gin.draw(state, "discard")
    asked.clear()
    moves = gin.legal_actions(state)
    listing = asked.copy()
    asked.clear()
    played = [gin.apply(state, move) for move in moves]
    assert asked == listing
    assert [action for _, action in asked] == [after.history[-1] for after in played]
    assert {view for view, _ in listing} == {attrs.evolve(gin.view(state, 1), legal_actions=())}
    asked.clear()
    assert legal(played[-1]) == ["layoff"]
    assert legal(gin.layoff(played[-1])) == asked == []


def test_where_a_veto_bars_the_best_melds_a_knock_shows_the_best_that_it_allows():
    def veto(self, view, action):
        sets = [meld for meld in getattr(action, "melds", ()) if meld.is_set]
        return "no sets." if view.seat == 0 and sets else None

    rules = overriding(veto=veto)(big_gin_bonus=31)
    hands = ["Ac Ad Ah 4s 5s 6s 7s 8s 9s Ts", ""]
    state = gin.draw(gin.arrange_deal(hands, upcard="Js", rules=rules), "discard")
    assert ("knock 4s" in legal(state), "knock 6s" in legal(state)) == (True, False)
    assert str(gin.knock(state, "4s").history[-1]) == "knock 4s melds 5s 6s 7s 8s 9s Ts Js"
    with refused("vetoed"):
        gin.knock(state, "4s", "Ac Ad Ah / 5s 6s 7s 8s 9s Ts Js")
    with refused("vetoed"):
        gin.knock(state, "6s")
    with refused("vetoed"):
        gin.big_gin(state)


def test_a_veto_never_lets_big_gin_leave_a_card_over():
    def veto(self, view, action):
        return "no." if any("Ac" in meld for meld in getattr(action, "melds", ())) else None

    hands = ["Ac 2c 3c 9d 9h 9s Td Jd Qd Kd", ""]
    state = gin.arrange_deal(hands, upcard="4c", rules=overriding(veto=veto)(big_gin_bonus=31))
    assert "big gin" not in legal(gin.draw(state, "discard"))


def test_a_veto_is_asked_first_about_the_melds_that_a_knock_would_show():
    asked = []
    rules = overriding(veto=lambda self, view, action: asked.append(action))()
    state = gin.arrange_deal(["Ac 2c 3c Ad 2d 3d Ah 2h 3h 3s", ""], upcard="Ks", rules=rules)
    state = gin.draw(state, "discard")
    shown = gin.knock(state, "3s").history[-1]
    asked.clear()
    gin.legal_actions(state)
    assert shown in asked


def test_a_draw_only_to_knock_needs_a_knock_that_is_not_vetoed():
    house = overriding(veto=lambda self, view, a: "no." if isinstance(a, gin.Knock) else None)
    for rules, draws in (RuleSet, 2), (house, 1):
        state = gin.arrange_deal(HANDS, stock="Ah", rules=rules(rediscard="association"), seed=1)
        state = play(
            state, "pass", "pass", "draw stock", "discard Ah", "draw discard", "discard Ah"
        )
        assert len(legal(state)) == draws


def test_a_veto_may_defer_to_the_built_in_one_which_bars_nothing():
    house = overriding(veto=lambda self, view, action: RuleSet.veto(self, view, action))
    assert legal(gin.deal(house())) == ["pass", "draw discard"]


def test_vetoing_every_move_is_a_fault_in_the_rules():
    state = gin.deal(overriding(veto=lambda self, view, action: "no.")())
    with pytest.raises(
        gin.InvalidRulesError, match="House.veto.*seat 0.*offer.*pass, draw discard"
    ):
        gin.legal_actions(state)


def test_score_showdown_decides_the_score_but_not_what_lay_on_the_table():
    def score_showdown(self, result, upcard):
        return HandResult("gin", 1, result.points * upcard.index)

    rules = overriding(score_showdown=score_showdown)(gin_boxes=2, spade_multiplier=3)
    state = gin.arrange_deal(HANDS, upcard="As", rules=rules)
    result = gin.score(play(state, "draw discard", "knock 3d", "layoff"))
    assert (result.outcome, result.winner, result.points) == ("gin", 1, (20 - 1) * 3 * 39)
    assert (result.knocker, result.deadwood, result.extra_boxes) == (0, (1, 20), 6)
    assert result.layoffs == ((gin.Card("8h"), gin.Meld("5h 6h 7h")),)
    assert result.arrangements[1].unmatched == gin.CardSet("Qh Qd")


def test_score_showdown_may_set_the_extra_boxes():
    house = overriding(score_showdown=lambda self, result, up: attrs.evolve(result, extra_boxes=7))
    assert gin.tally(1, 5, house()).extra_boxes == 7


def test_dealer_after_decides_who_deals_and_sees_the_hand_just_added():
    house = overriding(dealer_after=lambda self, game: game.hands[-1].result.points % 3)
    game = gin.new_game(house(players=3), dealer=0)
    for points in 2, 0, 1:
        after = gin.add_hand(game, HandResult("knock", 0, points))
        assert after.dealer == points
        assert points not in after.tables[0].players


def test_end_bonuses_decides_the_lines_of_a_total():
    house = overriding(end_bonuses=lambda self, sheet, side: [Line("fee", -sheet.wins[side])])
    game = gin.add_hand(gin.new_game(house()), HandResult("gin", 1, 100))
    assert gin.settle(game).lines[1] == (Line("hand points", 100), Line("fee", -1))


def finish_a_game(rules):
    state = gin.arrange_deal(HANDS, upcard="As", rules=rules)
    result = gin.score(play(state, "draw discard", "knock 3d", "layoff"))
    return gin.settle(gin.end_game(gin.add_hand(gin.new_game(rules), result)))


@pytest.mark.parametrize(
    ("method", "answer"),
    [
        ("limit_for", None), ("limit_for", -1), ("veto", True), ("veto", False), ("veto", ""),
        ("score_showdown", 18), ("score_showdown", HandResult("cancelled")),
        ("dealer_after", 2), ("dealer_after", -1), ("dealer_after", True),
        ("end_bonuses", None), ("end_bonuses", [5]),
    ],
)  # fmt: skip
def test_a_wrong_answer_from_a_subclass_names_the_method(method, answer):
    rules = overriding(**{method: lambda *args: answer})()
    shown = "'cancelled'" if isinstance(answer, HandResult) else re.escape(repr(answer).strip("[]"))
    message = rf"what House.{method}\(\) returns must be (?!None).*, not {shown}"
    with pytest.raises(gin.InvalidRulesError, match=message):
        finish_a_game(rules)


@pytest.mark.parametrize(
    ("options", "option"),
    [({"target": 0}, "target"), ({"gin_bonus": -1}, "gin_bonus"), ({"fee": ""}, "fee")],
)
def test_an_error_names_the_option_in_its_details(options, option):
    with pytest.raises(gin.InvalidRulesError) as refusal:
        Club(**options)
    assert refusal.value.details["option"] == option


def test_numpys_true_is_refused_with_its_type():
    numpy = pytest.importorskip("numpy")
    with pytest.raises(
        gin.InvalidRulesError, match=r"oklahoma must be True or False, not (np\.|.*numpy)"
    ):
        RuleSet(oklahoma=numpy.True_)


@pytest.mark.parametrize(
    ("cls", "stored", "message"),
    [
        (Club, None, "it has plain rules, not those of Club"),
        (RuleSet, "Club", r"needs the rules of the class 'Club'\. Pass .*rules_class.$"),
        (Club, "Pub", r"'Pub', not Club.* override Club\.from_stored\(\)"),
    ],
)
def test_from_stored_refuses_the_name_of_another_class(cls, stored, message):
    with pytest.raises(gin.RecordError, match=message):
        cls.from_stored(stored, {})


def test_from_stored_needs_a_mapping():
    with pytest.raises(gin.GinRummyError, match="options must be a mapping"):
        RuleSet.from_stored(None, [("target", 50)])


def test_an_unknown_option_that_is_like_several_lists_them():
    with pytest.raises(gin.InvalidRulesError, match="in common: .*gin_boxes.*undercut_boxes"):
        RuleSet(extra_boxes=1)


def test_none_is_refused_for_a_field_unless_its_type_or_its_default_has_it():
    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet):
        fee: int = 0

    with pytest.raises(gin.InvalidRulesError, match="fee must be"):
        Club(fee=None)


def test_the_schema_of_an_optional_field_has_null_once():
    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet):
        note: str | None = None

    assert Club.json_schema()["properties"]["note"]["anyOf"] == [
        {"type": "string"},
        {"type": "null"},
    ]


def test_the_advice_of_a_refused_knock_counts_the_melds_that_a_veto_allows():
    def veto(self, view, action):
        return "no fours" if any(len(m) > 3 for m in getattr(action, "melds", ())) else None

    hand = "2c 3c 4c 5c 9d 9h 9s Jh Qh Ks"  # With no run of four, the two of clubs is left over.
    state = gin.arrange_deal([hand, ""], upcard="Kh", rules=overriding(veto=veto)())
    with pytest.raises(gin.IllegalActionError, match="Knocking with Ks leaves 2"):
        gin.knock(gin.draw(state, "discard"), "9d")
