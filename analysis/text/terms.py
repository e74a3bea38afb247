"""Words to terms: what MeCab splits is joined again, and English words lose their inflections."""

from collections.abc import Sequence

from analysis.text.words import Word

STOP_WORDS = frozenset(
    """a about above across after again against all along also although am among an and another any are around as at
    be because been before behind being below beside between both but by can could did do does down during each
    either every few for from had has have having he her here hers herself him himself his how however i if in into
    is it its itself just many may me might more most much must my near neither no nor not now of off on once only
    onto or other our out over own same several shall she should since so some such than that the their them
    themselves then there these they this those though through to too toward towards under until up upon us very via
    was we were what when where whereas whether which while who whom whose why will with within without would yet
    you your 's""".split()
)
# Suffixes of number and of address, which make no new word.
_LOOSE_SUFFIXES = frozenset("ら 等 たち 達 ども 氏 さん 様 さま 君 くん ちゃん 殿".split())


def is_noun(word: Word) -> bool:
    """A noun or an unknown word. English has no tags here, so any word that is not a stop word counts."""
    if not word.tag:
        return word.text[0].isalpha() and word.text.lower() not in STOP_WORDS
    if not word.known:
        return any(map(str.isalpha, word.text)) and word.text.lower() not in STOP_WORDS
    return word.tag.startswith("名詞") and not word.tag.startswith("名詞-数詞")


def with_affixes(words: Sequence[Word]) -> list[Word]:
    """Join each prefix and suffix to its noun: 副大統領, 市長, 衆議院."""
    joined: list[Word] = []
    for word in words:
        last = joined[-1] if joined else None
        if last and word.tag and last.end == word.start and (tag := _joined_tag(last, word)):
            joined[-1] = Word(last.text + word.text, last.start, tag)
        else:
            joined.append(word)
    return joined


def _joined_tag(first: Word, second: Word) -> str | None:
    if first.tag == "接頭辞" and second.tag.startswith(("名詞-普通名詞", "名詞-数詞")):
        return second.tag
    if not first.tag.startswith(("名詞-普通名詞", "名詞-数詞")):
        return None
    if second.tag.startswith("接尾辞-名詞的") and second.text not in _LOOSE_SUFFIXES:
        return first.tag
    # UniDic calls some bound characters nouns, such as the 子 of 子会社.
    if len(first.text) == 1 and first.tag == "名詞-普通名詞-一般" and second.tag.startswith("名詞-普通名詞"):
        return second.tag
    return None
