"""The options, for editors and type checkers. scripts/write_options.py writes this file."""

from typing import TYPE_CHECKING, Any, Self

from ginrummy._forms.documenting import Documented
from ginrummy._options.options import Options


class Signatures(Documented):
    """Changes nothing at run time. ``fields`` are those that a subclass adds."""

    __slots__ = ()

    if TYPE_CHECKING:
        # fmt: off
        @classmethod
        def based_on(
            cls, base: Options, /, *, players: int = ..., hand_size: int = ...,
            one_meld_a_turn: bool = ..., max_turns: int | None = ..., target: int = ...,
            **fields: Any,
        ) -> Self: ...

        def replace(
            self, /, *, players: int = ..., hand_size: int = ..., one_meld_a_turn: bool = ...,
            max_turns: int | None = ..., target: int = ..., **fields: Any,
        ) -> Self: ...
        # fmt: on
