"""An extractor from no examples: for the commonest template, with a column for each of its fields."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from analysis.corpus.reader import Corpus
from analysis.templates.extractor import Column, Extractor, anchors_in
from analysis.templates.fields import Field, fields_in
from analysis.templates.items import scopes_of
from analysis.templates.learning import Alternative
from analysis.templates.listings import anchor_for
from analysis.templates.nodes import Nodes
from analysis.templates.plausibility import Scopes
from analysis.templates.template import Template, alike, common_folder, spread
from analysis.templates.wrappers import NodeWrapper

MOST_COLUMNS = 40
_SAMPLE_PAGES = 40
_SAMPLE_ITEMS = 200
_FEWEST_ITEMS = 3  # on a page, for it to be a listing
_ANCHORS_TRIED = 6
_FIELDS_OF_A_THING = 3  # a page with this many labelled fields is about one thing, whatever lists it has
_ENOUGH_PAGES = 5
_MOSTLY = 0.5  # the share of a listing's own text that is in its items
_PAGE_COLUMNS = 8  # that a listing's rows take from their page


def discover(corpus: Corpus, page_ids: Iterable[int], unit: str = "auto") -> Extractor | None:
    """None, if the pages have no fields in common and no listing."""
    sample = {
        nodes: Template.of(nodes) for nodes in map(Nodes, map(corpus.page, spread(corpus, page_ids, _SAMPLE_PAGES)))
    }
    groups = [[marks, *alike(marks, sample.values())] for marks in sample.values()]
    if not groups:
        return None
    largest = max(groups, key=len)
    pages = [nodes for nodes, marks in sample.items() if any(marks is member for member in largest)]
    fields = fields_in([(nodes, None) for nodes in pages]) if len(pages) > 1 else []
    site, folder = pages[0].page.site, common_folder(nodes.page.url for nodes in pages)
    extractor = Extractor(site, folder, (Template.common_to(largest),), ())
    if unit != "page":
        anchor, reach, items, share = _best_listing(pages)
        own = _in_reading_order(fields_in(items[:: 1 + len(items) // _SAMPLE_ITEMS])[:MOST_COLUMNS])
        listed = {(pages.index(nodes), node) for nodes, scope in items for node in scope or ()}
        singles = [field for field in fields if field.is_single and field.variety > 0]
        outside = [f for f in singles if _is_the_pages(f) or 2 * len(f.nodes & listed) < len(f.nodes)]
        is_listing = share >= _MOSTLY and len(own) > 1 and sum(f.kind != "path" for f in outside) < _FIELDS_OF_A_THING
        if anchor and own and (unit == "item" or not fields or is_listing):
            of_page = [
                field._replace(name="page") if field.name == "name" else field for field in outside[:_PAGE_COLUMNS]
            ]
            found = [*((field, reach) for field in own), *((field, "page") for field in of_page)]
            return extractor._replace(anchors=(anchor,), columns=_columns(found))
    columns = _columns([(field, "page") for field in fields])
    return extractor._replace(columns=columns) if columns and unit != "item" else None


def _is_the_pages(field: Field) -> bool:
    """Whether it follows its label once a page. Among a few pages, an item's value may do the same by chance."""
    pages = sum(map(bool, field.answers))
    return field.is_labelled or (field.kind != "path" and pages >= max(_ENOUGH_PAGES, 0.7 * len(field.answers)))


def _best_listing(pages: Sequence[Nodes]) -> tuple[NodeWrapper | None, str, Scopes, float]:
    """The anchor whose items hold the most of the pages' own text; their reach; the items; and that share."""
    seen = Counter(text for nodes in pages for text in set(nodes.texts))
    is_own = {nodes: [seen[text] <= max(1, len(pages) / 2) for text in nodes.texts] for nodes in pages}
    places: dict[tuple[object, ...], list[tuple[Nodes, int]]] = defaultdict(list)
    for nodes in pages:
        for node, role in enumerate(nodes.role):
            if role == "content" and is_own[nodes][node] and nodes.position[node] == nodes.line[node] == 1:
                places[nodes.path[node], nodes.element[node], nodes.title[node] or nodes.column[node]].append(
                    (nodes, node)
                )
    distinct = {place: len({nodes.texts[node] for nodes, node in found}) for place, found in places.items()}
    best: tuple[NodeWrapper | None, str, Scopes]
    best, most = (None, "item", []), 0.0
    for place in sorted(distinct, key=lambda place: -distinct[place])[:_ANCHORS_TRIED]:
        anchor = anchor_for(places[place])
        anchors = {nodes: found for nodes in pages if len(found := anchors_in(nodes, [anchor])) >= _FEWEST_ITEMS}
        for reach in ("item", "following"):
            items = [(nodes, scope) for nodes in anchors for scope in scopes_of(nodes, anchors[nodes], reach)]
            held = sum(is_own[nodes][node] for nodes, scope in items for node in scope or ())
            if held > 1.1 * most:  # a later anchor, or a wider reach, must be clearly better
                best, most = (anchor, reach, items), held
            if held > 1.5 * len(items):
                break
    return best[0], best[1], best[2], most / max(1, sum(map(sum, is_own.values())))


def _in_reading_order(fields: list[Field]) -> list[Field]:
    """A listing's own order says what its maker thought useful."""

    def place(field: Field) -> tuple[bool, int]:
        before = 0
        for other in fields:
            pairs = [
                ours[0][0] - theirs[0][0]
                for ours, theirs in zip(field.answers, other.answers, strict=True)
                if ours and theirs
            ]
            before += 2 * sum(difference > 0 for difference in pairs) > len(pairs)
        return 2 * sum(map(bool, field.answers)) < len(field.answers), before

    ordered = sorted(fields, key=place)
    return [f._replace(name="name") if f is ordered[0] and not f.is_labelled else f for f in ordered]


def _columns(fields: Sequence[tuple[Field, str]]) -> tuple[Column, ...]:
    columns: dict[str, Column] = {}
    for field, reach in fields[:MOST_COLUMNS]:
        name = unused_name(field.name, columns)
        columns[name] = Column(
            name,
            (Alternative(field.wrapper), *(Alternative(w, adds=True) for w in field.additions)),
            reach,
            field.is_single,
        )
    return tuple(columns.values())


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, or else `name 2`, and so on."""
    used = set(taken)
    return next(free for number in count(1) if (free := f"{name} {number}" if number > 1 else name) not in used)
