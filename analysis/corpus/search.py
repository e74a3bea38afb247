"""Finding the pages that hold some names."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from analysis.corpus.passes import map_documents
from analysis.corpus.reader import Corpus
from analysis.page.model import Page
from analysis.page.snippets import snippet_of
from analysis.records.errors import YukariError
from analysis.text.finder import NameFinder
from analysis.text.names import distinct_names


class Hit(NamedTuple):
    mentions: int  # of the name that the page mentions least
    title: str
    url: str
    snippet: str


def search(corpus: Corpus, names: Sequence[str]) -> list[Hit]:
    """The pages that hold every name, those that say most about them first."""
    names = distinct_names(names)
    if not names:
        raise YukariError("give a name to search for")
    found = map_documents(corpus, partial(_hits, names), sorted(corpus.candidates(*names)), "Searching")
    hits = [hit for batch in found for hit in batch]
    return sorted(hits, key=lambda hit: (-hit.mentions, hit.url))


def _hits(names: list[str], pages: list[Page]) -> list[Hit]:
    # One finder a name, so that a search for both 兵庫 and 兵庫県 does not hide the first inside the second.
    finders = [NameFinder([name]) for name in names]
    hits = []
    for page in pages:
        found = [finder.mentions(page.text, page.folded) for finder in finders]
        if all(found):
            first = found[0][0]
            snippet = snippet_of(page, [(first.start, first.end)]).snippet
            hits.append(Hit(min(map(len, found)), page.caption, page.url, snippet))
    return hits
