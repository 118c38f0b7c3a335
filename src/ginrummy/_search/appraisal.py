"""What a hand is worth, as it stands and a draw ahead."""

import math

from ginrummy import PlayerView
from ginrummy._cards.masks import ALL, BITS, bits, indices
from ginrummy._melds.solver import solver_of
from ginrummy._search.layouts import Layout, layouts, links_for
from ginrummy._search.reading import read, relative_values
from ginrummy._search.stakes import Stakes, payoffs_for
from ginrummy._search.weights import Weights


class _Chances(dict[int, float]):
    """By a mask, the chance that the next card is one of its cards."""

    def __init__(self, next_card: list[float]) -> None:
        self._next_card = next_card

    def __missing__(self, cards: int) -> float:
        chance = self[cards] = sum([self._next_card[card] for card in indices(cards)])
        return chance


class Appraiser:
    """Values hands, given as masks, for one decision. Only their differences mean anything."""

    def __init__(self, view: PlayerView, weights: Weights, *, for_game: bool = True) -> None:
        self.weights = weights
        self.reading = read(view, weights)
        payoffs = payoffs_for(view, view.seat, weights.lead, for_game=for_game)
        self.stakes = Stakes(self.reading, weights, payoffs)
        self._solver = solver_of(view.rules)
        self._links = links_for(self._solver)
        self._limit, self._unseen = view.knock_limit, view.unseen.mask
        self._gin = self.stakes.knocking(0)
        self._draws = max(0.5, weights.draws + weights.draws_late * self.reading.lateness)

        holds, height = self.reading.holds, relative_values(view)
        self._next_card = next_card = [0.0] * 52  # By index, the chance that a card is the next.
        for card in indices(self._unseen):
            is_held = holds[card] == 1 and view.stock_size  # A reshuffle can make that certain.
            free = 0 if is_held else 1 - weights.withheld * holds[card]
            next_card[card] = max(0.01, free * (1 + weights.thrown_high * height[card]))
        total = sum(next_card)
        next_card[:] = [share / total for share in next_card]

        self._long_shots, self._useful, self._counts = [0.0] * 52, [0.0] * 52, [0.0] * 52
        buried = sum([1 << card.index for card in view.discards[:-1]])
        for card in indices(ALL ^ buried):
            two_draws, useless = 0.0, 1.0
            for one, other, _ in self._links.pairs[card]:
                two_draws += next_card[one] * next_card[other]
                useless *= 1 - holds[one] * holds[other]
            self._long_shots[card] = weights.long_shot * two_draws
            self._useful[card] = 1 - useless
            laid_off = min(1.0, weights.layoff * (1 - useless) ** 2) * self.stakes.allow_layoffs
            self._counts[card] = self._solver.values[card] * (1 - laid_off)

        self._stuck = [weights.stuck_card + weights.stuck_point * v for v in self._solver.values]
        self._alone = [  # What each card costs when no one card would meld it.
            stuck / (1 + self._draws * chance)
            for stuck, chance in zip(self._stuck, self._long_shots, strict=True)
        ]
        self._chances = _Chances(next_card)
        self._by_count: dict[int, float] = {}
        self._worths: dict[int, float] = {}

    def danger(self, card: int) -> float:
        """Find the cost of offering a card to the opponent."""
        w, value = self.weights, self._solver.values[card]
        cost = w.danger + w.danger_late * self.reading.lateness + w.danger_point * value
        return self._useful[card] * cost

    def worth(self, hand: int) -> float:
        """Value a hand as it stands, melded in the way that suits it best."""
        if hand not in self._worths:
            best = -math.inf
            for layout in layouts(self._solver, hand):
                if (worth := self._appraise(hand ^ layout.melded, layout)) > best:
                    best = worth
            self._worths[hand] = best
        return self._worths[hand]

    def ahead(self, hand: int) -> float:
        """Find a hand's mean worth after one more draw, and the best discard."""
        now, gain, solver, near = self.worth(hand), 0.0, self._solver, self._links.near
        if not solver.deadwood(hand):
            return now
        layout = layouts(solver, hand)[0]
        worst, worst_cost = self._costs(hand ^ layout.melded, layout)[:2]
        for card in indices(self._unseen):
            drawn, throws = hand | BITS[card], 0
            if near[card] & hand:
                for layout in layouts(solver, drawn):
                    loose = drawn ^ layout.melded
                    throws |= self._costs(loose, layout)[0]
                    if loose.bit_count() in (0, 2):  # Breaking a long meld may keep a pair, or gin.
                        throws |= loose | layout.spare
            elif self._alone[card] < worst_cost:  # It can only replace the worst card.
                throws = worst
            if throws := throws & hand:
                best = max([self.worth(drawn ^ throw) for throw in bits(throws)])
                gain += self._next_card[card] * max(0.0, best - now)
        return now + gain

    def gin_chance(self, hand: int) -> float:
        """Find the chance that the next card makes gin."""
        within = self._solver.discards_within
        return self._chances[sum([card for card in bits(self._unseen) if within(hand | card, 0)])]

    def _costs(self, loose: int, layout: Layout) -> tuple[int, float, float, float, int]:
        """Weigh the unmatched cards. One that is likelier to meld costs less.

        Return the worst card and its cost, the cost and the count of all, and all their outs.
        """
        near, completing, counts = self._links.near, self._links.outs, self._counts
        partners, bridges = loose | layout.spare, layout.bridges
        costs = count = worst_cost = 0.0
        all_outs = worst = 0
        for card in indices(loose):
            outs = completing[card][near[card] & partners]
            if card in bridges:
                outs |= bridges[card]
            if outs:
                all_outs |= outs
                chance = self._long_shots[card] + self._chances[outs]
                cost = self._stuck[card] / (1 + self._draws * chance)
            else:
                cost = self._alone[card]
            costs += cost
            count += counts[card]
            if cost > worst_cost:
                worst_cost, worst = cost, BITS[card]
        return worst, worst_cost, costs, count, all_outs

    def _appraise(self, loose: int, layout: Layout) -> float:
        """Value a hand that is melded in one way, and has these cards left."""
        w = self.weights
        if not loose:
            return w.gin * self._gin + self._for_count(0)
        _, worst_cost, costs, count, outs = self._costs(loose, layout)
        cards, whole = loose.bit_count(), int(count)
        melding, extending = self._chances[outs], self._chances[layout.extensions]
        gin_share = (
            w.near_gin + w.near_gin_outs * melding + w.near_gin_extensions * extending / cards
        )
        below = self._for_count(whole)
        return (
            below
            + (count - whole) * (self._for_count(whole + 1) - below)
            - (costs - w.worst_card * worst_cost)
            + (w.outs * melding + w.extensions * extending)
            + self._gin * gin_share * w.further ** min(2, (cards - 1) // 3)
        )

    def _for_count(self, count: int) -> float:
        """Value a count of deadwood: what it risks, and the knock that it may allow."""
        worth = self._by_count.get(count)
        if worth is None:
            w = self.weights
            worth = (w.caught + w.caught_late * self.reading.lateness) * self.stakes.caught(count)
            if 0 < count <= self._limit:
                worth += w.knock * max(0.0, self.stakes.knocking(count) - w.knock_floor * self._gin)
            self._by_count[count] = worth
        return worth
