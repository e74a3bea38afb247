"""The one pass over the pages: which of them to read, and which passages to keep."""

import marshal
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from analysis.cluster.passages import Passage, Reached, Reading, read_pages
from analysis.cluster.rows import Wanted
from analysis.corpus.passes import map_documents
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


def collect(corpus: Corpus, wanted: Wanted, reading: Reading) -> Collected:
    """The passages of each pair and name, and how near each pair came to having any."""
    reached = [Reached.NOTHING] * len(wanted.pairs)
    found = Collected([[] for _ in wanted.pairs], [[] for _ in wanted.names], [[] for _ in wanted.pairs], reached)
    columns = [
        [name for number in column for name in wanted.names[number]] for column in zip(*wanted.pairs, strict=True)
    ]
    # Beside the partner that the user gave it, a name is mostly meant even in a longer one, such as "Oder River".
    habits = excused(corpus, columns, reading.dictionary, [Doubt.LONGER_NAME]) if reading.selective else {}
    packed = marshal.dumps((wanted.names, wanted.pairs, habits))

    def has_enough(pair: int) -> bool:
        passages = found.of_pairs[pair]
        return reading.selective and len(passages) >= _PASSAGES_A_PAIR and passages[-1].closeness >= _CLOSE_ENOUGH

    for page_ids in _rounds(corpus, wanted, has_enough):
        known = frozenset(name for name, passages in enumerate(found.of_names) if len(passages) == _PASSAGES_A_NAME)
        read = partial(read_pages, packed, known, reading)
        for harvest in map_documents(corpus, read, page_ids, "Reading contexts"):
            _keep(found.of_pairs, harvest.of_pairs, _PASSAGES_A_PAIR if reading.selective else None)
            _keep(found.of_names, harvest.of_names, _PASSAGES_A_NAME)
            _keep(found.of_subjects, harvest.of_subjects, _SUBJECTS_A_PAIR)
            for pair, stage in harvest.reached:
                found.reached[pair] = max(stage, found.reached[pair])
    return found


def _keep(kept: list[list[Passage]], passages: Iterable[Passage], limit: int | None) -> None:
    """Add the passages. Under a limit, copies count once and the closest stay."""
    changed = set()
    for passage in passages:
        kept[passage.owner].append(passage)
        changed.add(passage.owner)
    for owner in changed if limit else ():
        distinct = {passage.copy: passage for passage in reversed(kept[owner])}
        kept[owner] = sorted(distinct.values(), key=lambda passage: (-passage.closeness, passage.copy))[:limit]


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
