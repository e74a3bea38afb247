"""A review's marks on a table's rows. A row that is marked right has the user's values, whatever the page says."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from analysis.records.given import GivenRow, Review
from analysis.records.tables import Cell, TableRow
from analysis.templates.wrappers import letters_of


def reviewed(rows: Sequence[TableRow], review: Review) -> tuple[list[TableRow], list[TableRow]]:
    """The rows that stay, and those marked wrong. A marked row that the pages no longer give is kept as it was."""
    result, unmarked = list(rows), defaultdict(list)
    for position, row in enumerate(rows):
        unmarked[row.url].append(position)
    for mark, marked in (("right", review.right_rows), ("wrong", review.wrong_rows)):
        for given in marked:
            on_page = unmarked[given.url]
            number = max(on_page, key=lambda number: _likeness(rows[number], given), default=None)
            is_alone = len(on_page) == 1 and sum(other.url == given.url for other in marked) == 1
            if number is not None and (is_alone or _likeness(rows[number], given) > 0.5):
                on_page.remove(number)
                result[number] = _corrected(rows[number], given, mark)
            else:
                result.append(_corrected(TableRow(given.url, "", {}), given, mark))
    return [row for row in result if row.review != "wrong"], [row for row in result if row.review == "wrong"]


def _likeness(row: TableRow, given: GivenRow) -> float:
    """From 0 to 1. The first column names the thing, so it counts as much as all the others."""
    cells = given.values.items()
    same = [set(map(letters_of, row.values(name))) == set(map(letters_of, values)) for name, values in cells]
    return (same[0] + sum(same) / len(same)) / 2 + (0.25 if all(same[1:]) and len(same) > 2 else 0) if same else 0


def _corrected(row: TableRow, given: GivenRow, mark: str) -> TableRow:
    cells = dict(row.cells)
    for name, values in given.values.items():
        if values != row.values(name):
            found = {cell.value: cell._replace(disputed=False) for cell in cells.pop(name, ())}
            if values:
                cells[name] = tuple(found.get(value) or Cell(value, given.url, "review") for value in values)
    return replace(row, cells=cells, review=mark)
