"""The person's seat at one hand. All that it shows comes from that seat's view."""

from collections.abc import Callable, Iterator, Sequence

import attrs
from rich.text import Text

import ginrummy as gin
from ginrummy import bots
from ginrummy._base.seeds import derive
from ginrummy._base.text import TASKS
from ginrummy._cli import typed
from ginrummy._cli.display import cards_text, show_view, turn_text, turns
from ginrummy._cli.reports import explain
from ginrummy._cli.terminal import Terminal
from ginrummy.arena._play import bot_move


@attrs.frozen
class Seat:
    """Plays a hand between the person and a bot."""

    terminal: Terminal
    number: int
    names: Sequence[str]
    """By seat."""
    bot: bots.Bot
    seed: int
    """For the bot, so that it makes the same moves when a hand is resumed."""
    title: Callable[[], str]
    score_text: Callable[[], str]

    def play(self, state: gin.HandState) -> Iterator[gin.HandState]:
        """Yield the state after each move. Raise `EOFError` if the person stops."""
        while (turn := state.turn) is not None:
            if turn != self.number:
                seed = derive(self.seed, f"move/{len(state.history)}") % 2**64
                state = bot_move(state, turn, self.bot, seed)
            elif state.phase == gin.Phase.LAYOFF:
                state = gin.layoff(state)  # Nothing can be gained by a worse one.
            else:
                state = self._take_turn(state)
            yield state
        self.terminal.heading(self.title())
        self._show_last_turn(gin.view(state, self.number))

    def _take_turn(self, state: gin.HandState) -> gin.HandState:
        view = gin.view(state, self.number)
        self.terminal.heading(self.title())
        self._show_last_turn(view)
        show_view(self.terminal, view, self.names[1 - self.number])
        self.terminal.say(self._prompt(view))
        while True:
            line = self.terminal.ask()
            if not run_command(self.terminal, line, view.rules, self.score_text):
                try:
                    if line.lower() in ("h", "hint"):
                        self._hint(view)
                    elif line:
                        return gin.apply(state, typed.read_move(line, view))
                    else:
                        self.terminal.say(self._prompt(view))
                except gin.GinRummyError as error:
                    why = str(error)
                    if isinstance(error, gin.IllegalActionError) and error.reason == "wrong_phase":
                        why = f"can't do that now: you must {TASKS[view.phase]}."
                    self.terminal.say(why[:1].upper() + why[1:], style="yellow")

    def _show_last_turn(self, view: gin.PlayerView) -> None:
        if played := turns(view.history):
            name = self.names[played[-1][0].seat]
            self.terminal.say(f"{name} ", turn_text(self.terminal, played[-1]), ".")
        else:
            self.terminal.say(f"{self.names[1 - view.dealer]} to play first.")

    def _prompt(self, view: gin.PlayerView) -> Text:
        """Say what can be typed now."""
        legal, offers = view.legal_actions, []
        if gin.Draw("stock") in legal:
            offers.append(Text("s to draw from the stock"))
        if gin.Draw("discard") in legal:
            offers.append(Text("t to take ") + cards_text(self.terminal, view.discards[-1:]))
        if gin.Pass() in legal:
            offers.append(Text("p to pass"))
        if any(isinstance(move, gin.Discard) for move in legal):
            offers.append(Text("a card to discard it"))
        if knocks := {move.card for move in legal if isinstance(move, gin.Knock)}:
            best = next(card for card in gin.best_discards(view.hand, view.rules) if card in knocks)
            offers.append(Text(f"k {best} to knock", "bold green"))
        if gin.BigGin() in legal:
            offers.append(Text("big gin", "bold green"))
        lead = "Last chance, only to knock. " if view.phase == gin.Phase.LAST_CHANCE else ""
        return Text.assemble(f"{lead}Type ", Text(", ").join(offers), ", or ? for help.")

    def _hint(self, view: gin.PlayerView) -> None:
        (best, _), *others = bots.rank_moves(view).items()
        self.terminal.say(f"The expert's move: {best}")
        for move, value in others[:2]:
            self.terminal.say(f"{move} is about {abs(value):.1f} points worse", indent=2)


def run_command(
    terminal: Terminal, line: str, rules: gin.RuleSet, score_text: Callable[[], str]
) -> bool:
    """Carry out a line that works at any prompt, and say whether it was one."""
    match line.lower():
        case "q" | "quit" | "exit":
            raise EOFError
        case "?" | "help":
            terminal.write(typed.HELP)
        case "score":
            terminal.write(score_text())
        case "rules":
            explain(terminal, rules)
        case _:
            return False
    return True


def pause(terminal: Terminal, what: str, rules: gin.RuleSet, score_text: Callable[[], str]) -> None:
    """Wait until the person has read the screen and wants to go on."""
    while True:
        terminal.say(f"Press Enter for {what}, or q to stop.")
        if not run_command(terminal, terminal.ask(), rules, score_text):
            return
