"""What the command prints for cards, melds and moves, it reads."""

import random
import re

import pytest

import ginrummy as gin
from ginrummy import arena, bots, records
from ginrummy._cli.display import melds_text
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.typed import read_move

RULES = gin.RuleSet(ace="round_the_corner", big_gin_bonus=31, knock_limit=25)


def played(seed):
    return arena.play_hand(gin.deal(RULES, seed=seed), [bots.greedy_bot] * 2, seed=seed)


@pytest.mark.parametrize("is_ascii", [False, True])
def test_printed_cards_and_melds_read_back(is_ascii):
    terminal, rng = Terminal(), random.Random(1)
    terminal.is_ascii = is_ascii
    for _ in range(300):
        cards = rng.sample(list(gin.DECK), rng.randint(1, 16))
        assert gin.parse_cards(terminal.cards(" ".join(map(str, cards))).plain) == tuple(cards)
        best = gin.arrange(cards, RULES)
        line = terminal.cards(melds_text(best)).plain
        assert gin.CardSet(line) == gin.CardSet(cards)
        if best.melds:
            assert gin.BigGin(line[: line.rindex("]") + 1]).melds == best.melds


@pytest.mark.parametrize("seed", range(10))
def test_every_move_can_be_typed_as_it_is_printed(seed):
    hand = played(seed)
    for state, made in zip(records.replay(hand), hand.history, strict=False):
        view = gin.view(state, state.turn)
        for move in (*view.legal_actions, made):
            assert read_move(str(move), view) == move


def test_the_hands_of_a_showdown_can_be_pasted_back(run):
    hands = "5h 6h 7h 9c Tc Jc Ks Kc Kd 2d", "2h 3h 4h 8h 9h Qs Qd As Ad 6s"
    knocker, defender = (run("solve", cards).out.strip() for cards in hands)
    melds = re.search(r"\[.*]", knocker)[0]
    assert run("score", knocker, defender, "--melds", melds).out == run("score", *hands).out
