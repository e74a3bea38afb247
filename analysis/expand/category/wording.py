"""A category's name as terms, and how well a heading or a title says the same."""

import re
from typing import NamedTuple

from analysis.text.fold import UNSPACED, fold, is_unspaced

_SMALL_WORDS = frozenset("a all an and at by for from in list of on the to 一覧 リスト 列表".split())
_WORD = re.compile(rf"一覧|リスト$|列表|(?:(?![の的・]|一覧)[{UNSPACED}])+|(?:(?![{UNSPACED}])\w)+")
_DOTTED = re.compile(r"(?<=\b\w)\.")
_AFTER_THE_HEAD = re.compile(r" (?:of|in|on|at|by|for|from) ")


def words_of(text: str) -> list[str]:
    return [word for word in _WORD.findall(_DOTTED.sub("", fold(text))) if word not in _SMALL_WORDS]


def singular(word: str) -> str:
    return re.sub(r"(?<=..)(?:(ies)|(?<=ch|sh|ss)es|(?<![sui])s)$", lambda end: "y" if end[1] else "", word)


class Match(NamedTuple):
    terms: frozenset[str]
    others: int  # how many of its words the name lacks


class Wording(dict[str, Match]):
    """Maps a text to what it says of the name, and remembers each answer."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.terms = [singular(word) for word in words_of(name)] or [fold(name)]
        self.head = singular((words_of(_AFTER_THE_HEAD.split(fold(name))[0]) or self.terms)[-1])

    def __missing__(self, text: str) -> Match:
        words = [singular(word) for word in words_of(text)]
        terms = {t for t in self.terms if t in words or (is_unspaced(t) and any(t in word for word in words))}
        self[text] = Match(frozenset(terms), sum(word not in terms for word in words))
        return self[text]
