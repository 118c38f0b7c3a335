"""The ends of hands and games, the pad, and the money."""

from playwright.sync_api import expect

import ginrummy as gin
from scripts.page_stage import (
    first,
    first_turn,
    idle,
    scene,
    spoken,
    start,
)

LONG_NAMES = ["Maximilian", "Wilhelmina", "Montgomery", "Marguerite"]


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
def money(stage):
    ann = stage.seat(start(gin.CHOUETTE, scores=(0, 50)))  # A shutout makes it 250.
    ann.click(ann.button("Resign"))
    assert ann.check_settlement() == [-500, 250, 250]
    ann.photograph("money-chouette")
    for preset in "partnership", "three_player", "cutthroat", "hollywood":
        ann = stage.seat(first(lambda s: s.is_over, gin.PRESETS[preset], names=LONG_NAMES))
        assert any(ann.check_settlement())
        ann.photograph(f"money-{preset}")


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
