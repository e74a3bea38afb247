"""English names, by a pretrained tagger.

The model is the slow part, so it reads only the sentences in which a document brings a new capitalised phrase. Other
mentions are then found by their spelling, which also gives a name one type throughout the document.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

import numpy as np

from analysis.encoder.models import Model
from analysis.encoder.tagging import MOST_WORDS, pieces_of, tag_chances, tags_of
from analysis.mentions.entities.records import ORGANISATION, PERSON, PLACE, TypedSpan
from analysis.text.sentences import ABBREVIATIONS, SENTENCE_END
from analysis.text.terms import STOP_WORDS

_TYPE_OF_TAG = {"PER": PERSON, "LOC": PLACE, "ORG": ORGANISATION}  # the model's fourth, MISC, is for other names
# Words as the model's training data cut them, but Paris-born is two, with no hyphen.
_WORD = re.compile(
    rf"(?:[A-Z]\.){{2,}}|(?:{'|'.join(ABBREVIATIONS)})\.(?= )|(?:Inc|Ltd|Corp|Co)\.(?=,| [a-z(])|['’][sS]\b"
    r"|\w+(?:(?:['’](?![sS]\b)|[&.]|-(?![a-z]+ed\b|born\b))\w+)*|(?!-(?:[a-z]+ed|born)\b)[^\w\s]"
)
_CALENDAR = re.compile("[A-Z][a-z]+(?:day|uary|mber)|March|April|May|June|July|August|October")
# A name that ends in one of these is a body's, though the model takes leagues for events and hospitals for places.
# Alone, the word is no name: "the Bank".
_BODIES = frozenset(
    """Academy Agency Association Authority Bank Board Club College Committee Company Conference Council Department
    Federation Foundation Fund Group Hospital Institute Laboratory League Library Ministry Museum Orchestra Party
    Records School Society University""".split()
)
# The model often leaves these out of a place's name: Mount Guna, the Bay of Lübeck. Alone, they are no name either.
_FEATURES = frozenset(
    """Archdiocese Bay Cape County Diocese District Duchy Gmina Island Islands Kingdom Lake Mount Mountains Municipality
    Province Region Republic River Sea Strait Township Valley Village Zone""".split()
)
# The model takes many a title for a body's or a person's name: "Rebecca is a 1940 film", "the series Lost".
_WORKS = "album|book|brand|concept|episode|film|game|musical|novel|opera|series|ship|show|single|sitcom|song"
_DEFINITION = re.compile(
    r"(?:\( [^()]*\) )*(?:is|was) (?:an?|the) (?:(?!(?:of|in|for|from|by|on|who|with) )\S+ ){0,6}?"
    rf"(?:(?P<MISC>{_WORKS})|(?P<LOC>city|commune|hamlet|island|mountain|municipality|river|town|village))"
    r" (?:[,.]|(?:of|in|for|from|by|on|that|which|written|and (?:civil|former)|\w+ed) )"
)

# The model reads this many word pieces together, so that a sentence has its neighbours. More gain nothing.
_PASSAGE_PIECES = 180
# Away from the news that it learnt from, the model cuts names short, so "no name" must be five times as likely to win.
_NO_NAME_WEIGHT = 0.2

_Words = tuple[str, ...]


class _Sentence(NamedTuple):
    line: int
    words: list[str]  # as the model is to read them
    spans: list[tuple[int, int]]  # in the line
    is_headline: bool


def english_names(documents: Sequence[Sequence[str]], model: Model) -> list[list[list[TypedSpan]]]:
    """For each document, the names of each of its lines, in order and without overlaps."""
    sentences = [_sentences(lines, model) for lines in documents]
    read = [_passages(_worth_reading(own), model) for own in sentences]
    texts = sorted({tuple(chain(*passage)) for passages in read for passage in passages})
    chances = dict(zip(texts, tag_chances(model, texts), strict=True))
    found = []
    for lines, own, passages in zip(documents, sentences, read, strict=True):
        votes: dict[_Words, Counter[str]] = defaultdict(Counter)
        for passage in passages:
            by_sentence = np.split(chances[tuple(chain(*passage))], list(accumulate(map(len, passage[:-1]))))
            for words, rows in zip(passage, by_sentence, strict=True):
                for name, kinds in _tagged_names(words, rows, tags_of(model)):
                    votes[name].update(kinds)
        by_line: list[list[TypedSpan]] = [[] for _ in lines]
        found.append(by_line)
        for line, span in _mentions(own, {name: _type_of(name, kinds) for name, kinds in votes.items()}):
            by_line[line].append(span)
    return found


def _sentences(lines: Sequence[str], model: Model) -> list[_Sentence]:
    """A headline in capitals is given the case that its words have in the rest of the document."""
    sentences = []
    for number, line in enumerate(lines):
        ends = [*(stop.end() for stop in SENTENCE_END.finditer(line)), len(line)]
        for start, end in pairwise([0, *ends]):
            if found := list(_WORD.finditer(line, start, end)):
                words = [word[0].replace("’", "'") for word in found]
                sentences.append(_Sentence(number, words, [word.span() for word in found], _is_in_capitals(words)))
    headlines = [sentence.words for sentence in sentences if sentence.is_headline]
    prose = (sentence.words for sentence in sentences if headlines and not sentence.is_headline)
    usual = {word.upper(): word for words in prose for word in words}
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


def _worth_reading(sentences: list[_Sentence]) -> Iterator[_Words]:
    """The sentences that bring a new capitalised phrase.

    One that is nothing more, as a table's cell is, tells nothing. Nor do capitals, unless the whole text is in them.
    """
    has_prose = not all(sentence.is_headline or len(sentence.words) < 3 for sentence in sentences)
    common = STOP_WORDS.union(word for sentence in sentences for word in sentence.words if word.islower())
    seen: set[_Words] = set()
    for number, (_, words, _, is_headline) in enumerate(sentences):
        phrases = {tuple(words[start:end]) for start, end in _capitalised(words, common)}
        if phrases - seen and not (is_headline and has_prose) and (number == 0 or tuple(words) not in phrases):
            seen |= phrases
            yield from (tuple(words[start:end]) for start, end in _cut_to_fit(words))


def _passages(sentences: Iterable[_Words], model: Model) -> list[list[_Words]]:
    """Consecutive sentences, as many as fit a passage. A longer one stands alone."""
    passages: list[list[_Words]] = []
    room = 0
    for words in sentences:
        size = sum(len(pieces_of(model, word)) for word in words)
        if size > room:
            passages.append([])
            room = _PASSAGE_PIECES
        passages[-1].append(words)
        room -= size
    return passages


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


def _cut_to_fit(words: list[str]) -> Iterator[tuple[int, int]]:
    """A long sentence is cut before a word with no capital, and so not inside a name."""
    start = 0
    while len(words) - start > MOST_WORDS:
        furthest = start + MOST_WORDS
        cut = next((cut for cut in range(furthest, start, -1) if not _has_capital(words[cut])), furthest)
        yield start, cut
        start = cut
    yield start, len(words)


def _tagged_names(words: _Words, chances: np.ndarray, tags: list[str]) -> Iterator[tuple[_Words, Counter[str]]]:
    """Each name's words, and the mean probability of each of its types."""
    weights = [_NO_NAME_WEIGHT if tag == "O" else 1 for tag in tags]
    best = [tags[number] for number in (chances * weights).argmax(axis=1)]
    starts = [n for n, (before, tag) in enumerate(pairwise(["O", *best])) if not _continues(before, tag)]
    for first, last in pairwise([*starts, len(words)]):
        if best[first] == "O" or not (capitals := [n for n in range(first, last) if _has_capital(words[n])]):
            continue
        start = first if words[first][0].isalnum() and words[first] not in STOP_WORDS else capitals[0]
        end = last if words[last - 1][0].isalnum() and words[last - 1] not in STOP_WORDS else capitals[-1] + 1
        kinds: Counter[str] = Counter()
        for tag, chance in zip(tags, chances[start:end].mean(axis=0).tolist(), strict=True):
            kinds[tag[2:]] += chance
        # The model learnt London-based as one word, and no place.
        if words[end : end + 1] in (("based",), ("born",)) and kinds["LOC"] > max(kinds["ORG"], kinds["PER"]):
            kinds["LOC"] += kinds.pop("MISC", 0)
        start, end = _widened(words, start, end, max(kinds, key=kinds.__getitem__))
        if definition := start < 2 and _DEFINITION.match(" ".join(words[end:])):
            kinds = Counter({definition.lastgroup or "": len(words)})  # outvotes the name's other mentions
        elif start and re.fullmatch(_WORKS, words[start - 1]) and words[end : end + 1] != ("'s",):
            kinds["MISC"] += 1
        yield words[start:end], kinds


def _continues(before: str, tag: str) -> bool:
    """Two bodies with nothing between them are one: the Senate Finance Committee."""
    return (before != "O" and tag.startswith("I-")) or (before.endswith("ORG") and tag == "B-ORG")


def _widened(words: _Words, start: int, end: int, tag: str) -> tuple[int, int]:
    """A place with the word for its kind, and a person with the given name before a nickname in quotation marks."""
    if tag == "LOC":
        kind_at = start - 2 if words[start - 1 : start] == ("of",) else start - 1
        ends_another = kind_at > 0 and words[kind_at - 1].istitle() and words[kind_at - 1].lower() not in STOP_WORDS
        if kind_at >= 0 and words[kind_at] in _FEATURES and not ends_another:
            return kind_at, end
        return start, end + 1 if _FEATURES.intersection(words[end : end + 1]) else end
    if tag == "PER":
        for first in range(max(0, start - 4), start):
            if first + 4 < end and words[first + 1] == words[first + 3] == '"' and words[first].istitle():
                return first, end
    return start, end


def _type_of(name: _Words, chances: Counter[str]) -> str:
    """The type that a document's mentions of the name make more likely than not, or ""."""
    if len(name) == 1 and name[0] in _FEATURES:
        return ""
    if name[-1] in _BODIES:
        return ORGANISATION if len(name) > 1 else ""
    tag, chance = chances.most_common(1)[0]
    return _TYPE_OF_TAG.get(tag, "") if chance > chances.total() / 2 else ""


def _mentions(sentences: list[_Sentence], types: dict[_Words, str]) -> Iterator[tuple[int, TypedSpan]]:
    """Every mention of these names, with its line. The longest name wins, even one that has no type."""
    names = defaultdict(list)  # by their first word
    for name in sorted(types, key=len, reverse=True):
        names[name[0]].append(name)
    for line, words, spans, _ in sentences:
        end = 0
        for start, word in enumerate(words):
            if start < end or word not in names:
                continue
            if here := next((name for name in names[word] if tuple(words[start : start + len(name)]) == name), None):
                end = start + len(here)
                if types[here]:
                    yield line, TypedSpan(spans[start][0], spans[end - 1][1], types[here])
