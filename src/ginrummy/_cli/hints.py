"""Suggests a move, and says why."""

import itertools
import random
from collections.abc import Sequence

import ginrummy as gin
from ginrummy import analysis
from ginrummy._cli.display import cards_text, show_result
from ginrummy._cli.terminal import Terminal

_MOVES_SHOWN = 3


def show_hint(terminal: Terminal, view: gin.PlayerView, names: Sequence[str]) -> None:
    """Show the best moves with what each is worth. Asking twice gives the same answer."""
    if view.phase == gin.Phase.LAYOFF:
        # Both hands are known by now, so any state that fits the view has the same showdown.
        after = gin.layoff(gin.sample_state(view, random.Random(0)))
        terminal.say(f"Hint: {after.history[-1]}. The result is then certain:", style="bold")
        show_result(terminal, gin.score(after), names)
        return
    evaluation = analysis.evaluate(view, seed=0)
    terminal.say(f"Hint: {evaluation.best}.", style="bold")
    _show_effect(terminal, view, evaluation.best)
    for move, value in itertools.islice(evaluation.items(), _MOVES_SHOWN):
        terminal.say(
            f"{move}: {value.points:+.1f} points this hand (give or take {value.error:.1f}), "
            f"{value.win_chance:.0%} to win the game",
            indent=2,
        )
    for sentence in evaluation.left_out:
        terminal.say(sentence)


def _show_effect(terminal: Terminal, view: gin.PlayerView, move: gin.Action) -> None:
    """Say what a move does to the hand."""
    if isinstance(move, gin.Discard | gin.Knock):
        left = gin.deadwood(view.hand - move.card, view.rules)
        terminal.say(f"It leaves {left} deadwood.")
        if isinstance(move, gin.Discard):
            outs = analysis.outs(view, discard=move.card)
            if to_knock := [
                card for card, count in outs.items() if count <= view.knock_limit < left
            ]:
                terminal.say(
                    "You could then knock on drawing ", cards_text(terminal, to_knock), "."
                )
    elif view.discards and gin.Draw("discard") in view.legal_actions:
        top = view.discards[-1]
        counts = gin.best_discards(view.hand | top, view.rules)
        least = min(count for card, count in counts.items() if card != top)
        now = view.arrangement.deadwood
        effect = f"take your deadwood from {now} to" if least != now else "leave your deadwood at"
        terminal.say("Keeping ", cards_text(terminal, [top]), f" would {effect} {least}.")
