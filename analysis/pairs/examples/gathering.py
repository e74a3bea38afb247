"""The lists of pairs in the pages that hold the examples, in the form that the set expander ranks."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.expand.gathering import best_pages, read_pages, spellings_in
from analysis.expand.lists import trust_in_shapes
from analysis.expand.records import FoundList, PageLists
from analysis.expand.tidy import Tidier, key_of
from analysis.page.model import Page
from analysis.page.outline import Outline
from analysis.pairs.examples.neighbours import neighbour_readings
from analysis.pairs.examples.page import ExamplesPage, Reading
from analysis.pairs.examples.tables import table_readings
from analysis.pairs.examples.wrappers import line_readings
from analysis.records.results import Pair

# To the expander a pair is one name. No name holds a tab once it is tidied.
JOINT = "\t"
# As a fourth string of a wrapper, it says that the page has the right name first.
SWAPPED = "swapped"
_PAGES = 60


class _Task(NamedTuple):
    document: Page
    outline: Outline
    examples: list[Pair]  # those that the index found in this page


def key_of_pair(pair: Pair) -> str:
    return JOINT.join(map(key_of, pair))


def gather_pairs(corpus: Corpus, examples: Sequence[Pair]) -> list[PageLists]:
    """The lists that hold any of the examples, from the pages that hold most of them."""
    held = defaultdict(list)
    for example in examples:
        for page_id in corpus.candidates(*example):
            held[page_id].append(example)
    chosen = best_pages(corpus, {page_id: len(found) for page_id, found in held.items()}, _PAGES)
    tasks = (_Task(corpus.page(page_id), corpus.outline(page_id), held[page_id]) for page_id in chosen)
    return read_pages(corpus, partial(_read_sheets, examples=tuple(examples)), tasks)


@lru_cache(maxsize=1)
def _tidiers(examples: tuple[Pair, ...]) -> tuple[Tidier, Tidier]:
    lefts, rights = zip(*examples, strict=True)
    return Tidier(lefts), Tidier(rights)


def _read_sheets(tasks: list[_Task], examples: tuple[Pair, ...]) -> list[PageLists]:
    pages = []
    for document, outline, present in tasks:
        spellings = spellings_in(document, sorted({name for example in present for name in example}))
        page = ExamplesPage(outline, spellings, examples, _tidiers(examples))
        readings = [found for read in (table_readings, line_readings, neighbour_readings) for found in read(page)]
        lists = [_as_list(page, reading) for reading in readings if len(reading.pairs) > 1]
        links = outline.links() if lists else {}
        targets = {
            JOINT.join(keys): crc32(f"{links.get(left, keys[0])} {links.get(right, keys[1])}".encode())
            for reading in readings
            for keys, (left, right) in reading.pairs.items()
            if left in links or right in links
        }
        pages.append(PageLists(document.info, tuple(lists), targets=targets))
    return pages


def _as_list(page: ExamplesPage, reading: Reading) -> FoundList:
    pairs, wrapper, swapped, run, titles = reading
    names = {JOINT.join(keys): JOINT.join(spellings) for keys, spellings in pairs.items()}
    # Copies of a list are one witness, but the same pairs in another layout are another.
    signature = crc32("|".join((run.tags, run.heading, *wrapper, *names.values())).encode())
    trust = trust_in_shapes(page.unlike(pairs), len(pairs))
    return FoundList(
        names, wrapper + (SWAPPED,) * swapped, signature, trust, headers=frozenset(map(JOINT.join, titles))
    )
