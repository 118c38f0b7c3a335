"""Shows cards, a seat's view, a showdown and a game's score."""

import itertools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

import attrs
from rich.cells import cell_len, set_cell_size
from rich.text import Text

import ginrummy as gin
from ginrummy._base.pad import pad_cells
from ginrummy._base.text import columns, listed, verdict
from ginrummy._cli.terminal import Terminal
from ginrummy._json import texts

if TYPE_CHECKING:
    from ginrummy import rummy

_VERBS = {
    "pass": "passed",
    "draw_stock": "drew",
    "draw_discard": "took",
    "discard": "threw",
    "knock": "knocked",
    "big_gin": "declared big gin",
    "meld": "melded",
    "layoff": "laid off",
    "reshuffle": "shuffled the discards into a new stock",
}

Event: TypeAlias = "gin.Event | rummy.Event"


def melds_text(shown: gin.Arrangement) -> str:
    """Put a hand on one line, with its deadwood by rank."""
    parts = [f"[{meld}]" for meld in shown.melds] + texts(_deadwood_cards(shown))
    return " ".join([*parts, f"(deadwood {shown.deadwood})"])


def turns(events: Iterable[Event]) -> list[list[Event]]:
    """Group events into turns. Gin's lay-off is left out, since the showdown shows it."""
    moves = (x for x in events if x.kind != "layoff" or not isinstance(x, gin.Event))
    return [list(turn) for _, turn in itertools.groupby(moves, lambda event: event.seat)]


def turn_text(events: Iterable[Event]) -> str:
    """Say what one player did: ``took 7h and threw Ks``."""
    phrases = []
    for event in events:
        words = [_VERBS[event.kind]]
        if event.card is not None:
            words.append(f"with {event.card}" if event.kind == "knock" else str(event.card))
        if not isinstance(event, gin.Event) and event.meld:
            words.append(f"on [{event.meld}]" if event.card else f"[{event.meld}]")
        phrases.append(" ".join(words) + (" from the stock" if event.kind == "draw_stock" else ""))
    return listed(phrases, "and")


def show_view(terminal: Terminal, view: gin.PlayerView, opponent: str) -> None:
    """Show the piles, what is known of the opponent's cards, and the hand in melds."""
    facts = f"Stock {view.stock_size}, knock limit {view.knock_limit}"
    multiplier = view.rules.multiplier_for(view.limit_card)
    if view.limit_card and (multiplier != 1 or view.knock_limit != view.rules.knock_limit):
        is_cut = view.rules.limit_from == "second_pack"
        facts += f", {'limit card' if is_cut else 'first upcard'} {view.limit_card}"
    if multiplier != 1:
        facts += f", points x{multiplier}"
    terminal.say(terminal.cards(facts))
    show_pile(terminal, view)
    if view.opponent_known:
        terminal.say(f"Taken by {opponent}: ", terminal.cards(str(view.opponent_known)))
    if knocker := view.shown[1 - view.seat]:
        terminal.say(f"{opponent}: ", terminal.cards(melds_text(knocker)))
    last = view.history[-1] if view.history else None
    drawn = last.card if last and last.seat == view.seat else None
    shown = view.arrangement
    lines = _draw_hand(terminal, shown, drawn)
    if max(line.cell_len for line in lines) > terminal.width:
        lines = [terminal.cards(melds_text(shown))]
    for line in lines:
        terminal.say(line)


def show_pile(terminal: Terminal, view: gin.PlayerView) -> None:
    """Show the discard pile, with its top card in brackets."""
    pile = texts(view.discards[:-1]) + [f"[{card}]" for card in view.discards[-1:]]
    terminal.say(terminal.cards(f"Discards: {' '.join(pile) or 'none'}"))


def show_result(
    terminal: Terminal, result: "gin.HandResult | rummy.HandResult", names: Sequence[str]
) -> None:
    """Show who won, the cards that were shown, and each line of the sum."""
    winner = None if result.winner is None else names[result.winner]
    boxes = result.extra_boxes if isinstance(result, gin.HandResult) else 0
    terminal.say(f"{verdict(result.outcome, winner, result.points, boxes)}.", style="bold")
    if isinstance(result, gin.HandResult) and result.arrangements:
        for seat in (1, 0) if result.knocker == 1 else (0, 1):
            shown = terminal.cards(melds_text(result.arrangements[seat]))
            terminal.say(f"{names[seat]}: ", shown, indent=2)
        for meld in dict.fromkeys(meld for _, meld in result.layoffs):
            laid = " ".join(str(card) for card, on in result.layoffs if on == meld)
            terminal.say(terminal.cards(f"laid off: {laid} on [{meld}]"), indent=2)
    if result.lines:
        terminal.write(columns([(f"  {x.label}", str(x.points)) for x in result.lines], "<>"))


def short_side_names(game: gin.GameState) -> list[str]:
    """Name each side. A team of three or more goes by its first player: ``Ann & co``."""
    return [
        name if len(players) < 3 else f"{game.names[players[0]]} & co"
        for name, players in zip(game.side_names, game.sides, strict=True)
    ]


def fitted_pad(terminal: Terminal, game: gin.GameState) -> str:
    """Lay the score pad out. If it is too wide, keep only the running totals, under short names."""
    if max(map(cell_len, str(game).split("\n"))) <= terminal.width:
        return str(game)
    totals = len(game.sheets) * len(game.scores)
    rows = [[row[0], *row[-totals:]] for row in pad_cells(game)]
    room = max(3, (terminal.width - len("Score")) // totals - len("   #1"))
    names = zip(game.side_names, short_side_names(game), strict=True)
    for column, (name, short) in zip(range(1, totals + 1), itertools.cycle(names)):
        rows[0][column] = rows[0][column].replace(name, set_cell_size(short, room).rstrip(" &"), 1)
    return columns(rows, "<".ljust(len(rows[0]), ">"))


def show_settlement(terminal: Terminal, game: gin.GameState) -> None:
    """Show the totals and payments and, with more than two players, what each comes away with."""
    settlement = gin.settle(game)
    terminal.write(f"\n{attrs.evolve(settlement, names=tuple(short_side_names(game)))}")
    if len(game.names) > 2 and settlement.balances:
        balances = (f"{points:+}" if points else "0" for points in settlement.balances)
        rows = [("Player", "Balance"), *zip(game.names, balances, strict=True)]
        terminal.write(f"\n{columns(rows, '<>')}")


def _deadwood_cards(shown: gin.Arrangement) -> list[gin.Card]:
    return sorted(shown.unmatched, key=lambda card: card.index % 13)


def _draw_hand(terminal: Terminal, shown: gin.Arrangement, drawn: gin.Card | None) -> list[Text]:
    """Draw each card in a frame, with a caption under each group."""
    groups = [(list(meld), "run" if meld.is_run else "set") for meld in shown.melds]
    groups.append((_deadwood_cards(shown), f"deadwood {shown.deadwood}"))
    top, side, bottom = ("+--+", "|", "+--+") if terminal.is_ascii else ("╭──╮", "│", "╰──╯")
    lines = [Text() for _ in range(5)]
    for cards, caption in groups:
        for card in cards:
            face = terminal.cards(str(card))
            frame = "bold yellow" if card == drawn else "dim"
            lines[0].append(top, frame)
            lines[1].append(side, frame).append(face[:-1]).append(side.rjust(4 - len(face)), frame)
            lines[2].append(f"{side} ", frame).append(face[-1:]).append(side, frame)
            lines[3].append(bottom, frame)
        lines[4].append(f" {caption}")
        width = max(map(len, lines)) + 2
        for line in lines:
            line.pad_right(width - len(line))
    for line in lines:
        line.rstrip()
    return lines
