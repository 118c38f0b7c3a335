"""Whole games, single moves, and help with them."""

import re

from playwright.sync_api import expect

import ginrummy as gin
from scripts.page_stage import (
    SCREENSHOTS,
    SMALL,
    first_turn,
    greedy,
    idle,
    mover_view,
    patient,
    scene,
    short,
    spoken,
    start,
)

MARKUP = "<img src=x>Zoë"


def knocks(view):
    """Map each card with which the mover may knock to the deadwood that it leaves."""
    cards = [action.card for action in view.legal_actions if isinstance(action, gin.Knock)]
    return {card: gin.deadwood(view.hand - card, view.rules) for card in cards}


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
def bots_only(stage):
    spectator = stage.visit()
    spectator.fill_in("partnership", [("", f"Bot, level {level}") for level in (2, 3, 3, 4)])
    spectator.deal()
    expect(spectator.button("Next hand")).to_be_visible(timeout=120_000)
    expect(spectator.page.locator(".felt")).to_have_count(2)
