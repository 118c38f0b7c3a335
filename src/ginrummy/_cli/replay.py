"""``ginrummy replay``."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any, TypeAlias

import attrs

import ginrummy as gin
from ginrummy import records, rummy
from ginrummy._base.text import counted
from ginrummy._cli import display
from ginrummy._cli.saving import read_played
from ginrummy._cli.terminal import Terminal
from ginrummy._json import Data, texts

Hand: TypeAlias = gin.HandState | rummy.HandState
Game: TypeAlias = gin.GameState | rummy.GameState


@attrs.frozen
class _NamedHand:
    names: Sequence[str]
    state: Hand | None
    result: gin.HandResult | rummy.HandResult | None


def replay(terminal: Terminal, options: Namespace) -> None:
    """Retell a hand or a game. A sitting's hands in play are kept from their players."""
    played, in_play = read_played(options)
    if not isinstance(played, Hand | Game):
        kind = records.to_dict(played)["kind"]
        raise gin.RecordError(f"{options.file}: it holds a {kind}, not a hand or a game.")
    game = played if isinstance(played, Game) else None
    if options.csv:
        if game is None or options.json:
            raise gin.GinRummyError("--csv needs a game, not a single hand, and excludes --json.")
        terminal.write_file(records.to_csv(game))
        return
    hands, abandoned, resigned = _named_hands(played), [], None
    if isinstance(game, gin.GameState):
        abandoned = [_at_table(game, table, hand) for table, hand in game.abandoned]
        resigned = game.resigned
    if options.json:
        settlement = gin.settle(game) if isinstance(game, gin.GameState) and game.is_over else None
        early_end = {"abandoned": [_as_data(hand) for hand in abandoned], "resigned": resigned}
        terminal.write_json(
            {
                "hands": [_as_data(hand) for hand in hands],
                "in_play": in_play,
                "scores": game and game.scores,
                "settlement": settlement,
            }
            | (early_end if abandoned else {})
        )
        return
    for number, hand in enumerate(hands, 1):
        terminal.heading(f"Hand {number}")
        _retell(terminal, hand)
    for number, hand in enumerate(abandoned, len(hands) + 1):
        if resigned is None and hand.state and not hand.state.history:
            continue  # Nobody may have seen that deal, as at a table with real cards.
        terminal.heading(f"Hand {number}, abandoned")
        _retell(terminal, hand)
        terminal.say("It scores nothing.")
    if game is not None:
        terminal.heading("Score")
        pad = display.fitted_pad(terminal, game) if isinstance(game, gin.GameState) else str(game)
        terminal.write(pad)
        if resigned is not None and pad != str(game):  # A narrow pad has only the totals.
            terminal.say(f"{game.names[resigned]} resigned.")
    if isinstance(game, gin.GameState) and game.is_over:
        display.show_settlement(terminal, game)
    if isinstance(game, rummy.GameState) and game.winner is not None:
        terminal.say(f"Winner: {game.names[game.winner]}.")
    if in_play:
        terminal.say(f"Not shown: {counted(in_play, 'hand')} still in play.")


def _named_hands(played: Hand | Game) -> list[_NamedHand]:
    if isinstance(played, gin.GameState):
        return [_at_table(played, hand.table, hand.state or hand.result) for hand in played.hands]
    if isinstance(played, rummy.GameState):
        return [_NamedHand(played.names, hand.state, hand.result) for hand in played.hands]
    names = [f"Seat {seat}" for seat in range(len(played.hands))]
    if not played.is_over:
        return [_NamedHand(names, played, None)]
    result = gin.score(played) if isinstance(played, gin.HandState) else rummy.score(played)
    return [_NamedHand(names, played, result)]


def _at_table(
    game: gin.GameState, table: gin.Table, hand: gin.HandState | gin.HandResult
) -> _NamedHand:
    names = [game.names[player] for player in table.players]
    if isinstance(hand, gin.HandResult):
        return _NamedHand(names, None, hand)
    return _NamedHand(names, hand, hand.result)


def _events(state: Hand) -> Sequence[gin.Event | rummy.Event]:
    """List each action as its own mover saw it, so that no card is hidden."""
    if isinstance(state, rummy.HandState):
        return state.events
    histories = gin.view(state, 0).history, gin.view(state, 1).history
    return [both[both[0].seat] for both in zip(*histories, strict=True)]


def _dealt(state: Any) -> Sequence[gin.CardSet]:
    deal: Hand = next(records.replay(state))
    return deal.hands


def _cut(state: Hand) -> gin.Card | None:
    """Return the limit card, if it came from a second pack."""
    if isinstance(state, gin.HandState) and state.rules.limit_from != "upcard":
        return state.limit_card
    return None


def _retell(terminal: Terminal, hand: _NamedHand) -> None:
    if state := hand.state:
        for seat, cards in enumerate(_dealt(state)):
            name, shown = hand.names[seat], str(cards)
            if isinstance(state, gin.HandState):
                shown = display.melds_text(gin.arrange(cards, state.rules))
            elif name != f"Seat {seat}":  # The lines of Basic Rummy's result speak of seats.
                name += f" (seat {seat})"
            terminal.say(f"Dealt to {name}: ", terminal.cards(shown))
        for label, card in ("Upcard", state.upcard), ("Limit card", _cut(state)):
            if card:
                terminal.say(terminal.cards(f"{label}: {card}"))
        _retell_moves(terminal, _events(state), hand.names)
    if hand.result is None:
        terminal.say("The hand is not over.")
    else:
        display.show_result(terminal, hand.result, hand.names)


def _retell_moves(
    terminal: Terminal, events: Sequence[gin.Event | rummy.Event], names: Sequence[str]
) -> None:
    """Give each turn a line, with the numbers that its moves have in a review."""
    told = 0
    for turn in display.turns(events):
        first, told = told + 1, told + sum(event.kind != "reshuffle" for event in turn)
        numbers = f"{first}-{told}" if first < told else str(first)
        done = terminal.cards(f"{display.turn_text(turn)}.")
        terminal.say(f"{numbers}. {names[turn[0].seat]} ", done, indent=2)
    if events and events[-1] == gin.Event(events[-1].seat, "layoff"):  # The showdown has the cards.
        terminal.say(f"{told + 1}. {names[events[-1].seat]} answered the knock.", indent=2)


def _as_data(hand: _NamedHand) -> Data:
    data: Data = {"names": hand.names, "dealt": None, "upcard": None, "moves": None}
    if state := hand.state:
        data["dealt"] = [texts(cards) for cards in _dealt(state)]
        data["upcard"] = state.upcard and str(state.upcard)
        if cut := _cut(state):
            data["limit_card"] = str(cut)
        moves = [event for event in _events(state) if event.kind != "reshuffle"]
        data["moves"] = [
            {"seat": event.seat, "action": str(action), "card": event.card and str(event.card)}
            for event, action in zip(moves, state.history, strict=True)
        ]
    return data | {"result": hand.result}
