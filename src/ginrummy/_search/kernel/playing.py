"""Plays a hand to its end under any of the built-in options, and counts the showdown."""

from collections.abc import Sequence

import attrs

from ginrummy._cards.masks import ALL
from ginrummy._search.kernel.guessing import Dice, Odds, guess_hand, roll, shuffle
from ginrummy._search.kernel.melding import Pack, defence, in_sets
from ginrummy._search.kernel.tactics import Seat, add, discard, hold, knock_card, remove, takes

WALLS = "cancel", "last_chance", "fiftieth_card", "reshuffle", "lowest_count"
CANCEL, LAST_CHANCE, FIFTIETH_CARD, RESHUFFLE, LOWEST_COUNT = range(5)

# What comes next: a free choice of pile; a draw from one; the offer of the upcard to the dealer;
# a choice in which a take binds the player to knock; or the showdown.
CHOOSE, DRAW, TAKE, OFFER, BOUND, SHOW = range(6)

# An end is one number: the knocker's count, the other count, whether it was big gin, and who
# knocked. With no knocker, the view's seat's count comes first. A cancelled hand is 0.
CANCELLED, BY_US, BY_THEM, BY_NOBODY = range(4)
BIG_GIN, SECOND, FIRST = 1 << 2, 1 << 3, 1 << 14

_USUAL_DRAWS, _ENDLESS_TURNS = 29, 8


@attrs.define
class Table:
    """The options that play-outs follow, and the stock.

    The view's seat draws from the top of the stock, and the opponent from the bottom. That
    changes no chance, and each gets the same cards whichever move is being tried.
    """

    wall: int
    wall_size: int
    last_turn: int
    has_big_gin: bool
    may_throw_back: bool
    layoffs: bool
    layoffs_on_gin: bool
    stock_size: int
    stock: list[int] = attrs.Factory(lambda: [0] * 52)
    new_stock: list[int] = attrs.Factory(lambda: [0] * 52)


@attrs.frozen
class Start:
    """The table just after the move that is being tried. "We" made it."""

    step: int
    we_move: bool
    turn: int
    hand: int
    known: int
    pile: int
    top: int
    count: int = 0
    """After a knock, what we show: the deadwood, and the cards in sets and in runs."""
    sets: int = 0
    runs: int = 0


def play_out(
    ends: list[int],
    pack: Pack,
    odds: Odds,
    table: Table,
    us: Seat,
    them: Seat,
    dice: Dice,
    starts: Sequence[Start],
) -> None:
    """Fill ``ends``: guess at the hidden cards, play from each start in turn, and repeat."""
    for first in range(0, len(ends), len(starts)):
        theirs = guess_hand(pack, odds, dice)
        shuffle(dice, odds.unseen & ~theirs, table.stock)
        us.tie = them.tie = (roll(dice) - 0.5) * 1e-6
        hold(pack, them, theirs)
        as_guessed = theirs, them.loose, them.meldable, them.count, odds.known
        for place in range(len(starts)):
            them.hand, them.loose, them.meldable, them.count, them.known = as_guessed
            ends[first + place] = play(pack, table, us, them, dice, starts[place])


def play(pack: Pack, table: Table, us: Seat, them: Seat, dice: Dice, start: Start) -> int:
    """Play on from a start, with the opponent's hand and the stock in place. Return the end."""
    if start.step == SHOW:
        return _showdown(pack, table, start.count, start.sets, start.runs, them) + BY_US
    hold(pack, us, start.hand)
    us.known, us.drawn, them.drawn = start.known, 0, 0
    step, we_move, pile, top = start.step, start.we_move, start.pile, start.top
    if step == OFFER:
        step, we_move = (TAKE, False) if takes(pack, them, top) else (DRAW, True)
    stock, size = table.stock, table.stock_size
    for turn in range(start.turn, table.last_turn):
        seat, other, knocker = (us, them, BY_US) if we_move else (them, us, BY_THEM)
        draws = size - us.drawn - them.drawn - table.wall_size
        if not draws and table.wall == CANCEL:
            break
        if not draws and table.wall == LOWEST_COUNT:
            return us.count * FIRST + them.count * SECOND + BY_NOBODY
        if not draws and table.wall == RESHUFFLE:
            stock, pile, us.drawn, them.drawn = table.new_stock, 1 << top, 0, 0
            size = shuffle(dice, ALL ^ us.hand ^ them.hand ^ pile, stock)
            draws = size - table.wall_size
        if not draws or step == BOUND:  # The top discard may be taken, but only to knock.
            may_return = table.may_throw_back or table.wall == FIFTIETH_CARD
            allowed = seat.hand | 1 << top if may_return else seat.hand
            add(pack, seat, top)
            end = _try_to_end(pack, table, seat, other, allowed, pile, turn, draws)
            if end >= 0:
                return end + knocker
            if not draws:
                break
            remove(pack, seat, top)
            step = DRAW

        if step == TAKE or (step == CHOOSE and takes(pack, seat, top)):
            card, allowed, pile = top, seat.hand, pile ^ 1 << top
            seat.known |= 1 << top
        else:
            card = stock[seat.drawn] if we_move else stock[size - 1 - seat.drawn]
            allowed, seat.drawn, draws = seat.hand | 1 << card, seat.drawn + 1, draws - 1
        add(pack, seat, card)
        if seat.count <= seat.reach:
            legal = seat.hand if table.may_throw_back else allowed
            end = _try_to_end(pack, table, seat, other, legal, pile, turn, draws)
            if end >= 0:
                return end + knocker
        top = discard(pack, seat, allowed, pile, other.known, turn)
        remove(pack, seat, top)
        step, we_move, pile = CHOOSE, not we_move, pile | 1 << top
    return CANCELLED


def turns_to_come(table: Table, turn: int, draws: int) -> int:
    """Count the turns that a player expects after this one."""
    if table.wall == RESHUFFLE:  # The stock never ends, but the opponent comes nearer to gin.
        draws = max(_ENDLESS_TURNS, _USUAL_DRAWS - turn)
    return min(draws, table.last_turn - turn - 1)


def _try_to_end(
    pack: Pack, table: Table, seat: Seat, other: Seat, legal: int, pile: int, turn: int, draws: int
) -> int:
    """Let a seat that has drawn end the hand. Return the end without its knocker, or else -1."""
    if seat.count or not table.has_big_gin:
        gone, left = pile | other.known, turns_to_come(table, turn, draws)
        card = knock_card(pack, seat, legal, gone, left)
        if card < 0:
            return -1
        remove(pack, seat, card)
    melded = seat.hand ^ seat.loose
    sets = in_sets(pack, melded)
    return _showdown(pack, table, seat.count, sets, melded ^ sets, other)


def _showdown(pack: Pack, table: Table, count: int, sets: int, runs: int, defender: Seat) -> int:
    left = defender.count
    if table.layoffs if count else table.layoffs_on_gin:
        left = defence(pack, defender.hand, sets, runs)
    is_big_gin = (sets | runs).bit_count() > defender.hand.bit_count()
    return count * FIRST + left * SECOND + is_big_gin * BIG_GIN
