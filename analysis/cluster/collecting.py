"""The one pass over the pages: which of them to read, and which passages to keep."""

import marshal
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from analysis.cluster.passages import Passage, Reached, Reading
from analysis.cluster.reading import ProseReader, WindowReader, read_pages
from analysis.cluster.rows import Wanted
from analysis.corpus.findings import cached_findings
from analysis.corpus.reader import Corpus
from analysis.mentions.senses import Doubt, excused

# More passages than these no longer change what `auto` makes of a pair or a name.
_PASSAGES_A_PAIR = 20
_PASSAGES_A_NAME = 12
_SUBJECTS_A_PAIR = 3  # as many as the encoder reads
_CLOSE_ENOUGH = 0.1  # 18 words apart in one sentence
_FIRST_PAGES = 8  # of each pair, which may well give all its passages
# One search of the index costs about as much as reading this many pages.
_PAGES_A_SEARCH = 10
_PAGES_AT_ONCE = 4_000  # all their passages are in memory before the closest are chosen
_PLAIN_FORMAT = 2  # of `marshal`: later ones give equal values other bytes, by which of their parts are shared
_ALWAYS_SEARCHED = 500  # pairs, whose searches take too little time to matter


@dataclass(frozen=True, slots=True)
class Collected:
    of_pairs: list[list[Passage]]  # closest first
    of_names: list[list[Passage]]
    of_subjects: list[list[Passage]]  # for each pair, those in which one name is only the page's subject
    reached: list[Reached]

    def fallbacks(self) -> list[list[Passage]]:
        """For each pair that has no close passage, those about a page's subject."""
        return [
            [] if own and own[0].closeness >= _CLOSE_ENOUGH else distant
            for own, distant in zip(self.of_pairs, self.of_subjects, strict=True)
        ]


def collect_every_window(corpus: Corpus, wanted: Wanted, reading: Reading) -> Collected:
    """All the passages of each pair, and how near each came to having any."""
    found, packed = _nothing_yet(wanted), marshal.dumps((wanted.names, wanted.pairs, {}, []), _PLAIN_FORMAT)
    for page_ids in _rounds(corpus, wanted, has_enough=lambda _: False):
        _read(corpus, page_ids, found, WindowReader, packed, frozenset(), reading)
    return found


def collect_closest(corpus: Corpus, wanted: Wanted, reading: Reading) -> Collected:
    """The closest passages of each pair, and some of each name. Pages are read only while a pair lacks them."""
    columns = [
        [name for number in column for name in wanted.names[number]] for column in zip(*wanted.pairs, strict=True)
    ]
    # Beside the partner that the user gave it, a name is mostly meant even in a longer one, such as "Oder River".
    habits = excused(corpus, columns, reading.dictionary, [Doubt.LONGER_NAME])
    packed = marshal.dumps((wanted.names, wanted.pairs, habits, wanted.types), _PLAIN_FORMAT)
    found = _nothing_yet(wanted)

    def has_enough(pair: int) -> bool:
        passages = found.of_pairs[pair]
        return len(passages) >= _PASSAGES_A_PAIR and passages[-1].closeness >= _CLOSE_ENOUGH

    for page_ids in _rounds(corpus, wanted, has_enough):
        known = frozenset(name for name, passages in enumerate(found.of_names) if len(passages) == _PASSAGES_A_NAME)
        for start in range(0, len(page_ids), _PAGES_AT_ONCE):
            _read(corpus, page_ids[start : start + _PAGES_AT_ONCE], found, ProseReader, packed, known, reading)
            _keep_closest(found.of_pairs, _PASSAGES_A_PAIR)
            _keep_closest(found.of_names, _PASSAGES_A_NAME)
            _keep_closest(found.of_subjects, _SUBJECTS_A_PAIR)
    return found


def _nothing_yet(wanted: Wanted) -> Collected:
    reached = [Reached.NOTHING] * len(wanted.pairs)
    return Collected([[] for _ in wanted.pairs], [[] for _ in wanted.names], [[] for _ in wanted.pairs], reached)


def _read(
    corpus: Corpus,
    page_ids: list[int],
    found: Collected,
    kind: type[WindowReader],
    packed: bytes,
    known: frozenset[int],
    reading: Reading,
) -> None:
    """Add what the pages give. Those that were last read for the same job are not read again."""
    stamp = (kind.__name__, sorted(known), reading.stamp(), packed)
    harvests = cached_findings(
        corpus, partial(read_pages, kind, packed, known, reading), page_ids, "Reading contexts", stamp
    )
    for page_id, (*kinds, reached) in harvests:
        for kept, passages in zip((found.of_pairs, found.of_names, found.of_subjects), kinds, strict=True):
            for fields in passages:
                kept[fields[0]].append(Passage.from_json(page_id, fields))
        for pair, stage in reached.items():
            found.reached[int(pair)] = max(Reached(stage), found.reached[int(pair)])


def _keep_closest(kept: list[list[Passage]], limit: int) -> None:
    """Copies count once."""
    for passages in (passages for passages in kept if len(passages) > 1):
        distinct = {passage.copy: passage for passage in reversed(passages)}
        passages[:] = sorted(distinct.values(), key=lambda passage: (-passage.closeness, passage.copy))[:limit]


def _rounds(corpus: Corpus, wanted: Wanted, has_enough: Callable[[int], bool]) -> Iterator[list[int]]:
    """Pages to read: a sample of each pair's, then more and more for the pairs that still lack passages."""
    pairs = len(wanted.pairs)
    if pairs > _ALWAYS_SEARCHED and pairs * _PAGES_A_SEARCH > len(every_page := corpus.page_ids()):
        yield corpus.in_url_order(every_page)
        return

    @cache
    def place(page_id: int) -> tuple[bytes, str]:
        """A hash gives a fair sample of the sites, and the same one however the pages were stored."""
        page = corpus.info(page_id)
        return page.digest, page.url

    waiting = {}
    for pair, (left, right) in enumerate(wanted.pairs):
        pages = {page for a in wanted.names[left] for b in wanted.names[right] for page in corpus.candidates(a, b)}
        waiting[pair] = sorted(pages, key=place)
    read: set[int] = set()
    depth = _FIRST_PAGES
    while waiting:
        upcoming = {page for pages in waiting.values() for page in pages[:depth]} - read
        yield sorted(upcoming, key=lambda page_id: place(page_id)[1])
        read |= upcoming
        waiting = {pair: pages for pair, pages in waiting.items() if len(pages) > depth and not has_enough(pair)}
        depth *= 2
