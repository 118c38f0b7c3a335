"""A game: hands dealt in turn and added up, until a player reaches the target."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from ginrummy._base import checks
from ginrummy._base.chain import Chain
from ginrummy._base.checks import as_names
from ginrummy._base.errors import GinRummyError, IllegalActionError
from ginrummy._base.pad import pad_cells
from ginrummy._base.seeds import as_seed
from ginrummy._base.text import columns, counted
from ginrummy._cards.decks import cut_for_deal, shuffle
from ginrummy.rummy._dealing import as_scores, deal
from ginrummy.rummy._result import HandResult, altered, score
from ginrummy.rummy._ruleset import STANDARD, RuleSet, as_rules
from ginrummy.rummy._state import HandState, as_state


@attrs.frozen
class AddedHand:
    """A hand that has been added to a game.

    Attributes:
        result: The hand's result.
        state: The finished hand, or ``None`` if only a result was added.
        scores: Each player's score after this hand.
    """

    result: HandResult
    state: HandState | None
    scores: tuple[int, ...]


@attrs.frozen(repr=False, kw_only=True)
class GameState:
    """A game at one moment between hands. ``str`` gives its score pad.

    :func:`new_game` makes the first, and :func:`add_hand` makes each next one. Each player
    has the seat of the same number. The state holds the seed of every deal, so never show it to
    the players.

    Attributes:
        rules: The rules in force.
        names: Each player's name.
        starting_scores: The points that each player started with.
        seed: The seed that determines every deal.
        first_dealer: The player who dealt first.
        round: The number of the next hand, counted from 0.
    """

    rules: RuleSet
    names: tuple[str, ...]
    starting_scores: tuple[int, ...]
    seed: int
    first_dealer: int
    round: int = 0
    _hands: Chain[AddedHand] = Chain()

    @property
    def dealer(self) -> int:
        """The player who deals next. The deal passes on after every hand, even a cancelled one."""
        return (self.first_dealer + self.round) % self.rules.players

    @property
    def hands(self) -> tuple[AddedHand, ...]:
        """The hands added so far."""
        return self._hands.items()

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's score."""
        newest = self._hands.link
        return self.starting_scores if newest is None else newest[0].scores

    @property
    def is_over(self) -> bool:
        """Whether a player has reached the target."""
        return max(self.scores) >= self.rules.target

    @property
    def winner(self) -> int | None:
        """The player who reached the target, if one has."""
        return self.scores.index(max(self.scores)) if self.is_over else None

    def check_hands(self, hands: Sequence[HandState]) -> tuple[tuple[int, ...], ...]:
        """Check the hands of a :class:`~ginrummy.Sitting`, and return the players of each.

        Raises:
            GinRummyError: A hand is from another deal, or there are two.

        Examples:
            >>> game = rummy.new_game()
            >>> game.check_hands([rummy.deal_next(game)])
            ((0, 1),)
        """
        hands = checks.check_sequence(hands, "hands")
        for hand in hands:
            _check_deal(self, as_state(hand))
        if len(hands) > 1:
            raise GinRummyError(
                "two of the hands are from one table. Keep the later one.", count=len(hands)
            )
        return (tuple(range(self.rules.players)),) * len(hands)

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"player {self.dealer} to deal"
        return f"<rummy.GameState: {self.scores} after {counted(self.round, 'hand')}, {stage}>"

    def __str__(self) -> str:
        return columns(pad_cells(self), "<<<>" + ">" * self.rules.players)


def new_game(
    rules: RuleSet = STANDARD,
    *,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
) -> GameState:
    """Start a game. The arguments are as for :func:`ginrummy.new_game`, with no sides.

    Raises:
        GinRummyError: An argument is wrong, or a starting score has reached the target.

    Examples:
        >>> game = rummy.new_game(rummy.RuleSet(players=3, target=200), scores=[150, 90, 0])
        >>> game.scores, game.is_over
        ((150, 90, 0), False)
    """
    players, seed = as_rules(rules).players, as_seed(seed)
    first = cut_for_deal(seed, players) if dealer is None else dealer
    return GameState(
        rules=rules,
        names=as_names(names, players),
        starting_scores=as_scores(scores, rules, "a starting score", rules.target - 1),
        seed=seed,
        first_dealer=checks.check_int(first, "dealer", 0, players - 1),
    )


def deal_next(game: GameState) -> HandState:
    """Deal the next hand. The same game always deals the same one, so asking twice is harmless.

    Raises:
        IllegalActionError: The game is over.

    Examples:
        >>> rummy.deal_next(rummy.new_game(rummy.RuleSet(players=4), dealer=2)).turn
        3
    """
    _check_not_over(game, "deal")
    deck = shuffle(game.seed, f"rummy/{game.round}")
    return deal(game.rules, deck=deck, dealer=game.dealer, scores=game.scores)


def add_hand(game: GameState, hand: HandState | HandResult) -> GameState:
    """Add a finished hand from :func:`deal_next`, or a :class:`HandResult`, to the score pad.

    Raises:
        IllegalActionError: The game is over, or the hand is unfinished, from another deal, or
            added already.
        GinRummyError: The result's winner is not in this game.

    Examples:
        >>> game = rummy.new_game(rummy.RuleSet(players=3), names=["Ann", "Bob", "Cy"])
        >>> print(rummy.add_hand(game, rummy.HandResult(outcome="out", winner=1, points=41)))
        Hand   Winner  Outcome  Points  Ann  Bob  Cy
        1      Bob     out          41        41
        Score                             0   41   0
    """
    _check_not_over(game, "add a hand")
    if isinstance(hand, HandState):
        _check_deal(game, hand)
        result, state = score(hand), hand
    elif isinstance(hand, HandResult):
        result, state = altered(hand), None  # A copy, since a subclass can't be saved.
    else:
        raise checks.wrong("hand", "a finished rummy.HandState or a rummy.HandResult", hand)
    scores = list(game.scores)
    if result.winner is not None:
        scores[checks.check_int(result.winner, "the winner", 0, len(scores) - 1)] += result.points
    added = AddedHand(result, state, tuple(scores))
    return attrs.evolve(game, hands=game._hands.then(added), round=game.round + 1)


def _check_deal(game: GameState, hand: HandState) -> None:
    """Refuse any hand but the one that `deal_next` gives."""
    if _same_deal(hand, deal_next(game)):
        return
    if any(old.state is not None and _same_deal(hand, old.state) for old in game.hands):
        raise IllegalActionError(
            "that hand is on the pad already. Deal the next.", "already_added", round=game.round
        )
    raise IllegalActionError(
        "this game did not deal that hand. Play the one from deal_next(), or add only its score().",
        "wrong_deal",
        round=game.round,
    )


def _same_deal(a: HandState, b: HandState) -> bool:
    return (a.deck, a.rules, a.dealer, a.scores) == (b.deck, b.rules, b.dealer, b.scores)


def _check_not_over(game: GameState, doing: str) -> None:
    if not isinstance(game, GameState):
        raise checks.wrong("game", "a rummy.GameState, from rummy.new_game()", game)
    if game.is_over:
        raise IllegalActionError(
            f"can't {doing}: player {game.winner} has won.", "game_over", winner=game.winner
        )
