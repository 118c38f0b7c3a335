"""How each value is written as plain data and read back. One declaration does both."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args, get_type_hints

import ginrummy as gin
from ginrummy import rummy
from ginrummy._base import checks
from ginrummy.records import _shapes
from ginrummy.records._shapes import Data, Reader, as_number, as_text, check_agrees


class Codec(NamedTuple):
    """A writer of one type of value, and its reader."""

    write: Callable[[Any], Any]
    read: Reader[Any]


def text_of(parse: Reader[Any]) -> Codec:
    """Make the codec of a value that is written as its ``str``."""
    return Codec(str, lambda data: parse(as_text(data)))


def one_of(*choices: str) -> Codec:
    """Make the codec of one of a few words."""
    return Codec(str, lambda data: checks.check_choice(data, "it", choices))


def or_null(codec: Codec) -> Codec:
    """Make the codec of a value that may be ``None``."""
    return Codec(_shapes.optional(codec.write), _shapes.optional(codec.read))


def list_of(item: Codec, length: int | None = None, make: Reader[Any] = tuple) -> Codec:
    """Make the codec of a collection, which is written as a list."""
    read = _shapes.list_of(item.read, length)
    return Codec(lambda items: list(map(item.write, items)), lambda data: make(read(data)))


def object_of(make: Callable[..., Any], /, **fields: Codec) -> Codec:
    """Make the codec of a value with these attributes, which ``make`` takes as keywords."""
    readers = {key: codec.read for key, codec in fields.items()}
    return Codec(
        lambda value: {key: codec.write(getattr(value, key)) for key, codec in fields.items()},
        lambda data: make(**_shapes.read_object(data, readers)),
    )


def _settlement(totals: object, payments: object, **fields: Any) -> gin.Settlement:
    sides = checks.check_int(len(fields["names"]), "the number of names", 2, 3)
    if len(fields["lines"]) != sides:
        raise gin.RecordError(f"lines must have a list for each of the {sides} names.")
    if fields["winner"] is not None:
        checks.check_int(fields["winner"], "winner", 0, sides - 1)
    settlement = gin.Settlement(**fields)
    check_agrees("totals", totals, settlement.totals)
    check_agrees("payments", payments, settlement.payments)
    return settlement


def _write_layoff(pair: tuple[gin.Card, gin.Meld]) -> Data:
    return {"card": CARD.write(pair[0]), "meld": MELD.write(pair[1])}


def _kinds_of(event: type) -> Codec:
    return one_of(*get_args(get_type_hints(event)["kind"]))


TEXT = Codec(str, as_text)
NUMBER = Codec(int, as_number)
FLAG = Codec(bool, lambda data: checks.check_bool(data, "it"))
SEAT = Codec(int, lambda data: checks.as_seat(data, "it"))
COUNT = Codec(int, lambda data: checks.check_int(data, "it"))
CARD = text_of(gin.Card)
CARD_SET = list_of(CARD, make=gin.CardSet)
MELD = list_of(CARD, make=lambda cards: gin.Meld(gin.CardSet(cards)))
LINES = list_of(object_of(gin.Line, label=TEXT, points=NUMBER))
ARRANGEMENT = object_of(gin.Arrangement, melds=list_of(MELD), unmatched=CARD_SET, deadwood=NUMBER)

_SCORE = {"outcome": TEXT, "winner": or_null(NUMBER), "points": NUMBER, "lines": LINES}
_LAYOFF = object_of(lambda card, meld: (card, meld), card=CARD, meld=MELD)
RUMMY_RESULT = object_of(rummy.HandResult, **_SCORE)
RESULT = object_of(
    gin.HandResult,
    **_SCORE,
    extra_boxes=or_null(NUMBER),
    knocker=or_null(NUMBER),
    deadwood=or_null(list_of(NUMBER, 2)),
    arrangements=or_null(list_of(ARRANGEMENT, 2)),
    layoffs=list_of(_LAYOFF._replace(write=_write_layoff)),
)
SETTLEMENT = object_of(
    _settlement,
    names=list_of(TEXT),
    winner=or_null(NUMBER),
    lines=list_of(LINES),
    totals=list_of(NUMBER),
    payments=list_of(object_of(gin.Payment, payer=NUMBER, payee=NUMBER, points=NUMBER)),
)

# A view is read as a dict of its fields, to which the reader adds the record's rules.
VIEW = object_of(
    dict,
    seat=SEAT,
    turn=or_null(SEAT),
    phase=one_of(*gin.Phase),
    legal_actions=list_of(text_of(gin.parse_action)),
    hand=CARD_SET,
    discards=list_of(CARD),
    stock_size=NUMBER,
    opponent_size=NUMBER,
    opponent_known=CARD_SET,
    unseen=CARD_SET,
    dealer=SEAT,
    upcard=or_null(CARD),
    knock_limit=NUMBER,
    scores=list_of(COUNT, 2),
    knocker=or_null(SEAT),
    shown=list_of(or_null(ARRANGEMENT), 2),
    result=or_null(RESULT),
    history=list_of(object_of(gin.Event, seat=SEAT, kind=_kinds_of(gin.Event), card=or_null(CARD))),
)
_RUMMY_EVENT = object_of(
    rummy.Event, seat=NUMBER, kind=_kinds_of(rummy.Event), card=or_null(CARD), meld=or_null(MELD)
)
RUMMY_VIEW = object_of(
    dict,
    seat=NUMBER,
    turn=or_null(NUMBER),
    phase=one_of(*rummy.Phase),
    legal_actions=list_of(text_of(rummy.parse_action)),
    hand=CARD_SET,
    melds=list_of(MELD),
    discards=list_of(CARD),
    stock_size=NUMBER,
    stock_turned=FLAG,
    hand_sizes=list_of(NUMBER),
    known=list_of(CARD_SET),
    unseen=CARD_SET,
    dealer=NUMBER,
    upcard=CARD,
    scores=list_of(NUMBER),
    result=or_null(RUMMY_RESULT),
    history=list_of(_RUMMY_EVENT),
)
