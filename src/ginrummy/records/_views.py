"""Makes the views of Gin from their stored fields, and refuses those that can't be true.

A seat's view is proved by playing out a hand that gives it. The other two show too little for
that, so each is only checked to agree with itself.
"""

import random
from typing import Any

import attrs

import ginrummy as gin
from ginrummy import GinRummyError, RecordError
from ginrummy._base import checks
from ginrummy._json import Data, at, check_agrees
from ginrummy.records._changes import changed_score
from ginrummy.records._fields import SCORE


def make_view(rules: gin.RuleSet, fields: Data, *, rescore: bool) -> gin.PlayerView:
    """Make a seat's view, and check that some legal hand gives it."""
    opponent_size = fields.pop("opponent_size")
    seen = gin.PlayerView(rules=rules, **fields)
    try:
        gin.check_view(seen)
    except GinRummyError as error:
        if error.details.get("name") != "result" or seen.result is None or seen.turn is not None:
            raise
        result = gin.score(gin.sample_state(seen, random.Random(0)))
        if not rescore:
            stored, found = SCORE.write(seen.result), SCORE.write(result)
            raise (error if stored == found else changed_score(stored, found)) from None
        seen = attrs.evolve(seen, result=result)
        gin.check_view(seen)
    check_agrees("opponent_size", opponent_size, seen.opponent_size)
    return seen


def make_public_view(rules: gin.RuleSet, fields: Data) -> gin.PublicView:
    """Make a public view, and check that it accounts for each card once."""
    seen = gin.PublicView(rules=rules, **fields)
    if rules.limit_from == "upcard":
        check_agrees("limit_card", seen.limit_card, seen.upcard)
    face_down = sum(event.kind == "knock" for event in seen.history)
    stock_size = 52 - sum(seen.hand_sizes) - len(seen.discards) - face_down
    check_agrees("stock_size", seen.stock_size, stock_size)
    held = [k | (s.cards if s else ()) for k, s in zip(seen.known, seen.shown, strict=True)]
    with at("known, shown and discards"):
        gin.parse_cards([*held[0], *held[1], *seen.discards])  # This refuses a repeated card.
    if any(len(cards) > size for cards, size in zip(held, seen.hand_sizes, strict=True)):
        raise RecordError("known and shown have more cards than hand_sizes allows.")
    if not (seen.phase == "over") == (seen.turn is None) == (seen.result is not None):
        raise RecordError("phase, turn and result disagree on whether the hand is over.")
    return seen


def make_game_view(rules: gin.RuleSet, fields: Data, *, rescore: bool) -> gin.GameView:
    """Make a game's view. The views inside it share its rules."""
    with at("hand"):
        fields["hand"] = fields["hand"] and make_view(rules, fields["hand"], rescore=rescore)
    for key in ("tables", "last_round"):
        with at(key):
            fields[key] = tuple((t, v and make_public_view(rules, v)) for t, v in fields[key])
    seen = gin.GameView(rules=rules, **fields)
    _check_players(seen)
    _check_tables(seen)
    return seen


def _check_players(seen: gin.GameView) -> None:
    players = range(seen.rules.players)
    checks.as_names(seen.names, len(players))
    if sorted(player for side in seen.sides for player in side) != list(players):
        raise RecordError(f"sides must have each of the {len(players)} players once.")
    named = [seen.player, *(p for table, _ in seen.tables + seen.last_round for p in table.players)]
    named += [seen.dealer, seen.resigned]
    named += [player for row in seen.pad for player in (row.winner, *row.players)]
    for player in named:
        checks.check_int(player or 0, "a player", 0, players[-1])
    if seen.resigned is not None and seen.settlement is None:
        raise RecordError("a player has resigned, but there is no settlement.")
    side = next((n for n, side in enumerate(seen.sides) if seen.player in side), None)
    check_agrees("side", seen.side, side)
    by_side: list[Any] = [seen.scores, *(scores for row in seen.pad for scores in row.scores)]
    for items in [*by_side, seen.settlement.totals] if seen.settlement else by_side:
        checks.check_sequence(items, "the scores of the sides", len(seen.sides))


def _check_tables(seen: gin.GameView) -> None:
    played = [(table.players, public) for table, public in seen.tables if public]
    to_move = [players[public.turn] for players, public in played if public.turn is not None]
    check_agrees("to_move", sorted(seen.to_move), sorted(to_move))
    own = [(p.index(seen.player), v.discards) for p, v in played if seen.player in p]
    if own != ([(seen.hand.seat, seen.hand.discards)] if seen.hand else []):
        raise RecordError("hand is not the view from this player's seat at one of the tables.")
