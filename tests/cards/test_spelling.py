import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ginrummy as gin
from ginrummy import testing
from tests.helpers import each_case

RANKS = "ace two three four five six seven eight nine ten jack queen king".split()
SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


@each_case("spellings", "read", "text")
def test_cards_are_read_as_people_write_them(case):
    assert {str(card) for card in gin.CardSet(case["text"])} == set(case["cards"].split())


@each_case("spellings", "refuse", "text")
def test_doubtful_text_is_refused(case):
    with pytest.raises(gin.ParseError):
        gin.CardSet(case["text"])


@each_case("typed", "cards", "text")
def test_cards_may_be_grouped_by_suit_or_joined_by_hyphens(case):
    assert {str(card) for card in gin.CardSet(case["text"])} == set(case["cards"].split())


@each_case("typed", "cards_refused", "text")
def test_doubtful_groups_are_refused(case):
    with pytest.raises(gin.ParseError):
        gin.CardSet(case["text"])


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("♠ - ♥K98 ♦ — ♣2", "Kh 9h 8h 2c"),
        ("AK♠ QJ2♥", "As Ks Qh Jh 2h"),
        ("S AKQ H 54", "As Ks Qs 5h 4h"),
        ("J, Q and K of spades", "Js Qs Ks"),
        ('{"hearts": ["K", "9"], "spades": [], "clubs": ["10"]}', "Kh 9h Tc"),
        ("8h-7h, 7c-7s", "8h 7h 7c 7s"),
        ("2h-5h-9h", "2h 5h 9h"),
        ("H5–H6–H7", "5h 6h 7h"),
        ("🂡-🂢-🂣", "As 2s 3s"),
        ("456h", "4h 5h 6h"),
        ("Spades\n9♠ 5♠\nHearts\n3♥", "9s 5s 3h"),
        ("Spades - 5S 9S\r\nDiamonds -\r\nHearts - 3H", "5s 9s 3h"),
        ('{"spades": ["5s", "9s"], "hearts": [], "clubs": ["2c"]}', "5s 9s 2c"),
        ("♠: 5♠-6♠-7♠ ♦: — ♥: ♥3", "5s 6s 7s 3h"),
    ],
)
def test_grouped_cards_keep_their_order(text, cards):
    assert [str(card) for card in gin.parse_cards(text)] == cards.split()


@given(
    testing.hands(10),
    st.sampled_from(["{symbol}{run}", "{run}{symbol}", "{letter}:{run}", "{word}: {commas}"]),
    st.sampled_from([" ", ", ", "\n", "; "]),
)
def test_any_hand_reads_when_grouped_by_suit(hand, form, between):
    groups = []
    for (letter, word), symbol in zip(SUITS.items(), "♣♦♥♠", strict=True):
        if ranks := [card.rank.replace("T", "10") for card in hand if card.suit == letter]:
            parts = {"run": "".join(ranks), "commas": ", ".join(ranks)}
            groups.append(form.format(letter=letter, word=word, symbol=symbol, **parts))
    assert gin.CardSet(between.join(groups)) == hand


@given(
    testing.hands(10),
    st.sampled_from(["{symbol}: ", "{letter}=", "{word}:\n", "{word}\n", "{word} - "]),
    st.integers(0, 7),
    st.sampled_from([" ", ", "]),
)
def test_any_hand_reads_when_its_cards_are_listed_under_their_suits(hand, heading, style, between):
    lines = []
    for (letter, word), symbol in zip(SUITS.items(), "♣♦♥♠", strict=True):
        cards = between.join(spellings(card)[style] for card in hand if card.suit == letter)
        lines.append(heading.format(letter=letter, word=word, symbol=symbol) + cards)
    assert gin.CardSet("\n".join(lines)) == hand


def test_an_errors_details_say_where_the_fault_is():
    with pytest.raises(gin.ParseError) as caught:
        gin.CardSet("7h 8h 7H")
    assert caught.value.details == {"text": "7H", "position": 6, "card": "7h"}


def spellings(card):
    rank, suit = RANKS[card.index % 13], SUITS[card.suit]
    number, symbol = card.rank.replace("T", "10"), "♣♦♥♠"[card.index // 13]
    glyph = unicodedata.lookup(f"PLAYING CARD {rank} OF {suit}")
    words = [f"{rank} of {suit}", f"{rank}-of-{suit}", f"{number} {suit}", f"{suit[:-1]}{rank}"]
    return [
        str(card),
        number + symbol,
        f"{symbol}\ufe0f{number}",
        card.suit + number,
        glyph,
        *words,
    ]


def test_every_card_has_every_spelling_in_any_case():
    for card in gin.DECK:
        for text in spellings(card):
            assert gin.Card(text) is gin.Card(text.upper()) is gin.Card(text.title()) is card


@given(
    testing.hands(8),
    st.integers(0, 7),
    st.sampled_from(["", " ", ",", ", ", ";", "\t", "\r\n", "\xa0", "', '", "”，“"]),
    st.sampled_from(["{}", "\ufeff{}\n", "['{}']", '("{}",)', "{{{}}}"]),
)
def test_any_separator_and_wrapping_reads_the_same(hand, style, between, around):
    if style == 7 and not between:
        between = " "  # "clubacespadesix" is not how anyone writes.
    assert gin.CardSet(around.format(between.join(spellings(c)[style] for c in hand))) == hand


def test_rank_first_and_suit_first_cards_can_be_mixed_where_it_is_clear():
    assert gin.CardSet("7h s8 queen of clubs d2, 3 d, c 4") == gin.CardSet("7h 8s Qc 2d 3d 4c")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("7h 8h 7H", "'7H' (character 7 of '7h 8h 7H') repeats 7h"),
        ("7h 8x 9h", "'8x' (character 4 of '7h 8x 9h') is not a card"),
        ("7h 8", "'8' (character 4 of '7h 8') has no suit"),
        ("hearts", "'hearts' has no rank"),
        ("25", "'25' is a number"),
        ("kings", "'kings' is not a card"),
        ("tens", "'tens' is not a card"),
        ("s10h", "'s10h' is not a card"),
        ("h11", "'h11' is not a card"),
        ("7h-9h", "'7h-9h' is ambiguous: it may be two cards, or a range"),
        ("Ks 7 - 9 of hearts", "'7 - 9 of hearts' (character 4 of"),
        ("2h-Ah", "or a range"),
        ("♥K-9", "or a range"),
        ("7h-", "'7h-' is not a card"),
        ("♦QJ ♣65x", "'♣65x' (character 5 of '♦QJ ♣65x') is not a card"),
        ("♥KK", "repeats Kh"),
        ("♥ 7 8 ♠", "is ambiguous"),
        ("♥12", "is not a card"),
        ("cat", "is not a card"),
        ("AKs", "is not a card"),
        ("7h 8 9s", "'8' (character 4 of '7h 8 9s') has no suit"),
        ("h7 8 s9", "is ambiguous"),
        ("a king of spades", "has no suit"),
        ("three kings", "has no suit"),
        ("♠ -", "has no rank"),
        ("Herz 10", "read in English only"),
        ("10 Herz", "read in English only"),
        ("红桃10", "read in English only"),
        ("7,h", "has no suit"),
        ("♠ A K ♥", "is ambiguous"),
        ("♠AK♥", "is ambiguous"),
        ("♠: 5♠ 9♠; ♥: 3♠", "'♥' (character 11 of '♠: 5♠ 9♠; ♥: 3♠') has 3s under it"),
        ("♠: 5♠ 9♠; ♥: 3x", "'3x' (character 14 of"),
        ("♥: K 9 8x", "'8x' (character 8 of"),
        ("♠: 5♠ 5♠", "repeats 5s"),
        ("♠: 5♠; ♠: 5♠", "is not a card"),
        ("7h ♠: 5♠", "is not a card"),
        ("♠: ♥:", "is not a card"),
    ],
)
def test_an_error_points_at_the_fault(text, message):
    with pytest.raises(gin.ParseError, match=re.escape(message)):
        gin.CardSet(text)


def test_text_over_ten_thousand_characters_is_refused():
    assert gin.CardSet("7h".ljust(10_000)) == gin.CardSet("7h")
    with pytest.raises(gin.ParseError, match="10,001 characters"):
        gin.CardSet("7h".ljust(10_001))


@pytest.mark.parametrize("text", ["H AQ3-,", "7-8 of hearts - ;", "♥ 7 8-\n"])
def test_a_hyphen_with_only_separators_after_it_is_refused(text):
    with pytest.raises(gin.ParseError):
        gin.CardSet(text)


def test_cards_that_are_all_rank_first_may_be_run_together():
    assert gin.CardSet("7h8h") == gin.CardSet("7 h 8 h") == gin.CardSet(["7h", "8h"])


@pytest.mark.parametrize("text", ["Joker", "7h red joker", "JK", "2c 3c \U0001f0cf", "♦QJT JOKER1"])
def test_a_joker_is_refused_because_the_pack_has_none(text):
    with pytest.raises(gin.ParseError, match="is a joker, and the pack has none") as refusal:
        gin.CardSet(text)
    assert "English" not in str(refusal.value)


def test_short_names_keep_the_checks_of_any_other_text():
    assert gin.parse_cards("10♠,as TH 2c") == tuple(map(gin.Card.from_index, [48, 39, 35, 1]))
    with pytest.raises(gin.ParseError, match="repeats Th"):
        gin.CardSet("Th 10H")
    with pytest.raises(gin.ParseError, match="the most is 10,000"):
        gin.CardSet("Th" + " " * 10_000)
