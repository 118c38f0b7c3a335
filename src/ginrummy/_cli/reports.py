"""``ginrummy solve``, ``score`` and ``rules``."""

import itertools
import re
from argparse import Namespace

import ginrummy as gin
from ginrummy._base.text import listed
from ginrummy._cli.choices import find_rules, installed_rules
from ginrummy._cli.display import melds_text, show_result
from ginrummy._cli.terminal import Terminal
from ginrummy._json import Data, at, texts
from ginrummy._options.defaults import settings

_DISCARDS_SHOWN = 5


def solve(terminal: Terminal, options: Namespace) -> None:
    """Show the best melds and, of a hand that has drawn, the best discards."""
    rules, cards = find_rules(options.rules), gin.CardSet(" ".join(options.cards))
    if not cards:
        raise gin.ParseError('there are no cards. Name some, as in "7h 8h 9h Kc".')
    best = gin.arrange(cards, rules)
    throws = gin.best_discards(cards, rules) if len(cards) > rules.hand_size else ()
    leaves = {card: gin.arrange(cards - card, rules) for card in throws}
    if options.json:
        discards = [{"card": str(card)} | _as_data(left) for card, left in leaves.items()]
        terminal.write_json(_as_data(best) | {"discards": discards})
        return
    terminal.say(terminal.cards(melds_text(best)))
    if leaves:
        terminal.say("Best discards:")
    for card, left in itertools.islice(leaves.items(), _DISCARDS_SHOWN):
        terminal.say(terminal.cards(f"{card}  leaves {melds_text(left)}"), indent=2)


def score(terminal: Terminal, options: Namespace) -> None:
    """Score two hands, or two counts."""
    result = _showdown(options, find_rules(options.rules))
    if options.json:
        terminal.write_json(result)
    else:
        show_result(terminal, result, ["the knocker", "the defender"])


def rules(terminal: Terminal, options: Namespace) -> None:
    """Explain a rule set, or list the presets."""
    if names := options.rules + ([] if options.name is None else [options.name]):
        chosen = find_rules(names)
        if options.json:
            terminal.write_json(chosen)
        else:
            explain(terminal, chosen)
    elif options.json:
        terminal.write_json(dict(gin.PRESETS))
    else:
        usual = settings(gin.STANDARD)
        for name, preset in gin.PRESETS.items():
            changes = [f"{k}={v}" for k, v in settings(preset).items() if v != usual[k]]
            terminal.say(name, style="bold")
            terminal.say(listed(changes or ["the defaults"], "and"), indent=2)
        for name, paths in installed_rules().items():
            terminal.say(name, style="bold")
            terminal.say(f"installed, as {listed(paths, 'and')}", indent=2)


def explain(terminal: Terminal, rules: gin.RuleSet) -> None:
    """Say the rules in plain English."""
    for line in rules.describe().split("\n"):
        terminal.say(line)


def _showdown(options: Namespace, rules: gin.RuleSet) -> gin.HandResult:
    hands = options.knocker, options.defender
    counts = [bool(re.fullmatch(r"\s*[-+]?\d{1,9}\s*", hand)) for hand in hands]
    if any(counts):
        if not all(counts):
            raise gin.GinRummyError("give two counts, or the cards of both hands, not one of each.")
        if options.melds is not None:
            raise gin.GinRummyError("--melds needs the cards of both hands, not two counts.")
        ours, theirs = map(int, hands)
        return gin.tally(ours, theirs, rules, big_gin=options.big_gin, upcard=options.upcard)
    if options.big_gin:
        raise gin.GinRummyError("--big-gin goes with two counts. With cards, give the extra card.")
    with at("the knocker's cards"):
        knocker = gin.CardSet(options.knocker)
    with at("the defender's cards"):
        defender = gin.CardSet(options.defender)
    return gin.showdown(knocker, defender, rules, melds=options.melds, upcard=options.upcard)


def _as_data(shown: gin.Arrangement) -> Data:
    return {
        "melds": [texts(meld) for meld in shown.melds],
        "unmatched": texts(shown.unmatched),
        "deadwood": shown.deadwood,
    }
