"""Draws cards, hands, tables and showdowns."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from ginrummy import (
    STANDARD,
    Arrangement,
    Card,
    CardLike,
    CardsLike,
    GinRummyError,
    HandResult,
    Meld,
    PlayerView,
    PublicView,
    RuleSet,
    arrange,
    parse_cards,
)
from ginrummy._base.checks import as_names, check_rule_set, check_type, wrong
from ginrummy._base.text import TASKS, counted, verdict
from ginrummy.svg._faces import card_names, fan
from ginrummy.svg._layout import (
    LEFT,
    RIGHT,
    Box,
    as_svg,
    column,
    horizontal_line,
    panel,
    row,
    shorten,
    text,
)

_FELT, _RAIL, _CHALK, _FAINT, _GOLD = "#1b5e43", "#3a8465", "#fff", "#cfe6da", "#ffdf80"
_DISCARDS_SHOWN = 8


def card(card: CardLike) -> str:
    """Draw one card.

    Raises:
        GinRummyError: It is not a card.

    Examples:
        >>> svg.card("Qh")
        '<svg ...<title>queen of hearts</title>...</svg>'
    """
    return cards(Card(card))


def cards(cards: CardsLike) -> str:
    """Draw cards in the order given. If there are more than five, they overlap in rows of 13.

    Raises:
        GinRummyError: Something is not a card, or a card comes twice.

    Examples:
        >>> svg.cards("9h 7h")
        '<svg ...<title>nine of hearts, seven of hearts</title>...</svg>'
    """
    found = parse_cards(cards)
    if len(found) > 5:
        box = column([fan(found[at : at + 13]) for at in range(0, len(found), 13)], 6, LEFT)
    else:
        box = row([fan([one]) for one in found] or [fan([])], 6)
    return as_svg(box, card_names(found))


def hand(cards: Arrangement | CardsLike, rules: RuleSet = STANDARD) -> str:
    """Draw a hand grouped into melds, with its deadwood.

    Args:
        cards: An arrangement to draw as it is, or cards to arrange in their best melds.
        rules: The rules to meld cards by.

    Raises:
        GinRummyError: The cards can't be read, or there are more than 20.

    Examples:
        >>> svg.hand("7d 7s 7h 8h 9h")
        '<svg ...<title>run: seven of hearts, ... deadwood 14: seven of diamonds, ...</svg>'
    """
    rules = check_rule_set(rules, RuleSet)
    box, words = _draw_melds(cards if isinstance(cards, Arrangement) else arrange(cards, rules))
    return as_svg(panel(box, _FELT, _RAIL, 18), words)


def table(view: PlayerView | PublicView, *, names: Sequence[str] | None = None) -> str:
    """Draw the table as one seat sees it, or as a spectator does from behind seat 0.

    Hidden cards are face down, except those taken from the discard pile.

    Args:
        view: What the seat or the spectator has seen.
        names: The players, by seat.

    Raises:
        GinRummyError: It is not a view, or there are not two names.

    Examples:
        >>> svg.table(gin.view(gin.deal(seed=7), 0), names=["Ann", "Bob"])
        '<svg ...<title>Ann to take the upcard or pass. ...</svg>'
    """
    if not isinstance(view, PlayerView | PublicView):
        raise wrong("view", "a PlayerView or a PublicView", view)
    seat, full = view.seat if isinstance(view, PlayerView) else 0, _names(names)
    short = [shorten(name) for name in full]
    (near, near_words), (far, far_words) = _draw_hand(view, seat), _draw_hand(view, 1 - seat)
    stock = _captioned(fan([None] * min(view.stock_size, 1)), f"stock: {view.stock_size}")
    pile = _captioned(fan(view.discards[-_DISCARDS_SHOWN:]), f"discards: {len(view.discards)}")
    piles, cut = [stock, pile], ""
    if view.rules.limit_from == "second_pack" and view.limit_card:
        piles.append(_captioned(fan([view.limit_card]), "limit card"))
        cut = f"The card cut from the second pack is the {view.limit_card.name}. "
    limit = text(f"knock limit {view.knock_limit}", _FAINT, 13)
    box = column(
        [
            column([_name_plate(view, 1 - seat, short), far], 8),
            row(piles, 28),
            column([near, _name_plate(view, seat, short)], 6),
            column([text(_status(view, short), _GOLD, 15), limit], 2),
        ],
        18,
    )
    return as_svg(
        panel(box, _FELT, _RAIL),
        f"{_status(view, full)}. The knock limit is {view.knock_limit}. {cut}"
        f"{full[seat]}, on {view.scores[seat]}, holds {near_words}. "
        f"{full[1 - seat]}, on {view.scores[1 - seat]}, holds {far_words}. "
        f"Stock: {counted(view.stock_size, 'card')}. "
        f"Discards, top last: {card_names(view.discards)}.",
    )


def showdown(result: HandResult, *, names: Sequence[str] | None = None) -> str:
    """Draw both hands, the cards laid off on the knocker's melds, and the score's lines.

    A result with no cards, such as one from :func:`~ginrummy.tally`, shows only its numbers.

    Args:
        result: The hand's result.
        names: The players, by seat.

    Raises:
        GinRummyError: It is not a result, or there are not two names.

    Examples:
        >>> svg.showdown(gin.tally(7, 4), names=["Ann", "Bob"])
        '<svg ...<title>Undercut: Bob scores 13. ...</svg>'
    """
    result, full = check_type(result, HandResult, "result"), _names(names)
    short = [shorten(name) for name in full]
    boxes, words = [text(_verdict(result, short), _GOLD, 19, bold=True)], [_verdict(result, full)]
    for seat in (1, 0) if result.knocker == 1 else (0, 1):
        role = {None: "", seat: " (knocker)"}.get(result.knocker, " (defender)")
        if result.arrangements:
            box, held = _draw_melds(result.arrangements[seat], _layoffs_on(result, seat))
            boxes.append(column([text(short[seat] + role, _CHALK, 15, bold=True), box], 8))
            words.append(f"{full[seat]}{role} shows {held}")
        elif result.deadwood:
            count = f"{role}: deadwood {result.deadwood[seat]}"
            boxes.append(text(short[seat] + count, _CHALK, 15))
            words.append(full[seat] + count)
    if result.lines:
        boxes.append(_draw_score_lines(result))
        words.append("The sum: " + ", ".join(f"{x.label} {x.points}" for x in result.lines))
    return as_svg(panel(column(boxes, 16), _FELT, _RAIL), ". ".join(words) + ".")


def _names(names: Sequence[str] | None) -> Sequence[str]:
    return ("Seat 0", "Seat 1") if names is None else as_names(names, 2)


def _draw_hand(view: PlayerView | PublicView, seat: int) -> tuple[Box, str]:
    """Draw as much of a seat's cards as the view shows, and say the same in words."""
    if shown := view.shown[seat]:
        return _draw_melds(shown, _layoffs_on(view.result, seat))
    if isinstance(view, PublicView):
        size, known = view.hand_sizes[seat], view.known[seat]
    elif seat == view.seat:
        return _draw_melds(view.arrangement)
    else:
        size, known = view.opponent_size, view.opponent_known
    words = counted(size, "card") + (f", among them {card_names(known)}" if known else "")
    return fan([*[None] * (size - len(known)), *known]), words


def _layoffs_on(result: HandResult | None, seat: int) -> Sequence[tuple[Card, Meld]]:
    """List the lay-offs on one seat's melds."""
    if result is None or result.arrangements is None:
        return ()
    return [pair for pair in result.layoffs if pair[1] in result.arrangements[seat].melds]


def _draw_melds(shown: Arrangement, layoffs: Sequence[tuple[Card, Meld]] = ()) -> tuple[Box, str]:
    """Draw each meld and the deadwood, and say the same in words."""
    boxes, words = [], []
    for meld in shown.melds:
        kind = "run" if meld.is_run else "set"
        laid = [card for card, target in layoffs if target == meld]
        added = f", with {card_names(laid)} laid off" if laid else ""
        words.append(f"{kind}: {card_names(meld)}{added}")
        caption = f"{kind} + {len(laid)} laid off" if laid else kind
        boxes.append(
            _captioned(fan(_extended(meld, laid), laid), caption, _GOLD if laid else _FAINT)
        )
    if shown.unmatched or not shown.melds:
        loose = sorted(shown.unmatched, key=lambda card: card.index % 13)
        words.append(f"deadwood {shown.deadwood}: {card_names(loose)}")
        boxes.append(_captioned(fan(loose), f"deadwood {shown.deadwood}"))
    return row(boxes, 16, RIGHT), "; ".join(words)


def _extended(meld: Meld, laid: Sequence[Card]) -> list[Card]:
    if meld.is_run:
        with contextlib.suppress(GinRummyError):  # In a user's own result, it may not fit.
            return list(Meld(meld.cards | laid))
    return [*meld, *laid]


def _captioned(box: Box, caption: str, colour: str = _FAINT) -> Box:
    return column([box, text(caption, colour, 13)], 5)


def _name_plate(view: PlayerView | PublicView, seat: int, names: Sequence[str]) -> Box:
    notes = [counted(view.scores[seat], "point")]
    notes += ["dealer"] * (seat == view.dealer) + ["knocker"] * (seat == view.knocker)
    name = text(names[seat], _CHALK, 15, bold=True, align=RIGHT)
    return row([name, text(", ".join(notes), _FAINT, 13, align=LEFT)], 10)


def _status(view: PlayerView | PublicView, names: Sequence[str]) -> str:
    if view.turn is not None:
        return f"{names[view.turn]} to {TASKS[view.phase]}"
    return "The hand is over" if view.result is None else _verdict(view.result, names)


def _verdict(result: HandResult, names: Sequence[str]) -> str:
    winner = None if result.winner is None else names[result.winner]
    return verdict(result.outcome, winner, result.points, result.extra_boxes)


def _draw_score_lines(result: HandResult) -> Box:
    labels = [text(shorten(line.label, 28), _FAINT, align=LEFT) for line in result.lines]
    points = [text(str(line.points), _CHALK, align=RIGHT) for line in result.lines]
    terms = row([column(labels, 2, LEFT), column(points, 2, RIGHT)], 28)
    total = text(str(result.points), _GOLD, 15, bold=True, align=RIGHT)
    return column([terms, horizontal_line(terms.width, _FAINT), total], 4, RIGHT)
