"""Saves and loads hands, games, views, results and rules. :doc:`/formats` has the formats.

>>> state = gin.draw(gin.deal(seed=7), "discard")
>>> records.loads(records.dumps(state)) == state
True
"""

from ginrummy import Sitting
from ginrummy.records._games import replay
from ginrummy.records._records import dump, dumps, load, loads
from ginrummy.records._rule_files import dump_rules, load_rules

__all__ = ["Sitting", "dump", "dump_rules", "dumps", "load", "load_rules", "loads", "replay"]
