"""Text to rows: which character parts the cells, if any does, and CSV's quoting.

`csv.Sniffer` takes the space in 森 喜朗 for a separator, and `csv.reader` either refuses or mangles a line such as
`"Weird Al" Yankovic`, so neither is used.
"""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from itertools import islice

from analysis import limits
from analysis.inputs.cells import cleaned
from analysis.inputs.headers import HEADER_WITHIN, SAMPLE, is_figure, names_columns
from analysis.inputs.options import ReadOptions
from analysis.inputs.table import Row, quoted
from analysis.records.errors import YukariError

_SEPARATORS = "\t,;|，、；"
_OTHER_BREAK = re.compile("[\x85\u2028\u2029]")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_COMMENT = re.compile(r"#(?:\s|#|$|https?:)")
_RULE = re.compile(r"[-=:|+\s]*---[-=:|+\s]*|={3,}")
_QUOTED = re.compile(r'[ \u3000\ufeff]*+"((?:[^"]++|"")*+)"[ \u3000]*+')
_PADDING = re.compile(r"([,;\t])\1*+\n")
_WIDE_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_PHRASE = re.compile(r'^"[^",\t\n ]++ [^",\t\n]*+"$', re.MULTILINE)  # its quotes are part of the query
_MIXED_COMMAS = re.compile(r"^(?=.*?, [^ ,\n])(?=.*?,[^ ,\n]).*", re.MULTILINE)


class Expected(Enum):
    """What the caller expects of a line, which decides how much evidence a separator needs."""

    COLUMNS = "several names"
    ONE_NAME = "one name, which may hold a comma"
    ANYTHING = "one query or address, which may hold anything"


def rows_of_text(text: str, source: str, expected: Expected, options: ReadOptions) -> Iterator[Row]:
    text = re.sub("\r\r?\n|\r", "\n", text)
    # Unicode's other line breaks are text in a cell, as CSV has it, unless the file ends its lines with nothing else.
    text = (text if "\n" in text.strip() else _OTHER_BREAK.sub("\n", text)) + "\n"
    limits.require_within(text.count("\n") - 1, limits.TABLE_LINES, f"lines in {source}")
    if hint := _EXCEL_HINT.match(text):
        return _rows(text[hint.end() - 1 :], hint[1], source)
    # Only the head is looked at, and it may end inside a quoted cell.
    head = text[: text.find("\n", 200_000) + 1 or None]
    samples = {s: list(islice(_rows(head, s, None), SAMPLE)) for s in _SEPARATORS if s in head or s == "\t"}
    named_csv = source.lower().endswith(".csv")
    separator = _by_header(samples, options) or _by_shape(samples, expected, named_csv)
    if separator == ",":
        _refuse_unquoted_commas(text, samples[","], source)
    if separator is None:
        text = _OTHER_BREAK.sub("\n", text)
    if separator is None and expected is Expected.ANYTHING and not named_csv:
        text = _PHRASE.sub(r'""\g<0>""', text)
    if separator is None and expected is Expected.COLUMNS:
        text = re.sub(" +", "\t", text) if re.match(r"\s*e1 e2\s", text) else _WIDE_GAP.sub("\t", text)
    return _rows(text, separator or "\t", source)


def _by_header(samples: dict[str, list[Row]], options: ReadOptions) -> str | None:
    """The separator under which a header shows, and as many rows as possible are as wide as it."""
    fits = {}
    for separator, rows in samples.items():
        for number, row in enumerate(rows[:HEADER_WITHIN] if options.header != "no" else ()):
            below = rows[number + 1 :]
            if row.filled > 1 and names_columns(row.cells, options):
                share = sum(other.filled > 1 for other in below) / len(below) if below else 1
                if number == 0 or share >= 0.5:
                    fits[separator] = (share, row.filled)
                    break
    return max(fits, key=fits.__getitem__, default=None)


def _by_shape(samples: dict[str, list[Row]], expected: Expected, named_csv: bool) -> str | None:
    lines = samples["\t"]
    if expected is not Expected.COLUMNS and any(row.filled > 1 for row in lines):
        return "\t"
    texts = [row.cells[-1] for row in lines]

    def fitness(separator: str) -> tuple[float, ...]:
        rows = samples[separator]
        widths = Counter(len(row.cells) for row in rows if row.filled > 1)
        share = widths.total() / max(len(rows), 1)
        first = min((text.find(separator) for text in texts if separator in text), default=0)
        even = max(widths.values(), default=0)
        return share > 0, share >= 0.5 and separator == "\t", share, even, _tight(texts, separator) > 0, -first

    if len(texts) > 1 and all(text[0] == text[-1] == "|" for text in texts):
        return "|"  # a Markdown table, even of one column
    best = max(samples, key=fitness)
    if expected is Expected.COLUMNS:
        return best if fitness(best)[0] else None
    for separator in ",;":
        # A spreadsheet pads every line to the width of the widest.
        if texts and sum(text.endswith(separator) for text in texts) > len(texts) / 2:
            return separator
    return best if _parts_a_list(samples[best], texts, best, expected, named_csv) else None


def _tight(texts: list[str], separator: str) -> int:
    """Lines where it stands as it does not in prose or in a number."""
    pattern = re.compile(rf"{re.escape(separator)}(?! )(?!(?<=\d.)\d)")
    return sum(pattern.search(text) is not None for text in texts)


def _parts_a_list(rows: list[Row], texts: list[str], separator: str, expected: Expected, named_csv: bool) -> bool:
    """Whether a file that needs only one column has more. `Washington, D.C.` is not two."""
    if not any(row.filled > 1 for row in rows):
        return False
    if len(rows) == 1:
        return expected is Expected.ONE_NAME and (rows[0].filled > 2 or _tight(texts, separator) > 0)
    if separator not in ",;":
        return separator == "|" and all(text.startswith("|") for text in texts)
    body = rows[1:] if len(rows) > 2 else rows
    even = len({len(row.cells) for row in body}) == 1 and len(body[0].cells) > 1
    if even and (named_csv or all(row.cells[0].isdecimal() for row in body) and not all(map(is_figure, texts))):
        return True
    if expected is Expected.ANYTHING:
        return False
    return _tight(texts, separator) >= (1 if named_csv else len(texts) / 2)


def _refuse_unquoted_commas(text: str, sample: list[Row], source: str) -> None:
    """`Bob,Washington, D.C.` among rows of two cells may hold a comma in either name, or a third cell."""
    widths = Counter(len(row.cells) for row in sample if row.filled > 1)
    # A file with quotes in it was written by something that knows the rule.
    if ", " not in text or '"' in text or not widths:
        return
    usual = max(widths.most_common(1)[0][0], next(iter(widths)))
    for match in _MIXED_COMMAS.finditer(text):
        if len(cleaned(match[0].split(",", usual + 1))) > usual and not _is_comment(match[0], ","):
            line = text.count("\n", 0, match.start()) + 1
            problem = f"{quoted(match[0])} has more cells than the other rows"
            raise YukariError(f"{source}, line {line}: {problem}; put quotes round a name that holds a comma")


def _rows(text: str, separator: str, source: str | None) -> Iterator[Row]:
    """The rows that are not blank. Without a `source` this is a trial, and nothing is refused."""
    position, line = 0, 1
    while position < len(text):
        end = text.index("\n", position)
        whole = text[position:end]
        if whole[:1] in "#-=|:+" and (_is_comment(whole, separator) or _RULE.fullmatch(whole[:1000])):
            cells: list[str] = []
        elif '"' in whole:
            cells, end = _quoted_cells(text, position, separator, source and f"{source}, line {line}")
        else:
            cells = whole.rstrip(separator).split(separator, limits.TABLE_COLUMNS)
        if source and len(cells) > limits.TABLE_COLUMNS:
            raise YukariError(f"{source}, line {line}: more cells than the limit of {limits.TABLE_COLUMNS:,}")
        if cells := cleaned(cells):
            yield Row(line, cells)
        line += 1 + text.count("\n", position, end)
        position = end + 1


def _is_comment(whole: str, separator: str) -> bool:
    """`#` alone in the first cell is the header of a column of numbers."""
    return _COMMENT.match(whole) is not None and not whole.startswith("#" + separator)


def _quoted_cells(text: str, position: int, separator: str, where: str | None) -> tuple[list[str], int]:
    """The cells of the row that starts here, and where it ends. Quotes count only around a whole cell."""
    cells: list[str] = []
    line_end = text.index("\n", position)
    while len(cells) <= limits.TABLE_COLUMNS:
        match = _QUOTED.match(text, position)
        if match and text[match.end()] in (separator, "\n"):
            cell, end = match[1].replace('""', '"'), match.end()
            if end > line_end:
                line_end = text.index("\n", end)
        else:
            end = text.find(separator, position, line_end)
            end = line_end if end < 0 else end
            cell = text[position:end]
            if where and cell.lstrip().startswith('"') and cell.count('"') == 1:
                raise YukariError(f"{where}: the quote in {quoted(cell)} is never closed; close it or remove it")
        cells.append(cell)
        if end == line_end or _PADDING.match(text, end):
            break
        position = end + 1
    return cells, line_end
