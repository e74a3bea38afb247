"""Finding names in text: under any spelling that has their key, as whole words, the longest first."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining

import numpy as np

from analysis.text.fold import DASHES, Folded, fold, is_unspaced
from analysis.text.names import JOINTS, forms_of, key_of, wordings_of, words_of
from analysis.text.sentences import NOT_ABBREVIATED
from analysis.text.substrings import searcher
from analysis.text.words import japanese_words

# Enough text on each side for MeCab to place a word boundary.
_CONTEXT = 6
_ALPHABET, _KATAKANA, _HIRAGANA, _KANJI, _MARK = "alphabet", "katakana", "hiragana", "kanji", "mark"
# UniDic cuts 横浜市内 as 横浜 and 市内, yet it names 横浜市.
_DIVISION = re.compile("..[都道府県市区町村郡州]$")
_JOINT = re.compile(f"[{JOINTS}]")
# By code point. The last entry stands for all that come after it.
_IS_LETTER = np.ones(ord(max(JOINTS)) + 2, bool)
_IS_LETTER[[ord(joint) for joint in JOINTS]] = False
# Joints that part two things more often than the words of one name. Few queries need it, so `re` compiles it on use.
_BREAK = rf"""(?xi) \. {NOT_ABBREVIATED} ["']?[ .]     # the end of a sentence
    | , (?![ ](?:inc|ltd|llc|co|jr|sr|d\.?c)\b)        # a list's comma
    | [ ][=・-] | [=・-][ ]                             # a dash
    | (?<=\d) [{JOINTS}]+ \d                           # two numbers
    | (?-i: (?<=[一-鿿]) [{JOINTS}] | [{JOINTS}] [一-鿿])  # 東・京都; ignoring case would be slow to compile"""
# Folding drops a space between Japanese words, and takes the dash of パリ―ローマ for a long vowel.
_FOLDED_AWAY = re.compile(rf"[\s{DASHES}]")
_INITIALS = re.compile(r"(?<![^\W\d])(?:[a-z]\.)+[a-z](?![a-z])\.?")


class Mention(NamedTuple):
    key: str  # the name's `key_of`
    start: int  # in the text as written
    end: int


class NameFinder:
    """Finds any number of names in one pass, and is cheap to build. It cannot be pickled: send a worker the names.

    It looks for each name's letters in the text without its joints, and then judges the joints that stood there.
    """

    def __init__(self, names: Iterable[str], dictionary: str | None = None) -> None:
        self._dictionary = dictionary
        by_letters = defaultdict(list)
        for name in sorted(set(names), key=lambda name: (-len(name), name)):
            for form in forms_of(name):
                by_letters[_JOINT.sub("", form)].append(name)
        by_letters.pop("", None)
        self._names = list(by_letters.values())
        self._search = searcher(list(by_letters))

    def mentions(self, text: str, folded: Folded) -> list[Mention]:
        """Whole words, in text order. None overlap: West Virginia hides the Virginia inside it."""
        mentions, taken = [], 0
        for start, minus_end, number in self._matches(folded.text):
            if start < taken or not (found := _spelled(self._names[number], text, folded, start, -minus_end)):
                continue
            mention, start, end = found
            if (
                start >= taken
                and self._is_boundary(text, mention.start, folded.text, start)
                and (self._is_boundary(text, mention.end, folded.text, end) or _DIVISION.search(mention.key))
            ):
                mentions.append(mention)
                taken = end
        return mentions

    def spellings(self, text: str, folded: Folded) -> list[Mention]:
        """Every spelling, even inside another or inside a Japanese word. This needs no MeCab."""
        matches = self._matches(folded.text)
        found = (_spelled(self._names[number], text, folded, start, -minus_end) for start, minus_end, number in matches)
        return [mention for mention, _, _ in filter(None, found)]

    def _matches(self, folded: str) -> list[tuple[int, int, int]]:
        """Where some names' letters stand, as (start, -end, their number), sorted."""
        letters, places = _without_joints(folded)
        padded, script = f"\n{folded}\n", _SCRIPTS
        # Most matches lie inside an English word, so those go before any other work is done.
        return sorted(
            [
                (start, -end, number)
                for number, first, last in self._search(letters)
                if not (script[padded[(end := places[last - 1] + 1) + 1]] is _ALPHABET is script[padded[end]])
                and not (script[padded[start := places[first]]] is _ALPHABET is script[padded[start + 1]])
            ]
        )

    def _is_boundary(self, text: str, position: int, folded: str, folded_position: int) -> bool:
        """Whether a word can end here. A change of script always can, which is how NTT is found in はNTTの."""
        before, after = folded[folded_position - 1 : folded_position], folded[folded_position : folded_position + 1]
        script = _SCRIPTS[before]
        if script is not _SCRIPTS[after]:
            # An underscore joins the words of an identifier.
            return not ((before == "_" and _SCRIPTS[after] is _ALPHABET) or (after == "_" and script is _ALPHABET))
        if not script or _FOLDED_AWAY.search(text, position - 1, position + 1):
            return True
        if script in (_KATAKANA, _ALPHABET):
            return False
        start = max(0, position - _CONTEXT)
        return position - start in _word_starts(text[start : position + _CONTEXT], self._dictionary)


def _without_joints(folded: str) -> tuple[str, memoryview]:
    """The other characters, and where each stands. NumPy does this five times as fast as string methods."""
    characters = np.frombuffer(folded.encode("utf-32-le"), np.uint32)
    places = np.flatnonzero(_IS_LETTER.take(characters, mode="clip"))
    return str(characters.take(places).data, "utf-32-le"), places.data


def _spelled(
    names: list[str], text: str, folded: Folded, letters_start: int, letters_end: int
) -> tuple[Mention, int, int] | None:
    """The first of the names that these letters spell, with its span in the folded text too."""
    for name in names:
        key, spelling, opening = _parts(name)
        start, end = letters_start - opening, letters_start - opening + len(spelling)
        as_typed = end >= letters_end and folded.text.startswith(spelling, start)
        if not as_typed:
            start, end = _with_whole_initials(folded.text, letters_start, letters_end)
        first, last = folded.span(start, end) if folded.shifts else (start, end)
        # ｶﾞ, or e and a combining accent, fold to one character, and the mark belongs to the mention.
        while _SCRIPTS[text[last : last + 1]] is _MARK:
            last += 1
        if as_typed or _is_respelling(text[first:last], name):
            return Mention(key, first, last), start, end
    return None


@lru_cache(maxsize=65536)
def _parts(name: str) -> tuple[str, str, int]:
    """The name's key, its folded spelling, and how many joints open that, as in .NET."""
    spelling = fold(name)
    return key_of(name), spelling, len(spelling) - len(spelling.lstrip(JOINTS))


def _with_whole_initials(folded: str, start: int, end: int) -> tuple[int, int]:
    """The span, widened to all the initials that it touches, so that US is found as U.S. and not in U.S.S.R."""
    for initials in _INITIALS.finditer(folded, max(0, start - 2), end + 3):
        if initials.start() < end and start < initials.end():
            start, end = min(start, initials.start()), max(end, initials.end())
    return start, end


@lru_cache(maxsize=65536)
def _is_respelling(written: str, name: str) -> bool:
    """Whether text with the name's letters but other joints is the name, and not words that happen to spell it."""
    folded, typed = fold(written), fold(name)
    if key_of(written) != key_of(name) or words_of(folded) not in wordings_of(name):
        return False
    if len(re.findall(_BREAK, folded)) > len(re.findall(_BREAK, typed)):
        return False
    # Adam's is not Adams, and "us" is not U.S.
    if (folded == f"{typed[:-1]}'s" and name.istitle()) or (written.islower() and not name.islower()):
        return False
    # Viet Nam is Vietnam, but "I ran" is not Iran.
    is_cut = len(folded.split()) > len(words_of(typed))
    return not is_cut or not any(word[0].islower() for word in written.split())


class _Scripts(dict[str, str]):
    """A character's script, or "" if it is no part of a word. A dictionary, since a call would cost twice as much."""

    def __missing__(self, character: str) -> str:
        if character and (combining(character) or character in "\uff9e\uff9f"):
            script = _MARK
        elif "ァ" <= character <= "ヺ" or character == "ー":
            script = _KATAKANA
        elif not character.isalnum():
            script = ""
        elif "ぁ" <= character <= "ゟ":
            script = _HIRAGANA
        else:
            script = _KANJI if is_unspaced(character) else _ALPHABET
        self[character] = script
        return script


_SCRIPTS = _Scripts()


@lru_cache(maxsize=65536)
def _word_starts(text: str, dictionary: str | None) -> tuple[int, ...]:
    return tuple(word.start for word in japanese_words(text, dictionary))
