"""Play the example server's page in Chromium, and save screenshots in build/screenshots."""

import functools
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import types
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import ginrummy as gin
from examples import server as example
from ginrummy import bots, records

SEED = 1
SCREENSHOTS = Path("build/screenshots")
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
MARKUP = "<img src=x>Zoë"
HURRY = "{ const wait = setTimeout; setTimeout = (task, ms) => wait(task, ms / 5); }"


def seeded_app():
    """Make the app with fixed deals and bots, so that every run has a card to lay off."""
    gin.new_game = functools.partial(gin.new_game, seed=SEED, dealer=1)
    example.random = types.SimpleNamespace(Random=lambda: random.Random(SEED))
    return example.create_app(os.environ["GAMES_DATABASE"])


class Server:
    def __init__(self, database):
        self.database, self.port = database, "0"

    def start(self):
        command = [sys.executable, "-m", "uvicorn", "--factory", "scripts.drive_page:seeded_app"]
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

    def stop(self):
        self.process.kill()
        self.process.wait()


class Person:
    """Someone at a browser of their own, who makes the moves that `greedy_bot` would."""

    def __init__(self, browser, server, faults, url=None):
        self.server, self.page = server, browser.new_page(viewport=DESKTOP)
        self.page.add_init_script(HURRY)
        self.page.on("pageerror", faults.append)
        self.page.on("request", lambda r: r.url.startswith(server.url) or faults.append(r.url))
        self.page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(url or server.url)
        self.status = self.page.get_by_role("status")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def deal(self, preset, players):
        self.page.locator("#preset").select_option(preset)
        for number, (name, kind) in enumerate(players, 1):
            self.page.get_by_label(f"Player {number}'s name").fill(name)
            self.page.get_by_label(f"Player {number} is").select_option(label=kind)
        self.button("Deal").click()
        expect(self.page.locator("#game")).to_be_visible()

    def sees(self):
        game_id, token = self.page.url.split("#")[1].split("/")
        url, headers = f"{self.server.url}/games/{game_id}", {"Authorization": f"Bearer {token}"}
        return records.from_dict(self.page.request.get(url, headers=headers).json()["game"])

    def choose(self):
        expect(self.status).to_contain_text("Your turn")
        return bots.greedy_bot(self.sees().hand, random.Random(SEED))

    def click(self, locator):
        locator.click()

    def press(self, locator):
        """Use only the keyboard."""
        expect(locator).to_be_visible()
        for _ in range(40):
            if locator.evaluate("element => element === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {locator}")

    def play(self, action, use):
        match action:
            case gin.Draw(pile):
                last = self.button("Draw from the stock" if pile == "stock" else "Take the")
            case gin.Discard(card) | gin.Knock(card):
                use(self.page.locator(f"#card-{card}"))
                last = self.button(type(action).__name__)
            case gin.Layoff(cards):
                last = self.button("Done" if cards else "Lay off nothing")
            case _:
                last = self.button(str(action))
        handle = last.element_handle()
        use(last)
        handle.wait_for_element_state("hidden")  # The answer has been drawn.

    def lay_off_by_hand(self):
        view, laid = self.sees().hand, []
        added = self.page.locator("#tables .meld .card.new")
        while options := gin.layoff_options(view, laid):
            card, meld = options[-1]
            in_meld = self.page.get_by_label(re.compile("|".join(map(spoken, meld.cards))))
            target = self.page.locator("button.meld").filter(has=in_meld)
            self.page.locator(f"#card-{card}").click()
            self.photograph("layoff")
            target.click()
            expect(added).to_have_count(len(laid) + 1)
            self.button("Undo").click()
            expect(added).to_have_count(len(laid))
            self.press(self.page.locator(f"#card-{card}"))
            self.press(target)
            laid.append((card, meld))
            expect(added).to_have_count(len(laid))
        cards = gin.CardSet([card for card, _ in laid])
        self.play(gin.Layoff(cards), self.click)
        assert {card for card, _ in self.sees().last_round[0][1].result.layoffs} == set(cards)
        if cards:
            self.photograph("showdown")
        return len(cards)

    def photograph(self, name):
        for device, size in ("phone", PHONE), ("desktop", DESKTOP):
            self.page.set_viewport_size(size)
            self.page.screenshot(path=SCREENSHOTS / f"{name}-{device}.png", full_page=True)
            width = self.page.evaluate("document.documentElement.scrollWidth")
            assert width <= size["width"], f"{name} is {width} pixels wide on a {device}"


def spoken(card):
    rank, suit = str(card)[0], card.name.split()[-1]
    return card.name if rank in "AJQK" else f"{rank.replace('T', '10')} of {suit}"


def play_a_whole_game_against_a_bot(visit, server):
    ann = visit()
    expect(ann.button("Deal")).to_be_visible()
    ann.photograph("new-game")
    ann.page.get_by_text("Change the rules").click()
    ann.page.locator("[name=last_game_multiplier]").fill("2")
    ann.button("Deal").click()
    expect(ann.page.get_by_role("alert")).to_contain_text("hollywood")
    ann.page.locator("[name=last_game_multiplier]").fill("1")
    ann.page.locator("[name=gin_bonus]").fill("33")
    ann.photograph("rules")
    ann.page.get_by_label("Player 1's name").fill("Ann")
    ann.button("Deal").click()

    moves = laid_off = 0
    while True:
        expect(ann.status).to_contain_text(re.compile("Your turn|is over"))
        if ann.status.inner_text() == "The game is over.":
            break
        if ann.status.inner_text() == "The hand is over.":
            ann.press(ann.button("Next hand"))
            continue
        if (moves := moves + 1) == 4:
            before = ann.sees()
            assert before.round == 0
            assert before.rules == gin.RuleSet(gin_bonus=33)
            ann.photograph("turn")
            server.stop()
            expect(ann.page.get_by_role("alert")).to_contain_text("does not answer")
            server.start()
            expect(ann.page.locator("#problem")).to_be_hidden()
            assert ann.sees() == before
        action = ann.choose()
        if isinstance(action, gin.Layoff):
            laid_off += ann.lay_off_by_hand()
        else:
            ann.play(action, ann.press if moves < 12 else ann.click)

    end = ann.sees()
    assert laid_off, "this game had no card to lay off: choose another seed"
    assert max(end.scores) >= 100
    expect(ann.page.locator("#pad tr")).to_have_count(len(end.pad) + 2)
    (payment,) = end.settlement.payments
    debt = f"{end.names[payment.payer]} pays {payment.points} to {end.names[payment.payee]}."
    expect(ann.page.locator("#settlement")).to_contain_text(debt)
    ann.photograph("settlement")
    print(f"A whole game: {len(end.pad)} hands, {moves} moves, {laid_off} cards laid off by hand.")


def play_a_friend_before_a_spectator(visit):
    ann = visit()
    ann.deal("modern", [("Ann", "Person"), (MARKUP, "Person")])
    friend = visit(ann.page.locator("#links").get_by_label(MARKUP).input_value())
    spectator = visit(ann.page.get_by_label("Spectators").input_value())
    for _ in range(7):
        mover = (ann, friend)[spectator.sees().to_move[0]]
        mover.play(mover.choose(), mover.click)

    view = spectator.sees().tables[0][1]
    assert len(view.history) == 7
    open_cards = [*view.known[1], *view.discards[-1:], *view.known[0]]
    faces = spectator.page.locator(".card:not(.back)")
    expect(faces).to_have_count(len(open_cards))
    for face, card in zip(faces.all(), open_cards, strict=True):
        expect(face).to_have_accessible_name(spoken(card))
    expect(spectator.page.get_by_role("button")).to_have_count(0)
    ann.photograph("friend")
    spectator.photograph("spectator")
    friend.button("Resign").click()
    for person in ann, friend, spectator:
        expect(person.page.locator("#settlement")).to_contain_text("Winner: Ann")
        expect(person.page.locator("#settlement")).to_contain_text(MARKUP)
        expect(person.page.locator("img")).to_have_count(0)
        person.page.close()
    print("Two players and a spectator: 7 moves and a resignation.")


def watch_bots_in_each_seating(visit):
    for preset in "hollywood", "three_player", "cutthroat", "chouette", "partnership":
        players = range(gin.PRESETS[preset].players)
        spectator = visit()
        spectator.deal(preset, [("", f"Bot, level {player + 1}") for player in players])
        expect(spectator.page.get_by_text("Last hand")).to_be_visible(timeout=120_000)
        spectator.page.get_by_text("Last hand").click()
        spectator.photograph(preset)
        spectator.page.close()
    print("Bots played a round in each seating.")


def main():
    chromium = shutil.which("chromium")
    if chromium is None:
        sys.exit("Install Chromium: no `chromium` is on the PATH.")
    flags = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # The sandbox does not run as root.
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=flags, chromium_sandbox=not is_root
        )
        server, faults = Server(Path(folder, "games.sqlite")), []
        visit = functools.partial(Person, browser, server, faults)
        server.start()
        try:
            play_a_whole_game_against_a_bot(visit, server)
            play_a_friend_before_a_spectator(visit)
            watch_bots_in_each_seating(visit)
        finally:
            server.stop()
            for fault in faults:
                print("In the page:", fault)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
