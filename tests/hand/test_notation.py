import pytest

import ginrummy as gin
from ginrummy import BigGin, Discard, Draw, Knock, Layoff, Pass
from ginrummy._hand.notation import parse_recalled

TEXTS = {
    "pass": Pass(),
    "draw stock": Draw("stock"),
    "draw discard": Draw("discard"),
    "discard 7h": Discard("7h"),
    "knock 7h": Knock("7h"),
    "knock 7h melds none": Knock("7h", ()),
    "knock 9c melds 7c 7d 7s / 4h 5h 6h": Knock("9c", ["4h 5h 6h", "7c 7d 7s"]),
    "big gin": BigGin(),
    "big gin melds Qs Ks As": BigGin(["As Ks Qs"]),
    "layoff": Layoff(),
    "layoff none": Layoff(()),
    "layoff 7h 8h": Layoff("8h 7h"),
    "layoff melds 2c 3c 4c": Layoff(melds=["2c 3c 4c"]),
    "layoff 7h 8h melds 2c 3c 4c": Layoff("7h 8h", ["2c 3c 4c"]),
    "layoff none melds none": Layoff((), ()),
}


@pytest.mark.parametrize(("text", "action"), TEXTS.items())
def test_an_actions_text_and_repr_each_rebuild_it(text, action):
    assert str(action) == text
    assert gin.parse_action(text) == eval(repr(action), vars(gin)) == action
    assert gin.parse_action("\ufeff " + text.upper().replace(" ", " \t") + "\r\n") == action
    assert isinstance(action, gin.Action)


@pytest.mark.parametrize(
    ("text", "wordings"),
    [
        ("pass", "pass upcard|PASS_UPCARD|pass on the up-card"),
        ("draw stock", "draw from stock|draw from the deck|DRAW_STOCK|DrawStock|Draw(stock)"),
        ("draw discard", "take upcard|DRAW_FROM_DISCARD|draw discard pile|pick_up_discard"),
        ("discard Th", "throw the ten of hearts|DISCARD_10H|Discard(TH)|discard: Th|discard t h"),
        ("knock 2c", "gin 2c|KNOCK(2C)|knock with the 2 of clubs"),
        ("knock 7d melds 4h 5h 6h", "KNOCK(7D) melds 4h 5h 6h"),
    ],
)
def test_a_move_is_read_as_people_and_other_programs_write_it(text, wordings):
    assert {str(gin.parse_action(wording)) for wording in wordings.split("|")} == {text}


@pytest.mark.parametrize(
    ("text", "action", "card"),
    [
        ("draw from the stock 10♥", Draw("stock"), gin.Card("Th")),
        ("take discard pile", Draw("discard"), None),
        ("discard Th", Discard("Th"), None),
    ],
)
def test_a_recalled_draw_may_name_its_card(text, action, card):
    assert parse_recalled(text) == (action, card)


def test_verbs_and_cards_have_other_spellings():
    assert gin.parse_action("Lay off 7♥, 8♥") == gin.parse_action("lay-off 7h8h") == Layoff("7h 8h")
    assert gin.parse_action("big_gin") == gin.parse_action("BigGin") == BigGin()
    assert gin.parse_action("discard ten of hearts") == Discard("Th")


@pytest.mark.parametrize(
    "text",
    [
        "", "fold", "passing", "pass 7h", "pass melds none", "draw", "draw card", "discard",
        "draw stock melds none", "draw discard melds none", "discard 7h melds none", "knock",
        "knock melds none", "big gin 7h", "take", "gin", "draw stock Th", "discards", "take 7h",
        "draw pile", "DRAW_PILE", "draw from the pile",
    ],
)  # fmt: skip
def test_anything_else_is_refused_with_the_forms_that_would_do(text):
    with pytest.raises(gin.ParseError, match=f"^'{text}' is not an action. Write .pass., "):
        gin.parse_action(text)


@pytest.mark.parametrize("text", ["knock 7h melds", "layoff melds", "discard 7h 8h", "x" * 10_001])
def test_a_part_that_is_missing_or_too_much_is_refused(text):
    with pytest.raises(gin.ParseError, match="melds' names no melds|is 2 cards|the most is"):
        gin.parse_action(text)


def test_actions_suit_match():
    match gin.parse_action("knock 7h"):
        case Knock(card, melds):
            found = card, melds
    assert found == (gin.Card("7h"), None)


@pytest.mark.parametrize(
    ("played", "listed"),
    [
        ("knock 9c melds 4h 5h 6h", "knock 9c"),
        ("big gin melds 4h 5h 6h", "big gin"),
        ("layoff 7h melds none", "layoff"),
        ("discard 7h", "discard 7h"),
    ],
)
def test_an_action_as_listed_has_its_choices_left_open(played, listed):
    assert str(gin.parse_action(played).as_listed()) == listed
