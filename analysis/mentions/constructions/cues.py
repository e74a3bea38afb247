"""English words that tie a sentence's subject to the names after them, as "educated" does to schools.

A cue reaches over a whole list or address, and needs no particular construction between it and the subject.
"""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from analysis.mentions.constructions.english import ENGLISH
from analysis.mentions.constructions.grammar import SYMBOLS
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TYPES

# By the types of the subject and of the other name.
_WORDS = {
    (PERSON, PERSON): """sons? daughters? child(ren)? father mother parents brothers? sisters? siblings wife husband
        spouse widow married marriage""",
    (PERSON, PLACE): "born died raised grew native lives resides settled citizen mayor governor king queen represented",
    (PERSON, ORGANISATION): """educated stud(y|ied|ies|ying) graduated? graduating attended attending enrolled
        degrees? doctorate bachelor ph[.]?d alumnus played plays playing joined joining members? signed signing
        drafted traded loan(ed)? transferred spells? stints? career debut (co-)?founded (co-)?founders? worked works
        working employed professor taught served represented representing elected president chair(man|woman)? director
        leader head secretary executive manager coach editor curator lecturer fellow""",
    (ORGANISATION, PERSON): """(co-)?founded (co-)?founders? formed established members alumni players coach(ed)?
        consist(s|ed|ing) comprised line-?up led headed owned chairman president vocalist singer guitarist bassist
        drummer keyboardist""",
    (ORGANISATION, PLACE): "based headquarter(s|ed) located situated founded formed established campus(es)?",
    (ORGANISATION, ORGANISATION): """subsidiary subsidiaries division parent owned owns acquired merged part member
        affiliated? operated signed plays competes""",
    (PLACE, PLACE): """located situated part capital seat tributary belongs flows includes? contains comprises borders
        bordered""",
    (PLACE, ORGANISATION): "owned operated managed",
}
_CUES = {types: re.compile("|".join(words.split())) for types, words in _WORDS.items()}
_REACH = 2  # nouns and verbs between a cue and its name, as in "played college football for"
_CLASS_OF_SYMBOL = {symbol: name for name, symbol in SYMBOLS.items()}
_MODIFIED = ENGLISH.compile("possessive | noun? [NAME]")


def cued(words: Sequence[str], symbols: str, kind: str, own: Container[int]) -> Iterator[tuple[int, int]]:
    """The places of each name that has a cue, and of the cue. The subject is of type `kind`, at the places `own`."""
    cues: dict[str, tuple[int, int]] = {}  # by the type wanted: the last one's place, and the words since
    last_name = -1
    is_subjects = True  # until another may be meant: a name of the subject's type, a relative, or anyone in speech
    for place, (word, symbol) in enumerate(zip(words, symbols, strict=True)):
        word_class = _CLASS_OF_SYMBOL[symbol]
        if place in own or word in (("he", "she") if kind == PERSON else ("it",)):
            is_subjects, cues = True, {}
        elif word_class in TYPES:
            if word_class in cues and not _MODIFIED.match(symbols, place + 1):
                yield place, cues[word_class][0]
            if word_class == PERSON:  # a title right before the name is that person's
                cues = {other: cue for other, cue in cues.items() if other == PERSON or cue[0] < place - 1}
            is_subjects, last_name = is_subjects and word_class != kind, place
        elif word_class == "of":  # after a name, it leads to one of that name's own, or on through its address
            cues = {other: cue for other, cue in cues.items() if other == PLACE or cue[0] > last_name}
        elif word_class in ("say", "clause", "who", "stop") and word not in ("including", "such", ":"):
            is_subjects, cues = is_subjects and word_class != "say", {}
        elif word_class in ("noun", "plural", "verb", "gerund"):
            cues = {other: (at, since + 1) for other, (at, since) in cues.items() if since < _REACH}
            wanted = _types_cued_by(word, kind) if is_subjects else ()
            cues |= dict.fromkeys(wanted, (place, 0))
            if kind == PERSON and PERSON in wanted and place and words[place - 1] in ("his", "her"):
                is_subjects = False


@lru_cache(maxsize=65536)
def _types_cued_by(word: str, kind: str) -> tuple[str, ...]:
    return tuple(other for (own, other), cue in _CUES.items() if own == kind and cue.fullmatch(word))
