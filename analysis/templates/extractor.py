"""An extractor turns each page of a template into rows: one for a detail page, or one for each item of a listing."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from analysis.corpus.passes import map_documents
from analysis.corpus.reader import Corpus
from analysis.page.model import Page
from analysis.templates.items import OWN_REACHES, scopes_of
from analysis.templates.learning import Alternative, read_all
from analysis.templates.nodes import Nodes
from analysis.templates.template import LOCAL, SAME_TEMPLATE, Template, narrowed, pages_of_site, pages_with_labels
from analysis.templates.wrappers import NodeWrapper

_AMPLE = 20  # filled columns, which show the template by themselves
_TOO_MANY = 4  # values on a detail page, where each example has one: it is a listing of such things


class Column(NamedTuple):
    name: str
    alternatives: tuple[Alternative, ...]
    reach: str = "page"
    is_single: bool = False  # no example has more than one value


class Value(NamedTuple):
    text: str
    block: int  # its line of the page's text
    wrapper: NodeWrapper


class Record(NamedTuple):
    """One thing's values. A column that has none is left out."""

    page_id: int
    url: str
    title: str
    cells: dict[str, list[Value]]


class Extractor(NamedTuple):
    site: str
    folder: str  # of local files; otherwise empty
    templates: tuple[Template, ...]  # one a layout
    columns: tuple[Column, ...]
    anchors: tuple[NodeWrapper, ...] = ()  # these find the items of a listing; a detail page has none

    def records(self, page: Page) -> list[Record]:
        """None, if the page is of another kind. The more columns it fills, the less of the template it needs."""
        nodes = Nodes(page)
        rows = self.rows(nodes)
        if not rows:
            return []
        if self.anchors:
            filled = max(map(len, rows))
        else:
            crowded = [c for c in self.columns if c.is_single and len(rows[0].get(c.name, ())) >= _TOO_MANY]
            filled = len(rows[0]) - 2 * len(crowded)
        doubt = max(0, 1 - (max(1, filled) - 1) / min(_AMPLE, len(self.columns)))
        needed = SAME_TEMPLATE * doubt**2
        marks = Template.of(nodes)
        if max(template.share_in(marks) for template in self.templates) < needed:
            return []
        return [Record(page.id, page.url, page.title, cells) for cells in rows]

    def rows(self, nodes: Nodes) -> list[dict[str, list[Value]]]:
        """What the wrappers find, whatever the page's template."""
        anchors = anchors_in(nodes, self.anchors) if self.anchors else [0]
        scopes = {reach: scopes_of(nodes, anchors, reach) for reach in {column.reach for column in self.columns}}
        rows: list[dict[str, list[Value]]] = [{} for _ in anchors]
        for column in self.columns:
            values: list[Value] = []
            for number, (row, scope) in enumerate(zip(rows, scopes[column.reach], strict=True)):
                if scope is not None or not number:
                    found = read_all(column.alternatives, nodes, scope)
                    new = [Value(text, nodes.blocks[node], wrapper) for text, (node, wrapper) in found.items()]
                    values = new or values if column.reach == "above" else new
                if values:
                    row[column.name] = values
        own = [column.name for column in self.columns if column.reach in OWN_REACHES or not self.anchors]
        return [row for row in rows if not row.keys().isdisjoint(own)]

    def pages(self, corpus: Corpus) -> set[int]:
        """The pages that may have its template, by the index alone. A site's local files may be in any folder."""
        site = pages_of_site(corpus, self.site, self.folder)
        elsewhere = pages_of_site(corpus, self.site, LOCAL) - site if self.folder else set()
        return narrowed(corpus, site, self.templates) | pages_with_labels(corpus, elsewhere, self.templates)


def anchors_in(nodes: Nodes, wrappers: Sequence[NodeWrapper]) -> list[int]:
    found = set()
    for wrapper in wrappers:
        title = dict(wrapper.facts).get("title")  # which an unmarked header has for its own text
        found |= {node for node, _ in wrapper.read(nodes) if nodes.keys[node] != title}
    return sorted(found)


def extract(corpus: Corpus, extractor: Extractor, page_ids: Iterable[int] | None = None) -> Iterator[Record]:
    """The records of the template's pages, or of the pages given, in the order of their addresses."""
    ordered = corpus.in_url_order(extractor.pages(corpus) if page_ids is None else page_ids)
    for records in map_documents(corpus, partial(_records, extractor), ordered, "Reading pages"):
        yield from records


def _records(extractor: Extractor, pages: list[Page]) -> list[Record]:
    return [record for page in pages for record in extractor.records(page)]
