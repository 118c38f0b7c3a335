"""Makes up the moves that led to the cards on a table. The player is seat 0, and is to move."""

import random

import attrs

from ginrummy import DECK, Card, CardSet, RuleSet
from ginrummy._melds.solver import solver_of
from ginrummy._search.layouts import unmatched

_TAKEN = 0.2  # About this share of melded cards came from the pile.


@attrs.frozen
class Table:
    """Where the cards lie, as a `Position` has it. The ``upcard`` is ``None`` if not known."""

    rules: RuleSet
    hand: CardSet
    discards: tuple[Card, ...]
    known: CardSet
    unseen: CardSet
    stock_size: int
    just_taken: Card | None
    offered: bool
    upcard: Card | None


def make_up(table: Table, rng: random.Random) -> tuple[list[Card], Card | None, int, list[str]]:
    """Choose the hand as it was dealt, the upcard, the dealer and the moves, for `view_from`.

    A turn throws the card that it drew or, if it took one, a card that was dealt.
    """
    rules, pile, drawn = table.rules, _pile(table, rng), table.just_taken
    if not pile:  # The first turn of the 11-card start.
        return list(table.hand), None, 1, []
    if table.offered:
        passes = rng.randrange(2)
        return list(table.hand), pile[0], 1 - passes, ["pass"] * passes
    if not drawn and len(table.hand) > rules.hand_size:
        drawn = rng.choice([card for card in table.hand if card != table.upcard])
    kept = table.hand - (drawn or ())
    taken, below = _takes(table, kept, pile, rng), iter(pile)
    if rules.opening == "upcard" and not (taken or drawn):  # The opponent threw the upcard back.
        taken = [pile[0]]
    tops = [card or next(below) for card in taken] + pile[-1:]  # What each turn found on top.
    first = len(taken) % 2  # The seat that draws first. The last turn was the opponent's.
    dealt, moves = [card for card in kept if card not in taken], []
    for turn, (card, thrown) in enumerate(zip(taken, tops[1:], strict=True)):
        is_mine = turn % 2 == first
        dealt += [thrown] if card and is_mine else []
        draw = "draw discard" if card else f"draw stock {thrown}" if is_mine else "draw stock"
        moves += [draw, f"discard {thrown}"]
    if drawn:
        moves.append("draw discard" if table.just_taken else f"draw stock {drawn}")
    if rules.opening == "extra_card":
        return dealt + tops[:first], None, first, [f"discard {tops[0]}", *moves]
    both_pass = rules.opening == "upcard" and moves[0] != "draw discard"
    return dealt, tops[0], 1 - first, ["pass", "pass"] * both_pass + moves


def _pile(table: Table, rng: random.Random) -> list[Card]:
    """Choose the discard pile as this turn began, with cards for those that are forgotten."""
    values = solver_of(table.rules).values

    def high_first(cards: CardSet, power: int) -> list[Card]:
        """Shuffle cards as players throw them: a higher one is likelier to go sooner."""
        return sorted(cards, key=lambda card: rng.expovariate(values[card.index] ** power))

    top = [*table.discards[-1:], *([table.just_taken] if table.just_taken else [])]
    forgotten = len(table.unseen) - table.stock_size - table.rules.hand_size + len(table.known)
    below = DECK - table.hand - table.known - top - high_first(table.unseen, 2)[forgotten:]
    return sorted(high_first(below, 1), key=lambda card: card != table.upcard) + top


def _takes(table: Table, kept: CardSet, pile: list[Card], rng: random.Random) -> list[Card | None]:
    """List, for each earlier turn, the card taken from the pile, or ``None`` for the stock."""
    rules, upcard, draws = table.rules, table.upcard, len(pile) - 1
    at_wall = 51 - 2 * rules.hand_size - draws == rules.wall_size
    opening: list[Card | None] = []
    if upcard and (draws or table.known):  # The first turn either left the upcard or took it.
        opening = [None if draws and upcard == pile[0] else upcard]
        draws -= opening == [None]
    theirs, mine = ([card for card in cards if card != upcard] for cards in (table.known, kept))
    loose = unmatched(solver_of(rules), kept.mask)
    rng.shuffle(theirs)
    mine.sort(key=lambda card: (loose >> card.index & 1, rng.random()))

    # The player took some of the cards that meld, and any that the opponent's takes need.
    likely = sum([rng.random() < _TAKEN for _ in range(len(kept) - loose.bit_count())])
    spare = draws if rules.max_turns is None else rules.max_turns - len(pile) - len(theirs) - 2
    least = max(0, len(theirs) - 1 - draws)
    count = max(least, min(likely, draws, spare, len(mine)))
    if any(opening) and (draws + len(theirs) + count) % 2 != (upcard in list(kept)):
        count += -1 if count > least else 1  # The first turn must fall to the one who took it.

    turns = draws + len(theirs) + count
    # The turn that reached the wall drew from the stock.
    their_turns = rng.sample(range(turns - 1 - 2 * at_wall, -1, -2), len(theirs))
    my_turns = rng.sample(range(turns - 2, -1, -2), count)
    taken = dict(zip(their_turns + my_turns, theirs + mine[:count], strict=True))
    return opening + [taken.get(turn) for turn in range(turns)]
