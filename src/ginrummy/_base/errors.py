"""The errors that the library raises."""

from collections.abc import Mapping
from typing import Any, Literal, Self

Reason = Literal[
    "out_of_turn",
    "hand_over",
    "wrong_phase",
    "must_draw_stock",
    "only_to_knock",
    "must_knock",
    "card_not_held",
    "just_taken",
    "over_limit",
    "not_a_meld",
    "card_used_twice",
    "no_big_gin",
    "not_all_melded",
    "does_not_fit",
    "no_layoff_on_gin",
    "no_layoffs",
    "vetoed",
    "hand_not_over",
    "wrong_deal",
    "already_added",
    "wrong_table",
    "game_over",
    "game_not_over",
    "nothing_to_undo",
    "one_meld_a_turn",
    "no_such_meld",
    "ambiguous_layoff",
]


class GinRummyError(ValueError):
    """The base class of the library's errors. A call that raises one has changed nothing.

    An error keeps its attributes when it is pickled, copied, or made again as
    ``type(error)(error)``, which is how Gymnasium passes one on from a worker.

    Attributes:
        details (collections.abc.Mapping): The values in the message, for programs and
            translators. They are ready for JSON, with cards as text. :ref:`reasons` has the keys.
    """

    __module__ = "ginrummy"

    details: Mapping[str, Any]

    def __init__(self, *args: object, **details: object) -> None:
        super().__init__(*args)
        self.details = {key: _for_json(value) for key, value in details.items()}
        if len(args) == 1 and isinstance(first := args[0], type(self)):
            self.args = first.args
            vars(self).update(vars(first), details={**first.details, **self.details})

    def __reduce__(self) -> tuple[object, ...]:
        # This skips __init__, whose arguments differ from class to class.
        return type(self).__new__, (type(self), *self.args), vars(self)


def _for_json(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_for_json(item) for item in value]
    return value if value is None or isinstance(value, int | float) else str(value)


class ParseError(GinRummyError):
    """Text is not a card, a list of cards or an action, or it names a card twice."""

    __module__ = "ginrummy"


class IllegalActionError(GinRummyError):
    """The rules do not allow this now.

    The message reveals no card hidden from the player who moved, so a server can send it to them.

    Attributes:
        reason (str): A stable code for programs. :ref:`reasons` lists them all.
    """

    __module__ = "ginrummy"

    reason: Reason

    def __init__(
        self, message: str | Self, reason: Reason | None = None, **details: object
    ) -> None:
        super().__init__(message, **details)
        if reason is not None:
            self.reason = reason
        elif not isinstance(message, type(self)):
            raise TypeError('an IllegalActionError needs a reason, such as "vetoed".')


class InvalidRulesError(GinRummyError):
    """An option is unknown or wrong, two options clash, or a house rule gives a wrong answer."""

    __module__ = "ginrummy"


class RecordError(GinRummyError):
    """A record can't be read or written."""

    __module__ = "ginrummy"
