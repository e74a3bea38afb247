"""A surname for a full name, and 兵庫 for 兵庫県."""

import re

from analysis.pairs.options import PERSON, PLACE

_LAST_WORD = re.compile(r"(?<=[・= ])[^・= ]{2,}$")
_KANJI_FIRST = re.compile("[々一-鿿].{2,}")
_DIVISION = re.compile("(.{2,})[都府県市州]")
_LONGEST_SURNAME = 3


def short_forms(key: str, kind: str) -> list[str]:
    """The folded names that may stand for this one."""
    if kind == PERSON and _KANJI_FIRST.fullmatch(key):
        return [key[:length] for length in range(1, min(_LONGEST_SURNAME + 1, len(key)))]
    if kind == PERSON:
        return _LAST_WORD.findall(key)
    if kind == PLACE and (divided := _DIVISION.fullmatch(key)):
        return [divided[1]]
    return []
