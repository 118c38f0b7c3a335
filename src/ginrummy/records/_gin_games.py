"""What the records of Gin have beyond those of Basic Rummy."""

from typing import Any, ClassVar, TypeAlias

import attrs

import ginrummy as gin
from ginrummy import RecordError
from ginrummy._base.text import brief
from ginrummy._json import Data, as_list, as_number, at, read_key, with_keys
from ginrummy._options.methods import overrides
from ginrummy.records import _fields, _seats
from ginrummy.records._codecs import COUNT, list_of, object_of, or_null
from ginrummy.records._games import GameCodec, is_result
from ginrummy.records._replay import cuts
from ginrummy.records._scores import changed
from ginrummy.records._seats import WAY_OUT

Abandoned: TypeAlias = tuple[gin.Table, gin.HandState | gin.HandResult]

# A veto may read the whole history at each move, so a hand's cost can grow with its square.
MOST_MOVES_UNDER_VETO = 2_000

_SIDES = list_of(list_of(COUNT))
_CARD = or_null(_fields.CARD)
_END = or_null(object_of(dict, winner=or_null(COUNT)))


class GinCodec(GameCodec):
    """The records of Gin, which adds tables, the limit card, an early end and the veto."""

    module: ClassVar[Any] = gin
    result = _fields.RESULT
    score = _fields.SCORE

    @property
    def table_keys(self) -> tuple[str, ...]:
        return ("table", *self._since(3, "players", "dealer"))

    @property
    def play_keys(self) -> tuple[str, ...]:
        return (*super().play_keys, *self._since(3, "limit_card"))

    @property
    def game_keys(self) -> tuple[str, ...]:
        later = self._since(3, "sides", "resigned", "abandoned")
        return (*super().game_keys, "ended_early", *later)

    def read_game(self, data: Data) -> Any:
        game = super().read_game(data)
        if not self.rescore and data["ended_early"] != (found := self._write_end(game)):
            raise changed("the early end", brief(data["ended_early"]), brief(found), {})
        if self.rescore and self.version < 3:
            _seats.check_older_seats(game, data)
        return game

    def _write_own(self, game: gin.GameState) -> Data:
        return {
            "sides": _SIDES.write(game.sides),
            "ended_early": self._write_end(game),
            "resigned": game.resigned,
            "abandoned": [_write_seats(t) | self._write_abandoned(x) for t, x in game.abandoned],
        }

    def _write_end(self, game: gin.GameState) -> Data | None:
        return {"winner": gin.settle(game).winner} if game.ended_early else None

    def _write_abandoned(self, hand: gin.HandState | gin.HandResult) -> Data:
        if isinstance(hand, gin.HandResult):
            return {"result": self.result.write(hand)}
        return {"scores": list(hand.scores)} | self._write_play(hand)

    def _read_own(self, game: gin.GameState, data: Data) -> Any:
        if self.version >= 3 and (sides := read_key(data, "sides", _SIDES.read)) != game.sides:
            raise RecordError(f"its sides are {brief(sides)}, and not {game.sides}. {WAY_OUT}")
        end = read_key(data, "ended_early", _END.read)
        resigned = read_key({"resigned": None} | data, "resigned", or_null(COUNT).read)
        if end is None and resigned is not None:
            raise RecordError("a player has resigned, but ended_early is null.")
        if end is not None and not game.is_over:  # New scores may have finished it before that.
            with at("ended_early" if resigned is None else "resigned"):
                if resigned is None:
                    game = gin.end_game(game, **end)
                else:
                    game = gin.resign(game, resigned)
        if (lost := len(game.hands) + 1) <= len(data["hands"]):
            why = "by these rules its round is not finished, so the early end would drop it"
            raise RecordError(f"hand {lost}: {why}. {WAY_OUT}", hand_number=lost)
        abandoned = []
        for number, hand in enumerate(as_list(data.get("abandoned", []), "abandoned"), 1):
            with at(f"abandoned hand {number}"):
                abandoned.append(self._read_abandoned(game, hand))
        return _with_abandoned(game, abandoned)

    def _read_abandoned(self, game: gin.GameState, data: Any) -> Abandoned:
        """Read a hand that stands alone: the game before it may have been corrected since."""
        if is_result(data):
            table = _read_seats(with_keys(data, (*self.table_keys, "result")))
            return table, read_key(data, "result", self.result.read)
        table = _read_seats(with_keys(data, (*self.table_keys, "scores", *self.play_keys)))
        scores = as_list(data["scores"], "scores")
        return table, self._read_alone(game.rules, data, table.dealer, scores)

    def _read_in_play(self, game: gin.GameState, data: Data) -> gin.Sitting[Any, Any]:
        sitting = super()._read_in_play(game, data)
        if self.rescore and self.version < 3 and sitting.hands:
            old = _seats.older_tables(game, data)
            for number, hand in enumerate(sitting.hands, 1):
                with at(f"hand {number} in play"):
                    _seats.check_older_table(game.table_of(hand), old, has_cards=True)
        if data.get("totals") is not None and not game.is_over:
            return gin.sit_down(sitting)  # New scores have opened the game again.
        return sitting

    def _abandon(self, game: gin.GameState, data: Data) -> Any:
        old = {t.number: t for t in _seats.older_tables(game, data)} if self.version < 3 else {}
        by_player = {p: n for side, n in zip(game.sides, game.scores, strict=True) for p in side}
        abandoned: list[Abandoned] = []
        for number, hand in enumerate(data["in_play"], 1):
            with at(f"hand {number} in play"):
                with_keys(hand, (*self.table_keys, *self.play_keys))
                if self.version >= 3:
                    table = _read_seats(hand)
                elif (found := old.get(read_key(hand, "table", as_number))) is not None:
                    table = found
                else:
                    raise RecordError(f"these rules have no such table. {WAY_OUT}")
                scores = [by_player.get(player, 0) for player in table.players]
                abandoned.append((table, self._read_alone(game.rules, hand, table.dealer, scores)))
        return _with_abandoned(game, sorted(abandoned, key=lambda pair: pair[0].number))

    def _totals(self, game: gin.GameState) -> Any:
        return gin.settle(game).totals

    def _starting_scores(self, game: gin.GameState) -> Any:
        return game.sheets[0].starting_scores

    def _table(self, game: gin.GameState, hand: gin.AddedHand | gin.HandState) -> Data:
        return _write_seats(hand.table if isinstance(hand, gin.AddedHand) else game.table_of(hand))

    def _read_table(self, game: gin.GameState, data: Data) -> Data:
        if self.version >= 3:
            stored = _read_seats(data)
            _seats.check_seats(game, stored, has_cards="deck" in data, rescore=self.rescore)
        return {"table": read_key(data, "table", as_number)}

    def _write_result(self, hand: gin.AddedHand) -> Data:
        return super()._write_result(hand) | {"upcard": _CARD.write(hand.upcard)}

    def _add_result(self, game: gin.GameState, data: Data) -> Any:
        with_keys(data, (*self.table_keys, "result", *self._since(3, "upcard")))
        upcard = read_key({"upcard": None} | data, "upcard", _CARD.read)
        result = read_key(data, "result", self.result.read)
        return gin.add_hand(game, result, upcard=upcard, **self._read_table(game, data))

    def _write_deal(self, state: gin.HandState) -> Data:
        return super()._write_deal(state) | {"limit_card": _CARD.write(state.limit_card)}

    def _cut(self, rules: gin.RuleSet, data: Data) -> Data:
        if self.version < 3 or not cuts(rules):
            return {}
        return {"limit_card": read_key(data, "limit_card", _fields.CARD.read)}

    def _play(self, state: gin.HandState, data: Data) -> Any:
        moves = len(as_list(data["moves"], "moves"))
        if moves > MOST_MOVES_UNDER_VETO and overrides(state.rules, "veto"):
            raise RecordError(
                f"the hand has {moves:,} moves. Under rules with a veto, a record holds at most "
                f"{MOST_MOVES_UNDER_VETO:,}."
            )
        return super()._play(state, data)


def _with_abandoned(game: gin.GameState, abandoned: list[Abandoned]) -> gin.GameState:
    seated = [player for table, _ in abandoned for player in table.players]
    numbers, players = [table.number for table, _ in abandoned], set(range(len(game.names)))
    if numbers != sorted(set(numbers)) or len(players.intersection(seated)) < len(seated):
        raise RecordError(
            "the abandoned tables must be in order, and seat each player once at most."
        )
    if abandoned and not game.is_over:
        raise RecordError(
            "its last round was abandoned, but by these rules the game would go on. It opens only "
            "under rules that end it."
        )
    return attrs.evolve(game, abandoned=tuple(abandoned))


def _read_seats(data: Data) -> gin.Table:
    number, dealer = read_key(data, "table", COUNT.read), read_key(data, "dealer", as_number)
    return gin.Table(number, as_list(data["players"], "players"), dealer)


def _write_seats(table: gin.Table) -> Data:
    return {"table": table.number, "players": list(table.players), "dealer": table.dealer}
