"""One page to the passages where the two names of a pair stand close. Nothing is tokenised yet."""

import marshal
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from analysis.cluster.distant import Labelled, Surroundings
from analysis.mentions.meetings import Meeting, Span, meetings_in
from analysis.mentions.noise import copy_key
from analysis.mentions.short_forms import SurnameFinder
from analysis.page.model import Page
from analysis.text.finder import Mention, NameFinder
from analysis.text.names import key_of
from analysis.text.sentences import SENTENCE_END, sentence_ends_between, sentence_start
from analysis.text.words import language_of

# Characters a word, generously, to cut a passage out before its words are known.
_LONG_WORD = {"ja": 4, "en": 10}
# One page should not supply most of a pair's passages, nor take long where its closest meetings are all in lists.
_PASSAGES_A_PAGE, _TRIES_A_PAGE = 8, 40
# A page says what a name is at its first mentions, and right beside them.
_MENTIONS_A_PAGE, _WORDS_BESIDE_A_NAME = 5, 5
_LABEL_CLOSENESS = 0.5  # as if a table's label were the two words between the names
_SUBJECT_CLOSENESS = 0.02  # about that of the furthest names in one passage, two sentences apart


@dataclass(frozen=True, slots=True)
class Reading:
    """How the pages are read. The fields without a comment are the user's options."""

    between: int
    around: int
    lang: str | None
    dictionary: str | None
    whole_page: bool
    selective: bool  # follow surnames, skip lists, stay inside sentences, keep the closest, and read beside each name
    half_at_words: float = 2  # the word that states a relation mostly stands right between the names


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
    pieced: tuple[Span, ...] = ()  # where the names stand in the page, if `text` is pieced together from parts of it
    asks: bool = False  # whether its sentence ends in a question mark

    @property
    def spans(self) -> tuple[Span, ...]:
        """Where the names stand in the page."""
        return self.pieced or tuple((a + self.offset, b + self.offset) for a, b in (self.first, self.second))


@dataclass(frozen=True, slots=True)
class Harvest:
    """What some pages gave."""

    of_pairs: list[Passage] = field(default_factory=list)
    of_names: list[Passage] = field(default_factory=list)
    of_subjects: list[Passage] = field(default_factory=list)  # of pairs that only a page's subject joins
    reached: set[tuple[int, Reached]] = field(default_factory=set)  # each pair with every stage that it stopped at


class _Reader:
    """Reads any number of pairs in one pass over a page."""

    def __init__(self, wanted: bytes, reading: Reading) -> None:
        names, self._pairs, excused = marshal.loads(wanted)
        self._reading = reading
        self._keys = [sorted(set(map(key_of, spellings))) for spellings in names]
        # By the keys of an earlier and a later name: the pairs that they make, and whether e2 is the earlier.
        self._partners: dict[str, dict[str, list[tuple[int, bool]]]] = defaultdict(lambda: defaultdict(list))
        for pair, (left, right) in enumerate(self._pairs):
            for one, other in ((a, b) for a in self._keys[left] for b in self._keys[right] if a != b):
                self._partners[one][other].append((pair, False))
                self._partners[other][one].append((pair, True))
        spellings = [spelling for name in names for spelling in name]
        self._finder = (
            SurnameFinder(spellings, reading.dictionary, excused)
            if reading.selective
            else NameFinder(spellings, reading.dictionary)
        )

    def read(self, page: Page, known: frozenset[int], harvest: Harvest) -> None:
        reading, partners = self._reading, self._partners
        mentions = self._finder.mentions(page.text, page.folded)
        keys = {mention.key for mention in mentions}
        pairs = sorted(
            {pair for key in keys for other in partners[key].keys() & keys for pair, _ in partners[key][other]}
        )
        if not pairs:
            return
        reach = len(page.text) if reading.whole_page else (reading.between + 1) * max(_LONG_WORD.values())
        meetings = defaultdict(list)
        for made, meeting in meetings_in(page, mentions, lambda key, other: partners[key].get(other), reach):
            for pair, flipped in made:
                meetings[pair].append((meeting, flipped))
        most = _PASSAGES_A_PAGE if reading.selective else 1 if reading.whole_page else None
        apart = []
        for pair in pairs:
            harvest.reached.add((pair, Reached.SAME_PAGE))
            passages = list(islice(self._pair_passages(pair, meetings[pair], mentions, harvest), most))
            harvest.of_pairs.extend(passages)
            if all(sentence_ends_between(p.text, p.first[1], p.second[0]) for p in passages):
                apart.append(pair)
        if reading.selective:
            self._read_distant(page, mentions, apart, harvest)
            names = {name for pair in pairs for name in self._pairs[pair]} - known
            harvest.of_names.extend(self._name_passages(page, mentions, sorted(names)))

    def _pair_passages(
        self, pair: int, meetings: list[tuple[Meeting, bool]], mentions: list[Mention], harvest: Harvest
    ) -> Iterator[Passage]:
        """The closest first."""
        reading = self._reading
        meetings.sort(key=lambda met: met[0].gap())
        for meeting, flipped in meetings[:_TRIES_A_PAGE] if reading.selective else meetings:
            if meeting.gap() > (reading.between + 1) * _LONG_WORD[meeting.language] and not reading.whole_page:
                continue
            if reading.lang not in (None, meeting.language):
                harvest.reached.add((pair, Reached.OTHER_LANGUAGE))
            elif reading.selective and meeting.is_listed():
                harvest.reached.add((pair, Reached.LISTED))
            else:
                passage = self._cut(pair, meeting, mentions, reading.around + 1)
                yield passage._replace(closeness=meeting.closeness(reading.half_at_words), flipped=flipped)

    def _read_distant(self, page: Page, mentions: list[Mention], pairs: list[int], harvest: Harvest) -> None:
        """For each pair that shares no sentence, one passage from a table, or else one about the page's subject."""
        surroundings, spans = Surroundings(page), defaultdict(list)
        for key, start, end in mentions if pairs else ():
            spans[key].append((start, end))
        names = {name for pair in pairs for name in self._pairs[pair]}
        of_names = {name: sorted(span for key in self._keys[name] for span in spans[key]) for name in names}
        for pair in pairs:
            left, right = (of_names[name] for name in self._pairs[pair])
            orders = ((False, left, right), (True, right, left))
            in_tables = (
                _from_labels(pair, page, found)._replace(flipped=flipped)
                for flipped, earlier, later in orders
                for found in surroundings.labelled(earlier, later)
            )
            of_subject = (
                self._from_sentences(pair, page, earlier[0], second, mentions)._replace(flipped=flipped)
                for flipped, earlier, later in orders
                if surroundings.is_subject(earlier[0])
                for second in later[:_TRIES_A_PAGE]
                if surroundings.in_later_sentence(earlier[0], second)
            )
            for kept, passages in ((harvest.of_pairs, in_tables), (harvest.of_subjects, of_subject)):
                if passage := next((p for p in passages if self._reading.lang in (None, p.language)), None):
                    kept.append(passage)
                    break

    def _from_sentences(self, pair: int, page: Page, first: Span, second: Span, mentions: list[Mention]) -> Passage:
        """The subject's sentence and then its partner's, in which a pronoun or nothing stands for the subject."""
        words = self._reading.around + 1
        one, other = (self._cut(pair, Meeting.of(page, span, span), mentions, words) for span in (first, second))
        opening = one.text.rstrip(".。") + ("。" if other.language == "ja" else ". ")
        moved, *others = ((a + len(opening), b + len(opening)) for a, b in (other.first, *other.others))
        both = other._replace(text=opening + other.text, first=one.first, second=moved, others=(*one.others, *others))
        return both._replace(closeness=_SUBJECT_CLOSENESS, pieced=(first, second))

    def _name_passages(self, page: Page, mentions: list[Mention], names: list[int]) -> Iterator[Passage]:
        spans: dict[str, list[Span]] = defaultdict(list)
        for key, start, end in mentions:
            if len(spans[key]) < _MENTIONS_A_PAGE and page.is_prose(start):
                spans[key].append((start, end))
        for name in names:
            for alone in (Meeting.of(page, span, span) for key in self._keys[name] for span in spans[key]):
                if self._reading.lang in (None, alone.language):
                    yield self._cut(name, alone, mentions, min(self._reading.around, _WORDS_BESIDE_A_NAME))

    def _cut(self, owner: int, meeting: Meeting, mentions: list[Mention], words: int) -> Passage:
        """The text from one name to the other, and so many words on each side."""
        page, first, second, language = meeting
        margin = len(page.text) if self._reading.whole_page else words * _LONG_WORD[language]
        start, end = max(0, first[0] - margin), second[1] + margin
        copy, nearby, asks = 0, [], False
        if self._reading.selective:
            start = sentence_start(page.text, first[0], start) or start
            if stop := SENTENCE_END.search(page.text, second[1], end):
                end, asks = stop.start(), stop[0][0] in "?？"
            copy = meeting.copy_key()
            low, high = (bisect_left(mentions, edge, key=lambda mention: mention.start) for edge in (start, end))
            nearby = [(a, b) for _, a, b in mentions[low:high] if (a, b) not in (first, second)]
        first, second, *others = ((a - start, b - start) for a, b in (first, second, *nearby))
        text = page.text[start:end]
        return Passage(owner, page.id, copy, 1.0, text, start, language, first, second, others=tuple(others), asks=asks)


def _from_labels(pair: int, page: Page, found: Labelled) -> Passage:
    """Such as "State: Ohio, Capital: Columbus"."""
    text, spans = "", []
    for label, span in zip(found.labels, (found.first, found.second), strict=True):
        text += (", " if text else "") + (f"{label}: " if label else "")
        spans.append((len(text), len(text) + span[1] - span[0]))
        text += page.text[slice(*span)]
    about = (pair, page.id, copy_key(text, 0, len(text)), _LABEL_CLOSENESS, text, found.first[0], language_of(text))
    return Passage(*about, spans[0], spans[1], pieced=(found.first, found.second))


_reader = lru_cache(maxsize=1)(_Reader)


def read_pages(wanted: bytes, known: frozenset[int], reading: Reading, pages: Sequence[Page]) -> Harvest:
    """`wanted` holds the names and pairs, packed, so that a worker can keep its reader from batch to batch.

    `known` are the names that need no more passages of their own.
    """
    harvest = Harvest()
    for page in pages:
        _reader(wanted, reading).read(page, known, harvest)
    return harvest
