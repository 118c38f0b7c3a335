"""What the records of Gin have beyond those of Basic Rummy."""

from typing import Any, ClassVar, TypeAlias

import attrs

import ginrummy as gin
from ginrummy import RecordError
from ginrummy._base import checks
from ginrummy._base.text import brief
from ginrummy._json import Data, as_list, at, read_key, with_keys
from ginrummy._options.methods import overrides
from ginrummy.records import _fields
from ginrummy.records._changes import UNKNOWN, WAY_OUT, changed, check_seats
from ginrummy.records._codecs import COUNT, FLAG, NUMBER, list_of, object_of, or_null
from ginrummy.records._games import GameCodec, is_result, numbers

Abandoned: TypeAlias = tuple[gin.Table, gin.HandState | gin.HandResult]

# A veto may read the whole history at each move, so a hand's cost can grow with its square.
MOST_MOVES_UNDER_VETO = 2_000

SIDES = list_of(list_of(COUNT))
SHEETS = list_of(list_of(NUMBER))
END = or_null(object_of(dict, winner=or_null(COUNT), forfeit=FLAG))
NEW_STOCKS = list_of(_fields.PILE)
_CARD = or_null(_fields.CARD)


class GinCodec(GameCodec):
    """The records of Gin, which adds tables, the limit card, an early end and the veto."""

    module: ClassVar[Any] = gin
    result = _fields.RESULT
    score = _fields.SCORE

    table_keys = ("table", "players", "dealer")
    play_keys = (*GameCodec.play_keys, "limit_card")
    hand_keys = (*GameCodec.hand_keys, "new_stocks")
    game_keys = (
        *GameCodec.game_keys,
        *"sides ended_early resigned abandoned replaced sheets".split(),
    )

    def write_hand(self, state: gin.HandState) -> Data:
        return super().write_hand(state) | {"new_stocks": NEW_STOCKS.write(state.new_stocks)}

    def read_game(self, data: Data) -> Any:
        game = super().read_game(data)
        if not self.rescore and data["ended_early"] != (found := _write_end(game)):
            raise changed("the early end", brief(data["ended_early"]), brief(found), {})
        # In Hollywood, `scores` are those of one sheet alone.
        now = tuple(sheet.scores for sheet in game.sheets)
        was = now if data["sheets"] is UNKNOWN else read_key(data, "sheets", SHEETS.read)
        if not self.rescore and was != now:
            raise changed("the sheets", brief(was), brief(now), {})
        return game

    def _write_own(self, game: gin.GameState) -> Data:
        return {
            "sides": SIDES.write(game.sides),
            "ended_early": _write_end(game),
            "resigned": game.resigned,
            "abandoned": [write_seats(t) | self._write_abandoned(x) for t, x in game.abandoned],
            "replaced": list(game.replaced),
            "sheets": SHEETS.write(sheet.scores for sheet in game.sheets),
        }

    def _write_abandoned(self, hand: gin.HandState | gin.HandResult) -> Data:
        if isinstance(hand, gin.HandResult):
            return {"result": self.result.write(hand)}
        return {"scores": list(hand.scores)} | self._write_play(hand)

    def _read_own(self, game: gin.GameState, data: Data) -> Any:
        sides = game.sides if data["sides"] is UNKNOWN else read_key(data, "sides", SIDES.read)
        if sides != game.sides:
            raise RecordError(f"its sides are {brief(sides)}, and not {game.sides}. {WAY_OUT}")
        game = _read_end(game, data)
        if (lost := len(game.hands) + 1) <= len(data["hands"]):
            why = "by these rules its round is not finished, so the early end would drop it"
            raise RecordError(f"hand {lost}: {why}. {WAY_OUT}", hand_number=lost)
        abandoned = []
        for number, hand in enumerate(as_list(data["abandoned"], "abandoned"), 1):
            with at(f"abandoned hand {number}"):
                abandoned.append(self._read_abandoned(game, hand))
        replaced = read_key(data, "replaced", list_of(COUNT).read)
        if not set(replaced) <= {n for n, hand in enumerate(game.hands) if hand.state is None}:
            raise checks.wrong("replaced", "the indices of hands that have only a result", replaced)
        return _with_abandoned(attrs.evolve(game, replaced=replaced), abandoned)

    def _read_abandoned(self, game: gin.GameState, data: Any) -> Abandoned:
        """Read a hand that stands alone: the game before it may have been corrected since."""
        if is_result(data):
            table = _read_seats(with_keys(data, (*self.table_keys, "result")))
            return table, read_key(data, "result", self.result.read)
        table = _read_seats(with_keys(data, (*self.table_keys, "scores", *self.play_keys)))
        return table, self._read_alone(game.rules, data, table.dealer, numbers(data, "scores"))

    def _abandon(self, game: gin.GameState, in_play: list[Any]) -> Any:
        by_player = {p: n for side, n in zip(game.sides, game.scores, strict=True) for p in side}
        abandoned: list[Abandoned] = []
        for number, hand in enumerate(in_play, 1):
            with at(f"hand {number} in play"):
                table = _read_seats(with_keys(hand, (*self.table_keys, *self.play_keys)))
                scores = [by_player.get(player, 0) for player in table.players]
                abandoned.append((table, self._read_alone(game.rules, hand, table.dealer, scores)))
        return _with_abandoned(game, sorted(abandoned, key=lambda pair: pair[0].number))

    def _table(self, game: gin.GameState, hand: gin.AddedHand | gin.HandState) -> Data:
        return write_seats(hand.table if isinstance(hand, gin.AddedHand) else game.table_of(hand))

    def _read_table(self, game: gin.GameState, data: Data) -> Data:
        if data["players"] is not UNKNOWN:
            check_seats(game, _read_seats(data), has_cards="deck" in data, rescore=self.rescore)
        return {"table": read_key(data, "table", NUMBER.read)}

    def _write_added(self, hand: gin.AddedHand) -> Data:
        upcard = {"upcard": _CARD.write(hand.upcard)} if hand.state is None else {}
        return super()._write_added(hand) | upcard

    def _add_result(self, game: gin.GameState, data: Data) -> Any:
        with_keys(data, (*self.table_keys, "result", "upcard"))
        upcard = read_key(data, "upcard", _CARD.read)
        result = read_key(data, "result", self.result.read)
        return gin.add_hand(game, result, upcard=upcard, **self._read_table(game, data))

    def _write_deal(self, state: gin.HandState) -> Data:
        return super()._write_deal(state) | {"limit_card": _CARD.write(state.limit_card)}

    def _read_deal(self, rules: gin.RuleSet, data: Data) -> Data:
        cards = super()._read_deal(rules, data)
        if rules.limit_from == "second_pack" and data["limit_card"] is not UNKNOWN:
            cards["limit_card"] = read_key(data, "limit_card", _fields.CARD.read)
        if "new_stocks" in data:  # A game's deals have none.
            cards["new_stocks"] = read_key(data, "new_stocks", NEW_STOCKS.read)
        return cards

    def _play(self, state: gin.HandState, data: Data) -> Any:
        moves = len(as_list(data["moves"], "moves"))
        if moves > MOST_MOVES_UNDER_VETO and overrides(state.rules, "veto"):
            raise RecordError(
                f"the hand has {moves:,} moves. Under rules with a veto, a record holds at most "
                f"{MOST_MOVES_UNDER_VETO:,}."
            )
        return super()._play(state, data)


def _write_end(game: gin.GameState) -> Data | None:
    if not game.ended_early:
        return None
    forfeit = any(sheet.forfeited_by is not None for sheet in game.sheets)
    return {"winner": gin.settle(game).winner, "forfeit": forfeit}


def _read_end(game: gin.GameState, data: Data) -> gin.GameState:
    end = read_key(data, "ended_early", END.read)
    player = read_key(data, "resigned", or_null(COUNT).read)
    if end is None and player is not None:
        raise RecordError("a player has resigned, but ended_early is null.")
    if end is not None and end["forfeit"] and player is None:
        raise RecordError("ended_early has a forfeit, but resigned is null.")
    if end is None or game.is_over:  # New scores may have finished it before that.
        return game
    with at("ended_early" if player is None else "resigned"):
        if player is None:
            return gin.end_game(game, winner=end["winner"])
        resigned = gin.resign(game, player)
    if end["forfeit"]:
        return resigned
    return attrs.evolve(gin.end_game(game, winner=gin.settle(resigned).winner), resigned=player)


def _with_abandoned(game: gin.GameState, abandoned: list[Abandoned]) -> gin.GameState:
    seated = [player for table, _ in abandoned for player in table.players]
    tables, players = [table.number for table, _ in abandoned], set(range(len(game.names)))
    if tables != sorted(set(tables)) or len(players.intersection(seated)) < len(seated):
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
    number, dealer = read_key(data, "table", COUNT.read), read_key(data, "dealer", NUMBER.read)
    return gin.Table(number, numbers(data, "players"), dealer)


def write_seats(table: gin.Table) -> Data:
    """Write the ``table_keys``."""
    return {"table": table.number, "players": list(table.players), "dealer": table.dealer}
