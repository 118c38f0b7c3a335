import itertools
import random
import textwrap

import attrs
import pytest
from hypothesis import given, settings

import ginrummy as gin
from ginrummy import testing


@pytest.mark.parametrize(("hands", "games"), [(8, 1), pytest.param(60, 6, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", gin.PRESETS)
def test_each_preset_passes(name, hands, games):
    testing.check_rules(gin.PRESETS[name], hands=hands, games=games)


class Stuck(gin.RuleSet):
    def veto(self, view, action):
        return "no" if view.stock_size == 29 else None


class Moody(gin.RuleSet):
    def veto(self, view, action, calls=itertools.count()):  # noqa: B008
        return "no" if isinstance(action, gin.Discard) and next(calls) % 7 == 0 else None


class Endless(gin.RuleSet):
    def veto(self, view, action):
        return None if action == gin.Draw("discard") or isinstance(action, gin.Discard) else "no"


class KingsBreakIt(gin.RuleSet):
    def limit_for(self, upcard):
        return -1 if upcard.rank == "K" else 10


class Wobbly(gin.RuleSet):
    def limit_for(self, upcard, calls=itertools.count()):  # noqa: B008
        return next(calls) % 3


class Lottery(gin.RuleSet):
    def score_showdown(self, result, upcard, calls=itertools.count()):  # noqa: B008
        return result.with_line("luck", next(calls))


class BadSum(gin.RuleSet):
    def score_showdown(self, result, upcard):
        return attrs.evolve(result, points=result.points + 1)


class ForgetsTheScorekeeper(gin.RuleSet):
    def score_showdown(self, result, upcard):
        return result.with_line("hearts", 5) if upcard.suit == "h" else result


class Scoreless(gin.RuleSet):
    def score_showdown(self, result, upcard):
        return result.as_tie()


class NoSuchDealer(gin.RuleSet):
    def dealer_after(self, game):
        return game.dealer + 1


class NeedsAWinner(gin.RuleSet):
    def end_bonuses(self, sheet, side):
        return (gin.Line("half", sheet.scores[sheet.winner] // 2),)


class Fickle(gin.RuleSet):
    def end_bonuses(self, sheet, side, calls=itertools.count()):  # noqa: B008
        return (gin.Line("luck", next(calls)),)


@attrs.frozen(kw_only=True)
class NotAValue(gin.RuleSet):
    token: object = attrs.field(factory=object)


class Misspelt(gin.RuleSet):
    def end_bonus(self, sheet, side):
        return ()


class WobblyMultiplier(gin.RuleSet):
    def multiplier_for(self, upcard, calls=itertools.count()):  # noqa: B008
        return 1 + next(calls) % 2


class LuckyHands(gin.RuleSet):
    def score_hand(self, result, hand, calls=itertools.count()):  # noqa: B008
        return result.with_line("luck", next(calls))


class LeavesOneOut(gin.RuleSet):
    def group_players(self):
        return (0,), (1,)


class ChangingSides(gin.RuleSet):
    def group_players(self, calls=itertools.count()):  # noqa: B008
        return super().group_players()[:: (-1) ** next(calls)]


class SeatsPartnersLater(gin.RuleSet):
    def tables_for(self, game):
        return (gin.Table(0, (0, 1 if game.round < 2 else 2), 0),)


class MusicalChairs(gin.RuleSet):
    def tables_for(self, game, calls=itertools.count()):  # noqa: B008
        return (gin.Table(0, (0, 1), next(calls) % 2),)


class LuckyRounds(gin.RuleSet):
    def score_round(self, hands, calls=itertools.count()):  # noqa: B008
        return gin.RoundScore(0, next(calls), (0, 0))


class NoSuchWinner(gin.RuleSet):
    def sheet_winner(self, sheet):
        return 2 if sheet.rounds == 3 else None


class PaysTheWinner(gin.RuleSet):
    def payments_for(self, game, totals):
        winner = game.sheets[0].winner
        return (gin.Payment(1 - winner, winner, 1),)


class ForgetsItsOptions(gin.RuleSet):
    @classmethod
    def from_stored(cls, name, options):
        return cls()


class MisspeltPayments(gin.RuleSet):
    def payment_for(self, game, totals):
        return ()


BROKEN = [
    (WobblyMultiplier(), r"multiplier_for\(Card\('Ac'\)\) is not pure"),
    (LuckyHands(), "a replay came out differently"),
    (LeavesOneOut(players=3), r"group_players\(\) returns must be two or more sides"),
    (ChangingSides(), "the sides vary"),
    (SeatsPartnersLater(players=4, target=999), r"tables_for\(\) returns must be tables of opp"),
    (MusicalChairs(), "one seed gave two seatings"),
    (LuckyRounds(), "added up in two ways"),
    (NoSuchWinner(), r"sheet_winner\(\) returns"),
    (PaysTheWinner(), "TypeError"),
    (ForgetsItsOptions(target=50), "from_stored.. changes rules that were just saved"),
    (Misspelt(), r"nothing calls end_bonus\(\). Did you mean end_bonuses"),
    (Stuck(), "bars every move"),
    (Moody(), "must be pure"),
    (Endless(max_turns=None), "never ends"),
    (KingsBreakIt(), r"upcard=Card\('Kc'\).*not -1"),
    (Wobbly(), "is not pure"),
    (Lottery(), "a replay came out differently"),
    (BadSum(), "lines add up to"),
    (ForgetsTheScorekeeper(), "AttributeError"),
    (Scoreless(), "the game can't end"),
    (NoSuchDealer(), r"dealer_after\(\) returns must be 0 or 1, not 2"),
    (NeedsAWinner(), "TypeError"),
    (Fickle(), "settled in two ways"),
    (NotAValue(), "a copy of the rules differs"),
]


@pytest.mark.parametrize(("rules", "message"), BROKEN, ids=[type(r).__name__ for r, _ in BROKEN])
def test_a_broken_subclass_is_caught(rules, message):
    with pytest.raises(AssertionError, match=message):
        testing.check_rules(rules, hands=1 if isinstance(rules, Endless) else 10)


class BestOfThree(gin.RuleSet):
    def sheet_winner(self, sheet):
        return self.table_for(sheet).get(2)

    def table_for(self, sheet):
        """A helper that the rules call is not a misspelling of tables_for()."""
        return {wins: side for side, wins in enumerate(sheet.wins)}


def test_rules_that_ignore_the_target_pass():
    testing.check_rules(BestOfThree(), hands=2, games=3)


@settings(max_examples=12)
@given(testing.rule_sets())
def test_any_options_pass(rules):
    testing.check_rules(rules, hands=1, games=1)


def test_the_report_has_the_shortest_moves_as_code_that_runs():
    with pytest.raises(AssertionError, match="in 5 moves") as caught:
        testing.check_rules(Stuck())  # The second draw from the stock can't come sooner.
    names = {"gin": gin, "Stuck": Stuck}
    exec(textwrap.dedent(str(caught.value).split("\n", 2)[2]), names)
    with pytest.raises(gin.InvalidRulesError):
        gin.legal_actions(names["state"])


def test_a_sound_bot_passes():
    testing.check_bot(lambda view, rng: rng.choice(view.legal_actions))


def assumes_ten(view, rng):
    if view.phase == "discard":
        card, left = next(iter(gin.best_discards(view.hand, view.rules).items()))
        if left <= 10 and gin.Discard(card) in view.legal_actions:
            return gin.Knock(card)
    return view.legal_actions[-1]


def remembers(view, rng, own=random.Random(0)):  # noqa: B008
    return own.choice(view.legal_actions)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (assumes_ten, "assumes_ten: IllegalActionError: can't knock"),
        (remembers, "remembers: it chose"),
        (lambda view, rng: 1 / 0, "ZeroDivisionError"),
        (lambda view, rng: None, "must be an Action"),
    ],
)
def test_a_broken_bot_is_caught(bot, message):
    with pytest.raises(AssertionError, match=message):
        testing.check_bot(bot, hands=60)


def test_wrong_arguments_are_not_failed_checks():
    with pytest.raises(gin.GinRummyError, match="bot must be a function"):
        testing.check_bot("greedy")
    with pytest.raises(gin.InvalidRulesError, match="must be a RuleSet"):
        testing.check_rules(Stuck)


def test_a_method_named_almost_like_any_of_the_librarys_fails():
    with pytest.raises(AssertionError, match="Did you mean payments_for"):
        testing.check_rules(MisspeltPayments(), hands=0, games=0)
