"""The state of a game."""

from __future__ import annotations

import functools
from collections.abc import Sequence

import attrs

from ginrummy._base import checks
from ginrummy._base.chain import Chain
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.outer import ForPydantic, picture
from ginrummy._base.pad import pad_text
from ginrummy._base.quick import copier
from ginrummy._base.text import counted
from ginrummy._cards.card import Card
from ginrummy._cards.decks import cut_from_second_pack, shuffle
from ginrummy._game.sheet import Sheet
from ginrummy._hand.dealing import start
from ginrummy._hand.state import HandState, deal_of
from ginrummy._rules.result import HandResult, Outcome
from ginrummy._rules.ruleset import RuleSet
from ginrummy._rules.seatings import side_of
from ginrummy._rules.values import Table


@attrs.frozen
class AddedHand:
    """A hand as its game keeps it.

    Attributes:
        table: Where it was played, and by whom.
        result: How it came out.
        state: The finished hand, or ``None`` if only a result was added.
        scores: By sheet and then by side, the hand points once it was added.
        round: The round in which it was played, from 0.
        upcard: The card that it was scored under, which is its :attr:`~HandState.limit_card`, or
            ``None`` if that is not known. It plays no part in equality.
    """

    table: Table
    result: HandResult
    state: HandState | None
    scores: tuple[tuple[int, ...], ...]
    round: int = 0
    upcard: Card | None = attrs.field(default=None, eq=False)

    @property
    def winner(self) -> int | None:
        """The player who won it, where the result names a seat."""
        return None if self.result.winner is None else self.table.players[self.result.winner]


@attrs.frozen
class PadRow(ForPydantic):
    """One hand on the score pad. Nothing in it is secret.

    Attributes:
        round: The round in which it was played, from 0.
        players: By seat, who played it.
        winner: The player who won it, if one did.
        outcome: How it ended.
        points: What its winner scored, before the round's hands were netted.
        extra_boxes: The winner's boxes beyond the usual one.
        scores: By sheet and then by side, the hand points once it was added.
    """

    round: int
    players: tuple[int, int]
    winner: int | None
    outcome: Outcome
    points: int
    extra_boxes: int
    scores: tuple[tuple[int, ...], ...]


@attrs.frozen(repr=False, kw_only=True)
class GameState:
    """A game at one moment between hands. ``str`` gives its score pad.

    :func:`new_game` makes the first, and :func:`add_hand` makes each next one. It holds the
    seed of every deal to come, so keep it from the players.

    Attributes:
        rules: The rules in force.
        names: By player.
        sides: By side, its players.
        dealer: The player who deals. With teams, that player's partners deal at the other tables.
        sheets: One, or three in Hollywood.
        tables: The tables that wait for a hand in this round. There are none once the game is over.
        last_winner: The side that won the last round, if one did.
        seed: What fixes every deal. Keep it from the players.
        first_dealer: The player who dealt first.
        round: How many rounds are finished, which is the number of the next one.
        last_round: The hands of the round that was finished last.
        ended_early: Whether :func:`end_game` or :func:`resign` stopped it.
        resigned: The player who resigned, if one did. It plays no part in equality.
        abandoned: The round that an early end or a rescore dropped: each table, in order, with its
            hand as it stood, or else its result. It scores nothing, no view has it, and it plays
            no part in equality.
        replaced: The indices of the :attr:`hands` that were played, and whose result :func:`amend`
            then replaced. It plays no part in equality.
    """

    rules: RuleSet
    names: tuple[str, ...]
    sides: tuple[tuple[int, ...], ...]
    dealer: int
    sheets: tuple[Sheet, ...]
    tables: tuple[Table, ...]
    last_winner: int | None = None
    seed: int
    first_dealer: int
    round: int = 0
    last_round: tuple[AddedHand, ...] = ()
    ended_early: bool = False
    resigned: int | None = attrs.field(default=None, eq=False)
    abandoned: tuple[tuple[Table, HandState | HandResult], ...] = attrs.field(default=(), eq=False)
    replaced: tuple[int, ...] = attrs.field(default=(), eq=False)
    _this_round: tuple[AddedHand, ...] = ()
    _hands: Chain[AddedHand] = Chain()
    _pad: Chain[PadRow] = attrs.field(default=Chain(), eq=False)
    _named_winner: int | None = None

    @property
    def hands(self) -> tuple[AddedHand, ...]:
        """The hands added so far, each with its table."""
        return self._hands.items()

    @property
    def pad(self) -> tuple[PadRow, ...]:
        """The score pad: a row for each hand."""
        return self._pad.items()

    @property
    def is_over(self) -> bool:
        """Whether it can be settled."""
        return all(sheet.is_over for sheet in self.sheets)

    @property
    def scores(self) -> tuple[int, ...]:
        """Hand points by side. In Hollywood, those of the first open game, or else the last."""
        for sheet in self.sheets:
            if not sheet.is_over:
                break
        return sheet.scores

    @property
    def side_names(self) -> tuple[str, ...]:
        """By side: a player's name, or the names of the partners."""
        return tuple(" & ".join(self.names[player] for player in side) for side in self.sides)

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

    def check_hands(self, hands: Sequence[HandState]) -> tuple[tuple[int, ...], ...]:
        """Check the hands of a :class:`Sitting`, and return the players of each, by seat.

        Raises:
            GinRummyError: A hand is not from a table that waits, or two are from one table.

        Examples:
            >>> game = gin.new_game(gin.THREE_PLAYER, dealer=0)
            >>> game.check_hands([gin.deal_next(game)])
            ((1, 2),)
        """
        tables = list(map(self.table_of, checks.check_sequence(hands, "hands")))
        if len(set(tables)) < len(tables):
            raise GinRummyError("two of the hands are from one table. Keep the later one.")
        return tuple(table.players for table in tables)

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"player {self.dealer} to deal"
        return f"<GameState: {self.scores} after {counted(len(self.hands), 'hand')}, {stage}>"

    def __str__(self) -> str:
        return pad_text(self)

    def _repr_svg_(self) -> str:
        return picture("score_pad", self)


evolve = copier(GameState)
"""Return a copy of a game, with some fields changed."""

# A table's deck is shuffled to deal its hand, and again to know that hand when it comes back.
_shuffle = functools.lru_cache(maxsize=8)(shuffle)


def pad_row(hand: AddedHand) -> PadRow:
    """Return what the score pad shows of a hand."""
    result, players = hand.result, hand.table.players
    boxes = result.extra_boxes or 0
    return PadRow(
        hand.round, players, hand.winner, result.outcome, result.points, boxes, hand.scores
    )


def deal_at(game: GameState, table: Table) -> HandState:
    """Deal this round's hand at a table."""
    purpose, cut = f"game/{game.round}/{table.number}", None
    if game.rules.limit_from == "second_pack":
        cut = cut_from_second_pack(game.seed, purpose)
    by_side = game.scores
    first, second = [by_side[side_of(game.sides, player)] for player in table.players]
    return start(game.rules, _shuffle(game.seed, purpose), table.dealer, (first, second), cut)
