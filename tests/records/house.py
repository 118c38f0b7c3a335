"""What the tests of records share: the samples, and a subclass with fields of many types."""

import enum
import json
from pathlib import Path

import attrs

import ginrummy as gin

SAMPLES = Path(__file__).parent / "format1"
SAMPLES_2 = Path(__file__).parent / "format2"
SAMPLES_3 = Path(__file__).parent / "format3"
SAMPLES_4 = Path(__file__).parent / "format4"
RECORDS_1 = sorted(path for path in SAMPLES.glob("*.json") if not path.name.startswith("rules"))
RECORDS_2 = sorted(SAMPLES_2.glob("*.json"))
RECORDS_3 = sorted(SAMPLES_3.glob("*.json"))
RECORDS_4 = sorted(SAMPLES_4.glob("*.json"))
RECORDS = RECORDS_1 + RECORDS_2 + RECORDS_3 + RECORDS_4


def short_name(path):
    return f"{path.parent.name}/{path.stem}"


def sample(name):
    """Read a sample of format 1, or one such as "format2/hand"."""
    return json.loads(((SAMPLES.parent if "/" in name else SAMPLES) / f"{name}.json").read_bytes())


def check_kept(old, new):
    """Check that some JSON holds all that older JSON did. It may have further keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            check_kept(value, new[key])
    elif isinstance(old, list):
        for item, new_item in zip(old, new, strict=True):
            check_kept(item, new_item)
    else:
        assert (old, type(old)) == (new, type(new))


class Stakes(enum.Enum):
    FRIENDLY = 1
    HIGH_ROLLER = 2


@attrs.frozen(kw_only=True)
class Club(gin.RuleSet):
    """A barred card may not be discarded."""

    barred: gin.Card | None = None
    rate: float = attrs.field(default=0.5, validator=attrs.validators.ge(0))
    ladder: tuple[int, ...] = ()
    stakes: Stakes = Stakes.FRIENDLY
    motto: str = ""

    def veto(self, view, action):
        if isinstance(action, gin.Discard) and action.card == self.barred:
            return "that card is barred."
        return None


CLUB = Club(
    barred=gin.Card("Qs"),
    rate=0.25,
    ladder=(10, 20),
    stakes=Stakes.HIGH_ROLLER,
    motto='"Gin" à deux',
)
