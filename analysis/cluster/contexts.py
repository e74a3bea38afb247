"""The one pass over the pages: each window becomes a row of counts."""

import marshal
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from analysis.cluster.options import ClusterOptions
from analysis.cluster.windows import PairFinder, Spellings, windows_of, word_length
from analysis.corpus.reader import Corpus
from analysis.corpus.records import Document
from analysis.terminal import progress
from analysis.text.terms import is_noun, with_affixes
from analysis.workers import batches

_BATCH_CHARACTERS = 500_000


class Context(NamedTuple):
    pair: int
    page: int
    spans: tuple[tuple[int, int], ...]
    terms: dict[str, int]


@dataclass(frozen=True, slots=True)
class Contexts:
    places: np.ndarray  # a row a context: the pair, the page, and the start and end of each name
    counts: sparse.csr_array
    terms: list[str]


def gather(corpus: Corpus, pairs: Sequence[Spellings], options: ClusterOptions) -> Contexts:
    page_ids = corpus.in_url_order(_pages_to_read(corpus, pairs))
    packed = marshal.dumps(list(pairs))
    documents = batches(map(corpus.document, page_ids), lambda document: len(document.text), _BATCH_CHARACTERS)
    places, columns, values, ends = array("q"), array("i"), array("f"), array("i", [0])
    terms: dict[str, int] = {}
    with progress("Reading contexts", len(page_ids)) as advance:
        for pages, contexts in corpus.map(_read_batch, ((packed, options, batch) for batch in documents)):
            for context in contexts:
                places.extend((context.pair, context.page, *context.spans[0], *context.spans[1]))
                columns.extend(terms.setdefault(term, len(terms)) for term in context.terms)
                values.extend(context.terms.values())
                ends.append(len(columns))
            advance(pages)
    counts = sparse.csr_array((values, columns, ends), shape=(len(ends) - 1, len(terms)))
    return Contexts(np.array(places).reshape(-1, 6), counts, list(terms))


def _pages_to_read(corpus: Corpus, pairs: Sequence[Spellings]) -> set[int]:
    every_page = corpus.page_ids()
    if len(pairs) > len(every_page) / 4:
        return every_page
    return {page for left, right in pairs for a in left for b in right for page in corpus.candidates(a, b)}


@lru_cache(maxsize=1)
def _finder(packed: bytes) -> PairFinder:
    return PairFinder(marshal.loads(packed))


def _read_batch(task: tuple[bytes, ClusterOptions, list[Document]]) -> tuple[int, list[Context]]:
    packed, options, documents = task
    return len(documents), [context for document in documents for context in _read(document, _finder(packed), options)]


def _read(document: Document, finder: PairFinder, options: ClusterOptions) -> Iterator[Context]:
    mentions = finder.names.mentions(document.text, document.folded)
    reach = len(document.text) if options.whole_page else (options.between + 1) * word_length(document)
    meetings = list(finder.meetings(mentions, reach))
    if options.whole_page:
        meetings = list({meeting.pair: meeting for meeting in meetings}.values())
    for meeting, *parts in windows_of(document, meetings, options):
        terms = Counter(word.text.lower() for part in parts for word in with_affixes(part) if is_noun(word))
        yield Context(meeting.pair, document.page.id, (meeting.first[1:], meeting.second[1:]), terms)
