"""The values with which a rule set answers questions about a game."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from ginrummy._base.checks import MOST_POINTS, as_seat, check_int, check_sequence
from ginrummy._base.errors import GinRummyError
from ginrummy._base.outer import ForPydantic

_ANY_SUM = MOST_POINTS**2  # Room for any sum of a game's hands, however it is multiplied.


@attrs.frozen(init=False)
class Table(ForPydantic):
    """Where one hand of a game is played. :meth:`RuleSet.tables_for` makes them.

    Attributes:
        number: Tells it from the round's other tables. The first is 0.
        players: By seat, the player who sits there.
        dealer: The seat that moves second.

    Raises:
        GinRummyError: A value is out of range, or one player has both seats.

    Examples:
        >>> gin.Table(0, (2, 3), dealer=1)
        Table(number=0, players=(2, 3), dealer=1)
    """

    number: int
    players: tuple[int, int]
    dealer: int

    def __init__(self, number: int, players: Sequence[int], dealer: int) -> None:
        first, second = (check_int(p, "a player") for p in check_sequence(players, "players", 2))
        if first == second:
            raise GinRummyError(f"player {first} can't have both seats. Name two players.")
        self.__attrs_init__(check_int(number, "number"), (first, second), as_seat(dealer, "dealer"))


@attrs.frozen(init=False)
class RoundScore:
    """What the hands of one round come to. :meth:`RuleSet.score_round` makes one.

    Attributes:
        winner: The side that won the round and gets its box, or ``None``.
        points: What that side scores.
        extra_boxes: By side, the boxes beyond that one. It may be empty if there are none.

    Raises:
        GinRummyError: A number is negative, or there are points and no winner.

    Examples:
        >>> gin.RoundScore(1, 18, [0, 2])
        RoundScore(winner=1, points=18, extra_boxes=(0, 2))
    """

    winner: int | None
    points: int
    extra_boxes: tuple[int, ...]

    def __init__(self, winner: int | None, points: int, extra_boxes: Sequence[int] = ()) -> None:
        points = check_int(points, "points", 0, _ANY_SUM)
        if winner is None and points:
            raise GinRummyError(f"{points} points need a winner. Name a side, or give 0 points.")
        boxes = check_sequence(extra_boxes, "extra_boxes")
        self.__attrs_init__(
            None if winner is None else check_int(winner, "winner"),
            points,
            tuple(check_int(count, "each of extra_boxes", 0, _ANY_SUM) for count in boxes),
        )


@attrs.frozen(init=False)
class Payment(ForPydantic):
    """What one side owes another. :meth:`RuleSet.payments_for` makes them.

    Attributes:
        payer: The side that pays.
        payee: The side that collects.
        points: How much. Partners each pay or collect it in full.

    Raises:
        GinRummyError: A number is negative, or a side would pay itself.

    Examples:
        >>> gin.Payment(payer=1, payee=0, points=188).points
        188
    """

    payer: int
    payee: int
    points: int

    def __init__(self, payer: int, payee: int, points: int) -> None:
        payer, payee = check_int(payer, "payer"), check_int(payee, "payee")
        if payer == payee:
            raise GinRummyError(f"side {payer} can't pay itself. Name two sides.")
        self.__attrs_init__(payer, payee, check_int(points, "points", 0, _ANY_SUM))
