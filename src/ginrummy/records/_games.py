"""Writes and reads the hands, games and sittings of Gin and of Basic Rummy, in the latest format.

A hand is stored as its deck and its moves, and is read by playing it again.
"""

import functools
from typing import Any, ClassVar

import attrs

import ginrummy as gin
from ginrummy import GinRummyError, RecordError, rummy
from ginrummy._base.text import brief
from ginrummy._json import Data, as_list, at, read_key, read_seed, texts, whole, with_keys
from ginrummy.records import _fields
from ginrummy.records._changes import STANDING, UNKNOWN, WAY_OUT, check_score, check_standing
from ginrummy.records._codecs import NUMBER, Codec
from ginrummy.records._replay import as_dealt, starting_scores
from ginrummy.records._rules import RULE_KEYS, read_rules, write_rules


@attrs.frozen
class GameCodec:
    """The records of Basic Rummy, on which those of Gin build. The two name their functions alike.

    Attributes:
        rules_class: The class of the rules that are read.
        rescore: Whether to accept scores that differ from the stored ones.
    """

    rules_class: type[Any] = gin.RuleSet
    rescore: bool = False

    module: ClassVar[Any] = rummy
    result: ClassVar[Codec] = _fields.RUMMY_RESULT
    score: ClassVar[Codec] = _fields.RUMMY_SCORE

    table_keys: ClassVar[tuple[str, ...]] = ()
    play_keys: ClassVar[tuple[str, ...]] = ("deck", "dealt", "moves", "score")
    hand_keys: ClassVar[tuple[str, ...]] = (*RULE_KEYS, "dealer", "scores")
    game_keys: ClassVar[tuple[str, ...]] = (
        *RULE_KEYS,
        *"names seed first_dealer starting_scores hands scores totals".split(),
    )

    def read_rules(self, data: Data) -> Any:
        return read_rules(data, self.rules_class, self.module.RuleSet)

    def write_hand(self, state: Any) -> Data:
        deal = {"dealer": state.dealer, "scores": list(state.scores)}
        return write_rules(state.rules) | deal | self._write_play(state)

    def read_hand(self, data: Data) -> Any:
        with_keys(data, (*self.hand_keys, *self.play_keys))
        rules = self.read_rules(data)  # No argument may be null, which would ask for a default.
        dealer, scores = read_key(data, "dealer", NUMBER.read), numbers(data, "scores")
        return self._read_alone(rules, data, dealer, scores)

    def write_game(self, game: Any) -> Data:
        return write_rules(game.rules) | {
            "names": list(game.names),
            "seed": hex(game.seed),
            "first_dealer": game.first_dealer,
            "starting_scores": list(starting_scores(game)),
            "hands": [self._table(game, hand) | self._write_added(hand) for hand in game.hands],
            **self._write_own(game),
            **{key: STANDING.write(points) for key, points in self._standing(game).items()},
        }

    def read_game(self, data: Data) -> Any:
        game = self.start(with_keys(data, self.game_keys))
        for number, hand in enumerate(as_list(data["hands"], "hands"), 1):
            with at(f"hand {number}", hand_number=number):
                if game.is_over:
                    scores = "the new scores" if self.rescore else "these rules"
                    raise RecordError(
                        f"with {scores}, the game is over before this hand. It opens only under "
                        "rules that score it as they did."
                    )
                game = self.add(game, hand)
        game = self._read_own(game, data)
        for key, found in self._standing(game).items():
            check_standing(data, key, found, rescore=self.rescore)
        return game

    def write_sitting(self, sitting: gin.Sitting[Any, Any]) -> Data:
        in_play = [self._table(sitting.game, h) | self._write_play(h) for h in sitting.hands]
        return self.write_game(sitting.game) | {"in_play": in_play}

    def read_sitting(self, data: Data) -> gin.Sitting[Any, Any]:
        with_keys(data, (*self.game_keys, "in_play"))
        game = self.read_game({key: data[key] for key in self.game_keys})
        in_play = as_list(data["in_play"], "in_play")
        has_totals = data["totals"] not in (None, UNKNOWN)
        was_over = has_totals or data.get("ended_early") or data.get("abandoned")
        if in_play and game.is_over and not was_over:
            totals = self._standing(game)["totals"]  # These may not have been stored.
            check_standing({"totals": None}, "totals", totals, rescore=self.rescore)
            return gin.Sitting(self._abandon(game, in_play))
        sitting: gin.Sitting[Any, Any] = gin.Sitting(game)
        for number, hand in enumerate(in_play, 1):
            with at(f"hand {number} in play"):
                sitting = gin.Sitting(game, (*sitting.hands, self.read_played(game, hand)))
        is_open_again = has_totals and not game.is_over and self.module is gin
        return gin.sit_down(sitting) if is_open_again else sitting

    def start(self, data: Data) -> Any:
        """Read a game as it was before its first hand."""
        return self.module.new_game(  # No argument may be null, which would leave it to chance.
            self.read_rules(data),
            seed=read_seed(data["seed"]),
            names=as_list(data["names"], "names"),
            dealer=read_key(data, "first_dealer", NUMBER.read),
            scores=numbers(data, "starting_scores"),
        )

    def add(self, game: Any, data: Any) -> Any:
        """Read one of a game's hands, and add it."""
        if is_result(data):
            return self._add_result(game, data)
        return self.module.add_hand(game, self.read_played(game, data))

    def read_played(self, game: Any, data: Any) -> Any:
        """Read a hand that a game deals."""
        with_keys(data, (*self.table_keys, *self.play_keys))
        state = self.module.deal_next(game, **self._read_table(game, data))
        is_as_written = data["deck"] == _fields.PILE.write(state.deck)
        if not is_as_written and read_key(data, "deck", _fields.PILE.read) != state.deck:
            raise RecordError(
                "the deck is not the one that the seed deals here. The seed or the deck was "
                "changed, or an earlier hand was added, moved or taken out."
            )
        return self._play(state, data)

    def _abandon(self, game: Any, in_play: list[Any]) -> Any:
        """Drop the hands in play of a game that new scores have finished."""
        return game

    def _write_own(self, game: Any) -> Data:
        """Write the keys of a game that only Gin has."""
        return {}

    def _read_own(self, game: Any, data: Data) -> Any:
        return game

    def _standing(self, game: Any) -> Data:
        totals = gin.settle(game).totals if game.is_over and self.module is gin else game.scores
        return {"scores": game.scores, "totals": totals if game.is_over else None}

    def _write_score(self, state: Any) -> Any:
        return self.score.write(self.module.score(state)) if state.is_over else None

    def _table(self, game: Any, hand: Any) -> Data:
        """Return the ``table_keys`` of a hand that was added or is in play."""
        return {}

    def _read_table(self, game: Any, data: Data) -> Data:
        """Return the arguments of ``deal_next`` that those keys give."""
        return {}

    def _write_added(self, hand: Any) -> Data:
        if hand.state is None:
            return {"result": self.result.write(hand.result)}
        return self._write_play(hand.state)

    def _add_result(self, game: Any, data: Data) -> Any:
        result = read_key(with_keys(data, ["result"]), "result", self.result.read)
        return self.module.add_hand(game, result)

    def _write_play(self, state: Any) -> Data:
        deal = {"deck": _fields.PILE.write(state.deck)} | self._write_deal(as_dealt(state))
        return deal | {"moves": texts(state.history), "score": self._write_score(state)}

    def _write_deal(self, state: Any) -> Data:
        """Write what the rules made of the deck, which other rules would make otherwise."""
        return {"dealt": texts(state.hands)}

    def _read_deal(self, rules: Any, data: Data) -> Data:
        """Return the cards that ``deal`` takes, by the names of its arguments."""
        return {"deck": read_key(data, "deck", _fields.PILE.read)}

    def _read_alone(self, rules: Any, data: Data, dealer: int, scores: list[int]) -> Any:
        cards = self._read_deal(rules, data)
        return self._play(self.module.deal(rules, dealer=dealer, scores=scores, **cards), data)

    def _play(self, state: Any, data: Data) -> Any:
        for key, found in self._write_deal(state).items():
            if data[key] not in (found, UNKNOWN):
                was, now = brief(data[key]), brief(found)
                raise RecordError(f"{key} is {was}, but these rules give {now}. {WAY_OUT}")
        moves = tuple(as_list(data["moves"], "moves"))
        is_usual = set(map(type, moves)) == {str} and sum(map(len, moves)) < _LONGEST_REMEMBERED
        is_plain = type(state.rules) is self.module.RuleSet and not data.get("new_stocks")
        play = _remembered if is_usual and is_plain else _apply_all
        state = play(self.module, state, moves)
        check_score(data, self.score, self._write_score(state), rescore=self.rescore)
        return state


def _apply_all(module: Any, state: Any, moves: tuple[object, ...]) -> Any:
    """Make the stored moves of a hand."""
    read = (_fields.ACTION if module is gin else _fields.RUMMY_ACTION).read
    for number, text in enumerate(moves, 1):
        try:
            state = module.apply(state, action := read(text))
            if isinstance(action, _WITH_CHOICES) and None in attrs.astuple(action, recurse=False):
                raise RecordError(f'it leaves a choice open. Make it, as in "{state.history[-1]}".')
        except GinRummyError as error:
            raise RecordError(f"move {number} ({brief(text)}): {error}", **error.details) from None
    return state


_WITH_CHOICES = gin.Knock, gin.BigGin, gin.Layoff, rummy.Layoff
# A server loads and saves a sitting at each move, and its finished hands are the same each time.
# A subclass may not be pure, and new stocks may be huge, so such hands are played afresh.
_remembered = functools.lru_cache(maxsize=256)(_apply_all)
_LONGEST_REMEMBERED = 5_000


def is_result(data: object) -> bool:
    """Tell a result that was added alone from a hand that was played."""
    return isinstance(data, dict) and "result" in data


def numbers(data: Data, key: str) -> Any:
    """Read a list of numbers, which the engine will check."""
    return whole(as_list(data[key], key))
