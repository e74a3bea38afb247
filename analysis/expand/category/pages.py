"""The pages that are most likely to list a category under its name."""

from collections.abc import Collection, Iterator
from itertools import accumulate, islice
from math import log1p

from analysis.corpus.reader import Corpus
from analysis.expand.category.records import Mentioning
from analysis.expand.category.wording import HEAD, QueryTerm, Wording
from analysis.expand.gathering import best_pages
from analysis.page.model import Page

# These bound a query's work, whatever the size of the corpus.
_SKIMMED = 300
_READ = 80
_CHARACTERS_READ = 1_500_000
_MENTIONS = 30
_LONGEST_LINE = 3000
_SEEDS_LOOKED_FOR = 3

_SHORT_LINE = 80  # a longer line is a paragraph, and no heading
_OPENING, _OPENING_WITHIN = 250, 20_000  # about one sentence, looked for past the menus at the top


def pages_holding(corpus: Corpus, wording: Wording) -> list[set[int]]:
    """By term."""
    holding = [set[int]().union(*map(corpus.candidates, term.spellings)) for term in wording.terms]
    for term, pages in zip(wording.terms, holding, strict=True):
        # The index cannot find the words that an acronym stands for, and a small corpus may have only those.
        if term.capitals and not pages:
            likely = best_pages(corpus, dict.fromkeys(holding[HEAD], 1), _SKIMMED)
            pages.update(page_id for page_id in likely if term.capitals.search(corpus.page(page_id).text))
    return holding


def pages_about(corpus: Corpus, wording: Wording, holding: list[set[int]], seeds: Collection[str]) -> list[Mentioning]:
    """The index narrows the choice, and a look at the text decides."""
    # A page need not say `universities` over the list of the Ivy League.
    pool = set.intersection(*holding[1:] or holding) if all(holding) else set()
    # Pages are ordered by how many of these sets hold them. A seed outweighs all of the words.
    signs = [holding[HEAD], corpus.candidates(wording.name)] * 2
    signs += [corpus.candidates(term.word) for term in wording.terms]
    signs += [corpus.candidates(seed) for seed in sorted(seeds)[:_SEEDS_LOOKED_FOR]] * 6
    counts = {page_id: sum(page_id in sign for sign in signs) for page_id in pool}
    sources = [_skim(corpus.page(page_id), wording) for page_id in best_pages(corpus, counts, _SKIMMED)]
    sources.sort(key=lambda source: -_promise(source, wording) - counts[source.page.id] / 2)
    before = accumulate((len(source.page.text) for source in sources), initial=0)
    return [source for source, read in zip(sources[:_READ], before, strict=False) if read < _CHARACTERS_READ]


def _skim(page: Page, wording: Wording) -> Mentioning:
    text = page.text + "\n"
    places = [list(islice(_places(page, term), _MENTIONS)) for term in wording.terms]
    lines = (
        text[max(text.rfind("\n", 0, at) + 1, at - _LONGEST_LINE) : min(text.find("\n", at), at + _LONGEST_LINE)]
        for at in places[HEAD]
    )
    opening = next((line for line in text[:_OPENING_WITHIN].split("\n") if len(line) > _SHORT_LINE), "")
    return Mentioning(page, list(dict.fromkeys(lines)), tuple(map(len, places)), opening[:_OPENING])


def _places(page: Page, term: QueryTerm) -> Iterator[int]:
    if term.folded:
        yield from (page.folded.span(*found.span())[0] for found in term.folded.finditer(page.folded.text))
    if term.capitals:
        yield from (found.start() for found in term.capitals.finditer(page.text))


def _promise(source: Mentioning, wording: Wording) -> float:
    """Most for a short line that says the name and little else, which is likely to be a heading."""
    title, terms = source.page.title, len(wording.terms)
    matches = [wording[line] for line in (title, *(line for line in source.lines if len(line) <= _SHORT_LINE))]
    closest = max((len(match.terms) / terms) ** 2 / (1 + match.others / 4) for match in matches)
    return 4 * closest + (2 * len(wording[title or source.opening].terms) + sum(map(log1p, source.counts))) / terms
