"""``ginrummy replay``."""

import itertools
from argparse import Namespace
from collections.abc import Sequence

import attrs

import ginrummy as gin
from ginrummy import records
from ginrummy._base.text import counted
from ginrummy._cli.display import cards_text, fitted_pad, melds_text, show_result, turn_text
from ginrummy._cli.saving import is_cowboy
from ginrummy._cli.terminal import Terminal
from ginrummy.records import _files
from ginrummy.records._kinds import from_dict, to_dict
from ginrummy.records._shapes import Data, at, texts


@attrs.frozen
class _Hand:
    names: Sequence[str]
    state: gin.HandState | None
    result: gin.HandResult | None


def replay(terminal: Terminal, options: Namespace) -> None:
    """Retell a hand or a game. A sitting's hands in play are kept from their players."""
    played, in_play = _read(options.file)
    if isinstance(played, gin.HandState):
        result = gin.score(played) if played.is_over else None
        game, hands = None, [_Hand(("Seat 0", "Seat 1"), played, result)]
    else:
        game = played
        hands = [
            _Hand([game.names[player] for player in hand.table.players], hand.state, hand.result)
            for hand in game.hands
        ]
    settlement = gin.settle(game) if game is not None and game.is_over else None
    if options.json:
        terminal.write_json(
            {
                "hands": [_as_data(hand) for hand in hands],
                "in_play": in_play,
                "scores": game and game.scores,
                "settlement": settlement and to_dict(settlement),
            }
        )
        return
    for number, hand in enumerate(hands, 1):
        terminal.heading(f"Hand {number}")
        _retell(terminal, hand)
    if game is not None:
        terminal.heading("Score")
        terminal.write(fitted_pad(terminal, game) + (f"\n\n{settlement}" if settlement else ""))
    if in_play:
        terminal.say(f"Not shown: {counted(in_play, 'hand')} still in play.")


def _read(name: str) -> tuple[gin.HandState | gin.GameState, int]:
    """Find the hand or game, and count the game's hands in play."""
    path = _files.as_path(name)
    with at(name):
        data = _files.parse_json(_files.read_bytes(path))
        if is_cowboy(data):
            raise gin.RecordError('Cowboy Gin keeps no old hands. Resume it with "play --cowboy".')
        played, in_play = from_dict(data), 0
        if isinstance(played, records.Sitting):
            played, in_play = played.game, len(played.hands)
        if not isinstance(played, gin.HandState | gin.GameState):
            held = f"a {data['kind']}" if data["game"] == "gin" else "Basic Rummy"
            raise gin.RecordError(f"it holds {held}, not a hand or game of Gin Rummy.")
    return played, in_play


def _events(state: gin.HandState) -> list[gin.Event]:
    """Take each action as its own mover saw it, so that no card is hidden."""
    histories = gin.view(state, 0).history, gin.view(state, 1).history
    return [both[both[0].seat] for both in zip(*histories, strict=True)]


def _retell(terminal: Terminal, hand: _Hand) -> None:
    if hand.state is not None:
        deal = next(records.replay(hand.state))
        for seat, cards in enumerate(deal.hands):
            shown = melds_text(terminal, gin.arrange(cards, deal.rules))
            terminal.say(f"Dealt to {hand.names[seat]}: ", shown)
        if deal.upcard:
            terminal.say("Upcard: ", cards_text(terminal, [deal.upcard]))
        moves = [event for event in _events(hand.state) if event.kind != "layoff"]
        for seat, turn in itertools.groupby(moves, lambda event: event.seat):
            terminal.say(f"{hand.names[seat]} ", turn_text(terminal, turn), ".", indent=2)
    if hand.result is None:
        terminal.say("The hand is not over.")
    else:
        show_result(terminal, hand.result, hand.names)


def _as_data(hand: _Hand) -> Data:
    data: Data = {"names": hand.names, "dealt": None, "upcard": None, "moves": None}
    if state := hand.state:
        data["dealt"] = [texts(cards) for cards in next(records.replay(state)).hands]
        data["upcard"] = state.upcard and str(state.upcard)
        data["moves"] = [
            {"seat": event.seat, "action": str(action), "card": event.card and str(event.card)}
            for event, action in zip(_events(state), state.history, strict=True)
        ]
    return data | {"result": hand.result and to_dict(hand.result)}
