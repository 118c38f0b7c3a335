import csv
import io

import pytest

import ginrummy as gin
from ginrummy import records, rummy


def cells(game):
    content = records.to_csv(game).encode()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_every_hollywood_sheet_has_its_columns():
    game = gin.new_game(gin.HOLLYWOOD, names=["Zoë", "李"])
    for winner, points in (0, 18), (1, 12), (0, 25), (1, 30), (0, 15), (0, 22), (1, 20):
        game = gin.add_hand(game, gin.HandResult("knock", winner, points))
    heading, *rows, standing = cells(game)
    assert heading[4:] == ["Zoë #1", "李 #1", "Zoë #2", "李 #2", "Zoë #3", "李 #3"]
    assert rows[2] == ["3", "Zoë", "knock", "25", "43", "", "25", "", "", ""]
    assert standing[4:] == ["80", "62", "62", "50", "37", "20"]


def test_basic_rummy_has_a_column_for_each_player():
    game = rummy.new_game(rummy.RuleSet(players=3), names=["Ann", "=Bob", "Cy"], scores=[5, 0, 0])
    assert cells(rummy.add_hand(game, rummy.HandResult("out", 1, 41))) == [
        ["Hand", "Winner", "Outcome", "Points", "Ann", "'=Bob", "Cy"],
        ["Start", "", "", "", "5", "0", "0"],
        ["1", "'=Bob", "out", "41", "", "41", ""],
        ["Score", "", "", "", "5", "41", "0"],
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ["=1+1", "+1", "-A1", "@SUM(A1)", " =1", "＝1+1"]),
        *((name, f"'{name}") for name in ["007", "1/2", "1e5", "TRUE"]),
        *((name, name) for name in ['Ann "Ace", Jr', "Anne-Marie", "O'Hara", "2Pac", "a=b"]),
        ("Ann;=1+1", "Ann;'=1+1"),
        ("\t=1\r\n=2", r"\t=1\r\n=2"),
        ("\udce9", r"\udce9"),
    ],
    ids=ascii,
)
def test_a_name_stays_text(name, cell):
    heading, row, _ = cells(gin.add_hand(gin.new_game(names=[name, "Bob"]), gin.tally(3, 21)))
    assert (heading[4], row[1]) == (cell, cell)


def test_only_a_game_has_a_pad():
    with pytest.raises(gin.GinRummyError, match="game must be a GameState"):
        records.to_csv(gin.deal())
