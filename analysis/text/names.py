"""Finding names in text: by their folded spelling, as whole words, the longest first."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining

from ahocorasick_rs import AhoCorasick

from analysis import limits
from analysis.errors import YukariError
from analysis.text.fold import Folded, fold, is_unspaced
from analysis.text.words import japanese_words

# Enough text on each side for MeCab to place a word boundary.
_CONTEXT = 6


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
    if any("\ud800" <= character <= "\udfff" for character in name):
        raise YukariError(f"the name {name!a} is not valid text; set the terminal to UTF-8")
    return name.strip()


def distinct_names(names: Iterable[str]) -> list[str]:
    """Checked names in their order, one spelling each."""
    spellings: dict[str, str] = {}
    for name in map(checked_name, names):
        spellings[fold(name)] = min(name, spellings.get(fold(name), name))
    return list(spellings.values())


class NameFinder:
    """Finds any number of names in one pass. It cannot be pickled: send a worker the names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._keys = sorted({fold(name) for name in names} - {""})
        self._automaton = AhoCorasick(self._keys)

    def mentions(self, text: str, folded: Folded) -> list[Mention]:
        """Mentions in text order. None overlap: West Virginia hides the Virginia inside it."""
        matches = self._automaton.find_matches_as_indexes(folded.text, overlapping=True)
        matches.sort(key=lambda match: (match[1], -match[2]))
        return list(self._whole(matches, text, folded))

    def _whole(self, matches: list[tuple[int, int, int]], text: str, folded: Folded) -> Iterator[Mention]:
        taken = 0
        for number, start, end in matches:
            if start < taken:
                continue
            first, last = folded.span(start, end)
            # ｶﾞ, or e and a combining accent, fold to one character, and the mark belongs to the mention.
            while last < len(text) and (combining(text[last]) or text[last] in "\uff9e\uff9f"):
                last += 1
            if _is_boundary(text, first, folded.text, start) and _is_boundary(text, last, folded.text, end):
                taken = end
                yield Mention(self._keys[number], first, last)


def _is_boundary(text: str, position: int, folded: str, folded_position: int) -> bool:
    """Whether a word can end here. A change of script always can, which is how NTT is found in はNTTの."""
    if not 0 < folded_position < len(folded):
        return True
    script = _script(folded[folded_position - 1])
    if not script or script != _script(folded[folded_position]):
        return True
    if text[position - 1].isspace() or text[position : position + 1].isspace():
        return True
    if script in ("alphabet", "katakana"):
        return False
    start = max(0, position - _CONTEXT)
    return position - start in _word_starts(text[start : position + _CONTEXT])


@lru_cache(maxsize=16384)
def _script(character: str) -> str:
    if "ァ" <= character <= "ヺ" or character == "ー":
        return "katakana"
    if not character.isalnum() and character != "_":
        return ""
    if "ぁ" <= character <= "ゟ":
        return "hiragana"
    return "kanji" if is_unspaced(character) else "alphabet"


@lru_cache(maxsize=65536)
def _word_starts(text: str) -> tuple[int, ...]:
    return tuple(word.start for word in japanese_words(text))
