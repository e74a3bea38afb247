"""Words to terms: what MeCab splits is joined again, and English words lose their inflections."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from analysis.text.fold import fold, is_unspaced
from analysis.text.words import Word

STOP_WORDS = frozenset(
    """a about above according across after again against all along also although am among an and another any are
    around as at be became because become becomes been before behind being below beside between both but by came can
    come comes could did do does down dr during each either every few for former from get gets go goes gone got had
    has have having he her here hers herself him himself his how however i if in into is it its itself just known last
    later many may me might more most mr mrs ms much must my near neither no nor not now of off on once one only onto
    or other our out over own s said same say says several shall she should since so some still such tells than that
    the their them themselves then there these they this those though through to today told too toward towards under
    until up upon us very via was we went were what when where whereas whether which while who whom whose why will
    with within without would yesterday yet you your 's""".split()
)
# Affixes of time, number and politeness, which make no new word: a 元首相 is a 首相, but a 副首相 is not.
_LOOSE_AFFIXES = frozenset(
    "元 前 現 新 旧 故 同 各 両 約 お ご 御 ら 等 たち 達 氏 さん 様 さま 君 くん ちゃん".split()
)
_INFLECTED = ("動詞-一般", "形容詞-一般", "形状詞-一般")
_KANA_ENDING = re.compile("(?<=[一-鿿])[ぁ-ん]+$")
_SHORT_KANA = re.compile("[ぁ-ん]{1,2}")
_IRREGULAR_NOUNS = {"children": "child", "men": "man", "wives": "wife", "women": "woman"}
_IRREGULAR_VERBS = dict(
    forms.split(":")
    for forms in """began:begin begun:begin built:build bought:buy drew:draw drawn:draw fought:fight gave:give
    given:give grew:grow grown:grow heard:hear held:hold led:lead left:leave lost:lose made:make met:meet ran:run
    sold:sell sang:sing sung:sing spoke:speak spoken:speak took:take taken:take taught:teach won:win wrote:write
    written:write""".split()
)


class Kind(Enum):
    NOUN = "noun"  # in English, which has no tags here, any word but a stop word or a participle
    VERB = "verb"  # or adjective
    NAME = "name"
    NUMBER = "number"
    PREFIX = "prefix"
    LOOSE = "loose"
    FUNCTION = "function"
    MARK = "mark"


class Term(NamedTuple):
    text: str  # as written
    start: int
    end: int
    kind: Kind
    stems: tuple[str, ...] = ()  # the term before each of its suffixes: 市長 in 市長選


def terms_of(words: Sequence[Word]) -> list[Term]:
    """The words, with each prefix and suffix joined to its noun (副大統領, 衆議院) and each verb whole (選ばれた)."""
    terms: list[Term] = []
    for text, start, tag, known in words:
        kind, end = _kind(text, tag, known), start + len(text)
        if kind is Kind.NOUN and tag and terms and (last := terms[-1]).end == start:
            suffix = tag.startswith("接尾辞")
            if last.kind is Kind.NUMBER and (suffix or "助数詞" in tag):
                terms[-1] = Term(last.text + text, last.start, end, Kind.NUMBER)
                continue
            if last.kind is Kind.PREFIX or (last.kind is Kind.NOUN and suffix):
                stems = (*last.stems, last.text) if suffix and len(last.text) > 1 else ()
                terms[-1] = Term(last.text + text, last.start, end, Kind.NOUN, stems)
                continue
        if tag and terms and terms[-1].kind is Kind.VERB and terms[-1].end == start and _is_inflection(text, tag):
            terms[-1] = terms[-1]._replace(text=terms[-1].text + text, end=end)
            continue
        terms.append(Term(text, start, end, kind))
    return terms


def _is_inflection(text: str, tag: str) -> bool:
    if tag.startswith("動詞-非自立可能"):
        return text < "ァ"
    return tag.startswith("助動詞") or (tag.startswith("助詞-接続助詞") and text in ("て", "で"))


@lru_cache(maxsize=65536)
def _kind(text: str, tag: str, known: bool) -> Kind:
    if not any(map(str.isalnum, text)):
        return Kind.MARK
    if text[0].isdigit() or tag.startswith("名詞-数詞"):
        return Kind.NUMBER
    if not is_unspaced(fold(text)):
        if fold(text) in STOP_WORDS:
            return Kind.FUNCTION
        past = text in _IRREGULAR_VERBS or (len(text) > 5 and text.islower() and text.endswith(("ed", "ing")))
        return Kind.VERB if past else Kind.NOUN
    if text in _LOOSE_AFFIXES:
        return Kind.LOOSE
    if tag == "接頭辞":
        return Kind.PREFIX
    if not known or tag.startswith("名詞-固有名詞"):
        return Kind.NAME
    if tag.startswith(("名詞", "接尾辞-名詞的")):
        return Kind.FUNCTION if "副詞可能" in tag or _SHORT_KANA.fullmatch(text) else Kind.NOUN
    return Kind.VERB if tag.startswith(_INFLECTED) and text[0] >= "一" else Kind.FUNCTION


def nouns_of(terms: Sequence[Term]) -> Iterator[str]:
    """Nouns and unknown words, where a lone character is joined to the noun after it: 子会社, 県知事."""
    number = 0
    while number < len(terms):
        term, following = terms[number], terms[min(number + 1, len(terms) - 1)]
        compound = len(term.text) == 1 and term.kind is following.kind is Kind.NOUN and term.end == following.start
        if term.kind in (Kind.NOUN, Kind.NAME):
            yield term.text + following.text if compound else term.text
        number += 2 if compound else 1


@lru_cache(maxsize=65536)
def term_key(text: str) -> str:
    """What the inflections and spellings of a word or phrase share. It is for counting, never for display."""
    folded = fold(text)
    return _KANA_ENDING.sub("~", folded) if is_unspaced(folded) else " ".join(map(_stem, folded.split()))


def _stem(word: str) -> str:
    word = _IRREGULAR_VERBS.get(word) or _IRREGULAR_NOUNS.get(word, word)
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    for ending in ("ing", "ed", "e"):
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= 3:
            return stem[:-1] if ending != "e" and stem[-1] == stem[-2] and stem[-1] not in "fls" else stem
    return word
