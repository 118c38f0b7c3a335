"""One hand, played in the library and in the model at once. They must agree after every move.

When they do not, the error has a note: the hand as code, to paste into a test.
"""

import contextlib

import attrs

import ginrummy as gin
from tests import reference, reference_hand
from tests.reference_hand import BIG_GIN, DECK, DRAW_STOCK, LAYOFF, PASS, TAKE, Move, text

IMPORTS = """\
import ginrummy as gin
from tests.helpers import draw_and_throw, legal, play, refused
from tests.properties.side_by_side import Counted, Fussy, plain
"""
EVERY_KIND = "pass", "draw stock", "draw discard", "discard", "knock", "big gin", "layoff"


def is_banned(move, turns):
    """Apply house rules: show no meld of four, throw no seven, and take no second discard."""
    shows_four = move.kind != "layoff" and any(len(meld) == 4 for meld in move.melds or [])
    return shows_four or (move.card or "").startswith("7") or (move == TAKE and turns == 2)


class Fussy(gin.RuleSet):
    def veto(self, view, action):
        return "not in this house" if is_banned(as_move(action), view.turns) else None

    def score_hand(self, result, hand):
        return hand.result  # No change, since the finished hand has the usual result.


@attrs.frozen(kw_only=True)
class Counted(gin.RuleSet):
    worths: tuple[int, ...]  # By rank, ace first.

    def card_value(self, card):
        return self.worths["A23456789TJQK".index(card.rank)]


def as_move(action):
    """Turn one of the library's actions into the model's."""
    melds, laid = getattr(action, "melds", None), getattr(action, "cards", None)
    return Move(
        next(kind for kind in EVERY_KIND if str(action).startswith(kind)),
        plain(getattr(action, "card", None)),
        None if melds is None else frozenset(map(reference.names, melds)),
        None if laid is None else reference.names(laid),
    )


def plain(value):
    """Turn one of the library's values into text, sets and lists."""
    match value:
        case None | int():
            return value
        case gin.Card() | str():
            return str(value)
        case gin.CardSet() | gin.Meld():
            return set(map(str, value))
        case tuple():
            return list(map(plain, value))
        case gin.Event():
            return plain((value.seat, value.kind, value.card))
        case gin.Arrangement():
            melds = sorted(text(plain(meld)) for meld in value.melds)
            return [melds, plain(value.unmatched), value.deadwood]
        case gin.HandResult():
            counts = value.knocker, value.deadwood, value.arrangements
            laid = gin.CardSet(card for card, _ in value.layoffs)
            return plain((value.outcome, value.winner, value.points, *counts, laid))
    return str(value)  # An action.


def shown(hand, seat):
    if hand.melds[seat] is None:
        return None
    return [sorted(map(text, hand.melds[seat])), hand.unmatched(seat), hand.deadwood(seat)]


def result(hand):
    if hand.result is None:
        return None
    counts = [None, None, None]
    if hand.melds[0] is not None:
        counts = hand.knocker, list(map(hand.deadwood, (0, 1))), [shown(hand, 0), shown(hand, 1)]
    return [*hand.result[:3], *counts, set(hand.laid)]


def open_facts(hand):
    """Return what the state and every view must say, by the name of the attribute."""
    same = "phase turn dealer discards upcard limit_card knock_limit knocker".split()
    return {name: getattr(hand, name) for name in same} | {
        "shown": [shown(hand, 0), shown(hand, 1)],
        "result": result(hand),
    }


def turn_facts(hand):
    return {
        "is_over": hand.phase == "over",
        "just_taken": hand.just_taken,
        "must_knock": hand.must_knock,
        "turns": len(hand.cards_of("discard")),
    }


def state_facts(hand):
    return turn_facts(hand) | {
        "hands": hand.hands,
        "stock": hand.stock,
        "knock_card": hand.knock_card,
    }


def view_facts(hand, seat, legal):
    return turn_facts(hand) | {
        "seat": seat,
        "hand": hand.hands[seat],
        "legal_actions": list(map(str, legal)) if seat == hand.turn else [],
        "stock_size": len(hand.stock),
        "draws_left": len(hand.stock) - hand.rules.wall_size,
        "opponent_size": len(hand.hands[1 - seat]),
        "opponent_known": hand.known(1 - seat),
        "unseen": set(DECK) - hand.seen_by(seat),
        "discarded": [set(hand.cards_of("discard", [each])) for each in (0, 1)],
        "taken": [set(hand.cards_of("draw discard", [each])) for each in (0, 1)],
        "declined": [hand.declined(0), hand.declined(1)],
        "history": hand.events(seat),
    }


def public_facts(hand):
    return {
        "stock_size": len(hand.stock),
        "hand_sizes": list(map(len, hand.hands)),
        "known": [hand.known(0), hand.known(1)],
        "history": hand.events(),
    }


def details(hand, move, reason, legal):
    """Return the details that the manual promises for a refusal."""
    if reason in ("must_draw_stock", "only_to_knock"):
        return {"card": hand.discards[-1]}
    if reason in ("must_knock", "over_limit"):
        knocks = [each for each in legal if each.kind == "knock"] or {BIG_GIN} & set(legal)
        best = min(knocks, key=hand.best_count, default=None)
        advice = {"best": best and str(best), "best_count": best and hand.best_count(best)}
        counts = {"count": hand.count(move), "limit": hand.knock_limit}
        return {"card": move.card} | advice | (counts if reason == "over_limit" else {})
    if reason == "not_all_melded":
        return {"count": hand.count(move)}
    action, laid = str(gin.parse_action(str(move))), text(move.laid or [])
    return {
        "hand_over": {"action": action},
        "wrong_phase": {"action": action, "turn": hand.turn, "phase": hand.phase},
        "just_taken": {"card": move.card},
        "no_big_gin": {"option": "big_gin_bonus"},
        "no_layoffs": {"cards": laid, "option": "allow_layoffs"},
        "no_layoff_on_gin": {"cards": laid},
        "vetoed": {"action": action, "why": "not in this house"},
    }.get(reason, {})


def refusal(state, move):
    try:
        gin.apply(state, str(move))
    except gin.IllegalActionError as error:
        return error
    return None


class SideBySide:
    def __init__(self, rules, deck, dealer=1, cut_card=None):
        house_rule = is_banned if isinstance(rules, Fussy) else None
        self.model = self.dealt = reference_hand.Hand(rules, deck, dealer, cut_card, house_rule)
        self.moves, self.options = [], {"dealer": dealer}
        self.steps, self.reasons = [], set()  # The model's (before, move, after), and refusals.
        if cut_card:
            self.options["limit_card"] = cut_card
        with self.explained():
            self.state = gin.deal(rules, deck=deck, **self.options)
            self.compare()

    def play(self, move):
        """Ask for a move. It must be made as the model makes it, or refused as the model says."""
        with self.explained():
            if self.model.objections(move):
                self.check_refusal(move)
                return
            self.moves.append(move)
            self.state = gin.apply(self.state, str(move))
            # Melds and lay-offs that were left open may be filled in in any of the best ways.
            made = as_move(self.state.history[-1])
            assert all(asked in (None, got) for asked, got in zip(move, made, strict=True))
            assert not self.model.objections(made)
            if move.kind in ("knock", "big gin", "layoff"):
                assert self.model.count(made) == self.model.best_count(move)
            if move.kind in ("knock", "big gin") and not self.model.house_rule:
                assert self.model.risk(made) == min(map(self.model.risk, self.model.ways(move)))
            before, self.model = self.model, self.model.after(made)
            if self.model.counts:  # The library chooses among the best melds.
                melds = (frozenset(map(reference.names, way.melds)) for way in self.state.shown)
                self.model.melds = list(melds)
                assert list(map(self.model.deadwood, (0, 1))) == self.model.counts
                assert all(
                    reference.is_meld(m, self.model.rules.ace)
                    for m in set().union(*self.model.melds)
                )
            self.steps.append((before, made, self.model))
            self.compare()

    def compare(self):
        hand, state = self.model, self.state
        self.legal, on_the_table = hand.legal(), open_facts(hand)
        self.expect("state", state, on_the_table | state_facts(hand))
        listed = list(map(str, self.legal))
        if list(map(str, gin.legal_actions(state))) != listed:
            self.disagree(f"assert legal(state) == {listed}", plain(gin.legal_actions(state)))
        for seat in 0, 1:
            facts = on_the_table | view_facts(hand, seat, self.legal)
            self.expect(f"gin.view(state, {seat})", gin.view(state, seat), facts)
        facts = on_the_table | public_facts(hand)
        self.expect("gin.public_view(state)", gin.public_view(state), facts)
        for move in self.tempting_moves():
            if move not in self.legal and hand.objections(move):
                self.check_refusal(move)

    def tempting_moves(self):
        """List each kind of move, with each card in the hand and some that are not."""
        hand = self.model
        cards = [*sorted(hand.hands[hand.turn or 0]), *hand.discards[-1:], *hand.stock[:1]]
        laid = [Move("layoff", laid=frozenset([card])) for card in cards if hand.phase == "layoff"]
        cards = cards if hand.phase == "discard" else cards[:1]
        throws = [Move(kind, card) for kind in ("discard", "knock") for card in cards]
        return [PASS, DRAW_STOCK, TAKE, *throws, BIG_GIN, LAYOFF, *laid]

    def check_refusal(self, move):
        reasons, error = self.model.objections(move), refusal(self.state, move)
        if error is None or error.reason not in reasons:
            code = f'with refused("{min(reasons)}"):\n    play(state, "{move}")'
            self.disagree(code, error.reason if error else "it is legal")
        self.reasons.add(error.reason)
        expected = details(self.model, move, error.reason, self.legal)
        found = {name: error.details[name] for name in expected}
        if found != expected:
            self.disagree(f'play(state, "{move}")  # Refused, with the details {expected}', found)

    def expect(self, code, value, facts):
        for name, expected in facts.items():
            if (found := plain(getattr(value, name))) != expected:
                self.disagree(f"assert plain({code}.{name}) == {expected!r}", found)

    def disagree(self, code, found):
        self.last_line = code
        raise AssertionError(f"The model says:\n{code}\nThe library says: {found}")

    @contextlib.contextmanager
    def explained(self):
        self.last_line = ""
        try:
            yield
        except Exception as error:
            error.add_note(f"\n{self.as_code()}{self.last_line}\n")
            raise

    def as_code(self):
        """Write the deal and the moves as Python, which leaves the hand in `state`."""
        dealt, rules = self.dealt, self.dealt.rules
        drawn = dealt.stock[: self.moves.count(DRAW_STOCK)]
        named = {"upcard": dealt.upcard, "stock": " ".join(drawn)}
        named = {name: cards for name, cards in named.items() if cards} | self.options
        arguments = ", ".join(f"{name}={value!r}" for name, value in named.items())
        lines = [
            f"rules = {'gin.' if type(rules) is gin.RuleSet else ''}{rules!r}",
            f"hands = {list(map(text, dealt.hands))}",
            f"state = gin.arrange_deal(hands, rules=rules, {arguments}, seed=0)",
            *(f"state = {step}" for step in steps(self.moves, drawn)),
        ]
        if self.model.cards_of("reshuffle"):  # The new stocks follow from the whole deck.
            options = "".join(f", {name}={value!r}" for name, value in self.options.items())
            lines[1:] = [f"state = gin.deal(rules, deck={' '.join(dealt.deck)!r}{options})"]
            lines.append(f"state = play(state, *{list(map(str, self.moves))})")
        return IMPORTS + "\n" + "".join(line + "\n" for line in lines)


def steps(moves, stock):
    """Write moves as calls. A row of turns that only run the stock down is one call."""
    groups, moves, stock = [], list(moves), list(stock)
    while moves:
        card = stock.pop(0) if moves[0] == DRAW_STOCK and stock else None
        is_idle = moves[:2] == [DRAW_STOCK, Move("discard", card)]
        if not groups or groups[-1][0] != is_idle:
            groups.append((is_idle, []))
        groups[-1][1].append(repr(str(moves[0])))
        del moves[: 2 if is_idle else 1]
    for is_idle, row in groups:
        yield f"draw_and_throw(state, {len(row)})" if is_idle else f"play(state, {', '.join(row)})"
