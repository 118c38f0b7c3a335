"""Reads cards as people and programs write them."""

import functools
import re

from ginrummy._base.errors import ParseError
from ginrummy._base.text import brief
from ginrummy._base.text import fold as fold
from ginrummy._cards.masks import NAMES, RANK_NAMES, RANKS, SUITS

_PLAIN = {name: index for index, name in enumerate(NAMES)}
_RANK_SIGNS = {sign: rank for rank, sign in enumerate(RANKS.lower())} | {"1": 0, "10": 9, "0": 9}
_RANK_WORDS = {word: rank for rank, word in enumerate(RANK_NAMES)} | {"deuce": 1}
_SUIT_LETTERS = {letter: suit for suit, letter in enumerate(SUITS)}
_SUIT_WORDS = {
    word: suit
    for suit, words in enumerate(
        ["clubs club ♣ ♧", "diamonds diamond ♦ ♢", "hearts heart ♥ ♡ ❤", "spades spade ♠ ♤"]
    )
    for word in words.split()
}
_RANKS = _RANK_SIGNS | _RANK_WORDS
_SUITS = _SUIT_LETTERS | _SUIT_WORDS
# Unicode's playing cards run from spades to clubs, with a knight between jack and queen.
_GLYPHS = {
    chr(0x1F0D1 - 16 * suit + rank + (rank > 10)): suit * 13 + rank
    for suit in range(4)
    for rank in range(13)
}

_BETWEEN = r"""\s,;、\[\](){}'"`\u2018\u2019\u201c\u201d"""
_ADVICE = 'Write a rank and a suit, as in "7h", "10♠" or "queen of clubs".'


def read_cards(text: str) -> list[int]:
    """Find the index of each card in the text, in order."""
    if text in _PLAIN:
        return [_PLAIN[text]]
    folded = fold(text)
    gap, card = _patterns()
    found: list[int] = []
    last = None
    place = _skip(gap, folded, 0)
    while place < len(folded):
        match = card.match(folded, place)
        if match is None:
            raise _not_a_card(text, folded, place)
        if last is not None and _pair_either_way(last, match):
            raise ParseError(
                f"{_point(text, last.start(), match.end())} is ambiguous: it mixes rank-first "
                "and suit-first cards. Put commas between the cards."
            )
        index = _index(match)
        if index in found:
            raise ParseError(
                f"{_point(text, *match.span())} repeats {NAMES[index]}. Name each card once."
            )
        found.append(index)
        last = match
        place = _skip(gap, folded, match.end())
    return found


@functools.cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    def any_of(words: dict[str, int]) -> str:
        return "|".join(sorted(words, key=len, reverse=True))

    word, ranks, suits = any_of(_RANK_WORDS), any_of(_RANKS), any_of(_SUITS)
    style = "[\ufe0e\ufe0f]?"  # Emoji or text style, after a suit's symbol.
    joint = "(?:[ ]++|[_-])?"
    # "kings" and "sixes" are plurals, not spades.
    rank_first = f"(?!(?:{word})s(?!pade))(?P<rank>{ranks}){joint}(?:of{joint})?(?P<suit>{suits})"
    suit_first = f"(?P<lead>{suits}){style}{joint}(?P<tail>{ranks})(?!(?<=[0-9])[0-9])"
    glyph = f"(?P<glyph>[{''.join(_GLYPHS)}])"
    return re.compile(f"[^{_BETWEEN}]|\\Z"), re.compile(
        f"(?:{rank_first}|{suit_first}|{glyph}){style}"
    )


def _skip(gap: re.Pattern[str], folded: str, place: int) -> int:
    return next(gap.finditer(folded, place)).start()


def _index(match: re.Match[str]) -> int:
    if match["glyph"]:
        return _GLYPHS[match["glyph"]]
    return _SUITS[match["suit"] or match["lead"]] * 13 + _RANKS[match["rank"] or match["tail"]]


def _pair_either_way(one: re.Match[str], two: re.Match[str]) -> bool:
    """Spot text like ``♠ A K ♥``, in which nothing shows where a card ends."""
    if not ((one["rank"] and two["lead"]) or (one["lead"] and two["rank"])):
        return False
    between = one.string[one.end() : two.start()]
    loose = any(" " in match[0] and "of" not in match[0] for match in (one, two))
    return not between or (loose and not between.strip(" "))


def _not_a_card(text: str, folded: str, place: int) -> ParseError:
    words = re.finditer(f"[^{_BETWEEN}]+", folded)
    word = next(word for word in words if word.end() > place)
    if word[0].isdecimal() and word[0] not in _RANKS:
        fault = "is a number, and every program numbers cards its own way"
    elif word[0] in _RANKS:
        fault = "has no suit"
    elif word[0] in _SUITS:
        fault = "has no rank"
    else:
        fault = "is not a card"
    return ParseError(f"{_point(text, *word.span())} {fault}. {_ADVICE}")


def _point(text: str, start: int, end: int) -> str:
    part = brief(text[start:end])
    return part if end - start == len(text) else f"{part} (character {start + 1} of {brief(text)})"
