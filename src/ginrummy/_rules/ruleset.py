"""The options of Gin Rummy, and the five methods that house rules override."""

from typing import TYPE_CHECKING, Literal

import attrs

from ginrummy._base.checks import check_rule_set
from ginrummy._base.errors import InvalidRulesError
from ginrummy._base.outer import ForPydantic
from ginrummy._base.text import counted
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._cards.cardset import mask_of
from ginrummy._melds.shapes import Ace, is_meld
from ginrummy._melds.solver import Solver, solver_for
from ginrummy._rules.options import Options, number, number_or_none, one_of, settings, switch
from ginrummy._rules.result import HandResult, Line, total

if TYPE_CHECKING:
    from ginrummy._game.sheet import Sheet
    from ginrummy._game.state import GameState
    from ginrummy._hand.actions import Action
    from ginrummy._hand.views import PlayerView

Opening = Literal["upcard", "extra_card"]
Rediscard = Literal["never", "association", "always"]
Wall = Literal["cancel", "last_chance", "fiftieth_card"]
NextDealer = Literal["loser", "winner", "alternate"]
Shutout = Literal["double_game_bonus", "double_total", "double_hand_points", "none"]


class _WithSolver(Options, ForPydantic):
    """Adds slots that are not fields, for two things that every move looks up.

    attrs builds a cached property on ``__getattr__``, which would slow the reading of every field.
    """

    __slots__ = ("_has_veto", "_solver")
    _has_veto: bool
    _solver: Solver


@attrs.frozen(kw_only=True, repr=False)
class RuleSet(_WithSolver):
    """Every variant of the game, as data. :doc:`/options` explains each option.

    For a rule that no option covers, :doc:`subclass it </guides/house-rules>` and override
    :meth:`limit_for`, :meth:`veto`, :meth:`score_showdown`, :meth:`dealer_after` or
    :meth:`end_bonuses`. They must be pure: the same arguments give the same answer.

    Raises:
        InvalidRulesError: An option is unknown, or of the wrong type or range, or two clash.

    Examples:
        >>> gin.RuleSet(gin_bonus=25, ace="high_or_low")
        RuleSet(ace='high_or_low', gin_bonus=25)
        >>> gin.RuleSet(gin_bonnus=25)
        Traceback (most recent call last):
        ginrummy.InvalidRulesError: no option "gin_bonnus". Did you mean "gin_bonus"?
    """

    ace: Ace = one_of(
        Ace,
        "Where an ace fits in a run: A-2-3 only; Q-K-A too; or K-A-2 as well.",
    )
    ace_value: int = number(1, "What an unmatched ace counts.", low=1, high=100)
    hand_size: int = number(10, "The cards dealt to each player.", low=7, high=13)
    opening: Opening = one_of(
        Opening,
        "After the deal, the next card is turned up and offered to each player; or it goes to "
        "the non-dealer, whose first turn has no draw (the 11-card start).",
        decision="The extra card may make big gin, as a drawn card may.",
    )
    rediscard: Rediscard = one_of(
        Rediscard,
        "Whether the card just taken from the discard pile may be thrown on the same turn: no; "
        "yes, and the opponent may then take it back only to knock; or yes, freely.",
        decision="Nobody discarded the first upcard, so its first throw-back bars nobody.",
    )
    knock_limit: int = number(10, "The most deadwood that a knocker may show. 0 is Straight Gin.")
    layoff_on_gin: bool = switch(False, "Whether the defender may lay off against gin and big gin.")
    wall: Wall = one_of(
        Wall,
        "What follows a discard that leaves two cards in the stock: the hand is cancelled; the "
        "opponent may first take that discard, only to knock; or the same, and that very card "
        "may always be the knock card.",
    )
    max_turns: int | None = number_or_none(
        200,
        "The discard that cancels the hand at once. None lifts the limit.",
        low=1,
        decision="Two players could swap discards for ever, so there is a limit.",
    )
    gin_bonus: int = number(20, "Added to the defender's deadwood for gin.")
    big_gin_bonus: int | None = number_or_none(
        None, "Replaces the gin bonus when every card melds after the draw. None: no big gin."
    )
    undercut_bonus: int = number(10, "Added to the difference for an undercut.")
    tie_is_undercut: bool = switch(True, "Whether equal counts are an undercut, or score nothing.")
    oklahoma: bool = switch(
        False,
        "The knock limit is the first upcard's value (ace 1, faces 10), or knock_limit if lower.",
    )
    ace_needs_gin: bool = switch(False, "An ace as first upcard makes the knock limit 0.")
    spade_multiplier: int = number(
        1,
        "A spade as first upcard multiplies the hand's points, with its bonuses and extra boxes.",
        low=1,
        high=1000,
    )
    target: int = number(
        100,
        "The hand points that end the game. Starting scores count toward it; boxes do not.",
        low=1,
        decision="Starting scores are at least 0 and below the target, and earn no box.",
    )
    game_bonus: int = number(
        100,
        "For the side that reaches the target.",
        decision="In a game ended early it goes to the side named as winner, if one is.",
    )
    box_bonus: int = number(
        20,
        "For each box, at the end: one for each hand won, and the extra boxes.",
        decision="A hand won for 0 points earns its box.",
    )
    gin_boxes: int = number(0, "Extra boxes for gin or big gin.")
    undercut_boxes: int = number(0, "Extra boxes for an undercut.")
    shutout: Shutout = one_of(
        Shutout,
        "If the loser scored nothing, the game bonus is doubled, or the winner's whole total is; "
        "or, if the winner won every hand and none was cancelled or tied, the hand points are; "
        "or there is no such rule.",
        decision="A loser with a starting score is never shut out, and double_hand_points does "
        "not double the winner's. A hand won for 0 points is not scoring. A game ended early "
        "has no shutout. double_hand_points is refused with Hollywood and with four players.",
    )
    next_dealer: NextDealer = one_of(
        NextDealer,
        "Who deals next. After a hand with no winner, the same dealer does. Three players "
        "ignore it: their hand's loser deals.",
    )
    hollywood: bool = switch(
        False,
        "Three games are scored at once. A win is entered in each open game in which that side "
        "has an entry, and in the first open game in which it has none.",
        decision="It is for two players, with no starting scores. The highest total wins the "
        "whole; of equal totals, the winner of the game that closed last.",
    )
    players: int = number(
        2,
        "With three, the dealer sits out. Four play as two sides, 0 and 2 against 1 and 3, in "
        "rounds of two hands at two tables.",
        low=2,
        high=4,
        decision="With three, the player after the dealer moves first, a shutout needs both "
        "others scoreless, and each pair settles its difference. With four, an even round scores "
        "nothing and keeps the deal, and extra boxes go to the side that earned them. A side that "
        "wins both hands wins the round, even for 0 points.",
    )

    def card_value(self, card: CardLike) -> int:
        """Return what a card counts as deadwood under these rules.

        Examples:
            >>> gin.RuleSet(ace_value=15).card_value("As")
            15
        """
        return self._solver.values[Card(card).index]

    def is_meld(self, cards: CardsLike) -> bool:
        """Say whether the cards are one set or one run under these rules.

        Examples:
            >>> gin.STANDARD.is_meld("As 2s 3s"), gin.STANDARD.is_meld("Qs Ks As")
            (True, False)
        """
        return is_meld(mask_of(cards), self.ace)

    def limit_for(self, upcard: Card | None) -> int:
        """Decide a hand's knock limit, from its first upcard if it has one.

        Examples:
            >>> gin.OKLAHOMA.limit_for(gin.Card("4d"))
            4
        """
        if upcard is None:
            return self.knock_limit
        upcard = Card(upcard)
        if self.ace_needs_gin and upcard.rank == "A":
            return 0
        if self.oklahoma:
            return min(upcard.index % 13 + 1, 10, self.knock_limit)
        return self.knock_limit

    def veto(self, view: "PlayerView", action: "Action") -> str | None:
        """Say why an otherwise legal move is barred, or return ``None`` to allow it.

        The view is the mover's, with no ``legal_actions``, so the answer can leak nothing. A
        knock comes with its melds filled in; if the player left them open and the best are
        barred, the others are tried in turn. A lay-off is never asked about.

        Examples:
            >>> gin.STANDARD.veto(gin.view(gin.deal(), 0), gin.Pass()) is None
            True
        """
        return None

    def score_showdown(self, result: HandResult, upcard: Card | None) -> HandResult:
        """Decide a showdown's result, given the built-in one.

        :meth:`HandResult.with_line` and :meth:`HandResult.as_tie` make the usual changes.
        From :func:`tally` the result has no arrangements, and from it or :func:`showdown`
        the upcard is ``None`` unless the caller gave one.

        Examples:
            >>> gin.STANDARD.score_showdown(gin.tally(3, 21), None).points
            18
        """
        return result

    def dealer_after(self, game: "GameState") -> int:
        """Decide which player deals next.

        The game has just had a hand (for four players, a round) scored. Its ``dealer`` is
        still the one who dealt that, and it has no tables yet.

        Examples:
            >>> game = gin.add_hand(gin.new_game(dealer=0), gin.tally(3, 21, knocker=0))
            >>> game.rules.dealer_after(game)  # the loser
            1
        """
        dealer, winner = game.dealer, game.last_winner
        if winner is None:
            return dealer
        if self.players == 3:
            (loser,) = {0, 1, 2} - {dealer, winner}
            return loser
        if self.next_dealer == "alternate":
            return (dealer + 1) % self.players
        return winner if self.next_dealer == "winner" else 1 - winner

    def end_bonuses(self, sheet: "Sheet", side: int) -> tuple[Line, ...]:
        """List what a side adds to its hand points when a sheet has closed.

        Examples:
            >>> game = gin.end_game(gin.add_hand(gin.new_game(), gin.tally(3, 21)), winner=0)
            >>> game.rules.end_bonuses(game.sheets[0], 0)
            (Line(label='game bonus', points=100), Line(label='1 box', points=20))
        """
        boxes = sheet.boxes[side]
        lines = [
            Line("game bonus", self.game_bonus if side == sheet.winner else 0),
            Line(counted(boxes, "box", "boxes"), boxes * self.box_bonus),
        ]
        if side == sheet.winner and sheet.is_shutout:
            won_all = sheet.wins[side] == sheet.rounds
            again = {
                "double_game_bonus": self.game_bonus,
                "double_total": sheet.scores[side] + total(lines),
                "double_hand_points": won_all * (sheet.scores[side] - sheet.starting_scores[side]),
                "none": 0,
            }
            lines.append(Line("shutout", again[self.shutout]))
        return tuple(line for line in lines if line.points)

    def describe(self) -> str:
        """Say the rules in plain English, as paragraphs fit for an app's help page.

        A subclass's docstring and its own fields make a last paragraph.

        Examples:
            >>> print(gin.STRAIGHT.describe())
            Cards. ...
            Knocking. ... only with no deadwood at all...
        """
        from ginrummy._rules.describe import describe  # Few programs need all that prose.

        return describe(self, RuleSet)

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuild, (type(self), settings(self))

    def _upcard_options(self) -> list[str]:
        """Name the options in force that read the first upcard."""
        in_force = {
            "oklahoma": self.oklahoma,
            "ace_needs_gin": self.ace_needs_gin,
            "spade_multiplier": self.spade_multiplier != 1,
        }
        return [name for name, on in in_force.items() if on]

    def _prepare(self) -> None:
        object.__setattr__(self, "_solver", solver_for(self.ace, self.ace_value))
        object.__setattr__(self, "_has_veto", type(self).veto is not RuleSet.veto)

    def _check_together(self) -> None:
        if self.opening == "extra_card":
            for name in self._upcard_options():
                raise self._clash(name, "opening", "it needs an upcard, and none is turned up")
        if self.hollywood and self.players != 2:
            raise self._clash("hollywood", "players", "Hollywood is for two players")
        if self.shutout == "double_hand_points":
            if self.hollywood:
                raise self._clash("shutout", "hollywood", "no game there holds every hand")
            if self.players == 4:
                raise self._clash("shutout", "players", "partners score rounds, not hands")

    def _clash(self, one: str, other: str, why: str) -> InvalidRulesError:
        return InvalidRulesError(
            f"{one}={getattr(self, one)!r} clashes with {other}={getattr(self, other)!r}: "
            f"{why}. Change one of them."
        )


def _rebuild(cls: type[RuleSet], options: dict[str, object]) -> RuleSet:
    return cls(**options)  # type: ignore[arg-type]


def as_rules(rules: object) -> RuleSet:
    """Require a rule set."""
    return check_rule_set(rules, RuleSet)
