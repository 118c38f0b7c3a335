import pickle
import random

import pytest

import ginrummy as gin
from ginrummy import records, rummy
from tests.helpers import added, finished, refused

SEATINGS = [
    gin.STANDARD,
    gin.THREE_PLAYER,
    gin.CUTTHROAT,
    gin.CHOUETTE,
    gin.PARTNERSHIP,
    gin.RuleSet(players=6, seating="fixed", hollywood=True),
]
each_seating = pytest.mark.parametrize(
    "rules", [rules.replace(knock_limit=60, target=30) for rules in SEATINGS], ids=repr
)


def sittings(rules, seed):
    """Play a game at random, with the tables taking turns in any order."""
    rng, sitting = random.Random(seed), gin.sit_down(gin.new_game(rules, seed=seed))
    while not sitting.is_over:
        yield sitting
        player = rng.choice(sitting.to_move)
        move = rng.choice(gin.game_view(sitting, player).hand.legal_actions)
        sitting = gin.play(sitting, move, player=player)
    yield sitting


@each_seating
def test_a_sitting_plays_the_game_that_its_hands_add_up_to(rules):
    *_, last = sittings(rules, 1)
    game = gin.new_game(rules, seed=1)
    for hand in last.game.hands:
        state = gin.deal_next(game, hand.table.number)
        for move in hand.state.history:
            state = gin.apply(state, move)
        game = gin.add_hand(game, state)
    assert last == gin.Sitting(game)
    assert (last.to_move, gin.game_view(last).settlement) == ((), gin.settle(game))
    with refused("game_over"):
        gin.play(last, "pass", player=0)


@each_seating
def test_only_the_players_to_move_have_moves(rules):
    for sitting in list(sittings(rules, 2))[:-1:3]:
        for player in range(rules.players):
            seen = gin.game_view(sitting, player)
            seated = [table for table, _ in seen.tables if player in table.players]
            assert [table.players[seen.hand.seat] for table in seated] == [player] * len(seated)
            assert (seen.hand is None) == (not seated)
            assert player in seen.sides[seen.side]
            assert bool(seen.hand and seen.hand.legal_actions) == (player in seen.to_move)
            if player not in sitting.to_move:
                with refused("out_of_turn", f"player {player} can't move"):
                    gin.play(sitting, "pass", player=player)


def test_a_finished_table_stays_in_the_view_until_its_round_ends():
    game = gin.new_game(gin.PARTNERSHIP, seed=1)
    first, second = (finished(gin.deal_next(game, number)) for number in (0, 1))
    seen = gin.game_view(gin.sit_down(gin.add_hand(game, second)), 2)
    assert seen.hand == gin.view(second, 0)
    assert [(t.number, public.phase) for t, public in seen.tables] == [(0, "offer"), (1, "over")]
    assert (seen.round, seen.last_round, len(seen.pad)) == (0, (), 1)
    seen = gin.game_view(gin.Sitting(game, [second, first]))
    assert (seen.round, seen.player, seen.side, seen.hand) == (1, None, None, None)
    assert seen.last_round == tuple(
        zip(game.tables, map(gin.public_view, (first, second)), strict=True)
    )


def test_a_hand_that_is_only_a_result_has_nothing_to_show():
    game = added(gin.new_game(gin.PARTNERSHIP), ("gin", 1, 30))
    seen = gin.game_view(gin.sit_down(game), 0)
    assert (seen.hand, seen.tables[0][1]) == (None, None)
    assert seen.pad == (gin.PadRow(0, (0, 1), 1, gin.Outcome.GIN, 30, 0, ((0, 0),)),)


def test_a_sitting_that_was_put_together_by_hand_is_brought_up_to_date():
    game = gin.new_game(gin.PARTNERSHIP, seed=1, dealer=0)
    over, begun = finished(gin.deal_next(game, 0)), gin.pass_turn(gin.deal_next(game, 1))
    stored = gin.Sitting(game, [begun, over])
    assert stored.to_move == (2,)
    assert gin.sit_down(stored) == gin.Sitting(gin.add_hand(game, over), [begun])
    assert gin.play(stored, "pass", player=2).hands == (gin.pass_turn(begun),)
    assert gin.play(gin.Sitting(game, [begun]), "pass", player=1).to_move == (0, 2)
    with pytest.raises(gin.GinRummyError, match="one table"):
        gin.Sitting(game, [begun, begun])


@pytest.mark.parametrize(
    ("scores", "quitter", "winner"), [((0, 5, 9), 0, 2), ((0, 5, 9), 2, 1), ((4, 9, 4), 1, None)]
)
def test_of_three_a_resignation_favours_the_other_with_more_points(scores, quitter, winner):
    over = gin.resign(gin.sit_down(gin.new_game(gin.THREE_PLAYER, scores=scores)), quitter)
    assert (over.hands, gin.settle(over.game).winner) == ((), winner)
    with refused("game_over"):
        gin.resign(over, quitter)


def test_a_player_of_a_team_resigns_for_it():
    assert gin.settle(gin.resign(gin.sit_down(gin.new_game(gin.CHOUETTE)), 2).game).winner == 0


def test_a_sitting_holds_basic_rummy_but_does_not_play_it():
    game = rummy.new_game(dealer=0)
    sitting = gin.Sitting(game, [rummy.deal_next(game)])
    assert (sitting.to_move, sitting.is_over) == ((1,), False)
    with pytest.raises(gin.GinRummyError, match="of Gin"):
        gin.play(sitting, "draw stock", player=1)


@pytest.mark.parametrize(
    "call",
    [
        lambda sitting: gin.Sitting(gin.GameState),
        lambda sitting: gin.Sitting(None),
        lambda sitting: gin.sit_down(gin.STANDARD),
        lambda sitting: gin.play(sitting.game, "pass", player=0),
        lambda sitting: gin.play(sitting, "pass", player=2),
        lambda sitting: gin.play(sitting, "pass", player=True),
        lambda sitting: gin.resign(sitting, -1),
        lambda sitting: gin.game_view(sitting, 2),
        lambda sitting: gin.public_view(sitting),
    ],
)
def test_wrong_arguments_are_refused(call):
    with pytest.raises(gin.GinRummyError, match="must be"):
        call(gin.sit_down(gin.new_game()))


def cards_seen_by(state, seat):
    """Work out from the state, and not from a view, what a seat or a spectator has seen."""
    seen = {state.upcard, *(m.card for m in state.history if isinstance(m, gin.Discard))}
    if seat is not None:
        seen |= {*state.hands[seat], state.knock_card if state.knocker == seat else None}
    if state.knocker is not None:
        seen |= {
            *state.hands[state.knocker],
            *(state.hands[1 - state.knocker] if state.is_over else ()),
        }
    return seen


def with_other_secrets(state, seat, rng):
    secrets = [card for card in gin.DECK if card not in cards_seen_by(state, seat)]
    swap = dict(zip(secrets, rng.sample(secrets, len(secrets)), strict=True))
    deck = [swap.get(card, card) for card in state.deck]
    twin = gin.deal(state.rules, deck=deck, dealer=state.dealer, scores=state.scores)
    for move in state.history:
        if isinstance(move, gin.Knock):
            move = gin.Knock(swap.get(move.card, move.card), move.melds)
        twin = gin.apply(twin, move)
    return twin


def twin_game(sitting, player, monkeypatch, rng):
    """Play the same game from another seed, whose decks differ in all that the player never saw."""
    game, twins = sitting.game, {}
    played = [(hand.round, hand.table, hand.state) for hand in game.hands]
    played += [(game.round, game.table_of(hand), hand) for hand in sitting.hands]
    for number, table, state in played:
        seat = table.players.index(player) if player in table.players else None
        twins[f"game/{number}/{table.number}"] = with_other_secrets(state, seat, rng)
    with monkeypatch.context() as patch:
        patch.setattr("ginrummy._game.state._shuffle", lambda seed, purpose: twins[purpose].deck)
        twin = gin.new_game(game.rules, seed=game.seed + 1, dealer=game.first_dealer)
        for hand in game.hands:
            twin = gin.add_hand(twin, twins[f"game/{hand.round}/{hand.table.number}"])
        return gin.Sitting(twin, [twins[f"game/{twin.round}/{t.number}"] for t in twin.tables])


@each_seating
def test_secrets_change_no_game_view_and_no_pickle_or_json_of_one(rules, monkeypatch):
    rng, every = random.Random(0), list(sittings(rules, 3))
    for sitting in [*rng.sample(every[:40], min(4, len(every))), every[-1]]:
        for player in None, 0, rules.players - 1:
            twin = twin_game(sitting, player, monkeypatch, rng)
            seen, twins = gin.game_view(sitting, player), gin.game_view(twin, player)
            assert twin.game.seed != sitting.game.seed
            assert (seen, repr(seen)) == (twins, repr(twins))
            assert pickle.dumps(seen) == pickle.dumps(twins)
            assert records.dumps(seen) == records.dumps(twins)
            assert f"{sitting.game.seed:#x}" not in records.dumps(seen)
            for hand, other in zip(sitting.hands, twin.hands, strict=True):
                public = [records.dumps(gin.public_view(state)) for state in (hand, other)]
                assert public[0] == public[1]


def test_an_error_points_to_the_part_of_a_value_that_was_meant():
    sitting = gin.sit_down(gin.new_game())
    with pytest.raises(gin.GinRummyError, match=r"Pass its \.game\.$"):
        gin.settle(sitting)
    with pytest.raises(gin.GinRummyError, match=r"Pass its \.hand\.$"):
        gin.layoff_options(gin.game_view(sitting, 0))
    with pytest.raises(gin.GinRummyError, match=r"\)\.$"):
        gin.layoff_options(gin.game_view(sitting))


def test_a_resignation_keeps_the_round_and_says_who_resigned():
    game = gin.new_game(gin.PARTNERSHIP, names=["Ann", "Bob", "Cy", "Di\n"], dealer=1)
    before = gin.play(gin.sit_down(gin.add_tally(game, "Cy", 3, 21)), "pass", player=0)
    after = gin.resign(before, 3)
    hands = before.hands[0], gin.tally(3, 21)
    assert after.game.abandoned == tuple(zip(game.tables, hands, strict=True))
    assert (after.game.resigned, gin.game_view(after, 0).resigned) == (3, 3)
    assert (after.game.scores, gin.game_view(after, 0).tables) == ((0, 0), ())
    assert str(after.game).endswith("\nDi\\n resigned.")
    assert after.game == gin.resign(game, 1)


def test_ending_a_game_abandons_its_unplayed_deals_and_nobody_has_resigned():
    game = gin.new_game()
    ended = gin.end_game(game)
    assert (ended.abandoned, ended.resigned) == (((game.tables[0], gin.deal_next(game)),), None)


def test_a_view_names_the_dealer_who_sits_out():
    assert gin.game_view(gin.sit_down(gin.new_game(gin.THREE_PLAYER, dealer=2))).dealer == 2


@pytest.mark.parametrize(
    ("hands_to_win", "scores", "winner"),
    [(None, [0, 50, 0], 1), (3, [0, 120, 0], 0), (None, [0, 18, 0], None)],
)
def test_when_one_of_three_resigns_wins_count_first_only_in_a_match(hands_to_win, scores, winner):
    rules = gin.THREE_PLAYER.replace(hands_to_win=hands_to_win)
    game = gin.add_tally(gin.new_game(rules, dealer=1, scores=scores), 0, 3, 21)
    assert gin.settle(gin.resign(gin.sit_down(game), 2).game).winner == winner


def test_points_decide_between_equal_wins():
    game = gin.new_game(gin.THREE_PLAYER.replace(hands_to_win=3), scores=[0, 120, 0])
    assert gin.settle(gin.resign(gin.sit_down(game), 2).game).winner == 1


def test_each_table_cuts_its_own_limit_card_and_the_seed_deals_the_same_cards():
    usual = gin.sit_down(gin.new_game(gin.PARTNERSHIP, seed=1))
    cut = gin.sit_down(gin.new_game(gin.PARTNERSHIP.replace(limit_from="second_pack"), seed=1))
    assert [hand.deck for hand in cut.hands] == [hand.deck for hand in usual.hands]
    assert len({hand.limit_card for hand in cut.hands + usual.hands}) == 4


def test_basic_rummy_s_pad_has_the_same_layout():
    game = rummy.add_hand(rummy.new_game(scores=[5, 0]), rummy.HandResult("out", 1, 41))
    assert str(game).split()[-12:] == "Start 5 0 1 Player 1 out 41 41 Score 5 41".split()


def test_undo_takes_back_a_move_and_the_later_ones_at_that_table_only():
    start = gin.sit_down(gin.new_game(gin.PARTNERSHIP, seed=1, dealer=1))
    drawn = gin.play(start, "draw discard", player=0)
    card = gin.game_view(drawn, 0).hand.legal_actions[0]
    moved = gin.play(gin.play(drawn, card, player=0), "draw stock", player=1)
    moved = gin.play(moved, "pass", player=2)
    assert gin.undo(moved, 0).hands == (drawn.hands[0], moved.hands[1])
    assert gin.undo(gin.undo(moved, 0), 0).hands == (start.hands[0], moved.hands[1])
    assert gin.undo(moved, 2).hands == (moved.hands[0], start.hands[1])
    with refused("nothing_to_undo", "player 3 has no move"):
        gin.undo(moved, 3)
    with refused("game_over"):
        gin.undo(gin.end_game(moved), 0)


def test_undo_does_not_reach_a_hand_that_is_on_the_pad():
    game = gin.new_game(gin.PARTNERSHIP, seed=1)
    with refused("nothing_to_undo"):
        gin.undo(gin.Sitting(game, [finished(gin.deal_next(game, 0))]), 0)
