"""``ginrummy play``."""

from argparse import Namespace

from ginrummy._cli.cowboy import Cowboy
from ginrummy._cli.game import Game
from ginrummy._cli.saving import SaveFile
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.waiting import get_ready
from ginrummy.bots import SearchBot


def play(terminal: Terminal, options: Namespace) -> None:
    """Play until the game is over or the person stops."""
    file = SaveFile(options.save)
    mode = (Cowboy if options.cowboy else Game)(terminal, file, options)
    if file.exists:
        terminal.say(f"Resuming {file.path}.")
    if isinstance(mode.bot, SearchBot):
        get_ready(terminal)
    try:
        mode.play()
    except (EOFError, KeyboardInterrupt) as stop:
        if isinstance(stop, KeyboardInterrupt):
            terminal.say()
        if file.path is None:
            terminal.say("Stopped. To keep a game for later, play with --save FILE.")
        else:
            terminal.say(f"Saved in {file.path}. The same command resumes it.")
        if isinstance(stop, KeyboardInterrupt):
            raise
