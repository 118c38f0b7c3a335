import asyncio
import functools
import json
import random
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import jsonschema
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

import ginrummy as gin
from examples.server import create_app, defence_after, load, notes_on, throws
from ginrummy import bots, records

SEED = 0xC0FFEE06
NAMES = ["Ann", "Bob"]
SPECTATOR = -1
CARD = r"\b[A2-9TJQK][cdhs]\b"


class Table:
    """The clients at one game."""

    def __init__(self, database, **new):
        self.database = database
        self.restart()
        made = self.client.post("/games", json={"names": NAMES} | new).json()
        self.url, self.tokens = f"/games/{made['id']}", made["tokens"]
        self.tokens.append(made["spectator"])

    def restart(self):
        load.cache_clear()
        self.client = TestClient(create_app(self.database), raise_server_exceptions=False)

    def headers(self, seat):
        return {"Authorization": f"Bearer {self.tokens[seat]}"}

    def get(self, seat, route):
        return self.client.get(f"{self.url}/{route}", headers=self.headers(seat))

    def look(self, seat):
        return self.client.get(self.url, headers=self.headers(seat)).json()

    def hand(self, seat):
        return self.look(seat)["game"]["hand"]

    def post(self, seat, route, **body):
        return self.client.post(f"{self.url}/{route}", json=body, headers=self.headers(seat))

    def move(self, seat, action, step):
        body = json.dumps({"action": str(action), "step": step})
        headers = self.headers(seat) | {"Content-Type": "application/json"}
        return self.client.post(f"{self.url}/moves", content=body, headers=headers)

    def play_until(self, is_wanted, choose=lambda view: bots.greedy_bot(view, random.Random(0))):
        """Store a later state of the game, and return it."""
        with closing(sqlite3.connect(self.database)) as db, db:
            key = self.url.removeprefix("/games/")
            sitting = load(*db.execute("SELECT record FROM games WHERE id = ?", [key]).fetchone())
        while not is_wanted(sitting):
            player = sitting.to_move[0]
            action = choose(gin.game_view(sitting, player).hand)
            sitting = gin.play(sitting, action, player=player)
        self.store(sitting)
        return sitting

    def store(self, sitting):
        with closing(sqlite3.connect(self.database)) as db, db:
            key = self.url.removeprefix("/games/")
            db.execute("UPDATE games SET record = ? WHERE id = ?", (records.dumps(sitting), key))


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(gin, "new_game", functools.partial(gin.new_game, seed=SEED, dealer=1))
    return Table(tmp_path / "games.sqlite")


def refusal(response):
    return response.status_code, response.json()["reason"]


def old_database(folder, release):
    old = json.loads(Path(__file__).with_name(f"server_{release}.json").read_text())
    with closing(sqlite3.connect(folder / "old.sqlite")) as db:
        db.executescript("\n".join(old["sql"]))
    return Table(folder / "old.sqlite"), old


def as_far_as(old, new):
    """Cut an answer down to the fields that an older one had."""
    if isinstance(old, dict):
        kept = {key: as_far_as(old[key], new[key]) for key in old}
        return kept | ({"version": old["version"]} if "version" in old else {})
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_a_whole_game_is_played_over_http_with_restarts_in_mid_hand(table):
    table = Table(table.database, rules={"target": 60})
    game, step = gin.new_game(gin.RuleSet(target=60), names=NAMES), 0
    while not game.is_over:
        state = gin.deal_next(game)
        while not state.is_over:
            if len(state.history) == 3:
                table.restart()
            view = records.from_dict(table.look(state.turn)["game"]).hand
            assert view == gin.view(state, state.turn)
            action = bots.greedy_bot(view, random.Random(step))
            assert table.move(state.turn, action, step).json()["step"] == step + 1
            state, step = gin.apply(state, action), step + 1
        game = gin.add_hand(game, state)
        assert records.from_dict(table.look(1)["game"]).last_round[0][1] == gin.public_view(state)

    end = records.from_dict(table.look(0)["game"])
    assert end.hand is None
    assert max(end.scores) >= 60
    assert len(game.hands) > 1
    assert end.settlement == gin.settle(game)
    assert refusal(table.move(0, "pass", step)) == (409, "game_over")


def test_a_player_is_sent_no_seed_and_no_place_of_a_hidden_card(table):
    state = gin.deal_next(gin.new_game())
    sent = table.look(1)
    assert set(sent["game"]["hand"].pop("unseen")) == {*map(str, (*state.hands[0], *state.stock))}
    named = set(re.findall(CARD, json.dumps(sent)))
    assert named == {*map(str, (*state.hands[1], state.upcard))}
    assert f"{SEED:x}" not in json.dumps(sent)


def test_the_other_seats_token_cannot_move_for_the_player_whose_turn_it_is(table):
    before = table.look(0)
    for action in before["game"]["hand"]["legal_actions"]:
        assert refusal(table.move(1, action, 0)) == (409, "out_of_turn")
    assert table.look(0) == before
    assert table.hand(1)["legal_actions"] == []


def test_a_token_opens_only_its_own_game(table):
    table.tokens = [Table(table.database).tokens[0], "made-up"]
    for seat in (0, 1):
        assert table.client.get(table.url, headers=table.headers(seat)).status_code == 403
        assert table.move(seat, "pass", 0).status_code == 403
    assert table.client.get(table.url).status_code in (401, 403)


def test_a_move_sent_many_times_at_once_is_made_once(table):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: table.move(0, "draw discard", 0), range(4)))
    assert [refusal(one) for one in answers if one.is_error] == [(409, "stale_step")] * 3
    assert len(table.hand(0)["history"]) == 1


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("fold", (422, "bad_request")),
        ("discard \ud800", (422, "bad_request")),
        ("discard 7h", (409, "wrong_phase")),
    ],
    ids=ascii,
)
def test_a_bad_move_is_refused_and_changes_nothing(table, action, expected):
    assert refusal(table.move(0, action, 0)) == expected
    assert table.look(0)["step"] == 0


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"names": ["Ann"]},
        {"names": ["Ann", "\ud800"]},
        {"names": [0] * 5000},
        {"names": NAMES, "preset": "chess"},
        {"names": NAMES, "rules": {"gin_bonnus": 25}},
        {"names": NAMES, "rules": {}, "preset": "modern"},
        {"names": NAMES, "bots": {"1": 6}},
        {"names": NAMES, "bots": {"2": 1}},
    ],
    ids=lambda body: ascii(body)[:70],
)
def test_a_bad_new_game_is_refused(table, body):
    headers = {"Content-Type": "application/json"}
    answer = table.client.post("/games", content=json.dumps(body), headers=headers)
    assert refusal(answer) == (422, "bad_request")
    assert len(answer.content) < 500


def test_a_damaged_record_is_not_described_to_the_player(table):
    with closing(sqlite3.connect(table.database)) as db, db:
        db.execute("UPDATE games SET record = substr(record, 1, 900)")
    answer = table.client.get(table.url, headers=table.headers(0))
    assert (answer.status_code, answer.text) == (500, "Internal Server Error")


def test_the_database_holds_no_token(table):
    assert not any(token.encode() in table.database.read_bytes() for token in table.tokens)


def test_a_spectator_sees_only_the_upcard_and_can_do_nothing(table):
    upcard = gin.deal_next(gin.new_game()).upcard
    assert set(re.findall(CARD, json.dumps(table.look(SPECTATOR)))) == {str(upcard)}
    assert table.move(SPECTATOR, "pass", 0).status_code == 403
    assert table.post(SPECTATOR, "resignation").status_code == 403
    assert table.post(SPECTATOR, "move-check", action="pass").status_code == 403
    assert table.post(SPECTATOR, "layoff-options", laid=[]).status_code == 403
    assert table.post(SPECTATOR, "layoffs", laid=[], step=0).status_code == 403
    assert table.get(SPECTATOR, "hint").status_code == 403
    assert table.get(SPECTATOR, "resignation").status_code == 403


def test_a_game_that_release_0_1_0_stored_goes_on_and_its_database_takes_new_games(tmp_path):
    table, old = old_database(tmp_path, "0_1_0")
    assert table.look(0)["step"] == 0
    table.url, table.tokens = f"/games/{old['id']}", old["tokens"]
    sent = table.look(0)
    game, turn, step = sent["game"], sent["game"]["hand"]["turn"], sent["step"]
    last = old["answer"].pop("last_hand")
    assert game["last_round"][0]["view"]["discards"] == last["discards"]
    now = game | {"step": step, "view": game["hand"]}
    assert as_far_as(old["answer"], now) == old["answer"]
    assert table.move(turn, table.hand(turn)["legal_actions"][0], step).json()["step"] == step + 1


@pytest.mark.parametrize(("release", "resigned"), [("0_2_0", None), ("0_3_0", 1)])
def test_games_that_a_release_stored_give_the_same_answers_and_go_on(tmp_path, release, resigned):
    table, old = old_database(tmp_path, release)
    for game, has_ended in zip(reversed(old["games"]), (True, False), strict=True):
        table.url, table.tokens = f"/games/{game['id']}", game["tokens"]
        sent, answer = table.look(0), {key: game["answer"][key] for key in ("step", "game")}
        assert as_far_as(answer, sent) == answer  # That includes what a resignation cost.
        assert sent["ended_early"] == has_ended
        assert sent["game"]["resigned"] == (resigned if has_ended else None)
    if actions := table.hand(0)["legal_actions"]:
        table.move(0, actions[0], sent["step"])
    else:
        table.post(0, "bot-moves")
    assert table.look(0)["step"] == sent["step"] + 1


def test_no_answer_may_be_stored_by_a_cache(table):
    answers = [
        table.client.post("/games", json={"names": NAMES}),
        table.client.get(table.url, headers=table.headers(0)),
        table.move(0, "pass", 0),
        table.move(0, "pass", 0),
    ]
    assert [answer.headers["Cache-Control"] for answer in answers] == ["no-store"] * 4


@pytest.mark.parametrize("path", ["/docs", "/redoc"])
def test_the_api_has_its_pages_and_no_policy_blocks_their_scripts(table, path):
    page = table.client.get(path)
    assert "/openapi.json" in page.text
    assert page.headers.keys() == {"content-length", "content-type", "cache-control"}
    assert "content-security-policy" not in page.text.lower()


def test_a_check_says_why_a_move_would_be_refused_and_makes_no_move(table):
    assert table.post(0, "move-check", action="pass").json() == {"refusal": None}
    why = table.post(1, "move-check", action="pass").json()["refusal"]
    assert (why["reason"], why["details"]) == ("out_of_turn", {"player": 1, "to_move": [0]})
    assert refusal(table.post(0, "move-check", action="fold")) == (422, "bad_request")
    assert table.look(0)["step"] == 0


def test_rules_are_summed_up_and_a_clash_names_both_options(table):
    def summary(**rules):
        return table.client.post("/rule-summary", json={"rules": rules}).json()

    found = summary(preset="chouette", target=60)
    assert (found["sides"], found["sitting_out"]) == ([[0], [1, 2]], 1)
    assert "60 points" in found["description"]
    details = summary(oklahoma=True, opening="extra_card")["details"]
    assert (details["option"], details["other_option"]) == ("oklahoma", "opening")


def test_the_throws_are_the_legal_ones_with_the_deadwood_that_each_leaves():
    hands = ["5h 6h 8h 9c Tc Jc Kc Kd Ks 3d", ""]
    state = gin.draw(gin.arrange_deal(hands, upcard="7h"), "discard")
    found = {str(one.card): (one.deadwood, one.call) for one in throws(gin.view(state, 0))}
    assert (found["3d"], found["8h"], found["Kc"]) == ((0, "gin"), (3, "knock"), (23, None))
    assert found.keys() == set(hands[0].split())  # Not the card that was just taken.
    assert throws(gin.view(state, 1)) == []


@pytest.mark.parametrize(
    ("move", "call"), [("knock 8h", "gin"), ("knock 2c", "knock"), ("big gin", "big_gin")]
)
def test_the_notes_tell_gin_from_a_knock(move, call):
    hands, rules = ["5h 6h 8h 9c Tc Jc Qc 2c 2d 2s", ""], gin.MODERN
    state = gin.draw(gin.arrange_deal(hands, upcard="7h", rules=rules), "discard")
    assert notes_on(gin.public_view(gin.apply(state, move))).call == call


def test_a_card_that_is_laid_off_stands_in_its_place_in_a_run_round_the_corner():
    hands, rules = ["Ah 2h 9c Tc Jc 2s 6c 6d 6s Qd", "Kh 4h"], gin.RuleSet(ace="round_the_corner")
    state = gin.draw(gin.arrange_deal(hands, upcard="3h", rules=rules), "discard")
    state = gin.apply(gin.apply(state, "knock Qd"), "layoff Kh 4h")
    assert "Kh Ah 2h 3h 4h" in map(str, notes_on(gin.public_view(state)).melds)


@pytest.mark.parametrize(("turns", "cause"), [(5, "turns"), (200, "stock"), (None, "stock")])
def test_the_notes_say_why_a_hand_was_cancelled(table, turns, cause):
    table = Table(table.database, rules={"max_turns": turns})
    table.play_until(lambda sitting: sitting.game.round, lambda view: view.legal_actions[0])
    sent = table.look(SPECTATOR)
    assert sent["last_round_notes"][0]["cancelled_by"] == cause
    assert sent["table_notes"][0]["cancelled_by"] is None


@pytest.mark.parametrize(
    ("preset", "expected"), [("three_player", [1]), ("chouette", [1]), ("partnership", [1, 3])]
)
def test_the_dealers_are_those_who_deal_even_if_they_sit_out(table, preset, expected):
    table = Table(table.database, names=list("ABCD")[: gin.PRESETS[preset].players], preset=preset)
    assert table.look(0)["dealers"] == expected


def test_a_round_has_a_net_only_once_all_its_hands_are_over(table):
    table = Table(table.database, names=list("ABCDEF"), rules={"players": 6})
    table.play_until(lambda sitting: len(sitting.game.hands) == 2)
    assert table.look(0)["nets"] == []
    scores = table.play_until(lambda sitting: sitting.game.round).game.scores
    net = {"round": 0, "side": scores.index(max(scores)), "points": max(scores)}
    assert table.look(0)["nets"] == [net]


def test_everyone_is_told_who_resigned_after_a_restart_too(table):
    table.post(1, "resignation")
    table.restart()
    assert [table.look(seat)["game"]["resigned"] for seat in (0, 1, SPECTATOR)] == [1, 1, 1]


def test_a_bot_makes_one_move_a_request_and_only_on_its_turn(table):
    table = Table(table.database, bots={1: 2})
    assert table.tokens[1] is None
    assert table.post(0, "bot-moves").json()["step"] == 0
    table.move(0, "pass", 0)
    history = table.post(SPECTATOR, "bot-moves").json()["game"]["tables"][0]["view"]["history"]
    assert [event["seat"] for event in history] == [0, 1]


def test_a_move_at_another_table_makes_no_move_stale(table):
    table = Table(table.database, names=list("ABCD"), rules={"preset": "partnership"})
    assert table.look(0)["game"]["to_move"] == [0, 2]
    assert table.move(0, "pass", 0).json()["step"] == 1
    assert table.move(2, "pass", 0).json()["game"]["to_move"] == [1, 3]


def test_a_player_who_sits_out_has_no_hand_but_may_resign(table):
    table = Table(table.database, names=list("ABC"), preset="three_player")
    assert table.hand(1) is None
    assert refusal(table.post(1, "layoff-options", laid=[])) == (409, "out_of_turn")
    assert table.post(1, "resignation").json()["game"]["settlement"]["winner"] is None
    assert refusal(table.post(0, "resignation")) == (409, "game_over")


def test_a_defender_tries_layoffs_card_by_card(table):
    sitting = table.play_until(lambda sitting: gin.layoff_options(gin.game_view(sitting, 1).hand))
    view, step = gin.game_view(sitting, 1).hand, table.look(1)["step"]
    card, meld = gin.layoff_options(view)[0]
    first = table.post(1, "layoff-options", laid=[]).json()["options"][0]
    assert (first["card"], first["meld"]) == (str(card), str(meld).split())
    after = table.post(1, "layoff-options", laid=[first]).json()
    assert gin.CardSet(re.findall(CARD, json.dumps(after["arrangement"]))) == view.hand - card
    assert meld.cards | card in map(gin.CardSet, after["melds"])
    assert refusal(table.post(1, "layoff-options", laid=[first] * 2)) == (409, "does_not_fit")
    assert table.look(1)["step"] == step


def knocked(table, fits):
    """Store a hand in which Bob must answer a knock, and holds a card that fits so many melds."""
    for seed in range(1000):
        sitting = gin.sit_down(gin.new_game(names=NAMES, seed=seed))
        while (view := gin.game_view(sitting, sitting.to_move[0]).hand).phase != "layoff":
            move = bots.greedy_bot(view, random.Random(0))
            sitting = gin.play(sitting, move, player=sitting.to_move[0])
        cards = [card for card, _ in gin.layoff_options(view)]
        if sitting.to_move == (1,) and fits in map(cards.count, cards):
            table.store(sitting)
            return [(c, m) for c, m in gin.layoff_options(view) if cards.count(c) == fits]
    raise AssertionError("no hand had such a card")


def test_a_defender_is_told_what_each_card_leaves_and_what_is_best():
    hands = ["5h 6h 9c Tc Jc Kc Kd Ks 3d Qd", "8h 8d 8s Qc 2c 3c 4c Ah 2s 5d"]
    state = gin.knock(gin.draw(gin.arrange_deal(hands, upcard="7h"), "discard"), "Qd")
    defence = defence_after(gin.view(state, 1), [])
    assert {str(one.card): one.deadwood for one in defence.options} == {"Qc": 8, "8h": 34}
    assert (defence.best_cards, defence.best_deadwood) == (gin.CardSet("Qc"), 8)
    assert defence.arrangement.deadwood == 18


def test_the_knocker_is_not_told_the_best_defence(table):
    knocked(table, fits=1)
    answer = table.post(0, "layoff-options", laid=[])
    assert refusal(answer) == (409, "out_of_turn")
    assert not re.findall(CARD, answer.text)


@pytest.mark.parametrize("choice", [0, 1])
def test_a_card_that_fits_two_melds_stays_where_it_was_put_for_everyone(table, choice):
    card, meld = knocked(table, fits=2)[choice]
    laid, step = {"card": str(card), "meld": str(meld).split()}, table.look(1)["step"]
    assert refusal(table.post(0, "layoffs", laid=[], step=step)) == (409, "out_of_turn")
    wrong = laid | {"meld": ["Ac", "Ad", "Ah", "As"]}
    assert refusal(table.post(1, "layoffs", laid=[wrong], step=step)) == (409, "does_not_fit")
    assert table.post(1, "layoffs", laid=[laid], step=step).json()["step"] == step + 1
    table.restart()
    for seat in 0, 1, SPECTATOR:
        melds = map(gin.CardSet, table.look(seat)["last_round_notes"][0]["melds"])
        assert [cards for cards in melds if card in cards] == [meld.cards | card]


def test_each_player_sees_only_their_own_cards_of_a_cancelled_hand(table):
    table = Table(table.database, rules={"max_turns": 3})
    sitting = table.play_until(lambda s: s.game.round, lambda view: view.legal_actions[0])
    for seat, hand in zip((0, 1, SPECTATOR), (*sitting.game.hands[0].state.hands, ""), strict=True):
        notes = json.dumps(table.look(seat)["last_round_notes"])
        assert gin.CardSet(re.findall(CARD, notes)) == gin.CardSet(hand)


@pytest.mark.parametrize(("wall", "cause"), [("lowest_count", None), ("reshuffle", "turns")])
def test_a_hand_goes_on_past_the_wall_or_ends_there_with_no_knocker(table, wall, cause):
    table = Table(table.database, rules={"wall": wall, "max_turns": 40})
    table.play_until(lambda sitting: sitting.game.round, lambda view: view.legal_actions[0])
    sent = table.look(SPECTATOR)
    view, notes = sent["game"]["last_round"][0]["view"], sent["last_round_notes"][0]
    assert (notes["call"], notes["melds"], notes["cancelled_by"]) == (None, [], cause)
    assert all(view["shown"]) == (wall == "lowest_count")
    assert ("reshuffle" in [event["kind"] for event in view["history"]]) == (wall == "reshuffle")


def test_a_hint_names_a_move_and_is_only_for_the_player_to_move(table):
    table.play_until(lambda sitting: gin.game_view(sitting, 1).hand.phase == "layoff")
    defender = table.look(0)["game"]["to_move"][0]
    hint = table.get(defender, "hint").json()
    assert hint["action"] == "layoff"
    assert "deadwood" in hint["explanation"]
    assert refusal(table.get(1 - defender, "hint")) == (409, "out_of_turn")


def test_resigning_costs_what_was_quoted_and_the_quote_changes_nothing(table):
    table.store(gin.sit_down(gin.new_game(names=NAMES, scores=(55, 0))))
    assert table.get(0, "resignation").json() == {"balance": -100, "dropped": []}
    assert table.get(1, "resignation").json()["balance"] == -255  # With the shutout.
    assert table.post(1, "resignation").json()["game"]["settlement"]["balances"] == [255, -255]


def test_the_quote_names_a_finished_hand_that_resigning_would_drop(table):
    table = Table(table.database, names=list("ABCD"), preset="partnership")
    (hand,) = table.play_until(lambda sitting: sitting.game.hands).game.hands
    (row,) = table.get(0, "resignation").json()["dropped"]
    assert (row["winner"], row["points"]) == (hand.winner, hand.result.points)


def test_a_move_is_taken_back_against_bots_and_no_step_comes_twice(table):
    table = Table(table.database, bots={1: 2})
    dealt = table.look(0)
    assert not dealt["may_take_back"]
    assert refusal(table.post(0, "take-backs", step=0)) == (409, "nothing_to_undo")
    assert table.move(0, "pass", 0).json()["may_take_back"]
    table.post(0, "bot-moves")
    assert table.post(SPECTATOR, "take-backs", step=2).status_code == 403
    assert table.post(0, "take-backs", step=2).json() == dealt | {"step": 3}
    assert refusal(table.move(0, "pass", 0)) == (409, "stale_step")
    assert table.move(0, "pass", 3).json()["step"] == 4


def test_no_move_is_taken_back_against_a_person(table):
    assert not table.move(0, "pass", 0).json()["may_take_back"]
    assert table.post(0, "take-backs", step=1).status_code == 403


def test_the_guides_client_gets_every_event_once():
    guide = (Path(__file__).parents[2] / "docs/guides/server.md").read_text("utf-8")
    exec(re.search(r"(?s)def new_events.*?(?=```)", guide)[0], names := {})
    sitting, events = gin.sit_down(gin.new_game(seed=SEED)), []
    while not sitting.is_over:
        before, (player,) = gin.game_view(sitting), sitting.to_move
        move = bots.greedy_bot(gin.game_view(sitting, player).hand, random.Random(0))
        sitting = gin.play(sitting, move, player=player)
        events += names["new_events"](before, gin.game_view(sitting))
    hands = [gin.public_view(hand.state) for hand in sitting.game.hands]
    assert len(hands) > 1
    assert events == [event for hand in hands for event in hand.history]


def test_a_route_returns_a_view_with_the_annotation_that_the_guide_shows():
    app, seen = FastAPI(), gin.game_view(gin.sit_down(gin.new_game()), 0)

    @app.get("/")
    def look() -> gin.GameView:
        return seen

    assert records.from_dict(TestClient(app).get("/").json()) == seen


def test_a_long_body_is_refused(table):
    answer = table.client.post("/games", json={"names": [0] * 500_000})
    assert refusal(answer) == (413, "too_large")


def test_a_chunked_body_is_read_no_further_than_the_limit(table):
    chunks = iter([b" " * 1024] * 1000)

    async def body():
        for chunk in chunks:
            yield chunk

    async def send():
        transport = httpx.ASGITransport(table.client.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as client:
            return await client.post("/games", content=body())

    assert refusal(asyncio.run(send())) == (413, "too_large")
    assert len(list(chunks)) == 1000 - 17


def test_the_longest_names_and_every_option_fit_in_a_request(table):
    rules = records.to_dict(gin.RuleSet(players=12))
    body = json.dumps({"names": ["\N{PLAYING CARD BACK}" * 40] * 12, "rules": rules}, indent=4)
    headers = {"Content-Type": "application/json"}
    assert table.client.post("/games", content=body, headers=headers).status_code == 201


def test_answers_and_refusals_match_the_openapi_description(table):
    api = table.client.get("/openapi.json").json()
    responses = api["paths"]["/games/{game_id}/moves"]["post"]["responses"]
    answers = [
        ("422", table.post(0, "moves")),
        ("422", table.move(0, "fold", 0)),
        ("4XX", table.move(1, "pass", 0)),
        ("4XX", table.move(SPECTATOR, "pass", 0)),
        ("4XX", table.client.post(f"{table.url}/moves")),
        ("200", table.move(0, "pass", 0)),
        ("200", table.post(0, "resignation")),
    ]
    for status, answer in answers:
        assert str(answer.status_code).startswith(status.rstrip("X"))
        schema = responses[status]["content"]["application/json"]["schema"]
        jsonschema.validate(answer.json(), schema | {"components": api["components"]})
    assert "HTTPValidationError" not in json.dumps(api)


def test_each_route_has_a_typed_answer_and_each_model_a_title_of_its_own(table):
    api = table.client.get("/openapi.json").json()
    for route in (route for path in api["paths"].values() for route in path.values()):
        for answer in route["responses"].values():
            assert "$ref" in answer["content"]["application/json"]["schema"]
    assert not [name for name in api["components"]["schemas"] if "__" in name]  # As after a clash.


def test_the_page_and_what_its_form_needs_are_served(table):
    files = re.findall(r'"(page\.\w+)"', table.client.get("/").text)
    assert [table.client.get(f"/{name}").status_code for name in files] == [200, 200]
    form = table.client.get("/rules").json()
    for name, options in form["presets"].items():
        assert options.keys() == form["schema"]["properties"].keys()
        assert records.from_dict(options) == gin.PRESETS[name]
