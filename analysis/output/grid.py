"""Columns of text on a terminal, where a Japanese character takes two cells."""

import os
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from unicodedata import category, east_asian_width

from analysis.terminal import printable

Rows = Sequence[Sequence[object]]

_GAP = "  "
_NARROWEST = 12  # a column cut shorter says too little, and is dropped
# These would turn the rest of the line round.
_NO_REORDERING = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def terminal_width() -> int | None:
    """None where the output goes to a file or a pipe, which need no fitting."""
    if os.environ.get("COLUMNS", "").isdecimal():
        return int(os.environ["COLUMNS"]) or None
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns or None
    except (OSError, ValueError):
        return None


@lru_cache(maxsize=8192)
def _cells(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if east_asian_width(character) in "WF" else 1


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells, text))


def clipped(text: str, width: int | None) -> str:
    if width is None or width_of(text) <= width:
        return text
    # An ellipsis is one cell wide on some terminals and two on others, so dots are used.
    room, end = width - 2, 0
    while (room := room - _cells(text[end])) >= 0:
        end += 1
    return text[:end].rstrip() + ".."


def shown(value: object) -> str:
    """A value on one line."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.1e}"
    if isinstance(value, list | tuple):
        return ", ".join(map(shown, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {shown(item)}" for key, item in value.items())
    return printable(" ".join(str(value).split())).translate(_NO_REORDERING)


def grid(columns: Sequence[str], rows: Rows, width: int | None, keep: int = 1) -> list[str]:
    """A header, a rule, and one line a row. Empty columns are left out.

    The first `keep` columns matter most: the others are shortened, then dropped, before those are touched.
    """
    used = [i for i in range(len(columns)) if any(row[i] not in (None, "", ()) for row in rows)]
    numeric = [all(row[i] is None or type(row[i]) in (int, float) for row in rows) for i in used]
    texts = [[shown(columns[i]), *(shown(row[i]) for row in rows)] for i in used]
    widths = _fitted([max(map(width_of, column)) for column in texts], sum(i < keep for i in used), width)
    padded = [
        [_padded(text, size, right) for text in (column[0], "-" * size, *column[1:])]
        for column, size, right in zip(texts, widths, numeric, strict=False)
    ]
    return [_GAP.join(cells).rstrip() for cells in zip(*padded, strict=True)]


def _padded(text: str, size: int, right: bool) -> str:
    spare = size - width_of(text)
    if spare < 0:
        text = clipped(text, size)
        spare = size - width_of(text)
    return " " * spare + text if right else text + " " * spare


def _fitted(natural: list[int], keep: int, width: int | None) -> list[int]:
    if width is None:
        return natural
    widths = [min(size, width) for size in natural]

    def excess() -> int:
        return sum(widths) + len(_GAP) * (len(widths) - 1) - width

    def shrink(start: int, stop: int, floor: int) -> None:
        while excess() > 0 and max(widths[start:stop], default=0) > floor:
            widths[max(range(start, stop), key=widths.__getitem__)] -= 1

    # One very long name must not push every other column off the screen.
    shrink(0, keep, width * 3 // 5)
    while len(widths) > keep:
        before = widths[:]
        shrink(keep, len(widths), _NARROWEST)
        if excess() <= 0:
            return widths
        widths = before[:-1]
    widths = [min(size, width) for size in natural[:keep]]
    shrink(0, keep, 4)
    return widths


def record_lines(record: Mapping[str, object]) -> str:
    """One field a line, with the values aligned."""
    size = max(map(width_of, record), default=0)
    return "".join(f"{_padded(key, size, False)}{_GAP}{shown(value)}".rstrip() + "\n" for key, value in record.items())
