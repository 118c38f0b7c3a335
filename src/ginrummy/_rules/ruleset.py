"""The options of Gin Rummy, and the methods that house rules override."""

from collections.abc import Callable, Sequence
from typing import Literal

import attrs

from ginrummy._base.checks import MOST_POINTS, check_int, check_rule_set, check_sequence, check_type
from ginrummy._base.errors import InvalidRulesError
from ginrummy._base.outer import ForPydantic, gin
from ginrummy._cards.card import Card, CardLike, CardsLike
from ginrummy._cards.cardset import mask_of
from ginrummy._melds.shapes import Ace, is_meld
from ginrummy._melds.solver import Solver, solver_for
from ginrummy._options.declarations import number, number_or_none, one_of, switch
from ginrummy._options.defaults import settings
from ginrummy._options.methods import overrides, rank_values, upcard_readers
from ginrummy._rules import describe, seatings, settling
from ginrummy._rules.result import HandResult, Line
from ginrummy._rules.seatings import Seating
from ginrummy._rules.signatures import Signatures
from ginrummy._rules.values import Payment, RoundScore, Table

Opening = Literal["upcard", "extra_card", "free"]
Rediscard = Literal["never", "association", "always"]
Wall = Literal["cancel", "last_chance", "fiftieth_card", "reshuffle", "lowest_count"]
LimitFrom = Literal["upcard", "second_pack"]
NextDealer = Literal["loser", "winner", "alternate"]
Shutout = Literal["double_game_bonus", "double_total", "double_hand_points", "none"]


class _Prepared(Signatures, ForPydantic):
    """Adds slots that are not fields, for what is worked out when a rule set is made.

    attrs builds a cached property on ``__getattr__``, which would slow the reading of every field.
    """

    __slots__ = ("_has_veto", "_solver")
    _has_veto: bool
    _solver: Solver


@attrs.frozen
class _OnDemand:
    """Stands in for a value that is stored only once the constructor has set every field."""

    _make: Callable[[], object]

    def __getattr__(self, name: str) -> object:
        return getattr(self._make(), name)


@attrs.frozen(kw_only=True, repr=False)
class RuleSet(_Prepared):
    """The rules of a game of Gin Rummy, as data.

    For a rule that no option covers, :doc:`subclass it </guides/house-rules>` and override a
    method. These decide a hand: :meth:`card_value`, :meth:`limit_for`, :meth:`veto`,
    :meth:`multiplier_for`, :meth:`score_showdown` and :meth:`score_hand`. These decide a game:
    :meth:`group_players`, :meth:`dealer_after`, :meth:`tables_for`, :meth:`score_round`,
    :meth:`sheet_winner`, :meth:`end_bonuses` and :meth:`payments_for`. They must be pure: the
    same arguments give the same answer.

    A subclass gives the options new defaults with the class keyword ``defaults``: a rule set, or
    a mapping of options. Each option has the default of the nearest class that sets it.

    Raises:
        InvalidRulesError: An option is unknown, or of the wrong type or range, or two clash.

    Examples:
        >>> gin.RuleSet(gin_bonus=25, ace="high_or_low")
        RuleSet(ace='high_or_low', gin_bonus=25)
        >>> class Club(gin.RuleSet, defaults=gin.OKLAHOMA.replace(gin_bonus=25)): ...
        >>> Club().target, Club().gin_bonus
        (150, 25)
        >>> gin.RuleSet(gin_bonnus=25)
        Traceback (most recent call last):
        ginrummy.InvalidRulesError: no option "gin_bonnus". Did you mean "gin_bonus"?
    """

    ace: Ace = one_of(
        Ace,
        'Where an ace fits in a run. "low": A-2-3 only. "high_or_low": Q-K-A too. '
        '"round_the_corner": K-A-2 as well.',
    )
    ace_value: int = number(1, "What an unmatched ace counts.", low=1, high=100)
    hand_size: int = number(10, "The cards dealt to each player.", low=7, high=13)
    opening: Opening = one_of(
        Opening,
        'How play starts. "upcard": a card is turned up and offered to each player. "extra_card": '
        'the non-dealer gets one more card, and starts with no draw. "free": a card is turned up, '
        "and the non-dealer draws from either pile.",
        decision="The extra card may make big gin, as a drawn card may.",
    )
    rediscard: Rediscard = one_of(
        Rediscard,
        "Whether the card just taken from the discard pile may be thrown on the same turn. "
        '"never": it may not. "association": it may, and the opponent may then take it back only '
        'to knock. "always": it may.',
        decision="Nobody discarded the first upcard, so its first throw-back bars nobody.",
    )
    knock_limit: int = number(10, "The most deadwood that a knocker may show. 0 is Straight Gin.")
    allow_layoffs: bool = switch(True, "Whether the defender may lay off at all.")
    layoff_on_gin: bool = switch(False, "Whether the defender may lay off against gin and big gin.")
    wall: Wall = one_of(
        Wall,
        'What follows a discard that leaves only the wall in the stock. "cancel": the hand is '
        'cancelled. "last_chance": the opponent may first take that discard, only to knock. '
        '"fiftieth_card": the same, and that very card may always be thrown to knock. '
        '"reshuffle": that discard stays as the pile, and the other discards are shuffled with the '
        'wall into a new stock. "lowest_count": both show their best melds, and the lower deadwood '
        "scores the difference.",
        decision="A new stock's order follows from the deal, and only max_turns cancels such a "
        "hand. The lowest count has no limit, lay-off, bonus or extra box, but it is a showdown: "
        "it is multiplied, and house rules score it. Equal counts are a tie. A discard that also "
        "reaches max_turns cancels the hand.",
    )
    wall_size: int = number(2, "How many cards at the end of the stock are never drawn.", high=10)
    max_turns: int | None = number_or_none(
        200,
        "After this many discards the hand is cancelled. None means no limit.",
        low=1,
        decision="Without it, two players could swap discards for ever.",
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
    limit_from: LimitFrom = one_of(
        LimitFrom,
        'Which card oklahoma, ace_needs_gin and spade_multiplier read. "upcard": the first upcard. '
        '"second_pack": a card that is cut from another pack at each deal, and is not in play. '
        'Use that with opening="extra_card".',
        decision="Each table cuts its own card. A seed deals the same 52 cards either way.",
    )
    target: int = number(
        100,
        "The hand points that end the game. Starting scores count toward it.",
        low=1,
        decision="Starting scores are at least 0, are below a target that is in use, and earn no "
        "box.",
    )
    hands_to_win: int | None = number_or_none(
        None,
        "The number of wins that ends the game, in place of the target: 4 is the best of seven.",
        low=1,
    )
    game_bonus: int = number(
        100,
        "For the side that wins the game.",
        decision="In a game ended by agreement it goes to the side named as winner, if one is.",
    )
    box_bonus: int = number(
        20,
        "For each box, at the end: one for each hand won, and the extra boxes.",
        decision="A hand won for 0 points earns its box.",
    )
    boxes_toward_target: bool = switch(
        False,
        "The box for a win is added to the hand points at once, and so counts toward the target.",
        decision="Such a box is hand points for every other rule, so it averts a shutout and "
        "double_hand_points doubles it. Extra boxes are still added at the end.",
    )
    gin_boxes: int = number(0, "Extra boxes for gin or big gin.")
    undercut_boxes: int = number(0, "Extra boxes for an undercut.")
    shutout: Shutout = one_of(
        Shutout,
        'What is doubled if the loser scored nothing. "double_game_bonus": the game bonus. '
        '"double_total": all that the winner has. "double_hand_points": the hand points, but only '
        'if the winner won every hand and none was cancelled or tied. "none": nothing.',
        decision="A loser with a starting score is never shut out, and double_hand_points does "
        "not double the winner's. A hand won for 0 points is not scoring. A game ended by "
        "agreement has no shutout. With teams or Hollywood, double_hand_points needs a win in "
        "every round that was finished while that sheet was open.",
    )
    shutout_bonus: int = number(
        0,
        "If the loser scored nothing, this is added to the winner's total. "
        "It does not replace the option shutout: by default the game bonus is doubled too, and "
        'shutout="none" turns that off. With three sides, each player who scored nothing pays the '
        "winner this much more.",
        decision="A game ended by agreement has none, except on a Hollywood sheet that had "
        "closed already.",
    )
    next_dealer: NextDealer = one_of(
        NextDealer,
        "Who deals next. After a hand with no winner, the same dealer does. With teams it goes "
        "by side. Three players who each play alone ignore it.",
    )
    hollywood: bool = switch(
        False,
        "Three games are scored at once. A win is entered in each open game in which that side "
        "has an entry, and in the first open game in which it has none.",
        decision="There are no starting scores. The highest total wins the whole; of equal "
        "totals, the winner of the game that closed last. The extra boxes of "
        "both teams are entered with their round, and those of an even round in every open game.",
    )
    last_game_multiplier: int = number(
        1,
        "In Hollywood, each side's total for the third game, with every bonus, counts so many "
        "times. Clubs play 2.",
        low=1,
        high=1000,
    )
    players: int = number(
        2,
        "How many play. With three, the dealer sits out, and the hand's loser deals next. Four or "
        "more play as two teams, even players against odd ones, in rounds of one hand at each "
        "table.",
        low=2,
        high=12,
        decision="With three, the player after the dealer moves first, a shutout needs both "
        "others scoreless, and each pair settles its difference. With teams, an even round scores "
        "nothing and keeps the deal, and extra boxes go to the side that earned them. A side that "
        "wins every hand wins the round, even for 0 points.",
    )
    seating: Seating = one_of(
        Seating,
        'Who meets whom. "usual": teams change opponents each round. "fixed": they keep them all '
        'game. "cutthroat": of three players, the loser sits out. "captain" (Chouette): the first '
        "player meets one team of all the others, whose captain plays until losing a hand.",
        decision="In Cutthroat the first dealer meets the next player, and after a hand with no "
        "winner the same two play. In a Chouette the first captain is the first dealer, or player "
        "1 if player 0 deals. In both, the dealer must be one of the two who play.",
    )

    def card_value(self, card: "CardLike") -> int:
        """Decide what a card counts as deadwood: from 1 to 100, and the same in every suit.

        It is asked about each card when the rule set is made. Oklahoma's limit is still the
        upcard's usual value.

        Examples:
            >>> gin.RuleSet(ace_value=15).card_value("As")
            15
        """
        place = Card(card).index % 13 + 1
        return self.ace_value if place == 1 else min(place, 10)

    def is_meld(self, cards: "CardsLike") -> bool:
        """Say whether the cards are one set or one run under these rules.

        Examples:
            >>> gin.STANDARD.is_meld("As 2s 3s"), gin.STANDARD.is_meld("Qs Ks As")
            (True, False)
        """
        return is_meld(mask_of(cards), self.ace)

    def limit_for(self, upcard: "Card | None") -> int:
        """Decide a hand's knock limit, from its first upcard if it has one.

        Under ``limit_from="second_pack"``, each method that takes an upcard gets the cut card.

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

    def veto(self, view: "gin.PlayerView", action: "gin.Action") -> str | None:
        """Say why an otherwise legal move is barred, or return ``None`` to allow it.

        The view is the mover's, with no ``legal_actions``, so the answer can leak nothing. A
        knock comes with its melds filled in; if the player left them open and the best are
        barred, the others are tried in turn. A lay-off is never asked about.

        Examples:
            >>> gin.STANDARD.veto(gin.view(gin.deal(), 0), gin.Pass()) is None
            True
        """
        return None

    def multiplier_for(self, upcard: "Card | None") -> int:
        """Decide by how much a hand's points and extra boxes are multiplied, from 0 to 1,000.

        Examples:
            >>> gin.OKLAHOMA.multiplier_for(gin.Card("4s"))
            2
        """
        return self.spade_multiplier if upcard is not None and Card(upcard).suit == "s" else 1

    def score_showdown(self, result: "HandResult", upcard: "Card | None") -> "HandResult":
        """Decide a showdown's result, given the built-in one.

        :meth:`HandResult.with_line` and :meth:`HandResult.as_tie` make the usual changes.
        From :func:`tally` the result has no arrangements, and from it or :func:`showdown`
        the upcard is ``None`` unless the caller gave one.

        Examples:
            >>> gin.STANDARD.score_showdown(gin.tally(3, 21), None).points
            18
        """
        return result

    def score_hand(self, result: "HandResult", hand: "gin.HandState") -> "HandResult":
        """Decide the result of a hand that was played to a showdown, with all of it in sight.

        ``result`` is what :meth:`score_showdown` gave. ``hand`` is the finished state, with its
        history, its cards and the game's scores. Counts alone can't be scored this way, so
        :func:`tally` and :func:`showdown` do not call it, and :func:`add_tally` refuses rules
        that override it.

        Examples:
            >>> class Quick(gin.RuleSet):
            ...     def score_hand(self, result, hand):
            ...         is_quick = result.winner is not None and hand.turns < 6
            ...         return result.with_line("quick win", 5) if is_quick else result
        """
        return result

    def group_players(self) -> tuple[tuple[int, ...], ...]:
        """Decide the sides, and return the players of each.

        Examples:
            >>> gin.PARTNERSHIP.group_players()
            ((0, 2), (1, 3))
        """
        return seatings.group_players(self.players, self.seating)

    def dealer_after(self, game: "gin.GameState") -> int:
        """Decide which player deals next.

        The game has just had a round scored. Its ``dealer`` is still the one who dealt that
        round, and it has no tables yet.

        Examples:
            >>> game = gin.add_hand(gin.new_game(dealer=0), gin.tally(3, 21, knocker=0))
            >>> game.rules.dealer_after(game)  # the loser
            1
        """
        return seatings.dealer_after(self, check_type(game, gin.GameState, "game"))

    def tables_for(self, game: "gin.GameState") -> "tuple[Table, ...]":
        """Decide who meets whom in the next round. Whoever is left out sits the round out.

        The game has its ``dealer`` and its ``round`` for that round, and no tables yet.

        Examples:
            >>> game = gin.new_game(gin.CHOUETTE, dealer=2)
            >>> game.rules.tables_for(game)
            (Table(number=0, players=(0, 2), dealer=1),)
        """
        return seatings.tables_for(self, check_type(game, gin.GameState, "game"))

    def score_round(self, hands: "Sequence[gin.AddedHand]") -> "RoundScore":
        """Decide what a round's hands come to. With one table, a round is one hand.

        Examples:
            >>> game = gin.add_tally(gin.new_game(gin.PARTNERSHIP), 0, 3, 21)
            >>> game = gin.add_tally(game, 3, 4, 9)
            >>> game.rules.score_round(game.last_round)
            RoundScore(winner=0, points=13, extra_boxes=(0, 0))
        """
        hands = [check_type(h, gin.AddedHand, "each hand") for h in check_sequence(hands, "hands")]
        for hand in hands:
            check_int(max(hand.table.players), "each player", 0, self.players - 1)
        return settling.score_round(self.group_players(), hands)

    def sheet_winner(self, sheet: "gin.Sheet") -> int | None:
        """Decide whether a sheet closes now, and return its winner, or ``None`` if it stays open.

        It is asked about each open sheet after each round.

        Examples:
            >>> game = gin.add_tally(gin.new_game(), 1, 3, 21)
            >>> gin.RuleSet(target=18).sheet_winner(game.sheets[0])
            1
        """
        check_type(sheet, gin.Sheet, "sheet")
        wins = self.hands_to_win
        standing, goal = (sheet.scores, self.target) if wins is None else (sheet.wins, wins)
        return standing.index(max(standing)) if max(standing) >= goal else None

    def end_bonuses(self, sheet: "gin.Sheet", side: int) -> "tuple[Line, ...]":
        """List what a side adds to its hand points when a sheet has closed.

        Examples:
            >>> game = gin.end_game(gin.add_hand(gin.new_game(), gin.tally(3, 21)), winner=0)
            >>> game.rules.end_bonuses(game.sheets[0], 0)
            (Line(label='game bonus', points=100), Line(label='1 box', points=20))
        """
        sides = len(check_type(sheet, gin.Sheet, "sheet").scores)
        return settling.end_bonuses(self, sheet, check_int(side, "side", 0, sides - 1))

    def payments_for(self, game: "gin.GameState", totals: "Sequence[int]") -> "tuple[Payment, ...]":
        """Decide which side pays which, given a finished game and each side's total.

        Examples:
            >>> gin.STANDARD.payments_for(gin.end_game(gin.new_game()), (228, 40))
            (Payment(payer=1, payee=0, points=188),)
        """
        sides, most = len(check_type(game, gin.GameState, "game").sides), MOST_POINTS**3
        totals = [
            check_int(n, "a total", -most, most) for n in check_sequence(totals, "totals", sides)
        ]
        return settling.payments_for(self, game, totals)

    def describe(self) -> str:
        """Say the rules in plain English, as paragraphs fit for an app's help page.

        A subclass's docstring and its own fields make a last paragraph, which says that they
        come before the other rules. Where it overrides a method, the built-in rule is not stated
        as a fact.

        Examples:
            >>> print(gin.STRAIGHT.describe())
            Cards. ...
            Knocking. ... only with no deadwood at all...
        """
        return describe.describe(self)

    def _has_limit_card(self) -> bool:
        """Say whether a card is shown at the deal, which may set the limit and the multiplier."""
        return self.opening != "extra_card" or self.limit_from == "second_pack"

    def _prepare_early(self) -> None:
        object.__setattr__(self, "_solver", _OnDemand(self._find_solver))
        object.__setattr__(self, "_has_veto", overrides(self, "veto"))

    def _prepare(self) -> None:
        object.__setattr__(self, "_solver", self._find_solver())
        self._check_together()

    def _find_solver(self) -> Solver:
        return solver_for(self.ace, rank_values(self))

    def _check_together(self) -> None:
        if not self._has_limit_card():
            for name in upcard_readers(self):
                why = 'it needs an upcard, or limit_from="second_pack", and no card is turned up'
                raise self._clash(name, "opening", why)
        if self.layoff_on_gin and not self.allow_layoffs:
            raise self._clash("layoff_on_gin", "allow_layoffs", "nothing is ever laid off")
        if self.last_game_multiplier != 1 and not self.hollywood:
            raise self._clash("last_game_multiplier", "hollywood", "there is only one game")
        self._check_seating()

    def _check_seating(self) -> None:
        players, kind = self.players, self.seating
        is_odd, has_own_tables = players % 2 == 1, overrides(self, "tables_for")
        if kind == "fixed" and (is_odd or players < 4):
            raise self._clash("seating", "players", "it is for two equal teams of two or more")
        if kind == "cutthroat" and players != 3:
            raise self._clash("seating", "players", "Cutthroat is for three")
        if kind == "captain" and players < 3:
            raise self._clash("seating", "players", "a Chouette is for three or more")
        if kind == "usual" and is_odd and players > 3 and not has_own_tables:
            raise self._clash("players", "seating", 'an odd number above three needs "captain"')
        sides = RuleSet.group_players(self)
        if self.hollywood and len(sides) != 2 and not overrides(self, "group_players"):
            raise self._clash("hollywood", "players", "Hollywood is for two sides")

    def _clash(self, one: str, other: str, why: str) -> InvalidRulesError:
        values = settings(self)
        return InvalidRulesError(
            f"{one}={values[one]!r} clashes with {other}={values[other]!r}: "
            f"{why}. Change one of them.",
            option=one,
            other_option=other,
            why=why,
        )


def as_rules(rules: object) -> RuleSet:
    """Require a rule set."""
    return check_rule_set(rules, RuleSet)
