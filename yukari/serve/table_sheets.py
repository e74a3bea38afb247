"""A table's two sheets, changed together: the examples, which make its columns, and the review, which corrects it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from analysis.inputs.cells import carried_title
from analysis.records.given import UNKNOWN
from analysis.records.view import TABLE_COLUMNS, Json
from analysis.templates.wrappers import letters_of
from yukari.serve.jobs import OpenJob
from yukari.serve.sheets import SheetRow

Cells = Mapping[str, Sequence[str]]  # each column's values


class Thing(NamedTuple):
    """What a row stands for."""

    url: str
    name: str  # its first column's text, which tells the items of a listing apart


def cell_text(values: Iterable[str]) -> str:
    return " | ".join(value.replace("|", "\\|") for value in values)


class TableSheets:
    """Both sheets' rows, to be changed in place and then saved. Hold the folder's lock from here to `save`."""

    def __init__(self, job: OpenJob, columns: Sequence[str], is_listing: bool) -> None:
        self._job, self._is_listing, self.columns = job, is_listing, list(columns)
        self.examples, self.marks = job.sheet_rows("table"), job.sheet_rows()
        self._before = [[dict(row) for row in rows] for rows in (self.examples, self.marks)]

    def teach(self, thing: Thing, cells: Cells) -> None:
        """Make these cells examples. Where the review says otherwise, it gives way."""
        self._update(thing, cells, self.examples, self.marks)

    def mark(self, thing: Thing, review: str, cells: Cells) -> None:
        """An empty `review` withdraws the row's mark, and its corrections with it."""
        if not review:
            self.marks = [row for row in self.marks if not self._is_of(thing, row)]
            return
        for row in self._update(thing, cells, self.marks, self.examples):
            row |= {"review": review, "page_title": row.get("page_title", "")}

    def forget(self, column: str) -> None:
        """Drop a column's examples. The items of a listing cannot be found without their names, so those rows go."""
        if self._is_listing and column == self.columns[0]:
            self.examples = []
        for row in self.examples:
            row[column] = UNKNOWN

    def rename(self, old: str, new: str) -> None:
        self.columns[self.columns.index(old)] = new
        for rows in (self.examples, self.marks):
            rows[:] = [{new if title == old else title: cell for title, cell in row.items()} for row in rows]

    def remove(self, column: str, cells_of: Callable[[Thing], Cells]) -> None:
        """If it was the first, the next column names the rows, and `cells_of` gives the names that they lack."""
        first = self.columns[0]
        self.columns.remove(column)
        for row in (*self.examples, *self.marks):
            if column == first and self.columns and row.get(self.columns[0], UNKNOWN) == UNKNOWN:
                values = cells_of(Thing(row.get("url", ""), row.get(first, ""))).get(self.columns[0])
                row[self.columns[0]] = cell_text(values or [UNKNOWN])
            row.pop(column, None)

    def save(self) -> Json:
        """Returns the answer from which the browser takes its undo."""
        undo = []
        for key, rows, before in zip(("table", "review"), (self.examples, self.marks), self._before, strict=True):
            if rows != before:
                whole = [self._filled(row) for row in rows if any(self._values_in(row))]
                undo.append(self._write(key, whole))
        return {"undo": undo or None}

    def _write(self, key: str, rows: list[SheetRow]) -> Json:
        return self._job.edit_sheet(lambda _: rows, key)

    def _update(self, thing: Thing, cells: Cells, sheet: list[SheetRow], other: list[SheetRow]) -> list[SheetRow]:
        """Returns the thing's rows in `sheet`. In the `other`, only the cells that it already has are changed."""
        self.columns += [column for column in cells if column not in self.columns]
        rows, others = ([row for row in some if self._is_of(thing, row)] for some in (sheet, other))
        if not rows:
            rows.append({"url": thing.url, self.columns[0]: thing.name or UNKNOWN})
            sheet += rows
        for column, values in cells.items():
            for row in rows + [row for row in others if row.get(column, UNKNOWN) != UNKNOWN]:
                row[column] = cell_text(values)
        return rows

    def _is_of(self, thing: Thing, row: SheetRow) -> bool:
        url, name = row.get("url", ""), row.get(self.columns[0], "") if self.columns else ""
        has_name = bool(name) and letters_of(name) == letters_of(thing.name)
        return url == thing.url and (has_name or not self._is_listing) if url else has_name

    def _values_in(self, row: SheetRow) -> list[str]:
        return [row[column] for column in self.columns if row.get(column, UNKNOWN) != UNKNOWN]

    def _filled(self, row: SheetRow) -> SheetRow:
        return {column: row.get(column, UNKNOWN) for column in self.columns} | row


def free_title(title: str, taken: Iterable[str]) -> str:
    """A column's title that clashes neither with another nor with the sheets' own."""
    own = "url" if title.lower() == "url" else title
    return carried_title(own, [*TABLE_COLUMNS, *taken])
