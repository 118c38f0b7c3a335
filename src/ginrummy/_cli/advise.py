"""``ginrummy advise``, and the hints of ``ginrummy play``."""

import random
from argparse import Namespace
from collections.abc import Sequence
from typing import TypeAlias

import attrs

import ginrummy as gin
from ginrummy import analysis
from ginrummy._cli.choices import find_rules
from ginrummy._cli.display import show_result
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.waiting import playing_out
from ginrummy._json import Data, texts

_Known: TypeAlias = gin.PlayerView | analysis.Position

_HINTS = 3
_FOR_MOVES = "upcard", "limit_card", "as_dealer", "scores"


def advise(terminal: Terminal, options: Namespace) -> None:
    """Say what each move is worth, and what the best one does."""
    known = _read_known(options)
    if isinstance(known, gin.PlayerView) and not known.legal_actions:
        is_done = known.is_over or known.knocker is not None
        fix = "Leave out the last move" if is_done else "Add the opponent's moves"
        raise gin.GinRummyError(f"after these moves you have none to choose. {fix}.")
    with playing_out(terminal):
        moves = analysis.evaluate(known, samples=options.samples, seed=options.seed)
    if options.json:
        listed = [_as_data(known, move, estimate) for move, estimate in moves.items()]
        terminal.write_json({"moves": listed, "left_out": list(moves.left_out)})
    else:
        _show_advice(terminal, known, moves, "Best", len(moves))


def show_hint(terminal: Terminal, view: gin.PlayerView, names: Sequence[str]) -> None:
    """Show the best moves with what each is worth. Asking twice gives the same answer."""
    if view.phase == gin.Phase.LAYOFF:
        # Both hands are known by now, so any state that fits the view has the same showdown.
        after = gin.layoff(gin.sample_state(view, random.Random(0)))
        hint = f"Hint: {after.history[-1]}. The result is then certain:"
        terminal.say(terminal.cards(hint), style="bold")
        show_result(terminal, gin.score(after), names)
    else:
        with playing_out(terminal):
            _show_advice(terminal, view, analysis.evaluate(view, seed=0), "Hint", _HINTS)


def _read_known(options: Namespace) -> _Known:
    rules, cards = find_rules(options.rules), " ".join(options.position)
    if options.moves is not None:
        return gin.view_from(
            cards,
            options.moves,
            upcard=options.upcard,
            rules=rules,
            dealer=0 if options.as_dealer else 1,
            scores=options.scores or (0, 0),
            limit_card=options.limit_card,
        )
    if given := [name for name in _FOR_MOVES if getattr(options, name) not in (None, False)]:
        raise gin.GinRummyError(
            f'--{given[0].replace("_", "-")} goes with --moves, which may be "". Without that, '
            "the position's line says everything."
        )
    return analysis.Position.parse(cards, rules)


def _show_advice(
    terminal: Terminal, known: _Known, moves: analysis.Evaluation, title: str, most: int
) -> None:
    best = str(moves.best)
    if isinstance(moves.best, gin.Draw):
        best = "draw from the stock" if moves.best.pile == "stock" else f"take {known.discards[-1]}"
    terminal.say(terminal.cards(f"{title}: {best}."), style="bold")
    terminal.say(terminal.cards(str(analysis.explain(known, moves.best))))
    for row in str(moves).split("\n")[: 1 + min(most, len(moves))]:
        terminal.write(f"  {terminal.cards(row)}")
    for sentence in moves.left_out:
        terminal.say(sentence)


def _as_data(known: _Known, move: gin.Action, estimate: analysis.Estimate) -> Data:
    found = analysis.explain(known, move)
    effect = {"deadwood": found.arrangement.deadwood, "outs": texts(found.outs)}
    return {"move": str(move), **attrs.asdict(estimate), **effect, "danger": found.danger}
