"""English names, by a pretrained tagger.

The model is the slow part, so it reads only the words around the first mentions of each capitalised phrase on a page.
The page's other mentions are then found by their spelling, which also gives a name one type throughout.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from analysis.encoder.models import Model
from analysis.encoder.tagging import MOST_WORDS, pieces_of, tag_chances, tags_of
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TypedSpan
from analysis.text.sentences import ABBREVIATIONS, SENTENCE_END
from analysis.text.terms import STOP_WORDS

_TYPE_OF_TAG = {"PER": PERSON, "LOC": PLACE, "ORG": ORGANISATION}  # the model's fourth, MISC, is for other names
# Words as the model's training data cut them, but London-based is two.
_WORD = re.compile(
    rf"(?:[A-Z]\.){{2,}}|(?:{'|'.join(ABBREVIATIONS)})\.(?= )|['’][sS]\b"
    r"|\w+(?:(?:['’](?![sS]\b)|[&.]|-(?![a-z]+ed\b|born\b))\w+)*|[^\w\s]"
)
_CALENDAR = re.compile(
    "[A-Z][a-z]+day|January|February|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
)


@dataclass(frozen=True, slots=True)
class Skimming:
    """Chosen on half of WikiGold, where reading more gains little."""

    mentions: int = 1  # of each phrase on a page
    words: int = 4  # on each side of the phrase


class _Sentence(NamedTuple):
    words: list[str]  # as the model is to read them
    spans: list[tuple[int, int]]  # in the page


def english_names(
    pages: Sequence[Sequence[tuple[int, str]]], model: Model, skimming: Skimming = Skimming()
) -> list[list[TypedSpan]]:
    """Each page's names, in order. A page is given as its lines, each with its position."""
    sentences = [_sentences(lines, model) for lines in pages]
    excerpts = [list(_excerpts(of_page, skimming)) for of_page in sentences]
    texts = sorted({tuple(of[n].words[a:b]) for of, some in zip(sentences, excerpts, strict=True) for n, a, b in some})
    chances = dict(zip(texts, tag_chances(model, texts), strict=True))
    found = []
    for of_page, some in zip(sentences, excerpts, strict=True):
        tagged = [
            (number, start + first, start + last, kinds)
            for number, start, end in some
            for first, last, kinds in _tagged_spans(chances[tuple(of_page[number].words[start:end])], tags_of(model))
        ]
        found.append(list(_throughout(of_page, tagged)))
    return found


def _sentences(lines: Sequence[tuple[int, str]], model: Model) -> list[_Sentence]:
    sentences = []
    for position, line in lines:
        ends = [*(stop.end() for stop in SENTENCE_END.finditer(line)), len(line)]
        for start, end in zip([0, *ends], ends, strict=False):
            if found := list(_WORD.finditer(line, start, end)):
                spans = [(position + word.start(), position + word.end()) for word in found]
                sentences.append(_Sentence([word[0].replace("’", "'") for word in found], spans))
    headlines = [words for words, _ in sentences if _is_in_capitals(words)]
    usual = {word.upper(): word for words, _ in sentences if headlines and not _is_in_capitals(words) for word in words}
    for words in headlines:
        words[:] = [usual.get(word) or _likeliest_case(word, model) for word in words]
    return sentences


def _is_in_capitals(words: list[str]) -> bool:
    return sum(map(str.isalpha, words)) > 2 and "".join(words).isupper()


def _likeliest_case(word: str, model: Model) -> str:
    """The form with the fewest pieces, and then the commonest, since a vocabulary lists common pieces first."""
    forms = (word.lower(), word.title(), word)
    best = min(forms, key=lambda form: (len(pieces_of(model, form)), pieces_of(model, form)))
    return best if len(pieces_of(model, best)) == 1 or not word.isalpha() else word.title()


def _excerpts(sentences: list[_Sentence], skimming: Skimming) -> Iterator[tuple[int, int, int]]:
    """What the model reads, each as a sentence's number and a range of its words."""
    common = STOP_WORDS.union(word for words, _ in sentences for word in words if word.islower())
    seen: Counter[tuple[str, ...]] = Counter()
    for number, (words, _) in enumerate(sentences):
        ranges: list[list[int]] = []
        for start, end in _capitalised(words, common):
            seen[phrase := tuple(words[start:end])] += 1
            if seen[phrase] <= skimming.mentions:
                ranges.append([max(0, start - skimming.words), min(len(words), end + skimming.words)])
            if len(ranges) > 1 and ranges[-1][0] <= ranges[-2][1]:
                ranges[-2:] = [[ranges[-2][0], ranges[-1][1]]]
            # No excerpt ends inside a name.
            if ranges and start < ranges[-1][1] < end:
                ranges[-1][1] = end
        for start, end in ranges:
            while start and _has_capital(words[start]) and _has_capital(words[start - 1]):
                start -= 1
            yield from ((number, *part) for part in _cut_to_fit(words, start, end))


def _has_capital(word: str) -> bool:
    return word != word.lower()


def _capitalised(words: list[str], common: frozenset[str]) -> Iterator[tuple[int, int]]:
    """Runs of capitalised words, less those that are only a date or a common word that opens the sentence."""
    end = 0
    for has_capital, run in groupby(words, _has_capital):
        start, end = end, end + len(list(run))
        if not has_capital:
            continue
        opens = start == 0 or words[start - 1] in '"“'
        if opens and words[start].istitle() and words[start].lower() in (common if end - start == 1 else STOP_WORDS):
            start += 1
        if end - start > 1 or (start < end and words[start] != "I" and not _CALENDAR.fullmatch(words[start])):
            yield start, end


def _cut_to_fit(words: list[str], start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > MOST_WORDS:
        furthest = start + MOST_WORDS
        cut = next((cut for cut in range(furthest, start, -1) if words[cut - 1] in ",;)"), furthest)
        yield start, cut
        start = cut
    yield start, end


def _tagged_spans(chances: np.ndarray, tags: list[str]) -> Iterator[tuple[int, int, Counter[str]]]:
    """Each name's range of words, and the mean probability of each of its types."""
    best = [tags[number] for number in chances.argmax(axis=1)]
    start = 0
    for end in range(1, len(best) + 1):
        if end < len(best) and best[end].startswith("I-") and best[end - 1] != "O":
            continue
        if best[start] != "O":
            kinds: Counter[str] = Counter()
            for tag, chance in zip(tags, chances[start:end].mean(axis=0).tolist(), strict=True):
                kinds[tag[2:]] += chance
            del kinds[""]
            yield start, end, kinds
        start = end


def _throughout(sentences: list[_Sentence], tagged: list[tuple[int, int, int, Counter[str]]]) -> Iterator[TypedSpan]:
    """Every mention of the names that were tagged, the longest first, with the type that the page's tags favour."""
    votes: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for number, start, end, kinds in tagged:
        words = sentences[number].words
        while start < end and not words[end - 1][0].isalnum():
            end -= 1
        while start < end and not words[start][0].isalnum():
            start += 1
        if any(map(_has_capital, words[start:end])):
            votes[tuple(words[start:end])].update(kinds)
    names = defaultdict(list)  # by their first word
    for name in sorted(votes, key=len, reverse=True):
        names[name[0]].append(name)
    for words, spans in sentences:
        end = 0
        for start, word in enumerate(words):
            if start < end or word not in names:
                continue
            if here := next((name for name in names[word] if tuple(words[start : start + len(name)]) == name), None):
                end = start + len(here)
                if kind := _TYPE_OF_TAG.get(votes[here].most_common(1)[0][0]):
                    yield TypedSpan(spans[start][0], spans[end - 1][1], kind)
