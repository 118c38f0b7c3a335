"""The options, for editors and type checkers. scripts/write_options.py writes this file."""

from typing import TYPE_CHECKING, Any, Self

from ginrummy._base.outer import gin
from ginrummy._forms.documenting import Documented
from ginrummy._options.options import Options


class Signatures(Documented):
    """Changes nothing at run time. ``fields`` are those that a subclass adds."""

    __slots__ = ()

    if TYPE_CHECKING:
        # fmt: off
        @classmethod
        def based_on(
            cls, base: Options, /, *, ace: "gin.Ace" = ..., ace_value: int = ...,
            hand_size: int = ..., opening: "gin.Opening" = ..., rediscard: "gin.Rediscard" = ...,
            knock_limit: int = ..., allow_layoffs: bool = ..., layoff_on_gin: bool = ...,
            wall: "gin.Wall" = ..., wall_size: int = ..., max_turns: int | None = ...,
            gin_bonus: int = ..., big_gin_bonus: int | None = ..., undercut_bonus: int = ...,
            tie_is_undercut: bool = ..., oklahoma: bool = ..., ace_needs_gin: bool = ...,
            spade_multiplier: int = ..., limit_from: "gin.LimitFrom" = ..., target: int = ...,
            hands_to_win: int | None = ..., game_bonus: int = ..., box_bonus: int = ...,
            boxes_toward_target: bool = ..., gin_boxes: int = ..., undercut_boxes: int = ...,
            shutout: "gin.Shutout" = ..., shutout_bonus: int = ...,
            next_dealer: "gin.NextDealer" = ..., hollywood: bool = ...,
            last_game_multiplier: int = ..., players: int = ..., seating: "gin.Seating" = ...,
            **fields: Any,
        ) -> Self: ...

        def replace(
            self, /, *, ace: "gin.Ace" = ..., ace_value: int = ..., hand_size: int = ...,
            opening: "gin.Opening" = ..., rediscard: "gin.Rediscard" = ..., knock_limit: int = ...,
            allow_layoffs: bool = ..., layoff_on_gin: bool = ..., wall: "gin.Wall" = ...,
            wall_size: int = ..., max_turns: int | None = ..., gin_bonus: int = ...,
            big_gin_bonus: int | None = ..., undercut_bonus: int = ..., tie_is_undercut: bool = ...,
            oklahoma: bool = ..., ace_needs_gin: bool = ..., spade_multiplier: int = ...,
            limit_from: "gin.LimitFrom" = ..., target: int = ..., hands_to_win: int | None = ...,
            game_bonus: int = ..., box_bonus: int = ..., boxes_toward_target: bool = ...,
            gin_boxes: int = ..., undercut_boxes: int = ..., shutout: "gin.Shutout" = ...,
            shutout_bonus: int = ..., next_dealer: "gin.NextDealer" = ..., hollywood: bool = ...,
            last_game_multiplier: int = ..., players: int = ..., seating: "gin.Seating" = ...,
            **fields: Any,
        ) -> Self: ...
        # fmt: on
