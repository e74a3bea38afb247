"""A table of things: what `table` returns, and how it differs from a job's last one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from analysis.records.view import TABLE_COLUMNS, Json, View

if TYPE_CHECKING:
    from analysis.records.results import Run

_IN_A_GLANCE = 12  # columns, on a terminal or in a notebook


class Cell(NamedTuple):
    """One value of a cell, and where it came from."""

    value: str
    url: str
    wrapper: str  # how it was found on that page, for people to read
    disputed: bool = False  # more sources give another value, so sheets list this one under `disagreements`

    def to_dict(self) -> Json:
        found: Json = {"value": self.value, "url": self.url, "wrapper": self.wrapper}
        return found | {"disputed": True} if self.disputed else found


@dataclass(frozen=True, slots=True)
class TableRow:
    url: str  # the thing's page, or the listing that it is an item of
    title: str
    cells: Mapping[str, tuple[Cell, ...]]  # a column that has no value is left out
    review: str = ""  # "right" or "wrong", where the user has marked it

    def values(self, column: str) -> tuple[str, ...]:
        """Each once, without the disputed ones."""
        return tuple({cell.value: None for cell in self.cells.get(column, ()) if not cell.disputed})

    def to_dict(self) -> Json:
        cells = {column: [cell.to_dict() for cell in found] for column, found in self.cells.items()}
        return {"url": self.url, "title": self.title, "cells": cells} | ({"review": self.review} if self.review else {})


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[str, ...]  # the most useful first
    rows: tuple[TableRow, ...]
    run: "Run"
    rejected: tuple[TableRow, ...] = ()  # marked wrong; sheets keep them, so that the marks are not lost
    extractor: Json = field(default_factory=dict, repr=False)  # what --save-extractor writes; a job's next run uses it

    def to_dict(self) -> Json:
        found = {"columns": list(self.columns), "rows": self.to_lines(), "extractor": self.extractor or None}
        return found | self.run.to_dict()

    def to_lines(self) -> list[Json]:
        return [row.to_dict() for row in self.rows]

    def view(self) -> View:
        # Pages and users name the columns, so in a row they go by number, where they cannot clash with our own keys.
        titles = {str(number): column for number, column in enumerate(self.columns)}
        rows = [
            {key: row.values(column) for key, column in titles.items()}
            | {"name": self.name_of(row), "member": row.review != "wrong", "review": row.review, "url": row.url}
            | {"page_title": row.title, "disagreements": _disagreements(row)}
            for row in (*self.rows, *self.rejected)
        ]
        own = [column for column in TABLE_COLUMNS if column != "disagreements" or any(row[column] for row in rows)]
        shown = list(titles)[:_IN_A_GLANCE]
        return View(
            kind="table",
            title=", ".join([*self.columns[:4], "…"] if len(self.columns) > 4 else self.columns) or "No table",
            noun="row",
            key=("name",),
            rows=rows,
            columns=[*titles, *own],
            notebook=[*shown, "url"],
            terminal={key: titles[key] for key in shown},
            titles=titles,
        )

    def name_of(self, row: TableRow) -> str:
        """Its first value."""
        return next((values[0] for column in self.columns if (values := row.values(column))), "")


def _disagreements(row: TableRow) -> tuple[str, ...]:
    return tuple(f"{column}: {c.value} ({c.url})" for column, cells in row.cells.items() for c in cells if c.disputed)
