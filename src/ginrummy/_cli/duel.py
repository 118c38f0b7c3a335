"""``ginrummy duel``."""

from argparse import Namespace

import attrs

from ginrummy import arena
from ginrummy._cli.choices import bot_name, find_bot, find_rules
from ginrummy._cli.terminal import Terminal
from ginrummy._cli.workers import progress_bar, worker_pool


def duel(terminal: Terminal, options: Namespace) -> None:
    """Measure one bot against another."""
    a, b, rules = find_bot(options.a), find_bot(options.b), find_rules(options.rules)
    with (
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
    if not options.json:
        terminal.write(str(result))
        if options.seed is None:
            terminal.write(f"To repeat it: --seed {result.seed}")
        return
    fields = "names games hands win_rate interval points_per_hand outcomes".split()
    # As a JSON number, a long seed would be rounded by most readers.
    terminal.write_json(
        {name: getattr(result, name) for name in fields} | {"seed": str(result.seed)}
    )
