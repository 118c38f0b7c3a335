"""Saves and loads hands, games, views, results and rules. :doc:`/formats` has the formats.

>>> state = gin.draw(gin.deal(seed=7), "discard")
>>> records.loads(records.dumps(state)) == state
True
"""

from ginrummy.records._csv import to_csv
from ginrummy.records._records import dump, dumps, from_dict, load, loads, to_dict
from ginrummy.records._replay import replay
from ginrummy.records._rows import hand_rows, move_rows
from ginrummy.records._rule_files import dump_rules, load_rules

__all__ = [
    "dump",
    "dump_rules",
    "dumps",
    "from_dict",
    "hand_rows",
    "load",
    "load_rules",
    "loads",
    "move_rows",
    "replay",
    "to_csv",
    "to_dict",
]
