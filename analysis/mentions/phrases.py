"""What may be a name in a sentence, whatever its type: proper names, and terms such as "hinge loss" or 個人情報."""

import re
from collections.abc import Iterator
from itertools import groupby

from analysis.mentions.entities.japanese import japanese_entities
from analysis.mentions.meetings import Span
from analysis.text.terms import STOP_WORDS, Kind, Term, terms_of
from analysis.text.words import japanese_words, language_of

_LONGEST, _MOST_TERM_WORDS = 70, 4  # more characters, or more words in lower case, are a clause

_WORD = re.compile(
    r"(?:[A-Z]\.)+(?!\w)|(?:St|Jr|Mt)\.|\w+(?:(?:[-&.]|['’](?!s [a-z]))\w+)*(?:\++|#|(?<=s)['’](?= [A-Z]))?|&"
)
# Small words that are always part of a name, and those that may also stand between two names.
_PARTICLES = frozenset("de del della da di du des la le van von der den bin ibn y".split())
_LINKS = frozenset("of the for on in and &".split())
# Words that tie a term to its sentence. A term may still end in -ing, as "machine learning" does.
_NOT_IN_A_TERM = re.compile(
    r"\w{2,}[^e]ed|\w{3,}ly|\d+(?:s|st|nd|rd|th)?|includ(?:e|es|ing)|us(?:es?|ed|ing)|like|often|well|e\.g|i\.e"
    r"|(?:contain|involve|produce|provide|require|make|take|give|call)s?|made|won|wrote|written"
    r"|two|three|four|five|six|seven|eight|nine|ten|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th"
    r"|various|numerous|additional|further|certain|different|similar|corresponding|following|next|previous|best(?:-\w+)?"
)
# A name never runs on past an office, as in "Trade Minister Ann Lee", nor into a day, as in "told Ann Lee Friday".
_OFFICE = re.compile(
    "President|Minister|Secretary|Chair(?:man|woman)|Governor|Chancellor|Senator|Director|Commissioner|Representative"
    "|Administrator|Ambassador|Premier|Mayor|Professor|Judge|Dr|Mrs?|Ms"
)
_DAY = re.compile("(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")
_QUOTED = re.compile("(?<=[「『])[^「『」』、。]+(?=[」』])")
_INSIDE_A_NAME = ("・", "=", "＝", "-", "&", "＆", ".")


def phrases_in(sentence: str) -> list[Span]:
    """In text order. Where a name's extent is in doubt, as in "Green Party of Canada", each reading is given."""
    found = _japanese(sentence) if language_of(sentence) == "ja" else _english(sentence)
    return sorted({(start, end) for start, end in found if 1 < end - start <= _LONGEST})


def _english(sentence: str) -> Iterator[Span]:
    for words in _unbroken_runs(sentence):
        yield from _proper_names(words)
        for is_term, run in groupby(words, lambda word: _may_be_in_a_term(word[0])):
            yield from _terms(list(run)) if is_term else ()


def _terms(words: list[re.Match[str]]) -> Iterator[Span]:
    """A run of content words, and each end of it: the first words may be a subject and its verb."""
    # A name after a term is no part of it, as in "the poet John Keats", but a letter is: "vitamin C".
    while words and len(words[-1][0]) > 2 and (_is_capitalised(words[-1][0]) or words[-1][0] in _PARTICLES):
        words.pop()
    for first in range(max(0, len(words) - _MOST_TERM_WORDS), len(words)):
        if not all(_is_capitalised(word[0]) for word in words[first:]):
            yield words[first].start(), words[-1].end()


def _unbroken_runs(sentence: str) -> list[list[re.Match[str]]]:
    """The words, in runs that no punctuation interrupts."""
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(sentence):
        last = runs[-1][-1] if runs else None
        if last and sentence[last.end() : word.start()] == " " and not _parts_names(last[0], word[0]):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _parts_names(word: str, following: str) -> bool:
    return bool(_DAY.fullmatch(following) or (_OFFICE.fullmatch(word) and following not in ("of", "General")))


def _is_capitalised(word: str) -> bool:
    return word != word.lower()


def _may_be_in_a_term(word: str) -> bool:
    return word != "&" and word.lower() not in STOP_WORDS and not _NOT_IN_A_TERM.fullmatch(word)


def _proper_names(words: list[re.Match[str]]) -> Iterator[Span]:
    """Each run of capitalised words, alone and with the next two that small words link it to."""
    chain: list[Span] = []
    gap: list[str] = []
    for word in words:
        text = word[0]
        opens_sentence = word.start() == 0 and text.lower() in STOP_WORDS
        is_number_in_name = bool(chain) and not gap and text.isdigit() and len(text) < 4
        if opens_sentence or not (_is_capitalised(text) or is_number_in_name):
            gap.append(text)
            continue
        if chain and _PARTICLES.issuperset(gap):
            chain[-1] = chain[-1][0], word.end()
        else:
            if len(gap) > 2 or not _LINKS.issuperset(gap):
                yield from _joined(chain)
                chain = []
            chain.append(word.span())
        gap = []
    yield from _joined(chain)


def _joined(chain: list[Span]) -> Iterator[Span]:
    return ((start, end) for number, (start, _) in enumerate(chain) for _, end in chain[number : number + 3])


def _japanese(sentence: str) -> Iterator[Span]:
    """Compound nouns, the persons, places and organisations inside them, and quoted titles."""
    for is_noun, group in groupby(terms_of(japanese_words(sentence)), _is_in_a_compound):
        run = [term for term in group if term.kind is not Kind.MARK]
        if is_noun and any(term.kind in (Kind.NOUN, Kind.NAME) for term in run):
            yield run[0].start, run[-1].end
    yield from ((start, end) for start, end, _ in japanese_entities(sentence))
    yield from (quoted.span() for quoted in _QUOTED.finditer(sentence))


def _is_in_a_compound(term: Term) -> bool:
    return term.kind in (Kind.NOUN, Kind.NAME, Kind.PREFIX, Kind.NUMBER) or term.text in _INSIDE_A_NAME
