"""A row for each of some names, from any site: like columns are joined, and sources that disagree are kept apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from analysis.corpus.passes import map_documents
from analysis.corpus.reader import Corpus
from analysis.records.given import Name
from analysis.records.tables import Cell, TableRow
from analysis.table.facts import Statement, facts_on
from analysis.templates.discovery import MOST_COLUMNS, unused_name
from analysis.templates.nodes import label_key
from analysis.templates.wrappers import letters_of
from analysis.terminal import counted
from analysis.text.brackets import without_remarks
from analysis.text.fold import fold
from analysis.text.names import key_of

_RARE = 0.2  # a column that fewer of the names have is left out
_ALIKE = 0.6  # the share of their common names on which columns with different labels must agree, to be one
_UNLIKE = 0.2  # and below which those with the same label are two, as `Rank` often is
_ENOUGH_NAMES = 3  # in common, to tell by
_CLOSE = 0.15  # two figures for one quantity, as two years' populations, differ by less
_LONGEST_QUALIFIER = 40
_SOURCES_COMPARED = 300
_FIGURE = re.compile(r"\D{0,3}(\d[\d,]{0,20}(?:\.\d+)?)\D{0,6}(?:\(.*)?")


@dataclass
class _Column:
    facts: dict[str, list[Statement]] = field(default_factory=lambda: defaultdict(list))  # by name
    labels: Counter[str] = field(default_factory=Counter)

    def add(self, facts: Sequence[Statement]) -> None:
        for fact in facts:
            self.facts[fact.name].append(fact)
            self.labels[fact.label] += 1 if fact.table else 2  # a list titles a column for its own purpose

    def fit(self, facts: Sequence[Statement]) -> float:
        """Above 0 if one source's facts belong here."""
        common = [(fact, self.facts[fact.name]) for fact in facts if fact.name in self.facts]
        if any((fact.url, fact.table) == (other.url, other.table) for fact, others in common for other in others):
            return 0  # two columns of one table
        has_label = _meaning(facts[0].label) in map(_meaning, self.labels)
        agreed = [f.values for f, others in common if any(_agree(f.values, o.values, has_label) for o in others[:5])]
        share = len(agreed) / len(common) if common else 0
        if has_label:
            return 1 + share if len(common) < _ENOUGH_NAMES or share >= _UNLIKE else 0
        # Columns that say yes, or 1, for every name agree by chance.
        return share if len(set(agreed)) >= _ENOUGH_NAMES and share >= _ALIKE else 0

    @property
    def label(self) -> str:
        return self.labels.most_common(1)[0][0]

    @property
    def own(self) -> int:
        """How many names have it on their own pages."""
        return sum(any(fact.table == 0 for fact in facts) for facts in self.facts.values())

    @property
    def sites(self) -> int:
        return len({fact.site for facts in self.facts.values() for fact in facts})


def rows_for_names(corpus: Corpus, names: Sequence[Name], notes: list[str]) -> tuple[list[str], list[TableRow]]:
    """The columns, most useful first, and a row for every name; or nothing, if nothing is about any name."""
    facts = _facts(corpus, names)
    columns: dict[str, _Column] = {}
    joined = _joined([fact for fact in facts if fact.label], len(names))
    if not joined:
        notes.append(
            "No page with labelled fields is titled with one of these names, and no table is about them. "
            "A table that only mentions some of them, in another column or among many other things, is not used."
        )
        return [], []
    uses = Counter(["name", *(_meaning(column.label) for column in joined)])
    for column in joined[: MOST_COLUMNS - 1]:
        # Many tables have a `Rank`, so such a column is told by its page.
        title = next(iter(column.facts.values()))[0].title[:_LONGEST_QUALIFIER]
        is_vague = uses[_meaning(column.label)] > 1 and title and not column.own
        label = f"{column.label} ({title})" if is_vague else column.label
        columns[unused_name(label, ["name", *columns])] = column
    homes: dict[str, Statement] = {}
    for fact in sorted((fact for fact in facts if not fact.label), key=lambda fact: fact.table != 0):
        homes.setdefault(fact.name, fact)
    rows = []
    for name in sorted(entry.name for entry in names):
        url, title, wrapper = (home.url, home.title, home.wrapper) if (home := homes.get(name)) else ("", "", "given")
        cells = {label: _cells(column.facts[name]) for label, column in columns.items() if name in column.facts}
        rows.append(TableRow(url, title, {"name": (Cell(name, url, wrapper),), **cells}))
    if empty := [row.values("name")[0] for row in rows if len(row.cells) == 1]:
        notes.append(f"No infobox or table has {counted(len(empty), 'name')}, such as '{empty[0]}'.")
    return ["name", *columns], rows


def _facts(corpus: Corpus, names: Sequence[Name]) -> list[Statement]:
    """From the pages that have two of the names, or one in their title."""
    by_key = {key_of(spelling): entry.name for entry in names for spelling in entry.aliases}
    by_key |= {key_of(entry.name): entry.name for entry in names}
    held: dict[int, list[Name]] = defaultdict(list)
    for entry in names:
        for page_id in set().union(*map(corpus.candidates, (entry.name, *entry.aliases))):
            held[page_id].append(entry)
    fewest = min(2, len(names))

    def is_titled(page_id: int, entry: Name) -> bool:
        return any(letters_of(s) in letters_of(corpus.info(page_id).title) for s in (entry.name, *entry.aliases))

    pages = [page_id for page_id, found in held.items() if len(found) >= fewest or is_titled(page_id, found[0])]
    batches = map_documents(corpus, partial(facts_on, by_key, fewest), corpus.in_url_order(pages), "Reading pages")
    return [fact for batch in batches for fact in batch]


def _joined(facts: Sequence[Statement], names: int) -> list[_Column]:
    """A source is one label on a site's pages about the names, or one column of a table. The fullest come first."""
    sources = defaultdict(list)
    for fact in facts:
        sources[(fact.url, fact.table) if fact.table else (fact.site, 0), label_key(fact.label)].append(fact)
    columns: list[_Column] = []
    for source in sorted(sources.values(), key=lambda source: -len({f.name for f in source}))[:_SOURCES_COMPARED]:
        fits = [column.fit(source) for column in columns]
        if max(fits, default=0) > 0:
            columns[fits.index(max(fits))].add(source)
        else:
            columns.append(_Column())
            columns[-1].add(source)

    def usefulness(column: _Column) -> float:
        """Columns that many names have, that several sites give, and that the names' own pages give."""
        return (len(column.facts) + column.own) * column.sites**0.5

    return sorted((c for c in columns if len(c.facts) >= _RARE * names), key=lambda column: -usefulness(column))


def _cells(facts: Sequence[Statement]) -> tuple[Cell, ...]:
    """The value that the most sites give comes first, and those that differ from it are disputed.

    Sources that agree all get its spelling, so that a sheet shows it once.
    """

    def support(fact: Statement) -> tuple[int, int, bool]:
        agreeing = [other for other in facts if _agree(fact.values, other.values)]
        return len({other.site for other in agreeing}), len(agreeing), fact.table == 0

    best = max(facts, key=support)
    cells = {}
    for fact in sorted(facts, key=lambda fact: (fact is not best, not _agree(fact.values, best.values))):
        agrees = _agree(fact.values, best.values)
        spellings = {_gist(value): value for value in best.values} if agrees else {}
        for value in fact.values:
            if not agrees or _gist(value) in spellings:
                shown = value if fact is best else spellings.get(_gist(value), value)
                cells[shown, fact.url] = Cell(shown, fact.url, fact.wrapper, disputed=not agrees)
    return tuple(cells.values())


@lru_cache(maxsize=65536)
def _gist(value: str) -> str:
    """A value without its notes; and of a figure, without its unit."""
    figure = _FIGURE.fullmatch(fold(value))
    return figure[1].replace(",", "") if figure else letters_of(without_remarks(value) or value)


def _meaning(label: str) -> str:
    return label_key(without_remarks(label).strip() or label)


def _agree(ours: tuple[str, ...], theirs: tuple[str, ...], roughly: bool = False) -> bool:
    if not set(map(_gist, ours)).isdisjoint(map(_gist, theirs)):
        return True
    figures = [_FIGURE.fullmatch(fold(values[0])) for values in (ours, theirs)] if roughly else [None]
    low, high = sorted(float(f[1].replace(",", "")) for f in figures if f) if all(figures) else (0, 0)
    return high - low < _CLOSE * high
