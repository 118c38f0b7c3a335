"""The form, and the links that it gives."""

import re

from playwright.sync_api import expect

import ginrummy as gin
from scripts.page_stage import (
    SCREENSHOTS,
    SMALL,
    scene,
    spoken,
)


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
