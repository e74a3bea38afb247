"""Pairs in the rows of tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from analysis.inputs.vocabulary import is_column_name
from analysis.page.outline import INLINE, Run, unmarked
from analysis.pairs.examples.cells import Record, cell_of, fields_of
from analysis.pairs.examples.page import ExamplesPage, Reading
from analysis.records.results import Pair

_MOST_COLUMN_PAIRS = 12
_MOST = 0.6  # the share that counts as most


class Table(NamedTuple):
    rows: list[dict[int, str]]  # each row's cells by column; a cell that spans rows stands in all of them
    titles: int  # how many rows at the top are surely titles
    runs: dict[int, Run]  # by column
    width: int


class Columns(NamedTuple):
    table: int
    left: int
    right: int


def table_readings(page: ExamplesPage) -> Iterator[Reading]:
    rows = page.outline.rows
    if not any(all(any(rows[line] for line in page.places[key]) for key in pair) for pair in page.examples):
        return
    tables = _tables(page)
    yield from _readings(page, tables, "…", needed=1)
    # Any two names of one column would pass for a record of a table that lies on its side, so that takes two examples.
    turned = [_on_its_side(table) for table in tables if len(table.rows) < table.width]
    yield from _readings(page, turned, "…</tr><tr>…", needed=2)


def _tables(page: ExamplesPage) -> list[Table]:
    cells: dict[int, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    runs: dict[int, dict[int, Run]] = defaultdict(dict)
    for text, run, row in page.lines:
        if row and run.column:
            cells[row][run.column].append(text)
            runs[row].setdefault(run.column, run)
    rows_of = defaultdict(list)
    for row in sorted(cells):
        # A list in a cell is a later box than its table.
        rows_of[min(run.box for run in runs[row].values())].append(row)
    spans = page.outline.spans
    heights = dict(zip(zip(spans[::3], spans[1::3], strict=True), spans[2::3], strict=True))
    tables = []
    for numbers in rows_of.values():
        rows: list[dict[int, str]] = [{} for _ in numbers]
        for place, row in enumerate(numbers):
            for column, lines in cells[row].items():
                cell = cell_of(lines)
                for filled in rows[place : place + heights.get((row, column), 1)]:
                    filled[column] = cell
        by_column = {column: run for row in numbers for column, run in runs[row].items()}
        titled = all(run.tags.endswith("<th>") or "<thead>" in run.tags for run in runs[numbers[0]].values())
        titles = max(heights.get((numbers[0], column), 1) for column in rows[0]) if titled else 0
        tables.append(Table(rows, titles, by_column, max(by_column)))
    return tables


def _on_its_side(table: Table) -> Table:
    rows = [
        {place: row[column] for place, row in enumerate(table.rows, 1) if column in row}
        for column in sorted(table.runs)
    ]
    return Table(rows, 0, dict.fromkeys(range(1, len(table.rows) + 1), table.runs[table.width]), len(table.rows))


def _readings(page: ExamplesPage, tables: list[Table], between: str, needed: int) -> Iterator[Reading]:
    found = _columns_with_examples(page, tables)
    done: set[Columns] = set()
    for columns in sorted(found, key=lambda columns: -len(found[columns]))[:_MOST_COLUMN_PAIRS]:
        if columns in done:
            continue
        parts = {part: _records(tables, part) for part in _continued(page, tables, columns, found)}
        fields = fields_of(page, [record for records in parts.values() for record in records])
        if not fields:
            continue
        read = {part: fields.pairs(page, records) for part, records in parts.items()}
        joined = [part for part in read if part == columns or _goes_on(page, read[columns], read[part])]
        done.update(joined)
        pairs = {keys: names for part in joined for keys, names in read[part].items()}
        records = Counter(record for part in joined for record in parts[part])
        doubtful = set()
        for first in dict.fromkeys(_first_row(tables, part) for part in joined):
            for keys, names in fields.pairs(page, [first]).items():
                if keys not in page.examples and _are_titles(page, first, names, records):
                    pairs.pop(keys, None)
                elif keys not in page.examples:
                    doubtful.add(keys)
        if page.held(pairs) >= needed:
            swapped, run = columns.left > columns.right, tables[columns.table].runs[columns.left]
            yield Reading(pairs, fields.wrapper(swapped, "<td>", between, "<td>"), swapped, run, frozenset(doubtful))


def _goes_on(page: ExamplesPage, first: dict[Pair, Pair], second: dict[Pair, Pair]) -> bool:
    """Not if the second holds other things than names, or gives other partners to many of the first's names."""
    for side in (0, 1):
        names = {pair[side] for pair in first}
        changed = {pair[side] for pair in second if pair[side] in names and pair not in first}
        if len(names) > _MOST * len(first) and len(changed) > max(1, min(len(first), len(second)) / 4):
            return False
    return page.unlike(second) <= _MOST * len(second)


def _columns_with_examples(page: ExamplesPage, tables: list[Table]) -> dict[Columns, set[Pair]]:
    """The examples that stand in the rows of each two columns."""
    found = defaultdict(set)
    spelt = [
        (pair, left, right)
        for pair in page.examples
        for left, right in product(page.spellings_of(pair[0]), page.spellings_of(pair[1]))
    ]
    for number, table in enumerate(tables):
        for row in table.rows:
            whole = unmarked("".join(row.values()))
            for example, left, right in spelt:
                if left in whole and right in whole:
                    lefts, rights = ([c for c, cell in row.items() if name in unmarked(cell)] for name in (left, right))
                    for one, other in product(lefts[:_MOST_COLUMN_PAIRS], rights[:_MOST_COLUMN_PAIRS]):
                        if one != other:
                            found[Columns(number, one, other)].add(example)
    return dict(sorted(found.items()))


def _records(tables: list[Table], columns: Columns) -> list[Record]:
    table, (_, left, right) = tables[columns.table], columns
    return [(row[left], row[right]) for row in table.rows[table.titles :] if left in row and right in row]


def _first_row(tables: list[Table], columns: Columns) -> Record:
    """The first with both cells, since a caption may have a row of its own."""
    rows, (_, left, right) = tables[columns.table].rows, columns
    return next(((row[left], row[right]) for row in rows if left in row and right in row), ("", ""))


def _are_titles(page: ExamplesPage, first: Record, names: Pair, records: Counter[Record]) -> bool:
    """Whether a first row holds titles: it is marked or worded as such, repeated, or unlike the other rows."""
    is_bold = [all(cell.startswith("\n" + INLINE) for cell in record) for record in (first, *records)]
    return (
        records[first] != 1
        or (is_bold[0] and sum(is_bold[1:]) < len(records) / 2)
        or any(is_column_name(name, alone=True) for name in names)
        or not any(name.endswith(ending) for name, ending in zip(names, page.endings, strict=True))
        or not all(page.is_likely(side, name) for side, name in enumerate(names))
    )


def _continued(
    page: ExamplesPage, tables: list[Table], columns: Columns, found: dict[Columns, set[Pair]]
) -> list[Columns]:
    """These columns, and those that go on with them: further along the rows, or in the page's other tables."""
    table, offset = tables[columns.table], columns.right - columns.left
    titles = _first_row(tables, columns)
    others = [
        Columns(number, left, left + offset)
        for number, other in enumerate(tables)
        for left in sorted(other.runs)
        if left + offset in other.runs and (number != columns.table or abs(left - columns.left) > abs(offset))
    ]
    if all(titles) and (same := [other for other in others if _first_row(tables, other) == titles]):
        return sorted([columns, *same])
    others = [
        other
        for other in others
        if tables[other.table].runs[other.left].path == table.runs[columns.left].path
        and (other.table == columns.table or other.left == columns.left)
        and (other.table == columns.table or not tables[other.table].titles)
    ]
    strides = {abs(other.left - columns.left) for other in others if found.get(other, set()) - found[columns]}
    return sorted(
        [columns]
        + [
            other
            for other in others
            if (other.table != columns.table and 0 in strides and tables[other.table].width == table.width)
            or (other.table == columns.table and any((other.left - columns.left) % s == 0 for s in strides - {0}))
            or _end_alike(page, _records(tables, other))
        ]
    )


def _end_alike(page: ExamplesPage, records: list[Record]) -> bool:
    """Whether most records end as all the examples do, on both sides: 県 and 市, say."""
    left, right = page.endings
    alike = sum(unmarked(a).endswith(left + "\n") and unmarked(b).endswith(right + "\n") for a, b in records)
    return bool(left and right) and alike > _MOST * len(records)
