"""What `drive_page` plays on: a real server, games set up on it, and people at browsers."""

import contextlib
import functools
import json
import os
import random
import re
import sqlite3
import subprocess
import sys
import time
import types
from pathlib import Path

from playwright.sync_api import expect

import ginrummy as gin
from examples import server as example
from ginrummy import bots, records

SEED = 1
NAMES = ["Ann", "Bob", "Cy", "Di"]
SCREENSHOTS = Path("build/screenshots")
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 667}
SMALL = {"viewport": {"width": 375, "height": 553}, "has_touch": True, "is_mobile": True}
# The page asks the server five times as often. Its longer waits stay as they are.
HURRY = "{ const wait = setTimeout; setTimeout = (task, ms) => wait(task, ms < 1e3 ? ms / 5 : ms) }"


def scene(function):
    function.is_scene = True
    return function


def seeded_app():
    """Make the app with fixed deals and bots, so that every run plays the same game."""
    gin.new_game = functools.partial(gin.new_game, seed=SEED, dealer=1)
    example.random = types.SimpleNamespace(Random=lambda: random.Random(SEED))
    return example.create_app(os.environ["GAMES_DATABASE"])


def greedy(view):
    return bots.greedy_bot(view, random.Random(SEED))


def patient(view):
    """Play as `greedy` does, but knock only with gin."""
    action = greedy(view)
    if isinstance(action, gin.Knock) and gin.deadwood(view.hand - action.card, view.rules):
        return gin.Discard(action.card)
    return action


def idle(view):
    """Take no discard and never knock, so that the stock runs out."""
    return view.legal_actions[0]


def mover_view(sitting):
    return gin.game_view(sitting, sitting.to_move[0]).hand


def moved(sitting, action):
    return gin.play(sitting, action, player=sitting.to_move[0])


def start(rules=gin.STANDARD, names=NAMES, seed=SEED, **more):
    game = gin.new_game(rules, names=names[: rules.players], seed=seed, dealer=1, **more)
    return gin.sit_down(game)


def first(is_wanted, rules=gin.STANDARD, bot=greedy, names=NAMES):
    """Let a bot play game after game, until a sitting is as wanted."""
    for seed in range(200):
        sitting = start(rules, names, seed)
        while not is_wanted(sitting) and not sitting.is_over:
            sitting = moved(sitting, bot(mover_view(sitting)))
        if is_wanted(sitting):
            return sitting
    raise AssertionError("no game had the position that is wanted")


def first_turn(is_wanted, rules=gin.STANDARD, bot=greedy):
    """Find a sitting in its first hand, where Ann is to move and her view is as wanted."""
    for seed in range(2000):
        sitting = start(rules, seed=seed)
        while sitting.game.round == 0:
            view = mover_view(sitting)
            if sitting.to_move == (0,) and is_wanted(view):
                return sitting
            sitting = moved(sitting, bot(view))
    raise AssertionError("no hand had the position that is wanted")


def spoken(card):
    rank, suit = str(card)[0], card.name.split()[-1]
    return card.name if rank in "AJQK" else f"{rank.replace('T', '10')} of {suit}"


def short(card):
    rank, suit = str(card)
    return rank.replace("T", "10") + "♣♦♥♠"["cdhs".index(suit)] + "\ufe0e"


class Stage:
    """The server, its database, and a browser."""

    def __init__(self, browser, database):
        self.browser, self.database, self.port, self.faults = browser, database, "0", []

    def start_server(self):
        command = [sys.executable, "-m", "uvicorn", "--factory", "scripts.page_stage:seeded_app"]
        command += ["--host", "127.0.0.1", "--port", self.port, "--no-access-log"]
        log = self.database.with_suffix(".log")
        with log.open("w") as file:
            environment = os.environ | {"GAMES_DATABASE": str(self.database)}
            self.process = subprocess.Popen(command, env=environment, stderr=file)
        while not (found := re.search(r"running on (http://[\d.]+:(\d+)) ", log.read_text())):
            try:
                self.process.wait(0.1)
            except subprocess.TimeoutExpired:
                continue
            sys.exit(log.read_text())
        self.url, self.port = found.groups()

    def stop_server(self):
        self.process.kill()
        self.process.wait()

    @contextlib.contextmanager
    def db(self):
        """Open the database. Until it is closed, the server hangs."""
        with contextlib.closing(sqlite3.connect(self.database, timeout=60)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def links(self, sitting, bots=()):
        """Store a game, and return a link for each player, and last one for spectators."""
        with self.db() as db:
            (game_id,) = db.execute("SELECT 'game' || count(*) FROM games").fetchone()
            record = json.dumps(records.to_dict(sitting))
            db.execute("INSERT INTO games VALUES (?, ?)", (game_id, record))
            seats = {f"{game_id}-{p}": p for p in (*range(len(sitting.game.names)), None)}
            for token, p in seats.items():
                db.execute(
                    "INSERT INTO seats VALUES (?, ?, ?)", (example.digest(token), game_id, p)
                )
            db.executemany("INSERT INTO bots VALUES (?, ?, 3)", [(game_id, p) for p in bots])
        return [f"{self.url}/#{game_id}/{token}" for token in seats]

    def visit(self, url=None, *, beside=None, **options):
        """Open a page in a browser of its own, or else in a tab `beside` another."""
        options = {"viewport": DESKTOP} | options
        context = beside.page.context if beside else self.browser.new_context(**options)
        return Person(self, context.new_page(), url or self.url)

    def seat(self, sitting, player=0, bots=(), **options):
        return self.visit(self.links(sitting, bots)[player], **options)

    def witness(self, is_wanted, rules=gin.STANDARD, bot=greedy, **options):
        """Seat Ann at the start of a game, and let it move on as `first` does while she looks."""
        later = first(is_wanted, rules, bot)
        ann = self.seat(start(rules, seed=later.game.seed), **options)
        with self.db() as db:
            saved = records.dumps(later), ann.game_id
            db.execute("UPDATE games SET record = ? WHERE id = ?", saved)
        expect(ann.status).to_contain_text("is over")
        return ann


class Person:
    """Someone at a page."""

    def __init__(self, stage, page, url):
        self.stage, self.page, faults = stage, page, stage.faults
        self.agrees, self.questions, self.last_click = True, [], (0, 0, 0)
        page.set_default_timeout(60_000)
        page.add_init_script(HURRY)
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url.startswith(stage.url) or faults.append(r.url))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("dialog", self.answer)
        page.goto(url)
        self.status, self.hint = page.get_by_role("status"), page.locator("#hint")
        self.problem, self.offline = page.locator("#problem"), page.locator("#offline")
        self.table = page.locator("#first-table")
        expect(page.locator("#game" if "#" in url else "#setup")).to_be_visible()

    def answer(self, dialog):
        self.questions.append(dialog.message)
        return dialog.accept() if self.agrees else dialog.dismiss()

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def card(self, card):
        return self.page.locator(f"#card-{card}")

    @property
    def game_id(self):
        return self.page.url.split("#")[1].split("/")[0]

    def stored(self):
        """Read this page's game from the database."""
        query = "SELECT record FROM games WHERE id = ?"
        with self.stage.db() as db:
            (record,) = db.execute(query, (self.game_id,)).fetchone()
        return records.loads(record, gin.Sitting)

    def fill_in(self, preset, players):
        self.page.locator("#preset").select_option(preset)
        for number, (name, kind) in enumerate(players, 1):
            self.page.get_by_label(f"Player {number}'s name").fill(name)
            self.page.get_by_label(f"Player {number} is").select_option(label=kind)

    def deal(self):
        self.click(self.button("Deal"))
        expect(self.page.locator("#game")).to_be_visible()

    def settle(self):
        """Wait until the page has drawn the answer to every click so far."""
        self.page.evaluate("import('./api.js').then(({ enqueue }) => enqueue(() => {}))")

    def polls(self, count=3):
        """Wait until the page has asked for the table so many times, and drawn it."""
        for _ in range(count):
            self.page.wait_for_event("requestfinished")
        self.settle()

    def click(self, locator):
        """Click where a person would, and not so soon at one place that it is a double click."""
        self.settle()
        expect(locator).to_be_visible()
        x, y = locator.evaluate("""element => {
            element.scrollIntoView({ block: "center" });
            const box = element.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""")
        last_x, last_y, then = self.last_click
        if abs(x - last_x) < 16 and abs(y - last_y) < 16:
            time.sleep(max(0, then + 0.55 - time.monotonic()))
        self.page.mouse.click(x, y)
        self.last_click = x, y, time.monotonic()

    def click_again(self, locator):
        """Make the second half of a double click, at its worst: a new button has come under it."""
        locator.hover(force=True)
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)
        self.settle()

    def tap_twice(self, selector):
        """The same, on a screen that does not count taps: each is the first, at one place."""
        script = """async selector => {
            const { enqueue } = await import("./api.js");
            const tap = { bubbles: true, detail: 1, clientX: 0, clientY: 0 };
            for (const event of [new MouseEvent("click", tap), new MouseEvent("click", tap)]) {
                document.querySelector(selector).dispatchEvent(event);
                await enqueue(() => {});
            }
        }"""
        self.page.evaluate(script, selector)

    def press(self, locator):
        """Use only the keyboard."""
        self.settle()
        expect(locator).to_be_visible()
        for _ in range(40):
            if locator.evaluate("element => element === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {locator}")

    def play(self, action, use=None):
        use = use or self.click
        match action:
            case gin.Draw(pile):
                use(self.button("Draw from the stock" if pile == "stock" else "Take the"))
            case gin.Discard(card) | gin.Knock(card):
                use(self.card(card))
                verb = "^Discard" if isinstance(action, gin.Discard) else "^(Knock|Gin)"
                use(self.button(re.compile(verb)))
            case gin.Layoff():
                use(self.button(re.compile("Best defence|Lay off nothing")))
            case _:
                use(self.button(str(action)))
        self.settle()

    def lay_off(self, card, meld, use=None):
        use = use or self.click
        in_meld = self.page.get_by_label(re.compile("|".join(map(spoken, meld))))
        use(self.card(card))
        use(self.page.locator("button.meld").filter(has=in_meld))
        expect(self.table.get_by_role("img", name=f"{spoken(card)}, laid off")).to_be_visible()

    def check_in_view(self, locator):
        """Check that each of these is on the screen, and that nothing covers it."""
        self.settle()
        expect(locator.first).to_be_visible()
        for one in locator.all():
            assert one.evaluate("""one => {
                const { x, top, bottom } = one.getClientRects()[0];
                const shows = y => one.contains(document.elementFromPoint(x + 9, y));
                return shows(top + 4) && shows(bottom - 4);
            }"""), f"{one.inner_text()!r} is not in view"

    def check_settlement(self):
        """Compare what the page says of money with the library's balances, and return them."""
        lines = self.page.locator("#settlement li")
        expect(lines.first).to_be_visible()
        game, shown = self.stored().game, []
        for name, line in zip(game.names, lines.all_inner_texts(), strict=True):
            verb, points = line.removeprefix(f"{name} ").split()
            shown.append(0 if points == "even" else {"pays": -1, "collects": 1}[verb] * int(points))
        assert tuple(shown) == gin.settle(game).balances
        return shown

    def photograph(self, name):
        """Save a wide and a narrow picture, and check that nothing sticks out of either."""
        self.settle()
        before = self.page.viewport_size
        for device, size in ("phone", PHONE), ("desktop", DESKTOP):
            self.page.set_viewport_size(size)
            self.page.evaluate("scrollTo(0, 0)")
            self.page.screenshot(path=SCREENSHOTS / f"{name}-{device}.png", full_page=True)
            too_wide = self.page.locator("html, .paper, #pad th, #pad td").evaluate_all(
                "all => all.filter(one => one.scrollWidth > one.clientWidth).map(e => e.innerText)"
            )
            assert not too_wide, f"in {name} on a {device}, this sticks out: {too_wide}"
        self.page.set_viewport_size(before)
