"""An extractor from rows of one or two names. So little text is on many pages, and suits many wrappers by chance."""

import re
from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix

from analysis.corpus.reader import Corpus
from analysis.page.elements import HEADINGS
from analysis.templates.extractor import Column, Extractor
from analysis.templates.learning import Alternative
from analysis.templates.listings import anchor_for
from analysis.templates.locating import Located
from analysis.templates.nodes import Fact, Nodes
from analysis.templates.spots import Spotter
from analysis.templates.teaching import learn_extractor
from analysis.templates.template import Template
from analysis.templates.wrappers import NodeWrapper, letters_of

Position = tuple[tuple[Fact, ...], bool]  # a node's facts, and whether the value is all of it

_FACTS = ("near", "inline", "title")
_FEW = 6  # matches on a page, for a wrapper that should give one value
_PAGES_TRIED = 5  # for one example


def aligned_extractor(corpus: Corpus, examples: Sequence[Located]) -> tuple[Extractor | None, list[Located]]:
    """The extractor, and the examples on the pages where they stand in one position."""
    aligned = _aligned(corpus, examples)
    are_subjects = all(example.is_subject for example in aligned)
    aligned = [example._replace(is_subject=are_subjects) for example in aligned]
    if not are_subjects and not all(_shared_positions(aligned, name) for name in aligned[0].row):
        return None, aligned
    # A page's subject also ends its breadcrumbs, which are no listing of such subjects.
    has_own_page = len({example.spotter.nodes.page.id for example in aligned}) == len(aligned) > 1
    extractor = learn_extractor(corpus, aligned, "page" if are_subjects and has_own_page else "auto")
    if extractor and len(extractor.columns) == 1 and not are_subjects:
        extractor = _of_names(extractor, aligned)
    if extractor and not extractor.anchors:
        extractor = extractor._replace(columns=tuple(_from_heading(column, aligned) for column in extractor.columns))
        if not are_subjects and not all(_is_a_field(column, aligned) for column in extractor.columns):
            return None, aligned
    return extractor, aligned


def _is_a_field(column: Column, examples: Sequence[Located]) -> bool:
    """Not if it takes several wrappers, or a count among many like nodes, as three words of running text do."""
    for example in examples:
        found = (
            column.alternatives[0].wrapper._replace(nth=0).read(example.spotter.nodes) if column.alternatives else []
        )
        if len(found) > _FEW or letters_of(example.row[column.name][0]) not in (letters_of(text) for _, text in found):
            return False
    return True


def _of_names(extractor: Extractor, examples: Sequence[Located]) -> Extractor:
    """In a listing of one column, an item's value is its anchor. A titled column of a table is always a listing."""
    (column,) = extractor.columns
    titled = [facts for facts, whole in _shared_positions(examples, column.name) if whole and facts[-1][1]]
    if titled and all(len(example.spotter.nodes.having(titled[0])) > 1 for example in examples):
        found = [(example.spotter.nodes, _positions(example, column.name)[titled[0], True]) for example in examples]
        anchor = value = anchor_for(found)
    elif extractor.anchors and column.alternatives:
        anchor, value = extractor.anchors[0], column.alternatives[0].wrapper
    else:
        return extractor
    nodes = examples[0].spotter.nodes
    node = min(nodes.having(anchor.facts))
    facts = (*anchor.facts, *value.facts)
    if "." in nodes.element[node] and len(nodes.having(facts)) > 1:
        # Its own class says what the value is, whichever box it is in and whatever stands before it.
        facts = (nodes.fact("near", node), *anchor.facts[1:])
    alternative = Alternative(value._replace(facts=tuple(dict.fromkeys(facts)), nth=0))
    return extractor._replace(anchors=(alternative.wrapper,), columns=(Column(column.name, (alternative,), "item"),))


def _positions(example: Located, column: str) -> dict[Position, int]:
    """Each with a node there."""
    nodes = example.spotter.nodes
    spots = example.spotter.spots(example.row[column][0])
    return {(tuple(nodes.fact(name, s.node) for name in _FACTS), s.is_whole): s.node for s in spots}


def _shared_positions(examples: Sequence[Located], column: str) -> list[Position]:
    return sorted(set.intersection(*(set(_positions(example, column)) for example in examples)))


def _aligned(corpus: Corpus, examples: Sequence[Located]) -> list[Located]:
    """Moved to other pages of their site, if need be, so that their first values stand in one position."""
    column = next(iter(examples[0].row))
    if any(is_whole for _, is_whole in _shared_positions(examples, column)):
        return list(examples)
    holders: dict[Position, dict[int, Located]] = defaultdict(dict)
    for example in examples:
        own = example.spotter.nodes.page
        ids = corpus.in_url_order(corpus.candidates(*(values[0] for values in example.row.values())) - {own.id})
        pages = [page_id for page_id in ids if corpus.info(page_id).site == own.site][:_PAGES_TRIED]
        moved = (example._replace(spotter=Spotter(Nodes(corpus.page(page_id))), is_subject=False) for page_id in pages)
        for option in (example, *moved):
            for position in _positions(option, column):
                holders[position].setdefault(example.number, option)
    shared = [position for position in sorted(holders) if len(holders[position]) == len(examples)]
    return list(holders[max(shared, key=lambda position: position[1])].values() if shared else examples)


def _from_heading(column: Column, examples: Sequence[Located]) -> Column:
    """Where a heading of its own kind is each example's value, nothing else on the page is as sure."""
    for (near, inline, _), is_whole in _shared_positions(examples, column.name):
        found = [(example.spotter.nodes, example.spotter.nodes.having((near, inline))) for example in examples]
        if is_whole and all(len(at) == 1 and nodes.chains[min(at)].tag in HEADINGS for nodes, at in found):
            return column._replace(alternatives=(Alternative(NodeWrapper((near, inline))),))
    return column


def numbered_like(corpus: Corpus, ids: set[int], examples: Sequence[Located]) -> set[int]:
    """Those of the pages whose addresses differ from the examples' only in an id, as /law/H05HO052.html does."""
    urls = [example.spotter.nodes.page.url for example in examples]
    start = re.sub(r"[A-Z\d]+$", "", commonprefix(urls))
    shapes = {_shape(url.removeprefix(start)) for url in urls}
    if len(shapes) > 1 or "0" not in min(shapes) or len(set(urls)) < len(urls):
        return set()
    others = corpus.urls(ids).items()
    return {page for page, url in others if url.startswith(start) and _shape(url.removeprefix(start)) in shapes}


def _shape(address: str) -> str:
    return re.sub(r"[A-Z\d]*\d[A-Z\d]*", "0", address)


def bare_template(examples: Sequence[Located]) -> Template:
    """Only the paths at which all the examples stand: all that a page with an address like theirs need have."""
    positions = (position for column in examples[0].row for position in _shared_positions(examples, column))
    return Template(frozenset(str(near) for ((_, near), inline, _), _ in positions if inline[1] != "a"), frozenset())
