"""An extractor from rows of one or two names. So little text is on many pages, and suits many wrappers by chance."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import islice
from os.path import commonprefix

from analysis.corpus.reader import Corpus
from analysis.lists.pages import places_of
from analysis.page.elements import HEADINGS
from analysis.page.markup import plain
from analysis.page.model import Page
from analysis.templates.extractor import Column, Extractor
from analysis.templates.learning import Alternative
from analysis.templates.listings import anchor_for
from analysis.templates.locating import Located
from analysis.templates.nodes import Fact, Nodes
from analysis.templates.spots import Spot, Spotter
from analysis.templates.teaching import learn_extractor
from analysis.templates.template import (
    Template,
    common_folder,
    pages_of_site,
    pages_with_labels,
    spread,
    template_around,
)
from analysis.templates.wrappers import NodeWrapper, letters_of
from analysis.text.sentences import SENTENCE_END

Position = tuple[tuple[Fact, ...], bool]  # a node's facts, and whether the value is all of it

_FACTS = ("near", "inline", "title")
_FEW = 6  # matches on a page, for a wrapper that should give one value
_PAGES_TRIED = 5  # for one example
_PAGES_GLANCED_AT = 6
_SMALL_PART = 0.25  # of a site
_LONGEST_FIELD = 120  # characters; a longer block of sentences is running text


def excerpt(names: Sequence[str], with_prose: bool, page: Page) -> Nodes:
    """The main heading and the blocks with the names. That shows where they stand, in a tenth of the time."""
    if not (blocks := list(places_of(names, page))):
        return Nodes(page)  # a name may still run over several lines
    if not with_prose:
        blocks = [block for block in blocks if not _is_paragraph(plain(page.layout.line(block)))]
    return Nodes(page, {*blocks, *page.layout.main_heading()})


def _is_paragraph(text: str) -> bool:
    return len(text) > _LONGEST_FIELD and SENTENCE_END.search(text) is not None


def aligned(corpus: Corpus, examples: Sequence[Located], nodes_of: Callable[[Page], Nodes]) -> list[Located]:
    """The examples on whole pages where they are the subjects, or stand in one position; or none."""
    moved = _moved(corpus, examples, nodes_of)
    are_subjects = all(example.is_subject for example in moved)
    if not are_subjects and not all(_are_cut_alike(moved, name) for name in moved[0].row):
        return []
    pages = {example.spotter.nodes.page.id: example.spotter.nodes.page for example in moved}
    whole = {page_id: Spotter(Nodes(page)) for page_id, page in pages.items()}
    return [one._replace(spotter=whole[one.spotter.nodes.page.id], is_subject=are_subjects) for one in moved]


def _are_cut_alike(examples: Sequence[Located], column: str) -> bool:
    """Whether the values share a position, and, where they are part of its text, what stands before them."""

    def starts(example: Located) -> set[tuple[Position, str, int]]:
        nodes, spots = example.spotter.nodes, example.spotter.spots(example.row[column][0])
        return {(_position(nodes, spot), cut.left, cut.left_count) for spot in spots for cut in spot.cuts}

    return bool(set.intersection(*map(starts, examples)))


def is_chance_place(corpus: Corpus, examples: Sequence[Located], is_widely_listed: bool) -> bool:
    """Whether they stand in a table or a list that some articles happen to have, and that is no part of a template.

    So it is if pages like theirs lack the column. Names that many pages list, as Wikipedia does the planets, need no
    template, so for them it is enough that few of the site's pages have the column, or their pages' labels.
    """
    pages = list({example.spotter.nodes: None for example in examples})
    if examples[0].is_subject or len(pages) < 2:
        return False
    titles = frozenset(str(facts[-1][1]) for facts, _ in _shared_positions(examples, next(iter(examples[0].row))))
    site = pages_of_site(corpus, pages[0].page.site, common_folder(nodes.page.url for nodes in pages))
    if is_widely_listed:
        labels = titles - {""} or Template.common_to(list(map(Template.of, pages))).labels
        if labels and len(pages_with_labels(corpus, site, [Template(frozenset(), labels)])) < _SMALL_PART * len(site):
            return True
    if "" in titles:
        return False
    others = spread(corpus, site - {nodes.page.id for nodes in pages}, _PAGES_GLANCED_AT)
    marks = list(map(Template.of, [*pages, *map(Nodes, map(corpus.page, others))]))
    return all(titles.isdisjoint(template_around(own, marks).labels) for own in marks[: len(pages)])


def extractor_for(corpus: Corpus, examples: Sequence[Located]) -> Extractor | None:
    """From examples that are `aligned`."""
    are_subjects = examples[0].is_subject
    # A page's subject also ends its breadcrumbs, which are no listing of such subjects.
    has_own_page = len({example.spotter.nodes.page.id for example in examples}) == len(examples) > 1
    extractor = learn_extractor(corpus, examples, "page" if are_subjects and has_own_page else "auto")
    if extractor and len(extractor.columns) == 1 and not are_subjects:
        extractor = _of_names(extractor, examples)
    if extractor and not extractor.anchors:
        extractor = extractor._replace(columns=tuple(_from_heading(column, examples) for column in extractor.columns))
        if not are_subjects and not all(_is_a_field(column, examples) for column in extractor.columns):
            return None
    return extractor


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
    return {_position(nodes, spot): spot.node for spot in spots}


def _position(nodes: Nodes, spot: Spot) -> Position:
    return tuple(nodes.fact(name, spot.node) for name in _FACTS), spot.is_whole


def _shared_positions(examples: Sequence[Located], column: str) -> list[Position]:
    return sorted(set.intersection(*(set(_positions(example, column)) for example in examples)))


def _moved(corpus: Corpus, examples: Sequence[Located], nodes_of: Callable[[Page], Nodes]) -> list[Located]:
    """Moved to other pages of their site, if need be, so that their first values stand in one position."""
    column = next(iter(examples[0].row))
    if any(is_whole for _, is_whole in _shared_positions(examples, column)):
        return list(examples)
    holders: dict[Position, dict[int, Located]] = defaultdict(dict)
    for example in examples:
        own = example.spotter.nodes.page
        ids = corpus.in_url_order(corpus.candidates(*(values[0] for values in example.row.values())) - {own.id})
        pages = islice((page_id for page_id in ids if corpus.info(page_id).site == own.site), _PAGES_TRIED)
        spotters = (Spotter(nodes_of(corpus.page(page_id))) for page_id in pages)
        moved = (example._replace(spotter=spotter, is_subject=False) for spotter in spotters)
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
