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
_CONTENT = Role.CONTENT  # to look up a member of an enum is slow
_BOLD = tuple(f"{INLINE}{DETAIL}{tag}" for tag in (f"b{DETAIL_END}", "strong"))
_NUMBER = re.compile(r"[¥￥$€£]?(\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(\.\d{1,9})?(?: ?[%人円件票])?")
_TOTAL = re.compile(
    r"(?:\w++[ -])?(?:sub)?totals?\W*(?:\(.*)?|overall|(?:nation|state)wide"
    r"|.{0,6}(?:[合総小累国県市区町村部] ?計|総 ?数)|計|全 ?[国県体]",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"(?:\w++ )?average\W*|mean|median|.{0,6}平 ?均", re.IGNORECASE)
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
        row = ParsedRow(number, self.number, part)
        if attributes:
            get = attributes.get
            row.style = f"{get('class', '')} {get('bgcolor', '')} {get('style', '')}".strip()
        if self.spanned:
            self.spanned = {column: span for column, span in self.spanned.items() if span[0] > len(self.rows)}
            row.above = {column: span[2] for column, span in self.spanned.items()}
        self.rows.append(row)
        return row

    def end_spans(self) -> None:
        self.spanned = {}


class ParsedRow:
    __slots__ = ("above", "box", "cells", "column", "is_hidden", "number", "part", "role", "style", "titles", "widths")

    def __init__(self, number: int, box: int, part: str) -> None:
        self.number, self.box, self.part = number, box, part
        self.cells: dict[int, list[int]] = {}  # by column, its blocks
        self.above: dict[int, list[int]] = {}  # the cells of earlier rows that reach down into this one
        self.titles: list[int] = []  # the columns that are <th>
        self.widths: dict[int, int] = {}  # of the cells that fill several columns
        self.column, self.role, self.is_hidden = 1, _CONTENT, False
        self.style = ""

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

    def is_bold(self, markup: Sequence[str]) -> bool:
        for cell in self.cells.values():  # noqa: SIM110 (twice as quick as a generator)
            if not markup[cell[0]].startswith(_BOLD):
                return False
        return True

    def line(self, texts: Sequence[str]) -> dict[int, str]:
        """The first line of each cell."""
        return {column: texts[cell[0]] for column, cell in self.cells.items()}


def _count(value: str) -> int:
    return int(value) if value.strip().isdecimal() and len(value) < 9 else 1


def assign_roles(rows: Sequence[ParsedRow], texts: Sequence[str], markup: Sequence[str]) -> None:
    """Mark the header, section, total and hidden rows of one table. Only cells with text are left in `rows`."""
    bold = [row.is_bold(markup) for row in rows]
    is_wide = any(len(row.cells) + len(row.above) > 1 for row in rows)
    all_titles = [len(row.titles) >= len(row.cells) and set(row.titles) >= row.cells.keys() for row in rows]
    # Where most rows are <th> or bold, that is only how this table looks.
    titles_tell = 2 * sum(all_titles) <= len(rows) + 1
    bold_tells = 2 * sum(bold) <= len(rows) + 1
    for row, is_titles, is_bold in zip(rows, all_titles, bold, strict=True):
        is_alone = is_wide and len(row.cells) == 1 and not row.above
        if row.is_hidden:
            row.role = Role.HIDDEN
        elif is_alone and (row.widths or (is_titles and titles_tell) or (is_bold and bold_tells)):
            row.role = Role.SECTION
        elif row.part == "thead" or (is_titles and (titles_tell or row is rows[0])):
            row.role = Role.HEADER
        elif row.part == "tfoot":
            row.role = Role.TOTAL
    start = next((number for number, row in enumerate(rows) if row.role in (_CONTENT, Role.HEADER)), 0)
    first = rows[start]
    if first.role is Role.HEADER or (is_wide and bold[start] and bold_tells) or _has_titles(rows[start:], texts):
        tiers = [row for row in rows[start + 1 : start + 3] if first.widths and _is_below(row, first)]
        for row in (first, *tiers, *_repeats(first, rows, texts)):
            row.role = Role.HEADER
    data = [row for row in rows if row.role is _CONTENT]
    for number in _totals(data, texts):
        data[number].role = Role.TOTAL
    for row in _unmarked_sections(data) if is_wide else ():
        row.role = Role.SECTION


def _repeats(first: ParsedRow, rows: Sequence[ParsedRow], texts: Sequence[str]) -> list[ParsedRow]:
    titles = first.line(texts)
    column, title = next(iter(titles.items()))
    alike = [row for row in rows if column in row.cells and texts[row.cells[column][0]] == title]
    return [row for row in alike if len(titles) > 1 and row.line(texts) == titles]


def _unmarked_sections(rows: Sequence[ParsedRow]) -> list[ParsedRow]:
    """Rows with only a first cell are headings if one opens the table, and each has several full rows below it."""
    lone = [number for number, row in enumerate(rows) if len(row.cells) == 1 and 1 in row.cells and not row.above]
    if len(lone) < 2 or lone[0] or any(end - start < 3 for start, end in pairwise([*lone, len(rows)])):
        return []
    return [rows[number] for number in lone]


def _is_below(row: ParsedRow, first: ParsedRow) -> bool:
    return any(first.cells.get(column) is cell for column, cell in row.above.items())


def _has_titles(rows: Sequence[ParsedRow], texts: Sequence[str]) -> bool:
    """Whether an unmarked first row has two tiers, has words above a column of numbers, or ends unlike the rest."""
    if len(rows) < 4:
        return False
    first = rows[0].line(texts)
    if any(map(_NUMBER.fullmatch, first.values())):
        return False
    if rows[0].widths and _is_below(rows[1], rows[0]):
        return True
    below = [row.line(texts) for row in rows[1:9]]
    if not "".join(first.values()).isascii():
        endings = [(text, usual_ending([line.get(c, " ") for line in below])) for c, text in first.items()]
        conforms = [text.endswith(ending) for text, ending in endings if ending]
        if len(conforms) > 1 and not any(conforms):
            return True
    worded = (column for column, text in first.items() if text[0].isalpha())
    return any(all(_NUMBER.fullmatch(line.get(column, "")) for line in below[:3]) for column in worded)


def _value(text: str) -> float:
    number = _NUMBER.fullmatch(text)
    return float(number[1].replace(",", "") + (number[2] or "")) if number else 0.0


def _totals(rows: Sequence[ParsedRow], texts: Sequence[str]) -> set[int]:
    """The rows that sum up others: they say so, or their number is such a sum. The largest column decides."""
    if len(rows) <= _FEWEST_SUMMANDS:
        return set()
    second, last = rows[1].line(texts), rows[-1].line(texts)
    column = max(last | second, key=lambda column: max(_value(second.get(column, "")), _value(last.get(column, ""))))
    values = [_value(texts[row.cells[column][0]]) if column in row.cells else 0.0 for row in rows]
    named = set()
    for number, (row, before, value) in enumerate(zip(rows, [0.0, *values], values, strict=False)):
        cells = iter(row.cells.values())
        title, beside = texts[next(cells)[0]], next(cells, None)
        # A company called Total is smaller than the one above it.
        is_total = value >= before and (_TOTAL.fullmatch(title) or (beside and _TOTAL.fullmatch(texts[beside[0]])))
        if is_total or (value and _AVERAGE.fullmatch(title)):
            named.add(number)
    is_numeric = values.count(0) <= _FEW_GAPS * len(values)  # an infobox has a number here and there
    return named.union(_sums(rows, texts, values, named)) if is_numeric else named


def _sums(rows: Sequence[ParsedRow], texts: Sequence[str], values: list[float], named: set[int]) -> Iterator[int]:
    sums = list(accumulate(values, initial=0.0))
    numbers_before = list(accumulate(map(bool, values), initial=0))
    rows_by_sum = {round(1000 * total): number for number, total in enumerate(sums)}
    subtotals = []
    for number, value in enumerate(values):
        if value < _LEAST_TOTAL or number in named:
            continue
        outweighs_the_rest = number in (0, len(rows) - 1) and 2 * value >= sums[-1]
        if outweighs_the_rest and (2 * value == sums[-1] or _lacks_words(rows, texts, number)):
            yield number
        else:
            first = rows_by_sum.get(round(1000 * (sums[number] - value)), number)
            last = rows_by_sum.get(round(1000 * (sums[number + 1] + value)), number)
            summands = max(
                numbers_before[number] - numbers_before[first], numbers_before[last] - numbers_before[number + 1]
            )
            if _FEWEST_SUMMANDS <= summands <= value / _LEAST_SUMMAND:
                subtotals.append(number)
    # One such sum in a long table may be chance.
    if len(subtotals) >= max(2, len(rows) / _ROWS_A_SUBTOTAL):
        yield from subtotals


def _lacks_words(rows: Sequence[ParsedRow], texts: Sequence[str], number: int) -> bool:
    """Whether a row is blank in a column where the others have words, as a nation is under `Region`."""
    own, *others = (row.line(texts) for row in (rows[number], *rows[1:-1][:_FEWEST_SUMMANDS]))
    worded = [column for column in others[0] if all(line.get(column, " ")[0].isalpha() for line in others)]
    return any(not own.get(column, " ")[0].isalnum() for column in worded)
