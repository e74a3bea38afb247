"""A passage to its window: the terms before, between and after the two names."""

from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from analysis.cluster.passages import Passage, Reading
from analysis.mentions.meetings import Span
from analysis.text.terms import Kind, Term, terms_of
from analysis.text.words import Word, english_words, japanese_words

_START = attrgetter("start")


class Window(NamedTuple):
    before: list[Term]
    between: list[Term]
    after: list[Term]


def window_of(passage: Passage, reading: Reading) -> Window | None:
    """None where more than `between` words part the names. Punctuation marks are not words."""
    text = passage.text
    words = japanese_words(text, reading.dictionary) if passage.language == "ja" else english_words(text)
    between = _inside(words, (passage.first[1], passage.second[0]))
    may_be_far = len(between) > reading.between and not (reading.whole_page or passage.pieced)
    if may_be_far and sum(word.text[0].isalnum() for word in between) > reading.between:
        return None
    around = len(words) if reading.whole_page else reading.around
    before, after = _inside(words, (0, passage.first[0])), _inside(words, (passage.second[1], len(text)))
    parts = (before[max(0, len(before) - around) :], between, after[:around])
    return Window(*(_with_names(terms_of(part), passage) for part in parts))


def _inside(words: list[Word], span: Span) -> list[Word]:
    start, end = (bisect_left(words, position, key=_START) for position in span)
    if 0 < start <= end and _runs_on(words[start - 1], words[start : min(end, start + 1)], span[0]):
        start -= 1
    return words[start:end]


def _runs_on(last: Word, following: list[Word], position: int) -> bool:
    """Whether a name's last word goes on past it, as the 市 of 横浜市 does in 横浜市長."""
    if last.end > position:
        return bool(last.tag)
    joined = terms_of([last, *following])
    return len(last.text) == 1 and len(joined) == len(following) == 1 and joined[0].kind is Kind.NOUN


def _with_names(terms: list[Term], passage: Passage) -> list[Term]:
    """The other names in play are names, whatever the dictionary takes them for."""
    for span in passage.others:
        for number in range(*(bisect_left(terms, position, key=_START) for position in span)):
            if terms[number].end <= span[1]:
                terms[number] = terms[number]._replace(kind=Kind.NAME)
    return terms
