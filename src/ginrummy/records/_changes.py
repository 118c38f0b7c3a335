"""Holds a record's scores and seats to the rules, so that a change in those is noticed."""

from typing import Any

import ginrummy as gin
from ginrummy import RecordError
from ginrummy._base.text import brief
from ginrummy._json import Data, read_key
from ginrummy.records._codecs import NUMBER, Codec, list_of, or_null
from ginrummy.records._fields import MOST_SIDES

UNKNOWN: Any = object()
"""Stands where an older format stored nothing, so that there is nothing to compare."""

STANDING = or_null(list_of(NUMBER))
WAY_OUT = "It opens only under rules that seat and deal it as it was played."


def check_score(data: Data, codec: Codec, found: Data | None, *, rescore: bool) -> None:
    """Refuse a hand whose outcome, winner, points or extra boxes are not the stored ones."""
    if data["score"] is UNKNOWN:
        return
    stored = None if data["score"] is None else read_key(data, "score", codec.read)
    if stored != found and not rescore:
        raise changed_score(stored, found)


def changed_score(stored: Data | None, found: Data | None) -> RecordError:
    """Make the error for a hand that now has another score."""
    details = {f"stored_{key}": value for key, value in (stored or {}).items()} | (found or {})
    return changed("the score", _score_text(stored), _score_text(found), details)


def check_standing(data: Data, key: str, found: Any, *, rescore: bool) -> None:
    """Refuse a game whose scores or totals are not the stored ones."""
    if data[key] is UNKNOWN:
        return
    if (stored := read_key(data, key, STANDING.read)) != found and not rescore:
        details = {f"stored_{key}": stored, key: found}
        raise changed(f"the game's {key}", _standing_text(stored), _standing_text(found), details)


def check_seats(game: gin.GameState, stored: gin.Table, *, has_cards: bool, rescore: bool) -> None:
    """Refuse a hand that would have other players, or whose cards would have another dealer."""
    found = next((table for table in game.tables if table.number == stored.number), None)
    if found is None or found == stored:  # The engine refuses a table that does not wait.
        return
    was, now = _table_text(game, stored), _table_text(game, found)
    if has_cards or found.players != stored.players:
        raise RecordError(f"the record has {was}, but these rules give {now}. {WAY_OUT}")
    if not rescore:
        raise changed("the dealer", was, now, {})


def changed(what: str, stored: str, found: str, details: Data) -> RecordError:
    """Make the error for a change that ``rescore=True`` accepts."""
    return RecordError(
        f"{what} changed: the record has {stored}, but these rules give {found}. "
        "Pass rescore=True to accept that.",
        argument="rescore",
        **details,
    )


def _score_text(score: Data | None) -> str:
    if score is None:
        return "a hand that is not over"
    winner = "nobody" if score["winner"] is None else f"seat {score['winner']}"
    boxes = f", extra boxes: {score['extra_boxes']}" if score.get("extra_boxes") else ""
    return f"{score['points']} points for {winner} ({score['outcome']}{boxes})"


def _standing_text(points: tuple[int, ...] | None) -> str:
    if points is None:
        return "a game that is not over"
    return " to ".join(map(str, points)) if 0 < len(points) <= MOST_SIDES else brief(points)


def _table_text(game: gin.GameState, table: gin.Table) -> str:
    names = {p: brief(name) for p, name in enumerate(game.names) if game.names.count(name) == 1}
    first, second = (names.get(player, f"player {player}") for player in table.players)
    return f"{first} against {second}, with {second if table.dealer else first} moving second"
