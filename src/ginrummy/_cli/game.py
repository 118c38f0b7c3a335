"""A whole game. The person is player 0, and one bot takes every other place."""

from argparse import Namespace

import ginrummy as gin
from ginrummy import arena, records
from ginrummy._base.seeds import derive
from ginrummy._cli.display import fitted_pad, show_result
from ginrummy._cli.flags import Setup, new_setup, resume
from ginrummy._cli.saving import SaveFile, is_cowboy, read_record
from ginrummy._cli.seat import Seat, pause
from ginrummy._cli.terminal import Terminal
from ginrummy.records._kinds import to_dict
from ginrummy.records._shapes import at

_PERSON = 0
# Weak bots cancel hand after hand while a third player watches. Those go by in batches.
_BATCH = 25


class Game:
    """Its save is the record of a sitting, in which player 1 has the bot's name."""

    def __init__(self, terminal: Terminal, file: SaveFile, options: Namespace) -> None:
        self.terminal, self.file = terminal, file
        if file.exists:
            sitting = _read(file, options)
            game = sitting.game
            self.bot = resume(Setup(game.rules, game.seed, *game.names[:2]), options)
        else:
            setup, self.bot = new_setup(options)
            names = [setup.name, setup.bot, f"{setup.bot} II", f"{setup.bot} III"]
            game = gin.new_game(setup.rules, seed=setup.seed, names=names[: setup.rules.players])
            sitting = records.Sitting(game)
        self.game = game
        self.in_play = {game.table_of(hand): hand for hand in sitting.hands}

    def play(self) -> None:
        """Play each hand, and then settle."""
        was_over = self.game.is_over
        while not self.game.is_over:
            table = self.game.tables[0]
            result = gin.score(self._play_at(table))
            self.game = gin.add_hand(self.game, self.in_play.pop(table))
            self._save()
            show_result(self.terminal, result, [self.game.names[p] for p in table.players])
            self.terminal.say(f"Score: {self._scores()}.")
            idle = result.winner is None and _PERSON not in table.players
            if not idle or len(self.game.hands) % _BATCH == 0:
                what = "the totals" if self.game.is_over else "the next hand"
                pause(self.terminal, what, self.game.rules, self._pad)
        self.terminal.heading("The game is over")
        self.terminal.write(f"{self._pad()}\n\n{gin.settle(self.game)}")
        if was_over:
            self.terminal.say("To start another game, name a new file.")

    def _play_at(self, table: gin.Table) -> gin.HandState:
        game, number = self.game, len(self.game.hands)
        state = self.in_play.setdefault(table, gin.deal_next(game, table.number))
        self._save()
        names, seed = [game.names[p] for p in table.players], derive(game.seed, f"bots/{number}")
        if _PERSON in table.players:
            title = f"Hand {number + 1}: {self._scores()}, game to {game.rules.target}"
            place = table.players.index(_PERSON)
            seat = Seat(self.terminal, place, names, self.bot, seed, lambda: title, self._pad)
            for later in seat.play(state):
                self.in_play[table] = later
                self._save()
        else:
            self.terminal.heading(f"Hand {number + 1}: {names[0]} against {names[1]}")
            self.in_play[table] = arena.play_hand(state, [self.bot] * 2, seed=seed)
        return self.in_play[table]

    def _scores(self) -> str:
        by_side = zip(*(sheet.scores for sheet in self.game.sheets), strict=True)
        return ", ".join(
            f"{name} {'/'.join(map(str, scores))}"
            for name, scores in zip(self.game.side_names, by_side, strict=True)
        )

    def _pad(self) -> str:
        return fitted_pad(self.terminal, self.game)

    def _save(self) -> None:
        self.file.store(to_dict(records.Sitting(self.game, list(self.in_play.values()))))


def _read(file: SaveFile, options: Namespace) -> records.Sitting:
    data = file.load()
    with at(str(file.path)):
        if is_cowboy(data):
            raise gin.RecordError("it holds Cowboy Gin. Add --cowboy, or name another file.")
        sitting: records.Sitting = read_record(data, options, records.Sitting)
        if not isinstance(sitting.game, gin.GameState):
            raise gin.RecordError("it holds Basic Rummy, and this command plays only Gin.")
    return sitting
