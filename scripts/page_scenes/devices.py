"""Small screens, slow links, double clicks, and seats that are open twice."""

import re

from playwright.sync_api import expect

import ginrummy as gin
from scripts.page_stage import (
    PHONE,
    SCREENSHOTS,
    SMALL,
    first_turn,
    greedy,
    moved,
    mover_view,
    scene,
    start,
)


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
    ann.button("Next hand").tap()
    check("next-hand", ann, "#tables button")
    check("partners", stage.seat(start(gin.PARTNERSHIP), **SMALL), "#tables button")
    ann = stage.witness(lambda sitting: sitting.is_over, **SMALL)
    expect(ann.status).to_contain_text("Winner: ")
    check("end", ann, "#leave", "#settlement li")
    expect(stage.visit(**SMALL).button("Deal")).to_be_in_viewport(ratio=1)
