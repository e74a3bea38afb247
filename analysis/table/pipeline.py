"""The stages of a table: get an extractor for each site, read the pages with it, and apply the review."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from analysis.corpus.reader import Corpus
from analysis.records.given import NO_REVIEW, GivenRow, Name, Review
from analysis.records.results import Run
from analysis.records.tables import Cell, Table, TableRow
from analysis.table import saved
from analysis.table.options import TableOptions
from analysis.table.repairing import rerun
from analysis.table.reviewing import reviewed
from analysis.table.saved import SavedSite
from analysis.templates.discovery import discover
from analysis.templates.extractor import Extractor, Record, extract
from analysis.templates.teaching import Taught, learn_extractors
from analysis.templates.template import LOCAL
from analysis.templates.wrappers import letters_of
from analysis.terminal import counted
from analysis.text.names import key_of

_MOST_TEACHERS = 20  # rows; more teach little, and each costs as much as the first
_SITES_TRIED = 5
_NAMED_AT_MOST = 3


class Request(NamedTuple):
    """What the user gave. With none of these, the columns are found from the pages."""

    examples: Sequence[GivenRow] = ()
    extractors: Sequence[SavedSite] = ()
    source: str = ""  # the extractors' file, for messages
    names: Sequence[Name] = ()


Read = list[tuple[Extractor, list[Record]]]  # for each site


def tabulate(
    corpus: Corpus,
    request: Request,
    options: TableOptions,
    review: Review = NO_REVIEW,
    last: Mapping[str, Any] | None = None,
) -> Table:
    """`last` is a job's last result as JSON. Its extractor serves for as long as the job gives the same examples."""
    notes: list[str] = []
    examples = _teachers(request, review)
    taught = f"{zlib.crc32(repr((examples, options.row)).encode()):08x}"
    if not request.extractors and last and (last.get("extractor") or {}).get("taught") == taught:
        source = "the last run's extractor (--fresh drops it)"
        request = request._replace(extractors=saved.from_json(last, source), source=source)
        examples = []
    read: Read = []
    if request.names and not request.examples and not request.extractors:
        from analysis.table.names import rows_for_names

        columns, rows = rows_for_names(corpus, request.names, notes)
    else:
        read = _read(corpus, request, examples, options, notes)
        columns = [name for name, _ in request.examples[0].cells] if request.examples else []
        columns += [column.name for extractor, _ in read for column in extractor.columns]
        rows = [_row(record) for _, records in read for record in records]
        rows = _of_names(rows, request.names, notes) if request.names else rows
    rows, rejected = reviewed(rows, review)
    columns += [name for row in (*review.right_rows, *review.wrong_rows) for name, _ in row.cells]
    document = saved.as_json([SavedSite.of(*site) for site in read], taught) if read else {}
    if options.save_extractor and document:
        saved.write(document, options.save_extractor)
        notes.append(f"Wrote the extractor to {options.save_extractor}.")
    elif options.save_extractor:
        notes.append(f"No extractor was learnt, so {options.save_extractor} was not written.")
    sources = frozenset(cell.url for row in rows for cells in row.cells.values() for cell in cells if cell.url)
    run = Run({"row": options.row}, len(sources), notes=tuple(notes), review=review, sources=sources)
    return Table(tuple(dict.fromkeys(columns)), tuple(rows), run, tuple(rejected), document)


def _teachers(request: Request, review: Review) -> list[GivenRow]:
    """The examples and the rows marked right, in an order that does not depend on the user's."""
    examples = {row.key: row.values for row in sorted(request.examples)}
    marked = [
        GivenRow(row.url, tuple((examples.get(row.key, {}) | row.values).items()))
        for row in review.right_rows
        if any(row.values.values())
    ]
    corrected = {row.key for row in marked}
    rows = sorted({*marked, *(row for row in request.examples if row.key not in corrected)})
    return rows[:: 1 + (len(rows) - 1) // _MOST_TEACHERS] if rows else []


def _read(corpus: Corpus, request: Request, examples: list[GivenRow], options: TableOptions, notes: list[str]) -> Read:
    if not corpus.page_ids():
        notes.append("There are no pages to read; crawl a site with `yukari table --site URL`, or add some files.")
        return []
    read: Read = []
    if request.extractors and not examples:
        for site in request.extractors:
            extractor, records, changes = rerun(corpus, site, request.source)
            read.append((extractor, records))
            notes += changes
    else:
        # A saved extractor's last rows keep a few reviewed ones from being all that it is learnt from.
        known = {row.url for row in examples}
        examples = examples + [r for site in request.extractors for r in site.rows[:3] if r.url not in known]
        if examples:
            extractors, examples = _learnt(corpus, examples, options, notes)
        else:
            extractors = discovered(corpus, options, notes)
        read = [(extractor, list(extract(corpus, extractor))) for extractor in extractors]
        notes += _unexplained(examples, read) if read else ()
    for extractor, records in read:
        pages = counted(len({record.url for record in records}), "page")
        what, other = ("an item of a listing", "page") if extractor.anchors else ("a page", "item")
        hint = f"; --row {other} asks for the other" if options.row == "auto" and not request.extractors else ""
        notes.append(f"Read {pages} of {_site_name(extractor)}. A row is {what}{hint}.")
    return read


def _learnt(
    corpus: Corpus, examples: list[GivenRow], options: TableOptions, notes: list[str]
) -> tuple[list[Extractor], list[GivenRow]]:
    """The best site's extractor, and one for each site that has rows which that one lacks; and the rows found."""
    found: list[Taught] = []
    left = examples
    while left and len(found) < _SITES_TRIED:
        taught = next(learn_extractors(corpus, [r.values for r in left], [r.url for r in left], options.row), None)
        if not taught or any(_site_name(taught.extractor) == _site_name(other.extractor) for other in found):
            break
        found.append(taught)
        placed = {example.number for example in taught.examples}
        left = [row for number, row in enumerate(left) if number not in placed]
    if left:
        where = "listing" if options.row == "item" else "page"
        notes.append(
            f"No {where} has most of the values of {_some([row.key[1] for row in left])}; copy them as it shows them."
        )
    return [taught.extractor for taught in found], [row for row in examples if row not in left]


def discovered(corpus: Corpus, options: TableOptions, notes: list[str]) -> list[Extractor]:
    """For the site with the most pages. All local files count as one."""
    sites = {
        page_id: LOCAL if (info := corpus.info(page_id)).url.startswith(LOCAL) else info.site
        for page_id in corpus.page_ids()
    }
    sizes = Counter(sorted(sites.values()))
    largest = sizes.most_common(1)[0][0]
    if len(sizes) > 1:
        notes.append(
            f"Of {counted(len(sizes), 'site')}, the one with the most pages is read; --site URL chooses another."
        )
    extractor = discover(corpus, (page_id for page_id in sites if sites[page_id] == largest), options.row)
    if not extractor:
        notes.append(
            "No template with fields was found, and no listing; two or three --examples would show where to look."
        )
    return [extractor] if extractor else []


def _unexplained(examples: Sequence[GivenRow], read: Read) -> list[str]:
    """A note for each column whose examples the table does not have."""
    missing: dict[str, dict[str, str]] = {}
    for name, values in chain.from_iterable(row.values.items() for row in examples):
        missing.setdefault(name, {}).update((letters_of(value), value) for value in values)
    notes = [f"The column '{name}' has no example value, so it stays empty." for name in missing if not missing[name]]
    for record in (record for _, records in read for record in records):
        for name, found in record.cells.items():
            for value in found if missing.get(name) else ():
                missing[name].pop(letters_of(value.text), None)
    return notes + [
        f"The column '{name}' lacks {_some(sorted(values.values()))}: no place that the pages share has that text."
        for name, values in missing.items()
        if values
    ]


def _of_names(rows: list[TableRow], names: Sequence[Name], notes: list[str]) -> list[TableRow]:
    """The rows that one of the names is a value of."""
    wanted = {key_of(spelling): entry.name for entry in names for spelling in (entry.name, *entry.aliases)}
    held = [{wanted.get(key_of(cell.value)) for cells in row.cells.values() for cell in cells} - {None} for row in rows]
    if absent := sorted(set(wanted.values()).difference(*held)):
        notes.append(f"No row has {_some(absent)}.")
    return [row for row, found in zip(rows, held, strict=True) if found]


def _row(record: Record) -> TableRow:
    cells = {
        n: tuple(Cell(v.text, record.url, _described(v.wrapper)) for v in found) for n, found in record.cells.items()
    }
    return TableRow(record.url, record.title, cells)


_described = lru_cache(maxsize=1024)(str)  # so that all the cells of a column share one string


def _site_name(extractor: Extractor) -> str:
    return extractor.folder or extractor.site


def _some(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - _NAMED_AT_MOST:,} more" if len(texts) > _NAMED_AT_MOST else ""
    return ", ".join(f"'{text[:40]}'" for text in texts[:_NAMED_AT_MOST]) + more
