"""A table's grid as it is parsed, and which of its rows hold data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from analysis.page.cells import usual_ending
from analysis.page.layout import Role
from analysis.page.markup import DETAIL, DETAIL_END, INLINE

# Spans further right than this are not followed, so that a row costs a bounded time.
_WIDEST_TABLE = 100
_TO_THE_END = 2**31
_BOLD = tuple(f"{INLINE}{DETAIL}{tag}" for tag in (f"b{DETAIL_END}", "strong"))
_NUMBER = re.compile(r"[¥￥$€£]?(\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(\.\d{1,9})?(?: ?[%人円件票])?")
_TOTAL = re.compile(
    r"(?:\w+[ -])?(?:sub)?totals?\W*(?:\(.*)?|overall|(?:nation|state)wide"
    r"|.{0,6}(?:[合総小累国県市区町村部] ?計|総 ?数)|計|全 ?[国県体]",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"(?:\w+ )?average\W*|mean|median|.{0,6}平 ?均", re.IGNORECASE)
_FEWEST_SUMMANDS, _FEW_GAPS = 3, 0.1
# Among smaller numbers, one equals the sum of a few of its neighbours by chance.
_LEAST_SUMMAND, _LEAST_TOTAL, _ROWS_A_SUBTOTAL = 500, 100, 30


class Box:
    """A list or a table."""

    __slots__ = ("number", "outer", "rows", "spanned")

    def __init__(self, number: int, outer: int) -> None:
        self.number, self.outer = number, outer
        self.rows: list[ParsedRow] = []
        self.spanned: dict[int, tuple[int, int, list[int]]] = {}  # by column: a cell's end row, width and blocks

    def add_row(self, number: int, part: str, attributes: Mapping[str, str]) -> "ParsedRow":
        style = " ".join([attributes.get(name, "") for name in ("class", "bgcolor", "style")]) if attributes else ""
        row = ParsedRow(number, self.number, part, style.strip())
        if self.spanned:
            self.spanned = {column: span for column, span in self.spanned.items() if span[0] > len(self.rows)}
            row.above = {column: span[2] for column, span in self.spanned.items()}
        self.rows.append(row)
        return row

    def end_spans(self) -> None:
        self.spanned = {}


class ParsedRow:
    __slots__ = ("above", "box", "cells", "column", "is_hidden", "number", "part", "role", "style", "titles", "widths")

    def __init__(self, number: int, box: int, part: str, style: str) -> None:
        self.number, self.box, self.part, self.style = number, box, part, style
        self.cells: dict[int, list[int]] = {}  # by column, its blocks
        self.above: dict[int, list[int]] = {}  # the cells of earlier rows that reach down into this one
        self.titles: list[int] = []  # the columns that are <th>
        self.widths: dict[int, int] = {}  # of the cells that fill several columns
        self.column, self.role, self.is_hidden = 1, Role.CONTENT, False

    def add_cell(self, table: Box, tag: str, attributes: Mapping[str, str]) -> int:
        """Returns the column where it starts, past those that cells from above fill."""
        column, width, spanned = self.column, 1, table.spanned
        while column in spanned:
            column += spanned[column][1]
        cell = self.cells[column] = []
        if tag == "th":
            self.titles.append(column)
        if attributes:
            if "colspan" in attributes and (width := _count(attributes["colspan"]) or 1) > 1:
                self.widths[column] = width
            if "rowspan" in attributes and column <= _WIDEST_TABLE:
                height = _count(attributes["rowspan"]) or _TO_THE_END
                spanned[column] = (len(table.rows) - 1 + height, width, cell)
        self.column = column + width
        return column


def _count(value: str) -> int:
    return int(value) if value.strip().isdecimal() and len(value) < 9 else 1


def assign_roles(rows: Sequence[ParsedRow], texts: Sequence[str], markup: Sequence[str]) -> None:
    """Mark the header, section, total and hidden rows of one table. Only cells with text are left in `rows`."""
    lines = [{column: texts[cell[0]] for column, cell in row.cells.items()} for row in rows]
    bold = [all(markup[cell[0]].startswith(_BOLD) for cell in row.cells.values()) for row in rows]
    is_wide = any(len(row.cells) + len(row.above) > 1 for row in rows)
    all_titles = [len(row.titles) >= len(row.cells) and set(row.titles) >= row.cells.keys() for row in rows]
    # Where most rows are <th> or bold, that is only how this table looks.
    titles_tell, bold_tells = (2 * sum(flags) <= len(rows) + 1 for flags in (all_titles, bold))
    for number, row in enumerate(rows):
        stands_out = (all_titles[number] and titles_tell) or (bold[number] and bold_tells)
        if row.is_hidden:
            row.role = Role.HIDDEN
        elif is_wide and len(row.cells) == 1 and not row.above and (row.widths or stands_out):
            row.role = Role.SECTION
        elif row.part == "thead" or (all_titles[number] and (titles_tell or not number)):
            row.role = Role.HEADER
        elif row.part == "tfoot":
            row.role = Role.TOTAL
    first = next((number for number, row in enumerate(rows) if row.role in (Role.CONTENT, Role.HEADER)), 0)
    repeats = [row for row, line in zip(rows, lines, strict=True) if line == lines[first] and len(line) > 1]
    if rows[first].role is Role.HEADER or (bold[first] and bold_tells and is_wide) or _has_titles(rows, lines, first):
        tiers = [row for row in rows[first + 1 : first + 3] if rows[first].widths and _is_below(row, rows[first])]
        for row in (rows[first], *tiers, *repeats):
            row.role = Role.HEADER
    data = [number for number, row in enumerate(rows) if row.role is Role.CONTENT]
    for number in list(_totals([lines[number] for number in data])):
        rows[data[number]].role = Role.TOTAL
    for row in _unmarked_sections([rows[number] for number in data]) if is_wide else ():
        row.role = Role.SECTION


def _unmarked_sections(rows: Sequence[ParsedRow]) -> list[ParsedRow]:
    """Rows with only a first cell are headings if one opens the table, and each has several full rows below it."""
    lone = [number for number, row in enumerate(rows) if len(row.cells) == 1 and 1 in row.cells and not row.above]
    if len(lone) < 2 or lone[0] or any(end - start < 3 for start, end in pairwise([*lone, len(rows)])):
        return []
    return [rows[number] for number in lone]


def _is_below(row: ParsedRow, first: ParsedRow) -> bool:
    return any(first.cells.get(column) is cell for column, cell in row.above.items())


def _has_titles(rows: Sequence[ParsedRow], lines: Sequence[dict[int, str]], first: int) -> bool:
    """Whether an unmarked first row has two tiers, has words above a column of numbers, or ends unlike the rest."""
    if len(rows) < first + 4 or any(map(_NUMBER.fullmatch, lines[first].values())):
        return False
    if rows[first].widths and _is_below(rows[first + 1], rows[first]):
        return True
    below = lines[first + 1 : first + 9]
    if not "".join(lines[first].values()).isascii():
        endings = [(text, usual_ending([line.get(c, " ") for line in below])) for c, text in lines[first].items()]
        conforms = [text.endswith(ending) for text, ending in endings if ending]
        if len(conforms) > 1 and not any(conforms):
            return True
    worded = (column for column, text in lines[first].items() if text[0].isalpha())
    return any(all(_NUMBER.fullmatch(line.get(column, "")) for line in below[:3]) for column in worded)


def _value(text: str) -> float:
    number = _NUMBER.fullmatch(text)
    return float(number[1].replace(",", "") + (number[2] or "")) if number else 0.0


def _totals(lines: Sequence[dict[int, str]]) -> Iterator[int]:
    """The rows that sum up others: they say so, or their number is such a sum. The largest column decides."""
    if len(lines) <= _FEWEST_SUMMANDS:
        return
    column = max(lines[-1] | lines[1], key=lambda column: max(_value(lines[n].get(column, "")) for n in (1, -1)))
    values = [_value(line.get(column, "")) for line in lines]
    sums = list(accumulate(values, initial=0.0))
    is_numeric = values.count(0) <= _FEW_GAPS * len(values)  # an infobox has a number here and there
    numbers_before = list(accumulate(map(bool, values), initial=0))
    rows_by_sum = {round(total, 3): number for number, total in enumerate(sums)}
    subtotals = []
    for number, (before, value) in enumerate(pairwise([0.0, *values])):
        # A company called Total is smaller than the one above it.
        titles = list(lines[number].values())[:2]
        if (value >= before and any(map(_TOTAL.fullmatch, titles))) or (value and _AVERAGE.fullmatch(titles[0])):
            yield number
        elif is_numeric and value >= _LEAST_TOTAL:
            first = rows_by_sum.get(round(sums[number] - value, 3), number)
            last = rows_by_sum.get(round(sums[number + 1] + value, 3), number)
            summands = max(
                numbers_before[number] - numbers_before[first], numbers_before[last] - numbers_before[number + 1]
            )
            outweighs_the_rest = number in (0, len(lines) - 1) and 2 * value >= sums[-1]
            if outweighs_the_rest and (2 * value == sums[-1] or _lacks_words(lines, number)):
                yield number
            elif _FEWEST_SUMMANDS <= summands <= value / _LEAST_SUMMAND:
                subtotals.append(number)
    # One such sum in a long table may be chance.
    if len(subtotals) >= max(2, len(lines) / _ROWS_A_SUBTOTAL):
        yield from subtotals


def _lacks_words(lines: Sequence[dict[int, str]], number: int) -> bool:
    """Whether a row is blank in a column where the others have words, as a nation is under `Region`."""
    others = lines[1:-1][:_FEWEST_SUMMANDS]
    worded = [column for column in others[0] if all(line.get(column, " ")[0].isalpha() for line in others)]
    return any(not lines[number].get(column, " ")[0].isalnum() for column in worded)
