"""From example rows to an extractor."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from analysis.corpus.reader import Corpus
from analysis.templates.extractor import Column, Extractor
from analysis.templates.learning import learn_column
from analysis.templates.listings import agreement, learn_listing
from analysis.templates.locating import ExampleRow, Located, locate
from analysis.templates.nodes import Nodes
from analysis.templates.proposing import Example
from analysis.templates.template import (
    SAME_TEMPLATE,
    Template,
    common_folder,
    narrowed,
    pages_of_site,
    spread,
    template_around,
)

SAMPLE_PAGES = 24  # enough that a field which one page in ten lacks is seen to be missing
_ANOTHER_LAYOUT = 0.25  # the share of a template that the same site's other layouts of it still have


class Taught(NamedTuple):
    extractor: Extractor
    examples: list[Located]


def learn_extractors(
    corpus: Corpus, rows: Sequence[ExampleRow], urls: Sequence[str] = (), unit: str = "auto", fewest: int = 1
) -> Iterator[Taught]:
    """An extractor for each site that has at least `fewest` of the rows, best first. Each is learnt when asked for.

    A row stands for a whole `page`, or for an `item` of a listing; `unit` says which, where the examples should not.
    """
    for examples in locate(corpus, rows, urls):
        if len(examples) >= fewest and (extractor := learn_extractor(corpus, examples, unit)):
            yield Taught(extractor, examples)


def learn_extractor(corpus: Corpus, examples: Sequence[Located], unit: str = "auto") -> Extractor | None:
    """None, if wrappers give less than half of the examples' cells."""
    pages = list({example.spotter.nodes: None for example in examples})
    folder = common_folder(nodes.page.url for nodes in pages)
    templates, sample = _surroundings(corpus, pages, folder)
    names = dict.fromkeys(name for example in examples for name in example.row)
    blank = Extractor(pages[0].page.site, folder, templates, tuple(Column(name, ()) for name in names))
    if unit == "item" or (unit == "auto" and len(pages) == 1 < len(examples)):
        return learn_listing(blank, examples, sample)
    by_page = cache(partial(_learn_details, blank, examples, sample))
    are_subjects = len(pages) == len(examples) and 2 * sum(example.is_subject for example in examples) > len(examples)
    if unit == "page" or (are_subjects and (details := by_page()) and all(map(_is_plain, details.columns))):
        return by_page()
    return learn_listing(blank, examples, sample) or by_page()


def _learn_details(blank: Extractor, examples: Sequence[Located], sample: Sequence[Nodes]) -> Extractor | None:
    columns = []
    for name in (column.name for column in blank.columns):
        taught = [Example(example.spotter, None, example.row[name]) for example in examples if name in example.row]
        alternatives = learn_column(name, taught, [(nodes, None) for nodes in sample])
        columns.append(Column(name, alternatives, is_single=all(len(example.values) <= 1 for example in taught)))
    extractor = blank._replace(columns=tuple(columns))
    given = sum(agreement(row, example.row) for example in examples for row in extractor.rows(example.spotter.nodes))
    return extractor if given >= len(examples) / 2 else None


def _is_plain(column: Column) -> bool:
    """Whether one wrapper finds it without counting. To pick each example out of a list takes more than that."""
    return len(column.alternatives) == 1 and column.alternatives[0].wrapper.nth in (0, 1)


def _surroundings(corpus: Corpus, pages: Sequence[Nodes], folder: str) -> tuple[tuple[Template, ...], list[Nodes]]:
    """The templates of the examples' pages, and a sample of other pages that may have them."""
    own = list(map(Template.of, pages))
    site = pages_of_site(corpus, pages[0].page.site, folder) - {nodes.page.id for nodes in pages}
    likely = narrowed(corpus, site, [Template.common_to(own)]) if len(own) > 1 else site
    chosen = dict.fromkeys([*spread(corpus, likely, SAMPLE_PAGES), *spread(corpus, site - likely, SAMPLE_PAGES // 3)])
    sample = [Nodes(corpus.page(page_id)) for page_id in chosen]
    marks = list(map(Template.of, sample))
    templates: list[Template] = []
    for page in own:
        if not any(template.share_in(page) > (1 + SAME_TEMPLATE) / 2 for template in templates):
            templates.append(template_around(page, [*own, *marks]))
    shares = [max(template.share_in(page) for template in templates) for page in marks]
    return tuple(templates), [nodes for nodes, share in zip(sample, shares, strict=True) if share >= _ANOTHER_LAYOUT]
