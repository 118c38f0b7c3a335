"""A whole game. The person is player 0, and one bot plays for everybody else."""

import contextlib
import functools
from argparse import Namespace
from typing import cast

import ginrummy as gin
from ginrummy import records
from ginrummy._asking import ask_bot, move_seed
from ginrummy._base.seeds import derive
from ginrummy._base.text import counted
from ginrummy._cli.display import fitted_pad, short_side_names, show_result, show_settlement
from ginrummy._cli.flags import Setup, new_setup, resume
from ginrummy._cli.person import Person
from ginrummy._cli.saving import SaveFile, is_cowboy, read_record
from ginrummy._cli.terminal import Terminal
from ginrummy._json import at
from ginrummy._options.methods import overrides

_PERSON = 0
_NUMERALS = "II III IV V VI VII VIII IX X XI".split()
# Weak bots cancel hand after hand while a third player watches. Those go by in batches.
_BATCH = 25


class _ResignedError(Exception):
    """Leaves the prompt at which the person resigned."""


class Game:
    """Its save is the record of a sitting, in which player 1 has the bot's name."""

    def __init__(self, terminal: Terminal, file: SaveFile, options: Namespace) -> None:
        self.terminal, self.file = terminal, file
        if file.exists:
            self.sitting = _read(file, options)
            game = self.sitting.game
            self.bot = resume(Setup(game.rules, game.seed, *game.names[:2]), options)
        else:
            setup, self.bot = new_setup(options)
            names = [setup.name, setup.bot, *(f"{setup.bot} {numeral}" for numeral in _NUMERALS)]
            game = gin.new_game(setup.rules, seed=setup.seed, names=names[: setup.rules.players])
            self.sitting = gin.Sitting(game)
        commands = {"score": self._show_pad, "resign": self._resign}
        self.person = Person(terminal, game.rules, commands, options.lay_off)

    def play(self) -> None:
        """Play each hand, and then settle."""
        was_over, shown = self.sitting.is_over, len(self.sitting.game.hands)
        if not was_over:
            self._save(gin.sit_down(self.sitting))
        with contextlib.suppress(_ResignedError):
            while shown < len(self.sitting.game.hands) or not self.sitting.is_over:
                if shown == len(self.sitting.game.hands):
                    self._play_hand()
                self._show_hand(shown)
                shown += 1
        self.terminal.heading("The game is over")
        self._show_pad()
        show_settlement(self.terminal, self.sitting.game)
        if was_over:
            self.terminal.say("To start another game, name a new file.")

    def _play_hand(self) -> None:
        """Make the moves at the first table that waits, until its hand is on the pad."""
        game = self.sitting.game
        table, number = game.tables[0], len(game.hands)
        names, seed = [game.names[p] for p in table.players], derive(game.seed, f"bots/{number}")
        title, sitting = self._title(number), self.sitting
        while len(sitting.game.hands) == number:
            state = sitting.hands[0]  # They are in the order of their tables.
            seat = cast("int", state.turn)
            make = functools.partial(gin.play, sitting, player=table.players[seat])
            if table.players[seat] == _PERSON:
                view = cast("gin.PlayerView", gin.game_view(sitting, _PERSON).hand)
                sitting = self.person.move(view, title, names, make)
            else:
                sitting = ask_bot(self.bot, state, seat, move_seed(seed, len(state.history)), make)
            if _PERSON in table.players:
                self._save(sitting)
        self._save(sitting)
        if _PERSON in table.players and (ended := sitting.game.hands[number].state):
            self.person.show_last_turn(gin.view(ended, table.players.index(_PERSON)), title, names)
        else:
            self.terminal.heading(f"Hand {number + 1}: {names[0]} against {names[1]}")

    def _show_hand(self, number: int) -> None:
        """Show a hand's result. Wait after the person's own hand, and at the end of a round."""
        game = self.sitting.game
        hand = game.hands[number]
        show_result(self.terminal, hand.result, [game.names[p] for p in hand.table.players])
        played_in_it = _PERSON in hand.table.players
        if played_in_it or hand.round < game.round:
            self.terminal.say(f"Score: {self._scores()}.")
            someone_won = any(x.winner is not None for x in game.last_round)
            if played_in_it or someone_won or (number + 1) % _BATCH == 0:
                self.person.pause("the totals" if game.is_over else "the next hand")

    def _resign(self) -> None:
        if not self.sitting.is_over:
            self._save(gin.resign(self.sitting, _PERSON))
        raise _ResignedError

    def _title(self, number: int) -> str:
        rules = self.sitting.game.rules
        goal = rules.target if rules.hands_to_win is None else counted(rules.hands_to_win, "win")
        title = f"Hand {number + 1}: {self._scores()}"
        return title if overrides(rules, "sheet_winner") else f"{title}, game to {goal}"

    def _scores(self) -> str:
        game = self.sitting.game
        by_side = zip(*(sheet.scores for sheet in game.sheets), strict=True)
        return ", ".join(
            f"{name} {'/'.join(map(str, scores))}"
            for name, scores in zip(short_side_names(game), by_side, strict=True)
        )

    def _show_pad(self) -> None:
        self.terminal.write(fitted_pad(self.terminal, self.sitting.game))

    def _save(self, sitting: gin.Sitting) -> None:
        self.sitting = sitting
        self.file.store(lambda: records.dumps(sitting))


def _read(file: SaveFile, options: Namespace) -> gin.Sitting:
    with at(str(file.path)):
        if is_cowboy(data := file.load()):
            raise gin.RecordError("it holds Cowboy Gin. Add --cowboy, or name another file.")
        sitting: gin.Sitting = read_record(data, options, gin.Sitting)
        if not isinstance(sitting.game, gin.GameState):
            raise gin.RecordError("it holds Basic Rummy, and this command plays only Gin.")
    return sitting
