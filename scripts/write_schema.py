"""Writes the JSON Schema that the package ships: ``python -m scripts.write_schema``.

Run it after a change to an option or to a record's keys. A test says when.
"""

from pathlib import Path

import ginrummy as gin
from ginrummy import records, rummy
from ginrummy._json.files import format_json
from ginrummy.records import _fields as fields
from ginrummy.records._codecs import COUNT, NUMBER, SEAT, TEXT, list_of, object_schema, or_null
from ginrummy.records._games import GameCodec
from ginrummy.records._gin_games import END, NEW_STOCKS, SHEETS, GinCodec
from ginrummy.records._kinds import KINDS
from ginrummy.records._older import VERSION, for_any_format
from ginrummy.records._schemas import field_schema

PATH = Path(records.__file__).with_name("schema.json")
ADDED = {
    2: ("score", "scores", "totals", "balances"),
    3: ("dealt", "limit_card", "sides", "resigned", "abandoned", "dealer"),
    4: ("new_stocks", "replaced", "sheets"),
}
DECK = {"type": "string", "pattern": f"^{fields.CARD_TEXT}( {fields.CARD_TEXT}){{51}}$"}


def bodies(codec, action):
    """Describe the keys of a hand, a game and a sitting, after the header and the rules."""
    is_gin, later = codec is GinCodec, [*ADDED[2], *ADDED[3], *ADDED[4]]
    card, player = or_null(fields.CARD).schema, or_null(COUNT).schema
    result, scores = {"result": codec.result.schema}, {"scores": list_of(COUNT).schema}
    play = {"deck": DECK, "dealt": list_of(TEXT).schema} | ({"limit_card": card} if is_gin else {})
    play |= {"moves": list_of(action).schema, "score": or_null(codec.score).schema}
    seats = {"players": list_of(COUNT, 2).schema, "dealer": SEAT.schema}
    table = {"table": COUNT.schema} | seats if is_gin else {}
    played = object_schema(table | play, [*later, *seats])
    alone = object_schema(table | result | ({"upcard": card} if is_gin else {}), [*seats, "upcard"])
    game = {
        "names": list_of(TEXT).schema,
        "seed": {"type": "string", "pattern": "^0x[0-9a-f]+$"},
        "first_dealer": COUNT.schema,
        "starting_scores": list_of(COUNT).schema,
        "hands": {"type": "array", "items": {"oneOf": [played, alone]}},
        "scores": list_of(NUMBER).schema,
        "totals": or_null(list_of(NUMBER)).schema,
    }
    if is_gin:
        abandoned = [object_schema(table | scores | play), object_schema(table | result)]
        game |= {
            "sides": list_of(list_of(COUNT)).schema,
            "ended_early": END.schema,
            "replaced": list_of(COUNT).schema,
            "sheets": SHEETS.schema,
            "resigned": player,
            "abandoned": {"type": "array", "items": {"oneOf": abandoned}},
        }
    in_play = {"in_play": {"type": "array", "items": played}}
    hand = {"dealer": COUNT.schema} | scores | play
    hand |= {"new_stocks": NEW_STOCKS.schema} if is_gin else {}
    return {
        "hand": object_schema(hand, set(later) - {"dealer", "scores"}),
        "game": object_schema(game, later),
        "sitting": object_schema(game | in_play, later),
    }


def record_schema(header, body):
    """Hold only plain rules to the options: an older subclass may use their names otherwise."""
    schema = field_schema(header, body)
    if "rules" in schema["properties"]:
        options = (gin.RuleSet if header["game"] == "gin" else rummy.RuleSet).json_schema()
        schema["properties"]["rules"] = {"type": "object"}
        schema["if"] = {"properties": {"rules_class": {"type": "null"}}}
        schema["then"] = {"properties": {"rules": options}}
    return schema


def required_since(version, body):
    """Require the keys that a format added, unless the record is older."""
    keys = [k for k in body["properties"] if k in ADDED[version] and k not in body["required"]]
    older = {"properties": {"version": {"maximum": version - 1}}}
    return [{"anyOf": [older, {"required": keys}]}] if keys else []


def make_schema():
    played = {
        "gin": bodies(GinCodec, fields.ACTION),
        "rummy": bodies(GameCodec, fields.RUMMY_ACTION),
    }
    kinds = {}
    for (game, _), (header, kind) in KINDS.items():
        body = for_any_format(kind.schema or played[game][header["kind"]])
        schema = kinds[f"{game}_{header['kind']}"] = record_schema(header, body)
        if required := [rule for version in ADDED for rule in required_since(version, body)]:
            schema["allOf"] = required
    parts = {
        "card": fields.CARD.schema,
        "cards": fields.CARD_SET.schema,
        "deck": DECK,
        "line": fields.LINE.schema,
        "arrangement": fields.ARRANGEMENT.schema,
        "gin_rules": gin.RuleSet.json_schema(),
        "gin_move": fields.ACTION.schema,
        "gin_event": fields.EVENT.schema,
        "gin_result_keys": fields.RESULT.schema,
        "gin_view_keys": fields.VIEW.schema,
        "gin_public_view_keys": fields.PUBLIC_VIEW.schema,
        "gin_settlement_keys": fields.SETTLEMENT.schema,
        "rummy_rules": rummy.RuleSet.json_schema(),
        "rummy_move": fields.RUMMY_ACTION.schema,
        "rummy_result_keys": fields.RUMMY_RESULT.schema,
    }
    parts = {name: for_any_format(part) for name, part in parts.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A ginrummy record, up to format {VERSION}",
        "description": "Only loading a record proves that its moves are legal.",
        "oneOf": [{"$ref": f"#/$defs/{name}"} for name in kinds],
        "$defs": {
            name: {key: shorten(value, parts) for key, value in part.items() if key != "$schema"}
            for name, part in (parts | kinds).items()
        },
    }


def shorten(schema, parts):
    """Put a reference in the place of each part that has a name."""
    if isinstance(schema, list):
        return [shorten(item, parts) for item in schema]
    if not isinstance(schema, dict):
        return schema
    for name, part in parts.items():
        if schema == part:
            return {"$ref": f"#/$defs/{name}"}
    return {key: shorten(value, parts) for key, value in schema.items()}


if __name__ == "__main__":
    PATH.write_text(format_json(make_schema()), "ascii", newline="\n")
