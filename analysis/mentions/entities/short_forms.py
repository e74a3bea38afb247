"""A surname for a full name, and 兵庫 for 兵庫県."""

import re

from analysis.pairs.options import PERSON, PLACE
from analysis.text.fold import fold
from analysis.text.names import key_of

_LAST_WORD = re.compile(r"(?<=[・= ])[^・= ]{2,}$")
_KANJI_FIRST = re.compile("[々一-鿿].{2,}")
_DIVISION = re.compile("(.{2,})[都府県市州]")
_LONGEST_SURNAME = 3


def short_forms(name: str, kind: str) -> list[str]:
    """The keys of the names that may stand for this one."""
    key = key_of(name)
    if kind == PERSON and _KANJI_FIRST.fullmatch(key):
        return [key[:length] for length in range(1, min(_LONGEST_SURNAME + 1, len(key)))]
    if kind == PERSON:
        return [key_of(word) for word in _LAST_WORD.findall(fold(name))]
    if kind == PLACE and (divided := _DIVISION.fullmatch(key)):
        return [divided[1]]
    return []
