"""The play of one hand, written from the rules to be obviously right.

It shares no code with the library, and reads nothing from a rule set but its options. Cards and
moves are text, such as "7h" and "discard 7h". Hands are sets, and piles are lists.
"""

import copy
import functools
import hashlib
from typing import NamedTuple

from tests import reference, reference_scorer

DECK = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
best_deadwood = functools.lru_cache(10_000)(reference.deadwood)


def in_order(cards):
    return sorted(cards, key=DECK.index)


def text(cards):
    return " ".join(in_order(cards)) or "none"


class Move(NamedTuple):
    kind: str  # "pass", "draw stock", "draw discard", "discard", "knock", "big gin" or "layoff".
    card: str | None = None  # The one that is thrown.
    melds: frozenset | None = None  # Of sets of cards. None leaves them to the library.
    laid: frozenset | None = None  # The cards that are laid off. So does None.

    def __repr__(self):
        words = [self.kind, self.card, self.laid is not None and text(self.laid)]
        if self.melds is not None:
            words += ["melds", " / ".join(sorted(map(text, self.melds))) or "none"]
        return " ".join(filter(None, words))


PASS, DRAW_STOCK, TAKE = Move("pass"), Move("draw stock"), Move("draw discard")
BIG_GIN, LAYOFF = Move("big gin"), Move("layoff")
KINDS = {
    "offer": ["pass", "draw discard"],
    "draw": ["draw stock", "draw discard"],
    "discard": ["discard", "knock", "big gin"],
    "last_chance": ["pass", "draw discard"],
    "layoff": ["layoff"],
}


class Hand:
    def __init__(self, rules, deck, dealer=1, cut_card=None, house_rule=None):
        """Deal. A house rule says whether a move, with its melds named, is banned at a turn."""
        self.rules, self.house_rule, self.dealer, self.turn = rules, house_rule, dealer, 1 - dealer
        self.deck, self.worth = deck.split(), getattr(rules, "worths", rules.ace_value)
        self.stock, self.discards, self.hands = deck.split(), [], [set(), set()]
        for _ in range(rules.hand_size):
            for seat in 1 - dealer, dealer:
                self.hands[seat].add(self.stock.pop(0))
        if rules.opening == "extra_card":
            self.upcard, self.phase = None, "discard"
            self.hands[1 - dealer].add(self.stock.pop(0))
        else:
            self.upcard, self.phase = self.stock.pop(0), "offer"
            self.discards.append(self.upcard)
            if rules.opening == "free":
                self.phase = "draw"
        self.limit_card = cut_card if rules.limit_from == "second_pack" else self.upcard
        self.knock_limit = reference_scorer.knock_limit(rules, self.limit_card)
        self.log = []  # Of (seat, kind of move, the card drawn or thrown, the top discard before).
        self.just_taken = self.knocker = self.knock_card = self.result = None
        self.must_knock, self.counts = False, None  # The counts, if the wall compares them.
        self.melds, self.laid = [None, None], frozenset()  # What the seats have shown.

    # What is legal.

    def legal(self):
        held = in_order(self.hands[self.turn]) if self.phase == "discard" else []
        throws = [Move(kind, card) for kind in ("discard", "knock") for card in held]
        moves = [PASS, DRAW_STOCK, TAKE, *throws, BIG_GIN, LAYOFF]
        return [move for move in moves if not self.objections(move)]

    def objections(self, move):
        """Return the code of every reason to refuse a move. A legal move has none."""
        if self.phase == "over":
            return {"hand_over"}
        if move.kind not in KINDS[self.phase]:
            return {"wrong_phase"}
        hand, melds = self.hands[self.turn], move.melds or []
        named = [card for group in [*melds, move.laid or []] for card in group]
        broken = {
            "card_not_held": not hand >= {*named, move.card} - {None} or move.card in named,
            "card_used_twice": len(set(named)) < len(named),
            "not_a_meld": not all(reference.is_meld(meld, self.rules.ace) for meld in melds),
            "just_taken": move.card and move.card == self.just_taken and not self.may_throw_back(),
        }
        if move.kind == "draw discard":
            broken["must_draw_stock"] = [kind for _, kind, *_ in self.log] == ["pass", "pass"]
            broken["only_to_knock"] = self.must_knock and not self.after(TAKE).legal()
        elif move.kind == "discard":
            broken["must_knock"] = self.must_knock
        elif move.kind == "knock":
            broken["over_limit"] = self.count(move) > self.knock_limit
        elif move.kind == "big gin":
            broken["no_big_gin"] = self.rules.big_gin_bonus is None
            broken["not_all_melded"] = self.count(move) > 0
        elif move.laid and not self.rules.allow_layoffs:
            broken["no_layoffs"] = True
        elif move.laid and not self.rules.layoff_on_gin and self.deadwood(self.knocker) == 0:
            broken["no_layoff_on_gin"] = True
        elif move.laid:
            broken["does_not_fit"] = move.laid not in self.layoff_sets(move.laid)
        if self.house_rule and not any(broken.values()):
            broken["vetoed"] = all(map(self.is_banned, self.ways(move)))
        return {reason for reason, is_broken in broken.items() if is_broken}

    def is_banned(self, move):
        return self.house_rule(move, len(self.cards_of("discard")))

    def ways(self, move):
        """List each way to name the melds of a knock or big gin, within the limit."""
        if move.kind not in ("knock", "big gin") or move.melds is not None:
            return [move]
        choices = reference.arrangements(self.hands[self.turn] - {move.card}, self.rules.ace)
        ways = [move._replace(melds=melds) for melds in choices]
        return [way for way in ways if self.count(way) <= (self.knock_limit if way.card else 0)]

    def best_count(self, move):
        """Return the least deadwood with which a legal move can be made."""
        if not self.house_rule:
            return self.count(move)
        return min(self.count(way) for way in self.ways(move) if not self.is_banned(way))

    def may_throw_back(self):
        is_fiftieth_card = self.rules.wall == "fiftieth_card" and self.was_last_chance()
        return self.rules.rediscard != "never" or is_fiftieth_card

    def was_last_chance(self):
        return self.log[-1][1] == "draw discard" and len(self.stock) == self.rules.wall_size

    def targets(self):
        """Return the melds that the defender may add to."""
        may_lay_off = reference_scorer.may_lay_off(self.rules, self.deadwood(self.knocker))
        return self.melds[self.knocker] if may_lay_off else []

    def layoff_sets(self, cards):
        return reference.layoff_sets(frozenset(cards), self.targets(), self.rules.ace)

    def count(self, move):
        """Return the mover's deadwood after a move: the least that its open choices allow."""
        rules, melded = self.rules, frozenset().union(*move.melds or [])
        left = frozenset(self.hands[self.turn]) - {move.card} - melded - (move.laid or set())
        is_open = move.kind == "layoff" and move.laid is None
        choices = [left - laid for laid in self.layoff_sets(left)] if is_open else [left]
        if move.melds is None:
            return min(best_deadwood(cards, rules.ace, self.worth) for cards in choices)
        return min(reference.value(cards, self.worth) for cards in choices)

    def risk(self, move):
        """Rank a knock's melds: by the deadwood, then by the outside cards that would fit them."""
        outside, ace = set(DECK) - self.hands[self.turn], self.rules.ace
        fits = {c for c in outside for meld in move.melds if reference.is_meld(meld | {c}, ace)}
        return self.count(move), len(fits)

    # What a move does.

    def after(self, move):
        """Return the hand after a move that leaves no choice open."""
        hand = copy.copy(self)
        hand.hands = [set(cards) for cards in self.hands]
        for name in "stock", "discards", "log", "melds":
            setattr(hand, name, list(getattr(self, name)))
        hand.play(move)
        return hand

    def play(self, move):
        seat, card, top = self.turn, move.card, self.discards[-1] if self.discards else None
        if move.kind == "pass" and self.phase == "last_chance":
            self.end(reference_scorer.Result("cancelled"))
        elif move.kind == "pass":
            self.start_turn("draw" if seat == self.dealer else "offer")
        elif move.kind == "draw stock":
            card = self.stock.pop(0)
            self.hands[seat].add(card)
            self.phase, self.must_knock = "discard", False
        elif move.kind == "draw discard":
            card = self.just_taken = self.discards.pop()
            self.hands[seat].add(card)
            self.phase = "discard"
        elif move.kind == "discard":
            self.discard(card)
        elif move.kind in ("knock", "big gin"):
            self.hands[seat].discard(card)
            self.knocker, self.knock_card, self.melds[seat] = seat, card, move.melds
            self.start_turn("layoff")
        else:
            self.melds[seat], self.laid = move.melds, move.laid
            counts = self.deadwood(self.knocker), self.deadwood(seat)
            facts = {"big_gin": self.knock_card is None, "upcard": self.limit_card}
            self.end(reference_scorer.showdown(self.rules, self.knocker, *counts, **facts))
        self.log.append((seat, move.kind, card, top))
        if self.phase == "draw" and len(self.stock) == self.rules.wall_size:
            self.reshuffle(seat)

    def reshuffle(self, seat):
        """Make a new stock, by the method in the manual."""
        left, self.stock = in_order(self.discards[:-1] + self.stock), []
        seed = int("".join(f"{DECK.index(card):02x}" for card in self.deck), 16)
        words = f"ginrummy/reshuffle/{len(self.cards_of('reshuffle'))}/{seed:x}"
        number = int(hashlib.sha512(words.encode()).hexdigest(), 16)
        while left:
            number, place = divmod(number, len(left))
            self.stock.append(left.pop(place))
        self.discards = self.discards[-1:]
        self.log.append((seat, "reshuffle", None, None))

    def compare_counts(self):
        """Score the lowest count. Which of the best melds are shown is left open."""
        counts = [best_deadwood(frozenset(held), self.rules.ace, self.worth) for held in self.hands]
        times = self.rules.spade_multiplier if (self.limit_card or "").endswith("s") else 1
        points, winner = abs(counts[0] - counts[1]) * times, counts.index(min(counts))
        score = ("lowest_count", winner, points) if points else ("tie",)
        self.counts = counts
        self.end(reference_scorer.Result(*score))

    def discard(self, card):
        rules, earlier = self.rules, self.cards_of("discard")
        self.hands[self.turn].remove(card)
        self.discards.append(card)
        at_the_wall = len(self.stock) == rules.wall_size
        if len(earlier) + 1 == rules.max_turns or (at_the_wall and rules.wall == "cancel"):
            self.end(reference_scorer.Result("cancelled"))
        elif at_the_wall and rules.wall == "lowest_count":
            self.compare_counts()
        elif at_the_wall and rules.wall != "reshuffle":
            self.start_turn("last_chance", must_knock=True)
        else:
            is_thrown_back = earlier[-1:] == [card]  # The opponent had just discarded it.
            self.start_turn("draw", must_knock=is_thrown_back and rules.rediscard == "association")

    def start_turn(self, phase, must_knock=False):
        self.turn, self.phase = 1 - self.turn, phase
        self.just_taken, self.must_knock = None, must_knock

    def end(self, result):
        self.start_turn("over")
        self.turn, self.result = None, result

    # What there is to see.

    def cards_of(self, kind, seats=(0, 1)):
        return [card for seat, done, card, _ in self.log if done == kind and seat in seats]

    def unmatched(self, seat):
        return self.hands[seat].difference(*self.melds[seat], self.laid)

    def deadwood(self, seat):
        return reference.value(self.unmatched(seat), self.worth)

    def known(self, seat):
        """Return what a seat took from the pile, and has not been seen to throw since."""
        cards = set()
        for mover, kind, card, _ in self.log:
            if mover == seat and kind == "draw discard":
                cards.add(card)
            elif mover == seat and kind == "discard":
                cards.discard(card)
        return cards if self.melds[seat] is None else cards & self.hands[seat]

    def thrown_from_the_known(self, seat):
        """Return a knock card that the knocker was known to hold: its place is then no secret."""
        moves = [(mover, kind) for mover, kind, card, _ in self.log if card == self.knock_card]
        return [self.knock_card] * (moves[-2:] == [(seat, "draw discard"), (seat, "knock")])

    def declined(self, seat):
        kinds = "pass", "draw stock"
        return {top for mover, kind, _, top in self.log if mover == seat and kind in kinds}

    def seen_by(self, seat):
        cards = {*self.discards, *self.hands[seat], *self.known(1 - seat)}
        cards.update(self.thrown_from_the_known(1 - seat))
        cards.update(self.cards_of("knock", [seat]))
        if self.melds[1 - seat] is not None:
            cards.update(self.hands[1 - seat])
        return cards - {None}

    def events(self, seat=None):
        """Return the log as a seat saw it, or else as a spectator did."""
        face_down = "draw stock", "knock"
        return [
            [mover, kind.replace(" ", "_"), None if kind in face_down and mover != seat else card]
            for mover, kind, card, _ in self.log
        ]
