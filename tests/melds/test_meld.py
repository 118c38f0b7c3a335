import pytest

import ginrummy as gin
from ginrummy import Meld
from tests.helpers import refused


@pytest.mark.parametrize("cards", ["7c 7d 7h", "Ac Ad Ah As", "Kd Kh Ks"])
def test_a_set_is_three_or_four_cards_of_a_rank(cards):
    assert (Meld(cards).is_set, Meld(cards).is_run, str(Meld(cards))) == (True, False, cards)


@pytest.mark.parametrize(
    "cards",
    [
        "Ac 2c 3c",
        "Js Qs Ks",
        "Qh Kh Ah",
        "Qc Kc Ac",
        "Qd Kd Ad 2d 3d",
        " ".join(r + "s" for r in "A23456789TJQK"),
    ],
)
def test_a_run_is_three_or_more_in_a_row_of_any_length(cards):
    run = Meld(reversed(cards.split()))
    assert (run.is_run, run.is_set, str(run), len(run)) == (True, False, cards, len(cards.split()))


@pytest.mark.parametrize(
    "cards", ["", "7c 7d", "7c 8c", "7c 8c Tc", "7c 8c 9d", "Qc Kc Ad", "7c 7d 7h 8h"]
)
def test_anything_else_is_no_meld(cards):
    with pytest.raises(
        gin.GinRummyError, match=f"^{gin.CardSet(cards) or 'nothing'} is not a meld"
    ):
        Meld(cards)
    with refused("not_a_meld", f"^{gin.CardSet(cards) or 'nothing'} is not a meld. A meld is"):
        gin.BigGin([cards])


def test_a_meld_holds_its_cards():
    assert Meld("7h 8h 9h").cards == gin.CardSet("7h 8h 9h")
    assert ("7h" in Meld("7h 8h 9h"), "7s" in Meld("7h 8h 9h")) == (True, False)


def test_a_subclass_equals_the_plain_meld_and_is_kept_as_one():
    class Mine(Meld):
        pass

    assert Mine("7h 8h 9h") in {Meld("7h 8h 9h")}
    assert Meld("7h 8h 9h") not in (Meld("6h 7h 8h"), gin.CardSet("7h 8h 9h"))
    assert type(gin.BigGin([Mine("7h 8h 9h")]).melds[0]) is Meld


def test_melds_are_taken_in_any_form_and_kept_in_one_order():
    expected = (Meld("7c 7d 7s"), Meld("4h 5h 6h"))
    for melds in "4h 5h 6h / 7c 7d 7s", "4h5h6h／7c7d7s", [["4h", "5h", "6h"], expected[0]]:
        assert gin.BigGin(melds).melds == expected
    assert gin.BigGin(expected[0]).melds == gin.BigGin(expected[0].cards).melds == expected[:1]
    assert gin.BigGin("").melds == gin.BigGin(" None ").melds == ()
    with pytest.raises(gin.GinRummyError, match="melds must be a list of melds.*not 3"):
        gin.BigGin(3)


def test_a_card_is_in_one_meld_at_most():
    with refused("card_used_twice", "7h can't be in two melds"):
        gin.BigGin("7d 7s 7h / Ac 2c 3c / 7h 8h 9h")
    with pytest.raises(gin.GinRummyError, match="7h can't be both melded and unmatched"):
        gin.Arrangement(["7h 8h 9h"], "7h", 7)


def test_an_arrangement_shows_its_melds_and_deadwood():
    arrangement = gin.Arrangement(["7h 8h 9h"], "Kc 2d", 12)
    assert str(arrangement) == "[7h 8h 9h] Kc 2d (deadwood 12)"
    assert arrangement.cards == gin.CardSet("7h 8h 9h Kc 2d")
    with pytest.raises(gin.GinRummyError, match="deadwood must be"):
        gin.Arrangement([], "Kc", -10)
