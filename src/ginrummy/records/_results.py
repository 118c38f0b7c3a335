"""Records of what is already scored: a hand's result, and a game's settlement."""

import attrs

from ginrummy._base import checks
from ginrummy._base.errors import RecordError
from ginrummy._game.settlement import Settlement
from ginrummy._melds.meld import Arrangement, Meld
from ginrummy._rules.result import HandResult, Line
from ginrummy.records._shapes import (
    Data,
    Reader,
    as_card,
    as_card_set,
    as_number,
    as_text,
    check_agrees,
    list_of,
    optional,
    read_object,
    texts,
)


def write_lines(lines: tuple[Line, ...]) -> list[Data]:
    return [{"label": line.label, "points": line.points} for line in lines]


def read_lines(data: object) -> tuple[Line, ...]:
    readers = {"label": as_text, "points": as_number}
    return list_of(lambda item: Line(**read_object(item, readers)))(data)


def write_score(outcome: str, winner: int | None, points: int, lines: tuple[Line, ...]) -> Data:
    """Write what the results of both games have."""
    return {
        "outcome": str(outcome),
        "winner": winner,
        "points": points,
        "lines": write_lines(lines),
    }


SCORE_READERS: dict[str, Reader[object]] = {
    "outcome": as_text,
    "winner": optional(as_number),
    "points": as_number,
    "lines": read_lines,
}


def write_result(result: HandResult) -> Data:
    shown = result.arrangements
    return write_score(result.outcome, result.winner, result.points, result.lines) | {
        "extra_boxes": result.extra_boxes,
        "knocker": result.knocker,
        "deadwood": optional(list)(result.deadwood),
        "arrangements": shown and [write_arrangement(one) for one in shown],
        "layoffs": [{"card": str(card), "meld": texts(meld)} for card, meld in result.layoffs],
    }


def read_result(data: object) -> HandResult:
    readers = SCORE_READERS | {
        "extra_boxes": optional(as_number),
        "knocker": optional(as_number),
        "deadwood": optional(list_of(as_number, 2)),
        "arrangements": optional(list_of(read_arrangement, 2)),
        "layoffs": list_of(_read_layoff),
    }
    return HandResult(**read_object(data, readers))


def write_settlement(settlement: Settlement) -> Data:
    return {
        "names": list(settlement.names),
        "winner": settlement.winner,
        "lines": [write_lines(lines) for lines in settlement.lines],
        "totals": list(settlement.totals),
        "payments": [attrs.asdict(payment) for payment in settlement.payments],
    }


def read_settlement(data: object) -> Settlement:
    payment = dict.fromkeys(("payer", "payee", "points"), as_number)
    readers = {
        "names": list_of(as_text),
        "winner": optional(as_number),
        "lines": list_of(read_lines),
        "totals": list_of(as_number),
        "payments": list_of(lambda item: read_object(item, payment)),
    }
    found = read_object(data, readers)
    sides = checks.check_int(len(found["names"]), "the number of names", 2, 3)
    if len(found["lines"]) != sides:
        raise RecordError(f"lines must have a list for each of the {sides} names.")
    if found["winner"] is not None:
        checks.check_int(found["winner"], "winner", 0, sides - 1)
    settlement = Settlement(found["names"], found["winner"], found["lines"])
    written = write_settlement(settlement)
    for key in ("totals", "payments"):
        check_agrees(key, list(found[key]), written[key])
    return settlement


def write_arrangement(shown: Arrangement) -> Data:
    return {
        "melds": [texts(meld) for meld in shown.melds],
        "unmatched": texts(shown.unmatched),
        "deadwood": shown.deadwood,
    }


def read_arrangement(data: object) -> Arrangement:
    readers = {"melds": list_of(read_meld), "unmatched": as_card_set, "deadwood": as_number}
    return Arrangement(**read_object(data, readers))


def read_meld(data: object) -> Meld:
    return Meld(as_card_set(data))


def _read_layoff(data: object) -> tuple[object, ...]:
    return tuple(read_object(data, {"card": as_card, "meld": read_meld}).values())
