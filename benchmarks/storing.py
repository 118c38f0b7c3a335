"""Records, rows, rule files and pictures, of a game in its sixth hand."""

import functools
import json
import tempfile
import tomllib
from pathlib import Path

import pydantic

import ginrummy as gin
from benchmarks.measuring import Work, each, mapped, sized
from benchmarks.samples import game_views, games, sittings, views
from ginrummy import records, svg

FOLDER = tempfile.TemporaryDirectory()
VIEWS = pydantic.TypeAdapter(gin.GameView)


def stored(convert, make):
    """List some values in a stored form."""
    return lambda seed, hand=6: [convert(value) for value in make(seed, hand)]


def rule_files(seed):
    paths = [Path(FOLDER.name, f"{number}.toml") for number in range(10)]
    for number, path in enumerate(paths):
        records.dump_rules(gin.OKLAHOMA.replace(target=100 + 10 * seed + number), path)
    return paths


TEXTS, DICTS = stored(records.dumps, sittings), stored(records.to_dict, sittings)
VIEW_DICTS = stored(records.to_dict, game_views)
VIEW_TEXTS = stored(json.dumps, VIEW_DICTS)
VIEW_OUT = {"`json.dumps`": each(json.dumps, VIEW_DICTS)}
VIEW_IN = {"`json.loads`": each(json.loads, VIEW_TEXTS)}
GAME_TEXT = {"`str` of the game": each(str, games)}
TABLES = functools.partial(views, count=20)

WORK = [
    Work(
        "dumps",
        "`dumps` of a sitting in hand 6",
        **sized(records.dumps, sittings, 6),
        beside={"`json.dumps`": each(json.dumps, DICTS)},
        gain=2,
        rounds=9,
    ),
    Work(
        "loads",
        "`loads` of it",
        **sized(records.loads, TEXTS, 6),
        beside={"`json.loads`": each(json.loads, TEXTS)},
        gain=2,
        rounds=9,
    ),
    Work(
        "to_dict",
        "`to_dict` of its game view",
        **sized(records.to_dict, game_views, 6),
        beside=VIEW_OUT,
    ),
    Work(
        "from_dict",
        "`from_dict` of that",
        **sized(records.from_dict, VIEW_DICTS, 6),
        beside=VIEW_IN,
        gain=2,
    ),
    Work(
        "dump_json",
        "Pydantic's `dump_json` of it",
        **sized(VIEWS.dump_json, game_views, 6),
        beside=VIEW_OUT,
    ),
    Work(
        "validate_json",
        "Pydantic's `validate_json`",
        **sized(VIEWS.validate_json, VIEW_TEXTS, 6),
        beside=VIEW_IN,
    ),
    Work(
        "hand_rows",
        "`hand_rows` of six hands",
        **sized(lambda game: list(records.hand_rows(game)), games, 6),
        beside=GAME_TEXT,
    ),
    Work(
        "move_rows",
        "`move_rows`",
        **sized(lambda game: list(records.move_rows(game)), games, 6),
        beside={
            "`replay`": each(
                lambda game: [list(records.replay(h.state)) for h in game.hands], games
            )
        },
        rounds=9,
    ),
    Work("csv", "`to_csv`", **sized(records.to_csv, games, 6), beside=GAME_TEXT),
    Work("score_pad", "`svg.score_pad`", **sized(svg.score_pad, games, 6), beside=GAME_TEXT),
    Work("table", "`svg.table`", each(svg.table, TABLES), {"`str` of the view": each(str, TABLES)}),
    Work(
        "load_rules",
        "`load_rules`",
        each(records.load_rules, rule_files),
        {
            "`tomllib.loads`": each(
                tomllib.loads, mapped(lambda p: p.read_text("utf-8"), rule_files)
            )
        },
    ),
]
