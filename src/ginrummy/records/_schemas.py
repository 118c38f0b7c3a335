"""The JSON Schemas of whole records and of rules. The rules' part is made from the options."""

from typing import Any

import ginrummy as gin
from ginrummy import rummy
from ginrummy._json import Data
from ginrummy.records._codecs import TEXT, object_schema
from ginrummy.records._older import FIRST_OPTIONS, for_any_format


def field_schema(header: Data, body: Data) -> Data:
    """Describe one kind of record in every format, given the schema of its own keys."""
    keys = {key: {"type": "string", "const": value} for key, value in header.items()}
    keys["version"] = {"type": "integer", "minimum": 1, "maximum": header["version"]}
    if header["kind"] not in ("result", "settlement"):
        cls = gin.RuleSet if header["game"] == "gin" else rummy.RuleSet
        options = _without_defaults(cls.json_schema()["properties"])
        # An older record lacks the later options, and a subclass may add fields.
        rules = object_schema(options, options.keys() - FIRST_OPTIONS)
        keys["rules_class"] = {"type": ["string", "null"]}
        keys["rules"] = rules | {"additionalProperties": True}
    body = for_any_format(body)
    return object_schema(keys | body["properties"], body["properties"].keys() - body["required"])


def rules_schema(cls: type[Any], *, is_input: bool) -> Data:
    """Describe the flat object that a rule set is read from, or else written as."""
    form = cls.json_schema()
    options = _without_defaults(form["properties"])
    keys = {"rules_class": TEXT.schema} | options
    if is_input:
        preset = {"preset": TEXT.schema} if issubclass(cls, gin.RuleSet) else {}
        return object_schema(preset | keys) | {"required": form["required"]}
    # The value may be of a subclass, with further fields.
    return object_schema(keys, ["rules_class"]) | {"additionalProperties": True}


def _without_defaults(options: Data) -> Data:
    """Leave out the defaults: a generated client would send them, and so overrule a preset."""
    return {
        name: {key: value for key, value in option.items() if key != "default"}
        for name, option in options.items()
    }
