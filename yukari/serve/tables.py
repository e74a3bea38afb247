"""The server's side of the table screen. Every edit is one of the job's examples, or of its review."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

from analysis.corpus.reader import Corpus
from analysis.records.errors import YukariError
from analysis.records.tables import Table
from analysis.records.view import Json
from analysis.table.options import TableOptions
from analysis.templates.template import LOCAL
from analysis.templates.wrappers import letters_of
from analysis.text.fold import fold
from yukari.serve.jobs import OpenJob
from yukari.serve.table_sheets import Cells, TableSheets, Thing, cell_text, free_title
from yukari.serve.wording import t

if TYPE_CHECKING:
    from analysis.templates.extractor import Extractor

_EXAMPLES = 3  # that a suggested column is taught with
_SAMPLE_PAGES, _SAMPLE_ROWS = 24, 200
_LISTED = 100  # sites or pages to choose from; a search finds the others


def result(job: OpenJob, asked: Json) -> Json:
    """The rows that were marked wrong come last, so that the mark can be withdrawn."""
    from analysis.output.report_data import report_data

    table = job.result()
    data = report_data(table)
    data["rows"] += [row.to_dict() for row in table.rejected]
    return data | {"is_listing": _is_listing(table), "is_suggested": _is_suggested(job), "is_taught": _is_taught(job)}


def pages(job: OpenJob, asked: Json) -> Json:
    """The corpus's largest sites, and those of the job's pages whose title or address has the `query`."""
    with job.folder.open_corpus() as corpus:
        sizes = Counter(sorted(map(_site_of, corpus.urls(corpus.page_ids()).values())))
    query, found = fold(asked.get("query", "")), list[Json]()
    with job.task().workspace.open() as corpus:
        for info in map(corpus.info, corpus.in_url_order(corpus.page_ids())):
            if query in fold(f"{info.title} {info.url}") and len(found) < _LISTED:
                found.append({"url": info.url, "title": info.title})
    return {"sites": sizes.most_common(_LISTED), "pages": found}


def choose(job: OpenJob, asked: Json) -> Json:
    """Which `site` is read, and what a `row` is."""
    job.set_keys(**{key: asked[key] or None for key in ("site", "row") if key in asked})
    return {}


def suggestions(job: OpenJob, asked: Json) -> Json:
    """The columns that are found with no examples, and what they read on one page."""
    with job.task().workspace.open() as corpus:
        extractor = _suggested(job, corpus)
        rows = _read(corpus, extractor, [asked["url"]]) if extractor else []
    columns = [column.name for column in extractor.columns] if extractor else []
    return {"columns": [[name, [value for _, cells in rows for value in cells.get(name, ())]] for name in columns]}


def pick(job: OpenJob, asked: Json) -> Json:
    """Values on a page make a column, or mend one. The first pick keeps only the suggested column of names.

    One value may stand in several places, so a new column also gets examples from the suggested one that it is `like`.
    """
    table, thing = job.result(), Thing(asked["url"], asked["name"])
    column, values = asked["column"].strip(), asked["values"]
    alike = _suggested_values(job, table, asked["like"], thing.url) if asked["is_new"] and asked.get("like") else []
    with _editing(job, table, keep=table.columns[:1]) as sheets:
        if not asked["is_new"]:
            _correct(sheets, table, thing, {column: values})
            return sheets.save()
        is_the_name = _is_suggested(job) and sheets.columns and cell_text(values) == thing.name
        column = _new_title(column, [] if is_the_name else sheets.columns)
        if is_the_name:
            sheets.rename(sheets.columns[0], column)
        for other, its_values in _varied([example for example in alike if len(example[1]) == 1]):
            sheets.teach(other, {column: its_values})
        sheets.teach(thing, {column: values})
        return sheets.save()


def adopt(job: OpenJob, asked: Json) -> Json:
    """Add a suggested column, taught by a few of its own values."""
    table, column = job.result(), asked["column"]
    if not (examples := _suggested_values(job, table, column, asked["url"])):
        raise YukariError(t("no row of the table has a value there", "表のどの行にも、そこには値がありません"))
    with _editing(job, table, keep=table.columns[:1]) as sheets:
        if not (_is_suggested(job) and column in sheets.columns):
            column = free_title(column, sheets.columns)
        for thing, values in _varied(examples):
            sheets.teach(thing, {column: values})
        return sheets.save()


def rename(job: OpenJob, asked: Json) -> Json:
    table = job.result()
    with _editing(job, table, keep=table.columns) as sheets:
        old = _known(asked["column"], sheets)
        sheets.rename(old, _new_title(asked["title"].strip(), set(sheets.columns) - {old}))
        return sheets.save()


def remove(job: OpenJob, asked: Json) -> Json:
    table = job.result()
    with _editing(job, table, keep=table.columns) as sheets:
        sheets.remove(_known(asked["column"], sheets), lambda thing: _cells_of(table, thing))
        return sheets.save()


def mark(job: OpenJob, asked: Json) -> Json:
    """A whole row is right or wrong; or with `cells`, just those are corrected."""
    table, thing = job.result(), Thing(asked["url"], asked["name"])
    corrected = asked.get("cells", {})
    with _editing(job, table, keep=table.columns) as sheets:
        if corrected and _is_taught(job):
            _correct(sheets, table, thing, corrected)
        cells = _with_names(table, thing, corrected)
        sheets.mark(thing._replace(name=_name_in(table, cells) or thing.name), asked["review"], cells)
        return sheets.save()


def _correct(sheets: TableSheets, table: Table, thing: Thing, cells: Cells) -> None:
    """A value that is cut shorter says that the column's other examples are too long, so they are dropped."""
    before = _cells_of(table, thing)
    for column, values in cells.items():
        old = before.get(column, ())
        if values and all(any(value in text and value != text for text in old) for value in values):
            sheets.forget(free_title(column, ()))
    sheets.teach(thing, _with_names(table, thing, cells))


def _name_in(table: Table, cells: Cells) -> str:
    return cell_text(cells.get(table.columns[0], ()))


def _with_names(table: Table, thing: Thing, cells: Cells) -> Cells:
    """Under the sheets' titles. With no cells, or a new name, the row is known by all the others."""
    others = _cells_of(table, thing) if not cells or table.columns[0] in cells else {}
    return {free_title(column, ()): values for column, values in {**others, **cells}.items()}


@contextmanager
def _editing(job: OpenJob, table: Table, keep: Sequence[str]) -> Iterator[TableSheets]:
    """Suggested columns have no examples to edit, so those to `keep` are first given some."""
    with job.folder.locked():
        columns = table.columns if not _is_suggested(job) else ()
        if _is_taught(job) and (examples := job.sheet_rows("table")):
            columns = tuple(title for title in examples[0] if title.lower() != "url")
        sheets = TableSheets(job, [free_title(column, ()) for column in columns], _is_listing(table))
        things = [(Thing(row.url, cell_text(row.values(table.columns[0]))), row) for row in table.rows[:_SAMPLE_ROWS]]
        for column in keep if _is_suggested(job) else ():
            filled = [(thing, row.values(column)) for thing, row in things if thing.name and row.values(column)]
            for thing, values in _varied(filled):
                sheets.teach(thing, {free_title(column, ()): values})
        was_suggested = _is_suggested(job)
        yield sheets
        if was_suggested and table.rows and "row" not in job.keys:
            job.set_keys(row="item" if _is_listing(table) else "page")


def _varied(found: Sequence[tuple[Thing, Sequence[str]]]) -> list[tuple[Thing, Sequence[str]]]:
    """A few with different values, which teach most; one has several, if any has."""
    distinct = {tuple(values): (thing, values) for thing, values in reversed(found)}
    chosen = list(distinct.values())[::-1]
    several = [example for example in chosen[_EXAMPLES:] if len(example[1]) > 1]
    return chosen[:_EXAMPLES] + several[:1]


def _new_title(title: str, taken: Sequence[str] | set[str]) -> str:
    if not title:
        raise YukariError(t("give the column a name", "列に名前を付けてください"))
    if title != free_title(title, taken):
        raise YukariError(t(f"the name '{title}' is taken; choose another", f"「{title}」はすでに使われています"))
    return title


def _known(column: str, sheets: TableSheets) -> str:
    if (title := free_title(column, ())) not in sheets.columns:
        raise YukariError(t(f"there is no longer a column '{column}'", f"列「{column}」はもうありません"))
    return title


def _is_taught(job: OpenJob) -> bool:
    """Whether its columns come from its examples, or would."""
    return not job.keys.keys() & {"extractor", "names"} or job.keys["table"] is not True


def _is_suggested(job: OpenJob) -> bool:
    return _is_taught(job) and job.keys["table"] is True


def _is_listing(table: Table) -> bool:
    return table.run.parameters["row"] == "item" or any(site.get("items") for site in table.extractor.get("sites", ()))


def _site_of(url: str) -> str:
    """A local file's folder, or a page's host."""
    return url.rpartition("/")[0] if url.startswith(LOCAL) else "/".join(url.split("/")[:3])


def _cells_of(table: Table, thing: Thing) -> Cells:
    rows = [row for row in (*table.rows, *table.rejected) if row.url == thing.url]
    named = [row for row in rows if cell_text(row.values(table.columns[0])) == thing.name]
    return {column: row.values(column) for row in (named or rows)[:1] for column in table.columns}


def _thing_with(table: Table, url: str, cells: Cells) -> Thing | None:
    """The table's row that a suggested row is of."""
    names = [cell_text(row.values(table.columns[0])) for row in table.rows if row.url == url]
    if _is_listing(table):
        held = {letters_of(cell_text(values)) for values in cells.values()}
        names = [name for name in names if letters_of(name) in held]
    return Thing(url, names[0]) if names else None


def _suggested_values(job: OpenJob, table: Table, column: str, url: str) -> list[tuple[Thing, Sequence[str]]]:
    """What a suggested column reads for some of the table's rows, on this page first."""
    urls = list(dict.fromkeys(row.url for row in table.rows))
    with job.task().workspace.open() as corpus:
        found = _read(corpus, _suggested(job, corpus), [url, *urls[:: 1 + len(urls) // _SAMPLE_PAGES]])
    filled = [(url, cells) for url, cells in found if column in cells][:_SAMPLE_ROWS]
    return [(thing, cells[column]) for url, cells in filled if (thing := _thing_with(table, url, cells))]


def _read(corpus: Corpus, extractor: Extractor | None, urls: Sequence[str]) -> list[tuple[str, Cells]]:
    query = "SELECT id FROM pages WHERE url = ? AND problem = ''"
    ids = [page_id for url in dict.fromkeys(urls) for page_id in corpus.select_ids(query, url)]
    records = [record for page_id in ids if extractor for record in extractor.records(corpus.page(page_id))]
    return [(r.url, {name: [value.text for value in found] for name, found in r.cells.items()}) for r in records]


def _suggested(job: OpenJob, corpus: Corpus) -> Extractor | None:
    return _discovered(tuple(corpus.folders), corpus.sites, job.keys.get("row", "auto"), *job.folder.revisions())


@lru_cache(maxsize=4)
def _discovered(folders: tuple[str, ...], sites: tuple[str, ...], unit: str, *revisions: str) -> Extractor | None:
    from analysis.table.pipeline import discovered

    with Corpus(folders, sites=sites) as corpus:
        return next(iter(discovered(corpus, TableOptions(unit), []) if corpus.page_ids() else ()), None)


ACTIONS: dict[str, Callable[[OpenJob, Json], Json]] = {
    action.__name__: action for action in (result, pages, choose, suggestions, pick, adopt, rename, remove, mark)
}
