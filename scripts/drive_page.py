"""Play the example server's page in Chromium, and save screenshots in build/screenshots.

Name some scenes as arguments to play only those.
"""

import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import ginrummy as gin
from scripts.page_stage import (
    PHONE,
    SCREENSHOTS,
    SMALL,
    Stage,
    first,
    first_turn,
    greedy,
    idle,
    moved,
    mover_view,
    patient,
    short,
    spoken,
    start,
)

MARKUP = "<img src=x>Zoë"
LONG_NAMES = ["Maximilian", "Wilhelmina", "Montgomery", "Marguerite"]
SCENES = {}


def scene(function):
    SCENES[function.__name__] = function
    return function


def knocks(view):
    """Map each card with which the mover may knock to the deadwood that it leaves."""
    cards = [action.card for action in view.legal_actions if isinstance(action, gin.Knock)]
    return {card: gin.deadwood(view.hand - card, view.rules) for card in cards}


def fits_below_a_run(view):
    return [(c, m) for c, m in gin.layoff_options(view) if m.is_run and c < min(m.cards)]


def gains(view, card):
    """Say by how much laying a card off lowers the deadwood."""
    return gin.deadwood(view.hand) - gin.deadwood(view.hand - card)


@scene
def whole_game(stage):
    ann = stage.visit()
    ann.page.get_by_text("Change the rules").click()
    ann.page.locator("[name=gin_bonus]").fill("33")
    ann.page.locator("[name=target]").fill("60")
    ann.page.get_by_label("Player 1's name").fill("Ann")
    ann.deal()
    moves = 0
    while True:
        expect(ann.status).to_contain_text(re.compile("Your turn|is over"))
        if "The game is over." in ann.status.inner_text():
            break
        if "The hand is over." in ann.status.inner_text():
            ann.press(ann.button("Next hand"))
            continue
        if (moves := moves + 1) == 4:
            ann.photograph("turn")
            stage.stop_server()
            expect(ann.offline).to_be_visible()
            stage.start_server()
            expect(ann.offline).to_be_hidden()
        before = ann.stored()
        ann.play(greedy(mover_view(before)), ann.press if moves < 12 else ann.click)
        assert ann.stored() != before

    game = ann.stored().game
    assert game.rules == gin.RuleSet(gin_bonus=33, target=60)
    assert max(game.scores) >= 60
    expect(ann.page.locator("#pad tr")).to_have_count(len(game.pad) + 2)
    ann.check_settlement()
    ann.photograph("settlement")


@scene
def friends(stage):
    ann = stage.visit()
    ann.fill_in("modern", [("Ann", "Person"), (MARKUP, "Person")])
    ann.deal()
    friend = stage.visit(ann.page.locator("#links").get_by_label(MARKUP).input_value())
    spectator = stage.visit(ann.page.get_by_label("Spectators").input_value())
    for _ in range(7):
        sitting = ann.stored()
        mover = (ann, friend)[sitting.to_move[0]]
        expect(mover.status).to_contain_text("Your turn")
        mover.play(greedy(mover_view(sitting)))

    view = gin.public_view(ann.stored().hands[0])
    assert len(view.history) == 7
    open_cards = [*view.known[1], *view.discards[-1:], *view.known[0]]
    faces = spectator.page.locator(".card:not(.back)")
    expect(faces).to_have_count(len(open_cards))
    for face, card in zip(faces.all(), open_cards, strict=True):
        expect(face).to_have_accessible_name(spoken(card))
    expect(spectator.page.get_by_role("button")).to_have_count(0)
    ann.photograph("friend")
    spectator.photograph("spectator")
    friend.click(friend.button("Resign"))
    for person in ann, friend, spectator:
        expect(person.page.locator("#settlement")).to_contain_text("Winner: Ann")
        person.check_settlement()
        expect(person.page.locator("img")).to_have_count(0)


@scene
def money(stage):
    ann = stage.seat(start(gin.CHOUETTE, scores=(0, 50)))  # The game bonus makes it 150.
    ann.click(ann.button("Resign"))
    assert ann.check_settlement() == [-300, 150, 150]
    ann.photograph("money-chouette")
    for preset in "partnership", "three_player", "cutthroat", "hollywood":
        ann = stage.seat(first(lambda s: s.is_over, gin.PRESETS[preset], names=LONG_NAMES))
        assert any(ann.check_settlement())
        ann.photograph(f"money-{preset}")


@scene
def privacy(stage):
    """Two seats share one browser, and so its cache."""
    sitting = start()
    links = stage.links(sitting)
    ann = stage.visit(links[0])
    ann.agrees = False
    ann.page.get_by_role("link", name="New game").click()
    assert "Leave this game?" in ann.questions[0]
    assert ann.page.url == links[0]
    ann.agrees = True
    ann.page.get_by_role("link", name="New game").click()
    expect(ann.button("Deal")).to_be_visible()
    stage.visit(links[1], beside=ann)
    with ann.page.expect_response("**/games/*") as answer:
        ann.page.go_back()
    assert answer.value.json()["game"]["player"] == 0
    for card in sitting.hands[0].hands[0]:
        expect(ann.card(card)).to_be_visible()


@scene
def second_click(stage):
    sitting = first_turn(lambda view: len({card for card, _ in gin.layoff_options(view)}) > 1)
    (one, one_meld), *_, (other, other_meld) = gin.layoff_options(mover_view(sitting))
    ann = stage.seat(sitting)
    ann.lay_off(one, one_meld)
    ann.lay_off(other, other_meld)
    for left in 1, 0:
        ann.click(ann.button("Undo"))
        expect(ann.table.get_by_text("laid off")).to_have_count(left)
        ann.click_again(ann.button("Undo"))
        expect(ann.table.get_by_text("laid off")).to_have_count(left)
    assert ann.stored() == sitting
    ann.lay_off(one, one_meld)
    ann.lay_off(other, other_meld)
    ann.tap_twice("#actions > :last-child")
    expect(ann.table.get_by_text("laid off")).to_have_count(1)
    for last in "Lay off nothing", "Best defence":
        ann = stage.seat(sitting)
        ann.click(ann.button(last))
        expect(ann.status).to_contain_text("The hand is over.")
        ann.page.keyboard.press("Enter")
        ann.click_again(ann.button("Next hand"))
        expect(ann.status).to_contain_text("The hand is over.")

    def games():
        with stage.db() as db:
            return db.execute("SELECT count(*) FROM games").fetchone()[0]

    ann, before = stage.visit(), games()
    with stage.db():  # The first request is still on its way.
        ann.button("Deal").dblclick()
        ann.page.keyboard.press("Enter")
    expect(ann.page.locator("#game")).to_be_visible()
    assert games() == before + 1


@scene
def refusals(stage):
    sitting = start()
    links, view = stage.links(sitting), mover_view(sitting)
    ann, bob = stage.visit(links[0]), stage.visit(links[1])
    for target in bob.button("Take the"), bob.card(min(sitting.hands[0].hands[1])):
        bob.page.reload()
        bob.click(target)
        expect(bob.hint).to_have_text("It is not your turn. Wait for Ann.")
    ann.click(ann.button("Draw from the stock"))
    expect(ann.hint).to_have_text("You can't do that now. First take the upcard, or pass.")
    ann.play(gin.Draw("discard"))
    expect(bob.hint).to_be_empty()
    ann.click(ann.card(view.upcard))
    expect(ann.hint).to_contain_text(f"You have just taken the {short(view.upcard)}")
    card = min(view.hand)
    ann.click(ann.card(card))
    left = gin.deadwood((view.hand | view.upcard) - card)
    ann.polls()
    expect(ann.hint).to_have_text(f"Without the {short(card)} your deadwood is {left}.")
    ann.click(ann.button("Knock"))
    expect(ann.hint).to_contain_text(f"is {left}: too much to knock, as the limit is 10.")
    ann.photograph("refusal")

    # Ann's second tab hears nothing of the move that she makes in her first.
    tab, held = stage.visit(links[0]), []
    tab.click(tab.card(card))
    tab.settle()
    tab.page.route("**/games/*", lambda route: held.append(route))
    while not held:
        tab.page.wait_for_timeout(20)
    old_answer = held[0].fetch()
    ann.click(ann.button(re.compile("^Discard")))
    expect(ann.status).to_contain_text("Waiting for Bob")
    tab.button(re.compile("^Discard")).click()
    held[0].fulfill(response=old_answer)
    tab.page.unroute("**/games/*")
    for route in held[1:]:
        route.continue_()
    expect(tab.hint).to_have_text("The table had just changed, so your click did nothing.")
    expect(tab.status).to_contain_text("Waiting for Bob")
    bob.play(gin.Draw("stock"))
    expect(tab.status).to_contain_text("Bob drew")
    expect(tab.hint).to_contain_text("your click did nothing")


@scene
def knocking(stage):
    sitting = first_turn(lambda view: len(knocks(view)) > 1 and all(knocks(view).values()))
    ann = stage.seat(sitting)
    expect(ann.status).to_contain_text("you can knock")
    for card, left in knocks(mover_view(sitting)).items():
        ann.click(ann.card(card))
        expect(ann.table).to_contain_text(f"deadwood {left} without {short(card)}")
        expect(ann.button(f"Knock {short(card)}")).to_be_visible()
    ann.photograph("knock")

    sitting = first_turn(lambda view: 0 in knocks(view).values(), bot=patient)
    ann = stage.seat(sitting)
    expect(ann.status).to_contain_text("you have gin")
    expect(ann.table).to_contain_text("deadwood 0")
    ann.photograph("gin")
    bob = stage.seat(sitting, 1, bots=[0])
    expect(bob.status).to_contain_text("and went gin.")
    bob.click(bob.card(min(sitting.hands[0].hands[1])))
    expect(bob.hint).to_have_text("Nothing may be laid off against gin.")

    ann = stage.seat(first_turn(lambda v: gin.BigGin() in v.legal_actions, gin.MODERN, patient))
    expect(ann.status).to_contain_text("you have big gin")
    ann.play(gin.BigGin())
    expect(ann.status).to_contain_text("went big gin.")


@scene
def laying_off(stage):
    sitting = first_turn(lambda view: any(gains(view, c) > 0 for c, _ in fits_below_a_run(view)))
    card, meld = fits_below_a_run(mover_view(sitting))[0]
    ann = stage.seat(sitting)
    ann.agrees = False
    ann.click(ann.button("Lay off nothing"))
    ann.settle()
    assert short(card) in ann.questions[0]
    assert ann.stored() == sitting

    def check_run():
        run = ann.table.locator(".meld").filter(has_text="laid off").get_by_role("img")
        names = run.evaluate_all("cards => cards.map(card => card.ariaLabel)")
        assert names == [f"{spoken(card)}, laid off", *map(spoken, meld)]

    ann.lay_off(card, meld)
    check_run()
    ann.photograph("layoff")
    ann.page.reload()
    expect(ann.table).to_contain_text("laid off")
    check_run()
    ann.click(ann.button("Undo"))
    ann.lay_off(card, meld, ann.press)
    ann.agrees = True
    ann.press(ann.button("Done"))
    expect(ann.status).to_contain_text("The hand is over.")
    assert ann.stored().game.hands[0].result.layoffs == ((card, meld),)
    check_run()
    ann.photograph("showdown")


@scene
def best_defence(stage):
    """One card that fits is better laid off, and another is better kept in its own meld."""

    def has_both(view):
        found = [gains(view, card) for card, _ in gin.layoff_options(view)]
        return len(found) == 2 and min(found) < -5 and max(found) > 0

    sitting = first_turn(has_both)
    view, best = mover_view(sitting), gin.layoff(sitting.hands[0]).result
    bad, good = sorted(gin.layoff_options(view), key=lambda pair: gains(view, pair[0]))
    assert best.layoffs == (good,)
    ann = stage.seat(sitting)
    least = best.defender_deadwood
    expect(ann.hint).to_have_text(
        f"The best defence lays off {short(good[0])}, and leaves {least} deadwood."
    )
    for card, _ in bad, good:
        expect(ann.card(card).locator("mark")).to_have_text(f"→{gin.deadwood(view.hand - card)}")
    ann.photograph("defence")
    ann.lay_off(*bad)
    ann.agrees = False
    ann.click(ann.button("Done"))
    assert f"Finish anyway, with {gin.deadwood(view.hand - bad[0])}?" in ann.questions.pop()
    ann.click(ann.button("Best defence"))
    expect(ann.status).to_contain_text("The hand is over.")
    assert ann.stored().game.hands[0].result == best

    ann = stage.seat(sitting)
    ann.lay_off(*good)
    ann.click(ann.button("Done"))  # The other card still fits.
    expect(ann.status).to_contain_text("The hand is over.")
    assert not ann.questions


@scene
def two_melds(stage):
    def twice(view):
        options = gin.layoff_options(view)
        return [(c, m) for c, m in options if sum(c == other for other, _ in options) == 2]

    sitting = first_turn(twice)
    for card, meld in twice(mover_view(sitting))[:2]:
        links = stage.links(sitting)
        ann, bob = stage.visit(links[0]), stage.visit(links[1])
        ann.lay_off(card, meld)
        ann.click(ann.button("Done"))
        for person in ann, bob:
            expect(person.status).to_contain_text("The hand is over.")
            grown = person.table.locator(".meld").filter(has_text="laid off")
            expect(grown.get_by_role("img")).to_have_count(len(meld.cards) + 1)
            for other in meld:
                expect(grown.get_by_label(spoken(other))).to_be_visible()


@scene
def slow_link(stage):
    """Answers come late, and one redraws the page while the mouse button is down."""
    links = stage.links(moved(start(gin.PARTNERSHIP), "draw discard"))
    ann, cy = stage.visit(links[0]), stage.visit(links[2])
    network = ann.page.context.new_cdp_session(ann.page)
    limits = {"offline": False, "latency": 250, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", limits)
    card = greedy(mover_view(ann.stored())).card
    ann.card(card).click()
    ann.button("Discard").hover()
    ann.page.mouse.down()
    cy.play(gin.Draw("discard"))
    expect(ann.page.locator("#other-tables .card.empty")).to_be_visible()
    ann.page.mouse.up()
    ann.settle()
    assert ann.stored().hands[0].history[-1] == gin.Discard(card)


@scene
def messages(stage):
    sitting = moved(start(), "pass")
    links = stage.links(sitting)
    ann, bob = stage.visit(links[0]), stage.visit(links[1])
    ann.click(ann.button("Take the"))
    expect(ann.hint).to_have_text("It is not your turn. Wait for Bob.")
    bob.play(gin.Draw("discard"))
    expect(ann.status).to_contain_text("Bob took")
    expect(ann.hint).to_have_text("It is not your turn. Wait for Bob.")
    bob.play(greedy(mover_view(bob.stored())))
    expect(ann.hint).to_be_empty()

    stage.stop_server()
    ann.click(ann.button("Draw from the stock"))
    expect(ann.offline).to_be_visible()
    ann.photograph("offline")
    stage.start_server()
    expect(ann.offline).to_be_hidden()
    ann.polls()
    expect(ann.problem).to_contain_text("your last click may not have counted")
    ann.click(ann.button("OK"))
    expect(ann.problem).to_be_hidden()

    def fail(route):
        return route.fulfill(status=500) if route.request.method == "POST" else route.continue_()

    ann.page.route("**/resignation", fail)
    ann.click(ann.button("Resign"))
    ann.polls()
    expect(ann.problem).to_be_visible()
    assert not ann.stored().is_over
    ann.play(gin.Draw("stock"))
    expect(ann.problem).to_be_hidden()


@scene
def late_arrival(stage):
    links = stage.links(first_turn(lambda view: view.phase == "layoff"))
    ann = stage.visit(links[0])
    ann.play(gin.Layoff())
    expect(ann.status).to_contain_text("The hand is over.")
    watcher, tab = stage.visit(links[-1]), stage.visit(links[0], beside=ann)
    devices = [stage.visit(link) for link in links[:2]]
    for person in watcher, tab, *devices:
        expect(person.table).to_contain_text("Stock: 31")
    for _ in range(2):
        devices[ann.stored().to_move[0]].play(gin.Pass())
    expect(ann.table).to_contain_text("Stock: 31")  # She has played on elsewhere.


@scene
def endings(stage):
    links = stage.links(first_turn(lambda view: view.phase == "layoff"))
    ann, spectator = stage.visit(links[0]), stage.visit(links[-1])
    ann.play(gin.Layoff())
    for person in ann, spectator:
        expect(person.status).to_contain_text("The hand is over.")
        person.page.reload()
        expect(person.table).to_contain_text("Bob knocked")
        expect(person.status).to_contain_text("The hand is over.")
        person.click(person.button("Next hand"))
        person.page.reload()
        expect(person.table).to_contain_text("Stock: 31")
    ann.click(ann.button("Resign"))
    expect(ann.status).to_have_text("You resigned. The game is over. Winner: Bob.")
    expect(spectator.status).to_have_text("Ann resigned. The game is over. Winner: Bob.")
    expect(spectator.page.locator(".felt:visible")).to_have_count(0)
    spectator.check_settlement()
    spectator.photograph("resigned")

    for turns, why in (5, "it reached the limit of turns"), (None, "the stock ran out"):
        ann = stage.witness(lambda s: s.game.round, gin.RuleSet(max_turns=turns), idle)
        expect(ann.table).to_contain_text(f"Cancelled: {why}. Nobody scores.")
        for card in ann.stored().game.hands[0].state.hands[0]:
            expect(ann.table.get_by_role("img", name=spoken(card))).to_be_visible()
        expect(ann.table.locator(".back")).to_have_count(10)
    ann.photograph("cancelled")


@scene
def resigning(stage):
    ann = stage.seat(start(scores=(55, 0)))
    ann.agrees = False
    ann.click(ann.button("Resign"))
    ann.settle()
    assert ann.questions == ["If you resign, you pay 100. Resign?"]
    assert not ann.stored().is_over

    sitting = first(lambda s: any(h.winner == 0 for h in s.game.hands), gin.PARTNERSHIP)
    assert sitting.game.round == 0
    points, ann = sitting.game.hands[0].result.points, stage.seat(sitting)
    ann.click(ann.button("Resign"))
    pays = -ann.check_settlement()[0]
    assert ann.questions == [
        f"If you resign, you pay {pays}. The hand that Ann just won, for {points}, is dropped. "
        "Resign?"
    ]


@scene
def take_back(stage):
    sitting = first_turn(lambda view: view.phase == "discard" and view.turns > 2)
    expect(stage.seat(sitting).button("Take back")).to_be_hidden()  # Bob is a person.
    ann = stage.seat(sitting, bots=[1], **SMALL)
    ann.play(greedy(mover_view(sitting)))
    expect(ann.status).to_contain_text("Your turn")
    ann.click(ann.button("Take back"))
    expect(ann.status).to_contain_text("choose a card to discard")
    assert ann.stored() == sitting
    ann.photograph("take-back")


@scene
def hints(stage):
    sitting = first_turn(lambda view: list(knocks(view).values()).count(0) == 1, bot=patient)
    card = min(found := knocks(mover_view(sitting)), key=found.get)
    ann = stage.seat(sitting)
    ann.click(ann.button("Hint"))
    expect(ann.hint).to_contain_text(f"Hint: knock with {short(card)}.")
    ann.click(ann.button(f"Gin {short(card)}"))
    expect(ann.button("Hint")).to_be_hidden()
    for phase in "draw", "discard":
        ann = stage.seat(first_turn(lambda view, p=phase: view.phase == p), **SMALL)
        ann.click(ann.button("Hint"))
        expect(ann.hint).to_contain_text("Hint: ")
        expect(ann.hint).not_to_contain_text(re.compile(r"\b[2-9TJQK][cdhs]\b"))
        ann.page.screenshot(path=SCREENSHOTS / f"small-hint-{phase}.png")
        ann.check_in_view(ann.page.locator("#status, #hint, #tables button"))


@scene
def walls(stage):
    def is_reshuffled(view):
        return view.history[-1:] and view.history[-1].kind == "reshuffle"

    rules = gin.RuleSet(wall="reshuffle", wall_size=1)
    ann = stage.seat(first_turn(is_reshuffled, rules, idle))
    expect(ann.status).to_contain_text("The stock was reshuffled. Bob drew and discarded")
    expect(ann.table).to_contain_text("Stock: 31")
    ann.photograph("reshuffle")

    ann = stage.witness(lambda s: any(s.game.scores), gin.RuleSet(wall="lowest_count"), idle)
    hand = ann.stored().game.hands[-1]
    counts = [gin.deadwood(cards) for cards in hand.state.hands]
    winner = ("Ann", "Bob")[counts.index(min(counts))]
    expect(ann.status).to_contain_text(f"Lowest count: {winner} scores {max(counts) - min(counts)}")
    expect(ann.table.get_by_role("img")).to_have_count(20)
    expect(ann.table).not_to_contain_text("knocked")
    ann.photograph("lowest-count")


@scene
def who_is_where(stage):
    links = stage.links(start(gin.THREE_PLAYER))
    ann, bob = stage.visit(links[0]), stage.visit(links[1])
    expect(bob.status).to_contain_text("You sit out this hand, as its dealer.")
    expect(ann.status).to_contain_text("Bob sits out this hand, as its dealer.")
    expect(ann.table).not_to_contain_text("dealer")
    bob.click(bob.button("Draw from the stock"))
    expect(bob.hint).to_have_text("It is not your turn. Wait for Cy.")
    bob.photograph("sitting-out")

    ann = stage.seat(start(gin.CHOUETTE))
    expect(ann.status).to_contain_text("Cy sits out this hand.")
    expect(ann.table).to_contain_text("Bob dealer")

    ann = stage.visit()
    ann.fill_in("partnership", [(name, "Person") for name in ("Ann", "Bob", "Cy", "Di")])
    expect(ann.page.locator("#sides")).to_have_text("Ann & Cy against Bob & Di.")
    ann.photograph("new-game")
    ann.page.locator("#preset").select_option("chouette")
    expect(ann.page.locator("#sides")).to_contain_text("Ann against Bob & Cy.")


@scene
def rules(stage):
    ann = stage.visit()
    ann.fill_in("oklahoma", [("Ann", "Person"), ("Bob", "Person")])
    ann.page.get_by_text("Change the rules").click()
    ann.page.locator("[name=target]").fill("60")
    ann.page.locator("[name=wall_size]").fill("4")
    ann.page.locator("[name=limit_from]").select_option(label="Second pack")
    ann.deal()
    bob = stage.visit(ann.page.locator("#links").get_by_label("Bob").input_value())
    bob.page.get_by_text("Rules of this game").click()
    wanted = gin.OKLAHOMA.replace(target=60, wall_size=4, limit_from="second_pack")
    expect(bob.page.locator("#rules")).to_contain_text("60 points")
    expect(bob.page.locator("#rules p")).to_have_text(wanted.describe().split("\n\n"))
    limit_card = bob.page.get_by_role("figure").filter(has_text="Limit card").get_by_role("img")
    expect(limit_card).to_have_accessible_name(spoken(bob.stored().hands[0].limit_card))
    bob.photograph("rules")


@scene
def pad(stage):
    ann = stage.seat(first(lambda s: s.game.round == 3, gin.THREE_PLAYER, names=LONG_NAMES))
    for name in LONG_NAMES[:3]:
        expect(ann.page.locator("#pad th").get_by_text(name)).to_be_in_viewport(ratio=1)
    ann.photograph("pad-three")

    def is_split(sitting):
        winners = [hand.winner for hand in sitting.game.last_round]
        return sitting.game.round == 1 and sorted(winners, key=str) == [0, 3]

    ann = stage.witness(is_split, gin.PARTNERSHIP)
    points = {hand.winner: hand.result.points for hand in ann.stored().game.hands}
    net = points[0] - points[3]
    *hands, last, _ = ann.page.locator("#pad tr").all()[1:]
    side, cells = ("Ann & Cy", [str(net), ""]) if net > 0 else ("Bob & Di", ["", str(-net)])
    expect(last.locator("th")).to_have_text([f"Round 1 net{side}, {abs(net)}", *cells])
    assert [hand.locator("td").all_inner_texts()[1:] for hand in hands] == [["", ""]] * 2
    ann.photograph("pad-partnership")
    ann.click(ann.button("Next hand"))
    ann.photograph("partnership")


@scene
def form(stage):
    ann = stage.visit()
    page, faults = ann.page, ann.page.locator(".fault:visible")
    ann.fill_in("three_player", [("Ann", "Person"), ("Bob", "Person"), ("Cy", "Bot, level 2")])
    page.locator("#preset").select_option("oklahoma")
    expect(page.get_by_label("Player 3's name")).to_have_count(0)
    page.get_by_text("Change the rules").click()
    page.locator("[name=opening]").select_option(label="Extra card")
    expect(faults).to_contain_text(["“Oklahoma: On” does not go with “Opening: Extra card”"] * 2)
    expect(faults.first).not_to_contain_text("=")
    page.get_by_text("Change the rules").click()
    ann.click(ann.button("Deal"))
    expect(page.locator("[name=opening]")).to_be_focused()
    expect(page.locator("[name=oklahoma]")).to_have_attribute("aria-invalid", "true")
    ann.photograph("clash")

    ann.click(ann.button("Drop my changes"))
    page.locator("#preset").select_option("three_player")
    expect(page.get_by_label("Player 3's name")).to_have_value("Cy")
    page.get_by_label("Player 2's name").fill(" ann")
    ann.click(ann.button("Deal"))
    expect(page.get_by_label("Player 1's name")).to_be_focused()
    expect(faults).to_contain_text(["Two players have this name"] * 2)
    ann.photograph("same-name")
    page.get_by_label("Player 2's name").fill("Bob")
    ann.deal()
    assert ann.stored().game.names == ("Ann", "Bob", "Cy")


@scene
def form_keeps(stage):
    ann = stage.visit()
    page, target = ann.page, ann.page.locator("[name=target]")
    page.get_by_label("Player 1's name").fill("Ann")
    page.get_by_label("Player 2 is").select_option(label="Bot, level 1")
    page.get_by_text("Change the rules").click()
    target.fill("60")
    for field in target, page.get_by_label("Player 1's name"):
        field.press("Enter")
    page.locator("#preset").select_option("oklahoma")
    expect(page.locator("#edits")).to_contain_text("With your changes: “Target: 60”.")
    page.get_by_text("Change the rules").click()
    ann.photograph("edits")
    assert "#" not in page.url
    ann.deal()
    assert ann.stored().game.rules == gin.OKLAHOMA.replace(target=60)
    page.go_back()
    expect(page.get_by_label("Player 1's name")).to_have_value("Ann")
    expect(page.get_by_label("Player 2 is")).to_have_value("1")
    expect(page.locator("#preset")).to_have_value("oklahoma")
    expect(target).to_have_value("60")


@scene
def inviting(stage):
    for options in SMALL, {}:
        ann = stage.visit(permissions=["clipboard-read"], **options)
        ann.check_in_view(ann.page.locator("[name=players]"))
        ann.page.locator("[name=players]").fill("3")
        ann.page.screenshot(path=SCREENSHOTS / f"{'small' if options else 'wide'}-form.png")
        ann.fill_in("standard", [(name, "Person") for name in ("Ann", "Bob", "Cy")])
        ann.deal()
        links = ann.page.locator(".link")
        expect(links).to_contain_text(["Bob", "Cy", "Spectators"])
        ann.check_in_view(links.get_by_role("button"))
        for link in links.all():
            link.get_by_role("button", name="Copy").click()
            expect(link).to_contain_text("Copied")
            copied = ann.page.evaluate("navigator.clipboard.readText()")
            assert copied == link.locator("input").input_value()
        ann.page.screenshot(path=SCREENSHOTS / f"{'small' if options else 'wide'}-links.png")


@scene
def words(stage):
    page = stage.visit().page
    expect(page.locator("#preset option[value=eaai]")).to_have_text("EAAI")
    assert not re.search("(?i)(player|seat) 0", page.locator("#setup").text_content())


@scene
def small_screen(stage):
    """In each phase, the status and all that the player may tap are in view."""

    def check(name, ann, *selectors):
        ann.settle()
        ann.page.screenshot(path=SCREENSHOTS / f"small-{name}.png")
        ann.check_in_view(ann.page.locator(", ".join(["#status", *selectors])))

    for phase in "offer", "draw", "discard", "layoff":
        ann = stage.seat(first_turn(lambda view, p=phase: view.phase == p), **SMALL)
        if phase == "discard":
            ann.page.locator(".own [aria-disabled=false]").first.tap()
            expect(ann.button(re.compile("^Discard"))).to_be_visible()
        check(phase, ann, "#tables button")
    ann.play(gin.Layoff())
    expect(ann.status).to_contain_text(re.compile(r"(Ann|Bob) scores \d"))
    check("showdown", ann, "#tables button")
    check("partners", stage.seat(start(gin.PARTNERSHIP), **SMALL), "#tables button")
    ann = stage.witness(lambda sitting: sitting.is_over, **SMALL)
    expect(ann.status).to_contain_text("Winner: ")
    check("end", ann, "#leave", "#settlement li")
    expect(stage.visit(**SMALL).button("Deal")).to_be_in_viewport(ratio=1)


@scene
def slow_server(stage):
    ann = stage.seat(start(), viewport=PHONE)
    with stage.db():
        ann.button("Pass").click()
        expect(ann.page.get_by_text("Waiting…")).to_be_visible()
        ann.page.screenshot(path=SCREENSHOTS / "small-slow.png")
        ann.button("Take the").click()
        expect(ann.offline).to_be_visible()
    expect(ann.status).to_contain_text("You passed.")
    expect(ann.page.locator("#banners p:visible")).to_contain_text(["may not have counted"])
    assert ann.stored().hands[0].history == (gin.Pass(),)


@scene
def bots_only(stage):
    spectator = stage.visit()
    spectator.fill_in("partnership", [("", f"Bot, level {level}") for level in (2, 3, 3, 4)])
    spectator.deal()
    expect(spectator.button("Next hand")).to_be_visible(timeout=120_000)
    expect(spectator.page.locator(".felt")).to_have_count(2)


def main(names):
    chromium = shutil.which("chromium")
    if chromium is None:
        sys.exit("Install Chromium: no `chromium` is on the PATH.")
    if not SCENES.keys() >= set(names):
        sys.exit(f"The scenes are: {' '.join(SCENES)}.")
    flags = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
    flags += ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # The sandbox does not run as root.
    expect.set_options(timeout=60_000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=flags, chromium_sandbox=not is_root
        )
        stage = Stage(browser, Path(folder, "games.sqlite"))
        stage.start_server()
        try:
            for name in names or SCENES:
                began = time.monotonic()
                SCENES[name](stage)
                for context in browser.contexts:
                    context.close()
                print(f"{name}: {time.monotonic() - began:.0f} s", flush=True)
        finally:
            stage.stop_server()
            for fault in stage.faults:
                print("In the page:", fault)
    sys.exit(bool(stage.faults))


if __name__ == "__main__":
    main(sys.argv[1:])
