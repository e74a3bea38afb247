"""Readings and aliases for the names that a set shows: the user's own first, and then what the pages give."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from analysis.corpus.reader import Corpus
from analysis.lists.glosses import glossed
from analysis.lists.tidy import tidier_for
from analysis.ranking.rows import BELOW_THE_CUT
from analysis.records.given import Name
from analysis.records.results import Candidate, Expansion
from analysis.text.names import key_of


def with_glosses(corpus: Corpus, found: Expansion, given: Sequence[Name], unwanted: Collection[str]) -> Expansion:
    """A later one of the `given` names prevails. The keys that are `unwanted` are no aliases either."""
    # A row below the cut brings no page of its own to read, since those rows are spread over many.
    likely = found.results[: found.above + BELOW_THE_CUT]
    listed_on = {row.name: [listing.url for listing in row.evidence] if row.member else [] for row in likely}
    # Seeds have no evidence of their own. They stand on the others' pages, or else alone in their lists.
    listed_on |= dict.fromkeys(found.seeds, [] if any(listed_on.values()) else sorted(found.run.sources))
    if not listed_on:
        return found
    from_pages = glossed(corpus, listed_on, tidier_for(tuple(sorted(found.seeds))))
    own: dict[str, list[Name]] = {}
    for name in given:
        own.setdefault(key_of(name.name), []).insert(0, name)

    def completed(name: str, spellings: Sequence[str] = ()) -> Name:
        key = key_of(name)
        sources = [*own.get(key, ()), Name(name, tuple(spellings)), from_pages.get(key, Name(name))]
        aliases = dict.fromkeys(alias for source in sources for alias in source.aliases if alias != name)
        reading = next((source.reading for source in sources if source.reading), "")
        return Name(name, tuple(alias for alias in aliases if key_of(alias) not in unwanted), reading)

    def glossed_row(row: Candidate) -> Candidate:
        if not (row.aliases or row.name in glossed_names or (own and key_of(row.name) in own)):
            return row
        name = completed(row.name, row.aliases)
        return Candidate(row.name, row.score, row.member, row.evidence, row.sites, name.aliases, name.reading)

    glossed_names = {name.name for name in from_pages.values()}
    results = tuple(map(glossed_row, found.results))
    return replace(found, results=results, seed_names=tuple(map(completed, found.seeds)))
