"""The one rule for short forms: a surname for a full name, and 兵庫 for 兵庫県.

On a page, a short form stands for its last bearer before it.
"""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from analysis.mentions.entities.records import PERSON, PLACE
from analysis.mentions.senses import PLACE_OPENER, TITLE, doubt_about
from analysis.text.finder import Mention, NameFinder
from analysis.text.fold import Folded, is_unspaced
from analysis.text.names import key_of
from analysis.text.terms import STOP_WORDS
from analysis.text.words import japanese_words

_DIVISION = re.compile("(.{2,})[都府県市州]")
_LAST_PART = re.compile("[・=＝゠]([^・=＝゠]+)$")
_WORD_BEFORE = re.compile(r"([\w'’-]+)\.? $")
_CAPITAL_AFTER = re.compile(r" [A-Z][a-z]")
_CONTEXT = 8  # characters on each side, enough for MeCab to tell a surname from a place


@lru_cache(maxsize=65536)
def short_form(name: str, kind: str | None, dictionary: str | None) -> str:
    """What may stand for the name, or "". Where its type is not known, it must look like a person's."""
    if kind == PLACE:
        return divided[1] if (divided := _DIVISION.fullmatch(name)) else ""
    if kind not in (PERSON, None):
        return ""
    parts = name.split()
    if not is_unspaced(name):
        is_personal = (
            len(parts) <= 3 and name[:1].isupper() and not PLACE_OPENER.fullmatch(parts[0].rstrip(".").title())
        )
        if len(parts) < 2 or not (kind or is_personal) or {"of", "the", "The", "and"} & set(parts):
            return ""
        return parts[-1] if parts[-1][0].isupper() and not parts[-1].isupper() and len(parts[-1]) > 2 else ""
    if last := _LAST_PART.search(name):
        return last[1]
    words = japanese_words(name, dictionary)
    if len(words) < 2 or not (kind or any("人名" in word.tag for word in words)):
        return ""
    if len(parts) == 2:
        return parts[0]
    is_personal = words[0].tag.endswith("人名-姓") and "人名" in words[-1].tag
    return words[0].text if kind or is_personal or words[1].tag.endswith("人名-名") else ""


class SurnameFinder:
    """A `NameFinder` for prose. It leaves out other senses, and reports surnames under the key of the full name."""

    def __init__(
        self,
        names: Collection[str],
        dictionary: str | None = None,
        excused: Mapping[str, Collection[str]] | None = None,
    ) -> None:
        """`excused` comes from `senses.excused`."""
        self._excused = excused or {}
        self._dictionary = dictionary
        # The longest spelling of each name, as its spaces and dots show where the surname is.
        self._spellings = {key_of(name): name for name in sorted(names, key=lambda name: (len(name), name))}
        self._finder = NameFinder(names, dictionary)

    def mentions(self, text: str, folded: Folded) -> list[Mention]:
        full = self._meant(text, self._finder.mentions(text, folded), self._spellings)
        # Only for the names that turn up, so that a long list costs no more than a short one.
        surnames = {key: short_form(self._spellings[key], None, self._dictionary) for key in {m.key for m in full}}
        unlisted = [surname for surname in surnames.values() if surname and key_of(surname) not in self._spellings]
        if not unlisted:
            return full
        found: list[Mention] = []
        bearers: dict[str, str] = {}  # by the keys of surnames
        taken = 0
        short = NameFinder(unlisted, self._dictionary).mentions(text, folded)
        both = [*full, *self._meant(text, short, {key_of(surname): surname for surname in unlisted})]
        for key, start, end in sorted(both, key=lambda mention: (mention.start, -mention.end)):
            if key in surnames:
                if start < taken:
                    found.pop()
                bearers[key_of(surnames[key])] = key
            elif start >= taken and key in bearers and _stands_alone(text, start, end, self._dictionary):
                key = bearers[key]
            else:
                continue
            found.append(Mention(key, start, end))
            taken = end
        return found

    def _meant(self, text: str, mentions: list[Mention], spellings: Mapping[str, str]) -> list[Mention]:
        return [
            mention
            for number, mention in enumerate(mentions)
            if not (doubt := doubt_about(spellings[mention.key], text, mentions, number, self._dictionary))
            or doubt in self._excused.get(mention.key, ())
        ]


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
    return not word.istitle() or ends_sentence or word.lower() in STOP_WORDS or bool(TITLE.search(word))
