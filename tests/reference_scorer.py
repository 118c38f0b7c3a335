"""The scoring of hands and games, written from the rules to be obviously right.

It shares no code with the library, and reads nothing from a rule set but its options. It keeps
a list of what happened, and works everything out again from the start at each question.
"""

from typing import NamedTuple

from tests import reference


class Result(NamedTuple):
    outcome: str
    winner: int | None = None  # A seat.
    points: int = 0
    extra_boxes: int = 0


def knock_limit(rules, upcard):
    if rules.ace_needs_gin and upcard[0] == "A":
        return 0
    if rules.oklahoma:
        return min(reference.value([upcard]), rules.knock_limit)
    return rules.knock_limit


def may_lay_off(rules, knocker_deadwood):
    return rules.allow_layoffs and (knocker_deadwood > 0 or rules.layoff_on_gin)


def extra_boxes(rules, outcome):
    boxes = {"gin": rules.gin_boxes, "big_gin": rules.gin_boxes, "undercut": rules.undercut_boxes}
    return boxes.get(outcome, 0)


def showdown(rules, knocker, ours, theirs, *, big_gin=False, upcard=None):
    """Score the knocker's deadwood, `ours`, against the defender's."""
    if big_gin:
        outcome, winner, points = "big_gin", knocker, theirs + rules.big_gin_bonus
    elif ours == 0:
        outcome, winner, points = "gin", knocker, theirs + rules.gin_bonus
    elif ours < theirs:
        outcome, winner, points = "knock", knocker, theirs - ours
    elif ours > theirs or rules.tie_is_undercut:
        outcome, winner, points = "undercut", 1 - knocker, ours - theirs + rules.undercut_bonus
    else:
        return Result("tie")
    times = rules.spade_multiplier if upcard and upcard[1] == "s" else 1
    return Result(outcome, winner, points * times, extra_boxes(rules, outcome) * times)


def lowest_count(rules, counts, upcard=None):
    """Score the two seats' deadwood when the stock has run out."""
    if counts[0] == counts[1]:
        return Result("tie")
    times = rules.spade_multiplier if upcard and upcard[1] == "s" else 1
    return Result("lowest_count", int(counts[1] < counts[0]), abs(counts[0] - counts[1]) * times)


class Sheet:
    def __init__(self, start):
        self.start, self.scores = list(start), list(start)
        self.wins, self.extra_boxes = [0] * len(start), [0] * len(start)
        self.round_winners = []  # Of each round finished while it was open, entered or not.
        self.is_open, self.winner, self.was_won = True, None, False
        self.forfeited_by = None


class Game:
    def __init__(self, rules, first_dealer, start=None):
        self.rules, self.first_dealer = rules, first_dealer
        everyone = list(range(rules.players))
        if rules.seating == "captain":
            self.sides = [[0], everyone[1:]]
        elif rules.players <= 3:
            self.sides = [[player] for player in everyone]
        else:
            self.sides = [everyone[0::2], everyone[1::2]]
        self.start = start or [0] * len(self.sides)
        self.rounds = []  # Each is a list of (players by seat, Result), by table.
        self.ended_early, self.named_winner, self.quitter = False, None, None

    def resign(self, player):
        (sheet, *_), quitter = self.sheets(), self.side_of(player)
        wins = sheet.wins if self.rules.hands_to_win else [0] * len(self.sides)
        others = sorted((wins[s], sheet.scores[s], s) for s in range(len(wins)) if s != quitter)
        are_level = len(others) == 2 and others[0][:2] == others[1][:2]
        self.ended_early, self.quitter = True, quitter
        self.named_winner = None if are_level else others[-1][2]

    def side_of(self, player):
        return next(side for side, players in enumerate(self.sides) if player in players)

    def net(self, hands):
        """Return the side that scores a round, its points, and each side's extra boxes."""
        points, boxes, winners = [0] * len(self.sides), [0] * len(self.sides), []
        for players, result in hands:
            side = None if result.winner is None else self.side_of(players[result.winner])
            winners.append(side)
            if side is not None:
                points[side] += result.points
                boxes[side] += result.extra_boxes
        if all(side == winners[0] for side in winners):
            return winners[0], sum(points), boxes
        if points[0] == points[1]:
            return None, 0, boxes
        return 0 if points[0] > points[1] else 1, abs(points[0] - points[1]), boxes

    def tables(self):
        """Return each table of the next round, as (players by seat, the seat that deals)."""
        rules, first = self.rules, self.first_dealer
        if self.is_over():
            return []
        if len(self.sides) == 3:
            return [(self._two_of_three(), 1)]
        dealing, captain = self.side_of(first), first or 1
        for hands in self.rounds:
            winner = self.net(hands)[0]
            if winner is not None:
                after = {"loser": 1 - winner, "winner": winner, "alternate": 1 - dealing}
                dealing = after[rules.next_dealer]
            if winner == 0:
                captain = captain + 1 if captain + 1 < rules.players else 1
        if rules.seating == "captain":
            return [((0, captain), dealing)]
        n, r = rules.players // 2, 0 if rules.seating == "fixed" else len(self.rounds)
        return [((2 * t, 2 * ((t + r) % n) + 1), dealing) for t in range(n)]

    def _two_of_three(self):
        first, cutthroat = self.first_dealer, self.rules.seating == "cutthroat"
        players = ((first + 1) % 3, first if cutthroat else (first + 2) % 3)
        for ((_, result),) in self.rounds:
            if result.winner is not None:
                winner, loser = players[result.winner], players[1 - result.winner]
                idle = 3 - winner - loser
                players = (winner, idle) if cutthroat else ((loser + 1) % 3, (loser + 2) % 3)
        return players

    def sheets(self):
        rules = self.rules
        sheets = [Sheet(self.start) for _ in range(3 if rules.hollywood else 1)]
        for hands in self.rounds:
            winner, points, boxes = self.net(hands)
            entered = open_sheets = [sheet for sheet in sheets if sheet.is_open]
            if winner is not None:
                entered = [sheet for sheet in open_sheets if sheet.wins[winner]]
                entered += [sheet for sheet in open_sheets if not sheet.wins[winner]][:1]
            for sheet in open_sheets:
                sheet.round_winners.append(winner)
            for sheet in entered:
                sheet.extra_boxes = [a + b for a, b in zip(sheet.extra_boxes, boxes, strict=True)]
                if winner is not None:
                    self._enter(sheet, winner, points)
        for sheet in sheets:
            if self.ended_early and sheet.is_open:
                sheet.is_open, sheet.winner = False, self.named_winner
                sheet.forfeited_by = self.quitter
                sheet.was_won = self.quitter is not None and self.named_winner is not None
        return sheets

    def _enter(self, sheet, winner, points):
        rules = self.rules
        sheet.wins[winner] += 1
        sheet.scores[winner] += points + (rules.box_bonus if rules.boxes_toward_target else 0)
        if rules.hands_to_win is None:
            closes = sheet.scores[winner] >= rules.target
        else:
            closes = sheet.wins[winner] >= rules.hands_to_win
        if closes:
            sheet.is_open, sheet.winner, sheet.was_won = False, winner, True

    def is_over(self):
        return not any(sheet.is_open for sheet in self.sheets())

    def _scoreless_losers(self, sheet):
        losers = [side for side in range(len(self.sides)) if side != sheet.winner]
        return [side for side in losers if sheet.was_won and sheet.scores[side] == 0]

    def _sheet_total(self, sheet, side):
        rules = self.rules
        if side == sheet.forfeited_by:
            return 0
        boxes = sheet.extra_boxes[side] + (0 if rules.boxes_toward_target else sheet.wins[side])
        total = sheet.scores[side] + boxes * rules.box_bonus
        if side != sheet.winner:
            return total
        total += rules.game_bonus
        if len(self._scoreless_losers(sheet)) < len(self.sides) - 1:
            return total
        if rules.shutout == "double_game_bonus":
            total += rules.game_bonus
        elif rules.shutout == "double_total":
            total *= 2
        elif rules.shutout == "double_hand_points" and set(sheet.round_winners) <= {side}:
            total += sheet.scores[side] - sheet.start[side]
        return total + (rules.shutout_bonus if len(self.sides) == 2 else 0)

    def totals(self):
        sheets = self.sheets()
        weights = [1, 1, self.rules.last_game_multiplier][: len(sheets)]
        return [
            sum(self._sheet_total(s, side) * w for s, w in zip(sheets, weights, strict=True))
            for side in range(len(self.sides))
        ]

    def winner(self):
        if self.ended_early:
            return self.named_winner
        last, totals = self.net(self.rounds[-1])[0], self.totals()
        if self.rules.hollywood and totals[1 - last] > totals[last]:
            return 1 - last
        return last

    def balances(self):
        totals = self.totals()
        if len(self.sides) == 3:
            (sheet,) = self.sheets()
            balances = [sum(own - other for other in totals) for own in totals]
            for loser in self._scoreless_losers(sheet):
                balances[loser] -= self.rules.shutout_bonus
                balances[sheet.winner] += self.rules.shutout_bonus
            return balances
        lead = totals[0] - totals[1]
        balances = [-lead if self.side_of(player) else lead for player in range(self.rules.players)]
        if self.rules.seating == "captain":
            balances[0] = lead * (self.rules.players - 1)
        return balances
