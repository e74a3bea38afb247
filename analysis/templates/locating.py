"""Finding the pages that example rows were copied from, by the index."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from analysis.corpus.fulltext import phrase
from analysis.corpus.reader import Corpus
from analysis.page.model import Page, PageInfo
from analysis.templates.nodes import Nodes
from analysis.templates.spots import Spotter
from analysis.templates.template import LOCAL, common_folder
from analysis.templates.wrappers import letters_of
from analysis.text.fold import fold

ExampleRow = Mapping[str, Sequence[str]]  # each column's values

_ALL_FILES = "/"
_VALUES_ASKED = 4  # of a cell
_MOST_CANDIDATES = 3000
_LONGEST_ASKED = 60  # characters of a value; its beginning finds the page as well
_TOGETHER = 0.3  # what a page gains where the first two values stand close
_PAGES_READ = 6  # for one row on one site
_PART = 0.7  # what a value counts for where it is only part of a node
_IN_TITLE = 0.6  # and what it adds in the title, which makes a thing's own page better than a listing of it


class Located(NamedTuple):
    number: int  # among the rows given
    row: ExampleRow
    spotter: Spotter
    score: float
    is_subject: bool  # the page's title or main heading has one of the values
    styles: frozenset[tuple[str, str, str]] = frozenset()  # a column, and the path and inline path of a value of it


def locate(
    corpus: Corpus, rows: Sequence[ExampleRow], urls: Sequence[str] = (), nodes_of: Callable[[Page], Nodes] = Nodes
) -> Iterator[list[Located]]:
    """For each site that has some of the rows, the best page for each. Sites with more of the values come first.

    A page has a row if it has more than half of the row's cells. `urls` may name a row's page, and is otherwise empty.
    """
    by_site: dict[str, dict[int, list[tuple[float, PageInfo]]]] = defaultdict(dict)
    for number, row in enumerate(rows):
        for score, info in _candidates(corpus, row, urls[number] if urls else ""):
            # Each folder of local files may be a site. So may all together, as a mirror has a folder for each page.
            for site in (common_folder([info.url]), _ALL_FILES) if info.url.startswith(LOCAL) else (info.site,):
                by_site[site].setdefault(number, []).append((score, info))
    if any(len(found) == len(by_site.get(_ALL_FILES, ())) for site, found in by_site.items() if site.startswith(LOCAL)):
        del by_site[_ALL_FILES]
    spotter = cache(lambda page_id: Spotter(nodes_of(corpus.page(page_id))))
    for site in sorted(by_site, key=lambda site: (-sum(pages[0][0] for pages in by_site[site].values()), site)):
        # Among equals, the page that has the most of the other rows too.
        holds = Counter(info.id for pages in by_site[site].values() for _, info in pages)
        tried = []
        for number, pages in by_site[site].items():
            best = sorted(pages, key=lambda page: (-page[0], -holds[page[1].id]))[:_PAGES_READ]
            found = [_located(number, rows[number], spotter(i.id)) for score, i in best if score >= best[0][0] - 1]
            tried.append([located for located in found if located.score])
        if any(tried):
            yield _most_alike([found for found in tried if found])


def _most_alike(tried: list[list[Located]]) -> list[Located]:
    """One page for each row, where its values are written as the other rows' are on theirs."""
    rows_with = Counter(style for found in tried for style in frozenset().union(*(page.styles for page in found)))

    def score(page: Located) -> float:
        shared = [max((rows_with[s] - 1 for s in page.styles if s[0] == column), default=0) for column in page.row]
        return page.score + sum(shared) / len(tried)

    return [max(found, key=score) for found in tried]


def _candidates(corpus: Corpus, row: ExampleRow, url: str) -> list[tuple[float, PageInfo]]:
    cells = [values[:_VALUES_ASKED] for values in row.values() if values]
    if url and (named := corpus.select_ids("SELECT id FROM pages WHERE url = ? AND problem = ''", url)):
        return [(len(cells), corpus.info(page_id)) for page_id in named]
    held: dict[int, float] = defaultdict(float)
    for values in cells:
        for value in values:
            for page_id in _pages_with(corpus, value):
                held[page_id] += 1 / len(values)
    firsts = [words for values in cells[:2] if (words := phrase(fold(values[0][:_LONGEST_ASKED])))]
    if len(firsts) == 2:
        near = corpus.select_ids("SELECT rowid FROM search WHERE search MATCH ?", f"NEAR({' '.join(firsts)}, 10)")
        held.update({page_id: held[page_id] + _TOGETHER for page_id in near})
    enough = corpus.in_url_order(page_id for page_id, count in held.items() if count >= len(cells) / 2)
    infos = map(corpus.info, sorted(enough, key=lambda page_id: -held[page_id])[:_MOST_CANDIDATES])
    scored = [(held[info.id] + (_IN_TITLE if _names(info.title, row) else 0), info) for info in infos]
    return sorted(scored, key=lambda page: -page[0])


def _pages_with(corpus: Corpus, value: str) -> set[int]:
    if len(value) > _LONGEST_ASKED:
        return corpus.beginning_with(value[:_LONGEST_ASKED])
    # A dash or a tick tells little, and to find it would take reading every page.
    return corpus.candidates(value) if phrase(fold(value)) else corpus.page_ids()


def _names(title: str, row: ExampleRow) -> bool:
    """Whether a title has the row's first value, or another that is too long to be there by chance."""
    values = [letters_of(values[0]) for values in row.values() if len(values) == 1]
    return any(value in letters_of(title) for number, value in enumerate(values) if not number or len(value) > 7)


def _located(number: int, row: ExampleRow, spotter: Spotter) -> Located:
    cells = [values[:_VALUES_ASKED] for values in row.values() if values]
    spots = [[spotter.spots(value) for value in values] for values in cells]
    score = sum(
        max((1 if spot.is_whole else _PART for spot in found), default=0) / len(cell)
        for cell in spots
        for found in cell
    )
    nodes = spotter.nodes
    headings = [
        nodes.page.title,
        *(text for text, place in zip(nodes.texts, nodes.chains, strict=True) if place.tag == "h1"),
    ]
    is_subject = any(_names(heading, row) for heading in headings)
    has_row = sum(map(any, spots)) > len(cells) / 2
    styles = frozenset(
        (column, nodes.near[spot.node], nodes.inline[spot.node])
        for column, cell in zip((column for column in row if row[column]), spots, strict=True)
        for spot in cell[0]
    )
    return Located(number, row, spotter, score + (_IN_TITLE if is_subject else 0) if has_row else 0, is_subject, styles)
