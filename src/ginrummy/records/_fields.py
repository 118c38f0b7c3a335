"""The keys of each value that is stored field by field: cards, results, settlements, views."""

from typing import Any, get_args, get_type_hints

import ginrummy as gin
from ginrummy import rummy
from ginrummy._base import checks
from ginrummy._base.quick import copier
from ginrummy._json import Data, check_agrees
from ginrummy.records._codecs import (
    COUNT,
    FLAG,
    NUMBER,
    SEAT,
    TEXT,
    list_of,
    object_of,
    one_of,
    or_null,
    pair_of,
    text_of,
)

MOST_SIDES = 12

CARD_TEXT = "[A2-9TJQK][cdhs]"
_CARDS_TEXT = f"{CARD_TEXT}( {CARD_TEXT})*"
_MELDS_TEXT = f"( melds (none|{_CARDS_TEXT}( / {_CARDS_TEXT})*))?"
ACTION_TEXTS = {
    gin.Pass: "pass",
    gin.Draw: "draw (stock|discard)",
    gin.Discard: f"discard {CARD_TEXT}",
    gin.Knock: f"knock {CARD_TEXT}{_MELDS_TEXT}",
    gin.BigGin: f"big gin{_MELDS_TEXT}",
    gin.Layoff: f"layoff( none| {_CARDS_TEXT})?{_MELDS_TEXT}",
    rummy.PutDown: f"meld {_CARDS_TEXT}",
    rummy.Layoff: f"layoff {CARD_TEXT}( on {_CARDS_TEXT})?",
}
ACTION, RUMMY_ACTION = (
    text_of(
        game.parse_action,
        f"({'|'.join(map(ACTION_TEXTS.__getitem__, get_args(game.Action)))})",
        [gin.Draw("stock"), gin.Draw("discard"), *map(gin.Discard, gin.DECK)],
    )
    for game in (gin, rummy)
)

_NAMES = str(gin.DECK).split()
CARD = text_of(gin.Card, CARD_TEXT, gin.DECK)
PILE = text_of(lambda text: gin.parse_cards(text.split()), f"({_CARDS_TEXT})?")._replace(
    write=lambda cards: " ".join([_NAMES[card.index] for card in cards])
)
CARD_SET = list_of(CARD, make=gin.CardSet)._replace(write=lambda cards: str(cards).split())
MELD = list_of(CARD, make=lambda cards: gin.Meld(gin.CardSet(cards)))
ARRANGEMENT = object_of(gin.Arrangement, melds=list_of(MELD), unmatched=CARD_SET, deadwood=COUNT)

SEEN = ("knocker", "deadwood", "arrangements", "layoffs")
"""The parts of a result that lay on the table."""

_result_with, rummy_result_with = copier(gin.HandResult), copier(rummy.HandResult)


def stored_result(**fields: Any) -> gin.HandResult:
    """Make a result whose outcome need not fit the table, as a house rule's need not."""
    seen = {key: fields.pop(key) for key in SEEN}
    return _result_with(gin.HandResult(**fields), **seen)


def _stored_rummy_result(lines: tuple[gin.Line, ...], **fields: Any) -> rummy.HandResult:
    """Make a result whose lines must add up, but may say anything."""
    result = rummy.HandResult(**fields)
    lines = lines or result.lines
    check_agrees("points", result.points, sum(line.points for line in lines))
    return rummy_result_with(result, lines=lines)


LINE = object_of(gin.Line, ["code"], label=TEXT, points=NUMBER, code=or_null(TEXT))
_SCORE = {"outcome": one_of(gin.Outcome), "winner": or_null(SEAT), "points": COUNT}
SCORE = object_of(dict, **_SCORE, extra_boxes=or_null(COUNT))
RESULT = object_of(
    stored_result,
    **_SCORE,
    lines=list_of(LINE),
    extra_boxes=or_null(COUNT),
    knocker=or_null(SEAT),
    deadwood=or_null(list_of(COUNT, 2)),
    arrangements=or_null(list_of(ARRANGEMENT, 2)),
    layoffs=list_of(pair_of(card=CARD, meld=MELD)),
)
_RUMMY_SCORE = {"outcome": one_of(rummy.Outcome), "winner": or_null(COUNT), "points": COUNT}
RUMMY_SCORE = object_of(dict, **_RUMMY_SCORE)
RUMMY_RESULT = object_of(_stored_rummy_result, **_RUMMY_SCORE, lines=list_of(LINE))


def _settlement(totals: object, **fields: Any) -> gin.Settlement:
    sides = checks.check_int(len(fields["names"]), "the number of names", 2, MOST_SIDES)
    if len(fields["lines"]) != sides:
        raise gin.RecordError(f"lines must have a list for each of the {sides} names.")
    if fields["winner"] is not None:
        checks.check_int(fields["winner"], "winner", 0, sides - 1)
    settlement = gin.Settlement(**fields)
    check_agrees("totals", totals, settlement.totals)
    for payment in settlement.payments:
        checks.check_int(max(payment.payer, payment.payee), "a side in payments", 0, sides - 1)
    balances = settlement.balances
    if balances is not None and (len(balances) < sides or sum(balances) != 0):
        raise gin.RecordError("balances must have a number for each player, and add up to 0.")
    return settlement


PAYMENT = object_of(gin.Payment, payer=COUNT, payee=COUNT, points=NUMBER)
SETTLEMENT = object_of(
    _settlement,
    names=list_of(TEXT),
    winner=or_null(COUNT),
    lines=list_of(list_of(LINE)),
    totals=list_of(NUMBER),
    payments=list_of(PAYMENT),
    balances=or_null(list_of(NUMBER)),
)
TABLE = object_of(gin.Table, number=COUNT, players=list_of(COUNT, 2), dealer=SEAT)
PAD_ROW = object_of(
    gin.PadRow,
    round=COUNT,
    players=list_of(COUNT, 2),
    winner=or_null(COUNT),
    outcome=one_of(gin.Outcome),
    points=COUNT,
    extra_boxes=COUNT,
    scores=list_of(list_of(NUMBER)),
)


def _write_event(event: gin.Event) -> Data:
    """Write what ``object_of`` would, but faster: events are most of a view."""
    card = event.card
    return {"seat": event.seat, "kind": event.kind, "card": card and _NAMES[card.index]}


EVENT = object_of(
    gin.Event,
    seat=SEAT,
    kind=one_of(get_args(get_type_hints(gin.Event)["kind"])),
    card=or_null(CARD),
)._replace(write=_write_event)
RUMMY_EVENT = object_of(
    rummy.Event,
    seat=COUNT,
    kind=one_of(get_args(get_type_hints(rummy.Event)["kind"])),
    card=or_null(CARD),
    meld=or_null(MELD),
)

# A view is read as a dict of its fields, to which the record's reader adds the rules.
_ON_THE_TABLE = {
    "discards": list_of(CARD),
    "stock_size": COUNT,
    "dealer": SEAT,
    "upcard": or_null(CARD),
    "limit_card": or_null(CARD),
    "knock_limit": COUNT,
    "scores": list_of(COUNT, 2),
    "knocker": or_null(SEAT),
    "shown": list_of(or_null(ARRANGEMENT), 2),
    "result": or_null(RESULT),
    "history": list_of(EVENT),
}
VIEW = object_of(
    dict,
    seat=SEAT,
    turn=or_null(SEAT),
    phase=one_of(gin.Phase),
    legal_actions=list_of(ACTION),
    hand=CARD_SET,
    opponent_size=COUNT,
    opponent_known=CARD_SET,
    unseen=CARD_SET,
    **_ON_THE_TABLE,
)
PUBLIC_VIEW = object_of(
    dict,
    turn=or_null(SEAT),
    phase=one_of(gin.Phase),
    hand_sizes=list_of(COUNT, 2),
    known=list_of(CARD_SET, 2),
    **_ON_THE_TABLE,
)
_TABLES = list_of(pair_of(table=TABLE, view=or_null(PUBLIC_VIEW)))
GAME_VIEW = object_of(
    dict,
    player=or_null(COUNT),
    side=or_null(COUNT),
    names=list_of(TEXT),
    sides=list_of(list_of(COUNT)),
    round=COUNT,
    to_move=list_of(COUNT),
    scores=list_of(NUMBER),
    pad=list_of(PAD_ROW),
    hand=or_null(VIEW),
    tables=_TABLES,
    last_round=_TABLES,
    settlement=or_null(SETTLEMENT),
    dealer=or_null(COUNT),
    resigned=or_null(COUNT),
)
RUMMY_VIEW = object_of(
    dict,
    seat=COUNT,
    turn=or_null(COUNT),
    phase=one_of(rummy.Phase),
    legal_actions=list_of(RUMMY_ACTION),
    hand=CARD_SET,
    melds=list_of(MELD),
    discards=list_of(CARD),
    stock_size=COUNT,
    stock_turned=FLAG,
    hand_sizes=list_of(COUNT),
    known=list_of(CARD_SET),
    unseen=CARD_SET,
    dealer=COUNT,
    upcard=CARD,
    scores=list_of(COUNT),
    result=or_null(RUMMY_RESULT),
    history=list_of(RUMMY_EVENT),
)
