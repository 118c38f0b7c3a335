"""``ginrummy review``."""

from argparse import Namespace
from textwrap import TextWrapper

import attrs

import ginrummy as gin
from ginrummy import analysis
from ginrummy._base.text import brief, counted, listed
from ginrummy._cli.saving import read_played
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.waiting import playing_out
from ginrummy._cli.workers import progress_bar, worker_pool

_DETAIL = "    "  # A line that starts so holds cards and moves, and no player's name.
_LABEL = len("    played  ")


def review(terminal: Terminal, options: Namespace) -> None:
    """Judge each decision of a saved hand or game."""
    played, in_play = read_played(options)
    if not isinstance(played, gin.HandState | gin.GameState | gin.PlayerView):
        is_rummy = type(played).__module__.startswith("ginrummy.rummy")
        what = "Basic Rummy, and only Gin is reviewed" if is_rummy else "no hand or game"
        raise gin.RecordError(f"{options.file}: it holds {what}.")
    names = played.names if isinstance(played, gin.GameState) else ("Seat 0", "Seat 1")
    player = None if options.player is None else _find_player(options.player, names)
    if isinstance(played, gin.PlayerView) and player not in (None, played.seat):
        raise gin.GinRummyError(f"{options.file} holds only seat {played.seat}'s view.")
    with (
        playing_out(terminal),
        worker_pool(options.jobs) as executor,
        progress_bar(terminal, "decisions") as progress,
    ):
        found = analysis.review(played, seed=options.seed, executor=executor, progress=progress)
    if player is not None:
        own = tuple(decision for decision in found.decisions if decision.player == player)
        found = attrs.evolve(found, decisions=own)
    if options.json:
        terminal.write_json(found.to_dict())
        return
    heading, *lines = str(found).split("\n")
    rows = lines[: len(names)] if player is None else [lines[player]]
    terminal.write("\n".join([heading, *rows]))
    for line in lines[len(names) :]:
        if line.startswith(_DETAIL):
            wrapper = TextWrapper(max(40, terminal.width), line[:_LABEL], " " * _LABEL)
            terminal.write(wrapper.fill(terminal.cards(line[_LABEL:]).plain))
        else:
            terminal.write(line)
    if in_play:
        terminal.say(f"Not reviewed: {counted(in_play, 'hand')} still in play.")


def _find_player(text: str, names: tuple[str, ...]) -> int:
    """Read a player's name or, if nobody has that name, a number."""
    found = [player for player, name in enumerate(names) if text == name]
    found = found or [player for player in range(len(names)) if text == str(player)]
    if len(found) != 1:
        choices = listed(f"{player} ({brief(name)})" for player, name in enumerate(names))
        raise gin.GinRummyError(f"--player {brief(text)} names no single player. Choose {choices}.")
    return found[0]
