"""One page to the passages where the two names of a pair stand close. Nothing is tokenised yet."""

import marshal
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from analysis.cluster.distant import Labelled, Surroundings
from analysis.cluster.passages import Harvest, Passage, Reached, Reading
from analysis.mentions.aliases.countries import USUAL_KEYS, demonyms_in
from analysis.mentions.entities.records import PLACE
from analysis.mentions.linking import link_between
from analysis.mentions.meetings import Meeting, Span, meetings_in
from analysis.mentions.noise import copy_key
from analysis.mentions.short_forms import SurnameFinder
from analysis.page.model import Page
from analysis.text.finder import Mention, NameFinder
from analysis.text.names import key_of
from analysis.text.sentences import SENTENCE_END, sentence_ends_between, sentence_start
from analysis.text.words import language_of

Met = tuple[Meeting, bool]  # and whether e2 comes first

# Characters a word, generously, to cut a passage out before its words are known.
_LONG_WORD = {"ja": 4, "en": 10}
# One page should not supply most of a pair's passages, nor take long where its closest meetings are all in lists.
_PASSAGES_A_PAGE, _TRIES_A_PAGE = 8, 40
# A page says what a name is at its first mentions, and right beside them.
_MENTIONS_A_PAGE, _WORDS_BESIDE_A_NAME = 5, 5
_LABEL_CLOSENESS = 0.5  # as if a table's label were the two words between the names
_SUBJECT_CLOSENESS = 0.02  # about that of the furthest names in one passage, two sentences apart


class WindowReader:
    """The published way: every window around the two names. It reads any number of pairs in one pass over a page."""

    def __init__(self, wanted: bytes, reading: Reading) -> None:
        names, self._pairs, excused, self._types = marshal.loads(wanted)
        self._reading = reading
        self._keys = [sorted(set(map(key_of, spellings))) for spellings in names]
        # By the keys of an earlier and a later name: the pairs that they make, and whether e2 is the earlier.
        self._partners: dict[str, dict[str, list[tuple[int, bool]]]] = defaultdict(lambda: defaultdict(list))
        for pair, (left, right) in enumerate(self._pairs):
            for one, other in ((a, b) for a in self._keys[left] for b in self._keys[right] if a != b):
                self._partners[one][other].append((pair, False))
                self._partners[other][one].append((pair, True))
        self._finder = self._finder_of([spelling for name in names for spelling in name], excused)

    def _finder_of(self, spellings: list[str], excused: Mapping[str, list[str]]) -> NameFinder | SurnameFinder:
        return NameFinder(spellings, self._reading.dictionary)

    def read(self, page: Page, known: frozenset[int]) -> Harvest:
        harvest, whole_page = Harvest([], [], [], {}), self._reading.whole_page
        for pair, meetings in self._meetings(page, self._finder.mentions(page.text, page.folded)).items():
            for meeting, flipped in islice(self._in_reach(pair, meetings, harvest), 1 if whole_page else None):
                start, end = (0, len(page.text)) if whole_page else _window(meeting, self._reading.around + 1)
                harvest.of_pairs.append(self._placed(_passage(pair, meeting, start, end), meeting, flipped))
        return harvest

    def _meetings(self, page: Page, mentions: list[Mention]) -> dict[int, list[Met]]:
        """For each pair whose names are both on the page, their meetings, the closest first."""
        partners, keys = self._partners, {mention.key for mention in mentions}
        pairs = {pair for key in keys for other in partners[key].keys() & keys for pair, _ in partners[key][other]}
        meetings: dict[int, list[Met]] = {pair: [] for pair in sorted(pairs)}
        reach = len(page.text) if self._reading.whole_page else (self._reading.between + 1) * max(_LONG_WORD.values())
        found = meetings_in(page, mentions, lambda key, other: partners[key].get(other), reach) if pairs else ()
        for made, meeting in found:
            for pair, flipped in made:
                meetings[pair].append((meeting, flipped))
        return {pair: sorted(own, key=lambda met: met[0].gap()) for pair, own in meetings.items()}

    def _in_reach(self, pair: int, meetings: Iterable[Met], harvest: Harvest) -> Iterator[Met]:
        """Those that may be close enough, in the language that was asked for."""
        reading = self._reading
        harvest.reach(pair, Reached.SAME_PAGE)
        for meeting, flipped in meetings:
            if meeting.gap() > (reading.between + 1) * _LONG_WORD[meeting.language] and not reading.whole_page:
                continue
            if reading.lang in (None, meeting.language):
                yield meeting, flipped
            else:
                harvest.reach(pair, Reached.OTHER_LANGUAGE)

    def _placed(self, passage: Passage, meeting: Meeting, flipped: bool) -> Passage:
        return passage._replace(closeness=meeting.closeness(self._reading.half_at_words), flipped=flipped)


class ProseReader(WindowReader):
    """It follows surnames, skips lists, stays inside sentences, and also reads tables and beside each name."""

    def _finder_of(self, spellings: list[str], excused: Mapping[str, list[str]]) -> SurnameFinder:
        return SurnameFinder(spellings, self._reading.dictionary, excused)

    def read(self, page: Page, known: frozenset[int]) -> Harvest:
        harvest, mentions = Harvest([], [], [], {}), self._finder.mentions(page.text, page.folded)
        mentions = sorted([*mentions, *self._demonyms(page, mentions)], key=lambda mention: mention.start)
        meetings, apart = self._meetings(page, mentions), []
        for pair, own in meetings.items():
            passages = list(islice(self._pair_passages(pair, own, mentions, harvest), _PASSAGES_A_PAGE))
            harvest.of_pairs.extend(passages)
            if all(sentence_ends_between(p.text, p.first[1], p.second[0]) for p in passages):
                apart.append(pair)
        if apart:
            self._read_distant(page, mentions, apart, harvest)
        if names := {name for pair in meetings for name in self._pairs[pair]} - known:
            harvest.of_names.extend(self._name_passages(page, mentions, sorted(names)))
        return harvest

    @cached_property
    def _places(self) -> dict[str, str]:
        """For each spelling's key of a recognised place, the key that its demonym leads to."""
        typed = (
            both for pair, types in zip(self._pairs, self._types, strict=True) for both in zip(pair, types, strict=True)
        )
        return {key: USUAL_KEYS.get(key) or key for name, kind in typed if kind == PLACE for key in self._keys[name]}

    def _demonyms(self, page: Page, mentions: list[Mention]) -> Iterator[Mention]:
        """Recognition took "Canadian" for Canada where the page names it, so found pairs are read likewise."""
        places = {self._places[key]: key for key, _, _ in mentions if key in self._places and key.isascii()}
        for place, (start, end) in demonyms_in(page.text, places):
            before = bisect_left(mentions, end, key=lambda mention: mention.start)
            if not before or mentions[before - 1].end <= start:
                yield Mention(places[place], start, end)

    def _is_found_link(self, pair: int, passage: Passage) -> bool:
        """An address such as "Bethesda, Maryland" may look like a list. The names' types tell the two apart."""
        types = self._types[pair][::-1] if passage.flipped else self._types[pair]
        return (
            all(types) and link_between(passage.text, passage.first, passage.second, passage.others, types).strength > 0
        )

    def _pair_passages(self, pair: int, own: list[Met], mentions: list[Mention], harvest: Harvest) -> Iterator[Passage]:
        for meeting, flipped in self._in_reach(pair, own[:_TRIES_A_PAGE], harvest):
            passage = self._placed(_in_sentences(pair, meeting, mentions, self._reading.around + 1), meeting, flipped)
            if meeting.is_listed() and not self._is_found_link(pair, passage):
                harvest.reach(pair, Reached.LISTED)
            else:
                yield passage

    def _read_distant(self, page: Page, mentions: list[Mention], pairs: list[int], harvest: Harvest) -> None:
        """For each pair that shares no sentence, one passage from a table, or else one about the page's subject."""
        surroundings, spans = Surroundings(page), defaultdict(list)
        for key, start, end in mentions:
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
        one, other = (_in_sentences(pair, Meeting.of(page, span, span), mentions, words) for span in (first, second))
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
                    yield _in_sentences(name, alone, mentions, min(self._reading.around, _WORDS_BESIDE_A_NAME))


def _window(meeting: Meeting, words: int) -> Span:
    """From one name to the other, and so many words on each side."""
    margin = words * _LONG_WORD[meeting.language]
    return max(0, meeting.first[0] - margin), meeting.second[1] + margin


def _passage(owner: int, meeting: Meeting, start: int, end: int) -> Passage:
    page, (a, b), (c, d), language = meeting
    spans = (a - start, b - start), (c - start, d - start)
    return Passage(owner, page.id, 0, 1.0, page.text[start:end], start, language, *spans)


def _in_sentences(owner: int, meeting: Meeting, mentions: list[Mention], words: int) -> Passage:
    """The part of the window that lies in the names' sentences."""
    (page, first, second, _), (start, end), asks = meeting, _window(meeting, words), False
    start = sentence_start(page.text, first[0], start) or start
    if stop := SENTENCE_END.search(page.text, second[1], end):
        end, asks = stop.start(), stop[0][0] in "?？"
    low, high = (bisect_left(mentions, edge, key=lambda mention: mention.start) for edge in (start, end))
    others = tuple((a - start, b - start) for _, a, b in mentions[low:high] if (a, b) not in (first, second))
    return _passage(owner, meeting, start, end)._replace(copy=meeting.copy_key(), others=others, asks=asks)


def _from_labels(pair: int, page: Page, found: Labelled) -> Passage:
    """Such as "State: Ohio, Capital: Columbus"."""
    text, spans = "", []
    for label, span in zip(found.labels, (found.first, found.second), strict=True):
        text += (", " if text else "") + (f"{label}: " if label else "")
        spans.append((len(text), len(text) + span[1] - span[0]))
        text += page.text[slice(*span)]
    about = (pair, page.id, copy_key(text, 0, len(text)), _LABEL_CLOSENESS, text, found.first[0], language_of(text))
    return Passage(*about, spans[0], spans[1], pieced=(found.first, found.second))


@lru_cache(maxsize=1)
def _reader(kind: Callable[[bytes, Reading], WindowReader], wanted: bytes, reading: Reading) -> WindowReader:
    return kind(wanted, reading)


def read_pages(
    kind: Callable[[bytes, Reading], WindowReader],
    wanted: bytes,
    known: frozenset[int],
    reading: Reading,
    pages: Sequence[Page],
) -> list[Harvest]:
    """`wanted` holds the names and pairs, packed, so that a worker can keep its reader from batch to batch.

    `known` are the names that need no more passages of their own.
    """
    reader = _reader(kind, wanted, reading)
    return [reader.read(page, known) for page in pages]
