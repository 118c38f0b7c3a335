"""Answering a knock."""

from playwright.sync_api import expect

import ginrummy as gin
from scripts.page_stage import (
    first_turn,
    mover_view,
    scene,
    short,
    spoken,
)


def fits_below_a_run(view):
    return [(c, m) for c, m in gin.layoff_options(view) if m.is_run and c < min(m.cards)]


def gains(view, card):
    """Say by how much laying a card off lowers the deadwood."""
    return gin.deadwood(view.hand) - gin.deadwood(view.hand - card)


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
