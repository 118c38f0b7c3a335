"""A rule set in plain English."""

import inspect
from collections.abc import Iterator, Set

from ginrummy._base.outer import gin
from ginrummy._base.text import counted, listed, printable
from ginrummy._options.declarations import options_of
from ginrummy._options.defaults import settings
from ginrummy._options.methods import METHODS, overrides, rank_values
from ginrummy._rules import hooks
from ginrummy._rules.seatings import Sides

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
    "free": "The next card is turned up to start the discard pile, and the rest are the stock. "
    "The non-dealer takes the first turn, and may draw from either.",
}
_REDISCARD = {
    "never": "You may not throw the card that you just took from the discard pile.",
    "association": "You may throw back the card that you just took from the discard pile. An "
    "opponent who had just discarded it may then take it again only to knock.",
    "always": "You may throw back the card that you just took from the discard pile.",
}
_LAST_CHANCE = (
    "the opponent may take it, but only to knock{}. Otherwise the hand is cancelled and nobody "
    "scores."
)
_WALL = {
    "cancel": "the hand is cancelled and nobody scores.",
    "last_chance": _LAST_CHANCE.format(""),
    "fiftieth_card": _LAST_CHANCE.format(", and may knock with that very card"),
    "reshuffle": "that discard stays as the pile. The other discards and any cards left in the "
    "stock are shuffled into a new stock, and play goes on.",
    "lowest_count": "both show their melds, and lay nothing off. The player with less deadwood "
    "wins the hand and scores the difference, with no bonus. With the same, nobody scores.",
}
_NEXT_DEALER = {
    "loser": "The loser of a {} deals the next.",
    "winner": "The winner of a {} deals the next.",
    "alternate": "The deal changes sides after each {}.",
}
_NUMBERS = "None One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split()
_SHUTOUT = {
    "double_game_bonus": "If no opponent has scored, the game bonus is doubled.",
    "double_total": "If no opponent has scored, the winner's whole total is doubled.",
    "double_hand_points": "If the winner won every {}, and none was cancelled or tied, the "
    "winner's hand points are doubled.",
    "none": "There is no bonus for a shutout.",
}


def describe(rules: "gin.RuleSet") -> str:
    """Write a paragraph on each part of the game."""
    sides = hooks.group_players(rules)
    own = {name for name in METHODS if overrides(rules, name)}
    parts = {
        "Cards": _cards(rules),
        "The deal": [*_seating(rules, own, sides), *_deal(rules)],
        "A turn": _turn(rules, own),
        "Knocking": _knocking(rules, own),
        "Scoring": _scoring(rules, own, sides),
        "The game": _game(rules, own, sides),
        "House rules": _house_rules(rules, own),
    }
    texts = {title: " ".join(sentences) for title, sentences in parts.items()}
    return "\n\n".join(f"{title}. {text}" for title, text in texts.items() if text)


def _house_rules(rules: "gin.RuleSet", own: Set[str]) -> Iterator[str]:
    """Say what subclasses add: the first paragraph of each docstring, and their own fields."""
    classes = type(rules).__mro__
    for cls in reversed(classes[: classes.index(gin.RuleSet)]):
        if issubclass(cls, gin.RuleSet) or own & vars(cls).keys():  # The second is a mixin.
            summary = inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0]
            yield " ".join(summary.split()) or f"The rules of {cls.__name__} apply too."
    for name, value in settings(rules).items():
        if name not in options_of(type(rules)):
            yield printable(f"{name.replace('_', ' ').capitalize()}: {value}.")
    if type(rules) is not gin.RuleSet:
        yield "Where they differ, these house rules come before all the rules above."


def _cards(rules: "gin.RuleSet") -> Iterator[str]:
    yield "A meld is a set (three or four cards of a rank) or a run (three or more in a row in"
    yield "one suit), and a card can be in only one."
    yield _ACE[rules.ace]
    ace, *others = rank_values(rules)
    jack, queen, king = others[9:]
    yield "Cards in no meld are deadwood:"
    if others[:9] != list(range(2, 11)):
        yield f"from the ace up to the king, they count {listed([ace, *others], 'and')}."
    elif jack == queen == king:
        yield f"an ace counts {ace}, a jack, queen or king {king}, and the others their number."
    else:
        yield f"an ace counts {ace}, a jack {jack}, a queen {queen}, a king {king}, and the others"
        yield "their number."


# Below, `own` has the methods that a subclass overrides. What those decide is not stated as fact.


def _seating(rules: "gin.RuleSet", own: Set[str], sides: Sides) -> Iterator[str]:
    players, seating = rules.players, rules.seating
    if own & {"group_players", "tables_for"}:
        if players > 2:
            yield f"{_NUMBERS[players]} play, {_sides(sides, players)}."
        yield "The house rules decide who meets whom, and who deals at each table."
    elif seating == "captain":
        yield f"{_NUMBERS[players]} play. The first plays every hand, against a team of all the"
        yield "others. The team's captain plays for it until losing a hand, and then the next"
        yield "player of the team does."
    elif seating == "cutthroat":
        yield "Three play, each for themselves. The loser of a hand sits out the next, and the"
        yield "third player comes in to meet the winner."
    elif players == 3:
        yield "Three play, each for themselves. The dealer sits the hand out, the player after"
        yield "the dealer plays first, and the other takes the dealer's turns."
    elif players > 3:
        tables, teams = _NUMBERS[players // 2].lower(), "partnerships" if players == 4 else "teams"
        yield f"{_NUMBERS[players]} play, in two {teams}. A round is {tables} hands at {tables}"
        yield "tables, and opponents"
        yield "stay the same all game." if seating == "fixed" else "change each round."


def _sides(sides: Sides, players: int) -> str:
    if len(sides) == players:
        return "each for themselves"
    sizes = listed((_NUMBERS[len(side)].lower() for side in sides), "and")
    return f"in {_NUMBERS[len(sides)].lower()} sides, of {sizes}"


def _deal(rules: "gin.RuleSet") -> Iterator[str]:
    yield f"Each player in a hand gets {rules.hand_size} cards."
    yield _OPENING[rules.opening]
    if rules.limit_from == "second_pack":
        yield "A limit card is cut from a second pack and shown to both. It is not in play."


def _limit_card(rules: "gin.RuleSet") -> str:
    return "the first upcard" if rules.limit_from == "upcard" else "the limit card"


def _turn(rules: "gin.RuleSet", own: Set[str]) -> Iterator[str]:
    if "veto" in own:
        yield "The house rules may bar any move but a lay-off."
    yield "Draw the top card of the stock or of the discard pile, then discard or knock."
    yield _REDISCARD[rules.rediscard]
    left = _NUMBERS[rules.wall_size].lower() if rules.wall_size else "no"
    yield f"When a discard leaves {left} {'card' if left == 'one' else 'cards'} in the stock,"
    yield _WALL[rules.wall]
    if rules.max_turns is not None:
        also = "" if rules.wall in ("reshuffle", "lowest_count") else "also "
        yield f"A hand is {also}cancelled after {counted(rules.max_turns, 'discard')}."


def _is_gin_only(rules: "gin.RuleSet", own: Set[str]) -> bool:
    return rules.knock_limit == 0 and "limit_for" not in own


def _knocking(rules: "gin.RuleSet", own: Set[str]) -> Iterator[str]:
    yield "To knock, discard face down and show your melds. You may knock"
    if "limit_for" in own:
        yield "with deadwood up to a limit that the house rules set. With none, it is gin."
    elif rules.knock_limit == 0:
        yield "only with no deadwood at all, which is gin."
    else:
        if rules.oklahoma:
            cap = f", and never over {rules.knock_limit}" if rules.knock_limit < 10 else ""
            value = "usual value" if "card_value" in own else "value"
            yield f"with deadwood up to the {value} of {_limit_card(rules)}"
            yield f"(ace 1, faces 10){cap}."
        else:
            yield f"with deadwood of {rules.knock_limit} or less."
        yield "With none, it is gin."
        if rules.ace_needs_gin:
            yield f"If {_limit_card(rules)} is an ace, only gin will do."
    if rules.big_gin_bonus is not None:
        yield "If all your cards meld after the draw, you may declare big gin and discard nothing."
    if rules.layoff_on_gin:
        yield "Your opponent then melds, and may lay cards off on your melds, even against gin."
    elif rules.allow_layoffs and not _is_gin_only(rules, own):
        yield "Your opponent then melds, and may lay cards off on your melds, but not against gin."
    else:
        yield "Your opponent then melds, but lays nothing off."


def _scoring(rules: "gin.RuleSet", own: Set[str], sides: Sides) -> Iterator[str]:
    if own & {"score_showdown", "score_hand"}:
        yield "The house rules may change any of these scores, from which they start."
    if not _is_gin_only(rules, own):
        yield "A knocker with less deadwood than the opponent scores the difference."
        yield "With the same or more," if rules.tie_is_undercut else "With more,"
        yield "the knocker is undercut: the opponent scores the difference"
        yield f"plus {rules.undercut_bonus}."
        if not rules.tie_is_undercut:
            yield "With the same, nobody scores."
    yield f"Gin scores the opponent's deadwood plus {rules.gin_bonus}, and can't be undercut."
    if rules.big_gin_bonus is not None:
        yield f"Big gin scores the opponent's deadwood plus {rules.big_gin_bonus}."
    if "multiplier_for" in own:
        yield "The house rules decide by how much all that the hand earns is multiplied."
    elif rules.spade_multiplier > 1:
        yield f"If {_limit_card(rules)} is a spade, all that the hand earns is multiplied by"
        yield f"{rules.spade_multiplier}."
    if "score_round" in own:
        yield f"The house rules decide what each {_unit(rules, own, sides)} puts on the sheet."
    elif _unit(rules, own, sides) == "round":
        yield "The side with the most points in a round scores its lead, and wins the round."


def _unit(rules: "gin.RuleSet", own: Set[str], sides: Sides) -> str:
    """Name what is entered on the sheet: a hand, or a round if there may be several tables."""
    if "tables_for" in own:
        return "round" if rules.players > 3 else "hand"
    has_teams = len(sides) == 2 and min(map(len, sides)) > 1 and rules.seating != "captain"
    return "round" if has_teams else "hand"


def _game(rules: "gin.RuleSet", own: Set[str], sides: Sides) -> Iterator[str]:
    unit = _unit(rules, own, sides)
    if own & {"dealer_after", "tables_for"}:
        yield "The house rules decide who deals next."
    else:
        if rules.seating == "cutthroat":
            yield "The player who comes in deals."
        else:
            yield _NEXT_DEALER["loser" if len(sides) > 2 else rules.next_dealer].format(unit)
        yield f"After a {unit} with no winner, the deal stays."
    if rules.hollywood:
        yield "Three games are scored at once. A win is entered in each open game in which you"
        yield "have an entry, and in the first open game in which you have none. Each game ends"
        yield "by itself, and the highest total over all three wins."
    if rules.last_game_multiplier != 1:
        yield f"The totals of the third game count {rules.last_game_multiplier} times."
    if "sheet_winner" in own:
        yield "The house rules decide when the game ends, and who wins it."
    else:
        wins = rules.hands_to_win
        goal = f"win {counted(wins, unit)}" if wins else f"reach {counted(rules.target, 'point')}"
        yield f"The first to {goal} wins the game."
    if "end_bonuses" in own:
        yield "The house rules may change any of these bonuses."
    if rules.game_bonus:
        yield f"The winner gets a game bonus of {rules.game_bonus}."
    if rules.box_bonus:
        yield from _boxes(rules, unit)
    yield from _shutout(rules, unit, sides)
    yield from _payments(rules, own, sides)


def _boxes(rules: "gin.RuleSet", unit: str) -> Iterator[str]:
    at_once = rules.boxes_toward_target
    when = ", which is added to the score at once" if at_once else " at the end"
    yield f"Each {unit} won earns a box, worth {rules.box_bonus}{when}."
    for feat, boxes in ("Gin", rules.gin_boxes), ("An undercut", rules.undercut_boxes):
        if boxes:
            when = ", added at the end" if at_once else ""
            yield f"{feat} earns {counted(boxes, 'extra box', 'extra boxes')}{when}."


def _shutout(rules: "gin.RuleSet", unit: str, sides: Sides) -> Iterator[str]:
    bonus = rules.shutout_bonus
    if rules.shutout != "none" or not bonus:
        yield _SHUTOUT[rules.shutout].format(unit)
    if bonus and len(sides) == 2:
        too = "" if rules.shutout == "none" else ", as well as that doubling"
        yield f"If the loser has not scored, the winner gets {bonus} more{too}."


def _payments(rules: "gin.RuleSet", own: Set[str], sides: Sides) -> Iterator[str]:
    if "payments_for" in own:
        yield "The house rules decide who pays whom."
    else:
        yield "The lower total pays the higher the difference."
        if rules.shutout_bonus and len(sides) > 2:
            too = "" if rules.shutout == "none" else ", as well as any doubling"
            yield f"Each side that has not scored pays the winner {rules.shutout_bonus} more{too}."
    if rules.seating == "captain" and "group_players" not in own:
        yield "The lone player settles it in full with each of the others."
    elif len(sides) < rules.players:
        yield "Partners each pay or collect it in full."
