"""For a scorekeeper: entering counts as they are called out, and correcting a hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypedDict, Unpack

import attrs

from ginrummy._base.checks import check_int, check_type, wrong
from ginrummy._base.errors import GinRummyError, IllegalActionError, Reason
from ginrummy._base.text import brief, did_you_mean, listed
from ginrummy._cards.card import CardLike
from ginrummy._game.ending import end_game, resign, winner_without
from ginrummy._game.play import add_hand, check_open, new_game, upcard_of
from ginrummy._game.state import AddedHand, GameState
from ginrummy._options.methods import overrides, upcard_readers
from ginrummy._rules.rescoring import check_needs_no_hand, with_additions
from ginrummy._rules.result import HandResult, Outcome
from ginrummy._rules.ruleset import RuleSet
from ginrummy._rules.scoring import by_seat, score_counts, tally


class _Changes(TypedDict, total=False):
    knocker: int | str
    knocker_deadwood: int
    defender_deadwood: int
    big_gin: bool
    upcard: CardLike | None


def add_tally(
    game: GameState,
    knocker: int | str,
    knocker_deadwood: int,
    defender_deadwood: int,
    *,
    big_gin: bool = False,
    upcard: CardLike | None = None,
) -> GameState:
    """Score two counts by the game's own rules, and add the hand at the knocker's table.

    ``knocker`` is a player, not a seat: a number, or a name that no other player has. The rest is
    as for :func:`tally`.

    Raises:
        IllegalActionError: The game is over, that player has no hand to play, or the knock
            is not legal.
        InvalidRulesError: The rules override :meth:`RuleSet.score_hand`, which needs the cards.
        GinRummyError: A count is impossible, or the rules need the upcard.

    Examples:
        >>> game = gin.new_game(gin.MODERN, names=["Ann", "Bob"])
        >>> gin.add_tally(game, "Bob", 0, 10).scores  # Bob goes gin, and Ann has 10.
        (0, 35)
    """
    check_open(game, "add a hand")
    rules, knocker = game.rules, _as_player(game, knocker)
    check_needs_no_hand(rules)
    for table in game.tables:
        if knocker in table.players:
            counts, seat = (knocker_deadwood, defender_deadwood), table.players.index(knocker)
            result = tally(*counts, rules, big_gin=big_gin, upcard=upcard, knocker=seat)
            return add_hand(game, result, table.number)
    players = sorted(player for table in game.tables for player in table.players)
    waiting = listed((_named(game, player) for player in players), "and")
    raise IllegalActionError(
        f"player {_named(game, knocker)} has no hand to play now. "
        f"The game waits for players {waiting}.",
        "wrong_table",
        player=knocker,
        players=players,
    )


def amend_tally(game: GameState, index: int, **changed: Unpack[_Changes]) -> GameState:
    """Correct some of what :func:`add_tally` was told of a hand, and score it again.

    A line or a tie that you added stays. Later tallies may get another dealer, but never other
    players.

    Args:
        game: The game, which may be over.
        index: Which of :attr:`GameState.hands`. A negative one counts from the end.
        **changed: Any of ``knocker``, ``knocker_deadwood``, ``defender_deadwood``, ``big_gin``
            and ``upcard``. The others stay as they were.

    Raises:
        IllegalActionError: As for :func:`amend` and :func:`add_tally`, or the knocker did not
            play that hand (``wrong_table``).
        GinRummyError: The hand was played with the library's cards, or has no knocker and counts.
            Or the rules need an upcard that is not known, or it is not clear what you added.

    Examples:
        >>> game = gin.add_tally(gin.new_game(gin.OKLAHOMA), 1, 3, 21, upcard="7s")
        >>> game.scores, gin.amend_tally(game, 0, defender_deadwood=12).scores
        ((0, 36), (0, 18))
    """
    index = _as_index(game, index)
    hand, known, rules = game.hands[index], _Changes.__annotations__, game.rules
    old, players = hand.result, hand.table.players
    if hand.state is not None:
        raise _use_amend(index, "was played, and its cards give its counts")
    if old.knocker is None or old.deadwood is None:
        raise _use_amend(index, "has no counts of a knocker and a defender")
    for name in sorted(changed.keys() - known.keys()):
        raise GinRummyError(f"a tally has no {brief(name)}. {did_you_mean(name, known)}", name=name)
    if not changed:
        return game
    check_needs_no_hand(rules)
    if (knocker := _as_player(game, changed.pop("knocker", players[old.knocker]))) not in players:
        raise IllegalActionError(
            f"player {_named(game, knocker)} did not play hands[{index}]. "
            f"Name player {listed(_named(game, player) for player in players)}.",
            "wrong_table",
            player=knocker,
            players=players,
        )
    was: dict[str, Any] = {
        "knocker": old.knocker,
        "knocker_deadwood": old.knocker_deadwood,
        "defender_deadwood": old.defender_deadwood,
        "big_gin": _was_big_gin(old, rules, index, changed.get("big_gin")),
        "upcard": hand.upcard or changed.get("upcard"),
    }
    new = _tally_again(rules, old, was | changed | {"knocker": players.index(knocker)})
    try:
        plain = old._basis.result if old._basis else _tally_again(rules, old, was)
    except GinRummyError:
        raise _use_amend(index, "was not scored by the game's rules") from None
    if new == plain and upcard_of(new, rules) == hand.upcard:
        return game
    is_guess = old._basis is None and was["upcard"] != hand.upcard and old.points != plain.points
    if is_guess and (upcard_readers(rules) or overrides(rules, "score_showdown")):
        raise _use_amend(index, "may owe some of its points to an upcard that was not kept")
    if (result := with_additions(new, old, plain)) is None:
        raise _use_amend(index, "has points beyond what its counts give, and they can't be kept")
    return _add_up_again(game, index, lambda before: add_hand(before, result, hand.table.number))


def _was_big_gin(old: HandResult, rules: RuleSet, index: int, told: bool | None) -> bool:
    if old._basis:
        return old._basis.big_gin
    is_gin = old.outcome in (Outcome.GIN, Outcome.BIG_GIN)
    if is_gin or old.knocker_deadwood or rules.big_gin_bonus is None:
        return old.outcome is Outcome.BIG_GIN
    if told is None:  # A house rule or a tie has given a gin or a big gin another outcome.
        raise GinRummyError(f"hands[{index}] may have been big gin. Pass big_gin=True or False.")
    return told


def _tally_again(rules: RuleSet, old: HandResult, told: dict[str, Any]) -> HandResult:
    """Score what is told. The cards that were shown stay, as long as they give the counts."""
    counts = told["knocker_deadwood"], told["defender_deadwood"]
    shown = old.arrangements and by_seat(old.knocker or 0, *old.arrangements)
    given = shown and (shown[0].deadwood, shown[1].deadwood, len(shown[0].cards) > rules.hand_size)
    if given != (*counts, told["big_gin"]):
        return tally(rules=rules, **told)
    return score_counts(
        rules, told["knocker"], counts, told["big_gin"], told["upcard"], shown, old.layoffs
    )


def _use_amend(index: int, why: str) -> GinRummyError:
    return GinRummyError(f"hands[{index}] {why}. To replace its result, use amend().", index=index)


def amend(game: GameState, index: int, result: HandResult | None) -> GameState:
    """Replace the result of one hand, or strike the hand, and add the game up again.

    A later hand that was played from :func:`deal_next` keeps its cards, its dealer and the scores
    that its players saw, so nothing before it can change those.

    Args:
        game: The game, which may be over.
        index: Which of :attr:`GameState.hands`. A negative one counts from the end.
        result: The right result, as for :func:`add_hand`. The hand's upcard stays, unless the
            result was scored under another. ``None`` strikes a hand that was not played. To void
            one that was, give a cancelled result.

    Raises:
        IllegalActionError: Another hand would then have other players or be netted in another
            round (``wrong_table``), or have another deal (``wrong_deal``). Or the game would
            be over before a later hand, or before its early end (``game_over``).
        GinRummyError: There is no such hand, or :func:`add_hand` refuses the result. Or cards
            that were played would be dealt again.

    Examples:
        >>> game = gin.add_tally(gin.add_tally(gin.new_game(), 0, 3, 21), 1, 5, 9)
        >>> gin.amend(game, 0, gin.HandResult("cancelled")).scores
        (0, 4)
        >>> gin.amend(game, -1, None).scores
        (18, 0)
    """
    index = _as_index(game, index)
    old = game.hands[index]
    if result is None:
        if old.state or any(number >= index for number in game.replaced):
            raise GinRummyError(
                f"can't strike hands[{index}]: cards that the players have seen would be dealt "
                'again. To void it, give HandResult("cancelled").',
                index=index,
            )
        return _add_up_again(game, index, lambda before: before)
    upcard = upcard_of(check_type(result, HandResult, "result"), game.rules) or old.upcard
    if old.state:
        game = attrs.evolve(game, replaced=tuple(sorted((*game.replaced, index))))
    table = old.table.number
    return _add_up_again(game, index, lambda before: add_hand(before, result, table, upcard=upcard))


def _named(game: GameState, player: int) -> str:
    return f"{player} ({brief(game.names[player])})"


def _as_player(game: GameState, knocker: object) -> int:
    if not isinstance(knocker, str):
        return check_int(knocker, "knocker", 0, game.rules.players - 1)
    found = [player for player, name in enumerate(game.names) if name == knocker]
    if not found:
        names = listed(map(brief, dict.fromkeys(game.names)))
        raise wrong("knocker", f"a player's number or name ({names})", knocker)
    if len(found) > 1:
        raise wrong("knocker", f"{listed(found)}, since those players share a name", knocker)
    return found[0]


def _as_index(game: GameState, index: int) -> int:
    count = len(check_type(game, GameState, "game").hands)
    if not count:
        raise GinRummyError("the game has no hand to amend. Add one first.")
    return check_int(index, "index", -count, count - 1) % count


def _add_up_again(game: GameState, index: int, add: Callable[[GameState], GameState]) -> GameState:
    """Enter a game's hands from the start. ``add`` enters what takes the place of one."""
    amended = new_game(
        game.rules,
        seed=game.seed,
        names=game.names,
        dealer=game.first_dealer,
        scores=game.sheets[0].starting_scores,
    )
    for number, hand in enumerate(game.hands):
        amended = add(amended) if number == index else _add_again(amended, hand, number, index)
    if game.ended_early:
        amended = _end_again(amended, game, index)
    elif game.abandoned and not amended.is_over:
        raise _too_late(index, "the game would go on, though its last round was abandoned")
    return attrs.evolve(
        amended, resigned=game.resigned, abandoned=game.abandoned, replaced=game.replaced
    )


def _end_again(amended: GameState, game: GameState, index: int) -> GameState:
    if amended.is_over:
        raise _too_late(index, "the game was ended early, and would then be over before that")
    if amended._this_round:
        raise _too_late(index, "the game was ended early, so part of a round would be dropped")
    if game.resigned is None:
        return end_game(amended, winner=game._named_winner)
    if any(sheet.forfeited_by is not None for sheet in game.sheets):
        return resign(amended, game.resigned)
    # A stored resignation that forfeited nothing stays as it was scored.
    return end_game(amended, winner=winner_without(amended, game.resigned))


def _too_late(index: int, why: str) -> IllegalActionError:
    message = f"can't amend hands[{index}]: {why}. Enter the hands in a new game instead."
    return IllegalActionError(message, "game_over", index=index, later=index)


def _add_again(game: GameState, hand: AddedHand, number: int, index: int) -> GameState:
    later, table = f"hands[{number}]", hand.table
    if game.is_over:
        raise _refusal(index, number, f"the game would be over before {later}", "game_over")
    if (table.number, table.players) not in [(t.number, t.players) for t in game.tables]:
        raise _refusal(index, number, f"{later} would have other players", "wrong_table")
    if hand.round != game.round and len(game.tables) + len(game._this_round) > 1:
        raise _refusal(index, number, f"{later} would be in another round", "wrong_table")
    try:
        return add_hand(game, hand.state or hand.result, table.number, upcard=hand.upcard)
    except IllegalActionError:
        why = f"{later} would have other cards, another dealer or other scores at its deal"
        raise _refusal(index, number, why, "wrong_deal") from None


def _refusal(index: int, later: int, why: str, reason: Reason) -> IllegalActionError:
    return IllegalActionError(
        f"can't amend hands[{index}]: {why}. Strike the hands after it first, from the last one "
        "back, and enter them again. If they were played, enter the results in a new game.",
        reason,
        index=index,
        later=later,
    )
