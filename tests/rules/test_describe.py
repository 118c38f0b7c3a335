import attrs
import pytest

import ginrummy as gin

SAYS = [
    ({}, "Q-K-A is not", "an ace counts 1,", "gets 10 cards", "may take that upcard or pass"),
    ({}, "You may not throw the card", "cancelled after 200 discards", "deadwood of 10 or less"),
    ({}, "but not against gin", "With the same or more, the knocker is undercut", "plus 10."),
    ({}, "deadwood plus 20", "The loser of a hand deals", "100 points", "game bonus of 100"),
    ({}, "Each hand won earns a box, worth 20", "the game bonus is doubled"),
    ({"ace": "high_or_low"}, "K-A-2 is not"),
    ({"ace": "round_the_corner", "ace_value": 15}, "round the corner", "an ace counts 15"),
    ({"opening": "extra_card", "hand_size": 7}, "gets 7 cards", "one card more"),
    ({"rediscard": "association"}, "take it again only to knock"),
    ({"rediscard": "always"}, "You may throw back"),
    ({"wall": "last_chance"}, "but only to knock. Otherwise"),
    ({"wall": "fiftieth_card"}, "with that very card"),
    ({"knock_limit": 0}, "only with no deadwood", "lays nothing off"),
    ({"layoff_on_gin": True}, "even against gin"),
    ({"big_gin_bonus": 31}, "declare big gin", "Big gin scores the opponent's deadwood plus 31"),
    ({"tie_is_undercut": False}, "With more, the knocker", "With the same, nobody scores"),
    ({"oklahoma": True}, "value of the first upcard (ace 1, faces 10)."),
    ({"oklahoma": True, "knock_limit": 9}, "and never over 9"),
    ({"ace_needs_gin": True}, "only gin will do"),
    ({"spade_multiplier": 2}, "multiplied by 2"),
    ({"game_bonus": 0}, "wins the game. Each hand"),
    (
        {"gin_boxes": 2, "undercut_boxes": 1},
        "Gin earns 2 extra boxes",
        "undercut earns 1 extra box.",
    ),
    ({"shutout": "double_total"}, "whole total is doubled"),
    ({"shutout": "double_hand_points"}, "won every hand"),
    ({"shutout": "none"}, "no bonus for a shutout"),
    ({"next_dealer": "winner"}, "The winner of a hand deals"),
    ({"next_dealer": "alternate"}, "changes sides after each hand"),
    ({"hollywood": True}, "Three games are scored at once"),
    ({"players": 3, "next_dealer": "winner"}, "sits the hand out", "The loser of a hand deals"),
    ({"players": 4}, "two partnerships", "most points in a round", "Each round won earns a box"),
    ({"opening": "free"}, "may draw from either"),
    ({"allow_layoffs": False}, "lays nothing off"),
    ({"players": 3, "seating": "cutthroat"}, "The loser of a hand sits out the next"),
    ({"hands_to_win": 4}, "The first to win 4 hands wins"),
    ({"boxes_toward_target": True, "gin_boxes": 1}, "score at once", "box, added at the end"),
    ({"shutout_bonus": 50}, "bonus is doubled", "50 more, as well as that doubling"),
    ({"hollywood": True, "last_game_multiplier": 2}, "third game count 2 times"),
    ({"players": 12}, "Twelve play, in two teams", "six hands at six tables", "change each round"),
    ({"players": 4, "seating": "fixed"}, "stay the same all game", "Partners each pay"),
    ({"players": 3, "seating": "cutthroat", "shutout_bonus": 9}, "comes in deals", "winner 9 more"),
    ({"players": 5, "seating": "captain"}, "Five play", "Each hand won", "with each of the others"),
    ({"wall_size": 0}, "leaves no cards in the stock, the hand"),
    ({"wall_size": 1}, "leaves one card in"),
    ({"wall_size": 5, "wall": "last_chance"}, "leaves five cards in the stock, the opponent may"),
    ({"limit_from": "second_pack", "oklahoma": True}, "second pack", "value of the limit card"),
    ({"players": 3, "shutout_bonus": 9}, "9 more, as well as any doubling"),
]
OMITS = [
    ({}, "Three", "Four", "round", "ig gin", "spade", "extra box", "House", "an ace, only"),
    ({}, "With the same, nobody"),
    ({"shutout": "none", "shutout_bonus": 5}, "no bonus"),
    ({"hands_to_win": 4}, "100 points"),
    ({"max_turns": None}, "also cancelled"),
    ({"knock_limit": 0}, "is undercut"),
    ({"box_bonus": 0, "gin_boxes": 2}, "box"),
]


@pytest.mark.parametrize("row", SAYS, ids=lambda row: str(row[0]))
def test_it_says_each_rule_in_force(row):
    text = gin.RuleSet(**row[0]).describe()
    assert [phrase for phrase in row[1:] if phrase not in text] == []


@pytest.mark.parametrize("row", OMITS, ids=lambda row: str(row[0]))
def test_it_leaves_out_what_does_not_apply(row):
    text = gin.RuleSet(**row[0]).describe()
    assert [phrase for phrase in row[1:] if phrase in text] == []


def test_it_has_a_paragraph_for_each_part_of_the_game():
    titles = [part.split(".")[0] for part in gin.STANDARD.describe().split("\n\n")]
    assert titles == ["Cards", "The deal", "A turn", "Knocking", "Scoring", "The game"]


def test_house_rules_add_their_docstrings_and_fields():
    @attrs.frozen(kw_only=True)
    class Club(gin.RuleSet):
        """Members play
        for a prize.

        This part is for programmers.

        So is this.
        """  # noqa: D205

        first_prize: int = 5

    class Tuesday(Club):
        pass

    assert Tuesday().describe().split("\n\n")[-1] == (
        "House rules. Members play for a prize. The rules of Tuesday apply too. First prize: 5. "
        "Where they differ, these house rules come before all the rules above."
    )


def test_a_mixin_is_described_only_if_it_has_a_rule():
    class Logged:
        """For programmers."""

    class Low:
        """The limit is 5."""

        def limit_for(self, upcard):
            return 5

    class Club(Logged, Low, gin.RuleSet):
        """Members only."""

    assert "House rules. The limit is 5. Members only. Where" in Club().describe()


# For each method, options under which the built-in rule has these words, and what is said instead.
OVERRIDDEN = {
    "limit_for": ({"knock_limit": 0}, "no deadwood at all", "a limit that the house rules set"),
    "multiplier_for": ({"spade_multiplier": 2}, "is a spade", "decide by how much"),
    "group_players": ({"players": 4}, "partnerships", "in two sides, of two and two"),
    "tables_for": ({"players": 4}, "opponents change", "decide who meets whom"),
    "dealer_after": ({}, "loser of a hand deals", "decide who deals"),
    "score_round": ({"players": 4}, "scores its lead", "decide what each round"),
    "sheet_winner": ({}, "reach 100", "decide when the game ends"),
    "payments_for": ({}, "lower total pays", "decide who pays whom"),
    "veto": ({}, "A turn. Draw", "may bar any move"),
    "score_showdown": ({}, "Scoring. A knocker", "may change any of these scores"),
    "score_hand": ({}, "Scoring. A knocker", "may change any of these scores"),
    "end_bonuses": ({}, "game. The winner gets", "may change any of these bonuses"),
}


@pytest.mark.parametrize("method", OVERRIDDEN)
def test_what_an_overridden_method_decides_is_not_stated_as_fact(method):
    options, built_in, instead = OVERRIDDEN[method]
    house = type("House", (gin.RuleSet,), {method: getattr(gin.RuleSet, method)})
    assert built_in in gin.RuleSet(**options).describe()
    assert built_in not in house(**options).describe()
    assert instead in house(**options).describe()


def test_lone_players_are_not_told_that_they_are_partners():
    class Alone(gin.RuleSet):
        def group_players(self):
            return tuple((player,) for player in range(self.players))

    text = Alone(players=4).describe()
    assert "Four play, each for themselves." in text
    assert "artner" not in text
    assert " round" not in text
    assert "Two play" not in Alone().describe()


@pytest.mark.parametrize("sides", [None, ((0,), (1,), (2,))])
def test_wrong_sides_are_refused_and_not_described(sides):
    club = type("Club", (gin.RuleSet,), {"group_players": lambda self: sides})
    with pytest.raises(gin.InvalidRulesError, match=r"Club\.group_players\(\)"):
        club(players=4).describe()


@pytest.mark.parametrize(
    ("wall", "words"),
    [
        ("reshuffle", "are shuffled into a new stock, and play goes on. A hand is cancelled after"),
        ("lowest_count", "both show their melds, and lay nothing off"),
    ],
)
def test_it_says_what_happens_at_a_wall_that_does_not_cancel(wall, words):
    assert words in gin.RuleSet(wall=wall).describe()


@pytest.mark.parametrize(
    ("values", "words"),
    [
        (range(1, 14), "an ace counts 1, a jack 11, a queen 12, a king 13, and the others their"),
        ([15] + [5] * 12, "from the ace up to the king, they count 15, 5, 5,"),
    ],
)
def test_it_gives_the_values_that_the_house_gives_the_cards(values, words):
    class House(gin.RuleSet):
        def card_value(self, card):
            return values[card.index % 13]

    assert words in House().describe()
    assert "up to the usual value of the first upcard" in House(oklahoma=True).describe()
    assert House(oklahoma=True).limit_for(gin.Card("Kd")) == 10
