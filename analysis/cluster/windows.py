"""A passage to its window: the terms before, between and after the two names."""

from bisect import bisect_left
from typing import NamedTuple

from analysis.cluster.options import ClusterOptions
from analysis.cluster.passages import Passage, Span
from analysis.text.terms import Kind, Term, terms_of
from analysis.text.words import Word, english_words, japanese_words


class Window(NamedTuple):
    before: list[Term]
    between: list[Term]
    after: list[Term]


def window_of(passage: Passage, options: ClusterOptions) -> Window | None:
    """None where more than `between` words part the names. Punctuation marks are not words."""
    text = passage.text
    words = japanese_words(text, options.dictionary) if passage.language == "ja" else english_words(text)
    between = _inside(words, (passage.first[1], passage.second[0]))
    if not options.whole_page and sum(word.text[0].isalnum() for word in between) > options.between:
        return None
    around = len(words) if options.whole_page else options.around
    before, after = _inside(words, (0, passage.first[0])), _inside(words, (passage.second[1], len(text)))
    parts = (before[max(0, len(before) - around) :], between, after[:around])
    return Window(*(_with_names(terms_of(part), passage) for part in parts))


def _inside(words: list[Word], span: Span) -> list[Word]:
    start, end = (bisect_left(words, position, key=lambda word: word.start) for position in span)
    return words[start:end]


def _with_names(terms: list[Term], passage: Passage) -> list[Term]:
    """The other names in play are names, whatever the dictionary takes them for."""
    for start, end in passage.others:
        if terms and start < terms[-1].end and end > terms[0].start:
            terms = [
                term._replace(kind=Kind.NAME) if start <= term.start and term.end <= end else term for term in terms
            ]
    return terms
