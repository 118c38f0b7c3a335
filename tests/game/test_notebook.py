import pytest

import ginrummy as gin
from ginrummy import svg


@pytest.mark.parametrize(
    ("value", "draw"),
    [
        (gin.Card("7h"), svg.card),
        (gin.CardSet("7h Ks"), svg.cards),
        (gin.Meld("Qs Ks As"), svg.cards),
        (gin.arrange("7h 8h 9h Ks"), svg.hand),
        (gin.view(gin.deal(seed=1), 0), svg.table),
        (gin.tally(3, 21), svg.showdown),
        (gin.new_game(seed=1), svg.score_pad),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_show_themselves_in_a_notebook(value, draw):
    assert value._repr_svg_() == draw(value)


def test_a_public_view_shows_its_table():
    public = gin.public_view(gin.deal(seed=1))
    assert public._repr_svg_() == svg.table(public)
