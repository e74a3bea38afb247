"""Which columns hold the names, their aliases, and what is only carried along."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from analysis.inputs.headers import SAMPLE, chosen_columns, is_figure
from analysis.inputs.options import ReadOptions
from analysis.inputs.table import InputTable, quoted
from analysis.records.errors import YukariError
from analysis.text import column_titles
from analysis.text.column_titles import title_key
from analysis.text.names import key_of

_SERIAL = re.compile(r"[A-Za-z]{1,4}[-_]?(\d+)")


def titled(table: InputTable, words: Iterable[str]) -> int | None:
    """The column under the first of these titles that the header has."""
    keys = [title_key(title) for title in table.header]
    return next((keys.index(word) for word in words if word in keys), None)


def titled_sides(table: InputTable) -> list[int] | None:
    """The two columns under titles such as `e1` and `e2`, if the header has them."""
    keys = [title_key(title) for title in table.header]
    return next(([keys.index(a), keys.index(b)] for a, b in column_titles.SIDES if a in keys and b in keys), None)


def asked_for(table: InputTable, options: ReadOptions, *, every: bool = True) -> list[int]:
    """The columns of `--columns`. It serves all of a command's lists at once, so a list need not have `every` one."""
    found, missing, width = [], [], table.width
    for title in chosen_columns(options, table.header):
        column = table.header.index(title) if title in table.header else titled(table, filter(None, [title_key(title)]))
        if column is None and title.isdecimal() and len(title) < 9 and 1 <= int(title) <= width:
            column = int(title) - 1
        if column is None:
            missing.append(title)
        else:
            found.append(column)
    if missing and (every or not found):
        has = f"its columns are {quoted(*table.header)}" if table.header else f"it has no header, so use 1 to {width}"
        raise YukariError(f"{table.source} has no column '{missing[0]}'; {has}")
    return found


def holding_text(table: InputTable, count: int, without: Sequence[int | None] = ()) -> list[int]:
    """The columns that may hold names. Ids, dates and remarks count only if there would be fewer than `count`."""
    sample = table.rows[:SAMPLE]
    width = max(len(table.header), *(len(row.cells) for row in sample), 0)
    values = {c: [row.get(c) for row in sample if row.get(c)] for c in range(width) if c not in without}
    used = [column for column in values if values[column] or (not sample and column < len(table.header))]
    untitled = [column for column in used if not column_titles.is_aside(table.title(column))]
    worded = [column for column in untitled if not _are_figures(values[column])]
    return next((columns for columns in (worded, untitled) if len(columns) >= count), used)


def _are_figures(values: list[str]) -> bool:
    serials = [_SERIAL.fullmatch(value) for value in values]
    # P001 and P1 number rows, while A320 and A380 are names.
    if all(serials) and any(serial and (serial[1][0] == "0" or serial[1] == "1") for serial in serials):
        return True
    return sum(map(is_figure, values)) > 0.8 * len(values)


def first_of(table: InputTable, candidates: list[int], count: int) -> list[int]:
    """The leftmost candidates, with a note if others could have been meant."""
    chosen = candidates[:count]
    if len(candidates) > count and table.rows:
        titles = " and ".join(f"{table.title(column)} ({quoted(table.rows[0].get(column))})" for column in chosen)
        table.note(f"reading {titles}; --columns chooses others")
    return chosen


def alias_columns(table: InputTable, column: int, side: int | None = None) -> list[int]:
    """Those titled like `e1_aliases` or `別名1`, or plain `aliases` for a list or right after a side's column."""
    own = {title_key(table.title(column))}
    if side is not None:
        own |= {str(side + 1), *(sides[side] for sides in column_titles.SIDES)}
    found = []
    for number, key in enumerate(map(title_key, table.header)):
        word = next((word for word in column_titles.ALIASES if word in key), None)
        if word is None or number == column:
            continue
        rest = key.replace(word, "").strip("の")
        unowned = number == column + 1 and not rest if side is not None else not rest or rest.isdecimal()
        if unowned or rest in own or rest.rstrip("0123456789") in own:
            found.append(number)
    return found


def reading_column(table: InputTable, column: int) -> int | None:
    """The one titled like `reading` or ふりがな, or like 氏名カナ for the column 氏名."""
    own = title_key(table.title(column))
    titles = [start + word for start in (own, own + "の", "") for word in column_titles.READING]
    keys = [title_key(re.sub(r"[()（）]", "", title)) for title in table.header]
    return next((keys.index(title) for title in titles if title in keys and keys.index(title) != column), None)


def loose_aliases(table: InputTable, column: int, expected: bool) -> list[int]:
    """The untitled columns after a list's names, if they hold aliases.

    Rows have different numbers of aliases, and seldom share one. Unless aliases are `expected`, a full second column
    is more often another fact, such as a region or a capital.
    """
    if len(table.header) > column + 1:
        return []
    values: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for row in table.rows:
        for other, cell in enumerate(row.cells):
            if cell and other > column:
                values[other].append((cell, key_of(row.get(column))))
    others = [other for other in sorted(values) if not _are_figures([cell for cell, _ in values[other]])]
    owners = Counter(cell for cell, _ in {owned for other in others for owned in values[other]})
    ragged = any(len(values[other]) < len(table.rows) for other in others)
    return others if (ragged or expected) and sum(n > 1 for n in owners.values()) <= len(owners) / 10 else []
