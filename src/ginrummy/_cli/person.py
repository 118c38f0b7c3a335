"""Asks the person for moves. All that it shows comes from that person's view."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import attrs
from rich.text import Text

import ginrummy as gin
from ginrummy._base.text import TASKS
from ginrummy._cli import typed
from ginrummy._cli.advise import show_hint
from ginrummy._cli.display import show_pile, show_view, turn_text, turns
from ginrummy._cli.reports import explain
from ginrummy._cli.terminal import Terminal

T = TypeVar("T")


@attrs.frozen
class Person:
    """The player at the keyboard. A method that asks raises `EOFError` if they stop.

    Attributes:
        terminal: Where they read and type.
        rules: The rules in force.
        commands: What else they may type at any prompt, such as ``score``.
        lays_off: Whether they choose their own lay-offs.
    """

    terminal: Terminal
    rules: gin.RuleSet
    commands: dict[str, Callable[[], None]]
    lays_off: bool = False

    def move(
        self,
        view: gin.PlayerView,
        title: str,
        names: Sequence[str],
        make: Callable[[gin.Action], T],
    ) -> T:
        """Ask until ``make`` accepts a move, and return what it returns. Names are by seat."""
        if view.phase == gin.Phase.LAYOFF and not self.lays_off:
            return make(gin.Layoff())
        self.show_last_turn(view, title, names)
        show_view(self.terminal, view, names[1 - view.seat])
        self.terminal.say(self._prompt(view))
        while True:
            line = self.terminal.ask()
            if self._run_command(line):
                continue
            try:
                if line.lower() in ("h", "hint"):
                    show_hint(self.terminal, view, names)
                elif line.lower() in typed.LOOKS:
                    show_pile(self.terminal, view)
                elif line:
                    return make(typed.read_move(line, view))
                else:
                    self.terminal.say(self._prompt(view))
            except gin.GinRummyError as error:
                why = str(error)
                if isinstance(error, gin.IllegalActionError) and error.reason == "wrong_phase":
                    why = f"can't do that now: you must {TASKS[view.phase]}."
                self.terminal.say(why[:1].upper() + why[1:], style="yellow")

    def show_last_turn(self, view: gin.PlayerView, title: str, names: Sequence[str]) -> None:
        """Start a new screen with what was just played."""
        self.terminal.heading(title)
        played = turns(view.history)[-2:]
        for turn in played:  # The person's own turn is news only if it led to a reshuffle.
            if turn is played[-1] or turn[-1].kind == "reshuffle":
                self.terminal.say(names[turn[0].seat], self.terminal.cards(f" {turn_text(turn)}."))
        if not played:
            self.terminal.say(f"{names[1 - view.dealer]} to play first.")

    def pause(self, what: str) -> None:
        """Wait until the person has read the screen and wants to go on."""
        while True:
            self.terminal.say(f"Press Enter for {what}, or q to stop.")
            if not self._run_command(self.terminal.ask()):
                return

    def _run_command(self, line: str) -> bool:
        """Carry out a line that works at any prompt, and say whether it was one."""
        match word := line.lower():
            case "q" | "quit" | "exit":
                raise EOFError
            case "?" | "help":
                self.terminal.write(typed.HELP)
            case "rules":
                explain(self.terminal, self.rules)
            case _ if word in self.commands:
                self.commands[word]()
            case _:
                return False
        return True

    def _prompt(self, view: gin.PlayerView) -> Text:
        """Say what can be typed now."""
        legal, offers = view.legal_actions, []
        if gin.Draw("stock") in legal:
            offers.append(Text("s to draw from the stock"))
        if gin.Draw("discard") in legal:
            offers.append(self.terminal.cards(f"t to take {view.discards[-1]}"))
        if gin.Pass() in legal:
            offers.append(Text("p to pass"))
        if any(isinstance(move, gin.Discard) for move in legal):
            offers.append(Text("a card to discard it"))
        if knocks := {move.card for move in legal if isinstance(move, gin.Knock)}:
            best = next(card for card in gin.best_discards(view.hand, view.rules) if card in knocks)
            offers.append(Text(f"k {best} to knock", "bold green"))
        if gin.BigGin() in legal:
            offers.append(Text("big gin", "bold green"))
        if gin.Layoff() in legal:
            offers.append(Text("l and the cards to lay off, l none, l for the best"))
        lead = "Last chance, only to knock. " if view.phase == gin.Phase.LAST_CHANCE else ""
        return Text.assemble(f"{lead}Type ", Text(", ").join(offers), ", or ? for help.")
