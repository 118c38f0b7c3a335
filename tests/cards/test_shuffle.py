import collections
import hashlib
import os

import ginrummy as gin


def by_the_recipe(label):
    """The shuffle as the manual states it."""
    number = int(hashlib.sha512(label.encode()).hexdigest(), 16)
    left = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
    deck = []
    while left:
        number, place = number // len(left), number % len(left)
        deck.append(left.pop(place))
    return deck


def test_a_seed_deals_by_the_stated_recipe():
    for seed in 0, 255, 2**300:
        assert gin.deal(seed=seed) == gin.deal(deck=by_the_recipe(f"ginrummy/deal/{seed:x}"))


def test_a_games_deals_are_hashed_apart_by_round_and_table():
    rules = gin.PARTNERSHIP
    game = gin.new_game(rules, seed=26, dealer=1)
    for label in "0/0", "0/1", "1/0", "1/1":
        assert gin.deal_next(game) == gin.deal(
            rules, deck=by_the_recipe(f"ginrummy/game/{label}/1a")
        )
        game = gin.add_hand(game, gin.HandResult("cancelled"), game.tables[0].number)


def test_the_lower_card_deals_first_and_equal_ranks_draw_again():
    redrawn = 0
    for seed in range(100):
        cuts = [by_the_recipe(f"ginrummy/cut/{attempt}/{seed:x}")[:2] for attempt in range(5)]
        ranks = [["A23456789TJQK".index(card[0]) for card in cut] for cut in cuts]
        first, second = next(pair for pair in ranks if pair[0] != pair[1])
        assert gin.new_game(seed=seed).dealer == (0 if first < second else 1)
        redrawn += ranks[0][0] == ranks[0][1]
    assert redrawn


def test_these_deals_never_change():
    def shown(state):
        return " | ".join(map(str, [*state.hands, state.upcard, state.stock[0], state.stock[-1]]))

    assert shown(gin.deal(seed=0)) == (
        "8c 5d 6d Td Kd 2h 5h Th As Ks | 2c 4c 9c Tc Kc Ad 8d Ah 2s 3s | 9d | 3c | 8h"
    )
    assert shown(gin.deal(seed=7)) == (
        "Ac 5c Tc Jc Jd Kd 6h 4s 5s 9s | 2c 6c 8c 3d 7d 9d 7h 8h 9h As | 8s | 2s | Qs"
    )
    assert shown(gin.deal(seed=2**64)) == (
        "4c 5c Tc Ah 3h Qh Kh As 5s Ts | 6c Jc Ad 5d Td 4h 5h 6h 8s Ks | 9s | Js | 3c"
    )
    assert shown(gin.deal_next(gin.new_game(seed=7))) == (
        "Ac 9c 8d Qd 3h 4h 6h Jh Js Qs | Tc 5d 9d Td Kd 2h Th 2s 4s 7s | Ah | Qc | Ks"
    )
    assert shown(gin.arrange_deal(["7h", "Ks"], seed=7)) == (
        "Ac 5c Jc Jd Qd 5h 6h 7h 9h As | 4c 7c 7d Td Ah 8h Th 9s Ts Ks | 2c | 9d | Qc"
    )


def test_with_no_seed_the_system_gives_256_bits(monkeypatch):
    monkeypatch.undo()  # Every other test has repeatable deals.
    monkeypatch.setattr(os, "urandom", lambda size: b"\xff" * size)
    assert gin.deal() == gin.deal(seed=2**256 - 1)
    assert gin.new_game() == gin.new_game(seed=2**256 - 1)


def test_each_card_is_the_upcard_about_as_often():
    counts = collections.Counter(gin.deal(seed=seed).upcard for seed in range(5200))
    chi_squared = sum((counts[card] - 100) ** 2 / 100 for card in gin.DECK)
    assert chi_squared < 88  # One fair shuffle in a thousand is worse, at 51 degrees of freedom.
