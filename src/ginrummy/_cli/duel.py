"""``ginrummy duel``."""

import contextlib
import math
from argparse import Namespace

import attrs

from ginrummy import arena
from ginrummy._cli.choices import find_rules
from ginrummy._cli.flags import bot_name, find_bot
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.waiting import playing_out
from ginrummy._cli.workers import progress_bar, worker_pool
from ginrummy.bots import SearchBot


def duel(terminal: Terminal, options: Namespace) -> None:
    """Measure one bot against another."""
    a, b, rules = find_bot(options.a), find_bot(options.b), find_rules(options.rules)
    searches = isinstance(a, SearchBot) or isinstance(b, SearchBot)
    with (
        playing_out(terminal) if searches else contextlib.nullcontext(),
        worker_pool(options.jobs) as executor,
        progress_bar(terminal, "games", options.games) as progress,
    ):
        result = arena.duel(
            a,
            b,
            rules,
            games=options.games,
            seed=options.seed,
            executor=executor,
            progress=progress,
            max_hands=options.max_hands,
        )
    result = attrs.evolve(result, names=(bot_name(options.a), bot_name(options.b)))
    low, high = result.points_interval
    has_interval = math.isfinite(low)  # One pair of games gives none.
    if not options.json:
        terminal.write(str(result))
        if has_interval:
            terminal.write(f"Points a hand: 95% interval {low:+.1f} to {high:+.1f}.")
        if options.seed is None:
            terminal.write(f"To repeat it: --seed {result.seed}")
        return
    fields = "names games hands win_rate interval points_per_hand outcomes".split()
    report = {name: getattr(result, name) for name in fields}
    report["points_interval"] = (low, high) if has_interval else None
    report["seed"] = str(result.seed)  # As a number, most readers would round a long one.
    terminal.write_json(report)
