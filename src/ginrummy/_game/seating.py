"""Who plays whom."""

import attrs

from ginrummy._base.outer import ForPydantic
from ginrummy._rules.ruleset import RuleSet


@attrs.frozen
class Table(ForPydantic):
    """Where one hand of a game is played."""

    number: int
    """0, or 1 for the second table of four players."""
    players: tuple[int, int]
    """By seat, the player who sits there."""
    dealer: int
    """The seat that moves second."""


def side_count(rules: RuleSet) -> int:
    """Count the sides. A player's side is the player's number, modulo this."""
    return 3 if rules.players == 3 else 2


def seat_players(rules: RuleSet, dealer: int, rounds: int) -> tuple[Table, ...]:
    """Seat the players for the next round, after so many."""
    if rules.players == 2:
        return (Table(0, (0, 1), dealer),)
    if rules.players == 3:
        return (Table(0, ((dealer + 1) % 3, (dealer + 2) % 3), 1),)
    first, second = (3, 1) if rounds % 2 else (1, 3)
    return Table(0, (0, first), dealer % 2), Table(1, (2, second), dealer % 2)
