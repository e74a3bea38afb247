"""The lists of pairs in the pages that hold the examples."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain
from zlib import crc32

from analysis.corpus.reader import Corpus
from analysis.lists.pages import best_pages, read_lists
from analysis.page.markup import links_in
from analysis.page.model import Page
from analysis.pairs.examples.neighbours import neighbour_readings
from analysis.pairs.examples.page import ExamplesPage, Reading
from analysis.pairs.examples.tables import table_readings
from analysis.pairs.examples.wrappers import line_readings
from analysis.ranking.records import Form, FoundList, PageLists, log_share
from analysis.records.given import Pair

_PAGES = 60  # few pages hold both names of an example, and those that hold several come first


def gather_pairs(corpus: Corpus, examples: Sequence[Pair]) -> list[PageLists[Pair]]:
    """The lists that hold any of the examples, from the pages that hold most of them."""
    counts = Counter(chain.from_iterable(corpus.candidates(*example) for example in examples))
    return list(read_lists(corpus, partial(_read_page, tuple(examples)), best_pages(corpus, counts, _PAGES)))


def _read_page(examples: tuple[Pair, ...], page: Page) -> PageLists[Pair]:
    seen = ExamplesPage(page, examples)
    readers = (table_readings, line_readings, neighbour_readings) if seen.examples else ()
    lists = [_as_list(seen, reading) for read in readers for reading in read(seen) if len(reading.pairs) > 1]
    links = dict(links_in("\n".join(page.layout.markup))) if lists else {}
    targets = {
        keys: tuple(page.target_of(links.get(name, "")) or key for key, name in zip(keys, names, strict=True))
        for found in lists
        for keys, names in found.names.items()
        if not links.keys().isdisjoint(names)
    }
    return PageLists(page.info, tuple(lists), targets)


def _as_list(page: ExamplesPage, reading: Reading) -> FoundList[Pair]:
    pairs, wrapper, swapped, group, titles = reading
    # Copies of a list are one witness, but the same pairs in another layout are another.
    signature = crc32("|".join((group.tags, group.heading, *wrapper, *chain(*pairs.values()))).encode())
    form = Form(log_alike=log_share(len(pairs) - page.unlike(pairs), len(pairs)))
    return FoundList(pairs, wrapper, signature, headers=titles, form=form, swapped=swapped)
