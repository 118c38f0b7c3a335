import itertools
import operator

import pytest
from hypothesis import given

import ginrummy as gin
from ginrummy import Card, CardSet, testing
from ginrummy._cards.cardmap import CardMap


def test_one_pack_of_52_indexed_by_suit_and_then_rank():
    expected = [(rank, suit) for suit in "cdhs" for rank in "A23456789TJQK"]
    assert [(card.rank, card.suit) for card in gin.DECK] == expected
    assert [card.index for card in gin.DECK] == list(range(52))
    assert [Card.from_index(index) for index in range(52)] == sorted(
        map(Card, sorted(str(gin.DECK).split()))
    )


def test_a_card_has_a_name_and_a_symbol_that_read_back():
    assert (Card("7h").name, Card("7h").symbol) == ("seven of hearts", "7♥")
    assert [card.symbol for card in CardSet("Ac Td Ks")] == ["A♣", "10♦", "K♠"]
    assert all(Card(card.name) is Card(card.symbol) is card for card in gin.DECK)


def test_cards_take_a_format_spec():
    assert f"{Card('7h'):>4}|{CardSet('8h 7h'):<6}|" == "  7h|7h 8h |"
    assert f"{gin.Meld('As Ks Qs'):.^10}" == ".Qs Ks As."


@pytest.mark.parametrize("text", ["", "7h 8h"])
def test_a_card_is_exactly_one_card(text):
    with pytest.raises(gin.ParseError, match="Name just one"):
        Card(text)


def test_a_set_is_made_from_text_a_card_or_any_iterable():
    sources = ["7h", Card("7h"), ["7h"], iter([Card("7h")]), {"7h"}, CardSet("7h")]
    assert {CardSet(source).mask for source in sources} == {1 << 32}
    assert CardSet.from_mask(1 << 32) == CardSet("7h")


@pytest.mark.parametrize("read", [CardSet, gin.BigGin])
def test_bytes_are_refused_as_bytes_and_not_as_numbers(read):
    with pytest.raises(gin.GinRummyError, match="not b'7h'"):
        read(b"7h")


def test_a_repeat_in_an_iterable_is_refused_even_in_an_endless_one():
    with pytest.raises(gin.ParseError, match="item 3 repeats 7h"):
        CardSet(itertools.cycle(["7h", "8h"]))


@pytest.mark.parametrize(
    "call",
    [
        lambda: Card(7),
        lambda: Card(None),
        lambda: CardSet(7),
        lambda: CardSet([7, 8]),
        lambda: CardSet(b"7h"),
        lambda: Card.from_index(52),
        lambda: Card.from_index(-1),
        lambda: Card.from_index(True),
        lambda: CardSet.from_mask(1 << 52),
        lambda: CardSet.from_mask(-1),
    ],
)
def test_a_wrong_type_or_range_is_refused(call):
    with pytest.raises(gin.GinRummyError, match="must be"):
        call()


class Hand(CardSet):
    pass


@given(testing.hands(6), testing.hands(3))
def test_the_operators_agree_with_frozenset(one, two):
    for other in two, one, one | two, one & two:
        for op in operator.or_, operator.and_, operator.sub, operator.xor:
            assert set(op(one, str(other))) == op(frozenset(one), frozenset(other))
        for op in operator.le, operator.lt, operator.ge, operator.gt:
            expected = op(frozenset(one), frozenset(other))
            for left, right in itertools.product(
                [one, Hand(one)], [other, Hand(other), str(other)]
            ):
                assert op(left, right) == expected
            assert op(str(one), Hand(other)) == op(one, iter(other)) == expected
        assert (Hand(one) == other) == (Hand(one) in {other}) == (set(one) == set(other))
        assert one != str(one)
    assert [card for card in gin.DECK if str(card) in one] == sorted(one) == list(one)


@pytest.mark.parametrize("cards", [gin.DECK, gin.Meld("7h 8h 9h"), CardMap([(Card("7h"), 1)])])
def test_none_is_among_no_cards_but_bad_text_is_an_error(cards):
    assert None not in cards
    assert "7♥" in cards
    with pytest.raises(gin.ParseError):
        _ = "7x" in cards


@pytest.mark.parametrize("cls", [gin.Card, gin.CardSet])
def test_a_pattern_with_text_fails_aloud_since_it_could_never_match(cls):
    def is_seven(value):
        match value:
            case cls("7h"):
                return True

    with pytest.raises(TypeError, match="accepts 0 positional"):
        is_seven(cls("7h"))
