import itertools
import json
import random
import subprocess
import sys
from typing import Annotated, Any

import attrs
import pytest
from jsonschema import Draft202012Validator

import ginrummy as gin
from ginrummy import records, rummy
from ginrummy._base.outer import ForPydantic
from ginrummy.testing._players import any_deal, any_players, play_out
from tests.records.house import CLUB, SAMPLES, SAMPLES_2, Club, sample
from tests.walls import at_the_wall

pydantic = pytest.importorskip("pydantic")
fastapi = pytest.importorskip("fastapi")
TestClient = pytest.importorskip("fastapi.testclient").TestClient

GAME = records.load(SAMPLES / "game.json")
VIEW = records.load(SAMPLES / "view.json")
RUMMY_VIEW = records.load(SAMPLES / "rummy_view.json")
ACTIONS = ["pass", "draw stock", "discard 7h", "knock 9c melds 7c 7d 7s / 4h 5h 6h", "big gin"]
ACTIONS += ["layoff none melds none", "layoff 7h 8h", "layoff"]
VALUES = [
    *(gin.Card("Th"), gin.CardSet(), gin.CardSet("7h 2c"), gin.Meld("4h 5h 6h"), VIEW.shown[0]),
    *map(gin.parse_action, ACTIONS),
    *(gin.MODERN, CLUB, VIEW, VIEW.history[0], GAME.hands[0].result, GAME.hands[0].result.lines[0]),
    *(GAME.pad[0], GAME.hands[0].table, gin.settle(GAME), gin.settle(GAME).payments[0]),
    *(
        records.load(SAMPLES_2 / f"{name}.json")
        for name in ("public_view", "game_view", "game_view_over")
    ),
    *(rummy.STANDARD, RUMMY_VIEW, RUMMY_VIEW.history[1], rummy.HandResult("out", 1, 41)),
    *(rummy.PutDown("4h 5h 6h"), rummy.Layoff("7h", "4h 5h 6h")),
]
ONE_OF_EACH = list({type(value): value for value in VALUES}.values())


def check_both_ways(kind, value, **arguments):
    adapter = pydantic.TypeAdapter(kind)
    assert adapter.validate_python(value) is value
    text = adapter.dump_json(value, warnings="error")
    assert adapter.validate_json(text, **arguments) == value
    assert adapter.validate_python(adapter.dump_python(value), **arguments) == value
    for mode in "validation", "serialization":
        Draft202012Validator.check_schema(schema := adapter.json_schema(mode=mode))
        validator = Draft202012Validator(schema)
        validator.validate(json.loads(text))
        assert not validator.is_valid(7)
    return json.loads(text)


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_goes_both_ways_and_matches_its_schema(value):
    check_both_ways(type(value), value)


def test_every_class_that_offers_itself_to_pydantic_is_tested():
    public = [getattr(game, name) for game in (gin, rummy) for name in game.__all__]
    offered = {cls for cls in public if isinstance(cls, type) and issubclass(cls, ForPydantic)}
    assert offered - set(map(type, VALUES)) == set()


@pytest.mark.parametrize("text", ACTIONS)
def test_an_action_is_its_text(text):
    assert check_both_ways(gin.Action, gin.parse_action(text)) == text


def test_each_member_of_a_union_is_written_as_itself():
    union = gin.Card | gin.CardSet | gin.HandResult | None
    assert check_both_ways(union, gin.Card("7h")) == "7h"
    assert check_both_ways(union, gin.CardSet("7h 2c")) == ["2c", "7h"]
    assert check_both_ways(union, gin.tally(3, 21)) == records.to_dict(gin.tally(3, 21))


def test_people_may_write_a_field_as_they_would_an_argument():
    class Form(pydantic.BaseModel):
        card: gin.Card
        cards: gin.CardSet
        meld: gin.Meld
        action: gin.Action
        rules: Club = CLUB

    fields = {"card": "10♥", "cards": "7h 2c", "meld": ["4h", "5♥", "6H"], "action": "Draw Stock"}
    fields["rules"] = {"preset": "straight", "barred": "7h"}
    Draft202012Validator(Form.model_json_schema()).validate(fields)
    assert dict(Form(**fields)) == {
        "card": gin.Card("Th"),
        "cards": gin.CardSet("2c 7h"),
        "meld": gin.Meld("4h 5h 6h"),
        "action": gin.Draw("stock"),
        "rules": Club(knock_limit=0, barred=gin.Card("7h")),
    }


@pytest.mark.parametrize(
    ("kind", "data", "fault"),
    [
        (gin.Card, "1x", "'1x'"),
        (gin.Card, 7, "must be text"),
        (gin.CardSet, {"7h": 1}, "a list of cards"),
        (gin.CardSet, ["7h", "7h"], "7h"),
        (gin.CardSet, [None], "None"),
        (gin.Meld, "7h 8h", "not a meld"),
        (gin.Action, "fold", "'fold' is not an action"),
        (gin.Knock, "pass", "must be a Knock"),
        (gin.RuleSet, {"gin_bonnus": 25}, 'Did you mean "gin_bonus"'),
        (gin.RuleSet, {"hand_size": 3}, "hand_size must be .* from 7 to 13"),
        (Club, gin.STANDARD, "must be a dict"),
        (gin.PlayerView, records.to_dict(VIEW) | {"stock_size": 2}, "stock_size is 2"),
        (gin.PlayerView, records.to_dict(GAME), "holds a GameState"),
    ],
    ids=lambda part: part if isinstance(part, str) else "",
)
def test_bad_input_is_a_validation_error_with_our_message(kind, data, fault):
    with pytest.raises(pydantic.ValidationError) as caught:
        pydantic.TypeAdapter(kind).validate_python(data)
    error = caught.value.errors()[0]["ctx"]["error"]
    with pytest.raises(gin.GinRummyError, match=fault):
        raise error


def test_an_error_in_a_union_is_placed_by_the_name_of_the_class():
    with pytest.raises(pydantic.ValidationError) as caught:
        pydantic.TypeAdapter(gin.Action).validate_python("fold")
    assert caught.value.errors()[0]["loc"] == ("function-plain[Pass()]",)


def test_a_view_under_a_subclass_takes_its_class_from_the_context():
    seen = gin.view(gin.deal(CLUB), 0)
    data = check_both_ways(gin.PlayerView, seen, context={"rules_class": Club})
    with pytest.raises(pydantic.ValidationError, match="Club"):
        pydantic.TypeAdapter(gin.PlayerView).validate_python(data)


def test_a_subclass_in_a_field_for_plain_rules_matches_the_schema():
    adapter = pydantic.TypeAdapter(gin.RuleSet)
    Draft202012Validator(adapter.json_schema(mode="serialization")).validate(
        adapter.dump_python(CLUB)
    )


def test_fastapi_answers_as_its_openapi_says():
    class Seen(pydantic.BaseModel):
        view: gin.PlayerView
        moves: list[gin.Action]

    app = fastapi.FastAPI()

    @app.post("/view")
    def echo(view: Annotated[gin.PlayerView, fastapi.Body()]) -> Seen:
        return Seen(view=view, moves=view.legal_actions)

    @app.post("/deal/{card}")
    def deal(card: gin.Card, rules: Annotated[Club, fastapi.Body()]) -> gin.PlayerView:
        return gin.view(gin.arrange_deal(["", ""], upcard=card, rules=rules), 0)

    @app.get("/move")
    def move(action: gin.Action) -> gin.Action:
        return action

    client, api = TestClient(app), app.openapi()

    def ask(method, route, url, **request):
        answer = client.request(method, url, **request)
        described = api["paths"][route][method]["responses"][str(answer.status_code)]
        schema = described["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": api["components"]}).validate(answer.json())
        return answer.json()

    rng = random.Random(1)
    *_, last = states = list(play_out(any_deal(gin.MODERN, rng), any_players(rng), rng))
    for state in states[0], *states[-3:]:
        data = records.to_dict(gin.view(state, last.dealer))
        assert ask("post", "/view", "/view", json=data)["view"] == data
    dealt = ask("post", "/deal/{card}", "/deal/7h", json={"gin_bonus": 25})
    assert (dealt["upcard"], dealt["rules"]["gin_bonus"]) == ("7h", 25)
    refused = ask("post", "/deal/{card}", "/deal/7h", json={"hand_size": 3})
    assert "from 7 to 13" in refused["detail"][0]["msg"]
    assert ask("get", "/move", "/move?action=Discard+10h") == "discard Th"
    assert "is not an action" in ask("get", "/move", "/move?action=fold")["detail"][0]["msg"]


class Screen(pydantic.BaseModel):
    view: gin.PlayerView | None
    games: list[gin.GameView]
    cards: gin.CardSet = gin.CardSet("2c 3c 4c 5c")


def dumps_of(model, **arguments):
    yield model.model_dump(**arguments)
    yield model.model_dump(mode="json", **arguments)
    yield json.loads(model.model_dump_json(**arguments))


@pytest.mark.parametrize("as_any", [False, True])
def test_include_and_exclude_reach_inside_a_value(as_any):
    game = gin.game_view(gin.sit_down(gin.new_game(seed=1)), 0)
    screen = Screen(view=VIEW, games=[game])
    expected = {"view": records.to_dict(VIEW), "games": [records.to_dict(game)]}
    del expected["view"]["seat"], expected["games"][0]["hand"]["unseen"]
    exclude = {"view": {"seat"}, "games": {"__all__": {"hand": {"unseen"}}}, "cards": {0}}
    for data in dumps_of(screen, exclude=exclude, serialize_as_any=as_any):
        assert data == expected | {"cards": ["3c", "4c", "5c"]}
    include = {"view": {"seat": True, "rules": {"target"}}, "cards": {1, 3}}
    seen = {"rules": {"target": VIEW.rules.target}, "seat": VIEW.seat}
    for data in dumps_of(screen, include=include, serialize_as_any=as_any):
        assert data == {"view": seen, "cards": ["3c", "5c"]}


@pytest.mark.parametrize("as_any", [False, True])
@pytest.mark.parametrize("hand", [{"hand"}, {"hand": True}, {"hand": {"__all__"}}], ids=str)
def test_no_card_of_an_excluded_hand_goes_out(as_any, hand):
    sitting = gin.sit_down(gin.new_game(seed=1, dealer=1))
    for player, move in (0, "pass"), (1, "pass"), (0, "draw stock"):
        sitting = gin.play(sitting, move, player=player)
    game = gin.game_view(sitting, 0)
    exclude = {"view": hand, "games": {0: {"hand": hand}}, "cards": True}
    screen = Screen(view=game.hand, games=[game])
    for data in dumps_of(screen, exclude=exclude, serialize_as_any=as_any):
        named = [card for card in gin.DECK if f'{card}"' in json.dumps(data)]
        assert named == [game.hand.upcard]
    seen = rummy.view(rummy.draw(rummy.deal(seed=1), "stock"), 0)
    text = pydantic.TypeAdapter(rummy.PlayerView).dump_json(seen, exclude=hand).decode()
    assert [card for card in gin.DECK if f'{card}"' in text] == [seen.upcard]


@pytest.mark.parametrize("wall", ["reshuffle", "lowest_count"])
def test_a_view_past_the_wall_goes_both_ways(wall):
    seen = gin.view(at_the_wall(wall), 0)
    assert (seen.result.outcome if seen.result else seen.history[-1].kind) == wall
    for value in seen, seen.history[-1], seen.rules:
        check_both_ways(type(value), value)


@pytest.mark.parametrize("cls", [gin.CardSet, gin.Meld])
def test_a_set_of_sets_of_cards_is_dumped(cls):
    adapter, value = pydantic.TypeAdapter(set[cls]), {cls("4h 5h 6h")}
    assert list(data := adapter.dump_python(value)) == [["4h", "5h", "6h"]]
    assert adapter.validate_python(data) == value
    assert adapter.dump_json(value) == pydantic.TypeAdapter(Any).dump_json(data)
    assert adapter.dump_python(value, mode="json") == [["4h", "5h", "6h"]]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_a_value_is_written_the_same_when_pydantic_goes_by_its_class(value):
    adapter, anything = pydantic.TypeAdapter(type(value)), pydantic.TypeAdapter(Any)
    text = adapter.dump_json(value)
    assert adapter.dump_json(value, serialize_as_any=True) == anything.dump_json(value) == text
    assert anything.dump_python(value) is value


@pytest.mark.parametrize(  # An action is one of a union, and Pydantic has no strict unions.
    "value",
    [value for value in ONE_OF_EACH if not isinstance(value, gin.Action | rummy.Action)],
    ids=lambda value: type(value).__name__,
)
def test_a_field_may_be_strict(value):
    adapter = pydantic.TypeAdapter(Annotated[type(value), pydantic.Field(strict=True)])
    assert adapter.validate_python(value) is value
    assert adapter.validate_json(adapter.dump_json(value)) == value


@pytest.mark.parametrize("kind", [gin.CardSet, gin.Meld])
@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_a_length_counts_cards_in_the_schema_too(kind, mode):
    limited = (kind, pydantic.Field(min_length=4, max_length=5))
    model = pydantic.create_model("Form", some=limited, any=(kind, ...))
    validator = Draft202012Validator(model.model_json_schema(mode=mode))
    for count in 3, 4, 5, 6:
        cards = ["2c", "3c", "4c", "5c", "6c", "7c"][:count]
        assert validator.is_valid({"some": cards, "any": cards}) == (count in (4, 5))
        assert validator.is_valid({"some": ["2c", "3c", "4c", "5c"], "any": cards})
    assert len(model(some="2c 3c 4c 5c", any="2c 3c 4c").some) == 4
    with pytest.raises(pydantic.ValidationError, match="at least 4 items"):
        model(some="2c 3c 4c", any="2c 3c 4c")


def damaged(data):
    """Put odd Python values in the place of the data, and of the first of each of its parts."""
    yield from ({1: 2}, {None: 2}, {("a",): 2}, [[]], {1}, b"7h", 1.5, 10**5000, object(), ...)
    if isinstance(data, dict):
        yield data | {1: 2}
        for key in list(data)[-8:]:
            yield from (data | {key: part} for part in damaged(data[key]))
    elif isinstance(data, list) and data:
        yield from ([part, *data[1:]] for part in damaged(data[0]))


@pytest.mark.parametrize("value", ONE_OF_EACH, ids=lambda value: type(value).__name__)
def test_odd_python_values_are_validation_errors_at_any_depth(value):
    adapter, refusals = pydantic.TypeAdapter(type(value)), 0
    for data in itertools.islice(damaged(adapter.dump_python(value)), 60):
        try:
            adapter.validate_python(data)
        except pydantic.ValidationError:
            refusals += 1
    assert refusals >= 10


def test_a_list_that_is_shared_many_times_is_refused_before_it_is_read():
    adapter = pydantic.TypeAdapter(gin.PadRow)
    data = adapter.dump_python(GAME.pad[0]) | {"scores": [[0] * 10**4] * 10**4}
    with pytest.raises(pydantic.ValidationError) as caught:
        adapter.validate_python(data)
    assert "too large" in caught.value.errors()[0]["msg"]  # Its str() would spell out the input.


class RummyClub(rummy.RuleSet):
    pass


@pytest.mark.parametrize(
    ("kind", "cls", "value"),
    [
        (gin.RuleSet, Club, CLUB),
        (gin.RuleSet, Club, gin.MODERN),
        (rummy.RuleSet, RummyClub, RummyClub()),
        (rummy.RuleSet, RummyClub, rummy.STANDARD),
        (rummy.RuleSet, Club, rummy.STANDARD),
        (Club, gin.RuleSet, CLUB),
    ],
)
def test_rules_that_name_a_subclass_take_it_from_the_context(kind, cls, value):
    adapter = pydantic.TypeAdapter(kind)
    assert adapter.validate_json(adapter.dump_json(value), context={"rules_class": cls}) == value


def test_the_context_does_not_turn_another_classs_rules_into_its_own():
    data = records.to_dict(gin.STANDARD) | {"rules_class": "Other"}
    with pytest.raises(pydantic.ValidationError, match="Other"):
        pydantic.TypeAdapter(gin.RuleSet).validate_python(data, context={"rules_class": Club})


@pytest.mark.parametrize("rules", [gin.MODERN, Club(), CLUB, rummy.STANDARD, RummyClub()])
def test_rules_as_they_are_written_match_the_schema_for_forms(rules):
    validator, data = Draft202012Validator(rules.json_schema()), records.to_dict(rules)
    validator.validate(data)
    assert not validator.is_valid(data | {"gin_bonnus": 25})
    assert "rules_class" not in rules.json_schema()["properties"]


@pytest.mark.parametrize("cls", [gin.RuleSet, Club, rummy.RuleSet])
@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_only_the_schema_for_forms_has_defaults_which_a_client_would_send(cls, mode):
    options = pydantic.TypeAdapter(cls).json_schema(mode=mode)["properties"]
    assert [name for name, option in options.items() if "default" in option] == []
    assert cls.json_schema()["properties"]["target"]["default"] == 100


@pytest.mark.parametrize("kind", [gin.PlayerView, gin.PublicView, gin.GameView, rummy.PlayerView])
def test_the_schema_of_a_view_gives_each_option_its_type(kind):
    rules = pydantic.TypeAdapter(kind).json_schema(mode="serialization")["properties"]["rules"]
    assert rules["properties"]["target"]["type"] == "integer"
    assert "target" in rules["required"]


@pytest.mark.parametrize("name", ["view", "rummy_view", "format2/view", "format2/game_view"])
def test_an_older_view_matches_the_schema(name):
    data = sample(name)
    schema = pydantic.TypeAdapter(type(records.from_dict(data))).json_schema()
    Draft202012Validator(schema).validate(data)


def test_a_field_of_fixed_length_is_described_as_pydantic_describes_one():
    @attrs.frozen(kw_only=True)
    class Prizes(gin.RuleSet):
        prize: tuple[str, bool] = ("cup", True)

    schema = pydantic.TypeAdapter(Prizes).json_schema()["properties"]["prize"]
    assert schema == pydantic.TypeAdapter(tuple[str, bool]).json_schema() | {"title": "Prize"}


def test_fastapi_leaves_out_what_a_route_excludes():
    app = fastapi.FastAPI()

    @app.get("/", response_model_exclude={"hand"})
    def look() -> gin.PlayerView:
        return VIEW

    left_out = records.to_dict(VIEW).keys() - TestClient(app).get("/").json().keys()
    assert left_out == {"hand", "unseen", "legal_actions", "history"}


def test_openapi_asks_for_the_cards_of_a_query_in_a_form_that_loses_none():
    class Filter(pydantic.BaseModel):
        hand: gin.CardSet

    app = fastapi.FastAPI()

    @app.get("/text")
    def text(hand: gin.CardSet) -> gin.CardSet:
        return hand

    @app.get("/model")
    def model(query: Annotated[Filter, fastapi.Query()]) -> gin.CardSet:
        return query.hand

    @app.get("/list")
    def repeated(hand: Annotated[list[gin.Card], fastapi.Query()]) -> gin.CardSet:
        return gin.CardSet(hand)

    forms = {"string": "7h 8h 2c", "array": ["7h", "8h", "2c"]}
    for path, route in app.openapi()["paths"].items():
        hand = forms[route["get"]["parameters"][0]["schema"]["type"]]
        assert TestClient(app).get(path, params={"hand": hand}).json() == ["2c", "7h", "8h"]


def test_no_two_schemas_in_openapi_share_a_title_since_a_generated_client_would_drop_routes():
    class Laid(pydantic.BaseModel):
        card: gin.Card
        meld: gin.Meld
        cards: gin.CardSet
        action: gin.Action
        views: tuple[gin.PlayerView, rummy.PlayerView]

    app = fastapi.FastAPI()

    @app.post("/laid")
    def laid(body: Laid) -> Laid: ...

    @app.post("/rules")
    def rules(body: Annotated[gin.RuleSet, fastapi.Body()]) -> gin.RuleSet: ...

    schemas = app.openapi()["components"]["schemas"]
    titles = [schema.get("title", name) for name, schema in schemas.items()]
    assert "Laid" in titles
    assert sorted(titles) == sorted(set(titles))


def test_the_library_does_not_import_pydantic():
    code = "import sys, ginrummy.records; print([m for m in sys.modules if 'pydantic' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
