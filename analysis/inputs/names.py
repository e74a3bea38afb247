"""The names in a table's cells, checked, with each fault traced to its line."""

import re
from functools import lru_cache
from html import unescape

from analysis.inputs import cells
from analysis.inputs.marks import own_columns
from analysis.inputs.table import InputTable, Row, quoted
from analysis.records.errors import YukariError
from analysis.records.given import Pair
from analysis.text.names import checked_name

_FORMULA_FAULT = re.compile(r"#(?:NAME\?|N/A|REF!|VALUE!|DIV/0!|NULL!|NUM!)")
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")  # with the colour codes of a terminal's output
_ODD_SPACE = re.compile(r" ?[^\S \u3000]\s*")
# As pasted from Markdown or HTML. It comes in pairs, so `**kwargs` and `<div>` are names; and so is `__init__`.
_MARKUP = re.compile(
    r"""(?<![*a-zA-Z\d])\*\*(?P<bold>[^\s*](?:[^*]*[^\s*])?)\*\*
    | ^(\*{1,3}|`)(?P<whole>[^\s*`][^*`]*)\2$
    | ^(__?)(?![!-~]*$)(?P<underlined>[^_]+)\4$
    | \[(?P<link>[^][]+)\]\((?:https?:|[./\#])\S*(?:[ ]"[^"]*")?\)
    | <(a|b|i|u|em|strong|code|span|li|td|p)(?:\s[^<>]*)?>(?P<element>.+?)</\7>""",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_MARKUP = 1000  # characters: a name with a long address. A longer cell is refused as it is.


def name_at(table: InputTable, row: Row, column: int) -> str:
    """The name in this cell, on one line."""
    return _checked(table, row, row.get(column))


def pair_at(table: InputTable, row: Row, sides: list[int]) -> Pair:
    first, second = row.get(sides[0]), row.get(sides[1])
    if not first or not second:
        problem = f"{quoted(*row.cells)} has no name under '{table.title(sides[1] if first else sides[0])}'"
        raise table.error(row, f"{problem}; put a comma or a tab between the two names, or remove the row")
    return _checked(table, row, first), _checked(table, row, second)


def aliases_at(table: InputTable, row: Row, columns: list[int]) -> tuple[str, ...]:
    return tuple(_checked(table, row, alias) for column in columns for alias in cells.split(row.get(column)))


def one_line(cell: str) -> str:
    return _ODD_SPACE.sub(" ", _CONTROL.sub("", cell))


def _checked(table: InputTable, row: Row, cell: str) -> str:
    # In our own sheets, markup is text that a page showed.
    pasted = cell
    while len(cell) <= _LONGEST_MARKUP and _MARKUP.search(cell) and not own_columns(table):
        cell = _MARKUP.sub(lambda match: match[match.lastgroup or 0], cell)
    try:
        return _name_in(cell if cell == pasted else unescape(cell))
    except YukariError as error:
        raise table.error(row, str(error)) from None


@lru_cache(maxsize=65536)
def _name_in(cell: str) -> str:
    if _FORMULA_FAULT.fullmatch(cell):
        raise YukariError(f"{cell} is a spreadsheet's error, not a name; type the name again")
    if cell.count("\n") > 1 or re.search(r"[,;\t].*\n.*[,;\t]", cell[:1000]):
        raise YukariError(
            f"{quoted(cell)} runs over several lines; look for a stray quote, and keep to one name a cell"
        )
    return checked_name(one_line(cell))
