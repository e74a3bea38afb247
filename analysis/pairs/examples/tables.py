"""Pairs in the rows of tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

from analysis.page.layout import Group, Role
from analysis.page.markup import unmarked
from analysis.pairs.examples.cells import Record, cell_of, fields_of
from analysis.pairs.examples.page import ExamplesPage, Reading
from analysis.records.given import Pair
from analysis.text.column_titles import is_column_name

_MOST_COLUMN_PAIRS = 12  # each costs a pass over the table
_MOST = 0.6  # the share that counts as most


class Grid(NamedTuple):
    """A table's data rows, or its columns if it lies on its side."""

    rows: list[dict[int, str]]  # each row's cells by column
    header: dict[int, str]
    groups: dict[int, Group]  # by column
    width: int


class Columns(NamedTuple):
    table: int
    left: int
    right: int


def table_readings(page: ExamplesPage) -> Iterator[Reading]:
    blocks = page.blocks
    if not any(all(any(blocks[block].row for block in page.places[key]) for key in pair) for pair in page.examples):
        return
    upright, turned = [], []
    for rows in page.layout.tables.values():
        cells = {cell[0]: cell for row in rows for cell in row.cells.values()}
        texts = {first: cell_of([blocks[block].text for block in cell]) for first, cell in cells.items()}
        lines = [{column: texts[cell[0]] for column, cell in sorted(row.cells.items())} for row in rows]
        header = [line for line, row in zip(lines, rows, strict=True) if row.role == Role.HEADER]
        data = [number for number, row in enumerate(rows) if row.role == Role.CONTENT]
        groups = {column: blocks[cell[0]].group for number in data for column, cell in rows[number].cells.items()}
        if groups:
            upright.append(Grid([lines[number] for number in data], header[-1] if header else {}, groups, max(groups)))
        if len(lines) < len(groups):
            turned.append(_on_its_side(lines, groups))
    yield from _readings(page, upright, "…", needed=1)
    # Any two names of one column would pass for a record of a table that lies on its side, so that takes two examples.
    yield from _readings(page, turned, "…</tr><tr>…", needed=2)


def _on_its_side(lines: list[dict[int, str]], groups: dict[int, Group]) -> Grid:
    rows = [{place: line[column] for place, line in enumerate(lines, 1) if column in line} for column in sorted(groups)]
    return Grid(rows, {}, dict.fromkeys(range(1, len(lines) + 1), groups[max(groups)]), len(lines))


def _readings(page: ExamplesPage, tables: list[Grid], between: str, needed: int) -> Iterator[Reading]:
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
            swapped, group = columns.left > columns.right, tables[columns.table].groups[columns.left]
            yield Reading(pairs, fields.wrapper(swapped, "<td>", between, "<td>"), swapped, group, frozenset(doubtful))


def _goes_on(page: ExamplesPage, first: dict[Pair, Pair], second: dict[Pair, Pair]) -> bool:
    """Not if the second holds other things than names, or gives other partners to many of the first's names."""
    for side in (0, 1):
        names = {pair[side] for pair in first}
        changed = {pair[side] for pair in second if pair[side] in names and pair not in first}
        if len(names) > _MOST * len(first) and len(changed) > max(1, min(len(first), len(second)) / 4):
            return False
    return page.unlike(second) <= _MOST * len(second)


def _columns_with_examples(page: ExamplesPage, tables: list[Grid]) -> dict[Columns, set[Pair]]:
    """The examples that stand in the rows of each two columns."""
    found = defaultdict(set)
    spelt = [
        (pair, left, right)
        for pair in page.examples
        for left, right in product(page.spellings_of(pair[0]), page.spellings_of(pair[1]))
    ]
    for number, table in enumerate(tables):
        # Judged once for each cell, since one that spans rows stands in thousands of them.
        plain = {cell: unmarked(cell) for cell in set(chain.from_iterable(map(dict.values, table.rows)))}
        for example, *names in spelt:
            with_left, with_right = ({cell for cell, text in plain.items() if name in text} for name in names)
            places = {
                tuple(
                    tuple(column for column, cell in row.items() if cell in cells) for cells in (with_left, with_right)
                )
                for row in (table.rows if with_left and with_right else ())
                if not with_left.isdisjoint(row.values())
            }
            for lefts, rights in places:
                for one, other in product(lefts[:_MOST_COLUMN_PAIRS], rights[:_MOST_COLUMN_PAIRS]):
                    if one != other:
                        found[Columns(number, one, other)].add(example)
    return dict(sorted(found.items()))


def _records(tables: list[Grid], columns: Columns) -> list[Record]:
    table, (_, left, right) = tables[columns.table], columns
    return [(row[left], row[right]) for row in table.rows if left in row and right in row]


def _first_row(tables: list[Grid], columns: Columns) -> Record:
    """The header, or else the row that may be one."""
    table, (_, left, right) = tables[columns.table], columns
    return next(
        ((row[left], row[right]) for row in (table.header, *table.rows[:2]) if left in row and right in row), ("", "")
    )


def _are_titles(page: ExamplesPage, first: Record, names: Pair, records: Counter[Record]) -> bool:
    """Whether a first row holds titles: it is the header, worded as one, repeated, or unlike the other rows."""
    return (
        records[first] != 1
        or any(is_column_name(name, alone=True) for name in names)
        or not any(name.endswith(ending) for name, ending in zip(names, page.endings, strict=True))
        or not all(page.is_likely(side, name) for side, name in enumerate(names))
    )


def _continued(
    page: ExamplesPage, tables: list[Grid], columns: Columns, found: dict[Columns, set[Pair]]
) -> list[Columns]:
    """These columns, and those that go on with them: further along the rows, or in the page's other tables."""
    table, offset = tables[columns.table], columns.right - columns.left
    titles = _first_row(tables, columns)
    others = [
        Columns(number, left, left + offset)
        for number, other in enumerate(tables)
        for left in sorted(other.groups)
        if left + offset in other.groups and (number != columns.table or abs(left - columns.left) > abs(offset))
    ]
    if all(titles) and (same := [other for other in others if _first_row(tables, other) == titles]):
        return sorted([columns, *same])
    others = [
        other
        for other in others
        if tables[other.table].groups[other.left].path == table.groups[columns.left].path
        and (other.table == columns.table or other.left == columns.left)
        and (other.table == columns.table or not tables[other.table].header)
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
