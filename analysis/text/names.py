"""Finding names in text: by their folded spelling, as whole words, the longest first."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining

from ahocorasick_rs import AhoCorasick

from analysis import limits
from analysis.records.errors import YukariError
from analysis.text.fold import Folded, fold, is_unspaced
from analysis.text.words import japanese_words

# Enough text on each side for MeCab to place a word boundary.
_CONTEXT = 6
_ALPHABET, _KATAKANA, _HIRAGANA, _KANJI, _MARK = "alphabet", "katakana", "hiragana", "kanji", "mark"
# UniDic cuts 横浜市内 as 横浜 and 市内, yet it names 横浜市.
_DIVISION = re.compile("..[都道府県市区町村郡州]$")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Mention(NamedTuple):
    key: str  # the folded name
    start: int  # in the text as written
    end: int


def checked_name(name: str) -> str:
    """A user's name without stray spaces, or an error if it cannot be one."""
    if not isinstance(name, str):
        raise YukariError(f"a name must be text, not {name!r}")
    limits.require_within(len(name), limits.NAME_CHARACTERS, f"characters in the name '{name[:20]}…'")
    if not fold(name):
        raise YukariError("a name is empty")
    if _SURROGATE.search(name):
        raise YukariError(f"the name {name!a} is not valid text; set the terminal to UTF-8")
    return name.strip()


def pair_key(pair: tuple[str, str]) -> tuple[str, str]:
    return fold(pair[0]), fold(pair[1])


def distinct_names(names: Iterable[str]) -> list[str]:
    """Checked names in their order, one spelling each."""
    spellings: dict[str, str] = {}
    for name in map(checked_name, names):
        key = fold(name)
        spellings[key] = min(name, spellings.get(key, name))
    return list(spellings.values())


class NameFinder:
    """Finds any number of names in one pass. It cannot be pickled: send a worker the names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._keys = sorted({fold(name) for name in names} - {""})
        self._automaton = AhoCorasick(self._keys)

    def mentions(self, text: str, folded: Folded) -> list[Mention]:
        """Mentions in text order. None overlap: West Virginia hides the Virginia inside it."""
        padded, script = f"\n{folded.text}\n", _SCRIPTS
        # Most matches lie inside an English word, so those go before any other work is done.
        matches = [
            (start, -end, number)
            for number, start, end in self._automaton.find_matches_as_indexes(folded.text, overlapping=True)
            if not (script[padded[end + 1]] is _ALPHABET is script[padded[end]])
            and not (script[padded[start]] is _ALPHABET is script[padded[start + 1]])
        ]
        matches.sort()
        mentions, taken = [], 0
        for start, minus_end, number in matches:
            if start < taken:
                continue
            key, end = self._keys[number], -minus_end
            first, last = folded.span(start, end) if folded.shifts else (start, end)
            # ｶﾞ, or e and a combining accent, fold to one character, and the mark belongs to the mention.
            while script[text[last : last + 1]] is _MARK:
                last += 1
            if key.isascii() or (
                _is_boundary(text, first, padded, start + 1)
                and (_DIVISION.search(key) or _is_boundary(text, last, padded, end + 1))
            ):
                taken = end
                mentions.append(Mention(key, first, last))
        return mentions


def _is_boundary(text: str, position: int, folded: str, folded_position: int) -> bool:
    """Whether a word can end here. A change of script always can, which is how NTT is found in はNTTの."""
    script = _SCRIPTS[folded[folded_position - 1]]
    if not script or script is not _SCRIPTS[folded[folded_position]]:
        return True
    if text[position - 1].isspace() or text[position : position + 1].isspace():
        return True
    if script is _KATAKANA:
        return False
    start = max(0, position - _CONTEXT)
    return position - start in _word_starts(text[start : position + _CONTEXT])


class _Scripts(dict[str, str]):
    """A character's script, or "" if it is no part of a word. A dictionary, since a call would cost twice as much."""

    def __missing__(self, character: str) -> str:
        if character and (combining(character) or character in "\uff9e\uff9f"):
            script = _MARK
        elif "ァ" <= character <= "ヺ" or character == "ー":
            script = _KATAKANA
        elif not character.isalnum() and character != "_":
            script = ""
        elif "ぁ" <= character <= "ゟ":
            script = _HIRAGANA
        else:
            script = _KANJI if is_unspaced(character) else _ALPHABET
        self[character] = script
        return script


_SCRIPTS = _Scripts()


@lru_cache(maxsize=65536)
def _word_starts(text: str) -> tuple[int, ...]:
    return tuple(word.start for word in japanese_words(text))
