import json
import random
import subprocess
import sys
from typing import Annotated

import pytest
from jsonschema import Draft202012Validator

import ginrummy as gin
from ginrummy import records, rummy
from ginrummy._base.outer import ForPydantic
from ginrummy.testing._players import any_deal, any_players, play_out
from tests.records.house import CLUB, SAMPLES, SAMPLES_2, Club

pydantic = pytest.importorskip("pydantic")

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
    fastapi = pytest.importorskip("fastapi")
    from fastapi.testclient import TestClient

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


def test_the_library_does_not_import_pydantic():
    code = "import sys, ginrummy.records; print([m for m in sys.modules if 'pydantic' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
