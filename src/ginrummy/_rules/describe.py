"""A rule set in plain English."""

import inspect
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ginrummy._base.text import counted, printable
from ginrummy._rules.options import Options, options_of, settings

if TYPE_CHECKING:
    from ginrummy._rules.ruleset import RuleSet

_ACE = {
    "low": "The ace is low: A-2-3 is a run, but Q-K-A is not.",
    "high_or_low": "The ace is high or low: A-2-3 and Q-K-A are runs, but K-A-2 is not.",
    "round_the_corner": "Runs go round the corner: A-2-3, Q-K-A and K-A-2 all count.",
}
_OPENING = {
    "upcard": "The next card is turned up to start the discard pile, and the rest are the stock. "
    "The non-dealer may take that upcard or pass, and then the dealer may. If both pass, the "
    "non-dealer draws from the stock.",
    "extra_card": "The non-dealer gets one card more, and starts by discarding or knocking, with "
    "no draw. The rest are the stock.",
}
_REDISCARD = {
    "never": "You may not throw the card that you just took from the discard pile.",
    "association": "You may throw back the card that you just took from the discard pile. An "
    "opponent who had just discarded it may then take it again only to knock.",
    "always": "You may throw back the card that you just took from the discard pile.",
}
_LAST_CHANCE = (
    "When a discard leaves two cards in the stock, the opponent may take it, but only to knock{}. "
    "Otherwise the hand is cancelled and nobody scores."
)
_WALL = {
    "cancel": "When a discard leaves two cards in the stock, the hand is cancelled and nobody "
    "scores.",
    "last_chance": _LAST_CHANCE.format(""),
    "fiftieth_card": _LAST_CHANCE.format(", and may knock with that very card"),
}
_NEXT_DEALER = {
    "loser": "The loser of a {} deals the next.",
    "winner": "The winner of a {} deals the next.",
    "alternate": "The deal changes sides after each {}.",
}
_SHUTOUT = {
    "double_game_bonus": "If no opponent has scored, the game bonus is doubled.",
    "double_total": "If no opponent has scored, the winner's whole total is doubled.",
    "double_hand_points": "If the winner won every hand, and none was cancelled or tied, the "
    "winner's hand points are doubled.",
    "none": "There is no bonus for a shutout.",
}


def describe(rules: "RuleSet", built_in: type[Options]) -> str:
    """Write a paragraph on each part of the game."""
    parts = {
        "Cards": _cards(rules),
        "The deal": _deal(rules),
        "A turn": _turn(rules),
        "Knocking": _knocking(rules),
        "Scoring": _scoring(rules),
        "The game": _game(rules),
        "House rules": house_rules(rules, built_in),
    }
    texts = {title: " ".join(sentences) for title, sentences in parts.items()}
    return "\n\n".join(f"{title}. {text}" for title, text in texts.items() if text)


def house_rules(rules: Options, built_in: type[Options]) -> Iterator[str]:
    """Say what subclasses add: the first paragraph of each docstring, and their own fields."""
    for cls in reversed(type(rules).__mro__):
        if issubclass(cls, built_in) and cls is not built_in:
            summary = inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0]
            yield " ".join(summary.split()) or f"The rules of {cls.__name__} apply too."
    known = options_of(type(rules))
    for name, value in settings(rules).items():
        if name not in known:
            yield printable(f"{name.replace('_', ' ').capitalize()}: {value}.")


def _cards(rules: "RuleSet") -> Iterator[str]:
    yield "A meld is a set (three or four cards of a rank) or a run (three or more in a row in"
    yield "one suit), and a card can be in only one."
    yield _ACE[rules.ace]
    yield f"Cards in no meld are deadwood: an ace counts {rules.ace_value}, a jack, queen or king"
    yield "10, and the others their number."


def _deal(rules: "RuleSet") -> Iterator[str]:
    if rules.players == 3:
        yield "Three play, each for themselves. The dealer sits the hand out, the player after"
        yield "the dealer plays first, and the other takes the dealer's turns."
    if rules.players == 4:
        yield "Four play, in two partnerships. A round is two hands at two tables, and opponents"
        yield "change each round."
    yield f"Each player in a hand gets {rules.hand_size} cards."
    yield _OPENING[rules.opening]


def _turn(rules: "RuleSet") -> Iterator[str]:
    yield "Draw the top card of the stock or of the discard pile, then discard or knock."
    yield _REDISCARD[rules.rediscard]
    yield _WALL[rules.wall]
    if rules.max_turns is not None:
        yield f"A hand is also cancelled after {counted(rules.max_turns, 'discard')}."


def _knocking(rules: "RuleSet") -> Iterator[str]:
    yield "To knock, discard face down and show your melds. You may knock"
    if rules.knock_limit == 0:
        yield "only with no deadwood at all, which is gin."
    else:
        if rules.oklahoma:
            cap = f", and never over {rules.knock_limit}" if rules.knock_limit < 10 else ""
            yield f"with deadwood up to the value of the first upcard (ace 1, faces 10){cap}."
        else:
            yield f"with deadwood of {rules.knock_limit} or less."
        yield "With none, it is gin."
        if rules.ace_needs_gin:
            yield "If the first upcard is an ace, only gin will do."
    if rules.big_gin_bonus is not None:
        yield "If all your cards meld after the draw, you may declare big gin and discard nothing."
    if rules.layoff_on_gin:
        yield "Your opponent then melds, and may lay cards off on your melds, even against gin."
    elif rules.knock_limit:
        yield "Your opponent then melds, and may lay cards off on your melds, but not against gin."
    else:
        yield "Your opponent then melds, but lays nothing off."


def _scoring(rules: "RuleSet") -> Iterator[str]:
    if rules.knock_limit:
        yield "A knocker with less deadwood than the opponent scores the difference."
        yield "With the same or more," if rules.tie_is_undercut else "With more,"
        yield "the knocker is undercut: the opponent scores the difference"
        yield f"plus {rules.undercut_bonus}."
        if not rules.tie_is_undercut:
            yield "With the same, nobody scores."
    yield f"Gin scores the opponent's deadwood plus {rules.gin_bonus}, and can't be undercut."
    if rules.big_gin_bonus is not None:
        yield f"Big gin scores the opponent's deadwood plus {rules.big_gin_bonus}."
    if rules.spade_multiplier > 1:
        yield "If the first upcard is a spade, all that the hand earns is multiplied by"
        yield f"{rules.spade_multiplier}."
    if rules.players == 4:
        yield "The side with more points in a round scores the difference, and wins the round."


def _game(rules: "RuleSet") -> Iterator[str]:
    unit = "round" if rules.players == 4 else "hand"
    yield _NEXT_DEALER["loser" if rules.players == 3 else rules.next_dealer].format(unit)
    yield f"After a {unit} with no winner, the deal stays."
    if rules.hollywood:
        yield "Three games are scored at once. A win is entered in each open game in which you"
        yield "have an entry, and in the first open game in which you have none. Each game ends"
        yield "by itself, and the highest total over all three wins."
    bonus = f", and gets a game bonus of {rules.game_bonus}" if rules.game_bonus else ""
    yield f"The first to reach {counted(rules.target, 'point')} wins the game{bonus}."
    if rules.box_bonus:
        yield f"Each {unit} won earns a box, worth {rules.box_bonus} at the end."
        for feat, boxes in ("Gin", rules.gin_boxes), ("An undercut", rules.undercut_boxes):
            if boxes:
                yield f"{feat} earns {counted(boxes, 'extra box', 'extra boxes')}."
    yield _SHUTOUT[rules.shutout]
    yield "The lower total pays the higher the difference."
