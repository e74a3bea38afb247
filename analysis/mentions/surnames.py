"""A surname that stands for a full name given earlier on the page."""

import re
from collections.abc import Iterable
from functools import cache

from analysis.text.finder import Mention, NameFinder
from analysis.text.fold import Folded, is_unspaced
from analysis.text.names import key_of
from analysis.text.terms import STOP_WORDS, is_title
from analysis.text.words import japanese_words

_PLACE_OPENERS = frozenset("north south east west central new united saint st. san santa los las el the".split())
_WORD_BEFORE = re.compile(r"([\w'’-]+)\.? $")
_CAPITAL_AFTER = re.compile(r" [A-Z][a-z]")
_CONTEXT = 8


class SurnameFinder:
    """A `NameFinder` that reports such a surname under the key of the full name."""

    def __init__(self, names: Iterable[str], dictionary: str | None = None) -> None:
        self._dictionary = dictionary
        self._spellings: dict[str, list[str]] = {}
        for name in sorted(set(names)):
            self._spellings.setdefault(key_of(name), []).append(name)
        self._finder = NameFinder((name for same in self._spellings.values() for name in same), dictionary)
        # Only for the names that turn up, so that a long list costs no more than a short one.
        self._surname_of = cache(self._find_surname)

    def mentions(self, text: str, folded: Folded) -> list[Mention]:
        full = self._finder.mentions(text, folded)
        surnames = {self._surname_of(mention.key) for mention in full} - {""}
        if not surnames:
            return full
        found: list[Mention] = []
        bearers: dict[str, str] = {}  # a surname, and the last full name that had it
        taken = 0
        both = [*full, *NameFinder(surnames, self._dictionary).mentions(text, folded)]
        for key, start, end in sorted(both, key=lambda mention: (mention.start, -mention.end)):
            if key in self._spellings:
                if start < taken:
                    found.pop()
                bearers[key_of(self._surname_of(key))] = key
            elif start >= taken and key in bearers and _stands_alone(text, start, end, self._dictionary):
                key = bearers[key]
            else:
                continue
            found.append(Mention(key, start, end))
            taken = end
        return found

    def _find_surname(self, key: str) -> str:
        surnames = [surname for name in self._spellings[key] if (surname := _surname(name, self._dictionary))]
        return surnames[-1] if surnames and key_of(surnames[-1]) not in self._spellings else ""


def _surname(name: str, dictionary: str | None) -> str | None:
    if not is_unspaced(name):
        parts = name.split()
        if 2 <= len(parts) <= 3 and name[0].isupper() and parts[0].lower() not in _PLACE_OPENERS:
            last = parts[-1]
            return last if last.istitle() and len(last) > 2 and not {"of", "the", "and"} & set(parts) else None
        return None
    if "・" in name:
        return name.rpartition("・")[2]
    words = japanese_words(name, dictionary)
    if len(words) < 2 or not any("人名" in word.tag for word in words):
        return None
    if len(parts := name.split()) == 2:
        return parts[0]
    is_person = words[0].tag.endswith("人名-姓") and "人名" in words[-1].tag
    return words[0].text if is_person or words[1].tag.endswith("人名-名") else None


def _stands_alone(text: str, start: int, end: int, dictionary: str | None) -> bool:
    """Whether a surname is not part of another name, such as a relative's, nor a place or a common word."""
    if is_unspaced(text[start:end]):
        if text[start - 1 : start] == "・" and "ァ" <= text[start] <= "ー" and "ァ" <= text[start - 2] <= "ー":
            return False
        origin = max(0, start - _CONTEXT)
        words = [
            word for word in japanese_words(text[origin : end + _CONTEXT], dictionary) if word.end > start - origin
        ]
        after = next((word.tag for word in words if word.start >= end - origin), "")
        return "人名-名" not in after and ("人名" in words[0].tag or "ァ" <= text[start] <= "ー")
    if not text[start].isupper() or _CAPITAL_AFTER.match(text, end):
        return False
    before = _WORD_BEFORE.search(text, max(0, start - 4 * _CONTEXT), start)
    word = before[1] if before else ""
    if word.lower() == "the":
        return False
    ends_sentence = len(word) > 1 and text[start - 2] == "."
    return not word.istitle() or ends_sentence or word.lower() in STOP_WORDS or is_title(word)
