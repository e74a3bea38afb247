"""One page to the windows of words where the two names of a pair stand close. Only those parts are tokenised."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.cluster.options import ClusterOptions
from analysis.corpus.records import Document
from analysis.text.fold import is_unspaced
from analysis.text.names import Mention, NameFinder
from analysis.text.words import Word, english_words, japanese_words

Spellings = tuple[tuple[str, ...], tuple[str, ...]]  # each side's folded name and aliases

# Generous lengths of a word, by which a window is found before any word is known.
_JAPANESE_WORD, _ENGLISH_WORD = 4, 10


class Meeting(NamedTuple):
    pair: int
    first: Mention
    second: Mention
    flipped: bool  # whether e2 comes first


class Window(NamedTuple):
    meeting: Meeting
    before: Sequence[Word]
    between: Sequence[Word]
    after: Sequence[Word]


class PairFinder:
    """Finds any number of pairs in one pass over a page."""

    def __init__(self, pairs: Sequence[Spellings]) -> None:
        self._partners: dict[str, dict[str, list[tuple[int, bool]]]] = defaultdict(lambda: defaultdict(list))
        for number, (left, right) in enumerate(pairs):
            for one in left:
                for other in right:
                    if one != other:
                        self._partners[one][other].append((number, False))
                        self._partners[other][one].append((number, True))
        self.names = NameFinder(self._partners)

    def meetings(self, mentions: Sequence[Mention], reach: int) -> Iterator[Meeting]:
        """Each mention with the next one of each partner, unless it is repeated before that."""
        for number, first in enumerate(mentions):
            partners, seen = self._partners[first.key], set()
            for later in range(number + 1, len(mentions)):
                second = mentions[later]
                if second.key == first.key or second.start - first.end > reach:
                    break
                if second.key in partners and second.key not in seen:
                    seen.add(second.key)
                    for pair, flipped in partners[second.key]:
                        yield Meeting(pair, first, second, flipped)


def word_length(document: Document) -> int:
    return _JAPANESE_WORD if is_unspaced(document.text) else _ENGLISH_WORD


def windows_of(document: Document, meetings: Sequence[Meeting], options: ClusterOptions) -> Iterator[Window]:
    """The meetings that lie within `between` words, each with its words."""
    text = document.text
    margin = len(text) if options.whole_page else (options.around + 1) * word_length(document)
    regions: list[tuple[int, int, list[Meeting]]] = []
    for meeting in meetings:
        start, end = max(0, meeting.first.start - margin), meeting.second.end + margin
        if regions and start <= regions[-1][1]:
            start, last_end, inside = regions.pop()
            end = max(end, last_end)
        else:
            inside = []
        inside.append(meeting)
        regions.append((start, end, inside))
    around = len(text) if options.whole_page else options.around
    for start, end, inside in regions:
        words = _words(text, start, end, options.dictionary)
        starts = [word.start for word in words]
        for meeting in inside:
            _, first, second, _ = meeting
            between = words[bisect_left(starts, first.end) : bisect_left(starts, second.start)]
            if options.whole_page or len(between) <= options.between:
                left, right = bisect_left(starts, first.start), bisect_right(starts, second.end - 1)
                yield Window(meeting, words[max(0, left - around) : left], between, words[right : right + around])


def _words(text: str, start: int, end: int, dictionary: str | None) -> list[Word]:
    region = text[start:end]
    words = japanese_words(region, dictionary) if is_unspaced(region) else english_words(region)
    return [Word(word.text, word.start + start, word.tag, word.known) for word in words]
