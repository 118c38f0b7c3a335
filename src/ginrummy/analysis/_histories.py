"""Makes up the moves that led to the cards on a table. The player is seat 0, and is to move."""

import contextlib
import random

import attrs

import ginrummy as gin
from ginrummy import Action, Card, CardSet, Discard, GinRummyError, Pass, PlayerView, RuleSet
from ginrummy._melds.solver import solver_of
from ginrummy._options.methods import overrides
from ginrummy._search.layouts import unmatched
from ginrummy._search.turn import TAKE

_TRIES = 60  # How many histories a veto may bar in a row.
_TAKEN = 0.2  # About this share of melded cards came from the pile.
_STOCK = gin.Draw("stock")


@attrs.frozen
class Table:
    """The fields of a `Position`, which describes and checks them."""

    hand: CardSet
    discards: tuple[Card, ...] = attrs.field(eq=lambda pile: (pile[-1:], frozenset(pile)))
    opponent_known: CardSet
    stock_size: int
    just_taken: Card | None
    offered: bool
    limit_card: Card | None
    rules: RuleSet
    scores: tuple[int, int] = (0, 0)


def imagine(table: Table, rng: random.Random) -> PlayerView:
    """Make the view of a player who came to a position by random moves."""
    rules, has_veto = table.rules, overrides(table.rules, "veto")
    cut = None
    if rules.limit_from == "second_pack":
        cut = table.limit_card or rng.choice(list(gin.DECK))
    for _ in range(_TRIES if has_veto else 1):
        dealt, upcard, dealer, moves = _make_up(table, rng)
        turns = sum([isinstance(move, Discard) for move in moves])
        if rules.max_turns and turns >= rules.max_turns:
            raise impossible(f"it takes {turns} turns or more, and max_turns is {rules.max_turns}")
        with contextlib.suppress(GinRummyError if has_veto else gin.IllegalActionError):
            view = gin.view_from(
                dealt,
                moves,
                upcard=upcard,
                rules=rules,
                dealer=dealer,
                scores=table.scores,
                limit_card=cut,
            )
            if has_veto:  # It must allow the opponent's moves too.
                gin.sample_state(view, rng)
            return view
    if has_veto:
        raise GinRummyError(
            f"the rules allow none of {_TRIES} made-up ways to reach this position, though "
            "there may be one. Give the moves to view_from()."
        )
    raise impossible("the last discard may be taken only to knock")


def impossible(why: str) -> GinRummyError:
    return GinRummyError(f"no such position: {why}.")


def unseen_in(table: Table) -> CardSet:
    """Find the cards that a position does not name."""
    return gin.DECK - table.hand - table.discards - table.opponent_known - (_upcard(table) or ())


def least_forgotten(table: Table) -> int:
    """Count the discards that a position must have, besides those that it lists."""
    upcard, known, taken = _upcard(table), table.opponent_known, table.just_taken
    if upcard and upcard not in table.hand | known | table.discards:
        return 1
    # A turn starts with a card on the pile, and with two if the player has since kept the upcard.
    least = int(bool(known) or table.rules.opening != "extra_card")
    least += bool(upcard and upcard in table.hand and upcard != taken and not known)
    return max(0, least - len(table.discards) - bool(taken))


def _upcard(table: Table) -> Card | None:
    return table.limit_card if table.rules.limit_from == "upcard" else None


def _make_up(
    table: Table, rng: random.Random
) -> tuple[list[Card], Card | None, int, list[Action | str]]:
    """Choose the hand as it was dealt, the upcard, the dealer and the moves, for `view_from`.

    A turn throws the card that it drew or, if it took one, a card that was dealt.
    """
    rules, pile, drawn = table.rules, _pile(table, rng), table.just_taken
    if not pile:  # The first turn of the 11-card start.
        return list(table.hand), None, 1, []
    if table.offered:
        passes = rng.randrange(2)
        return list(table.hand), pile[0], 1 - passes, [Pass()] * passes
    if not drawn and len(table.hand) > rules.hand_size:
        drawn = rng.choice(list(table.hand - (_upcard(table) or ())))
    kept = table.hand - (drawn or ())
    taken, below = _takes(table, kept, pile, rng), iter(pile)
    if rules.opening == "upcard" and not (taken or drawn):  # The opponent threw the upcard back.
        taken = [pile[0]]
    tops = [card or next(below) for card in taken] + pile[-1:]  # What each turn found on top.
    first = len(taken) % 2  # The seat that draws first. The last turn was the opponent's.
    dealt, moves = [card for card in kept if card not in taken], list[Action | str]()
    for turn, (card, thrown) in enumerate(zip(taken, tops[1:], strict=True)):
        is_mine = turn % 2 == first
        dealt += [thrown] if card and is_mine else []
        moves += [TAKE if card else f"draw stock {thrown}" if is_mine else _STOCK, Discard(thrown)]
    if drawn:
        moves.append(TAKE if table.just_taken else f"draw stock {drawn}")
    if rules.opening == "extra_card":
        return dealt + tops[:first], None, first, [Discard(tops[0]), *moves]
    passes = 2 if rules.opening == "upcard" and moves[0] != TAKE else 0
    return dealt, tops[0], 1 - first, [*[Pass()] * passes, *moves]


def _pile(table: Table, rng: random.Random) -> list[Card]:
    """Choose the discard pile as this turn began, with cards for those that are forgotten."""
    values = solver_of(table.rules).values

    def high_first(cards: CardSet, power: int) -> list[Card]:
        """Shuffle cards as players throw them: a higher one is likelier to go sooner."""
        return sorted(cards, key=lambda card: rng.expovariate(values[card.index] ** power))

    unseen, known, upcard = unseen_in(table), table.opponent_known, _upcard(table)
    top = list(table.discards[-1:])
    if table.just_taken:  # What it uncovered can't be taken, so an upcard there may lie lower.
        top = [*[card for card in top if card != upcard], table.just_taken]
    forgotten = len(unseen) - table.stock_size - table.rules.hand_size + len(known)
    hidden = high_first(unseen, 2)[forgotten:] if forgotten else unseen
    below = high_first(gin.DECK - table.hand - known - top - hidden, 1)
    return sorted(below, key=lambda card: card != upcard) + top


def _takes(table: Table, kept: CardSet, pile: list[Card], rng: random.Random) -> list[Card | None]:
    """List, for each earlier turn, the card taken from the pile, or ``None`` for the stock."""
    rules, upcard, draws = table.rules, _upcard(table), len(pile) - 1
    at_wall = 51 - 2 * rules.hand_size - draws == rules.wall_size
    opening: list[Card | None] = []
    if upcard and (
        draws or table.opponent_known
    ):  # The first turn either left the upcard or took it.
        opening = [None if draws and upcard == pile[0] else upcard]
        draws -= opening == [None]
    theirs, mine = (
        [card for card in cards if card != upcard] for cards in (table.opponent_known, kept)
    )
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
