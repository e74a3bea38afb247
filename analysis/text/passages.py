"""Whether two names that stand near each other are evidence: menus, name lists and copies are not."""

import re
from bisect import bisect_right
from hashlib import blake2b
from unicodedata import normalize

from analysis.corpus.records import Document

_COPY_CONTEXT = 24
_NOT_LETTERS = re.compile(r"[\W_]+")
_ASCII_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
_STOP = re.compile(r"[\n。.]")

_LIST_CONTEXT = 80
_LIST_ITEMS = 4
_SEPARATOR = re.compile(r"[、，,;；|｜/／•\n]| [·・-] |,? (?:and|or) ")
_BRACKETED = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]")
# What an item of a list lacks: a particle or a verb's ending, a word in lower case, or the end of a sentence.
_PROSE = re.compile(r"[がをはにでともたる。]|(?<![\w'’-])(?!(?:of|the|de|la|van|von)\b)[a-z]{2}")
_LONGEST_ITEM = 40
_STARTS_WITH_NAME = re.compile(r"^ ?[A-Zァ-ヺ一-鿿]")
_ENDS_IN_NAME = re.compile(r"(?:\b[A-Z]\S*|[ァ-ー一-鿿])$")


def in_menu(document: Document, position: int) -> bool:
    """Whether a position of the text lies in navigation, or in a block that is little but links."""
    before = bisect_right(document.menus, position, key=lambda menu: menu[0])
    return before > 0 and position < document.menus[before - 1][1]


def in_name_list(text: str, first: tuple[int, int], second: tuple[int, int]) -> bool:
    """Whether two spans, in text order, are merely different items of a list of four or more.

    In 「森（日本）、ブッシュ（米国）、…」 that is true of 日本 and ブッシュ, but not of 森 and 日本.
    """
    between = _pieces(text[first[1] : second[0]])
    if len(between) == 1 or not all(map(_is_item, between)):
        return False
    before = _pieces(text[max(0, first[0] - _LIST_CONTEXT) : first[0]])
    after = _pieces(text[second[1] : second[1] + _LIST_CONTEXT])
    beyond = _further_items(before[::-1], _ENDS_IN_NAME) + _further_items(after, _STARTS_WITH_NAME)
    return len(between) + beyond >= _LIST_ITEMS


def _pieces(text: str) -> list[str]:
    return _SEPARATOR.split(_BRACKETED.sub("", text))


def _is_item(text: str) -> bool:
    return len(text) <= _LONGEST_ITEM and not _PROSE.search(text)


def _further_items(pieces: list[str], outermost: re.Pattern[str]) -> int:
    """How far the list goes on beyond a name, whose own item ends with the first piece."""
    for number, piece in enumerate(pieces):
        if not _is_item(piece):
            # The first and last items share their piece with the sentence around the list.
            return max(0, number - (not outermost.search(piece)))
    return len(pieces) - 1


def copy_key(text: str, start: int, end: int) -> int:
    """A number that every copy of this passage shares, whatever its spacing, its punctuation and the page around it."""
    before = _letters(_STOP.split(text[max(0, start - 2 * _COPY_CONTEXT) : start])[-1])
    after = _letters(_STOP.split(text[end : end + 2 * _COPY_CONTEXT], maxsplit=1)[0])
    letters = before[-_COPY_CONTEXT:] + _letters(text[start:end]) + after[:_COPY_CONTEXT]
    return int.from_bytes(blake2b(letters.encode(), digest_size=7).digest())


def _letters(text: str) -> str:
    if text.isascii():
        return text.encode().translate(None, _ASCII_NOT_LETTERS).decode().lower()
    return _NOT_LETTERS.sub("", normalize("NFKC", text)).lower()
