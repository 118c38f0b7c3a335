"""The public API as a user's type checker sees it. mypy and pyright read it; nothing runs it.

Each `type: ignore` marks a mistake that must be caught: both report one that is not needed.
"""

import random
from collections.abc import Iterator, Mapping
from typing import Self, assert_never, assert_type

import attrs
import numpy as np

import ginrummy as gin
from ginrummy import arena, bots, env, records, rummy

state = gin.deal(gin.OKLAHOMA.replace(gin_bonus=25), seed=7)
assert_type(gin.discard(gin.draw(state, "discard"), "K♠"), gin.HandState)
assert_type(gin.knock(state, gin.Card("9c"), ["7c 7d 7s", gin.Meld("4h 5h 6h")]), gin.HandState)
assert_type(gin.apply(state, gin.Layoff(["7h"], "2c 3c 4c"), seat=0), gin.HandState)
assert_type(state.hands[0] | "7h", gin.CardSet)
assert_type(state.hands[0] >= "7h", bool)
assert_type(state.turn, int | None)
assert_type(state.mover, int)
assert_type(gin.score(state).defender_deadwood, int)
assert_type(gin.score(state).winner, int | None)
assert_type(gin.best_discards(state.hands[0]), Mapping[gin.Card, int])
assert_type(gin.arrangements(["7h", gin.Card("8h")]), Iterator[gin.Arrangement])
assert_type(
    gin.settle(gin.add_hand(gin.new_game(), gin.HandResult("knock", 0, 18))).totals, tuple[int, ...]
)
assert_type(records.loads("", gin.GameState), gin.GameState)
assert_type(rummy.draw(rummy.deal(), "stock"), rummy.HandState)

gin.draw(state, "deck")  # type: ignore[arg-type]
gin.RuleSet(ace="high")  # type: ignore[arg-type]
gin.RuleSet(gin_bonnus=25)  # type: ignore[call-arg]
gin.STANDARD.replace(target="x")  # type: ignore[arg-type]
gin.STANDARD.replace(wall="fifty")  # type: ignore[arg-type]
gin.RuleSet.based_on(gin.MODERN, target="x")  # type: ignore[arg-type]
rummy.RuleSet().replace(target="x")  # type: ignore[arg-type]
gin.legal_actions(gin.view(state, 0))  # type: ignore[arg-type]
state.turn = 0  # type: ignore[misc]


def card_of(action: gin.Action) -> gin.Card | None:
    match action:
        case gin.Discard(card) | gin.Knock(card):
            return card
        case gin.Pass() | gin.Draw() | gin.BigGin() | gin.Layoff():
            return None
        case _:
            assert_never(action)


@attrs.frozen(kw_only=True)
class Club(gin.RuleSet, defaults=gin.OKLAHOMA):
    fee: int = 5

    def veto(self, view: gin.PlayerView, action: gin.Action) -> str | None:
        return "not that one." if card_of(action) == view.upcard else None

    def end_bonuses(self, sheet: gin.Sheet, side: int) -> tuple[gin.Line, ...]:
        return (*super().end_bonuses(sheet, side), gin.Line("fee", -self.fee))

    def dearer(self) -> Self:
        return self.replace(fee=self.fee + 1)


assert_type(Club.based_on(gin.MODERN), Club)
assert_type(Club(fee=1, target=50).fee, int)
assert_type(Club().replace(fee=1, target=50), Club)
assert_type(Club.based_on(gin.MODERN, fee=1), Club)
assert_type(Club().wall, gin.Wall)
Club().replace(fee=1, target="x")  # type: ignore[arg-type]


def my_bot(view: gin.PlayerView, rng: random.Random) -> gin.Action:
    return rng.choice(view.legal_actions)


def play_a_game(rules: gin.RuleSet, bot: bots.Bot) -> gin.Settlement:
    sitting, rng = gin.sit_down(gin.new_game(rules)), random.Random()
    while not sitting.is_over:
        player = sitting.to_move[0]
        seen = gin.game_view(sitting, player)
        assert seen.hand is not None  # It is None only for whoever has no seat in this round.
        sitting = gin.play(sitting, bot(seen.hand, rng), player=player)
    return gin.settle(sitting.game)


sitting = records.loads("", gin.Sitting)
assert_type(gin.resign(gin.sit_down(sitting), 0).game, gin.GameState)
assert_type(gin.game_view(sitting).pad[0].winner, int | None)
assert_type(gin.layoff_options(gin.view(state, 1), [("8h", "5h 6h 7h")])[0][1], gin.Meld)
assert_type(gin.amend(gin.add_tally(sitting.game, 0, 3, 21), -1, None), gin.GameState)
gin.play(sitting, "pass")  # type: ignore[call-arg]

assert_type(arena.duel(my_bot, bots.expert_bot, gin.EAAI, games=2).win_rate, float)

assert_type(gin.Sitting(gin.new_game()).game, gin.GameState)
env.env().step(np.int64(3))
env.SingleAgentEnv().step(np.int64(3))
assert_type(gin.Sitting(gin.new_game()), gin.Sitting[gin.GameState, gin.HandState])
assert_type(gin.resign(gin.new_game(), 0), gin.GameState)
assert_type(gin.end_game(gin.new_game()), gin.GameState)
assert_type(gin.undo(gin.end_game(sitting), 0).game, gin.GameState)
