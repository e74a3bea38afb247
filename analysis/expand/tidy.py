"""Text from a list to a clean name: no markup, footnote marks, numbering or decorations."""

import re
import unicodedata
from functools import lru_cache

from analysis.expand.wrappers import LONGEST_NAME
from analysis.page.outline import unmarked
from analysis.text.fold import fold, is_unspaced

BRACKETED = re.compile(r" ?[(（\[［【〔][^()（）\[\]［］【】〔〕\n]*[)）\]］】〕]")
_NUMERALS = r"\d〇一二三四五六七八九十百"
# Each is removed, or replaced by its group where it has one.
_DECORATIONS = (
    r"^(?:[-–—*＊#@>»›|｜・·•※†‡■□◆◇●○◎▲△▼▽★☆▶►→└├] ?)+",
    rf"^(?:\d{{1,4}}[.)．）:：、](?!\d)|[①-⑳]|第?[{_NUMERALS}]+[代位]? (?=[^ -~]{{2}})|第\d+[代位]|初代) ?",
    r"^[(（\[［【〔]([^()（）\[\]［］【】〔〕]+)[)）\]］】〕]$",
    BRACKETED.pattern,
    r"(?:[*＊※†‡§¶^♦★☆]\d{0,2}|[ ,;:、。，；：|｜・·•»›→]| [-–—#/+.]){1,8}$",
    r"^[「『\"“]([^「」『』\"“”]+)[」』\"”]$",
    # Japanese with a comma, a full stop or two particles is a sentence.
    r"^.*?(?:[、。]|[^ぁ-ん][はがをにで][^ぁ-ん].*[^ぁ-ん][はがをにでと]).*",
)
# Most text matches this, and needs none of the rules.
_PLAIN = re.compile(rf"(?![{_NUMERALS}第初①-⑳]|.*[はがをにで])[^\W_]\w*(?:(?:\. |[ .'&-])\w+)*")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_NOT_A_NAME = re.compile(r"[<>{}()（）\[\]【】\x00-\x1f]|&#?\w+;|://")
_LETTER = re.compile(r"[^\W\d_]")
_NOT_TELLING = re.compile(r"^the |(?<!\d)[.,]|[.,](?!\d)|[\s'\"・=_\u0300-\u036f-]")
_SHAPE = re.compile(r"([ぁ-んー]+$)|([ァ-ヺー・]+$)|[\u3000-\U0003ffff]")
_SENTENCE_MARK = re.compile(r"[\d,:;、。!?\"]|\.$")


def key_of(name: str) -> str:
    """Folding, and then some: St. Kilda is St Kilda and Zürich is Zurich, but C++ is not C."""
    folded = fold(name)
    if not folded.isascii() and not is_unspaced(folded):
        folded = unicodedata.normalize("NFD", folded)
    if folded.replace(" ", "").isalnum() and not folded.startswith("the "):
        return folded.replace(" ", "")
    return _NOT_TELLING.sub("", folded.replace(" & ", " and ")) or folded


def _shape(name: str) -> tuple[object, ...]:
    """Script, case, length and punctuation: enough to tell a name from its reading, or from a sentence."""
    script = None if name.isascii() else _SHAPE.match(name)
    if script:
        return script.lastindex, len(name) > 14, not _SENTENCE_MARK.search(name)
    return name[0].islower(), name.isupper(), len(name) > 32, not _SENTENCE_MARK.search(name)


class Tidier(dict[str, tuple[str, str]]):
    """Maps text to its (key, name), both empty where it is no name, and remembers each answer.

    The seeds show what a name may hold: a rule that would change one of them is not used.
    """

    def __init__(self, seeds: tuple[str, ...]) -> None:
        self.unlike: dict[str, str] = {}  # the names so far that have the shape of no seed, with their keys
        self._seeds = frozenset(seeds)
        self._shapes = set(map(_shape, seeds))
        self._rules = [rule for rule in map(re.compile, _DECORATIONS) if not any(map(rule.search, seeds))]
        self._needs_letter = all(map(_LETTER.search, seeds))
        self._longest = max([LONGEST_NAME, *(2 * len(seed) for seed in seeds)])

    def __missing__(self, text: str) -> tuple[str, str]:
        name = text if _PLAIN.fullmatch(text) else self._tidied(text)
        answer = self[text] = (key_of(name), name) if 0 < len(name) <= self._longest else ("", "")
        if answer[0] and not self.is_like_a_seed(name):
            self.unlike[name] = answer[0]
        return answer

    def is_like_a_seed(self, name: str) -> bool:
        return _shape(name) in self._shapes

    def _tidied(self, text: str) -> str:
        if len(text) > 4 * self._longest or (self._needs_letter and not _LETTER.search(text)):
            return ""
        name = " ".join((text if text.isprintable() else _INVISIBLE.sub("", unmarked(text))).split())
        for rule in self._rules:
            if _PLAIN.fullmatch(name):
                return name
            name = rule.sub(r"\1" if rule.groups else "", name).strip()
        if name in self._seeds:
            return name
        if _NOT_A_NAME.search(BRACKETED.sub("", name)) or (self._needs_letter and not _LETTER.search(name)):
            return ""
        return name


@lru_cache(maxsize=1)
def tidier_for(seeds: tuple[str, ...]) -> Tidier:
    """One for all the pages that a process reads for a query, since they repeat each other's names."""
    return Tidier(seeds)
