"""The state of a game."""

from collections.abc import Sequence

import attrs

from ginrummy._base import checks
from ginrummy._base.chain import Chain
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.outer import ForPydantic, picture
from ginrummy._base.pad import pad_text
from ginrummy._base.text import counted
from ginrummy._cards.decks import shuffle
from ginrummy._game.seating import Table, side_count
from ginrummy._game.sheet import Sheet
from ginrummy._hand.dealing import start
from ginrummy._hand.state import HandState, deal_of
from ginrummy._rules.result import HandResult, Outcome
from ginrummy._rules.ruleset import RuleSet


@attrs.frozen
class AddedHand:
    """A hand as its game keeps it."""

    table: Table
    """Where it was played, and by whom."""
    result: HandResult
    """How it came out."""
    state: HandState | None
    """The finished hand, or ``None`` if only a result was added."""
    scores: tuple[tuple[int, ...], ...]
    """By sheet and then by side, the hand points once it was added."""
    round: int = 0
    """The round in which it was played, from 0."""

    @property
    def winner(self) -> int | None:
        """The player who won it, where the result names a seat."""
        return None if self.result.winner is None else self.table.players[self.result.winner]


@attrs.frozen
class PadRow(ForPydantic):
    """One hand on the score pad. Nothing in it is secret."""

    round: int
    """The round in which it was played, from 0."""
    players: tuple[int, int]
    """By seat, who played it."""
    winner: int | None
    """The player who won it, if one did."""
    outcome: Outcome
    """How it ended."""
    points: int
    """What its winner scored, before the round's hands were netted."""
    extra_boxes: int
    """The winner's boxes beyond the usual one."""
    scores: tuple[tuple[int, ...], ...]
    """By sheet and then by side, the hand points once it was added."""


@attrs.frozen(repr=False, kw_only=True)
class GameState:
    """A game at one moment between hands. ``str`` gives its score pad.

    :func:`new_game` makes the first, and :func:`add_hand` makes each next one. It holds the
    seed of every deal to come, so keep it from the players.
    """

    rules: RuleSet
    """The rules in force."""
    names: tuple[str, ...]
    """By player."""
    dealer: int
    """The player who deals. With four, that player's partner deals at the other table."""
    sheets: tuple[Sheet, ...]
    """One, or three in Hollywood."""
    tables: tuple[Table, ...]
    """The tables that wait for a hand: two at the start of a round of four, none at the end."""
    last_winner: int | None = None
    """The side that won the last hand (for four players, round), if one did."""
    seed: int
    """What fixes every deal. Keep it from the players."""
    first_dealer: int
    """The player who dealt first."""
    round: int = 0
    """How many rounds are finished, which is the number of the next one."""
    last_round: tuple[AddedHand, ...] = ()
    """The hands of the round that was finished last."""
    ended_early: bool = False
    """Whether :func:`end_game` stopped it."""
    _hands: Chain[AddedHand] = Chain()
    _named_winner: int | None = None

    @property
    def hands(self) -> tuple[AddedHand, ...]:
        """The hands added so far, each with its table."""
        return self._hands.items()

    @property
    def pad(self) -> tuple[PadRow, ...]:
        """The score pad: a row for each hand."""
        return tuple(
            PadRow(
                h.round,
                h.table.players,
                h.winner,
                h.result.outcome,
                h.result.points,
                h.result.extra_boxes or 0,
                h.scores,
            )
            for h in self.hands
        )

    @property
    def is_over(self) -> bool:
        """Whether it can be settled."""
        return all(sheet.is_over for sheet in self.sheets)

    @property
    def scores(self) -> tuple[int, ...]:
        """Hand points by side. In Hollywood, those of the first open game, or else the last."""
        return next((sheet for sheet in self.sheets if not sheet.is_over), self.sheets[-1]).scores

    @property
    def side_names(self) -> tuple[str, ...]:
        """By side: a player's name, or the names of two partners."""
        sides = side_count(self.rules)
        return tuple(" & ".join(self.names[side::sides]) for side in range(sides))

    def table_of(self, hand: HandState) -> Table:
        """Find the waiting table at which a hand was dealt.

        Raises:
            IllegalActionError: The hand is from another deal, or was added already.

        Examples:
            >>> game = gin.new_game(gin.PARTNERSHIP)
            >>> game.table_of(gin.deal_next(game, 1)).players
            (2, 3)
        """
        checks.check_type(hand, HandState, "hand")
        for table in self.tables:
            if deal_of(deal_at(self, table)) == deal_of(hand):
                return table
        if any(old.state and deal_of(old.state) == deal_of(hand) for old in self.hands):
            raise IllegalActionError(
                "that deal was added already. Get the next from deal_next().", "already_added"
            )
        raise IllegalActionError(
            "that hand is from another deal. Play the one from deal_next(), or add its score().",
            "wrong_deal",
        )

    def check_hands(self, hands: Sequence[HandState]) -> None:
        """Check that each hand was dealt at a different waiting table, as a :class:`Sitting` must.

        Raises:
            GinRummyError: A hand is from another deal, or two are from one table.

        Examples:
            >>> game = gin.new_game()
            >>> game.check_hands([gin.deal_next(game)])
        """
        hands = checks.check_sequence(hands, "hands")
        if len(set(map(self.table_of, hands))) < len(hands):
            raise GinRummyError("two of the hands are from one table. Keep the later one.")

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"player {self.dealer} to deal"
        return f"<GameState: {self.scores} after {counted(len(self.hands), 'hand')}, {stage}>"

    def __str__(self) -> str:
        return pad_text(self)

    def _repr_svg_(self) -> str:
        return picture("score_pad", self)


def deal_at(game: GameState, table: Table) -> HandState:
    """Deal this round's hand at a table."""
    deck = shuffle(game.seed, f"game/{game.round}/{table.number}")
    first, second = (game.scores[player % side_count(game.rules)] for player in table.players)
    return start(game.rules, deck, table.dealer, (first, second))
