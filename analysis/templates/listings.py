"""Learning a listing: an anchor that finds every item like the examples, and each column's wrappers within an item."""

from collections.abc import Iterator, Mapping, Sequence

from analysis.templates.extractor import Column, Extractor, Value, anchors_in
from analysis.templates.items import OWN_REACHES, REACHES, scopes_of
from analysis.templates.learning import learn_column, read_all
from analysis.templates.locating import ExampleRow, Located
from analysis.templates.nodes import Nodes
from analysis.templates.proposing import Example, has_own_label
from analysis.templates.spots import Spot
from analysis.templates.wrappers import NodeWrapper, letters_of

_SAMPLE_PAGES = 4
_SAMPLE_ITEMS = 60
_ANCHORS_TRIED = 3  # for each column


def learn_listing(blank: Extractor, examples: Sequence[Located], sample: Sequence[Nodes]) -> Extractor | None:
    """The reading as a listing that gives the most of the examples' cells, if it gives other rows like them too."""
    best, most = None, (len(examples) / 2, 0)
    pages = list(dict.fromkeys(example.spotter.nodes for example in examples))
    for key, anchor in _anchors(examples, [column.name for column in blank.columns], sample):
        items = _Items(anchor, [*pages, *sample[:_SAMPLE_PAGES]], key, examples)
        # With a page for each example, values that lie outside its item make it a detail page that has a list.
        if not items.are_several(pages) or (len(pages) == len(examples) and not items.hold_the_examples()):
            continue
        extractor = blank._replace(anchors=(anchor,), columns=tuple(items.column(c.name) for c in blank.columns))
        tables = {nodes: extractor.rows(nodes) for nodes in pages}
        given = sum(max(agreement(row, e.row) for row in tables[e.spotter.nodes] or [{}]) for e in examples)
        own = [column.name for column in extractor.columns if column.reach in OWN_REACHES and column.alternatives]
        rows = sum(sum(name in row for name in own) >= min(2, len(own)) for table in tables.values() for row in table)
        is_listing = len(pages) < len(examples) or len(own) > len(blank.columns) / 2
        if is_listing and rows > len(pages) and (given, rows) > most:
            best, most = extractor, (given, rows)
        if most[0] == len(examples):
            break
    return best


def agreement(found: Mapping[str, Sequence[Value]], row: ExampleRow) -> float:
    """The share of an example's cells that a found row has."""
    cells = {name: set(map(letters_of, values)) for name, values in row.items() if values}
    return sum(any(letters_of(v.text) in cells[name] for v in found.get(name, ())) for name in cells) / len(cells)


def _anchors(
    examples: Sequence[Located], names: Sequence[str], sample: Sequence[Nodes]
) -> Iterator[tuple[str, NodeWrapper]]:
    """For each column that tells the examples apart, the wrappers that give it in all of them. The best come first."""
    for name in names:
        cells = [example.row.get(name, ()) for example in examples]
        if any(len(values) != 1 for values in cells) or len({values[0] for values in cells}) < len(cells):
            continue
        places: dict[tuple[object, ...], dict[int, tuple[Nodes, Spot]]] = {}
        for number, (example, (value,)) in enumerate(zip(examples, cells, strict=True)):
            nodes = example.spotter.nodes
            for spot in sorted(example.spotter.spots(value), key=lambda spot: not spot.is_whole):
                column = nodes.title[spot.node] if nodes.has_header(spot.node) else nodes.column[spot.node]
                place = (nodes.tags[spot.node], column, nodes.role[spot.node])
                places.setdefault(place, {}).setdefault(number, (nodes, spot))
        shared = [list(found.values()) for found in places.values() if len(found) == len(examples)]
        shared.sort(
            key=lambda spots: (spots[0][0].role[spots[0][1].node] != "content", -sum(s.is_whole for _, s in spots))
        )
        yield from (
            (name, anchor_for([(nodes, s.node) for nodes, s in spots], sample)) for spots in shared[:_ANCHORS_TRIED]
        )


def anchor_for(examples: Sequence[tuple[Nodes, int]], sample: Sequence[Nodes] = ()) -> NodeWrapper:
    """All that these nodes have in common, but for what tells one item from the next."""
    nodes, node = examples[0]

    def is_shared(name: str) -> bool:
        return len({nodes.fact(name, node) for nodes, node in examples}) == 1

    names = [next(filter(is_shared, ("path", "near", "tags"))), "role"]
    if nodes.column[node]:
        # An unmarked first row is a header if another page has it too.
        others = {*sample, *(page for page, _ in examples)} - {nodes}
        is_header = nodes.has_header(node) or any(page.having((nodes.fact("title", node),)) for page in others)
        names.append("title" if is_shared("title") and nodes.title[node] and is_header else "column")
    if is_shared("before") and all(has_own_label(*example) for example in examples):
        names.append("before")
    names += filter(is_shared, ("position", "line"))
    # The first text of a cell or an item is its name, whether or not it is a link or in bold.
    leads = "position" in names and nodes.position[node] == 1 and nodes.chains[node].tag not in ("div", "p", "body")
    if is_shared("inline") and not (leads and "." not in nodes.inline[node]):
        names.append("inline")
    return NodeWrapper(tuple(nodes.fact(name, node) for name in names))


class _Items:
    """The items that one anchor finds on some pages, and which of them the examples are."""

    def __init__(self, anchor: NodeWrapper, pages: Sequence[Nodes], key: str, examples: Sequence[Located]) -> None:
        self.anchors = {nodes: anchors_in(nodes, [anchor]) for nodes in pages}
        self.scopes = {r: {nodes: scopes_of(nodes, self.anchors[nodes], r) for nodes in pages} for r in REACHES}
        self.taught = [(example, item) for example in examples if (item := self._item_of(example, key)) is not None]

    def are_several(self, pages: Sequence[Nodes]) -> bool:
        return sum(len(self.anchors[nodes]) for nodes in pages) > len(pages)

    def hold_the_examples(self) -> bool:
        cells = sum(bool(values) for example, _ in self.taught for values in example.row.values())
        return 2 * sum(self._held(example, item) for example, item in self.taught) > cells

    def column(self, name: str) -> Column:
        """With the narrowest reach that gives the most of the examples' values."""
        best, most = Column(name, (), "item"), 0
        wanted = sum(bool(example.row.get(name)) for example, _ in self.taught)
        for reach in REACHES:
            if most == wanted:
                break
            examples = [
                self._example(example, item, name, reach) for example, item in self.taught if name in example.row
            ]
            others = [(nodes, s) for nodes, scopes in self.scopes[reach].items() for s in dict.fromkeys(scopes)]
            alternatives = learn_column(
                name, examples, others[:: 1 + len(others) // _SAMPLE_ITEMS], nearest=reach == "above"
            )
            found = [set(map(letters_of, read_all(alternatives, e.spotter.nodes, e.scope))) for e in examples]
            right = sum(not got.isdisjoint(map(letters_of, e.values)) for got, e in zip(found, examples, strict=True))
            if right > most:
                best, most = Column(name, alternatives, reach), right
        return best

    def _example(self, example: Located, item: int, name: str, reach: str) -> Example:
        nodes = example.spotter.nodes
        scope = range(self.anchors[nodes][item]) if reach == "above" else self.scopes[reach][nodes][item]
        return Example(example.spotter, scope, example.row.get(name, ()))

    def _item_of(self, example: Located, key: str) -> int | None:
        """Of the items that have the example's key, the one with the most of its other values."""
        spotter, nodes = example.spotter, example.spotter.nodes

        def fit(item: int) -> tuple[int, bool]:
            is_exact = letters_of(nodes.texts[self.anchors[nodes][item]]) == letters_of(example.row[key][0])
            return self._held(example, item), is_exact

        keyed = {spot.node for spot in spotter.spots(example.row[key][0])}
        return max((item for item, node in enumerate(self.anchors[nodes]) if node in keyed), key=fit, default=None)

    def _held(self, example: Located, item: int) -> int:
        """How many of the example's cells lie within an item."""
        spotter = example.spotter
        near = sorted({node for reach in OWN_REACHES for node in self.scopes[reach][spotter.nodes][item] or ()})
        return sum(bool(spotter.spots(values[0], (), near)) for values in example.row.values() if values)
