"""Gin Rummy in a browser: ``uvicorn --factory examples.server:create_app``."""

import functools
import hashlib
import itertools
import json
import random
import secrets
import sqlite3
from contextlib import closing, contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Depends, FastAPI, HTTPException, Response
from fastapi.exceptions import RequestValidationError, StarletteHTTPException
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

import ginrummy as gin
from ginrummy import analysis, bots, records

LARGEST_BODY = 16_384  # In bytes. Twelve long names and every option take half of it.
TABLES = """
CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, record TEXT);
CREATE TABLE IF NOT EXISTS seats (digest BLOB PRIMARY KEY, game TEXT, seat INTEGER);
CREATE TABLE IF NOT EXISTS bots (game TEXT, player INTEGER, level INTEGER, UNIQUE (game, player));
CREATE TABLE IF NOT EXISTS layoffs (game TEXT, round INTEGER, player INTEGER, laid TEXT);
CREATE TABLE IF NOT EXISTS take_backs (game TEXT, steps INTEGER);
"""

Bearer = Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]
Call = Literal["knock", "gin", "big_gin"]


class RuleChoices(BaseModel):
    json_schema: dict[str, Any] = Field(alias="schema")
    presets: dict[str, dict[str, Any]]


class TrialRules(BaseModel):
    rules: gin.RuleSet


class RuleSummary(BaseModel):
    description: str
    sides: list[list[int]]
    sitting_out: int  # How many players have no seat in each round.


class NewGame(BaseModel):
    names: list[Annotated[str, Field(max_length=40)]] = Field(max_length=12)
    preset: Literal[*gin.PRESETS] | None = None
    rules: gin.RuleSet | None = None
    bots: dict[int, Annotated[int, Field(ge=1, le=5)]] = Field(default_factory=dict, max_length=12)


class Tokens(BaseModel):
    id: str
    tokens: list[str | None]  # By player. A bot has none.
    spectator: str


class Throw(BaseModel):
    card: gin.Card
    deadwood: int  # Of the cards that it leaves.
    call: Call | None  # What a knock with it would be, if that is legal.


class TableNotes(BaseModel):
    """What a client could tell from a table's view only by knowing the rules."""

    call: Call | None
    melds: list[gin.Meld]  # The knocker's, with the cards that were laid off.
    cancelled_by: Literal["stock", "turns"] | None
    cut_card: gin.Card | None  # The limit card, if it comes from a second pack.
    multiplier: int
    own: gin.Arrangement | None  # The reader's cards, if they play at this table.


class RoundNet(BaseModel):
    round: int
    side: int | None
    points: int


class Screen(BaseModel):
    """All that one reader is sent."""

    step: int
    game: gin.GameView
    bots: dict[int, int]
    throws: list[Throw]  # Each card that the player may discard or knock with, best first.
    dealers: list[int]
    table_notes: list[TableNotes]  # One for each of `game.tables`.
    last_round_notes: list[TableNotes]
    nets: list[RoundNet]  # One for each finished round of several hands.
    ended_early: bool
    may_take_back: bool


class TrialMove(BaseModel):
    action: str


class Step(BaseModel):
    step: int


class Move(TrialMove, Step):
    pass


class LaidCard(BaseModel):
    card: gin.Card
    meld: gin.Meld


class LaidCards(BaseModel):
    laid: list[LaidCard]

    def pairs(self):
        return [(one.card, one.meld) for one in self.laid]


class Layoffs(LaidCards, Step):
    pass


class LayoffOption(LaidCard):
    deadwood: int  # Of the cards that it leaves.


class Defence(BaseModel):
    options: list[LayoffOption]
    arrangement: gin.Arrangement  # Of the cards that the defender still holds.
    melds: list[gin.Meld]  # The knocker's, as they now stand.
    best_cards: gin.CardSet  # What the best defence lays off,
    best_deadwood: int  # and what it leaves.


class Hint(BaseModel):
    action: str
    explanation: str


class Cost(BaseModel):
    balance: int  # What the player would collect, or pay if it is negative.
    dropped: list[gin.PadRow]  # Finished hands that would not count, as their round is not over.


class Refusal(BaseModel):
    reason: str
    detail: str
    details: dict[str, Any]


class Verdict(BaseModel):
    refusal: Refusal | None


class Visit:
    """A stored game, opened with the token of one player or of the spectators."""

    def __init__(self, db, game_id, bearer):
        query = "SELECT seat, record FROM seats JOIN games ON id = game WHERE id = ? AND digest = ?"
        row = db.execute(query, (game_id, digest(bearer.credentials))).fetchone()
        if row is None:
            raise HTTPException(403, "that token has no seat at this game.")
        self.db, self.game_id, self.player = db, game_id, row[0]
        self.sitting = load(row[1])
        self.bots = dict(db.execute("SELECT player, level FROM bots WHERE game = ?", (game_id,)))

    def save(self, sitting):
        self.sitting = sitting
        saved = (json.dumps(records.to_dict(sitting)), self.game_id)
        self.db.execute("UPDATE games SET record = ? WHERE id = ?", saved)

    def mover(self):
        if self.player is None:
            raise HTTPException(403, "a spectator can only watch.")
        return self.player

    def view(self):
        if view := gin.game_view(self.sitting, self.mover()).hand:
            return view
        raise gin.IllegalActionError("you have no hand in play.", "out_of_turn")

    def is_alone(self):
        return self.player is not None and len(self.bots) == len(self.sitting.game.names) - 1

    def step(self):
        """Count the moves in this player's hands. Another table's moves make no request stale."""
        game = self.sitting.game
        hands = [(hand.table, hand.state) for hand in game.hands]
        hands += [(game.table_of(hand), hand) for hand in self.sitting.hands]
        moves = sum(len(hand.history) for table, hand in hands if self.player in table.players)
        taken_back = self.db.execute("SELECT steps FROM take_backs WHERE game = ?", (self.game_id,))
        return moves + sum(steps for (steps,) in taken_back)

    def notes(self, round_number, tables, own_view):
        query = "SELECT laid FROM layoffs WHERE game = ? AND round = ? AND player IN (?, ?)"
        for table, view in tables:
            row = self.db.execute(query, (self.game_id, round_number, *table.players)).fetchone()
            laid = row and LaidCards.model_validate_json(row[0]).pairs()
            yield notes_on(view, laid, own_view if self.player in table.players else None)

    def screen(self):
        """Gather the answer. Cards reach it only through the library's views."""
        seen, last_hand = gin.game_view(self.sitting, self.player), None
        for added in self.sitting.game.last_round:
            if self.player in added.table.players:
                last_hand = gin.view(added.state, added.table.players.index(self.player))
        hand = seen.hand
        has_moved = hand and not hand.is_over and any(e.seat == hand.seat for e in hand.history)
        return Screen(
            step=self.step(),
            game=seen,
            bots=self.bots,
            throws=throws(hand) if hand else [],
            dealers=dealers(seen),
            table_notes=self.notes(seen.round, seen.tables, hand),
            last_round_notes=self.notes(seen.round - 1, seen.last_round, last_hand),
            nets=nets(self.sitting.game),
            ended_early=self.sitting.game.ended_early,
            may_take_back=bool(has_moved) and self.is_alone(),
        )


def call_of(deadwood):
    return "knock" if deadwood else "gin"


def throws(view):
    legal = view.legal_actions
    return [
        Throw(card=card, deadwood=left, call=call_of(left) if gin.Knock(card) in legal else None)
        for card, left in gin.best_discards(view.hand, view.rules).items()
        if gin.Discard(card) in legal or gin.Knock(card) in legal
    ]


def dealers(seen):
    """Each table has its own dealer, unless a player who sits out deals for it."""
    if seen.tables and not any(seen.dealer in table.players for table, _ in seen.tables):
        return [seen.dealer]
    return [table.players[table.dealer] for table, _ in seen.tables]


def grown_melds(view, laid):
    """List the knocker's melds, each with the cards that were laid off on it."""
    melds = () if view.knocker is None else view.shown[view.knocker].melds
    return [gin.Meld([*meld, *(c for c, on in laid if meld.cards & on.cards)]) for meld in melds]


def defence_after(view, laid):
    best, fits = analysis.explain(view, gin.Layoff()).arrangement, gin.layoff_options(view, laid)
    kept = view.hand - [card for card, _ in laid]
    return Defence(
        options=[
            LayoffOption(card=card, meld=meld, deadwood=gin.deadwood(kept - card, view.rules))
            for card, meld in fits
        ],
        arrangement=gin.arrange(kept, view.rules),
        melds=grown_melds(view, laid),
        best_cards=view.hand - best.cards,
        best_deadwood=best.deadwood,
    )


def notes_on(view, laid=None, own_view=None):
    kinds, call, cancelled_by = [event.kind for event in view.history], None, None
    if view.knocker is not None:
        call = "big_gin" if "big_gin" in kinds else call_of(view.shown[view.knocker].deadwood)
    elif view.result and view.result.outcome == gin.Outcome.CANCELLED:
        cancelled_by = "turns" if kinds.count("discard") == view.rules.max_turns else "stock"
    return TableNotes(
        call=call,
        melds=grown_melds(view, laid or (view.result.layoffs if view.result else ())),
        cancelled_by=cancelled_by,
        cut_card=view.limit_card if view.rules.limit_from == "second_pack" else None,
        multiplier=view.rules.multiplier_for(view.limit_card),
        own=own_view and own_view.arrangement,
    )


def nets(game):
    found = []
    for number, (*hands,) in itertools.groupby(game.hands, lambda hand: hand.round):
        if len(hands) > 1 and number < game.round:
            score = game.rules.score_round(hands)
            found.append(RoundNet(round=number, side=score.winner, points=score.points))
    return found


@functools.lru_cache  # Loading replays the game, and each page asks for it once a second.
def load(record):
    return records.loads(record, gin.Sitting)


def digest(token):
    return hashlib.sha256(token.encode()).digest()


def guard(app):
    """Limit the size of each request, and keep each answer out of caches."""

    async def guarded_app(scope, receive, send):
        size = 0

        async def counted():  # A chunked body does not declare its length.
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > LARGEST_BODY:
                raise HTTPException(413, f"a request may have at most {LARGEST_BODY} bytes.")
            return message

        async def uncached(message):  # Every seat asks at one address, for its own cards.
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"cache-control", b"no-store")]
            await send(message)

        await app(scope, counted, uncached)

    return guarded_app


def refusal(status, reason, detail, details=(), headers=None):
    body = json.dumps({"reason": reason, "detail": detail, "details": dict(details)})
    return Response(body, status, headers, "application/json")


def refuse(request, error):
    """Answer every bad request with a `Refusal`."""
    match error:
        case gin.RecordError():
            raise error  # A stored game is damaged, and the message may name hidden cards.
        case gin.IllegalActionError():
            return refusal(409, error.reason, str(error), error.details)
        case gin.GinRummyError():
            return refusal(422, "bad_request", str(error), error.details)
        case RequestValidationError():
            faults = [f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()[:5]]
            detail = "; ".join(faults).replace("Value error, ", "")
            cause = error.errors()[0].get("ctx", {}).get("error")  # The library's, if it refused.
            return refusal(422, "bad_request", detail, getattr(cause, "details", ()))
    reason = "too_large" if error.status_code == 413 else HTTPStatus(error.status_code).name.lower()
    return refusal(error.status_code, reason, error.detail, headers=error.headers)


def create_app(database="games.sqlite"):
    app = FastAPI(
        title="Gin Rummy",
        responses={status: {"model": Refusal} for status in (422, "4XX")},
        exception_handlers=dict.fromkeys(
            (gin.GinRummyError, RequestValidationError, StarletteHTTPException), refuse
        ),
    )
    app.add_middleware(guard)
    Path(database).touch(mode=0o600)  # It will hold every hidden card.

    @contextmanager
    def transaction():
        with closing(sqlite3.connect(database, timeout=30)) as db, db:
            db.execute("BEGIN IMMEDIATE")  # Of two requests at once, the second waits.
            yield db

    @contextmanager
    def visiting(game_id, bearer, step=None):
        with transaction() as db:
            visit = Visit(db, game_id, bearer)
            if step is not None and visit.player is not None and step != visit.step():
                raise gin.IllegalActionError("the table has changed. Look again.", "stale_step")
            yield visit

    with transaction() as db:
        db.executescript(TABLES)

    @app.get("/rules")
    def describe_rules() -> RuleChoices:
        presets = {name: records.to_dict(rules) for name, rules in gin.PRESETS.items()}
        return RuleChoices(schema=gin.RuleSet.json_schema(), presets=presets)

    @app.post("/rule-summary")
    def summarize_rules(trial: TrialRules) -> RuleSummary:
        rules, game = trial.rules, gin.new_game(trial.rules)
        sitting_out = rules.players - 2 * len(game.tables)
        return RuleSummary(description=rules.describe(), sides=game.sides, sitting_out=sitting_out)

    @app.post("/games", status_code=201)
    def create(new: NewGame) -> Tokens:
        if new.rules and new.preset:
            raise gin.GinRummyError("give rules or a preset. The rules may name a preset too.")
        game = gin.new_game(new.rules or gin.PRESETS[new.preset or "standard"], names=new.names)
        game_id, players = secrets.token_hex(8), range(len(game.names))
        if not all(player in players for player in new.bots):
            raise gin.GinRummyError(f"a key of bots must be a player, from 0 to {players[-1]}.")
        tokens = {p: secrets.token_urlsafe(32) for p in (*players, None) if p not in new.bots}
        with transaction() as db:
            saved = (game_id, records.dumps(gin.sit_down(game)))
            db.execute("INSERT INTO games (id, record) VALUES (?, ?)", saved)
            for player, token in tokens.items():
                db.execute("INSERT INTO seats VALUES (?, ?, ?)", (digest(token), game_id, player))
            for player, level in new.bots.items():
                db.execute("INSERT INTO bots VALUES (?, ?, ?)", (game_id, player, level))
        return Tokens(id=game_id, tokens=map(tokens.get, players), spectator=tokens[None])

    @app.get("/games/{game_id}")
    def look(game_id: str, bearer: Bearer) -> Screen:
        with visiting(game_id, bearer) as visit:
            return visit.screen()

    @app.post("/games/{game_id}/moves")
    def move(game_id: str, bearer: Bearer, move: Move) -> Screen:
        with visiting(game_id, bearer, move.step) as visit:
            visit.save(gin.play(visit.sitting, move.action, player=visit.mover()))
            return visit.screen()

    @app.post("/games/{game_id}/move-check")
    def try_move(game_id: str, bearer: Bearer, move: TrialMove) -> Verdict:
        """Say why a move would be refused, if it would. It changes nothing."""
        try:
            with visiting(game_id, bearer) as visit:
                gin.play(visit.sitting, move.action, player=visit.mover())
        except gin.IllegalActionError as error:
            why = Refusal(reason=error.reason, detail=str(error), details=error.details)
            return Verdict(refusal=why)
        return Verdict(refusal=None)

    @app.post("/games/{game_id}/bot-moves")
    def move_bots(game_id: str, bearer: Bearer) -> Screen:
        """Let each bot whose turn it is make one move, so that the client sets the pace."""
        with visiting(game_id, bearer) as visit:
            for player in visit.bots.keys() & visit.sitting.to_move:
                view = gin.game_view(visit.sitting, player).hand
                action = bots.level(visit.bots[player])(view, random.Random())
                visit.save(gin.play(visit.sitting, action, player=player))
            return visit.screen()

    @app.post("/games/{game_id}/layoff-options")
    def try_layoffs(game_id: str, bearer: Bearer, trial: LaidCards) -> Defence:
        """List what may be laid off after `laid`. It changes nothing."""
        with visiting(game_id, bearer) as visit:
            return defence_after(visit.view(), trial.pairs())

    @app.post("/games/{game_id}/layoffs")
    def lay_off(game_id: str, bearer: Bearer, move: Layoffs) -> Screen:
        """Make a `layoff` move, and keep what that does not: the meld chosen for each card."""
        with visiting(game_id, bearer, move.step) as visit:
            gin.layoff_options(visit.view(), move.pairs())  # It refuses a card on a wrong meld.
            row = game_id, visit.sitting.game.round, visit.player, move.model_dump_json()
            visit.db.execute("INSERT INTO layoffs VALUES (?, ?, ?, ?)", row)
            action = gin.Layoff([one.card for one in move.laid])
            visit.save(gin.play(visit.sitting, action, player=visit.player))
            return visit.screen()

    @app.post("/games/{game_id}/take-backs")
    def take_back(game_id: str, bearer: Bearer, at: Step) -> Screen:
        with visiting(game_id, bearer, at.step) as visit:
            if not visit.is_alone():
                raise HTTPException(403, "only a player who is alone with bots may take back.")
            visit.save(gin.undo(visit.sitting, visit.player))
            steps = at.step + 1 - visit.step()  # No step may come twice.
            visit.db.execute("INSERT INTO take_backs VALUES (?, ?)", (game_id, steps))
            return visit.screen()

    @app.get("/games/{game_id}/hint")
    def hint(game_id: str, bearer: Bearer) -> Hint:
        with visiting(game_id, bearer) as visit:
            view = visit.view()
        best = analysis.evaluate(view, seed=0).best  # This takes time, so it holds no lock.
        return Hint(action=str(best), explanation=str(analysis.explain(view, best)))

    @app.get("/games/{game_id}/resignation")
    def try_resigning(game_id: str, bearer: Bearer) -> Cost:
        with visiting(game_id, bearer) as visit:
            after = gin.resign(visit.sitting, visit.mover()).game
        dropped = visit.sitting.game.pad[len(after.pad) :]
        return Cost(balance=gin.settle(after).balances[visit.player], dropped=dropped)

    @app.post("/games/{game_id}/resignation")
    def resign(game_id: str, bearer: Bearer) -> Screen:
        with visiting(game_id, bearer) as visit:
            visit.save(gin.resign(visit.sitting, visit.mover()))
            return visit.screen()

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("server_page"), html=True))
    return app
