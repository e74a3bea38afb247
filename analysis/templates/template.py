"""Which pages share a template: those with the same marks, which are paths and short texts outside the site's menus."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from os.path import commonprefix
from typing import NamedTuple

from analysis.corpus.reader import Corpus
from analysis.templates.nodes import Nodes

LOCAL = "file:"
SAME_TEMPLATE = 0.75  # the share of a template's marks that one of its pages has, at least
_USUAL = 0.8  # the share of a template's pages that have one of its marks
_LEAST_ALIKE = 0.5
_LESS_ALIKE = 0.15  # than the most alike page; those further off may share only the site's frame
_FEWEST_RARE_LABELS = 3
_LABELS_ASKED = 30
_WORTH_FILTERING = 300  # pages; fewer are read sooner than the index is asked


class Template(NamedTuple):
    paths: frozenset[str]
    labels: frozenset[str]

    @classmethod
    def of(cls, nodes: Nodes) -> "Template":
        """One page's marks. Links are left out, as menus are the same on all of a site's templates."""
        plain = [path != "a" and not path.startswith("a/") for path in nodes.inline]
        labels = {*compress(nodes.keys, plain), *compress(nodes.opening, plain)}
        return cls(frozenset(compress(nodes.near, plain)), frozenset(labels - {""}))

    @classmethod
    def common_to(cls, pages: Sequence["Template"]) -> "Template":
        counts = (Counter(mark for page in pages for mark in page[kind]) for kind in (0, 1))
        return cls(*(frozenset(mark for mark in count if count[mark] >= _USUAL * len(pages)) for count in counts))

    def share_in(self, page: "Template") -> float:
        """How much of this template a page has, from 0 to 1."""
        held = len(self.paths & page.paths) + len(self.labels & page.labels)
        return held / max(1, len(self.paths) + len(self.labels))

    def similarity(self, other: "Template") -> float:
        """Of two pages, by their paths alone, as most of a page's texts are its own."""
        return 2 * len(self.paths & other.paths) / max(1, len(self.paths) + len(other.paths))


def template_around(page: Template, others: Iterable[Template]) -> Template:
    """What a page has in common with those that are like it."""
    return Template.common_to([page, *alike(page, others)])


def alike(page: Template, others: Iterable[Template]) -> list[Template]:
    rated = [(page.similarity(other), other) for other in others if other is not page]
    least = max(_LEAST_ALIKE, max((similarity for similarity, _ in rated), default=0) - _LESS_ALIKE)
    return [other for similarity, other in rated if similarity >= least]


def common_folder(urls: Iterable[str]) -> str:
    """The folder that holds these local files, which stands for their site. Empty for pages of the web."""
    prefix = commonprefix(list(urls))
    return prefix[: prefix.rfind("/") + 1] if prefix.startswith(LOCAL) else ""


def pages_of_site(corpus: Corpus, site: str, folder: str) -> set[int]:
    query = "SELECT id FROM pages WHERE problem = '' AND (site = ?1 OR (?2 != '' AND instr(url, ?2) = 1))"
    return corpus.select_ids(query, site, folder)


def pages_with_labels(corpus: Corpus, pages: set[int], templates: Sequence[Template]) -> set[int]:
    """Those of the pages that, by the index, have most of a template's labels."""
    kept = set()
    for template in templates if pages else ():
        holders = list(_holders(corpus, pages, template))
        counts = Counter(page for held in holders for page in held)
        kept |= {page for page in counts if counts[page] >= SAME_TEMPLATE * len(holders)}
    return kept


def _holders(corpus: Corpus, pages: set[int], template: Template) -> Iterator[set[int]]:
    """A label has lost its plural ending. To ask for any ending takes ten times as long."""
    labels = sorted(template.labels)
    return (corpus.holding_any(label, f"{label}s") & pages for label in labels[:: 1 + len(labels) // _LABELS_ASKED])


def narrowed(corpus: Corpus, pages: set[int], templates: Sequence[Template]) -> set[int]:
    """Without the pages that, by the index, have few of the labels that set a template apart on its site."""
    if len(pages) < _WORTH_FILTERING:
        return pages
    kept: set[int] = set()
    for template in templates:
        rare = [held for held in _holders(corpus, pages, template) if 0 < len(held) < len(pages) / 2]
        if len(rare) < _FEWEST_RARE_LABELS:
            return pages
        counts = Counter(page for held in rare for page in held)
        kept |= {page for page in counts if counts[page] >= len(rare) / 4}
    return kept


def spread(corpus: Corpus, pages: Iterable[int], count: int) -> list[int]:
    """Up to `count` pages, evenly spaced in the order of their addresses."""
    ordered = corpus.in_url_order(pages)
    return ordered if len(ordered) <= count else [ordered[number * len(ordered) // count] for number in range(count)]
