"""The Python API: `analysis.api`, and crawling. See docs/api.md."""

from collections.abc import Iterable
from typing import Any

from analysis.api import Clustering, Collection, Expansion, Pairing, YukariError, open_corpus
from analysis.corpus.reader import Folder
from analysis.inputs.given import Pairs, pairs_given
from analysis.inputs.options import ReadOptions
from analysis.options import share_options
from crawler import launch
from crawler.options import CrawlOptions
from crawler.summary import CrawlSummary

__all__ = ["Clustering", "Collection", "CrawlSummary", "Expansion", "Pairing", "YukariError", "crawl", "open_corpus"]


def crawl(
    corpus: Collection | Folder | None = None,
    *,
    seeds: str | Iterable[str] = (),
    queries: str | Iterable[str] = (),
    pairs: Pairs = (),
    urls: str | Iterable[str] = (),
    site: str | Iterable[str] = (),
    **options: Any,
) -> CrawlSummary:
    """Fetch what is missing or stale: one search for the `seeds` together, one for each query or pair, and the `urls`.

    With `site`, it follows links under that address instead, and the `seeds` say which pages are of most use.
    Keyword options are the spiders' arguments. It may be called again, and where an event loop is running.
    """
    crawling, reading = share_options(options, CrawlOptions, ReadOptions)
    folder = open_corpus(corpus).folders[0]
    names = _listed(seeds)
    if sites := _listed(site):
        if _listed(queries) or _listed(urls) or pairs_given(pairs, reading):
            raise YukariError("a site is crawled by itself; give queries, pairs and urls to another call")
        return launch.crawl_sites(crawling, folder, sites, names)
    return launch.crawl(
        crawling,
        folder,
        seeds=[names] if names else [],
        queries=_listed(queries),
        pairs=[(row.e1, row.e2) for row in pairs_given(pairs, reading)],
        urls=_listed(urls),
    )


def _listed(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)
