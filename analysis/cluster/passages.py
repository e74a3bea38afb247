"""One page to the passages where the two names of a pair stand close. Nothing is tokenised yet."""

import marshal
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from analysis.cluster.options import ClusterOptions
from analysis.mentions.distance import closeness
from analysis.mentions.noise import copy_key, in_menu, in_name_list
from analysis.mentions.surnames import SurnameFinder
from analysis.page.model import Page
from analysis.page.snippets import SENTENCE_END
from analysis.text.finder import Mention, NameFinder
from analysis.text.names import key_of
from analysis.text.words import language_of

Span = tuple[int, int]

# Characters a word, generously, to cut a passage out before its words are known.
_LONG_WORD = {"ja": 4, "en": 10}
_HALF_AT_WORDS = 2
_MOST_LINES = 3
_PASSAGES_A_PAGE = 8
_TRIES_A_PAGE = 40
_MENTIONS_A_PAGE = 5
_WORDS_BESIDE_A_NAME = 5
_NAMES_AROUND = 10


class Reached(IntEnum):
    """How near a pair came to having evidence."""

    NOTHING = 0
    SAME_PAGE = 1
    LISTED = 2
    OTHER_LANGUAGE = 3
    CLOSE = 4


class Passage(NamedTuple):
    owner: int  # a pair, or a name
    page: int
    copy: int  # the same for every copy of the passage
    closeness: float  # 1 for names that touch
    text: str
    offset: int  # of `text` in the page
    language: str
    first: Span  # in `text`; a name's own passage has the same span twice
    second: Span
    flipped: bool = False  # whether e2 comes first
    others: tuple[Span, ...] = ()  # the other names in play

    @property
    def spans(self) -> tuple[Span, ...]:
        """Where the names stand in the page."""
        return tuple((start + self.offset, end + self.offset) for start, end in (self.first, self.second))


@dataclass(frozen=True, slots=True)
class Findings:
    of_pairs: list[Passage] = field(default_factory=list)
    of_names: list[Passage] = field(default_factory=list)
    reached: dict[int, Reached] = field(default_factory=dict)

    def note(self, pair: int, stage: Reached) -> None:
        self.reached[pair] = max(stage, self.reached.get(pair, stage))


class _Meeting(NamedTuple):
    gap: int
    first: int  # numbers of mentions
    second: int
    flipped: bool


class _PairFinder:
    """Finds any number of pairs in one pass over a page."""

    def __init__(
        self, names: list[tuple[str, ...]], pairs: list[tuple[int, int]], surnames: bool, dictionary: str | None
    ) -> None:
        self.pairs = pairs
        self.keys = [sorted(set(map(key_of, spellings))) for spellings in names]
        self.partners: dict[str, dict[str, list[tuple[int, bool]]]] = defaultdict(lambda: defaultdict(list))
        for number, (left, right) in enumerate(pairs):
            for one, other in ((a, b) for a in self.keys[left] for b in self.keys[right] if a != b):
                self.partners[one][other].append((number, False))
                self.partners[other][one].append((number, True))
        spellings = [spelling for name in names for spelling in name]
        self.names = (SurnameFinder if surnames else NameFinder)(spellings, dictionary)

    def pairs_among(self, keys: set[str]) -> list[int]:
        met = (self.partners[key][other] for key in keys for other in self.partners[key].keys() & keys)
        return sorted({pair for pairs in met for pair, _ in pairs})

    def meetings(self, mentions: Sequence[Mention], reach: int) -> dict[int, list[_Meeting]]:
        """By pair: each mention with the next one of its partner, unless it is itself repeated before that."""
        found = defaultdict(list)
        for number, first in enumerate(mentions):
            partners, seen = self.partners[first.key], set()
            for later in range(number + 1, len(mentions)):
                key, start, _ = mentions[later]
                if key == first.key or start - first.end > reach:
                    break
                if key in partners and key not in seen:
                    seen.add(key)
                    for pair, flipped in partners[key]:
                        found[pair].append(_Meeting(start - first.end, number, later, flipped))
        return found


@lru_cache(maxsize=1)
def _finder(wanted: bytes, surnames: bool, dictionary: str | None) -> _PairFinder:
    names, pairs = marshal.loads(wanted)
    return _PairFinder(names, pairs, surnames, dictionary)


def read_pages(wanted: bytes, known: frozenset[int], options: ClusterOptions, documents: Sequence[Page]) -> Findings:
    """`wanted` holds the names and pairs, packed, so that a worker can keep its finder from batch to batch.

    `known` are the names that need no more passages of their own.
    """
    careful = options.method == "auto"
    finder, findings = _finder(wanted, careful, options.dictionary), Findings()
    reach = (options.between + 1) * max(_LONG_WORD.values())
    tries, most = (_TRIES_A_PAGE, _PASSAGES_A_PAGE) if careful else (None, 1 if options.whole_page else None)
    for document in documents:
        mentions = finder.names.mentions(document.text, document.folded)
        pairs = finder.pairs_among({mention.key for mention in mentions})
        meetings = finder.meetings(mentions, len(document.text) if options.whole_page else reach) if pairs else {}
        for pair in pairs:
            findings.note(pair, Reached.SAME_PAGE)
            passages = _passages(document, mentions, pair, sorted(meetings.get(pair, ()))[:tries], options, findings)
            findings.of_pairs.extend(islice(passages, most))
        if careful and pairs:
            names = {name: finder.keys[name] for pair in pairs for name in finder.pairs[pair] if name not in known}
            findings.of_names.extend(_name_passages(document, mentions, names, options))
    return findings


def _passages(
    document: Page,
    mentions: Sequence[Mention],
    pair: int,
    meetings: Iterable[_Meeting],
    options: ClusterOptions,
    findings: Findings,
) -> Iterator[Passage]:
    text, careful = document.text, options.method == "auto"
    for gap, one, other, flipped in meetings:
        first, second = mentions[one], mentions[other]
        language = language_of(text[max(0, first.start - 2) : second.end + 2])
        if gap > (options.between + 1) * _LONG_WORD[language] and not options.whole_page:
            continue
        if options.lang not in (None, language):
            findings.note(pair, Reached.OTHER_LANGUAGE)
        elif careful and _is_listed(document, first, second):
            findings.note(pair, Reached.LISTED)
        else:
            margin = len(text) if options.whole_page else (options.around + 1) * _LONG_WORD[language]
            near = closeness(text, first.end, second.start, language, _HALF_AT_WORDS)
            passage = _cut(document, mentions, one, other, margin, careful)
            yield passage._replace(owner=pair, closeness=near, language=language, flipped=flipped)


def _is_listed(document: Page, first: Mention, second: Mention) -> bool:
    if in_menu(document, first.start) or in_menu(document, second.start):
        return True
    lines = document.text.count("\n", first.end, second.start)
    return lines >= _MOST_LINES or in_name_list(document.text, first[1:], second[1:])


def _name_passages(
    document: Page, mentions: Sequence[Mention], names: dict[int, list[str]], options: ClusterOptions
) -> Iterator[Passage]:
    """The first mentions of each name, which is where a page says what it is."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for number, mention in enumerate(mentions):
        if len(numbers[mention.key]) < _MENTIONS_A_PAGE and not in_menu(document, mention.start):
            numbers[mention.key].append(number)
    for name, keys in names.items():
        for number in (number for key in keys for number in numbers[key]):
            _, start, end = mentions[number]
            language = language_of(document.text[max(0, start - 2) : end + 2])
            if options.lang in (None, language):
                margin = min(options.around, _WORDS_BESIDE_A_NAME) * _LONG_WORD[language]
                yield _cut(document, mentions, number, number, margin, True)._replace(owner=name, language=language)


def _cut(document: Page, mentions: Sequence[Mention], one: int, other: int, margin: int, trim: bool) -> Passage:
    """The text from one mention to the other and a margin, which `trim` keeps inside their sentences."""
    text, first, second = document.text, mentions[one], mentions[other]
    start, end = max(0, first.start - margin), second.end + margin
    copy = 0
    if trim:
        stops = [stop.end() for stop in SENTENCE_END.finditer(text, start, first.start + 1)]
        start = max((stop for stop in stops if stop <= first.start), default=start)
        if stop := SENTENCE_END.search(text, second.end, end):
            end = stop.start()
        copy = copy_key(text, first.start, second.end)
    nearby = mentions[max(0, one - _NAMES_AROUND) : other + 1 + _NAMES_AROUND] if trim else ()
    others = tuple((a - start, b - start) for _, a, b in nearby if start <= a < end and a not in (first[1], second[1]))
    spans = ((first.start - start, first.end - start), (second.start - start, second.end - start))
    return Passage(0, document.id, copy, 1.0, text[start:end], start, "", *spans, others=others)
