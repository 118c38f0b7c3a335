import random
import re
from xml.etree import ElementTree

import pytest

import ginrummy as gin
from ginrummy import svg
from scripts import draw_pictures

SVG = "{http://www.w3.org/2000/svg}"
KNOCK = gin.showdown("5h 6h 7h 9c Tc Jc Ks Kc Kd 2d", "2h 3h 4h 8h 9h Qs Qd As Ad 6s")
ODD_NAMES = [
    "<script>alert(1)</script>",
    "\"'&amp; ]]> <!--",
    "a\x00\x1b[31m\x7f\x85\n",
    "\ud800\ufffe\uffff\u202e",
    "W" * 200,
    "8" * 200,
    "李小龍" * 60,
]


def alternative(picture):
    return ElementTree.fromstring(picture).findtext(f"{SVG}title")


def texts(picture):
    return [node.text for node in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def rectangles(node, x=0.0, y=0.0):
    if moved := re.fullmatch(r"translate\((\S+) (\S+)\)", node.get("transform", "")):
        x, y = x + float(moved[1]), y + float(moved[2])
    if node.tag == f"{SVG}rect":
        left, top = x + float(node.get("x", 0)), y + float(node.get("y", 0))
        yield left, top, left + float(node.get("width")), top + float(node.get("height"))
    for child in node:
        yield from rectangles(child, x, y)


def check_sound(picture):
    root = ElementTree.fromstring(picture)
    assert picture.isascii()
    assert root.get("role") == "img"
    assert alternative(picture)
    for node in root.iter():
        assert node.tag.removeprefix(SVG) in {"svg", "title", "g", "rect", "path", "text"}
        assert not {"id", "class", "href"} & set(node.attrib)
    for left, top, right, bottom in rectangles(root):
        assert 0 <= left < right <= int(root.get("width"))
        assert 0 <= top < bottom <= int(root.get("height"))


@pytest.mark.parametrize("name", draw_pictures.pictures())
def test_the_manuals_pictures_are_current(name):
    stored = (draw_pictures.FOLDER / f"{name}.svg").read_text(encoding="ascii")
    assert stored.strip() == draw_pictures.pictures()[name], "run scripts/draw_pictures.py"
    check_sound(stored)


@pytest.mark.parametrize("number", range(2, 11))
def test_a_number_card_has_its_pips_and_one_in_each_corner(number):
    picture = svg.card(f"{number}s")
    assert picture.count("<path") == number + 2
    assert texts(picture) == [str(number)] * 2


def test_every_card_looks_different():
    assert len({svg.card(card).partition("</title>")[2] for card in gin.DECK}) == 52


def test_cards_keep_the_order_given():
    assert alternative(svg.cards(iter(["Ks", "2c"]))) == "king of spades, two of clubs"
    assert texts(svg.cards(gin.Meld("As Ks Qs")))[::2] == ["Q", "K", "A"]
    assert alternative(svg.cards("")) == "no cards"
    for cards in "", gin.DECK:
        check_sound(svg.cards(cards))


def test_a_hand_is_melded_by_its_rules_and_an_arrangement_is_left_alone():
    assert "deadwood 21" in texts(svg.hand("Qs Ks As"))
    assert texts(svg.hand("Qs Ks As", gin.RuleSet(ace="high_or_low")))[-1] == "run"
    worse = gin.Arrangement(["7d 7h 7s"], "8h 9h", 17)
    assert {"set", "deadwood 17"} <= set(texts(svg.hand(worse)))


@pytest.mark.parametrize(
    "rules",
    [gin.MODERN, gin.RuleSet(hand_size=13, knock_limit=60), gin.RuleSet(opening="extra_card")],
)
def test_every_table_of_a_hand_is_sound_and_shows_nothing_unseen(rules):
    rng, state = random.Random(1), gin.deal(rules, seed=1)
    while not state.is_over:
        state = gin.apply(state, rng.choice(gin.legal_actions(state)))
        view = gin.view(state, rng.randrange(2))
        picture = svg.table(view)
        check_sound(picture)
        assert not any(alternative(svg.card(card)) in picture for card in view.unseen)
        hidden = gin.view(state, 0).unseen | gin.view(state, 1).unseen
        picture = svg.table(gin.public_view(state))
        check_sound(picture)
        assert not any(card.name in picture for card in hidden)
    check_sound(svg.showdown(gin.score(state)))


def test_a_table_shows_what_the_opponent_took():
    state = gin.draw(gin.arrange_deal(["", ""], upcard="7h", seed=0), "discard")
    said = alternative(svg.table(gin.view(state, 1), names=["Ann", "Bob"]))
    assert "Ann, on 0, holds 11 cards, among them seven of hearts." in said


def test_a_spectator_sees_the_backs_of_both_hands():
    state = gin.draw(gin.arrange_deal(["", ""], upcard="7h", seed=0), "discard")
    said = alternative(gin.public_view(state)._repr_svg_())
    assert "Seat 0, on 0, holds 11 cards, among them seven of hearts. " in said
    assert "Seat 1, on 0, holds 10 cards. " in said


def test_a_showdown_puts_the_layoffs_on_their_meld():
    picture = svg.showdown(KNOCK, names=["Ann", "Bob"])
    assert "5 6 7 8 9 9 run + 2 laid off" in " ".join(texts(picture))
    assert "with eight of hearts, nine of hearts laid off" in alternative(picture)
    assert texts(picture)[0] == "Knock: Ann scores 26"


def test_a_written_result_is_drawn_even_if_its_layoff_does_not_fit():
    layoffs = [("Qs", "5h 6h 7h")]
    result = gin.HandResult("knock", 0, 5, arrangements=KNOCK.arrangements, layoffs=layoffs)
    assert "5 6 7 Q Q run + 1 laid off" in " ".join(texts(svg.showdown(result)))


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (gin.HandResult("cancelled"), ["Cancelled: nobody scores"]),
        (gin.HandResult("gin", 1, 45), ["Gin: Seat 1 scores 45", "gin", "45", "45"]),
        (
            gin.tally(7, 4, knocker=1).as_tie(),
            ["Tie: nobody scores", "Seat 1 (knocker): deadwood 7", "Seat 0 (defender): deadwood 4"],
        ),
    ],
)
def test_a_result_with_no_cards_shows_what_there_is(result, words):
    assert texts(svg.showdown(result)) == words


def test_the_pad_has_running_totals():
    game = gin.new_game(names=["Ann", "Bob"], scores=[10, 0])
    assert alternative(svg.score_pad(gin.add_hand(game, gin.tally(3, 21)))) == (
        "Score pad. Start: Ann 10, Bob 0. Hand 1: Winner Ann, Outcome knock, Points 18, Ann 28. "
        "Score: Ann 28, Bob 0."
    )


@pytest.mark.parametrize("rules", gin.PRESETS.values(), ids=gin.PRESETS)
def test_a_pad_is_sound_under_every_preset(rules):
    check_sound(svg.score_pad(gin.new_game(rules)))


def test_a_pad_names_every_partner_in_each_of_hollywoods_games():
    names = [f"Player number {number}" for number in range(12)]
    game = gin.new_game(gin.RuleSet(players=12, hollywood=True), names=names)
    for _ in range(9):
        game = gin.add_hand(game, gin.tally(3, 21), game.tables[0].number)
    picture = svg.score_pad(game)
    check_sound(picture)
    assert [texts(picture).count(name) for name in names[1::2]] == [3] * 6
    assert [texts(picture).count(f"game {number}") for number in (1, 2, 3)] == [2] * 3
    assert texts(picture).count("108") == 2  # Six wins of 18: after the round, and at the foot.
    assert int(ElementTree.fromstring(picture).get("width")) < 1600


def test_long_names_are_not_repeated_in_full_for_each_hand():
    game = gin.new_game(gin.RuleSet(target=1000), names=["W" * 200, "8" * 200])
    for number in range(20):
        game = gin.add_hand(game, gin.tally(3, 21, knocker=number % 2))
    assert [svg.score_pad(game).count(name) for name in game.names] == [1, 1]


@pytest.mark.parametrize("name", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_any_name_stays_text(name):
    names = [name, "Bob"]
    game = gin.add_hand(gin.new_game(gin.HOLLYWOOD, names=names), KNOCK)
    for picture in (
        svg.table(gin.view(gin.deal(seed=0), 0), names=names),
        svg.showdown(KNOCK.with_line(name, 1), names=names),
        svg.score_pad(game),
    ):
        check_sound(picture)
        assert int(ElementTree.fromstring(picture).get("width")) < 1600
        assert name in alternative(picture) or not name.isprintable()


def test_values_and_pictures_show_themselves_in_a_notebook():
    values = [gin.Card("7h"), gin.CardSet("7h"), gin.Meld("7h 8h 9h"), gin.arrange("7h")]
    for value in *values, gin.view(gin.deal(), 0), KNOCK, gin.new_game(), svg.card("7h"):
        check_sound(value._repr_svg_())


@pytest.mark.parametrize(
    "call",
    [
        lambda: svg.card("7h 8h"),
        lambda: svg.cards(7),
        lambda: svg.hand(gin.arrange("7h"), "standard"),
        lambda: svg.table(gin.deal()),
        lambda: svg.showdown(None),
        lambda: svg.showdown(KNOCK, names="AB"),
        lambda: svg.score_pad(KNOCK),
    ],
)
def test_wrong_arguments_are_refused(call):
    with pytest.raises(gin.GinRummyError):
        call()
