"""Finds where one meld ends and the next begins, in text."""

import functools
import re

from ginrummy._base.errors import ParseError
from ginrummy._base.text import fold
from ginrummy._cards.cardset import CardSet
from ginrummy._cards.words import DEADWOOD, QUOTES, SEPARATORS
from ginrummy._melds.shapes import is_meld

_AS_WRITTEN = re.compile("[a2-9tjqkcdhs /]+")  # As the library writes melds.
_BRACKETS = r"[\[\](){}]"
# What may stand between two melds, besides a slash. The likeliest comes first.
_BETWEEN_MELDS = (r"\|", _BRACKETS, r"[\r\n]", ";", "[,、]", f"[{QUOTES}]", r"\t|\s\s", r"\s")


def split_melds(text: str) -> list[str]:
    """Cut text into the text of each meld."""
    folded = fold(text)
    if _AS_WRITTEN.fullmatch(folded) and all(map(_is_one_meld, melds := folded.split("/"))):
        return melds
    if re.sub(r"\s", "", folded) in ("", "[]", "()") or folded.strip() == "none":
        return []
    if re.search(DEADWOOD, folded):  # An arrangement, in which only the melds have brackets.
        CardSet(text)  # This checks its unmatched cards too.
        return re.findall(r"\[([^\[\]]*)\]", folded)
    return [meld for part in _cut(text, "/") for meld in _melds_in(part) or _likeliest_split(part)]


def _melds_in(text: str, separators: tuple[str, ...] = _BETWEEN_MELDS) -> list[str] | None:
    """Find the melds that make up the text, if any do. Text that is one meld is never cut."""
    if _is_one_meld(text):
        return [text]
    for at, separator in enumerate(separators):
        if len(parts := _parts(text, separator)) > 1:
            found: list[str] = []
            for part in parts:
                if (melds := _melds_in(part, separators[at + 1 :])) is None:
                    break
                found += melds
            else:
                return found
    return None


def _likeliest_split(text: str) -> list[str]:
    """Split faulty text where its writer probably meant to, so the error names the right part."""
    for separator in _BETWEEN_MELDS[:-1]:
        parts = _parts(text, separator)
        if (separator in _BETWEEN_MELDS[:2] and len(parts) > 1) or any(map(_is_one_meld, parts)):
            return parts
    return [text]


@functools.lru_cache(maxsize=1024)
def _is_one_meld(text: str) -> bool:
    try:
        return is_meld(CardSet(text).mask, "round_the_corner")
    except ParseError:
        return False


def _parts(text: str, separator: str) -> list[str]:
    return [part for part in _cut(text, separator) if re.search(f"[^{SEPARATORS}]", fold(part))]


def _cut(text: str, separator: str) -> list[str]:
    """Split the user's own text wherever its folded form has the separator."""
    cuts = [end for match in re.finditer(separator, fold(text)) for end in match.span()]
    edges = [0, *cuts, len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
