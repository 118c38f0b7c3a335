"""``ginrummy review``."""

from argparse import Namespace

import ginrummy as gin
from ginrummy import analysis
from ginrummy._base.text import counted
from ginrummy._cli.replay import read_played
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.workers import progress_bar, worker_pool


def review(terminal: Terminal, options: Namespace) -> None:
    """Judge each decision of a saved hand or game."""
    played, in_play = read_played(options)
    if not isinstance(played, gin.HandState | gin.GameState):
        raise gin.RecordError(f"{options.file}: it holds Basic Rummy, and only Gin is reviewed.")
    with worker_pool(options.jobs) as executor, progress_bar(terminal, "decisions") as progress:
        found = analysis.review(played, seed=options.seed, executor=executor, progress=progress)
    if options.json:
        terminal.write_json(found.to_dict())
        return
    terminal.write(str(found))
    if in_play:
        terminal.say(f"Not reviewed: {counted(in_play, 'hand')} still in play.")
