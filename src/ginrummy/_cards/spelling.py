"""Reads cards as people and programs write them."""

import re

from ginrummy._base.errors import ParseError
from ginrummy._base.text import LONGEST_TEXT, fold
from ginrummy._cards import words
from ginrummy._cards.grouped import read_groups
from ginrummy._cards.masks import NAMES, RANKS, SUIT_SYMBOLS, SUITS
from ginrummy._cards.words import DASHES, JOINT, QUOTES, RANK_OF, SEPARATORS, STYLE, SUIT_OF

_PLAIN = {
    case(rank + suit): SUIT_OF[suit] * 13 + RANK_OF[rank.lower()]
    for rank in (*RANKS, "10")
    for suit in SUITS + SUIT_SYMBOLS
    for case in (str, str.lower, str.upper)
}
_RANK, _SUIT = words.any_of(RANK_OF), words.any_of(SUIT_OF)
_CARD = re.compile(
    f"(?:{words.NO_PLURAL}(?P<rank>{_RANK}){JOINT}(?:of{JOINT})?(?P<suit>{_SUIT})"
    f"|(?P<lead>{_SUIT}){STYLE}{JOINT}(?P<tail>{_RANK})(?!(?<=[0-9])[0-9])"
    f"|{words.GLYPH}){STYLE}"
)
# A suit that heads a list of whole cards, as in "♠: 5♠ 9♠". A dash after it stands for none.
_HEADING = re.compile(
    f"(?:(?P<line>^)[ \t]*+|(?<![^{SEPARATORS}]))(?P<suit>{_SUIT}){STYLE}[{QUOTES}]?[ ]*+"
    f"(?:[:=]|(?(line)(?=[\r\n{DASHES}])|(?!)))(?:[{SEPARATORS}]*+[{DASHES}])?",
    re.MULTILINE,
)
_NEXT = re.compile(f"[^{SEPARATORS}]|\\Z")
_DEADWOOD = re.compile(words.DEADWOOD)
_NAME = re.compile(r"[^\W\d_]{3,}|[^\W\x00-\x7f]+")
_JOKER = re.compile(r"joker|\A\s*jkr?\s*\Z|[\U0001f0bf\U0001f0cf\U0001f0df]")
_KNOWN = {*RANK_OF, *SUIT_OF, "and"}
_ADVICE = 'Write a rank and a suit, as in "7h", "10♠" or "queen of clubs".'
_ENGLISH = "The suits are clubs, diamonds, hearts and spades: names are read in English only."


def read_cards(text: str) -> list[int]:
    """Return the index of each card in the text, in order."""
    try:  # Most text is short names, such as "7h 10♠", and needs no pattern.
        found = [*map(_PLAIN.__getitem__, text.replace(",", " ").split())]
        if len(set(found)) == len(found) and len(text) <= LONGEST_TEXT:
            return found
    except KeyError:
        pass
    folded = _DEADWOOD.sub("", fold(text))
    if joker := _JOKER.search(folded):
        fault = "is a joker, and the pack has none: it is the 52 cards from ace to king."
        raise words.fault_at(text, *joker.span(), fault)
    try:
        return _read_list(text, folded)
    except ParseError as error:
        first_error = error
    return _read_under_headings(text, folded, first_error)


def _read_under_headings(text: str, folded: str, first_error: ParseError) -> list[int]:
    """Read a list under each suit. If the text is no such thing, raise the error that it had."""
    headings = list(_HEADING.finditer(folded))
    suits = {SUIT_OF[heading["suit"]] for heading in headings}
    if not headings or len(suits) < len(headings) or _skip(folded, 0) < headings[0].start():
        raise first_error
    found = []
    for heading, end in zip(headings, [*map(re.Match.start, headings[1:]), None], strict=True):
        try:  # Spaces stand for the text before, so that an error has the right position.
            cards = _read_list(text, " " * heading.end() + folded[heading.end() : end])
        except ParseError as error:
            raise max(first_error, error, key=lambda e: e.details["position"]) from None
        if strays := [card for card in cards if card // 13 != SUIT_OF[heading["suit"]]]:
            fault = f"has {NAMES[strays[0]]} under it. List each card under its own suit."
            raise words.fault_at(text, *heading.span("suit"), fault)
        found += cards
    if not found:
        raise first_error
    return found


def _read_list(text: str, folded: str) -> list[int]:
    """Read cards one by one, or else in groups that share a suit."""
    try:
        return _read_one_by_one(text, folded)
    except ParseError as error:
        first_error = error
    found, place = read_groups(text, folded)
    if found and place == len(folded):
        return found
    # If some groups were read, the fault lies after them, unless it is a stray rank or suit.
    if _skip(folded, place) < len(folded):
        word = _word_at(folded, place)
        if word.start() > first_error.details["position"] and word[0] not in _KNOWN:
            raise _not_a_card(text, folded, place)
    raise first_error


def _read_one_by_one(text: str, folded: str) -> list[int]:
    """Read cards that each have their own rank and suit."""
    found: list[int] = []
    last = None
    place = _skip(folded, 0)
    while place < len(folded):
        match = _CARD.match(folded, place)
        if match is None:
            raise _not_a_card(text, folded, place)
        if last is not None and _is_ambiguous(last, match):
            raise words.fault_at(
                text,
                last.start(),
                match.end(),
                "is ambiguous: it mixes rank-first and suit-first cards. Give each rank its own "
                "suit, and put commas between the cards.",
            )
        index = _index(match)
        if index in found:
            raise words.repeated(text, *match.span(), index)
        found.append(index)
        last = match
        place = _skip(folded, match.end())
    return found


def _skip(folded: str, place: int) -> int:
    return next(_NEXT.finditer(folded, place)).start()


def _index(match: re.Match[str]) -> int:
    if match["glyph"]:
        return words.GLYPHS[match["glyph"]]
    return SUIT_OF[match["suit"] or match["lead"]] * 13 + RANK_OF[match["rank"] or match["tail"]]


def _is_ambiguous(one: re.Match[str], two: re.Match[str]) -> bool:
    """Detect text like ``♠ A K ♥``, in which nothing shows where a card ends."""
    if not ((one["rank"] and two["lead"]) or (one["lead"] and two["rank"])):
        return False
    between = one.string[one.end() : two.start()]
    loose = any(" " in match[0] and "of" not in match[0] for match in (one, two))
    return not between or (loose and not between.strip(" "))


def _word_at(folded: str, place: int) -> re.Match[str]:
    return next(word for word in re.finditer(f"[^{SEPARATORS}]+", folded) if word.end() > place)


def _not_a_card(text: str, folded: str, place: int) -> ParseError:
    word, advice = _word_at(folded, place), _ADVICE
    if word[0].isdecimal() and word[0] not in RANK_OF:
        fault = "is a number, and every program numbers cards its own way"
    elif word[0] in RANK_OF:
        fault = "has no suit"
    elif word[0] in SUIT_OF:
        fault = "has no rank"
    else:
        fault = "is not a card"
    if any(name not in _KNOWN for name in _NAME.findall(folded, word.start())):
        advice += f" {_ENGLISH}"
    return words.fault_at(text, *word.span(), f"{fault}. {advice}")
